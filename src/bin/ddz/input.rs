//! A file or standard input, and the bar that shows how far through it the answers are.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use ddz::formats::batch::{BatchError, BatchReader, Column, Options, Row};
use ddz::formats::{Encoding, TextError, decode};
use ddz::proof::Proof;
use ddz::say;
use ddz::text::Fault;
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{self, warn};
use crate::language::said;

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// The `--encoding`, which applies to every file.
static ENCODING: OnceLock<Encoding> = OnceLock::new();

pub fn set_encoding(encoding: Encoding) {
    ENCODING.get_or_init(|| encoding);
}

/// Opens `path`, which is `-` for standard input, for one of the library's readers.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Fault> {
    let input: Box<dyn Read + Send> = match is_stdin(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|cause| error::reading(path, cause))?),
    };
    Ok(match ENCODING.get() {
        Some(encoding) => Box::new(encoding.apply(input)),
        None => input,
    })
}

/// As [`open`], for a reader that takes only UTF-8.
pub fn open_text(path: &Path) -> Result<impl Read + Send + use<>, Fault> {
    decode(open(path)?).map_err(|cause| match cause {
        TextError::Io(cause) => error::reading(path, cause),
        _ => error(path, cause),
    })
}

/// Reads no more of the file than a proof may hold.
pub fn proof(path: &Path) -> Result<Proof, Fault> {
    let mut json = Vec::new();
    let read = open_text(path)?.take(Proof::MAX_BYTES as u64 + 1).read_to_end(&mut json);
    read.map_err(|cause| error::reading(path, cause))?;
    Proof::from_json(&json).map_err(|cause| error(path, cause))
}

/// Bad input in what [`open`] opened.
pub fn error(path: &Path, cause: impl Into<Fault>) -> Fault {
    if is_stdin(path) { cause.into() } else { error::at(path.display().to_string(), cause) }
}

/// The rows of a batch file. Warnings go to standard error as the rows are read.
pub struct Batch(BatchReader<Box<dyn Read + Send>>);

impl Batch {
    /// Each row is to have so many `hands`.
    pub fn open(
        path: &Path,
        columns: &[Column],
        hands: RangeInclusive<usize>,
        reads_answers: bool,
    ) -> Result<Batch, Fault> {
        let options =
            Options::default().hands(hands).columns(columns.to_vec()).answers(reads_answers);
        let options = options.complete(!is_stdin(path) && path.is_file());
        BatchReader::with_options(open(path)?, options).map(Batch).map_err(|cause| match cause {
            BatchError::Text(TextError::Io(cause)) => error::reading(path, cause),
            _ => error(path, cause),
        })
    }

    pub fn carried_names(&self) -> &[String] {
        self.0.carried_names()
    }

    pub fn is_ready(&self) -> bool {
        self.0.is_ready()
    }
}

impl Iterator for Batch {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<io::Result<Row>> {
        let row = self.0.next();
        self.0.take_warnings().into_iter().for_each(warn);
        row
    }
}

/// A bar whose position is a line of `path`. It shows on a terminal, unless the user is typing
/// the input there.
pub fn progress_bar(path: &Path) -> ProgressBar {
    if !io::stderr().is_terminal() || is_stdin(path) && io::stdin().is_terminal() {
        return ProgressBar::hidden();
    }
    // Only a real file can be read twice.
    let lines = (!is_stdin(path) && path.is_file()).then(|| count_lines(path).ok()).flatten();
    let bar = lines.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let template = said(match lines {
        Some(_) => say!(
            "{{wide_bar}} {{human_pos}}/{{human_len}} lines, {{eta}} left",
            "{{wide_bar}} {{human_pos}}/{{human_len}} 行，还需 {{eta}}"
        ),
        None => say!(
            "{{spinner}} {{human_pos}} lines in {{elapsed}}",
            "{{spinner}} {{human_pos}} 行，用时 {{elapsed}}"
        ),
    });
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

fn count_lines(path: &Path) -> io::Result<u64> {
    let (mut file, mut lines) = (BufReader::new(File::open(path)?), 0);
    while file.skip_until(b'\n')? > 0 {
        lines += 1;
    }
    Ok(lines)
}
