//! The changes that a repair is made of.

use std::fmt;
use std::str::FromStr;

use crate::base::quoted_room;
use crate::{Error, Passage, Position, RoomGraph};

/// A sort of edit, from the one that changes a level least. As text they are spelt like `move-key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EditAction {
    /// Moves a key to an empty floor cell, or to a spot if the level has any.
    MoveKey,
    /// Puts a key on such a cell.
    AddKey,
    /// Moves a lever, or any other switch, to an empty floor cell or another room.
    MoveSwitch,
    /// Moves a teleport, a landing or one end of a portal to an empty floor cell.
    MoveTeleport,
    /// In a side view, puts a ladder on some empty cells, from the ground up.
    AddLadder,
    /// In a side view, puts a platform on an empty cell.
    AddPlatform,
    /// Turns a wall into floor.
    OpenWall,
    /// Turns a one-way tile into floor, or lets a passage lead both ways.
    RemoveArrow,
    /// Turns a cell into a wall. It had no start, exit, key or end of a jump.
    WallOff,
    /// Takes a crate away.
    RemoveCrate,
    /// Takes a door away: every tile of it, if it opens as one.
    RemoveDoor,
    /// Takes a gate away.
    RemoveGate,
}

/// Each action with its spelling, and the word of the thing that it adds, moves or takes away.
const ACTIONS: [(EditAction, &str, &str); 12] = [
    (EditAction::MoveKey, "move-key", "key"),
    (EditAction::AddKey, "add-key", "key"),
    (EditAction::MoveSwitch, "move-switch", "switch"),
    (EditAction::MoveTeleport, "move-teleport", "teleport"),
    (EditAction::AddLadder, "add-ladder", "ladder"),
    (EditAction::AddPlatform, "add-platform", "platform"),
    (EditAction::OpenWall, "open-wall", "wall"),
    (EditAction::RemoveArrow, "remove-arrow", "one_way"),
    (EditAction::WallOff, "wall-off", "wall"),
    (EditAction::RemoveCrate, "remove-crate", "crate"),
    (EditAction::RemoveDoor, "remove-door", "door"),
    (EditAction::RemoveGate, "remove-gate", "gate"),
];

impl EditAction {
    /// Every action, in order.
    pub const ALL: &[Self] = &{
        let (mut all, mut at) = ([Self::MoveKey; ACTIONS.len()], 0);
        while at < all.len() {
            all[at] = ACTIONS[at].0;
            at += 1;
        }
        all
    };

    pub(super) fn word(self) -> &'static str {
        ACTIONS[self as usize].2
    }

    pub(super) fn moves(self) -> bool {
        matches!(self, Self::MoveKey | Self::MoveSwitch | Self::MoveTeleport)
    }
}

impl fmt::Display for EditAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ACTIONS[*self as usize].1)
    }
}

impl FromStr for EditAction {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        ACTIONS.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let names = ACTIONS.map(|entry| entry.1).join(", ");
            Error::new(format!("unknown edit {name:?}")).with_help(format!("the edits are {names}"))
        })
    }
}

/// One change to a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// What is done.
    pub action: EditAction,
    /// Where. What is moved goes from the first to the second.
    pub cells: Vec<Position>,
    /// In a room graph, these stand in place of `cells`. What is moved or added goes to the last room.
    pub rooms: Vec<usize>,
    /// Likewise.
    pub passages: Vec<usize>,
    /// The kind of the key or door, if it is about one.
    pub kind: Option<String>,
    /// What it adds, moves or takes away, as a legend writes it. That tells apart several in one place.
    pub thing: String,
    /// The same in words.
    pub(super) noun: String,
}

impl Edit {
    /// In words, with the names of its rooms.
    pub(crate) fn spell_in(&self, graph: &RoomGraph) -> String {
        let room = |&room: &usize| quoted_room(&graph.rooms[room].name);
        let passage = |&index: &usize| {
            let Passage { from, to, .. } = &graph.passages[index];
            format!("the passage from {} to {}", room(from), room(to))
        };
        let places =
            Vec::from_iter(self.passages.iter().map(passage).chain(self.rooms.iter().map(room)));
        match self.action {
            EditAction::OpenWall => format!("open {}", places[0]),
            EditAction::RemoveArrow => format!("let {} lead both ways", places[0]),
            _ => self.spell_at(&places),
        }
    }

    /// In words, with its cells as `place` names them.
    pub(crate) fn spell(&self, place: &dyn Fn(Position) -> String) -> String {
        self.spell_at(&Vec::from_iter(self.cells.iter().take(2).copied().map(place)))
    }

    /// For a picture, which marks the cells and knows no file to name them by.
    #[cfg(feature = "draw")]
    pub(crate) fn spell_in_brief(&self) -> String {
        match self.action.moves() {
            true => format!("move {} between the marked cells", self.noun),
            false => self.spell_at(&["the marked cell".to_owned()]),
        }
    }

    fn spell_at(&self, places: &[String]) -> String {
        let (noun, at) = (&self.noun, &places[0]);
        match self.action {
            action if action.moves() => format!("move {noun} from {at} to {}", places[1]),
            EditAction::AddLadder if self.cells.len() > 1 => {
                format!("add a ladder of {} cells, with its foot at {at}", self.cells.len())
            }
            EditAction::AddKey | EditAction::AddLadder | EditAction::AddPlatform => {
                format!("add a {noun} at {at}")
            }
            EditAction::OpenWall => format!("open the wall at {at}"),
            EditAction::RemoveArrow => format!("turn the one-way tile at {at} into floor"),
            EditAction::WallOff => format!("wall off {at}"),
            _ => format!("remove the {noun} at {at}"),
        }
    }
}
