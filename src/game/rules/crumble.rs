//! Crumbling floor: once a walker has stepped off it, nothing can step or be pushed onto it.

use crate::game::rule::{Definition, View};
use crate::game::syntax::Syntax;
use crate::task::{Operator, Until};

pub(super) const CRUMBLE: Definition = Definition {
    syntax: Syntax::word("crumble"),
    noun: "crumbling floor",
    view: Some(View::Above),
    compile: |_, _| Operator {
        until: Some(Until::Left("steps onto floor that has crumbled")),
        ..Operator::default()
    },
    #[cfg(test)]
    samples: &[&["'crumble'", "'crumble'"]],
    ..Definition::FLOOR
};
