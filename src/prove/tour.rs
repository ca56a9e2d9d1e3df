//! A lower bound on the rest of a route: the shortest tour past the keys that are still needed, and
//! then to an exit, with every door open. One table has it for each set of keys (Held and Karp).
//!
//! It is a true distance in an easier game, so a step lowers it by one at the most.

use crate::base::{Budget, Stop};
use crate::task::{Cell, Role, Task, bits};

/// Stands for no way at all. Longer than any way, and safe to add to itself.
pub(super) const FAR: u32 = 1 << 30;

/// Some keys of the tour, a bit for each.
pub(super) type Keys = u16;

pub(super) struct Key {
    pub cell: Cell,
    /// The keys that are not needed once this one is taken, itself included.
    pub spares: Keys,
    /// By cell.
    pub steps_to: Vec<u32>,
}

pub(super) struct Tour {
    pub keys: Vec<Key>,
    /// By cell. Empty if the goal needs no exit.
    to_exit: Vec<u32>,
    /// By the keys that are needed, and the one of them that comes first: the steps after it.
    rest: Vec<u32>,
}

impl Tour {
    pub fn new(keys: Vec<Key>, to_exit: Vec<u32>, budget: &mut Budget) -> Result<Self, Stop> {
        let count = keys.len();
        let mut tour = Self { keys, to_exit, rest: budget.filled(FAR, count << count)? };
        for needed in 0..1 << count {
            budget.work(count * count / 8)?;
            for first in bits(needed as u64) {
                let Key { cell, spares, .. } = tour.keys[first];
                tour.rest[needed * count + first] = tour.steps(cell, needed as Keys & !spares);
            }
        }
        Ok(tour)
    }

    /// The keys whose cells pass a test.
    pub fn keys_where(&self, test: impl Fn(Cell) -> bool) -> Keys {
        self.keys.iter().rfold(0, |keys, key| keys << 1 | Keys::from(test(key.cell)))
    }

    /// [`FAR`] if there is no way.
    #[inline]
    pub fn steps(&self, cell: Cell, needed: Keys) -> u32 {
        if needed == 0 {
            return self.to_exit.get(cell).copied().unwrap_or(0);
        }
        let rest = &self.rest[usize::from(needed) * self.keys.len()..];
        bits(needed.into()).map(|key| self.keys[key].steps_to[cell] + rest[key]).fold(FAR, u32::min)
    }
}

/// Whether only walls are sure to be in a route's way, so that distances round them bound it.
pub(super) fn walks_cell_by_cell(task: &Task) -> bool {
    task.counters.walkers.len() == 1 && !task.facts.moves_far()
}

/// By cell: the steps to the nearest target, if only walls that nothing breaks are in the way.
pub(super) fn steps_round_walls(
    task: &Task,
    targets: &[Cell],
    budget: &mut Budget,
) -> Result<Vec<u32>, Stop> {
    const WALL: u32 = FAR + 1;
    let (cells, lacks_arcs) = (task.arcs.places, task.facts.lacks_arcs());
    let (mut steps, mut queue) = (budget.with_capacity(cells)?, budget.filled(0, cells + 1)?);
    task.by_role(|role| if role == Role::Wall { WALL } else { FAR }, &mut steps);
    for (&target, place) in targets.iter().zip(&mut queue) {
        (steps[target], *place) = (0, target as u32);
    }
    let (mut at, mut end) = (0, targets.len());
    while at < end {
        let cell = queue[at] as Cell;
        let around =
            if lacks_arcs { task.uncut_neighbours(cell) } else { task.arcs.neighbours(cell) };
        let further = steps[cell] + 1;
        // Always writing, and counting only what is new, spares a branch that is a toss-up.
        for next in around {
            let is_new = steps[next] == FAR;
            (queue[end], steps[next]) = (next as u32, if is_new { further } else { steps[next] });
            end += usize::from(is_new);
        }
        at += 1;
    }
    budget.work(end)?;
    budget.give_back(size_of_val(&queue[..]));
    steps.iter_mut().for_each(|steps| *steps = FAR.min(*steps));
    Ok(steps)
}
