//! Shortest routes in any task, by A* over its [actions](super::spaces).

use super::guided;
use super::job::{Job, Outcome};
use super::race::{GiveWay, in_turns};
use super::spaces::{Actions, Detail, Wins};
use crate::base::{Budget, Stop};
use crate::search::shortest_path;
use crate::task::{Route, State, Task};

/// The work of a first search, beyond so much for each cell.
const FIRST_RATION: u64 = 1 << 18;
const FIRST_RATION_PER_CELL: u64 = 16;

pub(crate) fn search(task: &Task, job: &mut Job, give_way: GiveWay) -> Outcome {
    let Job { budget, known, .. } = job;
    let mut actions = Actions::new(task, Detail::Distances, budget)?;
    if let Some(route) = quick_route(&mut actions, &mut known.lower_bound, give_way, budget)? {
        return Ok(route.map(Into::into));
    }
    // That proof tries no orders of picking up keys, so it can end where the route's search cannot.
    known.proved_winnable = budget.scope(|budget| {
        let mut wins = Wins::new(task, budget)?;
        in_turns(give_way, budget, |budget| budget.outlasting(|it| wins.can_win(&task.start, it)))
    })?;
    if !known.proved_winnable {
        return Ok(None);
    }
    Ok(guided::route(&mut actions, &mut known.lower_bound, give_way, budget)?.map(Into::into))
}

/// Most levels yield to this. `None` for the others, for which it is worth making a guide.
pub(crate) fn quick_route(
    actions: &mut Actions,
    lower_bound: &mut u64,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<Option<Option<Route>>, Stop> {
    let task = actions.task;
    let is_won = |state: &State, budget: &mut Budget| give_way(budget).map(|()| task.is_won(state));
    let ration = FIRST_RATION + FIRST_RATION_PER_CELL * task.arcs.places as u64;
    match budget.rationed(ration, |budget| route_to(actions, is_won, lower_bound, budget)) {
        Err(Stop::OutOfRation) => Ok(None),
        route => route.map(Some),
    }
}

/// A shortest route to a state that `is_target` accepts, and that no step over floor leads to.
pub(crate) fn route_to(
    actions: &mut Actions,
    mut is_target: impl FnMut(&State, &mut Budget) -> Result<bool, Stop>,
    lower_bound: &mut u64,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let start = &actions.task.start;
    let is_target = |_: &Actions, state: &State, budget: &mut Budget| is_target(state, budget);
    let path = shortest_path(actions, start, is_target, lower_bound, budget)?;
    path.map(|path| budget.scope(|budget| actions.spell_out(&path, budget))).transpose()
}
