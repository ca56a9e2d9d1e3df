//! What happens in a move.

use super::{Cell, CounterId, Direction};

/// One thing that a move did. A move lists them in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    /// The walker went to the next cell. Each after a move's first is part of a slide.
    Moved {
        from: Cell,
        to: Cell,
        way: Direction,
    },
    /// The walker used this cell from the next one, and stayed.
    Used(Cell),
    /// By the rule with this word.
    Jumped {
        from: Cell,
        to: Cell,
        by: &'static str,
    },
    /// A key that changes nothing, as the second of a kind that nothing counts, is not reported.
    Took {
        cell: Cell,
        kind: CounterId,
    },
    /// So many keys were spent on a door, which stays open.
    Opened {
        cell: Cell,
        kind: CounterId,
        cost: u64,
    },
    Switched {
        cell: Cell,
        name: CounterId,
        on: bool,
    },
    Pushed {
        from: Cell,
        to: Cell,
    },
    /// The thing with this word was broken, filled or the like, as the verb says of the walker.
    Changed {
        cell: Cell,
        thing: &'static str,
        verb: &'static str,
    },
    /// What the walker met on this cell put the level back in its first state.
    Restarted(Cell),
    /// The slide will never end, so no move can follow.
    Looped,
}
