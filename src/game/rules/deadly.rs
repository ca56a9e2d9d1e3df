//! Deadly cells: a move that arrives on one ends in the level's first state.

use crate::game::rule::Definition;
use crate::game::syntax::Syntax;
use crate::task::Operator;

pub(super) const DEADLY: Definition = Definition {
    syntax: Syntax::word("deadly"),
    noun: "a deadly tile",
    compile: |_, _| Operator { restarts: true, ..Operator::default() },
    #[cfg(test)]
    samples: &[&["'deadly'"], &["'deadly'", "['deadly', { key = 'a' }]", "{ one_way = 'right' }"]],
    ..Definition::FLOOR
};
