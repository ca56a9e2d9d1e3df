//! Breadth-first search over whole states, for every rule.

use rustc_hash::FxHashMap;

use crate::limits::{Budget, Limit};
use crate::rules::play::State;
use crate::{Direction, Level, Move, Route};

pub(super) fn search(level: &Level, budget: &mut Budget) -> Result<Option<Route>, Limit> {
    let mut seen = FxHashMap::default();
    let mut states = vec![(State::at_start(level), 0, Move::new(0, Direction::Up))];
    let mut next = 0;
    while let Some((state, ..)) = states.get(next).cloned() {
        if state.is_won(level) {
            let mut moves = Vec::new();
            while next > 0 {
                moves.push(states[next].2);
                next = states[next].1;
            }
            return Ok(Some(moves.into_iter().rev().collect()));
        }
        for walker in 0..state.walkers.len() {
            budget.work(64)?;
            for direction in Direction::ALL {
                let mut after = state.clone();
                if after.advance(level, walker, direction).is_some() && !seen.contains_key(&after) {
                    budget.take(16 * (after.walkers.len() + after.inventory.used.len() + 4))?;
                    budget.reserve_entry(&mut seen)?;
                    seen.insert(after.clone(), ());
                    budget.push(&mut states, (after, next, Move::new(walker, direction)))?;
                }
            }
        }
        next += 1;
    }
    Ok(None)
}
