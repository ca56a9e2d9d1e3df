//! What a winnable level's keys are good for: which it needs, and which are idle or out of reach.

use std::collections::{BTreeMap, BTreeSet};

use super::met::keep_those_met;
use super::prover::Prover;
use super::{Finding, FindingCode, Report};
use crate::base::{Budget, Stop};
use crate::game::Compiled;
use crate::maze::Cell;
use crate::{Level, Maze};

/// The names that conditions use, and whether one asks for every key.
fn named(level: &Level) -> (BTreeSet<&str>, bool) {
    let tests = Vec::from_iter(level.conditions().flat_map(|condition| condition.0.tests()));
    let names = tests.iter().filter_map(|test| test.0.name()).map(String::as_str);
    (names.collect(), tests.iter().any(|test| test.0.name().is_none()))
}

/// The kinds that something asks for, sorted.
fn asked_for(level: &Level) -> Vec<String> {
    let mut kinds = level.maze.kinds("door");
    let (mut named, keys) = (named(level).0, level.maze.kinds("key"));
    named.retain(|&name| keys.contains(name) || level.held_elsewhere.iter().any(|it| it == name));
    kinds.extend(named);
    kinds.into_iter().map(str::to_owned).collect()
}

/// Both lists or neither, as a kind that is on neither is called bypassed.
pub(super) struct Needed {
    pub required: Vec<String>,
    pub either: Vec<[String; 2]>,
}

pub(super) fn needed(
    level: &Level,
    prover: &mut dyn Prover,
    budget: &mut Budget,
) -> Result<Needed, Stop> {
    let mut can_win_without = |kinds: &[&str]| prover.can_win_without(kinds, budget);
    let kinds = asked_for(level);
    let required = required_among(&kinds, &mut can_win_without)?;
    Ok(Needed { either: pairs_among(&kinds, &required, can_win_without)?, required })
}

pub(crate) fn required_among(
    kinds: &[String],
    mut can_win_without: impl FnMut(&[&str]) -> Result<bool, Stop>,
) -> Result<Vec<String>, Stop> {
    let mut required = Vec::new();
    for kind in kinds {
        if !can_win_without(&[kind])? {
            required.push(kind.clone());
        }
    }
    Ok(required)
}

/// Each pair of which neither is required, but one is.
pub(crate) fn pairs_among(
    kinds: &[String],
    required: &[String],
    mut can_win_without: impl FnMut(&[&str]) -> Result<bool, Stop>,
) -> Result<Vec<[String; 2]>, Stop> {
    let optional =
        Vec::from_iter(kinds.iter().filter(|it| !required.contains(it)).map(String::as_str));
    let mut pairs = Vec::new();
    if optional.len() < 2 || (optional.len() > 2 && can_win_without(&optional)?) {
        return Ok(pairs);
    }
    for (index, &one) in optional.iter().enumerate() {
        for &other in &optional[index + 1..] {
            if !can_win_without(&[one, other])? {
                pairs.push([one.to_owned(), other.to_owned()]);
            }
        }
    }
    Ok(pairs)
}

/// A finding about some keys or doors of one kind, in words that do not depend on where they are.
pub(crate) fn about_kind(code: FindingCode, kind: &str, tiles: usize) -> Finding {
    let message = match (code, tiles) {
        (FindingCode::DoorBypassed, _) => {
            format!("the level can be won without opening a door of the kind \"{kind}\"")
        }
        (FindingCode::KeyUnused, _) => format!("key \"{kind}\" opens no door"),
        (_, 1) => format!("no play takes this key \"{kind}\""),
        _ => format!("no play takes these {tiles} keys \"{kind}\""),
    };
    Finding { kinds: vec![kind.to_owned()], ..Finding::new(code, message) }
}

/// One for each of these kinds that has a key, or with the word `door` a door, on these cells.
fn for_each_kind(
    maze: &Maze,
    code: FindingCode,
    word: &str,
    cells: impl Iterator<Item = Cell>,
    is_meant: impl Fn(&str) -> bool,
) -> Vec<Finding> {
    let mut by_kind = BTreeMap::<_, BTreeSet<_>>::new();
    for cell in cells {
        for kind in maze.names_at(cell, word).filter(|kind| is_meant(kind)) {
            by_kind.entry(kind).or_default().insert(maze.position(cell));
        }
    }
    let finding = |(kind, cells): (&str, BTreeSet<_>)| {
        let finding = about_kind(code, kind, cells.len());
        Finding { cells: cells.into_iter().collect(), ..finding }
    };
    by_kind.into_iter().map(finding).collect()
}

pub(super) fn warnings(level: &Level, report: &Report) -> Vec<Finding> {
    let (maze, (named, names_all)) = (&level.maze, named(level));
    let (mut bypassed, doors) = (maze.kinds("key"), maze.kinds("door"));
    bypassed.retain(|&kind| doors.contains(kind) && report.is_bypassed(kind));
    let cells = if bypassed.is_empty() { 0 } else { maze.codes().len() };
    let cells = (0..cells).filter(|&cell| maze.codes()[cell] > crate::maze::code::OUTSIDE);
    let bypassed =
        for_each_kind(maze, FindingCode::DoorBypassed, "door", cells, |it| bypassed.contains(it));
    let keys = maze.keys.iter().copied().filter(|_| !names_all && !level.goal.needs_keys());
    let is_unused = |kind: &str| !doors.contains(kind) && !named.contains(kind);
    [bypassed, for_each_kind(maze, FindingCode::KeyUnused, "key", keys, is_unused)].concat()
}

/// A note for each kind that has tiles which no play takes.
pub(super) fn unreachable(
    compiled: &Compiled,
    prover: &mut dyn Prover,
    budget: &mut Budget,
) -> Result<Vec<Finding>, Stop> {
    let (maze, keys) = (&compiled.level.maze, compiled.level.maze.keys.iter().copied());
    let mut met: Vec<(Cell, Cell)> = keys.clone().zip(keys.clone()).collect();
    keep_those_met(compiled, prover, &mut met, budget)?;
    let missed = keys.filter(|&cell| met.binary_search(&(cell, cell)).is_err());
    Ok(for_each_kind(maze, FindingCode::KeyUnreachable, "key", missed, |_| true))
}
