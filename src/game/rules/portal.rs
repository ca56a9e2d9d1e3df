//! Portals: a step onto one ends on the other of the same name.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::task::Operator;

pub(super) const PORTAL: Definition = Definition {
    syntax: Syntax {
        at_most_one: Some("portal or teleport"),
        ..Syntax::table(&[("portal", Form::Name)])
    },
    noun: "a portal",
    compile: |_, compiler| {
        let twin = compiler.maze().portal(compiler.cell()).twin;
        Operator { jump: Some(twin), ..Operator::default() }
    },
    #[cfg(test)]
    samples: &[&["{ portal = 'p' }", "{ portal = 'p' }"]],
    ..Definition::FLOOR
};
