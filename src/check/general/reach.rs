//! How far play gets from a lost state, and what it meets first on the way to anywhere else.

use std::collections::VecDeque;

use crate::base::{Budget, Stop};
use crate::prove::spaces::{Coverage, Detail, RelaxedPlay, Toggles};
use crate::task::{Arc, Cell, CounterId, Formula, State, Task};

/// Enough of what play can do from a state to show that it is lost.
pub(super) enum Reach<'t> {
    Relaxed(RelaxedPlay<'t>),
    Toggles(Toggles<'t>),
    Exact(Coverage<'t>),
}

impl<'t> Reach<'t> {
    pub fn from(task: &'t Task, state: &State, budget: &mut Budget) -> Result<Self, Stop> {
        // What fails even in the relaxed game is the plainer fault, and needs no search.
        let relaxed = RelaxedPlay::new(task, state, budget)?;
        if !relaxed.may_win() {
            return Ok(Self::Relaxed(relaxed));
        }
        match Toggles::new(task, budget)? {
            Some(mut toggles) => toggles.cover(state, budget).map(|()| Self::Toggles(toggles)),
            None => {
                Coverage::new(task, state, Detail::Thorough, |_| false, budget).map(Self::Exact)
            }
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        match self {
            Self::Relaxed(relaxed) => relaxed.is_reached[cell],
            Self::Toggles(toggles) => toggles.reaches(cell),
            Self::Exact(exact) => exact.reaches(cell),
        }
    }

    pub fn can_hold(&self, condition: &Formula<CounterId>) -> bool {
        match self {
            Self::Relaxed(relaxed) => relaxed.can_hold(condition),
            Self::Toggles(toggles) => toggles.ever_holds(condition),
            Self::Exact(exact) => {
                exact.any(|state| exact.space.task().counters.holds(state, condition))
            }
        }
    }

    /// On the way to a target that passes the fewest things out of reach: the first step out of
    /// reach. `None` if walls and one-way tiles leave no way.
    pub fn first_obstacle(
        &self,
        task: &Task,
        state: &State,
        targets: &[Cell],
        budget: &mut Budget,
    ) -> Result<Option<Arc>, Stop> {
        let cells = task.arcs.places;
        let mut is_met = budget.filled(false, cells)?;
        let is_ground = |cell: Cell| task.landing(cell) == Some(cell);
        let landings = (0..cells).filter(|&cell| self.has(cell)).filter_map(|cell| task.jump(cell));
        let starts = (0..cells).filter(|&cell| self.has(cell) && is_ground(cell));
        let walkers = task.walkers(state);
        let starts =
            starts.chain(landings.map(|jump| jump.0).filter(|&far| self.has(far))).chain(walkers);
        let mut queue: VecDeque<(Cell, Option<Arc>)> = starts.map(|cell| (cell, None)).collect();
        budget.take(cells.saturating_mul(size_of::<(Cell, Option<Arc>)>()))?;
        while let Some((from, obstacle)) = queue.pop_front() {
            budget.work(8)?;
            for arc @ Arc { onto, end, .. } in task.arcs_from(from) {
                let is_behind = task.passages.is_some() && end.is_some_and(|end| self.has(end));
                if self.has(onto)
                    || (is_behind && targets.binary_search(&onto).is_err())
                    || std::mem::replace(&mut is_met[onto], true)
                {
                    continue;
                }
                let obstacle = obstacle.or(Some(arc));
                if [onto].iter().chain(&end).any(|cell| targets.binary_search(cell).is_ok()) {
                    return Ok(obstacle);
                }
                match end {
                    Some(end) if task.is_floor(state, onto) => queue.push_front((end, obstacle)),
                    Some(end) => queue.push_back((end, obstacle)),
                    None => {}
                }
            }
        }
        Ok(None)
    }
}
