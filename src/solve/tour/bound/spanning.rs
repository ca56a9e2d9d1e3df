//! A path through the missing kinds is a tree that spans them, so it is no shorter than the
//! least such tree.
//!
//! Charging a *toll* at each kind for every edge that meets it adds exactly twice the tolls to a
//! path, which is taken off again, but it steers the least tree toward being a path. The tolls
//! are tuned once, as in Held and Karp's bound. Any tolls give a true bound.
//!
//! Steps on bridges are left to [`Crossings`]. Several walkers count as one root, without tolls.

use rustc_hash::FxHashMap;

use super::Part;
use super::crossings::Crossings;
use crate::limits::{Budget, Limit};
use crate::maze::{Kinds, bits};
use crate::solve::tour::legs::Distances;
use crate::solve::tour::plan::{Plan, Point};

/// Lengths are counted in these fractions of a step, so that tolls can be fine.
const SCALE: i64 = 16;
const TUNING_ROUNDS: usize = 150;
const NEVER: i64 = 1 << 40;

pub(super) struct Spanning {
    /// One more than the highest kind; the exit counts as this kind.
    exit: usize,
    has_exit: bool,
    is_path: bool,
    /// From each kind, then from each point, to the nearest key of each kind and to the exit.
    between: Vec<i64>,
    from_point: Vec<i64>,
    tolls: Vec<i64>,
    /// For a set of kinds, all of a path's bound but its first edge.
    known: FxHashMap<Kinds, i64>,
}

impl Spanning {
    /// `None` if the bridges leave next to nothing to bound.
    pub fn new(
        plan: &Plan,
        part: &Part,
        lower: &Distances,
        crossings: Option<&Crossings>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Limit> {
        let length = |a: Point, b: Point| {
            let on_bridges = crossings.map_or(0, |crossings| crossings.between(a, b));
            SCALE * i64::from(lower.between(a, b).saturating_sub(on_bridges))
        };
        let start = part.walkers[0];
        let off_bridges: i64 = part.keys.iter().map(|&key| length(start, key)).sum();
        if crossings.is_some_and(|bound| {
            32 * off_bridges < SCALE * i64::from(bound.estimate(part.kinds, start))
        }) {
            return Ok(None);
        }
        let exit = 64 - part.kinds.leading_zeros() as usize;
        let kind_of = |point: Point| (plan.points[point].key.trailing_zeros() as usize).min(exit);
        let mut spanning = Self {
            exit,
            has_exit: part.exit.is_some(),
            is_path: part.walkers.len() == 1,
            between: budget.filled(NEVER, (exit + 1) * (exit + 1))?,
            from_point: budget.filled(NEVER, plan.points.len() * (exit + 1))?,
            tolls: vec![0; exit + 1],
            known: FxHashMap::default(),
        };
        for to in part.keys.iter().copied().chain(part.exit) {
            budget.work(plan.points.len())?;
            for from in 0..plan.points.len() {
                let nearest = &mut spanning.from_point[from * (exit + 1) + kind_of(to)];
                *nearest = length(from, to).min(*nearest);
            }
        }
        for from in part.keys.iter().copied().chain(part.exit) {
            for kind in 0..=exit {
                let nearest = &mut spanning.between[kind_of(from) * (exit + 1) + kind];
                *nearest = spanning.from_point[from * (exit + 1) + kind].min(*nearest);
            }
        }
        if spanning.is_path && part.kinds != 0 {
            spanning.tune(part.kinds, start, budget)?;
        }
        Ok(Some(spanning))
    }

    /// Raises the toll where the tree branches and lowers it at its leaves.
    fn tune(&mut self, kinds: Kinds, start: Point, budget: &mut Budget) -> Result<(), Limit> {
        let (mut best, mut best_tolls, mut stride) = (i64::MIN, self.tolls.clone(), 0.0);
        for round in 0..TUNING_ROUNDS {
            budget.work(self.exit * self.exit)?;
            let mut excess = vec![-2i64; self.exit + 1];
            let (first, first_kind) =
                self.cheapest_edge(&self.from_point[start * (self.exit + 1)..], kinds);
            excess[first_kind] += 1;
            let bound = first + self.after_first_edge(kinds, |kind| excess[kind] += 1);
            if bound > best {
                best = bound;
                best_tolls.clone_from(&self.tolls);
            }
            stride = if round == 0 {
                bound as f64 / f64::from(4 * kinds.count_ones())
            } else {
                stride * 0.965
            };
            bits(kinds).for_each(|kind| self.tolls[kind] += (stride * excess[kind] as f64) as i64);
        }
        self.tolls = best_tolls;
        Ok(())
    }

    #[inline]
    fn cheapest_edge(&self, lengths: &[i64], kinds: Kinds) -> (i64, usize) {
        let tagged = bits(kinds).map(|kind| (lengths[kind] + self.tolls[kind]) << 7 | kind as i64);
        tagged.min().map_or((0, 0), |least| (least >> 7, least as usize % 128))
    }

    /// The least tree and last edge, less twice the tolls. Calls `meet` for each end of an edge.
    #[inline]
    fn after_first_edge(&self, kinds: Kinds, mut meet: impl FnMut(usize)) -> i64 {
        let to_finish =
            if self.has_exit { &self.between[self.exit * (self.exit + 1)..] } else { &[0; 64] };
        let (last, last_kind) = self.cheapest_edge(to_finish, kinds);
        meet(last_kind);
        let root = kinds.trailing_zeros() as usize;
        let to_root = |kind: usize| {
            self.between[root * (self.exit + 1) + kind] + self.tolls[root] + self.tolls[kind]
        };
        let tree = self.least_tree(bits(kinds).skip(1), root, to_root, meet);
        last + tree - 2 * bits(kinds).map(|kind| self.tolls[kind]).sum::<i64>()
    }

    /// Prim's algorithm.
    #[inline]
    fn least_tree(
        &self,
        kinds: impl Iterator<Item = usize>,
        root: usize,
        to_root: impl Fn(usize) -> i64,
        mut meet: impl FnMut(usize),
    ) -> i64 {
        // An entry is a cost, the kind that it joins, and the kind in the tree, 7 bits each.
        let entry = |cost: i64, kind: usize, to: usize| cost << 14 | (kind << 7 | to) as i64;
        let (mut outside, mut count) = ([0; 65], 0);
        for kind in kinds {
            outside[count] = entry(to_root(kind), kind, root);
            count += 1;
        }
        let (mut total, mut least) = (0, outside[..count].iter().copied().min());
        while let Some(edge) = least.take() {
            let joined = edge as usize >> 7 & 127;
            total += edge >> 14;
            meet(joined);
            meet(edge as usize & 127);
            let (lengths, toll) = (&self.between[joined * (self.exit + 1)..], self.tolls[joined]);
            let (mut kept, mut next) = (0, i64::MAX);
            for index in 0..count {
                let kind = outside[index] as usize >> 7 & 127;
                let best = outside[index].min(entry(
                    lengths[kind] + toll + self.tolls[kind],
                    kind,
                    joined,
                ));
                outside[kept] = best;
                kept += usize::from(kind != joined);
                next = next.min(if kind == joined { i64::MAX } else { best });
            }
            count = kept;
            least = (count > 0).then_some(next);
        }
        total
    }

    pub fn estimate(
        &mut self,
        missing: Kinds,
        mut at: impl Iterator<Item = Point> + Clone,
        budget: &mut Budget,
    ) -> Result<u32, Limit> {
        let row = |point: Point| &self.from_point[point * (self.exit + 1)..];
        let size = missing.count_ones() as usize;
        let scaled = if !self.is_path || missing == 0 {
            budget.work(size * size)?;
            let nearest = |kind: usize| at.clone().map(|point| row(point)[kind]).min().unwrap_or(0);
            self.least_tree(
                bits(missing).chain(self.has_exit.then_some(self.exit)),
                0,
                nearest,
                |_| (),
            )
        } else {
            let first = self.cheapest_edge(row(at.next().unwrap_or(0)), missing).0;
            first
                + match self.known.get(&missing) {
                    Some(&rest) => rest,
                    None => {
                        budget.work(size * size / 4)?;
                        budget.reserve_entry(&mut self.known)?;
                        let rest = self.after_first_edge(missing, |_| ());
                        self.known.insert(missing, rest);
                        rest
                    }
                }
        };
        Ok(((scaled + SCALE - 1) / SCALE).clamp(0, u32::MAX.into()) as u32)
    }
}
