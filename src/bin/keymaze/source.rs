//! The bytes of one maze, and the name that messages give them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;

use keymaze::front::batch::held;
use keymaze::front::records::{OriginRecord, json_line};
use keymaze::front::{from_start, place, puzzles, read_part, warnings};
use keymaze::{Limit, Map, Place, Position, Reader, Reading, Warning};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Document, escape};
use crate::output::Stop;
use crate::watch;

/// A file, standard input, one line of a `.jsonl` file, or maps.
pub struct Source {
    /// As typed; `-` is standard input.
    pub file: String,
    /// Which maze of a `.jsonl` file or an LDtk project, from 0.
    pub index: Option<usize>,
    /// The lines of the file that come before these bytes.
    pub lines_above: usize,
    pub content: Result<Vec<u8>, Diagnostic>,
    /// An editor's map, or the floors of a joined level. These stand in for the bytes.
    pub maps: Vec<Map>,
    /// Which of their starts, if they have several.
    pub start: Option<Position>,
    /// For the first maze of a run, the warnings of names that match nothing in it.
    pub unmatched: Vec<Diagnostic>,
    /// What the next `read` gives, if the maze was read ahead.
    pub kept: Mutex<Option<Box<Reading>>>,
}

/// A line of `--json`: the fields that name the maze, then the verb's record.
#[derive(Serialize)]
struct JsonLine<'a, R> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Position>,
    #[serde(flatten)]
    record: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorRecord<'a>>,
}

#[derive(Serialize)]
pub struct ErrorRecord<'a> {
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<OriginRecord>,
}

impl Source {
    pub fn new(file: &Path, content: Result<Vec<u8>, Diagnostic>) -> Self {
        let file = file.to_string_lossy().into_owned();
        let (maps, unmatched, kept) = Default::default();
        Self { file, index: None, lines_above: 0, content, maps, start: None, unmatched, kept }
    }

    /// The same maps once for each start, if they have several, or else nothing.
    pub fn each_start(&self, reader: &Reader) -> Vec<Self> {
        let starts = reader.starts(&self.maps).unwrap_or_default();
        if starts.len() < 2 {
            return Vec::new();
        }
        let copy = |start| {
            let (index, maps) = (self.index, self.maps.clone());
            Self {
                index,
                maps,
                start: Some(start),
                ..Self::new(self.file.as_ref(), Ok(Vec::new()))
            }
        };
        let mut sources = Vec::from_iter(starts.into_iter().map(copy));
        sources[0].unmatched.clone_from(&self.unmatched);
        sources
    }

    /// Loads a whole file, or standard input for `-`. A failure is kept for whoever reads it.
    pub fn load(path: &Path) -> Self {
        Self::load_unless(path, |_| false)
    }

    /// Like [`load`](Self::load), but stops after the first lines if they are enough to refuse it.
    pub fn load_unless(path: &Path, is_refused: impl Fn(&[u8]) -> bool) -> Self {
        watch::note(path);
        let content = match path.as_os_str() == "-" {
            true => read_within_limit(io::stdin().lock(), 0, is_refused),
            false => File::open(path).map_err(|error| unreadable(path, &error)).and_then(|file| {
                match file.metadata() {
                    Ok(about) if about.is_dir() => Err(folder()),
                    about => {
                        read_within_limit(file, about.map_or(0, |about| about.len()), is_refused)
                    }
                }
            }),
        };
        Self::new(path, content)
    }

    /// The mazes in these bytes, with the files that they refer to.
    pub fn open(&self) -> Result<Vec<Map>, Diagnostic> {
        let load = |path: &str| {
            watch::note(path.as_ref());
            read_part(path)
        };
        Ok(Map::open(self.name(), self.content.as_ref().map_err(Clone::clone)?, load)?)
    }

    /// The name of an LDtk level that is read by itself.
    fn level(&self) -> Option<&str> {
        self.index.and(self.maps.first()?.level())
    }

    /// Whether it is a line of a `.jsonl` file.
    fn is_line(&self) -> bool {
        self.index.is_some() && self.maps.is_empty()
    }

    /// Empty if they could not be loaded.
    pub fn bytes(&self) -> &[u8] {
        self.content.as_deref().unwrap_or_default()
    }

    /// The file, for people.
    pub fn name(&self) -> &str {
        if self.file == "-" { "<stdin>" } else { &self.file }
    }

    /// The maze, for people and safe to print: its file, and its line or level there.
    pub fn title(&self) -> Cow<'_, str> {
        let name = escape(self.name());
        let title = match (self.level(), self.maps.len()) {
            (Some(level), _) => format!("{name} ({})", escape(level)).into(),
            (_, floors @ 2..) => format!("{name} ({floors} floors)").into(),
            _ if self.is_line() => format!("{name}:{}", self.lines_above + 1).into(),
            _ => name,
        };
        match self.start {
            Some([row, column]) => format!("{title} from {row},{column}").into(),
            None => title,
        }
    }

    /// This maze's line of `--json`.
    pub fn json(&self, record: impl Serialize, error: Option<ErrorRecord>) -> String {
        json_line(&JsonLine {
            file: &self.file,
            index: self.index,
            level: self.level(),
            start: self.start,
            record,
            error,
        })
    }

    /// The `error` field of `--json`, for a fault in this text.
    pub fn locate<'a>(&self, error: &'a Diagnostic) -> ErrorRecord<'a> {
        let place = self.place_of(error).1;
        ErrorRecord {
            message: error.message(),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            origin: error.origin().map(Into::into),
        }
    }

    /// The file that a diagnostic is about, and its place there.
    pub fn place_of<'a>(&'a self, diagnostic: &'a Diagnostic) -> (&'a str, Option<Place>) {
        if let Some(origin) = diagnostic.origin() {
            return (&origin.file, origin.place);
        }
        match diagnostic.elsewhere() {
            Some(legend) if legend.is_file => return (&legend.name, diagnostic.place()),
            Some(_) => return (self.name(), None),
            None => {}
        }
        // A line of a `.jsonl` file is a place in itself.
        let mut place = diagnostic.place().or(self.is_line().then(|| place(1, 1)));
        place.iter_mut().for_each(|place| place.line += self.lines_above);
        (self.name(), place)
    }

    /// A diagnostic, drawn on this text.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.render_on(&Document {
            name: self.name(),
            text: keymaze::decode(self.bytes()),
            lines_above: self.lines_above,
            is_line: self.is_line(),
        })
    }

    /// Spares a large maze a second reading.
    pub fn keep(&self, reading: Reading) {
        *held(self.kept.lock()) = Some(reading.into());
    }

    /// Reads the maze.
    pub fn read(&self, reader: &Reader) -> Result<Reading, Diagnostic> {
        if let Some(reading) = held(self.kept.lock()).take() {
            return Ok(*reading);
        }
        let bytes = self.content.as_ref().map_err(Clone::clone)?;
        if self.maps.is_empty() && Reader::is_graph(&self.file, bytes) {
            return Err(Diagnostic::error("this is a room graph, and not a grid"));
        }
        if let Some(start) = self.start {
            return Ok(from_start(reader, start).read_maps(&self.maps)?);
        } else if !self.maps.is_empty() {
            return Ok(reader.read_maps(&self.maps)?);
        }
        reader.read(bytes).map_err(|error| {
            let puzzles = if self.is_line() { vec![] } else { puzzles::fitting(reader, bytes) };
            let names: Vec<_> = puzzles.iter().map(ToString::to_string).collect();
            let help = format!("it can be read with --puzzle {}", names.join(" or "));
            (!names.is_empty()).then_some(help).into_iter().fold(error.into(), Diagnostic::help)
        })
    }

    /// Parses the whole text as something other than a maze.
    pub fn parse<T: std::str::FromStr<Err = keymaze::Error>>(&self) -> Result<T, Diagnostic> {
        Ok(keymaze::decode(self.content.as_ref().map_err(Clone::clone)?).parse()?)
    }

    /// Ends the verb with a diagnostic on this text.
    pub fn stop(&self, diagnostic: &Diagnostic) -> Stop {
        Stop(self.render(diagnostic))
    }

    /// The warning that something, such as "the answer is", is unknown, and the cure.
    pub fn limit_reached(&self, limit: Limit, what_is: &str) -> Diagnostic {
        let title = self.title();
        if limit == Limit::InternalError {
            let fault = "keymaze found a fault in its own result";
            return Diagnostic::error(format!("{title}: {fault}, so {what_is} unknown"))
                .help("this is a bug in keymaze; please report it, with the level and its rules");
        }
        let message = format!("{title}: the {limit} limit was reached, so {what_is} unknown");
        Diagnostic::warning(message).help(match limit {
            Limit::Memory => "raise --max-memory",
            Limit::Effort => "with --timeout, the search goes on for that long",
            _ => "raise --timeout",
        })
    }

    /// One of the reader's warnings, on one line.
    fn warning(&self, reading: &Reading, warning: &Warning) -> String {
        if reading.place([0, 0]).is_none() {
            return Diagnostic::warning(&warning.message).render();
        }
        let (line, column) = (self.lines_above + warning.place.line, warning.place.column);
        Diagnostic::warning(format!("{}:{line}:{column}: {}", self.name(), warning.message))
            .render()
    }

    /// The warnings that a check does not have among its findings, such as a skipped title.
    pub fn notices(&self, reading: &Reading) -> String {
        let notices = reading.warnings().iter().filter(|it| !warnings::is_finding(it));
        notices.map(|notice| self.warning(reading, notice)).collect()
    }

    /// The warnings of the run, the reader and the level.
    pub fn warnings(&self, reading: &Reading) -> String {
        let of_reader = reading.warnings().iter().map(|warning| self.warning(reading, warning));
        let of_level = warnings::of_level(reading.level())
            .map(|warning| Diagnostic::warning(format!("{}: {warning}", self.title())).render());
        self.unmatched.iter().map(Diagnostic::render).chain(of_reader).chain(of_level).collect()
    }
}

fn read_within_limit(
    mut input: impl Read,
    size: u64,
    is_refused: impl Fn(&[u8]) -> bool,
) -> Result<Vec<u8>, Diagnostic> {
    /// Enough for a title and a header.
    const HEAD: usize = 256;
    const SMALL_FILE: u64 = 1 << 20;
    if size > Reader::MAX_BYTES as u64 {
        return Err(too_long());
    }
    let mut bytes = Vec::with_capacity((size as usize + 1).clamp(1 << 13, 1 << 26));
    // A pipe may stay open, so its first lines are judged as they come. A size past the limit on
    // cells takes nine digits or more to write.
    let mut head = [0; HEAD];
    while bytes.len() < HEAD && !(1..=SMALL_FILE).contains(&size) {
        match input.read(&mut head) {
            Ok(0) => return Ok(bytes),
            Ok(count) => bytes.extend(&head[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(cannot_read(&error)),
        }
        let lines = &bytes[..bytes.iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0)];
        if lines.iter().filter(|byte| byte.is_ascii_digit()).count() >= 9 && is_refused(lines) {
            return Ok(lines.to_vec());
        }
    }
    let room = Reader::MAX_BYTES - bytes.len();
    let mut rest = input.take(room as u64);
    rest.read_to_end(&mut bytes).map_err(|error| cannot_read(&error))?;
    let is_over = rest.limit() == 0 && rest.into_inner().read(&mut head).is_ok_and(|more| more > 0);
    if is_over { Err(too_long()) } else { Ok(bytes) }
}

pub fn too_long() -> Diagnostic {
    Diagnostic::error("the input is past the limit of 1 GiB for one maze")
}

pub fn cannot_read(error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read the file: {error}"))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if path.is_dir() { folder() } else { cannot_read(error) }
}

fn folder() -> Diagnostic {
    Diagnostic::error("this is a folder, not a file")
        .help("name the files in it; only `keymaze check` takes folders")
}
