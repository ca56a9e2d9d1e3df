//! The rules of play: which apply ([`Rules`]), to which maze ([`Level`]), and the task that this
//! compiles to. Each rule is one file in `rules`, and nothing below this folder knows its name.

mod compile;
mod compiled;
mod compiler;
pub(crate) mod gravity;
mod level;
mod options;
mod question;
mod replay;
mod room_graph;
mod rule;
pub(crate) mod rules;
mod syntax;
mod wide_doors;

pub(crate) use compile::compile;
pub(crate) use compiled::{Compiled, Game};
pub use level::Level;
pub(crate) use options::Selection;
pub use options::{Rules, Tricks};
pub use question::{Quantity, Question};
pub use replay::{Replay, ReplayVerdict, verify};
pub(crate) use replay::{lack, play_move};
pub use room_graph::{Passage, Room, RoomGraph};
pub(crate) use rule::View;
pub(crate) use syntax::{Form, Syntax, Vocabulary};
pub(crate) use wide_doors::wide_doors;

pub(crate) use crate::task::Sort;
