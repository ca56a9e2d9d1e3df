//! A legend's text, and errors that point into it.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::base::error::quoted;
use crate::read::names::{Role, Typed};
use crate::{Error, Goal, Place};

pub(in crate::read) type Key<'a> = Spanned<DeString<'a>>;
pub(in crate::read) type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Clone, Copy)]
pub(in crate::read) struct Source<'a>(pub &'a str);

/// The entries as they stand in the file, so that the first fault is the one reported.
pub(in crate::read) fn in_order<'t, 'a>(
    table: &'t DeTable<'a>,
) -> Vec<(&'t Key<'a>, &'t Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// The items of a list, or else the value itself.
pub(in crate::read) fn items<'v, 'a>(value: &'v Value<'a>) -> &'v [Value<'a>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
}

/// The value as an integer, if it is one that fits the type.
pub(in crate::read) fn integer<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    let integer = value.get_ref().as_integer()?;
    i128::from_str_radix(integer.as_str(), integer.radix()).ok()?.try_into().ok()
}

impl Source<'_> {
    pub fn place<T>(self, at: &Spanned<T>) -> Place {
        Place::in_text(self.0, at.span().start)
    }

    /// The place of a byte of a string, or of the string if escapes hide where that is.
    pub fn place_in(self, string: &Value, offset: usize) -> Place {
        let (span, text) = (string.span(), string.get_ref().as_str().unwrap_or_default());
        let start = self.0[span.clone()].find(text).map_or(0, |start| start + offset);
        Place::in_text(self.0, span.start + start.max(usize::from(text.is_empty())))
    }

    pub fn typed<T>(self, role: Role, name: &str, at: &Spanned<T>) -> Typed {
        Typed { role, name: name.to_owned(), option: None, offset: at.span().start }
    }

    pub fn fault<T>(self, at: &Spanned<T>, message: impl Into<String>) -> Error {
        Error::new(message).with_place(self.place(at))
    }

    pub fn unknown_setting(self, key: &Key, help: &str) -> Error {
        self.fault(key, format!("unknown setting {}", quoted(key.get_ref()))).with_help(help)
    }

    /// Refuses a draft's `"?"`. The draft has the choices in a comment beside it.
    pub fn answered(self, value: &Value, choices: impl FnOnce() -> String) -> Result<(), Error> {
        if value.get_ref().as_str() != Some("?") {
            return Ok(());
        }
        let rest = self.0[value.span().end..].lines().next().unwrap_or_default();
        let choices =
            rest.split_once("  # ").map_or_else(choices, |(_, comment)| comment.to_owned());
        let others = match self.0.matches("= \"?\"").count() {
            ..=1 => String::new(),
            all => format!(", one of {all}"),
        };
        Err(self
            .fault(value, format!("the legend has an open question{others}"))
            .with_help(format!("put an answer in its place: {choices}")))
    }

    pub fn flag(self, value: &Value) -> Result<bool, Error> {
        self.answered(value, || "true or false".to_owned())?;
        value.get_ref().as_bool().ok_or_else(|| self.fault(value, "expected `true` or `false`"))
    }

    pub fn name<'v>(self, value: &'v Value) -> Result<&'v str, Error> {
        let name = value.get_ref().as_str().filter(|name| !name.is_empty());
        name.ok_or_else(|| self.fault(value, "expected a name in quotes"))
    }

    pub fn goal(self, value: &Value) -> Result<Goal, Error> {
        self.name(value)?.parse().map_err(|error: Error| error.with_place(self.place(value)))
    }

    pub fn table<'v, 'a>(self, value: &'v Value<'a>) -> Result<&'v DeTable<'a>, Error> {
        value.get_ref().as_table().ok_or_else(|| self.fault(value, "expected a table"))
    }
}
