//! A move of either sort of task.

use super::{Cell, Move, Play, State, Task};

#[derive(Clone, Copy)]
pub(crate) enum AnyMove {
    Step(Move),
    /// The passage on this cell.
    Pass(Cell),
}

impl AnyMove {
    /// Says whether it was legal.
    pub fn make(self, task: &Task, play: &mut Play) -> bool {
        match self {
            Self::Step(step) => task.step(play, step.walker, step.direction).is_ok(),
            Self::Pass(cell) => task.pass(play, cell).is_ok(),
        }
    }

    /// Of one that is legal in this state.
    pub fn is_trick(self, task: &Task, state: &State) -> bool {
        task.tricks.is_some()
            && match self {
                Self::Step(step) => task.takes_a_trick(state, step.direction),
                Self::Pass(cell) => task.is_trick(cell),
            }
    }

    pub fn steps(self, task: &Task) -> u32 {
        match (self, &task.passages) {
            (Self::Pass(cell), Some(passages)) => passages.on(cell).steps,
            _ => 1,
        }
    }

    pub fn walker(self) -> usize {
        if let Self::Step(step) = self { step.walker } else { 0 }
    }
}

impl Task {
    /// The play after some legal moves from the start.
    pub fn after(&self, moves: impl IntoIterator<Item = AnyMove>) -> Play {
        let mut play = Play::from(self.start.clone());
        for made in moves {
            made.make(self, &mut play);
        }
        play
    }
}
