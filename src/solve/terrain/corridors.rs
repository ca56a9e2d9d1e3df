//! Dead ends filled and corridors contracted, which turns a thin maze into a small graph.
//!
//! No shortest way between stops enters a dead end that holds none, and nobody turns round in
//! a corridor, so the graph has the same distances between stops as the grid.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use rustc_hash::FxHashMap;

use crate::limits::{Budget, Limit};
use crate::maze::{Cell, Direction, Kinds, bits, code};
use crate::simd;
use crate::solve::stops::Stops;

/// In a cell's byte, bit `direction` is set if there is a way on in that direction.
const WAYS: u8 = 15;
const DOOR: u8 = 16;
const STOP: u8 = 32;
/// Cells handled between two reports to the budget.
const STRETCH: usize = 1 << 14;

/// A corridor between two nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub to: u32,
    pub steps: u32,
    /// With those on its end cells.
    pub doors: Kinds,
}

/// A stop or a junction.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cell: u32,
    /// The directions that have an edge.
    pub ways: u8,
}

pub(super) struct Corridors {
    links: Vec<u8>,
    /// What each direction adds to a cell, wrapping.
    offsets: [usize; 4],
    /// First the starts and keys in the order of the stops, then the exits, then junctions.
    pub nodes: Vec<Node>,
    /// By node and direction.
    pub edges: Vec<[Edge; 4]>,
}

impl Corridors {
    pub fn new(stops: &Stops, budget: &mut Budget) -> Result<Self, Limit> {
        let maze = &stops.level.maze;
        let (codes, stride) = (maze.codes(), maze.stride());
        let mut corridors = Self {
            links: budget.with_capacity(codes.len() + 64)?,
            offsets: [stride.wrapping_neg(), stride, usize::MAX, 1],
            nodes: budget.with_capacity(4 * stops.cells.len() + stops.exits.len())?,
            edges: Vec::new(),
        };
        let mut dead_ends = budget.with_capacity(codes.len() / 16)?;
        let links = &mut corridors.links;
        dispatch!(simd::level(), simd => link(simd, codes, stride, links, &mut dead_ends, budget))?;
        for &cell in stops.cells.iter().chain(stops.exits) {
            corridors.links[cell] |= STOP;
            corridors.nodes.push(Node { cell: cell as u32, ways: 0 });
        }
        corridors.fill_dead_ends(dead_ends, budget)?;
        corridors.contract(codes, budget)?;
        Ok(corridors)
    }

    /// Shortens every dead end by a cell at a time, so that the processor can overlap them.
    fn fill_dead_ends(&mut self, mut tips: Vec<u32>, budget: &mut Budget) -> Result<(), Limit> {
        let (links, offsets) = (&mut self.links[..], self.offsets);
        let is_tip = |link: u8| (link & !DOOR).is_power_of_two() && link < STOP;
        while !tips.is_empty() {
            budget.work(tips.len())?;
            let mut kept = 0;
            for index in 0..tips.len() {
                let cell = tips[index] as usize;
                if is_tip(links[cell]) {
                    let way = links[cell].trailing_zeros() as usize % 4;
                    let next = cell.wrapping_add(offsets[way]);
                    let link = links[next] & !(1 << (way ^ 1));
                    links[next] = link;
                    tips[kept] = next as u32;
                    kept += usize::from(is_tip(link));
                }
            }
            tips.truncate(kept);
        }
        Ok(())
    }

    /// Walks each corridor once, from the first of its ends that is met.
    fn contract(&mut self, codes: &[code::Code], budget: &mut Budget) -> Result<(), Limit> {
        let door = |cell: Cell| code::door_in(codes[cell]);
        budget.take(32 * self.nodes.capacity())?;
        let mut node_at =
            FxHashMap::with_capacity_and_hasher(self.nodes.capacity(), <_>::default());
        node_at.extend(self.nodes.iter().zip(0u32..).map(|(node, index)| (node.cell, index)));
        self.edges = budget.with_capacity(self.nodes.capacity())?;
        self.edges.resize(self.nodes.len(), Default::default());
        let mut from = 0;
        while let Some(&Node { cell: start, .. }) = self.nodes.get(from) {
            let start = start as usize;
            while let Some(way) =
                bits((self.links[start] & WAYS & !self.nodes[from].ways).into()).next()
            {
                let (mut cell, mut heading, mut steps, mut doors) = (start, way, 0, door(start));
                loop {
                    let run;
                    (cell, heading, run) = self.follow(cell, heading);
                    steps += run;
                    budget.work(run)?;
                    doors |= door(cell);
                    match self.way_on(cell, heading) {
                        Some(next) => heading = next,
                        None => break,
                    }
                }
                budget.reserve_entry(&mut node_at)?;
                let to = *node_at.entry(cell as u32).or_insert(self.nodes.len() as u32);
                if to as usize == self.nodes.len() {
                    budget.push(&mut self.nodes, Node { cell: cell as u32, ways: 0 })?;
                    budget.push(&mut self.edges, Default::default())?;
                }
                for (node, way, to) in [(from, way, to), (to as usize, heading ^ 1, from as u32)] {
                    self.nodes[node].ways |= 1 << way;
                    self.edges[node][way] = Edge { to, steps: steps as u32, doors };
                }
            }
            from += 1;
        }
        Ok(())
    }

    /// Steps on through plain corridor, up to a node, a door or the end of a stretch.
    #[inline]
    fn follow(&self, mut cell: Cell, mut heading: usize) -> (Cell, usize, usize) {
        // Indexed by a set of ways, these save a bit scan on the chain from step to step.
        let [up, down, left, right] = self.offsets;
        let offsets = [0, up, down, 0, left, 0, 0, 0, right];
        let mut way = 1 << heading;
        for steps in 1..=STRETCH {
            cell = cell.wrapping_add(offsets[way]);
            let back = (way & 5) << 1 | (way & 10) >> 1;
            let onward = usize::from(self.links[cell]) ^ back;
            if onward > 8 || !onward.is_power_of_two() || steps == STRETCH {
                heading = way.trailing_zeros() as usize;
                return (cell, heading, steps);
            }
            way = onward;
        }
        unreachable!("the last step of a stretch returns")
    }

    /// Where a corridor leads after arriving at a cell, or `None` if the cell is a node.
    #[inline]
    fn way_on(&self, cell: Cell, heading: usize) -> Option<usize> {
        let onward = self.links[cell] & !DOOR & !(1 << (heading ^ 1));
        (onward < STOP && onward.is_power_of_two()).then(|| onward.trailing_zeros() as usize)
    }

    /// Appends the steps along one edge.
    pub fn walk(&self, node: usize, way: usize, directions: &mut Vec<Direction>) {
        let (mut cell, mut heading) = (self.nodes[node].cell as usize, Some(way));
        while let Some(way) = heading {
            directions.push(Direction::ALL[way % 4]);
            cell = cell.wrapping_add(self.offsets[way % 4]);
            heading = self.way_on(cell, way);
        }
    }
}

/// Works out each cell's ways on, 64 cells at a time, and lists the cells that have just one.
#[inline(always)]
fn link<S: Simd>(
    simd: S,
    codes: &[code::Code],
    stride: usize,
    links: &mut Vec<u8>,
    dead_ends: &mut Vec<u32>,
    budget: &mut Budget,
) -> Result<(), Limit> {
    let zero = u8x64::splat(simd, 0);
    links.resize(stride, 0);
    for cell in (stride..codes.len() - stride).step_by(64) {
        let here = simd::load(simd, codes, cell, code::WALL);
        let mut ways = zero;
        for (way, next) in
            [cell - stride, cell + stride, cell - 1, cell + 1].into_iter().enumerate()
        {
            let next = simd::load(simd, codes, next, code::WALL);
            ways |= code::are_solid(next).select(zero, u8x64::splat(simd, 1 << way));
        }
        ways = code::are_solid(here).select(zero, ways);
        let tips = (!ways.simd_eq(0) & (ways & (ways - 1)).simd_eq(0)).to_bitmask();
        let door = here.simd_ge(code::DOOR).select(u8x64::splat(simd, DOOR), zero);
        links.extend_from_slice((ways | door).as_slice());
        budget.reserve(dead_ends, 64)?;
        budget.work(4)?;
        for tip in bits(tips) {
            dead_ends.push((cell + tip) as u32);
        }
    }
    Ok(())
}
