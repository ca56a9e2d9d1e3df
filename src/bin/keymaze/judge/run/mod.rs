//! Running someone's program.
//!
//! The judge never starts the program itself. Each thread of the [`pool`] has a [`watcher`], a
//! second `keymaze` process that does. That has three uses. A child's peak memory starts at its
//! parent's, and a watcher is small. A watcher ends its program's whole [`process_tree`] of processes after
//! each run. And it does so too when its pipe closes, even if the judge was killed outright.

mod connection;
mod pool;
mod process_tree;
mod signals;
pub mod watcher;

use std::time::Duration;

pub use pool::{Pool, locked};
use serde::{Deserialize, Serialize};
pub use signals::{catch_signals, is_interrupted};

use super::case::Case;
use crate::diagnostic::Diagnostic;

/// A program that prints more than this is stopped.
pub const MOST_OUTPUT: usize = 1 << 20;
/// A program that grows past this and past its own limit is stopped, where that can be seen, before
/// it swamps the machine.
pub const MOST_MEMORY: u64 = 2 << 30;

/// What a watcher is told with each input.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Request {
    time_limit: Duration,
    most_memory: u64,
    /// The input comes through a pipe, which shows whether it was read. It must be short.
    is_piped: bool,
}

/// What it answers.
#[derive(Serialize, Deserialize)]
enum Reply {
    Ran(Run),
    /// Both with the system's words.
    NotStarted(String),
    InputNotStored(String),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// With status 0.
    Finished,
    /// With words for the status or the signal.
    Crashed(String),
    TimedOut,
    OutputLimit,
    OutOfMemory,
}

/// One run of the program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub end: End,
    /// Both are cut in the middle if they are long.
    pub out: String,
    pub err: String,
    pub time: Duration,
    /// The most that this run, or an earlier one under the same watcher, held at once.
    pub peak_memory: Option<u64>,
    /// Only known of input that came through a pipe.
    pub left_input_unread: bool,
}

/// Why a run gave no result.
#[derive(Debug)]
pub enum Abort {
    /// Its result is no longer wanted.
    Cancelled,
    /// Ctrl-C.
    Interrupted,
    Failed(Box<Diagnostic>),
}

impl From<Diagnostic> for Abort {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(Box::new(diagnostic))
    }
}

/// A run, with its case and the right answer.
#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub expected: String,
    pub run: Run,
    /// It came to its end, but after the time limit.
    pub is_late: bool,
    pub is_over_memory: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
}

impl Trial {
    pub fn got(&self) -> &str {
        self.run.out.trim()
    }

    /// Whatever time and memory it took.
    pub fn is_right(&self) -> bool {
        self.run.end == End::Finished
            && self.got().lines().map(str::trim_end).eq(self.expected.lines())
    }

    pub fn verdict(&self) -> Verdict {
        match self.run.end {
            End::Finished | End::OutputLimit if !self.is_right() && !self.is_late => {
                Verdict::WrongAnswer
            }
            _ if self.is_over_memory => Verdict::MemoryLimit,
            _ if self.is_late => Verdict::TimeLimit,
            End::TimedOut => Verdict::TimeLimit,
            End::Finished => Verdict::Accepted,
            _ => Verdict::RuntimeError,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// An endless search meets one limit or the other, by chance.
    pub fn was_stopped(&self) -> bool {
        matches!(self.run.end, End::TimedOut | End::OutOfMemory)
    }

    pub fn fails_like(&self, other: &Self) -> bool {
        let kind = |trial: &Self| std::mem::discriminant(&trial.run.end);
        !self.is_right() && (kind(self) == kind(other) || self.was_stopped() && other.was_stopped())
    }
}
