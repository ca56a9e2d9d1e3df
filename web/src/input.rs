//! A level as JavaScript holds it: all text.

use std::collections::BTreeMap;
use std::io;

use keymaze::front::warnings::{Names, Unmatched};
use keymaze::front::{FileKind, puzzles, select_levels};
use keymaze::{Error, Map, Reader, Reading, RoomGraph};
use serde::Deserialize;
use serde_json::Value;

use crate::fault::Fault;
use crate::legend::LegendText;
use crate::options::Options;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input {
    pub text: String,
    name: String,
    /// The text is that of a room graph's object.
    is_object: bool,
    /// The files that an editor's map refers to, by their names without folders.
    parts: BTreeMap<String, String>,
    /// The index of a project's level or a puzzle's case, or `join` for all levels as one.
    level: Option<String>,
    options: serde_json::Map<String, Value>,
}

/// A maze or a map that has been read.
pub struct Job<'a> {
    pub options: Options,
    pub reading: Reading,
    /// The names in the options that the level lacks.
    pub unmatched: Vec<Unmatched>,
    /// A map has none.
    pub case: Option<Case<'a>>,
}

/// The maze that is chosen among those of a text.
pub struct Case<'a> {
    /// Earlier cases are blank lines, so that places hold.
    pub text: String,
    before: &'a str,
    after: &'a str,
}

impl Case<'_> {
    /// The whole input, given an edited copy of [`text`](Self::text).
    pub fn whole_with(&self, edited: &str) -> String {
        [self.before, &edited[self.before.matches('\n').count()..], self.after].concat()
    }
}

impl Input {
    pub fn is_map(&self) -> bool {
        FileKind::of(&self.name, self.text.as_bytes()) != FileKind::Text
    }

    pub fn is_graph(&self) -> bool {
        self.is_object
            || Reader::is_graph(&self.name, self.text.as_bytes())
            || LegendText::is_graph(&self.text)
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name)?.as_str()
    }

    /// A reader that knows only the symbols, and so is not held up by a fault in the rules.
    pub fn symbols_reader(&self) -> Result<Reader, Fault> {
        let mut options = self.options.clone();
        options.retain(|name, _| name == "legend" || name == "puzzle");
        Ok(Options::new(&options, false)?.reader)
    }

    pub fn maps(&self) -> Result<Vec<Map>, Error> {
        let mut load = |path: &str| match self.parts.get(path.rsplit('/').next().unwrap_or(path)) {
            Some(text) => Ok(text.clone().into_bytes()),
            None => Err(io::Error::other("it was not opened with the map")),
        };
        let list = |_: &str| self.parts.keys().cloned().collect();
        Map::open_among(&self.name, self.text.as_bytes(), &mut load, &list)
    }

    fn cases(&self, reader: &Reader) -> Result<Vec<&str>, Error> {
        if self.level.is_some() { reader.cases(&self.text) } else { Ok(vec![&self.text]) }
    }

    pub fn case(&self, reader: &Reader) -> Result<Case<'_>, Error> {
        let cases = self.cases(reader)?;
        let index = self.level.as_ref().and_then(|level| level.parse().ok());
        let index = index.filter(|&index: &usize| index < cases.len()).unwrap_or(0);
        let (before, rest) = self.text.split_at(cases[..index].iter().map(|it| it.len()).sum());
        let text = before.matches('\n').collect::<String>() + cases[index];
        Ok(Case { text, before, after: &rest[cases[index].len()..] })
    }

    /// The name of each level of a project, or no name for each case of a text.
    pub fn levels(&self) -> Result<Vec<Option<String>>, Fault> {
        Ok(match self.is_map() {
            true => self.maps()?.iter().map(|map| map.level().map(str::to_owned)).collect(),
            false => vec![None; self.cases(&self.symbols_reader()?)?.len()],
        })
    }

    pub fn read_graph(&self) -> Result<(RoomGraph, Options), Fault> {
        let options = Options::new(&self.options, true)?;
        let graph = match self.is_object {
            true => options.reader.read_graph_object(&self.text)?,
            false => options.reader.read_graph(self.text.as_bytes())?,
        };
        Ok((graph, options))
    }

    pub fn read(&self) -> Result<Job<'_>, Fault> {
        let options = Options::new(&self.options, false)?;
        let reader = &options.reader;
        let (reading, case) = match self.level.as_ref().filter(|_| self.is_map()) {
            Some(level) => {
                let maps = self.maps()?;
                let wanted = (level != "join" && maps.len() > 1).then(|| level.clone());
                let maps = select_levels(maps, wanted.as_slice())?.into_iter().map(|level| level.1);
                (reader.read_maps(&Vec::from_iter(maps))?, None)
            }
            None => {
                let case = self.case(reader).map_err(|error| self.with_other_readings(error))?;
                let reading = reader.read(case.text.as_bytes());
                (reading.map_err(|error| self.with_other_readings(error))?, Some(case))
            }
        };
        Ok(Job { unmatched: unmatched(&options, &reading)?, options, reading, case })
    }

    /// A legend or a puzzle that is left from another level must not hide how this one can be read.
    fn with_other_readings(&self, error: Error) -> Fault {
        let (plain, bytes) = (Reader::new(), self.text.as_bytes());
        Fault::from(error)
            .with_readings(&puzzles::fitting(&plain, bytes), plain.read(bytes).is_ok())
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
