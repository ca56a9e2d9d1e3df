//! Writing changed cells back into a level's text, and leaving every other byte as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::alphabet::Alphabet;
use super::{Reader, Reading};
use crate::base::error::quoted;
use crate::{Error, Maze, Position, Tile};

/// So many cells with the same tile choose its symbol.
const SAMPLE: usize = 200;

/// Some bytes of a file, and what takes their place.
pub(super) type Change = (Range<usize>, String);

pub(crate) fn cannot_rewrite() -> Error {
    Error::new("the change cannot be written into this file's layout")
        .with_help("make the edit by hand")
}

/// A file with some changes, which are found in it as if it were UTF-8.
pub(super) fn spliced(
    bytes: &[u8],
    find: impl FnOnce(&[u8]) -> Result<Vec<Change>, Error>,
) -> Result<Vec<u8>, Error> {
    let wide =
        Encoding::for_bom(bytes).map(|bom| bom.0).filter(|&it| it == UTF_16LE || it == UTF_16BE);
    let mut written = wide
        .map_or(bytes.to_vec(), |it| it.decode_without_bom_handling(bytes).0.into_owned().into());
    let mut changes = find(&written)?;
    changes.sort_by_key(|change| std::cmp::Reverse(change.0.start));
    changes.into_iter().for_each(|(span, new)| drop(written.splice(span, new.bytes())));
    if let Some(encoding) = wide {
        let unit = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        written = String::from_utf8_lossy(&written).encode_utf16().flat_map(unit).collect();
    }
    Ok(written)
}

impl Reader {
    /// The bytes of `reading`, with these cells as they are in `maze`. The result is read again, so
    /// it is never another level.
    pub(crate) fn rewrite(
        &self,
        bytes: &[u8],
        reading: &Reading,
        maze: &Maze,
        cells: &[Position],
    ) -> Result<Vec<u8>, Error> {
        let written = spliced(bytes, |bytes| {
            let text = Text::new(bytes, self, reading);
            let change = |&cell: &Position| {
                Ok((text.span(cell).ok_or_else(cannot_rewrite)?, text.symbol_for(maze, cell)?))
            };
            cells.iter().map(change).collect()
        })?;
        let is_same = |other: &Maze| {
            positions(maze).all(|at| maze.tile(at).map(sorted) == other.tile(at).map(sorted))
        };
        self.read(&written)
            .is_ok_and(|again| is_same(again.level().maze()))
            .then_some(written)
            .ok_or_else(cannot_rewrite)
    }

    /// The text of `reading` with these symbols on these cells, whether or not that is a level.
    /// A start that is painted leaves floor where it was.
    pub(crate) fn paint(
        &self,
        text: &str,
        reading: &Reading,
        strokes: &[(Position, String)],
    ) -> Result<String, Error> {
        let (maze, old) = (reading.level().maze(), Text::new(text.as_bytes(), self, reading));
        let means = |symbol: &str, tile| self.legend.tile(symbol) == Some(tile);
        let floor = self.legend.symbols().find(|symbol| means(symbol, Tile::Floor));
        let mut start = positions(maze).find(|&cell| maze.tile(cell) == Some(Tile::Start));
        let mut changes = BTreeMap::new();
        for (cell, symbol) in strokes {
            self.legend.tile(symbol).ok_or_else(|| {
                Error::new(format!("the legend has no symbol {}", quoted(symbol)))
            })?;
            let left = match means(symbol, Tile::Start) {
                true => start.replace(*cell),
                false => start.take_if(|start| start == cell),
            };
            for (cell, symbol) in left.zip(floor.as_ref()).into_iter().chain([(*cell, symbol)]) {
                changes.extend(old.span(cell).map(|span| (span.start, (span, symbol))));
            }
        }
        let mut painted = text.to_owned();
        changes.into_values().rev().for_each(|(span, symbol)| painted.replace_range(span, symbol));
        Ok(painted)
    }

    /// The symbols to paint a maze with: the legend's own, and the likeliest of those it inherits.
    #[cfg(feature = "draw")]
    pub(crate) fn brushes(&self, maze: &Maze) -> Vec<(String, Tile<'_>)> {
        let mut brushes: Vec<(String, Tile)> = Vec::new();
        let is_used = |key: u8| maze.kind_named(&char::from(key).to_string()).is_some();
        let keys = (b'a'..=b'z').filter(|&key| key <= b'c' || is_used(key) || is_used(key - 1));
        let locks = keys.flat_map(|key| [key, key.to_ascii_uppercase()]).map(char::from);
        let inherited = "#.01".chars().chain(locks).chain("←↑→↓2".chars()).map(String::from);
        for symbol in inherited.chain(self.legend.own_symbols()) {
            let tile = self.legend.tile(&symbol);
            let is_new = |tile: &Tile| brushes.iter().all(|brush| brush.1 != *tile);
            brushes.extend(tile.filter(is_new).map(|tile| (symbol, tile)));
        }
        brushes
    }
}

fn positions(maze: &Maze) -> impl Iterator<Item = Position> + use<'_> {
    (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |column| [row, column]))
}

/// A tile's things, whatever their order.
fn sorted(tile: Tile) -> Vec<String> {
    let things = tile.things().into_iter().map(|thing| thing.to_string());
    let mut things: Vec<_> = things.filter(|thing| thing != "\"floor\"").collect();
    things.sort_unstable();
    things
}

struct Text<'a> {
    bytes: &'a [u8],
    lines: Vec<Range<usize>>,
    alphabet: Alphabet<'a>,
    reading: &'a Reading,
}

impl<'a> Text<'a> {
    fn new(bytes: &'a [u8], reader: &'a Reader, reading: &'a Reading) -> Self {
        let end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines =
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).split(|&byte| byte == end);
        let span = |line: &[u8]| {
            let start = line.as_ptr().addr() - bytes.as_ptr().addr();
            start..start + line.strip_suffix(b"\r").unwrap_or(line).len()
        };
        Self {
            bytes,
            lines: lines.map(span).collect(),
            alphabet: Alphabet::new(&reader.legend),
            reading,
        }
    }

    /// The bytes of a cell's symbol: an integer, a character, or none in an empty field.
    fn span(&self, cell @ [row, column]: Position) -> Option<Range<usize>> {
        let place = self.reading.place(cell)?;
        let line = self.lines.get(place.line - 1)?;
        let text = str::from_utf8(&self.bytes[line.clone()]).ok()?;
        let start = text.char_indices().nth(place.column - 1).map_or(text.len(), |symbol| symbol.0);
        let next = self.reading.place([row, column + 1]).filter(|next| next.line == place.line);
        let symbols =
            text[start..].chars().take(next.map_or(usize::MAX, |next| next.column - place.column));
        let is_digit = |symbol: &char| {
            self.alphabet.legend.has_integers() && "0123456789+-.e".contains(*symbol)
        };
        let first = symbols.clone().next().filter(|&symbol| !self.alphabet.is_separator(symbol));
        let length = symbols.take_while(is_digit).count().max(first.map_or(0, char::len_utf8));
        Some(line.start + start..line.start + start + length)
    }

    /// The symbol that this text has most often for a cell's new tile, or else one from the legend.
    fn symbol_for(&self, maze: &Maze, cell: Position) -> Result<String, Error> {
        let (old, legend, tile) =
            (self.reading.level().maze(), self.alphabet.legend, maze.tile(cell));
        let mut counts = BTreeMap::<_, usize>::new();
        for span in positions(old)
            .filter(|&at| old.tile(at) == tile)
            .take(SAMPLE)
            .filter_map(|at| self.span(at))
        {
            *counts.entry(String::from_utf8_lossy(&self.bytes[span]).into_owned()).or_default() +=
                1;
        }
        let usual = counts.into_iter().max_by_key(|count| count.1).map(|count| count.0);
        let mut listed =
            legend.symbols().filter(|symbol| legend.tile(symbol).map(sorted) == tile.map(sorted));
        usual.or_else(|| listed.next()).ok_or_else(|| {
            let things = tile.map(sorted).unwrap_or_default().join(", ");
            Error::new(format!("the legend has no symbol for [{things}]"))
                .with_help("define one under `[tiles]`")
        })
    }
}
