//! Room graphs from JSON, TOML and Graphviz.

mod builder;
mod dot;
mod json;
mod rewrite;
mod tables;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::str::FromStr;

pub use builder::GraphBuilder;
pub(crate) use dot::draft_legend;

use super::names::is_near;
use super::{FileKind, Reader, START, decode, decode_toml};
use crate::base::error::quoted;
use crate::game::{Selection, Sort, Vocabulary};
use crate::maze::Thing;
use crate::{Error, Goal, Passage, Place, Room, RoomGraph, Rules};

const MOST_ROOMS: usize = 1 << 20;
const MOST_PASSAGES: usize = 1 << 22;
const IN_ROOMS: [&str; 8] =
    ["floor", "start", "exit", "key", "switch", "spot", "deadly", "unmodelled"];
const IN_PASSAGES: [&str; 7] = ["floor", "wall", "door", "gate", "key", "switch", "unmodelled"];

/// A graph as its file has it, before the user's own rules apply.
#[derive(Default)]
struct Draft {
    rooms: Vec<Room>,
    passages: Vec<Passage>,
    rules: Rules,
    /// The names that conditions can use.
    vocabulary: Vocabulary,
}

impl Reader {
    /// Whether a file holds a room graph, by its name or else by how it begins.
    pub fn is_graph(name: &str, bytes: &[u8]) -> bool {
        let has = |word: &str| decode(bytes).contains(word);
        match bytes.iter().find(|byte| byte.is_ascii_graphic()) {
            _ if FileKind::has_extension(Path::new(name), &["dot", "gv", "toml"]) => true,
            Some(b'{') => {
                // With a slip in one of these it is still a graph, and so is not passed over.
                let words = ["\"rooms\"", "\"passages\"", "\"from\""];
                words.into_iter().filter(|word| has(word)).count() >= 2
                    && FileKind::of(name, bytes) == FileKind::Text
            }
            Some(b'd' | b'g' | b's') => bytes.contains(&b'{') && dot::is_dot(&decode(bytes)),
            _ => false,
        }
    }

    /// Reads a room graph: JSON or TOML, or Graphviz under a legend with `[rooms]` and `[passages]`.
    ///
    /// # Errors
    /// If it is none, or the rules have what only a grid can take. The error's place points into the
    /// [decoded](crate::decode) text.
    pub fn read_graph(&self, bytes: &[u8]) -> Result<RoomGraph, Error> {
        let Rules { start, exits, breaks, split_start, .. } = &self.rules;
        if start.is_some()
            || exits.is_some()
            || breaks.is_some()
            || *split_start
            || self.puzzle.is_some()
        {
            return Err(Error::new("a room graph has no cells")
                .with_help("leave out --start, --exit, --breaks, --split-start and --puzzle"));
        } else if bytes.len() > Self::MAX_BYTES {
            return Err(Error::new("the input is past the limit of 1 GiB for one maze"));
        }
        let text = decode(bytes);
        if let Some(offset) = text.find(decode::UNDECODED) {
            return Err(decode::not_utf8().with_place(Place::in_text(&text, offset)));
        }
        let draft = if text.trim_start().starts_with('{') {
            tables::read(&text, &json::parse(&text)?, &self.legend)?
        } else if dot::is_dot(&text) {
            dot::read(&text, &self.legend)?
        } else {
            let text = decode_toml(bytes);
            tables::read(&text, &tables::parse_toml(&text)?, &self.legend)?
        };
        draft.finish(&text, &self.rules)
    }

    /// Reads JSON of one line that a program made of the user's object. An error names its entry.
    #[doc(hidden)]
    pub fn read_graph_object(&self, text: &str) -> Result<RoomGraph, Error> {
        // These would be taken for the ends of lines.
        let escaped = |text: String, end| text.replace(end, &format!("\\u{:04x}", u32::from(end)));
        let text = ['\u{85}', '\u{2028}', '\u{2029}'].into_iter().fold(text.to_owned(), escaped);
        self.read_graph(text.as_bytes()).map_err(|error| {
            let Some(place) = error.place() else { return error };
            let offset = text.char_indices().nth(place.column - 1).map_or(0, |symbol| symbol.0);
            let path = json::parse(&text).map(|root| json::path_to(&root, offset));
            let named =
                Error::new(format!("graph{}: {}", path.unwrap_or_default(), error.message()));
            error.help().into_iter().fold(named, Error::with_help)
        })
    }
}

/// Reads JSON or TOML, under the default rules.
impl FromStr for RoomGraph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().read_graph(text.as_bytes())
    }
}

impl Draft {
    fn add_room(&mut self, name: &str, things: Vec<Thing>, offset: usize) -> Result<(), Error> {
        if self.rooms.len() == MOST_ROOMS {
            return Err(Error::new(format!("the graph is past the limit of {MOST_ROOMS} rooms")));
        }
        self.admit(&things, &IN_ROOMS, "room")?;
        self.rooms.push(Room { name: name.to_owned(), things, offset });
        Ok(())
    }

    fn add_passage(&mut self, passage: Passage) -> Result<(), Error> {
        if self.passages.len() == MOST_PASSAGES {
            return Err(Error::new(format!(
                "the graph is past the limit of {MOST_PASSAGES} passages"
            )));
        }
        self.admit(&passage.things, &IN_PASSAGES, "passage")?;
        self.passages.push(passage);
        Ok(())
    }

    fn admit(&mut self, things: &[Thing], words: &[&str], holder: &str) -> Result<(), Error> {
        for thing in things {
            if !words.contains(&thing.word) || thing.get("side").or(thing.get("crates")).is_some() {
                let error = Error::new(format!("a {holder} cannot have {thing}"));
                return Err(
                    error.with_help(format!("a {holder} can have: {}", words[1..].join(", ")))
                );
            }
        }
        self.vocabulary.learn(things);
        Ok(())
    }

    fn finish(self, text: &str, options: &Rules) -> Result<RoomGraph, Error> {
        let Self { rooms, passages, rules, vocabulary } = self;
        let mut starts =
            (0..rooms.len()).filter(|&at| rooms[at].things.iter().any(|it| it.word == "start"));
        let Some(start) = starts.next() else {
            return Err(Error::new("the graph has no start")
                .with_help("give one room \"start\"")
                .with_place(START));
        };
        if let Some(second) = starts.next() {
            let help = format!("{} is the start already", quoted(&rooms[start].name));
            return Err(Error::new("the graph has a second start")
                .with_help(help)
                .with_place(rooms[second].place_in(text)));
        }
        let mut warnings = Vec::new();
        let consumable =
            if let Some(Selection::Named(names)) = &options.consumable { &names[..] } else { &[] };
        for name in options
            .hold
            .iter()
            .chain(consumable)
            .filter(|it| !vocabulary.sorts(it).contains(&Sort::Kind))
        {
            let message = format!("the graph has no key or door of the kind {}", quoted(name));
            match vocabulary.of_sort(Sort::Kind).find(|known| is_near(name, known)) {
                Some(meant) => {
                    return Err(
                        Error::new(message).with_help(format!("did you mean {}?", quoted(meant)))
                    );
                }
                None => warnings.push(message),
            }
        }
        if let Some((name, error)) =
            options.win.as_ref().and_then(|win| vocabulary.fault_in(win, true))
        {
            return Err(error.with_nearest(name, vocabulary.names()));
        }
        let rules = options.clone().or(&rules);
        rules.goal.unwrap_or(Goal::Exit).require_an_end(rules.win.is_some())?;
        Ok(RoomGraph { rooms, passages, start, rules, warnings })
    }
}
