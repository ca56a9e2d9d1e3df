//! What can be reached at all, and which keys must come first.
//!
//! A kept key never hurts and every step can be taken back, so one flood that opens doors as it
//! finds their keys reaches exactly what play can reach. No key sets are searched.

use crate::base::{Budget, Stop};
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Cell, Kinds, bits};

/// From this many kinds on, a flood for each kind costs less than the search that it saves.
const KINDS_WORTH_A_FLOOD_EACH: u32 = 9;

pub(in crate::classic) struct Reachability {
    /// For each waypoint, some kinds that every route picks up before it gets there, or `None` if
    /// no route does.
    pub before: Vec<Option<Kinds>>,
    /// Kinds whose doors nobody can come to without the key, so that they may as well be open.
    pub harmless: Kinds,
}

impl Reachability {
    /// The useful kinds that can be picked up.
    pub fn found(&self, waypoints: &Waypoints) -> Kinds {
        let reached = waypoints.keys().filter(|&key| self.before[key].is_some());
        reached.fold(0, |found, key| found | waypoints.key_at(key))
    }

    pub fn is_winnable(&self, waypoints: &Waypoints) -> bool {
        waypoints.wanted & !self.found(waypoints) == 0
            && (self.before[waypoints.exit()].is_some() || !waypoints.task.goal.needs_exit())
    }

    /// For each kind, the kinds that come before every key of it.
    pub fn prerequisites(&self, waypoints: &Waypoints) -> Prerequisites {
        let mut before = [0; 64];
        bits(self.found(waypoints)).for_each(|kind| before[kind] = !0);
        for key in waypoints.keys() {
            before[waypoints.key_at(key).trailing_zeros() as usize] &=
                self.before[key].unwrap_or(!0);
        }
        Prerequisites(before)
    }

    /// Adds to each waypoint's `before` all that must come before those kinds in turn.
    pub fn close(&mut self, waypoints: &Waypoints) -> Prerequisites {
        loop {
            let (prerequisites, mut changed) = (self.prerequisites(waypoints), false);
            for before in self.before.iter_mut().flatten() {
                let more = prerequisites.with(*before);
                changed |= more != *before;
                *before = more;
            }
            if !changed {
                return prerequisites;
            }
        }
    }
}

pub(in crate::classic) struct Prerequisites([Kinds; 64]);

impl Prerequisites {
    /// The kinds that come before one or more of these.
    pub fn of(&self, kinds: Kinds) -> Kinds {
        bits(kinds).fold(0, |all, kind| all | self.0[kind])
    }

    /// All that is sure to be held by someone who holds these kinds.
    pub fn with(&self, kinds: Kinds) -> Kinds {
        kinds | self.of(kinds)
    }
}

/// A flood that ignores distance.
pub(in crate::classic) trait Fill {
    /// Forgets what was covered.
    fn drain(&mut self);

    /// Spreads from `sources` and from all that is covered already, through the open doors.
    fn fill(&mut self, sources: &[Cell], open: Kinds, budget: &mut Budget) -> Result<(), Stop>;

    fn covers(&self, cell: Cell) -> bool;
}

/// Takes a handful of floods. An unwinnable maze gets only the first.
pub(super) fn by_filling(
    flood: &mut impl Fill,
    waypoints: &Waypoints,
    budget: &mut Budget,
) -> Result<Reachability, Stop> {
    let mut reachability = grow(flood, waypoints, 0, budget)?;
    if !reachability.is_winnable(waypoints) {
        return Ok(reachability);
    }
    let found = reachability.found(waypoints);
    let locks = found & waypoints.task.door_kinds;
    if found.count_ones() >= KINDS_WORTH_A_FLOOD_EACH {
        for kind in bits(locks) {
            let without = grow(flood, waypoints, 1 << kind, budget)?;
            for (before, reached) in reachability.before.iter_mut().zip(without.before) {
                if let (Some(before), None) = (before, reached) {
                    *before |= 1 << kind;
                }
            }
        }
    } else if let Some(before_exit) = &mut reachability.before[waypoints.exit()] {
        // What lies behind an exit's doors is mostly small, so these floods start there.
        for kind in bits(locks & !*before_exit) {
            flood.drain();
            flood.fill(waypoints.exits, (found | waypoints.task.held) & !(1 << kind), budget)?;
            if !waypoints.starts().iter().any(|&start| flood.covers(start)) {
                *before_exit |= 1 << kind;
            }
        }
    }
    reachability.close(waypoints);
    Ok(reachability)
}

/// The growing flood, with the doors of the kinds in `barred` shut for good.
pub(in crate::classic) fn grow(
    flood: &mut impl Fill,
    waypoints: &Waypoints,
    barred: Kinds,
    budget: &mut Budget,
) -> Result<Reachability, Stop> {
    let mut before = budget.filled(None, waypoints.exit() + 1)?;
    before[..waypoints.walkers].fill(Some(0));
    let (mut open, mut forced) = (waypoints.task.held, 0);
    flood.drain();
    loop {
        flood.fill(waypoints.starts(), open, budget)?;
        budget.work(waypoints.cells.len() + waypoints.exits.len())?;
        let covered = |waypoint: Waypoint| {
            waypoints.cells_of(waypoint).iter().any(|&cell| flood.covers(cell))
        };
        let (mut opened, mut waiting) = (0, false);
        for (waypoint, before) in before.iter_mut().enumerate().skip(waypoints.walkers) {
            if before.is_none() && covered(waypoint) {
                *before = Some(forced);
                opened |= waypoints.key_at(waypoint) & waypoints.task.door_kinds & !open & !barred;
            }
            waiting |= before.is_none() && !waypoints.cells_of(waypoint).is_empty();
        }
        if opened == 0 || !waiting {
            return Ok(Reachability { before, harmless: 0 });
        }
        // With only one new kind to be had, nobody gets any further without it.
        if opened.is_power_of_two() {
            forced |= opened;
        }
        open |= opened;
    }
}
