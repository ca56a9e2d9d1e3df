//! What a check asks of the engine that takes its level.

use super::{Finding, Verdict};
use crate::Route;
use crate::base::{Budget, Stop};
use crate::maze::Cell;

/// What is proved of a level while its verdict is still open.
#[derive(Default)]
pub(super) struct Proved {
    pub can_win: bool,
    pub can_lose: bool,
}

pub(super) trait Prover {
    /// Any but [`Verdict::Unknown`]. The other methods come after it.
    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop>;

    /// Why an unsolvable level is so.
    fn causes(&mut self, budget: &mut Budget) -> Result<Vec<Finding>, Stop>;

    fn key_order(&mut self, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop>;

    /// Whether the level can be won with these kinds shut.
    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop>;

    /// For each of some cells: whether any play gets there, where that is quick to tell.
    fn reaches(&mut self, cells: &[Cell], _: &mut Budget) -> Result<Vec<Option<bool>>, Stop> {
        Ok(vec![None; cells.len()])
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop>;

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop>;

    /// The finding for a soft-lock: for the end of this route, or else for the lost state that
    /// proved the verdict. It comes with the limit, if any, that kept it from naming the cause.
    fn explain_loss(
        &mut self,
        route: Option<&Route>,
        budget: &mut Budget,
    ) -> (Finding, Option<Stop>);

    /// A note for each of the required kinds that tricks make needless.
    fn sequence_breaks(&mut self, _: &[String], _: &mut Budget) -> Result<Vec<Finding>, Stop> {
        Ok(Vec::new())
    }
}
