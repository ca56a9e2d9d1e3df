//! What the playground needs beyond the API: painting a level, and walking it.

use crate::base::Budget;
#[cfg(feature = "draw")]
pub use crate::draw::board::{Board, Overlay, board};
use crate::game::Game;
use crate::game::play_move;
use crate::prove::spaces::Wins;
use crate::solve::with_least_breaks;
use crate::task::Play;
use crate::{Error, Level, Limit, Limits, Position, Reader, Reading, Route};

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

/// After how many of a route's moves the level can no longer be won, if it ever comes to that.
/// Where the fewest breaks are sought, only a win with so few counts.
pub fn steps_to_loss(level: &Level, route: &Route, limits: &Limits) -> Result<Option<u64>, Limit> {
    let budget = &mut Budget::new(limits);
    let settled = level.minimises_breaks.then(|| with_least_breaks(level, budget)).transpose()?;
    let game = Game::new(settled.as_ref().unwrap_or(level), budget)?;
    let mut wins = Wins::new(&game, budget)?;
    let mut can_win_after = |steps: u64| -> Result<bool, Limit> {
        let mut play = Play::from(game.start.clone());
        let mut moves = route.moves().take(steps as usize);
        let is_legal = moves.all(|next| play_move(&game, &mut play, next).is_ok());
        Ok(is_legal && wins.can_win(&game.without_tricks(&play.state), budget)?)
    };
    if can_win_after(route.steps())? {
        return Ok(None);
    }
    // What is lost stays lost, so bisection finds the moment.
    let (mut earliest, mut lost) = (0, route.steps());
    while earliest < lost {
        let middle = earliest.midpoint(lost);
        if can_win_after(middle)? {
            earliest = middle + 1;
        } else {
            lost = middle;
        }
    }
    Ok(Some(lost))
}
