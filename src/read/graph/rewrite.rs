//! Writing changed rooms and passages back into their file, and leaving every other byte as it was.

use serde_json::json;

use super::dot::{Drawing, Edge, Parser, Placed, is_dot, words};
use super::{json, tables};
use crate::maze::Thing;
use crate::read::legend::{Meanings, Source, Value, in_order, items};
use crate::read::rewrite::{Change, cannot_rewrite, spliced};
use crate::{Error, Legend, Reader, RoomGraph};

impl Reader {
    /// The bytes from which `old` was read, with the things and the ways of `new`.
    pub(crate) fn rewrite_graph(
        &self,
        bytes: &[u8],
        old: &RoomGraph,
        new: &RoomGraph,
    ) -> Result<Vec<u8>, Error> {
        spliced(bytes, |bytes| {
            // As many spaces as a byte-order mark has bytes.
            let text = &String::from_utf8_lossy(bytes).replace('\u{feff}', "   ");
            if text.trim_start().starts_with('{') {
                in_tables(text, &json::parse(text)?, true, [old, new])
            } else if is_dot(text) {
                in_dot(text, &self.legend, [old, new])
            } else {
                in_tables(text, &tables::parse_toml(text)?, false, [old, new])
            }
        })
    }
}

/// The old items that still hold, as they were written, and then one for each thing that they lack.
fn respell(
    items: Vec<(&str, Vec<Thing>)>,
    things: &[Thing],
    spell: impl Fn(&Thing) -> Result<String, Error>,
) -> Result<Vec<String>, Error> {
    let (mut lacking, mut spelt) = (things.to_vec(), Vec::new());
    for (text, meaning) in items {
        let mut rest = lacking.clone();
        let mut take = |thing: &Thing| {
            let index = rest.iter().position(|other| other.to_string() == thing.to_string());
            index.map(|index| rest.remove(index)).is_some()
        };
        if meaning.iter().all(&mut take) {
            lacking = rest;
            spelt.push(text.to_owned());
        }
    }
    spelt.into_iter().map(Ok).chain(lacking.iter().map(spell)).collect()
}

fn in_tables<'a>(
    text: &'a str,
    root: &Value<'a>,
    is_json: bool,
    [old, new]: [&RoomGraph; 2],
) -> Result<Vec<Change>, Error> {
    let (source, mut changes) = (Source(text), Vec::new());
    let (table, mut meanings) = (source.table(root)?, Meanings::new(source));
    meanings.name_conditions(table)?;
    let spell = |thing: &Thing| {
        if !is_json || thing.fields.is_empty() {
            return Ok(thing.to_string());
        }
        let table: serde_json::Value =
            toml::from_str(&format!("it = {thing}")).map_err(|_| cannot_rewrite())?;
        let mut fields = Vec::from_iter(thing.fields.iter().map(|field| field.0));
        fields.sort_by_key(|&field| field != thing.word);
        let fields = fields.iter().map(|it| format!("{}: {}", json!(it), table["it"][it]));
        Ok(format!("{{{}}}", Vec::from_iter(fields).join(", ")))
    };
    let mut lists = Vec::new();
    for (index, (_, value)) in in_order(source.table(&table["rooms"])?).into_iter().enumerate() {
        if old.rooms[index].things != new.rooms[index].things {
            lists.push((value, &new.rooms[index].things));
        }
    }
    let passages = table["passages"].get_ref().as_array().into_iter().flatten();
    for (value, (old, new)) in passages.zip(old.passages.iter().zip(&new.passages)) {
        let fields = source.table(value)?;
        if old.is_one_way != new.is_one_way {
            changes.push((fields["one_way"].span(), "false".to_owned()));
        }
        match fields.get("is") {
            _ if old.things == new.things => {}
            Some(is) => lists.push((is, &new.things)),
            None if text[value.span()].starts_with('{') => {
                let (end, field) =
                    (fields["to"].span().end, if is_json { "\"is\":" } else { "is =" });
                changes.push((end..end, format!(", {field} \"wall\"")));
            }
            None => {
                let end = value.span().end;
                changes.push((end..end, format!("{}is = \"wall\"", line_end(text))));
            }
        }
    }
    for (value, things) in lists {
        let items = items(value);
        // A list keeps its own spacing.
        let (open, comma, close) = match items {
            [first, .., last] | [first @ last] if value.get_ref().is_array() => {
                let gaps = Vec::from_iter(
                    items.windows(2).map(|two| &text[two[0].span().end..two[1].span().start]),
                );
                if gaps.iter().any(|gap| gap.contains('#')) {
                    return Err(cannot_rewrite());
                }
                let open = &text[value.span().start..first.span().start];
                let comma = gaps.first().map_or(", ", |gap| gap);
                (open, comma, &text[last.span().end..value.span().end])
            }
            _ => ("[", ", ", "]"),
        };
        let items = items.iter().map(|item| Ok((&text[item.span()], meanings.meaning(item)?)));
        let items = respell(items.collect::<Result<_, Error>>()?, things, spell)?;
        let list = if items.is_empty() {
            "[]".to_owned()
        } else {
            [open, &items.join(comma), close].concat()
        };
        changes.push((value.span(), list));
    }
    Ok(changes)
}

fn in_dot(text: &str, legend: &Legend, [old, new]: [&RoomGraph; 2]) -> Result<Vec<Change>, Error> {
    let Drawing { nodes, edges } = Parser::new(text)?.drawing()?;
    let in_quotes = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let relabel = |label: &Placed, table: usize, things: &[Thing]| {
        let meanings = &legend.graph_words[table];
        let word_for = |thing: &Thing| {
            let word = meanings.iter().find(|word| word.1[..] == [thing.clone()]);
            let missing =
                || Error::new(format!("the legend has no word for {thing}")).with_help("add one");
            word.map(|word| word.0.clone()).ok_or_else(missing)
        };
        let items = words(&label.0).map(|word| (word, meanings[word].to_vec()));
        respell(items.collect(), things, word_for).map(|words| in_quotes(&words.join(",")))
    };
    let end = text.rfind('}').ok_or_else(cannot_rewrite)?;
    let statement = |words: String| (end..end, words + line_end(text));
    let mut changes = Vec::new();
    for ((name, (offset, label)), (old, new)) in nodes.iter().zip(old.rooms.iter().zip(&new.rooms))
    {
        if old.things != new.things {
            let words = relabel(label, 0, &new.things)?;
            changes.push(match label.1 == *offset {
                true => statement(format!("{} [label={words}]", in_quotes(name))),
                false => (Parser::span_at(text, label.1)?, words),
            });
        }
    }
    for (Edge { offset, end, label, .. }, (before, after)) in
        edges.iter().zip(old.passages.iter().zip(&new.passages))
    {
        if before.things != after.things {
            let (words, end) = (relabel(label, 1, &after.things)?, end.ok_or_else(cannot_rewrite)?);
            changes.push(match label.1 == *offset {
                true => (end..end, format!(" [label={words}]")),
                false => (Parser::span_at(text, label.1)?, words),
            });
        } else if before.is_one_way != after.is_one_way {
            // An edge back would give the keys a second time.
            if after.things.iter().any(|thing| thing.word == "key") {
                return Err(cannot_rewrite());
            }
            let [from, to] = [after.from, after.to].map(|room| in_quotes(&old.rooms[room].name));
            changes.push(statement(format!(
                "{to} -> {from} [label={}]",
                relabel(label, 1, &after.things)?
            )));
        }
    }
    Ok(changes)
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}
