//! What a reader returns.

use super::places::Places;
use super::plain::Shifts;
use crate::{Error, Level, Maze, Place, Position, Rules};

/// A level, with where its cells stand in the text and what was passed over to read it.
#[derive(Clone, Debug)]
pub struct Reading {
    level: Level,
    map: Map,
    warnings: Vec<Warning>,
}

impl Reading {
    /// Applies the rules, and gives a fault that they find its place.
    #[inline]
    pub(super) fn new(
        maze: Maze,
        rules: &Rules,
        map: Map,
        warnings: Vec<Warning>,
    ) -> Result<Self, Error> {
        let columns = maze.columns();
        match Level::new(maze, rules) {
            Ok(level) => Ok(Self { level, map, warnings }),
            Err(error) => {
                let place = error.position().and_then(|position| map.place(position, columns));
                Err(place.into_iter().fold(error, Error::with_place))
            }
        }
    }

    /// The level that was read.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level alone.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// What the user should know about how the text was read, such as a skipped title.
    /// [`Level::warnings`] has those about the level itself.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Where a cell stands in the [decoded](crate::decode) text, or `None` outside the grid.
    pub fn place(&self, position: Position) -> Option<Place> {
        self.level.maze.tile(position)?;
        self.map.place(position, self.level.maze.columns())
    }
}

/// Something in the text that was read past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is, and what was made of it.
    pub message: String,
    /// Where it begins.
    pub place: Place,
}

/// From cells to places.
#[derive(Clone, Debug)]
pub(super) enum Map {
    /// A row is a line and a cell is a character.
    Clean { lines_above: usize },
    /// Places in the text with its characters folded, and the way back from there.
    Recorded(Places, Shifts),
}

impl Map {
    pub fn place(&self, [row, column]: Position, columns: usize) -> Option<Place> {
        match self {
            Self::Clean { lines_above } => {
                Some(Place { line: lines_above + row + 1, column: column + 1 })
            }
            Self::Recorded(places, shifts) => {
                places.get(row * columns + column).map(|place| shifts.original(place))
            }
        }
    }
}
