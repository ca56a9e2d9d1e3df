//! The names that a user typed, held against those that the levels of a run use.
//!
//! A misspelt name matches nothing, and so drops a rule without a word. One legend serves a whole
//! game, so only a name that no level of the run has is in doubt.
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

use std::collections::{BTreeMap, BTreeSet};

use super::map::criteria::{Subject, fit};
use super::map::{Map, each_name};
use crate::base::error::quoted;
use crate::game::rules::names_in;
use crate::game::{Sort, Vocabulary};
use crate::maze::{Kind, bits};
use crate::{Error, Legend, Level, Place, Reader, Reading};

/// More than anyone reads, and each carries its legend.
const MOST_REPORTED: usize = 100;
/// A longer name is looked up only in another letter case.
const LONGEST_WITH_SLIPS: usize = 256;

/// What a name is the name of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Thing(Sort),
    Property,
    /// A value of what a table tests.
    Value(Subject),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Typed {
    pub role: Role,
    pub name: String,
    /// With none, it is in the legend.
    pub option: Option<&'static str>,
    /// Into the legend's text, or the name's.
    pub offset: usize,
}

impl Typed {
    fn is_pattern(&self) -> bool {
        matches!(self.role, Role::Value(_)) && self.name.contains('*')
    }

    fn matches(&self, used: &str) -> bool {
        if self.is_pattern() { fit(&self.name, used).is_some() } else { self.name == used }
    }

    fn nearly_matches(&self, used: &str) -> bool {
        match self.is_pattern() {
            true => fit(&self.name.to_lowercase(), &used.to_lowercase()).is_some(),
            false => is_near(&self.name, used),
        }
    }

    fn absence(&self) -> String {
        let name = quoted(&self.name);
        match &self.role {
            Role::Thing(Sort::Kind) => format!("the levels have no key or door of the kind {name}"),
            Role::Thing(_) => format!("no switch is called {name}"),
            Role::Property => format!("no piece has the property {name}"),
            Role::Value(Subject::Map) => format!("no map is called {name}"),
            Role::Value(Subject::Group) => format!("no piece is in the group {name}"),
            Role::Value(Subject::Tileset) => format!("no piece is of the tileset {name}"),
            Role::Value(Subject::Layer) => format!("no piece is in the layer {name}"),
            Role::Value(Subject::Class) => format!("no piece is of the class {name}"),
            Role::Value(Subject::Name) => format!("no piece is called {name}"),
            Role::Value(Subject::Property(it)) => format!("no piece has {name} as its {it:?}"),
            Role::Value(_) => format!("no piece passes the test for {name}"),
        }
    }
}

pub(super) fn is_near(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase() || differ_by_a_letter(one, other)
}

/// Two names that are near have one of these in common.
fn likenesses(name: &str) -> impl Iterator<Item = String> {
    let letters =
        name.char_indices().filter(|it| !it.1.is_numeric() && name.len() <= LONGEST_WITH_SLIPS);
    let without =
        letters.map(|(at, letter)| [&name[..at], &name[at + letter.len_utf8()..]].concat());
    without.chain([name.to_owned(), name.to_lowercase()])
}

/// One wrong, missing or extra in four or more. Digits tell names apart on purpose.
fn differ_by_a_letter(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| Vec::from_iter(name.chars()));
    let start = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let ends = one[start..].iter().rev().zip(other[start..].iter().rev());
    let end = ends.take_while(|(a, b)| a == b).count();
    let is_slip = |name: &[char]| match name[start..name.len() - end] {
        [] => true,
        [symbol] => !symbol.is_numeric(),
        _ => false,
    };
    one.len().max(other.len()) >= 4 && is_slip(&one) && is_slip(&other)
}

/// A name that matches nothing in a run.
#[derive(Clone, Debug)]
pub struct Unmatched {
    /// Its place points into `text`.
    pub error: Error,
    /// It nearly matches a name that is in use, so the run must not go on.
    pub is_misspelt: bool,
    /// The option that has it, such as `hold`; or else the legend has.
    pub option: Option<&'static str>,
    /// The legend, or the name alone.
    pub text: String,
}

/// What is known so far of one run.
pub struct Names<'a> {
    legend: &'a Legend,
    typed: Vec<&'a Typed>,
    unmatched: Vec<&'a Typed>,
    used: BTreeMap<Role, BTreeSet<String>>,
    /// The levels of a project come one after another, and each stands for all of it.
    last_map: Option<Map>,
}

impl<'a> Names<'a> {
    pub fn new(reader: &'a Reader) -> Self {
        let typed = Vec::from_iter(reader.typed.iter().flatten().chain(&reader.legend.typed));
        let mut supplied = Vocabulary::default();
        reader.legend.own_names().for_each(|(name, sort)| supplied.add(name, sort));
        let is_supplied = |typed: &Typed| {
            let mut sorts = supplied.sorts(&typed.name).iter();
            sorts.any(|&sort| typed.role == Role::Thing(sort) || typed.option == Some("win"))
        };
        let unmatched = typed.iter().copied().filter(|it| !is_supplied(it)).collect();
        Self { legend: &reader.legend, typed, unmatched, used: BTreeMap::new(), last_map: None }
    }

    /// Whether further levels can change nothing.
    pub fn all_match(&self) -> bool {
        self.unmatched.is_empty()
    }

    /// Takes in a level, with its reading if it is of maps.
    pub fn note(&mut self, level: &Level, reading: Option<&Reading>) {
        if self.all_match() {
            return;
        }
        let count = |names: &Self| names.used.values().map(BTreeSet::len).sum::<usize>();
        let (maze, before) = (&level.maze, count(self));
        let kinds = bits(maze.key_kinds | maze.door_kinds).map(|it| maze.kind_name(it as Kind));
        let asked_for = level.held_elsewhere.iter().filter(|kind| level.names(kind));
        for kind in kinds.chain(asked_for.map(String::as_str)) {
            self.add(Role::Thing(Sort::Kind), kind);
        }
        for (name, sort) in maze.things().flat_map(names_in) {
            self.add(Role::Thing(sort), name);
        }
        for map in reading.map_or(&[][..], |reading| &reading.maps) {
            if !self.last_map.replace(map.clone()).is_some_and(|it| it.shares_project_with(map)) {
                each_name(map, self.legend, &mut |role, name| self.add(role, name));
            }
        }
        if count(self) > before {
            self.unmatched.retain(|typed| match self.used.get(&typed.role) {
                Some(used) if typed.is_pattern() => !used.iter().any(|name| typed.matches(name)),
                used => !used.is_some_and(|used| used.contains(&typed.name)),
            });
        }
    }

    fn add(&mut self, role: Role, name: &str) {
        self.used.entry(role).or_default().insert(name.to_owned());
    }

    /// Each name once, the misspelt ones first.
    pub fn unmatched(&self) -> Vec<Unmatched> {
        // If a property is missing, its values need no word of their own.
        let follows = |typed: &Typed| {
            matches!(typed.role, Role::Value(Subject::Property(_)))
                && !self.used.contains_key(&typed.role)
        };
        let mut alike = BTreeMap::<_, Vec<&str>>::new();
        for (role, names) in self.used.iter().filter(|_| !self.all_match()) {
            for name in names {
                likenesses(name).for_each(|it| alike.entry((role, it)).or_default().push(name));
            }
        }
        let (patterns, names): (Vec<&Typed>, Vec<_>) =
            self.typed.iter().partition(|it| it.is_pattern());
        let names =
            BTreeSet::from_iter(names.iter().map(|it| (&it.role, it.option, it.name.as_str())));
        // Whoever writes both spellings means two names. A catch-all names nothing.
        let meant = |typed: &Typed| {
            if typed.is_pattern() {
                let others =
                    || patterns.iter().filter(|it| it.role == typed.role && it.name != "*");
                let mut near = self.used(&typed.role).filter(|it| typed.nearly_matches(it));
                return near.find(|used| !others().any(|other| other.matches(used)));
            }
            let alike = likenesses(&typed.name).filter_map(|it| alike.get(&(&typed.role, it)));
            let word = (typed.option == Some("consumable")).then_some("all");
            let near = alike.flatten().copied().chain(word).filter(|it| typed.nearly_matches(it));
            near.filter(|&used| !names.contains(&(&typed.role, typed.option, used))).min()
        };
        let mut all = Vec::from_iter(
            self.unmatched.iter().filter(|it| !follows(it)).map(|it| (it, meant(it))),
        );
        all.sort_by_key(|name| name.1.is_none());
        let mut said = BTreeSet::new();
        all.retain(|name| said.insert(name.0.absence()));
        all.into_iter().take(MOST_REPORTED).map(|(typed, meant)| self.tell(typed, meant)).collect()
    }

    fn used(&self, role: &Role) -> impl Iterator<Item = &str> + use<'_> {
        self.used.get(role).into_iter().flatten().map(String::as_str)
    }

    fn tell(&self, typed: &Typed, meant: Option<&str>) -> Unmatched {
        let text = if typed.option.is_some() { &typed.name } else { &self.legend.text };
        let mut known =
            Vec::from_iter(self.used(&typed.role).filter(|it| !it.is_empty()).take(13).map(quoted));
        known.iter_mut().skip(12).for_each(|last| *last = "and more".to_owned());
        let help = match meant {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None if known.is_empty() => "no name of that sort is in use".to_owned(),
            None => format!("the names in use are {}", known.join(", ")),
        };
        Unmatched {
            error: Error::new(typed.absence())
                .with_help(help)
                .with_place(Place::in_text(text, typed.offset)),
            is_misspelt: meant.is_some(),
            option: typed.option,
            text: text.clone(),
        }
    }
}

impl Reader {
    /// For a caller that asks [`Names`] about its whole run, and has these kinds in its options.
    pub(crate) fn for_a_run<'k>(
        self,
        kinds: impl Iterator<Item = (&'static str, &'k str)>,
    ) -> Self {
        let typed = kinds.map(|(option, name)| Typed {
            role: Role::Thing(Sort::Kind),
            name: name.to_owned(),
            option: Some(option),
            offset: 0,
        });
        Self { typed: Some(typed.collect()), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_one_letter_in_four_or_more() {
        for (one, other) in [("iron", "irom"), ("irn", "iron"), ("Wall", "Walls"), ("dör", "döör")]
        {
            assert!(differ_by_a_letter(one, other) && differ_by_a_letter(other, one), "{one}");
            assert!(likenesses(one).any(|it| likenesses(other).any(|same| same == it)), "{one}");
        }
        for (one, other) in
            [("red", "rod"), ("key1", "key2"), ("key", "key2"), ("keys", "key2"), ("iron", "iorn")]
        {
            assert!(!differ_by_a_letter(one, other) && !differ_by_a_letter(other, one), "{one}");
        }
    }
}
