//! The one error type: bad input, with its place and cause.

use std::fmt;

use super::place::{Origin, Place};
pub(crate) use super::words::quoted;
use super::words::quoted_room;

/// Bad input: a maze, legend, route, rule or request that cannot be used.
///
/// A search that reaches a limit is no error; its answer is [`Unknown`](crate::Unknown).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    place: Option<Place>,
    position: Option<[usize; 2]>,
    origin: Option<Origin>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Unless the name is among them, the help gives the one that is most like it.
    pub(crate) fn with_nearest<'a>(self, name: &str, names: impl Iterator<Item = &'a str>) -> Self {
        let start = |text: &str| text.chars().take(200).collect::<String>().to_lowercase();
        let gap = |other: &&str| (*other != name, strsim::levenshtein(&start(name), &start(other)));
        match names.min_by_key(gap) {
            Some(nearest) if nearest != name => {
                self.with_help(format!("the nearest name is {}", quoted_room(nearest)))
            }
            _ => self,
        }
    }

    pub(crate) fn with_place(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn with_position(mut self, position: [usize; 2]) -> Self {
        self.0.position = Some(position);
        self
    }

    pub(crate) fn with_origin(mut self, origin: Origin) -> Self {
        self.0.origin = Some(origin);
        self
    }

    /// Adds to the origin, if there is one.
    pub(crate) fn in_origin(mut self, add: impl FnOnce(&mut Origin)) -> Self {
        self.0.origin.as_mut().map(add);
        self
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The cure, where one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where in the text the fault lies, if the input was text.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// The `[row, column]` of the cell at fault, if there is one.
    pub fn position(&self) -> Option<[usize; 2]> {
        self.0.position
    }

    /// Where the fault lies, if the input was a [`Map`](crate::Map). It may be in another file
    /// than the map's own.
    pub fn origin(&self) -> Option<&Origin> {
        self.0.origin.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(origin) = self.origin() {
            let line = origin.place.map(|place| format!("line {}", place.line));
            let parts = [origin.file.clone(), line.unwrap_or_default(), origin.to_string()];
            let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            return write!(f, "{}: {}", parts.join(", "), self.message());
        }
        match (self.place(), self.position()) {
            (Some(Place { line, column }), _) => write!(f, "line {line}, column {column}: ")?,
            (None, Some([row, column])) => write!(f, "cell [{row}, {column}]: ")?,
            (None, None) => {}
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
