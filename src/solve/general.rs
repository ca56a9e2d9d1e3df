//! Breadth-first search over whole states. It plays by `rules::play`, so it serves every rule.
//!
//! With several walkers, another takes over only just after the inventory has changed. That
//! loses nothing: a step that changes nothing stays legal, and idle, however long it is put off,
//! so each walker can make all its idle steps just before its next step that counts.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::search::{Job, Outcome};
use crate::limits::{Budget, Limit};
use crate::rules::play::{self, State};
use crate::{Direction, Level, Move};

/// All of a state but the cell of the walker whose turn it is; that is 0 here.
#[derive(PartialEq, Eq, Hash)]
struct Scene {
    state: State,
    walker: usize,
}

#[derive(Clone, Copy)]
struct Visit {
    scene: u32,
    cell: u32,
    parent: u32,
    direction: Direction,
}

#[derive(Default)]
struct Search {
    scenes: Vec<Rc<Scene>>,
    scene_ids: FxHashMap<Rc<Scene>, u32>,
    /// By scene and run of 64 cells.
    seen: FxHashMap<(u32, u32), u64>,
    visits: Vec<Visit>,
}

pub(super) fn search(level: &Level, job: &mut Job) -> Outcome {
    let (mut search, budget) = (Search::default(), &mut *job.budget);
    search.hand_over(&State::at_start(level), u32::MAX, Direction::Up, budget)?;
    let (mut next, mut steps, mut end_of_depth) = (0, 0, 0);
    while let Some(&Visit { scene: id, cell, .. }) = search.visits.get(next) {
        if next == end_of_depth {
            (steps, end_of_depth) = (steps + 1, search.visits.len());
            job.known.lower_bound = job.known.lower_bound.max(steps);
        }
        budget.work(16)?;
        let parent = u32::try_from(next).map_err(|_| Limit::Memory)?;
        let scene = Rc::clone(&search.scenes[id as usize]);
        let inventory = &scene.state.inventory;
        for direction in Direction::ALL {
            let Some(step) = play::step(level, inventory, cell as usize, direction) else {
                continue;
            };
            let has_won = if step.effect.is_none() {
                search
                    .visit(Visit { scene: id, cell: step.to as u32, parent, direction }, budget)?;
                play::goal_met(level, inventory.found, &[step.to])
            } else {
                let mut state = scene.state.clone();
                state.walkers[scene.walker] = cell as usize;
                state.advance(level, scene.walker, direction);
                search.hand_over(&state, parent, direction, budget)?;
                state.is_won(level)
            };
            if has_won {
                let mut backwards = budget.with_capacity(steps as usize)?;
                let mut last = Visit { scene: id, cell, parent, direction };
                while let Some(&earlier) = search.visits.get(last.parent as usize) {
                    backwards.push(Move::new(
                        search.scenes[earlier.scene as usize].walker,
                        last.direction,
                    ));
                    last = earlier;
                }
                return Ok(Some(backwards.into_iter().rev().collect::<crate::Route>().into()));
            }
        }
        next += 1;
    }
    Ok(None)
}

impl Search {
    /// Lets each walker go on from a state.
    fn hand_over(
        &mut self,
        state: &State,
        parent: u32,
        direction: Direction,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let size = state.walkers.len() + state.inventory.used.len();
        for (walker, &cell) in state.walkers.iter().enumerate() {
            budget.work(16 + size)?;
            let mut scene = Scene { state: state.clone(), walker };
            scene.state.walkers[walker] = 0;
            budget.reserve_entry(&mut self.scene_ids)?;
            let id = match self.scene_ids.entry(Rc::new(scene)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    budget.take(size_of::<Scene>() + 8 * size + 64)?;
                    budget.push(&mut self.scenes, Rc::clone(new.key()))?;
                    *new.insert(u32::try_from(self.scenes.len() - 1).map_err(|_| Limit::Memory)?)
                }
            };
            self.visit(Visit { scene: id, cell: cell as u32, parent, direction }, budget)?;
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, visit: Visit, budget: &mut Budget) -> Result<(), Limit> {
        budget.reserve_entry(&mut self.seen)?;
        let (seen, bit) =
            (self.seen.entry((visit.scene, visit.cell / 64)).or_default(), 1 << (visit.cell % 64));
        if *seen & bit == 0 {
            *seen |= bit;
            budget.push(&mut self.visits, visit)?;
        }
        Ok(())
    }
}
