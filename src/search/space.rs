//! All that a search knows of a game.

use crate::base::{Budget, Stop};

/// The work of storing a state, beyond one unit for each of its words.
pub(crate) const WORK_PER_STATE: usize = 40;

/// A game as states and moves.
pub(crate) trait Space {
    /// Every state has the same number of words, and two with equal words are the same state.
    type State: Clone + AsRef<[u64]> + AsMut<[u64]>;
    type Move: Copy;

    fn is_won(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each legal move, its cost in steps and the state that it leads to. Play
    /// ends in a won state, so no search asks for its moves.
    fn moves(
        &mut self,
        state: &Self::State,
        budget: &mut Budget,
        visit: impl FnMut(Self::Move, u32, &Self::State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop>;

    /// No more than the steps from here to a win, or `None` if there is proved to be none.
    fn estimate(&mut self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// True is a proof that there is no win. It may cost as much as the state's moves.
    fn is_hopeless(&mut self, _state: &Self::State, _: &mut Budget) -> Result<bool, Stop> {
        Ok(false)
    }

    /// How much has been achieved, as a small number. It only orders the search for any win.
    fn progress(&self, _state: &Self::State) -> u32 {
        0
    }
}
