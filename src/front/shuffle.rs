//! A deal as a record, with the level's new text.

use serde::Serialize;

use super::fix::cell_name;
use super::records::OriginRecord;
use crate::base::error::quoted;
use crate::check::Design;
use crate::{Error, Limit, Limits, Position, Reader, Reading, RoomGraph};

#[derive(Default, Serialize)]
pub struct DealRecord {
    /// `dealt`, `impossible` or `unknown`.
    pub status: &'static str,
    /// Unless it is a map, or was no text.
    pub level: Option<String>,
    pub keys: Vec<KeyRecord>,
    limit: Option<String>,
    /// `level` in the file's own encoding.
    #[serde(skip)]
    pub bytes: Option<Vec<u8>>,
    #[serde(skip)]
    pub stop: Option<Limit>,
}

#[derive(Serialize)]
pub struct KeyRecord {
    kind: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passage: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<OriginRecord>,
}

impl KeyRecord {
    /// For a key on a grid.
    pub fn in_words(&self, reading: &Reading) -> String {
        let place = self.cell.map(|cell| cell_name(cell, Some(reading)));
        format!("key {} at {}", quoted(&self.kind), place.unwrap_or_default())
    }
}

impl DealRecord {
    /// `bytes` are those of the reading, if that is a text of its own.
    pub fn of_grid(
        level: &crate::Level,
        reading: Option<&Reading>,
        text: Option<(&Reader, &[u8])>,
        seed: u64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let rewrite = |dealt: &crate::Level| {
            let Some(((reader, bytes), reading)) = text.zip(reading) else { return Ok(None) };
            let mut cells = [&level.maze.keys[..], &dealt.maze.keys].concat();
            cells.sort_unstable();
            cells.dedup();
            cells.retain(|&cell| level.things(cell) != dealt.things(cell));
            reader.rewrite(bytes, reading, &dealt.maze, &level.locate(&cells).0).map(Some)
        };
        Self::new(crate::shuffle(level, seed, limits), None, reading, rewrite)
    }

    pub fn of_graph(
        graph: &RoomGraph,
        reader: &Reader,
        bytes: &[u8],
        seed: u64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let rewrite =
            |dealt: &RoomGraph| super::graphs::rewritten(reader, bytes, graph, dealt).map(Some);
        Self::new(graph.shuffle(seed, limits), Some(graph), None, rewrite)
    }

    fn new<L: Design>(
        dealt: Result<Option<L>, Limit>,
        graph: Option<&RoomGraph>,
        reading: Option<&Reading>,
        rewrite: impl FnOnce(&L) -> Result<Option<Vec<u8>>, Error>,
    ) -> Result<Self, Error> {
        let dealt = match dealt {
            Ok(Some(dealt)) => dealt,
            Ok(None) => return Ok(Self { status: "impossible", ..Self::default() }),
            Err(stop) => {
                let (limit, stop) = (Some(stop.to_string()), Some(stop));
                return Ok(Self { status: "unknown", limit, stop, ..Self::default() });
            }
        };
        let key = |(place, kind): (_, &str)| {
            let (mut cells, rooms, mut passages) = dealt.locate(&[place]);
            let (cell, passage) = (cells.pop(), passages.pop());
            let room =
                graph.zip(rooms.first()).map(|(graph, &room)| graph.rooms[room].name.clone());
            let origin = cell.and_then(|cell| reading?.origin(cell)).as_ref().map(Into::into);
            KeyRecord { kind: kind.to_owned(), cell, room, passage, origin }
        };
        let (keys, bytes) = (dealt.named("key").into_iter().map(key).collect(), rewrite(&dealt)?);
        let level = bytes.as_deref().map(|bytes| crate::decode(bytes).into_owned());
        Ok(Self { status: "dealt", level, keys, bytes, ..Self::default() })
    }

    pub fn error() -> Self {
        Self { status: super::records::ERROR, ..Self::default() }
    }
}
