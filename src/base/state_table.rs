//! A set of states, each a fixed number of words, numbered in the order they were added.

use crate::base::{Budget, Stop};

const EMPTY: u64 = u64::MAX;

pub(crate) struct StateTable {
    width: usize,
    words: Vec<u64>,
    /// Open addressing. A slot is a hash's top half above a state's number, so that most misses
    /// and all regrowth leave `words` untouched.
    slots: Vec<u64>,
    len: usize,
}

#[inline]
fn hash(state: &[u64]) -> u64 {
    let mix = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    state.iter().fold(0x243f_6a88_85a3_08d3, mix) >> 32
}

impl StateTable {
    pub fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), slots: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.words[number * self.width..][..self.width]
    }

    /// A state's number, or else the slot where it belongs.
    #[inline]
    fn probe(&self, state: &[u64], hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at] != EMPTY {
            let number = self.slots[at] as u32 as usize;
            if self.slots[at] >> 32 == hash && self.get(number).iter().eq(state) {
                return Ok(number);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[inline]
    pub fn find(&self, state: &[u64]) -> Option<usize> {
        if self.len == 0 { None } else { self.probe(state, hash(state)).ok() }
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &[u64], budget: &mut Budget) -> Result<(usize, bool), Stop> {
        debug_assert_eq!(state.len(), self.width);
        if self.len * 2 >= self.slots.len() {
            self.grow(budget)?;
        }
        let hash = hash(state);
        match self.probe(state, hash) {
            Ok(number) => Ok((number, false)),
            Err(at) => {
                self.words.extend_from_slice(state);
                self.slots[at] = hash << 32 | self.len as u64;
                self.len += 1;
                Ok((self.len - 1, true))
            }
        }
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let size = (self.slots.len() * 2).max(64);
        if size > 1 << 31 {
            return Err(Stop::MEMORY);
        }
        budget.reserve(&mut self.words, (size / 2 - self.len).saturating_mul(self.width))?;
        // The old slots are freed, so only the growth stays counted.
        let mut slots = budget.scope(|budget| budget.filled(EMPTY, size))?;
        budget.take((size - self.slots.len()) * size_of::<u64>())?;
        for piece in self.slots.chunks(1 << 12) {
            budget.work(piece.len())?;
            for &slot in piece.iter().filter(|&&slot| slot != EMPTY) {
                let mut at = (slot >> 32) as usize & (size - 1);
                while slots[at] != EMPTY {
                    at = (at + 1) & (size - 1);
                }
                slots[at] = slot;
            }
        }
        self.slots = slots;
        Ok(())
    }
}
