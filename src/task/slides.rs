//! How far each slide goes before anything could change it, so that a search need not play it.

use super::operator::does;
use super::{Cell, Direction, Task};
use crate::base::{Budget, Stop};

impl Task {
    /// Of a walker who arrives this way: a later cell of the slide, and the way of arriving there.
    #[inline]
    pub(super) fn further_on(&self, cell: Cell, way: Direction) -> (Cell, Direction) {
        match self.slides.get(4 * cell + way as usize) {
            None | Some(0) => (cell, way),
            Some(&end) => (end as Cell / 4, Direction::ALL[end as usize % 4]),
        }
    }

    pub(super) fn derive_slides(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let is_fixed = self.facts.does & does::CARRY != 0
            && !self.facts.is_opaque
            && !self.counters.crates.exists();
        if !is_fixed || u32::try_from(4 * self.arcs.places).is_err() {
            return Ok(());
        }
        let only_carries =
            |cell: Cell| self.stack(cell).does & !(does::BAR | does::CUT) == does::CARRY;
        let (mut ends, mut path) = (budget.filled(0, 4 * self.arcs.places)?, Vec::new());
        for first in self.furnished().filter(|&cell| only_carries(cell)) {
            for way in Direction::ALL {
                let (mut at, mut arrival) = (4 * first + way as usize, (first, way));
                // A slide that never ends stops here where it meets itself.
                while ends[at] == 0 {
                    budget.work(4)?;
                    budget.push(&mut path, at)?;
                    ends[at] = at as u32;
                    let Some(way) = self.carried(&self.start, arrival.0, arrival.1) else { break };
                    let next = self.arcs.neighbours(arrival.0)[way as usize];
                    if only_carries(next) && !self.is_barred(arrival.0, way) {
                        (at, arrival) = (4 * next + way as usize, (next, way));
                    }
                }
                let end = ends[at];
                path.drain(..).for_each(|at| ends[at] = end);
            }
        }
        self.slides = ends;
        Ok(())
    }
}
