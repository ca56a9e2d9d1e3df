//! The doors that lie on every way into each zone, by intersecting until nothing changes.

use super::items::add;
use super::{ZoneId, Zoned};
use crate::base::{Budget, Stop};

pub(crate) struct Dominators {
    /// An inventory for each zone in turn.
    inventories: Vec<u64>,
    words: usize,
}

impl Dominators {
    pub fn new(zoned: Zoned, budget: &mut Budget) -> Result<Self, Stop> {
        let (zones, words) = (zoned.zones, zoned.items.words);
        let size = zones.all.len().saturating_mul(words);
        budget.work(size)?;
        let mut passed = Self { inventories: budget.filled(u64::MAX, size)?, words };
        let mut is_met = budget.filled(false, zones.all.len())?;
        let (mut open, mut queue) = (zoned.start()[..words].to_vec(), zones.starts.clone());
        for &zone in &zones.starts {
            passed.inventories[zone as usize * words..][..words].copy_from_slice(&open);
        }
        let mut next = 0;
        while let Some(&zone) = queue.get(next) {
            next += 1;
            for way in zones.ways(zones.get(zone)) {
                budget.work(4 + words)?;
                open.copy_from_slice(passed.at(zone));
                zones.get(way.to).barrier.item().inspect(|&item| add(&mut open, item));
                let mut has_changed = !std::mem::replace(&mut is_met[way.to as usize], true);
                let known = &mut passed.inventories[way.to as usize * words..];
                for (known, word) in known.iter_mut().zip(&open) {
                    has_changed |= *known & !word != 0;
                    *known &= word;
                }
                if has_changed {
                    budget.push(&mut queue, way.to)?;
                }
            }
        }
        Ok(passed)
    }

    /// An inventory with the kinds found and the doors opened by whoever stands in a zone.
    pub fn at(&self, zone: ZoneId) -> &[u64] {
        &self.inventories[zone as usize * self.words..][..self.words]
    }
}
