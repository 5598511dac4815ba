//! Games that are saved and loaded.

use std::io::{self, Read};
use std::path::Path;

use ddz::text::Fault;
use ddz::{Record, Rules, records, say};

use crate::error;
use crate::{input, output};

/// Far more than the record of one game takes.
const MAX_BYTES: u64 = 1 << 20;

/// `source` is a file, or else a record in its one-line form.
pub fn read(source: &str, rules: Option<Rules>) -> Result<Record, Fault> {
    let path = Path::new(source);
    if !path.exists() && source.contains('/') && source.contains([':', '：']) {
        return Ok(records::read_one(source, rules)?);
    }
    let text = io::read_to_string(input::open_text(path)?.take(MAX_BYTES + 1));
    let text = text.map_err(|cause| error::reading(path, cause))?;
    if text.len() as u64 > MAX_BYTES {
        let cause = Fault::new(
            "too-large",
            say!("over the limit of 1 MiB for one game", "超过了一局牌谱 1 MiB 的上限"),
        );
        return Err(error::at(source, cause));
    }
    records::read_one(&text, rules).map_err(|cause| error::at(source, cause))
}

pub fn write(path: &Path, record: &Record) -> Result<(), Fault> {
    output::write(path, &format!("{}\n", record.to_json().trim_end()))
}
