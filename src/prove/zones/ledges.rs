//! One-way steps that are no real choice: a ledge back to an earlier room, or down to the exit.
//!
//! Whoever takes a step has already opened each door that lies on every way to it. If those doors
//! alone let the walker get back to where the step began, or to a lone start and so along the same
//! way again, the step can be retraced. If they lead to an exit that ends play, it need not be.

use super::items::{Barrier, add};
use super::{Dominators, ZoneId, Zoned};
use crate::base::{Budget, Stop};
use crate::task::{Goal, Kinds};

/// The work allowed, beyond a few passes over the zones.
const RATION: u64 = 1 << 22;

/// Whether every one-way step is proved to be of that sort, with the doors of some kinds shut.
pub(super) fn always_lead_back(
    zoned: Zoned,
    shut: Kinds,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let ration = RATION + 16 * zoned.zones.size() as u64;
    Ok(budget.attempt(ration, |budget| prove(zoned, shut, budget))?.unwrap_or(false))
}

fn prove(zoned: Zoned, shut: Kinds, budget: &mut Budget) -> Result<bool, Stop> {
    let Zoned { zones, items, .. } = zoned;
    let passed = Dominators::new(zoned, budget)?;
    let mut marks = budget.filled(0, zones.all.len())?;
    let mut queue: Vec<ZoneId> = budget.with_capacity(zones.all.len())?;
    // Finding these once spares a flood for each of many ledges on the way down.
    let leads_to_safety = safe_without_keys(zoned, budget)?;
    for (mark, (from, to)) in (1usize..).zip(zones.one_way_steps()) {
        let mut open = passed.at(from).to_vec();
        open[0] &= !shut;
        zones.get(to).barrier.item().inspect(|&item| add(&mut open, item));
        queue.clear();
        queue.push(to);
        marks[to as usize] = mark;
        for next in 0.. {
            let Some(&zone) = queue.get(next) else { return Ok(false) };
            let ways = zones.ways(zones.get(zone));
            budget.work(2 + items.words + ways.len())?;
            if zone == from || leads_to_safety[zone as usize] {
                break;
            }
            for way in ways.iter().filter(|way| zones.get(way.to).barrier.is_open(&open)) {
                if std::mem::replace(&mut marks[way.to as usize], mark) != mark {
                    queue.push(way.to);
                }
            }
        }
    }
    Ok(true)
}

/// By zone: whether it leads, past no door, to a lone start or to an exit that ends play.
fn safe_without_keys(zoned: Zoned, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
    let (zones, sources) = (zoned.zones, zoned.zones.sources(budget)?);
    let mut is_safe = budget.filled(false, zones.all.len())?;
    let ends = (0..zones.all.len() as ZoneId).filter(|&zone| {
        zones.starts == [zone] || (zoned.task.goal == Goal::Exit && zones.get(zone).has_exit)
    });
    sources.spread(ends, |zone| {
        !std::mem::replace(&mut is_safe[zone], true) && zones.all[zone].barrier == Barrier::Free
    });
    Ok(is_safe)
}
