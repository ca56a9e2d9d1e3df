//! The files that a map refers to, and the limits on all that they hold.

use std::io;
use std::sync::Arc;

use super::node::{File, Node};
use crate::{Error, Reader};

/// The most cells of one map, or of maps that are joined.
pub(super) const MAX_CELLS: usize = 1 << 24;
/// The most cells, over all layers, that one file may unpack to or its objects cover.
pub(super) const MAX_WORK: usize = 1 << 26;

pub(super) fn check_size([rows, columns]: [usize; 2]) -> Result<(), String> {
    match rows.saturating_mul(columns) {
        0 => Err("the map has no cells".to_owned()),
        1..=MAX_CELLS => Ok(()),
        _ => Err(format!("a map of {rows}×{columns} is past the limit of {MAX_CELLS} cells")),
    }
}

pub(super) fn too_much() -> Error {
    Error::new(format!("the layers and objects are past the limit of {MAX_WORK} cells in all"))
}

/// Gives the bytes of a file.
pub(super) type Load<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Gives the names of the files in a folder, whose path is empty or ends with `/`.
pub(super) type List<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// A folder that cannot be listed has no files.
pub(super) fn on_disk(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{folder}.")).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

pub(super) struct Files<'a> {
    load: Load<'a>,
    list: List<'a>,
    bytes: usize,
    work: usize,
}

impl<'a> Files<'a> {
    pub fn new(load: Load<'a>, list: List<'a>) -> Self {
        Self { load, list, bytes: 0, work: 0 }
    }

    /// The sorted names in a folder, which is given from that of a node's file.
    pub fn list(&self, from: &Node, folder: &str) -> Vec<String> {
        let mut names = (self.list)(resolve(from, &format!("{folder}*")).trim_end_matches('*'));
        names.sort();
        names
    }

    /// Loads the file that a node refers to. `what` it is goes into messages.
    pub fn open(&mut self, from: &Node, path: &str, what: &str) -> Result<Arc<File>, Error> {
        let bytes = (self.load)(path)
            .map_err(|error| from.fault(format!("cannot read the {what} {path:?}: {error}")))?;
        self.bytes += bytes.len();
        if self.bytes > Reader::MAX_BYTES {
            return Err(from.fault("the files of this map are past the limit of 1 GiB"));
        }
        File::decode(path, &bytes)
    }

    /// Counts cells before they are unpacked.
    pub fn reserve(&mut self, at: &Node, cells: usize) -> Result<(), Error> {
        self.work = self.work.saturating_add(cells);
        match self.work {
            ..=MAX_WORK => Ok(()),
            _ => Err(too_much().with_origin(at.file.origin(at.offset))),
        }
    }
}

/// The path that a node's reference stands for. As in the editors, `..` is taken by its spelling.
pub(super) fn resolve(from: &Node, reference: &str) -> String {
    let path = std::path::Path::new(&from.file.name).with_file_name(reference.replace('\\', "/"));
    let path = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in path.split(std::path::is_separator).filter(|&part| part != ".") {
        match (part, parts.last()) {
            ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
