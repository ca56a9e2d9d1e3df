//! From folders to the levels in them.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;

const EXTENSIONS: [&str; 5] = ["txt", "csv", "tsv", "json", "jsonl"];

/// The paths with each folder replaced by its levels, sorted, and what went wrong on the way.
pub fn expand(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<(PathBuf, Diagnostic)>) {
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        if path.as_os_str() == "-" || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len() + failures.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_level(entry.path()) => {
                    files.push(entry.into_path());
                }
                Ok(_) => {}
                // A link back to a folder that is being walked hides nothing.
                Err(error) => match (error.path().unwrap_or(path), error.io_error()) {
                    (folder, Some(cause)) if folder.is_dir() => {
                        let error = Diagnostic::error(format!("cannot read the folder: {cause}"));
                        failures.push((folder.to_owned(), error));
                    }
                    (file, Some(_)) if is_level(file) => files.push(file.to_owned()),
                    _ => {}
                },
            }
        }
        if files.len() + failures.len() == before {
            let error = Diagnostic::error("the folder holds no levels")
                .help("a level's name ends in .txt, .csv, .tsv, .json or .jsonl; name any other file itself");
            failures.push((path.clone(), error));
        }
    }
    (files, failures)
}

fn is_level(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
