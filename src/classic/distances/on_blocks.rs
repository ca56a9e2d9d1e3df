//! Large mazes with room to move, measured by the bit-parallel search with no keys to find.

use super::{Distances, FAR, FloodCost, Measurement};
use crate::base::{Budget, Stop};
use crate::classic::bit_parallel::{Action, Arrival, BlockFill, BlockSearch, Blocks, Query};
use crate::classic::reachability::{self, Reachability};
use crate::classic::thresholds::Thresholds;
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Cell, Direction, Kinds, code};

pub(in crate::classic) struct BlockDistances<'a> {
    waypoints: &'a Waypoints<'a>,
    blocks: &'a Blocks<'a>,
    search: BlockSearch<'a>,
    thresholds: Thresholds,
    /// Floods aimed at one target so far, and the blocks that they visited.
    aimed_floods: usize,
    aimed_expansions: usize,
}

impl<'a> BlockDistances<'a> {
    pub fn new(
        waypoints: &'a Waypoints<'a>,
        blocks: &'a Blocks<'a>,
        thresholds: Thresholds,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            waypoints,
            blocks,
            search: BlockSearch::new(blocks, 0, thresholds, budget)?,
            thresholds,
            aimed_floods: 0,
            aimed_expansions: 0,
        })
    }
}

fn is_at(waypoints: &Waypoints, waypoint: Waypoint, cell: Cell) -> bool {
    waypoints
        .cells
        .get(waypoint)
        .map_or(code::is_exit(waypoints.task.codes()[cell]), |&at| at == cell)
}

impl Distances for BlockDistances<'_> {
    fn flood_cost(&self) -> FloodCost {
        // A flood of everything visits a block for about every five cells.
        let whole_flood = self.waypoints.task.codes().len() / 5;
        let aiming_pays = 4 * self.aimed_expansions
            <= (self.aimed_floods.min(12) + 1) * whole_flood
            && self.aimed_floods < self.thresholds.aimed_floods;
        if aiming_pays { FloodCost::Aimed } else { FloodCost::Dear }
    }

    fn flood_work(&self) -> usize {
        self.waypoints.task.codes().len()
    }

    fn reachability(&mut self, budget: &mut Budget) -> Result<Reachability, Stop> {
        budget.scope(|budget| {
            reachability::by_filling(
                &mut BlockFill::new(self.blocks, budget)?,
                self.waypoints,
                budget,
            )
        })
    }

    fn measure(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let waypoints = self.waypoints;
        let aim = if let [target] = targets { waypoints.cells_of(*target) } else { &[] };
        results.fill(Measurement::UNMEASURED);
        let mut waiting = targets.len();
        let mut on_arrival = |Arrival { cell, steps, .. }| {
            for (&target, result) in targets.iter().zip(results.iter_mut()) {
                if result.steps == FAR && is_at(waypoints, target, cell) {
                    result.steps = steps as u32;
                    waiting -= 1;
                }
            }
            if waiting == 0 { Action::Finish } else { Action::Continue }
        };
        self.search.run(
            Query { sources: waypoints.cells_of(from), keys: open, targets: aim },
            &mut on_arrival,
            budget,
        )?;
        if !aim.is_empty() {
            self.aimed_floods += 1;
            self.aimed_expansions += self.search.expansions;
        }
        let (passed, shut) = self.search.doors_met();
        for result in results {
            (result.doors, result.shut) = (if result.steps == FAR { 0 } else { passed }, shut);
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
        let waypoints = self.waypoints;
        let query = Query {
            sources: waypoints.cells_of(from),
            keys: open,
            targets: waypoints.cells_of(to),
        };
        let mut on_arrival = |arrival: Arrival| {
            if is_at(waypoints, to, arrival.cell) { Action::Finish } else { Action::Continue }
        };
        Ok(self.search.trace(query, &mut on_arrival, budget)?.expect("the way was measured").1)
    }
}
