//! The keys that may move, and the slots that may take them.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::base::Rng;
use crate::fix::editable::{Editable, has, takes_key};
use crate::maze::Thing;
use crate::task::Cell;

/// By slot: its key, if it has one.
pub(super) type Deal = Vec<Option<usize>>;

pub(super) struct Table<'a, L> {
    pub level: &'a L,
    /// Each different one.
    pub keys: IndexSet<Thing>,
    /// A place has one for each of its keys, or else one if it has a spot.
    pub slots: Vec<Cell>,
    /// The level's own.
    pub first: Deal,
    /// The other things of each of those places.
    bare: BTreeMap<Cell, Vec<Thing>>,
}

impl<'a, L: Editable> Table<'a, L> {
    pub fn new(level: &'a L) -> Self {
        let (keys, slots, first, bare) = Default::default();
        let mut table = Self { level, keys, slots, first, bare };
        for place in level.furnished() {
            let mut things = level.things(place);
            let is_free = has(&things, "spot") && !has(&things, "key");
            let keys = things.extract_if(.., |it| it.word == "key" && !level.is_fixed(it.name()));
            table.first.extend(keys.map(|key| Some(table.keys.insert_full(key).0)));
            table.first.extend(is_free.then_some(None));
            if table.first.len() > table.slots.len() {
                table.slots.resize(table.first.len(), place);
                table.bare.insert(place, things);
            }
        }
        table
    }

    fn takes(&self, slot: usize, key: Option<usize>) -> bool {
        let things = &self.bare[&self.slots[slot]];
        key == self.first[slot] || key.is_none_or(|key| takes_key(things, self.keys[key].name()))
    }

    pub fn allows(&self, deal: &Deal) -> bool {
        (0..deal.len()).all(|slot| self.takes(slot, deal[slot]))
    }

    /// Says whether the spots allow it.
    pub fn swap(&self, deal: &mut Deal, one: usize, other: usize) -> bool {
        let is_allowed = self.takes(one, deal[other]) && self.takes(other, deal[one]);
        if is_allowed {
            deal.swap(one, other);
        }
        is_allowed
    }

    /// Fisher and Yates's shuffle, less the swaps that the spots forbid.
    pub fn stir(&self, deal: &mut Deal, rng: &mut Rng) {
        (1..deal.len()).for_each(|slot| _ = self.swap(deal, slot, rng.below(slot + 1)));
    }

    /// Every different deal from this one on, unless there are too many to list.
    pub fn few_deals(&self, mut deal: Deal, most: usize) -> Option<Vec<Deal>> {
        let mut deals = IndexSet::new();
        // Many orders may be forbidden, or differ only within a place.
        for _ in 0..(most << 8) / deal.len().max(1) {
            if self.allows(&deal) {
                let mut placed = Vec::from_iter(self.slots.iter().zip(deal.iter().copied()));
                placed.sort_unstable();
                deals.insert(Deal::from_iter(placed.into_iter().map(|slot| slot.1)));
            }
            if deals.len() > most {
                break;
            } else if !next_in_order(&mut deal) {
                return Some(deals.into_iter().collect());
            }
        }
        None
    }

    pub fn level_with(&self, deal: &Deal) -> Option<L> {
        let mut changes = BTreeMap::new();
        for slot in (0..deal.len()).filter(|&slot| deal[slot] != self.first[slot]) {
            changes.entry(self.slots[slot]).or_insert_with(|| self.bare[&self.slots[slot]].clone());
        }
        for (place, key) in self.slots.iter().zip(deal) {
            if let (Some(things), Some(key)) = (changes.get_mut(place), key) {
                L::put_key(things, self.keys[*key].clone());
            }
        }
        self.level.with(&changes)
    }
}

/// Makes it the next of its orders, unless it is the last.
pub(super) fn next_in_order(deal: &mut Deal) -> bool {
    let Some(at) = (1..deal.len()).rfind(|&at| deal[at - 1] < deal[at]) else { return false };
    let larger = (at..deal.len()).rfind(|&it| deal[it] > deal[at - 1]).unwrap_or(at);
    deal.swap(at - 1, larger);
    deal[at..].reverse();
    true
}
