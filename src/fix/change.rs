//! An edit as the search holds it, and the level that it gives.

use std::collections::BTreeMap;

use super::edit::{Edit, EditAction};
use super::editable::{Editable, has, takes_key};
use crate::base::error::quoted;
use crate::game::rules::names_in;
use crate::maze::Thing;
use crate::task::{Cell, Test};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Change {
    pub action: EditAction,
    /// What is moved goes from the first to the second.
    pub places: Vec<Cell>,
    /// What it adds, moves or takes away.
    pub thing: Thing,
}

impl Change {
    /// The edits of a repair share no cell and no passage. A room may get several things.
    pub fn clashes_with<L: Editable>(&self, other: &Self, level: &L) -> bool {
        let is_shared = |place: &Cell| other.places.contains(place);
        self.places.iter().any(|it| is_shared(it) && !(L::KEEPS_SPOTS && level.has_room(*it)))
    }

    /// `None` if it is not allowed after all.
    pub fn made_in<L: Editable>(&self, level: &L) -> Option<L> {
        let Self { action, places, thing } = self;
        let mut changes = BTreeMap::from_iter(places.iter().map(|&it| (it, level.things(it))));
        let mut moved = vec![thing.clone()];
        if action.moves() {
            let things = changes.get_mut(&places[0])?;
            things.remove(things.iter().position(|it| it == thing)?);
            // A lever that stands by itself goes whole.
            if thing.word == "switch" && things.iter().all(|it| it.is("solid") || it.is("floor")) {
                moved.append(things);
            }
        }
        for (_, things) in changes.iter_mut().filter(|it| !action.moves() || *it.0 != places[0]) {
            match action {
                EditAction::MoveKey | EditAction::AddKey if !takes_key(things, thing.name()) => {
                    return None;
                }
                EditAction::MoveKey | EditAction::AddKey => L::put_key(things, thing.clone()),
                EditAction::MoveSwitch | EditAction::MoveTeleport => things.append(&mut moved),
                EditAction::AddLadder | EditAction::AddPlatform => things.push(thing.clone()),
                EditAction::WallOff if empties_a_condition(level, places[0]) => return None,
                EditAction::WallOff => {
                    // A passage keeps its way.
                    things.retain(|it| L::KEEPS_SPOTS && ["one_way", "trick"].contains(&it.word));
                    things.push(thing.clone());
                }
                EditAction::OpenWall => things.retain(|it| it.word != "wall"),
                // The tiles of a wide door may differ in their costs.
                EditAction::RemoveDoor if thing.is("door") => things.retain(|it| !it.is("door")),
                _ => things.retain(|it| it != thing),
            }
        }
        level.with(&changes)
    }

    pub fn edit<L: Editable>(&self, level: &L) -> Edit {
        let Self { action, places, thing } = self;
        let (cells, rooms, passages) = level.locate(places);
        let mut noun = match (thing.word, thing.condition()) {
            (word, Some(condition)) => format!("{word} `{condition}`"),
            ("switch", _) => {
                let names = names_in(thing).map(|it| quoted(it.0));
                format!("the switch for {}", Vec::from_iter(names).join(", "))
            }
            (word, _) if thing.name().is_empty() => word.to_owned(),
            (word, _) => format!("{word} {}", quoted(thing.name())),
        };
        if !thing.sides().is_empty() {
            let sides = thing
                .sides()
                .iter()
                .map(|side| ["upper", "lower", "left", "right"][*side as usize]);
            noun += &format!(" on the {} edge", Vec::from_iter(sides).join(" and "));
        }
        let kind = matches!(thing.word, "key" | "door").then(|| thing.name().to_owned());
        Edit { action: *action, cells, rooms, passages, kind, thing: thing.to_string(), noun }
    }
}

/// Whether a place has the last plate or switch that some `all NAME` counts.
fn empties_a_condition(level: &impl Editable, place: Cell) -> bool {
    let names = |place| {
        let things = level.things(place);
        let names = things.iter().filter(|it| it.word != "door");
        let names = names.flat_map(names_in);
        Vec::from_iter(names.map(|it| it.0.to_owned()))
    };
    let things = level.things(place);
    (has(&things, "plate") || has(&things, "switch"))
        && level.conditions().flat_map(|it| it.0.tests()).any(|test| {
            matches!(test.0, Test::All(name) if names(place).contains(name)
                && !level.furnished().any(|other| other != place && names(other).contains(name)))
        })
}
