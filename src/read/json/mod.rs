//! Mazes written as JSON arrays.

mod scan;

use scan::{Event, Scanner};
use serde::de::IgnoredAny;

use super::alphabet::Alphabet;
use super::build::Builder;
use super::header::{Header, LONGEST_TITLE, integer};
use super::line::{Line, skipped};
use super::places::Places;
use super::puzzle::statement::{Breaks, Layout};
use super::text::ragged;
use super::{Grid, Legend, ONE_MAZE, START, Stated, Warning, clean};
use crate::{Error, Maze, Place};

/// A text that holds a JSON maze.
pub(super) struct Json<'t> {
    above: Vec<Line<'t>>,
    /// What stands before the array on its line, such as `grid = `.
    prefix: Line<'t>,
    scanner: Scanner<'t>,
}

/// Whether the text begins with an array of rows. `[Level 1]` does not.
fn opens_grid(text: &str) -> bool {
    text.strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '\'', '[', ']', '{']))
}

fn not_an_array(brace: Line) -> Error {
    let error = brace.error("a JSON maze is an array of rows, not an object");
    error.with_help("give only the array, as `jq -c .rows` would")
}

/// The error for a text that is one JSON object and no more.
pub(super) fn refuse_object(text: &str, alphabet: &Alphabet) -> Option<Error> {
    let first = Line::all(text, START, alphabet).next()?;
    let is_object = alphabet.is_free('{') && first.text.trim_start().starts_with('{');
    (is_object && serde_json::from_str::<IgnoredAny>(text).is_ok()).then(|| not_an_array(first))
}

impl<'t> Json<'t> {
    /// A text that is an array and no more needs no look at its lines.
    pub fn bare(text: &'t str, legend: &'t Legend) -> Option<Self> {
        let is_bare = text.starts_with('[') && text.trim_end().ends_with(']') && !legend.names('[');
        let is_array = opens_grid(text) || !text.trim_end().contains('\n');
        let scanner = Scanner { rest: text, place: START, legend };
        (is_bare && is_array).then(|| Self {
            above: Vec::new(),
            prefix: Line::at("", START),
            scanner,
        })
    }

    /// The first array that no row of text comes before.
    pub fn find(text: &'t str, alphabet: &Alphabet<'t>) -> Option<Self> {
        text.find('[')?;
        let mut above = Vec::new();
        for line in Line::all(text, START, alphabet).take(LONGEST_TITLE) {
            let offset = line.text.as_ptr().addr() - text.as_ptr().addr();
            let starts = line.text.match_indices('[').map(|found| found.0).take(4);
            let is_introduced = |&at: &usize| {
                let prefix = line.text[..at].trim_end();
                prefix.is_empty() || prefix.ends_with(['=', ':', '('])
            };
            if let Some(at) =
                starts.filter(is_introduced).find(|&at| opens_grid(&text[offset + at..]))
            {
                let (rest, place) = (&text[offset + at..], line.after(at).place());
                let scanner = Scanner { rest, place, legend: alphabet.legend };
                let json = Self { above, prefix: line.before(at), scanner };
                // Where `[` is a tile, only what scans as JSON is JSON.
                return (alphabet.is_free('[') || json.measure().is_ok()).then_some(json);
            }
            if line.is_surely_row(alphabet) && Header::parse_up_to(3, line, alphabet).is_none() {
                return None;
            }
            above.push(line);
        }
        None
    }

    /// Whether the array is closed, and followed by all that the puzzle needs.
    pub fn reaches_its_end(mut self) -> bool {
        self.scanner.grid(|_, _| Ok(())).is_ok()
            && (!self.ends_with_breaks() || breaks(&mut self.scanner).is_some())
    }

    fn ends_with_breaks(&self) -> bool {
        let puzzle = self.scanner.legend.puzzle;
        puzzle.is_some_and(|it| it.layout == Layout::Json && matches!(it.breaks, Breaks::Given(_)))
    }

    pub fn read(mut self) -> Result<Grid, Error> {
        let legend = self.scanner.legend;
        let mut warnings = Vec::new();
        let header = self.read_above(&mut warnings)?;
        let Shape { rows, mut columns, alternates } = self.measure()?;
        let start = self.scanner.place;
        let space_is_free = !legend.names(' ');
        let is_parted =
            alternates && space_is_free && header.is_none_or(|h| h.size()[1] != columns);
        if is_parted {
            columns = columns.div_ceil(2);
        }
        header.iter().try_for_each(|header| header.check([rows, columns]))?;

        let mut builder = Builder::new(legend, [rows, columns]).map_err(|e| e.with_place(start))?;
        let mut column = 0;
        self.scanner.grid(|event, place| {
            column += 1;
            match event {
                Event::RowEnd => column = 0,
                Event::Character(" ") if is_parted => {}
                // At a string's end, a space is as likely to be padding.
                Event::Character(" ") if space_is_free && 1 < column && column < columns => {
                    builder.symbol("", place)?
                }
                Event::Item(" ") if space_is_free => builder.symbol("", place)?,
                Event::Character(cell) | Event::Item(cell) => builder.symbol(cell, place)?,
            }
            Ok(())
        })?;
        let figure = match self.ends_with_breaks() {
            true => breaks(&mut self.scanner),
            false => header.and_then(|header| Some((header.third?, header.place))),
        };
        self.read_below(&mut warnings)?;
        let (maze, places) = builder.finish()?;
        Ok(Grid { maze, places, warnings, stated: Stated { figure, held: String::new() } })
    }

    fn read_above(&self, warnings: &mut Vec<Warning>) -> Result<Option<Header>, Error> {
        let mut lines = self.above.iter().chain([&self.prefix]);
        if let Some(brace) = lines.find(|line| line.text.trim_start().starts_with('{')) {
            return Err(not_an_array(*brace));
        }
        if self.above.is_empty() {
            return Ok(None);
        }
        let alphabet = Alphabet::new(self.scanner.legend);
        let parse = |&line: &Line| Header::parse(line, &alphabet);
        let header = self.above.iter().find_map(parse);
        let is_title = |line: &&Line| header.is_none_or(|h| h.place.line != line.place().line);
        let title: Vec<Line> = self.above.iter().filter(is_title).copied().collect();
        warnings.extend(skipped("title", &title, &alphabet));
        header.iter().try_for_each(Header::check_limit)?;
        Ok(header)
    }

    fn read_below(&self, warnings: &mut Vec<Warning>) -> Result<(), Error> {
        let Scanner { rest, place, legend } = self.scanner;
        let note = rest.trim_start_matches([' ', '\t', ',', ';', ')']);
        if note.trim().is_empty() {
            return Ok(());
        }
        let alphabet = Alphabet::new(legend);
        let start = Place { column: place.column + rest.len() - note.len(), ..place };
        let lines = Line::collect(Line::all(note, start, &alphabet))?;
        for line in &lines {
            let text = line.text.trim();
            let array = text.split_once('=').map_or(text, |(_, value)| value.trim_start());
            if text == "[" || opens_grid(text) || opens_grid(array) {
                return Err(line.error("a second maze seems to begin here").with_help(ONE_MAZE));
            }
            let is_remark = || text.starts_with(['#', '/']) || text.contains('=');
            if line.is_surely_row(&alphabet) || (line.place().line == place.line && !is_remark()) {
                return Err(line.error("bad JSON: this stands after the end of the array"));
            }
        }
        warnings.extend(skipped("note", &lines, &alphabet));
        Ok(())
    }

    /// Checks the syntax, and that the rows are equally wide.
    fn measure(&self) -> Result<Shape, Error> {
        let mut shape = Shape { rows: 0, columns: 0, alternates: true };
        let (mut width, mut first_extra) = (0, None);
        self.scanner.clone().grid(|event, place| {
            match event {
                Event::RowEnd if shape.rows > 0 && width != shape.columns => {
                    let error = ragged(width, "the first row has", shape.columns);
                    return Err(error.with_place(first_extra.unwrap_or(place)));
                }
                Event::RowEnd => {
                    (shape.rows, shape.columns, width) = (shape.rows + 1, width, 0);
                    return Ok(());
                }
                Event::Character(cell) => shape.alternates &= (cell == " ") == (width % 2 == 1),
                Event::Item(_) => shape.alternates = false,
            }
            if shape.rows > 0 && width == shape.columns {
                first_extra = Some(place);
            }
            width += 1;
            Ok(())
        })?;
        Ok(shape)
    }
}

/// The quick way in for one line of plain row strings, as a `.jsonl` file has by the thousand: it
/// hands the rows to the clean reader, and declines all else.
pub(super) fn read_clean(bytes: &[u8]) -> Option<(Maze, Places)> {
    let line = str::from_utf8(bytes.trim_ascii_end()).ok()?;
    let mut rest = line.strip_prefix("[\"").filter(|_| !line.contains('\n'))?;
    let (mut text, mut places) = (String::with_capacity(line.len()), Places::default());
    loop {
        let (row, after) = rest.split_once('"').filter(|(row, _)| !row.is_empty())?;
        places.push_row(Place { line: 1, column: line.len() - rest.len() + 1 }, row.len());
        text.extend([row, "\n"]);
        if after == "]" {
            let (maze, lines_above) = clean::read(text.as_bytes())?;
            let is_same = lines_above == 0 && text.len() == maze.rows() * (maze.columns() + 1);
            return is_same.then_some((maze, places));
        }
        rest = after.strip_prefix(',')?.trim_start_matches(' ').strip_prefix('"')?;
    }
}

struct Shape {
    rows: usize,
    columns: usize,
    /// Every row is a string in which cells and spaces take turns.
    alternates: bool,
}

/// Takes the `k` that follows LeetCode's grid: `1`, or `, k = 1`.
fn breaks(scanner: &mut Scanner) -> Option<(i128, Place)> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let text = scanner.rest.trim_start_matches(is_filler);
    let value =
        text.strip_prefix(['k', 'K']).and_then(|text| text.trim_start().strip_prefix(['=', ':']));
    let text = value.map_or(text, str::trim_start);
    let (word, rest) = text.split_at(text.find(is_filler).unwrap_or(text.len()));
    let breaks = integer(word)?;
    let place = match Place::in_text(scanner.rest, scanner.rest.len() - text.len()) {
        Place { line: 1, column } => {
            Place { column: scanner.place.column + column - 1, ..scanner.place }
        }
        Place { line, column } => Place { line: scanner.place.line + line - 1, column },
    };
    (scanner.rest, scanner.place) = (rest, Place { column: place.column + word.len(), ..place });
    Some((breaks, place))
}
