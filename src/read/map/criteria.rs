//! The tests of a legend's `[[match]]` table.

use std::borrow::Cow;

use super::piece::Piece;

/// What a test looks at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::read) enum Subject {
    Map,
    Group,
    Layer,
    Class,
    Name,
    Tileset,
    Tile,
    Value,
    Collides,
    Referenced,
    Property(String),
}

impl Subject {
    /// All but a property, by their words in a legend.
    pub const WORDS: [(&str, Self); 10] = [
        ("map", Self::Map),
        ("group", Self::Group),
        ("layer", Self::Layer),
        ("class", Self::Class),
        ("name", Self::Name),
        ("tileset", Self::Tileset),
        ("tile", Self::Tile),
        ("value", Self::Value),
        ("collides", Self::Collides),
        ("referenced", Self::Referenced),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.into_iter().find(|entry| entry.0 == word).map(|entry| entry.1)
    }

    pub(super) fn of<'p>(&self, piece: &'p Piece) -> Option<Cow<'p, [String]>> {
        let one = std::slice::from_ref;
        Some(match self {
            Self::Map => one(&piece.map).into(),
            Self::Group if piece.group.is_empty() => return None,
            Self::Group => one(&piece.group).into(),
            Self::Tileset => one(&piece.tile.as_ref()?.0).into(),
            Self::Tile => vec![piece.tile.as_ref()?.1.to_string()].into(),
            Self::Collides => vec![piece.collides.to_string()].into(),
            Self::Layer => one(&piece.layer).into(),
            Self::Class => one(&piece.class).into(),
            Self::Name => one(&piece.name).into(),
            Self::Value => vec![piece.value?.to_string()].into(),
            Self::Property(name) => piece.properties.get(name)?.values[..].into(),
            Self::Referenced => vec![piece.is_referenced.to_string()].into(),
        })
    }
}

/// Each test passes if any of its patterns fits any value of its subject.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Criteria(pub Vec<(Subject, Vec<String>)>);

/// If a text fits a pattern, what the pattern's last `*` stood for.
pub(in crate::read) fn fit<'t>(pattern: &str, text: &'t str) -> Option<Option<&'t str>> {
    let Some((start, rest)) = pattern.split_once('*') else {
        return (pattern == text).then_some(None);
    };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let text = text.strip_prefix(start)?.strip_suffix(end)?;
    middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)).map(Some)
}

impl Criteria {
    /// Whether `$1` has one meaning: one test has `*`s, one in each of its patterns.
    pub fn has_one_star(&self) -> bool {
        let mut starred = self.0.iter().filter(|test| test.1.iter().any(|text| text.contains('*')));
        let is_single = |pattern: &String| pattern.matches('*').count() == 1;
        starred.next().is_some_and(|test| test.1.iter().all(is_single)) && starred.next().is_none()
    }

    /// If a piece passes every test, what `$1` stands for.
    pub(super) fn pass(&self, piece: &Piece) -> Option<Vec<String>> {
        let mut stars = Vec::new();
        for (subject, patterns) in &self.0 {
            let values = subject.of(piece)?;
            let fits = |value| patterns.iter().find_map(|pattern| fit(pattern, value));
            let mut fitting = values.iter().map(String::as_str).filter_map(fits).peekable();
            fitting.peek()?;
            stars.extend(fitting.flatten().map(str::to_owned));
        }
        Some(stars)
    }
}
