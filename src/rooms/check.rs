//! The prover for a room graph.

use super::{GraphRoute, any_win, shortest_win};
use crate::base::error::quoted;
use crate::base::{Budget, Error, Limits, Stop};
use crate::check::{
    EFFORT, Finding, FindingCode, Plays, Proved, Prover, Questions, Report, Verdict, ask,
    check_within,
};
use crate::game::{ReplayVerdict, RoomGraph};
use crate::prove::loss::moment_of_loss;
use crate::prove::spaces::{EachPassage, Rooms, Trail, Wins};
use crate::prove::traps::Trap;
use crate::search::shortest_path;
use crate::task::{AnyMove, State, Task};

/// A message names at most so many rooms of a route.
const MOST_NAMED: usize = 12;

impl RoomGraph {
    /// Proves whether it can be won without tricks, and whether any play can lose it for good.
    ///
    /// Every part but the verdict gets a fixed amount of work, or with a [timeout](Limits::timeout)
    /// all the time that is left. Where that is too little for a shortest route or loss, the report
    /// has a real one.
    pub fn check(&self, limits: &Limits) -> Report<GraphRoute> {
        check_within(self, &mut Budget::new(limits))
    }

    /// As [`check_with`](crate::check_with) for a grid.
    ///
    /// # Errors
    /// If the graph lacks the room that is asked about.
    pub fn check_with(
        &self,
        questions: &Questions,
        limits: &Limits,
    ) -> Result<Report<GraphRoute>, Error> {
        ask(self, questions, limits)
    }
}

pub(super) struct OverRooms<'t> {
    pub graph: &'t RoomGraph,
    pub plays: Plays<'t>,
}

impl Prover<RoomGraph> for OverRooms<'_> {
    fn task(&self, _: &mut Budget) -> Result<&Task, Stop> {
        Ok(self.plays.task)
    }

    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        // One win is soon found, and the shortcuts for traps find none.
        proved.can_win = self.can_win_without(&[], budget)?;
        if proved.can_win { self.plays.verdict(proved, budget) } else { Ok(Verdict::Unsolvable) }
    }

    fn lost_state(&self) -> Option<State> {
        let Trap::After(trail) = &self.plays.trap else { return self.plays.lost_state() };
        Some(self.plays.task.after(trail.iter().copied().map(AnyMove::Pass)).state)
    }

    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        self.plays.can_win_without(kinds, budget)
    }

    /// A randomizer's seed has hundreds of kinds, and tens of thousands of pairs.
    fn patience(&self) -> u64 {
        10 * EFFORT
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<GraphRoute>, Stop> {
        let task = self.plays.task;
        self.graph.route_of(task, &shortest_win(task, &mut 0, budget)?, true).map(Some)
    }

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<GraphRoute>, Stop> {
        let Plays { task, wins, .. } = &mut self.plays;
        self.graph.route_of(task, &shortest_loss(task, wins, budget)?, false).map(Some)
    }

    fn any_win(&mut self, budget: &mut Budget) -> Result<Option<GraphRoute>, Stop> {
        let task = self.plays.task;
        let trail = any_win(task, &task.without_tricks(&task.start), budget)?;
        self.graph.route_of(task, &trail, true).map(Some)
    }

    fn any_loss(&mut self, budget: &mut Budget) -> Result<Option<GraphRoute>, Stop> {
        let Plays { task, wins, trap } = &mut self.plays;
        self.graph.route_of(task, &any_loss(task, trap, wins, budget)?, false).map(Some)
    }

    fn wins_by(&self, route: &GraphRoute) -> Option<bool> {
        let (task, passages) = (self.plays.task, route.passages.iter().copied());
        let verdict = self.graph.replay(task, &task.start, passages).0.verdict;
        (verdict != ReplayVerdict::IllegalMove).then_some(verdict == ReplayVerdict::Ok)
    }

    fn sequence_break(&mut self, kind: &str, budget: &mut Budget) -> Result<Option<Finding>, Stop> {
        let (graph, task, start) = (self.graph, self.plays.task, self.plays.start_without(&[kind]));
        if task.tricks.is_none() || !self.plays.wins.can_win(&start, budget)? {
            return Ok(None);
        }
        let trail = any_win(task, &start, budget)?.into_iter().map(|it| it - graph.first_passage());
        let GraphRoute { rooms, passages, .. } = graph.replay(task, &start, trail).0.route;
        let names = Vec::from_iter(rooms.iter().take(MOST_NAMED).map(|&it| &*graph.rooms[it].name));
        let (names, more) = (names.join(" → "), if rooms.len() > MOST_NAMED { " → …" } else { "" });
        let message = format!(
            "with tricks, the level can be won without key {}: {names}{more}",
            quoted(kind)
        );
        let note = Finding::new(FindingCode::SequenceBreak, message);
        Ok(Some(Finding { rooms, passages, kinds: vec![kind.to_owned()], ..note }))
    }
}

fn shortest_loss(task: &Task, wins: &mut Wins, budget: &mut Budget) -> Result<Trail, Stop> {
    let is_lost = |_: &EachPassage, state: &State, budget: &mut Budget| {
        Ok(!wins.can_win(&task.without_tricks(state), budget)?)
    };
    shortest_path(&mut EachPassage(task), &task.start, is_lost, &mut 0, budget)?
        .ok_or(Stop::INTERNAL_ERROR)
}

/// A real play into the trap, up to the move that loses.
pub(super) fn any_loss(
    task: &Task,
    trap: &Trap,
    wins: &mut Wins,
    budget: &mut Budget,
) -> Result<Trail, Stop> {
    let mut trail = match trap {
        Trap::After(trail) => trail.clone(),
        Trap::InPlay(detail, states) => {
            budget.scope(|budget| Rooms::new(task, *detail, budget)?.spell_out(states, budget))?
        }
        _ => return Err(Stop::INTERNAL_ERROR),
    };
    let moves = Vec::from_iter(trail.iter().copied().map(AnyMove::Pass));
    trail.truncate(moment_of_loss(task, &moves, |state| wins.can_win(state, budget))?);
    Ok(trail)
}
