//! The easier problem solved outright, for every set of kinds and every point (Held and Karp's
//! dynamic programme). With too many kinds it takes the rarest, which is an easier problem still.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::{Component, squeeze};
use crate::base::{Budget, Stop, simd};
use crate::classic::distances::FAR;
use crate::classic::key_order::legs::Matrix;
use crate::classic::key_order::problem::{Point, Problem};
use crate::task::{Kinds, bits};

pub(in crate::classic::key_order) struct Table {
    kinds: Kinds,
    width: usize,
    /// By the squeezed set of kinds found, then by point.
    steps: Vec<u32>,
}

/// A key, with its kind and the kinds before it squeezed.
struct SqueezedKey<'a> {
    kind: usize,
    before: usize,
    /// From a set's row to this key's entry in the row of that set and this kind.
    offset: usize,
    legs: &'a [[u32; 8]],
}

impl Table {
    pub fn most_kinds(width: usize, entries: usize) -> u32 {
        (entries / width).max(1).ilog2()
    }

    pub fn entries(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn new(
        problem: &Problem,
        component: &Component,
        lower: &Matrix,
        entries: usize,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut kinds, width) = (component.kinds, lower.width);
        while kinds.count_ones() > Self::most_kinds(width, entries) {
            let copies = |&kind: &usize| {
                component.keys.iter().filter(|&&key| problem.points[key].key == 1 << kind).count()
            };
            kinds &= !bits(kinds).max_by_key(copies).map_or(0, |kind| 1 << kind);
        }
        let key = |&point: &Point| {
            let info = problem.points[point];
            let (kind, before) = (squeeze(info.key, kinds), squeeze(info.before, kinds));
            let (offset, legs) = (kind * width + point, lower.row(point).as_chunks().0);
            (kind != 0).then_some(SqueezedKey { kind, before, offset, legs })
        };
        let mut keys = Vec::with_capacity(component.keys.len());
        keys.extend(component.keys.iter().filter_map(key));
        keys.sort_unstable_by_key(|key| key.kind);
        let mut steps = budget.filled(FAR, width << kinds.count_ones())?;
        let all_found = steps.len() - width;
        match component.exit {
            Some(exit) => steps[all_found..].copy_from_slice(lower.row(exit)),
            None => steps[all_found..].fill(0),
        }
        simd::vectorised!(simd => fill(simd, &mut steps, &keys, width, budget))?;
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
    keys: &[SqueezedKey],
    width: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let all = steps.len() / width - 1;
    if width == 8 && 1 << keys.len() == all + 1 {
        // One key of each of a few kinds is the commonest case, and needs only the inner loop.
        for found in (0..all).rev() {
            let next = bits((all ^ found) as u64).map(|kind| &keys[kind]);
            fill_row::<S, 1>(simd, &mut steps[found * 8..], 0, all ^ found, next);
        }
        return budget.work(all);
    }
    let mut by_kind = [&keys[..0]; 32];
    for copies in keys.chunk_by(|a, b| a.kind == b.kind) {
        by_kind[copies[0].kind.ilog2() as usize] = copies;
    }
    let (vectors, in_fours) = (width / 8, width / 32 * 4);
    for found in (0..all).rev() {
        budget.work(keys.len() * width / 32 + 1)?;
        let rows = &mut steps[found * width..];
        let next = || bits((all ^ found) as u64).flat_map(|kind| by_kind[kind % 32]);
        for four in 0..in_fours / 4 {
            fill_row::<S, 4>(simd, rows, 4 * four, all ^ found, next());
        }
        for first in in_fours..vectors {
            fill_row::<S, 1>(simd, rows, first, all ^ found, next());
        }
    }
    Ok(())
}

/// Fills some vectors of the first of `rows`, with the least over all next keys of the leg there
/// and the steps after it.
#[inline(always)]
fn fill_row<'k, S: Simd, const VECTORS: usize>(
    simd: S,
    rows: &mut [u32],
    first: usize,
    missing: usize,
    next: impl Iterator<Item = &'k SqueezedKey<'k>>,
) {
    let mut least = [u32x8::splat(simd, FAR); VECTORS];
    for key in next {
        let rest = if key.before & missing == 0 { rows[key.offset] } else { FAR };
        for (least, &legs) in least.iter_mut().zip(&key.legs[first..][..VECTORS]) {
            *least = least.min(u32x8::load_array(simd, legs) + rest);
        }
    }
    for (steps, least) in rows.as_chunks_mut().0[first..][..VECTORS].iter_mut().zip(least) {
        *steps = least.to_array();
    }
}
