//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::output::Stop;

/// Creates or replaces a file. If that fails, an existing file stays as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    replace(path, bytes).map_err(|error| {
        Diagnostic::error(format!("cannot write {}: {error}", path.display())).into()
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a device cannot be swapped for a new file, and a folder fails here.
        Some(about) if !about.is_file() => return fs::write(path, bytes),
        Some(about) if about.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    // Through a symbolic link, it is the file at its far end that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".keymaze-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    if let Some(about) = existing {
        draft.as_file().set_permissions(about.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
