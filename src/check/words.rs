//! The parts that findings are made of.

use super::{Finding, FindingCode};
use crate::Level;
use crate::maze::{Cell, Kind, Kinds, bits};
use crate::prove::zones::{ZoneId, Zoned};

pub(super) fn finding(
    level: &Level,
    code: FindingCode,
    message: String,
    cells: impl IntoIterator<Item = Cell>,
    kinds: Kinds,
) -> Finding {
    let mut cells: Vec<_> = cells.into_iter().map(|cell| level.maze.position(cell)).collect();
    match cells.first().copied() {
        None => cells.push(level.maze.position(level.maze.starts[0])),
        Some(first) => {
            let mut is_first = true;
            cells.retain(|&cell| std::mem::take(&mut is_first) || cell != first);
        }
    }
    let kinds = names(level, kinds & (level.maze.key_kinds | level.maze.door_kinds));
    Finding { cells, kinds, ..Finding::new(code, message) }
}

/// Each of the kinds as a set of its own, in the order of their names.
pub(super) fn by_name(level: &Level, kinds: Kinds) -> impl Iterator<Item = Kinds> + use<> {
    let mut kinds: Vec<usize> = bits(kinds).collect();
    kinds.sort_unstable_by_key(|&kind| level.maze.kind_name(kind as Kind));
    kinds.into_iter().map(|kind| 1 << kind)
}

pub(super) fn names(level: &Level, kinds: Kinds) -> Vec<String> {
    let mut names: Vec<String> =
        bits(kinds).map(|kind| level.maze.kind_name(kind as Kind).into()).collect();
    names.sort_unstable();
    names
}

/// As in `"a", "b" and "c"`.
pub(super) fn quoted(level: &Level, kinds: Kinds) -> String {
    let (names, mut list) = (names(level, kinds), String::new());
    for (at, name) in names.iter().enumerate() {
        let joint = if at + 1 == names.len() { " and " } else { ", " };
        list.extend([if at == 0 { "" } else { joint }, "\"", name, "\""]);
    }
    list
}

/// As in `key "a"` or `keys "a" and "b"`.
pub(super) fn keys(level: &Level, kinds: Kinds) -> String {
    [if kinds.is_power_of_two() { "key " } else { "keys " }, &quoted(level, kinds)].concat()
}

pub(super) fn keys_of(level: &Level, kinds: Kinds) -> impl Iterator<Item = Cell> + '_ {
    let keys = level.maze.keys.iter().copied();
    keys.filter(move |&cell| level.maze.kinds_at(cell, "key") & kinds != 0)
}

/// The doors of some kinds among these zones, in reading order.
pub(super) fn doors_among(zoned: Zoned, zones: &[ZoneId], kinds: Kinds) -> Vec<Cell> {
    let doors = zones.iter().map(|&zone| zoned.zones.get(zone));
    let doors = doors.filter(|zone| zone.barrier.kind_bit() & kinds != 0);
    let mut cells: Vec<Cell> = doors.map(|zone| zone.cell as Cell).collect();
    cells.sort_unstable();
    cells
}
