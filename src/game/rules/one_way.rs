//! One-way tiles: left only along the arrow, and never entered against it.

use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::task::{Bar, Direction, EVERY_WAY, Operator};

pub(super) const ONE_WAY: Definition = Definition {
    syntax: Syntax {
        at_most_one: Some("one-way tile"),
        ..Syntax::table(&[("one_way", Form::Direction)])
    },
    noun: "a one-way tile",
    compile: |thing, _| arrow(thing.direction().expect("a one-way tile has a direction")),
    #[cfg(test)]
    samples: &[
        &["{ one_way = 'right' }", "{ one_way = 'up' }"],
        &["{ one_way = 'down' }", "{ one_way = 'left' }"],
    ],
    ..Definition::FLOOR
};

fn arrow(way: Direction) -> Operator {
    let (leaves, enters) = (
        "leaves a one-way tile other than along its arrow",
        "enters a one-way tile against its arrow",
    );
    Operator {
        bars_leaving: Bar { ways: EVERY_WAY ^ way.bit(), refusal: leaves },
        bars_entering: Bar { ways: way.opposite().bit(), refusal: enters },
        ..Operator::default()
    }
}
