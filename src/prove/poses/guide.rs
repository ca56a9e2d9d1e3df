//! A [`Tour`] of the keys that no win can do without, for a walker who is taken to fly.

use std::collections::VecDeque;

use super::Posed;
use crate::base::{Budget, Stop};
use crate::prove::tour::{FAR, Key, Keys, Tour};
use crate::task::{Cell, Direction, State, Task, Test};

/// The table of a longer tour takes more time than it saves.
const MOST_KEYS: usize = Keys::BITS as usize - 2;

impl Posed<'_> {
    /// The empty tour, where a step can take a key from afar or go further than a cell.
    pub(super) fn tour(&mut self, start: &State, budget: &mut Budget) -> Result<Tour, Stop> {
        let (task, mut keys) = (self.task, Vec::new());
        if self.wins.space.nodes.strides.poses.height > 1
            || task.operators().iter().any(|it| it.jump.is_some())
        {
            return Tour::new(keys, Vec::new(), budget);
        }
        let tests = Vec::from_iter(task.tests());
        for &cell in task.keys.iter().filter(|&&cell| !task.is_solid(cell)) {
            let [kind] = Vec::from_iter(task.operators_at(cell).flat_map(|it| it.gains()))[..]
            else {
                continue;
            };
            let is_only_one = task.counters.all[kind].total == 1;
            let is_counted =
                || tests.iter().any(|it| matches!(*it.0, Test::AtLeast(id, _) if id == kind));
            if keys.len() < MOST_KEYS
                && task.counters.count(start, kind) == 0
                && (is_only_one || !is_counted())
                && ((is_only_one && task.wanted.contains(&kind))
                    || !self.can_win(&task.with_shut(start, [kind]), budget)?)
            {
                keys.push(Key {
                    cell,
                    spares: 1 << keys.len(),
                    steps_to: distances(task, &[cell], budget)?,
                });
            }
        }
        let to_exit =
            if task.needs_exit { distances(task, &task.exits, budget)? } else { Vec::new() };
        Tour::new(keys, to_exit, budget)
    }
}

/// By cell: the steps to the nearest target, if only bars are in the way.
fn distances(task: &Task, targets: &[Cell], budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    let (mut steps, mut queue) =
        (budget.filled(FAR, task.arcs.places)?, VecDeque::from(targets.to_vec()));
    targets.iter().for_each(|&target| steps[target] = 0);
    while let Some(cell) = queue.pop_front() {
        budget.work(2)?;
        for (side, from) in Direction::ALL.into_iter().zip(task.arcs.neighbours(cell)) {
            if steps[from] == FAR
                && task.arcs.sources().contains(&from)
                && !task.is_barred(from, side.opposite())
            {
                steps[from] = steps[cell] + 1;
                queue.push_back(from);
            }
        }
    }
    Ok(steps)
}
