//! Real plays for when the shortest are out of reach: those that the proofs find, step by step.

use std::cmp::Reverse;

use super::Unknown;
use super::collecting::Collecting;
use super::loss::moment_of_loss;
use super::race::{GiveWay, alone, in_turns};
use super::spaces::{Actions, Detail, Reduced, RelaxedPlay, Wins};
use super::tour::walks_cell_by_cell;
use super::traps::{Case, Trap};
use crate::base::{Budget, Limit, Stop};
use crate::search::{Space, Winnability};
use crate::task::{AnyMove, Cell, Route, State, Task};

/// The work allowed for finding a play, and for each question of whether a play has lost yet.
const RATION: u64 = 1 << 28;
const RATION_TO_ASK: u64 = 1 << 23;
/// Each kind that may be needed costs a flood.
const MOST_KINDS: usize = 64;

/// Of a task that can be won: notes a route, and with many keys to collect a bound too.
pub(crate) fn note_win(
    task: &Task,
    known: &mut Unknown,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let note = |budget: &mut Budget| match find_win(task, known, give_way, budget)? {
        Some(tour) => tour.bound(&mut known.lower_bound, budget),
        None => Ok(()),
    };
    budget.attempt(2 * RATION, note).map(drop)
}

/// The route alone.
pub(crate) fn any_win(task: &Task, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let mut known = Unknown::from(Limit::Time);
    let done = budget.scope(|budget| find_win(task, &mut known, &mut alone, budget));
    if known.best_route.is_some() { Ok(known.best_route) } else { done.map(|_| None) }
}

fn find_win(
    task: &Task,
    known: &mut Unknown,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<Option<Collecting>, Stop> {
    let search = |budget: &mut Budget| {
        let space = Reduced::new(task, Detail::Thorough, budget)?;
        Winnability::new(space, &task.start).winning_states(&task.start, budget)
    };
    let Some(states) = budget.rationed(RATION, |it| in_turns(give_way, it, search))? else {
        return Ok(None);
    };
    let mut actions = Actions::new(task, Detail::Thorough, budget)?;
    known.note(actions.route_through(&states, &[], budget)?);
    let Some(tour) = Collecting::new(task, needed_keys(task, budget)?, budget)? else {
        return Ok(None);
    };
    known.note(actions.route_through(&states, &tour.order(), budget)?);
    Ok(Some(tour))
}

/// The play into a trap that the general search has found. Without one, it looks for that first.
pub(crate) fn any_loss(
    task: &Task,
    trap: Option<&Trap>,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let play = |budget: &mut Budget| {
        let (wins, found) = (&mut Wins::new(task, budget)?, &mut Trap::None);
        if trap.is_none() {
            *found = Case::Play { task, wins, has_won: &mut true }.find_trap(budget)?;
        }
        match (trap.unwrap_or(found), &wins.0.space) {
            (Trap::InPlay(_, states), Reduced::Toggles(_)) => {
                any_loss_by_using(task, &states[states.len() - 1], budget)
            }
            (Trap::InPlay(detail, states), _) => {
                let route =
                    Actions::new(task, *detail, budget)?.route_through(states, &[], budget)?;
                up_to_the_loss(task, route, budget).map(Some)
            }
            _ => Ok(None),
        }
    };
    budget.rationed(RATION, |budget| budget.scope(play))
}

/// Where all else can be undone: a play that takes and opens just what a lost state has.
pub(crate) fn any_loss_by_using(
    task: &Task,
    lost: &State,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let play = |budget: &mut Budget| {
        let mut actions = Actions::new(task, Detail::Thorough, budget)?;
        actions.leave_as(lost);
        let mut search = Winnability::new(Toward { actions, end: lost }, lost);
        let Some(states) = search.winning_states(&task.start, budget)? else { return Ok(None) };
        let route = search.space.actions.route_through(&states, &[], budget)?;
        up_to_the_loss(task, route, budget).map(Some)
    };
    budget.rationed(RATION, |budget| budget.scope(play))
}

/// Where the moment is too hard to tell, the route goes on past it.
fn up_to_the_loss(task: &Task, route: Route, budget: &mut Budget) -> Result<Route, Stop> {
    budget.scope(|budget| {
        let mut wins = Wins::new(task, budget)?;
        let may_win = |state: &State| {
            Ok(budget.rationed(RATION_TO_ASK, |budget| wins.can_win(state, budget)) != Ok(false))
        };
        let moves = Vec::from_iter(route.moves().map(AnyMove::Step));
        Ok(route.moves().take(moment_of_loss(task, &moves, may_win)?).collect())
    })
}

/// The game of using all that some state has used, and nothing else.
struct Toward<'t> {
    actions: Actions<'t>,
    end: &'t State,
}

impl Space for Toward<'_> {
    type State = State;
    type Move = ();

    fn is_won(&self, state: &State) -> bool {
        self.actions.task.has_used_no_more(self.end, state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut((), u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (task, end) = (self.actions.task, self.end);
        self.actions.moves(state, budget, |_, _, next, budget| {
            if task.has_used_no_more(next, end) && !task.is_won(next) {
                visit((), 0, next, budget)?;
            }
            Ok(())
        })
    }

    fn progress(&self, state: &State) -> u32 {
        self.actions.task.things_used(state)
    }
}

/// All the keys of those kinds of which no win can spare one, if a tour of them bounds a route.
fn needed_keys(task: &Task, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    let (mut needed, mut kinds) = (Vec::new(), Vec::from_iter(task.counters.kinds()));
    kinds.sort_by_key(|&kind| Reverse(task.counters.all[kind].total));
    for kind in kinds.into_iter().take(MOST_KINDS).filter(|_| walks_cell_by_cell(task)) {
        budget.work(task.keys.len())?;
        let gives = |&cell: &Cell| task.counters_changed(&task.start, cell).any(|id| id == kind);
        if !budget
            .scope(|budget| RelaxedPlay::short_of(task, kind, budget).map(|it| it.may_win()))?
        {
            needed.extend(task.keys.iter().copied().filter(gives).filter(|&it| !task.is_solid(it)));
        }
    }
    needed.sort_unstable();
    needed.dedup();
    Ok(needed)
}
