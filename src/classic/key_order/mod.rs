//! A* over the order in which kept keys are first picked up. Such an order is a *tour*.
//!
//! Cut any route where it first picks up each kind. No piece can be shorter than the shortest
//! way between its ends with the keys then in hand, and those shortest ways, joined, are a legal
//! route that holds at least the same keys. So the best chain of such *legs* is a shortest route.
//! A state is the key set and the point where each walker last stopped.
//!
//! The search is ordered by lower bounds: on the rest of the tour ([`bound`]), and on legs that
//! have not been flooded yet ([`legs`]). A leg is made exact before anything is built on it, so
//! the first winning tour to leave the queue has no rival.

mod beam;
mod bound;
mod excursions;
mod legs;
mod positions;
mod problem;
mod queue;
mod tree;

use self::legs::Legs;

use self::problem::{Point, Problem};
use self::queue::Queue;
use self::tree::{Confirmed, NO_WAY, SearchTree};
use super::distances::{Distances, Measurement};
use super::thresholds::Thresholds;
use super::waypoints::Waypoints;
use crate::task::Route;

use crate::prove::job::{Job, Outcome, Shortest};

/// Past this, the table of legs alone would take a gigabyte.
const MOST_WAYPOINTS: usize = 6000;
/// The search looks for a tour to beat again whenever it has grown by this factor.
const BEAM_INTERVAL: usize = 16;
/// A tour is tuned only until it is this many steps behind the best; the rest can wait.
const TUNED_AHEAD: u64 = 2;

pub(super) fn accepts(waypoints: &Waypoints) -> bool {
    waypoints.task.breaks == 0 && waypoints.exit() <= MOST_WAYPOINTS
}

pub(super) fn search(
    distances: &mut dyn Distances,
    waypoints: &Waypoints,
    thresholds: Thresholds,
    job: &mut Job,
) -> Outcome {
    let reachability = distances.reachability(job.budget)?;
    if !reachability.is_winnable(waypoints) {
        return Ok(None);
    }
    job.known.proved_winnable = true;
    let problem = Problem::new(waypoints, &reachability, distances.bridges());
    if let Some(tour) = problem.only_tour() {
        return follow(&tour, &problem, distances, job);
    }
    let legs = Legs::new(distances, &problem, waypoints, job.budget)?;
    let mut tree = SearchTree::new(&problem, legs, job.budget)?;
    let mut queue = Queue::new(&tree, job.budget)?;
    let (mut expanded, mut next_beam) = (0, thresholds.first_beam);
    if !tree.bound.is_tunable {
        // Without tuning, a tour is grown for much less.
        next_beam *= BEAM_INTERVAL;
    }
    let mut to_beat = NO_WAY;
    while let Some((total, index)) = queue.pop(job.budget)?.filter(|next| next.0 < to_beat) {
        job.known.lower_bound = job.known.lower_bound.max(total);
        let siblings = tree.nodes[index as usize].take_siblings();
        let mut node = tree.nodes[index as usize];
        if !siblings.is_empty() {
            queue.push_best(&mut tree, node.parent, siblings, total..to_beat, job.budget)?;
        }
        if !queue.is_best(&node) {
            continue;
        }
        if node.is_rough {
            if queue.is_dominated(&node, &problem) {
                continue;
            }
            tree.tune(&mut node, total + TUNED_AHEAD, job.budget)?;
            tree.nodes[index as usize] = node;
            if node.total() > total {
                queue.enqueue(&node, index, total, job.budget)?;
                continue;
            }
        }
        if !node.is_exact {
            match tree.confirm(&mut node, job.budget)? {
                Confirmed::NoWay => {}
                Confirmed::Exact => {
                    tree.nodes[index as usize] = node;
                    queue.push(&node, index, total, job.budget)?;
                }
                Confirmed::BoundsRose => {
                    tree.restart(job.budget)?;
                    queue = job.budget.scope(|budget| Queue::new(&tree, budget))?;
                }
            }
            continue;
        }
        if node.has_won {
            let route = job.wants_route.then(|| tree.route(node, job.budget)).transpose()?;
            return Ok(Some(Shortest { steps: node.steps, route }));
        }
        let listed =
            tree.expand(index, to_beat, |state, steps| queue.improves(state, steps), job.budget)?;
        queue.push_best(&mut tree, index, listed, total..to_beat, job.budget)?;
        expanded += 1;
        if expanded == next_beam {
            next_beam = next_beam.saturating_mul(BEAM_INTERVAL);
            tree.bound.add_table(&problem, &tree.legs, expanded, job.budget)?;
            if let Some(route) = beam::search(&mut tree, 1 + expanded / 100, to_beat, job.budget)? {
                match problem.has_portals {
                    // The level does not know where such a route jumps, so it is kept whole.
                    true => job.known.best_route = Some(route),
                    false => job.known.offer(waypoints.task, &route),
                }
                to_beat = job.known.best_route.as_ref().map_or(to_beat, |best| best.steps());
            }
        }
    }
    // Only a beam prunes tours, and only through portals can a maze seem winnable without one.
    Ok(job.known.best_route.take().map(Into::into))
}

/// The shortest route that visits these points in turn.
fn follow(
    tour: &[Point],
    problem: &Problem,
    distances: &mut dyn Distances,
    job: &mut Job,
) -> Outcome {
    let (mut from, mut found, mut steps, mut route) = (0, problem.given, 0, Route::default());
    for to in tour.iter().map(|&point| problem.points[point]) {
        let mut leg = [Measurement::UNMEASURED];
        if job.wants_route {
            let directions = distances.trace(from, found, to.waypoint, job.budget)?;
            leg[0].steps = directions.len() as u32;
            job.budget.take(2 * directions.len())?;
            route.walk(0, directions);
        } else {
            distances.measure(from, found, &[to.waypoint], &mut leg, job.budget)?;
        }
        (from, found, steps) = (to.waypoint, found | to.key, steps + u64::from(leg[0].steps));
        job.known.lower_bound = job.known.lower_bound.max(steps);
    }
    Ok(Some(Shortest { steps, route: job.wants_route.then_some(route) }))
}
