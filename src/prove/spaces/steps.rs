//! The game exactly as it is played: a move is one step of one walker.

use crate::base::{Budget, Stop};
use crate::search::Space;
use crate::task::{Cell, Direction, Move, Play, State, Task};

pub(crate) struct Steps<'t> {
    task: &'t Task,
    play: Play,
}

impl<'t> Steps<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self { task, play: task.start.clone().into() }
    }
}

impl Space for Steps<'_> {
    type State = State;
    type Move = Move;

    fn is_won(&self, state: &State) -> bool {
        self.task.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(Move, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        // A player may make no more tricks from any moment on, and only such play counts as a win.
        if self.task.tricks.is_some() {
            visit(Move::new(0, Direction::Up), 0, &self.task.without_tricks(state), budget)?;
        }
        for walker in 0..self.task.counters.walkers.len() {
            for way in Direction::ALL {
                self.play.state.clone_from(state);
                if self.task.try_step(&mut self.play, walker, way, budget)? {
                    visit(Move::new(walker, way), 1, &self.play.state, budget)?;
                }
            }
        }
        Ok(())
    }
}

/// The task exactly as it is played: a move is one passage.
pub(crate) struct EachPassage<'t>(pub &'t Task);

impl Space for EachPassage<'_> {
    type State = State;
    type Move = Cell;

    fn is_won(&self, state: &State) -> bool {
        self.0.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(Cell, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (task, mut play) = (self.0, Play::from(state.clone()));
        for (cell, passage) in
            task.passages.iter().flat_map(|it| it.at(task.counters.walker(state, 0)))
        {
            budget.work(16)?;
            play.state.clone_from(state);
            if task.pass(&mut play, cell).is_ok() {
                visit(cell, passage.steps, &play.state, budget)?;
            }
        }
        Ok(())
    }
}
