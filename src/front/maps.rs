//! What front ends need for editors' maps, beyond the API.

use std::{fs, io};

use crate::base::error::quoted;
use crate::{Error, Map, Place, Position, Reader};

pub fn place(line: usize, column: usize) -> Place {
    Place { line, column }
}

/// Loads a file that a map refers to. A device or a pipe could be read without end.
pub fn read_part(path: &str) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        about if about.is_file() && about.len() <= Reader::MAX_BYTES as u64 => fs::read(path),
        _ => Err(io::Error::other("it is not a plain file of at most 1 GiB")),
    }
}

/// Whether a reader's legend is one for texts, and whether for editors' maps.
pub fn reads(reader: &Reader) -> [bool; 2] {
    reader.reads()
}

/// The same reader, with one of [`Reader::starts`] for its start.
pub fn from_start(reader: &Reader, start: Position) -> Reader {
    reader.starting_at(start)
}

/// The maps of a file that have these names or indices, or all if none is named, each after its
/// index.
pub fn select_levels(maps: Vec<Map>, wanted: &[String]) -> Result<Vec<(usize, Map)>, Error> {
    let mut all: Vec<(usize, Map)> = maps.into_iter().enumerate().collect();
    if wanted.is_empty() {
        return Ok(all);
    }
    let is = |(index, map): &(usize, Map), name: &str| {
        map.level() == Some(name) || index.to_string() == name
    };
    if let Some(name) = wanted.iter().find(|name| !all.iter().any(|level| is(level, name))) {
        let names: Vec<_> =
            all.iter().filter_map(|level| level.1.level()).take(20).map(quoted).collect();
        let help = match names.is_empty() {
            true => "it holds one maze, which has no name and the index 0".to_owned(),
            false => format!("its levels are {}", names.join(", ")),
        };
        return Err(Error::new(format!("the file has no level {}", quoted(name))).with_help(help));
    }
    all.retain(|level| wanted.iter().any(|name| is(level, name)));
    Ok(all)
}
