//! Distances on a grid with portals that a walker may use or pass over.
//!
//! A way is a chain of plain ways, with a free jump between each two. A* over the portals finds the
//! shortest chain, and floods a plain way only when the best chain relies on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Distances, FAR, Facts, FloodCost, Measurement};
use crate::base::{Budget, Stop};
use crate::classic::reachability::Reachability;
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Direction, Kinds};

pub(in crate::classic) struct ThroughPortals<'a> {
    /// The grid without jumps. To it, the portals are more starts after the only real one.
    plain: &'a mut dyn Distances,
    waypoints: &'a Waypoints<'a>,
    facts: Facts,
}

/// Some plain ways from a waypoint, of which the last may not have been flooded yet.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Chain {
    /// Before the last way.
    steps: u32,
    doors: Kinds,
    ways: Vec<[Waypoint; 2]>,
}

impl<'a> ThroughPortals<'a> {
    /// The waypoints are those of `plain`.
    pub fn new(plain: &'a mut dyn Distances, waypoints: &'a Waypoints<'a>) -> Self {
        Self { plain, waypoints, facts: Facts::default() }
    }

    fn renumbered(&self, waypoint: Waypoint) -> Waypoint {
        if waypoint == 0 { 0 } else { waypoint + self.waypoints.portals.len() }
    }

    /// Where a way that ends at this waypoint goes on, if it is a portal.
    fn twin(&self, waypoint: Waypoint) -> Option<Waypoint> {
        (1..self.waypoints.walkers).contains(&waypoint).then(|| 1 + ((waypoint - 1) ^ 1))
    }

    fn straight(&self, [from, to]: [Waypoint; 2]) -> u32 {
        let (task, waypoints) = (self.waypoints.task, self.waypoints);
        let gaps = waypoints.cells_of(to).iter();
        let gap = |&cell| task.manhattan_distance(waypoints.cells_of(from)[0], cell);
        gaps.map(gap).min().unwrap_or(0)
    }

    /// A lower bound on a way with no jump, and its doors if that is exact.
    fn recall(&self, way: [Waypoint; 2], open: Kinds) -> (u32, Option<Kinds>) {
        self.facts.recall(way, open, self.straight(way))
    }

    fn flood(&mut self, way: [Waypoint; 2], open: Kinds, budget: &mut Budget) -> Result<(), Stop> {
        let targets: Vec<_> = match self.plain.flood_cost() {
            FloodCost::Aimed => vec![way[1]],
            _ => (1..=self.waypoints.exit())
                .filter(|&to| to != way[0] && !self.waypoints.cells_of(to).is_empty())
                .collect(),
        };
        let mut results = vec![Measurement::UNMEASURED; targets.len()];
        self.plain.measure(way[0], open, &targets, &mut results, budget)?;
        let mut facts = targets.into_iter().zip(results);
        facts.try_for_each(|(to, fact)| self.facts.add([way[0], to], fact, budget))
    }

    fn reaches_every_portal(&mut self, open: Kinds, budget: &mut Budget) -> Result<bool, Stop> {
        let (mut reached, mut pending) = (vec![0], vec![0]);
        while let Some(from) = pending.pop() {
            for portal in 1..self.waypoints.walkers {
                if reached.contains(&portal) {
                    continue;
                }
                if self.recall([from, portal], open).1.is_none() {
                    self.flood([from, portal], open, budget)?;
                }
                if self.recall([from, portal], open).0 < FAR {
                    pending.extend(self.twin(portal));
                    reached.extend(self.twin(portal).into_iter().chain([portal]));
                }
            }
        }
        Ok(reached.len() == self.waypoints.walkers)
    }

    fn shortest_chain(
        &mut self,
        [from, to]: [Waypoint; 2],
        open: Kinds,
        budget: &mut Budget,
    ) -> Result<Option<Chain>, Stop> {
        let (from, to) = (self.renumbered(from), self.renumbered(to));
        let portals = 1..self.waypoints.walkers;
        let last_ways = portals.clone().map(|portal| self.recall([portal, to], open).0);
        let last_way = last_ways.min().unwrap_or(0);
        let (mut queue, mut is_settled) = (BinaryHeap::new(), vec![false; portals.end]);
        let branch = |queue: &mut BinaryHeap<_>, chain: &Chain, at: Waypoint| {
            for end in portals.clone().chain([to]).filter(|&end| end != at) {
                let ways = [&chain.ways[..], &[[at, end]]].concat();
                queue.push(Reverse((0, Chain { ways, ..*chain })));
            }
        };
        branch(&mut queue, &Chain::default(), from);
        while let Some(Reverse((total, chain))) = queue.pop() {
            budget.work(64 + self.waypoints.exits.len())?;
            let way = *chain.ways.last().expect("a chain has a way");
            let ((steps, doors), twin) = (self.recall(way, open), self.twin(way[1]));
            if steps >= FAR || twin.is_some_and(|twin| is_settled[twin]) {
                continue;
            }
            // The bound on the rest is the same from every portal, so they are settled in order.
            let bound = chain.steps + steps + twin.map_or(0, |_| last_way);
            let Some(doors) = doors.filter(|_| bound == total) else {
                if bound == total {
                    self.flood(way, open, budget)?;
                }
                queue.push(Reverse((bound, chain)));
                continue;
            };
            let chain = Chain { steps: chain.steps + steps, doors: chain.doors | doors, ..chain };
            let Some(twin) = twin else { return Ok(Some(chain)) };
            is_settled[twin] = true;
            branch(&mut queue, &chain, twin);
        }
        Ok(None)
    }
}

impl Distances for ThroughPortals<'_> {
    fn flood_cost(&self) -> FloodCost {
        self.plain.flood_cost()
    }

    fn flood_work(&self) -> usize {
        self.plain.flood_work()
    }

    /// As if a walker began on every portal, so it may promise more than play can reach.
    fn reachability(&mut self, budget: &mut Budget) -> Result<Reachability, Stop> {
        let mut reachability = self.plain.reachability(budget)?;
        // Tours need every waypoint to be within reach, at least with the doors open.
        let open = self.waypoints.task.held | reachability.found(self.waypoints);
        if reachability.is_winnable(self.waypoints) && !self.reaches_every_portal(open, budget)? {
            return Err(Stop::Declined);
        }
        reachability.before.drain(1..self.waypoints.walkers);
        Ok(reachability)
    }

    fn measure(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for (&to, result) in targets.iter().zip(results) {
            let chain = self.shortest_chain([from, to], open, budget)?;
            let (steps, doors) = chain.map_or((FAR, 0), |chain| (chain.steps, chain.doors));
            *result = Measurement { steps, doors, shut: !open };
        }
        Ok(())
    }

    fn trace(
        &mut self,
        from: Waypoint,
        open: Kinds,
        to: Waypoint,
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop> {
        // Only a tour that trusted `reachability` asks for a way that is not there.
        let chain = self.shortest_chain([from, to], open, budget)?.ok_or(Stop::Declined)?;
        let mut directions = Vec::new();
        for [from, to] in chain.ways {
            directions.extend(self.plain.trace(from, open, to, budget)?);
        }
        Ok(directions)
    }
}
