//! Graphviz's language, as far as a graph of rooms needs it. What could hide a room, a passage or a
//! label is refused by name.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Draft;
use crate::base::error::quoted;
use crate::maze::{Thing, Value};
use crate::read::legend::check_stack;
use crate::{Error, Legend, Passage, Place};

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    /// A name or a number, and whether it was in quotes.
    Id(Cow<'a, str>, bool),
    Sign(&'a str),
    End,
}

/// A text, and where it begins.
pub(super) type Placed<'a> = (Cow<'a, str>, usize);

/// The nodes in the order in which they are first named, with their labels, and the edges.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub nodes: IndexMap<Cow<'a, str>, (usize, Placed<'a>)>,
    pub edges: Vec<Edge<'a>>,
}

pub(super) struct Edge<'a> {
    ends: [usize; 2],
    is_one_way: bool,
    pub offset: usize,
    /// Where its last name ends, unless it is one of a chain.
    pub end: Option<usize>,
    /// At `offset` if it has none, as for a node.
    pub label: Placed<'a>,
}

pub(super) struct Parser<'a> {
    text: &'a str,
    /// The next token, where it begins, and where it ends.
    token: Token<'a>,
    start: usize,
    end: usize,
}

pub(super) fn words(label: &str) -> impl Iterator<Item = &str> {
    label.split(',').map(str::trim).filter(|word| !word.is_empty())
}

pub(super) fn is_dot(text: &str) -> bool {
    Parser::new(text).is_ok_and(|mut parser| parser.heading().is_ok())
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Draft, Error> {
    let Drawing { nodes, edges } = Parser::new(text)?.drawing()?;
    let place = |offset| move |error: Error| error.with_place(Place::in_text(text, offset));
    let things = |(label, offset): &Placed, table: usize| {
        let (meanings, mut things) = (&legend.graph_words[table], Vec::new());
        for word in words(label) {
            things.extend_from_slice(meanings.get(word).ok_or_else(|| {
                let table = ["rooms", "passages"][table];
                let error =
                    Error::new(format!("the legend has no {} under `[{table}]`", quoted(word)));
                let error = error
                    .with_help("a Graphviz file needs a --legend, which `keymaze legend` drafts");
                place(*offset)(error.with_nearest(word, meanings.keys().map(String::as_str)))
            })?);
        }
        check_stack(&things).map(|()| things).map_err(place(*offset))
    };
    let mut draft = Draft { vocabulary: legend.vocabulary(), ..Draft::default() };
    for (name, (offset, label)) in &nodes {
        draft.add_room(name, things(label, 0)?, *offset).map_err(place(label.1))?;
    }
    let mut doors = FxHashMap::default();
    for Edge { ends: [from, to], is_one_way, offset, label, .. } in edges {
        let mut things: Vec<Thing> = things(&label, 1)?;
        for door in things.iter_mut().filter(|thing| thing.word == "door") {
            let count = doors.len() as u64;
            let object =
                doors.entry((from.min(to), from.max(to), door.name().to_owned())).or_insert(count);
            door.fields.push(("object", Value::Number(*object)));
        }
        let passage = Passage { from, to, steps: 1, is_one_way, is_trick: false, things, offset };
        draft.add_passage(passage).map_err(place(label.1))?;
    }
    draft.rules = legend.rules_for(draft.vocabulary.of_sort(crate::game::Sort::Kind));
    Ok(draft)
}

/// A legend with a question for each word of some files that `known` lacks.
pub(crate) fn draft_legend(texts: &[Cow<str>], known: &Legend) -> Result<String, (usize, Error)> {
    let mut met: [BTreeSet<String>; 2] = Default::default();
    for (index, text) in texts.iter().enumerate() {
        let drawing =
            Parser::new(text).and_then(|mut it| it.drawing()).map_err(|it| (index, it))?;
        let labels = drawing.nodes.values().map(|node| (0, &node.1.0));
        for (table, label) in labels.chain(drawing.edges.iter().map(|edge| (1, &edge.label.0))) {
            met[table].extend(words(label).map(str::to_owned));
        }
    }
    let choices = [
        ("rooms", r#""floor", "start", "exit", { key = "NAME" } or { on = "NAME" }"#),
        ("passages", r#""floor", "wall", { door = "NAME" } or { gate = "CONDITION" }"#),
    ];
    let mut legend = String::new();
    for (table, (name, choices)) in choices.into_iter().enumerate() {
        met[table].retain(|word| !known.graph_words[table].contains_key(word));
        if !met[table].is_empty() {
            legend += &format!("[{name}]\n");
            for word in &met[table] {
                legend += &format!("{} = \"?\"  # {choices}\n", serde_json::json!(word));
            }
            legend += "\n";
        }
    }
    if !legend.is_empty() && known.graph_words.iter().all(|table| table.is_empty()) {
        legend.insert_str(0, "consumable = \"?\"  # true if keys are spent on their doors, false if they are kept\n\n");
    }
    Ok(legend)
}

impl<'a> Parser<'a> {
    /// That of the token which begins here.
    pub fn span_at(text: &'a str, start: usize) -> Result<Range<usize>, Error> {
        Parser::new(&text[start..]).map(|parser| start..start + parser.end)
    }

    pub fn new(text: &'a str) -> Result<Self, Error> {
        let mut parser = Self { text, token: Token::End, start: 0, end: 0 };
        parser.advance().map(|_| parser)
    }

    fn fault(&self, message: &str) -> Error {
        Error::new(message).with_place(Place::in_text(self.text, self.start))
    }

    /// Gives the next token, and reads the one after it.
    fn advance(&mut self) -> Result<Token<'a>, Error> {
        let mut rest = self.text[self.end..].trim_start();
        loop {
            self.start = self.text.len() - rest.len();
            rest = if rest.starts_with("//") || rest.starts_with('#') {
                rest.split_once('\n').unwrap_or_default().1.trim_start()
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment
                    .split_once("*/")
                    .ok_or_else(|| self.fault("this comment never ends"))?
                    .1
                    .trim_start()
            } else {
                break;
            };
        }
        let is_in_id =
            |symbol: char| symbol.is_alphanumeric() || !symbol.is_ascii() || "_.".contains(symbol);
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some('"') => self.quoted(rest)?,
            Some('<') => {
                return Err(self
                    .fault("labels in HTML are not read")
                    .with_help("put the words in quotes"));
            }
            _ if rest.starts_with("->") || rest.starts_with("--") => (Token::Sign(&rest[..2]), 2),
            Some(first) if first == '-' || is_in_id(first) => {
                let skipped = usize::from(first == '-');
                let length = rest[skipped..]
                    .find(|it| !is_in_id(it))
                    .map_or(rest.len(), |end| skipped + end);
                (Token::Id(rest[..length].into(), false), length)
            }
            Some(_) => (Token::Sign(&rest[..1]), 1),
        };
        self.end = self.start + length;
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn quoted(&self, rest: &'a str) -> Result<(Token<'a>, usize), Error> {
        let (mut id, mut symbols) = (String::new(), rest.char_indices().skip(1));
        while let Some((at, symbol)) = symbols.next() {
            match symbol {
                '"' => return Ok((Token::Id(id.into(), true), at + 1)),
                '\\' => match symbols.next().map(|next| next.1) {
                    Some('n' | 'l' | 'r') => id.push('\n'),
                    Some('\n') | None => {}
                    Some(plain @ ('"' | '\\')) => id.push(plain),
                    Some(other) => id.extend(['\\', other]),
                },
                _ => id.push(symbol),
            }
        }
        Err(self.fault("these quotes are never closed"))
    }

    fn takes(&mut self, sign: &str) -> Result<bool, Error> {
        let is_next = match &self.token {
            Token::Sign(next) => *next == sign,
            Token::Id(word, is_quoted) => !is_quoted && word.eq_ignore_ascii_case(sign),
            Token::End => false,
        };
        if is_next { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn id(&mut self) -> Result<Placed<'a>, Error> {
        let (start, Token::Id(id, _)) = (self.start, self.token.clone()) else {
            return Err(self.fault(if self.token == Token::End {
                "the graph has no closing `}`"
            } else {
                "expected a name"
            }));
        };
        self.advance().map(|_| (id, start))
    }

    fn heading(&mut self) -> Result<(), Error> {
        self.takes("strict")?;
        if !self.takes("digraph")? && !self.takes("graph")? {
            return Err(self.fault("expected `digraph` or `graph`"));
        }
        self.open_block()
    }

    fn open_block(&mut self) -> Result<(), Error> {
        if matches!(self.token, Token::Id(..)) {
            self.advance()?;
        }
        if self.takes("{")? { Ok(()) } else { Err(self.fault("expected `{`")) }
    }

    pub fn drawing(&mut self) -> Result<Drawing<'a>, Error> {
        let is_strict = self.takes("strict")?;
        self.heading()?;
        let (mut drawing, mut depth) = (Drawing::default(), 1);
        while depth > 0 {
            if self.takes("}")? {
                depth -= 1;
            } else if self.takes("{")?
                || (self.takes("subgraph")? && self.open_block().map(|()| true)?)
            {
                depth += 1;
            } else if self.takes("graph")? {
                self.label()?;
            } else if self.takes("node")? || self.takes("edge")? {
                if let Some((_, at)) =
                    self.label()?.filter(|label| !["", "\\N"].contains(&&*label.0))
                {
                    self.start = at;
                    return Err(self
                        .fault("a default label is not read")
                        .with_help("give each node and edge its own"));
                }
            } else if !self.takes(";")? {
                self.statement(&mut drawing)?;
            }
        }
        let mut pairs = BTreeSet::new();
        for &Edge { ends: [from, to], is_one_way, offset, .. } in
            drawing.edges.iter().filter(|_| is_strict)
        {
            if !pairs.insert(if is_one_way { [from, to] } else { [from.min(to), from.max(to)] }) {
                self.start = offset;
                return Err(self
                    .fault("a `strict` graph merges this edge with an earlier one")
                    .with_help("write it once, or drop `strict`"));
            }
        }
        if self.token == Token::End {
            Ok(drawing)
        } else {
            Err(self.fault("a file holds one graph"))
        }
    }

    /// A setting, a node, or a chain of edges.
    fn statement(&mut self, drawing: &mut Drawing<'a>) -> Result<(), Error> {
        let mut name = self.id()?;
        if self.takes("=")? {
            return self.id().map(drop);
        }
        let (mut chain, mut is_one_way) = (Vec::new(), false);
        loop {
            while self.takes(":")? {
                self.id()?;
            }
            let node = drawing.nodes.entry(name.0);
            chain.push((node.index(), name.1, is_one_way));
            node.or_insert((name.1, ("".into(), name.1)));
            is_one_way = self.takes("->")?;
            if !is_one_way && !self.takes("--")? {
                break;
            } else if self.token == Token::Sign("{") || self.takes("subgraph")? {
                return Err(self
                    .fault("an edge to a group of nodes is not read")
                    .with_help("write each edge"));
            }
            name = self.id()?;
        }
        let end = (chain.len() == 2).then(|| self.text[..self.start].trim_end().len());
        let label = self.label()?;
        if let ([(node, offset, _)], Some(label)) = (&chain[..], &label) {
            drawing.nodes[*node] = (*offset, label.clone());
        }
        for pair in chain.windows(2) {
            let [(from, offset, _), (to, _, is_one_way)] = [pair[0], pair[1]];
            let label = label.clone().unwrap_or(("".into(), offset));
            drawing.edges.push(Edge { ends: [from, to], is_one_way, offset, end, label });
        }
        Ok(())
    }

    /// Reads any lists of attributes.
    fn label(&mut self) -> Result<Option<Placed<'a>>, Error> {
        let mut label = None;
        while self.takes("[")? {
            while !self.takes("]")? {
                let name = self.id()?;
                if !self.takes("=")? {
                    return Err(self.fault("expected `=`"));
                }
                let value = self.id()?;
                if name.0 == "dir" && value.0 != "forward" {
                    self.start = name.1;
                    return Err(self
                        .fault("`dir` is not read")
                        .with_help("`a -> b` leads one way, and `a -- b` both"));
                } else if name.0 == "label" {
                    label = Some(value);
                }
                let _ = self.takes(",")? || self.takes(";")?;
            }
        }
        Ok(label)
    }
}
