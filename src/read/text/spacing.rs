//! What the spaces, and the separators at the ends of rows, mean.

use super::two_readings;
use crate::Error;
use crate::read::Warning;
use crate::read::alphabet::{Alphabet, Class};
use crate::read::line::{Cut, Line};

/// The rows of a maze, and the number of columns if a header gave one.
pub(super) struct Rows<'r, 't> {
    pub lines: &'r mut [Line<'t>],
    pub columns: Option<usize>,
    pub alphabet: &'r Alphabet<'r>,
}

impl Rows<'_, '_> {
    /// Settles the cut, and takes from the rows what is not part of any cell.
    pub fn settle(&mut self, suggested: Cut, warnings: &mut Vec<Warning>) -> Result<Cut, Error> {
        if let Cut::Fields(separator) = suggested {
            self.strip_fields(separator, warnings);
            return Ok(suggested);
        }
        self.check_indentation()?;
        self.strip_punctuation(warnings);
        if self.has_inside(Class::Blank) {
            self.judge_spaces(suggested)
        } else {
            self.judge_numbers()
        }
    }

    fn has_inside(&self, class: Class) -> bool {
        self.lines.iter().any(|line| self.alphabet.has(line.text, class))
    }

    /// The rows' width, if they all have the same.
    fn width(&self, cut: Cut) -> Option<usize> {
        let mut widths = self.lines.iter().map(|line| line.width(cut, self.alphabet));
        widths.next().filter(|&first| widths.all(|width| width == first))
    }

    fn is_promised(&self, cut: Cut) -> bool {
        self.columns.is_some() && self.width(cut) == self.columns
    }

    fn strip_fields(&mut self, separator: char, warnings: &mut Vec<Warning>) {
        let (alphabet, cut) = (self.alphabet, Cut::Fields(separator));
        for line in self.lines.iter_mut() {
            *line = line.trim_by(|symbol| alphabet.is_blank(symbol) && symbol != separator);
        }
        // Tiled puts a comma between any two cells, so all its rows but the last end with one.
        if let [above @ .., last] = &mut *self.lines
            && separator == ','
            && alphabet.legend.has_integers()
        {
            let width = last.width(cut, alphabet) + 1;
            let runs_on =
                |line: &Line| line.text.ends_with(separator) && line.width(cut, alphabet) == width;
            if !last.text.ends_with(separator) && above.iter().all(runs_on) {
                above.iter_mut().for_each(|line| *line = line.before(line.text.len() - 1));
            }
        }
        if !self.is_promised(cut) {
            self.strip_last(separator, warnings);
        }
        // Tabs also indent. They do so here if the header says so, or if floor is spelt out.
        let indent = |line: &Line| line.text.bytes().take_while(|&byte| byte == b'\t').count();
        let tabs = self.lines.iter().map(indent).min().filter(|_| separator == '\t').unwrap_or(0);
        let is_indented = || match self.columns {
            Some(columns) => self.width(cut) == Some(columns + tabs),
            None => {
                let is_full = |line: &Line| {
                    line.after(tabs).cells(cut, alphabet).all(|cell| !cell.0.is_empty())
                };
                self.has_inside(Class::Floor) && self.lines.iter().all(is_full)
            }
        };
        if tabs > 0 && is_indented() {
            let message = "the tabs that begin every row are taken for indentation, not for cells";
            warnings.push(Warning::of_layout(message.to_owned(), self.lines[0].place()));
            self.lines.iter_mut().for_each(|line| *line = line.after(tabs));
        }
    }

    fn strip_last(&mut self, separator: char, warnings: &mut Vec<Warning>) {
        if self.alphabet.is_free(separator)
            && self.lines.iter().all(|line| line.text.ends_with(separator))
        {
            self.lines.iter_mut().for_each(|line| *line = line.before(line.text.len() - 1));
            let message = format!("the {separator:?} that ends every row adds no cell");
            warnings.push(Warning::of_layout(message, self.lines[0].end()));
        }
    }

    /// Rows out of a program or a one-column spreadsheet: `"#..#",`.
    fn strip_punctuation(&mut self, warnings: &mut Vec<Warning>) {
        let alphabet = self.alphabet;
        self.lines.iter_mut().for_each(|line| *line = line.trim(alphabet));
        self.strip_last(',', warnings);
        self.strip_last(';', warnings);
        for quote in ['"', '\'', '`'].into_iter().filter(|&quote| alphabet.is_free(quote)) {
            let inner =
                |line: &Line| Some(line.text.strip_prefix(quote)?.strip_suffix(quote)?.len());
            if self.lines.iter().all(|line| inner(line).is_some()) {
                self.lines
                    .iter_mut()
                    .for_each(|line| *line = line.before(line.text.len() - 1).after(1));
            }
        }
    }

    /// Where spaces draw the floor, those at a row's ends may be floor as well, and trimming them
    /// would slide the rows against each other.
    fn check_indentation(&self) -> Result<(), Error> {
        let start = |line: &Line| line.trim(self.alphabet).place().column;
        let (first, mut lines) = (self.lines[0], self.lines.iter());
        let Some(odd) = lines.find(|line| start(line) != start(&first)) else { return Ok(()) };
        let is_flush = self.lines.iter().all(|line| line.end().column == first.end().column);
        if !is_flush || self.has_inside(Class::Floor) || self.alphabet.legend.has_integers() {
            return Ok(());
        }
        Err(odd
            .error("the spaces at the ends of these rows could be floor, or uneven indentation")
            .with_help("write `.` for floor at the edge, or give a legend with \" \" = \"floor\""))
    }

    /// Without separators, `12` is two cells unless every row is one integer of the legend.
    fn judge_numbers(&self) -> Result<Cut, Error> {
        let is_symbol = |line: &Line| self.alphabet.class(line.text).is_tile();
        let width = self.width(Cut::Characters);
        if width == Some(1)
            || !self.lines.iter().all(is_symbol)
            || self.is_promised(Cut::Characters)
        {
            return Ok(Cut::Characters);
        }
        let (rows, are_digits) = (self.lines.len(), !self.has_inside(Class::Unknown));
        match width.filter(|_| are_digits && self.columns.is_none()) {
            Some(width) => Err(two_readings(
                self.lines[0],
                "the digits can be read two ways",
                ("each is a cell", [rows, width]),
                ("each row is one integer", [rows, 1]),
            )),
            None => Ok(Cut::Words),
        }
    }

    /// Spaces either part the cells or are floor.
    fn judge_spaces(&self, suggested: Cut) -> Result<Cut, Error> {
        let (alphabet, rows) = (self.alphabet, self.lines.len());
        let words = |line: &Line<'_>| -> bool {
            line.cells(Cut::Words, alphabet).all(|word| alphabet.is_one_cell(word.0))
        };
        let are_cells = self.lines.iter().all(words);
        if are_cells && self.is_promised(Cut::Words) {
            return Ok(Cut::Words);
        }
        if self.is_promised(Cut::Characters) {
            return Ok(Cut::Characters);
        }
        let [narrowest, widest] = self.gaps();
        if are_cells && widest == 1 {
            return Ok(Cut::Words);
        }
        let (parted, drawn) = (self.width(Cut::Words), self.width(Cut::Characters));
        let alternates =
            |line: &Line| line.text.chars().skip(1).step_by(2).all(|c| alphabet.is_blank(c));
        let alternate =
            drawn.filter(|_| self.lines.iter().all(alternates)).map(|width| width.div_ceil(2));
        if alternate.is_some() && alternate == self.columns {
            return Ok(Cut::Alternate);
        }
        let has_floor = self.has_inside(Class::Floor);
        let is_aligned = has_floor || alphabet.legend.has_integers();
        if are_cells && (drawn.is_none() || (is_aligned && parted.is_some())) {
            return Ok(Cut::Words);
        }
        // Uneven rows are an error under either cut; the likelier one names the better cause.
        let Some(drawn) = drawn else { return Ok(suggested) };
        let stray = self.lines.iter().find_map(|&line| self.stray_space(line, has_floor));
        let question = "the spaces can be read two ways";
        let floor = ("they are floor", [rows, drawn]);
        if let Some(columns) = alternate {
            return match self.columns {
                // The header's own error says more.
                Some(_) => Ok(Cut::Alternate),
                None => Err(two_readings(
                    self.lines[0],
                    question,
                    floor,
                    ("every other one parts the cells", [rows, columns]),
                )),
            };
        }
        if let Some(parted) = parted.filter(|_| self.columns.is_none()) {
            if are_cells && (narrowest == widest || stray.is_some()) {
                return Err(two_readings(
                    self.lines[0],
                    question,
                    floor,
                    ("they part the cells", [rows, parted]),
                ));
            }
            let widths =
                || self.lines[0].cells(Cut::Words, alphabet).map(|word| word.0.chars().count());
            let width = (drawn + 1) / parted - 1;
            let is_doubtful = stray.is_some() || (width > 2 && (parted > 2 || has_floor));
            if rows == 1 && widest == 1 && is_doubtful && widths().all(|other| other == width) {
                return Err(two_readings(
                    self.lines[0],
                    question,
                    floor,
                    ("they part the rows", [parted, width]),
                ));
            }
        }
        match stray {
            None => Ok(Cut::Characters),
            Some(space) => Err(Error::new("this space neither parts cells nor lies between walls")
                .with_help("write `.` for floor, or put one space after every cell of every row")
                .with_place(space.place())),
        }
    }

    /// The shortest and the longest run of blanks.
    fn gaps(&self) -> [usize; 2] {
        let runs =
            self.lines.iter().flat_map(|line| line.text.split(|c| !self.alphabet.is_blank(c)));
        let lengths = runs.map(str::len).filter(|&length| length > 0);
        lengths.fold([usize::MAX, 0], |[least, most], length| [least.min(length), most.max(length)])
    }

    /// The first space of a row that lacks a wall on one side. Where spaces draw all the floor, a
    /// start or an exit may stand in the outer wall.
    fn stray_space<'t>(&self, line: Line<'t>, has_floor: bool) -> Option<Line<'t>> {
        let may_be_open = !has_floor
            && self.lines.len() > 1
            && self.alphabet.has(self.lines[0].text, Class::Wall);
        let encloses = |symbol| match self.alphabet.class_of(symbol) {
            Class::Start | Class::Exit => may_be_open,
            class => class == Class::Wall,
        };
        let walls = line.text.find(encloses).unwrap_or(0)..line.text.rfind(encloses).unwrap_or(0);
        let mut spaces = line.text.match_indices(|symbol| self.alphabet.is_blank(symbol));
        spaces.find(|(at, _)| !walls.contains(at)).map(|(at, _)| line.after(at))
    }
}
