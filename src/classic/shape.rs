//! Cheap facts about a maze's shape, by which an engine is chosen. No answer depends on them.

use fearless_simd::prelude::*;

use crate::base::simd;
use crate::task::{KeyTask, code};

/// Counts over the ground, which is all but the walls. Of a large maze they are a sample's.
#[derive(Default)]
pub(super) struct Shape {
    /// The whole grid's cells, walls included.
    area: usize,
    sampled: usize,
    cells: usize,
    /// Pairs of cells that share a side.
    passages: usize,
    /// Blocks of two cells by two.
    squares: usize,
}

impl Shape {
    pub fn of(task: &KeyTask) -> Self {
        Self { area: task.codes().len(), ..simd::vectorised!(simd => Self::count(simd, task)) }
    }

    #[inline(always)]
    fn count<S: Simd>(simd: S, task: &KeyTask) -> Self {
        let (codes, stride, mut shape) = (task.codes(), task.stride(), Self::default());
        for first in (stride..codes.len() - stride).step_by(63 * ((codes.len() >> 17) | 1)) {
            let here = !code::are_solid(simd::load(simd, codes, first, code::WALL)).to_bitmask();
            let below =
                !code::are_solid(simd::load(simd, codes, first + stride, code::WALL)).to_bitmask();
            // The last cell of 64 is only a neighbour.
            let (here, right, across) = (here << 1 >> 1, here >> 1, below >> 1);
            shape.sampled += 63;
            shape.cells += here.count_ones() as usize;
            shape.passages += ((here & right).count_ones() + (here & below).count_ones()) as usize;
            shape.squares += (here & right & below & across).count_ones() as usize;
        }
        shape
    }

    /// Whether it has so few ways round that its graph is small.
    pub fn is_winding(&self) -> bool {
        const FEW_LOOPS: f32 = 0.02;
        if self.area <= 130 * 130 {
            // Folding rooms away would cost a small maze more than it saves.
            return self.loops_per_cell() < FEW_LOOPS && self.cells > 200;
        }
        self.islands_per_cell() * self.scale() < FEW_LOOPS
            && self.area as f32 / self.scale() > 150.0
    }

    /// Whether it is mostly wall, so that ways stray far from the straight line.
    pub fn is_sparse(&self) -> bool {
        2 * self.cells < self.sampled
    }

    /// Whether its passages are mostly one cell wide.
    pub fn is_thin(&self) -> bool {
        self.loops_per_cell() < 0.16
    }

    /// Whether little is left once its rooms are folded to lines.
    pub fn folds_well(&self) -> bool {
        let (islands, scale) = (self.islands_per_cell(), self.scale());
        islands < 0.02 && islands * scale < 0.1 && scale < 50.0
    }

    /// A tree has one passage fewer than cells; each passage beyond that makes a loop.
    fn loops_per_cell(&self) -> f32 {
        (self.passages as f32 - self.cells as f32) / self.cells as f32
    }

    /// The loops that go round a wall, and so are left when rooms are folded away.
    fn islands_per_cell(&self) -> f32 {
        self.loops_per_cell() - self.squares as f32 / self.cells as f32
    }

    /// The cells that would become one if the maze were redrawn with passages one cell wide.
    fn scale(&self) -> f32 {
        (self.cells as f32 / (self.cells - self.squares + 1) as f32).powi(2)
    }
}
