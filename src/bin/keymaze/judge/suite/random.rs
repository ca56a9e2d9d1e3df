//! Random mazes that are worth a run.
//!
//! Most mazes drawn blindly are settled by a straight walk. These are picked, or bred, so that
//! the keys or the breaks decide the answer.

use crate::judge::Dice;
use crate::judge::case::{Case, EXIT, FLOOR, KEYS, NO_WAY, Problem, START, TRACEABLE, WALL};
use crate::judge::guess::Mistake;

const DRAWS: usize = 60;
const DRAWS_FOR_A_MISTAKE: usize = 4000;

/// A maze that can be traced by hand.
pub fn small(problem: Problem, dice: &mut Dice) -> Case {
    let case = telling(problem, small_size(dice), dice);
    if dice.percent(50) { lengthened(case, dice) } else { case }
}

/// A small maze on which a known mistake gives the wrong answer.
pub fn exposing(mistake: Mistake, problem: Problem, dice: &mut Dice) -> Option<Case> {
    let mut draws = (0..DRAWS_FOR_A_MISTAKE).map(|_| blind(problem, small_size(dice), dice));
    draws.find(|case| mistake.fails(case))
}

/// A maze whose answer would be another if doors were walls, or with one break more or fewer.
pub fn telling(problem: Problem, size: [usize; 2], dice: &mut Dice) -> Case {
    let wants_no_way = dice.percent(15);
    let tells = |case: &Case| {
        let answer = case.answer();
        let mut other = case.clone();
        if problem.has_keys() {
            let doors = other.cells.iter_mut().filter(|cell| cell.is_ascii_uppercase());
            doors.for_each(|door| *door = if wants_no_way { FLOOR } else { WALL });
        } else {
            other.breaks = if wants_no_way { case.breaks + 1 } else { case.breaks - 1 };
        }
        (answer == NO_WAY) == wants_no_way && other.answer() != answer
    };
    let found = (0..DRAWS).map(|_| blind(problem, size, dice)).find(tells);
    found.unwrap_or_else(|| blind(problem, size, dice))
}

/// Changes one or two cells at a time, and keeps each change that does not shorten the route.
fn lengthened(mut case: Case, dice: &mut Dice) -> Case {
    let mut answer = case.answer();
    for _ in 0..dice.pick(&[40, 80, 200]) {
        let Some(changed) = mutated(&case, dice).legal() else { continue };
        let changed_answer = changed.answer();
        if changed_answer >= answer {
            (case, answer) = (changed, changed_answer);
        }
    }
    case
}

/// The case with a small change, which may make it illegal.
pub fn mutated(case: &Case, dice: &mut Dice) -> Case {
    let mut case = case.clone();
    let [one, other] = [(); 2].map(|()| dice.below(case.area()));
    match dice.below(if case.problem.has_keys() { 5 } else { 3 }) {
        0 => case.cells.swap(one, other),
        1 => case.cells[one] = FLOOR,
        2 => case.cells[one] = WALL,
        3 => case.cells[one] = dice.pick(b"abcdefABCDEF"),
        _ => {
            let key = dice.pick(KEYS);
            (case.cells[one], case.cells[other]) = (key, key.to_ascii_uppercase());
        }
    }
    case
}

pub fn breaks(problem: Problem, dice: &mut Dice) -> usize {
    dice.between(*problem.breaks().start(), *problem.breaks().end())
}

fn small_size(dice: &mut Dice) -> [usize; 2] {
    let short = dice.pick(&[2, 3, 3, 4, 4, 5, 5]);
    let long = dice.between(short.max(4), (TRACEABLE / short).min(10));
    if dice.percent(50) { [short, long] } else { [long, short] }
}

fn blind(problem: Problem, size: [usize; 2], dice: &mut Dice) -> Case {
    let walls = dice.pick(if problem.has_keys() { &[0, 10, 20, 30] } else { &[35, 45, 55, 70] });
    let mut case = Case::from_fn(problem, size, |_| if dice.percent(walls) { WALL } else { FLOOR });
    if problem.has_keys() {
        furnish(&mut case, dice);
    }
    let breaks = dice.between(1, (size[0] + size[1]) * walls / 200 + 1);
    case.with_breaks(breaks).legal().expect("a start and an exit were put down")
}

/// Puts each piece on a cell of its own, for as long as there are cells.
pub fn scatter(cells: &mut [u8], pieces: Vec<u8>, dice: &mut Dice) {
    let mut free: Vec<usize> = (0..cells.len()).collect();
    for piece in pieces.into_iter().take(free.len()) {
        cells[free.swap_remove(dice.below(free.len()))] = piece;
    }
}

fn furnish(case: &mut Case, dice: &mut Dice) {
    let (kinds, first) = (dice.between(1, KEYS.len().min(case.area() / 4)), dice.below(KEYS.len()));
    let kinds: Vec<u8> = KEYS.iter().cycle().skip(first).take(kinds).copied().collect();
    let mut pieces = vec![START, EXIT];
    pieces.extend(dice.percent(25).then_some(EXIT));
    pieces.extend(&kinds);
    pieces.extend((0..dice.pick(&[0, 1, kinds.len()])).map(|_| dice.pick(&kinds)));
    let doors = dice.between(kinds.len(), case.area() / 3);
    pieces.extend((0..doors).map(|_| dice.pick(&kinds).to_ascii_uppercase()));

    scatter(&mut case.cells, pieces, dice);
    // Doors round an exit make the keys matter even on open ground.
    if let Some(exit) = case.find(EXIT).filter(|_| dice.percent(60)) {
        for way in 0..4 {
            if let Some(cell) = case.neighbour(exit, way).filter(|&cell| case.cells[cell] == FLOOR)
            {
                case.cells[cell] = dice.pick(&kinds).to_ascii_uppercase();
            }
        }
    }
}
