//! Real plays, passage by passage: through states of the space, or at random.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Rooms;
use crate::base::{Budget, Rng, Stop};
use crate::search::Space;
use crate::task::{Arc, Cell, State};

/// The passages of a play, each by its cell.
pub(crate) type Trail = Vec<Cell>;

impl Rooms<'_> {
    /// Walks quietly by a shortest way to an arc that is wanted, and takes it. False if there is none.
    fn walk_to(
        &mut self,
        stays_in_region: bool,
        is_wanted: impl Fn(&Self, Arc, bool) -> bool,
        trail: &mut Trail,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (task, mut came_by) = (self.task, rustc_hash::FxHashMap::default());
        let mut queue = BinaryHeap::from([Reverse((0u64, self.room(), None))]);
        while let Some(Reverse((steps, room, last))) = queue.pop() {
            budget.work(16)?;
            if *came_by.entry(room).or_insert(last) != last {
                continue;
            }
            for arc in self.passages.arcs_from(room) {
                let end = self
                    .quiet_end(arc, budget)?
                    .filter(|&it| !stays_in_region || self.is_in_region(it));
                if is_wanted(self, arc, end.is_some()) {
                    let back = std::iter::successors(Some((room, arc.onto)), |it| came_by[&it.0]);
                    for (_, cell) in Vec::from_iter(back).into_iter().rev() {
                        if !task.is_won(&self.play.state) {
                            task.pass(&mut self.play, cell).map_err(|_| Stop::INTERNAL_ERROR)?;
                            budget.push(trail, cell)?;
                        }
                    }
                    return Ok(true);
                }
                if let Some(end) = end.filter(|end| !came_by.contains_key(end)) {
                    let steps = steps + u64::from(self.passages.on(arc.onto).steps);
                    queue.push(Reverse((steps, end, Some((room, arc.onto)))));
                }
            }
        }
        Ok(false)
    }

    /// A real play through some states of this space, each of which follows from the one before.
    pub fn spell_out(&mut self, states: &[State], budget: &mut Budget) -> Result<Trail, Stop> {
        let (task, mut trail, mut now) = (self.task, Trail::new(), states[0].clone());
        for pair in states.windows(2) {
            let mut made = None;
            self.moves(&pair[0], budget, |arc, _, next, _| {
                made = made.or(arc.filter(|_| *next == pair[1]));
                Ok(())
            })?;
            self.begin(&now);
            let is_over = |rooms: &Self| task.is_won(&rooms.play.state);
            let gives = |rooms: &Self, arc: Arc, is_quiet: bool| {
                let cells = [arc.onto].into_iter().chain(arc.end);
                is_quiet && cells.into_iter().any(|cell| task.has_more(&rooms.play.state, cell))
            };
            loop {
                self.find_region(budget)?;
                let length = trail.len();
                while !is_over(self) && self.walk_to(true, gives, &mut trail, budget)? {}
                if trail.len() == length {
                    break;
                }
            }
            if made.is_some() {
                self.walk_to(true, |_, arc, _| Some(arc) == made, &mut trail, budget)?;
            } else if task.is_won(&pair[1]) && !is_over(self) {
                let play = std::cell::RefCell::new(self.play.clone());
                let ends_there = |rooms: &Self, arc: Arc, _| {
                    let play = &mut *play.borrow_mut();
                    play.state.clone_from(&rooms.play.state);
                    task.place(&mut play.state, 0, arc.from);
                    task.pass(play, arc.onto).is_ok() && task.is_won(&play.state)
                };
                self.walk_to(false, ends_there, &mut trail, budget)?;
            }
            now.clone_from(&self.play.state);
            if task.is_won(&now) {
                break;
            }
        }
        Ok(trail)
    }

    /// Plays at random, and gives a play that ends where nothing can change any more, if it finds one.
    pub fn stray(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Trail>, Stop> {
        let (task, mut trail, mut now) = (self.task, Trail::new(), self.task.start.clone());
        let mut trial = self.play.clone();
        for _ in 0..2 * task.furnished().count() {
            if task.is_won(&now) {
                break;
            }
            self.begin(&now);
            self.spread(budget)?;
            let mut changes = Vec::new();
            for at in 0..self.reached.len() {
                for arc in self.passages.arcs_from(self.reached[at]) {
                    if self.quiet_end(arc, budget)?.is_none() {
                        budget.work(self.weights[arc.onto] as usize)?;
                        trial.state.clone_from(&now);
                        task.place(&mut trial.state, 0, arc.from);
                        changes.extend(task.pass(&mut trial, arc.onto).ok().map(|()| arc));
                    }
                }
            }
            self.region.clear();
            self.lead_back(changes.iter().map(|arc| arc.from), Self::is_reached, budget)?;
            if self.region.len() < self.reached.len() {
                let is_stuck = |rooms: &Self, arc: Arc, is_quiet: bool| {
                    is_quiet && arc.end.is_some_and(|end| !rooms.is_in_region(end))
                };
                if !changes.is_empty() {
                    self.walk_to(false, is_stuck, &mut trail, budget)?;
                }
                return Ok(Some(trail));
            }
            let chosen = rng.pick(&changes);
            self.walk_to(false, |_, arc, _| arc == chosen, &mut trail, budget)?;
            now.clone_from(&self.play.state);
        }
        Ok(None)
    }
}
