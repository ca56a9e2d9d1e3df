//! Small mazes as bitboards, where a whole flood takes well under a microsecond.
//!
//! Every step of the flood is exact (see [`wavefront`](super::wavefront)), so the first
//! step that covers a cell is its distance.

use fearless_simd::prelude::*;

use super::wavefront::{BATCH, Batch, BitAddress, CellSet, Half, MOST_NARROW_VECTORS, Wavefront};
use super::{Distances, FAR, FloodCost, Measurement};
use crate::base::{Budget, Stop, simd};
use crate::classic::reachability::{self, Fill, Reachability};
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Cell, Direction, KeyTask, Kinds, bits, code};

const NARROW_COLUMNS: usize = 62;

fn vectors_needed(task: &KeyTask) -> usize {
    match task.rows().div_ceil(8) {
        narrow @ ..=MOST_NARROW_VECTORS if task.columns() <= NARROW_COLUMNS => narrow,
        _ => task.rows().div_ceil(4).max(MOST_NARROW_VECTORS + 1),
    }
}

pub(in crate::classic) fn fits_bitboard(task: &KeyTask) -> bool {
    task.columns() <= 128 && vectors_needed(task) <= 32
}

/// Runs a job on the smallest board that holds a maze which [`fits_bitboard`].
pub(in crate::classic) fn with_bitboard<T>(
    waypoints: &Waypoints,
    budget: &mut Budget,
    job: impl FnOnce(&mut dyn Distances, &mut Budget) -> T,
) -> Result<T, Stop> {
    Ok(match vectors_needed(waypoints.task) {
        ..=2 => job(&mut Bitboard::<2>::new(waypoints, budget)?, budget),
        3..=8 => job(&mut Bitboard::<8>::new(waypoints, budget)?, budget),
        9..=12 => job(&mut Bitboard::<12>::new(waypoints, budget)?, budget),
        13..=22 => job(&mut Bitboard::<22>::new(waypoints, budget)?, budget),
        _ => job(&mut Bitboard::<32>::new(waypoints, budget)?, budget),
    })
}

struct Bitboard<'a, const N: usize> {
    waypoints: &'a Waypoints<'a>,

    /// The doors of each kind in the maze, and where in that list each kind is.
    doors: Vec<CellSet<N>>,
    door_index: [u8; 64],
    /// All but the walls and the doors of the kinds that are `shut`.
    open: CellSet<N>,
    shut: Kinds,
    exits: CellSet<N>,
    /// What a [`Fill`] has covered.
    covered: CellSet<N>,
    /// The last steps of the flood in hand.
    batch: Batch<N>,
    /// One for each start and key, and one for the first exit.
    addresses: Vec<BitAddress>,
    /// The targets that a flood has yet to reach, each with its index among the results.
    pending: Vec<(BitAddress, u32)>,
}

impl<'a, const N: usize> Bitboard<'a, N> {
    const EMPTY: CellSet<N> = [Half::EMPTY; 2];

    fn new(waypoints: &'a Waypoints<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let task = waypoints.task;

        let mut board = Self {
            waypoints,

            doors: budget.filled(Self::EMPTY, task.door_kinds.count_ones() as usize)?,
            door_index: [0; 64],
            open: Self::EMPTY,
            shut: 0,
            exits: Self::EMPTY,
            covered: Self::EMPTY,
            batch: [Half::EMPTY; BATCH],
            addresses: budget.with_capacity(waypoints.cells.len() + 1)?,
            pending: budget.filled(Default::default(), waypoints.cells.len() + 1)?,
        };
        for (index, kind) in (0..).zip(bits(task.door_kinds)) {
            board.door_index[kind] = index;
        }
        simd::vectorised!(simd => board.draw_rows(simd));
        for &cell in waypoints.cells.iter().chain(waypoints.exits.first()) {
            board.addresses.push(board.address(cell));
        }
        for &exit in waypoints.exits {
            board.address(exit).add(&mut board.exits, 1);
        }
        Ok(board)
    }

    #[inline(always)]
    fn draw_rows<S: Simd>(&mut self, simd: S) {
        let task = self.waypoints.task;
        for row in 0..task.rows() {
            for left in (0..task.columns()).step_by(64) {
                let first = task.cell([row, left]);
                let codes = simd::load(simd, task.codes(), first, code::WALL);
                for (parity, codes) in simd::even_and_odd(simd, codes).into_iter().enumerate() {
                    let inside = simd::low_bits((task.columns() - left + 1 - parity) / 2);
                    let ground = (!codes.simd_eq(code::WALL)).to_bitmask() & inside;
                    let address = BitAddress::new::<N>([row, left + parity]);
                    address.add(&mut self.open, ground);
                    for door in bits(codes.simd_ge(code::DOOR).to_bitmask() & inside) {
                        let kind = code::kind(task.codes()[first + 2 * door + parity]);
                        let index = usize::from(self.door_index[usize::from(kind)]);
                        address.add(&mut self.doors[index], 1 << door);
                    }
                }
            }
        }
    }

    fn address(&self, cell: Cell) -> BitAddress {
        BitAddress::new::<N>(self.waypoints.task.position(cell))
    }

    /// Opens these kinds and shuts the others. From one flood to the next, few change.
    #[inline(always)]
    fn set_doors(&mut self, open: Kinds) {
        let shut = self.waypoints.task.door_kinds & !open;
        for kind in bits(shut ^ std::mem::replace(&mut self.shut, shut)) {
            let doors = &self.doors[usize::from(self.door_index[kind])];
            for (open, doors) in self.open.iter_mut().zip(doors) {
                open.merge(doors, |open, doors| open ^ doors);
            }
        }
    }

    /// A wavefront from one cell. Its first step is put in the batch as step 1.
    #[inline(always)]
    fn start_flood<S: Simd>(
        &mut self,
        simd: S,
        source: BitAddress,
        open: Kinds,
    ) -> Wavefront<S, N> {
        self.set_doors(open);
        let mut sources = Self::EMPTY;
        source.add(&mut sources, 1);
        let wavefront = Wavefront::new(simd, &sources, &self.open);
        wavefront.store(&mut self.batch[1]);
        wavefront
    }

    /// Whether step `index` of the batch covers an exit.
    #[inline(always)]
    fn covers_exit(&self, index: usize) -> bool {
        let exits = self.exits[1 - index % 2].0.as_flattened();
        let covered = self.batch[index].0.as_flattened().iter().zip(exits);
        covered.fold(0, |common, (covered, exits)| common | covered & exits) != 0
    }

    /// Returns the batches taken.
    #[inline(always)]
    fn measure_with<S: Simd>(
        &mut self,
        simd: S,
        source: BitAddress,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
    ) -> usize {
        let (mut waiting, mut exit) = (0, None);
        for (index, (&target, result)) in targets.iter().zip(results.iter_mut()).enumerate() {
            *result = Measurement { steps: FAR, doors: open, shut: !open };
            match self.waypoints.cells_of(target) {
                [_] => {
                    self.pending[waiting] = (self.addresses[target], index as u32);
                    waiting += 1;
                }
                _ => exit = Some(index),
            }
        }
        let mut wavefront = self.start_flood(simd, source, open);
        let mut taken = u32::from(source.colour);
        // The wavefront of an odd source starts a step on, and that step is in no batch.

        let beside = |address: BitAddress| address.colour == 0 && address.read(&self.batch[1]) == 1;
        for index in (0..waiting).rev() {
            if beside(self.pending[index].0) {
                results[self.pending[index].1 as usize].steps = taken;
                waiting -= 1;
                self.pending.swap(index, waiting);
            }
        }
        if let Some(index) = exit.take_if(|_| self.covers_exit(1)) {
            results[index].steps = taken;
        }
        let mut growing = true;
        while growing && (waiting > 0 || exit.is_some()) {
            growing = wavefront.advance(&self.open, &mut self.batch);
            taken += BATCH as u32;
            let pending = &mut self.pending[..waiting];
            for index in (0..pending.len()).rev() {
                let (address, result) = pending[index];
                if address.is_in(&self.batch) {
                    let last_step = taken - u32::from(address.colour);
                    results[result as usize].steps =
                        last_step + 2 - 2 * address.count_in(&self.batch);
                    waiting -= 1;
                    pending[index] = pending[waiting];
                }
            }
            let reached = |index: &usize| self.covers_exit(*index);
            if let Some(result) = exit.take_if(|_| (BATCH - 2..BATCH).any(|last| reached(&last))) {
                let first = (0..BATCH).find(reached).unwrap_or(BATCH);
                results[result].steps = taken + 1 + first as u32 - BATCH as u32;
            }
        }
        taken as usize / BATCH
    }

    /// The flood after each step from 0 on, or from 1 on for an odd source, until it has `to`.
    #[inline(always)]
    fn history<S: Simd>(
        &mut self,
        simd: S,
        source: BitAddress,
        open: Kinds,
        to: &[Cell],
        budget: &mut Budget,
    ) -> Result<Vec<Half<N>>, Stop> {
        let mut wavefront = self.start_flood(simd, source, open);
        let mut history = budget.with_capacity(1 + 8 * BATCH)?;
        history.push(self.batch[1]);
        let mut growing = true;
        while growing {
            growing = wavefront.advance(&self.open, &mut self.batch);
            budget.reserve(&mut history, BATCH)?;
            history.extend_from_slice(&self.batch);
            growing &= !match to {
                &[cell] => self.address(cell).is_in(&self.batch),
                _ => (BATCH - 2..BATCH).any(|last| self.covers_exit(last)),
            };
        }
        Ok(history)
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, open: Kinds) -> usize {
        self.set_doors(open);
        let mut wavefront = Wavefront::new(simd, &self.covered, &self.open);
        let mut batches = 1;
        while wavefront.advance(&self.open, &mut self.batch) {
            batches += 1;
        }
        for (covered, last) in self.covered.iter_mut().zip(self.batch.iter().rev()) {
            covered.merge(last, |covered, last| covered | last);
        }
        batches
    }
}

impl<const N: usize> Fill for Bitboard<'_, N> {
    fn drain(&mut self) {
        self.covered = Self::EMPTY;
    }

    fn fill(&mut self, sources: &[Cell], open: Kinds, budget: &mut Budget) -> Result<(), Stop> {
        let codes = self.waypoints.task.codes();
        for &cell in sources.iter().filter(|&&cell| code::door_in(codes[cell]) & !open == 0) {
            self.address(cell).add(&mut self.covered, 1);
        }
        budget.work(N * simd::vectorised!(simd => self.fill_with(simd, open)))
    }

    fn covers(&self, cell: Cell) -> bool {
        let address = self.address(cell);
        address.read(&self.covered[usize::from(address.colour)]) == 1
    }
}

impl<const N: usize> Distances for Bitboard<'_, N> {
    fn flood_cost(&self) -> FloodCost {
        FloodCost::Cheap
    }

    fn reachability(&mut self, budget: &mut Budget) -> Result<Reachability, Stop> {
        reachability::by_filling(self, self.waypoints, budget)
    }

    fn measure(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let source = self.addresses[from];
        let batches =
            simd::vectorised!(simd => self.measure_with(simd, source, open, targets, results));
        budget.work(N * (batches + 1))
    }

    fn trace(
        &mut self,
        from: Waypoint,
        open: Kinds,
        to: Waypoint,
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop> {
        let (task, source, ends) =
            (self.waypoints.task, self.addresses[from], self.waypoints.cells_of(to));
        let history = simd::vectorised!(simd => self.history(simd, source, open, ends, budget))?;
        let holds = |index: usize, position: [usize; 2]| {
            let inside = position[0] < task.rows() && position[1] < task.columns();
            let address = || BitAddress::new::<N>(position);
            inside
                && usize::from(address().colour) == index % 2
                && address().read(&history[index]) == 1
        };
        let arrival = |index| {
            let mut ends = ends.iter().map(|&cell| task.position(cell));
            ends.find(|&end| holds(index, end)).map(|end| (index, end))
        };
        let first = (history.len() - BATCH - 1..history.len()).find_map(arrival);
        let (last, mut at) = first.expect("the way was measured");
        let start = task.position(self.waypoints.cells[from]);
        let mut backwards = Vec::with_capacity(last + 1);
        for index in (0..last + usize::from(source.colour)).rev() {
            let [row, column] = at;
            let came_from = [
                [row + 1, column],
                [row.wrapping_sub(1), column],
                [row, column + 1],
                [row, column.wrapping_sub(1)],
            ];
            let is_on_the_way = |&position: &[usize; 2]| match index {
                0 => position == start,
                _ => {
                    !position.contains(&usize::MAX)
                        && holds(index - usize::from(source.colour), position)
                }
            };
            let way = came_from.iter().position(is_on_the_way).expect("a flood has no gaps");
            backwards.push(Direction::ALL[way]);
            at = came_from[way];
        }
        backwards.reverse();
        Ok(backwards)
    }
}
