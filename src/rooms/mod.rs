//! Solving, replaying and checking a [`RoomGraph`], by the provers that serve every task.

mod check;
mod design;
#[cfg(test)]
mod tests;

use crate::base::{Budget, Limit, Limits, Stop, without_limits};
use crate::game::{ReplayVerdict, RoomGraph, lack};
use crate::prove::spaces::{Detail, EachPassage, Rooms, Trail, Wins};
use crate::prove::{Answer, Unknown};
use crate::search::{Winnability, shortest_path};
use crate::task::{Play, State, Task};

/// A play of a [`RoomGraph`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphRoute {
    /// The index of each room that it is in, from the start on. After a death that is the start.
    pub rooms: Vec<usize>,
    /// The index of each passage that it takes.
    pub passages: Vec<usize>,
    /// The sum of their costs.
    pub steps: u64,
}

/// What [`RoomGraph::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphAnswer {
    /// A shortest win without tricks, or word that there is none.
    pub answer: Answer<GraphRoute>,
    /// At a limit: a win that may not be the shortest.
    pub best_route: Option<GraphRoute>,
}

/// What [`RoomGraph::verify`] saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphReplay {
    /// How it ended.
    pub verdict: ReplayVerdict,
    /// The legal moves. An illegal one comes after these.
    pub route: GraphRoute,
    /// What is wrong, in words, unless the verdict is `Ok`.
    pub message: Option<String>,
    /// Which of the moves are tricks, counted from 0.
    pub tricks: Vec<usize>,
}

impl RoomGraph {
    /// Whether it can be won without tricks. That is far quicker than a shortest route.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn is_winnable(&self, limits: &Limits) -> Result<bool, Limit> {
        let budget = &mut Budget::new(limits);
        let task = self.compile(budget)?;
        Ok(Wins::new(&task, budget)?.can_win(&task.without_tricks(&task.start), budget)?)
    }

    /// Finds a shortest route that meets the goal, without tricks.
    pub fn solve(&self, limits: &Limits) -> GraphAnswer {
        self.solve_within(&mut Budget::new(limits))
    }

    pub(crate) fn solve_within(&self, budget: &mut Budget) -> GraphAnswer {
        let (mut known, mut best_route) = (Unknown::from(Limit::Time), None);
        let search = |budget: &mut Budget| {
            let task = &self.compile(budget)?;
            let start = task.without_tricks(&task.start);
            if !budget.scope(|budget| Wins::new(task, budget)?.can_win(&start, budget))? {
                return Ok(None);
            }
            known.proved_winnable = true;
            best_route = Some(self.route_of(task, &any_win(task, &start, budget)?, true)?);
            self.route_of(task, &shortest_win(task, &mut known.lower_bound, budget)?, true)
                .map(Some)
        };
        match budget.scope(search) {
            Ok(route) => GraphAnswer {
                answer: route.map_or(Answer::Unsolvable, Answer::Solved),
                best_route: None,
            },
            Err(stop) => GraphAnswer {
                answer: Answer::Unknown(Unknown { limit: stop.into(), ..known }),
                best_route,
            },
        }
    }

    /// Replays some passages, by their indexes: are they legal, and do they meet the goal? Tricks
    /// are allowed.
    pub fn verify(&self, passages: &[usize]) -> GraphReplay {
        let task = without_limits(|budget| self.compile(budget));
        self.replay(&task, &task.start, passages.iter().copied()).0
    }

    pub(crate) fn replay(
        &self,
        task: &Task,
        start: &State,
        passages: impl Iterator<Item = usize>,
    ) -> (GraphReplay, Play) {
        let (mut play, mut tricks, mut fault) = (Play::from(start.clone()), Vec::new(), None);
        let mut route = GraphRoute { rooms: vec![self.start], ..GraphRoute::default() };
        for (number, index) in passages.enumerate() {
            let made = match self.passages.get(index) {
                _ if task.is_won(&play.state) => Err("comes after the goal was met"),
                None => Err("is past the last passage"),
                Some(passage) => {
                    task.pass(&mut play, self.first_passage() + index).map(|()| passage)
                }
            };
            match made {
                Ok(passage) => {
                    tricks.extend((passage.is_trick && task.tricks.is_some()).then_some(number));
                    route.rooms.push(task.counters.walker(&play.state, 0) - 1);
                    route.passages.push(index);
                    route.steps += u64::from(passage.steps);
                }
                Err(why) => {
                    fault = Some((
                        ReplayVerdict::IllegalMove,
                        format!("move {} (passage {index}) {why}", number + 1),
                    ));
                    break;
                }
            }
        }
        if fault.is_none() && !task.is_won(&play.state) {
            fault = Some((ReplayVerdict::GoalNotMet, lack(task, &play.state)));
        }
        let (verdict, message) = fault.map_or((ReplayVerdict::Ok, None), |it| (it.0, Some(it.1)));
        (GraphReplay { verdict, route, message, tricks }, play)
    }

    /// Replays a trail before it is given: a win without tricks, or else a play that has not won.
    fn route_of(&self, task: &Task, trail: &Trail, wins: bool) -> Result<GraphRoute, Stop> {
        let passages = trail.iter().map(|cell| cell - self.first_passage());
        let GraphReplay { verdict, route, tricks, .. } = self.replay(task, &task.start, passages).0;
        match (verdict, wins) {
            (ReplayVerdict::Ok, true) if tricks.is_empty() => Ok(route),
            (ReplayVerdict::GoalNotMet, false) => Ok(route),
            _ => Err(Stop::INTERNAL_ERROR),
        }
    }
}

/// From a state that can be won.
fn any_win(task: &Task, start: &State, budget: &mut Budget) -> Result<Trail, Stop> {
    budget.scope(|budget| {
        let mut search = Winnability::new(Rooms::new(task, Detail::Thorough, budget)?, start);
        let states = search.winning_states(start, budget)?.ok_or(Stop::INTERNAL_ERROR)?;
        search.space.spell_out(&states, budget)
    })
}

/// Of a task that can be won.
fn shortest_win(task: &Task, lower_bound: &mut u64, budget: &mut Budget) -> Result<Trail, Stop> {
    let is_won = |_: &EachPassage, state: &State, _: &mut Budget| Ok(task.is_won(state));
    let start = task.without_tricks(&task.start);
    shortest_path(&mut EachPassage(task), &start, is_won, lower_bound, budget)?
        .ok_or(Stop::INTERNAL_ERROR)
}
