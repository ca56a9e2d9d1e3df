//! The grid as 8×8 blocks, each a word: bit `8 * row + column`.
//!
//! A block of padding ends each row of blocks, and a row of them lies above and below.

use fearless_simd::prelude::*;

use crate::base::{Budget, Stop, simd};
use crate::classic::waypoints::Waypoints;
use crate::task::{Cell, KeyTask, Kinds, bits, code};

pub(super) const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
pub(super) const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// All but walls.
    pub ground: u64,
    /// The waypoints, but for the first start.
    pub marks: u64,
    /// Where this block's doors are in [`Blocks::doors`], or 0.
    doors: u32,
    /// Its row of blocks, from 0 below the padding. Kept here to spare a division.
    pub row: u32,
}

pub(in crate::classic) struct Blocks<'a> {
    pub(super) task: &'a KeyTask<'a>,
    /// Blocks from one row of blocks to the next.
    pub(super) stride: usize,
    pub(super) blocks: Vec<Block>,
    /// For each block with doors, a word for each kind of door in the maze.
    doors: Vec<u64>,
    /// Each kind's place among those words.
    ranks: [u8; 64],
    pub(super) door_blocks: Vec<u32>,
}

impl<'a> Blocks<'a> {
    pub fn new(waypoints: &Waypoints<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let task = waypoints.task;
        let stride = task.columns().div_ceil(8) + 1;
        let mut blocks = Self {
            task,
            stride,
            blocks: budget.filled(Block::default(), stride * (task.rows().div_ceil(8) + 2))?,
            doors: vec![0],
            ranks: [0; 64],
            door_blocks: Vec::new(),
        };
        (0..).zip(bits(task.door_kinds)).for_each(|(rank, kind)| blocks.ranks[kind] = rank);
        simd::vectorised!(simd => blocks.draw(simd, budget))?;
        for &cell in waypoints.cells[1..].iter().chain(waypoints.exits) {
            let (block, bit) = blocks.locate(cell);
            blocks.blocks[block].marks |= bit;
        }
        Ok(blocks)
    }

    /// Draws eight blocks at a time, from 64 cells of each of their rows.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, budget: &mut Budget) -> Result<(), Stop> {
        let task = self.task;
        let kinds = task.door_kinds.count_ones() as usize;
        for top in (0..task.rows()).step_by(8) {
            for left in (0..task.columns()).step_by(64) {
                budget.work(32)?;
                let inside = simd::low_bits(task.columns() - left);
                let (mut ground, mut doors) = ([0; 8], [0; 8]);
                for row in 0..8.min(task.rows() - top) {
                    let codes =
                        simd::load(simd, task.codes(), task.cell([top + row, left]), code::WALL);
                    ground[row] = !codes.simd_eq(code::WALL).to_bitmask() & inside;
                    doors[row] = codes.simd_ge(code::DOOR).to_bitmask() & inside;
                }
                let first = (top / 8 + 1) * self.stride + left / 8;
                let count = 8.min(self.stride - 1 - left / 8);
                for (block, ground) in
                    self.blocks[first..first + count].iter_mut().zip(transpose(ground))
                {
                    (block.ground, block.row) = (ground, top as u32 / 8);
                }
                if doors == [0; 8] {
                    continue;
                }
                for (index, doors) in
                    transpose(doors).into_iter().enumerate().filter(|block| block.1 != 0)
                {
                    let at = self.doors.len();
                    self.blocks[first + index].doors =
                        u32::try_from(at).map_err(|_| Stop::MEMORY)?;
                    budget.push(&mut self.door_blocks, (first + index) as u32)?;
                    budget.reserve(&mut self.doors, kinds)?;
                    self.doors.resize(at + kinds, 0);
                    let corner = task.cell([top, left + 8 * index]);
                    for bit in bits(doors) {
                        let kind =
                            code::kind(task.codes()[corner + bit / 8 * task.stride() + bit % 8]);
                        self.doors[at + usize::from(self.ranks[usize::from(kind)])] |= 1 << bit;
                    }
                }
            }
        }
        Ok(())
    }

    /// A cell's block, and its bit there.
    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> (usize, u64) {
        self.locate_position(self.task.position(cell))
    }

    #[inline]
    pub(super) fn locate_position(&self, [row, column]: [usize; 2]) -> (usize, u64) {
        ((row / 8 + 1) * self.stride + column / 8, 1 << (row % 8 * 8 + column % 8))
    }

    /// The block's doors of these kinds, all of which must be kinds of door in the maze.
    #[inline]
    pub(super) fn doors(&self, block: &Block, kinds: Kinds) -> u64 {
        if block.doors == 0 {
            return 0;
        }
        let doors = &self.doors[block.doors as usize..];
        bits(kinds).fold(0, |all, kind| all | doors[usize::from(self.ranks[kind])])
    }

    /// The four blocks next to one, each with the cells that are a step from `cells`.
    #[inline]
    pub(super) fn spill(&self, block: usize, cells: u64) -> [(usize, u64); 4] {
        [
            (block - self.stride, cells << 56),
            (block + self.stride, cells >> 56),
            (block - 1, (cells & LEFT_EDGE) << 7),
            (block + 1, (cells & RIGHT_EDGE) >> 7),
        ]
    }

    /// Each block's walls. The padding and all else outside the grid are not walls.
    pub(super) fn walls(&self, budget: &mut Budget) -> Result<Vec<u64>, Stop> {
        let mut walls = budget.filled(0, self.blocks.len())?;
        for top in (0..self.task.rows()).step_by(8) {
            let rows = simd::low_bits(8 * (self.task.rows() - top));
            for left in (0..self.task.columns()).step_by(8) {
                let columns = simd::low_bits(8.min(self.task.columns() - left)) * LEFT_EDGE;
                let block = self.locate_position([top, left]).0;
                walls[block] = rows & columns & !self.blocks[block].ground;
            }
        }
        Ok(walls)
    }
}

/// The cells of a block that are a step from `cells`.
#[inline]
pub(super) fn beside(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !LEFT_EDGE) >> 1 | (cells & !RIGHT_EDGE) << 1
}

/// Swaps byte `j` of word `i` with byte `i` of word `j`.
#[inline(always)]
fn transpose(mut words: [u64; 8]) -> [u64; 8] {
    for (span, low) in
        [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for index in 0..8 {
            if index & span == 0 {
                let swapped = (words[index] >> (8 * span) ^ words[index + span]) & low;
                words[index] ^= swapped << (8 * span);
                words[index + span] ^= swapped;
            }
        }
    }
    words
}
