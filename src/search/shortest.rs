//! A*, which with no estimate is Dijkstra's algorithm.
//!
//! The estimate never exceeds the truth, and a state is searched again whenever a shorter way to it
//! turns up. So the first target that leaves the queue is a nearest one.

use std::collections::BTreeMap;

use super::space::{Space, WORK_PER_STATE};
use crate::base::{Budget, StateTable, Stop};

/// The shortest way known to a state.
#[derive(Clone, Copy)]
struct Node {
    steps: u32,
    parent: u32,
    is_open: bool,
}

/// The moves of a shortest path to a state that `is_target` accepts, which is asked of the nearest first.
///
/// The space's estimate and its proofs must hold for those targets. `lower_bound` is raised as the search goes,
/// since a limit can end it at any time.
pub(crate) fn shortest_path<S: Space>(
    space: &mut S,
    start: &S::State,
    mut is_target: impl FnMut(&S, &S::State, &mut Budget) -> Result<bool, Stop>,
    lower_bound: &mut u64,
    budget: &mut Budget,
) -> Result<Option<Vec<S::Move>>, Stop> {
    budget.scope(|budget| {
        let (mut state, width) = (start.clone(), start.as_ref().len());
        let mut states = StateTable::new(width);
        states.insert(start.as_ref(), budget)?;
        let mut nodes = vec![Node { steps: 0, parent: 0, is_open: true }];
        // By steps plus estimate. Among equals the newest is likeliest to be nearly there.
        let mut queue = BTreeMap::<u32, Vec<u32>>::new();
        let mut improved = Vec::new();
        if let Some(total) = space.estimate(start) {
            budget.push(queue.entry(total).or_default(), 0)?;
        }
        while let Some(mut bucket) = queue.first_entry() {
            *lower_bound = u64::from(*bucket.key()).max(*lower_bound);
            let Some(parent) = bucket.get_mut().pop() else {
                budget.give_back(bucket.remove().capacity() * size_of::<u32>());
                continue;
            };
            let Node { steps, is_open: true, .. } = nodes[parent as usize] else { continue };
            nodes[parent as usize].is_open = false;
            state.as_mut().copy_from_slice(states.get(parent as usize));
            if budget.outlasting(|budget| is_target(space, &state, budget))? {
                return trace(space, state, parent, &states, &nodes, budget).map(Some);
            }
            if space.is_won(&state) || space.is_hopeless(&state, budget)? {
                continue;
            }
            space.moves(&state, budget, |_, cost, next, budget| {
                budget.work(WORK_PER_STATE + width)?;
                let steps = steps.checked_add(cost).ok_or(Stop::MEMORY)?;
                let node = Node { steps, parent, is_open: true };
                match states.insert(next.as_ref(), budget)? {
                    (number, true) => budget.push(&mut nodes, node).map(|()| improved.push(number)),
                    (number, false) if steps < nodes[number].steps => {
                        nodes[number] = node;
                        budget.push(&mut improved, number)
                    }
                    _ => Ok(()),
                }
            })?;
            for number in improved.drain(..) {
                state.as_mut().copy_from_slice(states.get(number));
                if let Some(left) = space.estimate(&state) {
                    let total = nodes[number].steps.checked_add(left).ok_or(Stop::MEMORY)?;
                    budget.push(queue.entry(total).or_default(), number as u32)?;
                }
            }
        }
        Ok(None)
    })
}

/// Finds the moves again from the parents, which spares storing one for every state.
fn trace<S: Space>(
    space: &mut S,
    mut state: S::State,
    mut number: u32,
    states: &StateTable,
    nodes: &[Node],
    budget: &mut Budget,
) -> Result<Vec<S::Move>, Stop> {
    let mut path = Vec::new();
    while number != 0 {
        let (child, parent) = (states.get(number as usize), nodes[number as usize].parent);
        let mut cheapest = None;
        state.as_mut().copy_from_slice(states.get(parent as usize));
        space.moves(&state, budget, |made, cost, next, _| {
            if next.as_ref() == child && cheapest.is_none_or(|(_, least)| cost < least) {
                cheapest = Some((made, cost));
            }
            Ok(())
        })?;
        budget.push(&mut path, cheapest.expect("a parent leads to its child").0)?;
        number = parent;
    }
    path.reverse();
    Ok(path)
}
