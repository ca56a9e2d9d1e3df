//! Reading levels.
//!
//! A clean file takes the quick path in `clean`. Any other goes through stages that each forgive
//! one kind of thing: `decode` the encoding and line ends, `plain` the look-alike characters, and
//! `text` or `json` the layout. Both layouts hand their cells to `build`.
//! An editor's file, and floors that are joined, go through `map` instead.

mod alphabet;
mod build;
mod clean;
mod decode;
mod graph;
mod header;
mod json;
mod legend;
mod line;
mod map;
mod names;
#[cfg(feature = "draw")]
pub(crate) mod paint;
mod places;
mod plain;
pub(crate) mod puzzle;
mod reading;
mod rewrite;
#[cfg(test)]
mod tests;
mod text;

use std::str::FromStr;

pub use decode::decode;
pub(crate) use decode::decode_toml;
pub use graph::GraphBuilder;
pub(crate) use graph::draft_legend as draft_graph_legend;
pub use legend::Legend;
#[cfg(feature = "draw")]
pub(crate) use map::art::{Cutout, Sprite};
pub use map::{FileKind, Map, only_level};
pub use names::{Names, Unmatched};
pub use puzzle::Puzzle;
pub use reading::{Reading, Warning};
pub(crate) use rewrite::cannot_rewrite;

use self::alphabet::Alphabet;
use self::build::Builder;
use self::json::Json;
use self::line::Line;
use self::places::{Locator, Places};
use self::plain::Shifts;
use self::puzzle::cases::is_end_mark;
use self::puzzle::rules::Stated;
use self::puzzle::statement::Cases;
use crate::{Error, Level, Maze, Place, Rules};

const START: Place = Place { line: 1, column: 1 };
const ONE_MAZE: &str = "a file holds one maze; for many, use several files or one .jsonl file";

/// What a layout yields.
struct Grid {
    maze: Maze,
    places: Places,
    warnings: Vec<Warning>,
    stated: Stated,
}

/// Reads levels from text or JSON, as people really save them.
///
/// ```
/// use keymaze::{Reader, Rules};
/// let reader = Reader::new().rules(Rules::new().breaks(1));
/// let reading = reader.read(b"My maze\r\n0,#,1\r\n")?;
/// assert_eq!(reading.level().maze().columns(), 3);
/// assert_eq!(reading.warnings()[0].message, r#"skipped a title: "My maze""#);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    rules: Rules,
    legend: Legend,
    puzzle: Option<Puzzle>,
    /// The names in a front end's options. With `None`, each reading of maps is a run of its own.
    typed: Option<Vec<names::Typed>>,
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
        self.legend.rules.start = rules.start;
        self.rules = rules;
        self
    }

    /// Sets the legend, in place of any earlier legend or puzzle.
    #[must_use]
    pub fn legend(self, legend: Legend) -> Self {
        Self { legend, puzzle: None, rules: Rules::new(), typed: self.typed }.rules(self.rules)
    }

    /// Reads that puzzle's input, in place of any earlier legend or puzzle.
    #[must_use]
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self.legend(puzzle.statement().legend()) }
    }

    /// Reads one maze. It may be an editor's [`Map`] that has one level and refers to no other file.
    ///
    /// # Errors
    /// If the bytes hold no maze, more than one (see [`Puzzle::cases`]), or one that can be read in
    /// two ways; if it is past a limit; or if the rules cannot apply to it.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, Error> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(Error::new("the input is past the limit of 1 GiB for one maze"));
        }
        if FileKind::of("", bytes) != FileKind::Text {
            let mut load =
                |_: &str| Err(std::io::Error::other("only `Map::open` can be given other files"));
            return self
                .read_maps(&only_level(Map::open_among("", bytes, &mut load, &|_| Vec::new())?)?);
        }
        self.check_win()?;
        if let Some(reading) = self.read_clean(bytes) {
            return reading;
        }
        let text = decode(bytes);
        // Often the line ends were all that was wrong.
        if text.len() != bytes.len()
            && let Some(reading) = self.read_clean(text.as_bytes())
        {
            return reading;
        }
        let (maze, locator, warnings, stated) = self.read_text(&text)?;
        self.reading(maze, locator, warnings, stated)
    }

    fn read_text(&self, text: &str) -> Result<(Maze, Locator, Vec<Warning>, Stated), Error> {
        let (plain, shifts) = plain::plain(text, &self.legend);
        let locate = |error: Error| {
            let place = shifts.original(error.place().unwrap_or(START));
            decode::blame_encoding(error.with_place(place), text)
        };
        let Grid { maze, places, mut warnings, mut stated } =
            self.read_grid(&plain).map_err(locate)?;
        stated.figure.iter_mut().for_each(|figure| figure.1 = shifts.original(figure.1));
        warnings.iter_mut().for_each(|warning| warning.place = shifts.original(warning.place));
        Ok((maze, Locator::Recorded(places, shifts), warnings, stated))
    }

    /// Applies the rules, and gives a fault that they find its place.
    #[inline]
    fn reading(
        &self,
        maze: Maze,
        locator: Locator,
        warnings: Vec<Warning>,
        stated: Stated,
    ) -> Result<Reading, Error> {
        let columns = maze.columns();
        match self.level(maze, stated) {
            Ok(level) => Ok(Reading::of_text(level, locator, warnings)),
            Err(error) => {
                let place = error.position().and_then(|position| locator.place(position, columns));
                Err(place.into_iter().fold(error, Error::with_place))
            }
        }
    }

    pub(crate) fn has_default_legend(&self) -> bool {
        self.puzzle.is_none() && self.legend.is_default()
    }

    /// Whether its legend is one for texts, and whether for editors' maps.
    pub(crate) fn reads(&self) -> [bool; 2] {
        [self.legend.has_symbols(), !self.legend.tables.is_empty()]
    }

    /// Reads a grid of integers, in reading order. The legend names each by its decimal spelling.
    ///
    /// ```
    /// use keymaze::{Reader, Tile};
    /// let legend = "[tiles]\n0 = 'floor'\n10 = 'start'\n-1 = 'exit'".parse()?;
    /// let level = Reader::new().legend(legend).read_integers(2, 2, [10, 0, 0, -1])?;
    /// assert_eq!(level.maze().tile([1, 1]), Some(Tile::Exit));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Maze::from_tiles`] and [`Level::new`], or if the legend lacks an integer.
    pub fn read_integers(
        &self,
        rows: usize,
        columns: usize,
        cells: impl IntoIterator<Item = impl Into<i128>>,
    ) -> Result<Level, Error> {
        self.check_win()?;
        let mut builder = Builder::new(&self.legend, [rows, columns])?;
        let hint = |error: Error| match self.legend.is_default() {
            true => error.with_help("a grid of integers needs a --legend, to say what each is"),
            false => error,
        };
        let miscount = |how| Error::new(format!("too {how} cells for a maze of {rows}×{columns}"));
        let mut cells = cells.into_iter();
        for _ in 0..rows * columns {
            builder.integer(cells.next().ok_or_else(|| miscount("few"))?.into()).map_err(hint)?;
        }
        if cells.next().is_some() {
            return Err(miscount("many"));
        }
        self.level(builder.finish().map_err(hint)?.0, Stated::default())
    }

    /// A case of the puzzle that the judge has made, with a character for each cell. The figure
    /// that its input would give is taken to be endless.
    pub(crate) fn read_symbols(
        &self,
        size: [usize; 2],
        symbols: &str,
        held: &str,
    ) -> Result<Level, Error> {
        let mut builder = Builder::new(&self.legend, size)?;
        symbols.split_inclusive(|_| true).try_for_each(|symbol| builder.symbol(symbol, START))?;
        self.level(
            builder.finish()?.0,
            Stated { figure: Some((i128::MAX, START)), held: held.into() },
        )
    }

    /// For input that arrives a line at a time: whether these lines already hold all the rows that
    /// their header promises, or a whole JSON maze. Without either, only the input's end can tell.
    ///
    /// # Errors
    /// If the header is past the limit on cells, so that there is no use in waiting.
    pub fn is_complete(&self, bytes: &[u8]) -> Result<bool, Error> {
        let text = decode(bytes);
        let (text, _) = plain::plain(&text, &self.legend);
        let alphabet = Alphabet::new(&self.legend);
        if let Some(json) = Json::find(&text, &alphabet) {
            return Ok(json.reaches_its_end());
        }
        let lines = Line::collect(Line::all(&text, START, &alphabet))?;
        let Some(found) = header::find(&lines, &alphabet) else {
            return Ok(false);
        };
        found.header.check_limit()?;
        if self.legend.puzzle.is_some_and(|puzzle| puzzle.cases != Cases::One) {
            return Ok(lines.iter().any(|line| is_end_mark(line.text)));
        }
        let is_row = |line: &&Line| line.has_content(&alphabet) || line.text.contains('\t');
        let rows = found.rows.len() + lines[found.lines.end..].iter().filter(is_row).count();
        Ok(rows >= found.header.size()[0])
    }

    #[inline]
    fn read_clean(&self, bytes: &[u8]) -> Option<Result<Reading, Error>> {
        let (maze, locator) = match bytes {
            _ if !self.legend.is_default() => return None,
            [b'[', ..] => json::read_clean(bytes)
                .map(|(maze, places)| (maze, Locator::Recorded(places, Shifts::default()))),
            _ => {
                clean::read(bytes).map(|(maze, lines_above)| (maze, Locator::Clean { lines_above }))
            }
        }?;
        Some(self.reading(maze, locator, Vec::new(), Stated::default()))
    }

    /// Cuts a [decoded](crate::decode) text before each maze but the first, so that each part can be
    /// [read](Self::read). Only some puzzles and a [Sokoban](Legend::sokoban) pack have several.
    ///
    /// # Errors
    /// As for [`Puzzle::cases`].
    pub fn cases<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, Error> {
        match self.puzzle {
            Some(puzzle) => puzzle.cases(text),
            None if self.legend.is_sokoban => Ok(text::sokoban::levels(text)),
            None => Ok(vec![text]),
        }
    }

    fn read_grid(&self, text: &str) -> Result<Grid, Error> {
        if self.legend.is_sokoban {
            return text::sokoban::read(text, &self.legend);
        }
        if let Some(json) = Json::bare(text, &self.legend) {
            return json.read();
        }
        if let Some(at) = text.find('\0').filter(|_| !self.legend.names('\0')) {
            return Err(decode::not_utf8().with_place(Place::in_text(text, at)));
        }
        let alphabet = Alphabet::new(&self.legend);
        match Json::find(text, &alphabet) {
            Some(json) => json.read(),
            None => text::read(text, &alphabet)
                .map_err(|error| json::refuse_object(text, &alphabet).unwrap_or(error)),
        }
    }

    /// Refuses a condition among the rules whose names the legend could never supply.
    #[inline]
    fn check_win(&self) -> Result<(), Error> {
        self.fault_in_win().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// The error comes with the name at fault.
    #[inline]
    pub(crate) fn fault_in_win(&self) -> Option<(&str, Error)> {
        self.rules.win.as_ref().and_then(|win| self.legend.vocabulary().fault_in(win, true))
    }

    /// Applies the rules in force, given what the input states.
    #[inline]
    fn level(&self, maze: Maze, stated: Stated) -> Result<Level, Error> {
        let rules = match self.puzzle {
            Some(it) => it.statement().rules(&self.rules, &self.legend.rules, &maze, stated)?,
            None => self.rules.clone(),
        };
        Level::new(maze, &rules.or(&self.legend.rules))
    }
}

/// Reads by the default legend and rules. Use a [`Reader`] to hear of a skipped title or note.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new().read(text.as_bytes()).map(Reading::into_level)
    }
}

/// Reads by the default legend. Use a [`Reader`] to hear of a skipped title or note.
impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(|level: Level| level.maze)
    }
}
