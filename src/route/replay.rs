//! Replaying a route.

use std::fmt;

use super::{Move, Route};
use crate::game::{Classic, Event, Fault, Game, Level, Play, State};
use crate::maze::{Position, bits, code};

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
    let (mut fault, mut breaks) = (None, 0);
    for (index, step) in route.moves().enumerate() {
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
        breaks += u64::from(
            play.events.iter().any(|it| matches!(it, Event::Changed { thing: "wall", .. })),
        );
    }
    let lack = || {
        (!game.is_won(&play.state)).then(|| (ReplayVerdict::GoalNotMet, lack(&game, &play.state)))
    };
    let (verdict, message) =
        fault.or_else(lack).map_or((ReplayVerdict::Ok, None), |(end, why)| (end, Some(why)));
    Replay { verdict, steps: cells.len() as u64 - 1, message, position, cells, breaks }
}

/// How a replay ends, for the engines' check on themselves.
pub(crate) fn replayed(level: &Level, route: &Route) -> ReplayVerdict {
    match Classic::of(level).and_then(|level| steps_to_win(level, route)) {
        Some(steps) if steps == route.moves().len() => ReplayVerdict::Ok,
        _ => verify(level, route).verdict,
    }
}

/// After how many of its moves a route has won, if it does so legally. Setting up a [`Game`] would
/// take longer than solving such a level.
pub(crate) fn steps_to_win(level: Classic, route: &Route) -> Option<usize> {
    let (level, maze, mut moves) = (level.level(), &level.level().maze, route.moves());
    let (mut walkers, mut found, mut breaks) = (maze.starts.clone(), level.held, level.breaks);
    let mut on_exits = walkers.iter().filter(|&&at| code::is_exit(maze.codes()[at])).count();
    while !level.meets_goal(found, on_exits > 0) {
        let Move { walker, direction } = moves.next()?;
        let at = walkers.get_mut(walker)?;
        on_exits -= usize::from(code::is_exit(maze.codes()[*at]));
        *at = maze.neighbours(*at)[direction as usize];
        let tile = maze.codes()[*at];
        if tile == code::OUTSIDE || code::door_in(tile) & !found != 0 {
            return None;
        }
        breaks = breaks.checked_sub(u64::from(tile == code::WALL))?;
        found |= code::key_in(tile);
        on_exits += usize::from(code::is_exit(tile));
    }
    Some(route.moves().len() - moves.len())
}

/// Makes any move that a user gives, or says why not, in words that follow "move 3 (R)".
pub(crate) fn play_move(
    game: &Game,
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

fn lack(game: &Game, state: &State) -> String {
    let Game { level, counters, .. } = game;
    let missing =
        bits(level.wanted_kinds() & !level.held).filter(|&kind| counters.gained(state, kind) == 0);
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
