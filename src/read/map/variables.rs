//! What the `$NAME`s in a table's `is` stand for.

use std::borrow::Cow;

use super::criteria::Subject;
use super::piece::Piece;
use crate::Error;
use crate::base::error::quoted;

/// A part of a name in `is`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Part<'a> {
    Text(&'a str),
    Variable(&'a str),
}

/// Splits a name at its `$NAME`s and `${NAME}`s.
pub(in crate::read) fn parts(mut text: &str) -> Result<Vec<Part<'_>>, Error> {
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        let end = after.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(after.len());
        let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}'));
        let (part, rest) = match (braced, after.strip_prefix('$')) {
            (Some((name, rest)), _) => (Part::Variable(name), rest),
            (_, Some(rest)) => (Part::Text("$"), rest),
            _ if end > 0 => (Part::Variable(&after[..end]), &after[end..]),
            _ => {
                return Err(Error::new("a `$` needs a name after it").with_help("`$$` is a dollar"));
            }
        };
        parts.extend([Part::Text(before), part]);
        text = rest;
    }
    parts.push(Part::Text(text));
    Ok(parts)
}

/// What a variable other than `$1` stands for.
fn values<'p>(name: &str, piece: &'p Piece) -> Result<Cow<'p, [String]>, Error> {
    let lacks_own =
        |what| Error::new(format!("the legend asks for this piece's {what}, and it has none"));
    let own = name.strip_prefix("self.").or((name == "group").then_some(name));
    let property = |name| piece.properties.get(name).map(|it| Cow::from(&it.values));
    if name == "id" || own == Some("id") {
        let id = piece.unique_id.as_ref().map(|id| std::slice::from_ref(id).into());
        return id
            .ok_or_else(|| Error::new("the legend asks for `$id`, and only objects have one"));
    } else if let Some(values) = property(name) {
        return Ok(values);
    } else if let Some((word, subject)) = own.and_then(|word| Some((word, Subject::named(word)?))) {
        return subject
            .of(piece)
            .filter(|values| values[..] != [""])
            .ok_or_else(|| lacks_own(word));
    }
    let name = name.strip_prefix("has.").unwrap_or(name);
    property(name).ok_or_else(|| lacks(piece, name))
}

/// The names that a name in `is` stands for: several, if it has a property that is a list, or that
/// `separator` splits.
pub(super) fn fill(
    text: &str,
    piece: &Piece,
    stars: &[String],
    separator: Option<&str>,
) -> Result<Vec<String>, Error> {
    let mut names = vec![String::new()];
    for part in parts(text)? {
        let mut values = match part {
            Part::Text(text) => vec![text.to_owned()],
            Part::Variable("1") => stars.to_vec(),
            Part::Variable(name) => values(name, piece)?.into_owned(),
        };
        if let (Some(separator), Part::Variable(_)) = (separator, part) {
            let items = values.iter().flat_map(|value| value.trim().split_terminator(separator));
            values = items.map(|item| item.trim().to_owned()).collect();
            if values.is_empty() || values.contains(&String::new()) {
                return Err(Error::new(format!("{} has an empty list or item here", quoted(text))));
            }
        }
        if names.len() > 1 && values.len() > 1 {
            return Err(Error::new(format!("{} puts two lists in one name", quoted(text))));
        }
        names = names
            .iter()
            .flat_map(|name| values.iter().map(move |end| name.clone() + end))
            .collect();
    }
    match names.iter().any(String::is_empty) {
        true => Err(Error::new(format!("{} is empty here, and a name cannot be", quoted(text)))),
        false => Ok(names),
    }
}

fn lacks(piece: &Piece, name: &str) -> Error {
    let others: Vec<String> = piece.properties.keys().take(12).map(|name| quoted(name)).collect();
    let others = if others.is_empty() { "none".to_owned() } else { others.join(", ") };
    Error::new(format!("the legend asks for the property {}, and this has {others}", quoted(name)))
        .with_help("set it in the editor, or keep such pieces from the table with a `has` test")
}
