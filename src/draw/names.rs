//! The labels and colours of keys, switches, plates, gates and stages.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::colour::{Colour, HUES};
use super::look::{Look, Role};
use super::walk::Walk;
use crate::game::{Game, Sort, rules};
use crate::maze::{Condition, Thing};
use crate::task::{CounterId, Formula, Test};

pub(super) struct Names<'a> {
    game: &'a Game<'a>,
    ids: FxHashMap<(&'a str, u8), CounterId>,
    /// The counters that the level shows, in the order of their labels.
    pub shown: Vec<CounterId>,
    /// By counter: a small letter, or past 26 of them a letter and a digit.
    labels: Vec<Rc<str>>,
    /// By counter.
    colours: Vec<Colour>,
    pub stage_colours: Vec<Colour>,
    conditions: FxHashMap<&'a Condition, Rc<str>>,
    /// By name: the number that a portal shares with its twin, or a teleport with its landing.
    jumps: [FxHashMap<&'a str, usize>; 2],
}

impl<'a> Names<'a> {
    pub fn new(game: &'a Game<'a>, walk: &Walk) -> Self {
        let (maze, all) = (&game.level.maze, &game.counters.all);
        let is_shown = |&id: &CounterId| {
            let name = &all[id].name;
            all[id].sort != Sort::Kind || maze.has_kind(name) || game.level.names(name)
        };
        let mut shown: Vec<CounterId> = (0..all.len()).filter(is_shown).collect();
        shown.sort_by_key(|&id| (all[id].sort as u8, &all[id].name));
        let labels = choose_labels(game, &shown);
        shown.sort_by_key(|&id| (labels[id].len(), &labels[id]));
        let (colours, hues) = choose_colours(game, &shown, walk);
        let stage_colours = choose_stage_colours(walk, &colours, &hues);

        let ids = all.iter().zip(0..).map(|(it, id)| ((&*it.name, it.sort as u8), id)).collect();
        let teleports = maze.things().filter(|it| matches!(it.word, "teleport" | "landing"));
        let jumps = [
            numbered(maze.portals.iter().map(|portal| &*portal.name)),
            numbered(teleports.map(Thing::name)),
        ];
        let conditions = FxHashMap::default();
        let mut names =
            Self { game, ids, shown, labels, colours, stage_colours, conditions, jumps };
        names.label_conditions();
        names
    }

    /// A condition goes by its only name, as `A` or `¬A`, if no other does; or else by a number.
    fn label_conditions(&mut self) {
        let mut conditions: Vec<_> =
            self.game.level.maze.things().flat_map(Thing::condition).collect();
        conditions.sort_by_key(|it| !matches!(it.0, Formula::Test(Test::AtLeast(_, 1))));
        let (mut taken, mut number) = (FxHashSet::default(), 0);
        for condition in conditions {
            if self.conditions.contains_key(condition) {
                continue;
            }
            let letter = match condition.0.tests()[..] {
                [(test, helps)] => self.counter_in(test).map(|id| {
                    format!("{}{}", if helps { "" } else { "¬" }, self.labels[id].to_uppercase())
                }),
                _ => None,
            };
            let label = letter.filter(|letter| taken.insert(letter.clone())).unwrap_or_else(|| {
                number += 1;
                number.to_string()
            });
            self.conditions.insert(condition, label.into());
        }
    }

    fn counter_in(&self, test: &Test<String>) -> Option<CounterId> {
        let name: &str = test.name()?;
        (0..3).find_map(|sort| self.ids.get(&(name, sort)).copied())
    }

    /// The counters that a thing names, its own last; then those that its condition names.
    pub fn counters_of(&self, thing: &Thing) -> [Vec<CounterId>; 2] {
        let mut names: Vec<_> = rules::definition(thing.word).syntax.names_in(thing).collect();
        names.sort_by_key(|name| !thing.names("off").iter().any(|off| off == name.0));
        let named =
            names.iter().flat_map(|&(name, sort)| self.ids.get(&(name, sort as u8)).copied());
        let tests = thing.condition().into_iter().flat_map(|condition| condition.0.tests());
        let tested = tests.flat_map(|(test, _)| match test {
            Test::AllKeys => self.game.counters.kinds().collect(),
            _ => Vec::from_iter(self.counter_in(test)),
        });
        [named.collect(), tested.collect()]
    }

    /// A thing as it is before play.
    pub fn look(&self, thing: &Thing) -> Look {
        let cost = thing.number("cost").unwrap_or(1);
        let sides = thing.sides().iter().fold(0, |sides, side| sides | side.bit());
        let mut look = Look { way: thing.direction(), sides, cost, ..Look::of(thing.word) };
        let [named, tested] = self.counters_of(thing);
        if let Some(&id) = named.last() {
            (look.label, look.colour) = (Rc::clone(&self.labels[id]), self.colours[id]);
        } else if let Some(condition) = thing.condition() {
            look.label = Rc::clone(&self.conditions[condition]);
            look.colour = tested.first().map_or(Colour::Muted, |&id| self.colours[id]);
        } else if look.role == Role::Jump || thing.word == "landing" {
            let numbers = &self.jumps[usize::from(thing.word != "portal")];
            look.label = numbers[thing.name()].to_string().into();
        }
        look
    }

    /// A thing of that rule which names this counter.
    pub fn look_for(&self, word: &'static str, id: CounterId) -> Look {
        Look { label: Rc::clone(&self.labels[id]), colour: self.colours[id], ..Look::of(word) }
    }

    pub fn label(&self, id: CounterId) -> &str {
        &self.labels[id]
    }
}

/// Gives a counter its name if that is a letter, or else the first free letter of its name.
fn choose_labels(game: &Game, shown: &[CounterId]) -> Vec<Rc<str>> {
    let all = &game.counters.all;
    let (mut labels, mut taken) = (vec![Rc::from("+"); all.len()], FxHashSet::default());
    let is_letter = |id: &&CounterId| matches!(all[**id].name.as_bytes(), [b'a'..=b'z']);
    let (letters, named): (Vec<_>, Vec<CounterId>) = shown.iter().partition(is_letter);
    for id in letters.into_iter().chain(named).take(26 * 9) {
        let name = all[id].name.to_ascii_lowercase();
        let choices = name.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
        let numbered = choices.clone().flat_map(|c| (2..=9).map(move |n| format!("{c}{n}")));
        let mut choices = choices.map(String::from).chain(numbered);
        labels[id] = choices.find(|label| taken.insert(label.clone())).unwrap_or_default().into();
    }
    labels
}

/// Each counter's colour, and the hues that cannot be mistaken for one that was asked for.
fn choose_colours(game: &Game, shown: &[CounterId], walk: &Walk) -> (Vec<Colour>, Vec<Colour>) {
    let (all, mut unnamed) = (&game.counters.all, Vec::new());
    let mut colours = vec![Colour::Muted; all.len()];
    let mut hues: Vec<Colour> = (0..HUES as u8).map(Colour::Hue).collect();
    for &id in shown {
        let set = game.level.colours.iter().find(|set| set.0 == all[id].name);
        let Some(colour) = set.map(|set| Colour::Chosen(set.1)).or(Colour::named(&all[id].name))
        else {
            unnamed.push(id);
            continue;
        };
        colours[id] = colour;
        let nearest = (0..HUES as u8).map(Colour::Hue).min_by_key(|hue| hue.distance(colour));
        if hues.len() > 2 {
            hues.retain(|&hue| Some(hue) != nearest);
        }
    }
    // Where hues must repeat, keys that follow each other on the route get different ones.
    if unnamed.len() > hues.len() {
        let targets = walk.stages.iter().enumerate().rev();
        let turns: BTreeMap<_, _> = targets.map(|(turn, stage)| (stage.target, turn)).collect();
        unnamed.sort_by_key(|&id| turns.get(&Some(id)).copied().unwrap_or(usize::MAX));
    }
    unnamed.iter().zip(hues.iter().cycle()).for_each(|(&id, &hue)| colours[id] = hue);
    (colours, hues)
}

/// A stage has the colour of what it heads for, unless a recent stage has had it.
fn choose_stage_colours(walk: &Walk, colours: &[Colour], hues: &[Colour]) -> Vec<Colour> {
    let mut chosen: Vec<Colour> = Vec::new();
    for stage in &walk.stages {
        let recent = &chosen[chosen.len().saturating_sub(hues.len() - 1)..];
        let own = stage.target.map(|id| colours[id].for_lines());
        let mut choices = own.into_iter().chain(hues.iter().rev().copied());
        let is_last = own.is_none() && chosen.len() + 1 == walk.stages.len();
        let colour = choices.find(|colour| !is_last && !recent.contains(colour));
        chosen.push(colour.unwrap_or(Colour::LastStage));
    }
    chosen
}

/// Names are kept if all are digits, and are otherwise counted as they come.
fn numbered<'n>(names: impl Iterator<Item = &'n str> + Clone) -> FxHashMap<&'n str, usize> {
    let digit = |name: &str| name.parse().ok().filter(|_| name.len() == 1);
    let keeps_names = names.clone().all(|name| digit(name).is_some());
    let mut numbers = FxHashMap::default();
    for name in names {
        let number = digit(name).filter(|_| keeps_names).unwrap_or(numbers.len() + 1);
        numbers.entry(name).or_insert(number);
    }
    numbers
}
