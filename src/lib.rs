//! Provably shortest routes through grid mazes of keys and doors.

mod check;
#[cfg(feature = "draw")]
mod draw;
mod error;
mod generate;
mod limits;
mod maze;
mod read;
mod route;
mod rules;
mod simd;
mod solve;
#[cfg(test)]
mod testing;

pub use check::{Finding, FindingCode, Report, Severity, Verdict, check};
#[cfg(feature = "draw")]
pub use draw::{Format, Picture, Subject, draw};
pub use error::{Error, Place};
pub use generate::{Family, generate};
pub use limits::{Limit, Limits};
pub use maze::{Direction, Maze, Position, Tile};
pub use read::{Legend, Puzzle, Reader, Reading, Warning, decode};
pub use route::{Move, Replay, ReplayVerdict, Route, verify};
pub use rules::{Goal, Level, Rules};
pub use solve::{Answer, Unknown, fewest_steps, solve};
