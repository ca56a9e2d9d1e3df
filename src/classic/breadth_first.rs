//! Breadth-first search over (cell, keys, breaks left), a cell at a time.
//!
//! It is for walls that can be broken in narrow passages, where a word would hold few cells of the
//! front. A state is dropped if its cell was reached no later with the same keys and as many breaks
//! left, since whatever could follow here could follow there.

use rustc_hash::FxHashMap;

use super::waypoints::Waypoints;
use crate::base::Stop;
use crate::prove::job::{Job, Outcome, Shortest};
use crate::task::{Direction, Kinds, Route, code};

#[derive(Clone, Copy)]
struct State {
    cell: u32,
    /// One more than the breaks left.
    spare: u32,
    /// Which of the key sets is held.
    layer: u32,
    /// States are numbered as they are found, the starts first.
    number: u32,
}

/// It accepts what the bit-parallel search does.
pub(super) fn search(waypoints: &Waypoints, job: &mut Job) -> Outcome {
    let (task, wants_route, budget) = (waypoints.task, job.wants_route, &mut *job.budget);
    let (codes, starts) = (task.codes(), waypoints.starts());
    // For each key set, the most spare that each cell has been reached with.
    let mut layers: Vec<(Kinds, Vec<u32>)> = vec![(task.held, budget.filled(0, codes.len())?)];
    let mut layer_of = FxHashMap::default();
    // For each state but the starts, its parent's number times four, plus the direction from there.
    let mut came_by = Vec::new();
    let (mut front, mut next) = (Vec::new(), budget.with_capacity(starts.len())?);
    next.extend((0..).zip(starts).map(|(number, &cell)| State {
        cell: cell as u32,
        spare: task.breaks as u32 + 1,
        layer: 0,
        number,
    }));
    for steps in 1.. {
        std::mem::swap(&mut front, &mut next);
        next.clear();
        if front.is_empty() {
            break;
        }
        job.known.lower_bound = job.known.lower_bound.max(steps);
        budget.work(2 * front.len())?;
        budget.reserve(&mut next, 4 * front.len())?;
        for state in &front {
            let (keys, ref mut seen) = layers[state.layer as usize];
            let mut seen = &mut seen[..];
            for (way, cell) in task.neighbours(state.cell as usize).into_iter().enumerate() {
                let (here, mut layer) = (codes[cell], state.layer);
                let spare = state.spare - u32::from(here == code::WALL);

                if seen[cell] >= spare {
                    continue;
                }
                // Most cells are floor or wall, and can neither win nor change the keys.
                if here <= code::WALL && !wants_route {
                    seen[cell] = spare;
                    next.push(State { cell: cell as u32, spare, ..*state });
                    continue;
                }
                if here == code::OUTSIDE || code::door_in(here) & !keys != 0 {
                    continue;
                }
                seen[cell] = spare;
                let more = keys | code::key_in(here) & waypoints.useful;
                if more != keys {
                    budget.reserve_entry(&mut layer_of)?;
                    layer = *layer_of.entry(more).or_insert(layers.len() as u32);
                    if layer as usize == layers.len() {
                        layers.push((more, budget.filled(0, codes.len())?));
                    }
                    let best = &mut layers[layer as usize].1[cell];
                    let is_new = std::mem::replace(best, spare.max(*best)) < spare;
                    seen = &mut layers[state.layer as usize].1;
                    if !is_new {
                        continue;
                    }
                }
                let number = (starts.len() + came_by.len()) as u32;
                if wants_route {
                    let parent = state.number.checked_mul(4).ok_or(Stop::MEMORY)?;
                    budget.push(&mut came_by, parent + way as u32)?;
                }
                if waypoints.is_won(more, here) {
                    budget.take(2 * steps as usize)?;
                    let route = wants_route.then(|| route(&came_by, starts.len()));
                    return Ok(Some(Shortest { steps, route }));
                }
                next.push(State { cell: cell as u32, spare, layer, number });
            }
        }
    }
    Ok(None)
}

/// The way to the last state.
fn route(came_by: &[u32], starts: usize) -> Route {
    let (mut backwards, mut number) = (Vec::new(), starts + came_by.len() - 1);
    while number >= starts {
        let step = came_by[number - starts] as usize;
        backwards.push(Direction::ALL[step % 4]);
        number = step / 4;
    }
    backwards.reverse();
    let mut route = Route::default();
    route.walk(number, backwards);
    route
}
