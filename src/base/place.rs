//! How a message points at the user's input: a place in a text, or an origin in an editor.

use std::fmt;
use std::sync::Arc;

use super::words::quoted;

/// A place in a text, counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

impl Place {
    /// The place of a byte offset in a text whose lines end with `\n`.
    pub(crate) fn in_text(text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or(before);
        Self {
            line: before.iter().filter(|&&byte| byte == b'\n').count() + 1,
            // Every character has one byte that is not a continuation.
            column: line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() + 1,
        }
    }
}

/// Where something in an editor's map, or on a floor of a joined level, came from.
///
/// It displays as `cell [2, 5] of level "Cellar" ("pantry", layer "Things")`, without the file
/// and the id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The file, as it was named to [`Map::open`](crate::Map::open) or its `load`.
    pub file: String,
    /// Where the object, or the tile's layer, stands in that file.
    pub place: Option<Place>,
    /// Which of several joined maps, from 0.
    pub floor: Option<usize>,
    /// The name of the LDtk level.
    pub level: Option<String>,
    /// The name of the layer.
    pub layer: Option<String>,
    /// The name of the object or tile, or else its class.
    pub name: Option<String>,
    /// The object's id, as its editor shows it.
    pub id: Option<String>,
    /// `[row, column]` within its own floor, from 0.
    pub cell: Option<[usize; 2]>,
    pub(crate) drawing: Option<Arc<str>>,
}

impl Origin {
    /// The floor that has the [`cell`](Self::cell), as a line for each row and a character for
    /// each cell.
    #[doc(hidden)]
    pub fn drawing(&self) -> Option<&str> {
        self.drawing.as_deref()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = self.cell.map(|cell| format!("cell {cell:?}"));
        let floor = self.floor.map(|floor| format!("floor {floor}"));
        let level = self.level.as_deref().map(|level| format!("level {}", quoted(level))).or(floor);
        let layer = self.layer.as_deref().map(|layer| format!("layer {}", quoted(layer)));
        let place = Vec::from_iter(cell.into_iter().chain(level)).join(" of ");
        let object =
            Vec::from_iter(self.name.as_deref().map(quoted).into_iter().chain(layer)).join(", ");
        if place.is_empty() || object.is_empty() {
            return write!(f, "{place}{object}");
        }
        write!(f, "{place} ({object})")
    }
}
