//! Breadth-first search under any rules, which can be run a little at a time.
//!
//! States are met in order of their steps, so the first win is a shortest one. They are numbered in
//! that order too, so a note of which moves led to new states is enough to find every parent again.

use super::layers::{Halt, Layers, Place};
use crate::base::{Budget, Stop};
use crate::prove::job::{Job, Shortest};
use crate::task::{Direction, Move, Route, Task, bits};

/// The work of one walker's four moves.
const WORK_PER_WALKER: usize = 3;
/// The states that are expanded between two looks at the budget.
const BATCH: usize = 256;

pub(crate) struct BreadthFirst<'t> {
    layers: Layers<'t>,
    /// No win takes fewer steps than this, which is one more than the states in `front` took.
    lower_bound: u64,
    /// Both have room to spare, so that adding a state needs no branch.
    front: Vec<Place>,
    next: Vec<Place>,
    /// The part of `front` that is still to expand, and how much of `next` is filled.
    waiting: std::ops::Range<usize>,
    found: usize,
    /// For each state that was expanded, and each walker: the ways that led to a new state.
    log: Vec<u8>,
}

impl<'t> BreadthFirst<'t> {
    /// The start must not be won.
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut layers, start) = Layers::new(task, budget)?;
        layers.meet(start, budget)?;
        let (front, next, log) = (vec![start], Vec::new(), Vec::new());
        Ok(Self { layers, lower_bound: 1, front, next, waiting: 0..1, found: 0, log })
    }

    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// Searches on for as long as `goes_on` says, and gives the answer if it gets that far. After a
    /// limit it must not be run again.
    pub fn run_while(
        &mut self,
        goes_on: impl Fn(&Self, &Budget) -> bool,
        job: &mut Job,
    ) -> Result<Option<Option<Shortest>>, Stop> {
        while goes_on(self, job.budget) {
            job.known.lower_bound = job.known.lower_bound.max(self.lower_bound);
            let expanded = match self.layers.task.counters.walkers.len() {
                1 => self.expand_batch::<true>(job.budget),
                _ => self.expand_batch::<false>(job.budget),
            };
            match expanded {
                Ok(true) => {}
                Ok(false) => return Ok(Some(None)),
                Err(Halt::Won(way)) => return Ok(Some(Some(self.shortest(way, job)?))),
                Err(Halt::Stop(limit)) => return Err(limit),
            }
        }
        Ok(None)
    }

    /// False if no state is left.
    fn expand_batch<const IS_ALONE: bool>(&mut self, budget: &mut Budget) -> Result<bool, Halt> {
        let walkers = if IS_ALONE { 1 } else { self.layers.task.counters.walkers.len() };
        let mut left = BATCH.div_ceil(walkers).min(16 + self.log.len());
        budget.work(WORK_PER_WALKER * walkers * left)?;
        budget.reserve(&mut self.log, walkers * left)?;
        while left > 0 {
            if self.waiting.is_empty() {
                std::mem::swap(&mut self.front, &mut self.next);
                self.waiting = 0..std::mem::take(&mut self.found);
                self.lower_bound += 1;
            }
            let count @ 1.. = left.min(self.waiting.len()) else { return Ok(false) };
            if let more @ 1.. = (self.found + 4 * walkers * count).saturating_sub(self.next.len()) {
                budget.reserve(&mut self.next, more)?;
                self.next.resize(self.next.len() + more, Place::default());
            }
            let (next, mut found) = (&mut self.next[..], self.found);
            for &from in &self.front[self.waiting.start..][..count] {
                for walker in 0..walkers {
                    let (moves, mut ways) = (self.layers.moves(from, walker, budget)?, 0);
                    for (way, &to) in moves.iter().enumerate() {
                        let is_new = self.layers.meet(to, budget)?;
                        next[found] = to;
                        found += usize::from(is_new);
                        ways |= u8::from(is_new) << way;
                    }
                    self.log.push(ways);
                }
            }
            (self.found, self.waiting.start, left) =
                (found, self.waiting.start + count, left - count);
        }
        Ok(true)
    }

    /// The win whose last move would have been logged next.
    fn shortest(&self, way: Direction, job: &mut Job) -> Result<Shortest, Stop> {
        let (steps, walkers) = (self.lower_bound, self.layers.task.counters.walkers.len());
        if !job.wants_route {
            return Ok(Shortest { steps, route: None });
        }
        let mut moves = job.budget.with_capacity(steps as usize)?;
        moves.push(Move::new(self.log.len() % walkers, way));
        let children = |ways: &u8| ways.count_ones() as usize;
        let mut state = self.log.len() / walkers;
        let mut first_child = 1 + self.log.iter().map(children).sum::<usize>();
        for (at, ways) in self.log.iter().enumerate().rev() {
            first_child -= children(ways);
            if let Some(child) = state.checked_sub(first_child) {
                let way = bits((*ways).into()).nth(child).expect("a state has a parent");
                moves.push(Move::new(at % walkers, Direction::ALL[way]));
                state = at / walkers;
            }
        }
        Ok(moves.into_iter().rev().collect::<Route>().into())
    }
}
