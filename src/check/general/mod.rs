//! Checking a level under any rules, by the general searches.

#[cfg(test)]
mod tests;

use super::Verdict;
use super::prover::{Plays, Proved, Prover};
use crate::base::{Budget, Stop};
use crate::game::{Compiled, Level};
use crate::prove::general::{quick_route, route_to};
use crate::prove::race::alone;
use crate::prove::real_routes::{any_loss, any_win};
use crate::prove::sokoban::Sokoban;
use crate::prove::spaces::{Actions, Detail};
use crate::solve::shortest_route;
use crate::task::{Route, State, Task};

pub(super) struct AnyRules<'t> {
    compiled: &'t Compiled<'t>,
    plays: Plays<'t>,
    /// The two shortest routes share it.
    actions: Option<Actions<'t>>,
}

impl<'t> AnyRules<'t> {
    pub fn new(compiled: &'t Compiled<'t>, budget: &mut Budget) -> Result<Self, Stop> {
        let plays = Plays::new(compiled.task(budget)?, budget)?;
        Ok(Self { compiled, plays, actions: None })
    }

    fn take_actions(&mut self, budget: &mut Budget) -> Result<Actions<'t>, Stop> {
        self.actions.take().map_or_else(|| self.plays.wins.actions(Detail::Distances, budget), Ok)
    }
}

impl Prover<Level> for AnyRules<'_> {
    fn task(&self, _: &mut Budget) -> Result<&Task, Stop> {
        Ok(self.plays.task)
    }

    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        self.plays.verdict(proved, budget)
    }

    fn lost_state(&self) -> Option<State> {
        self.plays.lost_state()
    }

    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        self.plays.can_win_without(kinds, budget)
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        // `solve` has more engines, which cost more to set up.
        if Sokoban::new(self.plays.task).is_none() {
            let actions = self.take_actions(budget)?;
            if let Some(route) =
                quick_route(self.actions.insert(actions), &mut 0, &mut alone, budget)?
            {
                return Ok(route);
            }
            budget.check_limits()?;
        }
        shortest_route(self.compiled, budget)
    }

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let (task, can_undo) = (self.plays.task, self.plays.task.facts.is_retraceable);
        // Where all else can be undone, only a key spent on a door can lose.
        let is_at_a_door = |state: &State| {
            let at = task.counters.walker(state, 0);
            let solids = task.arcs.neighbours(at).into_iter().filter(|&next| task.is_solid(next));
            solids.chain([at]).any(|cell| task.spends(cell))
        };
        let actions = self.take_actions(budget)?;
        let is_lost = |state: &State, budget: &mut Budget| {
            Ok((!can_undo || is_at_a_door(state)) && !self.plays.wins.can_win(state, budget)?)
        };
        route_to(self.actions.insert(actions), is_lost, &mut 0, budget)
    }

    fn any_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        any_win(self.plays.task, budget)
    }

    fn any_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        any_loss(self.plays.task, Some(&self.plays.trap), budget)
    }

    fn wins_by(&self, route: &Route) -> Option<bool> {
        self.compiled.wins_by(route)
    }
}
