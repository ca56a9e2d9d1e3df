//! A lower bound on the steps that the rest of a route needs for its tasks.
//!
//! A task is an item of some [`Need`]. If the needs have `j` left, the rest of any route runs
//! `j` different tasks and then reaches its end. The bound is the cheapest walk through `j`
//! tasks with every door open, where an task may be run again once the walk has forgotten it:
//! it remembers only tasks that are near each one since (the ng-route relaxation). That takes a
//! small table, with no sets of tasks in it.
//!
//! Such a walk would circle among close tasks, so each need offers a prize and each task
//! charges a fee for every visit. A true route wins just the prizes that its needs ask for and pays
//! each fee at most once, so adding those prizes back and taking off all the fees keeps the bound
//! true whatever they are (Lagrangian relaxation). Subgradient steps tune them at the start.

use super::graph::{BackwardSearch, FAR, Landmarks, Node};
use super::needs::Need;
use crate::base::{Budget, Stop};
use crate::prove::zones::items::{Barrier, FIRST_DOOR, Item, has};
use crate::prove::zones::{Assumptions, RelaxedFlood};

/// A set of tasks.
type Tasks = u128;

const MOST_STOPS: usize = Tasks::BITS as usize;
/// The most entries in the table of distances from each landmark to each stop.
const MOST_DISTANCES: usize = 1 << 26;
/// How many tasks near a stop a walk can remember there.
const MEMORY: usize = 4;

struct Task {
    item: Item,
    need: usize,
    fee: f64,
}

/// A landmark where an task can be run.
struct Visit {
    node: Node,
    task: usize,
    /// The nearest other tasks; its own where there are too few.
    near: [u8; MEMORY],
    /// Tasks that every route runs, and runs before it first gets here.
    after: Tasks,
}

impl Visit {
    /// Its place in a layer of the table, for a walk that may not run these tasks.
    #[inline]
    fn spot(&self, stop: usize, barred: Tasks) -> usize {
        let remembered = |(bit, &near): (usize, &u8)| (barred >> near & 1) << bit;
        stop << MEMORY | self.near.iter().enumerate().map(remembered).sum::<Tasks>() as usize
    }
}

/// What a state has left to do.
struct Rest {
    visits: usize,
    tasks: Tasks,
    /// The prizes that a true route wins, less the fees of all those tasks.
    balance: f64,
}

pub(super) struct NgRoute {
    needs: Vec<Need>,
    prizes: Vec<f64>,
    tasks: Vec<Task>,
    stops: Vec<Visit>,
    /// By landmark, then stop.
    distances: Vec<u32>,
    /// By spot, then stop: the spot that a walk moves to, or the last, which is never reached.
    moves: Vec<u16>,
    /// By visits still to make, then spot: the cost of the cheapest walk on to the end.
    table: Vec<f64>,
    /// By stop: its prize less its fee.
    gains: Vec<f64>,
    /// The bound at the start, and the size of the next tuning step.
    best: f64,
    pace: f64,
}

impl NgRoute {
    /// `to_end` has the steps from each landmark to the route's end, or is empty.
    pub fn new(
        landmarks: &Landmarks,
        backward: &mut BackwardSearch,
        mut needs: Vec<Need>,
        to_end: &[u32],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let nodes = landmarks.all.len();
        let (mut tasks, mut stops) = (Vec::new(), Vec::<Visit>::new());
        needs.sort_by_key(|need| need.items.len());
        budget.work(nodes.saturating_mul(needs.len().min(MOST_STOPS)))?;
        let (room, mut kept) = (MOST_STOPS.min(MOST_DISTANCES / nodes), 0);
        // Leaving a need out only weakens the bound.
        needs.retain(|need| {
            if stops.len() >= room || tasks.len() + need.items.len() > MOST_STOPS {
                return false;
            }
            let before = stops.len();
            for (node, landmark) in (0..).zip(&landmarks.all) {
                let item = match landmark.barrier {
                    Barrier::Spent(_, door) => Some(door as Item),
                    _ => landmark.key,
                };
                if let Some(Ok(at)) = item.map(|item| need.items.binary_search(&item)) {
                    let task = tasks.len() + at;
                    stops.push(Visit { node, task, near: [task as u8; MEMORY], after: 0 });
                }
                if stops.len() > room {
                    stops.truncate(before);
                    return false;
                }
            }
            tasks.extend(need.items.iter().map(|&item| Task { item, need: kept, fee: 0.0 }));
            kept += 1;
            true
        });
        let mut distances = budget.filled(FAR, nodes * stops.len())?;
        for (at, stop) in stops.iter().enumerate() {
            let column = budget.scope(|budget| backward.steps_to([stop.node], budget))?;
            distances.chunks_mut(stops.len()).zip(column).for_each(|(row, steps)| row[at] = steps);
        }
        let spots = (stops.len() << MEMORY) + 1;
        let mut tour = Self {
            prizes: vec![0.0; needs.len()],
            moves: budget.with_capacity(spots * stops.len())?,
            table: budget.filled(f64::INFINITY, spots * tasks.len().max(1))?,
            gains: vec![0.0; stops.len()],
            best: 0.0,
            pace: 1.0,
            needs,
            tasks,
            stops,
            distances,
        };
        tour.find_order(landmarks, budget)?;
        tour.list_moves();
        for (stop, row) in tour.stops.iter().zip(tour.table.chunks_mut(1 << MEMORY)) {
            // With several walkers, another one may be the one to reach the end.
            let last_leg = to_end.get(stop.node as usize).filter(|_| landmarks.starts.len() == 1);
            row.fill(last_leg.map_or(0.0, |&steps| cost(steps)));
        }
        Ok(tour)
    }

    /// About the work of one [`estimate`](Self::estimate).
    pub fn work_per_estimate(&self, walkers: usize) -> usize {
        let walks = if walkers == 1 { 1 } else { walkers * self.tasks.len() / 2 };
        self.tasks.len() + walks * self.stops.len()
    }

    fn find_order(&mut self, landmarks: &Landmarks, budget: &mut Budget) -> Result<(), Stop> {
        let zoned = landmarks.zoned;
        let (mut reach, start) = (RelaxedFlood::new(zoned, budget)?, zoned.start());
        for (first, task) in self.tasks.iter().enumerate() {
            let without = match self.needs[task.need].only_item() {
                Some(kind @ ..FIRST_DOOR) => Assumptions::shut(1 << kind),
                barred @ Some(_) => Assumptions { barred, ..Assumptions::default() },
                None => continue,
            };
            reach.from(&start, without, budget)?;
            for stop in self.stops.iter_mut().filter(|stop| stop.task != first) {
                let zone = zoned.zones.at(landmarks.get(stop.node).cell as usize);
                stop.after |= Tasks::from(!zone.is_some_and(|zone| reach.covers(zone))) << first;
            }
        }
        Ok(())
    }

    fn list_moves(&mut self) {
        for at in 0..self.stops.len() {
            let row = self.row(self.stops[at].node);
            let mut others: Vec<_> =
                row.iter().zip(&self.stops).map(|s| (*s.0, s.1.task)).collect();
            others.sort_unstable();
            let mut seen: Tasks = 1 << self.stops[at].task;
            others.retain(|other| {
                seen != {
                    seen |= 1 << other.1;
                    seen
                }
            });
            self.stops[at]
                .near
                .iter_mut()
                .zip(others)
                .for_each(|(near, other)| *near = other.1 as u8);
        }
        let nowhere = self.stops.len() << MEMORY;
        for spot in 0..nowhere {
            let from = &self.stops[spot >> MEMORY];
            let remembered = (0..MEMORY).filter(|bit| spot >> bit & 1 == 1);
            let barred =
                remembered.fold(from.after | 1 << from.task, |all, bit| all | 1 << from.near[bit]);
            self.moves.extend(self.stops.iter().enumerate().map(|(at, to)| {
                (if barred >> to.task & 1 == 1 { nowhere } else { to.spot(at, barred) }) as u16
            }));
        }
    }

    #[inline]
    fn row(&self, node: Node) -> &[u32] {
        &self.distances[node as usize * self.stops.len()..][..self.stops.len()]
    }

    #[inline]
    fn layer(&self, visits: usize) -> &[f64] {
        let spots = (self.stops.len() << MEMORY) + 1;
        &self.table[visits * spots..][..spots]
    }

    /// Fills the table for walks of fewer than so many more visits.
    fn fill(&mut self, layers: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (stops, spots) = (self.stops.len(), (self.stops.len() << MEMORY) + 1);
        for (gain, stop) in self.gains.iter_mut().zip(&self.stops) {
            let task = &self.tasks[stop.task];
            *gain = self.prizes[task.need] - task.fee;
        }
        let rows = self.stops.iter().flat_map(|stop| self.row(stop.node).iter().zip(&self.gains));
        let costs: Vec<f64> = rows.map(|(&steps, gain)| cost(steps) - gain).collect();
        for visits in 1..layers {
            budget.work(self.moves.len() / 4)?;
            let (before, layer) = self.table[(visits - 1) * spots..].split_at_mut(spots);
            for (spot, moves) in self.moves.chunks(stops.max(1)).enumerate() {
                let walks = costs[(spot >> MEMORY) * stops..].iter().zip(moves);
                layer[spot] = walks
                    .map(|(cost, &next)| cost + before[usize::from(next)])
                    .fold(f64::INFINITY, |best, walk| if walk < best { walk } else { best });
            }
        }
        Ok(())
    }

    /// `None` if a need can no longer be met.
    #[inline]
    fn rest(&self, state: &[u64]) -> Option<Rest> {
        let (mut rest, mut first) = (Rest { visits: 0, tasks: 0, balance: 0.0 }, 0);
        for (need, prize) in self.needs.iter().zip(&self.prizes) {
            let (left, tasks) = (need.left(state), first..first + need.items.len());
            first = tasks.end;
            let mut open = 0;
            for at in tasks.filter(|&at| left > 0 && !has(state, self.tasks[at].item)) {
                rest.tasks |= 1 << at;
                rest.balance -= self.tasks[at].fee;
                open += 1;
            }
            if open < left {
                return None;
            }
            rest.visits += left;
            rest.balance += left as f64 * prize;
        }
        Some(rest)
    }

    /// The cost of the cheapest walk of so many visits from a landmark, and its first spot.
    #[inline]
    fn walk(&self, from: u64, visits: usize, rest: &Rest, is_alone: bool) -> (f64, usize) {
        let Some(layer) = visits.checked_sub(1).map(|more| self.layer(more)) else {
            return (0.0, 0);
        };
        let (mut best, row) = ((f64::INFINITY, 0), self.row(from as Node));
        for (at, stop) in self.stops.iter().enumerate() {
            if rest.tasks >> stop.task & 1 == 1 && !(is_alone && stop.after & rest.tasks != 0) {
                let spot = stop.spot(at, !rest.tasks);
                let walk = cost(row[at]) - self.gains[at] + layer[spot];
                best = if walk < best.0 { (walk, spot) } else { best };
            }
        }
        best
    }

    /// The cheapest way for the walkers to share the visits: its cost, and each one's share.
    fn share(&self, walkers: &[u64], rest: &Rest) -> (f64, Vec<usize>) {
        // By walker and visits: the least cost for the walkers up to this one, and its own share.
        let width = rest.visits + 1;
        let mut best: Vec<(f64, usize)> = Vec::with_capacity(walkers.len() * width);
        let mut own = Vec::with_capacity(width);
        for (number, &walker) in walkers.iter().enumerate() {
            own.clear();
            own.extend((0..width).map(|visits| self.walk(walker, visits, rest, false).0));
            for visits in 0..width {
                let others = |share: usize| best[(number - 1) * width + visits - share].0;
                let shares = (0..=visits).map(|share| (own[share] + others(share), share));
                let cheapest = (number > 0).then(|| shares.min_by(|a, b| a.0.total_cmp(&b.0)));
                best.push(cheapest.flatten().unwrap_or((own[visits], visits)));
            }
        }
        let (mut shares, mut visits) = (vec![0; walkers.len()], rest.visits);
        for (share, best) in shares.iter_mut().zip(best.chunks(width)).rev() {
            *share = best[visits].1;
            visits -= *share;
        }
        (best[best.len() - 1].0, shares)
    }

    /// No route from this state has fewer steps left. `None` if there is no route.
    #[inline]
    pub fn estimate(&self, state: &[u64], walkers: &[u64]) -> Option<u64> {
        let rest = self.rest(state)?;
        let walks = match *walkers {
            [walker] => self.walk(walker, rest.visits, &rest, true).0,
            _ => self.share(walkers, &rest).0,
        };
        // The margin is far above any rounding error, and far below a step.
        walks.is_finite().then(|| (walks + rest.balance - 0.01).ceil() as u64)
    }

    /// Raises the bound at the start for up to so many rounds, and readies the table.
    pub fn tune(
        &mut self,
        start: &[u64],
        walkers: &[u64],
        rounds: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(Rest { visits, .. }) = self.rest(start) else { return Ok(()) };
        let tariff =
            |tour: &Self| (tour.prizes.clone(), tour.tasks.iter().map(|e| e.fee).collect());
        let mut best_tariff: (Vec<f64>, Vec<f64>) = tariff(self);
        // By need, then by task. Each step keeps some of the last, which damps the zigzag.
        let mut slope = vec![0.0; self.needs.len() + self.tasks.len()];
        let mut stalled = 0;
        for _ in 0..rounds {
            self.fill(visits, budget)?;
            let Some((bound, runs)) = self.cheapest_runs(start, walkers) else { break };
            if bound > self.best {
                (self.best, best_tariff, stalled) = (bound, tariff(self), 0);
            } else if stalled == 6 {
                (self.pace, stalled) = (self.pace * 0.7, 0);
            } else {
                stalled += 1;
            }
            slope.iter_mut().for_each(|slope| *slope *= 0.4);
            let (by_need, by_errand) = slope.split_at_mut(self.needs.len());
            by_need.iter_mut().zip(&self.needs).for_each(|(s, need)| *s += need.left(start) as f64);
            for ((slope, task), &runs) in by_errand.iter_mut().zip(&self.tasks).zip(&runs) {
                by_need[task.need] -= runs;
                let is_alone = self.needs[task.need].items.len() == 1;
                let is_free = task.fee == 0.0 && *slope + runs < 1.0;
                *slope = if is_alone || is_free { 0.0 } else { *slope + runs - 1.0 };
            }
            let steepness: f64 = slope.iter().map(|slope| slope * slope).sum();
            if steepness < 0.1 {
                break;
            }
            let step = self.pace * (0.2 * self.best + 1.0) / steepness;
            self.prizes.iter_mut().zip(&slope).for_each(|(prize, slope)| *prize += step * slope);
            for (task, slope) in self.tasks.iter_mut().zip(&slope[self.needs.len()..]) {
                task.fee = (task.fee + step * slope).max(0.0);
            }
        }
        self.prizes = best_tariff.0;
        self.tasks.iter_mut().zip(best_tariff.1).for_each(|(task, fee)| task.fee = fee);
        self.fill(self.tasks.len(), budget)
    }

    /// The bound for a state, and how often its cheapest walks run each task.
    fn cheapest_runs(&self, state: &[u64], walkers: &[u64]) -> Option<(f64, Vec<f64>)> {
        let (rest, is_alone) = (self.rest(state)?, walkers.len() == 1);
        let shares = if is_alone { vec![rest.visits] } else { self.share(walkers, &rest).1 };
        let (mut bound, mut runs) = (rest.balance, vec![0.0; self.tasks.len()]);
        for (&walker, visits) in walkers.iter().zip(shares) {
            let (walk, mut spot) = self.walk(walker, visits, &rest, is_alone);
            bound += Some(walk).filter(|walk| walk.is_finite())?;
            for more in (0..visits).rev() {
                let stop = &self.stops[spot >> MEMORY];
                runs[stop.task] += 1.0;
                let Some(layer) = more.checked_sub(1).map(|after| self.layer(after)) else { break };
                let moves = self.moves[spot * self.stops.len()..].iter().map(|&to| usize::from(to));
                let legs = self.row(stop.node).iter().zip(&self.gains).zip(moves);
                let walks = legs.map(|((&steps, gain), to)| (cost(steps) - gain + layer[to], to));
                spot = walks.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
            }
        }
        Some((bound, runs))
    }
}

#[inline]
fn cost(steps: u32) -> f64 {
    if steps == FAR { f64::INFINITY } else { f64::from(steps) }
}
