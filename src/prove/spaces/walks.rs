//! From actions to steps: the walks between them, and those that fetch helpful keys.

use super::actions::{Action, Actions};
use crate::base::{Budget, Stop};
use crate::search::Space;
use crate::task::{Cell, Direction, NOWHERE, Play, Route, State};

/// A route as it is played. It ends at a win, whatever is asked for after that.
struct Walk<'a, 't> {
    actions: &'a Actions<'t>,
    play: Play,
    route: Route,
    /// By cell: the last flood that met it, and the cell and the way that it came from.
    ways: Vec<(u32, u32, Direction)>,
    flood: u32,
    queue: Vec<u32>,
}

impl Actions<'_> {
    /// The steps of some actions. Keys are fetched in this order where it allows, or else nearest first.
    pub fn spell_out(
        &self,
        start: &State,
        actions: &[Action],
        order: &[Cell],
        budget: &mut Budget,
    ) -> Result<Route, Stop> {
        budget.scope(|budget| {
            let mut walk = Walk {
                actions: self,
                play: start.clone().into(),
                route: Route::default(),
                ways: budget.filled((0, 0, Direction::Up), self.task.arcs.places)?,
                flood: 0,
                queue: budget.with_capacity(self.task.arcs.places)?,
            };
            for &Action { walker, from, way } in actions {
                if from != NOWHERE {
                    walk.go_to_nearest(walker, |_, cell| cell == from, budget)?;
                    walk.step(walker, way, budget)?;
                    continue;
                }
                let is_left = |state: &State, cell| {
                    self.is_bonus(state, cell) && self.task.has_more(state, cell)
                };
                for &key in order {
                    if is_left(&walk.play.state, key) {
                        walk.go_to_nearest(walker, |_, cell| cell == key, budget)?;
                    }
                }
                while walk.go_to_nearest(walker, is_left, budget)? {}
            }
            Ok(walk.route)
        })
    }

    /// A real play through some states of this space, each of which follows from the one before.
    pub fn route_through(
        &mut self,
        states: &[State],
        order: &[Cell],
        budget: &mut Budget,
    ) -> Result<Route, Stop> {
        let mut actions = budget.with_capacity(states.len())?;
        for pair in states.windows(2) {
            let mut made = None;
            self.moves(&pair[0], budget, |action, _, next, _| {
                if *next == pair[1] {
                    made.get_or_insert(action);
                }
                Ok(())
            })?;
            actions.push(made.ok_or(Stop::INTERNAL_ERROR)?);
        }
        self.spell_out(&states[0], &actions, order, budget)
    }
}

impl Walk<'_, '_> {
    fn step(&mut self, walker: usize, way: Direction, budget: &mut Budget) -> Result<(), Stop> {
        if self.actions.task.is_won(&self.play.state) {
            return Ok(());
        }
        self.route.walk(walker, [way]);
        let is_legal = self.actions.task.try_step(&mut self.play, walker, way, budget)?;
        if is_legal { Ok(()) } else { Err(Stop::INTERNAL_ERROR) }
    }

    /// Walks over floor and helpful keys to a cell that is wanted. False if there is none.
    fn go_to_nearest(
        &mut self,
        walker: usize,
        is_wanted: impl Fn(&State, Cell) -> bool,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (actions, state) = (self.actions, &self.play.state);
        let (ground, source) = (actions.ground(), actions.task.counters.walker(state, walker));
        self.flood += 1;
        self.ways[source].0 = self.flood;
        self.queue.clear();
        self.queue.push(source as u32);
        let mut at = 0;
        let target = loop {
            let Some(&near) = self.queue.get(at).filter(|_| !actions.task.is_won(state)) else {
                return Ok(false);
            };
            if is_wanted(state, near as Cell) {
                break near as Cell;
            }
            budget.work(4)?;
            for (way, end) in Direction::ALL.into_iter().zip(ground.ways(near as Cell)) {
                if let Some(next) = end
                    && self.ways[next].0 != self.flood
                    && (ground.is_open(state, next) || actions.is_bonus(state, next))
                {
                    self.ways[next] = (self.flood, near, way);
                    self.queue.push(next as u32);
                }
            }
            at += 1;
        };
        let cells = std::iter::successors(Some(target), |&cell| Some(self.ways[cell].1 as Cell));
        let back = Vec::from_iter(cells.take_while(|&it| it != source).map(|it| self.ways[it].2));
        back.iter().rev().try_for_each(|&way| self.step(walker, way, budget))?;
        Ok(!back.is_empty())
    }
}
