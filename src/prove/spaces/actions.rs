//! The game with the walking skipped: a move is a walk over floor, then one step that is more.
//!
//! A walker's *region* is the cells that it can reach over what is floor just now. Steps within it
//! change nothing and can be undone, so any play is a chain of such moves, or no shorter than one.
//! With several walkers a region has only what stays floor for good, since another walker may shut
//! a gate or push a crate while this one waits.
//!
//! Where only winning and losing are asked, all cells of a region are as good as its first. And a
//! player who fetches every helpful key in the region can still do all that any other can.

use std::rc::Rc;

use super::ground::{Class, Ground};
use super::legs::Legs;
use super::pushes::PushBound;
use super::region::{Region, WayOut};
use super::relaxed::RelaxedPlay;
use crate::base::{Budget, Stop};
use crate::search::Space;
use crate::task::{Cell, Direction, Event, Kinds, NOWHERE, Play, State, Task, bits};

/// The work that searches do before relaxed floods prune them.
const WORK_BEFORE_FLOODS: u64 = 1 << 16;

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

/// A walker goes to a cell, and steps from there. From nowhere, it only fetches keys.
#[derive(Clone, Copy)]
pub(crate) struct Action {
    pub(super) walker: usize,
    pub(super) from: Cell,
    pub(super) way: Direction,
}

pub(crate) struct Actions<'t> {
    pub task: &'t Task,
    bonuses: Bonuses<'t>,
    region: Region<'t>,
    /// Another walker and state whose region the last flood has found too.
    flooded: (Option<usize>, State),
    play: Play,
    /// By node, unless empty: whether a walker has been there, or has used it.
    visited: Vec<bool>,
    pushes: Option<PushBound<'t>>,
    /// The work done at which the next relaxed flood is due.
    next_flood: u64,
}

/// What a walker takes on the way.
struct Bonuses<'t> {
    ground: Rc<Ground<'t>>,
    detail: Detail,
    /// By counter. Empty if none is taken.
    is_helpful: Vec<bool>,
    /// With one, only what it has taken is.
    within: Option<State>,
}

impl Bonuses<'_> {
    /// Whether a step there takes helpful keys, and does nothing else.
    fn has(&self, state: &State, cell: Cell) -> bool {
        let task = self.ground.task;
        !self.is_helpful.is_empty()
            && self.detail != Detail::ThoroughBut(cell)
            && task.only_gives(cell, &self.is_helpful)
            && self.within.as_ref().is_none_or(|end| !task.has_more(end, cell))
            && !task.counters.has_crate(state, cell)
            && (task.counters.walkers.len() == 1 || self.ground.classes[cell] == Class::Watched)
    }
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
        let is_helpful = match detail {
            Detail::Distances | Detail::Regions => Vec::new(),
            Detail::Thorough | Detail::ThoroughBut(_) => task.facts.is_helpful.clone(),
            Detail::AllOrNone(kinds) => {
                (0..task.counters.all.len()).map(|id| id < 64 && kinds >> id & 1 == 1).collect()
            }
        };
        let legs = Legs::new(ground.clone(), detail == Detail::Distances, budget)?;
        Ok(Self {
            task,
            bonuses: Bonuses { ground, detail, is_helpful, within: None },
            region: Region::new(legs, budget)?,
            flooded: (None, task.start.clone()),
            play: Play::skipping_slides(&task.start),
            visited: Vec::new(),
            pushes: PushBound::new(task, budget)?,
            next_flood: budget.work_done() + WORK_BEFORE_FLOODS,
        })
    }

    pub(super) fn ground(&self) -> &Rc<Ground<'t>> {
        &self.bonuses.ground
    }

    pub(super) fn is_bonus(&self, state: &State, cell: Cell) -> bool {
        self.bonuses.has(state, cell)
    }

    /// Leaves another key to the player's choice, and keeps the legs.
    pub fn leave(&mut self, key: Cell) {
        (self.bonuses.detail, self.flooded.0) = (Detail::ThoroughBut(key), None);
    }

    /// Leaves to the player's choice all keys that this state has left.
    pub fn leave_as(&mut self, end: &State) {
        (self.bonuses.within, self.flooded.0) = (Some(end.clone()), None);
    }

    /// From now on, notes where walkers go.
    pub(super) fn note_visits(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.play.skips_slides = false;
        budget.filled(false, self.task.arcs.places).map(|visited| self.visited = visited)
    }

    pub(crate) fn has_visited(&self, cell: Cell) -> bool {
        self.visited[self.region.legs.node(cell)]
    }

    /// No more than the steps to a win, or `None` if there is proved to be none.
    #[inline]
    pub fn pushes_left(&mut self, state: &State) -> Option<u32> {
        self.pushes.as_mut().map_or(Some(0), |bound| bound.pushes_left(state))
    }

    /// Whether floor that has collapsed is proved to shut off the goal. Floods that prove nothing
    /// leave a part of the work to the search.
    #[inline]
    pub fn is_cut_off(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Stop> {
        if !self.task.facts.collapses() || budget.work_done() < self.next_flood {
            return Ok(false);
        }
        let begun = budget.work_done();
        let may_win =
            budget.scope(|it| RelaxedPlay::new(self.task, state, it).map(|it| it.may_win()))?;
        if may_win {
            self.next_flood = budget.work_done() + (budget.work_done() - begun);
        }
        Ok(!may_win)
    }

    /// Finds a walker's region, and takes any helpful keys there in `play`.
    fn flood(&mut self, state: &State, walker: usize, budget: &mut Budget) -> Result<(), Stop> {
        let Self { task, bonuses, region, play, .. } = self;
        let joins = |from: Cell, way, to, budget: &mut Budget| {
            if bonuses.ground.is_open(&play.state, to) {
                return Ok(true);
            } else if !bonuses.has(&play.state, to) {
                return Ok(false);
            }
            play.state.set(task.counters.walkers[walker], from as u64);
            Ok(matches!(bonuses.detail, Detail::AllOrNone(_))
                || task.try_step(play, walker, way, budget)?)
        };
        region.flood(state, region.legs.node(task.counters.walker(state, walker)), joins, budget)
    }

    /// Makes an action in `play`, if it is legal.
    #[inline]
    fn act(&mut self, state: &State, action: Action, budget: &mut Budget) -> Result<bool, Stop> {
        let (task, place) = (self.task, self.task.counters.walkers[action.walker]);
        self.play.state.as_mut().copy_from_slice(state.as_ref());
        self.play.state.set(place, action.from as u64);
        if !task.try_step(&mut self.play, action.walker, action.way, budget)? {
            return Ok(false);
        }
        let legs = &self.region.legs;
        self.play.state.set(place, legs.node(self.play.state.get(place) as Cell) as u64);
        if !self.visited.is_empty() {
            for &event in &self.play.events {
                if let Event::Moved { to, .. } | Event::Jumped { to, .. } | Event::Used(to) = event
                {
                    self.visited[legs.node(to)] = true;
                }
            }
        }
        Ok(true)
    }

    /// Whether a step would push a crate that cannot go there or, on the way to a win, must not.
    #[inline]
    fn is_vain(&self, state: &State, Action { from, way, .. }: Action, is_to_win: bool) -> bool {
        let (task, onto) = (self.task, self.task.arcs.neighbours(from)[way as usize]);
        task.counters.has_crate(state, onto) && {
            let beyond = task.arcs.neighbours(onto)[way as usize];
            let bound =
                self.pushes.as_ref().filter(|_| is_to_win && task.counters.walkers.len() == 1);
            self.bonuses.ground.classes[beyond] == Class::Wall
                || bound.is_some_and(|bound| bound.rules_out(onto, way))
                || task.counters.has_crate(state, beyond)
        }
    }

    /// As [`Space::moves`]. With `is_to_win` it may leave out moves that lose.
    #[inline]
    pub fn list_moves(
        &mut self,
        state: &State,
        is_to_win: bool,
        budget: &mut Budget,
        mut visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (task, counters, detail) = (self.task, &self.task.counters, self.bonuses.detail);
        let fetch = |walker| Action { walker, from: NOWHERE, way: Direction::Up };
        let all_or_none = if let Detail::AllOrNone(kinds) = detail { kinds } else { 0 };
        for kind in bits(all_or_none) {
            budget.work(task.keys.len())?;
            self.play.state.clone_from(state);
            self.play.events.clear();
            task.grant(&mut self.play, kind);
            visit(fetch(0), 0, &self.play.state, budget)?;
        }
        for walker in (0..counters.walkers.len()).take_while(|_| !task.is_over(state)) {
            let from = counters.walker(state, walker);
            // A key under a start is not taken until a walker comes back to it.
            if !self.visited.is_empty() && task.keys.binary_search(&from).is_err() {
                self.visited[self.region.legs.node(from)] = true;
            }
            let walks_over = all_or_none != 0 && self.bonuses.has(state, from);
            if !self.bonuses.ground.is_open(state, from) && !walks_over {
                for action in Direction::ALL.map(|way| Action { walker, from, way }) {
                    if !task.is_barred(from, action.way) && self.act(state, action, budget)? {
                        visit(action, 1, &self.play.state, budget)?;
                    }
                }
                continue;
            }
            self.play.state.as_mut().copy_from_slice(state.as_ref());
            // A search that goes deep asks next for the state that it was just given.
            if self.flooded.0.take() != Some(walker) || self.flooded.1 != *state {
                self.flood(state, walker, budget)?;
            }
            if detail != Detail::Distances {
                let first = self.region.nodes().iter().copied().min().unwrap_or_default();
                self.play.state.set(counters.walkers[walker], first.into());
                if self.play.state != *state {
                    if task.things_used(&self.play.state) == task.things_used(state) {
                        self.flooded.0 = Some(walker);
                        self.flooded.1.clone_from(&self.play.state);
                    }
                    return visit(fetch(walker), 0, &self.play.state, budget);
                }
            }
            if !self.visited.is_empty() {
                self.region.nodes().iter().for_each(|&node| self.visited[node as usize] = true);
            }
            for at in 0..self.region.ways_out.len() {
                let WayOut { from, way, steps } = self.region.ways_out[at];
                let action = Action { walker, from: from as Cell, way };
                if !self.is_vain(state, action, is_to_win) && self.act(state, action, budget)? {
                    visit(action, steps, &self.play.state, budget)?;
                }
            }
        }
        Ok(())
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
        visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.list_moves(state, false, budget, visit)
    }
}
