//! What is in reach if no key is ever used up and no step ever rules out another.
//!
//! One flood grows through the doors of each kind that it finds. It covers every real play, so a
//! goal that it misses cannot be met. With kept keys and retraceable steps the converse holds too.

use std::collections::VecDeque;

use super::items::{Barrier, Item, has};
use super::{Zone, ZoneId, Zoned};
use crate::base::{Budget, Stop};
use crate::task::Kinds;

/// Suppositions about doors.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Assumptions {
    /// Doors of these kinds need no key.
    pub open: Kinds,
    /// Doors of these kinds never open, whatever `open` says.
    pub shut: Kinds,
    /// Nor does this door of a consumable kind.
    pub barred: Option<Item>,
}

impl Assumptions {
    pub const ALL_OPEN: Self = Self::open(Kinds::MAX);

    pub const fn open(open: Kinds) -> Self {
        Self { open, shut: 0, barred: None }
    }

    pub const fn shut(shut: Kinds) -> Self {
        Self { open: 0, shut, barred: None }
    }
}

/// The tolls paid on the cheapest way into a zone, which as a rule are breaks.
type Tolls = u32;

const UNREACHED: Tolls = Tolls::MAX;

/// The last flood's result, and room for the next.
pub(crate) struct RelaxedFlood<'a> {
    zoned: Zoned<'a>,
    /// The kinds found, with those of the state that the flood began in.
    pub found: Kinds,
    /// The kinds that each round of the flood added.
    pub stages: Vec<Kinds>,
    /// By zone.
    arrivals: Vec<Tolls>,
    has_exit: bool,
    queue: VecDeque<ZoneId>,
    /// Shut doors that the flood has met.
    waiting: Vec<(ZoneId, Tolls)>,
}

impl<'a> RelaxedFlood<'a> {
    pub fn new(zoned: Zoned<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let zones = zoned.zones.all.len();
        budget.take(2 * zones * size_of::<ZoneId>())?;
        Ok(Self {
            zoned,
            found: 0,
            stages: Vec::new(),
            arrivals: budget.filled(UNREACHED, zones)?,
            has_exit: false,
            queue: VecDeque::with_capacity(zones),
            waiting: Vec::new(),
        })
    }

    /// Floods from a state, and says whether the goal is in reach.
    pub fn from(
        &mut self,
        state: &[u64],
        assumed: Assumptions,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let breaks = state[self.zoned.items.words];
        self.with_tolls(state, assumed, breaks, |_, to| to.barrier == Barrier::Wall, budget)?;
        Ok(self.zoned.is_goal(self.found, self.has_exit()))
    }

    pub fn has_exit(&self) -> bool {
        self.has_exit
    }

    /// The fewest tolls paid to enter a zone, if it is in reach.
    pub fn tolls(&self, zone: ZoneId) -> Option<u32> {
        Some(self.arrivals[zone as usize]).filter(|&tolls| tolls != UNREACHED)
    }

    pub fn covers(&self, zone: ZoneId) -> bool {
        self.tolls(zone).is_some()
    }

    /// Floods as far as it can while paying at most `most` tolls on the way.
    pub fn with_tolls(
        &mut self,
        state: &[u64],
        assumed: Assumptions,
        most: u64,
        has_toll: impl Fn(&Zone, &Zone) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        budget.work(self.arrivals.len() / 8 + 8)?;
        self.arrivals.fill(UNREACHED);
        self.stages.clear();
        self.waiting.clear();
        self.queue.clear();
        (self.found, self.has_exit) = (state[0], false);
        for &walker in items.walkers(state) {
            self.enter(walker as ZoneId, 0, false);
        }
        let in_hand = items.stocks.iter().filter(|stock| stock.in_hand(state) > 0);
        let mut usable =
            in_hand.fold(state[0] & !items.counted, |all, stock| all | 1 << stock.kind);
        loop {
            let (passable, found_before) = ((usable | assumed.open) & !assumed.shut, self.found);
            while let Some(id) = self.queue.pop_front() {
                let (zone, paid) = (zones.get(id), self.arrivals[id as usize]);
                budget.work(2 + zones.ways(zone).len())?;
                self.has_exit |= zone.has_exit;
                self.found |= zone.kinds;
                let untaken = zones.keys(zone).filter(|&key| !has(state, key));
                let keys = untaken
                    .fold(zone.kinds & !items.counted, |all, key| all | 1 << items.kind(key));
                usable |= keys;
                for way in zones.ways(zone) {
                    let next = zones.get(way.to);
                    let toll = has_toll(zone, next);
                    let arrival = paid + u32::from(toll);
                    if arrival >= self.arrivals[way.to as usize] || u64::from(arrival) > most {
                        continue;
                    }
                    match next.barrier {
                        Barrier::Spent(_, door) if assumed.barred == Some(door as Item) => {}
                        Barrier::Spent(_, door) if has(state, door as Item) => {
                            self.enter(way.to, arrival, toll);
                        }
                        barrier if barrier.kind_bit() & !passable == 0 => {
                            self.enter(way.to, arrival, toll)
                        }
                        _ => budget.push(&mut self.waiting, (way.to, arrival))?,
                    }
                }
            }
            self.stages.extend(Some(self.found & !found_before).filter(|&new| new != 0));
            let opened = usable & !assumed.shut & !passable;
            if opened == 0 {
                return Ok(());
            }
            budget.work(self.waiting.len())?;
            let mut waiting = std::mem::take(&mut self.waiting);
            waiting.retain(|&(door, arrival)| {
                let opens = zones.get(door).barrier.kind_bit() & opened != 0;
                if opens {
                    self.enter(door, arrival, true);
                }
                !opens
            });
            self.waiting = waiting;
            if most > 0 {
                // Dearer doors first would have their zones flooded again and again.
                self.queue
                    .make_contiguous()
                    .sort_unstable_by_key(|&door| self.arrivals[door as usize]);
            }
        }
    }

    #[inline]
    fn enter(&mut self, zone: ZoneId, arrival: Tolls, is_later: bool) {
        if arrival < self.arrivals[zone as usize] {
            self.arrivals[zone as usize] = arrival;
            if is_later { self.queue.push_back(zone) } else { self.queue.push_front(zone) }
        }
    }
}
