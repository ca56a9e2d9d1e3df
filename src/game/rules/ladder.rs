//! What bears a walker in a side view. A ladder also holds one, and a platform is entered from any
//! side but its top.

use crate::game::compiler::Compiler;
use crate::game::rule::{Definition, View};
use crate::game::syntax::{Form, Syntax};
use crate::maze::Thing;
use crate::task::{Bar, Direction, Operator};

pub(super) const LADDER: Definition = Definition {
    syntax: Syntax::word("ladder"),
    noun: "a ladder",
    view: Some(View::Side),
    compile: |_, _| Operator { bears: true, holds: true, ..Operator::default() },
    ..Definition::FLOOR
};

pub(super) const PLATFORM: Definition = Definition {
    syntax: Syntax { options: &[("drop", Form::Flag)], ..Syntax::word("platform") },
    noun: "a platform",
    view: Some(View::Side),
    compile: platform,
    ..Definition::FLOOR
};

fn platform(thing: &Thing, compiler: &mut Compiler) -> Operator {
    let has_ladder = compiler.maze().stack(compiler.at.0).iter().any(|it| it.word == "ladder");
    let ways = if has_ladder || thing.has_flag("drop", true) { 0 } else { Direction::Down.bit() };
    let bars_entering = Bar { ways, refusal: "drops through a platform" };
    Operator { bears: true, bars_entering, ..Operator::default() }
}
