//! A picture's legend: an entry for each sign that it uses.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::look::{Look, Role};
use super::phrase::{Phrase, abridged, distinct, printable};
use super::rule_pictures::picture_of;
use super::scene::Scene;
use super::signs::Sign;
use crate::base::count;
use crate::game::rules::RULES;
use crate::maze::Thing;
use crate::task::{CounterId, Sort};

/// Signs in one entry.
const MAX_SIGNS: usize = 8;
/// Entries for things other than plain keys and doors.
const MAX_THINGS: usize = 48;

pub(super) const HERE: &str = "here now";

/// Signs with their meanings.
#[derive(Default)]
struct Entries(Vec<(Vec<Sign>, String)>);

impl Entries {
    /// Signs with one meaning share an entry.
    fn add(&mut self, signs: impl IntoIterator<Item = impl Into<Sign>>, meaning: &str) {
        for sign in signs.into_iter().map(Into::into) {
            match self.0.iter_mut().find(|entry| entry.1 == meaning) {
                Some((signs, _)) if signs.len() >= MAX_SIGNS || signs.contains(&sign) => {}
                Some((signs, _)) => signs.push(sign),
                None => self.0.push((vec![sign], meaning.to_owned())),
            }
        }
    }
}

/// Where a picture is going, which decides the signs that it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    Overview,
    Layers,
    Animation,
}

impl View {
    pub fn still(scene: &Scene) -> Self {
        if scene.layers.is_empty() { Self::Overview } else { Self::Layers }
    }
}

impl Scene<'_> {
    pub fn legend(&self, view: View) -> Vec<Phrase> {
        let (maze, walk, mut entries) = (self.maze, &self.walk, Entries::default());
        let starts = (0..maze.starts.len().min(MAX_SIGNS)).map(|walker| self.walker(walker));
        entries.add(starts, if maze.starts.len() > 1 { "walkers" } else { "start" });
        if view == View::Animation && !walk.edges.is_empty() {
            entries.add([Sign::Here(None)], HERE);
        }
        entries.add(maze.exits.first().map(|_| Look::of("exit")), "exit");
        self.add_kinds(&mut entries);
        self.add_things(&mut entries);

        for (_, _, sign) in self.traces(0..walk.stages.len()) {
            match sign {
                Sign::BrokenWall => entries.add([sign], "broken wall"),
                Sign::Spent(_) => entries.add([Sign::Spent(1)], "key spent here"),
                _ if view == View::Animation => {}
                _ => entries.add([Sign::Pushed(crate::Direction::Right)], "crate pushed here"),
            }
        }
        let mut visited = FxHashSet::default();
        let mut edges =
            walk.edges.iter().map(|edge| (edge.from.min(edge.onto), edge.from.max(edge.onto)));
        let repeats = view != View::Layers && !edges.all(|edge| visited.insert(edge));
        entries.add(repeats.then_some(Sign::Twice), "walked again");
        let shows_reach = match view {
            View::Layers => !self.is_unlit(),
            _ => self.outcome.reachable.is_some(),
        };
        if shows_reach && self.reach_sign() == Sign::NoReturn {
            entries.add([Sign::NoReturn], "no return");
        } else if shows_reach {
            entries.add([Sign::InReach], "in reach");
            entries.add([Sign::OutOfReach], "out of reach");
        }
        entries.add(self.causes.first().map(|_| Sign::Cause), "cause");
        entries.add(self.outcome.edited.first().map(|_| Sign::Edited), "changed by the repair");
        entries.add(self.stop().map(|_| Sign::Stop), self.outcome.ending.meaning_of_stop());

        let entries = entries.0.into_iter().map(|(signs, meaning)| Phrase::entry(signs, &meaning));
        let held = distinct(self.game.level.held_keys.iter().copied()).into_iter();
        let held: Vec<_> = held.map(|kind| self.names.look_for("key", kind.into())).collect();
        entries
            .chain((!held.is_empty()).then(|| Phrase::entry(held, "held at the start")))
            .collect()
    }

    /// Kinds that are plain letters share their entries, and a named kind has its own.
    fn add_kinds(&self, entries: &mut Entries) {
        let (keys, doors) = (self.maze.kinds("key"), self.maze.kinds("door"));
        let counter = |id: CounterId| &self.game.counters.all[id];
        let has = |kinds: &BTreeSet<&str>, id| {
            counter(id).sort == Sort::Kind && kinds.contains(&*counter(id).name)
        };
        let (consumable, kept) = keys.iter().partition(|kind| self.game.level.is_consumable(kind));
        for (kinds, word, noun) in [
            (&kept, "key", "key"),
            (&consumable, "key", "single-use key"),
            (&doors, "door", "door"),
        ] {
            let ids = self.names.shown.iter().copied();
            let ids: Vec<_> =
                ids.filter(|&id| has(kinds, id) && self.long_name(id).is_none()).collect();
            // Two samples stand for a whole alphabet.
            let (shown, more) = if ids.len() > MAX_SIGNS { (2, "… ") } else { (MAX_SIGNS, "") };
            let looks = ids.iter().take(shown).map(|&id| self.names.look_for(word, id));
            entries.add(looks, &format!("{more}{noun}{}", if ids.len() == 1 { "" } else { "s" }));
        }
        for &id in &self.names.shown {
            let Some(name) = self.long_name(id) else { continue };
            let words = [(&keys, "key"), (&doors, "door")].into_iter();
            let looks =
                words.filter(|it| has(it.0, id)).map(|it| self.names.look_for(it.1, id).into());
            let single_use =
                if self.game.level.is_consumable(&counter(id).name) { " (single-use)" } else { "" };
            let entry = (looks.collect::<Vec<Sign>>(), format!("{name}{single_use}"));
            entries.0.extend(Some(entry).filter(|entry| !entry.0.is_empty()));
        }
    }

    /// Every other thing in the order of the rules, and then the things that share a cell.
    fn add_things(&self, entries: &mut Entries) {
        let meaning =
            |thing: &Thing| printable(&abridged(&(picture_of(thing.word).meaning)(thing)), 80);
        let mut things: Vec<(Sign, String)> = Vec::new();
        for rule in RULES.iter().map(|rule| &rule.syntax) {
            let is_new =
                |look: &Look| !matches!((look.word, look.cost), ("exit" | "key", _) | ("door", 1));
            let all = self.contents.iter().flatten().filter(|it| it.is_drawn() && is_new(&it.look));
            for entry in all.filter(|entry| entry.look.word == rule.word) {
                // A gate is shown both shut and open.
                let is_gate = entry.look.role == Role::Barrier && entry.thing.condition().is_some();
                let look = Look { sides: 0, ..entry.look.clone() };
                let open = is_gate.then(|| Look { is_open: true, ..look.clone() });
                let looks = [look].into_iter().chain(open);
                things.extend(looks.map(|look| (look.into(), meaning(&entry.thing))));
            }
            if rule.word == "crate" && self.game.counters.crates.exists() {
                things.push((Look::of("crate").into(), "crate".to_owned()));
            }
        }
        let (start, mut seen) = (self.overview(), FxHashSet::default());
        for &cell in self.tiles.iter().filter(|&&cell| seen.insert(self.content_number(cell))) {
            let mut looks = self.looks_in(&start, cell);
            looks.retain(|look| look.sides == 0);
            let words: Vec<_> = looks.iter().map(|look| look.word.replace('_', " ")).collect();
            let words = words.join(" + ").replace("door + exit", "locked exit");
            things.extend((looks.len() > 1).then_some((Sign::Things(looks), words)));
        }
        let meanings = distinct(things.iter().map(|thing| &*thing.1));
        let shown: FxHashSet<&str> = meanings.iter().copied().take(MAX_THINGS).collect();
        for (sign, meaning) in things.iter().filter(|thing| shown.contains(&*thing.1)) {
            entries.add([sign.clone()], meaning);
        }
        if let more @ 1.. = meanings.len() - shown.len() {
            entries.0.push((Vec::new(), format!("… and {}", count(more as u64, "more thing"))));
        }
    }
}
