//! The tests of a legend's `[[match]]` table.

use std::borrow::Cow;

use super::piece::Piece;

/// What a test looks at.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::read) enum Subject {
    Layer,
    Class,
    Name,
    Value,
    Property(String),
    Referenced,
}

impl Subject {
    pub(super) fn of<'p>(&self, piece: &'p Piece) -> Option<Cow<'p, [String]>> {
        let one = std::slice::from_ref;
        Some(match self {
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
