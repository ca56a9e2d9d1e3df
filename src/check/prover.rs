//! What a check asks of the engine that takes its level.

use std::collections::BTreeSet;

use super::action::LastMove;
use super::design::Design;
use super::{Finding, Verdict};
use crate::base::{Budget, Stop};
use crate::prove::spaces::{RelaxedPlay, Wins};
use crate::prove::traps::{Case, Trap};
use crate::task::{Cell, CounterId, State, Task};

/// What is proved of a level while its verdict is still open.
#[derive(Default)]
pub(crate) struct Proved {
    pub can_win: bool,
    pub can_lose: bool,
}

pub(crate) trait Prover<L: Design> {
    fn task(&self, budget: &mut Budget) -> Result<&Task, Stop>;

    /// Any but [`Verdict::Unknown`]. The methods about routes and losses come after it.
    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop>;

    /// One that play can reach, if the verdict met one.
    fn lost_state(&self) -> Option<State>;

    fn key_order(&mut self, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
        key_order(self.task(budget)?, budget)
    }

    /// Whether the level can be won with these kinds shut.
    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop>;

    /// Those of which more is not known to be no worse.
    fn kinds_that_may_hurt(&self, budget: &mut Budget) -> Result<BTreeSet<String>, Stop> {
        let task = self.task(budget)?;
        let never_hurts = task.never_hurts();
        let kinds = task.counters.kinds().filter(|&kind| !never_hurts[kind]);
        Ok(kinds.map(|kind| task.counters.all[kind].name.clone()).collect())
    }

    /// The work that the required keys get in the end, unless the user has set a timeout.
    fn patience(&self) -> u64 {
        u64::MAX
    }

    /// For each of some cells: whether any play gets there, where that is quick to tell.
    fn reaches(&mut self, cells: &[Cell], _: &mut Budget) -> Result<Vec<Option<bool>>, Stop> {
        Ok(vec![None; cells.len()])
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<L::Route>, Stop>;

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<L::Route>, Stop>;

    /// Where the shortest is out of reach: any, if the engine has a way to one.
    fn any_win(&mut self, _: &mut Budget) -> Result<Option<L::Route>, Stop> {
        Ok(None)
    }

    /// Likewise. Its last move is the one that loses.
    fn any_loss(&mut self, _: &mut Budget) -> Result<Option<L::Route>, Stop> {
        Ok(None)
    }

    /// Replays a route: whether it wins, or `None` if it is not legal.
    fn wins_by(&self, route: &L::Route) -> Option<bool>;

    /// Tells a losing move in the words of this sort of level.
    fn retell(&self, _: &L::Route, _: &mut LastMove) {}

    /// Words to follow a cause: what else would let the player win after this route, or at the start.
    fn remedies(&mut self, _: Option<&L::Route>, _: &mut Budget) -> Result<String, Stop> {
        Ok(String::new())
    }

    /// The note for a required kind, if tricks make it needless.
    fn sequence_break(&mut self, _kind: &str, _: &mut Budget) -> Result<Option<Finding>, Stop> {
        Ok(None)
    }
}

pub(super) fn key_order(task: &Task, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
    let start = task.without_tricks(&task.start);
    let stages = budget.scope(|it| RelaxedPlay::new(task, &start, it).map(|it| it.stages))?;
    Ok(stages.iter().map(|stage| names(task, stage)).collect())
}

/// Sorted, and each once.
pub(crate) fn names(task: &Task, kinds: &[CounterId]) -> Vec<String> {
    let mut names = Vec::from_iter(kinds.iter().map(|&kind| task.counters.all[kind].name.clone()));
    names.sort_unstable();
    names.dedup();
    names
}

/// The general searches, which take any task.
///
/// A soft-lock needs only one win and one dead end, so neither search has to see the whole space.
pub(crate) struct Plays<'t> {
    pub task: &'t Task,
    pub wins: Wins<'t>,
    pub trap: Trap,
}

impl<'t> Plays<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { task, wins: Wins::new(task, budget)?, trap: Trap::None })
    }

    pub fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        let has_won = &mut proved.can_win;
        self.trap =
            Case::Play { task: self.task, wins: &mut self.wins, has_won }.find_trap(budget)?;
        proved.can_lose = !matches!(self.trap, Trap::None);
        proved.can_win = proved.can_win || self.can_win_without(&[], budget)?;
        Ok(match proved {
            Proved { can_win: false, .. } => Verdict::Unsolvable,
            Proved { can_lose: true, .. } => Verdict::SoftLock,
            _ => Verdict::Ok,
        })
    }

    pub fn lost_state(&self) -> Option<State> {
        if let Trap::InPlay(_, play) = &self.trap { play.last().cloned() } else { None }
    }

    /// The first state, with these kinds shut.
    pub fn start_without(&self, kinds: &[&str]) -> State {
        let counters = &self.task.counters;
        let shut = counters.kinds().filter(|&id| kinds.contains(&counters.all[id].name.as_str()));
        self.task.with_shut(&self.task.start, shut)
    }

    pub fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        self.wins.can_win(&self.task.without_tricks(&self.start_without(kinds)), budget)
    }
}
