//! A cell as one byte, and sets of key kinds as one word.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::Direction;

/// A kind of key, 0 to 63. Its name is in the maze.
pub(crate) type Kind = u8;

/// A set of kinds: bit `k` stands for kind `k`.
pub(crate) type Kinds = u64;

/// The indices of a word's set bits, lowest first.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A cell's byte. The top two bits give the class and the low six the kind:
/// `01kkkkkk` is a key, `10kkkkkk` a door and `11kkkkkk` a locked exit.
pub(crate) type Code = u8;

pub(crate) const FLOOR: Code = 0;
pub(crate) const WALL: Code = 1;
/// The border round the grid. Unlike a wall, it cannot be broken.
pub(crate) const OUTSIDE: Code = 2;
/// Only in a draft: a maze lists its starts, and has floor there.
pub(crate) const START: Code = 3;
/// Only in a draft, like [`START`].
pub(crate) const WALKER: Code = 4;
pub(crate) const EXIT: Code = 5;
pub(crate) const PORTAL: Code = 6;
/// The maze has a list of the cell's things.
pub(crate) const THINGS: Code = 7;
/// Plus the [`Direction`].
pub(crate) const ONE_WAY: Code = 8;
/// Plus the kind.
pub(crate) const KEY: Code = 64;
/// Plus the kind.
pub(crate) const DOOR: Code = 128;
/// Plus the kind.
pub(crate) const LOCKED_EXIT: Code = 192;

#[inline]
pub(crate) fn is_key(code: Code) -> bool {
    code & 192 == KEY
}

/// True of locked exits too.
#[inline]
pub(crate) fn is_door(code: Code) -> bool {
    code >= DOOR
}

/// True of locked exits too.
#[inline]
pub(crate) fn is_exit(code: Code) -> bool {
    code == EXIT || code >= LOCKED_EXIT
}

/// The kind of a key or door.
#[inline]
pub(crate) fn kind(code: Code) -> Kind {
    code & 63
}

/// The kind of a key or door, as a set.
#[inline]
pub(crate) fn kind_bit(code: Code) -> Kinds {
    1 << kind(code)
}

/// The kind of a key, as a set; empty for any other tile.
#[inline]
pub(crate) fn key_in(code: Code) -> Kinds {
    if is_key(code) { kind_bit(code) } else { 0 }
}

/// The kind of a door, as a set; empty for any other tile.
#[inline]
pub(crate) fn door_in(code: Code) -> Kinds {
    if is_door(code) { kind_bit(code) } else { 0 }
}

/// Which of 64 cells are walls or the border.
#[inline(always)]
pub(crate) fn are_solid<S: Simd>(codes: u8x64<S>) -> mask8x64<S> {
    codes.simd_eq(WALL) | codes.simd_eq(OUTSIDE)
}

#[inline]
pub(crate) fn arrow(code: Code) -> Option<Direction> {
    (code & !3 == ONE_WAY).then(|| Direction::ALL[usize::from(code & 3)])
}

/// Where a code stands among some. It skips 64 at a time, as it is meant for rare ones.
pub(crate) fn find(codes: &[Code], wanted: Code) -> impl Iterator<Item = usize> + Clone {
    let has_it = move |run: &[Code]| run.iter().fold(false, |has, &code| has | (code == wanted));
    let runs = (0..).step_by(64).zip(codes.chunks(64)).filter(move |run| has_it(run.1));
    runs.flat_map(move |(first, run)| {
        (first..first + run.len()).filter(move |&at| codes[at] == wanted)
    })
}
