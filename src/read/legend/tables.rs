//! The `[[match]]` tables, which say what the pieces of an editor's map mean.
//!
//! A table's `is` is read once with stand-ins for its `$NAME`s, to find its faults, and again for
//! each piece with that piece's properties.

use toml::de::{DeTable, DeValue};

use super::condition::Fill;
use super::meaning::Meanings;
use super::source::{Source, Value, in_order, integer, items};
use crate::Error;
use crate::maze::Thing;
use crate::read::map::criteria::{Criteria, Subject};
use crate::read::map::variables::{Part, parts};
use crate::read::map::{ARRIVALS, offset};
use crate::read::names::{Role, Typed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::read) struct Table {
    pub criteria: Criteria,
    /// None for "ignore". A name with a `$` is as it is written.
    pub things: Vec<Thing>,
    pub has_variables: bool,
    pub replaces: bool,
    /// What parts the names in a property that has several.
    pub separator: Option<String>,
    /// A direction, or rows and columns, as they are written.
    pub offset: Vec<String>,
    /// Whether directions turn with the piece, if the table says.
    pub turns: Option<bool>,
}

/// The names in their tests are added to `typed`.
pub(super) fn read<'a>(
    source: Source<'a>,
    root: &DeTable<'a>,
    list: &Value<'a>,
    typed: &mut Vec<Typed>,
) -> Result<Vec<Table>, Error> {
    let fault = || source.fault(list, "expected a list of tables").with_help("write `[[match]]`");
    let items = list.get_ref().as_array().ok_or_else(fault)?;
    items.iter().map(|item| table(source, root, item, typed)).collect()
}

fn table<'a>(
    source: Source<'a>,
    root: &DeTable<'a>,
    item: &Value<'a>,
    typed: &mut Vec<Typed>,
) -> Result<Table, Error> {
    let (mut tests, mut is, mut replaces) = (Vec::new(), None, false);
    let (mut separator, mut offset, mut turns) = (None, None, None);
    for (key, value) in in_order(source.table(item)?) {
        match key.get_ref().as_ref() {
            "has" => {
                for (name, value) in in_order(source.table(value)?) {
                    typed.push(source.typed(Role::Property, name.get_ref(), name));
                    let subject = Subject::Property(name.get_ref().to_string());
                    tests.push(test(source, subject, value, typed)?);
                }
            }
            "is" => is = Some(value),
            "replace" => replaces = source.flag(value)?,
            "split" => separator = Some(source.name(value)?.to_owned()),
            "offset" => offset = Some(value),
            "turns" => turns = Some(source.flag(value)?),
            word => {
                let subject = Subject::named(word).ok_or_else(|| {
                    let tests = Subject::WORDS.map(|entry| entry.0).join("`, `");
                    let settings = "`is`, `replace`, `split`, `offset` and `turns`";
                    let help =
                        format!("a table has the tests `{tests}` and `has`, then {settings}");
                    source.unknown_setting(key, &help)
                })?;
                tests.push(test(source, subject, value, typed)?);
            }
        }
    }
    let is = is.ok_or_else(|| source.fault(item, "this table needs `is`, to say what it means"))?;
    let (criteria, has_variables) = (Criteria(tests), std::cell::Cell::new(false));
    let stand_in = |text: &str, stand_in: &str| {
        let parts = parts(text)?;
        if parts.contains(&Part::Variable("1")) && !criteria.has_one_star() {
            return Err(Error::new("`$1` needs exactly one `*` among the table's tests"));
        }
        has_variables.set(has_variables.get() || parts.len() > 1);
        Ok(vec![if parts.len() > 1 { stand_in } else { text }.to_owned()])
    };
    let things = match is.get_ref().as_str() {
        Some("ignore") => Vec::new(),
        _ => Meanings::filled(source, root, &stand_in)?.meaning(is)?,
    };
    let offset = offset.map(|value| read_offset(source, value, &things)).transpose()?;
    let (has_variables, offset) = (has_variables.get(), offset.unwrap_or_default());
    Ok(Table { criteria, things, has_variables, replaces, separator, offset, turns })
}

fn read_offset(source: Source, value: &Value, things: &[Thing]) -> Result<Vec<String>, Error> {
    if !things.iter().any(|thing| ARRIVALS.contains(&thing.word)) {
        return Err(
            source.fault(value, "an offset moves a start or a landing, and `is` has neither")
        );
    }
    let texts = texts(source, value)?;
    if texts.iter().any(|text| text.contains('$')) || offset(&texts).is_some() {
        return Ok(texts);
    }
    Err(source.fault(value, "expected a direction, or rows and columns such as [-1, 0]"))
}

/// A test, with its values as text. Numbers and flags are no names, and may go unused.
fn test(
    source: Source,
    subject: Subject,
    value: &Value,
    typed: &mut Vec<Typed>,
) -> Result<(Subject, Vec<String>), Error> {
    for item in items(value) {
        let name = item.get_ref().as_str();
        typed.extend(name.map(|name| source.typed(Role::Value(subject.clone()), name, item)));
    }
    Ok((subject, texts(source, value)?))
}

/// A value or a list of them, as text.
fn texts(source: Source, value: &Value) -> Result<Vec<String>, Error> {
    let text = |value: &Value| {
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Boolean(flag) => Some(flag.to_string()),
            DeValue::Integer(_) => integer::<i128>(value).map(|n| n.to_string()),
            DeValue::Float(it) => it.as_str().parse::<f64>().ok().map(|n| n.to_string()),
            _ => None,
        };
        text.ok_or_else(|| {
            source.fault(value, "expected text, a number, `true`, `false` or a list of those")
        })
    };
    items(value).iter().map(text).collect()
}

/// A legend's text, parsed again so that its tables can be filled in.
pub(in crate::read) struct Templates<'a>(Source<'a>, DeTable<'a>);

impl<'a> Templates<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(Source(text), DeTable::parse(text).map(|root| root.into_inner()).unwrap_or_default())
    }

    /// The things of the table with that number.
    pub fn fill(&self, table: usize, fill: Fill) -> Result<Vec<Thing>, Error> {
        let is =
            self.1.get("match").and_then(|list| list.get_ref().get(table)?.get_ref().get("is"));
        Meanings::filled(self.0, &self.1, fill)?
            .meaning(is.expect("the legend was read from this text"))
    }
}
