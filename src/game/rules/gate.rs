//! Gates: entered only while a condition holds. One spends nothing, and can always be left.

use crate::game::compiler::Compiler;
use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Guard, Operator, Told};

pub(super) const GATE: Definition = Definition {
    syntax: Syntax {
        options: &[("side", Form::Sides)],
        ..Syntax::table(&[("gate", Form::Condition)])
    },
    noun: "a gate",
    compile,
    #[cfg(test)]
    samples: &[
        &["{ gate = 'a >= 2' }", "{ key = 'a' }", "{ key = 'a' }"],
        &["{ gate = 'all a' }", "{ gate = 'a or b' }", "{ key = 'a' }"],
        &["{ gate = 'not a' }", "{ gate = 'b and not all *' }"],
        &["{ gate = 'a', side = ['right', 'up'] }", "{ gate = 'not b', side = 'left' }"],
        &["{ gate = 'a' }", "{ gate = 'b', side = ['left', 'right'], crates = false }"],
    ],
    ..Definition::FLOOR
};

fn compile(thing: &Thing, compiler: &mut Compiler) -> Operator {
    let condition = thing.condition().expect("a gate has a condition");
    let refusal = format!("enters a gate while `{condition}` does not hold");
    let guard = Guard { condition: compiler.condition(condition), refusal, told: Told::Gate };
    Operator { guard: Some(guard), ..Operator::default() }
}
