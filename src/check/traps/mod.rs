//! Whether a winnable level can be lost.
//!
//! Where every step can be retraced, that is a search over sets of open doors. Elsewhere it takes
//! a [hunt], which is far slower, so two shortcuts go first: a proof that there are no [pits], and
//! some [careless] play. Each settles the question or says nothing.

mod careless;
mod hunt;
mod pits;
#[cfg(test)]
mod tests;

use crate::limits::{Budget, Limit};
use crate::solve::zones::{Board, Oracle, TwoWay};

/// The work allowed for each shortcut.
const RATION: u64 = 1 << 25;

pub(super) enum Trap {
    None,
    /// A state, with its walkers in zones, that play can reach and that cannot be won.
    Certain(Vec<u64>),
    /// There is such a state if play goes on after the goal is met. Only a search that minds
    /// where play ends can tell whether it is real.
    Suspected,
}

pub(super) fn find<'a>(
    board: Board<'a>,
    oracle: &mut Oracle<'a>,
    budget: &mut Budget,
) -> Result<Trap, Limit> {
    match oracle {
        _ if board.is_goal(board.items.held, false) => Ok(Trap::None),
        Oracle::TwoWay(search) => Ok(search.dead_end(budget)?.map_or(Trap::None, Trap::Certain)),
        Oracle::OneWay(oracle) => match by_shortcuts(board, budget)? {
            Some(trap) => Ok(trap),
            None => hunt::search(board, oracle, budget),
        },
    }
}

fn by_shortcuts(board: Board, budget: &mut Budget) -> Result<Option<Trap>, Limit> {
    if board.level.breaks > 0 || board.zones.starts.len() > 1 {
        return Ok(None);
    }
    // A player who is stuck for good, and can get back to the start, is stuck in this game too.
    let dead_end =
        budget.attempt(RATION, |budget| TwoWay::new(board, 0, budget)?.dead_end(budget))?;
    if dead_end == Some(None)
        && budget.attempt(RATION, |budget| pits::may_exist(board, budget))? == Some(false)
    {
        return Ok(Some(Trap::None));
    }
    let hint = dead_end.flatten();
    let lost = budget.attempt(RATION, |budget| careless::lose(board, hint.as_deref(), budget))?;
    Ok(lost.flatten().map(Trap::Certain))
}
