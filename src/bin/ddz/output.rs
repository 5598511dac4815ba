//! Writes a file whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use ddz::text::Fault;

use crate::error;
use crate::printer::print;

/// Whether `path` is `-`.
pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Leaves either all of `contents` at `path`, or what was there before. `-` is standard output.
pub fn write(path: &Path, contents: &str) -> Result<(), Fault> {
    if is_stdout(path) {
        return print(contents);
    }
    replace(path, contents.as_bytes()).map_err(|cause| error::writing(path, cause))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // A pipe or a device has nothing to lose, and must not be renamed over.
        return fs::write(path, contents);
    }
    // Through a symbolic link, it is the target that gets replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made as any new file is, and not for the owner's eyes only.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    // Some file systems report a full disk only now.
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}
