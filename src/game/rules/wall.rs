//! Walls. With breaks, so many steps may land on one, and it stays a wall. One on an edge holds.

use crate::game::compiler::Compiler;
use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Bar, Cost, EVERY_WAY, Operator};

pub(super) const WALL: Definition = Definition {
    syntax: Syntax {
        options: &[("side", Form::Sides)],
        at_most_one: Some("wall"),
        ..Syntax::word("wall")
    },
    noun: "a wall",
    compile,
    #[cfg(test)]
    samples: &[
        &["['wall', { key = 'a' }]", "['wall', 'solid', { key = 'b' }]"],
        &["{ wall = true, side = 'right' }", "{ wall = true, side = ['up', 'left'] }"],
        &["{ wall = true, side = ['down', 'left'] }"],
    ],
    ..Definition::FLOOR
};

fn compile(thing: &Thing, compiler: &mut Compiler) -> Operator {
    if compiler.builder.task.breaks > 0 && thing.sides().is_empty() {
        return Operator { cost: Some(Cost::Break), ..Operator::default() };
    }
    let bars_entering = Bar { ways: EVERY_WAY, refusal: "walks into a wall" };
    Operator { bars_entering, ..Operator::default() }
}
