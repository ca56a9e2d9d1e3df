//! Why a piece of work ended with no result.

use std::fmt;

use super::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The engine found that the task does not suit it.
    Declined,
    OutOfRation,
    /// Another engine, running beside it, has the answer.
    Overtaken,
    Limit(Limit),
}

impl Stop {
    pub const MEMORY: Self = Self::Limit(Limit::Memory);
    pub const TIME: Self = Self::Limit(Limit::Time);
    pub const INTERNAL_ERROR: Self = Self::Limit(Limit::InternalError);
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        if limit == Limit::Effort { Self::OutOfRation } else { Self::Limit(limit) }
    }
}

/// For a stop that no other engine took over from.
impl From<Stop> for Limit {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Limit(limit) => limit,
            Stop::OutOfRation => Self::Effort,
            Stop::Declined | Stop::Overtaken => Self::InternalError,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Declined => f.write_str("declined"),
            Self::OutOfRation => f.write_str("ran out of its ration"),
            Self::Overtaken => f.write_str("was overtaken"),
            Self::Limit(limit) => write!(f, "met the {limit} limit"),
        }
    }
}
