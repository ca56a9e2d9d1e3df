//! The places where something happens: starts, keys worth having, and the exit.

use crate::base::{Budget, Stop};
use crate::task::{Cell, KeyTask, Kinds, code};

/// An index into [`Waypoints`]: first the starts, then the keys, then the exit.
pub(crate) type Waypoint = usize;

pub(crate) struct Waypoints<'a> {
    pub task: &'a KeyTask<'a>,
    /// The starts, then the useful keys in reading order.
    pub cells: Vec<Cell>,
    pub walkers: usize,
    /// The kinds that are not held at the start, and open a door or are wanted.
    pub useful: Kinds,
    /// The kinds that the goal asks for, beyond those held at the start.
    pub wanted: Kinds,
    /// Empty unless the goal needs an exit. Together they count as one waypoint.
    pub exits: &'a [Cell],
    /// Floor cells, pair by pair, between which a walker may jump for free.
    pub portals: &'a [Cell],
}

impl<'a> Waypoints<'a> {
    /// The task must be classic.
    pub fn new(task: &'a KeyTask<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let wanted = task.wanted & !task.held;
        let useful = (task.door_kinds & task.key_kinds & !task.held) | wanted;
        let is_useful = |&&cell: &&Cell| useful & code::kind_bit(task.codes()[cell]) != 0;
        let mut cells = budget.with_capacity(task.starts.len() + task.keys.len())?;
        cells.extend(task.starts.iter());
        cells.extend(task.keys.iter().filter(is_useful));
        let exits = if task.goal.needs_exit() { &task.exits[..] } else { &[] };
        Ok(Self { task, cells, walkers: task.starts.len(), useful, wanted, exits, portals: &[] })
    }

    /// For the forms of the grid, which keep the cell of any start and can measure from it.
    pub fn with_more_starts(&self, more: &[Cell]) -> Self {
        let cells = [self.starts(), more, &self.cells[self.keys()]].concat();
        Self { cells, walkers: self.walkers + more.len(), ..*self }
    }

    /// The Manhattan distance to it.
    pub fn nearest_portal(&self, waypoint: Waypoint) -> u32 {
        let gaps = self.cells_of(waypoint).iter().flat_map(|&cell| {
            self.portals.iter().map(move |&portal| self.task.manhattan_distance(cell, portal))
        });
        gaps.min().unwrap_or(0)
    }

    pub fn starts(&self) -> &[Cell] {
        &self.cells[..self.walkers]
    }

    pub fn keys(&self) -> std::ops::Range<Waypoint> {
        self.walkers..self.cells.len()
    }

    pub fn exit(&self) -> Waypoint {
        self.cells.len()
    }

    /// The kind of key that lies at a waypoint, if any.
    #[inline]
    pub fn key_at(&self, waypoint: Waypoint) -> Kinds {
        let is_key = self.keys().contains(&waypoint);
        if is_key { code::kind_bit(self.task.codes()[self.cells[waypoint]]) } else { 0 }
    }

    /// Whether a lone walker who holds these keys on this tile has won.
    #[inline]
    pub fn is_won(&self, keys: Kinds, here: code::Code) -> bool {
        (self.exits.is_empty() || code::is_exit(here)) && self.wanted & !keys == 0
    }

    pub fn cells_of(&self, waypoint: Waypoint) -> &[Cell] {
        if waypoint == self.exit() { self.exits } else { &self.cells[waypoint..=waypoint] }
    }
}
