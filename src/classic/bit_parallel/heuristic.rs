//! The distance to a rectangle, as if there were no walls.
//!
//! A step's reduced *cost* is 1 plus the change in that distance: 0 toward the rectangle, 1 within
//! its span, and 2 away from it.

use super::blocks::LEFT_EDGE;
use crate::task::{Cell, KeyTask};

/// The rectangle, as first and last row, then first and last column.
#[derive(Clone, Copy)]
pub(in crate::classic) struct Heuristic([[usize; 2]; 2]);

/// The costs along one axis, for a row or a column of blocks. Index 0 is up or left.
#[derive(Clone, Copy, Default)]
pub(super) struct StepCosts {
    /// By direction and cost, the cells from which such a step stays in the block.
    pub within: [[u64; 3]; 2],
    /// By direction, the cost for leaving the block.
    pub leaving: [u8; 2],
}

impl Heuristic {
    /// The rectangle round the targets. With none it is the whole grid, and every cost is 1.
    pub fn at(task: &KeyTask, targets: &[Cell]) -> Self {
        if targets.is_empty() {
            return Self([[0, task.rows()], [0, task.columns()]]);
        }
        let mut spans = [[usize::MAX, 0]; 2];
        for &target in targets {
            for (span, at) in spans.iter_mut().zip(task.position(target)) {
                *span = [span[0].min(at), span[1].max(at)];
            }
        }
        Self(spans)
    }

    #[inline]
    fn gap(self, axis: usize, at: usize) -> usize {
        self.0[axis][0].saturating_sub(at) + at.saturating_sub(self.0[axis][1])
    }

    #[inline]
    pub(super) fn distance(self, [row, column]: [usize; 2]) -> u64 {
        (self.gap(0, row) + self.gap(1, column)) as u64
    }

    /// The costs for the `index`th row (axis 0) or column (axis 1) of blocks.
    pub(super) fn costs(self, axis: usize, index: usize) -> StepCosts {
        let mut costs = StepCosts::default();
        for offset in 0..8 {
            let at = 8 * index + offset;
            let line = if axis == 0 { 0xff << (8 * offset) } else { LEFT_EDGE << offset };
            for (way, next) in [at.saturating_sub(1), at + 1].into_iter().enumerate() {
                let cost = 1 + self.gap(axis, next) - self.gap(axis, at);
                match offset == 7 * way {
                    true => costs.leaving[way] = cost as u8,
                    false => costs.within[way][cost] |= line,
                }
            }
        }
        costs
    }
}
