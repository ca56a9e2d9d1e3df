//! The [`Tour`] for A*: past a key of each rare kind that every route needs.

use super::backward::BackwardFlood;
use crate::base::{Budget, Stop};
use crate::prove::tour::{FAR, Key, Keys, Tour};
use crate::task::{Cell, KeyTask, Kind, bits, code};

/// Each key of the tour costs a flood, and a distance for every cell.
const MOST_KEYS: usize = 8;

pub(super) fn tour(
    task: &KeyTask,
    flood: &mut BackwardFlood,
    budget: &mut Budget,
) -> Result<Tour, Stop> {
    let (cells, codes) = (keys_to_visit(task, flood, budget)?, task.codes());
    let mut measure = |targets: &[Cell], budget: &mut Budget| {
        let mut table = budget.filled(FAR, codes.len())?;
        flood.run(targets, None, None, |cell, steps| table[cell] = steps, budget)?;
        Ok::<_, Stop>(table)
    };
    let to_exit = if task.goal.needs_exit() { measure(&task.exits, budget)? } else { Vec::new() };
    let mut keys = Vec::new();
    for &cell in &cells {
        let is_alike = |other: Cell| code::kind(codes[other]) == code::kind(codes[cell]);
        let spares = cells.iter().rfold(0, |keys, &other| keys << 1 | Keys::from(is_alike(other)));
        keys.push(Key { cell, spares, steps_to: measure(&[cell], budget)? });
    }
    Tour::new(keys, to_exit, budget)
}

/// All keys of some kinds that the goal wants, or without whose doors no exit can be reached.
fn keys_to_visit(
    task: &KeyTask,
    flood: &mut BackwardFlood,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Stop> {
    let is_of = |kind: usize| move |key: &Cell| usize::from(code::kind(task.codes()[*key])) == kind;
    let keys_of = |kind: usize| task.keys.iter().copied().filter(is_of(kind));
    let mut kinds: Vec<_> = bits((task.wanted | task.door_kinds) & task.key_kinds & !task.held)
        .map(|kind| (keys_of(kind).count(), kind))
        .collect();
    kinds.sort_unstable();
    let mut cells = Vec::new();
    for (copies, kind) in kinds {
        let (shut, start) = (Some(kind as Kind), Some(task.starts[0]));
        if cells.len() + copies <= MOST_KEYS
            && (task.wanted >> kind & 1 == 1
                || (task.goal.needs_exit()
                    && !flood.run(&task.exits, shut, start, |_, _| {}, budget)?))
        {
            cells.extend(keys_of(kind));
        }
    }
    Ok(cells)
}
