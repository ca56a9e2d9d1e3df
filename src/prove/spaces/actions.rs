//! The game with the walking skipped: a move is a walk over floor, then one step that is more.
//!
//! A walker's *region* is the cells that it can reach over what is floor just now. Steps within it
//! change nothing and can be undone, so any play is a chain of such moves, or no shorter than one.
//! With several walkers a region has only what stays floor for good, since another walker may shut
//! a gate or push a crate while this one waits.
//!
//! Where only winning and losing are asked, all cells of a region are as good as its first. And a
//! player who fetches every helpful key in the region can still do all that any other can.

use std::collections::VecDeque;
use std::rc::Rc;

use super::ground::{Class, Ground};
use super::legs::Legs;
use crate::base::{Budget, Stop};
use crate::search::Space;
use crate::task::{Cell, Direction, Event, Kinds, Play, Route, State, Task, bits};

/// How much of play a space keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Every way to play, and its steps.
    Distances,
    /// Every way to play.
    Regions,
    /// Only the play of one who leaves no helpful key behind. That wins whenever any does.
    Thorough,
    /// The same, but the key on this cell may be left.
    ThoroughBut(Cell),
    /// No real play: keys of these helpful kinds are walked over and left, or else are all had at
    /// once. Where only `all` of them is ever asked, each real state is at least as good as one here.
    AllOrNone(Kinds),
}

/// A walker goes to a cell, and steps from there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Action {
    walker: usize,
    from: Cell,
    way: usize,
}

/// What the last flood knows of a node.
#[derive(Clone, Copy, Default)]
struct Mark {
    flood: u32,
    steps: u32,
    /// The last leg of a shortest way there.
    leg: u32,
    is_open: bool,
}

pub(crate) struct Actions<'t> {
    pub task: &'t Task,
    detail: Detail,
    /// By counter: whether it is taken on the way. Empty if none is.
    helpful: Vec<bool>,
    pub(super) legs: Legs<'t>,
    marks: Vec<Mark>,
    flood: u32,
    region: Vec<u32>,
    /// Another walker and state whose region the last flood has found too.
    flooded: Option<(usize, State)>,
    queue: VecDeque<u32>,
    play: Play,
    /// By node, unless empty: whether a walker has been there, or has used it.
    visited: Vec<bool>,
}

impl<'t> Actions<'t> {
    pub fn new(task: &'t Task, detail: Detail, budget: &mut Budget) -> Result<Self, Stop> {
        Self::on(Ground::new(task, true, budget)?.into(), detail, budget)
    }

    /// Spaces of one game can share their ground.
    pub(super) fn on(
        ground: Rc<Ground<'t>>,
        detail: Detail,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let task = ground.task;
        Ok(Self {
            task,
            detail,
            helpful: match detail {
                Detail::Distances | Detail::Regions => Vec::new(),
                Detail::Thorough | Detail::ThoroughBut(_) => task.facts.is_helpful.clone(),
                Detail::AllOrNone(kinds) => {
                    (0..task.counters.all.len()).map(|id| id < 64 && kinds >> id & 1 == 1).collect()
                }
            },
            legs: Legs::new(ground, detail == Detail::Distances, budget)?,
            marks: budget.filled(Mark::default(), task.arcs.places)?,
            flood: 0,
            region: Vec::new(),
            flooded: None,
            queue: VecDeque::new(),
            play: task.start.clone().into(),
            visited: Vec::new(),
        })
    }

    /// Leaves another key to the player's choice, and keeps the legs.
    pub fn leave(&mut self, key: Cell) {
        (self.detail, self.flooded) = (Detail::ThoroughBut(key), None);
    }

    /// From now on, notes where walkers go.
    pub(super) fn note_visits(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.filled(false, self.marks.len()).map(|visited| self.visited = visited)
    }

    pub(crate) fn has_visited(&self, cell: Cell) -> bool {
        self.visited[self.legs.node(cell)]
    }

    fn visit(&mut self, cell: Cell) {
        if let Some(visited) = self.visited.get_mut(self.legs.node(cell)) {
            *visited = true;
        }
    }

    /// Whether a cell can be part of a region.
    #[inline]
    fn is_open(&self, state: &State, cell: Cell) -> bool {
        let (task, is_alone) = (self.task, self.task.counters.walkers.len() == 1);
        match self.legs.ground.classes[cell] {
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

    /// Whether a step there takes helpful keys, and does nothing else.
    fn is_bonus(&self, state: &State, cell: Cell) -> bool {
        let task = self.task;
        !self.helpful.is_empty()
            && self.detail != Detail::ThoroughBut(cell)
            && task.only_gives(cell, &self.helpful)
            && !task.counters.has_crate(state, cell)
            && (task.counters.walkers.len() == 1
                || self.legs.ground.classes[cell] == Class::Watched)
    }

    fn walks_over(&self, state: &State, cell: Cell) -> bool {
        matches!(self.detail, Detail::AllOrNone(_)) && self.is_bonus(state, cell)
    }

    /// Lists the nodes of a walker's region in `play`, and there takes any helpful keys.
    fn flood(&mut self, walker: usize, source: Cell, budget: &mut Budget) -> Result<(), Stop> {
        self.flood = self.flood.wrapping_add(1);
        if self.flood == 1 {
            self.marks.fill(Mark::default());
        }
        self.flood = self.flood.max(1);
        self.marks[source] = Mark { flood: self.flood, steps: 0, leg: 0, is_open: true };
        self.region.clear();
        self.region.push(source as u32);
        self.queue.clear();
        self.queue.push_back(source as u32);
        while let Some(node) = self.queue.pop_front() {
            let (legs, steps) =
                (self.legs.of(node as Cell, budget)?, self.marks[node as usize].steps);
            budget.work(1 + legs.len())?;
            for at in legs {
                let leg = self.legs.all[at];
                let to = leg.to as Cell;
                if self.marks[to].flood != self.flood {
                    let mut is_open = self.is_open(&self.play.state, to);
                    if !is_open && self.is_bonus(&self.play.state, to) {
                        self.play.state.set(self.task.counters.walkers[walker], leg.from.into());
                        is_open = matches!(self.detail, Detail::AllOrNone(_))
                            || self.task.try_step(&mut self.play, walker, leg.way, budget)?;
                    }
                    self.marks[to] = Mark { flood: self.flood, steps: u32::MAX, leg: 0, is_open };
                    if is_open {
                        budget.push(&mut self.region, leg.to)?;
                    }
                }
                let mark = &mut self.marks[to];
                if steps + leg.steps < mark.steps {
                    (mark.steps, mark.leg) = (steps + leg.steps, at as u32);
                    self.queue.extend(mark.is_open.then_some(leg.to));
                }
            }
        }
        Ok(())
    }

    /// Makes an action in `play`, if it is legal.
    fn act(&mut self, state: &State, action: Action, budget: &mut Budget) -> Result<bool, Stop> {
        let (task, place) = (self.task, self.task.counters.walkers[action.walker]);
        self.play.state.clone_from(state);
        self.play.state.set(place, action.from as u64);
        if !task.try_step(&mut self.play, action.walker, Direction::ALL[action.way], budget)? {
            return Ok(false);
        }
        self.play.state.set(place, self.legs.node(self.play.state.get(place) as Cell) as u64);
        for at in
            (0..self.play.events.len()).take(if self.visited.is_empty() { 0 } else { usize::MAX })
        {
            if let Event::Moved { to, .. } | Event::Jumped { to, .. } | Event::Used(to) =
                self.play.events[at]
            {
                self.visit(to);
            }
        }
        Ok(true)
    }

    /// The steps of some actions from the start.
    pub fn spell_out(&mut self, actions: &[Action], budget: &mut Budget) -> Result<Route, Stop> {
        let (task, mut route) = (self.task, Route::default());
        let mut play = Play::from(task.start.clone());
        // By cell: the last action whose flood met it, and the cell and the way that it came from.
        let mut ways = budget.filled((u32::MAX, 0, Direction::Up), self.marks.len())?;
        for (number, &Action { walker, from, way }) in (0..).zip(actions) {
            let source = task.counters.walker(&play.state, walker);
            self.queue.clear();
            self.queue.push_back(source as u32);
            ways[source].0 = number;
            while ways[from].0 != number {
                budget.work(4)?;
                let near = self.queue.pop_front().expect("an action begins in the region");
                for (way, end) in
                    Direction::ALL.into_iter().zip(self.legs.ground.ways(near as Cell))
                {
                    if let Some(next) = end
                        && ways[next].0 != number
                        && self.is_open(&play.state, next)
                    {
                        ways[next] = (number, near, way);
                        self.queue.push_back(next as u32);
                    }
                }
            }
            let cells = std::iter::successors(Some(from), |&cell| Some(ways[cell].1 as Cell));
            let back: Vec<_> =
                cells.take_while(|&cell| cell != source).map(|cell| ways[cell].2).collect();
            route.walk(walker, back.into_iter().rev().chain([Direction::ALL[way]]));
            play.state.set(task.counters.walkers[walker], from as u64);
            task.try_step(&mut play, walker, Direction::ALL[way], budget)?;
        }
        Ok(route)
    }
}

impl Space for Actions<'_> {
    type State = State;
    type Move = Action;

    fn is_won(&self, state: &State) -> bool {
        self.task.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let counters = &self.task.counters;
        for kind in bits(if let Detail::AllOrNone(kinds) = self.detail { kinds } else { 0 }) {
            budget.work(self.task.keys.len())?;
            self.play.state.clone_from(state);
            self.play.events.clear();
            self.task.grant(&mut self.play, kind);
            visit(Action::default(), 0, &self.play.state, budget)?;
        }
        for walker in (0..counters.walkers.len()).take_while(|_| !self.task.is_over(state)) {
            let from = counters.walker(state, walker);
            // A key under a start is not taken until a walker comes back to it.
            if !self.visited.is_empty() && self.task.keys.binary_search(&from).is_err() {
                self.visit(from);
            }
            if !self.is_open(state, from) && !self.walks_over(state, from) {
                for action in (0..4).map(|way| Action { walker, from, way }) {
                    if self.act(state, action, budget)? {
                        visit(action, 1, &self.play.state, budget)?;
                    }
                }
                continue;
            }
            self.play.state.clone_from(state);
            // A search that goes deep asks next for the state that it was just given.
            if self.flooded.take().is_none_or(|flooded| flooded.0 != walker || flooded.1 != *state)
            {
                self.flood(walker, self.legs.node(from), budget)?;
            }
            if self.detail != Detail::Distances {
                let first = self.region.iter().copied().min().unwrap_or_default();
                self.play.state.set(counters.walkers[walker], first.into());
                if self.play.state != *state {
                    let is_same_region =
                        self.task.things_used(&self.play.state) == self.task.things_used(state);
                    self.flooded = is_same_region.then(|| (walker, self.play.state.clone()));
                    return visit(Action::default(), 0, &self.play.state, budget);
                }
            }
            for at in 0..self.region.len() {
                let node = self.region[at] as Cell;
                self.visit(node);
                for at in self.legs.of(node, budget)? {
                    let (leg, steps) = (self.legs.all[at], self.marks[node].steps);
                    let mark = self.marks[leg.to as usize];
                    let action = Action { walker, from: leg.from as Cell, way: leg.way as usize };
                    if !mark.is_open
                        && (leg.side_matters || mark.leg == at as u32)
                        && self.act(state, action, budget)?
                    {
                        visit(action, steps + leg.steps, &self.play.state, budget)?;
                    }
                }
            }
        }
        Ok(())
    }
}
