//! Lines, and the ways to cut one into cells.

use super::Warning;
use super::alphabet::{Alphabet, Class, SEPARATORS};
use crate::base::error::quoted;
use crate::{Error, Place};

/// A line of the text, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'t> {
    pub text: &'t str,
    pub number: u32,
    column: u32,
}

/// How a row parts into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Each character is a cell.
    Characters,
    /// Blanks part the cells.
    Words,
    /// Every other character is a cell, which may itself be a space.
    Alternate,
    /// A separator parts the cells, as a spreadsheet saves them.
    Fields(char),
}

impl<'t> Line<'t> {
    /// The lines of a text that begins at `start`, less those of nothing but spaces. A line of
    /// tabs stays, since it may be a spreadsheet's row.
    pub fn all(text: &'t str, start: Place, alphabet: &Alphabet) -> impl Iterator<Item = Self> {
        let lines = (start.line..).zip(text.split('\n')).map(move |(line, text)| {
            Self::at(
                text,
                Place { line, column: if line == start.line { start.column } else { 1 } },
            )
        });
        lines.filter(|line| !line.text.chars().all(|c| c == ' ' && alphabet.is_blank(c)))
    }

    /// Collects lines without trusting that there is memory for them.
    pub fn collect(lines: impl Iterator<Item = Self>) -> Result<Vec<Self>, Error> {
        let mut all = Vec::new();
        for line in lines {
            let no_memory = |_| line.error("there is no memory to hold so many lines");
            all.try_reserve(1).map_err(no_memory)?;
            all.push(line);
        }
        Ok(all)
    }

    pub fn at(text: &'t str, place: Place) -> Self {
        Self { text, number: place.line as u32, column: place.column as u32 }
    }

    pub fn place(self) -> Place {
        Place { line: self.number as usize, column: self.column as usize }
    }

    /// The place just after the last character.
    pub fn end(self) -> Place {
        self.after(self.text.len()).place()
    }

    /// All but the first bytes.
    pub fn after(self, bytes: usize) -> Self {
        let (before, text) = self.text.split_at(bytes);
        Self { text, column: self.column + before.chars().count() as u32, ..self }
    }

    /// The first bytes.
    pub fn before(self, bytes: usize) -> Self {
        Self { text: &self.text[..bytes], ..self }
    }

    pub fn trim_by(self, is_padding: impl Fn(char) -> bool) -> Self {
        let line = self.after(self.text.len() - self.text.trim_start_matches(&is_padding).len());
        Self { text: line.text.trim_end_matches(is_padding), ..line }
    }

    pub fn trim(self, alphabet: &Alphabet) -> Self {
        self.trim_by(|symbol| alphabet.is_blank(symbol))
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).with_place(self.trim_by(char::is_whitespace).place())
    }

    /// Whether it opens or closes a Markdown code block.
    pub fn is_fence(self, alphabet: &Alphabet) -> bool {
        let text = self.text.trim();
        [('`', "```"), ('~', "~~~")].into_iter().any(|(mark, fence)| {
            let is_bare = || !text.trim_start_matches(mark).contains(mark);
            text.starts_with(fence) && alphabet.is_free(mark) && is_bare()
        })
    }

    /// Whether it is a spreadsheet's empty row, which may be floor or just a blank line.
    pub fn is_empty_row(self, alphabet: &Alphabet) -> bool {
        let is_separator = |symbol| alphabet.is_separator(symbol);
        self.text.contains(is_separator)
            && self.text.chars().all(|c| is_separator(c) || alphabet.is_blank(c))
    }

    /// Whether it says anything: it is neither blank nor a fence.
    pub fn has_content(self, alphabet: &Alphabet) -> bool {
        !alphabet.trim(self.text).is_empty() && !self.is_fence(alphabet)
    }

    #[inline]
    pub fn cells<'a>(self, cut: Cut, alphabet: &'a Alphabet) -> Cells<'t, 'a> {
        let rest = self.trim_by(|c| alphabet.is_blank(c) && cut != Cut::Fields(c));
        Cells { rest: Some(rest), cut, alphabet }
    }

    pub fn width(self, cut: Cut, alphabet: &Alphabet) -> usize {
        match cut {
            Cut::Characters => alphabet.trim(self.text).chars().count(),
            _ => self.cells(cut, alphabet).count(),
        }
    }

    /// The cut that this line suggests by itself.
    pub fn cut(self, alphabet: &Alphabet) -> Cut {
        let text = alphabet.trim(self.text);
        let fits = |cut, spare: usize| {
            let cells = self.cells(cut, alphabet).map(|(cell, _)| alphabet.is_one_cell(cell));
            let (good, all) =
                cells.fold((0, 0), |(good, all), is| (good + usize::from(is), all + 1));
            (all - good) * spare < all
        };
        let separators =
            SEPARATORS.into_iter().filter(|&c| alphabet.is_free(c) && text.contains(c));
        match separators.map(Cut::Fields).find(|&cut| fits(cut, 2)) {
            Some(cut) => cut,
            None if alphabet.has(text, Class::Blank) && fits(Cut::Words, 3) => Cut::Words,
            None => Cut::Characters,
        }
    }

    /// Whether three letters stand in a row, as in prose more than in a maze.
    pub fn has_word(self) -> bool {
        self.text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
    }

    /// Whether it is at least half wall and floor, and so a row whatever its width.
    pub fn is_surely_row(self, alphabet: &Alphabet) -> bool {
        let cut = self.cut(alphabet);
        if cut != Cut::Characters {
            let cells = || self.cells(cut, alphabet).map(|(cell, _)| cell);
            // A spreadsheet pads a title's line with empty cells.
            let is_phrase = |cell: &str| {
                let is_ground = || alphabet.classes(cell).all(Class::is_ground);
                cell.chars().nth(2).is_some() && !alphabet.is_one_cell(cell) && !is_ground()
            };
            let is_title = cells().find(|cell| !cell.is_empty()).is_some_and(is_phrase)
                && cells().all(|cell| cell.is_empty() || !alphabet.class(cell).is_ground());
            if is_title || is_half(cells().map(|cell| alphabet.class(cell).is_ground())) {
                return !is_title;
            }
        }
        let classes = alphabet.classes(alphabet.trim(self.text));
        let is_walled = [classes.clone().next(), classes.clone().next_back()]
            .iter()
            .all(|end| matches!(end, Some(Class::Wall | Class::Start | Class::Exit)))
            && classes.clone().any(|class| class == Class::Wall)
            && !self.has_word();
        let is_ground = |class: Class| class.is_ground() || (is_walled && class == Class::Blank);
        is_half(classes.map(is_ground))
    }
}

fn is_half(votes: impl Iterator<Item = bool>) -> bool {
    let (ayes, all) = votes.fold((0, 0), |(ayes, all), aye| (ayes + usize::from(aye), all + 1));
    all > 0 && 2 * ayes >= all
}

/// The warning that these lines were skipped, if any of them says anything.
pub(super) fn skipped(what: &str, lines: &[Line], alphabet: &Alphabet) -> Option<Warning> {
    let mut lines = lines.iter().filter(|line| line.has_content(alphabet));
    // A number under a heading is a pasted answer, but one next to the rows may be input.
    let is_figures = |line: &Line| {
        let text = line.text.rsplit('=').next().unwrap_or_default();
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || " \t,;-".contains(c))
    };
    let may_be_input =
        lines.clone().take(if what == "note" { 1 } else { usize::MAX }).any(is_figures);
    let hint = match may_be_input && (alphabet.legend.puzzle.is_none() || what != "note") {
        true => "; if its numbers belong to a puzzle's input, try --puzzle",
        false => "",
    };
    let first = lines.next()?.trim(alphabet);
    let size = match lines.count() {
        0 => String::new(),
        more => format!(" of {} lines", more + 1),
    };
    let message = format!("skipped a {what}{size}: {}{hint}", quoted(first.text));
    Some(Warning { message, place: first.place(), finding: None })
}

/// The cells of a line, with their places.
pub(super) struct Cells<'t, 'a> {
    rest: Option<Line<'t>>,
    cut: Cut,
    alphabet: &'a Alphabet<'a>,
}

impl<'t> Cells<'t, '_> {
    fn word(&mut self, rest: Line<'t>) -> Option<Line<'t>> {
        let rest = rest.after(rest.text.find(|c| !self.alphabet.is_blank(c))?);
        let end = rest.text.find(|c| self.alphabet.is_blank(c));
        self.rest = end.map(|end| rest.after(end + 1));
        Some(end.map_or(rest, |end| rest.before(end)))
    }

    fn field(&mut self, rest: Line<'t>, separator: char) -> Line<'t> {
        // The only separator that can stand inside a cell is one that is the whole cell.
        let is_quoted = rest.text.as_bytes().starts_with(&[b'"', separator as u8, b'"']);
        let from = if is_quoted && self.alphabet.is_free('"') { 3 } else { 0 };
        let end = rest.text.bytes().skip(from).position(|byte| byte == separator as u8);
        self.rest = end.map(|end| rest.after(from + end + 1));
        let field = end.map_or(rest, |end| rest.before(from + end));
        if field.text.len() == 1 {
            return field.trim(self.alphabet);
        }
        let field = field.trim_by(|symbol| matches!(symbol, ' ' | '\t'));
        match field.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some("\"\"") => field.after(1).before(1),
            Some(inner) => field.after(1).before(inner.len()).trim(self.alphabet),
            None => field,
        }
    }
}

impl<'t> Iterator for Cells<'t, '_> {
    type Item = (&'t str, Place);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest?;
        // Nearly every cell of a large maze is one plain character before one separator.
        let separator = match self.cut {
            Cut::Characters | Cut::Alternate => None,
            Cut::Words => Some(b' ').filter(|_| self.alphabet.is_blank(' ')),
            Cut::Fields(separator) => Some(separator as u8),
        };
        if let [cell @ b'#'..=b'~', next, ..] = *rest.text.as_bytes()
            && separator == Some(next)
            && cell != next
        {
            self.rest = Some(Line { text: &rest.text[2..], column: rest.column + 2, ..rest });
            return Some((&rest.text[..1], rest.place()));
        }
        let cell = match self.cut {
            Cut::Characters => {
                let (cell, text) = rest.text.split_at(rest.text.chars().next()?.len_utf8());
                self.rest = Some(Line { text, column: rest.column + 1, ..rest });
                return Some((cell, rest.place()));
            }
            Cut::Alternate => {
                let cell = rest.before(rest.text.chars().next()?.len_utf8());
                self.rest =
                    (rest.text.len() > cell.text.len()).then(|| rest.after(cell.text.len() + 1));
                cell
            }
            Cut::Words => self.word(rest)?,
            Cut::Fields(separator) => self.field(rest, separator),
        };
        Some((cell.text, cell.place()))
    }
}
