//! What editing a level needs to know of it, beyond its [`Design`].

use crate::base::{Budget, Stop};
use crate::check::Design;
use crate::game::wide_doors;
use crate::maze::{Thing, code};
use crate::task::{Cell, WideDoors};
use crate::{Level, RoomGraph, Tile};

pub(crate) trait Editable: Design {
    /// Whether a spot stays under its key. A grid's legend seldom has a symbol for the two.
    const KEEPS_SPOTS: bool;

    /// Whether a cell of its task is one of its places.
    fn is_place(&self, cell: Cell) -> bool;

    /// Whether a thing may be put there.
    fn has_room(&self, place: Cell) -> bool;

    /// Not where that would take away what the level is about.
    fn may_wall_off(&self, place: Cell) -> bool;

    fn wide_doors(&self, _: &mut Budget) -> Result<WideDoors, Stop> {
        Ok(WideDoors::default())
    }

    /// The places of each thing with this word that could be built from one.
    fn footings(&self, _foot: Cell, _word: &str) -> Vec<Vec<Cell>> {
        Vec::new()
    }

    /// Whether a condition's name is that of a kind of key, which the level may lack.
    fn is_kind(&self, name: &str) -> bool;

    /// Whether a shuffle leaves the keys of a kind where they are.
    fn is_fixed(&self, kind: &str) -> bool;

    fn put_key(things: &mut Vec<Thing>, key: Thing) {
        things.retain(|thing| Self::KEEPS_SPOTS || thing.word != "spot");
        things.push(key);
    }
}

/// Whether the spots among some things, if there are any, allow a key of this kind.
pub(super) fn takes_key(things: &[Thing], kind: &str) -> bool {
    let mut spots = things.iter().filter(|thing| thing.word == "spot").peekable();
    spots.peek().is_none() || spots.any(|spot| ["", kind].contains(&spot.name()))
}

pub(super) fn has(things: &[Thing], word: &str) -> bool {
    things.iter().any(|thing| thing.is(word))
}

impl Editable for Level {
    const KEEPS_SPOTS: bool = false;

    fn is_place(&self, cell: Cell) -> bool {
        self.maze.codes()[cell] != code::OUTSIDE && self.is_between_floors.get(cell) != Some(&true)
    }

    fn has_room(&self, place: Cell) -> bool {
        self.maze.tile_at(place) == Tile::Floor
    }

    fn may_wall_off(&self, place: Cell) -> bool {
        let things = self.things(place);
        let kept = ["start", "walker", "exit", "key", "portal", "landing", "wall"];
        !kept.iter().any(|word| has(&things, word))
    }

    fn wide_doors(&self, budget: &mut Budget) -> Result<WideDoors, Stop> {
        wide_doors(self, budget)
    }

    fn footings(&self, foot: Cell, word: &str) -> Vec<Vec<Cell>> {
        super::footings::on(self, foot, word)
    }

    fn is_kind(&self, name: &str) -> bool {
        self.is_kind(name)
    }

    fn is_fixed(&self, kind: &str) -> bool {
        self.fixed.iter().any(|fixed| fixed == kind)
    }
}

impl Editable for RoomGraph {
    const KEEPS_SPOTS: bool = true;

    fn is_place(&self, cell: Cell) -> bool {
        cell > 0
    }

    fn has_room(&self, place: Cell) -> bool {
        place < self.first_passage()
    }

    fn may_wall_off(&self, place: Cell) -> bool {
        let things = self.things(place);
        !self.has_room(place) && !["wall", "key", "switch"].iter().any(|word| has(&things, word))
    }

    fn is_kind(&self, name: &str) -> bool {
        self.rules.switches.iter().all(|switch| switch.0 != name)
    }

    fn is_fixed(&self, kind: &str) -> bool {
        self.rules.fixed.iter().any(|fixed| fixed == kind)
    }
}
