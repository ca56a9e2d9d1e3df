//! What the command, the Python package and other front ends share: options, result records and
//! batches. It is public only so that they can reach it: it is no part of the API, and may change.
#![allow(missing_docs)]

pub mod batch;
pub mod fix;
pub mod graphs;
pub mod options;
pub mod playground;
pub mod puzzles;
pub mod records;
pub mod shuffle;
pub mod warnings;

mod korean;
mod loss;
mod maps;

pub use crate::base::{Rng, count};
pub use crate::read::{FileKind, only_level};
pub use korean::korean;
pub use maps::{from_start, place, read_part, reads, select_levels, with_makers_names};

#[cfg(feature = "draw")]
pub use crate::draw::terminal::text_columns;
