//! Things that are floor to walk on: starts, exits, spots, and what the rules do not cover.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::task::Operator;

pub(super) const START: Definition =
    Definition { syntax: Syntax::word("start"), ..Definition::FLOOR };

pub(super) const WALKER: Definition =
    Definition { syntax: Syntax::word("walker"), ..Definition::FLOOR };

pub(super) const EXIT: Definition = Definition {
    syntax: Syntax::word("exit"),
    noun: "an exit",
    compile: |_, compiler| Operator {
        is_exit: compiler.builder.task.needs_exit,
        ..Operator::default()
    },
    #[cfg(test)]
    samples: &[
        &["['exit', { key = 'a' }]"],
        &["{ exit = true, crates = false }", "{ crates = false }"],
    ],
    ..Definition::FLOOR
};

/// Where `fix` may put a key: of any kind, or of those that the cell's spots name.
pub(super) const SPOT: Definition = Definition {
    syntax: Syntax { is_bare: true, ..Syntax::table(&[("spot", Form::Names)]) },
    #[cfg(test)]
    samples: &[&["'spot'", "{ spot = ['a', 'b'] }"]],
    ..Definition::FLOOR
};

/// It stands for an enemy, say, and `check` warns of it.
pub(super) const UNMODELLED: Definition = Definition {
    syntax: Syntax::table(&[("unmodelled", Form::Name)]),
    #[cfg(test)]
    samples: &[&["{ unmodelled = 'bat' }"]],
    ..Definition::FLOOR
};
