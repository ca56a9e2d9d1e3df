//! `confetti`: a hall where a sixth of the cells are doors, and keys repeat.

use super::canvas::{Canvas, FLOOR, START, door, key};
use super::flood::exit_in_reach;
use super::{Dice, hall};

/// A sixth of all cells is this percentage of those that are not walls.
const DOORS: usize = 20;

pub(super) fn draw(size: [usize; 2], keys: usize, dice: &mut Dice) -> Option<Canvas> {
    let mut canvas = Canvas::strewn(size, hall::WALLS, dice);
    let mut ground = Vec::new();
    for cell in 0..canvas.len() {
        match canvas[cell] {
            FLOOR if dice.percent(DOORS) => canvas[cell] = door(dice.below(keys)),
            FLOOR => ground.push(cell),
            _ => {}
        }
    }
    for copy in 0..keys.max((size[0] + size[1]) / 4) {
        let kind = if copy < keys { copy } else { dice.below(keys) };
        canvas.drop_on(&ground, key(kind), dice)?;
    }
    let start = canvas.lock_exit(keys);
    canvas[start] = START;
    exit_in_reach(&canvas, start).then_some(canvas)
}
