//! The [thinned](super::thinning) ground, in the form in which corridors are quickest to follow.
//!
//! A straight run is a row of set bits, so one bit scan finds its end. The upright runs are also
//! kept transposed for that.

use std::hint::select_unpredictable;

use super::thinning::{Coordinates, Ground, strips_beside};
use crate::base::{Budget, Stop};

/// After about this many steps, following returns so that they can be counted as work.
const STRETCH: u32 = 1 << 14;

/// What following needs to know of 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The cells with a way down, and those with a way to the right.
    onward: [u64; 2],
    /// The level runs and the bends, without doors and waypoints.
    straight: u64,
    bends: u64,
}

pub(super) struct Links {
    /// These four are laid out like the ground.
    words: Vec<Word>,
    doors: Vec<u64>,
    /// The waypoints and junctions, and how many of those come before each word.
    nodes: Vec<u64>,
    nodes_before: Vec<u32>,
    height: usize,
    /// For each 64 rows, a word for each column: its upright runs.
    upright: Vec<u64>,
    width: usize,
    pub node_count: usize,
}

impl Links {
    #[inline(always)]
    pub fn new(ground: Ground, budget: &mut Budget) -> Result<Self, Stop> {
        let Ground { height, open, doors, waypoints: mut nodes } = ground;
        let width = open.len() / height * 64;
        let mut words = budget.filled(Word::default(), open.len())?;
        let mut upright = budget.filled(0, height.div_ceil(64) * width)?;
        for strip in 0..width / 64 {
            budget.work(4 * height)?;
            let top = strip * height;
            let [west, east] = strips_beside(top, height, open.len());
            let (west, here, east) =
                (&open[west..][..height], &open[top..][..height], &open[east..][..height]);
            let (words, doors, nodes) =
                (&mut words[top..][..height], &doors[top..][..height], &mut nodes[top..][..height]);
            for row in 1..height - 1 {
                let cells = here[row];
                let (up, down) = (cells & here[row - 1], cells & here[row + 1]);
                let left = cells & (cells << 1 | west[row] >> 63);
                let right = cells & (cells >> 1 | east[row] << 63);
                nodes[row] |= up & down & (left | right) | left & right & (up | down);
                let plain = !(nodes[row] | doors[row]);
                let bends = (up ^ down) & (left ^ right) & plain;
                words[row] = Word { onward: [down, right], straight: left & right & plain, bends };
                upright[row / 64 * width + strip * 64 + row % 64] = up & down & plain;
            }
        }
        for square in upright.as_chunks_mut().0 {
            transpose(square);
        }
        let (mut nodes_before, mut node_count) = (budget.filled(0, nodes.len())?, 0);
        for (before, nodes) in nodes_before.iter_mut().zip(&nodes) {
            *before = node_count as u32;
            node_count += nodes.count_ones() as usize;
        }
        Ok(Self { words, doors, nodes, nodes_before, height, upright, width, node_count })
    }

    #[inline(always)]
    fn index(&self, [row, column]: Coordinates) -> usize {
        column as usize / 64 * self.height + row as usize
    }

    #[inline(always)]
    pub fn is_door(&self, at: Coordinates) -> bool {
        self.doors[self.index(at)] >> (at[1] % 64) & 1 == 1
    }

    /// The directions that lead on from a cell, a bit each.
    #[inline(always)]
    pub fn ways(&self, at @ [row, column]: Coordinates) -> u8 {
        let onward = |at: Coordinates, axis: usize| {
            (self.words[self.index(at)].onward[axis] >> (at[1] % 64) & 1) as u8
        };
        onward([row - 1, column], 0)
            | onward(at, 0) << 1
            | onward([row, column - 1], 1) << 2
            | onward(at, 1) << 3
    }

    /// Which of the waypoints and junctions a cell is, if it is one.
    #[inline(always)]
    pub fn node_at(&self, at: Coordinates) -> Option<usize> {
        let (index, bit) = (self.index(at), 1u64 << (at[1] % 64));
        let rank = self.nodes_before[index] + (self.nodes[index] & (bit - 1)).count_ones();
        (self.nodes[index] & bit != 0).then_some(rank as usize)
    }

    /// Steps on round bends, at most up to a node, a door or a dead end. Tells `on_run` each
    /// direction and how far it was kept. Returns the last direction, and all the steps.
    #[inline(always)]
    pub fn follow(
        &self,
        at: &mut Coordinates,
        mut way: usize,
        mut on_run: impl FnMut(usize, u32),
    ) -> (usize, u32) {
        let mut steps = 0;
        if way < 2 && !self.run::<0>(at, &mut way, &mut steps, &mut on_run) {
            return (way, steps);
        }
        while self.run::<1>(at, &mut way, &mut steps, &mut on_run)
            && self.run::<0>(at, &mut way, &mut steps, &mut on_run)
        {}
        (way, steps)
    }

    /// Goes straight along an axis, and turns if that ends at a bend. Returns whether it turned.
    #[inline(always)]
    fn run<const AXIS: usize>(
        &self,
        at: &mut Coordinates,
        way: &mut usize,
        steps: &mut u32,
        on_run: &mut impl FnMut(usize, u32),
    ) -> bool {
        let (from, forward) = (at[AXIS], *way % 2 == 1);
        let line = |along: u32| match AXIS {
            0 => self.upright[along as usize / 64 * self.width + at[1] as usize],
            _ => self.words[self.index([at[0], along])].straight,
        };
        // Both ends are found before the direction is known, which shortens the chain of loads.
        let ahead = 1 + (line(from + 1) >> ((from + 1) % 64)).trailing_ones();
        let behind = 1 + (line(from - 1) << (63 - (from - 1) % 64)).leading_ones();
        at[AXIS] = select_unpredictable(forward, from + ahead, from - behind);
        let length = at[AXIS].abs_diff(from);
        on_run(*way, length);
        *steps += length;
        let (word, bit) = (&self.words[self.index(*at)], at[1] % 64);
        let turns = word.bends >> bit & 1 == 1 && (AXIS == 0 || *steps < STRETCH);
        if turns {
            *way = 2 - 2 * AXIS + (word.onward[1 - AXIS] >> bit & 1) as usize;
        }
        turns
    }
}

/// Swaps bit `j` of word `i` with bit `i` of word `j`.
#[inline(always)]
fn transpose(words: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_blocks<const SPAN: usize>(words: &mut [u64; 64]) {
        let low = u64::MAX / ((1 << SPAN) + 1);
        for [upper, lower] in words.as_chunks_mut::<SPAN>().0.as_chunks_mut().0 {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> SPAN ^ *lower) & low;
                *upper ^= swapped << SPAN;
                *lower ^= swapped;
            }
        }
    }
    swap_blocks::<32>(words);
    swap_blocks::<16>(words);
    swap_blocks::<8>(words);
    swap_blocks::<4>(words);
    swap_blocks::<2>(words);
    swap_blocks::<1>(words);
}
