//! The route, read backwards out of a log of the search's expansions.
//!
//! A cell's predecessor was visited no later than the cell itself, so one backward pass over the
//! log finds the whole route. Only the log's last part is kept. When that runs out, the search,
//! which always does the same, is run again to make the part before. Memory thus stays
//! proportional to the maze, however many keys and breaks there are.

use super::blocks::Blocks;
use super::heuristic::Heuristic;
use super::open_list::Priority;
use crate::base::{Budget, Stop};
use crate::task::{Cell, Direction, Kinds, code};

#[derive(Clone, Copy)]
struct Expansion {
    cells: u64,
    f_value: u64,
    block: u32,
    layer: u32,
    breaks_used: u32,
}

#[derive(Default)]
pub(super) struct ExpansionLog {
    expansions: Vec<Expansion>,
    /// The most expansions that are kept; 0 when no route is wanted.
    pub room: usize,
    /// How many expansions came before those.
    dropped: usize,
    /// A run that is only to remake the log ends after this many expansions.
    pub last: usize,
}

impl ExpansionLog {
    pub fn clear(&mut self) {
        self.expansions.clear();
        self.dropped = 0;
    }

    /// Returns whether the search should go on.
    #[inline]
    pub fn note(
        &mut self,
        priority: Priority,
        block: usize,
        cells: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if self.expansions.len() == self.room {
            self.dropped += self.room;
            self.expansions.clear();
        }
        let Priority { f_value, layer, breaks_used, .. } = priority;
        budget.push(
            &mut self.expansions,
            Expansion { cells, f_value, block: block as u32, layer, breaks_used },
        )?;
        Ok(self.dropped + self.expansions.len() != self.last)
    }

    /// Makes the next run end just before the part that is in hand.
    pub fn rewind(&mut self) {
        assert!(
            self.dropped > 0,
            "every expansion but the first has an earlier one that led to it"
        );
        self.last = self.dropped;
    }
}

/// How far back the route has been followed.
pub(super) struct Backtrace {
    pub cell: Cell,
    pub steps: u64,
    /// What the route must hold, and may have used, on arriving at `cell`.
    pub keys: Kinds,
    pub breaks_used: u32,
    pub backwards: Vec<Direction>,
}

impl Backtrace {
    /// Follows the route as far back as the log goes.
    pub fn follow(
        &mut self,
        log: &ExpansionLog,
        blocks: &Blocks,
        heuristic: Heuristic,
        keys_of: impl Fn(u32) -> Kinds,
    ) {
        let task = blocks.task;
        let mut expansions = &log.expansions[..];
        while self.steps > 0 {
            let here = task.codes()[self.cell];
            let keys = self.keys & !code::key_in(here);
            let breaks_used = self.breaks_used - u32::from(here == code::WALL);
            let neighbours = task.neighbours(self.cell);
            let candidates = neighbours.map(|cell| match task.codes()[cell] {
                code::OUTSIDE => (0, 0, 0),
                _ => {
                    let position = task.position(cell);
                    let (block, bit) = blocks.locate_position(position);
                    (block as u32, bit, self.steps - 1 + heuristic.distance(position))
                }
            });
            let way_back = |expansion: &Expansion| {
                let holds = |&(block, bit, f_value): &(u32, u64, u64)| {
                    expansion.block == block
                        && expansion.cells & bit != 0
                        && expansion.f_value == f_value
                };
                let way = candidates.iter().position(holds)?;
                (expansion.breaks_used <= breaks_used && keys & !keys_of(expansion.layer) == 0)
                    .then_some(way)
            };
            let mut earlier = expansions.iter().enumerate().rev();
            let Some((index, way)) =
                earlier.find_map(|(index, expansion)| Some((index, way_back(expansion)?)))
            else {
                return;
            };
            expansions = &expansions[..=index];
            self.backwards.push(Direction::ALL[way].opposite());
            (self.cell, self.steps) = (neighbours[way], self.steps - 1);
            (self.keys, self.breaks_used) =
                (keys_of(expansions[index].layer), expansions[index].breaks_used);
        }
    }
}
