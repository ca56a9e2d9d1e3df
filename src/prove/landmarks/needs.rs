//! What every route must still pick up or open.

use crate::base::{Budget, StateTable, Stop};
use crate::prove::zones::items::{Barrier, Item, add, has};
use crate::prove::zones::{Assumptions, RelaxedFlood, TwoWay, Zone, Zoned};
use crate::task::bits;

/// The work allowed for finding the doors that every route opens.
const RATION: usize = 1 << 22;

/// Every route gets some number of these items.
pub(super) struct Need {
    pub items: Vec<Item>,
    /// It gets at least this many.
    least: isize,
    /// For keys: it also gets `base`, and one more for each of `doors` that it opens.
    base: isize,
    doors: Vec<Item>,
}

impl Need {
    fn some(least: usize, items: Vec<Item>) -> Self {
        Self { items, least: least as isize, base: 0, doors: Vec::new() }
    }

    /// How many more of the items a route gets after this state.
    #[inline]
    pub fn left(&self, state: &[u64]) -> usize {
        let had = |items: &[Item]| items.iter().filter(|&&item| has(state, item)).count() as isize;
        (self.least.max(self.base + had(&self.doors)) - had(&self.items)).max(0) as usize
    }

    /// The item, if there is just one and every route gets it.
    pub fn only_item(&self) -> Option<Item> {
        (self.items.len() == 1 && self.least > 0).then(|| self.items[0])
    }
}

/// The needs of routes that open all of `certain` and at least `more` of `optional`.
fn doors_and_keys(
    [certain, optional]: [Vec<Item>; 2],
    more: usize,
    keys: Vec<Item>,
    held: usize,
) -> impl Iterator<Item = Need> {
    let base = certain.len() as isize - held as isize;
    let keys = Need { items: keys, least: base + more as isize, base, doors: optional.clone() };
    let certain = certain.into_iter().map(|door| Need::some(1, vec![door]));
    certain.chain((more > 0).then(|| Need::some(more, optional))).chain([keys])
}

/// The needs of every winning route: a key or door is needed if a flood fails without it.
pub(super) fn to_win(zoned: Zoned, budget: &mut Budget) -> Result<Vec<Need>, Stop> {
    let Zoned { task, zones, items } = zoned;
    let (mut reach, start) = (RelaxedFlood::new(zoned, budget)?, zoned.start());
    let mut needed = task.wanted & !items.held;
    for kind in bits(task.door_kinds & !(needed | items.counted | items.held)) {
        needed |= u64::from(!reach.from(&start, Assumptions::shut(1 << kind), budget)?) << kind;
    }
    let mut needs: Vec<Need> =
        bits(needed & !items.counted).map(|kind| Need::some(1, vec![kind])).collect();
    let can_try_each = items.doors.saturating_mul(zones.size()) <= RATION;
    for stock in &items.stocks {
        let mut doors = [Vec::new(), Vec::new()];
        // The keys that lie behind all the doors that every route opens.
        let mut late: Vec<Item> = stock.keys.clone().collect();
        for door in stock.doors.clone() {
            let barred = Assumptions { barred: Some(door), ..Assumptions::default() };
            let is_optional = !can_try_each || reach.from(&start, barred, budget)?;
            budget.push(&mut doors[usize::from(is_optional)], door)?;
            if !is_optional {
                budget.work(late.len())?;
                late.retain(|&key| {
                    zones.at(items.cell(key)).is_none_or(|zone| !reach.covers(zone))
                });
            }
        }
        let is_new_optional_door = |from: &Zone, to: &Zone| match to.barrier {
            Barrier::Spent(_, door) if from.barrier != to.barrier => {
                doors[1].binary_search(&(door as Item)).is_ok()
            }
            _ => false,
        };
        reach.with_tolls(&start, Assumptions::default(), u64::MAX, is_new_optional_door, budget)?;
        let fewest_doors_to = |is_target: &dyn Fn(&Zone) -> bool| {
            let targets = (0..).zip(&zones.all).filter(|zone| is_target(zone.1));
            targets.filter_map(|zone| reach.tolls(zone.0)).min().unwrap_or(0) as usize
        };
        let to_exit = fewest_doors_to(&|zone| zone.has_exit && task.goal.needs_exit());
        let to_keys = bits(needed).map(|kind| fewest_doors_to(&|zone| zone.kinds >> kind & 1 == 1));
        let more = to_keys.fold(to_exit, usize::max);
        let mut keys: Vec<Item> = stock.keys.clone().collect();
        // Those doors are paid for with other keys, which is more to the point if they are all
        // that a route needs.
        if more == 0 && doors[0].len() > stock.held && !late.is_empty() {
            keys.retain(|key| late.binary_search(key).is_err());
            doors[1].clear();
        }
        needs.extend(doors_and_keys(doors, more, keys, stock.held));
        if let Some(keys) = needs.last_mut().filter(|_| needed >> stock.kind & 1 == 1) {
            keys.least = keys.least.max(1);
        }
    }
    Ok(needs)
}

/// The needs of every shortest losing route in a level where each step can be retraced.
///
/// Such a route ends on opening a door, in a lost set of doors that follows one that is not.
/// Listing sets by size finds them all, or at least how large the smallest is.
pub(super) fn to_lose(zoned: Zoned, budget: &mut Budget) -> Result<Vec<Need>, Stop> {
    let items = zoned.items;
    let mut lost = LostSets {
        fewest: None,
        size: 0,
        in_all: vec![u64::MAX; items.words],
        in_any: vec![0; items.words],
    };
    if budget.attempt(RATION as u64, |budget| lost.list(zoned, budget))?.is_none() {
        lost.in_all.fill(0);
        lost.in_any.fill(u64::MAX);
    }
    let possible = items.door_items().filter(|&door| has(&lost.in_any, door));
    let (certain, optional): (Vec<_>, _) = possible.partition(|&door| has(&lost.in_all, door));
    let more = lost.fewest.unwrap_or(lost.size) - certain.len();
    let keys = items.stocks.iter().flat_map(|stock| stock.keys.clone()).collect();
    let held = items.stocks.iter().map(|stock| stock.held).sum();
    Ok(doors_and_keys([certain, optional], more, keys, held).collect())
}

struct LostSets {
    /// The size of the smallest, and of the sets now being listed.
    fewest: Option<usize>,
    size: usize,
    in_all: Vec<u64>,
    in_any: Vec<u64>,
}

impl LostSets {
    fn list(&mut self, zoned: Zoned, budget: &mut Budget) -> Result<(), Stop> {
        let mut search = TwoWay::new(zoned, 0, budget)?;
        let (mut sets, mut choices) = (StateTable::new(zoned.items.words), Vec::new());
        let mut set = vec![0; zoned.items.words];
        sets.insert(&set, budget)?;
        let mut next = 0;
        while next < sets.len() {
            set.copy_from_slice(sets.get(next));
            self.size = set.iter().map(|word| word.count_ones() as usize).sum();
            choices.clear();
            if search.can_win(&set, budget)? {
                search.choices(&set, &mut choices, budget)?;
            } else {
                self.fewest.get_or_insert(self.size);
                self.in_all.iter_mut().zip(&set).for_each(|(all, word)| *all &= word);
                self.in_any.iter_mut().zip(&set).for_each(|(any, word)| *any |= word);
            }
            budget.work(8 * choices.len())?;
            for &door in &choices {
                add(&mut set, door);
                sets.insert(&set, budget)?;
                set.copy_from_slice(sets.get(next));
            }
            next += 1;
        }
        Ok(())
    }
}
