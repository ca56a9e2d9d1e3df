//! Which pieces share a line of a draft, and the tests that tell them from the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::locks::Locks;
use super::role::{self, Role};
use crate::read::map::piece::Piece;

/// With more than so many, the names, the tiles or the values of a property share one line.
pub(super) const MOST_APART: usize = 16;

/// A table's tests, but for a list of tiles. They sort so that no table hides a later one.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tests<'a> {
    /// The layer, if there is no class to go by.
    pub layer: Option<&'a str>,
    pub class: Option<&'a str>,
    /// How many tests follow.
    rank: Reverse<usize>,
    pub name: Option<String>,
    pub tileset: Option<&'a str>,
    /// The one tile, or else the value, that it is for.
    pub number: Option<u32>,
    pub collides: bool,
    pub has: BTreeMap<&'a str, &'a str>,
    pub referenced: bool,
}

/// Each property of a piece that has one value, with that value.
pub(super) fn settings(piece: &Piece) -> impl Iterator<Item = (&str, &str)> {
    let singles = piece.properties.iter().filter(|(_, property)| property.values.len() == 1);
    singles.map(|(name, property)| (name.as_str(), property.values[0].as_str()))
}

/// What says most plainly what a piece is.
pub(super) fn label(piece: &Piece) -> &str {
    [&piece.class, &piece.name].into_iter().find(|it| !it.is_empty()).unwrap_or(&piece.layer)
}

/// The roles that a piece may have, the likeliest first. Its class outweighs its properties, so a
/// door that `needsKey` is no key.
pub(super) fn hints(piece: &Piece) -> Vec<Role> {
    let own = role::hints(&piece.class).chain(role::hints(&piece.name));
    let of_settings = settings(piece).flat_map(|(name, value)| match value {
        "true" => Vec::from_iter(role::hints(name)),
        "false" if role::has_word(name, "passable walkable") => vec![role::WALL],
        _ if is_word(value) => Vec::from_iter(role::hints(value)),
        _ => Vec::new(),
    });
    let of_layer =
        piece.collides.then_some(role::WALL).into_iter().chain(role::hints(&piece.layer));
    own.chain(of_settings).chain(of_layer).collect()
}

fn is_word(value: &str) -> bool {
    value.chars().any(char::is_alphabetic) && !value.contains([' ', '*'])
}

fn is_of_locks(text: &str) -> bool {
    role::hints(text).any(|role| matches!(role, Role::Key | Role::Door))
}

/// Whether pieces that differ in a setting may well differ in meaning.
fn may_tell((name, value): (&str, &str)) -> bool {
    match value {
        "true" => true,
        "false" => role::has_word(name, "passable walkable locked"),
        _ => is_word(value) && (role::is_class(name) || is_of_locks(value)),
    }
}

/// `door12` is one of the `door*`.
fn stem(name: &str) -> String {
    match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        stem if stem.is_empty() || stem == name => name.to_owned(),
        stem => format!("{stem}*"),
    }
}

/// How the pieces of one class, or of one layer and no class, differ.
#[derive(Default)]
struct Family<'a> {
    names: BTreeSet<String>,
    numbers: BTreeSet<(Option<&'a str>, Option<u32>)>,
    values: BTreeMap<&'a str, BTreeSet<&'a str>>,
}

fn family(piece: &Piece) -> Tests<'_> {
    match &*piece.class {
        "" => Tests { layer: Some(&piece.layer), ..Tests::default() },
        class => Tests { class: Some(class), ..Tests::default() },
    }
}

/// Its tileset and its id there, or else its value.
pub(super) fn number(piece: &Piece) -> (Option<&str>, Option<u32>) {
    piece.tile.as_ref().map_or((None, piece.value), |(set, id)| (Some(set), Some(*id)))
}

/// The pieces of each line.
pub(super) fn group<'a>(
    pieces: &[&'a Piece],
    locks: &Locks<'a>,
) -> BTreeMap<Tests<'a>, Vec<&'a Piece>> {
    let mut families = BTreeMap::<_, Family>::new();
    for piece in pieces {
        let family = families.entry(family(piece)).or_default();
        family.names.insert(stem(&piece.name));
        family.numbers.insert(number(piece));
        for (name, value) in settings(piece).filter(|&setting| may_tell(setting)) {
            family.values.entry(name).or_default().insert(value);
        }
    }
    // With no objects, the keys and the doors must be among the tiles.
    let (mut lines, is_all_tiles) =
        (BTreeMap::<_, Vec<_>>::new(), !pieces.iter().any(|it| it.is_object()));
    for piece in pieces {
        let tests = tests(piece, &families[&family(piece)], locks, is_all_tiles);
        lines.entry(tests).or_default().push(*piece);
    }
    lines
}

fn tests<'a>(
    piece: &'a Piece,
    others: &Family,
    locks: &Locks<'a>,
    is_all_tiles: bool,
) -> Tests<'a> {
    let mut tests = family(piece);
    for (name, value) in settings(piece).filter(|&setting| may_tell(setting)) {
        let is_rare = others.values[name].len() > MOST_APART && role::hints(value).count() == 0;
        if !is_rare && !piece.properties[name].is_reference {
            tests.has.insert(name, value);
        }
    }
    match locks.setting(piece) {
        Some(("", _)) => tests.referenced = true,
        Some((name, "")) => _ = tests.has.insert(name, ""),
        // Where the property says that the piece is a key at all, it stays as it is.
        Some((name, _)) if is_of_locks(label(piece)) => {
            tests.has.insert(name, "*");
        }
        Some((name, value)) => _ = tests.has.insert(name, value),
        None => tests.referenced = piece.is_referenced,
    }
    let is_telling = role::hints(&piece.name).count() > 0;
    if piece.class.is_empty() {
        let (tileset, number) = number(piece);
        let is_ground = matches!(hints(piece).first(), Some(&(role::WALL | role::FLOOR)));
        let is_apart = is_all_tiles && others.numbers.len() <= MOST_APART && !is_ground;
        let is_wall = role::named(&piece.layer, None) == Some(role::WALL);
        tests.tileset = tileset;
        tests.number = number.filter(|_| piece.is_int_grid || piece.is_object() || is_apart);
        tests.collides = piece.collides && tests.number.is_none() && !is_wall;
        let is_distinct =
            !piece.name.is_empty() && number.is_none() && others.names.len() <= MOST_APART;
        if is_telling || is_distinct {
            tests.name = Some(stem(&piece.name));
        }
    } else if is_telling && role::hints(&piece.class).count() == 0 {
        tests.name = Some(stem(&piece.name));
    }
    let flags = [tests.name.is_some(), tests.tileset.is_some(), tests.number.is_some()];
    let flags = flags.into_iter().chain([tests.collides, tests.referenced]);
    // A `*` fits a blank too.
    let flags = flags.chain([tests.has.values().any(|value| value.is_empty())]);
    tests.rank.0 = tests.has.len() + flags.filter(|&flag| flag).count();
    tests
}
