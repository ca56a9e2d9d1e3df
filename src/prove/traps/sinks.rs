//! A proof that a lone walker without breaks is never stuck away from the start.
//!
//! Let a player who has lost play on until nothing more can change. They end in a set of zones
//! that no step leaves, with every key in it taken and no key for any door round it. If the start
//! is not in that set, it is a *sink*.
//!
//! Doors never shut, so whoever enters a sink never leaves it. The player therefore fell in by a
//! one-way step, opened all its doors from inside, and spent none of its keys elsewhere. Whatever
//! they brought along, the sink then holds no more keys than open doors of each kind that shuts it.
//! That depends on the sink alone, so it is enough to try each set of doors beyond each such step.

use crate::base::{Budget, Stop};
use crate::prove::zones::items::{Barrier, Item, add, count, has};
use crate::prove::zones::{Dominators, ZoneId, Zoned};

/// False is a proof. True only says that some player, who may not exist, could be stuck.
pub(super) fn may_exist(zoned: Zoned, budget: &mut Budget) -> Result<bool, Stop> {
    let (zones, words) = (zoned.zones, zoned.items.words);
    let passed = Dominators::new(zoned, budget)?;
    let mut flood = Flood {
        zoned,
        is_met: budget.filled(false, zones.all.len())?,
        met: budget.with_capacity(zones.all.len())?,
    };
    // Each case is two inventories: the doors supposed open, and those supposed shut.
    let mut cases = Vec::new();
    for (from, to) in zones.one_way_steps() {
        let mut case = vec![0; 2 * words];
        case[0] = passed.at(from)[0];
        zones.get(to).barrier.item().inspect(|&door| add(&mut case, door));
        loop {
            match flood.judge([from, to], passed.at(from), &case, budget)? {
                Outlook::Sink => return Ok(true),
                Outlook::WayOut => {}
                Outlook::Undecided(door) => {
                    for half in [0, words] {
                        budget.reserve(&mut cases, case.len())?;
                        let first = cases.len();
                        cases.extend_from_slice(&case);
                        add(&mut cases[first + half..], door);
                    }
                }
            }
            let Some(first) = cases.len().checked_sub(case.len()) else { break };
            case = cases.split_off(first);
        }
    }
    Ok(false)
}

enum Outlook {
    Sink,
    /// There is no sink in this case, whatever the other doors are.
    WayOut,
    /// It depends on this door.
    Undecided(Item),
}

struct Flood<'a> {
    zoned: Zoned<'a>,
    is_met: Vec<bool>,
    met: Vec<ZoneId>,
}

impl Flood<'_> {
    /// Looks at what lies beyond a step, for a player who has opened the doors of `passed`.
    fn judge(
        &mut self,
        [from, to]: [ZoneId; 2],
        passed: &[u64],
        case: &[u64],
        budget: &mut Budget,
    ) -> Result<Outlook, Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        let (open, shut) = case.split_at(items.words);
        let (mut inside, mut has_exit, mut undecided) = (open.to_vec(), false, None);
        budget.work(16 + case.len() + items.stocks.len())?;
        self.met.drain(..).for_each(|zone| self.is_met[zone as usize] = false);
        self.is_met[to as usize] = true;
        self.met.push(to);
        let mut next = 0;
        while let Some(&id) = self.met.get(next) {
            next += 1;
            let zone = zones.get(id);
            budget.work(2 + zones.ways(zone).len())?;
            let was_opened =
                matches!(zone.barrier, Barrier::Spent(..)) && zone.barrier.is_open(passed);
            // A sink has none of the places where the player has been before falling in.
            if id == from || id == zones.starts[0] || was_opened {
                return Ok(Outlook::WayOut);
            }
            if let Some(door) = zone.barrier.item().filter(|&door| !has(open, door)) {
                undecided = undecided.or((!has(shut, door)).then_some(door));
                continue;
            }
            has_exit |= zone.has_exit;
            inside[0] |= zone.kinds;
            zones.keys(zone).for_each(|key| add(&mut inside, key));
            for way in zones.ways(zone) {
                if !std::mem::replace(&mut self.is_met[way.to as usize], true) {
                    self.met.push(way.to);
                }
            }
        }
        if self.zoned.is_goal(inside[0], has_exit) || inside[0] & shut[0] != 0 {
            return Ok(Outlook::WayOut);
        }
        let has_key_for_door = items.stocks.iter().any(|stock| {
            count(shut, &stock.doors) > 0 && count(&inside, &stock.keys) > count(open, &stock.doors)
        });
        Ok(match undecided {
            Some(door) => Outlook::Undecided(door),
            None if has_key_for_door => Outlook::WayOut,
            None => Outlook::Sink,
        })
    }
}
