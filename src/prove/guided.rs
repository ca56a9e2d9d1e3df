//! The general search, guided by a [`Tour`] of the keys that no win can do without.
//!
//! Such a key is one whose cell even a [`RelaxedPlay`] must enter. Where one walker moves at most
//! one cell a step, only walls are sure to be in its way, so distances round them bound any play.

use std::collections::VecDeque;

use super::race::GiveWay;
use super::tour::{FAR, Key, Keys, Tour};
use crate::base::{Budget, Stop};
use crate::prove::spaces::{Action, Actions, RelaxedPlay};
use crate::search::{Space, shortest_path};
use crate::task::{Cell, Role, Route, State, Task};

/// Each key that is tried costs a flood.
const MOST_TRIED: usize = 64;
/// Each key of the tour keeps a distance for every cell.
const MOST_DISTANCES: usize = 1 << 22;

struct Guided<'a, 't> {
    actions: &'a mut Actions<'t>,
    tour: Tour,
}

pub(crate) fn route(
    actions: &mut Actions,
    lower_bound: &mut u64,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    budget.scope(|budget| {
        let task = actions.task;
        let mut space = Guided { tour: tour(task, give_way, budget)?, actions };
        let is_won = |_: &Guided, state: &State, budget: &mut Budget| {
            give_way(budget).map(|()| task.is_won(state))
        };
        let path = shortest_path(&mut space, &task.start, is_won, lower_bound, budget)?;
        path.map(|path| actions.spell_out(&path, budget)).transpose()
    })
}

/// The empty tour, where its distances would not hold.
fn tour(task: &Task, give_way: GiveWay, budget: &mut Budget) -> Result<Tour, Stop> {
    let (mut keys, mut to_exit) = (Vec::new(), Vec::new());
    if task.counters.walkers.len() == 1 && !task.facts.moves_far() {
        let most = (MOST_DISTANCES / task.arcs.places).min(Keys::BITS as usize);
        for &cell in task.keys.iter().filter(|&&it| !task.is_solid(it)).take(MOST_TRIED) {
            give_way(budget)?;
            let avoids = |budget: &mut Budget| RelaxedPlay::avoiding(task, cell, budget);
            if keys.len() < most && !budget.scope(|budget| avoids(budget).map(|it| it.may_win()))? {
                let steps_to = distances(task, &[cell], budget)?;
                keys.push(Key { cell, spares: 1 << keys.len(), steps_to });
            }
        }
        if task.needs_exit {
            to_exit = distances(task, &task.exits, budget)?;
        }
    }
    Tour::new(keys, to_exit, budget)
}

/// By cell: the steps to the nearest target, if only walls that nothing breaks are in the way.
fn distances(task: &Task, targets: &[Cell], budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    let mut steps = budget.filled(FAR, task.arcs.places)?;
    targets.iter().for_each(|&target| steps[target] = 0);
    let mut queue = VecDeque::from(targets.to_vec());
    while let Some(cell) = queue.pop_front() {
        budget.work(4)?;
        for next in task.uncut_neighbours(cell) {
            if steps[next] == FAR && task.role(next) != Role::Wall {
                steps[next] = steps[cell] + 1;
                queue.push_back(next);
            }
        }
    }
    Ok(steps)
}

impl Space for Guided<'_, '_> {
    type State = State;
    type Move = Action;

    fn is_won(&self, state: &State) -> bool {
        self.actions.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.actions.moves(state, budget, visit)
    }

    fn estimate(&self, state: &State) -> Option<u32> {
        let task = self.actions.task;
        let is_left = |cell| !task.has_taken(state, cell);
        let steps = self.tour.steps(task.counters.walker(state, 0), self.tour.keys_where(is_left));
        (steps < FAR).then_some(steps)
    }
}
