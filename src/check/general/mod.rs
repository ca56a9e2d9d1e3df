//! Checking a level under any rules, by the general searches.
//!
//! A soft-lock needs only one win and one dead end, so neither search has to see the whole space.

mod obstacle;
mod reach;
#[cfg(test)]
mod tests;

use super::action::LastMove;
use super::prover::{Proved, Prover};
use super::words::finding;
use super::{Finding, FindingCode, Verdict};
use crate::base::{Budget, Stop};
use crate::game::Compiled;
use crate::prove::general::{quick_route, route_to};
use crate::prove::guided;
use crate::prove::race::alone;
use crate::prove::spaces::{Actions, Detail, RelaxedPlay, Wins};
use crate::prove::traps::{Case, Trap};
use crate::solve::shortest_route;
use crate::task::{CounterId, Event, Route, State, Task};
pub(super) use obstacle::what_shuts_off;
pub(crate) use obstacle::{Cause, cause};

pub(super) struct AnyRules<'t> {
    compiled: &'t Compiled<'t>,
    task: &'t Task,
    wins: Wins<'t>,
    /// A lost state that play can reach.
    lost: Option<State>,
    /// The two shortest routes share it.
    actions: Option<Actions<'t>>,
    has_sought_win: bool,
}

impl<'t> AnyRules<'t> {
    pub fn new(compiled: &'t Compiled<'t>, budget: &mut Budget) -> Result<Self, Stop> {
        let task = compiled.task(budget)?;
        let wins = Wins::new(task, budget)?;
        Ok(Self { compiled, task, wins, lost: None, actions: None, has_sought_win: false })
    }

    fn take_actions(&mut self, budget: &mut Budget) -> Result<Actions<'t>, Stop> {
        self.actions.take().map_or_else(|| self.wins.actions(Detail::Distances, budget), Ok)
    }
}

impl Prover for AnyRules<'_> {
    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        let (task, start) = (self.task, &self.task.start);
        let mut case = Case::Play { task, wins: &mut self.wins, has_won: &mut proved.can_win };
        if let Trap::InPlay(lost) = case.find_trap(budget)? {
            self.lost = Some(lost);
        }
        proved.can_lose = self.lost.is_some();
        proved.can_win = proved.can_win || self.wins.can_win(start, budget)?;
        Ok(match proved {
            Proved { can_win: false, .. } => Verdict::Unsolvable,
            Proved { can_lose: true, .. } => Verdict::SoftLock,
            _ => Verdict::Ok,
        })
    }

    fn causes(&mut self, budget: &mut Budget) -> Result<Vec<Finding>, Stop> {
        causes(self.compiled, budget)
    }

    fn key_order(&mut self, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
        let reach = budget
            .scope(|it| RelaxedPlay::new(self.task, &self.task.start, it).map(|it| it.stages))?;
        Ok(reach.iter().map(|stage| kind_names(self.compiled, stage)).collect())
    }

    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        let (task, counters) = (self.task, &self.task.counters);
        let shut = counters.kinds().filter(|&id| kinds.contains(&counters.all[id].name.as_str()));
        self.wins.can_win(&task.with_shut(&task.start, shut), budget)
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        // A route that was too hard once gets all of `solve`'s engines, which cost more to set up.
        if std::mem::replace(&mut self.has_sought_win, true) {
            return shortest_route(self.compiled, budget);
        }
        let actions = self.take_actions(budget)?;
        let actions = self.actions.insert(actions);
        match quick_route(actions, &mut 0, &mut alone, budget)? {
            Some(route) => Ok(route),
            None => guided::route(actions, &mut 0, &mut alone, budget),
        }
    }

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let (task, can_undo) = (self.task, self.task.facts.is_retraceable);
        // Where all else can be undone, only a key spent on a door can lose.
        let is_at_a_door = |state: &State| {
            let at = task.counters.walker(state, 0);
            let solids = task.arcs.neighbours(at).into_iter().filter(|&next| task.is_solid(next));
            solids.chain([at]).any(|cell| task.spends(cell))
        };
        let actions = self.take_actions(budget)?;
        let is_lost = |state: &State, budget: &mut Budget| {
            Ok((!can_undo || is_at_a_door(state)) && !self.wins.can_win(state, budget)?)
        };
        route_to(self.actions.insert(actions), is_lost, &mut 0, budget)
    }

    fn explain_loss(
        &mut self,
        route: Option<&Route>,
        budget: &mut Budget,
    ) -> (Finding, Option<Stop>) {
        let last =
            route.map(|route| LastMove::of(self.compiled, route, drop)).unwrap_or_else(|| {
                let state = self.lost.clone().expect("a soft-lock has a lost state");
                let cells = vec![self.task.counters.walker(&state, 0)];
                LastMove {
                    words: "a player can get here".to_owned(),
                    cells,
                    spent: 0,
                    play: state.into(),
                }
            });
        explain_loss(self.compiled, last, budget)
    }
}

/// Why an unsolvable level is so.
pub(super) fn causes(compiled: &Compiled, budget: &mut Budget) -> Result<Vec<Finding>, Stop> {
    let task = compiled.task(budget)?;
    let Cause { code, words, cells, kinds } =
        cause(task, &task.without_tricks(&task.start), budget)?;
    Ok(vec![Finding {
        kinds: kind_names(compiled, &kinds),
        ..finding(compiled.level, code, words, cells, 0)
    }])
}

pub(super) fn explain_loss(
    compiled: &Compiled,
    LastMove { words, mut cells, play, .. }: LastMove,
    budget: &mut Budget,
) -> (Finding, Option<Stop>) {
    let task = compiled.task_for_replay();
    let cause = (!task.is_over(&play.state)).then(|| cause(task, &play.state, budget)).transpose();
    let (message, mut kinds) = match &cause {
        Ok(Some(cause)) => (format!("{words}, and then {}", cause.words), cause.kinds.clone()),
        Ok(None) => (words, Vec::new()),
        Err(_) => (format!("{words}, and then the level cannot be won"), Vec::new()),
    };
    cells.extend(cause.iter().flatten().flat_map(|cause| &cause.cells));
    for event in &play.events {
        if let &Event::Opened { kind, .. } = event {
            kinds.push(kind);
        }
    }
    let finding = finding(compiled.level, FindingCode::SoftLock, message, cells, 0);
    (Finding { kinds: kind_names(compiled, &kinds), ..finding }, cause.err())
}

/// Those that the maze has, sorted.
fn kind_names(compiled: &Compiled, kinds: &[CounterId]) -> Vec<String> {
    let names = kinds.iter().map(|&kind| &compiled.task_for_replay().counters.all[kind].name);
    let names =
        std::collections::BTreeSet::from_iter(names.filter(|it| compiled.level.maze.has_kind(it)));
    names.into_iter().cloned().collect()
}
