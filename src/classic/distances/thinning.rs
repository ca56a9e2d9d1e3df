//! The grid's ground, less cells that no shortest route needs.
//!
//! Two kinds of cell can go, unless they are waypoints. Nobody needs to enter a dead end. And a
//! *corner* can be passed on its inner side in as many steps, if no door stands there:
//!
//! ```text
//! # # #        # # # #
//! # x .        # x . .        x can go, as the way by the cells `o` is no longer.
//! # . o        # . # o
//!              # . o o
//! ```
//!
//! Taking these away folds rooms and wide passages down to thin lines, and keeps the distances
//! between waypoints for every key set. That holds after each cell, so the work ends as soon as it
//! no longer pays.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::base::{Budget, Stop, simd};
use crate::classic::waypoints::Waypoints;
use crate::task::{Cell, KeyTask, code};

/// A pass over this many words costs as much as one 2×2 square left in the graph.
const WORDS_PER_SQUARE: usize = 12;
/// A round over this many words costs as much as one more cell of each dead end left in it.
const WORDS_PER_DEAD_END: usize = 8;
const ROUNDS_PER_COUNT: usize = 16;

/// Row and column, counted from 1, so that a border of closed cells lies all round.
pub(super) type Coordinates = [u32; 2];

pub(super) fn coordinates(task: &KeyTask, cell: Cell) -> Coordinates {
    let [row, column] = task.position(cell);
    [row as u32 + 1, column as u32 + 1]
}

/// Where the strips to the west and east of one begin. The first and last may as well meet, since
/// their outer columns are closed.
#[inline(always)]
pub(super) fn strips_beside(top: usize, height: usize, words: usize) -> [usize; 2] {
    [
        if top == 0 { words } else { top } - height,
        if top + height == words { 0 } else { top + height },
    ]
}

/// Sets of cells, a bit each. The words run down the first 64 columns, then down the next.
pub(super) struct Ground {
    /// The words in one such strip.
    pub height: usize,
    pub open: Vec<u64>,
    pub doors: Vec<u64>,
    pub waypoints: Vec<u64>,
}

impl Ground {
    pub fn thinned(waypoints: &Waypoints, budget: &mut Budget) -> Result<Self, Stop> {
        let task = waypoints.task;
        let height = task.rows().next_multiple_of(4) + 2;
        let words = height * (task.columns() + 2).div_ceil(64);
        let mut ground = Self {
            height,
            open: budget.filled(0, words)?,
            doors: budget.filled(0, words)?,
            waypoints: budget.filled(0, words)?,
        };
        let locate = |&cell: &Cell| {
            let [row, column] = coordinates(task, cell);
            (column as usize / 64 * height + row as usize, 1u64 << (column % 64))
        };
        for (word, bit) in waypoints.cells.iter().chain(waypoints.exits).map(locate) {
            ground.waypoints[word] |= bit;
        }
        simd::vectorised!(simd => {
            ground.draw(simd, task, budget)?;
            // A further start may stand for an arrow or a portal, which is no surer a way than a door.
            for (word, bit) in waypoints.starts()[1..].iter().map(locate) {
                ground.doors[word] |= bit;
            }
            ground.cut_corners(budget)?;
            ground.fill_dead_ends(simd, budget)
        })?;
        Ok(ground)
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, task: &KeyTask, budget: &mut Budget) -> Result<(), Stop> {
        let (height, stride) = (self.height, task.stride());
        for (strip, left) in (0..stride).step_by(64).enumerate() {
            budget.work(2 * height)?;
            let (rows, inside) = (
                strip * height + 1..strip * height + 1 + task.rows(),
                simd::low_bits(stride - left),
            );
            let mut first = task.cell([0, left]) - 1;
            for (open, doors) in self.open[rows.clone()].iter_mut().zip(&mut self.doors[rows]) {
                let codes = simd::load(simd, task.codes(), first, code::WALL);
                *open = !code::are_solid(codes).to_bitmask() & inside;
                *doors = codes.simd_ge(code::DOOR).to_bitmask() & inside;
                first += stride;
            }
        }
        Ok(())
    }

    /// For each cell of a word, the bit of the cell so many rows down and columns to the right.
    #[inline(always)]
    fn shifted(&self, set: &[u64], word: usize, down: isize, right: isize) -> u64 {
        let strip = |strips: isize| {
            let word = word.wrapping_add_signed(strips * self.height as isize + down);
            set.get(word).copied().unwrap_or(0)
        };
        match right {
            0 => strip(0),
            1.. => strip(0) >> right | strip(1) << (64 - right),
            _ => strip(0) << -right | strip(-1) >> (64 + right),
        }
    }

    #[inline(always)]
    fn cut_corners(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut squares = self.squares();
        let mut gain = squares;
        while gain * WORDS_PER_SQUARE >= self.open.len() {
            self.cut_corners_toward::<1, 1>(budget)?;
            self.cut_corners_toward::<-1, -1>(budget)?;
            self.cut_corners_toward::<1, -1>(budget)?;
            self.cut_corners_toward::<-1, 1>(budget)?;
            let left = self.squares();
            (squares, gain) = (left, squares - left);
        }
        Ok(())
    }

    /// The open blocks of two cells by two, but for those that lie across two strips.
    #[inline(always)]
    fn squares(&self) -> usize {
        let upright = self.open.iter().zip(&self.open[1..]).map(|(upper, lower)| upper & lower);
        upright.map(|pairs| (pairs & pairs >> 1).count_ones() as usize).sum()
    }

    /// Takes away the corners and dead ends that open toward one diagonal. Each that goes makes
    /// the next a corner, so one pass in that direction clears a whole room.
    #[inline(always)]
    fn cut_corners_toward<const DOWN: isize, const RIGHT: isize>(
        &mut self,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (height, strips) = (self.height, self.open.len() / self.height);
        let nth =
            |way: isize, index: usize, len: usize| if way > 0 { index } else { len - 1 - index };
        for strip in 0..strips {
            budget.work(4 * height)?;
            for row in 0..height {
                let word = nth(RIGHT, strip, strips) * height + nth(DOWN, row, height);
                self.open[word] &= !self.corners::<DOWN, RIGHT>(word);
            }
        }
        Ok(())
    }

    /// The cells of a word that can go, one after another. Offsets count toward the diagonal.
    #[inline(always)]
    fn corners<const DOWN: isize, const RIGHT: isize>(&self, word: usize) -> u64 {
        let at = |set: &[u64], down, right| self.shifted(set, word, down * DOWN, right * RIGHT);
        let open = |down, right| at(&self.open, down, right);
        let plain = |down, right| open(down, right) & !at(&self.doors, down, right);
        let mut edge = open(0, 0) & !open(-1, 0) & !self.waypoints[word];
        let mut gone = edge & !open(0, -1);
        if gone == 0 {
            return 0;
        }
        let sides = open(-1, 1) | open(1, -1) | open(1, 1);
        let sides = sides | at(&self.waypoints, 0, 1) | at(&self.waypoints, 1, 0);
        let round_a_pillar = !sides & plain(1, 2) & plain(2, 1) & plain(2, 2);
        edge &= !(open(1, 0) & open(0, 1)) | plain(1, 1) | round_a_pillar;
        gone &= edge;
        for span in [1, 2, 4, 8, 16, 32] {
            let onward = |cells: u64| if RIGHT > 0 { cells << span } else { cells >> span };
            gone |= onward(gone) & edge;
            edge &= onward(edge);
        }
        gone
    }

    /// Shortens all dead ends at once, by a cell a round.
    #[inline(always)]
    fn fill_dead_ends<S: Simd>(&mut self, simd: S, budget: &mut Budget) -> Result<(), Stop> {
        let mut before = budget.filled(0, self.open.len())?;
        loop {
            budget.work(ROUNDS_PER_COUNT * before.len() / 2)?;
            for _ in 0..ROUNDS_PER_COUNT {
                std::mem::swap(&mut before, &mut self.open);
                match before.len() == self.height {
                    true => self.shorten::<S, false>(simd, &before),
                    false => self.shorten::<S, true>(simd, &before),
                }
            }
            let gone = before.iter().zip(&self.open).map(|(old, new)| (old ^ new).count_ones());
            if gone.sum::<u32>() as usize * WORDS_PER_DEAD_END < before.len() {
                return Ok(());
            }
        }
    }

    /// Keeps those of the cells `before` that are waypoints or have two neighbours.
    #[inline(always)]
    fn shorten<S: Simd, const WIDE: bool>(&mut self, simd: S, before: &[u64]) {
        let height = self.height;
        for strip in 0..if WIDE { before.len() / height } else { 1 } {
            let top = strip * height;
            let rows = |first: usize| before[first..][..height - 2].as_chunks::<4>().0;
            let (above, here, below) = (rows(top), rows(top + 1), rows(top + 2));
            let [west, east] =
                if WIDE { strips_beside(top, height, before.len()) } else { [top; 2] };
            let (west, east) = (rows(west + 1), rows(east + 1));
            let waypoints = self.waypoints[top + 1..][..height - 2].as_chunks::<4>().0;
            let after = self.open[top + 1..][..height - 2].as_chunks_mut::<4>().0;
            for index in 0..after.len() {
                let load = |rows: &[[u64; 4]]| u64x4::load_array(simd, rows[index]);
                let (up, down, cells) = (load(above), load(below), load(here));
                let (mut left, mut right) = (cells << 1, cells >> 1);
                if WIDE {
                    (left, right) = (left | load(west) >> 63, right | load(east) << 63);
                }
                let has_two = (up & down) | (left & right) | ((up | down) & (left | right));
                after[index] = (cells & has_two | load(waypoints)).to_array();
            }
        }
    }
}
