//! Shortest routes.

mod answer;
mod general;
#[cfg(test)]
pub(crate) mod reference;

pub use answer::{Answer, Unknown};

use crate::limits::Budget;
use crate::{Level, Limits, Route};

/// Finds a shortest route that meets the level's goal.
pub fn solve(level: &Level, limits: &Limits) -> Answer<Route> {
    solve_within(level, &mut Budget::new(limits))
}

/// Like [`solve`], but finds only the route's length, which is quicker.
pub fn fewest_steps(level: &Level, limits: &Limits) -> Answer<u64> {
    solve(level, limits).map(|route| route.steps())
}

/// [`solve`] as one phase of a larger job.
pub(crate) fn solve_within(level: &Level, budget: &mut Budget) -> Answer<Route> {
    match budget.scope(|budget| general::search(level, budget)) {
        Ok(Some(route)) => Answer::Solved(route),
        Ok(None) => Answer::Unsolvable,
        Err(limit) => Answer::Unknown(limit.into()),
    }
}
