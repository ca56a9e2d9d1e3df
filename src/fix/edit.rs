//! The changes that a repair is made of.

use std::fmt;

use crate::base::quoted_room;
use crate::maze::Thing;
use crate::{Passage, Position, RoomGraph};

/// A sort of edit, from the one that changes a level least. As text they are spelt like `move-key`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum EditAction {
    /// Moves a key to an empty floor cell, or to a spot if the level has any.
    MoveKey,
    /// Puts a key on such a cell.
    AddKey,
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

impl EditAction {
    pub(super) const ALL: [Self; 8] = [
        Self::MoveKey,
        Self::AddKey,
        Self::OpenWall,
        Self::RemoveArrow,
        Self::WallOff,
        Self::RemoveCrate,
        Self::RemoveDoor,
        Self::RemoveGate,
    ];

    /// The word of the thing that it adds, moves or takes away.
    pub(super) fn word(self) -> &'static str {
        ["key", "key", "wall", "one_way", "wall", "crate", "door", "gate"][self as usize]
    }
}

impl fmt::Display for EditAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SPELLINGS: [&str; 8] = [
            "move-key",
            "add-key",
            "open-wall",
            "remove-arrow",
            "wall-off",
            "remove-crate",
            "remove-door",
            "remove-gate",
        ];
        f.pad(SPELLINGS[*self as usize])
    }
}

/// One change to a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// What is done.
    pub action: EditAction,
    /// Where. A key that is moved goes from the first to the second.
    pub cells: Vec<Position>,
    /// In a room graph, these stand in place of `cells`. A key goes to the last room.
    pub rooms: Vec<usize>,
    /// Likewise.
    pub passages: Vec<usize>,
    /// The kind of the key or door, if it is about one.
    pub kind: Option<String>,
}

impl Edit {
    /// Of no place yet.
    pub(super) fn new(action: EditAction, kind: Option<&str>) -> Self {
        let (cells, rooms, passages) = Default::default();
        Self { action, cells, rooms, passages, kind: kind.map(str::to_owned) }
    }

    pub(super) fn touches(&self, other: &Self) -> bool {
        self.cells.iter().any(|cell| other.cells.contains(cell))
            || self.passages.iter().any(|passage| other.passages.contains(passage))
    }

    /// In words, with the names of its rooms.
    pub(crate) fn spell_in(&self, graph: &RoomGraph) -> String {
        let room = |&room: &usize| quoted_room(&graph.rooms[room].name);
        let passage = |&index: &usize| {
            let Passage { from, to, .. } = &graph.passages[index];
            format!("passage {index} ({} to {})", room(from), room(to))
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

    fn spell_at(&self, places: &[String]) -> String {
        let (kind, at) = (self.kind.as_deref().unwrap_or_default(), &places[0]);
        match self.action {
            EditAction::MoveKey => {
                format!("move key \"{kind}\" from {at} to {}", places[1])
            }
            EditAction::AddKey => format!("add a key \"{kind}\" at {at}"),
            EditAction::OpenWall => format!("open the wall at {at}"),
            EditAction::RemoveArrow => format!("turn the one-way tile at {at} into floor"),
            EditAction::WallOff => format!("wall off {at}"),
            EditAction::RemoveDoor => format!("remove the door \"{kind}\" at {at}"),
            EditAction::RemoveCrate | EditAction::RemoveGate => {
                format!("remove the {} at {at}", self.action.word())
            }
        }
    }
}

pub(super) fn takes_key(things: &[Thing], kind: &str) -> bool {
    let mut spots = things.iter().filter(|thing| thing.word == "spot").peekable();
    spots.peek().is_none() || spots.any(|spot| ["", kind].contains(&spot.name()))
}
