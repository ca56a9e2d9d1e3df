//! What a winnable level's keys are good for: which it needs, and which are idle or out of reach.

use super::met::keep_those_met;
use super::prover::Prover;
use super::words::{by_name, doors_of, finding, keys_of, names, quoted};
use super::{Finding, FindingCode, Report};
use crate::Level;
use crate::base::{Budget, Stop};
use crate::game::Compiled;
use crate::maze::{Cell, Kinds};

/// The kinds that something asks for, sorted.
fn asked_for(level: &Level) -> Vec<String> {
    let mut kinds = names(level, level.maze.key_kinds & !level.maze.door_kinds);
    kinds.extend(level.held_elsewhere.iter().cloned());
    kinds.retain(|kind| level.names(kind));
    kinds.extend(names(level, level.maze.door_kinds));
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// The kinds that a win needs.
pub(super) struct Needed {
    pub required: Vec<String>,
    /// Each pair of which neither is required, but one is.
    pub either: Vec<[String; 2]>,
}

/// Both lists or neither, as a kind that is on neither is called bypassed.
pub(super) fn needed(
    level: &Level,
    prover: &mut dyn Prover,
    budget: &mut Budget,
) -> Result<Needed, Stop> {
    let (kinds, mut optional) = (asked_for(level), Vec::new());
    let mut needed = Needed { required: Vec::new(), either: Vec::new() };
    for kind in &kinds {
        if prover.can_win_without(&[kind], budget)? {
            optional.push(kind.as_str());
        } else {
            needed.required.push(kind.clone());
        }
    }
    if optional.len() < 2 || (optional.len() > 2 && prover.can_win_without(&optional, budget)?) {
        return Ok(needed);
    }
    for (index, &one) in optional.iter().enumerate() {
        for &other in &optional[index + 1..] {
            if !prover.can_win_without(&[one, other], budget)? {
                needed.either.push([one.to_owned(), other.to_owned()]);
            }
        }
    }
    Ok(needed)
}

pub(super) fn warnings(level: &Level, report: &Report) -> Vec<Finding> {
    let maze = &level.maze;
    let needed = report.required_keys.iter().flatten().chain(report.either_keys.as_flattened());
    let needed: Kinds =
        needed.filter_map(|name| maze.kind_named(name)).fold(0, |all, kind| all | 1 << kind);
    let bypassed =
        if report.required_keys.is_some() { maze.key_kinds & maze.door_kinds & !needed } else { 0 };
    let tests = level.conditions().flat_map(|condition| condition.0.tests());
    let used = tests
        .fold(maze.door_kinds | level.wanted_kinds(), |used, test| used | level.kinds_in(test.0));
    let bypassed = by_name(level, bypassed).map(|kind| {
        let message = format!(
            "the level can be won without opening a door of the kind {}",
            quoted(level, kind)
        );
        finding(level, FindingCode::DoorBypassed, message, doors_of(level, kind), kind)
    });
    let unused = by_name(level, maze.key_kinds & !used).map(|kind| {
        let message = format!("key {} opens no door", quoted(level, kind));
        finding(level, FindingCode::KeyUnused, message, keys_of(level, kind), kind)
    });
    bypassed.chain(unused).collect()
}

/// A note for each kind that has tiles which no play takes.
pub(super) fn unreachable(
    compiled: &Compiled,
    prover: &mut dyn Prover,
    budget: &mut Budget,
) -> Result<Vec<Finding>, Stop> {
    let (level, keys) = (compiled.level, compiled.level.maze.keys.iter().copied());
    let mut met: Vec<(Cell, Cell)> = keys.clone().zip(keys.clone()).collect();
    keep_those_met(compiled, prover, &mut met, budget)?;
    let missed: Vec<Cell> =
        keys.filter(|&cell| met.binary_search(&(cell, cell)).is_err()).collect();
    let kinds = missed.iter().fold(0, |kinds, &cell| kinds | level.maze.kinds_at(cell, "key"));
    let note = |kind| {
        let cells: Vec<Cell> =
            keys_of(level, kind).filter(|cell| missed.binary_search(cell).is_ok()).collect();
        let these = if cells.len() == 1 {
            "this key".to_owned()
        } else {
            format!("these {} keys", cells.len())
        };
        finding(
            level,
            FindingCode::KeyUnreachable,
            format!("no play takes {these} {}", quoted(level, kind)),
            cells,
            kind,
        )
    };
    Ok(by_name(level, kinds).map(note).collect())
}
