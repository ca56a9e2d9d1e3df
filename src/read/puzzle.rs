//! Other puzzles, with their own input and their own way to count.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Place};

/// A wall-breaking puzzle: `0` is floor, `1` is wall, and the way runs from top left to bottom
/// right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Baekjoon 2206: `N M`, then the rows. One break.
    Boj2206,
    /// Baekjoon 14442: `N M K`, then the rows. K breaks.
    Boj14442,
    /// LeetCode 1293: a JSON grid, then `k`, the number of breaks.
    Leetcode1293,
}

impl Puzzle {
    /// What the puzzle's judge expects for a shortest route of that many steps.
    ///
    /// The Baekjoon puzzles count the cells on the route, which is one more.
    pub fn answer(self, steps: u64) -> u64 {
        steps.saturating_add(u64::from(self != Self::Leetcode1293))
    }

    /// The breaks that the puzzle allows, given the figure that its input has for them.
    pub(super) fn breaks(self, given: Option<(i128, Place)>) -> Result<u64, Error> {
        let missing = |help| Error::new("the number of breaks is missing").with_help(help);
        match (self, given) {
            (Self::Boj2206, _) => Ok(1),
            (_, Some((..0, place))) => {
                Err(Error::new("the number of breaks is negative").with_place(place))
            }
            (_, Some((breaks, _))) => Ok(breaks.try_into().unwrap_or(u64::MAX)),
            (Self::Boj14442, None) => {
                Err(missing("begin with the header `N M K`, or give --breaks"))
            }
            (Self::Leetcode1293, None) => {
                Err(missing("put k after the JSON grid, or give --breaks"))
            }
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Boj2206 => "boj-2206",
            Self::Boj14442 => "boj-14442",
            Self::Leetcode1293 => "leetcode-1293",
        })
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut puzzles = [Self::Boj2206, Self::Boj14442, Self::Leetcode1293].into_iter();
        puzzles.find(|puzzle| puzzle.to_string() == name).ok_or_else(|| {
            Error::new(format!("unknown puzzle {name:?}")).with_help(
                "the puzzles are `boj-2206`, `boj-14442` and `leetcode-1293`; Baekjoon 1194, \
                 LeetCode 864 and Advent of Code 2019 day 18 are read without naming a puzzle",
            )
        })
    }
}
