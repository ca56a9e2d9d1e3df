//! The moment at which a play is lost.

use crate::base::Stop;
use crate::task::{AnyMove, Play, State, Task};

/// Of legal moves that end in a lost state: after how many of them the play is lost for good.
///
/// `can_win` is asked of states with tricks shut. Only a trick leads out of a lost state, so
/// bisection finds the moment, after the last trick that ends where the level can be won.
pub(crate) fn moment_of_loss(
    task: &Task,
    moves: &[AnyMove],
    mut can_win: impl FnMut(&State) -> Result<bool, Stop>,
) -> Result<usize, Stop> {
    let (mut earliest, mut latest) = (0, moves.len());
    let mut play = Play::from(task.start.clone());
    for (index, made) in moves.iter().enumerate() {
        let is_trick = made.is_trick(task, &play.state);
        made.make(task, &mut play);
        if is_trick && index + 1 < latest && can_win(&task.without_tricks(&play.state))? {
            earliest = index + 2;
        }
    }
    while earliest < latest {
        let middle = earliest.midpoint(latest);
        if can_win(&task.without_tricks(&task.after(moves[..middle].iter().copied()).state))? {
            earliest = middle + 1;
        } else {
            latest = middle;
        }
    }
    Ok(latest)
}
