//! The cells that the walkers can get to.

use std::cell::{self, RefCell};
use std::ops::ControlFlow;

use super::walk::is_change;
use crate::base::{Budget, Limit, Stop};
use crate::game::{Compiled, Game, Sort};
use crate::maze::{Cell, Direction};
use crate::prove::poses::Flights;
use crate::prove::spaces::{Coverage, Detail, Reduced, RelaxedPlay};
use crate::search::{Space, explore};
use crate::task::{Event, Play, State};

/// By cell: whether any play from a lost state gets there. After a limit, more cells may.
pub(super) fn by_any_play(
    game: &Game,
    lost: &State,
    budget: &mut Budget,
) -> Result<(Vec<bool>, Option<Limit>), Stop> {
    let lost = &game.without_tricks(lost);
    let mut cells = RelaxedPlay::new(game, lost, budget)?.is_reached;
    // Where keys are kept and every step can be taken back, nothing was relaxed.
    if game.breaks == 0 && Compiled::new(game.level, budget)?.classic().is_some() {
        return Ok((cells, None));
    }
    let mut unseen = budget.with_capacity(cells.iter().filter(|&&is_in| is_in).count())?;
    unseen.extend((0..cells.len()).filter(|&cell| cells[cell]));
    let (unseen, states) = (RefCell::new(unseen), cell::Cell::new(0_u64));
    let has_seen_all = |play: &Reduced| {
        states.set(states.get() + 1);
        if states.get().is_power_of_two() {
            unseen.borrow_mut().retain(|&cell| !play.has_visited(cell));
        }
        unseen.borrow().is_empty()
    };
    let coverage = Coverage::new(game, lost, Detail::Thorough, has_seen_all, budget);
    for cell in
        unseen.into_inner().into_iter().filter(|&cell| !game.counters.has_walker(lost, cell))
    {
        cells[cell] = coverage.as_ref().is_ok_and(|coverage| coverage.reaches(cell));
    }
    Ok((cells, coverage.err().map(Limit::from)))
}

/// By cell: whether a walker gets there, up to the first move that changes anything.
pub(super) fn before_any_change(
    game: &Game,
    state: &State,
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    if game.poses.is_some() {
        return Flights::new(game, false, budget)?
            .within_layer(&game.without_tricks(state), budget);
    }
    let cells = game.level.maze.codes().len();
    let (is_reached, is_listed) = (budget.filled(false, cells)?, budget.filled(false, cells)?);
    let play = state.clone().into();
    let mut space = OneWalker { game, state, walker: 0, play, is_reached, is_listed };
    // Walkers can go where others can, unless they hold plates down.
    let has_plates = game.counters.all.iter().any(|counter| counter.sort == Sort::Plate);
    for walker in 0..game.counters.walkers.len() {
        let cell = game.counters.walker(state, walker);
        if has_plates {
            budget.work(cells / 16)?;
            space.is_listed.fill(false);
        }
        if !std::mem::replace(&mut space.is_listed[cell], true) {
            (space.walker, space.is_reached[cell]) = (walker, true);
            let go_on = |_: &_, _: &_, _: &_, _: &mut Budget| Ok(ControlFlow::Continue(()));
            budget.scope(|budget| explore(&mut space, &[cell as u64], go_on, budget))?;
        }
    }
    Ok(space.is_reached)
}

/// The places of one walker, while all else stays as it is.
struct OneWalker<'g> {
    game: &'g Game<'g>,
    state: &'g State,
    walker: usize,
    play: Play,
    is_reached: Vec<bool>,
    is_listed: Vec<bool>,
}

impl Space for OneWalker<'_> {
    type State = [u64; 1];
    type Move = ();

    fn is_won(&self, _: &[u64; 1]) -> bool {
        self.game.is_won(self.state)
    }

    fn moves(
        &mut self,
        &[from]: &[u64; 1],
        budget: &mut Budget,
        mut visit: impl FnMut((), u32, &[u64; 1], &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Self { game, state, walker, play, is_reached, is_listed } = self;
        for way in Direction::ALL {
            // Only a move that changes something makes the state worth copying again.
            game.place(&mut play.state, *walker, from as Cell);
            if !game.try_step(play, *walker, way, budget)? {
                continue;
            }
            for event in &play.events {
                if let Event::Moved { to, .. } | Event::Jumped { to, .. } | Event::Used(to) = *event
                {
                    is_reached[to] = true;
                }
            }
            let to = game.counters.walker(&play.state, *walker);
            let goes_on = !play.events.iter().any(is_change) && !game.is_won(&play.state);
            if play.events.len() > 1 {
                budget.work(state.as_ref().len())?;
                play.state.clone_from(state);
            }
            if goes_on && !std::mem::replace(&mut is_listed[to], true) {
                visit((), 1, &[to as u64], budget)?;
            }
        }
        game.place(&mut play.state, *walker, game.counters.walker(state, *walker));
        Ok(())
    }
}
