//! Ice and conveyors: a walker who arrives slides on, on ice the same way and on a conveyor its way.

use crate::game::compiler::Compiler;
use crate::game::rule::{Definition, View};
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Carry, Operator};

const UNLESS: &[(&str, Form)] = &[("unless", Form::Condition)];

pub(super) const ICE: Definition = Definition {
    syntax: Syntax { options: UNLESS, ..Syntax::word("ice") },
    noun: "ice",
    view: Some(View::Above),
    compile,
    #[cfg(test)]
    samples: &[
        &["'ice'", "'ice'", "'ice'", "'ice'"],
        &["{ ice = true, unless = 'a' }", "['ice', { key = 'b' }]", "'ice'"],
    ],
    ..Definition::FLOOR
};

pub(super) const CONVEYOR: Definition = Definition {
    syntax: Syntax {
        options: UNLESS,
        at_most_one: Some("conveyor"),
        ..Syntax::table(&[("conveyor", Form::Direction)])
    },
    noun: "a conveyor",
    view: Some(View::Above),
    compile,
    #[cfg(test)]
    samples: &[
        &[
            "{ conveyor = 'right' }",
            "{ conveyor = 'left' }",
            "{ conveyor = 'down' }",
            "{ conveyor = 'up' }",
        ],
        &["{ conveyor = 'left', unless = 'a' }", "{ conveyor = 'up', unless = 'not b' }"],
    ],
    ..Definition::FLOOR
};

fn compile(thing: &Thing, compiler: &mut Compiler) -> Operator {
    let carry = Carry { way: thing.direction(), unless: compiler.condition_of(thing) };
    Operator { carry: Some(carry), ..Operator::default() }
}
