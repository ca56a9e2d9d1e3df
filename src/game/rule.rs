//! What a rule is: how a legend spells it, and the operator that it compiles to.

use super::compiler::Compiler;
use super::syntax::Syntax;
use crate::base::Error;
use crate::maze::{Maze, Thing};
use crate::task::Operator;

/// How a level is seen: as a floor plan, or with gravity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    Above,
    Side,
}

/// A rule's line in the list of rules.
pub(crate) struct Definition {
    pub syntax: Syntax,
    /// As in "steps onto a one-way tile".
    pub noun: &'static str,
    /// The only view in which it is defined.
    pub view: Option<View>,
    /// The fields `side` and `crates`, which several rules have, are filled in afterwards.
    pub(super) compile: fn(&Thing, &mut Compiler) -> Operator,
    /// Refuses a maze in which its things make no sense.
    pub validate: fn(&Maze) -> Result<(), Error>,
    /// For the seeded tests: sets of meanings, one of which is strewn over a level.
    #[cfg(test)]
    pub samples: &'static [&'static [&'static str]],
}

impl Definition {
    pub(super) const FLOOR: Self = Self {
        syntax: Syntax::word("floor"),
        noun: "floor",
        view: None,
        compile: |_, _| Operator::default(),
        validate: |_| Ok(()),
        #[cfg(test)]
        samples: &[],
    };

    pub fn check_view(&self, view: View) -> Result<(), Error> {
        let word = self.syntax.word;
        match self.view.filter(|&own| own != view) {
            None => Ok(()),
            Some(View::Side) => Err(Error::new(format!("\"{word}\" is for side views"))
                .with_help("a grid is one if its legend has `gravity = true`")),
            Some(View::Above) => Err(Error::new(format!(
                "\"{word}\" is not defined under gravity"
            ))
            .with_help(format!(
                "write {{ unmodelled = \"{word}\" }}, or the thing that is most like it"
            ))),
        }
    }
}
