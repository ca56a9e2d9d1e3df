//! JSON as TOML's tree of values with their places, so that one reader serves both.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use crate::base::error::quoted;
use crate::read::legend::Value;
use crate::{Error, Place};

/// A graph nests five deep.
const MOST_NESTED: usize = 8;

/// An object's entries, with any that repeat.
struct Entries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Entries<'a> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub(super) fn parse(text: &str) -> Result<Value<'_>, Error> {
    let root = serde_json::from_str(text).map_err(|error| {
        let line_start: usize =
            text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let cause = error.to_string();
        Error::new(format!(
            "the graph is not valid JSON: {}",
            cause.split(" at line ").next().unwrap_or_default()
        ))
        .with_place(Place::in_text(text, line_start + error.column().saturating_sub(1)))
    })?;
    value(text, root, 0)
}

fn value<'a>(text: &'a str, raw: &'a RawValue, depth: usize) -> Result<Value<'a>, Error> {
    let (raw, start) = (raw.get(), raw.get().as_ptr().addr() - text.as_ptr().addr());
    let fault = |message: String| Error::new(message).with_place(Place::in_text(text, start));
    let invalid = |error: serde_json::Error| fault(format!("the graph is not valid JSON: {error}"));
    let value = match raw.as_bytes()[0] {
        b'{' | b'[' if depth > MOST_NESTED => return Err(fault("this is nested too deep".into())),
        b'{' => {
            let mut table = DeTable::new();
            for (key, item) in serde_json::from_str::<Entries>(raw).map_err(invalid)?.0 {
                let key = value(text, key, depth)?;
                let (span, DeValue::String(name)) = (key.span(), key.into_inner()) else {
                    continue;
                };
                let twice = || format!("{} is given twice", quoted(&name));
                if table
                    .insert(Spanned::new(span.clone(), name.clone()), value(text, item, depth + 1)?)
                    .is_some()
                {
                    return Err(Error::new(twice()).with_place(Place::in_text(text, span.start)));
                }
            }
            DeValue::Table(table)
        }
        b'[' => {
            let mut array = DeArray::new();
            for item in serde_json::from_str::<Vec<&RawValue>>(raw).map_err(invalid)? {
                array.push(value(text, item, depth + 1)?);
            }
            DeValue::Array(array)
        }
        b'"' if !raw.contains('\\') => DeValue::String(DeString::from(&raw[1..raw.len() - 1])),
        b'"' => DeValue::String(serde_json::from_str::<String>(raw).map_err(invalid)?.into()),
        // Nothing there is an empty list of things.
        b'n' => DeValue::Array(DeArray::new()),
        _ => DeValue::parse(raw).map_err(|_| fault("expected a whole number".into()))?.into_inner(),
    };
    Ok(Spanned::new(start..start + raw.len(), value))
}

/// As in `["passages"][3]`.
pub(super) fn path_to(value: &Value, offset: usize) -> String {
    let holds = |item: &Value| item.span().contains(&offset);
    let inner = match value.get_ref() {
        DeValue::Table(table) => table
            .iter()
            .find(|it| holds(it.1))
            .map(|(key, item)| (crate::base::quoted_room(key.get_ref()), item)),
        DeValue::Array(list) => {
            (0..).zip(list).find(|it| holds(it.1)).map(|it| (format!("{}", it.0), it.1))
        }
        _ => None,
    };
    inner.map_or(String::new(), |(step, item)| format!("[{step}]{}", path_to(item, offset)))
}
