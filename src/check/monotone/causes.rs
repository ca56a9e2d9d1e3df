//! Why a level cannot be won.
//!
//! Each cause is found by supposing it mended. Of all the repairs that together would do, those
//! that the others make needless are dropped, consequences first, and the root causes remain.

use crate::base::{Budget, Stop};
use crate::check::words::{by_name, doors_among, finding, keys, keys_of, quoted};
use crate::check::{Finding, FindingCode};
use crate::prove::zones::items::Barrier;
use crate::prove::zones::{Assumptions, RelaxedFlood, Zoned, Zones};
use crate::task::{Cell, KeyTask, Kinds, bits, code};
use crate::{Goal, Level};

/// Narrowing down the one-way tiles to blame may lay out this many cells in all.
const MOST_CELLS_TO_RETRY: usize = 1 << 24;

pub(super) fn find(
    level: &Level,
    zoned: Zoned,
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> Result<Vec<Finding>, Stop> {
    if reach.from(&zoned.start(), Assumptions::default(), budget)? {
        return shortages(level, zoned, reach, budget);
    }
    let target = Target { kinds: level.wanted_kinds(), exit: level.goal.needs_exit() };
    if zoned.task.goal != Goal::Exit {
        return Obstacles { zoned, start: zoned.start(), reach, budget }.list(level, target);
    }
    // A key past the exit is not walled off: its fault is whatever keeps the player from the exit.
    let (goal, wanted) = (Goal::KeysAndExit, zoned.task.key_kinds);
    Zoned::with(&KeyTask { goal, wanted, ..zoned.task.clone() }, budget, |zoned, budget| {
        Obstacles {
            zoned,
            start: zoned.start(),
            reach: &mut RelaxedFlood::new(zoned, budget)?,
            budget,
        }
        .list(level, target)
    })
}

/// Starts from all the kinds in `order`, and drops each in turn if the rest are still enough.
pub(super) fn fewest_kinds(
    order: &[Kinds],
    mut is_enough: impl FnMut(Kinds) -> Result<bool, Stop>,
) -> Result<Kinds, Stop> {
    let mut kinds = order.iter().fold(0, |all, kinds| all | kinds);
    for kind in order.iter().flat_map(|&kinds| bits(kinds)) {
        // With none at all the question would not have been asked.
        if !kinds.is_power_of_two() && is_enough(kinds & !(1 << kind))? {
            kinds &= !(1 << kind);
        }
    }
    Ok(kinds)
}

/// What a flood must reach.
#[derive(Clone, Copy)]
struct Target {
    kinds: Kinds,
    exit: bool,
}

/// The faults that would remain if keys were never used up and any step could be undone.
struct Obstacles<'o, 'a, 'r, 'b> {
    zoned: Zoned<'a>,
    start: Vec<u64>,
    reach: &'o mut RelaxedFlood<'r>,
    budget: &'o mut Budget<'b>,
}

impl Obstacles<'_, '_, '_, '_> {
    /// The kinds found with the doors of these kinds open.
    fn found_with(&mut self, open: Kinds) -> Result<Kinds, Stop> {
        self.reach.from(&self.start, Assumptions::open(open), self.budget)?;
        Ok(self.reach.found)
    }

    fn meets(&mut self, target: Target, open: Kinds) -> Result<bool, Stop> {
        Ok(target.kinds & !self.found_with(open)? == 0 && (!target.exit || self.reach.has_exit()))
    }

    /// The doors of some kinds that lie on a way to the target when those in `open` are open.
    fn doors_before(
        &mut self,
        target: Target,
        open: Kinds,
        kinds: Kinds,
    ) -> Result<Vec<Cell>, Stop> {
        self.found_with(open)?;
        Ok(doors_among(self.zoned, &self.reach.way_to(target.exit, target.kinds, open), kinds))
    }

    fn list(mut self, level: &Level, mut target: Target) -> Result<Vec<Finding>, Stop> {
        let (maze, mut findings) = (&level.maze, Vec::new());
        let mut note = |code, message, cells: Vec<Cell>, kinds| {
            findings.push(finding(level, code, message, cells, kinds));
        };
        let reachable = self.found_with(Kinds::MAX)?;
        if target.exit && maze.exits.is_empty() {
            note(FindingCode::NoExit, "the level has no exit".to_owned(), Vec::new(), 0);
        } else if target.exit && !self.reach.has_exit() {
            let message = "no exit can be reached, even with every door open".to_owned();
            note(FindingCode::ExitWalledOff, message, maze.exits.clone(), 0);
        }
        let unreachable = target.kinds & !reachable;
        target =
            Target { kinds: target.kinds & reachable, exit: target.exit && self.reach.has_exit() };

        let (mut roots, mut self_locked) = (0, 0);
        if !self.meets(target, 0)? {
            let stuck = maze.door_kinds & !self.reach.found;
            for kind in bits(stuck & reachable).map(|kind| 1 << kind) {
                self_locked |= kind & !self.found_with(!kind)?;
            }
            let walled_off = stuck & maze.key_kinds & !reachable;
            let order = [
                stuck & reachable & !self_locked,
                self_locked,
                walled_off,
                stuck & !maze.key_kinds,
            ];
            roots = fewest_kinds(&order, |open| self.meets(target, open))?;
        }
        let mut in_cycles = 0;
        for kind in by_name(level, roots | unreachable) {
            let (key, mut cells) = (keys(level, kind), keys_of(level, kind).collect::<Vec<_>>());
            if kind & reachable == 0 {
                cells.extend(self.doors_before(target, roots, kind & roots)?);
                let (code, message) = match kind & maze.key_kinds {
                    0 => (
                        FindingCode::KeyMissing,
                        format!("a door in the way needs {key}, and the level has none"),
                    ),
                    _ => (
                        FindingCode::KeyWalledOff,
                        format!("{key} is needed, but cannot be reached even with every door open"),
                    ),
                };
                note(code, message, cells, kind);
            } else if kind & self_locked != 0 {
                cells.extend(self.doors_before(
                    Target { kinds: kind, exit: false },
                    Kinds::MAX,
                    kind,
                )?);
                note(
                    FindingCode::KeyBehindOwnDoor,
                    format!("{key} lies behind its own door"),
                    cells,
                    kind,
                );
            } else {
                let cycle = self.cycle(kind, roots)?;
                if cycle & !in_cycles != 0 {
                    cells.extend(keys_of(level, cycle & !kind));
                    cells.extend(self.doors_before(
                        Target { kinds: cycle, exit: false },
                        roots | cycle,
                        cycle,
                    )?);
                    let message = format!("{} lie behind each other's doors", keys(level, cycle));
                    note(FindingCode::KeyCycle, message, cells, cycle);
                }
                in_cycles |= cycle;
            }
        }
        Ok(findings)
    }

    /// A root cause with the kinds that wait for it and that it waits for.
    fn cycle(&mut self, kind: Kinds, roots: Kinds) -> Result<Kinds, Stop> {
        let others = roots & !kind;
        let stuck = self.zoned.task.door_kinds & !self.found_with(others)? & !roots;
        let (waiting, mut cycle) = (stuck & self.found_with(roots)?, 0);
        for other in bits(waiting).map(|other| 1 << other) {
            cycle |= if self.found_with(others | other)? & kind != 0 { other } else { 0 };
        }
        if cycle == 0 {
            let frees = |open| Ok(self.found_with(others | open)? & kind != 0);
            cycle = fewest_kinds(&[stuck & !waiting, waiting], frees)?;
        }
        Ok(cycle | kind)
    }
}

fn can_win(task: &KeyTask, budget: &mut Budget) -> Result<bool, Stop> {
    Zoned::with(task, budget, |zoned, budget| zoned.can_win(0, budget))
}

/// The causes where everything needed is in reach, as `reach` has just shown, but not in one play.
fn shortages(
    level: &Level,
    zoned: Zoned,
    reach: &RelaxedFlood,
    budget: &mut Budget,
) -> Result<Vec<Finding>, Stop> {
    let Zoned { task, zones, items } = zoned;
    let way = reach.way_to(level.goal.needs_exit(), level.wanted_kinds(), 0);
    if zones.is_reversible {
        return too_few_keys(level, zoned, &way, budget);
    }
    let mut eased = KeyTask { consumable: 0, ..task.clone() };
    if items.counted != 0 && can_win(&eased, budget)? {
        return too_few_keys(level, zoned, &way, budget);
    }
    if level.breaks > 0 {
        eased.breaks = u64::MAX;
        if can_win(&eased, budget)? {
            let walls = way
                .iter()
                .map(|&zone| zones.get(zone))
                .filter(|zone| zone.barrier == Barrier::Wall);
            let message = format!(
                "every way to the goal breaks more walls than the {} allowed",
                level.breaks
            );
            let cells = walls.map(|wall| wall.cell as Cell);
            return Ok(vec![finding(level, FindingCode::TooFewBreaks, message, cells, 0)]);
        }
    }
    Ok(vec![no_way_back(level, zones, &eased, budget)?])
}

fn too_few_keys(
    level: &Level,
    zoned: Zoned,
    way: &[u32],
    budget: &mut Budget,
) -> Result<Vec<Finding>, Stop> {
    let items = zoned.items;
    let plenty = items.doors;
    let mut wins = |items: &_| Zoned { items, ..zoned }.can_win(0, budget);
    let mut short =
        fewest_kinds(&[items.counted], |kinds| wins(&items.with_spare_keys(kinds, plenty)))?;
    let (mut mended, mut findings) = (items.clone(), Vec::new());
    for kind in by_name(level, short) {
        short &= !kind;
        let others = mended.with_spare_keys(short, plenty);
        let (mut too_few, mut enough) = (0, plenty);
        while too_few + 1 < enough {
            // A level is seldom short of many.
            let spare = too_few.midpoint(enough).min(2 * too_few + 1);
            *(if wins(&others.with_spare_keys(kind, spare))? {
                &mut enough
            } else {
                &mut too_few
            }) = spare;
        }
        mended = mended.with_spare_keys(kind, enough);
        let kind_name = quoted(level, kind);
        let message = format!(
            "keys of the kind {kind_name} run out on every way; it takes {enough} more at the start"
        );
        let cells = doors_among(zoned, way, kind).into_iter().chain(keys_of(level, kind));
        findings.push(finding(level, FindingCode::TooFewKeys, message, cells, kind));
    }
    Ok(findings)
}

/// Blames a few one-way tiles without which `eased` could be won, or else the portals.
fn no_way_back(
    level: &Level,
    zones: &Zones,
    eased: &KeyTask,
    budget: &mut Budget,
) -> Result<Finding, Stop> {
    let codes = eased.codes();
    let mut wins_without = |arrows: &mut dyn Iterator<Item = &Cell>| {
        let mut task = eased.clone();
        arrows.for_each(|&arrow| task.codes.to_mut()[arrow] = code::FLOOR);
        can_win(&task, budget)
    };
    let mut blamed: Vec<Cell> =
        (0..codes.len()).filter(|&cell| code::arrow(codes[cell]).is_some()).collect();
    let message =
        "all that the goal needs is in reach, but not in one play, as there is no way back";
    if blamed.is_empty() || !wins_without(&mut blamed.iter())? {
        let portals = eased.portals.iter().map(|portal| portal[0]);
        let portals = portals.filter(|&cell| zones.at(cell).is_some());
        return Ok(finding(
            level,
            FindingCode::NoWayBack,
            format!("{message} through a portal"),
            portals,
            0,
        ));
    }
    let (mut size, mut tries) = (blamed.len(), MOST_CELLS_TO_RETRY / codes.len());
    while size > 1 {
        size = size.div_ceil(2);
        let mut first = 0;
        while first < blamed.len() && size < blamed.len() && tries > 0 {
            let group = first..blamed.len().min(first + size);
            tries -= 1;
            match wins_without(&mut blamed[..first].iter().chain(&blamed[group.end..]))? {
                true => drop(blamed.drain(group)),
                false => first = group.end,
            }
        }
    }
    Ok(finding(level, FindingCode::NoWayBack, format!("{message} past a one-way tile"), blamed, 0))
}
