//! A level as a graph of zones.
//!
//! A zone is a set of cells that a walker can move between freely, or else one tile that asks or
//! ends something: a door, a breakable wall, an exit that ends play. Whether a state can be won
//! depends on each walker's zone and not on its cell. A lane of one-way tiles leaves no choice, so
//! it is part of the floor that it leads to, or else of its last tile.
//!
//! If every step between zones can be retraced, picking up a key never closes an option, so keys
//! are part of the zones round them. Otherwise a player may leave one behind, and each key tile
//! is a zone of its own.

use std::ops::Range;

use super::items::{Barrier, Item, Items};
use super::{Zoned, ledges};
use crate::base::{Budget, Lists, Stop, components};
use crate::task::{Cell, Code, Direction, Goal, KeyTask, Kinds, code};

/// An index into [`Zones::all`].
pub(crate) type ZoneId = u32;

const NONE: ZoneId = ZoneId::MAX;
/// Labels a one-way tile while its lane is being followed.
const IN_LANE: ZoneId = NONE - 1;

/// Where a step ends if doors let it pass, and walls too when there are breaks.
#[inline]
pub(crate) fn landing(task: &KeyTask, from: Cell, direction: Direction) -> Option<Cell> {
    let codes = task.codes();
    let to = task.neighbours(from)[direction as usize];
    match codes[to] {
        _ if code::arrow(codes[from]).is_some_and(|arrow| arrow != direction) => None,
        code::OUTSIDE => None,
        code::WALL if task.breaks == 0 => None,
        code::PORTAL => Some(task.twin(to)),
        tile => (code::arrow(tile) != Some(direction.opposite())).then_some(to),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub barrier: Barrier,
    pub has_exit: bool,
    /// The kinds of its keys.
    pub kinds: Kinds,
    /// One of its cells.
    pub cell: u32,
    /// Its consumable keys, in `Zones::keys`.
    keys: Range<u32>,
    /// In `Zones::ways`.
    ways: Range<u32>,
}

/// A step from one zone to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Way {
    pub to: ZoneId,
    /// A walker who has taken it can step back at no cost.
    pub is_two_way: bool,
}

/// The zones that the starts lead to with every door open and no end of breaks.
pub(crate) struct Zones {
    pub all: Vec<Zone>,
    pub starts: Vec<ZoneId>,
    /// After any step, the walker can get back or else walk on to an exit that ends play.
    pub is_reversible: bool,
    /// That holds only while the doors of these kinds can open.
    pub kinds_on_ways_back: Kinds,
    ways: Vec<Way>,
    keys: Vec<u32>,
    /// By cell.
    labels: Vec<ZoneId>,
}

impl Zones {
    /// For play with the doors of some kinds shut for good.
    pub fn new(
        task: &KeyTask,
        items: &Items,
        shut: Kinds,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        if task.breaks == 0 {
            let zones = budget.scope(|budget| {
                let mut zones = Self::build(task, items, true, budget)?;
                if !zones.is_reversible
                    && ledges::always_lead_back(Zoned { task, items, zones: &zones }, shut, budget)?
                {
                    // Any other kind's door was passed on the way to the ledge, which shutting it prevents.
                    (zones.is_reversible, zones.kinds_on_ways_back) =
                        (true, task.held & task.door_kinds & !shut);
                }
                Ok::<_, Stop>(zones)
            })?;
            if zones.is_reversible || task.keys.is_empty() {
                budget.take(zones.bytes())?;
                return Ok(zones);
            }
        }
        let zones = budget.scope(|budget| Self::build(task, items, false, budget))?;
        budget.take(zones.bytes())?;
        Ok(zones)
    }

    fn bytes(&self) -> usize {
        let words = self.keys.capacity() + self.labels.capacity() + self.starts.capacity();
        self.all.capacity() * size_of::<Zone>()
            + self.ways.capacity() * size_of::<Way>()
            + 4 * words
    }

    #[inline]
    pub fn get(&self, zone: ZoneId) -> &Zone {
        &self.all[zone as usize]
    }

    /// Sorted by where they lead.
    #[inline]
    pub fn ways(&self, zone: &Zone) -> &[Way] {
        &self.ways[zone.ways.start as usize..zone.ways.end as usize]
    }

    /// The consumable keys in a zone.
    #[inline]
    pub fn keys(&self, zone: &Zone) -> impl Iterator<Item = Item> + '_ {
        self.keys[zone.keys.start as usize..zone.keys.end as usize].iter().map(|&key| key as Item)
    }

    /// `None` for a cell that no play reaches.
    #[inline]
    pub fn at(&self, cell: Cell) -> Option<ZoneId> {
        Some(self.labels[cell]).filter(|&zone| zone != NONE)
    }

    /// The work of one pass over the graph.
    pub fn size(&self) -> usize {
        self.all.len() + self.ways.len()
    }

    /// The cells, sorted, on which a step ends that cannot be retraced and does not end play.
    pub fn crossings(&self, task: &KeyTask, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
        let mut cells = Vec::new();
        for from in (0..self.labels.len()).take_while(|_| !self.is_reversible) {
            budget.work(2)?;
            let Some(zone) = self.at(from) else { continue };
            for to in Direction::ALL.into_iter().filter_map(|way| landing(task, from, way)) {
                let is_one_way = |to| self.way(zone, to).is_some_and(|way| !way.is_two_way);
                if self.at(to).is_some_and(|to| to != zone && is_one_way(to))
                    && !ends_play(task, task.codes()[to])
                {
                    budget.push(&mut cells, to)?;
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Each way that neither begins nor ends on a wall, as where it begins and where it ends.
    pub fn level_ways(&self) -> impl Iterator<Item = (ZoneId, ZoneId)> + Clone + '_ {
        let is_level = |&(from, to): &(ZoneId, ZoneId)| {
            self.get(from).barrier != Barrier::Wall && self.get(to).barrier != Barrier::Wall
        };
        let ways = |(from, zone)| self.ways(zone).iter().map(move |way| (from, way.to));
        (0..).zip(&self.all).flat_map(ways).filter(is_level)
    }

    /// Each way that has no way back beside it, as where it begins and where it ends.
    pub fn one_way_steps(&self) -> impl Iterator<Item = (ZoneId, ZoneId)> + '_ {
        (0..).zip(&self.all).flat_map(|(from, zone)| {
            self.ways(zone).iter().filter(|way| !way.is_two_way).map(move |way| (from, way.to))
        })
    }

    /// For each zone, the zones that lead to it by [level ways](Self::level_ways).
    pub fn sources(&self, budget: &mut Budget) -> Result<Lists<ZoneId>, Stop> {
        Lists::new(self.all.len(), self.level_ways().map(|(from, to)| (to, from)), budget)
    }

    fn way(&self, from: ZoneId, to: ZoneId) -> Option<&Way> {
        let ways = self.ways(self.get(from));
        ways.binary_search_by_key(&to, |way| way.to).ok().map(|at| &ways[at])
    }

    fn build(
        task: &KeyTask,
        items: &Items,
        keys_are_floor: bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut zones = Self {
            all: budget.with_capacity(32)?,
            starts: budget.with_capacity(task.starts.len())?,
            is_reversible: true,
            kinds_on_ways_back: 0,
            ways: budget.with_capacity(64)?,
            keys: Vec::new(),
            labels: budget.filled(NONE, task.codes().len())?,
        };
        zones.flood(task, items, keys_are_floor, budget)?;
        if task.has_one_way || !task.portals.is_empty() {
            let is_floor = |zone: &Zone| {
                let tile = task.codes()[zone.cell as usize];
                zone.barrier == Barrier::Free
                    && !ends_play(task, tile)
                    && (keys_are_floor || !code::is_key(tile))
            };
            let circuits = zones.circuits(is_floor, budget)?;
            zones.merge(&circuits, budget)?;
        }
        zones.mark_two_ways(task, budget)?;
        zones.furnish(task, items, budget)?;
        Ok(zones)
    }

    /// Makes a zone of each stretch of floor and of each other tile.
    fn flood(
        &mut self,
        task: &KeyTask,
        items: &Items,
        keys_are_floor: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let codes = task.codes();
        let is_floor = |tile: Code| {
            tile == code::FLOOR
                || (keys_are_floor && code::is_key(tile))
                || (tile == code::EXIT && task.goal != Goal::Exit)
        };
        let blocks = if task.breaks == 0 { code::WALL } else { code::OUTSIDE };
        let mut pending: Vec<u32> = budget.with_capacity(128)?;
        let mut lane = Vec::new();
        // Until its turn comes, a way leads to a cell; then to that cell's zone.
        for turn in 0.. {
            let mut seed = match (task.starts.get(turn), turn.checked_sub(task.starts.len())) {
                (Some(&start), _) => start,
                (_, Some(way)) if way < self.ways.len() => self.ways[way].to as Cell,
                _ => break,
            };
            budget.work(4)?;
            while self.labels[seed] == NONE
                && let Some(next) =
                    code::arrow(codes[seed]).and_then(|way| landing(task, seed, way))
                && (is_floor(codes[next]) || code::arrow(codes[next]).is_some())
                && self.labels[next] != IN_LANE
            {
                self.labels[seed] = IN_LANE;
                budget.push(&mut lane, std::mem::replace(&mut seed, next))?;
            }
            if self.labels[seed] == NONE {
                let (zone, first_way) = (self.all.len() as ZoneId, self.ways.len() as u32);
                self.labels[seed] = zone;
                if is_floor(codes[seed]) {
                    pending.push(seed as u32);
                } else if !ends_play(task, codes[seed]) {
                    for to in Direction::ALL.into_iter().filter_map(|way| landing(task, seed, way))
                    {
                        budget.push(&mut self.ways, Way { to: to as u32, is_two_way: false })?;
                    }
                }
                while let Some(cell) = pending.pop() {
                    budget.work(2)?;
                    budget.reserve(&mut pending, 4)?;
                    for (way, next) in Direction::ALL.into_iter().zip(task.neighbours(cell as Cell))
                    {
                        if codes[next] == blocks || self.labels[next] == zone {
                        } else if is_floor(codes[next]) {
                            self.labels[next] = zone;
                            pending.push(next as u32);
                        } else if let Some(to) = landing(task, cell as Cell, way) {
                            budget
                                .push(&mut self.ways, Way { to: to as u32, is_two_way: false })?;
                        }
                    }
                }
                let (barrier, ways) =
                    (items.barrier(task, seed), first_way..self.ways.len() as u32);
                let zone = Zone {
                    barrier,
                    has_exit: false,
                    kinds: 0,
                    cell: seed as u32,
                    keys: 0..0,
                    ways,
                };
                budget.push(&mut self.all, zone)?;
            }
            lane.drain(..).for_each(|cell| self.labels[cell] = self.labels[seed]);
            match turn.checked_sub(task.starts.len()) {
                Some(way) => self.ways[way].to = self.labels[seed],
                None => self.starts.push(self.labels[seed]),
            }
        }
        self.tidy_ways(budget)
    }

    /// Sorts each zone's ways, and drops repeats and ways to itself.
    fn tidy_ways(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut kept = 0;
        for (id, zone) in (0..).zip(&mut self.all) {
            let (old, first) = (zone.ways.start as usize..zone.ways.end as usize, kept);
            budget.work(1 + 2 * old.len())?;
            self.ways[old.clone()].sort_unstable();
            for at in old {
                if self.ways[at].to != id && (kept == first || self.ways[kept - 1] != self.ways[at])
                {
                    self.ways[kept] = self.ways[at];
                    kept += 1;
                }
            }
            zone.ways = first as u32..kept as u32;
        }
        self.ways.truncate(kept);
        Ok(())
    }

    /// Numbers the strongly connected components of the floor. Every other zone gets a number of its own.
    fn circuits(
        &self,
        is_floor: impl Fn(&Zone) -> bool + Copy,
        budget: &mut Budget,
    ) -> Result<Vec<ZoneId>, Stop> {
        let floor = (0..).zip(&self.all).filter(|zone| is_floor(zone.1));
        let edges =
            floor.flat_map(|(from, zone)| self.ways(zone).iter().map(move |way| (from, way.to)));
        let mut roots =
            components(self.all.len(), edges.filter(|it| is_floor(self.get(it.1))), budget)?;
        let (mut numbers, mut count) = (budget.filled(NONE, roots.len())?, 0);
        for root in &mut roots {
            if numbers[*root as usize] == NONE {
                (numbers[*root as usize], count) = (count, count + 1);
            }
            *root = numbers[*root as usize];
        }
        Ok(roots)
    }

    /// Joins the zones that have the same number.
    fn merge(&mut self, numbers: &[ZoneId], budget: &mut Budget) -> Result<(), Stop> {
        budget.work(self.labels.len() + 8 * self.size())?;
        let mut members = budget.with_capacity(self.all.len())?;
        members.extend(0..self.all.len());
        members.sort_unstable_by_key(|&zone| numbers[zone]);
        let mut all = budget.with_capacity(self.all.len())?;
        let mut ways = budget.with_capacity(self.ways.len())?;
        for group in members.chunk_by(|&a, &b| numbers[a] == numbers[b]) {
            let first = ways.len() as u32;
            let old = group.iter().flat_map(|&zone| self.ways(&self.all[zone]));
            ways.extend(old.map(|way| Way { to: numbers[way.to as usize], ..*way }));
            all.push(Zone { ways: first..ways.len() as u32, ..self.all[group[0]].clone() });
        }
        (self.all, self.ways) = (all, ways);
        for label in self.labels.iter_mut().chain(&mut self.starts).filter(|label| **label != NONE)
        {
            *label = numbers[*label as usize];
        }
        self.tidy_ways(budget)
    }

    fn mark_two_ways(&mut self, task: &KeyTask, budget: &mut Budget) -> Result<(), Stop> {
        let is_plain = task.breaks == 0 && !task.has_one_way && task.portals.is_empty();
        for from in (0..self.all.len() as ZoneId).take_while(|_| !is_plain) {
            for at in self.get(from).ways.clone().map(|at| at as usize) {
                budget.work(4)?;
                let to = self.ways[at].to;
                let has_wall =
                    [from, to].iter().any(|&zone| self.get(zone).barrier == Barrier::Wall);
                self.ways[at].is_two_way = !has_wall && self.way(to, from).is_some();
                self.is_reversible &= self.ways[at].is_two_way
                    || (!has_wall && ends_play(task, task.codes()[self.get(to).cell as usize]));
            }
        }
        self.ways.iter_mut().take_while(|_| is_plain).for_each(|way| way.is_two_way = true);
        Ok(())
    }

    /// Notes which zones hold the exits and the keys.
    fn furnish(&mut self, task: &KeyTask, items: &Items, budget: &mut Budget) -> Result<(), Stop> {
        budget.work(task.exits.len() + 4 * task.keys.len())?;
        for zone in task.exits.iter().map(|&exit| self.labels[exit]).filter(|&zone| zone != NONE) {
            self.all[zone as usize].has_exit = true;
        }
        let mut keys = Vec::new();
        for &cell in task.keys.iter().filter(|&&cell| self.labels[cell] != NONE) {
            let (zone, kind) = (self.labels[cell], code::kind_bit(task.codes()[cell]));
            self.all[zone as usize].kinds |= kind;
            if let Some(key) = items.key(task, cell).filter(|_| kind & items.counted != 0) {
                budget.push(&mut keys, (zone, key as u32))?;
            }
        }
        keys.sort_unstable();
        self.keys = budget.with_capacity(keys.len())?;
        for group in keys.chunk_by(|a, b| a.0 == b.0) {
            let first = self.keys.len() as u32;
            self.keys.extend(group.iter().map(|key| key.1));
            self.all[group[0].0 as usize].keys = first..self.keys.len() as u32;
        }
        Ok(())
    }
}

fn ends_play(task: &KeyTask, tile: Code) -> bool {
    task.goal == Goal::Exit && code::is_exit(tile)
}
