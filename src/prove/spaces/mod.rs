//! Any task as a state space for the general searches.
//!
//! [`Steps`] has a move for each step. [`Actions`] skips the walking in between, and is what
//! `solve` and `check` search. A [`RelaxedPlay`] proves some states lost with no search at all.

mod actions;
mod ground;
mod legs;
mod pushes;
mod region;
mod relaxed;
mod rooms;
mod steps;
#[cfg(test)]
mod tests;
mod toggles;
mod walks;
mod wins;

pub(crate) use actions::{Action, Actions, Detail};
pub(super) use pushes::plates_demanded;
pub(crate) use relaxed::RelaxedPlay;
pub(crate) use rooms::{Rooms, Trail};
pub(crate) use steps::{EachPassage, Steps};
pub(crate) use wins::{Coverage, Reduced, Wins};
