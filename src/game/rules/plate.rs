//! Plates: pressed while a walker or a crate is on them, or only the one that `by` names. The count
//! is of those of one name.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::Value;
use crate::task::{Operator, Sensor, Sort};

pub(super) const PLATE: Definition = Definition {
    syntax: Syntax {
        options: &[("by", Form::Choice(&["crate", "walker"]))],
        at_most_one: Some("plate"),
        names: Some(Sort::Plate),
        ..Syntax::table(&[("plate", Form::Name)])
    },
    noun: "a plate",
    compile: |thing, compiler| {
        let counter = compiler.builder.counter(thing.name(), Sort::Plate);
        let is_pressed_by = |who| thing.get("by").is_none_or(|by| *by == Value::Choice(who));
        let (walkers, crates) = (is_pressed_by("walker"), is_pressed_by("crate"));
        Operator { sensor: Some(Sensor { counter, walkers, crates }), ..Operator::default() }
    },
    #[cfg(test)]
    samples: &[
        &["{ plate = 'p' }", "{ gate = 'p' }", "{ plate = 'p' }"],
        &["{ plate = 'p' }", "'crate'", "{ gate = 'all p' }"],
        &["['crate', { plate = 'p' }]", "{ gate = 'not p' }"],
        &["{ plate = 'p', by = 'crate' }", "'crate'", "{ gate = 'p' }"],
        &["['crate', { plate = 'p', by = 'walker' }]", "{ gate = 'p' }"],
    ],
    ..Definition::FLOOR
};
