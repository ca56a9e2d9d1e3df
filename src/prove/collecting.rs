//! A short order for many keys that every win must take, and a lower bound on that tour.
//!
//! With only walls in the way it is a travelling salesman's path. Such a path is a tree that spans
//! the keys, with one more edge from the start and one to an exit, so it is no shorter than the
//! cheapest of those. A penalty on a key adds the same to every path, as each meets it with two
//! edges; tuning the penalties makes the cheapest tree more like a path (Held and Karp).

use super::tour::{FAR, steps_round_walls};
use crate::base::{Budget, Rng, Stop};
use crate::task::{Cell, Task};

/// Each key costs a flood, and a distance to each other.
const MOST_CELLS_FLOODED: usize = 1 << 27;
const MOST_KEYS: usize = 2048;
/// Penalties are counted in so many parts of a step.
const PARTS: i32 = 16;
const ROUNDS: usize = 200;
const TRIES_PER_KEY: usize = 4000;
const NEIGHBOURS: usize = 12;

pub(super) struct Collecting {
    keys: Vec<Cell>,
    /// Between each two points: the keys, then the start, then the end.
    steps: Vec<i32>,
    /// The points, from the start to the end.
    path: Vec<usize>,
}

impl Collecting {
    /// For one walker who moves at most a cell a step. `None` if it is too large, or has no tour.
    pub fn new(task: &Task, keys: Vec<Cell>, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let count = keys.len();
        if !(3..=MOST_KEYS).contains(&count) || count * task.arcs.places > MOST_CELLS_FLOODED {
            return Ok(None);
        }
        let (mut steps, start) =
            (budget.filled(0, (count + 2).pow(2))?, task.counters.walker(&task.start, 0));
        for (key, &cell) in keys.iter().enumerate() {
            let far = budget.scope(|budget| steps_round_walls(task, &[cell], budget))?;
            let to_exit =
                task.exits.iter().map(|&exit| far[exit]).min().filter(|_| task.needs_exit);
            let points =
                keys.iter().chain([&start]).map(|&it| far[it]).chain([to_exit.unwrap_or(0)]);
            for (point, far) in points.enumerate() {
                if far >= FAR / (4 * PARTS as u32) {
                    return Ok(None);
                }
                steps[key * (count + 2) + point] = far as i32;
                steps[point * (count + 2) + key] = far as i32;
            }
        }
        let path = [count].into_iter().chain(0..count).chain([count + 1]).collect();
        let mut tour = Self { keys, steps, path };
        tour.shorten(budget)?;
        Ok(Some(tour))
    }

    pub fn order(&self) -> Vec<Cell> {
        self.path.iter().filter_map(|&point| self.keys.get(point).copied()).collect()
    }

    fn row(&self, point: usize) -> &[i32] {
        &self.steps[point * self.path.len()..][..self.path.len()]
    }

    fn length(&self) -> i64 {
        self.path.windows(2).map(|leg| i64::from(self.row(leg[0])[leg[1]])).sum()
    }

    /// Goes to the nearest key each time. Then it reverses stretches of the path, so that two near
    /// keys come together, and at first accepts a small loss (threshold accepting).
    fn shorten(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (count, mut rng, mut near) = (self.keys.len(), Rng::new(1), Vec::new());
        for at in 1..=count {
            budget.work(8 * count)?;
            let next = (at..=count).min_by_key(|&it| self.row(self.path[at - 1])[self.path[it]]);
            self.path.swap(at, next.unwrap_or(at));
            let mut others = Vec::from_iter((0..count).filter(|&other| other != at - 1));
            others.sort_by_key(|&other| self.row(at - 1)[other]);
            near.push(others[..NEIGHBOURS.min(count - 1)].to_vec());
        }
        let (mut places, mean_leg) = (vec![0; count + 2], self.length() / count as i64);
        (1..=count).for_each(|at| places[self.path[at]] = at);
        for left in (0..TRIES_PER_KEY as i64).rev() {
            let allowed = (mean_leg * left / TRIES_PER_KEY as i64) as i32;
            for key in 0..count {
                let (one, other) = (places[key], places[rng.pick(&near[key])]);
                let shift = rng.below(2);
                let (first, last) = (one.min(other) + shift, one.max(other) + shift - 1);
                let [a, b, c, d] = [first - 1, first, last, last + 1].map(|at| self.path[at]);
                if self.row(a)[c] + self.row(b)[d] - self.row(a)[b] - self.row(c)[d] <= allowed {
                    budget.work((last - first) / 2)?;
                    self.path[first..=last].reverse();
                    (first..=last).for_each(|at| places[self.path[at]] = at);
                }
            }
            budget.work(4 * count)?;
        }
        Ok(())
    }

    /// Raises `lower_bound` as it goes.
    pub fn bound(&self, lower_bound: &mut u64, budget: &mut Budget) -> Result<(), Stop> {
        let (count, length) = (self.keys.len(), self.length() * i64::from(PARTS));
        let (mut penalties, mut slopes, mut pace) = (vec![0; count], vec![0.0; count], 1.0);
        for _ in 0..ROUNDS {
            budget.work(count * count / 4)?;
            let (cost, edges) = self.cheapest_tree(&penalties);
            *lower_bound = (cost.max(0) as u64).div_ceil(PARTS as u64).max(*lower_bound);
            // Each step keeps some of the last, which damps the zigzag.
            slopes
                .iter_mut()
                .zip(edges)
                .for_each(|(it, edges)| *it = 0.7 * *it + f64::from(edges - 2));
            let steepness: f64 = slopes.iter().map(|slope| slope * slope).sum();
            let (step, most) = (pace * (length - cost) as f64 / steepness.max(1.0), FAR as i32 / 8);
            for (penalty, slope) in penalties.iter_mut().zip(&slopes) {
                *penalty = ((f64::from(*penalty) + step * slope).round() as i32).clamp(-most, most);
            }
            pace *= 0.985;
        }
        Ok(())
    }

    /// By Prim's algorithm: its cost beyond what the penalties add to a path, and each key's edges.
    fn cheapest_tree(&self, penalties: &[i32]) -> (i64, Vec<i32>) {
        let count = self.keys.len();
        let mut cost = -2 * penalties.iter().map(|&it| i64::from(it)).sum::<i64>();
        let mut edges = vec![0; count];
        for end in [count, count + 1] {
            let legs =
                self.row(end).iter().zip(penalties).map(|(steps, penalty)| PARTS * steps + penalty);
            let (leg, key) = legs.zip(0..).min().unwrap_or_default();
            cost += i64::from(leg);
            edges[key] += 1;
        }
        // The keys outside the tree, each with its cheapest edge into it.
        let (mut outside, mut newest) =
            (Vec::from_iter((1..count).map(|key| (i32::MAX, key, 0))), 0);
        while !outside.is_empty() {
            let (row, mut nearest) = (self.row(newest), (i32::MAX, 0));
            for (at, (least, key, parent)) in outside.iter_mut().enumerate() {
                let edge = PARTS * row[*key] + penalties[*key] + penalties[newest];
                if edge < *least {
                    (*least, *parent) = (edge, newest);
                }
                if *least < nearest.0 {
                    nearest = (*least, at);
                }
            }
            let (edge, key, parent) = outside.swap_remove(nearest.1);
            (cost, newest) = (cost + i64::from(edge), key);
            edges[key] += 1;
            edges[parent] += 1;
        }
        (cost, edges)
    }
}
