//! Seeded random numbers that are the same on every platform.
//!
//! Only the raw PCG64 stream comes from a crate, and the PCG reference fixes that. How it is
//! turned into choices is stated here, because generated mazes must never change.

// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

pub struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), u128::from_be_bytes(*b"keys, doors, way")))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        assert!(bound > 0, "there is no number below zero");
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
