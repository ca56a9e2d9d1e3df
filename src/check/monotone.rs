//! Checking a level in which nothing ever shuts, over [zones](crate::prove::zones).

use std::collections::BTreeSet;

use super::Verdict;
use super::prover::{Proved, Prover, key_order};
use crate::base::{Budget, Stop};
use crate::game::{Compiled, Level};
use crate::prove::landmarks::Landmarks;
use crate::prove::real_routes::{any_loss, any_loss_by_using, any_win};
use crate::prove::traps::{Case, Trap};
use crate::prove::zones::items::has;
use crate::prove::zones::{Assumptions, RelaxedFlood, Winnability, Zoned};
use crate::solve::shortest_route;
use crate::task::{Cell, Goal, KeyTask, Kinds, Play, Route, State, Task, bits, code};

/// The search for a losing route stores a state for each step, so it could not find a longer one.
const LONGEST_LOSS: u64 = 1 << 25;

pub(super) struct OverZones<'a> {
    compiled: &'a Compiled<'a>,
    zoned: Zoned<'a>,
    reach: RelaxedFlood<'a>,
    stages: Vec<Kinds>,
    trap: Trap,
    /// The shortest loss, if the verdict had to find it.
    loss: Option<Route>,
    /// The two shortest routes share these where they can.
    landmarks: Option<Landmarks<'a>>,
}

impl<'a> OverZones<'a> {
    pub fn new(
        compiled: &'a Compiled<'a>,
        zoned: Zoned<'a>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let reach = RelaxedFlood::new(zoned, budget)?;
        Ok(Self {
            compiled,
            zoned,
            reach,
            stages: Vec::new(),
            trap: Trap::None,
            loss: None,
            landmarks: None,
        })
    }

    fn landmarks(&mut self, budget: &mut Budget) -> Result<&mut Landmarks<'a>, Stop> {
        let landmarks =
            self.landmarks.take().map_or_else(|| Landmarks::for_losing(self.zoned, budget), Ok)?;
        Ok(self.landmarks.insert(landmarks))
    }
}

/// A lower bound. In a classic level a player can walk back to the start and win from there, as long
/// as there is a break for each cell on the way back, to each key, and to the exit.
fn fewest_steps_to_lose(task: &KeyTask) -> u64 {
    let walks = task.starts.len() as u64 + u64::from(task.key_kinds.count_ones()) + 1;
    let enough = walks * task.codes().len() as u64;
    if task.is_classic() { task.breaks.saturating_sub(enough) } else { 0 }
}

impl Prover<Level> for OverZones<'_> {
    fn task(&self, budget: &mut Budget) -> Result<&Task, Stop> {
        self.compiled.task(budget)
    }

    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        let (zoned, start) = (self.zoned, self.zoned.start());
        if !self.reach.from(&start, Assumptions::default(), budget)? {
            return Ok(Verdict::Unsolvable);
        }
        self.stages.clone_from(&self.reach.stages);
        if zoned.is_forgiving() {
            return Ok(Verdict::Ok);
        }
        let trap = budget.scope(|budget| {
            let mut winnability = Winnability::new(zoned, 0, budget)?;
            proved.can_win = winnability.can_win(&start, budget)?;
            let mut case = Case::Zones { zoned, wins: &mut winnability, hint: None };
            proved.can_win.then(|| case.find_trap(budget)).transpose()
        })?;
        let Some(trap) = trap else { return Ok(Verdict::Unsolvable) };
        if let Trap::Suspected = trap {
            self.loss = self.shortest_loss(budget)?;
        }
        let can_lose = self.loss.is_some() || matches!(trap, Trap::InZones(_));
        self.trap = trap;
        Ok(if can_lose { Verdict::SoftLock } else { Verdict::Ok })
    }

    fn lost_state(&self) -> Option<State> {
        let Trap::InZones(lost) = &self.trap else { return None };
        let (Zoned { task: keys, items, zones }, task) =
            (self.zoned, self.compiled.task_for_replay());
        let mut play = Play::from(task.start.clone());
        for &key in
            keys.keys.iter().filter(|&&it| items.key(keys, it).is_some_and(|it| has(lost, it)))
        {
            task.arrive(&mut play, key);
        }
        for door in items.door_items().filter(|&door| has(lost, door)) {
            task.open(&mut play, items.cell(door));
        }
        for (walker, &zone) in items.walkers(lost).iter().enumerate() {
            task.place(&mut play.state, walker, zones.get(zone as u32).cell as Cell);
        }
        play.state.set(task.breaks_used, keys.breaks.saturating_sub(lost[items.words]));
        Some(play.state)
    }

    fn key_order(&mut self, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
        // A lever is a key to the zones, and makes no stage.
        if !self.compiled.has_only_keys_and_doors() {
            return key_order(self.task(budget)?, budget);
        }
        let maze = &self.compiled.level.maze;
        let names = |stage: &Kinds| {
            let mut names =
                Vec::from_iter(bits(*stage).map(|it| maze.kind_name(it as u8).to_owned()));
            names.sort_unstable();
            names
        };
        Ok(self.stages.iter().map(names).collect())
    }

    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        let kinds =
            kinds.iter().filter_map(|name| self.compiled.kind_named(name).filter(|&it| it < 64));
        self.zoned.can_win_with(&mut self.reach, kinds.fold(0, |all, kind| all | 1 << kind), budget)
    }

    fn kinds_that_may_hurt(&self, _: &mut Budget) -> Result<BTreeSet<String>, Stop> {
        Ok(BTreeSet::new())
    }

    /// What the relaxed flood misses is out of reach. Where every step can be taken back and only an
    /// exit ends play, one play that opens every door it can afford shows most of the rest.
    fn reaches(&mut self, cells: &[Cell], budget: &mut Budget) -> Result<Vec<Option<bool>>, Stop> {
        let (Zoned { task, zones, items }, mut state) = (self.zoned, self.zoned.start());
        let covers =
            |reach: &RelaxedFlood, cell| zones.at(cell).is_some_and(|zone| reach.covers(zone));
        self.reach.from(&state, Assumptions::default(), budget)?;
        // A step onto a portal meets it, but ends in another zone.
        let is_missed = |cell| task.codes[cell] != code::PORTAL && !covers(&self.reach, cell);
        let mut known: Vec<_> =
            cells.iter().map(|&cell| is_missed(cell).then_some(false)).collect();
        let mut can_go_on =
            task.goal == Goal::Exit && task.breaks == 0 && zones.one_way_steps().next().is_none();
        while std::mem::take(&mut can_go_on) {
            self.reach.from(&state, Assumptions::shut(items.counted), budget)?;
            let in_reach = || {
                (0..).zip(&zones.all).filter(|zone| self.reach.covers(zone.0)).map(|zone| zone.1)
            };
            in_reach()
                .flat_map(|zone| zones.keys(zone))
                .for_each(|key| items.take(&mut state, key));
            for door in
                in_reach().flat_map(|zone| zones.ways(zone)).map(|way| zones.get(way.to).barrier)
            {
                can_go_on |= !door.is_open(&state) && items.pay(&mut state, door);
            }
            (known.iter_mut().zip(cells))
                .filter(|it| covers(&self.reach, *it.1))
                .for_each(|it| *it.0 = Some(true));
        }
        Ok(known)
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        // With consumable keys, `solve` would prove again that there is a route.
        if self.zoned.items.doors == 0 {
            shortest_route(self.compiled, budget)
        } else if self.zoned.zones.is_reversible {
            self.landmarks(budget)?.shortest_win(budget)
        } else {
            budget.scope(|budget| Landmarks::for_winning(self.zoned, budget)?.shortest_win(budget))
        }
    }

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        match self.loss.clone() {
            None if fewest_steps_to_lose(self.zoned.task) > LONGEST_LOSS => Err(Stop::OutOfRation),
            None => self.landmarks(budget)?.shortest_loss(budget),
            known => Ok(known),
        }
    }

    fn any_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        any_win(self.compiled.task(budget)?, budget)
    }

    fn any_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let task = self.compiled.task(budget)?;
        match self.lost_state() {
            _ if fewest_steps_to_lose(self.zoned.task) > LONGEST_LOSS => Ok(None),
            Some(lost) if self.zoned.zones.is_reversible => any_loss_by_using(task, &lost, budget),
            _ => any_loss(task, None, budget),
        }
    }

    fn wins_by(&self, route: &Route) -> Option<bool> {
        self.compiled.wins_by(route)
    }
}
