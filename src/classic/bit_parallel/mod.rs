//! A bit-parallel search over cells, for one walker whose keys are kept.
//!
//! It holds a bit for each cell and key set, so it never does much more than the textbook
//! search, however many keys and doors lie about. [`astar`] says why it is exact.

mod astar;
mod backtrace;
mod blocks;
mod fill;
mod heuristic;
mod layers;
mod open_list;

pub(super) use astar::{Action, Arrival, BlockSearch, Query};
pub(super) use blocks::Blocks;
pub(super) use fill::BlockFill;

use super::reachability::{self, Fill};
use super::thresholds::Thresholds;
use super::waypoints::Waypoints;
use crate::base::{Budget, Stop};
use crate::prove::job::{Job, Outcome, Shortest};
use crate::task::{Cell, Route, code};

/// Whether the search is exact here. Several walkers are, if only one of them need ever move.
pub(super) fn accepts(waypoints: &Waypoints) -> bool {
    (waypoints.walkers == 1 || waypoints.useful == 0) && waypoints.task.breaks < u64::from(u32::MAX)
}

pub(super) fn search(waypoints: &Waypoints, thresholds: Thresholds, job: &mut Job) -> Outcome {
    let (task, budget) = (waypoints.task, &mut *job.budget);
    let blocks = Blocks::new(waypoints, budget)?;
    if !job.known.proved_winnable {
        match budget.scope(|budget| is_winnable(&blocks, waypoints, budget))? {
            Some(false) => return Ok(None),
            is_winnable => job.known.proved_winnable = is_winnable.is_some(),
        }
    }
    let mut on_arrival = |Arrival { cell, keys, .. }| {
        let here = task.codes()[cell];
        let more = keys | code::key_in(here);
        match waypoints.is_won(more, here) {
            true => Action::Finish,
            false if more != keys => Action::PickUp(more),
            false => Action::Continue,
        }
    };
    let query = Query { sources: waypoints.starts(), keys: task.held, targets: waypoints.exits };
    let mut search = BlockSearch::new(&blocks, task.breaks as u32, thresholds, budget)?;
    let outcome = match job.wants_route {
        true => search.trace(query, &mut on_arrival, budget).map(|traced| {
            let (source, directions, _) = traced?;
            let mut route = Route::default();
            route.walk(waypoints.starts().partition_point(|&start| start < source), directions);
            Some(Shortest::from(route))
        }),
        false => {
            let end = search.run(query, &mut on_arrival, budget);
            end.map(|end| end.map(|end| Shortest { steps: end.steps, route: None }))
        }
    };
    job.known.lower_bound = job.known.lower_bound.max(search.f_value);
    outcome
}

/// `None` if that depends on how breaks and keys play together.
fn is_winnable(
    blocks: &Blocks,
    waypoints: &Waypoints,
    budget: &mut Budget,
) -> Result<Option<bool>, Stop> {
    let (task, mut flood) = (waypoints.task, BlockFill::new(blocks, budget)?);
    let without_breaks =
        reachability::grow(&mut flood, waypoints, 0, budget)?.is_winnable(waypoints);
    if without_breaks || task.breaks == 0 {
        return Ok(Some(without_breaks));
    }
    let meets_goal = |flood: &BlockFill| {
        let covered = |cell: &Cell| flood.covers(*cell);
        let keys = waypoints.keys().filter(|&key| covered(&waypoints.cells[key]));
        waypoints.wanted & !keys.fold(0, |found, key| found | waypoints.key_at(key)) == 0
            && (waypoints.exits.is_empty() || waypoints.exits.iter().any(covered))
    };
    // Supposing every key found covers all that play can reach, and with no keys to find, no more.
    let open = task.held | task.key_kinds;
    if waypoints.useful != 0 {
        flood.drain();
        flood.fill(waypoints.starts(), open, budget)?;
    }
    flood.break_walls(task.breaks, open, meets_goal, budget)?;
    Ok(Some(meets_goal(&flood)).filter(|&may_win| !may_win || waypoints.useful == 0))
}
