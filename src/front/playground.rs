//! What the playground needs beyond the API: painting a level, and walking it.

pub use super::loss::steps_to_loss;
use crate::Level;
#[cfg(feature = "draw")]
pub use crate::draw::board::{Board, Overlay};
#[cfg(feature = "draw")]
pub use crate::read::paint::{Canvas, Stroke};

/// The level with its goal settled, so that `check` and `fix` judge the game that `solve` plays.
pub fn as_played(level: &Level) -> Level {
    let mut level = level.clone();
    level.goal_is_guessed = false;
    level
}
