//! What a reader returns.

use super::map::{Floor, Map};
use super::places::Locator;
use crate::solve::puzzle::number;
use crate::{Answer, Finding, FindingCode, Level, Limits, Origin, Place, Position, Unknown};

/// A level, with where its cells stand in the text and what was passed over to read it.
#[derive(Clone, Debug)]
pub struct Reading {
    level: Level,
    /// A text has a locator, and maps have floors.
    locator: Option<Locator>,
    pub(super) floors: Vec<Floor>,
    pub(super) maps: Vec<Map>,
    pub(super) warnings: Vec<Warning>,
}

impl Reading {
    #[inline]
    pub(super) fn of_text(level: Level, locator: Locator, warnings: Vec<Warning>) -> Self {
        Self { level, locator: Some(locator), floors: Vec::new(), maps: Vec::new(), warnings }
    }

    pub(super) fn of_floors(
        level: Level,
        floors: Vec<Floor>,
        maps: &[Map],
        warnings: Vec<Warning>,
    ) -> Self {
        Self { level, locator: None, floors, maps: maps.to_vec(), warnings }
    }

    /// The level that was read.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level alone.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The line that the [`Puzzle`](crate::Puzzle)'s judge expects, without its end. With no puzzle
    /// it is the fewest steps, or `-1`.
    ///
    /// ```
    /// use keymaze::{Limits, Puzzle, Reader};
    /// let reading = Reader::new().puzzle(Puzzle::Hdu1885).read(b"1 4\nb*BX\n")?;
    /// assert_eq!(reading.output(&Limits::new()).unwrap(), "Escape possible in 4 steps.");
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the search reaches a limit.
    pub fn output(&self, limits: &Limits) -> Result<String, Unknown> {
        match number(&self.level, limits) {
            Answer::Unknown(unknown) => Err(unknown),
            answer => Ok(self.level.question.unwrap_or_default().write(answer.solved())),
        }
    }

    /// What the user should know about how the text was read, such as a skipped title.
    /// [`Level::warnings`] has those about the level itself.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Where a cell stands in the [decoded](crate::decode) text, or `None` outside the grid.
    /// The cells of maps have an [`origin`](Self::origin) instead.
    pub fn place(&self, position: Position) -> Option<Place> {
        self.level.maze.tile(position)?;
        self.locator.as_ref()?.place(position, self.level.maze.columns())
    }

    /// Where a cell of an editor's map or a joined level came from, and the main thing in it: a key
    /// before a door, and either before the ground. `None` between floors and for a lone text.
    pub fn origin(&self, position: Position) -> Option<Origin> {
        self.floors.iter().find_map(|floor| floor.origin_at(position))
    }
}

/// Something in the text that was read past.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is, and what was made of it. For maps, it begins with the file.
    pub message: String,
    /// Where it begins.
    pub place: Place,
    /// How a check reports it. A skipped title or note is no finding.
    pub(crate) finding: Option<Finding>,
}

impl Warning {
    /// That the rows were read in the likelier of two ways.
    pub(super) fn of_layout(message: String, place: Place) -> Self {
        let finding = Finding::on([0, 0], FindingCode::LayoutGuessed, message.clone());
        Self { message, place, finding: Some(finding) }
    }
}
