//! One-way teleports: a step onto one ends on the landing of its name, which is otherwise floor.

use std::collections::BTreeMap;

use crate::Error;
use crate::base::error::quoted;
use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::{Cell, Maze};
use crate::task::Operator;

pub(super) const TELEPORT: Definition = Definition {
    syntax: Syntax {
        at_most_one: Some("portal or teleport"),
        ..Syntax::table(&[("teleport", Form::Name)])
    },
    noun: "a teleport",
    compile: |thing, compiler| Operator {
        jump: compiler.find("landing", thing.name()),
        ..Operator::default()
    },
    validate,
    #[cfg(test)]
    samples: &[
        &["{ landing = 't' }", "{ teleport = 't' }"],
        &["{ landing = 't' }", "{ teleport = 't' }", "{ teleport = 't' }"],
    ],
    ..Definition::FLOOR
};

pub(super) const LANDING: Definition =
    Definition { syntax: Syntax::table(&[("landing", Form::Name)]), ..Definition::FLOOR };

/// A name that has teleports has exactly one landing.
fn validate(maze: &Maze) -> Result<(), Error> {
    if maze.things().all(|thing| thing.word != "teleport") {
        return Ok(());
    }
    let mut landings = BTreeMap::<_, Vec<Cell>>::new();
    for (cell, landing) in maze.placed_things().filter(|thing| thing.1.word == "landing") {
        landings.entry(landing.name()).or_default().push(cell);
    }
    for (cell, teleport) in maze.placed_things().filter(|thing| thing.1.word == "teleport") {
        let (fault, cell) = match landings.get(teleport.name()).map(Vec::as_slice) {
            None => ("no landing", cell),
            Some(&[_, second, ..]) => ("a second landing", second),
            Some(_) => continue,
        };
        return Err(Error::new(format!("teleport {} has {fault}", quoted(teleport.name())))
            .with_help("the teleports of one name all lead to exactly one landing")
            .with_position(maze.position(cell)));
    }
    Ok(())
}
