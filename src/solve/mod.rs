//! Shortest routes: a level is compiled, given to the [engines], and its answer replayed.

mod distances;
mod engines;
mod fewest_breaks;
pub(crate) mod puzzle;
#[cfg(test)]
mod tests;

pub use distances::{Distance, Distances, distances};
use engines::Case;
pub(crate) use fewest_breaks::with_least_breaks;

use crate::base::{Budget, Limit, Limits, Stop};
use crate::classic::greedy;
use crate::classic::waypoints::Waypoints;
use crate::game::{Compiled, Level};
use crate::prove::job::{Job, Outcome, Shortest};
use crate::prove::poses::Posed;
use crate::prove::{Answer, Unknown};
use crate::task::{Route, code};

/// Finds a shortest route that meets the level's goal.
pub fn solve(level: &Level, limits: &Limits) -> Answer<Route> {
    solve_within(level, &mut Budget::new(limits))
}

/// Like [`solve`], but finds only the route's length, which is quicker.
pub fn fewest_steps(level: &Level, limits: &Limits) -> Answer<u64> {
    compile_and_answer(level, false, &mut Budget::new(limits)).map(|shortest| shortest.steps)
}

/// [`solve`] as one phase of a larger job.
pub(crate) fn solve_within(level: &Level, budget: &mut Budget) -> Answer<Route> {
    compile_and_answer(level, true, budget).map(|it| it.route.expect("a route was asked for"))
}

/// The same, for a caller that replays the route, and has no use for what is known at a limit.
pub(crate) fn shortest_route(level: &Compiled, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let job = &mut Job { budget, wants_route: true, known: &mut Unknown::from(Limit::Time) };
    Ok(job.scope(|job| search(level, job))?.and_then(|shortest| shortest.route))
}

fn compile_and_answer(level: &Level, wants_route: bool, budget: &mut Budget) -> Answer<Shortest> {
    budget.scope(|budget| match Compiled::new(level, budget) {
        Ok(level) => answer(&level, wants_route, budget),
        Err(stop) => Answer::Unknown(stop.into()),
    })
}

fn answer(level: &Compiled, wants_route: bool, budget: &mut Budget) -> Answer<Shortest> {
    let mut known = Unknown::from(Limit::Time);
    let outcome = Job { budget, wants_route, known: &mut known }.scope(|job| search(level, job));
    if !is_consistent(level, &outcome, &known) {
        return Answer::Unknown(Limit::InternalError.into());
    }
    match outcome {
        Ok(Some(shortest)) => Answer::Solved(shortest),
        Ok(None) => Answer::Unsolvable,
        Err(stop) => {
            if known.best_route.is_none()
                && let Some(task) = level.classic()
                && matches!(stop, Stop::MEMORY | Stop::TIME)
                && let Ok(Some(route)) =
                    budget.in_overtime(|it| greedy::route(&Waypoints::new(task, it)?, it))
            {
                known.offer(task, &route);
            }
            Answer::Unknown(Unknown { limit: stop.into(), ..known })
        }
    }
}

/// Whether every route wins when it is replayed, and the answer fits what was proved on the way.
fn is_consistent(level: &Compiled, outcome: &Outcome, known: &Unknown) -> bool {
    let wins = |route: &Route| level.wins_by(route) == Some(true);
    match outcome {
        Ok(Some(Shortest { steps, route })) => {
            known.lower_bound <= *steps && route.iter().all(|it| it.steps() == *steps && wins(it))
        }
        Ok(None) => !known.proved_winnable,
        Err(_) => known.best_route.iter().all(wins),
    }
}

fn search(compiled: &Compiled, job: &mut Job) -> Outcome {
    let level = compiled.level;
    if level.goal.needs_exit() && level.maze.exits.is_empty() {
        return Ok(None);
    }
    if level.minimises_breaks {
        return fewest_breaks::search(compiled, job);
    }
    let is_won = match &compiled.key_task {
        Some(task) => {
            task.meets_goal(task.held, task.starts.iter().any(|&at| code::is_exit(task.codes[at])))
        }
        None => compiled.task(job.budget).map(|task| task.is_won(&task.start))?,
    };
    if is_won {
        return Ok(Some(Route::default().into()));
    }
    if level.gravity.is_some() {
        let task = compiled.task(job.budget)?;
        let (mut posed, start) = (Posed::new(task, job.budget)?, task.without_tricks(&task.start));
        job.known.proved_winnable = posed.can_win(&start, job.budget)?;
        if !job.known.proved_winnable {
            return Ok(None);
        }
        let route = posed.shortest_win(&start, &mut job.known.lower_bound, job.budget);
        if route.is_err() {
            job.known.best_route = job.budget.in_overtime(|it| posed.any_win(&start, it)).ok();
        }
        return Ok(Some(route?.into()));
    }
    Case::new(compiled, job.wants_route, job.known, job.budget)?.solve(job.budget)
}
