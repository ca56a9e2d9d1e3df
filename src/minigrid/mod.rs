//! The fewest actions in a MiniGrid environment: its rules, as a space for the general search.
//!
//! This is public only for the Python package, which reads an environment into a [`World`] and
//! vouches for it. It is no part of the API, and may change.
#![allow(missing_docs)]

mod cause;
mod estimate;
mod relaxation;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod world;

pub use cause::causes;
pub use rules::Action;
pub use world::World;

use crate::base::Budget;
use crate::search::{Space, shortest_path};
use crate::{Answer, Limits, Unknown};
use rules::Game;
use state::State;

pub fn solve(world: &World, limits: &Limits) -> Answer<Vec<Action>> {
    let (budget, mut lower_bound) = (&mut Budget::new(limits), 0);
    let path = Game::new(world, budget).and_then(|mut game| {
        let is_won = |game: &Game, state: &State, _: &mut Budget| Ok(game.is_won(state));
        shortest_path(&mut game, &State::start(world), is_won, &mut lower_bound, budget)
    });
    match path {
        Ok(Some(path)) => Answer::Solved(path),
        Ok(None) => Answer::Unsolvable,
        Err(limit) => Answer::Unknown(Unknown { lower_bound, ..limit.into() }),
    }
}
