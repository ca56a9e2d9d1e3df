//! What earlier floods say about a way under other keys.
//!
//! A flood proves a bound for some key sets and a way for others. Where the two meet, it is exact.

use rustc_hash::FxHashMap;

use super::Measurement;
use crate::base::{Budget, Stop};
use crate::task::Kinds;

/// Floods remembered for one pair of ends.
const FACTS_PER_PAIR: usize = 24;

#[derive(Default)]
pub(in crate::classic) struct Facts(FxHashMap<usize, Vec<Measurement>>);

fn pair(a: usize, b: usize) -> usize {
    a.min(b) << 16 | a.max(b)
}

impl Facts {
    pub fn add(
        &mut self,
        [a, b]: [usize; 2],
        fact: Measurement,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.reserve_entry(&mut self.0)?;
        let facts = self.0.entry(pair(a, b)).or_default();
        if facts.len() == FACTS_PER_PAIR {
            facts.remove(0);
        }
        budget.push(facts, fact)
    }

    /// Raises a lower bound on a way. If it is then exact, also gives the doors on that way.
    #[inline]
    pub fn recall(&self, [a, b]: [usize; 2], open: Kinds, at_least: u32) -> (u32, Option<Kinds>) {
        let Some(facts) = self.0.get(&pair(a, b)) else { return (at_least, None) };
        let bounds = facts.iter().filter(|fact| fact.shut & open == 0);
        let steps = bounds.map(|fact| fact.steps).fold(at_least, u32::max);
        let way = facts.iter().find(|fact| fact.steps == steps && fact.doors & !open == 0);
        (steps, way.map(|way| way.doors))
    }
}
