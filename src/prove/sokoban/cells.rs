//! A set of the cells of a small grid, a bit for each.

use std::ops::{BitAnd, BitOr, BitXor};

use crate::task::bits;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cells<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn one(bit: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    #[inline(always)]
    pub fn bits(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| bits(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// By fewer than 64 bits.
    #[inline(always)]
    pub fn raised(self, by: usize) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> (64 - by) } else { 0 };
        Self(std::array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    #[inline(always)]
    pub fn lowered(self, by: usize) -> Self {
        let carry = |word: usize| self.0.get(word + 1).map_or(0, |next| next << (64 - by));
        Self(std::array::from_fn(|word| self.0[word] >> by | carry(word)))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Cells<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);
