//! A* over (cell, keys, breaks used), 64 cells at a time.
//!
//! States are expanded by *f-value*: the steps taken plus the [`Heuristic`]'s distance still to go.
//! That distance changes by at most one a step, so f-values never fall along a route, and a state
//! is first met by a shortest way to it. Steps toward the target keep the f-value, so within a
//! block they are all taken at once, by shifting a word until it no longer changes.
//!
//! A cell is skipped if it was reached no later with at least the same keys and no more breaks
//! used, since whatever could follow here could follow there.

use super::backtrace::{Backtrace, ExpansionLog};
use super::blocks::Blocks;
use super::heuristic::{Heuristic, StepCosts};
use super::layers::{self, Layers};
use super::open_list::{BlockCells, OpenList, Priority};
use crate::base::{Budget, Stop};
use crate::classic::thresholds::Thresholds;
use crate::task::{Cell, Direction, Kinds, bits};

/// The textbook search visits about this many cells in the time of one round of expansions with
/// breaks, and this many more for each expansion.
const CELLS_PER_ROUND: usize = 8;
const CELLS_PER_EXPANSION: usize = 2;

/// Where a search begins, and which way it leans.
#[derive(Clone, Copy)]
pub(in crate::classic) struct Query<'a> {
    pub sources: &'a [Cell],
    pub keys: Kinds,
    /// Ignored with several sources, whose f-values would differ.
    pub targets: &'a [Cell],
}

/// A visit to a waypoint.
#[derive(Clone, Copy)]
pub(in crate::classic) struct Arrival {
    pub cell: Cell,
    pub steps: u64,
    pub keys: Kinds,
    breaks_used: u32,
}

/// What the caller makes of an [`Arrival`].
pub(in crate::classic) enum Action {
    Continue,
    /// Also go on from here with these keys.
    PickUp(Kinds),
    Finish,
}

pub(in crate::classic) struct BlockSearch<'a> {
    blocks: &'a Blocks<'a>,
    breaks: u32,
    /// Binary digits in a cell's spare; see [`layers`].
    digits: usize,
    walls: Vec<u64>,
    layers: Layers,
    open: OpenList,
    log: ExpansionLog,
    log_room: usize,
    /// What is left of [`Thresholds::patience`].
    patience: usize,
    heuristic: Heuristic,
    /// For each row of blocks, then for each column.
    costs: [Vec<StepCosts>; 2],
    /// The entries about to be expanded, merged by block, and the blocks that have any.
    merged: Vec<u64>,
    due: Vec<u32>,
    /// The entries that expansions make: by cost, then the same for those that land on a wall.
    successors: [Successors; 6],
    /// No route that the last run missed is shorter than this.
    pub f_value: u64,
    /// Blocks expanded in the last run.
    pub expansions: usize,
}

/// Entries with room to spare, so that adding one needs no branch.
#[derive(Default)]
struct Successors {
    entries: Vec<BlockCells>,
    len: usize,
}

impl Successors {
    #[inline(always)]
    fn add(&mut self, block: usize, cells: u64) {
        self.entries[self.len] = BlockCells { cells, block: block as u32 };
        self.len += usize::from(cells != 0);
    }

    #[inline]
    fn make_room(&mut self, more: usize, budget: &mut Budget) -> Result<(), Stop> {
        if self.entries.len() < self.len + more {
            let missing = self.len + more - self.entries.len();
            budget.reserve(&mut self.entries, missing)?;
            self.entries.resize(self.len + more, BlockCells::default());
        }
        Ok(())
    }
}

impl<'a> BlockSearch<'a> {
    pub fn new(
        blocks: &'a Blocks<'a>,
        breaks: u32,
        thresholds: Thresholds,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let digits = (breaks + 1).ilog2() as usize + 1;
        let count = blocks.blocks.len();
        Ok(Self {
            blocks,
            breaks,
            digits,
            walls: if breaks > 0 { blocks.walls(budget)? } else { Vec::new() },
            layers: Layers::new(digits * count),
            open: OpenList::default(),
            log: ExpansionLog::default(),
            patience: thresholds.patience,
            // About eight bytes a cell.
            log_room: thresholds.log_room.max(blocks.task.codes().len() / 4),
            heuristic: Heuristic::at(blocks.task, &[]),
            costs: [
                budget.with_capacity(count / blocks.stride)?,
                budget.with_capacity(blocks.stride)?,
            ],
            merged: budget.filled(0, count)?,
            due: budget.filled(0, count + 1)?,
            successors: Default::default(),
            f_value: 0,
            expansions: 0,
        })
    }

    /// Searches until `on_arrival` says to finish, and returns that arrival, or until nothing is
    /// left.
    pub fn run(
        &mut self,
        query: Query,
        on_arrival: &mut dyn FnMut(Arrival) -> Action,
        budget: &mut Budget,
    ) -> Result<Option<Arrival>, Stop> {
        let task = self.blocks.task;
        self.heuristic =
            Heuristic::at(task, if query.sources.len() == 1 { query.targets } else { &[] });
        for (axis, length) in [task.rows(), task.columns()].into_iter().enumerate() {
            budget.work(length)?;
            self.costs[axis].clear();
            self.costs[axis]
                .extend((0..length.div_ceil(8)).map(|index| self.heuristic.costs(axis, index)));
        }
        (self.f_value, self.expansions) =
            (self.heuristic.distance(task.position(query.sources[0])), 0);
        self.layers.clear();
        self.open.clear(self.f_value);
        self.log.clear();
        self.merged.fill(0);
        for &source in query.sources {
            self.open_cell(source, query.keys, 0, budget)?;
        }
        while let Some(priority) = self.open.next_priority() {
            self.f_value = priority.f_value;
            let end = match self.breaks {
                0 => self.expand_all::<false>(priority, on_arrival, budget)?,
                _ => self.expand_all::<true>(priority, on_arrival, budget)?,
            };
            if let Some(end) = end {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// Like [`run`](Self::run), with the source that the way begins at and its steps.
    /// `on_arrival` is asked again when the log is remade, and must answer the same.
    pub fn trace(
        &mut self,
        query: Query,
        on_arrival: &mut dyn FnMut(Arrival) -> Action,
        budget: &mut Budget,
    ) -> Result<Option<(Cell, Vec<Direction>, Arrival)>, Stop> {
        (self.log.room, self.log.last) = (self.log_room, usize::MAX);
        let traced = self.trace_back(query, on_arrival, budget);
        self.log.room = 0;
        traced
    }

    fn trace_back(
        &mut self,
        query: Query,
        on_arrival: &mut dyn FnMut(Arrival) -> Action,
        budget: &mut Budget,
    ) -> Result<Option<(Cell, Vec<Direction>, Arrival)>, Stop> {
        let Some(end @ Arrival { cell, steps, keys, breaks_used }) =
            self.run(query, on_arrival, budget)?
        else {
            return Ok(None);
        };
        let backwards = budget.with_capacity(steps as usize)?;
        let mut backtrace = Backtrace { cell, steps, keys, breaks_used, backwards };
        loop {
            budget.work(self.expansions.min(self.log.room))?;
            backtrace.follow(&self.log, self.blocks, self.heuristic, |layer| {
                self.layers.layers[layer as usize].keys
            });
            if backtrace.steps == 0 {
                backtrace.backwards.reverse();
                return Ok(Some((backtrace.cell, backtrace.backwards, end)));
            }
            self.log.rewind();
            self.run(query, on_arrival, budget)?;
        }
    }

    /// After a run that held one key set and broke no walls: the kinds of door that it passed,
    /// and the shut kinds that it may have come up against.
    pub fn doors_met(&self) -> (Kinds, Kinds) {
        let (blocks, layer) = (self.blocks, &self.layers.layers[0]);
        let (mut unmet, seen) = (blocks.task.door_kinds, &layer.seen);
        for &index in &blocks.door_blocks {
            let (index, block) = (index as usize, &blocks.blocks[index as usize]);
            let near =
                blocks.spill(index, 0).iter().fold(seen[index], |near, next| near | seen[next.0]);
            for kind in bits(if near == 0 { 0 } else { unmet }) {
                let cells = if layer.keys >> kind & 1 == 1 { seen[index] } else { !0 };
                unmet &= !(u64::from(blocks.doors(block, 1 << kind) & cells != 0) << kind);
            }
            if unmet == 0 {
                break;
            }
        }
        let met = blocks.task.door_kinds & !unmet;
        (met & layer.keys, met & !layer.keys)
    }

    /// Puts one cell on the open list for the current f-value.
    fn open_cell(
        &mut self,
        cell: Cell,
        keys: Kinds,
        breaks_used: u32,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let layer = self.layers.for_keys(keys, budget)?;
        let priority = Priority {
            f_value: self.f_value,
            breaks_used,
            keys_lacking: keys.count_zeros(),
            layer,
        };
        let (block, cells) = self.blocks.locate(cell);
        self.open.add(priority, &[BlockCells { cells, block: block as u32 }], budget)
    }

    /// Expands the entries of one priority and all that they lead to for free. Returns `Some` to
    /// end the run.
    fn expand_all<const BREAKS: bool>(
        &mut self,
        priority: Priority,
        on_arrival: &mut dyn FnMut(Arrival) -> Action,
        budget: &mut Budget,
    ) -> Result<Option<Option<Arrival>>, Stop> {
        let mut due = 0;
        while let Some(batch) = self.open.take(priority) {
            merge(batch, &mut self.merged, &mut self.due, &mut due);
        }
        self.successors.iter_mut().for_each(|list| list.len = 0);
        while due > 0 {
            self.expansions += due;
            if BREAKS {
                let cost = CELLS_PER_ROUND + CELLS_PER_EXPANSION * due;
                self.patience = self.patience.checked_sub(cost).ok_or(Stop::Declined)?;
            }
            budget.work(8 * due)?;
            for list in &mut self.successors[..if BREAKS { 6 } else { 3 }] {
                list.make_room(5 * due + 1, budget)?;
            }
            for index in 0..due {
                let block = self.due[index] as usize;
                let cells = self.expand::<BREAKS>(priority, block);
                if BREAKS {
                    self.patience = self.patience.saturating_add(cells.count_ones() as usize);
                }
                if self.log.room > 0
                    && cells != 0
                    && !self.log.note(priority, block, cells, budget)?
                {
                    return Ok(Some(None));
                }
                for bit in bits(cells & self.blocks.blocks[block].marks) {
                    if let Some(end) = self.arrive(priority, block, bit, on_arrival, budget)? {
                        return Ok(Some(Some(end)));
                    }
                }
            }
            due = 0;
            let free = &mut self.successors[0];
            merge(&free.entries[..free.len], &mut self.merged, &mut self.due, &mut due);
            free.len = 0;
        }
        for (index, list) in self.successors.iter().enumerate().filter(|list| list.1.len > 0) {
            let (f_value, breaks_used) =
                (priority.f_value + index as u64 % 3, priority.breaks_used + index as u32 / 3);
            self.open.add(
                Priority { f_value, breaks_used, ..priority },
                &list.entries[..list.len],
                budget,
            )?;
        }
        Ok(None)
    }

    #[cold]
    fn arrive(
        &mut self,
        priority: Priority,
        block: usize,
        bit: usize,
        on_arrival: &mut dyn FnMut(Arrival) -> Action,
        budget: &mut Budget,
    ) -> Result<Option<Arrival>, Stop> {
        let stride = self.blocks.stride;
        let position = [(block / stride - 1) * 8 + bit / 8, block % stride * 8 + bit % 8];
        let arrival = Arrival {
            cell: self.blocks.task.cell(position),
            steps: priority.f_value - self.heuristic.distance(position),
            keys: self.layers.layers[priority.layer as usize].keys,
            breaks_used: priority.breaks_used,
        };
        budget.work(8)?;
        match on_arrival(arrival) {
            Action::Continue => {}
            Action::PickUp(keys) => {
                self.open_cell(arrival.cell, keys, priority.breaks_used, budget)?
            }
            Action::Finish => return Ok(Some(arrival)),
        }
        Ok(None)
    }

    /// Spreads one block's entries and lists the steps that follow. Returns the cells newly seen.
    #[inline(always)]
    fn expand<const BREAKS: bool>(&mut self, priority: Priority, index: usize) -> u64 {
        let (blocks, block) = (self.blocks, &self.blocks.blocks[index]);
        let (digits, spare) =
            if BREAKS { (self.digits, self.breaks + 1 - priority.breaks_used) } else { (1, 1) };
        let digits_of = |block: usize| block * digits..(block + 1) * digits;
        let layers = &mut self.layers.layers[..];
        let layer = &layers[priority.layer as usize];
        let own = layers::at_least(&layer.seen[digits_of(index)], spare);
        let dominated = layer.supersets.iter().fold(own, |dominated, &superset| {
            dominated | layers::at_least(&layers[superset as usize].seen[digits_of(index)], spare)
        });
        let free =
            block.ground & !blocks.doors(block, blocks.task.door_kinds & !layer.keys) & !dominated;
        let walls = if BREAKS { self.walls[index] & !dominated } else { 0 };
        let mut cells = std::mem::take(&mut self.merged[index]) & (free | walls);

        let row = block.row as usize;
        let (rows, columns) =
            (&self.costs[0][row], &self.costs[1][index - (row + 1) * blocks.stride]);
        let step = |cells: u64, cost: usize| {
            (cells & rows.within[0][cost]) >> 8
                | (cells & rows.within[1][cost]) << 8
                | (cells & columns.within[0][cost]) >> 1
                | (cells & columns.within[1][cost]) << 1
        };
        loop {
            let once = cells | step(cells, 0) & free;
            cells = once | step(once, 0) & free;
            if cells == once {
                break;
            }
        }
        let seen = &mut layers[priority.layer as usize].seen[..];
        layers::record(&mut seen[digits_of(index)], (cells | dominated) & !own, spare);

        let may_break = if BREAKS && spare > 1 { !cells } else { 0 };
        for cost in 0..3 {
            if cost > 0 {
                self.successors[cost].add(index, step(cells, cost) & free & !cells);
            }
            if BREAKS {
                self.successors[3 + cost].add(index, step(cells, cost) & walls & may_break);
            }
        }
        let costs = [rows.leaving[0], rows.leaving[1], columns.leaving[0], columns.leaving[1]];
        for ((next, spilt), cost) in blocks.spill(index, cells).into_iter().zip(costs) {
            let unseen = spilt & !layers::at_least(&seen[digits_of(next)], spare);
            self.successors[usize::from(cost)].add(next, unseen & blocks.blocks[next].ground);
            if BREAKS && spare > 1 {
                self.successors[3 + usize::from(cost)].add(next, unseen & self.walls[next]);
            }
        }
        cells
    }
}

#[inline]
fn merge(entries: &[BlockCells], merged: &mut [u64], due: &mut [u32], due_count: &mut usize) {
    for entry in entries {
        let cells = &mut merged[entry.block as usize];
        due[*due_count] = entry.block;
        *due_count += usize::from(*cells == 0);
        *cells |= entry.cells;
    }
}
