//! When a player's moves have lost the level. They may use tricks, but a win must need no more.

use crate::base::{Budget, Stop};
use crate::check::Design;
use crate::prove::loss::moment_of_loss;
use crate::prove::spaces::Wins;
use crate::solve::with_least_breaks;
use crate::{Level, Limit, Limits, RoomGraph, Route, verify};

/// After how many of a route's moves the level can no longer be won, if that is so at its end.
/// Only the moves before an illegal one count. Where the fewest breaks are sought, so does only a
/// win with so few.
pub fn steps_to_loss(level: &Level, route: &Route, limits: &Limits) -> Result<Option<u64>, Limit> {
    let budget = &mut Budget::new(limits);
    let settled = level.minimises_breaks.then(|| with_least_breaks(level, budget)).transpose()?;
    let legal = route.moves().take(verify(level, route).steps as usize).collect();
    Ok(loss_in(settled.as_ref().unwrap_or(level), &legal, budget)?)
}

/// Likewise for some passages, by their indexes. It counts moves, whatever their costs.
pub fn moves_to_loss(
    graph: &RoomGraph,
    passages: &[usize],
    limits: &Limits,
) -> Result<Option<u64>, Limit> {
    Ok(loss_in(graph, &graph.verify(passages).route, &mut Budget::new(limits))?)
}

fn loss_in<L: Design>(
    level: &L,
    route: &L::Route,
    budget: &mut Budget,
) -> Result<Option<u64>, Stop> {
    let (task, moves) = (&level.compile(budget)?, Vec::from_iter(level.moves(route)));
    let mut wins = Wins::new(task, budget)?;
    if wins.can_win(&task.without_tricks(&task.after(level.moves(route)).state), budget)? {
        return Ok(None);
    }
    Ok(Some(moment_of_loss(task, &moves, |state| wins.can_win(state, budget))? as u64))
}
