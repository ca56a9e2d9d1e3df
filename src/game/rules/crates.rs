//! Crates: a step onto one pushes it one cell on.

use crate::game::rule::{Definition, View};
use crate::game::syntax::Syntax;
use crate::task::Operator;

pub(super) const CRATE: Definition = Definition {
    syntax: Syntax { at_most_one: Some("crate"), ..Syntax::word("crate") },
    noun: "a crate",
    view: Some(View::Above),
    compile: |_, _| Operator { is_crate: true, ..Operator::default() },
    #[cfg(test)]
    samples: &[&["'crate'"], &["'crate'", "'crate'"]],
    ..Definition::FLOOR
};
