//! Whether a level can be won, decided over zones and doors, with no thought of distance.

mod dominators;
mod graph;
pub(crate) mod items;
mod ledges;
mod one_way;
mod relaxed;
#[cfg(test)]
pub(crate) mod samples;
mod two_way;

pub(crate) use dominators::Dominators;
pub(crate) use graph::{Way, Zone, ZoneId, Zones, landing};
pub(crate) use items::Items;
pub(crate) use one_way::{OneWay, Successors};
pub(crate) use relaxed::{Assumptions, RelaxedFlood};
pub(crate) use two_way::TwoWay;

use crate::base::{Budget, Stop};
use crate::task::{KeyTask, Kinds};

/// A key task with its items and zones.
#[derive(Clone, Copy)]
pub(crate) struct Zoned<'a> {
    pub task: &'a KeyTask<'a>,
    pub items: &'a Items,
    pub zones: &'a Zones,
}

impl Zoned<'_> {
    /// Lays a level out and hands it to a job.
    pub fn with<T>(
        task: &KeyTask,
        budget: &mut Budget,
        job: impl FnOnce(Zoned, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        budget.scope(|budget| {
            let items = Items::new(task, budget)?;
            let zones = Zones::new(task, &items, 0, budget)?;
            job(Zoned { task, items: &items, zones: &zones }, budget)
        })
    }

    /// The first state, with the walkers in their zones.
    pub fn start(self) -> Vec<u64> {
        self.items.start(self.task, self.zones.starts.iter().copied())
    }

    #[inline]
    pub fn is_goal(self, found: Kinds, has_exit: bool) -> bool {
        self.task.meets_goal(found, has_exit)
    }

    /// No move is ever regretted, so one flood says all.
    pub fn is_forgiving(self) -> bool {
        self.zones.is_reversible && self.items.doors == 0
    }

    /// Whether the level can be won with the doors of some kinds shut for good.
    pub fn can_win(self, shut: Kinds, budget: &mut Budget) -> Result<bool, Stop> {
        budget
            .scope(|budget| self.can_win_with(&mut RelaxedFlood::new(self, budget)?, shut, budget))
    }

    /// The same, with a flood to reuse.
    pub fn can_win_with(
        self,
        reach: &mut RelaxedFlood,
        shut: Kinds,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let start = self.start();
        if !reach.from(&start, Assumptions::shut(shut), budget)? {
            return Ok(false);
        }
        budget.scope(|budget| {
            // A ledge may have led back only through a door that is now shut.
            let is_stale = shut & self.zones.kinds_on_ways_back != 0;
            let zones =
                is_stale.then(|| Zones::new(self.task, self.items, shut, budget)).transpose()?;
            let zoned = Zoned { zones: zones.as_ref().unwrap_or(self.zones), ..self };
            Ok(zoned.is_forgiving()
                || Winnability::new(zoned, shut, budget)?.can_win(&zoned.start(), budget)?)
        })
    }
}

/// Says of any state that play can reach whether it can be won.
pub(crate) enum Winnability<'a> {
    TwoWay(Box<TwoWay<'a>>),
    OneWay(Box<OneWay<'a>>),
}

impl<'a> Winnability<'a> {
    /// For play with the doors of some kinds shut for good.
    pub fn new(zoned: Zoned<'a>, shut: Kinds, budget: &mut Budget) -> Result<Self, Stop> {
        match zoned.zones.is_reversible {
            true => TwoWay::new(zoned, shut, budget).map(Box::new).map(Self::TwoWay),
            false => OneWay::new(zoned, shut, budget).map(Box::new).map(Self::OneWay),
        }
    }

    /// The state has its walkers in zones.
    pub fn can_win(&mut self, state: &[u64], budget: &mut Budget) -> Result<bool, Stop> {
        match self {
            Self::TwoWay(search) => search.can_win(state, budget),
            Self::OneWay(search) => search.can_win(state, budget),
        }
    }
}
