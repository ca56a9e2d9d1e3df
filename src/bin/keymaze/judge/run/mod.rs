//! Running someone's program.
//!
//! The judge never starts the program itself. Each thread of the [`pool`] has a [`warden`], a
//! second `keymaze` process that does. That has three uses. A child's peak memory starts at its
//! parent's, and a warden is small. A warden ends its program's whole [`tree`] of processes after
//! each run. And it does so too when its pipe closes, even if the judge was killed outright.

mod link;
mod pool;
mod tree;
pub mod warden;

use std::time::Duration;

pub use pool::{Pool, catch_interrupts, is_interrupted, locked};

use super::case::Case;
use crate::diagnostic::Diagnostic;

/// A program that prints more than this is stopped.
pub const MOST_OUTPUT: usize = 1 << 20;
/// A program that grows past this is stopped, where that can be seen, before it swamps the machine.
pub const MOST_MEMORY: u64 = 2 << 30;

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// With status 0.
    Finished,
    /// With words for the status or the signal.
    Crashed(String),
    TimedOut,
    Flooded,
    OutOfMemory,
}

/// One run of the program.
#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    /// Both are cut in the middle if they are long.
    pub out: String,
    pub err: String,
    pub time: Duration,
    /// The most that this run, or an earlier one under the same warden, held at once.
    pub peak_memory: Option<u64>,
}

/// Why a run gave no result.
#[derive(Debug)]
pub enum Halt {
    /// Its result is no longer wanted.
    Cancelled,
    /// Ctrl-C.
    Interrupted,
    Broken(Box<Diagnostic>),
}

impl From<Diagnostic> for Halt {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Broken(Box::new(diagnostic))
    }
}

/// A run, with its case and the right answer.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub expected: i64,
    pub run: Run,
}

impl Trial {
    pub fn got(&self) -> &str {
        self.run.out.trim()
    }

    pub fn passed(&self) -> bool {
        self.run.end == End::Finished && self.got() == self.expected.to_string()
    }

    /// An endless search meets one limit or the other, by chance.
    pub fn ran_away(&self) -> bool {
        matches!(self.run.end, End::TimedOut | End::OutOfMemory)
    }

    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |trial: &Self| std::mem::discriminant(&trial.run.end);
        !self.passed() && (kind(self) == kind(other) || self.ran_away() && other.ran_away())
    }
}
