//! Shortest routes for levels with consumable keys, one-way tiles or portals.
//!
//! Whether there is a route at all is settled over [zones](crate::prove::zones), which tries no orders
//! of picking up keys. The route itself comes from A* over [landmarks](graph). Most levels yield at once
//! to a bound that is nearly free; only the others pay for a [tour bound](ng_route), and only the
//! hardest for tuning it well.

mod astar;
mod graph;
mod moves;
mod needs;
mod ng_route;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use graph::Landmarks;

use super::Unknown;
use super::race::{GiveWay, alone, in_turns};
use crate::base::{Budget, Stop};
use crate::prove::job::{Job, Outcome};
use crate::prove::zones::{Assumptions, RelaxedFlood, Zoned};
use crate::task::{Goal, KeyTask, Route};
use astar::{Aim, Bound, Bracket, astar};
use graph::BackwardSearch;
use ng_route::NgRoute;

/// The work allowed for a search with no tour bound, beyond a few passes over the landmarks.
const FIRST_RATION: u64 = 1 << 17;
/// The same for a search with a roughly tuned one.
const SECOND_RATION: u64 = 1 << 21;
const ROUGH_ROUNDS: usize = 12;
const FINE_ROUNDS: usize = 100;
/// With this few landmarks, measuring the way to the exit costs more than it saves.
const FEW_LANDMARKS: usize = 12;

pub(crate) fn search(task: &KeyTask, job: &mut Job, give_way: GiveWay) -> Outcome {
    let known = &mut *job.known;
    let route = Zoned::with(task, job.budget, |zoned, budget| {
        if !RelaxedFlood::new(zoned, budget)?.from(
            &zoned.start(),
            Assumptions::default(),
            budget,
        )? {
            return Ok(None);
        }
        let proof = |budget: &mut Budget| zoned.can_win(0, budget);
        // Among breakable walls, a search that heads for the goal can be far quicker than a proof.
        let can_win = match task.breaks {
            0 => Some(in_turns(give_way, budget, proof)?),
            _ => budget.attempt(SECOND_RATION, proof)?,
        };
        if can_win == Some(false) {
            return Ok(None);
        }
        known.proved_winnable = can_win.is_some();
        let mut landmarks = Landmarks::for_winning(zoned, budget)?;
        Stages::new(&mut landmarks, Aim::Win, Some(known), give_way).search(budget)
    })?;
    Ok(route.map(Into::into))
}

impl<'a> Landmarks<'a> {
    pub fn for_winning(zoned: Zoned<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        Self::new(zoned, &[], false, budget)
    }

    /// The landmarks for a losing route. Where steps can be retraced they serve a winning one too.
    pub fn for_losing(zoned: Zoned<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let crossings = zoned.zones.crossings(zoned.task, budget)?;
        // A walker may have to step just off an exit, lest another's last key end play.
        let needs_every_cell = !zoned.zones.is_reversible
            && zoned.task.goal == Goal::KeysAndExit
            && zoned.zones.starts.len() > 1;
        Self::new(zoned, &crossings, needs_every_cell, budget)
    }

    pub fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        budget.scope(|budget| Stages::new(self, Aim::Win, None, &mut alone).search(budget))
    }

    /// A shortest route to a state that cannot be won.
    pub fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        budget.scope(|budget| Stages::new(self, Aim::Lose, None, &mut alone).search(budget))
    }
}

/// The searches for one route, each better prepared than the last.
struct Stages<'q, 'a> {
    landmarks: &'q mut Landmarks<'a>,
    aim: Aim,
    bound: Bound,
    bracket: Bracket,
    /// Where to note what is learnt on the way, for a caller who wants it at a limit.
    known: Option<&'q mut Unknown>,
    give_way: GiveWay<'q>,
    /// Whether to try the quick searches first. Only tests leave them out.
    starts_cheaply: bool,
}

impl<'q, 'a> Stages<'q, 'a> {
    fn new(
        landmarks: &'q mut Landmarks<'a>,
        aim: Aim,
        known: Option<&'q mut Unknown>,
        give_way: GiveWay<'q>,
    ) -> Self {
        let (bound, bracket) = (Bound::default(), Bracket { least: 0, too_many: u64::MAX });
        Self { landmarks, aim, bound, bracket, known, give_way, starts_cheaply: true }
    }

    fn search(mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let route = self.run_stages(budget);
        if let Some(known) = self.known {
            known.lower_bound = known.lower_bound.max(self.bracket.least);
        }
        route
    }

    fn run_stages(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let (zoned, passes) = (self.landmarks.zoned, 8 * self.landmarks.size() as u64);
        let mut backward = None;
        if self.landmarks.all.len() > FEW_LANDMARKS {
            self.measure_ends(
                backward.insert(BackwardSearch::new(self.landmarks, budget)?),
                budget,
            )?;
        }
        if self.starts_cheaply
            && let Some(route) = self.attempt(self.aim, FIRST_RATION + passes, budget)?
        {
            return Ok(route);
        }
        let mut backward =
            backward.map_or_else(|| BackwardSearch::new(self.landmarks, budget), Ok)?;
        self.measure_ends(&mut backward, budget)?;
        let needs = match self.aim {
            Aim::Lose if zoned.zones.is_reversible => needs::to_lose(zoned, budget)?,
            Aim::Lose => Vec::new(),
            _ => needs::to_win(zoned, budget)?,
        };
        if !needs.is_empty() {
            self.bound.tour = Some(NgRoute::new(
                self.landmarks,
                &mut backward,
                needs,
                &self.bound.to_end,
                budget,
            )?);
            self.tune(ROUGH_ROUNDS, budget)?;
            if self.starts_cheaply
                && let Some(route) = self.attempt(self.aim, SECOND_RATION + passes, budget)?
            {
                return Ok(route);
            }
        }
        if self.known.is_some() {
            let found =
                self.attempt(Aim::WinAnyhow, 4 * (SECOND_RATION + passes), budget)?.flatten();
            if let (Some(route), Some(known)) = (found, &mut self.known) {
                self.bracket.too_many = route.steps();
                (known.proved_winnable, known.best_route) = (true, Some(route));
            }
        }
        self.tune(FINE_ROUNDS, budget)?;
        let shorter =
            astar(self.landmarks, self.aim, &self.bound, &mut self.bracket, self.give_way, budget)?;
        Ok(shorter.or_else(|| self.known.as_mut()?.best_route.take()))
    }

    fn attempt(
        &mut self,
        aim: Aim,
        ration: u64,
        budget: &mut Budget,
    ) -> Result<Option<Option<Route>>, Stop> {
        budget.attempt(ration, |budget| {
            astar(self.landmarks, aim, &self.bound, &mut self.bracket, self.give_way, budget)
        })
    }

    fn tune(&mut self, rounds: usize, budget: &mut Budget) -> Result<(), Stop> {
        (self.give_way)(budget)?;
        let start = self.landmarks.start();
        let walkers = self.landmarks.zoned.items.walkers(&start);
        self.bound.tour.as_mut().map_or(Ok(()), |tour| tour.tune(&start, walkers, rounds, budget))
    }

    fn measure_ends(
        &mut self,
        backward: &mut BackwardSearch,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let is_losing = self.aim == Aim::Lose;
        if self.bound.to_end.is_empty()
            && (is_losing || self.landmarks.zoned.task.goal.needs_exit())
        {
            let ends = (0..).zip(&self.landmarks.all).filter(|(_, landmark)| match is_losing {
                true => landmark.can_lose(),
                false => landmark.is_exit,
            });
            self.bound.to_end = backward.steps_to(ends.map(|end| end.0), budget)?;
        }
        Ok(())
    }
}
