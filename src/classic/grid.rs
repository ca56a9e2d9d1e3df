//! A key task's cells as rows and columns, for the engines that move many at once.

use crate::task::{Cell, KeyTask};

impl KeyTask<'_> {
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.arcs.stride
    }

    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.arcs.places / self.stride() - 2
    }

    #[inline]
    pub(crate) fn columns(&self) -> usize {
        self.stride() - 1
    }

    #[inline]
    pub(super) fn cell(&self, [row, column]: [usize; 2]) -> Cell {
        (row + 1) * self.stride() + column
    }

    #[inline]
    pub(super) fn position(&self, cell: Cell) -> [usize; 2] {
        [cell / self.stride() - 1, cell % self.stride()]
    }

    pub(super) fn manhattan_distance(&self, a: Cell, b: Cell) -> u32 {
        let (a, b) = (self.position(a), self.position(b));
        (a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])) as u32
    }
}
