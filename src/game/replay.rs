//! Replaying a route.

use std::fmt;

use super::{Game, Level};
use crate::maze::{Maze, Position};
use crate::task::{Event, Fault, Move, Play, Route, State, Task, code};

/// How a replay ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReplayVerdict {
    /// Every move is legal, and the last one meets the goal.
    Ok,
    /// A move breaks a rule, or comes after the goal was met.
    IllegalMove,
    /// Every move is legal, but the goal is not met.
    GoalNotMet,
}

impl fmt::Display for ReplayVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::IllegalMove => "illegal-move",
            Self::GoalNotMet => "goal-not-met",
        })
    }
}

/// What [`verify`] saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How it ended.
    pub verdict: ReplayVerdict,
    /// The legal moves made. An illegal move is the one after these.
    pub steps: u64,
    /// What is wrong, in words, unless the verdict is `Ok`.
    pub message: Option<String>,
    /// Where the last walker to move, or to try to, stands.
    pub position: Position,
    /// Where the route begins, then where each legal move ends.
    pub cells: Vec<Position>,
    /// How many of the legal moves break a wall.
    pub breaks: u64,
    /// Which of them are tricks, counted from 0.
    pub tricks: Vec<usize>,
}

/// Replays a route: is it legal, and does it meet the goal?
///
/// A slide that neither ends nor repeats within a million cells, and eight more for each cell of
/// the maze, counts as an illegal move.
pub fn verify(level: &Level, route: &Route) -> Replay {
    let game = Game::unlimited(level);
    let (maze, mut play) = (&level.maze, Play::from(game.start.clone()));
    let first = route.moves().next().and_then(|first| maze.starts.get(first.walker));
    let mut position = maze.position(*first.unwrap_or(&maze.starts[0]));
    let mut cells = vec![position];
    let (mut fault, mut breaks, mut tricks) = (None, 0, Vec::new());
    for (index, step) in route.moves().enumerate() {
        let is_trick = game.takes_a_trick(&play.state, step.direction);
        let outcome = play_move(&game, &mut play, step);
        if step.walker < maze.starts.len() {
            position = maze.position(game.counters.walker(&play.state, step.walker));
        }
        if let Err(why) = outcome {
            let (number, letter) = (index + 1, step.direction.letter());
            fault = Some((ReplayVerdict::IllegalMove, format!("move {number} ({letter}) {why}")));
            break;
        }
        cells.push(position);
        tricks.extend(is_trick.then_some(index));
        breaks += u64::from(
            play.events.iter().any(|it| matches!(it, Event::Changed { thing: "wall", .. })),
        );
    }
    let lack = || {
        (!game.is_won(&play.state)).then(|| (ReplayVerdict::GoalNotMet, lack(&game, &play.state)))
    };
    let (verdict, message) =
        fault.or_else(lack).map_or((ReplayVerdict::Ok, None), |(end, why)| (end, Some(why)));
    Replay { verdict, steps: cells.len() as u64 - 1, message, position, cells, breaks, tricks }
}

impl Route {
    /// [`cells_in`](Self::cells_in) for a maze with no [`Tile::Things`](crate::Tile::Things). The
    /// cells end early if a move leaves the maze or has no walker.
    pub(crate) fn cells<'a>(&'a self, maze: &'a Maze) -> impl Iterator<Item = Position> + 'a {
        let mut walkers: Vec<_> = maze.starts.iter().map(|&cell| maze.position(cell)).collect();
        let first = walkers.get(self.moves().next().map_or(0, |first| first.walker)).copied();
        first.into_iter().chain(self.moves().map_while(move |Move { walker, direction }| {
            let at = walkers.get_mut(walker)?;
            let [down, right] = [[-1, 0], [1, 0], [0, -1], [0, 1]][direction as usize];
            *at = [at[0].wrapping_add_signed(down), at[1].wrapping_add_signed(right)];
            if at[0] >= maze.rows() || at[1] >= maze.columns() {
                return None;
            }
            if maze.codes()[maze.cell(*at)] == code::PORTAL {
                *at = maze.position(maze.portal(maze.cell(*at)).twin);
            }
            Some(*at)
        }))
    }

    /// Where the route begins, then where each move ends: [`Replay::cells`] of a route that is
    /// known to be legal, and often at a fraction of the cost.
    pub fn cells_in(&self, level: &Level) -> Vec<Position> {
        if level.maze.has_things() || level.gravity.is_some() {
            verify(level, self).cells
        } else {
            self.cells(&level.maze).collect()
        }
    }
}

/// Makes any move that a user gives, or says why not, in words that follow "move 3 (R)".
pub(crate) fn play_move(
    game: &Task,
    play: &mut Play,
    Move { walker, direction }: Move,
) -> Result<(), String> {
    let last = game.counters.walkers.len() - 1;
    if game.is_won(&play.state) {
        return Err("comes after the goal was met".to_owned());
    } else if walker > last {
        return Err(format!("is for walker {walker}, but the last walker is {last}"));
    }
    game.step(play, walker, direction).map_err(|fault| match fault {
        Fault::Refused(why) => why.to_owned(),
        Fault::SlideTooLong => "slides past the limit on a slide's length".to_owned(),
    })
}

pub(crate) fn lack(game: &Task, state: &State) -> String {
    let counters = &game.counters;
    let missing = game.wanted.iter().copied().filter(|&kind| counters.gained(state, kind) == 0);
    let mut missing: Vec<String> =
        missing.map(|kind| format!("{:?}", counters.all[kind].name)).collect();
    missing.sort();
    match game.win.as_ref().filter(|win| !counters.holds(state, win)) {
        _ if !missing.is_empty() => {
            format!("the route ends without picking up {}", missing.join(", "))
        }
        Some(win) => {
            let part = win.failing_part(&|part| counters.holds(state, part));
            format!("the route ends while `{}` does not hold", counters.spell(part))
        }
        None => "the route does not end on an exit".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_follow_each_walker_through_portals() {
        let maze: Maze = "@2#2.\n..@.1".parse().unwrap();
        let cells = |moves: &str| moves.parse::<Route>().unwrap().cells(&maze).collect::<Vec<_>>();
        assert_eq!(cells("1:L 0:RR 1:L"), [[1, 2], [1, 1], [0, 3], [0, 4], [1, 0]]);
        assert_eq!(cells(""), [[0, 0]]);
        assert_eq!(cells("DDR"), [[0, 0], [1, 0]]);
        assert!(cells("2:R").is_empty());
    }
}
