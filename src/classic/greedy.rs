//! Some winning route, quickly, for when the shortest is out of reach.
//!
//! It always walks to the nearest new key, or to the exit once that would win. Keys that are
//! kept never hurt, so this wins whenever the maze can be won without breaking walls.

use super::bit_parallel::{Action, Arrival, BlockSearch, Blocks, Query};
use super::thresholds::Thresholds;
use super::waypoints::Waypoints;
use crate::base::{Budget, Stop};
use crate::task::{Route, code};

pub(crate) fn route(waypoints: &Waypoints, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let codes = waypoints.task.codes();
    let blocks = Blocks::new(waypoints, budget)?;
    let mut search = BlockSearch::new(&blocks, 0, Thresholds::DEFAULT, budget)?;
    let (mut walkers, mut keys, mut route) =
        (waypoints.starts().to_vec(), waypoints.task.held, Route::default());
    loop {
        let may_leave = waypoints.wanted & !keys == 0;
        if may_leave
            && (waypoints.exits.is_empty() || walkers.iter().any(|&at| code::is_exit(codes[at])))
        {
            return Ok(Some(route));
        }
        let mut on_arrival = |Arrival { cell, .. }| match code::key_in(codes[cell]) {
            0 if may_leave && code::is_exit(codes[cell]) => Action::Finish,
            key if key & !keys != 0 => Action::Finish,
            _ => Action::Continue,
        };
        let query = Query { sources: &walkers, keys, targets: &[] };
        let Some((source, directions, end)) = search.trace(query, &mut on_arrival, budget)? else {
            return Ok(None);
        };
        let walker = walkers.iter().position(|&at| at == source).expect("a way begins at a source");
        route.walk(walker, directions);
        walkers[walker] = end.cell;
        keys |= code::key_in(codes[end.cell]);
    }
}
