//! One thing as it appears at one moment.

use std::rc::Rc;

use super::colour::Colour;
use crate::task::{Direction, Ways};

/// What a thing is to a picture. A cell's things are drawn and listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Role {
    /// It fills the cell, and the cell's other things lie in it.
    Container,
    /// It may be shut, and the story says when the route goes through it.
    Barrier,
    /// The story says when the route jumps by it.
    Jump,
    Object,
    /// It lies under the route.
    Ground,
}

/// All that the icon and the text of a thing can depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Look {
    /// That of its rule.
    pub word: &'static str,
    pub role: Role,
    /// A letter or a number for its name or its condition, if it has one.
    pub label: Rc<str>,
    pub colour: Colour,
    pub way: Option<Direction>,
    /// The edges of its cell that it is on, if it is not inside.
    pub sides: Ways,
    pub cost: u64,
    /// It has been taken, opened, filled or otherwise used up.
    pub is_used: bool,
    /// Walkers now cross it as if it were floor.
    pub is_open: bool,
    /// It names a switch that is on.
    pub is_on: bool,
}

impl Look {
    pub fn is_passable(&self) -> bool {
        self.is_used || self.is_open
    }
}
