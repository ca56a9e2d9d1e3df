//! Solids, such as a chest or a lever in a wall: used from the next cell, while the walker stays.

use crate::game::rule::Definition;
use crate::game::syntax::Syntax;
use crate::task::Operator;

pub(super) const SOLID: Definition = Definition {
    syntax: Syntax::word("solid"),
    noun: "a solid",
    compile: |_, _| Operator { is_solid: true, ..Operator::default() },
    #[cfg(test)]
    samples: &[
        &["['solid', { door = 'a' }, { key = 'b' }]", "['solid', 'exit']"],
        &["['solid', { toggle = 's' }]", "{ gate = 's' }"],
    ],
    ..Definition::FLOOR
};
