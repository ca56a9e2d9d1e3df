//! The number that a puzzle asks for.

use super::{fewest_steps, solve};
use crate::game::Quantity;
use crate::maze::code;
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

/// One flood, in which a shut door waits for its key. That is exact where keys are kept and every
/// step can be taken back, and the reader allows nothing else with this question.
pub(crate) fn items_in_reach(level: &Level) -> u64 {
    let (maze, codes) = (&level.maze, level.maze.codes());
    let item = maze.kind_named(Quantity::ITEM_KIND).map(|kind| code::KEY + kind);
    let (mut held, mut items) = (level.held, 0);
    let (mut pending, mut waiting) = (maze.starts.clone(), Vec::new());
    let mut is_seen = vec![false; codes.len()];
    while let Some(cell) = pending.pop() {
        let tile = codes[cell];
        let kind = if tile >= code::KEY { code::kind_bit(tile) & !held } else { 0 };
        if kind != 0 && code::is_door(tile) {
            waiting.push(cell);
            continue;
        } else if kind != 0 {
            held |= kind;
            pending.append(&mut waiting);
        }
        items += u64::from(Some(tile) == item);
        let is_open = |&next: &usize| ![code::WALL, code::OUTSIDE].contains(&codes[next]);
        let around = maze.neighbours(cell).into_iter().filter(is_open);
        pending.extend(around.filter(|&next| !std::mem::replace(&mut is_seen[next], true)));
    }
    items
}
