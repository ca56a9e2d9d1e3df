//! Provably shortest routes through grid mazes of keys and doors, and proofs that a level cannot
//! trap its player. An answer is exact, or it is unknown.
//!
//! ```
//! use keymaze::{Answer, Level, Limits, Maze, Rules, Verdict, check, fewest_steps};
//!
//! let maze: Maze = "A.0a.A1".parse()?;
//! let level = Level::new(maze, &Rules::new().consumable(["a"]))?;
//! assert_eq!(fewest_steps(&level, &Limits::new()), Answer::Solved(4));
//!
//! // The only key can also be wasted on the door at the left.
//! let report = check(&level, &Limits::new());
//! assert_eq!(report.verdict, Verdict::SoftLock);
//! assert_eq!(report.soft_lock, Some("RLLL".parse()?));
//! # Ok::<(), keymaze::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Get a [`Maze`] | [`str::parse`], [`Maze::from_tiles`] or [`generate`] |
//! | Make it a [`Level`], which has [`Rules`] | [`Level::new`], or `into` for the plain rules |
//! | Read a level with a [`Legend`], or as a [`Puzzle`] | [`Reader`] |
//! | Read a map from Tiled or LDtk, or join floors | [`Map`], [`Reader::read_maps`] |
//! | Find a shortest [`Route`], or just its length | [`solve`], [`fewest_steps`] |
//! | Find the distance and best moves of every state | [`distances`] |
//! | Replay a route | [`verify`] |
//! | Prove that a level can be won and not lost | [`check`] |
//! | Measure it, or list all its traps | [`check_with`] |
//! | Find proved repairs for one that fails | [`fix`] |
//! | Deal its keys anew, so that it cannot be lost | [`shuffle`] |
//! | Do the same for rooms and passages, with no grid | [`RoomGraph`] |
//! | Solve and check any game that is given as code | [`Game`] |
//! | Draw it, with the `draw` feature | `draw` |
//!
//! The API does no I/O and starts no threads unless its [`Limits`] say so. Its types are `Send` and `Sync`, so a batch can
//! be spread over threads with one shared [`Limits`].

mod base;
mod check;
mod classic;
mod coded;
#[cfg(feature = "draw")]
mod draw;
mod fix;
#[doc(hidden)]
pub mod front;
mod game;
mod generate;
mod maze;
#[doc(hidden)]
pub mod minigrid;
mod prove;
mod read;
mod rooms;
mod search;
mod solve;
mod task;
#[cfg(test)]
mod testing;

pub use base::{Error, Limit, Limits, Origin, Place};
pub use check::{
    Finding, FindingCode, Measures, Questions, Report, Severity, Verdict, check, check_with,
};
pub use coded::{Game, GameDistances, GameReport};
#[cfg(feature = "draw")]
pub use draw::{Format, Picture, Subject, draw, draw_meanings};
pub use fix::{Edit, EditAction, Fix, Repairs, fix, fix_with, shuffle};
pub use game::{Level, Passage, Replay, ReplayVerdict, Room, RoomGraph, Rules, Tricks, verify};
pub use generate::{Family, generate};
pub use maze::{Condition, Maze, Position, Things, Tile};
pub use prove::{Answer, Unknown};
pub use read::{GraphBuilder, Legend, Map, Puzzle, Reader, Reading, Warning, decode};
pub use rooms::{GraphAnswer, GraphReplay, GraphRoute};
pub use solve::{Distance, Distances, distances, fewest_steps, solve};
pub use task::{Direction, Goal, Move, Route};

/// The manual's Rust examples, run as tests.
#[cfg(all(doctest, feature = "draw"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/show.md")]
struct Manual;
