//! Switches: each arrival, or with `once` only the first, turns some names off, on, and over.

use crate::game::compiler::Compiler;
use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Effect, Operator, Sort, Until};

pub(super) const SWITCH: Definition = Definition {
    syntax: Syntax {
        fields: &[("off", Form::Names), ("on", Form::Names), ("toggle", Form::Names)],
        is_bare: false,
        options: &[("once", Form::Flag)],
        names: Some(Sort::Switch),
        ..Syntax::word("switch")
    },
    noun: "a switch",
    compile,
    #[cfg(test)]
    samples: &[
        &["{ toggle = 's' }", "{ gate = 's' }", "{ gate = 'not s' }"],
        &["{ toggle = ['s', 'z'] }", "{ toggle = 'z' }", "{ gate = 's and not z' }"],
        &["{ on = 's', off = 'z', once = true }", "{ on = 'z', off = 's' }", "{ gate = 's' }"],
        &["{ on = 's' }", "{ gate = 's' }", "{ on = 'z', once = true }", "{ gate = 'all z' }"],
        &["{ on = 's' }", "{ toggle = 'z' }", "{ gate = 's' }", "{ gate = 'z' }"],
        &["{ on = 's' }", "{ gate = 'not s' }", "{ toggle = 'z', once = true }"],
    ],
    ..Definition::FLOOR
};

fn compile(thing: &Thing, compiler: &mut Compiler) -> Operator {
    let mut effects = Vec::new();
    for (field, value) in [("off", Some(false)), ("on", Some(true)), ("toggle", None)] {
        for name in thing.names(field) {
            let id = compiler.builder.counter(name, Sort::Switch);
            effects.push(value.map_or(Effect::Toggle(id), |value| Effect::Set(id, value)));
        }
    }
    let until = thing.has_flag("once", true).then_some(Until::Arrival);
    Operator { effects, until, ..Operator::default() }
}
