//! Where each cell stands in the text.

use super::plain::Shifts;
use crate::{Error, Place, Position};

/// The places of a maze's cells, by their index in reading order.
///
/// Cells nearly always stand evenly apart, so one run serves a whole row.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    runs: Vec<Run>,
    cells: u32,
}

/// Input is at most 1 GiB, so every figure fits in 32 bits.
#[derive(Clone, Copy, Debug)]
struct Run {
    first_cell: u32,
    /// Line and column.
    start: [u32; 2],
    /// From one cell to the next, wrapping.
    step: [u32; 2],
}

impl Run {
    #[inline]
    fn at(&self, cell: u32) -> [u32; 2] {
        let count = cell - self.first_cell;
        [0, 1].map(|axis| self.start[axis].wrapping_add(self.step[axis].wrapping_mul(count)))
    }
}

impl Places {
    /// Records the next cell.
    #[inline]
    pub fn push(&mut self, place: Place) {
        let (cell, here) = (self.cells, [place.line as u32, place.column as u32]);
        self.cells += 1;
        match self.runs.last_mut() {
            Some(run) if run.at(cell) == here => {}
            Some(run) if run.first_cell + 1 == cell => {
                run.step = [0, 1].map(|axis| here[axis].wrapping_sub(run.start[axis]));
            }
            _ => self.runs.push(Run { first_cell: cell, start: here, step: [0, 1] }),
        }
    }

    /// Records cells that stand side by side.
    pub fn push_row(&mut self, place: Place, cells: usize) {
        let start = [place.line as u32, place.column as u32];
        self.runs.push(Run { first_cell: self.cells, start, step: [0, 1] });
        self.cells += cells as u32;
    }

    /// Gives an error about a cell that cell's place.
    pub fn locate(&self, error: Error, columns: usize) -> Error {
        let [row, column] = error.position().unwrap_or_default();
        self.get(row * columns + column).into_iter().fold(error, Error::with_place)
    }

    fn get(&self, cell: usize) -> Option<Place> {
        let cell = u32::try_from(cell).ok().filter(|&cell| cell < self.cells)?;
        let run = self.runs[self.runs.partition_point(|run| run.first_cell <= cell) - 1];
        let [line, column] = run.at(cell).map(|figure| figure as usize);
        Some(Place { line, column })
    }
}

/// From cells to places.
#[derive(Clone, Debug)]
pub(super) enum Locator {
    /// A row is a line and a cell is a character.
    Clean { lines_above: usize },
    /// Places in the text with its characters folded, and the way back from there.
    Recorded(Places, Shifts),
}

impl Locator {
    pub fn place(&self, [row, column]: Position, columns: usize) -> Option<Place> {
        match self {
            Self::Clean { lines_above } => {
                Some(Place { line: lines_above + row + 1, column: column + 1 })
            }
            Self::Recorded(places, shifts) => {
                places.get(row * columns + column).map(|place| shifts.original(place))
            }
        }
    }
}
