//! Winning and losing among toggles, where every move can be undone.
//!
//! The player can then always get back to the start with every switch as it was, so all that
//! matters of a state is which keys are taken and which doors are open. One flood finds what can
//! be taken or opened next. It tries every setting of the switches at once: a node has a bit for
//! each setting in which a walker can stand there, a gate masks those bits, and a toggle permutes
//! them. Whatever it finds is then played by the real step, from one such setting.

use std::collections::VecDeque;

use super::ground::Ground;
use super::legs::Legs;
use crate::base::{Budget, Stop};
use crate::task::{Cell, CounterId, Event, Formula, Play, Requirement, State, Task, Test, bits};

/// With more, a node's settings would take over 8 KiB.
const MOST_SWITCHES: usize = 16;
/// For each of the first six switches: the settings, among a word's 64, in which it is on.
const IS_ON: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

pub(crate) struct Toggles<'t> {
    pub task: &'t Task,
    /// Bit `n` of a setting says whether the `n`th of these is on.
    switches: Vec<CounterId>,
    words: usize,
    legs: Legs<'t>,
    /// The nodes that the last flood met, each with its settings, and by cell its place among them.
    nodes: Vec<Cell>,
    settings: Vec<u64>,
    places: Vec<u32>,
    play: Play,
}

impl<'t> Toggles<'t> {
    /// `None` if the level has no toggles, or it would not be exact.
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let switches = task.facts.toggled.clone();
        if !(1..=MOST_SWITCHES).contains(&switches.len()) || !task.facts.is_retraceable {
            return Ok(None);
        }
        let (legs, places) = (
            Legs::new(Ground::new(task, false, budget)?.into(), false, budget)?,
            budget.filled(0, task.arcs.places)?,
        );
        let (words, play) = ((1usize << switches.len()).div_ceil(64), task.start.clone().into());
        Ok(Some(Self {
            task,
            switches,
            words,
            legs,
            nodes: Vec::new(),
            settings: Vec::new(),
            places,
            play,
        }))
    }

    /// Makes `play` a state with the walker elsewhere and the switches otherwise.
    fn suppose(&mut self, state: &State, walker: Cell, setting: usize) -> &State {
        self.play.state.clone_from(state);
        self.task.place(&mut self.play.state, 0, walker);
        for (bit, &id) in self.switches.iter().enumerate() {
            self.play.state.set(self.task.counters.all[id].gained, (setting >> bit & 1) as u64);
        }
        &self.play.state
    }

    /// The state with the walker at the start and the switches as they were, which is as good.
    pub(super) fn at_start(&mut self, state: &State) -> &State {
        self.suppose(
            state,
            self.task.counters.walker(&self.task.start, 0),
            self.setting_of(&self.task.start),
        )
    }

    fn setting_of(&self, state: &State) -> usize {
        let is_on = |&id: &CounterId| state.get(self.task.counters.all[id].gained) as usize;
        self.switches.iter().rev().fold(0, |setting, id| 2 * setting + is_on(id))
    }

    /// Which of one word's settings make a condition hold.
    fn holds(&self, state: &State, condition: &Formula<CounterId>, word: usize) -> u64 {
        match condition {
            Formula::Not(inner) => !self.holds(state, inner, word),
            Formula::And(parts) => {
                parts.iter().fold(!0, |all, it| all & self.holds(state, it, word))
            }
            Formula::Or(parts) => parts.iter().fold(0, |any, it| any | self.holds(state, it, word)),
            Formula::Test(test) => {
                let is_a_choice = matches!(test, Test::AtLeast(_, 1) | Test::All(_));
                match test
                    .name()
                    .filter(|_| is_a_choice)
                    .and_then(|id| self.switches.binary_search(id).ok())
                {
                    Some(bit @ ..6) => IS_ON[bit],
                    Some(bit) => 0u64.wrapping_sub((word >> (bit - 6) & 1) as u64),
                    None => 0u64.wrapping_sub(self.task.counters.holds(state, condition).into()),
                }
            }
        }
    }

    /// Adds settings to a node, with some switches toggled. Gives its place if any was new.
    fn add(
        &mut self,
        node: Cell,
        more: &[u64],
        toggled: usize,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        if self.nodes.get(self.places[node] as usize) != Some(&node) {
            self.places[node] = self.nodes.len() as u32;
            budget.push(&mut self.nodes, node)?;
            budget.reserve(&mut self.settings, self.words)?;
            self.settings.resize(self.nodes.len() * self.words, 0);
        }
        let (place, mut new) = (self.places[node] as usize, 0);
        for (word, known) in
            self.settings[place * self.words..][..self.words].iter_mut().enumerate()
        {
            let swap = |it: u64, bit: usize| {
                (it & IS_ON[bit]) >> (1 << bit) | (it & !IS_ON[bit]) << (1 << bit)
            };
            let more = bits(toggled as u64 % 64).fold(more[word ^ (toggled / 64)], swap);
            new |= more & !*known;
            *known |= more;
        }
        Ok((new != 0).then_some(place))
    }

    /// The state after a win or a key that costs nothing, if one is in reach, or else those after
    /// each door that is.
    pub fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(&State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (task, start) = (self.task, self.task.counters.walker(&self.task.start, 0));
        let (mut entering, mut doors) = (vec![0; self.words], Vec::new());
        let at_start = self.setting_of(&task.start);
        entering[at_start / 64] = 1 << (at_start % 64);
        self.nodes.clear();
        self.settings.clear();
        let mut queue =
            VecDeque::from_iter(self.add(self.legs.node(start), &entering, 0, budget)?);
        while let Some(place) = queue.pop_front() {
            let (node, words) = (self.nodes[place], place * self.words..(place + 1) * self.words);
            if let Some(win) = task.win.as_ref().filter(|_| task.is_exit(node) || !task.needs_exit)
            {
                let wins = self.settings[words.clone()].iter().enumerate();
                let setting =
                    first_setting(wins.map(|(word, it)| it & self.holds(state, win, word)));
                if setting.is_some_and(|setting| task.is_won(self.suppose(state, node, setting))) {
                    return visit(&self.play.state, budget);
                }
            }
            for at in self.legs.of(node, budget)? {
                budget.work(8 + self.words / 4)?;
                let (leg, to) = (self.legs.all[at], self.legs.all[at].to as Cell);
                entering.copy_from_slice(&self.settings[words.clone()]);
                for Requirement { condition, .. } in task.requirements(state, to) {
                    (0..self.words)
                        .for_each(|word| entering[word] &= self.holds(state, &condition, word));
                }
                let Some(setting) = first_setting(entering.iter().copied()) else { continue };
                self.suppose(state, leg.from as Cell, setting);
                if !task.try_step(&mut self.play, 0, leg.way, budget)? {
                    continue;
                }
                let spends = self.play.events.iter().any(|it| matches!(it, Event::Opened { .. }));
                if task.is_won(&self.play.state) {
                    visit(&self.play.state, budget)?;
                    // Another door could take the key that this win needs.
                    if spends {
                        continue;
                    }
                    return Ok(());
                } else if task.things_used(&self.play.state) == task.things_used(state) {
                    let toggled = setting ^ self.setting_of(&self.play.state);
                    let end = if task.is_solid(to) { node } else { to };
                    let grown = self.add(end, &entering, toggled, budget)?;
                    queue.extend(grown.filter(|place| !queue.contains(place)));
                    continue;
                }
                let after = self.play.state.clone();
                if !spends {
                    return visit(self.at_start(&after), budget);
                } else if !doors.contains(&to) {
                    doors.push(to);
                    visit(self.at_start(&after), budget)?;
                }
            }
        }
        Ok(())
    }
}

fn first_setting(words: impl Iterator<Item = u64>) -> Option<usize> {
    words.enumerate().find_map(|(word, settings)| Some(64 * word + bits(settings).next()?))
}
