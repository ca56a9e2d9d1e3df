//! The easier problem solved outright, for every set of kinds and every point (Held and Karp's
//! dynamic programme). With too many kinds it takes the rarest, which is an easier problem still.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::{Part, squeeze};
use crate::limits::{Budget, Limit};
use crate::maze::{Kinds, bits};
use crate::simd;
use crate::solve::terrain::FAR;
use crate::solve::tour::legs::Distances;
use crate::solve::tour::plan::{Plan, Point};

const MOST_ENTRIES: usize = 1 << 22;

pub(super) struct Table {
    kinds: Kinds,
    width: usize,
    /// By the squeezed set of kinds found, then by point.
    steps: Vec<u32>,
}

/// A key, with its kind and the kinds before it squeezed.
struct Key {
    point: Point,
    kind: usize,
    before: usize,
}

impl Table {
    pub fn most_kinds(width: usize) -> u32 {
        (MOST_ENTRIES / width).ilog2()
    }

    pub fn new(
        plan: &Plan,
        part: &Part,
        lower: &Distances,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let (mut kinds, width) = (part.kinds, lower.width);
        while kinds.count_ones() > Self::most_kinds(width) {
            let copies = |&kind: &usize| {
                part.keys.iter().filter(|&&key| plan.points[key].key == 1 << kind).count()
            };
            kinds &= !bits(kinds).max_by_key(copies).map_or(0, |kind| 1 << kind);
        }
        let key = |&point: &Point| {
            let place = plan.points[point];
            let (kind, before) = (squeeze(place.key, kinds), squeeze(place.before, kinds));
            (kind != 0).then_some(Key { point, kind, before })
        };
        let keys: Vec<Key> = part.keys.iter().filter_map(key).collect();
        let mut steps = budget.filled(0, width << kinds.count_ones())?;
        if let Some(exit) = part.exit {
            let all_found = steps.len() - width;
            steps[all_found..].copy_from_slice(lower.row(exit));
        }
        simd::vectorised!(simd => fill(simd, &mut steps, &keys, lower, budget))?;
        Ok(Self { kinds, width, steps })
    }

    #[inline]
    pub fn estimate(&self, found: Kinds, at: Point) -> u32 {
        self.steps[squeeze(found, self.kinds) * self.width + at]
    }
}

#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    steps: &mut [u32],
    keys: &[Key],
    lower: &Distances,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let width = lower.width;
    let mut options = vec![(0, 0); keys.len()];
    for found in (0..steps.len() / width - 1).rev() {
        budget.work(keys.len() * width / 32 + 1)?;
        let mut count = 0;
        for key in keys {
            options[count] = (key.point, steps[(found | key.kind) * width + key.point]);
            count += usize::from(found & (key.kind | key.before) == key.before);
        }
        for (chunk, out) in steps[found * width..][..width].chunks_exact_mut(8).enumerate() {
            let mut best = u32x8::splat(simd, FAR);
            for &(point, rest) in &options[..count] {
                best =
                    best.min(u32x8::from_slice(simd, &lower.row(point)[8 * chunk..][..8]) + rest);
            }
            best.store_slice(out);
        }
    }
    Ok(())
}
