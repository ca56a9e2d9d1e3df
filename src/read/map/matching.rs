//! What the pieces of a map mean under a legend.

use std::collections::{BTreeMap, BTreeSet};

use super::Map;
use super::criteria::Subject;
use super::piece::Piece;
use super::shape::Spot;
use super::sheet::Sheet;
use super::variables::fill;
use crate::base::error::quoted;
use crate::game::rules::names_in;
use crate::maze::{Thing, Value};
use crate::read::legend::{Legend, Table, Templates};
use crate::read::names::Role;
use crate::{Direction, Error};

pub(super) struct Matcher<'a> {
    tables: &'a [Table],
    templates: Templates<'a>,
    /// The tables' numbers, under the values of one test of each that has no `*`.
    by_value: BTreeMap<&'a Subject, BTreeMap<&'a str, Vec<usize>>>,
    /// Those that have no such test.
    others: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Meaning {
    pub things: Vec<Thing>,
    /// They clear those below.
    pub replaces: bool,
    /// How far from the piece its start or landing lies.
    pub offset: Spot,
}

impl Meaning {
    pub fn is_nothing(&self) -> bool {
        self.things.is_empty() && !self.replaces
    }

    /// Whether it makes a cell differ from an empty one.
    pub fn matters(&self, empty: &[Thing]) -> bool {
        let is_bare = |things: &[Thing]| things.iter().all(|thing| *thing == Thing::new("floor"));
        !self.is_nothing() && (self.replaces || !is_bare(&self.things) || !is_bare(empty))
    }
}

/// In the order of [`Direction::ALL`].
const STEPS: [Spot; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// What a step becomes as the piece is flipped and turned.
fn turn(piece: &Piece, turns: Option<bool>, step @ [row, column]: Spot) -> Result<Spot, Error> {
    let shape = &piece.placing.shape;
    let arrow = [column, row].map(f64::from);
    if turns == Some(false) || shape.turn(arrow) == arrow {
        return Ok(step);
    }
    let fault = |what: &str| Error::new(format!("this is turned by {}°, {what}", shape.rotation));
    if (shape.rotation / 90.0 - (shape.rotation / 90.0).round()).abs() > 0.01 {
        return Err(fault("and so its direction is none of the four")
            .with_help("turn it by quarters, or add `turns = false` to its table"));
    } else if turns.is_none() && piece.is_object() && piece.tile.is_none() {
        return Err(fault("and has no tile to show whether its direction turns with it")
            .with_help("add `turns = true` or `turns = false` to its table"));
    }
    let [x, y] = shape.turn(arrow).map(|length| length.round() as i32);
    Ok([y, x])
}

/// A direction, or rows and columns.
pub(in crate::read) fn offset(texts: &[String]) -> Option<Spot> {
    match texts {
        [name] => {
            let way = Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(name));
            Some(STEPS[way? as usize])
        }
        [rows, columns] => Some([rows.parse().ok()?, columns.parse().ok()?]),
        _ => None,
    }
}

impl<'a> Matcher<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        let (mut by_value, mut others) = (BTreeMap::<_, BTreeMap<_, Vec<_>>>::new(), Vec::new());
        for (number, table) in legend.tables.iter().enumerate() {
            let tests =
                table.criteria.0.iter().filter(|test| test.1.iter().all(|it| !it.contains('*')));
            let shared_with = |(subject, values): &&(Subject, Vec<String>)| -> usize {
                values
                    .iter()
                    .filter_map(|it| by_value.get(subject)?.get(it.as_str()))
                    .map(Vec::len)
                    .sum()
            };
            let Some((subject, values)) = tests.min_by_key(shared_with) else {
                others.push(number);
                continue;
            };
            for value in values {
                by_value
                    .entry(subject)
                    .or_default()
                    .entry(value.as_str())
                    .or_default()
                    .push(number);
            }
        }
        Self { tables: &legend.tables, templates: legend.templates(), by_value, others }
    }

    /// The first table that a piece passes, after its number, and what `$1` stands for.
    fn table(&self, piece: &Piece) -> Option<(usize, &Table, Vec<String>)> {
        let first_of = |numbers: &Vec<usize>| {
            numbers
                .iter()
                .find_map(|&number| Some((number, self.tables[number].criteria.pass(piece)?)))
        };
        let mut passed = Vec::from_iter(first_of(&self.others));
        for (subject, tables) in &self.by_value {
            let values = subject.of(piece).unwrap_or_default();
            passed.extend(values.iter().filter_map(|value| first_of(tables.get(value.as_str())?)));
        }
        passed.into_iter().min().map(|(number, stars)| (number, &self.tables[number], stars))
    }

    pub fn meaning(&self, piece: &Piece) -> Result<Meaning, Error> {
        let Some((number, table, stars)) = self.table(piece) else { return Ok(Meaning::default()) };
        let fill = |text: &str, _: &str| fill(text, piece, &stars, table.separator.as_deref());
        let mut things = match table.has_variables {
            true => self.templates.fill(number, &fill)?,
            false => table.things.clone(),
        };
        for (_, value) in things.iter_mut().flat_map(|thing| &mut thing.fields) {
            let ways = match value {
                Value::Direction(way) => std::slice::from_mut(way),
                Value::Sides(sides) => sides,
                _ => continue,
            };
            for way in ways.iter_mut() {
                let step = turn(piece, table.turns, STEPS[*way as usize])?;
                *way = Direction::ALL
                    .into_iter()
                    .find(|&it| STEPS[it as usize] == step)
                    .unwrap_or(*way);
            }
            ways.sort_by_key(|&way| way as usize);
        }
        let mut meaning = Meaning { things, replaces: table.replaces, offset: [0; 2] };
        if !table.offset.is_empty() {
            let texts: Result<Vec<_>, _> = table.offset.iter().map(|text| fill(text, "")).collect();
            let texts = texts?.concat();
            let fault = || {
                Error::new(format!("the offset {texts:?} is no direction, nor rows and columns"))
            };
            meaning.offset = turn(piece, table.turns, offset(&texts).ok_or_else(fault)?)?;
        }
        if piece.has_parallax && meaning.matters(&[]) {
            return Err(Error::new("this layer has parallax, so its pieces have no fixed cells")
                .with_help("take the parallax off, or give them `is = \"ignore\"`"));
        }
        Ok(meaning)
    }

    pub fn matches(&self, piece: &Piece) -> bool {
        self.table(piece).is_some()
    }

    /// Refuses the pieces that no table matches, all at once.
    pub fn check_all_match(&self, sheets: &[&Sheet]) -> Result<(), Error> {
        let Some(first) = sheets.first() else { return Ok(()) };
        let command = format!("keymaze legend {}", first.project);
        if self.tables.is_empty() {
            let help = format!("draft one with `{command}`, save it, and pass it as --legend");
            return Err(first
                .fault("an editor's map needs a legend with `[[match]]` tables")
                .with_help(help));
        }
        let (mut kinds, mut origin) = (BTreeMap::<_, (usize, BTreeSet<u32>)>::new(), None);
        for sheet in sheets {
            for piece in sheet.pieces.iter().filter(|piece| !self.matches(piece)) {
                origin.get_or_insert_with(|| sheet.origin(Some(piece)));
                let (kind, number) = match (&*piece.class, &*piece.name, &piece.tile) {
                    ("", "", Some((set, id))) => {
                        (format!("of tileset {}, tile", quoted(set)), Some(*id))
                    }
                    ("", "", _) if piece.value.is_some() => ("of value".to_owned(), piece.value),
                    ("", "", _) => ("without a class".to_owned(), None),
                    ("", name, _) => (format!("named {}", quoted(name)), None),
                    (class, ..) => (format!("of class {}", quoted(class)), None),
                };
                let (count, numbers) = kinds.entry((&piece.layer, kind)).or_default();
                *count += piece.count();
                numbers.extend(number);
            }
        }
        let Some(origin) = origin else { return Ok(()) };
        let spell = |((layer, kind), (count, numbers)): ((&String, _), (_, BTreeSet<_>))| {
            let numbers = Vec::from_iter(numbers);
            let kind = if numbers.is_empty() { kind } else { format!("{kind} {numbers:?}") };
            format!("{count} {kind} in layer {}", quoted(layer))
        };
        let kinds: Vec<String> = kinds.into_iter().map(spell).collect();
        Err(Error::new(format!(
            "no table of the legend matches these pieces: {}",
            kinds.join("; ")
        ))
        .with_help(format!(
            "`{command} --legend FILE` drafts their tables; `is = \"ignore\"` leaves a piece out"
        ))
        .with_origin(origin))
    }
}

/// The names in every level of a map's project: those of its pieces, and of what they mean.
pub(in crate::read) fn each_name(map: &Map, legend: &Legend, note: &mut dyn FnMut(Role, &str)) {
    let matcher = Matcher::new(legend);
    let tests = legend.tables.iter().flat_map(|table| &table.criteria.0);
    let subjects = BTreeSet::from_iter(tests.map(|test| &test.0));
    map.project().iter().for_each(|sheet| note(Role::Value(Subject::Map), &sheet.name));
    for piece in map.project().iter().flat_map(|sheet| &sheet.pieces) {
        piece.properties.keys().for_each(|name| note(Role::Property, name));
        for &subject in &subjects {
            for value in subject.of(piece).unwrap_or_default().iter() {
                note(Role::Value(subject.clone()), value);
            }
        }
        for thing in matcher.meaning(piece).unwrap_or_default().things {
            let names = names_in(&thing);
            names.for_each(|(name, sort)| note(Role::Thing(sort), name));
        }
    }
}
