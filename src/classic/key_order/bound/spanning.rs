//! A path through the missing kinds is a tree that spans them, so it is no shorter than the
//! least such tree.
//!
//! Charging a *penalty* at each kind for every edge that meets it adds exactly twice the penalties
//! to a path, which is taken off again, but it steers the least tree toward being a path. Any
//! penalties give a true bound. They are tuned as in Held and Karp's bound: at length for the whole
//! tour, and then a little more for each partial tour, beginning with the penalties of the one
//! before.
//!
//! Steps on bridges are left to [`Crossings`]. Several walkers count as one root, without
//! penalties.

use super::Component;
use super::crossings::Crossings;
use super::prim::{self, ABSENT, LANES, MOST_COST, PackedEdge, Row};
use crate::base::{Budget, Stop};
use crate::classic::distances::FAR;
use crate::classic::key_order::legs::Matrix;
use crate::classic::key_order::problem::{Point, Problem};
use crate::task::{Kinds, bits};

pub(super) struct Spanning {
    /// One more than the highest kind; the exit counts as this kind.
    exit: usize,
    has_exit: bool,
    /// A step costs `2^16 >> coarseness`, rounded down, so that penalties can be fine and yet fit.
    coarseness: u32,
    /// From each kind, then from each point, to the nearest key of each kind and to the exit.
    between: Vec<Row>,
    from_point: Vec<Row>,
}

/// A bound for one walker, with all that is needed to bound each next leg at once.
#[derive(Clone)]
pub(super) struct OneTree {
    penalties: Row,
    /// The bound without its first edge.
    rest: i64,
}

impl Default for OneTree {
    /// Only the differences between penalties count, and they have room to go either way.
    fn default() -> Self {
        Self { penalties: [prim::edge(MOST_COST / 2, 0, 0); LANES], rest: 0 }
    }
}

impl OneTree {
    /// Appends the penalties of these kinds, which is all that has to be kept.
    pub fn store(&self, kinds: Kinds, penalties: &mut Vec<u16>) {
        penalties.extend(bits(kinds).map(|kind| prim::cost(self.penalties[kind]) as u16));
    }

    pub fn load(&mut self, kinds: Kinds, penalties: &mut impl Iterator<Item = u16>) {
        for (kind, penalty) in bits(kinds).zip(penalties) {
            self.penalties[kind] = prim::edge(penalty.into(), 0, 0);
        }
    }
}

/// How hard to tune.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub rounds: usize,
    /// The first change of a penalty, as a fraction of an edge's mean length.
    pub stride: f32,
    pub decay: f32,
    /// Tuning ends once the bound is this high.
    pub enough: u32,
}

impl Schedule {
    pub const NONE: Self = Self { rounds: 1, stride: 0.0, decay: 0.0, enough: 0 };
}

impl Spanning {
    /// `None` if the bridges leave next to nothing to bound.
    pub fn new(
        problem: &Problem,
        component: &Component,
        lower: &Matrix,
        crossings: Option<&Crossings>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let length = |a: Point, b: Point| {
            let on_bridges = crossings.map_or(0, |crossings| crossings.between(a, b));
            u64::from(lower.between(a, b).saturating_sub(on_bridges))
        };
        let start = component.walkers[0];
        let off_bridges: u64 = component.keys.iter().map(|&key| length(start, key)).sum();
        if crossings
            .is_some_and(|bound| 32 * off_bridges < bound.estimate(component.kinds, start).into())
        {
            return Ok(None);
        }
        let ends = || component.keys.iter().copied().chain(component.exit);
        let farthest = ends().map(|to| lower.between(start, to)).filter(|&steps| steps < FAR).max();
        // No two points are further apart than twice that.
        let coarseness = (farthest.unwrap_or(0).max(1).ilog2() + 2).max(10);
        let exit = 64 - component.kinds.leading_zeros() as usize;
        let kind_of =
            |point: Point| (problem.points[point].key.trailing_zeros() as usize).min(exit);
        let unreached = std::array::from_fn(|to| prim::edge(MOST_COST, to, 0));
        let mut from_point = budget.filled(unreached, problem.points.len())?;
        for to in ends() {
            budget.work(problem.points.len())?;
            for (from, row) in from_point.iter_mut().enumerate() {
                let cost = (length(from, to) << 16 >> coarseness).min(MOST_COST.into());
                row[kind_of(to)] = row[kind_of(to)].min(prim::edge(cost as u32, kind_of(to), 0));
            }
        }
        let mut between = budget.filled(unreached, exit + 1)?;
        for from in ends() {
            for (nearest, edge) in between[kind_of(from)].iter_mut().zip(from_point[from]) {
                *nearest = edge.min(*nearest) | kind_of(from) as PackedEdge;
            }
        }
        Ok(Some(Self { exit, has_exit: component.exit.is_some(), coarseness, between, from_point }))
    }

    fn steps(&self, cost: i64) -> u32 {
        (((cost << self.coarseness) + 0xffff) >> 16).clamp(0, u32::MAX.into()) as u32
    }

    /// The bound for several walkers.
    pub fn forest(&self, missing: Kinds, at: impl Iterator<Item = Point> + Clone) -> u32 {
        let (mut entries, mut tree, mut count) = ([ABSENT; LANES], [0; LANES], 0);
        for kind in bits(missing).chain(self.has_exit.then_some(self.exit)) {
            entries[kind] = at.clone().map(|point| self.from_point[point][kind]).min().unwrap_or(0);
            count += 1;
        }
        prim::least_tree(&self.between, &[0; LANES], &entries, &mut tree[..count]);
        self.steps(tree[..count].iter().map(|&edge| i64::from(prim::cost(edge))).sum())
    }

    /// The bound for one walker. Raises the penalty where the tree branches and lowers it at its
    /// leaves, and leaves the best penalties in `tuned`.
    pub fn tune(&self, missing: Kinds, at: Point, tuned: &mut OneTree, schedule: Schedule) -> u32 {
        if missing == 0 {
            return self.forest(0, [at].into_iter());
        }
        let (mut best, mut penalties, mut stride) = (i64::MIN, tuned.penalties, 0.0);
        for round in 0..schedule.rounds {
            let mut excess = [-2i8; 128];
            let first = cheapest_edge(&self.from_point[at], &penalties, missing);
            excess[prim::ends(first)[0]] += 1;
            let rest = self.after_first_edge(missing, &penalties, &mut excess);
            if rest + i64::from(prim::cost(first)) > best {
                best = rest + i64::from(prim::cost(first));
                *tuned = OneTree { penalties, rest };
            }
            if self.steps(best) >= schedule.enough || bits(missing).all(|kind| excess[kind] == 0) {
                break;
            }
            stride = match round {
                0 => schedule.stride * best as f32 / missing.count_ones() as f32,
                _ => stride * schedule.decay,
            };
            for (penalty, &excess) in penalties[..self.exit].iter_mut().zip(&excess) {
                let moved = prim::cost(*penalty) as i32 + stride as i32 * i32::from(excess);
                *penalty = prim::edge(moved.clamp(0, MOST_COST as i32) as u32, 0, 0);
            }
        }
        self.steps(best)
    }

    /// A quick bound for a walker that has gone on to a `key` from where `tuned` was made.
    #[inline]
    pub fn after(&self, tuned: &OneTree, missing: Kinds, to: Point, key: Kinds) -> u32 {
        if missing == 0 {
            return self.forest(0, [to].into_iter());
        }
        let first = match key & missing {
            0 => cheapest_edge(&self.from_point[to], &tuned.penalties, missing),
            _ => tuned.penalties[key.trailing_zeros() as usize],
        };
        self.steps(tuned.rest + i64::from(prim::cost(first)))
    }

    /// The least tree and last edge, less twice the penalties. Counts the edges at each kind.
    #[inline]
    fn after_first_edge(&self, kinds: Kinds, penalties: &Row, edges_at: &mut [i8; 128]) -> i64 {
        const FREE: Row = {
            let (mut row, mut kind) = ([0; LANES], 0);
            while kind < LANES {
                row[kind] = (kind as PackedEdge) << 7;
                kind += 1;
            }
            row
        };
        let to_finish = if self.has_exit { &self.between[self.exit] } else { &FREE };
        let last = cheapest_edge(to_finish, penalties, kinds);
        edges_at[prim::ends(last)[0]] += 1;
        let root = kinds.trailing_zeros() as usize;
        let (mut entries, mut paid) = ([ABSENT; LANES], 0);
        for kind in bits(kinds) {
            entries[kind] = self.between[root][kind] + penalties[root] + penalties[kind];
            paid += prim::cost(penalties[kind]);
        }
        entries[root] = ABSENT;
        let tree = &mut [0; LANES][..kinds.count_ones() as usize - 1];
        prim::least_tree(&self.between, penalties, &entries, tree);
        let mut total = prim::cost(last);
        for &mut edge in tree {
            total += prim::cost(edge);
            prim::ends(edge).into_iter().for_each(|kind| edges_at[kind] += 1);
        }
        i64::from(total) - 2 * i64::from(paid)
    }
}

#[inline]
fn cheapest_edge(edges: &Row, penalties: &Row, kinds: Kinds) -> PackedEdge {
    bits(kinds).map(|kind| edges[kind] + penalties[kind]).min().unwrap_or(0)
}
