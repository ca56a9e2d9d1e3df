//! Winning and losing where every step can be retraced.
//!
//! A walker can then fetch every key in reach and come back, so all that matters of a state is
//! which consumable doors are open. Depth-first search visits each such set once, growing one
//! flood as it opens a door and shrinking it as it backs out. The level is lost in a set where no
//! door can be opened and the goal is out of reach.
//!
//! Three rules spare most sets. A door *pays* if it is the only way to a key of its own kind that
//! lies right behind it, or if the exit does.
//! - If a kind has more keys in hand than shut doors that do not pay, or as many as it has shut
//!   doors, it can never run out. Every play that goes on until it is stuck opens all its doors in
//!   reach, and their order changes nothing, so one order is tried.
//! - Opening a door that pays costs nothing, so a search for a win does that without a choice.
//! - A door that leads to no key, no door and no goal is of no use to a search for a win. In a
//!   search for a loss, such doors of one kind are all alike, so only one is tried at each fork.
//!
//! On any other level the same search plays an easier game, in which the walkers may go back to
//! their starts at will. What is lost even in that game is lost.

use std::ops::Range;

use super::items::{Barrier, FIRST_DOOR, Item, add, has};
use super::{Assumptions, RelaxedFlood, Zone, ZoneId, Zoned};
use crate::base::{Budget, StateTable, Stop};
use crate::task::{Goal, Kinds};

/// Up to this many doors, a set of sets of doors is a bitmap: 2 MiB at most.
const MOST_DOORS_IN_A_BITMAP: usize = 24;
/// With fewer doors, finding those that pay costs more than it saves.
const FEWEST_DOORS_TO_STUDY: usize = 7;
const MOST_WORK_TO_STUDY: usize = 1 << 26;

/// Sets of open doors.
enum DoorSets {
    Bitmap(Vec<u64>),
    Hashed(StateTable),
}

impl DoorSets {
    fn new(doors: usize) -> Self {
        match doors {
            ..=MOST_DOORS_IN_A_BITMAP => Self::Bitmap(Vec::new()),
            _ => Self::Hashed(StateTable::new(doors.div_ceil(64))),
        }
    }

    #[inline]
    fn contains(&self, open: &[u64]) -> bool {
        match self {
            Self::Bitmap(sets) => open[0] < 64 * sets.len() as u64 && has(sets, open[0] as usize),
            Self::Hashed(sets) => sets.find(open).is_some(),
        }
    }

    #[inline]
    fn insert(&mut self, open: &[u64], budget: &mut Budget) -> Result<(), Stop> {
        match self {
            Self::Bitmap(sets) => {
                let words = open[0] as usize / 64 + 1;
                if let more @ 1.. = words.saturating_sub(sets.len()) {
                    budget.reserve(sets, more)?;
                    sets.resize(words, 0);
                }
                add(sets, open[0] as usize);
            }
            Self::Hashed(sets) => drop(sets.insert(open, budget)?),
        }
        Ok(())
    }
}

/// The counts of one consumable kind.
#[derive(Clone, Copy, Default)]
struct KeyCount {
    in_hand: usize,
    shut: usize,
    /// Shut doors that do not pay.
    wasteful: usize,
}

/// A tile of a consumable door at the flood's edge. Doors count from 0 here.
#[derive(Clone, Copy)]
struct Edge {
    zone: ZoneId,
    door: u32,
    count: u8,
}

/// The lengths of the flood's lists and its sums, which is all it takes to shrink it back.
#[derive(Clone, Copy, Default)]
struct Extent {
    met: usize,
    entered: usize,
    edges: usize,
    locked: usize,
    found: Kinds,
    has_exit: bool,
}

/// A set of open doors on the search's path.
struct Fork {
    extent: Extent,
    /// The places in `edges` that are still to be tried.
    untried: Range<usize>,
    /// Whether a rule above picked one door for certain.
    is_forced: bool,
    /// The counts, as bits, from which a key has been wasted here on a door that leads nowhere.
    wasted: u64,
    /// The one being tried.
    chosen: Option<Edge>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Win,
    Lose,
}

pub(crate) struct TwoWay<'a> {
    zoned: Zoned<'a>,
    shut: Kinds,
    /// By door, as are the bits of `open`.
    pays: Vec<bool>,
    open: Vec<u64>,
    counts: Vec<KeyCount>,
    is_met: Vec<bool>,
    met: Vec<ZoneId>,
    entered: Vec<ZoneId>,
    edges: Vec<Edge>,
    /// Doors of kept kinds that were shut when the flood met them.
    locked: Vec<ZoneId>,
    found: Kinds,
    has_exit: bool,
    path: Vec<Fork>,
    won: DoorSets,
    lost: DoorSets,
}

impl<'a> TwoWay<'a> {
    pub fn new(zoned: Zoned<'a>, shut: Kinds, budget: &mut Budget) -> Result<Self, Stop> {
        let (zones, doors) = (zoned.zones.all.len(), zoned.items.doors);
        Ok(Self {
            zoned,
            shut,
            pays: paying_doors(zoned, budget)?,
            open: budget.filled(0, doors.div_ceil(64).max(1))?,
            counts: vec![KeyCount::default(); zoned.items.stocks.len()],
            is_met: budget.filled(false, zones)?,
            met: budget.with_capacity(zones)?,
            entered: budget.with_capacity(zones)?,
            edges: Vec::new(),
            locked: Vec::new(),
            found: 0,
            has_exit: false,
            path: Vec::new(),
            won: DoorSets::new(doors),
            lost: DoorSets::new(doors),
        })
    }

    /// Whether a state that play can reach can be won.
    pub fn can_win(&mut self, state: &[u64], budget: &mut Budget) -> Result<bool, Stop> {
        self.read_doors(state);
        if self.won.contains(&self.open) || self.lost.contains(&self.open) {
            return Ok(self.won.contains(&self.open));
        }
        self.flood_from_start(budget)?;
        let mut lost = std::mem::replace(&mut self.lost, DoorSets::new(0));
        let can_win = self.search(Outcome::Win, &mut lost, budget);
        self.lost = lost;
        if !can_win? {
            return Ok(false);
        }
        self.won.insert(&self.open, budget)?;
        while let Some(fork) = self.path.pop() {
            fork.chosen.inspect(|edge| flip(&mut self.open, edge.door));
            self.won.insert(&self.open, budget)?;
        }
        Ok(true)
    }

    /// The inventory of a state that play can reach and that is stuck short of the goal.
    pub fn dead_end(&mut self, budget: &mut Budget) -> Result<Option<Vec<u64>>, Stop> {
        self.open.fill(0);
        self.flood_from_start(budget)?;
        if !self.search(Outcome::Lose, &mut DoorSets::new(self.zoned.items.doors), budget)? {
            return Ok(None);
        }
        let Zoned { zones, items, .. } = self.zoned;
        let mut state = self.zoned.start();
        state[0] = self.found;
        state[1..items.words].iter_mut().zip(&self.open).for_each(|(word, open)| *word = *open);
        for key in self.entered.iter().flat_map(|&zone| zones.keys(zones.get(zone))) {
            add(&mut state, key);
        }
        Ok(Some(state))
    }

    /// Lists the doors that can be opened next, after those of this inventory. It lists none once
    /// the goal is in reach, and may list a wide door twice.
    pub fn choices(
        &mut self,
        inventory: &[u64],
        doors: &mut Vec<Item>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.read_doors(inventory);
        self.flood_from_start(budget)?;
        doors.clear();
        let edges = self.edges.iter().filter(|edge| !self.is_won() && self.can_open(edge));
        doors.extend(edges.map(|edge| FIRST_DOOR + edge.door as Item));
        Ok(())
    }

    fn read_doors(&mut self, inventory: &[u64]) {
        let doors = self.zoned.items.doors;
        for (word, open) in self.open.iter_mut().enumerate().take(doors.div_ceil(64)) {
            *open = inventory[1 + word] & u64::MAX >> (64 * (word + 1)).saturating_sub(doors);
        }
    }

    /// Stops, with the flood where it is, in the first set that is won or, for [`Outcome::Lose`], stuck.
    fn search(
        &mut self,
        sought: Outcome,
        done: &mut DoorSets,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.path.clear();
        loop {
            let is_won = self.is_won() || (sought == Outcome::Win && self.won.contains(&self.open));
            if is_won && sought == Outcome::Win {
                return Ok(true);
            }
            budget.work(4 + self.edges.len())?;
            if !self.was_useless() || (sought == Outcome::Lose && self.is_first_waste()) {
                let (untried, is_forced) =
                    if is_won { (0..0, false) } else { self.worth_trying(sought) };
                if sought == Outcome::Lose && !is_won && untried.is_empty() {
                    return Ok(true);
                }
                let extent = self.extent();
                let fork = Fork { extent, untried, is_forced, wasted: 0, chosen: None };
                budget.push(&mut self.path, fork)?;
            }
            if !self.try_next_door(done, budget)? {
                return Ok(false);
            }
        }
    }

    /// Whether the door just opened was one of a choice, and led to no key, door or exit.
    fn was_useless(&self) -> bool {
        let zones = self.zoned.zones;
        self.path.last().is_some_and(|Fork { extent, is_forced, .. }| {
            !is_forced
                && (extent.edges, extent.locked) == (self.edges.len(), self.locked.len())
                && self.has_exit == extent.has_exit
                && self.entered[extent.entered..].iter().all(|&zone| zones.get(zone).kinds == 0)
        })
    }

    /// Notes that the door just opened was useless, and says whether it is the first of its kind
    /// at its fork.
    fn is_first_waste(&mut self) -> bool {
        let Some(Fork { wasted, chosen: Some(edge), .. }) = self.path.last_mut() else {
            return true;
        };
        let is_first = *wasted >> edge.count & 1 == 0;
        *wasted |= 1 << edge.count;
        is_first
    }

    #[inline]
    fn can_open(&self, edge: &Edge) -> bool {
        !has(&self.open, edge.door as usize) && self.counts[usize::from(edge.count)].in_hand > 0
    }

    fn worth_trying(&self, sought: Outcome) -> (Range<usize>, bool) {
        let mut first = self.edges.len();
        for (at, edge) in self.edges.iter().enumerate().filter(|edge| self.can_open(edge.1)) {
            let count = self.counts[usize::from(edge.count)];
            let is_plenty = count.in_hand > count.wasteful || count.in_hand >= count.shut;
            if is_plenty || (sought == Outcome::Win && self.pays[edge.door as usize]) {
                return (at..at + 1, true);
            }
            first = first.min(at);
        }
        (first..self.edges.len(), false)
    }

    /// Backs up to the last fork with a way to a set that is not done, and takes that way.
    fn try_next_door(&mut self, done: &mut DoorSets, budget: &mut Budget) -> Result<bool, Stop> {
        while let Some(mut fork) = self.path.pop() {
            if let Some(edge) = fork.chosen {
                self.shrink(fork.extent);
                self.set_door(edge, false);
            }
            while let Some(edge) = fork.untried.next().map(|at| self.edges[at]) {
                if !self.can_open(&edge) {
                    continue;
                }
                flip(&mut self.open, edge.door);
                let is_done = done.contains(&self.open);
                flip(&mut self.open, edge.door);
                if !is_done {
                    let entered = fork.extent.entered;
                    self.path.push(Fork { chosen: Some(edge), ..fork });
                    self.set_door(edge, true);
                    let tiles = self.edges.iter().filter(|tile| tile.door == edge.door);
                    self.entered.extend(tiles.map(|tile| tile.zone));
                    self.grow(entered, budget)?;
                    return Ok(true);
                }
            }
            done.insert(&self.open, budget)?;
        }
        Ok(false)
    }

    fn set_door(&mut self, edge: Edge, is_open: bool) {
        flip(&mut self.open, edge.door);
        let count = &mut self.counts[usize::from(edge.count)];
        let change = if is_open { -1 } else { 1 };
        count.in_hand = count.in_hand.wrapping_add_signed(change);
        count.shut = count.shut.wrapping_add_signed(change);
        if !self.pays[edge.door as usize] {
            count.wasteful = count.wasteful.wrapping_add_signed(change);
        }
    }

    fn is_won(&self) -> bool {
        self.zoned.is_goal(self.found, self.has_exit)
    }

    fn extent(&self) -> Extent {
        Extent {
            met: self.met.len(),
            entered: self.entered.len(),
            edges: self.edges.len(),
            locked: self.locked.len(),
            found: self.found,
            has_exit: self.has_exit,
        }
    }

    fn shrink(&mut self, extent: Extent) {
        let Zoned { zones, items, .. } = self.zoned;
        self.met.drain(extent.met..).for_each(|zone| self.is_met[zone as usize] = false);
        for key in self.entered.drain(extent.entered..).flat_map(|id| zones.keys(zones.get(id))) {
            self.counts[items.slot(items.kind(key))].in_hand -= 1;
        }
        self.edges.truncate(extent.edges);
        self.locked.truncate(extent.locked);
        (self.found, self.has_exit) = (extent.found, extent.has_exit);
    }

    /// Floods afresh, through the doors in `open`.
    fn flood_from_start(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        budget.work(8 + items.doors)?;
        self.met.drain(..).for_each(|zone| self.is_met[zone as usize] = false);
        self.entered.clear();
        self.shrink(Extent { found: items.held, ..Extent::default() });
        for (count, stock) in self.counts.iter_mut().zip(&items.stocks) {
            let doors = stock.doors.clone().map(|door| door - FIRST_DOOR);
            let shut = doors.filter(|&door| !has(&self.open, door));
            count.wasteful = shut.clone().filter(|&door| !self.pays[door]).count();
            count.shut = shut.count();
            // Below zero until the flood has brought in the keys that opened the doors.
            count.in_hand = (stock.held + count.shut).wrapping_sub(stock.doors.len());
        }
        for &start in &zones.starts {
            if !std::mem::replace(&mut self.is_met[start as usize], true) {
                self.met.push(start);
                self.entered.push(start);
            }
        }
        self.grow(0, budget)
    }

    /// Floods on from the zones in `entered[next..]`.
    fn grow(&mut self, mut next: usize, budget: &mut Budget) -> Result<(), Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        while next < self.entered.len() {
            let found_before = self.found;
            while let Some(zone) = self.entered.get(next).map(|&zone| zones.get(zone)) {
                next += 1;
                budget.work(2 + zones.ways(zone).len())?;
                self.found |= zone.kinds;
                self.has_exit |= zone.has_exit;
                for key in zones.keys(zone) {
                    let count = &mut self.counts[items.slot(items.kind(key))];
                    count.in_hand = count.in_hand.wrapping_add(1);
                }
                for to in zones.ways(zone).iter().map(|way| way.to) {
                    if std::mem::replace(&mut self.is_met[to as usize], true) {
                        continue;
                    }
                    self.met.push(to);
                    match zones.get(to).barrier {
                        barrier if barrier.kind_bit() & self.shut != 0 => {}
                        Barrier::Kept(kind) if found_before >> kind & 1 == 0 => {
                            budget.push(&mut self.locked, to)?;
                        }
                        Barrier::Spent(kind, door)
                            if !has(&self.open, door as Item - FIRST_DOOR) =>
                        {
                            let (door, count) = (door - FIRST_DOOR as u32, items.slot(kind) as u8);
                            budget.push(&mut self.edges, Edge { zone: to, door, count })?;
                        }
                        _ => self.entered.push(to),
                    }
                }
            }
            if let new @ 1.. = self.found & !found_before & !items.counted {
                budget.work(self.locked.len())?;
                let opens = |door: &&ZoneId| zones.get(**door).barrier.kind_bit() & new != 0;
                self.entered.extend(self.locked.iter().filter(opens));
            }
        }
        Ok(())
    }
}

#[inline]
fn flip(open: &mut [u64], door: u32) {
    open[door as usize / 64] ^= 1 << (door % 64);
}

/// For each door, whether it is known to pay.
fn paying_doors(zoned: Zoned, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
    let Zoned { task, zones, items } = zoned;
    let mut pays = budget.filled(false, items.doors)?;
    let work = items.doors.saturating_mul(zones.size());
    if items.doors < FEWEST_DOORS_TO_STUDY || work > MOST_WORK_TO_STUDY {
        return Ok(pays);
    }
    budget.scope(|budget| {
        let (mut without, start) = (RelaxedFlood::new(zoned, budget)?, zoned.start());
        let mut studied = None;
        for tile in &zones.all {
            let Barrier::Spent(kind, door) = tile.barrier else { continue };
            let barred = Some(door as Item);
            if std::mem::replace(&mut studied, barred) != barred {
                without.from(&start, Assumptions { barred, ..Assumptions::ALL_OPEN }, budget)?;
            }
            let free_beside = |zone| {
                let beside = zones.ways(zone).iter().map(|way| (way.to, zones.get(way.to)));
                beside.filter(|next| next.1.barrier == Barrier::Free)
            };
            let wins = |zone: &Zone| task.goal == Goal::Exit && zone.has_exit;
            let repays = |(id, zone): (ZoneId, &Zone)| {
                wins(zone) || (zone.kinds >> kind & 1 == 1 && !without.covers(id))
            };
            pays[door as Item - FIRST_DOOR] |= wins(tile)
                || free_beside(tile)
                    .any(|behind| repays(behind) || free_beside(behind.1).any(repays));
        }
        Ok::<_, Stop>(())
    })?;
    Ok(pays)
}
