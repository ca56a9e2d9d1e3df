//! One flood: a walker's region, and the steps that lead out of it.
//!
//! It goes by legs between the watched cells. Where crates can get nearly anywhere, every cell is
//! watched and legs save nothing, so it goes by cells.

use std::collections::VecDeque;

use super::ground::Class;
use super::legs::Legs;
use crate::base::{Budget, Stop};
use crate::task::{Cell, Direction, State};

/// To the flood of cells. What it has met is as good as a wall.
const WALL: u8 = 0;
const FLOOR: u8 = 1;
const SHUT: u8 = 2;
const WATCHED: u8 = 4;

/// A step from the region onto a cell that is not part of it.
#[derive(Clone, Copy)]
pub(super) struct WayOut {
    pub from: u32,
    pub way: Direction,
    /// From the walker's cell, this one included.
    pub steps: u32,
}

/// What the last flood of legs knows of a node.
#[derive(Clone, Copy, Default)]
struct Mark {
    flood: u32,
    steps: u32,
    /// The last leg of a shortest way there.
    leg: u32,
    is_open: bool,
}

pub(super) struct Region<'t> {
    pub legs: Legs<'t>,
    /// Where the side does not matter, only the nearest step onto a cell is listed.
    pub ways_out: Vec<WayOut>,
    /// It has room to spare, so that adding a cell needs no branch.
    nodes: Vec<u32>,
    size: usize,
    marks: Vec<Mark>,
    flood: u32,
    queue: VecDeque<u32>,
    /// By cell, for the flood of cells: the level without its crates, and as the flood has left it.
    bare: Vec<u8>,
    tiles: Vec<u8>,
}

impl<'t> Region<'t> {
    pub fn new(legs: Legs<'t>, budget: &mut Budget) -> Result<Self, Stop> {
        let (ground, cells) = (&legs.ground, legs.ground.classes.len());
        let [by_legs, by_cells] = if ground.is_crowded { [0, cells] } else { [cells, 0] };
        let mut bare = budget.with_capacity(by_cells)?;
        bare.extend((0..by_cells).map(|cell| match ground.classes[cell] {
            Class::Wall => WALL,
            _ if ground.task.is_empty(cell) => FLOOR,
            _ => WATCHED,
        }));
        Ok(Self {
            legs,
            ways_out: Vec::new(),
            nodes: budget.filled(0, cells + 1)?,
            size: 0,
            marks: budget.filled(Mark::default(), by_legs)?,
            flood: 0,
            queue: VecDeque::new(),
            bare,
            tiles: budget.filled(WALL, by_cells)?,
        })
    }

    pub fn nodes(&self) -> &[u32] {
        &self.nodes[..self.size]
    }

    /// `joins` is asked whether a cell is part of the region, with the first step that meets it.
    #[inline]
    pub fn flood(
        &mut self,
        state: &State,
        source: Cell,
        joins: impl FnMut(Cell, Direction, Cell, &mut Budget) -> Result<bool, Stop>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.ways_out.clear();
        (self.nodes[0], self.size) = (source as u32, 1);
        if self.legs.ground.is_crowded {
            self.flood_cells(state, source, joins, budget)
        } else {
            self.flood_legs(source, joins, budget)
        }
    }

    fn flood_legs(
        &mut self,
        source: Cell,
        mut joins: impl FnMut(Cell, Direction, Cell, &mut Budget) -> Result<bool, Stop>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.flood = self.flood.wrapping_add(1);
        if self.flood == 0 {
            self.marks.fill(Mark::default());
            self.flood = 1;
        }
        self.marks[source] = Mark { flood: self.flood, steps: 0, leg: 0, is_open: true };
        self.queue.clear();
        self.queue.push_back(source as u32);
        while let Some(node) = self.queue.pop_front() {
            let (legs, steps) =
                (self.legs.of(node as Cell, budget)?, self.marks[node as usize].steps);
            budget.work(1 + legs.len())?;
            for (at, leg) in legs.clone().zip(&self.legs.all[legs]) {
                let mark = &mut self.marks[leg.to as usize];
                if mark.flood != self.flood {
                    let is_open = joins(leg.from as Cell, leg.way, leg.to as Cell, budget)?;
                    *mark = Mark { flood: self.flood, steps: u32::MAX, leg: 0, is_open };
                    self.nodes[self.size] = leg.to;
                    self.size += usize::from(is_open);
                }
                if steps + leg.steps < mark.steps {
                    (mark.steps, mark.leg) = (steps + leg.steps, at as u32);
                    if mark.is_open {
                        self.queue.push_back(leg.to);
                    }
                }
            }
        }
        for &node in &self.nodes[..self.size] {
            let legs = self.legs.of(node as Cell, budget)?;
            for (at, leg) in legs.clone().zip(&self.legs.all[legs]) {
                let mark = self.marks[leg.to as usize];
                if !mark.is_open && (leg.side_matters || mark.leg == at as u32) {
                    let steps = self.marks[node as usize].steps + leg.steps;
                    let way_out = WayOut { from: leg.from, way: leg.way, steps };
                    budget.outlasting(|it| it.push(&mut self.ways_out, way_out))?;
                }
            }
        }
        Ok(())
    }

    fn flood_cells(
        &mut self,
        state: &State,
        source: Cell,
        mut joins: impl FnMut(Cell, Direction, Cell, &mut Budget) -> Result<bool, Stop>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (ground, tiles, nodes) = (&*self.legs.ground, &mut self.tiles[..], &mut self.nodes[..]);
        tiles.copy_from_slice(&self.bare);
        ground.task.for_each_crate(state, |cell| tiles[cell] = SHUT);
        tiles[source] = WALL;
        let (mut at, mut size, mut layer_end, mut steps) = (0, 1, 1, 1);
        while at < size {
            let from = nodes[at];
            for (way, to) in Direction::ALL.into_iter().zip(ground.arcs(from as Cell)) {
                let mut tile = tiles[to as usize];
                if tile >= SHUT {
                    if tile == WATCHED {
                        let is_open = joins(from as Cell, way, to as Cell, budget)?;
                        tile = if is_open { FLOOR } else { SHUT };
                    }
                    if tile == SHUT {
                        budget.reserve(&mut self.ways_out, 1)?;
                        self.ways_out.push(WayOut { from, way, steps });
                    }
                }
                (nodes[size], tiles[to as usize]) = (to, tile & !FLOOR);
                size += usize::from(tile & FLOOR);
            }
            at += 1;
            steps += u32::from(at == layer_end);
            layer_end = if at == layer_end { size } else { layer_end };
        }
        self.size = size;
        budget.work(2 * size + tiles.len() / 32)
    }
}
