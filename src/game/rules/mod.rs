//! The list of rules. A rule that is listed here is read from legends, played by every command and
//! mixed with every other in the seeded tests.

mod crates;
mod crumble;
mod deadly;
mod door;
mod floor;
mod gate;
mod key;
mod ladder;
mod one_way;
#[cfg(test)]
mod patrol;
mod pit;
mod plate;
mod portal;
mod slide;
mod solid;
mod switch;
mod teleport;
mod wall;

use super::rule::Definition;
use crate::maze::Thing;
use crate::task::Sort;

pub(crate) static RULES: &[Definition] = &[
    Definition::FLOOR,
    floor::START,
    floor::WALKER,
    floor::EXIT,
    floor::UNMODELLED,
    wall::WALL,
    key::KEY,
    door::DOOR,
    one_way::ONE_WAY,
    portal::PORTAL,
    teleport::TELEPORT,
    teleport::LANDING,
    gate::GATE,
    switch::SWITCH,
    plate::PLATE,
    solid::SOLID,
    crates::CRATE,
    pit::PIT,
    crumble::CRUMBLE,
    slide::ICE,
    slide::CONVEYOR,
    deadly::DEADLY,
    floor::SPOT,
    ladder::LADDER,
    ladder::PLATFORM,
    #[cfg(test)]
    patrol::PATROL,
];

/// The rule of a thing, which only a rule's own word can make.
pub(crate) fn definition(word: &str) -> &'static Definition {
    RULES.iter().find(|rule| rule.syntax.word == word).expect("a thing has a rule")
}

/// The names that a thing brings, if conditions can speak of them.
pub(crate) fn names_in(thing: &Thing) -> impl Iterator<Item = (&str, Sort)> {
    definition(thing.word).syntax.names_in(thing)
}
