//! A level as JavaScript holds it: all text.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use keymaze::front::warnings::{Names, Unmatched};
use keymaze::front::{FileKind, puzzles, select_levels};
use keymaze::{Error, Map, Reader, Reading, RoomGraph};
use serde::Deserialize;
use serde_json::Value;

use crate::fault::Fault;
use crate::options::Options;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input {
    text: String,
    name: String,
    /// The text is that of a room graph's object.
    is_object: bool,
    /// The files that an editor's map refers to, by their names without folders.
    parts: BTreeMap<String, String>,
    /// The index of a project's level or a puzzle's case, or `join` for all levels as one.
    level: Option<String>,
    options: serde_json::Map<String, Value>,
}

/// An input that has been read.
pub struct Job<'a> {
    pub options: Options,
    pub reading: Reading,
    /// The names in the options that the level lacks.
    pub unmatched: Vec<Unmatched>,
    /// What was read, unless it is a map. Earlier cases are blank lines, so that places hold.
    pub text: Option<String>,
    whole: &'a str,
    case: Range<usize>,
}

impl Input {
    fn is_map(&self) -> bool {
        FileKind::of(&self.name, self.text.as_bytes()) != FileKind::Text
    }

    pub fn maps(&self) -> Result<Vec<Map>, Error> {
        let mut load = |path: &str| match self.parts.get(path.rsplit('/').next().unwrap_or(path)) {
            Some(text) => Ok(text.clone().into_bytes()),
            None => Err(io::Error::other("it was not opened with the map")),
        };
        let list = |_: &str| self.parts.keys().cloned().collect();
        Map::open_among(&self.name, self.text.as_bytes(), &mut load, &list)
    }

    fn cases(&self, options: &Options) -> Result<Vec<&str>, Error> {
        if self.level.is_some() { options.reader.cases(&self.text) } else { Ok(vec![&self.text]) }
    }

    /// The name of each level of a project, or no name for each case of a text.
    pub fn levels(&self) -> Result<Vec<Option<String>>, Fault> {
        Ok(match self.is_map() {
            true => self.maps()?.iter().map(|map| map.level().map(str::to_owned)).collect(),
            false => vec![None; self.cases(&Options::new(&self.options, false)?)?.len()],
        })
    }

    /// A verb's record, if this is a room graph.
    pub fn of_graph(
        &self,
        verb: impl FnOnce(&RoomGraph, &Options, &[u8]) -> Result<Value, Error>,
    ) -> Result<Option<Value>, Fault> {
        if !self.is_object && !Reader::is_graph(&self.name, self.text.as_bytes()) {
            return Ok(None);
        }
        let options @ Options { reader, .. } = &Options::new(&self.options, true)?;
        let graph = match self.is_object {
            true => reader.read_graph_object(&self.text)?,
            false => reader.read_graph(self.text.as_bytes())?,
        };
        Ok(Some(verb(&graph, options, self.text.as_bytes())?))
    }

    pub fn read(&self) -> Result<Job<'_>, Fault> {
        let (options, whole) = (Options::new(&self.options, false)?, &*self.text);
        if let Some(level) = self.level.as_ref().filter(|_| self.is_map()) {
            let maps = self.maps()?;
            let wanted = Vec::from_iter((level != "join" && maps.len() > 1).then(|| level.clone()));
            let maps = select_levels(maps, &wanted)?.into_iter().map(|level| level.1);
            let reading = options.reader.read_maps(&Vec::from_iter(maps))?;
            let unmatched = unmatched(&options, &reading)?;
            return Ok(Job { options, reading, unmatched, text: None, whole, case: 0..0 });
        }
        let cases = self.cases(&options)?;
        let index = self.level.as_ref().and_then(|level| level.parse().ok());
        let index = index.filter(|&index: &usize| index < cases.len()).unwrap_or(0);
        let start: usize = cases[..index].iter().map(|case| case.len()).sum();
        let text = whole[..start].matches('\n').collect::<String>() + cases[index];
        let reading = options.reader.read(text.as_bytes()).map_err(|error| {
            Fault::from(error).with_puzzles(&puzzles::fitting(&options.reader, text.as_bytes()))
        })?;
        let case = start..start + cases[index].len();
        let unmatched = unmatched(&options, &reading)?;
        Ok(Job { options, reading, unmatched, text: Some(text), whole, case })
    }
}

/// A misspelt name is a fault of its option.
fn unmatched(options: &Options, reading: &Reading) -> Result<Vec<Unmatched>, Fault> {
    let mut names = Names::new(&options.reader);
    names.note(reading.level(), Some(reading));
    let unmatched = names.unmatched();
    match unmatched.iter().find(|name| name.is_misspelt) {
        Some(name) => {
            Err(Fault::from(name.error.clone()).in_option(name.option.unwrap_or("legend")))
        }
        None => Ok(unmatched),
    }
}

impl Job<'_> {
    /// The whole input, given an edited copy of [`text`](Self::text).
    pub fn whole_with(&self, edited: &str) -> String {
        let (before, after) = (&self.whole[..self.case.start], &self.whole[self.case.end..]);
        [before, &edited[before.matches('\n').count()..], after].concat()
    }
}
