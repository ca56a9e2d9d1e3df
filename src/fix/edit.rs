//! The changes that a repair is made of.

use std::fmt;

use crate::game::Sort;
use crate::game::rules::definition;
use crate::maze::Thing;
use crate::task::Test;
use crate::{Level, Position};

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
    /// Turns a one-way tile into floor.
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
    /// The kind of the key or door, if it is about one.
    pub kind: Option<String>,
}

impl Edit {
    /// `None` if the result is no level, as with a sixty-fifth kind; has an `all` of nothing; or
    /// has a key on a spot for other kinds.
    pub(super) fn applied_to(&self, before: &Level) -> Option<Level> {
        let (mut level, word) = (before.clone(), self.action.word());
        let cells: Vec<_> = self.cells.iter().map(|&position| level.maze.cell(position)).collect();
        let kind = self.kind.as_deref();
        let is_it =
            |thing: &Thing| thing.word == word && kind.is_none_or(|kind| thing.name() == kind);
        if word == "key" && !takes_key(before.maze.stack(cells[cells.len() - 1]), kind?) {
            return None;
        }
        let mut moved =
            kind.filter(|_| self.action == EditAction::AddKey).map(|kind| Thing::named(word, kind));
        let change = |_, things: &mut Vec<Thing>| match (self.action, things.iter().position(is_it))
        {
            (EditAction::WallOff, _) => *things = vec![Thing::new(word)],
            (EditAction::MoveKey, Some(key)) => moved = Some(things.remove(key)),
            (EditAction::MoveKey | EditAction::AddKey, _) => {
                things.retain(|thing| thing.word != "spot");
                things.extend(moved.take());
            }
            _ => things.retain(|thing| !is_it(thing)),
        };
        level.maze.edit(cells, change).ok()?;
        if empties_a_condition(before, &level) { None } else { Some(level) }
    }

    /// In words, with its cells as `place` names them.
    pub(crate) fn spell(&self, place: &dyn Fn(Position) -> String) -> String {
        let (kind, at) = (self.kind.as_deref().unwrap_or_default(), place(self.cells[0]));
        match self.action {
            EditAction::MoveKey => {
                format!("move key \"{kind}\" from {at} to {}", place(self.cells[1]))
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

fn takes_key(things: &[Thing], kind: &str) -> bool {
    let mut spots = things.iter().filter(|thing| thing.word == "spot").peekable();
    spots.peek().is_none() || spots.any(|spot| ["", kind].contains(&spot.name()))
}

/// Whether the last thing that some `all NAME` counts is gone. No edit takes a key away.
fn empties_a_condition(before: &Level, after: &Level) -> bool {
    let has = |level: &Level, name: &str| {
        let things = level.maze.placed_things();
        let mut names = things.flat_map(|(_, it)| definition(it.word).syntax.names_in(it));
        names.any(|(other, sort)| other == name && sort != Sort::Kind)
    };
    let mut tests = after.conditions().flat_map(|condition| condition.0.tests());
    tests.any(|test| matches!(test.0, Test::All(name) if has(before, name) && !has(after, name)))
}
