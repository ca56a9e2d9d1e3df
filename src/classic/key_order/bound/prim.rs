//! Least spanning trees by Prim's algorithm, with a vector lane for each vertex.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::base::simd;

/// Room for 64 kinds and the exit, in whole vectors.
pub(super) const LANES: usize = 72;
/// No length or penalty may be larger, so that an edge and its two penalties fit a [`PackedEdge`].
pub(super) const MOST_COST: u32 = (1 << 16) - 1;

/// An edge as `cost << 14 | to << 7 | from`, so that the least edge also says where it is.
pub(super) type PackedEdge = u32;
/// An edge to each vertex, or a penalty for each, scaled like an edge's cost.
pub(super) type Row = [PackedEdge; LANES];

pub(super) const ABSENT: PackedEdge = PackedEdge::MAX;

#[inline]
pub(super) fn edge(cost: u32, to: usize, from: usize) -> PackedEdge {
    cost << 14 | (to << 7 | from) as u32
}

#[inline]
pub(super) fn cost(edge: PackedEdge) -> u32 {
    edge >> 14
}

/// The vertex that an edge leads to, and the one that it comes from.
#[inline]
pub(super) fn ends(edge: PackedEdge) -> [usize; 2] {
    [edge as usize >> 7 & 127, edge as usize & 127]
}

/// Lists the edges of the least tree. `entries` has the edge from the root to each vertex, with
/// its penalties, or [`ABSENT`] for a vertex to leave out. `tree` has a slot for each of the
/// others.
#[inline]
pub(super) fn least_tree(rows: &[Row], penalties: &Row, entries: &Row, tree: &mut [PackedEdge]) {
    simd::vectorised!(simd => match rows.len() {
        ..=32 => grow::<_, 4>(simd, rows, penalties, entries, tree),
        _ => grow::<_, { LANES / 8 }>(simd, rows, penalties, entries, tree),
    });
}

#[inline(always)]
fn grow<S: Simd, const VECTORS: usize>(
    simd: S,
    rows: &[Row],
    penalties: &Row,
    entries: &Row,
    tree: &mut [PackedEdge],
) {
    let absent = u32x8::splat(simd, ABSENT);
    let (mut best, mut extra) = ([absent; VECTORS], [absent; VECTORS]);
    for index in 0..VECTORS {
        best[index] = u32x8::from_slice(simd, &entries[8 * index..][..8]);
        extra[index] = u32x8::from_slice(simd, &penalties[8 * index..][..8]);
    }
    for slot in tree {
        let mut least = absent;
        for lanes in best {
            least = least.min(lanes);
        }
        *slot = least.reduce_min();
        let joined = ends(*slot)[0];
        let (row, penalty) = (&rows[joined], penalties[joined]);
        for index in 0..VECTORS {
            let offer = u32x8::from_slice(simd, &row[8 * index..][..8]) + extra[index] + penalty;
            let is_out = best[index].simd_eq(absent) | best[index].simd_eq(*slot);
            best[index] = is_out.select(absent, best[index].min(offer));
        }
    }
}
