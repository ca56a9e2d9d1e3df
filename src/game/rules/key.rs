//! Keys. Each tile gives one, or its `count`, once.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::task::{Effect, Operator, Sort, Until};

pub(super) const KEY: Definition = Definition {
    syntax: Syntax {
        options: &[("count", Form::Number)],
        names: Some(Sort::Kind),
        ..Syntax::table(&[("key", Form::Name)])
    },
    noun: "a key",
    compile: |thing, compiler| Operator {
        effects: vec![Effect::Gain(
            compiler.builder.counter(thing.name(), Sort::Kind),
            thing.number("count").unwrap_or(1),
        )],
        until: Some(Until::Arrival),
        ..Operator::default()
    },
    #[cfg(test)]
    samples: &[
        &["{ key = 'a', count = 2 }", "{ gate = 'a >= 2' }"],
        &["{ key = 'a', crates = false }"],
        &["[{ key = 'a' }, { key = 'a' }, { key = 'b' }]"],
    ],
    ..Definition::FLOOR
};
