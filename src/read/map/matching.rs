//! What the pieces of a map mean under a legend.

use std::collections::{BTreeMap, BTreeSet};

use super::Map;
use super::piece::Piece;
use super::sheet::Sheet;
use super::variables::fill;
use crate::Error;
use crate::base::error::quoted;
use crate::game::rules::definition;
use crate::maze::Thing;
use crate::read::legend::{Legend, Table, Templates};
use crate::read::names::Role;

pub(super) struct Matcher<'a> {
    tables: &'a [Table],
    templates: Templates<'a>,
}

/// A piece's things, and whether they clear those below.
pub(super) type Meaning = (Vec<Thing>, bool);

impl<'a> Matcher<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self { tables: &legend.tables, templates: legend.templates() }
    }

    /// The first table that a piece passes, after its number, and what `$1` stands for.
    fn table(&self, piece: &Piece) -> Option<(usize, &Table, Vec<String>)> {
        let mut tables = self.tables.iter().enumerate();
        tables.find_map(|(number, table)| Some((number, table, table.criteria.pass(piece)?)))
    }

    pub fn meaning(&self, piece: &Piece) -> Result<Meaning, Error> {
        let Some((number, table, stars)) = self.table(piece) else { return Ok(Meaning::default()) };
        let things = match table.has_variables {
            true => self.templates.fill(number, &|text, _| fill(text, piece, &stars))?,
            false => table.things.clone(),
        };
        Ok((things, table.replaces))
    }

    /// Refuses the pieces that no table matches, all at once.
    pub fn check_all_match(&self, sheets: &[&Sheet]) -> Result<(), Error> {
        let Some(first) = sheets.first() else { return Ok(()) };
        let command = format!("`keymaze legend {}`", first.project);
        if self.tables.is_empty() {
            let help = format!("draft one with {command}, save it, and pass it as --legend");
            return Err(first
                .fault("an editor's map needs a legend with `[[match]]` tables")
                .with_help(help));
        }
        let (mut kinds, mut origin) = (BTreeMap::<_, (usize, Vec<u32>)>::new(), None);
        for sheet in sheets {
            for piece in sheet.pieces.iter().filter(|piece| self.table(piece).is_none()) {
                origin.get_or_insert_with(|| sheet.origin(Some(piece)));
                let kind = match (&*piece.class, &*piece.name) {
                    ("", "") => "without a class".to_owned(),
                    ("", name) => format!("named {}", quoted(name)),
                    (class, _) => format!("of class {}", quoted(class)),
                };
                let (count, values) = kinds.entry((&piece.layer, kind)).or_default();
                *count += piece.count();
                values.extend(piece.value.filter(|_| piece.title().is_none()));
            }
        }
        let Some(origin) = origin else { return Ok(()) };
        let spell = |((layer, kind), (count, mut values)): ((&String, _), (_, Vec<_>))| {
            values.sort_unstable();
            values.dedup();
            let kind = if values.is_empty() { kind } else { format!("of value {values:?}") };
            format!("{count} {kind} in layer {}", quoted(layer))
        };
        let kinds: Vec<String> = kinds.into_iter().map(spell).collect();
        Err(Error::new(format!(
            "no table of the legend matches these pieces: {}",
            kinds.join("; ")
        ))
        .with_help(format!(
            "add tables for them, which {command} drafts; `is = \"ignore\"` leaves a piece out"
        ))
        .with_origin(origin))
    }
}

/// The names in every level of a map's project: those of its pieces, and of what they mean.
pub(in crate::read) fn each_name(map: &Map, legend: &Legend, note: &mut dyn FnMut(Role, &str)) {
    let matcher = Matcher::new(legend);
    let tests = legend.tables.iter().flat_map(|table| &table.criteria.0);
    let subjects = BTreeSet::from_iter(tests.map(|test| &test.0));
    for piece in map.project().iter().flat_map(|sheet| &sheet.pieces) {
        piece.properties.keys().for_each(|name| note(Role::Property, name));
        for &subject in &subjects {
            for value in subject.of(piece).unwrap_or_default().iter() {
                note(Role::Value(subject.clone()), value);
            }
        }
        for thing in matcher.meaning(piece).unwrap_or_default().0 {
            let names = definition(thing.word).syntax.names_in(&thing);
            names.for_each(|(name, sort)| note(Role::Thing(sort), name));
        }
    }
}
