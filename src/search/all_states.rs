//! Every state that play can reach, and how far each is from a win.
//!
//! Breadth-first search forwards lists the states and the moves. Breadth-first search backwards
//! from the won states then meets each state first by a shortest way, as every move is one step.

use std::ops::ControlFlow;

use super::space::{Space, WORK_PER_STATE};
use crate::base::{Budget, Lists, StateTable, Stop};

/// Lists the states in breadth-first order, until `visit` breaks off.
///
/// `visit` gets each state after its moves are made, with the numbers of the states they lead to.
pub(crate) fn explore<S: Space>(
    space: &mut S,
    start: &S::State,
    mut visit: impl FnMut(&S, &S::State, &[u32], &mut Budget) -> Result<ControlFlow<()>, Stop>,
    budget: &mut Budget,
) -> Result<StateTable, Stop> {
    let (mut state, width) = (start.clone(), start.as_ref().len());
    let (mut states, mut successors) = (StateTable::new(width), Vec::new());
    states.insert(start.as_ref(), budget)?;
    let mut number = 0;
    while number < states.len() {
        state.as_mut().copy_from_slice(states.get(number));
        successors.clear();
        if !space.is_won(&state) {
            space.moves(&state, budget, |_, _, next, budget| {
                budget.work(WORK_PER_STATE + width)?;
                let next = states.insert(next.as_ref(), budget)?.0;
                budget.push(&mut successors, next as u32)
            })?;
        }
        if visit(space, &state, &successors, budget)?.is_break() {
            break;
        }
        number += 1;
    }
    Ok(states)
}

pub(crate) struct AllStates {
    /// The start is number 0.
    pub states: StateTable,
    /// By state: the fewest moves to a win.
    pub moves_to_win: Vec<Option<u32>>,
}

impl AllStates {
    pub fn new<S: Space>(
        space: &mut S,
        start: &S::State,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut moves, mut queue, mut moves_to_win) = (Vec::new(), Vec::new(), Vec::new());
        let note = |space: &S, state: &S::State, successors: &[u32], budget: &mut Budget| {
            let (from, is_won) = (moves_to_win.len() as u32, space.is_won(state));
            budget.push(&mut moves_to_win, is_won.then_some(0))?;
            budget.reserve(&mut queue, 1)?;
            queue.extend(is_won.then_some(from));
            budget.reserve(&mut moves, successors.len())?;
            moves.extend(successors.iter().map(|&to| (to, from)));
            Ok(ControlFlow::Continue(()))
        };
        let states = explore(space, start, note, budget)?;
        let sources = Lists::new(states.len(), moves.iter().copied(), budget)?;
        let mut next = 0;
        while let Some(&state) = queue.get(next) {
            next += 1;
            budget.work(2 + sources.of(state).len())?;
            for &source in sources.of(state) {
                if moves_to_win[source as usize].is_none() {
                    moves_to_win[source as usize] = moves_to_win[state as usize].map(|n| n + 1);
                    budget.push(&mut queue, source)?;
                }
            }
        }
        Ok(Self { states, moves_to_win })
    }
}
