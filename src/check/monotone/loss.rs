//! A soft-lock in words: what the player did, and why the goal is then out of reach.

use super::causes::fewest_kinds;
use crate::Route;
use crate::base::{Budget, Stop};
use crate::check::action::LastMove;
use crate::check::general::what_shuts_off;
use crate::check::words::{doors_among, finding, keys, keys_of};
use crate::check::{Finding, FindingCode};
use crate::game::{Compiled, Level};
use crate::prove::zones::items::has;
use crate::prove::zones::{Assumptions, RelaxedFlood, ZoneId, Zoned};
use crate::task::{Cell, Event, Kinds};

/// Why a state is lost.
struct Reason {
    words: String,
    cells: Vec<Cell>,
    kinds: Kinds,
}

/// The finding for a shortest losing route.
pub(super) fn of_route(
    compiled: &Compiled,
    zoned: Zoned,
    route: &Route,
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> (Finding, Option<Stop>) {
    let Zoned { zones, items, .. } = zoned;
    let (task, mut state) = (compiled.task_for_replay(), zoned.start());
    let last = LastMove::of(compiled, route, |event| match event {
        Event::Took { cell, .. } => {
            items.key(zoned.task, cell).into_iter().for_each(|key| items.take(&mut state, key))
        }
        Event::Opened { cell, .. } | Event::Changed { cell, .. } => {
            items.pay(&mut state, items.barrier(zoned.task, cell));
        }
        _ => {}
    });
    let places = task.walkers(&last.play.state).filter_map(|cell| zones.at(cell));
    state.splice(items.words + 1.., places.map(u64::from));
    let (Reason { mut words, mut cells, kinds }, limit) =
        reason(compiled, zoned, &state, reach, budget);
    let cause = what_shuts_off(task, &last.play.state, kinds, budget);
    if let Ok(Some(cause)) = &cause {
        words += &cause.words;
        let more: Vec<Cell> =
            cause.cells.iter().copied().filter(|cell| !cells.contains(cell)).collect();
        cells.extend(more);
    }
    let (message, cells) =
        (format!("{}, and then {words}", last.words), last.cells[..1].iter().copied().chain(cells));
    (
        finding(compiled.level, FindingCode::SoftLock, message, cells, kinds | last.spent),
        limit.or(cause.err()),
    )
}

/// The finding for a lost state to which no shortest route is known. It names the open doors and
/// where the walkers' last one-way moves ended.
pub(super) fn of_state(
    compiled: &Compiled,
    zoned: Zoned,
    state: &[u64],
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> (Finding, Option<Stop>) {
    let Zoned { zones, items, .. } = zoned;
    let doors = items.door_items().filter(|&door| has(state, door)).map(|door| items.cell(door));
    let anchors = items.walkers(state).iter().map(|&zone| zone as ZoneId);
    let anchors = anchors.filter(|zone| !zones.starts.contains(zone));
    let mut places: Vec<Cell> = anchors.map(|zone| zones.get(zone).cell as Cell).collect();
    let opened = doors.clone().count();
    let action = match (places.is_empty(), opened) {
        (true, 0) => "use up breaks or leave keys behind".to_owned(),
        (true, 1) => "spend a key on one door".to_owned(),
        (true, _) => format!("spend keys on {opened} doors"),
        (false, 0) => "make a one-way move".to_owned(),
        (false, _) => "open doors and make a one-way move".to_owned(),
    };
    places.extend(doors);
    let (Reason { words, kinds, .. }, limit) = reason(compiled, zoned, state, reach, budget);
    let message = format!("a player can {action}, and then {words}");
    (finding(compiled.level, FindingCode::SoftLock, message, places, kinds), limit)
}

fn reason(
    compiled: &Compiled,
    zoned: Zoned,
    state: &[u64],
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> (Reason, Option<Stop>) {
    let plain = |words: &str| Reason { words: words.to_owned(), cells: Vec::new(), kinds: 0 };
    // These words speak of keys and doors.
    if !compiled.has_only_keys_and_doors() {
        return (plain("the level cannot be won"), None);
    }
    match find_reason(compiled.level, zoned, state, reach, budget) {
        Ok(Some(reason)) => (reason, None),
        Ok(None) => (plain("no way leads past every needed key to the goal"), None),
        Err(limit) => (plain("the level cannot be won"), Some(limit)),
    }
}

fn find_reason(
    level: &Level,
    zoned: Zoned,
    state: &[u64],
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> Result<Option<Reason>, Stop> {
    let items = zoned.items;
    let (wanted, needs_exit) = (level.wanted_kinds() & !state[0], level.goal.needs_exit());
    let left_behind = |kinds: Kinds| {
        let words = format!("{} can no longer be reached", keys(level, kinds));
        Ok(Some(Reason { words, cells: keys_of(level, kinds).collect(), kinds }))
    };
    let mut open = 0;
    if !reach.from(state, Assumptions::default(), budget)? {
        // A door that never had a key is as good as a wall.
        let had_keys = level.maze.key_kinds | level.held;
        let stuck = level.maze.door_kinds & had_keys & (items.counted | !reach.found);
        if !reach.from(state, Assumptions::open(had_keys), budget)? {
            if needs_exit && !reach.has_exit() {
                let words = "no exit can be reached".to_owned();
                return Ok(Some(Reason { words, cells: level.maze.exits.clone(), kinds: 0 }));
            }
            return left_behind(wanted & !reach.found);
        }
        // Blame the kinds that are gone for good rather than those that wait behind them.
        let is_near = reach.found & !items.counted;
        let order = [stuck & is_near, stuck & !is_near];
        open = fewest_kinds(&order, |open| reach.from(state, Assumptions::open(open), budget))?;
        if let kept @ 1.. = open & !(items.counted & state[0]) {
            return left_behind(kept);
        }
        reach.from(state, Assumptions::open(open), budget)?;
    }
    let mut way = reach.way_to(needs_exit, wanted, open);
    way.retain(|&zone| !zoned.zones.get(zone).barrier.is_open(state));
    let on_way =
        way.iter().fold(0, |kinds, &zone| kinds | zoned.zones.get(zone).barrier.kind_bit());
    let (kinds, words) = match (open, on_way & items.counted) {
        // Where steps cannot be retraced, the keys may be enough and the way still be missing.
        (0, kinds @ 1..) if zoned.zones.is_reversible && kinds.is_power_of_two() => {
            (kinds, format!("too few of {} are left for the doors in the way", keys(level, kinds)))
        }
        (0, kinds @ 1..) if zoned.zones.is_reversible => {
            (kinds, "too few keys are left for the doors in the way".to_owned())
        }
        (0, _) => return Ok(None),
        (kinds, _) if kinds.is_power_of_two() => {
            (kinds, format!("no {} is left for a door in the way", keys(level, kinds)))
        }
        (kinds, _) => {
            (kinds, format!("no {} are left for the doors in the way", keys(level, kinds)))
        }
    };
    Ok(Some(Reason { words, cells: doors_among(zoned, &way, kinds), kinds }))
}
