//! The route in words: what each stage does, and what is in hand.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::look::{Look, Role};
use super::outcome::Ending;
use super::phrase::{Phrase, Span, abridged, distinct, printable};
use super::rule_pictures::picture_of;
use super::scene::{Panel, Scene};
use super::walk::Stage;
use crate::base::count;
use crate::game::Sort;
use crate::maze::Cell;
use crate::task::{CounterId, Event, State};

/// Stages told in a picture that cannot scroll.
const MAX_STAGES: usize = 130;
/// Walkers, portals or events listed in one phrase.
const MAX_LISTED: usize = 8;
const MAX_BARRIERS: usize = 64;

/// `door A` or `doors A B`, with an ellipsis after `most`.
fn list(phrase: Phrase, noun: &str, looks: &[Look], most: usize) -> Phrase {
    let phrase = phrase.words(noun).words(if looks.len() == 1 { " " } else { "s " });
    let phrase = phrase.signs(looks.iter().take(most).cloned());
    if looks.len() > most { phrase.words(" …") } else { phrase }
}

impl Scene<'_> {
    pub fn name(&self, id: CounterId) -> String {
        printable(&abridged(&self.game.counters.all[id].name), 40)
    }

    /// A counter's name, unless its label says it all.
    pub fn long_name(&self, id: CounterId) -> Option<String> {
        Some(self.name(id)).filter(|name| name != self.names.label(id))
    }

    /// A phrase for each stage, up to a readable number of them.
    pub fn story(&self) -> Vec<Phrase> {
        let stages = if self.walk.edges.is_empty() { 0 } else { self.walk.stages.len() };
        let mut story: Vec<_> = (0..stages.min(MAX_STAGES)).map(|stage| self.tell(stage)).collect();
        if stages > MAX_STAGES {
            let more = count((stages - MAX_STAGES) as u64, "more stage");
            story.push(Phrase::of(&format!("… and {more}")));
        }
        story
    }

    /// How many steps a stage takes, to where, through what and doing what.
    pub fn tell(&self, index: usize) -> Phrase {
        let stage = &self.walk.stages[index];
        let mut phrase = Phrase::entry([self.stage_sign(index)], "");
        phrase.0.push(Span::Strong(count(stage.moves.len() as u64, "step")));
        if self.maze.starts.len() > 1 {
            let walkers = distinct(self.walk.edges_of(stage).iter().map(|edge| edge.walker));
            let walkers: Vec<_> = walkers.into_iter().map(|walker| self.walker(walker)).collect();
            phrase = list(phrase.words(" by "), "walker", &walkers, MAX_LISTED);
        }
        let events = &self.walk.events[stage.events.clone()];
        let last_move = self.walk.edges_in(stage.moves.end.saturating_sub(1));
        phrase = self.destination(
            phrase,
            stage,
            &events[events.partition_point(|it| it.0 < last_move)..],
        );
        if index + 1 == self.walk.stages.len() {
            phrase = phrase.words(self.ending(stage));
        }
        self.actions(self.passages(phrase, stage), stage)
    }

    /// What the last move of a stage takes, opens, switches or presses.
    fn destination(&self, mut phrase: Phrase, stage: &Stage, events: &[(usize, Event)]) -> Phrase {
        let named = |phrase: Phrase, word, id| {
            let phrase = phrase.words(word).words(" ").signs([self.names.look_for(word, id)]);
            self.long_name(id)
                .iter()
                .fold(phrase, |phrase, name| phrase.words(&format!(" ({name})")))
        };
        let events = events.iter().map(|event| event.1).filter(|event| {
            matches!(event, Event::Took { .. } | Event::Opened { .. } | Event::Switched { .. })
        });
        let (mut joint, mut switch) = (" to ", None);
        for event in events.clone().take(MAX_LISTED) {
            phrase = match event {
                Event::Took { kind, .. } => named(phrase.words(joint), "key", kind),
                Event::Opened { kind, cost, .. } => {
                    let door = Look { cost, ..self.names.look_for("door", kind) };
                    let phrase =
                        phrase.words(joint).words("door ").signs([door]).words(", spending ");
                    let times = if cost == 1 { String::new() } else { format!("{cost} × ") };
                    named(phrase.words(&times), "key", kind)
                }
                Event::Switched { cell, name, on } => {
                    let change = format!("{} {}", self.name(name), if on { "on" } else { "off" });
                    if switch.replace(cell) == Some(cell) {
                        phrase.words(" and ").words(&change)
                    } else {
                        let own = stage.target.unwrap_or(name);
                        let lever = self.entries(cell).iter().find(|it| it.look.word == "switch");
                        let lever =
                            lever.map(|it| Look { is_on: on || own != name, ..it.look.clone() });
                        phrase
                            .words(joint)
                            .words("switch ")
                            .signs(lever)
                            .words(", turning ")
                            .words(&change)
                    }
                }
                _ => phrase,
            };
            joint = ", then ";
        }
        match stage.target {
            Some(plate) if joint == " to " => named(phrase.words(joint), "plate", plate),
            _ if events.count() > MAX_LISTED => phrase.words(" …"),
            _ => phrase,
        }
    }

    fn ending(&self, stage: &Stage) -> &'static str {
        let (state, last) = (&self.walk.end.state, self.walk.edges.last());
        let exits = self.game.is_won(state) && last.is_some_and(|edge| self.game.is_exit(edge.to));
        match (stage.target, self.outcome.ending) {
            _ if self.game.is_over(state) => " into a slide that never ends",
            (None, _) if exits => " to the exit",
            (Some(_), _) if exits => ", at the exit",
            (None, Ending::Trapped) => " into the trap",
            (None, Ending::BadMove) => " up to the bad move",
            _ => "",
        }
    }

    /// The doors, gates and jumps on the way, apart from a door that the stage pays for.
    fn passages(&self, mut phrase: Phrase, stage: &Stage) -> Phrase {
        let paid = self.walk.events[stage.events.clone()].iter().filter_map(|it| match it.1 {
            Event::Opened { cell, .. } => Some(cell),
            _ => None,
        });
        let paid: FxHashSet<Cell> = paid.collect();
        let looks = self.walk.edges_of(stage).iter().flat_map(|edge| {
            let is_passed = |look: &&Look| match look.role {
                Role::Barrier if look.sides != 0 && paid.contains(&edge.from) => false,
                Role::Barrier => !paid.contains(&edge.onto),
                role => role == Role::Jump && edge.is_jump(),
            };
            let inside =
                self.entries(edge.onto).iter().map(|it| &it.look).filter(|it| it.sides == 0);
            self.on_edge(edge.from, edge.direction).chain(inside).filter(is_passed)
        });
        let mut looks = distinct(looks.map(|look| Look { sides: 0, ..look.clone() }));
        looks.sort_by_key(|look| (look.role, look.word));
        let mut joint = ", through ";
        for alike in looks.chunk_by(|one, other| one.word == other.word) {
            let most = if alike[0].role == Role::Barrier { MAX_BARRIERS } else { MAX_LISTED };
            phrase = list(phrase.words(joint), alike[0].word, alike, most);
            joint = " and ";
        }
        phrase
    }

    /// The slides, the pushes, and what the stage breaks or fills.
    fn actions(&self, mut phrase: Phrase, stage: &Stage) -> Phrase {
        let (mut pushes, mut changes) = (Vec::new(), BTreeMap::<_, u64>::new());
        for &(_, event) in &self.walk.events[stage.events.clone()] {
            match event {
                Event::Pushed { to, .. } => pushes.push(to),
                Event::Changed { thing, .. } => *changes.entry(thing).or_default() += 1,
                _ => {}
            }
        }
        let is_endless =
            stage.edges.end == self.walk.edges.len() && self.game.is_over(&self.walk.end.state);
        if let (cells @ 1.., false) = (stage.edges.len() - stage.moves.len(), is_endless) {
            phrase = phrase.words(", sliding ").words(&count(cells as u64, "cell"));
        }
        if let Some(&end) = pushes.last() {
            phrase = phrase.words(", pushing a crate ").words(&count(pushes.len() as u64, "cell"));
            if let Some(plate) = self.entries(end).iter().find(|it| it.look.word == "plate") {
                phrase = phrase.words(" onto plate ").signs([plate.look.clone()]);
            }
        }
        for (thing, number) in changes {
            let [verb, noun] = picture_of(thing).change;
            phrase = phrase.words(&format!(", {verb} {}", count(number, noun)));
        }
        match self.walk.events[stage.events.clone()].last() {
            Some((_, Event::Restarted(_))) => phrase.words(", dying and starting again"),
            _ => phrase,
        }
    }

    /// The keys in hand, the switches that are on and the walls broken.
    pub fn inventory(&self, state: &State) -> Phrase {
        let (counters, mut phrase, mut switches) = (&self.game.counters, Phrase::default(), vec![]);
        for &id in &self.names.shown {
            let key = || [self.names.look_for("key", id)];
            match (counters.all[id].sort, counters.count(state, id)) {
                (_, 0) | (Sort::Plate, _) => {}
                (Sort::Switch, _) => {
                    switches.push(Look { is_on: true, ..self.names.look_for("switch", id) })
                }
                (Sort::Kind, 1) => phrase = phrase.signs(key()),
                (Sort::Kind, keys) => phrase = phrase.signs(key()).words(&format!("×{keys} ")),
            }
        }
        if phrase.0.is_empty() {
            phrase = Phrase::of("no keys");
        } else if let Some(Span::Words(last)) = phrase.0.last_mut() {
            last.pop();
        }
        if !switches.is_empty() {
            let more = if switches.len() > MAX_BARRIERS { " …" } else { "" };
            switches.truncate(MAX_BARRIERS);
            phrase = phrase.words(", ").signs(switches).words(more).words(" on");
        }
        match state.get(self.game.breaks_used) {
            0 => phrase,
            walls => phrase.words(&format!(", {} broken", count(walls, "wall"))),
        }
    }

    /// What stands over the panel of a stage.
    pub fn caption(&self, panel: &Panel) -> Vec<Phrase> {
        let mut holding = Phrase::of("Holding ");
        holding.0.extend(self.inventory(&panel.state).0);
        let told = (!self.walk.edges.is_empty()).then(|| self.tell(panel.stages.start));
        [holding].into_iter().chain(told).collect()
    }
}
