//! The open list of the search over key orders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::problem::Problem;
use super::tree::{NO_WAY, Node, SearchTree, State};
use crate::base::{Budget, Stop};
use crate::task::bits;

/// A lower bound on the whole tour, then the kinds that it lacks so that ties go deep, then its node.
type Entry = (Reverse<u64>, u32);

const LACKING_BITS: u32 = 7;

/// The tours that have yet to be grown, most promising first.
pub(super) struct Queue {
    heap: BinaryHeap<Entry>,
    /// Entries that are not in the heap yet. A search that never has to turn back never sorts them.
    unsorted: Vec<Entry>,
    /// The newest entry that is as promising as the one it came from, and so goes next.
    tied: Option<Entry>,
    /// The fewest steps that each state is known to be reached in.
    best: FxHashMap<State, u64>,
}

impl Queue {
    pub fn new(tree: &SearchTree, budget: &mut Budget) -> Result<Self, Stop> {
        budget.take(4096)?;
        let mut queue = Self {
            heap: BinaryHeap::new(),
            unsorted: Vec::with_capacity(56),
            tied: None,
            best: FxHashMap::with_capacity_and_hasher(28, <_>::default()),
        };
        queue.push(&tree.nodes[0], 0, 0, budget)?;
        Ok(queue)
    }

    #[inline]
    pub fn improves(&self, state: State, steps: u64) -> bool {
        self.best.get(&state).is_none_or(|&best| steps < best)
    }

    /// Queues the most promising of a tour's candidates that improves on what is known. The next is
    /// queued when that one is taken.
    ///
    /// `bounds` runs from what is proved for every tour to the steps of the tour to beat.
    #[inline]
    pub fn push_best(
        &mut self,
        tree: &mut SearchTree,
        parent: u32,
        mut among: Range<usize>,
        bounds: Range<u64>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        while let Some(mut child) = tree.best_child(parent, among, budget)? {
            if child.total() < bounds.end && self.improves(child.state(), child.steps) {
                let index = u32::try_from(tree.nodes.len()).map_err(|_| Stop::MEMORY)?;
                self.push(&child, index, bounds.start, budget)?;
                return budget.push(&mut tree.nodes, child);
            }
            if child.total() >= bounds.end && child.steps < NO_WAY {
                break;
            }
            among = child.take_siblings();
        }
        Ok(())
    }

    /// Whether a queued node has not been dominated since.
    #[inline]
    pub fn is_best(&self, node: &Node) -> bool {
        self.best
            .get(&node.state())
            .is_none_or(|&best| node.steps + u64::from(!node.is_exact) <= best)
    }

    /// No tour is shorter than `floor`, a bound that was already proved for its beginning.
    #[inline]
    pub fn push(
        &mut self,
        node: &Node,
        index: u32,
        floor: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if node.is_exact {
            budget.reserve_entry(&mut self.best)?;
            let best = self.best.entry(node.state()).or_insert(u64::MAX);
            if node.steps >= *best {
                return Ok(());
            }
            *best = node.steps;
        }
        self.enqueue(node, index, floor, budget)
    }

    /// Whether the same places were reached no later with one more kind.
    pub fn is_dominated(&self, node: &Node, problem: &Problem) -> bool {
        bits(problem.attainable & !node.found).any(|kind| {
            self.best
                .get(&(node.found | 1 << kind, node.at))
                .is_some_and(|&best| best <= node.steps)
        })
    }

    #[inline]
    pub fn enqueue(
        &mut self,
        node: &Node,
        index: u32,
        floor: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let lacking = if node.has_won { 0 } else { node.found.count_zeros() + 1 };
        let entry = (Reverse(node.total().max(floor) << LACKING_BITS | u64::from(lacking)), index);
        let waiting = if node.total() <= floor { self.tied.replace(entry) } else { Some(entry) };
        waiting.map_or(Ok(()), |entry| budget.push(&mut self.unsorted, entry))
    }

    #[inline]
    pub fn pop(&mut self, budget: &mut Budget) -> Result<Option<(u64, u32)>, Stop> {
        if self.tied.is_none() {
            self.unsorted
                .drain(..)
                .try_for_each(|entry| budget.push_heap(&mut self.heap, entry))?;
        }
        let next = self.tied.take().or_else(|| self.heap.pop());
        Ok(next.map(|(Reverse(rank), index)| (rank >> LACKING_BITS, index)))
    }
}
