//! What a cell holds, as a legend describes it. What a thing does is the game's business.

use std::fmt;

use super::{Condition, Direction, Tile};

/// A rule's word and its fields: `{ door = "red", cost = 2 }` is the word `door` with two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Thing {
    pub word: &'static str,
    pub fields: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Flag(bool),
    Number(u64),
    /// One name, where the field does not take a list.
    Names(Vec<String>),
    Direction(Direction),
    Sides(Vec<Direction>),
    Choice(&'static str),
    Condition(Condition),
}

impl Thing {
    pub fn new(word: &'static str) -> Self {
        Self { word, fields: Vec::new() }
    }

    /// As in `{ key = "red" }`.
    pub fn named(word: &'static str, name: &str) -> Self {
        Self { word, fields: vec![(word, Value::Names(vec![name.to_owned()]))] }
    }

    /// Whether it has this word, and is inside its cell rather than on an edge.
    pub fn is(&self, word: &str) -> bool {
        self.word == word && self.sides().is_empty()
    }

    /// The edges of its cell that it is on.
    pub fn sides(&self) -> &[Direction] {
        if let Some(Value::Sides(sides)) = self.get("side") { sides } else { &[] }
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields.iter().find(|entry| entry.0 == field).map(|entry| &entry.1)
    }

    pub fn names(&self, field: &str) -> &[String] {
        if let Some(Value::Names(names)) = self.get(field) { names } else { &[] }
    }

    /// The name that follows its word.
    pub fn name(&self) -> &str {
        self.names(self.word).first().map_or("", String::as_str)
    }

    /// The direction that follows its word.
    pub fn direction(&self) -> Option<Direction> {
        if let Some(&Value::Direction(way)) = self.get(self.word) { Some(way) } else { None }
    }

    pub fn number(&self, field: &str) -> Option<u64> {
        if let Some(&Value::Number(number)) = self.get(field) { Some(number) } else { None }
    }

    /// No thing has more than one.
    pub fn condition(&self) -> Option<&Condition> {
        self.fields.iter().find_map(|(_, value)| match value {
            Value::Condition(condition) => Some(condition),
            _ => None,
        })
    }

    pub fn has_flag(&self, field: &str, value: bool) -> bool {
        self.get(field) == Some(&Value::Flag(value))
    }

    /// The tile that is this thing and no more.
    fn tile(&self) -> Option<Tile<'_>> {
        Some(match (self.word, self.fields.len()) {
            ("floor", 0) => Tile::Floor,
            ("wall", 0) => Tile::Wall,
            ("start", 0) => Tile::Start,
            ("walker", 0) => Tile::Walker,
            ("exit", 0) => Tile::Exit,
            ("key", 1) => Tile::Key(self.name()),
            ("door", 1) => Tile::Door(self.name()),
            ("portal", 1) => Tile::Portal(self.name()),
            ("one_way", 1) => Tile::OneWay(self.direction()?),
            _ => return None,
        })
    }
}

/// As in a legend.
impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |(field, value): &(&str, Value)| {
            let value = match value {
                Value::Flag(flag) => serde_json::json!(flag),
                Value::Number(number) => serde_json::json!(number),
                Value::Names(names) if names.len() == 1 => serde_json::json!(names[0]),
                Value::Names(names) => serde_json::json!(names),
                Value::Direction(way) => serde_json::json!(way.name()),
                Value::Sides(sides) if sides.len() == 1 => serde_json::json!(sides[0].name()),
                Value::Sides(sides) => sides.iter().map(|side| side.name()).collect(),
                Value::Choice(word) => serde_json::json!(word),
                Value::Condition(condition) => serde_json::json!(condition.to_string()),
            };
            format!("{field} = {value}")
        };
        let is_named =
            |field: &(&str, Value)| matches!(field.1, Value::Names(_)) || field.0 == self.word;
        let flag = (!self.fields.iter().any(is_named)).then(|| format!("{} = true", self.word));
        // No legend has the number that a map's reader gives to a door.
        let fields = self.fields.iter().filter(|field| field.0 != "object");
        let fields: Vec<String> = flag.into_iter().chain(fields.map(spell)).collect();
        match self.fields[..] {
            [] => write!(f, "\"{}\"", self.word),
            _ => write!(f, "{{ {} }}", fields.join(", ")),
        }
    }
}

/// The things of a cell that no simpler [`Tile`] describes: a gate, or a crate on a plate.
///
/// A [`Legend`](crate::Legend) makes them, and they display as they are written in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Things<'a>(pub(crate) &'a [Thing]);

impl fmt::Display for Things<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let things: Vec<String> = self.0.iter().map(Thing::to_string).collect();
        if let [only] = &things[..] {
            f.write_str(only)
        } else {
            write!(f, "[{}]", things.join(", "))
        }
    }
}

impl<'a> Tile<'a> {
    /// The simplest tile that is these things.
    pub(crate) fn of(things: &'a [Thing]) -> Self {
        let mut tiles = things.iter().map(Thing::tile).filter(|&tile| tile != Some(Tile::Floor));
        match (tiles.next(), tiles.next(), tiles.next()) {
            (None, ..) => Self::Floor,
            (Some(Some(tile)), None, _) => tile,
            (Some(Some(Self::Door(kind))), Some(Some(Self::Exit)), None)
            | (Some(Some(Self::Exit)), Some(Some(Self::Door(kind))), None) => {
                Self::LockedExit(kind)
            }
            _ => Self::Things(Things(things)),
        }
    }

    pub(crate) fn things(self) -> Vec<Thing> {
        vec![match self {
            Self::Floor => return Vec::new(),
            Self::Things(things) => return things.0.to_vec(),
            Self::LockedExit(kind) => return vec![Thing::named("door", kind), Thing::new("exit")],
            Self::Wall => Thing::new("wall"),
            Self::Start => Thing::new("start"),
            Self::Walker => Thing::new("walker"),
            Self::Exit => Thing::new("exit"),
            Self::Key(kind) => Thing::named("key", kind),
            Self::Door(kind) => Thing::named("door", kind),
            Self::Portal(name) => Thing::named("portal", name),
            Self::OneWay(way) => {
                Thing { word: "one_way", fields: vec![("one_way", Value::Direction(way))] }
            }
        }]
    }
}
