//! Doors. One needs its cost in keys in hand. If they are consumable it spends them, and stays open.

use crate::game::compiler::Compiler;
use crate::game::rule::Definition;
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Cost, Field, Formula, Guard, Operator, Sort, Test, Told, Until};

pub(super) const DOOR: Definition = Definition {
    syntax: Syntax {
        options: &[("cost", Form::Number), ("side", Form::Sides)],
        at_most_one: Some("door"),
        names: Some(Sort::Kind),
        ..Syntax::table(&[("door", Form::Name)])
    },
    noun: "a door",
    compile,
    #[cfg(test)]
    samples: &[
        &["{ door = 'a', cost = 2 }", "{ key = 'a' }", "{ key = 'a' }"],
        &["[{ door = 'a' }, { key = 'b' }]", "{ door = 'b', crates = false }"],
        &[
            "{ door = 'a', side = ['left', 'down'] }",
            "{ door = 'a', side = 'right' }",
            "{ key = 'a' }",
        ],
        &["[{ door = 'a', side = ['left', 'up'] }, { door = 'a' }]", "{ key = 'a' }"],
    ],
    ..Definition::FLOOR
};

fn compile(thing: &Thing, compiler: &mut Compiler) -> Operator {
    let (name, cost) = (thing.name(), thing.number("cost").unwrap_or(1));
    let kind = compiler.builder.counter(name, Sort::Kind);
    let refusal = match cost {
        1 => format!("enters a door with no key {name:?} in hand"),
        _ => format!("enters a door with fewer than {cost} keys {name:?} in hand"),
    };
    let condition = Formula::Test(Test::AtLeast(kind, cost));
    let guard = Some(Guard { condition, refusal, told: Told::Door });
    if compiler.consumable.get(kind) != Some(&true) {
        return Operator { guard, ..Operator::default() };
    }
    Operator {
        guard,
        cost: Some(Cost::Keys(kind, cost)),
        until: Some(Until::Paid),
        shared_flag: shared_flag(thing, compiler).unwrap_or_default(),
        ..Operator::default()
    }
}

/// A reader gives the doors on edges or passages that are one object the same `object` number.
fn shared_flag(thing: &Thing, compiler: &mut Compiler) -> Option<Field> {
    let whole = if let Some(object) = thing.number("object") {
        (true, object)
    } else if compiler.wide_doors.0.is_empty() || !thing.sides().is_empty() {
        return None;
    } else {
        let cell = compiler.cell();
        (false, compiler.wide_doors.head(cell)? as u64)
    };
    Some(*compiler.door_flags.entry(whole).or_insert_with(|| compiler.builder.field(1)))
}
