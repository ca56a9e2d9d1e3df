//! Thin walls, doors and gates, which stand between two cells of a floor.

use std::collections::BTreeMap;

use super::floor::Floor;
use super::placing::Grid;
use super::shape::Spot;
use crate::Direction;
use crate::maze::{Thing, Value};

/// What is on each step down or right, each thing after its piece.
pub(super) type Edges = BTreeMap<[Spot; 2], Vec<(usize, Thing)>>;

/// The cells at the ends of a step, each with its side that the step crosses.
fn ends(grid: Grid, [from, to]: [Spot; 2]) -> impl Iterator<Item = (usize, Direction)> {
    let way = if from[0] < to[0] { Direction::Down } else { Direction::Right };
    let ends = [(from, way), (to, way.opposite())].into_iter();
    ends.filter_map(move |(spot, side)| Some((grid.index(spot, [0; 2])?, side)))
}

pub(super) fn touches(grid: Grid, step: [Spot; 2]) -> bool {
    ends(grid, step).next().is_some()
}

impl Floor {
    /// Gives the things of each edge to a cell beside it. This comes last, so that they neither make
    /// floor of an empty cell nor go when a piece replaces what is in it.
    pub(super) fn put_on_sides(&mut self, edges: Edges) {
        for (step, things) in edges {
            // A plain wall is left plain, as it is quicker to search.
            let end = ends(self.grid, step).min_by_key(|&(cell, _)| self.stack(cell).has("wall"));
            let Some((cell, side)) = end else { continue };
            let mut stack = self.stack(cell).clone();
            for (piece, mut thing) in things {
                thing.fields.push(("side", Value::Sides(vec![side])));
                // At the front, as the things of an empty cell have no pieces.
                stack.things.insert(0, thing);
                stack.pieces.insert(0, piece);
            }
            self.set(cell, stack);
        }
    }
}
