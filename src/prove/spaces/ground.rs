//! The cells that no rule needs to watch, and the moves among them.
//!
//! A cell is *plain* if no crate can ever get there, and it is empty or only steers the walker, as
//! ice or a teleport does. A move that touches plain cells alone does the same in every state, and
//! changes nothing but the walker's place. A *zone* is a largest set of plain cells that such moves
//! lead among both ways, so a move within a zone can always be undone.

use crate::base::{Budget, Stop, components};
use crate::task::{Cell, Direction, Event, NOWHERE, Play, Role, State, Task};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Plain,
    Wall,
    Watched,
    /// Watched because a crate may come, whatever else it holds.
    CrateRange,
}

const PLAYED: u32 = u32::MAX;
/// A flood passes about so many cells in the time that it takes for the legs of one.
const CELLS_PER_LEG: usize = 4;

pub(super) struct Ground<'t> {
    pub task: &'t Task,
    pub classes: Vec<Class>,
    /// There is one walker, and crates can get to so much of the floor that each cell is a zone.
    pub is_crowded: bool,
    /// By cell: one cell for its whole zone, or itself.
    pub zones: Vec<u32>,
    /// By cell and way, if any plain cell steers or any arc is cut.
    ways: Vec<[u32; 4]>,
}

impl<'t> Ground<'t> {
    /// Without `steers`, only empty cells are plain, so no move passes over a cell unseen.
    pub fn new(task: &'t Task, steers: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let cells = task.arcs.places;
        let mut classes = budget.with_capacity(cells)?;
        let class = |role| match role {
            Role::Floor | Role::Fenced => Class::Plain,
            Role::Wall => Class::Wall,
            _ => Class::Watched,
        };
        task.by_role(class, &mut classes);
        let mut ground = Self {
            task,
            classes,
            is_crowded: false,
            zones: budget.with_capacity(cells)?,
            ways: Vec::new(),
        };
        if task.facts.is_opaque {
            ground.zones.extend(0..cells as u32);
            return Ok(ground);
        }
        if task.counters.crates.exists() {
            ground.mark_crate_range(budget)?;
        }
        if task.facts.lacks_arcs() || ground.is_crowded {
            ground.list_ways(budget)?;
        }
        if ground.is_crowded {
            ground.zones.extend(0..cells as u32);
            return Ok(ground);
        }
        ground.join_empty_cells(budget)?;
        if steers {
            ground.join_steered_cells(budget)?;
        }
        Ok(ground)
    }

    /// Where each move from a plain cell leads: to a cell of its zone, or the next one. `None` if it
    /// steers the walker out of the zone, or past something watched, and so has to be played.
    #[inline]
    pub fn ways(&self, from: Cell) -> [Option<Cell>; 4] {
        match self.ways.get(from) {
            None => self.task.arcs.neighbours(from).map(Some),
            Some(ways) => ways.map(|to| (to != PLAYED).then_some(to as Cell)),
        }
    }

    /// The same, where it is crowded.
    #[inline]
    pub fn arcs(&self, from: Cell) -> [u32; 4] {
        self.ways[from]
    }

    /// Whether a cell can be part of a region.
    #[inline]
    pub fn is_open(&self, state: &State, cell: Cell) -> bool {
        let (task, is_alone) = (self.task, self.task.counters.walkers.len() == 1);
        match self.classes[cell] {
            Class::Plain => true,
            Class::Wall => false,
            Class::CrateRange if task.is_empty(cell) => {
                is_alone && !task.counters.has_crate(state, cell)
            }
            Class::CrateRange => is_alone && task.is_floor(state, cell),
            Class::Watched => {
                task.is_floor(state, cell) && (is_alone || task.stays_floor(state, cell))
            }
        }
    }

    fn list_ways(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.ways = budget.filled([0; 4], self.classes.len())?;
        budget.work(self.classes.len())?;
        let task = self.task;
        for from in task.arcs.sources() {
            let around = if task.facts.lacks_arcs() {
                task.uncut_neighbours(from)
            } else {
                task.arcs.neighbours(from)
            };
            self.ways[from] = around.map(|to| to as u32);
        }
        Ok(())
    }

    /// Marks every cell to which pushes could bring a crate, if nothing but walls stopped them.
    fn mark_crate_range(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Task { arcs, counters, start, .. } = self.task;
        let mut pending = Vec::new();
        self.task.for_each_crate(start, |cell| pending.push(cell));
        pending.iter().for_each(|&cell| self.classes[cell] = Class::CrateRange);
        while let Some(cell) = pending.pop() {
            budget.work(4)?;
            let around = arcs.neighbours(cell);
            for (way, &next) in around.iter().enumerate() {
                if matches!(self.classes[next], Class::Plain | Class::Watched)
                    && self.classes[around[way ^ 1]] != Class::Wall
                {
                    self.classes[next] = Class::CrateRange;
                    budget.push(&mut pending, next)?;
                }
            }
        }
        let count = |class| self.classes.iter().filter(|&&it| it == class).count();
        self.is_crowded = counters.walkers.len() == 1
            && CELLS_PER_LEG * count(Class::CrateRange) >= count(Class::Plain);
        Ok(())
    }

    fn join_empty_cells(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.zones.extend(0..self.classes.len() as u32);
        let mut pending = Vec::new();
        for first in 0..self.classes.len() {
            pending.extend(
                (self.classes[first] == Class::Plain && self.zones[first] as Cell == first)
                    .then_some(first),
            );
            while let Some(cell) = pending.pop() {
                budget.work(2)?;
                for next in self.ways(cell).into_iter().flatten() {
                    if self.classes[next] == Class::Plain && self.zones[next] as Cell != first {
                        self.zones[next] = first as u32;
                        budget.push(&mut pending, next)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn join_steered_cells(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (task, arcs, cells) = (self.task, self.task.arcs, self.classes.len());
        let steers = |cell: Cell| {
            self.classes[cell] == Class::Watched
                && matches!(task.role(cell), Role::Arrow(_) | Role::Ice | Role::Jump | Role::Steers)
        };
        // Beside a watched cell it stays watched: a door may stop a slide, or a step may not lead back.
        let is_quiet =
            |cell: Cell| matches!(self.classes[cell], Class::Plain | Class::Wall) || steers(cell);
        let steering: Vec<Cell> = task
            .furnished()
            .filter(|&at| steers(at) && arcs.neighbours(at).into_iter().all(is_quiet))
            .collect();
        if steering.is_empty() {
            return Ok(());
        }
        steering.iter().for_each(|&cell| self.classes[cell] = Class::Plain);
        if self.ways.is_empty() {
            self.list_ways(budget)?;
        }
        let (mut play, mut steered) = (Play::skipping_slides(&task.start), Vec::new());
        let near =
            steering.iter().flat_map(|&cell| arcs.neighbours(cell).into_iter().chain([cell]));
        let mut is_near = budget.filled(false, cells)?;
        near.for_each(|cell| is_near[cell] = self.classes[cell] != Class::Wall);
        for from in (0..cells).filter(|&cell| is_near[cell]) {
            for (way, next) in Direction::ALL.into_iter().zip(arcs.neighbours(from)) {
                let is_steering =
                    |cell: Cell| self.classes[cell] == Class::Plain && !task.is_empty(cell);
                if self.classes[next] == Class::Wall || !(is_steering(from) || is_steering(next)) {
                    continue;
                }
                play.state.clone_from(&task.start);
                task.place(&mut play.state, 0, from);
                let is_plain = |event: &Event| match *event {
                    Event::Moved { to, .. } | Event::Jumped { to, .. } => {
                        self.classes[to] == Class::Plain
                    }
                    _ => false,
                };
                self.ways[from][way as usize] =
                    if task.is_barred(from, way) { NOWHERE as u32 } else { PLAYED };
                if self.classes[from] == Class::Plain
                    && self.classes[next] == Class::Plain
                    && task.try_step(&mut play, 0, way, budget)?
                    && play.events.iter().all(is_plain)
                    // A win would have cut the slide short.
                    && !task.is_won(&play.state)
                {
                    budget.push(&mut steered, (from, way, task.counters.walker(&play.state, 0)))?;
                }
            }
        }
        // Only the zones that those moves join are numbered, as most cells have no part in this.
        let (mut numbers, mut joined) = (budget.filled(0, cells)?, vec![0]);
        for zone in steered.iter().flat_map(|it| [it.0, it.2]).map(|cell| self.zones[cell]) {
            if numbers[zone as usize] == 0 {
                numbers[zone as usize] = joined.len() as u32;
                budget.push(&mut joined, zone)?;
            }
        }
        let number = |cell: Cell| numbers[self.zones[cell] as usize];
        let edges = steered.iter().map(|&(from, _, to)| (number(from), number(to)));
        let roots = components(joined.len(), edges, budget)?;
        for zone in self.zones.iter_mut().filter(|zone| numbers[**zone as usize] != 0) {
            *zone = joined[roots[numbers[*zone as usize] as usize] as usize];
        }
        for (from, way, to) in steered.into_iter().filter(|it| self.zones[it.0] == self.zones[it.2])
        {
            self.ways[from][way as usize] = to as u32;
        }
        Ok(())
    }
}
