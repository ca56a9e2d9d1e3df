//! Winning where some steps cannot be retraced: one-way tiles, some portals, breaks.
//!
//! A walker's *circuit* is the zones that it can visit and come back from at no cost. Fetching the
//! keys there can only help, so every state does that at once, and no order of picking them up is
//! ever a choice. What remains to choose is which door to open and where to leave a circuit.
//!
//! A state notes each walker's *anchor*: the zone where it last came by a one-way step. With
//! whatever keys it really has, it can go back to there, so the anchor stands for its place.

use std::collections::VecDeque;

use super::items::has;
use super::{Assumptions, RelaxedFlood, TwoWay, ZoneId, Zoned};
use crate::base::{Budget, Lists, StateTable, Stop};
use crate::task::Kinds;

/// The moves between states.
pub(crate) struct Successors<'a> {
    zoned: Zoned<'a>,
    shut: Kinds,
    /// Keys that no walker steps on, as an inventory.
    pub avoided: Vec<u64>,
    sources: Lists<ZoneId>,
    targets: Lists<ZoneId>,
    /// By zone: `stamp` in the last circuit, and one less where a zone only leads to it.
    marks: Vec<u64>,
    stamp: u64,
    circuit: Vec<ZoneId>,
    /// The states that the last call of [`expand`](Self::expand) found, one after another.
    pub next: Vec<u64>,
}

impl<'a> Successors<'a> {
    pub fn new(zoned: Zoned<'a>, shut: Kinds, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            zoned,
            shut,
            avoided: budget.filled(0, zoned.items.words)?,
            sources: zoned.zones.sources(budget)?,
            targets: Lists::new(zoned.zones.all.len(), zoned.zones.level_ways(), budget)?,
            marks: budget.filled(0, zoned.zones.all.len())?,
            stamp: 0,
            circuit: budget.with_capacity(zoned.zones.all.len())?,
            next: Vec::new(),
        })
    }

    #[inline]
    fn is_allowed(&self, zone: ZoneId) -> bool {
        let zone = self.zoned.zones.get(zone);
        zone.barrier.kind_bit() & self.shut == 0
            && (zone.kinds == 0
                || (zone.kinds & self.avoided[0] == 0
                    && !self.zoned.zones.keys(zone).any(|key| has(&self.avoided, key))))
    }

    #[inline]
    fn is_free(&self, zone: ZoneId, state: &[u64]) -> bool {
        self.zoned.zones.get(zone).barrier.is_open(state) && self.is_allowed(zone)
    }

    fn find_circuit(
        &mut self,
        anchor: ZoneId,
        state: &[u64],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.stamp += 2;
        // First the zones that lead to the anchor, then those of them that it leads to.
        for (mark, links) in [(self.stamp - 1, &self.sources), (self.stamp, &self.targets)] {
            self.circuit.clear();
            self.circuit.push(anchor);
            self.marks[anchor as usize] = mark;
            let mut next = usize::from(!self.is_free(anchor, state));
            while let Some(&zone) = self.circuit.get(next) {
                next += 1;
                budget.work(2 + links.of(zone).len())?;
                for &other in links.of(zone) {
                    let joins = match mark == self.stamp {
                        true => self.marks[other as usize] == mark - 1,
                        false => self.marks[other as usize] != mark && self.is_free(other, state),
                    };
                    if joins {
                        self.marks[other as usize] = mark;
                        self.circuit.push(other);
                    }
                }
            }
        }
        Ok(())
    }

    /// Fetches every key in the walkers' circuits, and says whether the goal is then in them.
    pub fn gather(&mut self, state: &mut [u64], budget: &mut Budget) -> Result<bool, Stop> {
        let Zoned { task, zones, items } = self.zoned;
        // Walkers differ only in where they are.
        state[items.words + 1..].sort_unstable();
        loop {
            let (found_before, mut has_exit) = (state[0], false);
            for walker in items.words + 1..state.len() {
                self.find_circuit(state[walker] as ZoneId, state, budget)?;
                for zone in self.circuit.iter().map(|&zone| zones.get(zone)) {
                    has_exit |= zone.has_exit;
                    state[0] |= zone.kinds;
                    zones.keys(zone).for_each(|key| items.take(state, key));
                }
            }
            if state[0] & !found_before & !items.counted & task.door_kinds == 0 {
                return Ok(self.zoned.is_goal(state[0], has_exit));
            }
        }
    }

    /// Lists in `next` what a gathered state leads to. A one-way step within a circuit changes
    /// nothing for a player who has gathered, so it is listed only with `every_crossing`.
    pub fn expand(
        &mut self,
        state: &[u64],
        every_crossing: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        self.next.clear();
        for walker in items.words + 1..state.len() {
            let anchor = state[walker] as ZoneId;
            if walker > items.words + 1 && state[walker - 1] == state[walker] {
                continue;
            }
            self.find_circuit(anchor, state, budget)?;
            let can_return = self.is_free(anchor, state);
            for at in 0..self.circuit.len() {
                for way in zones.ways(zones.get(self.circuit[at])) {
                    let is_inside = self.marks[way.to as usize] == self.stamp;
                    if (is_inside && (way.is_two_way || !every_crossing))
                        || !self.is_allowed(way.to)
                    {
                        continue;
                    }
                    budget.work(4 + state.len())?;
                    budget.reserve(&mut self.next, state.len())?;
                    let first = self.next.len();
                    self.next.extend_from_slice(state);
                    let (after, to) = (&mut self.next[first..], zones.get(way.to));
                    if !(way.is_two_way && can_return) {
                        after[walker] = way.to.into();
                    }
                    if !items.pay(after, to.barrier) {
                        self.next.truncate(first);
                    }
                }
            }
        }
        Ok(())
    }
}

/// What is known of a state, whatever its breaks left. More of them never hurt.
#[derive(Clone, Copy)]
struct Record {
    /// It is won with this many breaks.
    won_with: Option<u64>,
    /// It is lost with this many.
    lost_with: Option<u64>,
    /// The last search that visited it.
    search: u64,
}

/// A state that the present search has visited.
struct Explored {
    number: usize,
    breaks: u64,
    parent: Option<usize>,
}

/// Decides whether states can be won, and remembers what it learns.
pub(crate) struct OneWay<'a> {
    successors: Successors<'a>,
    reach: RelaxedFlood<'a>,
    /// Tells quickly that keys have been wasted. Breaks would make its game too easy to tell.
    easier: Option<TwoWay<'a>>,
    /// States with their breaks set to zero.
    states: StateTable,
    records: Vec<Record>,
    search: u64,
    visits: Vec<Explored>,
    /// Each entry is a state, then its parent's place in `visits`.
    pending: VecDeque<u64>,
    most_pending: usize,
}

impl<'a> OneWay<'a> {
    pub fn new(zoned: Zoned<'a>, shut: Kinds, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            successors: Successors::new(zoned, shut, budget)?,
            reach: RelaxedFlood::new(zoned, budget)?,
            easier: (zoned.task.breaks == 0 && zoned.items.doors > 0)
                .then(|| TwoWay::new(zoned, shut, budget))
                .transpose()?,
            states: StateTable::new(zoned.items.words + 1 + zoned.zones.starts.len()),
            records: Vec::new(),
            search: 0,
            visits: Vec::new(),
            pending: VecDeque::new(),
            most_pending: 0,
        })
    }

    /// Searches depth first, but puts off each break until all else is tried. So a state is first
    /// met with the most breaks that it can have, and need not be met again.
    pub fn can_win(&mut self, state: &[u64], budget: &mut Budget) -> Result<bool, Stop> {
        let Zoned { task, zones, items } = self.successors.zoned;
        let (mut state, mut parent) = (state.to_vec(), None);
        let mut moves_since_flood = 0;
        self.search += 1;
        self.visits.clear();
        self.pending.clear();
        loop {
            let is_won = self.successors.gather(&mut state, budget)?;
            let breaks = std::mem::take(&mut state[items.words]);
            budget.reserve(&mut self.records, 1)?;
            let (number, is_new) = self.states.insert(&state, budget)?;
            state[items.words] = breaks;
            if is_new {
                self.records.push(Record {
                    won_with: is_won.then_some(0),
                    lost_with: None,
                    search: 0,
                });
            }
            let record = &mut self.records[number];
            if let Some(needed) = record.won_with.filter(|&needed| needed <= breaks) {
                self.note_win(parent, breaks - needed);
                return Ok(true);
            }
            if record.search != self.search && record.lost_with < Some(breaks) {
                record.search = self.search;
                budget.push(&mut self.visits, Explored { number, breaks, parent })?;
                // A flood costs far more than a move. It pays each time only if keys can be wasted,
                // and there are no breakable walls for it to cross.
                let floods =
                    (task.breaks == 0 && items.doors > 0) || moves_since_flood * 8 >= zones.size();
                moves_since_flood = if floods { 0 } else { moves_since_flood + 1 };
                if !floods || self.has_hope(&state, budget)? {
                    self.successors.expand(&state, false, budget)?;
                    self.queue_moves(&state, budget)?;
                }
            }
            if self.pending.is_empty() {
                for visit in &self.visits {
                    self.records[visit.number].lost_with = Some(visit.breaks);
                }
                return Ok(false);
            }
            let width = state.len();
            state.clear();
            state.extend(self.pending.drain(..=width));
            parent = state.pop().map(|parent| parent as usize);
        }
    }

    fn has_hope(&mut self, state: &[u64], budget: &mut Budget) -> Result<bool, Stop> {
        Ok(self.reach.from(state, Assumptions::shut(self.successors.shut), budget)?
            && self.easier.as_mut().map_or(Ok(true), |easier| easier.can_win(state, budget))?)
    }

    fn queue_moves(&mut self, state: &[u64], budget: &mut Budget) -> Result<(), Stop> {
        let (breaks, parent) = (self.successors.zoned.items.words, self.visits.len() as u64 - 1);
        let needed = self.pending.len() + 2 * self.successors.next.len();
        if needed > self.most_pending {
            budget.take((2 * needed - self.most_pending) * size_of::<u64>())?;
            self.most_pending = 2 * needed;
            self.pending
                .try_reserve_exact(2 * needed - self.pending.len())
                .or(Err(Stop::MEMORY))?;
        }
        for next in self.successors.next.chunks(state.len()) {
            let entry = next.iter().copied().chain([parent]);
            match next[breaks] < state[breaks] {
                true => self.pending.extend(entry),
                false => entry.rev().for_each(|word| self.pending.push_front(word)),
            }
        }
        Ok(())
    }

    /// Marks the way to a win that left some breaks to spare.
    fn note_win(&mut self, mut last: Option<usize>, spare: u64) {
        while let Some(visit) = last.map(|visit| &self.visits[visit]) {
            self.records[visit.number].won_with = Some(visit.breaks - spare);
            last = visit.parent;
        }
    }
}
