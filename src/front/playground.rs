//! What the playground needs beyond the API: painting a level, and walking it.

pub use super::loss::steps_to_loss;
#[cfg(feature = "draw")]
pub use crate::draw::board::{Board, Overlay, board};
use crate::{Error, Level, Position, Reader, Reading};

/// The level with its goal settled, so that `check` and `fix` judge the game that `solve` plays.
pub fn as_played(level: &Level) -> Level {
    let mut level = level.clone();
    level.goal_is_guessed = false;
    level
}

/// A text level with these symbols on these cells.
pub fn painted(
    reader: &Reader,
    text: &str,
    reading: &Reading,
    strokes: &[(Position, String)],
) -> Result<String, Error> {
    reader.paint(text, reading, strokes)
}
