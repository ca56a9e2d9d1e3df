//! The number that a puzzle asks for.

use super::{fewest_steps, solve};
use crate::base::without_limits;
use crate::game::{Game, Quantity};
use crate::maze::code;
use crate::prove::spaces::RelaxedPlay;
use crate::{Answer, Level, Limits, Replay, verify};

/// `Unsolvable` where the puzzle wants its words for "no way". Without a puzzle it is the steps.
pub fn number(level: &Level, limits: &Limits) -> Answer<u64> {
    let question = level.question.unwrap_or_default();
    let number = match question.quantity {
        Quantity::ItemsInReach => return Answer::Solved(items_in_reach(level)),
        Quantity::Breaks => {
            solve(level, limits).map(|route| (route.steps(), verify(level, &route).breaks))
        }
        Quantity::Steps | Quantity::Cells => fewest_steps(level, limits).map(|steps| (steps, 0)),
    };
    match number.map(|(steps, breaks)| question.number(steps, breaks)) {
        Answer::Solved(None) => Answer::Unsolvable,
        answer => answer.map(Option::unwrap_or_default),
    }
}

/// Words to follow a winning route's steps, where those are not all that was asked.
pub fn remark(level: &Level, &Replay { steps, breaks, .. }: &Replay) -> String {
    let question = level.question.unwrap_or_default();
    let plural = |count| if count == 1 { "" } else { "s" };
    let walls =
        level.minimises_breaks.then(|| format!(", breaking {breaks} wall{}", plural(breaks)));
    let answer = match (question.quantity, question.number(steps, breaks)) {
        (_, None) => format!(", which is too late, so the answer is {}", question.no_way),
        (Quantity::Cells, Some(cells)) => {
            format!(" over {cells} cell{}, so the answer is {cells}", plural(cells))
        }
        (Quantity::Breaks, _) => format!(", so the answer is {breaks}"),
        _ => String::new(),
    };
    walls.unwrap_or_default() + &answer
}

/// The relaxed flood is exact where keys are kept and every step can be taken back, and the reader
/// allows nothing else with this question.
pub(crate) fn items_in_reach(level: &Level) -> u64 {
    let (maze, game) = (&level.maze, Game::unlimited(level));
    let reach = without_limits(|budget| RelaxedPlay::new(&game, &game.start, budget));
    let item = maze.kind_named(Quantity::ITEM_KIND).map(|kind| code::KEY + kind);
    let items = maze.keys.iter().filter(|&&cell| Some(maze.codes()[cell]) == item);
    items.filter(|&&cell| reach.is_reached[cell]).count() as u64
}
