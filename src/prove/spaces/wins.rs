//! What can be won from a state, and how far play gets where nothing can.

use super::actions::{Actions, Detail};
use super::ground::Ground;
use super::relaxed::RelaxedPlay;
use super::rooms::Rooms;
use super::toggles::Toggles;
use crate::base::{Budget, StateTable, Stop};
use crate::prove::poses::Flights;
use crate::search::{Space, WORK_PER_STATE, Winnability};
use crate::task::{Cell, State, Task};

/// The work after which a search asks a relaxed flood, beyond so much for each cell.
const SHORT_SEARCH: u64 = 1 << 12;
const SHORT_SEARCH_PER_CELL: u64 = 16;

/// A space that keeps winning and losing, and no distances.
#[expect(clippy::large_enum_variant, reason = "a search has one")]
pub(crate) enum Reduced<'t> {
    Toggles(Toggles<'t>),
    Grid(Actions<'t>),
    Rooms(Rooms<'t>),
    /// Its moves hide the dead ends within a layer, so it is only for what can be reached or won.
    Poses(Flights<'t>),
}

impl<'t> Reduced<'t> {
    pub fn new(task: &'t Task, detail: Detail, budget: &mut Budget) -> Result<Self, Stop> {
        match task.passages {
            Some(_) => Rooms::new(task, detail, budget).map(Self::Rooms),
            None if task.poses.is_some() => {
                Flights::new(task, detail == Detail::Thorough, budget).map(Self::Poses)
            }
            None => Actions::new(task, detail, budget).map(Self::Grid),
        }
    }

    pub fn task(&self) -> &'t Task {
        match self {
            Self::Toggles(toggles) => toggles.task,
            Self::Grid(actions) => actions.task,
            Self::Rooms(rooms) => rooms.task,
            Self::Poses(flights) => flights.task,
        }
    }

    /// Leaves what is on this cell, and no other, to a thorough player's choice.
    pub fn leave(&mut self, cell: Cell) {
        match self {
            Self::Toggles(_) | Self::Poses(_) => {}
            Self::Grid(actions) => actions.leave(cell),
            Self::Rooms(rooms) => rooms.leave(cell),
        }
    }

    /// For the space of a [`Coverage`].
    pub fn has_visited(&self, cell: Cell) -> bool {
        match self {
            Self::Toggles(_) => unreachable!("a coverage has no such space"),
            Self::Grid(actions) => actions.has_visited(cell),
            Self::Rooms(rooms) => rooms.visited[cell],
            Self::Poses(flights) => flights.visited()[cell],
        }
    }
}

impl Space for Reduced<'_> {
    type State = State;
    type Move = ();

    fn is_won(&self, state: &State) -> bool {
        self.task().is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut((), u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        match self {
            Self::Toggles(toggles) => {
                toggles.moves(state, budget, |next, budget| visit((), 0, next, budget))
            }
            Self::Rooms(rooms) => {
                rooms.moves(state, budget, |_, _, next, budget| visit((), 0, next, budget))
            }
            Self::Poses(flights) => flights.moves(state, budget, visit),
            Self::Grid(actions) => {
                actions.moves(state, budget, |_, _, next, budget| visit((), 0, next, budget))
            }
        }
    }

    fn estimate(&mut self, state: &State) -> Option<u32> {
        if let Self::Grid(actions) = self { actions.pushes_left(state) } else { Some(0) }
    }

    fn is_hopeless(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Stop> {
        if let Self::Grid(actions) = self { actions.is_cut_off(state, budget) } else { Ok(false) }
    }

    fn progress(&self, state: &State) -> u32 {
        self.task().things_used(state)
    }
}

/// Says of any state whether it can be won, and remembers.
pub(crate) struct Wins<'t>(pub Winnability<Reduced<'t>>);

impl<'t> Wins<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        let space = match Toggles::new(task, budget)? {
            Some(toggles) => Reduced::Toggles(toggles),
            None => Reduced::new(task, Detail::Thorough, budget)?,
        };
        Ok(Self(Winnability::new(space, &task.start)))
    }

    /// Another space of the same grid.
    pub fn actions(&self, detail: Detail, budget: &mut Budget) -> Result<Actions<'t>, Stop> {
        match &self.0.space {
            Reduced::Grid(actions) => Actions::on(actions.ground().clone(), detail, budget),
            other => Actions::new(other.task(), detail, budget),
        }
    }

    /// Another space of the same task.
    pub fn reduced(&self, detail: Detail, budget: &mut Budget) -> Result<Reduced<'t>, Stop> {
        match &self.0.space {
            Reduced::Rooms(rooms) => Reduced::new(rooms.task, detail, budget),
            _ => self.actions(detail, budget).map(Reduced::Grid),
        }
    }

    pub fn can_win(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Stop> {
        let task = self.0.space.task();
        if let (Reduced::Toggles(toggles), false) = (&mut self.0.space, task.is_won(state)) {
            let state = toggles.at_start(state).clone();
            return self.0.can_win(&state, budget);
        }
        let work = SHORT_SEARCH + SHORT_SEARCH_PER_CELL * task.arcs.places as u64;
        // Most searches end sooner than a flood would.
        match budget.rationed(work, |budget| self.0.can_win(state, budget)) {
            Err(Stop::OutOfRation) => {}
            answer => return answer,
        }
        let may_win =
            budget.scope(|budget| RelaxedPlay::new(task, state, budget).map(|it| it.may_win()))?;
        let is_lost = |budget: &mut Budget| RelaxedPlay::must_cross_twice(task, state, budget);
        let may_win = may_win && budget.attempt(1 << 24, is_lost)? != Some(true);
        Ok(may_win && self.0.can_win(state, budget)?)
    }
}

/// All that play can reach from some state.
pub(crate) struct Coverage<'t> {
    pub space: Reduced<'t>,
    states: StateTable,
}

impl<'t> Coverage<'t> {
    /// Plays on until all is seen, or `is_enough`. [`Detail::Thorough`] sees every cell, unless the
    /// keys that it gathers end play.
    pub fn new(
        task: &'t Task,
        state: &State,
        detail: Detail,
        is_enough: impl Fn(&Reduced) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut space = if task.passages.is_some() {
            let mut rooms = Rooms::new(task, detail, budget)?;
            rooms.visited[task.counters.walker(state, 0)] = true;
            Reduced::Rooms(rooms)
        } else if task.poses.is_some() {
            Reduced::new(task, detail, budget)?
        } else {
            let mut actions =
                Actions::on(Ground::new(task, false, budget)?.into(), detail, budget)?;
            actions.note_visits(budget)?;
            Reduced::Grid(actions)
        };
        let (mut states, mut state) = (StateTable::new(state.as_ref().len()), state.clone());
        // Depth first, since what is hard to reach lies deep.
        let mut pending = vec![states.insert(state.as_ref(), budget)?.0];
        while let Some(number) = pending.pop().filter(|_| !is_enough(&space)) {
            state.as_mut().copy_from_slice(states.get(number));
            if !task.is_won(&state) {
                space.moves(&state, budget, |_, _, next, budget| {
                    budget.work(WORK_PER_STATE)?;
                    let (number, is_new) = states.insert(next.as_ref(), budget)?;
                    if is_new { budget.push(&mut pending, number) } else { Ok(()) }
                })?;
            }
        }
        Ok(Self { space, states })
    }

    /// Whether some walker stands on the cell, passes it or uses it.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.space.has_visited(cell)
    }

    /// Whether some state that play reaches is like this.
    pub fn any(&self, is_so: impl Fn(&State) -> bool) -> bool {
        let mut state = self.space.task().start.clone();
        (0..self.states.len()).any(|number| {
            state.as_mut().copy_from_slice(self.states.get(number));
            is_so(&state)
        })
    }
}
