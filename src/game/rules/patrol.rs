//! A rule that only the tests have. It is all hook, so it shows that such a rule is exact at once.
//!
//! A patrol walks its column. After every other step, no walker or crate may be in that column.

use crate::game::rule::{Definition, View};
use crate::game::syntax::Syntax;
use crate::task::Operator;

pub(super) const PATROL: Definition = Definition {
    syntax: Syntax { at_most_one: Some("patrol"), ..Syntax::word("patrol") },
    noun: "a patrol",
    view: Some(View::Above),
    compile: |_, compiler| {
        let (maze, cell) = (compiler.maze(), compiler.cell());
        let column: Vec<_> =
            (0..maze.rows()).map(|row| maze.cell([row, maze.position(cell)[1]])).collect();
        let is_near = compiler.builder.field(1);
        Operator {
            hook: Some(Box::new(move |task, play, _, _| {
                play.state.add(is_near, 1);
                let (counters, state) = (&task.counters, &play.state);
                let is_taken =
                    |&cell: &_| counters.has_walker(state, cell) || counters.has_crate(state, cell);
                if state.has(is_near) && column.iter().any(is_taken) {
                    return Err("is seen by a patrol");
                }
                Ok(())
            })),
            ..Operator::default()
        }
    },
    samples: &[&["'patrol'"], &["'patrol'", "'crate'"]],
    ..Definition::FLOOR
};
