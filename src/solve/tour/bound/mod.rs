//! Lower bounds on the steps that a tour still needs.
//!
//! Each bounds an easier problem: all doors are open, and only the kinds known to be needed are
//! picked up. Walkers in parts of the maze that never meet are bounded apart, and the bounds are
//! added. That the walkers wait for each other's keys only makes the true cost higher.

mod crossings;
mod spanning;
mod table;

use crossings::Crossings;
use spanning::Spanning;
use table::Table;

use super::legs::Legs;
use super::plan::{Plan, Point};
use super::positions::Positions;
use crate::limits::{Budget, Limit};
use crate::maze::{Kinds, bits};
use crate::solve::terrain::FAR;

/// Up to this many kinds, the table is always the cheapest to make.
const KINDS_FOR_TABLE: u32 = 8;

/// The share of the job that falls to the walkers of one connected part of the maze.
struct Part {
    walkers: Vec<usize>,
    /// The needed kinds that lie nowhere else.
    kinds: Kinds,
    /// Every key of those kinds.
    keys: Vec<Point>,
    /// Set if the tour must end here.
    exit: Option<Point>,
}

enum Guide {
    Table(Table),
    Trees(Option<Crossings>, Option<Spanning>),
}

pub(super) struct Bound(Vec<(Part, Guide)>);

impl Bound {
    pub fn new(plan: &Plan, legs: &Legs, budget: &mut Budget) -> Result<Self, Limit> {
        let mut guided = Vec::with_capacity(plan.walkers);
        for part in split(plan, legs) {
            let (kinds, keys) = (part.kinds.count_ones(), part.keys.len() as u32);
            // Trees are weak guides where there is a choice of keys, so the table goes further there.
            let repeats = if kinds <= Table::most_kinds(legs.lower.width) {
                4 * keys > 5 * kinds
            } else {
                keys >= 2 * kinds
            };
            let guide = if part.walkers.len() == 1 && (kinds <= KINDS_FOR_TABLE || repeats) {
                Guide::Table(Table::new(plan, &part, &legs.lower, budget)?)
            } else {
                let crossings = Crossings::new(plan, &part, &legs.terrain.bridges());
                let spanning = Spanning::new(plan, &part, &legs.lower, crossings.as_ref(), budget)?;
                Guide::Trees(crossings, spanning)
            };
            guided.push((part, guide));
        }
        Ok(Self(guided))
    }

    #[inline]
    pub fn estimate(
        &mut self,
        found: Kinds,
        at: Positions,
        budget: &mut Budget,
    ) -> Result<u32, Limit> {
        let mut total = 0u32;
        for (part, guide) in &mut self.0 {
            let (first, missing) = (at.of(part.walkers[0]), part.kinds & !found);
            total = total.saturating_add(match guide {
                Guide::Table(table) => table.estimate(found, first),
                Guide::Trees(crossings, spanning) => {
                    let in_trees =
                        crossings.as_ref().map_or(0, |bound| bound.estimate(missing, first));
                    let points = part.walkers.iter().map(|&walker| at.of(walker));
                    let rest =
                        spanning.as_mut().map(|bound| bound.estimate(missing, points, budget));
                    in_trees.saturating_add(rest.transpose()?.unwrap_or(0))
                }
            });
        }
        Ok(total)
    }
}

fn split(plan: &Plan, legs: &Legs) -> Vec<Part> {
    let reaches = |walker: usize, point: Point| legs.lower.between(walker, point) < FAR;
    let mut parts: Vec<Part> = Vec::with_capacity(plan.walkers);
    for walker in 0..plan.walkers {
        let shares_a_key = |part: &&mut Part| {
            plan.keys().any(|key| reaches(walker, key) && reaches(part.walkers[0], key))
        };
        match parts.iter_mut().find(shares_a_key) {
            Some(part) => part.walkers.push(walker),
            None => {
                parts.push(Part { walkers: vec![walker], kinds: 0, keys: Vec::new(), exit: None })
            }
        }
    }
    for part in &mut parts {
        let elsewhere = plan.keys().filter(|&key| !reaches(part.walkers[0], key));
        part.kinds = elsewhere.fold(plan.needed, |kinds, key| kinds & !plan.points[key].key);
        part.keys = plan.keys().filter(|&key| plan.points[key].key & part.kinds != 0).collect();
        let outsiders = || (0..plan.walkers).filter(|walker| !part.walkers.contains(walker));
        part.exit = plan.exit.filter(|&exit| !outsiders().any(|walker| reaches(walker, exit)));
    }
    parts
}

/// The bits of `set` that lie in `mask`, moved together.
#[inline]
fn squeeze(set: Kinds, mask: Kinds) -> usize {
    let lowest = mask.trailing_zeros() % 64;
    if (mask >> lowest).wrapping_add(1) & mask >> lowest == 0 {
        return ((set & mask) >> lowest) as usize;
    }
    bits(mask)
        .enumerate()
        .fold(0, |squeezed, (to, from)| squeezed | ((set >> from & 1) as usize) << to)
}
