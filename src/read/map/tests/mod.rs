//! Maps written in every form, worked cases, and drafts.

mod cases;
mod drafts;
mod forms;
mod games;
mod shown;
mod thin;

use std::io;

use crate::{Error, Limits, Map, Reader, Reading, fewest_steps};

/// Names and texts. The first is the map, and the rest are there to be referred to.
type Files<'a> = &'a [(&'a str, &'a str)];

fn open(files: Files) -> Result<Vec<Map>, Error> {
    let mut load = |path: &str| {
        let file = files.iter().find(|file| file.0 == path);
        file.map(|file| file.1.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    };
    let list = |folder: &str| {
        let names = files.iter().filter_map(|file| file.0.strip_prefix(folder));
        names.filter(|name| !name.contains('/')).map(str::to_owned).collect()
    };
    Map::open_among(files[0].0, files[0].1.as_bytes(), &mut load, &list)
}

/// Joins all the levels of the map.
fn read(legend: &str, files: Files) -> Result<Reading, Error> {
    Reader::new().legend(legend.parse()?).read_maps(&open(files)?)
}

/// The rows in the default legend, parted by `/`.
fn rows(reading: &Reading) -> String {
    format!("{:?}", reading.level().maze()).lines().skip(1).collect::<Vec<_>>().join("/")
}

/// A map of 16-pixel cells in XML.
fn tmx([rows, columns]: [usize; 2], body: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='{columns}' height='{rows}' tilewidth='16' \
         tileheight='16'>\n{body}</map>"
    )
}

const START: &str = "<object id='99' type='Start' x='1' y='1'/>";

/// A map with a start at its top left, and these objects.
fn objects(size: [usize; 2], objects: &str) -> String {
    tmx(size, &format!("<objectgroup name='Things'>{START}\n{objects}</objectgroup>"))
}

/// An object in that column of the first row. Each property is `name=value` or `name:type=value`.
fn at(column: usize, class: &str, properties: &[&str]) -> String {
    let property = |text: &&str| {
        let (name, value) = text.split_once('=').unwrap();
        let (name, kind) = name.split_once(':').unwrap_or((name, "string"));
        format!("<property name='{name}' type='{kind}' value='{value}'/>")
    };
    let (x, properties) = (16 * column, String::from_iter(properties.iter().map(property)));
    format!(
        "<object id='{column}' type='{class}' x='{x}'><properties>{properties}</properties></object>"
    )
}

fn legend(tables: &str) -> String {
    format!(
        "match = [{{ class = 'Start', is = 'start' }}, {{ class = 'Exit', is = 'exit' }}, {tables}]"
    )
}

fn drawn(tables: &str, map: &str) -> String {
    rows(&read(&legend(tables), &[("m.tmx", map)]).unwrap())
}

fn steps(legend: &str, map: &str) -> Option<u64> {
    fewest_steps(read(legend, &[("m.tmx", map)]).unwrap().level(), &Limits::new()).solved()
}

#[track_caller]
fn assert_refuses(legend: &str, files: Files, words: &str) {
    let error = read(legend, files).expect_err(words);
    let found = format!("{error} ({})", error.help().unwrap_or_default());
    assert!(found.contains(words), "{found}");
}
