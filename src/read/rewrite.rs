//! Writing changed cells back into a level's text, and leaving every other byte as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::alphabet::Alphabet;
use super::{Legend, Reader, Reading};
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
            let text = Text::new(bytes, &self.legend, reading);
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
}

pub(super) fn positions(maze: &Maze) -> impl Iterator<Item = Position> + use<'_> {
    (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |column| [row, column]))
}

/// A tile's things, whatever their order.
fn sorted(tile: Tile) -> Vec<String> {
    let things = tile.things().into_iter().map(|thing| thing.to_string());
    let mut things: Vec<_> = things.filter(|thing| thing != "\"floor\"").collect();
    things.sort_unstable();
    things
}

pub(super) struct Text<'a> {
    bytes: &'a [u8],
    lines: Vec<Range<usize>>,
    alphabet: Alphabet<'a>,
    reading: &'a Reading,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8], legend: &'a Legend, reading: &'a Reading) -> Self {
        let end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines =
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).split(|&byte| byte == end);
        let span = |line: &[u8]| {
            let start = line.as_ptr().addr() - bytes.as_ptr().addr();
            start..start + line.strip_suffix(b"\r").unwrap_or(line).len()
        };
        Self { bytes, lines: lines.map(span).collect(), alphabet: Alphabet::new(legend), reading }
    }

    /// The bytes of a cell's symbol: an integer, a character, or none in an empty field.
    pub fn span(&self, cell @ [row, column]: Position) -> Option<Range<usize>> {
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
