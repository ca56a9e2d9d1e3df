//! What a search says.

use crate::base::{Limit, Stop};
use crate::task::Route;

/// An exact answer, or word that there is none yet.
///
/// These three are all that can be said of a question, so a `match` needs no other arm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    /// Proved to be the shortest.
    Solved(T),
    /// Proved to have no route.
    Unsolvable,
    /// A limit was reached first.
    Unknown(Unknown),
}

impl<T> Answer<T> {
    /// The result, if the maze was solved.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(result) => Some(result),
            _ => None,
        }
    }

    /// Converts the result of a solved maze.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Solved(result) => Answer::Solved(convert(result)),
            Self::Unsolvable => Answer::Unsolvable,
            Self::Unknown(unknown) => Answer::Unknown(unknown),
        }
    }
}

/// What a search had learnt when a limit stopped it. None of it is the exact answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unknown {
    /// The limit that was reached.
    pub limit: Limit,
    /// The maze is proved winnable. False means only that nothing is proved either way.
    pub proved_winnable: bool,
    /// No route has fewer steps than this.
    pub lower_bound: u64,
    /// The shortest winning route found, which may not be the shortest there is.
    pub best_route: Option<Route>,
}

impl From<Stop> for Unknown {
    fn from(stop: Stop) -> Self {
        Limit::from(stop).into()
    }
}

impl From<Limit> for Unknown {
    fn from(limit: Limit) -> Self {
        Self { limit, proved_winnable: false, lower_bound: 0, best_route: None }
    }
}
