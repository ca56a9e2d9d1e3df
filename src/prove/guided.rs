//! The search for a shortest win, guided by a [`Tour`] of the keys that no win can do without, and
//! by the pushes that are left.
//!
//! Such a key is one whose cell even a [`RelaxedPlay`] must enter. Where one walker moves at most
//! one cell a step, only walls are sure to be in its way, so distances round them bound any play.

use super::race::GiveWay;
use super::tour::{FAR, Key, Keys, Tour, steps_round_walls, walks_cell_by_cell};
use crate::base::{Budget, Stop};
use crate::prove::spaces::{Action, Actions, RelaxedPlay};
use crate::search::{Space, shortest_path};
use crate::task::{Route, State, Task};

/// Each key that is tried costs a flood.
const MOST_TRIED: usize = 64;
/// Each key of the tour keeps a distance for every cell.
const MOST_DISTANCES: usize = 1 << 22;

/// The empty tour, where its distances would not hold.
pub(crate) struct Guide(Tour);

struct Guided<'a, 't> {
    actions: &'a mut Actions<'t>,
    tour: &'a Tour,
    give_way: GiveWay<'a>,
}

impl Guide {
    pub fn by_exits(task: &Task, budget: &mut Budget) -> Result<Self, Stop> {
        Self::new(task, Vec::new(), budget)
    }

    pub fn by_keys(task: &Task, give_way: GiveWay, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut keys, most) =
            (Vec::new(), (MOST_DISTANCES / task.arcs.places).min(Keys::BITS as usize));
        let tried = task.keys.iter().filter(|&&it| walks_cell_by_cell(task) && !task.is_solid(it));
        for &cell in tried.take(MOST_TRIED) {
            give_way(budget)?;
            let avoids = |budget: &mut Budget| RelaxedPlay::avoiding(task, cell, budget);
            if keys.len() < most && !budget.scope(|budget| avoids(budget).map(|it| it.may_win()))? {
                let steps_to = steps_round_walls(task, &[cell], budget)?;
                keys.push(Key { cell, spares: 1 << keys.len(), steps_to });
            }
        }
        Self::new(task, keys, budget)
    }

    fn new(task: &Task, keys: Vec<Key>, budget: &mut Budget) -> Result<Self, Stop> {
        let mut to_exit = Vec::new();
        if task.needs_exit && walks_cell_by_cell(task) {
            to_exit = steps_round_walls(task, &task.exits, budget)?;
        }
        Tour::new(keys, to_exit, budget).map(Self)
    }

    pub fn route(
        &self,
        actions: &mut Actions,
        lower_bound: &mut u64,
        give_way: GiveWay,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let (task, mut space) = (actions.task, Guided { actions, tour: &self.0, give_way });
        let is_won = |_: &Guided, state: &State, _: &mut Budget| Ok(task.is_won(state));
        let path = shortest_path(&mut space, &task.start, is_won, lower_bound, budget)?;
        path.map(|path| actions.spell_out(&task.start, &path, &[], budget)).transpose()
    }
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
        mut visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        // The first moves can take very many floods for their legs, and those are kept.
        let mut ration = 1 << 19;
        loop {
            (self.give_way)(budget)?;
            match budget.rationed(ration, |it| self.actions.list_moves(state, true, it, &mut visit))
            {
                Err(Stop::OutOfRation) => budget.check_limits()?,
                done => return done,
            }
            ration = ration.saturating_add(ration / 8);
        }
    }

    fn estimate(&mut self, state: &State) -> Option<u32> {
        let task = self.actions.task;
        let is_left = |cell| !task.has_taken(state, cell);
        let steps = self.tour.steps(task.counters.walker(state, 0), self.tour.keys_where(is_left));
        if steps < FAR { Some(steps.max(self.actions.pushes_left(state)?)) } else { None }
    }

    fn is_hopeless(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Stop> {
        self.actions.is_cut_off(state, budget)
    }
}
