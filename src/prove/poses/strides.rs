//! Steps that need no state, and which poses are worth going on from.
//!
//! One pose *outdoes* another if it allows every step that the other does, and leads by each to a
//! pose that again outdoes the other's. It then gets to every cell, and to every rest, as soon.

use crate::base::{Budget, Stop};
use crate::task::{
    AT_REST, Cell, Direction, FREE, Forecast, Permits, Pose, Poses, State, Task, Turn,
};

/// With more poses than this, or than there are cells, comparing them costs more than it saves.
const MOST_COMPARED: usize = 1 << 13;
const PAGE_CELLS: usize = 32;

/// Where a walker is, and in which pose.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub cell: u32,
    pub pose: Pose,
}

pub(super) enum Stride {
    Refused,
    To(Spot),
    Restarts,
    /// It has to be played.
    Varies,
}

pub(super) struct Strides<'t> {
    pub task: &'t Task,
    pub poses: &'t Poses,
    /// By cell and way, once they are asked for.
    forecasts: Vec<[Option<Forecast>; 4]>,
    /// For each pose, so many words with a bit for each that it outdoes. Empty if they are too many.
    outdone: Vec<u64>,
    words: usize,
}

impl<'t> Strides<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        let poses = task.poses.as_ref().ok_or(Stop::Declined)?;
        let (forecasts, words) =
            (budget.filled([None; 4], task.arcs.places)?, poses.turns.len().div_ceil(64));
        let outdone = if poses.turns.len() > MOST_COMPARED.min(task.arcs.places) {
            Vec::new()
        } else {
            compare(&poses.turns, words, budget)?
        };
        Ok(Self { task, poses, forecasts, outdone, words })
    }

    #[inline(always)]
    pub fn step(&mut self, from: Spot, way: Direction, permits: Permits) -> Stride {
        let (task, cell) = (self.task, from.cell as Cell);
        let forecast =
            *self.forecasts[cell][way as usize].get_or_insert_with(|| task.forecast(cell, way));
        let turn = &self.poses.turns[from.pose as usize][way as usize];
        let cell_ahead = task.arcs.neighbours(cell)[way as usize] as u32;
        match forecast {
            Forecast::Refused => Stride::Refused,
            Forecast::Senses => Stride::Varies,
            _ if turn.permits & permits == 0 && !task.makes_room(turn, cell, way, permits) => {
                Stride::Refused
            }
            Forecast::Varies => Stride::Varies,
            Forecast::Moves => Stride::To(Spot { cell: cell_ahead, pose: turn.to }),
            Forecast::Rests => Stride::To(Spot { cell: cell_ahead, pose: AT_REST }),
            Forecast::Restarts => Stride::Restarts,
        }
    }

    /// Puts the walker there. At the default spot it is nowhere, and the state is then a *layer*.
    #[inline]
    pub fn put(&self, state: &mut State, spot: Spot) {
        self.task.place(state, 0, spot.cell as Cell);
        state.set(self.poses.field, spot.pose.into());
    }

    /// Leaves a layer.
    #[inline]
    pub fn lift(&self, state: &mut State) -> Spot {
        let spot =
            Spot { cell: self.task.counters.walker(state, 0) as u32, pose: self.task.pose(state) };
        self.put(state, Spot::default());
        spot
    }
}

/// Begins with every pair, and strikes pairs out until all that are left hold.
fn compare(turns: &[[Turn; 4]], words: usize, budget: &mut Budget) -> Result<Vec<u64>, Stop> {
    let (mut outdone, mut has_changed) = (budget.filled(u64::MAX, turns.len() * words)?, true);
    let bit = |one: usize, other: usize| (one * words + other / 64, 1 << (other % 64));
    let asked = |turn: &Turn| turn.clearances.iter().fold(turn.permits, |all, it| all | it.permit);
    let asked = Vec::from_iter(turns.iter().map(|row| row.each_ref().map(asked)));
    while std::mem::take(&mut has_changed) {
        for one in (0..turns.len()).rev() {
            budget.work(turns.len())?;
            for other in (0..turns.len()).rev().filter(|&other| other != one) {
                let follows = |way: usize| {
                    let (turn, asked) = (&turns[one][way], asked[other][way]);
                    let (word, mask) = bit(turn.to as usize, turns[other][way].to as usize);
                    asked == 0
                        || ((turn.permits & FREE != 0 || asked & !turn.permits == 0)
                            && outdone[word] & mask != 0)
                };
                let (word, mask) = bit(one, other);
                if outdone[word] & mask != 0 && !(0..4).all(follows) {
                    outdone[word] &= !mask;
                    has_changed = true;
                }
            }
        }
    }
    Ok(outdone)
}

/// For each cell of some layers, the poses that were met there or outdone.
#[derive(Default)]
pub(super) struct Seen {
    /// By layer and run of cells: one more than where its page begins in `words`, or 0.
    pages: Vec<usize>,
    words: Vec<u64>,
    in_use: Vec<usize>,
}

impl Seen {
    #[inline(always)]
    fn page(strides: &Strides, layer: u32, spot: Spot) -> usize {
        layer as usize * (strides.forecasts.len() / PAGE_CELLS + 1)
            + spot.cell as usize / PAGE_CELLS
    }

    #[inline(always)]
    pub fn has_met(&self, strides: &Strides, layer: u32, spot: Spot) -> bool {
        let word = spot.cell as usize % PAGE_CELLS * strides.words + spot.pose as usize / 64;
        let first = self.pages.get(Self::page(strides, layer, spot)).copied().unwrap_or(0);
        first != 0 && self.words[first - 1 + word] >> (spot.pose % 64) & 1 == 1
    }

    /// Says whether the spot is worth going on from.
    #[inline(always)]
    pub fn meet(
        &mut self,
        strides: &Strides,
        layer: u32,
        spot: Spot,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.add::<false>(strides, layer, spot, budget)
    }

    /// The same, or with `IS_EXACT` as if it outdid no other.
    #[inline(always)]
    pub fn add<const IS_EXACT: bool>(
        &mut self,
        strides: &Strides,
        layer: u32,
        spot: Spot,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if self.has_met(strides, layer, spot) {
            return Ok(false);
        }
        let (page, pose, words) =
            (Self::page(strides, layer, spot), spot.pose as usize, strides.words);
        if self.pages.get(page).is_none_or(|&first| first == 0) {
            self.add_page(page, words, budget)?;
        }
        let first = self.pages[page] - 1 + spot.cell as usize % PAGE_CELLS * words;
        if IS_EXACT || strides.outdone.is_empty() {
            self.words[first + pose / 64] |= 1 << (pose % 64);
        } else {
            (0..words).for_each(|at| self.words[first + at] |= strides.outdone[pose * words + at]);
        }
        Ok(true)
    }

    #[inline(never)]
    fn add_page(&mut self, page: usize, words: usize, budget: &mut Budget) -> Result<(), Stop> {
        let more = (page + 1).saturating_sub(self.pages.len());
        budget.reserve(&mut self.pages, more)?;
        budget.reserve(&mut self.words, PAGE_CELLS * words)?;
        budget.push(&mut self.in_use, page)?;
        self.pages.resize(self.pages.len() + more, 0);
        self.pages[page] = self.words.len() + 1;
        self.words.resize(self.words.len() + PAGE_CELLS * words, 0);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.in_use.drain(..).for_each(|page| self.pages[page] = 0);
        self.words.clear();
    }
}
