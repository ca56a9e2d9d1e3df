//! What every other part stands on. Nothing here knows of mazes.

mod budget;
mod colour;
mod components;
#[cfg(test)]
mod cut;
pub(crate) mod error;
mod limits;
mod lists;
mod matching;
mod place;
mod rng;
pub(crate) mod simd;
mod state_table;
mod stop;
mod words;

pub(crate) use budget::{Budget, without_limits};
pub(crate) use colour::parse_colour;
pub(crate) use components::components;
#[cfg(test)]
pub(crate) use cut::Cut;
pub use error::Error;
pub use limits::{Limit, Limits};
pub(crate) use lists::Lists;
pub(crate) use matching::Matching;
pub use place::{Origin, Place};
pub use rng::Rng;
pub(crate) use state_table::StateTable;
pub(crate) use stop::Stop;
pub use words::count;
pub(crate) use words::quoted_room;
