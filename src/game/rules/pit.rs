//! Pits: no walker enters one, unless its condition holds. A crate fills it, and both are gone.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::task::{Formula, Guard, Operator, Told, Until};

pub(super) const PIT: Definition = Definition {
    syntax: Syntax {
        options: &[("unless", Form::Condition)],
        at_most_one: Some("pit"),
        ..Syntax::word("pit")
    },
    noun: "a pit",
    compile: |thing, compiler| {
        let condition = compiler.condition_of(thing).unwrap_or(Formula::Or(Vec::new()));
        let guard = Guard { condition, refusal: "walks into a pit".into(), told: Told::ByItsNoun };
        Operator { guard: Some(guard), until: Some(Until::Filled), ..Operator::default() }
    },
    #[cfg(test)]
    samples: &[
        &["'pit'", "'crate'"],
        &["{ pit = true, unless = 'a' }", "{ pit = true, unless = 'not b' }"],
    ],
    ..Definition::FLOOR
};
