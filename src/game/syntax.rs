//! How a legend spells a rule, and which names its things bring into being.

use std::collections::BTreeMap;

use super::rules::names_in;
use crate::Error;
use crate::base::error::quoted;
use crate::maze::{Condition, Kind, Maze, Thing, Value, bits};
use crate::task::Sort;

/// What a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Flag,
    /// A whole number from 1.
    Number,
    Name,
    /// A name or a list of them.
    Names,
    Direction,
    /// A direction or a list of them. The thing is then on those edges of its cell.
    Sides,
    /// One of these words.
    Choice(&'static [&'static str]),
    Condition,
}

#[derive(Debug)]
pub(crate) struct Syntax {
    pub word: &'static str,
    /// Any of these makes a table this thing.
    pub fields: &'static [(&'static str, Form)],
    /// Whether the word does too, alone or set to `true`.
    pub is_bare: bool,
    pub options: &'static [(&'static str, Form)],
    /// A cell has at most one thing with this noun, apart from those on its edges.
    pub at_most_one: Option<&'static str>,
    /// What the names in its fields are, if conditions can speak of them.
    pub names: Option<Sort>,
}

impl Syntax {
    pub const fn word(word: &'static str) -> Self {
        Self { word, fields: &[], is_bare: true, options: &[], at_most_one: None, names: None }
    }

    /// A table such as `{ key = "red" }`, whose word is its one field.
    pub const fn table(field: &'static [(&'static str, Form); 1]) -> Self {
        Self { fields: field, is_bare: false, ..Self::word(field[0].0) }
    }

    /// The names that a thing of this rule brings, if conditions can speak of them.
    pub fn names_in<'t>(
        &self,
        thing: &'t Thing,
    ) -> impl Iterator<Item = (&'t str, Sort)> + use<'t> {
        let lists = thing.fields.iter().filter_map(|field| match &field.1 {
            Value::Names(names) => Some(names),
            _ => None,
        });
        let sort = self.names;
        lists.flatten().filter_map(move |name| Some((name.as_str(), sort?)))
    }
}

/// The names that conditions can use, each with its sorts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vocabulary(BTreeMap<String, Vec<Sort>>);

impl Vocabulary {
    pub fn add(&mut self, name: &str, sort: Sort) {
        let sorts = self.0.entry(name.to_owned()).or_default();
        sorts.extend((!sorts.contains(&sort)).then_some(sort));
    }

    /// Adds the names that some things bring.
    pub fn learn<'t>(&mut self, things: impl IntoIterator<Item = &'t Thing>) {
        things.into_iter().flat_map(names_in).for_each(|(name, sort)| self.add(name, sort));
    }

    /// Adds those of a maze.
    pub fn learn_maze(&mut self, maze: &Maze) {
        for kind in bits(maze.key_kinds | maze.door_kinds) {
            self.add(maze.kind_name(kind as Kind), Sort::Kind);
        }
        self.learn(maze.things());
    }

    pub fn sorts(&self, name: &str) -> &[Sort] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |entry| entry.1.contains(&sort)).map(|entry| entry.0.as_str())
    }

    /// The first name that is of two sorts or, if the vocabulary is complete, of none.
    pub fn fault_in<'c>(
        &self,
        condition: &'c Condition,
        is_complete: bool,
    ) -> Option<(&'c str, Error)> {
        condition.names().find_map(|name| {
            let error = match self.sorts(name) {
                [one, other, ..] => {
                    Error::new(format!("{} is both {one} and {other}", quoted(name)))
                        .with_help("a condition cannot tell them apart; rename one")
                }
                [] if is_complete => {
                    let known: Vec<_> = self.0.keys().take(26).map(|name| quoted(name)).collect();
                    Error::new(format!("no key, switch or plate is called {}", quoted(name)))
                        .with_help(match known.is_empty() {
                            true => "the legend has none; define one under `[tiles]`".to_owned(),
                            false => format!("the legend has {}", known.join(", ")),
                        })
                }
                _ => return None,
            };
            Some((name.as_str(), error))
        })
    }
}
