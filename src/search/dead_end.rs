//! Whether play can reach a state that cannot be won.
//!
//! If it can, then it can also reach a set of states that lead only to each other and hold no win.
//! Depth-first search finds the strongly connected components (Tarjan), last ones first. Each that
//! it completes is won, or leads to an earlier one and so to a win, or else is such a dead end.
//! Going deep first, it meets a dead end long before it has seen the whole space.

use super::space::{Space, WORK_PER_STATE};
use crate::base::{Budget, StateTable, Stop};

/// A state's order of entry while its component is open, or else one of these.
const NOT_ENTERED: u32 = u32::MAX;
const WINNABLE: u32 = u32::MAX - 1;

/// A state on the search's path.
struct Frame {
    number: u32,
    /// The earliest entry that it is known to lead to.
    low_link: u32,
    leads_to_win: bool,
    /// Where its successors begin among the pending ones.
    first_pending: usize,
}

/// The states of a play that ends in one that cannot be won, or `None` as proof that there is none.
///
/// `has_won` is set as soon as any play wins, since a limit can end the search at any time.
pub(crate) fn dead_end<S: Space>(
    space: &mut S,
    start: &S::State,
    has_won: &mut bool,
    budget: &mut Budget,
) -> Result<Option<Vec<S::State>>, Stop> {
    budget.scope(|budget| {
        let (mut state, width) = (start.clone(), start.as_ref().len());
        let mut states = StateTable::new(width);
        states.insert(start.as_ref(), budget)?;
        let (mut entries, mut pending) = (vec![NOT_ENTERED], vec![0u32]);
        let (mut path, mut open) = (Vec::<Frame>::new(), Vec::new());
        loop {
            let first_pending = path.last().map_or(0, |frame| frame.first_pending);
            let (low_link, leads_to_win) = if pending.len() > first_pending {
                let number = pending.pop().unwrap_or_default();
                if entries[number as usize] == NOT_ENTERED {
                    state.as_mut().copy_from_slice(states.get(number as usize));
                    let (low_link, leads_to_win) = (open.len() as u32, space.is_won(&state));
                    entries[number as usize] = low_link;
                    budget.push(&mut open, number)?;
                    let first_pending = pending.len();
                    budget
                        .push(&mut path, Frame { number, low_link, leads_to_win, first_pending })?;
                    *has_won |= leads_to_win;
                    if !leads_to_win && space.estimate(&state).is_some() {
                        space.moves(&state, budget, |_, _, next, budget| {
                            budget.work(WORK_PER_STATE + width)?;
                            let (number, is_new) = states.insert(next.as_ref(), budget)?;
                            budget.reserve(&mut entries, 1)?;
                            entries.extend(is_new.then_some(NOT_ENTERED));
                            budget.push(&mut pending, number as u32)
                        })?;
                    }
                    continue;
                }
                (entries[number as usize], entries[number as usize] == WINNABLE)
            } else {
                let Some(frame) = path.pop() else { return Ok(None) };
                if frame.low_link == entries[frame.number as usize] {
                    if !frame.leads_to_win {
                        budget.take(8 * width * path.len())?;
                        let state_of = |frame: &Frame| {
                            state.as_mut().copy_from_slice(states.get(frame.number as usize));
                            state.clone()
                        };
                        return Ok(Some(path.iter().chain([&frame]).map(state_of).collect()));
                    }
                    for member in open.drain(frame.low_link as usize..) {
                        entries[member as usize] = WINNABLE;
                    }
                }
                (frame.low_link, frame.leads_to_win)
            };
            if let Some(parent) = path.last_mut() {
                parent.low_link = parent.low_link.min(low_link);
                parent.leads_to_win |= leads_to_win;
            }
        }
    })
}
