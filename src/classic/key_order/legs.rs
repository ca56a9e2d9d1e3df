//! The lengths of the legs between points, flooded only when a tour depends on them.
//!
//! A leg's length depends on the keys in hand. Its length with every door open is a lower bound
//! for all key sets, and is exact for those that open the doors on that way. Other floods
//! are kept as [`Facts`].

use super::problem::{Point, Problem};
use crate::base::{Budget, Stop};
use crate::classic::distances::{Distances, Facts, FloodCost, Measurement};
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::{Cell, Direction, Kinds};

/// With more kinds, a new bound costs too much to rebuild after every flood.
const KINDS_FOR_LAZY_BOUNDS: u32 = 9;

/// Lower bounds on the legs, whatever is held.
pub(super) struct Matrix {
    /// Rows are padded to a multiple of 8, for the sake of vector code.
    pub width: usize,
    steps: Vec<u32>,
}

impl Matrix {
    #[inline]
    pub fn row(&self, from: Point) -> &[u32] {
        &self.steps[from * self.width..][..self.width]
    }

    #[inline]
    pub fn between(&self, from: Point, to: Point) -> u32 {
        self.steps[from * self.width + to]
    }
}

/// A leg's length, or a lower bound on it.
#[derive(Clone, Copy)]
pub(super) struct Length {
    pub steps: u32,
    pub is_exact: bool,
}

pub(super) struct Legs<'a> {
    pub distances: &'a mut dyn Distances,
    problem: &'a Problem,
    pub lower: Matrix,
    /// Beside each lower bound that is the true length with all doors open: the doors it takes.
    doors: Vec<Option<Kinds>>,
    facts: Facts,
    flood_cost: FloodCost,
    /// Lower bounds are still rough, and are made true as tours come to rely on them.
    is_lazy: bool,
    /// How many floods found a leg longer than its bound, less a fraction of those that did not.
    surprises: u32,
    targets: Vec<Waypoint>,
    measured: Vec<Measurement>,
}

impl<'a> Legs<'a> {
    pub fn new(
        distances: &'a mut dyn Distances,
        problem: &'a Problem,
        waypoints: &Waypoints,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (count, flood_cost) = (problem.points.len(), distances.flood_cost());
        let width = count.next_multiple_of(8);
        let (pairs, is_chain) = (count.saturating_mul(width), problem.is_nearly_a_chain());
        // Whether a flood costs more than a new bound does.
        let grid_is_large =
            distances.flood_work() as u64 > (pairs as u64 / 32) << problem.choices().min(20);
        let mut legs = Self {
            distances,
            problem,
            lower: Matrix { width, steps: budget.filled(0, pairs)? },
            doors: budget.filled(None, pairs)?,
            facts: Facts::default(),
            flood_cost,
            is_lazy: !is_chain
                && (flood_cost == FloodCost::Aimed || grid_is_large)
                && problem.walkers == 1
                && problem.choices() <= KINDS_FOR_LAZY_BOUNDS,
            surprises: 0,
            targets: Vec::with_capacity(count),
            measured: vec![Measurement::UNMEASURED; count],
        };
        if is_chain || legs.is_lazy {
            legs.bound_by_manhattan_distance(waypoints, budget)?;
        } else if !legs.try_open_ground(waypoints, budget)? {
            // An exit tends to lie far off, and one flood from it spares all others the way there.
            let flooded_exit = problem.sole_end.filter(|_| problem.keys().len() > 1);
            legs.measure_open(0, problem.walkers..count, budget)?;
            for from in 1..problem.keys().end {
                let ends = (from + 1).max(problem.walkers)..flooded_exit.unwrap_or(count);
                legs.measure_open(from, ends, budget)?;
            }
            if let Some(exit) = flooded_exit {
                legs.measure_open(exit, problem.keys(), budget)?;
            }
        }
        Ok(legs)
    }

    /// Where the ways from the start are nearly straight, those between keys are likely to be
    /// too, and straight lines bound them about as well as a flood from each of many keys would.
    fn try_open_ground(
        &mut self,
        waypoints: &Waypoints,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (problem, keys) = (self.problem, self.problem.keys());
        let has_many_keys = keys.len() > 2 * problem.choices() as usize
            && problem.choices() <= KINDS_FOR_LAZY_BOUNDS;
        let Some(exit) =
            problem.sole_end.filter(|_| has_many_keys && self.flood_cost == FloodCost::Cheap)
        else {
            return Ok(false);
        };
        self.bound_by_manhattan_distance(waypoints, budget)?;
        let from_start = |legs: &Self| legs.lower.row(0)[keys.clone()].iter().sum::<u32>();
        let straight = from_start(self);
        self.measure_open(0, keys.start..exit + 1, budget)?;
        let is_open = 10 * from_start(self) <= 11 * straight;
        if is_open {
            self.measure_open(exit, keys, budget)?;
        }
        Ok(is_open)
    }

    fn bound_by_manhattan_distance(
        &mut self,
        waypoints: &Waypoints,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (task, problem) = (waypoints.task, self.problem);
        let place = |&cell: &Cell| task.position(cell).map(|line| line as i32);
        let gap = |a: [i32; 2], b: [i32; 2]| ((a[0] - b[0]).abs() + (a[1] - b[1]).abs()) as u32;
        let points = problem.points[..problem.keys().end].iter();
        let places: Vec<_> = points.map(|point| place(&waypoints.cells[point.waypoint])).collect();
        for (from, &here) in places.iter().enumerate() {
            budget.work(places.len() / 4 + waypoints.exits.len())?;
            let row = &mut self.lower.steps[from * self.lower.width..];
            row.iter_mut().zip(&places).for_each(|(steps, &there)| *steps = gap(here, there));
            if let Some(exit) = problem.exit {
                let nearest = waypoints.exits.iter().map(|exit| gap(here, place(exit))).min();
                self.set_lower(from, exit, nearest.unwrap_or(0), None);
            }
        }
        if !waypoints.portals.is_empty() {
            let points = problem.points.iter();
            let near: Vec<_> = points.map(|it| waypoints.nearest_portal(it.waypoint)).collect();
            for (row, here) in self.lower.steps.chunks_mut(self.lower.width).zip(&near) {
                row.iter_mut().zip(&near).for_each(|(it, there)| *it = (here + there).min(*it));
            }
        }
        Ok(())
    }

    fn set_lower(&mut self, a: Point, b: Point, steps: u32, doors: Option<Kinds>) {
        for index in [a * self.lower.width + b, b * self.lower.width + a] {
            (self.lower.steps[index], self.doors[index]) = (steps, doors);
        }
    }

    fn flood(
        &mut self,
        from: Point,
        found: Kinds,
        to: impl Iterator<Item = Point>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.targets.clear();
        self.targets.extend(to.map(|point| self.problem.points[point].waypoint));
        if self.targets.is_empty() {
            return Ok(());
        }
        let measured = &mut self.measured[..self.targets.len()];
        self.distances.measure(
            self.problem.points[from].waypoint,
            found,
            &self.targets,
            measured,
            budget,
        )
    }

    fn measure_open(
        &mut self,
        from: Point,
        to: impl Iterator<Item = Point> + Clone,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.flood(from, self.problem.attainable, to.clone(), budget)?;
        for (index, to) in to.enumerate() {
            let Measurement { steps, doors, .. } = self.measured[index];
            self.set_lower(from, to, steps, Some(doors));
        }
        Ok(())
    }

    fn unmeasured_from(&self, from: Point) -> impl Iterator<Item = Point> + Clone {
        let doors = &self.doors[from * self.lower.width..][..self.problem.points.len()];
        (self.problem.walkers..doors.len()).filter(move |&to| to != from && doors[to].is_none())
    }

    /// Where to flood from, for the sake of a leg. A flood from its far end also measures the
    /// next leg. Among many keys, the sole ones of their kinds go first: every tour visits those.
    fn best_landmark(&self, from: Point, to: Point) -> Point {
        let (problem, keys) = (self.problem, &self.problem.points[self.problem.keys()]);
        let is_sole = |&point: &Point| {
            let kind = problem.points[point].key & problem.needed;
            keys.iter().filter(|info| info.key == kind).take(2).count() == 1
        };
        let is_new = |&point: &Point| self.unmeasured_from(point).next().is_some();
        // No flood looks for the start, so its own has to come first.
        if is_new(&0) {
            return 0;
        }
        let sole = problem
            .keys()
            .filter(|_| keys.len() > 2 * problem.choices() as usize)
            .filter(is_new)
            .find(is_sole);
        sole.unwrap_or(if problem.exit == Some(to) { from } else { to })
    }

    /// Measures all legs from a point. No way from there to `b` is longer than the way through
    /// `a`, which also bounds the leg from `a` to `b`.
    fn add_landmark(&mut self, landmark: Point, budget: &mut Budget) -> Result<(), Stop> {
        let targets: Vec<Point> = self.unmeasured_from(landmark).collect();
        self.measure_open(landmark, targets.iter().copied(), budget)?;
        let (known, count) = (self.lower.row(landmark).to_vec(), self.problem.keys().end);
        budget.work(count * count / 4)?;
        for (a, row) in self.lower.steps.chunks_exact_mut(known.len()).enumerate().take(count) {
            for (steps, to_b) in row[..count].iter_mut().zip(&known) {
                *steps = to_b.abs_diff(known[a]).max(*steps);
            }
        }
        // The exit may be many cells, far apart, so for it the rule holds only one way round.
        if let Some(exit) = self.problem.exit {
            for a in 0..count {
                let steps = self.lower.between(a, exit).max(known[exit].saturating_sub(known[a]));
                self.set_lower(a, exit, steps, self.doors[a * self.lower.width + exit]);
            }
        }
        Ok(())
    }

    /// What is known of a leg without a flood.
    #[inline]
    fn recall(&self, from: Point, to: Point, found: Kinds) -> Length {
        let steps = self.lower.between(from, to);
        if self.doors[from * self.lower.width + to].is_some_and(|doors| doors & !found == 0) {
            return Length { steps, is_exact: true };
        }
        let (steps, doors) = self.facts.recall([from, to], found, steps);
        Length { steps, is_exact: doors.is_some() }
    }

    /// Bounds the legs to each of `targets`, as well as can be done cheaply.
    pub fn bound_all<'l>(
        &mut self,
        from: Point,
        found: Kinds,
        targets: &[Point],
        lengths: impl Iterator<Item = &'l mut Length>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        // Where doors keep getting in the way, one flood for all beats one for each.
        if self.flood_cost == FloodCost::Cheap
            && self.surprises > 4
            && found != self.problem.attainable
        {
            self.flood(from, found, targets.iter().copied(), budget)?;
            for (length, leg) in lengths.zip(&self.measured) {
                *length = Length { steps: leg.steps, is_exact: true };
            }
        } else {
            lengths.zip(targets).for_each(|(length, &to)| *length = self.recall(from, to, found));
        }
        Ok(())
    }

    /// A leg's exact length, or `None` if a lower bound rose instead, and the search should
    /// restart.
    pub fn confirm(
        &mut self,
        from: Point,
        to: Point,
        found: Kinds,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        if self.is_lazy && self.doors[from * self.lower.width + to].is_none() {
            match self.distances.flood_cost() {
                FloodCost::Aimed => self.measure_open(from, [to].into_iter(), budget)?,
                _ => self.add_landmark(self.best_landmark(from, to), budget)?,
            }
            return Ok(None);
        }
        let known = self.recall(from, to, found);
        if known.is_exact {
            return Ok(Some(known.steps));
        }
        self.flood(from, found, [to].into_iter(), budget)?;
        let leg = self.measured[0];
        self.surprises = if leg.steps > known.steps {
            self.surprises + 3
        } else {
            self.surprises.saturating_sub(1)
        };
        if self.flood_cost != FloodCost::Cheap {
            self.facts.add([from, to], leg, budget)?;
        }
        Ok(Some(leg.steps))
    }

    pub fn trace(
        &mut self,
        from: Point,
        to: Point,
        found: Kinds,
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop> {
        self.distances.trace(
            self.problem.points[from].waypoint,
            found,
            self.problem.points[to].waypoint,
            budget,
        )
    }
}
