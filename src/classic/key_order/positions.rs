//! The point that each walker stands on, as one word.

use super::problem::Point;
use crate::base::{Budget, StateTable, Stop};

/// A field for each walker or, if those do not fit a word, the number of a longer list of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Positions(u64);

pub(super) struct Packer {
    /// The bits in a field.
    width: usize,
    /// The lists that do not fit a word, and room for one more.
    crowds: Option<(StateTable, Vec<u64>)>,
}

impl Packer {
    pub fn new(walkers: usize, points: usize) -> Self {
        let width = (points.ilog2() as usize + 1).next_power_of_two();
        let words = (walkers * width).div_ceil(64);
        Self { width, crowds: (words > 1).then(|| (StateTable::new(words), vec![0; words])) }
    }

    #[inline]
    pub fn pack(&mut self, at: &[Point], budget: &mut Budget) -> Result<Positions, Stop> {
        let fields =
            |at: &[Point]| at.iter().rfold(0, |word, &point| word << self.width | point as u64);
        let Some((table, words)) = &mut self.crowds else { return Ok(Positions(fields(at))) };
        budget.work(at.len())?;
        words.iter_mut().zip(at.chunks(64 / self.width)).for_each(|(word, at)| *word = fields(at));
        Ok(Positions(table.insert(words, budget)?.0 as u64))
    }

    #[inline]
    pub fn point(&self, Positions(packed): Positions, walker: usize) -> Point {
        let bit = walker * self.width;
        let word =
            self.crowds.as_ref().map_or(packed, |(table, _)| table.get(packed as usize)[bit / 64]);
        (word >> (bit % 64) & ((1 << self.width) - 1)) as Point
    }

    #[inline]
    pub fn unpack(&self, positions: Positions, at: &mut [Point]) {
        at.iter_mut().enumerate().for_each(|(walker, at)| *at = self.point(positions, walker));
    }
}
