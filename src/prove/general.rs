//! Shortest routes in any task, by A* over its [actions](super::spaces).

use super::guided::Guide;
use super::job::{Job, Outcome};
use super::race::GiveWay;
use super::real_routes::note_win;
use super::spaces::{Actions, Detail, Wins};
use crate::base::{Budget, Stop};
use crate::search::shortest_path;
use crate::task::{Route, State, Task};

/// The work of a first search, beyond so much for each cell.
const FIRST_RATION: u64 = 1 << 18;
const FIRST_RATION_PER_CELL: u64 = 16;
/// The same, for one that has all the guide it can get.
const SECOND_RATION: u64 = 1 << 22;
const MANY_KEYS: usize = 32;

pub(crate) fn search(task: &Task, job: &mut Job, give_way: GiveWay) -> Outcome {
    let Job { budget, known, .. } = job;
    let actions = &mut Actions::new(task, Detail::Distances, budget)?;
    if let Some(route) = quick_route(actions, &mut known.lower_bound, give_way, budget)? {
        return Ok(route.map(Into::into));
    }
    // A proof tries no orders of picking up keys, so it can end where the route's search cannot.
    // With a good guide the opposite can happen, so they take turns.
    let (mut guide, mut ration) =
        (None, SECOND_RATION + FIRST_RATION_PER_CELL * task.arcs.places as u64);
    let guide = loop {
        let can_win = budget.attempt(ration, |it| Wins::new(task, it)?.can_win(&task.start, it))?;
        if can_win == Some(false) {
            return Ok(None);
        }
        known.proved_winnable = can_win.is_some();
        // No guide covers so many keys, so a limit is likely to come first.
        if known.proved_winnable && task.keys.len() > MANY_KEYS {
            note_win(task, known, give_way, budget)?;
        }
        let whole = guide.take().map_or_else(|| Guide::by_keys(task, give_way, budget), Ok)?;
        let search = |it: &mut Budget| whole.route(actions, &mut known.lower_bound, give_way, it);
        if let Some(route) = budget.attempt(ration, search)? {
            return Ok(route.map(Into::into));
        }
        budget.check_limits()?;
        if known.proved_winnable {
            break whole;
        }
        (guide, ration) = (Some(whole), ration.saturating_mul(4));
    };
    if task.keys.len() <= MANY_KEYS {
        note_win(task, known, give_way, budget)?;
    }
    Ok(guide.route(actions, &mut known.lower_bound, give_way, budget)?.map(Into::into))
}

/// Most levels yield to this. `None` for the others, for which it is worth making a better guide.
pub(crate) fn quick_route(
    actions: &mut Actions,
    lower_bound: &mut u64,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<Option<Option<Route>>, Stop> {
    let task = actions.task;
    let ration = if task.keys.is_empty() { SECOND_RATION } else { FIRST_RATION };
    budget.attempt(ration + FIRST_RATION_PER_CELL * task.arcs.places as u64, |budget| {
        Guide::by_exits(task, budget)?.route(actions, lower_bound, give_way, budget)
    })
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
    path.map(|path| actions.spell_out(start, &path, &[], budget)).transpose()
}
