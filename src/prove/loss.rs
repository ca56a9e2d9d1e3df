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
    let (mut play, mut tricks) = (Play::from(task.start.clone()), Vec::new());
    for (count, made) in (1..moves.len()).zip(moves) {
        if made.is_trick(task, &play.state) {
            tricks.push(count);
        }
        made.make(task, &mut play);
    }
    let mut can_win_after = |count: usize| {
        can_win(&task.without_tricks(&task.after(moves[..count].iter().copied()).state))
    };
    let (mut earliest, mut latest) = (0, moves.len());
    for count in tricks.into_iter().rev() {
        if can_win_after(count)? {
            earliest = count + 1;
            break;
        }
    }
    while earliest < latest {
        let middle = earliest.midpoint(latest);
        if can_win_after(middle)? {
            earliest = middle + 1;
        } else {
            latest = middle;
        }
    }
    Ok(latest)
}
