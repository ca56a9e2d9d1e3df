//! One step of a flood over a whole small maze, in a few vector instructions.
//!
//! Colour the grid like a chessboard. A step always changes colour, so the cells within `t`
//! steps that have step `t`'s colour are just the open neighbours of those for step `t - 1`.
//! No visited set is needed, and a board holds only one colour: column `c` is bit `c / 2`.
//!
//! A board is `N` vectors. Row `r` is lane `r / N` of vector `r % N`, so the rows above and
//! below are the same lane of the next vectors, and lanes move only between the first vector
//! and the last. A 50×50 maze takes eight vectors of eight 32-bit lanes.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

/// Steps taken between two looks at the result.
pub(super) const BATCH: usize = 8;

/// Boards of more vectors than this have 64-bit lanes, and the others 32-bit ones.
pub(super) const MOST_NARROW_VECTORS: usize = 8;

/// The cells of one colour.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Half<const N: usize>(pub [[u64; 4]; N]);

impl<const N: usize> Half<N> {
    pub const EMPTY: Self = Self([[0; 4]; N]);

    /// Merges another set into this one, word by word.
    #[inline(always)]
    pub fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        for (words, &others) in self.0.iter_mut().zip(&other.0) {
            *words = std::array::from_fn(|index| merge(words[index], others[index]));
        }
    }
}

/// A set of cells: the even colour, then the odd one.
pub(super) type CellSet<const N: usize> = [Half<N>; 2];

/// The result of each step of a batch. Even indices have the odd colour, and the reverse.
pub(super) type Batch<const N: usize> = [Half<N>; BATCH];

/// Where a cell's bit is.
#[derive(Clone, Copy, Default)]
pub(super) struct BitAddress {
    pub colour: u8,

    word: u8,
    bit: u8,
}

impl BitAddress {
    #[inline(always)]
    pub fn new<const N: usize>([row, column]: [usize; 2]) -> Self {
        let offset = ((row / N) << (5 + usize::from(N > MOST_NARROW_VECTORS))) + column / 2;
        let word = (row % N * 4 + offset / 64) as u8;
        Self { colour: ((row + column) & 1) as u8, word, bit: (offset % 64) as u8 }
    }

    /// 1 if the half, which must have this address's colour, holds the cell; else 0.
    #[inline(always)]
    pub fn read<const N: usize>(self, half: &Half<N>) -> u32 {
        (half.0.as_flattened()[usize::from(self.word)] >> (self.bit % 64) & 1) as u32
    }

    /// Adds this cell if `run` is 1, or more of its row and colour with more bits.
    #[inline(always)]
    pub fn add<const N: usize>(self, cells: &mut CellSet<N>, run: u64) {
        let half = &mut cells[usize::from(self.colour) % 2];
        half.0.as_flattened_mut()[usize::from(self.word)] |= run << (self.bit % 64);
    }

    /// Whether any of a batch's steps covers this cell.
    #[inline(always)]
    pub fn is_in<const N: usize>(self, batch: &Batch<N>) -> bool {
        self.read(&batch[BATCH - 1 - usize::from(self.colour % 2)]) == 1
    }

    /// How many of a batch's steps cover this cell.
    #[inline(always)]
    pub fn count_in<const N: usize>(self, batch: &Batch<N>) -> u32 {
        let first = usize::from(self.colour == 0);
        (0..BATCH / 2).map(|pair| self.read(&batch[2 * pair + first])).sum()
    }
}

/// A flood's cells of the even colour, kept in registers.
pub(super) struct Wavefront<S: Simd, const N: usize> {
    simd: S,

    rows: [u64x4<S>; N],
}

impl<S: Simd, const N: usize> Wavefront<S, N> {
    /// A wavefront from sources of either colour. Odd ones count as one step ahead of even ones.
    #[inline(always)]
    pub fn new(simd: S, sources: &CellSet<N>, open: &CellSet<N>) -> Self {
        let mut wavefront = Self { simd, rows: [u64x4::splat(simd, 0); N] };
        for (row, source) in wavefront.rows.iter_mut().zip(&sources[1].0) {
            *row = u64x4::load_array(simd, *source);
        }
        wavefront.step::<1>(&open[0]);
        for (row, source) in wavefront.rows.iter_mut().zip(&sources[0].0) {
            *row |= u64x4::load_array(simd, *source);
        }
        wavefront
    }

    /// Takes a batch of steps. Returns whether the flood was still growing at its end.
    #[inline(always)]
    pub fn advance(&mut self, open: &CellSet<N>, batch: &mut Batch<N>) -> bool {
        for pair in batch.chunks_exact_mut(2) {
            self.step::<0>(&open[1]);
            self.store(&mut pair[0]);
            self.step::<1>(&open[0]);
            self.store(&mut pair[1]);
        }
        let mut grown = u64x4::splat(self.simd, 0);
        for (row, earlier) in self.rows.iter().zip(&batch[BATCH - 3].0) {
            grown |= *row ^ u64x4::load_array(self.simd, *earlier);
        }
        grown.simd_eq(0).to_bitmask() != 15
    }

    #[inline(always)]
    pub fn store(&self, half: &mut Half<N>) {
        for (vector, row) in half.0.iter_mut().zip(&self.rows) {
            *vector = row.to_array();
        }
    }

    /// Replaces cells of colour `FROM` with their open neighbours.
    #[inline(always)]
    fn step<const FROM: usize>(&mut self, open: &Half<N>) {
        let (first, last) = (self.rows[0], self.rows[N - 1]);
        let (mut above, below): (u64x4<S>, u64x4<S>) = if N > MOST_NARROW_VECTORS {
            (last.shift_elements_right::<1>(0), first.shift_elements_left::<1>(0))
        } else {
            let (first, last): (u32x8<S>, u32x8<S>) = (first.bitcast(), last.bitcast());
            (
                last.shift_elements_right::<1>(0).bitcast(),
                first.shift_elements_left::<1>(0).bitcast(),
            )
        };
        // A narrow lane's top bit is never open, so 64-bit shifts serve both widths.
        for pair in 0..N / 2 {
            let (even, odd) = (self.rows[2 * pair], self.rows[2 * pair + 1]);
            let next = if 2 * pair + 2 < N { self.rows[2 * pair + 2] } else { below };
            let (beside_even, beside_odd) =
                if FROM == 0 { (even >> 1, odd << 1) } else { (even << 1, odd >> 1) };
            let both = even | odd;
            self.rows[2 * pair] =
                (both | beside_even | above) & u64x4::load_array(self.simd, open.0[2 * pair]);
            self.rows[2 * pair + 1] =
                (both | beside_odd | next) & u64x4::load_array(self.simd, open.0[2 * pair + 1]);
            above = odd;
        }
    }
}
