//! What front ends need for editors' maps, beyond the API.

use std::{fs, io};

use crate::base::error::quoted;
use crate::check::Design;
use crate::game::rules::names_in;
use crate::{Condition, Error, Map, Origin, Place, Position, Reader, Reading};

pub fn place(line: usize, column: usize) -> Place {
    Place { line, column }
}

/// A legend may name a kind or a switch by an object's id. This puts the object's name in its place.
pub fn with_makers_names(message: &str, reading: &Reading) -> String {
    const MOST_OBJECTS: usize = 1 << 12;
    let (level, mut message) = (reading.level(), message.to_owned());
    let is_a_map = reading.origin(level.maze.position(level.start())).is_some();
    let has_names = is_a_map && message.contains(['"', '`']);
    for cell in level.furnished().take(if has_names { MOST_OBJECTS } else { 0 }) {
        let Some(Origin { id: Some(id), name: Some(name), .. }) =
            reading.origin(level.maze.position(cell))
        else {
            continue;
        };
        // An id is only a name where the object's own things use it. Tiled's follows its file.
        for thing in level.things(cell) {
            let named = names_in(&thing).map(|it| it.0);
            let tested = thing.condition().into_iter().flat_map(Condition::names);
            let named = named.chain(tested.map(String::as_str));
            for raw in named.filter(|raw| raw.rsplit('#').next() == Some(&id)) {
                for spelt in [quoted(raw), format!("`{raw}`")] {
                    message = message.replace(&spelt, &quoted(&name));
                }
            }
        }
    }
    message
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
