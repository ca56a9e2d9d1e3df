//! One-way steps that are no real choice: a ledge back to an earlier room, or down to the exit.
//!
//! Whoever takes a step has already opened each door that lies on every way to it. If those doors
//! alone let the walker get back to where the step began, or to a lone start and so along the same
//! way again, the step can be retraced. If they lead to an exit that ends play, it need not be.

use super::items::{Gate, Item, add};
use super::{Board, ZoneId};
use crate::Goal;
use crate::limits::{Budget, Limit};

/// The work allowed, beyond a few passes over the zones.
const RATION: u64 = 1 << 22;

/// Whether every one-way step is proved to be of that sort.
pub(super) fn always_lead_back(board: Board, budget: &mut Budget) -> Result<bool, Limit> {
    let ration = RATION + 16 * board.zones.size() as u64;
    Ok(budget.attempt(ration, |budget| prove(board, budget))?.unwrap_or(false))
}

fn prove(board: Board, budget: &mut Budget) -> Result<bool, Limit> {
    let Board { level, zones, items } = board;
    let opened = opened_on_every_way(board, budget)?;
    let mut marks = budget.filled(0, zones.all.len())?;
    let mut queue: Vec<ZoneId> = budget.with_capacity(zones.all.len())?;
    let steps = (0..).zip(&zones.all).flat_map(|(from, zone)| {
        zones.ways(zone).iter().filter(|way| !way.is_two_way).map(move |way| (from, way.to))
    });
    for (mark, (from, to)) in (1usize..).zip(steps) {
        let mut open = opened[from as usize * items.words..][..items.words].to_vec();
        pass(&mut open, zones.get(to).gate);
        let is_safe = |zone: ZoneId| {
            zone == from
                || zones.starts == [zone]
                || (level.goal == Goal::Exit && zones.get(zone).has_exit)
        };
        queue.clear();
        queue.push(to);
        marks[to as usize] = mark;
        for next in 0.. {
            let Some(&zone) = queue.get(next) else { return Ok(false) };
            let ways = zones.ways(zones.get(zone));
            budget.work(2 + items.words + ways.len())?;
            if is_safe(zone) {
                break;
            }
            for way in ways.iter().filter(|way| zones.get(way.to).gate.is_open(&open)) {
                if std::mem::replace(&mut marks[way.to as usize], mark) != mark {
                    queue.push(way.to);
                }
            }
        }
    }
    Ok(true)
}

/// For each zone in turn, an inventory that opens just the doors on every way into it.
fn opened_on_every_way(board: Board, budget: &mut Budget) -> Result<Vec<u64>, Limit> {
    let Board { zones, items, .. } = board;
    let words = zones.all.len().saturating_mul(items.words);
    budget.work(words)?;
    let mut opened = budget.filled(u64::MAX, words)?;
    let mut is_met = budget.filled(false, zones.all.len())?;
    let (start, mut queue) = (board.start(), zones.starts.clone());
    for &zone in &zones.starts {
        opened[zone as usize * items.words..][..items.words].copy_from_slice(&start[..items.words]);
    }
    let (mut next, mut open) = (0, vec![0; items.words]);
    while let Some(&zone) = queue.get(next) {
        next += 1;
        for way in zones.ways(zones.get(zone)) {
            budget.work(4 + items.words)?;
            open.copy_from_slice(&opened[zone as usize * items.words..][..items.words]);
            pass(&mut open, zones.get(way.to).gate);
            let mut has_changed = !std::mem::replace(&mut is_met[way.to as usize], true);
            for (known, word) in opened[way.to as usize * items.words..].iter_mut().zip(&open) {
                has_changed |= *known & !word != 0;
                *known &= word;
            }
            if has_changed {
                budget.push(&mut queue, way.to)?;
            }
        }
    }
    Ok(opened)
}

fn pass(open: &mut [u64], gate: Gate) {
    match gate {
        Gate::Kept(kind) => add(open, kind.into()),
        Gate::Spent(_, door) => add(open, door as Item),
        Gate::Free | Gate::Wall => {}
    }
}
