//! Which keys seem to open which doors, and which switches work what.

use std::collections::{BTreeMap, BTreeSet};

use super::line::{hints, label, settings};
use super::role::{self, Role};
use crate::read::map::piece::Piece;

pub(super) struct Locks<'a> {
    /// The properties whose values tie keys to doors: the keys', then the doors'.
    properties: Option<[&'a str; 2]>,
    /// Words that some key and some door both have in their names, such as `red`.
    shared_words: BTreeSet<String>,
}

/// A piece's settings that could name a kind. One with no name is its id.
fn names(piece: &Piece) -> impl Iterator<Item = (&str, &str)> {
    let is_name = |&(name, value): &(&str, &str)| {
        !matches!(value, "" | "true" | "false") && !name.is_empty() && !name.contains('}')
    };
    let id = piece.unique_id.as_deref().filter(|_| piece.is_referenced);
    settings(piece).filter(is_name).chain(id.map(|id| ("", id)))
}

fn own_words(piece: &Piece) -> Vec<String> {
    if piece.title().is_some() { role::words(label(piece)) } else { Vec::new() }
}

/// Keys and doors may also share values by chance, as of their size.
fn is_likely(property: &str) -> bool {
    let hints = ["key", "lock", "col", "type", "kind", "need", "requir"];
    role::words(property).iter().any(|word| hints.iter().any(|hint| word.starts_with(hint)))
}

impl<'a> Locks<'a> {
    pub fn find(pieces: &[&'a Piece]) -> Self {
        let sides = [Role::Key, Role::Door].map(|role| {
            Vec::from_iter(pieces.iter().filter(|piece| hints(piece).first() == Some(&role)))
        });
        let [keys, doors] = sides.each_ref().map(|side| {
            let mut values = BTreeMap::<&str, BTreeSet<&str>>::new();
            for (name, value) in side.iter().flat_map(|piece| names(piece)) {
                values.entry(name).or_default().insert(value);
            }
            values.into_iter().take(32).collect::<Vec<_>>()
        });
        let pairs = keys.iter().flat_map(|key| doors.iter().map(move |door| (key, door)));
        let pairs = pairs
            .filter(|(key, door)| [key.0, door.0].iter().any(|it| it.is_empty() || is_likely(it)));
        let shared =
            pairs.map(|(key, door)| (key.1.intersection(&door.1).count(), [key.0, door.0]));
        let [key_words, door_words] = sides.map(|side| {
            let words = side.into_iter().flat_map(|piece| own_words(piece));
            BTreeSet::from_iter(words.filter(|word| role::hints(word).next().is_none()))
        });
        Self {
            properties: shared.max().filter(|best| best.0 > 0).map(|best| best.1),
            shared_words: &key_words & &door_words,
        }
    }

    /// The property that gives a key or a door its kind, and what the piece has there.
    pub fn setting(&self, piece: &'a Piece) -> Option<(&'a str, &'a str)> {
        let role = *hints(piece).first()?;
        let side = [Role::Key, Role::Door].iter().position(|&side| side == role)?;
        let blanks = settings(piece).filter(|setting| setting.1.is_empty());
        names(piece).chain(blanks).find(|it| Some(it.0) == self.properties.map(|pair| pair[side]))
    }

    /// The same, if that is a kind.
    pub fn property(&self, piece: &'a Piece) -> Option<(&'a str, &'a str)> {
        self.setting(piece).filter(|setting| !setting.1.is_empty())
    }

    /// The word in its name that does so.
    pub fn word(&self, piece: &Piece) -> Option<String> {
        own_words(piece).into_iter().find(|word| self.shared_words.contains(word))
    }
}
