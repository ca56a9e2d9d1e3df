//! The fewest steps to the goal from every state that play can reach.
//!
//! [`AllStates`] lists the states and searches once, backwards, from the won ones. A question is
//! then a replay and a look-up: a move is best if it leads to a state that is one step nearer.

use std::fmt;

use crate::base::Budget;
use crate::game::{Game, play_move};
use crate::prove::spaces::Steps;
use crate::search::AllStates;
use crate::task::{Play, State};
use crate::{Direction, Error, Level, Limit, Limits, Move, Route};

/// How far a state is from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// The fewest steps to win.
    Steps(u64),
    /// No play wins from there.
    Lost,
    /// No play gets there.
    Unreachable,
}

/// The distance of every state of a level, made by [`distances`].
///
/// A state is named by any route that leads to it from the start.
pub struct Distances<'a> {
    game: Game<'a>,
    table: AllStates,
}

/// Finds the fewest steps to the goal from every state that play can reach.
///
/// ```
/// use keymaze::{Direction, Distance, Level, Limits, Move, distances};
/// let level: Level = "a0A1".parse()?;
/// let table = distances(&level, &Limits::new()).expect("it is small");
/// assert_eq!(table.after(&"L".parse()?)?, Distance::Steps(3));
/// assert_eq!(table.best_moves(&"L".parse()?)?, [Move::new(0, Direction::Right)]);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached. Every state is stored, so that comes far sooner than for
/// [`solve`](crate::solve).
pub fn distances<'a>(level: &'a Level, limits: &Limits) -> Result<Distances<'a>, Limit> {
    let budget = &mut Budget::new(limits);
    let game = Game::new(level, budget)?;
    let table = AllStates::new(&mut Steps::new(&game), &game.start, budget)?;
    Ok(Distances { game, table })
}

impl Distances<'_> {
    /// How many states play can reach.
    pub fn states(&self) -> usize {
        let (states, counters) = (&self.table.states, &self.game.counters.all);
        let Some(tricks) = self.game.tricks else { return states.len() };
        (0..states.len()).filter(|&at| counters[tricks].is_shut.read(states.get(at)) == 0).count()
    }

    /// The distance of the state after a route.
    ///
    /// # Errors
    /// If a move of the route is illegal.
    pub fn after(&self, route: &Route) -> Result<Distance, Error> {
        Ok(self.look_up(&self.replay(route)?))
    }

    /// Every move that begins a shortest win after a route. A won or lost state has none.
    ///
    /// # Errors
    /// If a move of the route is illegal.
    pub fn best_moves(&self, route: &Route) -> Result<Vec<Move>, Error> {
        let state = self.replay(route)?;
        let Distance::Steps(steps @ 1..) = self.look_up(&state) else { return Ok(Vec::new()) };
        let walkers = 0..self.game.counters.walkers.len();
        let moves = walkers.flat_map(|walker| Direction::ALL.map(|way| Move::new(walker, way)));
        let is_best = |step: &Move| {
            let mut play = Play::from(self.game.without_tricks(&state));
            self.game.step(&mut play, step.walker, step.direction).is_ok()
                && self.look_up(&play.state) == Distance::Steps(steps - 1)
        };
        Ok(moves.filter(is_best).collect())
    }

    /// For each cell in reading order, the distance of the state after a route with the walker
    /// there instead. Of several walkers, that is the last to move, or else the first.
    ///
    /// # Errors
    /// If a move of the route is illegal.
    pub fn grid(&self, route: &Route) -> Result<Vec<Distance>, Error> {
        let (state, maze) = (self.replay(route)?, self.game.level.maze());
        let walker = route.moves().last().map_or(0, |last| last.walker);
        let cells = (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |at| [row, at]));
        let distance = |position| {
            let mut state = state.clone();
            self.game.place(&mut state, walker, maze.cell(position));
            self.look_up(&state)
        };
        Ok(cells.map(distance).collect())
    }

    fn look_up(&self, state: &State) -> Distance {
        // Play ends in a win, so that has no twin without tricks.
        let state =
            if self.game.is_won(state) { state.clone() } else { self.game.without_tricks(state) };
        let steps = self.table.states.find(state.as_ref()).map(|at| self.table.moves_to_win[at]);
        steps.map_or(Distance::Unreachable, |steps| {
            steps.map_or(Distance::Lost, |steps| Distance::Steps(steps.into()))
        })
    }

    fn replay(&self, route: &Route) -> Result<State, Error> {
        let mut play = Play::from(self.game.start.clone());
        for (index, step) in route.moves().enumerate() {
            play_move(&self.game, &mut play, step).map_err(|why| {
                Error::new(format!("move {} ({}) {why}", index + 1, step.direction.letter()))
            })?;
        }
        Ok(play.state)
    }
}

impl fmt::Debug for Distances<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("states", &self.states()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashMap;

    use super::*;
    use crate::testing::oracle::{Moment, Oracle};
    use crate::testing::{Rng, sampled_rules, soak, with_rules};

    fn moves<'a>(oracle: &'a Oracle, now: &Moment<'a>) -> Vec<(Move, Moment<'a>)> {
        let walkers = 0..if oracle.is_won(now) { 0 } else { now.walkers.len() };
        let moves = walkers.flat_map(|walker| Direction::ALL.map(|way| Move::new(walker, way)));
        moves.filter_map(|step| Some((step, oracle.after(now, step)?))).collect()
    }

    /// By value iteration: each round gives a distance to the states next to the last round's.
    fn naive<'a>(oracle: &'a Oracle) -> FxHashMap<Moment<'a>, Distance> {
        let states = oracle.plays(false).states.into_iter();
        let mut open: Vec<_> = states.map(|(now, _)| (moves(oracle, &now), now)).collect();
        let mut table = FxHashMap::default();
        for steps in 0.. {
            let (next, rest): (Vec<_>, _) = open.into_iter().partition(|(moves, now)| {
                oracle.is_won(now) || moves.iter().any(|step| table.contains_key(&step.1))
            });
            open = rest;
            if next.is_empty() {
                break;
            }
            table.extend(next.into_iter().map(|state| (state.1, Distance::Steps(steps))));
        }
        table.extend(open.into_iter().map(|state| (state.1, Distance::Lost)));
        table
    }

    #[test]
    fn every_answer_along_a_random_walk_is_the_oracles() {
        let (mut rng, rules, mut lost) = (Rng::new(15), sampled_rules(), 0);
        for &rule in rules.iter().cycle().take(6 * rules.len() * soak()) {
            let Some(levels) = with_rules(&mut rng, &[rule]) else { continue };
            let (oracle, columns) = (Oracle::new(&levels[0]), levels[0].maze.columns());
            let (table, expected) =
                (distances(&levels[0], &Limits::new()).unwrap(), naive(&oracle));
            let (mut now, mut route, mut walker) = (oracle.start(), Route::default(), 0);
            for _ in 0..12 {
                let (distance, moves) = (expected[&now], moves(&oracle, &now));
                lost += usize::from(distance == Distance::Lost);
                let best = moves.iter().filter(|step| {
                    matches!(expected[&step.1], Distance::Steps(n) if distance == Distance::Steps(n + 1))
                });
                assert_eq!(table.after(&route), Ok(distance), "{route} in {:?}", levels[0]);
                assert_eq!(table.best_moves(&route), Ok(best.map(|step| step.0).collect()));
                for (cell, found) in table.grid(&route).unwrap().into_iter().enumerate() {
                    let mut there = now.clone();
                    there.walkers[walker] = [cell / columns, cell % columns];
                    // The game forgets what cannot matter, so it may know a state that the oracle lacks.
                    assert!(expected.get(&there).is_none_or(|&distance| distance == found));
                }
                let Some((step, next)) = moves.get(rng.below(moves.len().max(1))) else { break };
                (now, walker) = (next.clone(), step.walker);
                route.walk(walker, [step.direction]);
            }
        }
        assert!(lost > 0);
    }
}
