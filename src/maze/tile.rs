//! What a cell holds, as users see it.

use super::{Direction, Things};

/// What a cell holds. Kinds of key and pairs of portals go by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile<'a> {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `0`: floor, and the only start.
    Start,
    /// `@`: floor, and the start of one of any number of walkers.
    Walker,
    /// `1`
    Exit,
    /// `a` to `z`: a key of the named kind, picked up on arrival.
    Key(&'a str),
    /// `A` to `Z`: entered only with a key of the named kind. Door `A` has the kind `"a"`.
    Door(&'a str),
    /// A door of the named kind that is also an exit.
    LockedExit(&'a str),
    /// `←` `↑` `→` `↓`: left only along the arrow, and never entered against it.
    OneWay(Direction),
    /// `2` to `9`: a step onto it ends on the other portal of the same name.
    Portal(&'a str),
    /// Anything else that a legend can describe.
    Things(Things<'a>),
}
