//! Reading mazes from text.
#![allow(dead_code)]

mod clean;
mod decode;
mod legend;
mod places;
mod puzzle;
mod reading;

use std::str::FromStr;

pub use decode::decode;
pub use legend::Legend;
pub use puzzle::Puzzle;
use reading::Map;
pub use reading::{Reading, Warning};

use crate::{Error, Level, Maze, Rules};

/// Reads levels from text or JSON, as people really save them.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    rules: Rules,
    legend: Legend,
    puzzle: Option<Puzzle>,
}

impl Reader {
    /// The most bytes that one maze's input may have: 1 GiB.
    pub const MAX_BYTES: usize = 1 << 30;

    /// A reader with the default legend and rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the rules. They override those of the legend or the puzzle.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Sets the legend, in place of any earlier legend or puzzle.
    #[must_use]
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, puzzle: None, ..self }
    }

    /// Reads that puzzle's input, in place of any earlier legend or puzzle.
    #[must_use]
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self { legend: Legend::binary(), puzzle: Some(puzzle), ..self }
    }

    /// Reads one maze.
    ///
    /// # Errors
    /// If the bytes are no maze.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, Error> {
        let (maze, lines_above) = clean::read(bytes).ok_or_else(|| Error::new("not a maze"))?;
        let level = Level::new(maze, &self.rules.clone().or(&self.legend.rules))?;
        Ok(Reading { level, map: Map::Clean { lines_above }, warnings: Vec::new() })
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().read(text.as_bytes()).map(Reading::into_level)
    }
}

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(|level: Level| level.maze)
    }
}
