//! Corridors contracted, which turns the [thinned](super::thinning) ground into a small graph.
//!
//! Nobody turns round in a corridor, so the graph has the same distances between waypoints as the
//! grid.

use super::links::Links;
use super::thinning::{Coordinates, Ground, coordinates};
use crate::base::{Budget, Stop, simd};
use crate::classic::waypoints::Waypoints;
use crate::task::{Direction, KeyTask, Kinds, code};

const UNSEEN: u32 = u32::MAX;

/// A corridor between two nodes.
#[derive(Clone, Copy, Default)]
pub(in crate::classic) struct Edge {
    pub to: u32,
    pub steps: u32,
    /// With those on its end cells.
    pub doors: Kinds,
}

/// A waypoint or a junction.
#[derive(Clone, Copy)]
pub(in crate::classic) struct Vertex {
    at: Coordinates,
    /// The directions that have an edge.
    pub ways: u8,
    /// The directions whose corridor has yet to be walked.
    unwalked: u8,
}

pub(in crate::classic) struct Corridors {
    links: Links,
    /// First the starts and keys in the order of the waypoints, then the exits, then junctions.
    pub nodes: Vec<Vertex>,
    /// By node and direction.
    pub edges: Vec<[Edge; 4]>,
}

impl Corridors {
    pub fn new(waypoints: &Waypoints, budget: &mut Budget) -> Result<Self, Stop> {
        let ground = Ground::thinned(waypoints, budget)?;
        // For the bit scans that come with the vector instructions.
        simd::vectorised!(_simd => {
            let links = Links::new(ground, budget)?;
            let (nodes, edges) = (budget.with_capacity(links.node_count)?, budget.with_capacity(links.node_count)?);
            let mut corridors = Self { links, nodes, edges };
            corridors.contract(waypoints, budget).map(|()| corridors)
        })
    }

    /// Walks each corridor once, from the first of its ends that is met.
    #[inline(always)]
    fn contract(&mut self, waypoints: &Waypoints, budget: &mut Budget) -> Result<(), Stop> {
        let task = waypoints.task;
        let mut numbers = budget.filled(UNSEEN, self.links.node_count)?;
        for &cell in waypoints.cells.iter().chain(waypoints.exits) {
            let at = coordinates(task, cell);
            numbers[self.links.node_at(at).expect("a waypoint is a node")] = self.add_node(at);
        }
        let mut from = 0;
        while let Some(&Vertex { at: start, unwalked, .. }) = self.nodes.get(from) {
            if unwalked == 0 {
                from += 1;
                continue;
            }
            let way = unwalked.trailing_zeros() as usize % 4;
            self.nodes[from].unwalked &= unwalked - 1;
            let (mut at, mut heading, mut steps, mut doors) =
                (start, way, 0, self.door(task, start));
            let end = loop {
                let (last, stretch) = self.links.follow(&mut at, heading, |_, _| {});
                budget.work(2 + stretch as usize / 2)?;
                (steps, doors) = (steps + stretch, doors | self.door(task, at));
                if let Some(rank) = self.links.node_at(at) {
                    break Some((rank, last ^ 1));
                }
                let Some(next) = self.way_on(at, last) else { break None };
                heading = next;
            };
            let Some((rank, way_back)) = end else { continue };
            if numbers[rank] == UNSEEN {
                numbers[rank] = self.add_node(at);
            }
            let to = numbers[rank] as usize;
            self.nodes[to].unwalked &= !(1 << way_back);
            // Like a dead end, a loop back to its own node is of no use.
            if to != from {
                for (node, way, to) in [(from, way, to), (to, way_back, from)] {
                    self.nodes[node].ways |= 1 << way;
                    self.edges[node][way % 4] = Edge { to: to as u32, steps, doors };
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_node(&mut self, at: Coordinates) -> u32 {
        self.nodes.push(Vertex { at, ways: 0, unwalked: self.links.ways(at) });
        self.edges.push(Default::default());
        self.nodes.len() as u32 - 1
    }

    /// Where a corridor leads after arriving at a cell that is no node, unless it ends there.
    #[inline(always)]
    fn way_on(&self, at: Coordinates, heading: usize) -> Option<usize> {
        let onward = self.links.ways(at) & !(1 << (heading ^ 1));
        (onward != 0).then(|| onward.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn door(&self, task: &KeyTask, at @ [row, column]: Coordinates) -> Kinds {
        let cell = task.cell([row as usize - 1, column as usize - 1]);
        if self.links.is_door(at) { code::door_in(task.codes()[cell]) } else { 0 }
    }

    /// Takes away one direction of an edge.
    pub fn unlink(&mut self, node: usize, way: usize) {
        self.nodes[node].ways &= !(1 << way);
        self.edges[node][way % 4] = Edge::default();
    }

    /// Appends the steps along one edge.
    pub fn walk(&self, node: usize, way: usize, directions: &mut Vec<Direction>) {
        let (mut at, mut heading) = (self.nodes[node].at, Some(way));
        while let Some(way) = heading {
            let (last, _) = self.links.follow(&mut at, way, |way, steps| {
                directions.extend(std::iter::repeat_n(Direction::ALL[way % 4], steps as usize));
            });
            heading = self.way_on(at, last).filter(|_| self.links.node_at(at).is_none());
        }
    }
}
