//! Shortest routes. `docs/design.md` says what each engine is for.

mod answer;
mod classic;
mod distances;
mod fewest_breaks;
mod general;
mod guided;
mod job;
pub(crate) mod landmarks;
mod layered;
pub(crate) mod puzzle;
mod race;
mod reachable;
#[cfg(test)]
mod tests;
mod tour;

pub use answer::{Answer, Unknown};
use classic::waypoints::Waypoints;
use classic::{arrows_and_portals, choice, greedy};
pub use distances::{Distance, Distances, distances};
pub(crate) use fewest_breaks::with_least_breaks;
pub(crate) use general::{route_to, winning_route};
use job::{Job, Outcome, Shortest};
pub(crate) use landmarks::Landmarks;
use layered::{BreadthFirst, astar};

use crate::base::Budget;
use crate::game::{Classic, Game, Monotone};
use crate::maze::code;
use crate::route::replayed;
use crate::{Level, Limit, Limits, ReplayVerdict, Route};

/// Finds a shortest route that meets the level's goal.
pub fn solve(level: &Level, limits: &Limits) -> Answer<Route> {
    solve_within(level, &mut Budget::new(limits))
}

/// Like [`solve`], but finds only the route's length, which is quicker.
pub fn fewest_steps(level: &Level, limits: &Limits) -> Answer<u64> {
    answer(level, false, &mut Budget::new(limits)).map(|shortest| shortest.steps)
}

/// [`solve`] as one phase of a larger job.
pub(crate) fn solve_within(level: &Level, budget: &mut Budget) -> Answer<Route> {
    answer(level, true, budget).map(|shortest| shortest.route.expect("a route was asked for"))
}

/// The same, for a caller with no use for what is known at a limit.
pub(crate) fn shortest_route(level: &Level, budget: &mut Budget) -> Result<Option<Route>, Limit> {
    match solve_within(level, budget) {
        Answer::Unknown(unknown) => Err(unknown.limit),
        answer => Ok(answer.solved()),
    }
}

fn answer(level: &Level, wants_route: bool, budget: &mut Budget) -> Answer<Shortest> {
    let mut known = Unknown::from(Limit::Time);
    let outcome =
        budget.scope(|budget| search(level, &mut Job { budget, wants_route, known: &mut known }));
    if !is_consistent(level, &outcome, &known) {
        return Answer::Unknown(Limit::InternalError.into());
    }
    match outcome {
        Ok(Some(shortest)) => Answer::Solved(shortest),
        Ok(None) => Answer::Unsolvable,
        Err(limit) => {
            if known.best_route.is_none()
                && let Some(classic) = Classic::of(level)
                && matches!(limit, Limit::Memory | Limit::Time)
            {
                let greedy =
                    |budget: &mut Budget| greedy::route(&Waypoints::new(classic, budget)?, budget);
                if let Ok(Some(route)) = budget.in_overtime(greedy) {
                    known.offer(level, &route);
                }
            }
            Answer::Unknown(Unknown { limit, ..known })
        }
    }
}

/// Whether every route wins when it is replayed, and the answer fits what was proved on the way.
fn is_consistent(level: &Level, outcome: &Outcome, known: &Unknown) -> bool {
    let wins = |route: &Route| replayed(level, route) == ReplayVerdict::Ok;
    match outcome {
        Ok(Some(Shortest { steps, route })) => {
            known.lower_bound <= *steps && route.iter().all(|it| it.steps() == *steps && wins(it))
        }
        Ok(None) => !known.proved_winnable,
        Err(_) => known.best_route.iter().all(wins),
    }
}

fn search(level: &Level, job: &mut Job) -> Outcome {
    let maze = &level.maze;
    if level.goal.needs_exit() && maze.exits.is_empty() {
        return Ok(None);
    }
    if level.minimises_breaks {
        return fewest_breaks::search(level, job);
    }
    let monotone = Monotone::of(level);
    let is_on_exit = maze.starts.iter().any(|&at| code::is_exit(maze.codes()[at]));
    if monotone.is_some() && level.meets_goal(level.held, is_on_exit) {
        return Ok(Some(Route::default().into()));
    }
    // With breaks enough to cross the maze, walls may not matter, and counting breaks is dear.
    if monotone.is_some()
        && level.breaks >= (maze.rows() + maze.columns()) as u64
        && let Some(outcome) = search_without_walls(level, job)?
    {
        return Ok(outcome);
    }
    let walkers_share_breaks = maze.starts.len() > 1 && level.breaks > 0 && maze.key_kinds != 0;
    match Classic::of(level).filter(|_| !walkers_share_breaks) {
        // Keys only help, so a route is an order of keys, and a flood can move many cells at once.
        Some(classic) => choice::search(&Waypoints::new(classic, job.budget)?, job),
        // No other engine has a bound on its work, so the plain search has to give one.
        None => search_beyond_classic(level, job),
    }
}

/// Begins with the plain search, and goes on with it beside any engine that might be slower.
fn search_beyond_classic(level: &Level, job: &mut Job) -> Outcome {
    /// So few layers take no longer to search than the clever engines take to set up.
    const FEW_LAYERS: usize = 16;
    /// The work allowed for A*, for each cell. The plain search has no fewer states than it has.
    const ASTAR_WORK_PER_CELL: u64 = 128;
    const CLASSIC_WORK_PER_CELL: u64 = 32;
    /// On so few cells, no attempt that may fail is worth setting up.
    const SMALL: u64 = 1 << 10;

    let (cells, monotone) = (level.maze.codes().len() as u64, Monotone::of(level));
    let game = Game::new(level, job.budget)?;
    if game.is_won(&game.start) {
        return Ok(Some(Route::default().into()));
    }
    let mut plain = BreadthFirst::new(&game, job.budget)?;
    // The goal may be near, and then any pass over the whole maze would be wasted.
    let end = job.budget.work_done() + cells / 4;
    if let Some(answer) = plain.run_while(|_, budget| budget.work_done() < end, job)? {
        return Ok(answer);
    }
    // A few arrows and portals need not turn off the classic engines.
    if cells > SMALL && monotone.is_some_and(arrows_and_portals::accepts) {
        match job
            .rationed(CLASSIC_WORK_PER_CELL * cells, |job| arrows_and_portals::search(&game, job))
        {
            Err(Limit::Effort | Limit::Memory) => {}
            outcome => return outcome,
        }
    }
    // What is not classic may be out of reach. Without keys, finding that out is as dear as solving.
    if level.maze.key_kinds != 0
        && let Some(part) = job.budget.scope(|budget| reachable::classic_part(level, budget))?
    {
        return search(&part, job);
    }
    // With a few kept keys, a flood from each says which key sets to leave alone.
    if level.maze.key_kinds != 0 && monotone.is_some_and(astar::accepts) {
        match job.rationed(ASTAR_WORK_PER_CELL * cells, |job| astar::search(&game, job)) {
            Err(Limit::Effort | Limit::Memory) => {}
            outcome => return outcome,
        }
    }
    if let Some(answer) = plain.run_while(|plain, _| plain.layers() <= FEW_LAYERS, job)? {
        return Ok(answer);
    }
    match monotone {
        // Nothing shuts, so bounds from the keys and doors that every route needs hold.
        Some(monotone) => race::run(plain, |job| landmarks::search(monotone, job), job),
        // Only the general search is exact under rules that the others have not heard of.
        None => race::run(plain, |job| general::search(level, job), job),
    }
}

/// With breaks to spare, walls are floor. `None` if the route that this gives breaks too many.
fn search_without_walls(level: &Level, job: &mut Job) -> Result<Option<Option<Shortest>>, Limit> {
    let maze = &level.maze;
    job.budget.take(maze.codes().len())?;
    let mut bare = level.clone();
    bare.breaks = 0;
    bare.maze.remove_walls();
    let mut known = Unknown::from(Limit::Time);
    let outcome =
        search(&bare, &mut Job { budget: job.budget, wants_route: true, known: &mut known });
    job.known.lower_bound = known.lower_bound;
    let Some(route) = outcome?.and_then(|shortest| shortest.route) else { return Ok(Some(None)) };
    let is_wall = |&at: &_| maze.codes()[maze.cell(at)] == code::WALL;
    let breaks = route.cells(maze).skip(1).filter(is_wall).count() as u64;
    Ok((breaks <= level.breaks).then(|| Some(route.into())))
}
