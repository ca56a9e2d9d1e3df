//! Messages in a compiler's style, drawn on the user's own text.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin as Path, Renderer, Snippet};
use keymaze::front::place;
use keymaze::{Origin, Place, Position, Reading};

use crate::locale::say;

/// Longer lines are cut down to the parts round their labels.
const WIDEST_LINE: usize = 100;
pub const MOST_LABELS: usize = 12;

/// The text that a diagnostic's places point into.
pub struct Document<'a> {
    pub name: &'a str,
    pub text: Cow<'a, str>,
    /// The lines of the file that come before this text.
    pub lines_above: usize,
    /// It is one line of a `.jsonl` file, and so a place in itself.
    pub is_line: bool,
}

/// A text other than the maze's that a diagnostic is about.
#[derive(Clone, Debug)]
pub struct Elsewhere {
    /// A legend's file, or a flag.
    pub name: String,
    pub is_file: bool,
    pub text: String,
}

/// A message, with labels on places in a [`Document`].
#[derive(Clone, Debug)]
pub struct Diagnostic {
    level: Level<'static>,
    code: Option<String>,
    message: String,
    labels: Vec<(Place, String)>,
    /// In place of labels, for a map.
    origins: Vec<(Origin, String)>,
    footers: Vec<(Level<'static>, String)>,
    context: usize,
    elsewhere: Option<Box<Elsewhere>>,
}

impl From<keymaze::Error> for Diagnostic {
    fn from(error: keymaze::Error) -> Self {
        let mut diagnostic = Self::error(error.message()).label(error.place(), "");
        if let Some(origin) = error.origin() {
            (diagnostic.origins, diagnostic.context) = (vec![(origin.clone(), String::new())], 2);
        }
        error.help().into_iter().fold(diagnostic, Self::help)
    }
}

impl Diagnostic {
    fn new(level: Level<'static>, message: String) -> Self {
        let (labels, origins, footers) = Default::default();
        Self { level, code: None, message, labels, origins, footers, context: 0, elsewhere: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Level::ERROR, message.into())
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Level::WARNING, message.into())
    }

    /// A note that stands alone.
    pub fn remark(message: impl Into<String>) -> Self {
        Self::new(Level::NOTE, message.into())
    }

    /// Makes an error a warning, or the reverse.
    pub fn fails(self, fails: bool) -> Self {
        Self { level: if fails { Level::ERROR } else { Level::WARNING }, ..self }
    }

    /// Draws it on this text, whichever maze it is reported with.
    pub fn about(self, text: Elsewhere) -> Self {
        Self { elsewhere: Some(text.into()), ..self }
    }

    pub fn elsewhere(&self) -> Option<&Elsewhere> {
        self.elsewhere.as_deref()
    }

    /// Shown as in `error[code]`.
    pub fn code(mut self, code: impl Into<String>) -> Self {
        self.code = Some(code.into());
        self
    }

    /// Marks a place, with words beside it unless they are empty. The first is the main one.
    pub fn label(mut self, place: Option<Place>, words: impl Into<String>) -> Self {
        self.labels.extend(place.map(|place| (place, words.into())));
        self
    }

    /// Marks a cell, be it of a text or of a map.
    pub fn mark(mut self, reading: &Reading, cell: Position, words: &str) -> Self {
        self.origins.extend(reading.origin(cell).map(|origin| (origin, words.to_owned())));
        self.label(reading.place(cell), words)
    }

    /// Also shows this many lines above and below each label.
    pub fn context(mut self, lines: usize) -> Self {
        self.context = lines;
        self
    }

    /// Notes come before any help.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        let notes = self.footers.partition_point(|footer| footer.0 == Level::NOTE);
        self.footers.insert(notes, (Level::NOTE, note.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.footers.push((Level::HELP, help.into()));
        self
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place of the main label.
    pub fn place(&self) -> Option<Place> {
        self.labels.first().map(|label| label.0)
    }

    /// The origin of the main label.
    pub fn origin(&self) -> Option<&Origin> {
        self.origins.first().map(|label| &label.0)
    }

    /// Its level, such as `error`, and its code or else the given one.
    pub fn kind<'a>(&'a self, code: &'a str) -> (&'static str, &'a str) {
        let level = if self.level == Level::NOTE { "note" } else { "warning" };
        (
            if self.level == Level::ERROR { "error" } else { level },
            self.code.as_deref().unwrap_or(code),
        )
    }

    /// All that it says, without a drawing.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let origins =
            self.origins.iter().take(MOST_LABELS).map(|(origin, words)| caption(words, origin));
        let footers = self.footers.iter().map(|footer| footer.1.clone());
        [self.message.clone()]
            .into_iter()
            .chain(origins)
            .chain(footers)
            .filter(|line| !line.is_empty())
    }

    /// The message without a maze, with its line end.
    pub fn render(&self) -> String {
        let Some(Elsewhere { name, text, .. }) = self.elsewhere() else {
            return self.finish(self.heading());
        };
        self.draw(&Document { name, text: text.into(), lines_above: 0, is_line: false })
    }

    /// The message with the document's name and its labelled lines.
    pub fn render_on(&self, document: &Document) -> String {
        if self.elsewhere.is_some() { self.render() } else { self.draw(document) }
    }

    fn draw(&self, document: &Document) -> String {
        if !self.origins.is_empty() {
            return self.render_on_maps();
        }
        let origin = Path::path(escape(document.name));
        let Some(main) = self.place() else {
            let origin =
                if document.is_line { origin.line(document.lines_above + 1) } else { origin };
            return self.finish(self.heading().element(origin));
        };
        let origin = origin.line(document.lines_above + main.line).char_column(main.column);
        let labels = &self.labels[..self.labels.len().min(MOST_LABELS)];
        let snippets = self.snippets(labels, &document.text, document.lines_above + 1);
        self.finish(self.heading().element(origin).elements(snippets))
    }

    /// A drawing of each floor that has a label. Its rows count from 0, as cells do.
    fn render_on_maps(&self) -> String {
        let mut labels = Vec::from_iter(self.origins.iter().take(MOST_LABELS));
        let main = labels[0].0.floor;
        labels.sort_by_key(|label| (label.0.floor != main, label.0.floor));
        let mut group = self.heading();
        for labels in labels.chunk_by(|one, other| one.0.floor == other.0.floor) {
            let first = &labels[0].0;
            let path = Path::path(escape(&first.file));
            group = group.element(match first.place {
                Some(place) => path.line(place.line).char_column(place.column),
                None => path,
            });
            let drawn = |(origin, words): &&(Origin, String)| {
                origin
                    .cell
                    .map(|[row, column]| (place(row + 1, column + 1), caption(words, origin)))
            };
            let labels = Vec::from_iter(labels.iter().filter_map(drawn));
            group = match first.drawing() {
                Some(drawing) => group.elements(self.snippets(&labels, drawing, 0)),
                None if first.to_string().is_empty() => group,
                None => group.element(Level::NOTE.message(shown(&format!("in {first}")))),
            };
        }
        self.finish(group)
    }

    fn heading(&self) -> Group<'_> {
        let title = self.level.clone().primary_title(shown(&self.message));
        Group::with_title(match &self.code {
            Some(code) => title.id(code),
            None => title,
        })
    }

    fn finish<'a>(&'a self, mut group: Group<'a>) -> String {
        if let hidden @ 1.. = self.labels.len().max(self.origins.len()).saturating_sub(MOST_LABELS)
        {
            group =
                group.element(Level::NOTE.message(say(&format!("{hidden} more are not marked"))));
        }
        let footers = self.footers.iter().map(|(level, text)| level.clone().message(shown(text)));
        // Lines are already cut, in a way that keeps the rows of a grid aligned.
        let text = Renderer::styled().term_width(1 << 16).render(&[group.elements(footers)]);
        // The origin is given apart, since cutting moves columns. That leaves each snippet with
        // the marker for a file name and no name.
        let is_bare_marker = |line: &str| {
            line.contains(":::") && anstream::adapter::strip_str(line).to_string().trim() == ":::"
        };
        text.lines().filter(|line| !is_bare_marker(line)).flat_map(|line| [line, "\n"]).collect()
    }

    /// One snippet for each run of neighbouring lines.
    fn snippets(
        &self,
        labels: &[(Place, String)],
        text: &str,
        first_number: usize,
    ) -> Vec<Snippet<'static, annotate_snippets::Annotation<'static>>> {
        let near = |line: usize| line.saturating_sub(self.context)..=line + self.context;
        let wanted: BTreeSet<usize> = labels.iter().flat_map(|label| near(label.0.line)).collect();
        let columns: Vec<usize> = labels.iter().map(|label| label.0.column).collect();
        let lines = (1..=wanted.last().copied().unwrap_or(0)).zip(text.split_terminator('\n'));
        let lines: Vec<_> = lines.filter(|line| wanted.contains(&line.0)).collect();
        let snippet = |run: &[(usize, &str)]| {
            let (mut text, mut marks) = (String::new(), Vec::new());
            for &(number, line) in run {
                let spans = excerpt(line, &columns, &mut text);
                for (index, (place, words)) in labels.iter().enumerate() {
                    let kind = [AnnotationKind::Primary, AnnotationKind::Context][index.min(1)];
                    if place.line == number {
                        let words = (!words.is_empty()).then(|| shown(words));
                        marks.push(kind.span(spans[index].clone()).label(words));
                    }
                }
                text.push('\n');
            }
            let first = first_number + run[0].0 - 1;
            Snippet::source(text).line_start(first).fold(false).annotations(marks)
        };
        lines.chunk_by(|above, below| above.0 + 1 == below.0).map(snippet).collect()
    }
}

/// Only what is rendered is translated, so JSON and annotations are the same in every locale.
fn shown(words: &str) -> String {
    escape(&say(words)).into_owned()
}

fn caption(words: &str, origin: &Origin) -> String {
    if words.is_empty() { origin.to_string() } else { format!("{words}: {origin}") }
}

/// Appends a line, cut and escaped, and returns where each of the columns stands in the result.
/// A column past the line's end stands just after it.
fn excerpt(line: &str, columns: &[usize], shown: &mut String) -> Vec<Range<usize>> {
    let reach = match line.chars().nth(WIDEST_LINE) {
        Some(_) => (WIDEST_LINE / 2 / columns.len()).clamp(4, 35),
        None => usize::MAX,
    };
    let mut spans = vec![None; columns.len()];
    let last = columns.iter().max().map_or(0, |last| last.saturating_add(reach).saturating_add(1));
    let mut is_cutting = false;
    for (column, symbol) in (1..=last).zip(line.chars()) {
        let was_cutting = is_cutting;
        is_cutting = columns.iter().all(|marked| marked.abs_diff(column) > reach);
        if is_cutting {
            shown.extend((!was_cutting).then_some('…'));
            continue;
        }
        let start = shown.len();
        match symbol != '\t' && is_unsafe(symbol) {
            true => shown.extend(symbol.escape_unicode()),
            false => shown.push(symbol),
        }
        for (span, _) in spans.iter_mut().zip(columns).filter(|(_, marked)| **marked == column) {
            *span = Some(start..shown.len());
        }
    }
    let end = shown.len()..shown.len();
    spans.into_iter().map(|span| span.unwrap_or(end.clone())).collect()
}

/// Control characters, and those that are invisible or reorder what is round them.
fn is_unsafe(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(symbol, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The user's text, made safe to print on one line of a terminal.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let show = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(show).collect()
}
