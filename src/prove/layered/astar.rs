//! A* over single steps, for one walker, with a bound from a key task that is this one or relaxes it.
//!
//! A step lowers the [bound](crate::prove::tour) by one at the most, so a state leaves the queue
//! first by a shortest way. The bound is 1 for a state next to a win, so that win is a shortest one.

use std::collections::BTreeMap;

use super::backward::BackwardFlood;
use super::layers::{BARRED, Halt, Layers, Place};
use super::rare_keys;
use crate::base::Stop;
use crate::prove::job::{Job, Outcome};
use crate::prove::tour::{FAR, Keys};
use crate::task::{Cell, Direction, KeyTask, Move, Route, Task, code};

/// With more kinds the bound leaves too many out.
const MOST_KINDS: u32 = 10;
const WORK_PER_STATE: usize = 8;

pub(crate) fn accepts(task: &KeyTask) -> bool {
    task.starts.len() == 1
        && task.breaks == 0
        && task.keeps_keys()
        && task.key_kinds.count_ones() <= MOST_KINDS
}

#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    steps: u32,
    /// Four times the number of the expansion that led here, plus the way.
    origin: u32,
}

/// The key task must be accepted, and the start not won.
pub(crate) fn search(task: &Task, keyed: &KeyTask, is_relaxed: bool, job: &mut Job) -> Outcome {
    let budget = &mut *job.budget;
    let (mut layers, start) = Layers::new(task, budget)?;
    let mut flood = BackwardFlood::new(keyed, budget)?;
    if !is_relaxed {
        flood.fill_dead_ends(budget)?;
    }
    for (class, &is_useful) in layers.classes.iter_mut().zip(&flood.is_useful) {
        *class = if is_useful { *class } else { BARRED };
    }
    let bound = rare_keys::tour(keyed, &mut flood, budget)?;
    // By layer.
    let mut missing: Vec<Option<Keys>> = Vec::new();
    let mut steps_left = |layers: &mut Layers, place: Place| {
        missing.resize(layers.len(), None);
        let missing = missing[layers.number(place.layer)].get_or_insert_with(|| {
            let state = layers.state(place.layer);
            let kind = |cell: Cell| usize::from(code::kind(keyed.codes()[cell]));
            bound.keys_where(|cell| task.counters.gained(state, kind(cell)) == 0)
        });
        bound.steps(place.cell as Cell, *missing).max(1)
    };
    // Entries wait by steps plus bound, newest first. On a grid that total mostly stays, or rises by 2.
    let first = Entry { place: start, steps: 0, origin: 0 };
    let mut later = BTreeMap::from([(steps_left(&mut layers, start), vec![first])]);
    let (mut origins, mut spare) = (Vec::new(), Vec::new());
    while let Some((total @ ..FAR, mut now)) = later.pop_first() {
        job.known.lower_bound = job.known.lower_bound.max(total.into());
        let mut soon = later.remove(&(total + 2)).unwrap_or_else(|| std::mem::take(&mut spare));
        while let Some(Entry { place, steps, origin }) = now.pop() {
            if !layers.meet(place, budget)? {
                continue;
            }
            budget.work(WORK_PER_STATE)?;
            let first_move = u32::try_from(4 * origins.len()).map_err(|_| Stop::MEMORY)?;
            budget.push(&mut origins, origin)?;
            let moves = match layers.moves(place, 0, budget) {
                Ok(moves) => moves,
                Err(Halt::Won(way)) => {
                    return Ok(Some(trace(&origins, first_move + way as u32).into()));
                }
                Err(Halt::Stop(limit)) => return Err(limit),
            };
            for (origin, place) in (first_move..).zip(moves) {
                if !layers.has_met(place) {
                    let entries = match steps + 1 + steps_left(&mut layers, place) {
                        same if same == total => &mut now,
                        more if more == total + 2 => &mut soon,
                        more => later.entry(more).or_default(),
                    };
                    budget.push(entries, Entry { place, steps: steps + 1, origin })?;
                }
            }
        }
        budget.give_back(std::mem::replace(&mut spare, now).capacity() * size_of::<Entry>());
        if soon.is_empty() {
            budget.give_back(soon.capacity() * size_of::<Entry>());
        } else {
            later.insert(total + 2, soon);
        }
    }
    Ok(None)
}

fn trace(origins: &[u32], last: u32) -> Route {
    let earlier = |&made: &u32| (made >= 4).then(|| origins[made as usize / 4]);
    let moves: Vec<u32> = std::iter::successors(Some(last), earlier).collect();
    moves.iter().rev().map(|&made| Move::new(0, Direction::ALL[made as usize % 4])).collect()
}
