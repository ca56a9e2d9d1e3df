//! The cells that the search has yet to expand, in the order in which it must.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Budget, Stop};

/// Some cells of one block.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockCells {
    pub cells: u64,
    pub block: u32,
}

/// What a batch of entries has in common. The fields are in order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// Steps taken plus the heuristic's distance still to go.
    pub f_value: u64,
    pub breaks_used: u32,
    /// More keys go first, so that they can spare the others an expansion.
    pub keys_lacking: u32,
    pub layer: u32,
}

#[derive(Default)]
pub(super) struct OpenList {
    /// No cost is over 2, so only three f-values have entries at a time.
    entries: [Vec<BlockCells>; 3],
    batches: BinaryHeap<Reverse<(Priority, usize, usize)>>,
    f_value: u64,
}

impl OpenList {
    pub fn clear(&mut self, f_value: u64) {
        self.entries.iter_mut().for_each(Vec::clear);
        self.batches.clear();
        self.f_value = f_value;
    }

    pub fn add(
        &mut self,
        priority: Priority,
        batch: &[BlockCells],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let entries = &mut self.entries[(priority.f_value % 3) as usize];
        budget.reserve(entries, batch.len())?;
        entries.extend_from_slice(batch);
        budget.push_heap(
            &mut self.batches,
            Reverse((priority, entries.len() - batch.len(), entries.len())),
        )
    }

    pub fn next_priority(&mut self) -> Option<Priority> {
        let priority = self.batches.peek()?.0.0;
        while self.f_value < priority.f_value {
            self.entries[(self.f_value % 3) as usize].clear();
            self.f_value += 1;
        }
        Some(priority)
    }

    /// Takes one of the priority's batches, if any is left.
    pub fn take(&mut self, priority: Priority) -> Option<&[BlockCells]> {
        let &Reverse((_, start, end)) = self.batches.peek().filter(|next| next.0.0 == priority)?;
        self.batches.pop();
        Some(&self.entries[(priority.f_value % 3) as usize][start..end])
    }
}
