//! Writing a file where the shell's `>` would, but whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::Diagnostic;
use crate::output::Stop;

/// Makes a write past `ulimit -f` fail like any other. By default it kills the process, with no
/// chance to clean up. Unlike ignoring the signal, a handler is not passed on to other programs.
pub fn survive_size_limit() {
    #[cfg(unix)]
    {
        static IS_TOO_LARGE: std::sync::atomic::AtomicBool =
            std::sync::atomic::AtomicBool::new(false);
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &IS_TOO_LARGE);
    }
}

/// Creates or replaces a file. If that fails, an existing file stays as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Stop> {
    write(path, bytes).map_err(|error| {
        Diagnostic::error(format!("cannot write {}: {error}", path.display())).into()
    })
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        // A pipe or a device cannot be swapped for a new file, and a folder fails here.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        old => Some(old?),
    };
    let target = link_target(path);
    let draft = tempfile::Builder::new()
        .prefix(".keymaze-")
        .make_in(target.with_file_name("."), |path| File::create_new(path));
    match (draft, old) {
        (draft, None) => rename(draft?, &target, bytes),
        (Ok(draft), Some(old)) if can_stand_in(&draft.as_file().metadata()?, &old) => {
            draft.as_file().set_permissions(old.permissions())?;
            rename(draft, &target, bytes)
        }
        (_, Some(old)) => overwrite(&File::options().write(true).open(path)?, old.len(), bytes),
    }
}

/// Where a chain of symbolic links ends, whether or not a file is there. It must have no loop.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.set_file_name(target);
    }
    path
}

/// Whether a new file would have the old one's owner, and leave none of its hard links behind.
#[cfg(unix)]
fn can_stand_in(new: &Metadata, old: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (new.uid(), new.gid(), new.nlink()) == (old.uid(), old.gid(), old.nlink())
}

#[cfg(not(unix))]
fn can_stand_in(_new: &Metadata, _old: &Metadata) -> bool {
    true
}

fn rename(mut draft: NamedTempFile, path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes the end first, so that a lack of room or a limit on size shows before any old byte is lost.
fn overwrite(mut file: &File, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let (head, tail) =
        bytes.split_at(old_length.min(bytes.len().saturating_sub(1) as u64) as usize);
    file.seek(SeekFrom::Start(head.len() as u64))?;
    if let Err(error) = file.write_all(tail).and_then(|()| file.sync_all()) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)
}
