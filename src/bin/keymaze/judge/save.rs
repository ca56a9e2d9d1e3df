//! Writing tests to files, without harm to the user's own.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::case::Problem;
use super::suite::suite;
use crate::diagnostic::Diagnostic;
use crate::output::Stop;
use crate::save::save;

/// Says before any test runs whether `--save` can work. It replaces an earlier case, as a second
/// run should, but never another file, such as the program's source.
pub fn check_case_file(path: &Path) -> Result<(), Stop> {
    let refuse = |why: &str, help: &str| {
        Err(Diagnostic::error(format!("cannot save to {}: {why}", path.display()))
            .help(help)
            .into())
    };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.is_dir() {
        refuse("it is a folder", "name a file, such as case.txt")
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        refuse("its folder does not exist", "make the folder first")
    } else if path.is_file() && !holds_a_case(path) {
        refuse("it holds something other than a maze", "name another file, or remove that one")
    } else {
        Ok(())
    }
}

/// Or nothing at all.
fn holds_a_case(path: &Path) -> bool {
    const LONGEST_CASE: u64 = 1 << 20;
    let mut text = String::new();
    if File::open(path).and_then(|file| file.take(LONGEST_CASE).read_to_string(&mut text)).is_err()
    {
        return false;
    }
    let (header, rows) = text.split_once('\n').unwrap_or((&text, ""));
    let header: Result<Vec<usize>, _> = header.split_whitespace().map(str::parse).collect();
    let is_row = |row: &str, columns| {
        row.len() == columns && row.chars().all(|c| "01.#abcdefABCDEF".contains(c))
    };
    match header.as_deref() {
        Ok(&[count, columns, ..]) => {
            rows.lines().count() == count && rows.lines().all(|row| is_row(row, columns))
        }
        _ => text.is_empty(),
    }
}

/// Writes every test as a `.in` and a `.out` file, and returns how many tests there are.
pub fn write_suite(problem: Problem, folder: &Path, overwrite: bool) -> Result<usize, Stop> {
    let suite = suite(problem);
    let path =
        |index: usize, extension| folder.join(format!("{problem}-{:03}.{extension}", index + 1));
    let mut paths = (0..suite.len()).flat_map(|index| [path(index, "in"), path(index, "out")]);
    if let Some(taken) = paths.find(|path| !overwrite && path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error(format!(
            "{} exists, so nothing was written",
            taken.display()
        ))
        .help("name another folder, or add --force to replace the suite's files")
        .into());
    }
    fs::create_dir_all(folder).map_err(|error| {
        Diagnostic::error(format!("cannot make the folder {}: {error}", folder.display()))
    })?;
    for (index, case) in suite.iter().enumerate() {
        // Other tools look for inputs, so an input never stands without its answer.
        save(&path(index, "out"), format!("{}\n", case.answer()).as_bytes())?;
        save(&path(index, "in"), case.input().as_bytes())?;
    }
    Ok(suite.len())
}
