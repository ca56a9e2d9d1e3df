//! Dijkstra's algorithm over (junction, keys), for winding mazes with too many keys to tour.
//!
//! The [graph](Graph) keeps every distance that matters, and has a node on every useful key. An
//! arrival is dropped if its node was reached no later with at least the same keys, since
//! whatever could follow here could follow there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::distances::corridors::Corridors;
use super::distances::{Distances, Graph};
use super::waypoints::Waypoints;
use crate::base::{Budget, Stop};
use crate::prove::job::{Job, Outcome, Shortest};
use crate::task::{Kinds, Route, bits};

const NONE: u32 = u32::MAX;

/// A state that was reached by a shortest way.
#[derive(Clone, Copy)]
struct Settled {
    keys: Kinds,
    node: u32,
    /// The state that led here, times four, plus the way that was taken from it.
    came_by: u32,
    /// The last state at this node whose keys this one does not all hold.
    earlier: u32,
}

pub(super) fn accepts(waypoints: &Waypoints) -> bool {
    waypoints.walkers == 1 && waypoints.task.breaks == 0
}

pub(super) fn search(graph: &mut Graph, waypoints: &Waypoints, job: &mut Job) -> Outcome {
    if !job.budget.scope(|budget| graph.reachability(budget))?.is_winnable(waypoints) {
        return Ok(None);
    }
    job.known.proved_winnable = true;
    dijkstra(&graph.corridors, waypoints, job)
}

/// From the first start. The edges need not come in pairs.
pub(super) fn dijkstra(corridors: &Corridors, waypoints: &Waypoints, job: &mut Job) -> Outcome {
    let (Corridors { nodes, edges, .. }, budget) = (corridors, &mut *job.budget);
    let exits = waypoints.exit()..waypoints.exit() + waypoints.exits.len();
    let (mut latest, mut settled) = (budget.filled(NONE, nodes.len())?, Vec::<Settled>::new());
    let mut queue = BinaryHeap::from([Reverse((0u64, NONE))]);
    while let Some(Reverse((steps, came_by))) = queue.pop() {
        let (node, keys) = match settled.get(came_by as usize / 4) {
            Some(from) => (edges[from.node as usize][came_by as usize % 4].to as usize, from.keys),
            None => (0, waypoints.task.held),
        };
        let keys = keys | waypoints.key_at(node);
        if is_dominated(&settled, latest[node], keys, budget)? {
            continue;
        }
        let (index, mut earlier) = (settled.len() as u32, latest[node]);
        while let Some(state) = settled.get(earlier as usize).filter(|old| old.keys & !keys == 0) {
            earlier = state.earlier;
        }
        if index == NONE / 4 {
            return Err(Stop::MEMORY);
        }
        budget.push(&mut settled, Settled { keys, node: node as u32, came_by, earlier })?;
        latest[node] = index;
        if waypoints.wanted & !keys == 0 && (exits.is_empty() || exits.contains(&node)) {
            let route = job.wants_route.then(|| route(corridors, &settled, steps, budget));
            return Ok(Some(Shortest { steps, route: route.transpose()? }));
        }
        job.known.lower_bound = job.known.lower_bound.max(steps);
        for way in bits(nodes[node].ways.into()) {
            let edge = edges[node][way % 4];
            let (to, more) = (edge.to as usize, keys | waypoints.key_at(edge.to as usize));
            if edge.doors & !keys == 0 && !is_dominated(&settled, latest[to], more, budget)? {
                let arrival = (steps + u64::from(edge.steps), 4 * index + way as u32);
                budget.push_heap(&mut queue, Reverse(arrival))?;
            }
        }
    }
    Ok(None)
}

#[inline]
fn is_dominated(
    settled: &[Settled],
    mut index: u32,
    keys: Kinds,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    while let Some(state) = settled.get(index as usize) {
        budget.work(2)?;
        if keys & !state.keys == 0 {
            return Ok(true);
        }
        index = state.earlier;
    }
    budget.work(8).map(|()| false)
}

/// The way to the last state.
fn route(
    corridors: &Corridors,
    settled: &[Settled],
    steps: u64,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let (mut taken, mut came_by) = (Vec::new(), settled[settled.len() - 1].came_by);
    while let Some(from) = settled.get(came_by as usize / 4) {
        budget.push(&mut taken, (from.node, came_by % 4))?;
        came_by = from.came_by;
    }
    budget.take(steps as usize)?;
    let (mut directions, mut route) = (budget.with_capacity(steps as usize)?, Route::default());
    for &(node, way) in taken.iter().rev() {
        corridors.walk(node as usize, way as usize, &mut directions);
    }
    route.walk(0, directions);
    Ok(route)
}
