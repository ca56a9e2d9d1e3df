//! What the pieces of a line mean, if their own words leave no doubt, or else what they may mean.

use std::collections::BTreeSet;

use super::line::{Tests, hints, label, settings};
use super::locks::Locks;
use super::role::{self, EXIT, FLOOR, Role, START, WALL};
use super::spelling::{string, variable};
use crate::Direction;
use crate::read::map::piece::Piece;

/// The role of a piece whose every word and property is accounted for.
pub(super) fn settled<'a>(piece: &'a Piece, tests: &Tests, locks: &Locks<'a>) -> Option<Role> {
    let (tie, word) = (locks.property(piece), locks.word(piece));
    let is_solid =
        |(name, value): &(&str, &str)| *value == "true" && role::named(name, None) == Some(WALL);
    let flag = settings(piece).find(is_solid).filter(|_| piece.title().is_none());
    let role = role::named(flag.map_or(label(piece), |flag| flag.0), word.as_deref())?;
    // Whatever else a player has, it begins there.
    let is_plain = role == START
        || piece.properties.keys().all(|name| [tie, flag].iter().flatten().any(|it| it.0 == name));
    let is_sure = match role {
        Role::Key | Role::Door => tie.is_some() != word.is_some(),
        // One value of an IntGrid may well be water, or a door.
        WALL | FLOOR if piece.is_int_grid => !piece.class.is_empty(),
        WALL | FLOOR => word.is_none() && (role == WALL || !piece.collides),
        // Even its layer may say that an exit is locked.
        EXIT if hints(piece).iter().any(|hint| matches!(hint, Role::Door | Role::Key)) => false,
        _ => word.is_none() && piece.title().is_some(),
    };
    let is_alone = !piece.is_referenced || tie.is_some_and(|tie| tie.0.is_empty());
    // A name such as "locked" says more than the class does.
    let is_unanimous = role::hints(&piece.name).all(|hint| hint == role);
    let is_tested = tests.name.is_some() || piece.name.is_empty() || !piece.class.is_empty();
    (is_plain && is_sure && is_alone && is_unanimous && is_tested).then_some(role)
}

/// A piece's first property that refers to objects.
fn link(piece: &Piece) -> Option<String> {
    piece.properties.iter().find(|entry| entry.1.is_reference).map(|entry| variable(entry.0))
}

/// A key's or a door's kind as a legend spells it, and as it is for this piece.
pub(super) fn kind<'a>(piece: &'a Piece, locks: &Locks<'a>) -> (String, Option<String>) {
    match locks.property(piece) {
        Some(("", _)) => (string("$id"), None),
        Some((name, _)) if piece.properties[name].is_reference => (variable(name), None),
        Some((name, value)) => (variable(name), Some(value.to_owned())),
        None => {
            let kind = locks.word(piece).unwrap_or_else(|| "key".to_owned());
            (string(&kind), Some(kind))
        }
    }
}

pub(super) fn spell<'a>(role: Role, piece: &'a Piece, locks: &Locks<'a>) -> String {
    let table = |word: &str, value: String| format!("{{ {word} = {value} }}");
    match role {
        Role::Plain(word) => string(word),
        Role::Unmodelled(word) => table("unmodelled", string(word)),
        Role::Key => table("key", kind(piece, locks).0),
        Role::Door => table("door", kind(piece, locks).0),
        Role::Switch => table("on", link(piece).unwrap_or_else(|| string("$id"))),
        Role::Teleport => table("teleport", link(piece).unwrap_or_else(|| string("NAME"))),
        Role::Directed(word) => {
            let way =
                |text| Direction::ALL.into_iter().find(|way| role::has_word(text, way.name()));
            let setting =
                settings(piece).find(|it| way(it.1).is_some_and(|way| way.name() == it.1));
            let own = string(way(label(piece)).map_or("DIRECTION", Direction::name));
            table(word, setting.map_or(own, |setting| variable(setting.0)))
        }
    }
}

/// What a piece may mean, the likeliest first.
pub(super) fn choices<'a>(piece: &'a Piece, locks: &Locks<'a>, is_side_view: bool) -> Vec<String> {
    let (mut hints, mut choices) = (hints(piece), Vec::new());
    if is_side_view {
        hints.retain(|role| {
            !matches!(
                role,
                Role::Plain("crate" | "ice" | "crumble" | "pit") | Role::Directed("conveyor")
            )
        });
        let mut own = Vec::from_iter(role::from_the_side(label(piece)));
        // A whole layer of platforms is more likely the ground.
        own.sort_by_key(|&role| piece.class.is_empty() && role != role::WALL);
        hints.splice(..0, own);
    }
    let is_tied = locks.property(piece).is_some();
    if hints.contains(&EXIT) && (hints.contains(&Role::Door) || hints.contains(&Role::Key)) {
        choices.push(format!("{{ door = {}, exit = true }}", kind(piece, locks).0));
    } else if piece.is_referenced && !is_tied && !hints.contains(&Role::Switch) {
        let word = if hints.contains(&Role::Teleport) { "landing" } else { "gate" };
        choices.push(format!("{{ {word} = \"$id\" }}"));
    } else if let Some(link) = link(piece).filter(|_| !is_tied && hints.contains(&Role::Door)) {
        choices.push(format!("{{ gate = {link} }}"));
    }
    choices.extend(hints.iter().take(2).map(|&role| spell(role, piece, locks)));
    choices.extend([if piece.is_object() { "ignore" } else { "floor" }, "wall"].map(string));
    let mut seen = BTreeSet::new();
    choices.retain(|choice| seen.insert(choice.clone()));
    choices
}
