//! From the paths on the command line to one [`Source`] for each maze.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use keymaze::front::{FileKind, only_level, select_levels};
use keymaze::{Map, Reader};

use crate::diagnostic::Diagnostic;
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::eprint;
use crate::source::{self, Source};
use crate::{cases, names};

/// A maze that is waiting its turn. Whole files are loaded by the thread that will read them.
#[allow(clippy::large_enum_variant, reason = "few wait at once")]
pub enum Pending<'a> {
    /// With the names that `--level` gives it.
    File(&'a Path, &'a [String]),
    Ready(Source),
}

impl Pending<'_> {
    pub fn load(self, reader: &Reader) -> Source {
        let (path, wanted) = match self {
            Self::File(path, wanted) => (path, wanted),
            Self::Ready(source) => return source,
        };
        let source = if path.as_os_str() == "-" && io::stdin().is_terminal() {
            Source::new(path, typed(reader).map_err(|error| source::cannot_read(&error)))
        } else if FileKind::has_extension(path, &FileKind::EXTENSIONS) {
            Source::load(path)
        } else {
            Source::load_unless(path, |start| reader.is_complete(start).is_err())
        };
        let is_text = FileKind::of(&source.file, source.bytes()) == FileKind::Text;
        if is_text && wanted.is_empty() {
            return source;
        }
        match selected(&source, wanted).and_then(|maps| Ok(only_level(maps)?)) {
            Ok(_) if is_text => source,
            only => of_maps(path, only),
        }
    }
}

fn selected(source: &Source, wanted: &[String]) -> Result<Vec<Map>, Diagnostic> {
    Ok(select_levels(source.open()?, wanted)?.into_iter().map(|level| level.1).collect())
}

/// What `--level` asks of a file with one maze: nothing, if it is meant for another file.
fn of_lone_mazes<'a>(paths: &[PathBuf], wanted: &'a [String]) -> &'a [String] {
    if paths.iter().any(|path| is_jsonl(path) || is_project(path)) { &[] } else { wanted }
}

pub fn is_jsonl(path: &Path) -> bool {
    FileKind::has_extension(path, &["jsonl"])
}

fn is_project(path: &Path) -> bool {
    FileKind::has_extension(path, &["ldtk"])
}

/// How many mazes the files hold, if that is known before they are read.
pub fn count(paths: &[PathBuf], read: &ReadOptions) -> Option<usize> {
    let holds_many =
        |path: &PathBuf| is_jsonl(path) || (is_project(path) && read.levels.len() != 1);
    if read.join { Some(1) } else { (!paths.iter().any(holds_many)).then_some(paths.len()) }
}

/// Whether the files may hold more than one maze.
pub fn is_batch(paths: &[PathBuf], read: &ReadOptions) -> bool {
    count(paths, read).is_none_or(|count| count > 1)
}

/// No file at all means standard input.
fn or_input(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")))
}

/// Every maze in the files, in order, unless a name in the legend or the flags is misspelt.
pub fn mazes<'a>(
    paths: &'a [PathBuf],
    read: &'a ReadOptions,
    reader: &Reader,
) -> Result<impl Iterator<Item = Pending<'a>> + Send, Diagnostic> {
    let whole = read.join.then(|| Pending::Ready(joined(paths, &read.levels)));
    let lone = of_lone_mazes(paths, &read.levels);
    let apart = or_input(paths).filter(|_| !read.join).flat_map(move |path| {
        let several = match path {
            _ if is_jsonl(path) => Some(cases::chosen(path, JsonLines::open(path), &read.levels)),
            _ if is_project(path) => Some(Box::new(levels(path, &read.levels).into_iter()) as _),
            _ => cases::of_file(read, |reader| Pending::File(path, &[]).load(reader))
                .map(|all| cases::chosen(path, all.into_iter(), &read.levels)),
        };
        let file = several.is_none().then_some(Pending::File(path, lone));
        several.into_iter().flatten().map(Pending::Ready).chain(file)
    });
    let mut mazes = whole.into_iter().chain(apart);
    let ahead = names::check(mazes.by_ref().map(|maze| maze.load(reader)), read, reader)?;
    Ok(ahead.into_iter().map(Pending::Ready).chain(mazes))
}

fn of_maps(path: &Path, maps: Result<Vec<Map>, Diagnostic>) -> Source {
    match maps {
        Ok(maps) => Source { maps, ..Source::new(path, Ok(Vec::new())) },
        Err(error) => Source::new(path, Err(error)),
    }
}

/// The wanted levels of a project, each by itself.
fn levels(path: &Path, wanted: &[String]) -> Vec<Source> {
    let level = |(index, map)| Source { index: Some(index), ..of_maps(path, Ok(vec![map])) };
    match Source::load(path).open().and_then(|maps| Ok(select_levels(maps, wanted)?)) {
        Ok(maps) => maps.into_iter().map(level).collect(),
        Err(error) => vec![Source::new(path, Err(error))],
    }
}

/// Every maze in the files as a floor of one level, or else the first file that is at fault.
pub fn joined(paths: &[PathBuf], wanted: &[String]) -> Source {
    let (mut floors, mut content) = (Vec::new(), Ok(Vec::new()));
    let lone = of_lone_mazes(paths, wanted);
    for path in or_input(paths) {
        let lines = is_jsonl(path).then(|| cases::chosen(path, JsonLines::open(path), wanted));
        let file = lines.is_none().then(|| Source::load(path));
        for mut source in lines.into_iter().flatten().chain(file) {
            // A line keeps its number in messages.
            if let Ok(bytes) = &mut source.content {
                bytes.splice(..0, vec![b'\n'; source.lines_above]);
            }
            match selected(&source, if is_project(path) { wanted } else { lone }) {
                Ok(maps) => floors.extend(maps),
                Err(error) => return Source { content: Err(error), ..source },
            }
            content = source.content;
        }
    }
    // Messages on a lone text are drawn on that text.
    Source {
        maps: floors,
        ..Source::new(paths.first().map_or(Path::new("-"), PathBuf::as_path), content)
    }
}

/// The maze of a verb that takes only one.
pub fn one_maze(paths: &[PathBuf], read: &ReadOptions, reader: &Reader) -> Source {
    let mut mazes = match mazes(paths, read, reader) {
        Ok(mazes) => mazes.map(|maze| maze.load(reader)),
        Err(error) => return Source::new(&paths[0], Err(error)),
    };
    match (mazes.next(), mazes.next()) {
        (Some(only), None) => only,
        _ => Source::new(&paths[0], Err(several(paths, read))),
    }
}

fn several(paths: &[PathBuf], read: &ReadOptions) -> Diagnostic {
    Diagnostic::error("the input holds more than one maze").help(match paths {
        [_] if read.rules.puzzle.is_some() => "pick one with --level, as in --level 0",
        [_] => "pick one with --level, as in --level 0, or make them one level with --join",
        _ => "name one file, or make them one level with --join",
    })
}

/// The keys that end what is typed at a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Lines that follow each other this closely were pasted together.
const PAUSE_IN_A_PASTE: Duration = Duration::from_millis(50);

/// Takes a maze from the keyboard, up to the last row that its header promises.
fn typed(reader: &Reader) -> io::Result<Vec<u8>> {
    eprint(&say(&format!(
        "Paste a maze; if it has no `ROWS COLUMNS` line on top, end it with {END_OF_INPUT}.\n"
    )));
    eprint(&say("To read a file: keymaze maze.txt. For more: keymaze --help\n"));
    let (send, lines) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        loop {
            let mut line = Vec::new();
            let read = io::stdin().lock().read_until(b'\n', &mut line);
            // A line with no line end was sent by the key that ends the input.
            let is_last = !line.ends_with(b"\n");
            if send.send(read.map(|_| line)).is_err() || is_last {
                break;
            }
        }
    })?;
    let mut bytes = Vec::new();
    while let Ok(line) = lines.recv() {
        bytes.extend(line?);
        if reader.is_complete(&bytes) != Ok(false) {
            break;
        }
    }
    // The rest of a paste belongs to the maze. Left unread, it would be run by the shell.
    while let Ok(line) = lines.recv_timeout(PAUSE_IN_A_PASTE) {
        bytes.extend(line?);
    }
    Ok(bytes)
}

/// The mazes of a `.jsonl` file, read as they are asked for.
struct JsonLines<'a> {
    path: &'a Path,
    /// `None` once there is nothing more to give.
    input: Option<Result<Box<dyn BufRead + Send>, Diagnostic>>,
    /// The line ends read so far, and those that came before the last line.
    line_ends: usize,
    lines_above: usize,
    mazes: usize,
}

impl<'a> JsonLines<'a> {
    fn open(path: &'a Path) -> Self {
        crate::watch::note(path);
        let input = Self::as_utf8(path).map_err(|error| source::unreadable(path, &error));
        Self { path, input: Some(input), line_ends: 0, lines_above: 0, mazes: 0 }
    }

    /// Only text with one-byte line ends can be split before it is decoded.
    fn as_utf8(path: &Path) -> io::Result<Box<dyn BufRead + Send>> {
        let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
        if !input.fill_buf()?.iter().take(8).any(|&byte| byte == 0) {
            return Ok(Box::new(input));
        }
        let mut bytes = Vec::new();
        if input.take(Reader::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > Reader::MAX_BYTES {
            return Err(io::Error::other("past 1 GiB it must be UTF-8"));
        }
        Ok(Box::new(Cursor::new(keymaze::decode(&bytes).into_owned())))
    }

    /// The next line that is not blank.
    fn next_line(&mut self) -> Option<Result<Vec<u8>, Diagnostic>> {
        let mut input = match self.input.take()? {
            Ok(input) => input,
            Err(error) => return Some(Err(error)),
        };
        let mut line = Vec::new();
        while is_blank(&line) {
            line.clear();
            self.lines_above = self.line_ends;
            match read_line(&mut input, &mut line) {
                Ok(0) if line.is_empty() && self.mazes > 0 => return None,
                Ok(0) if line.is_empty() => {
                    return Some(Err(Diagnostic::error("the file holds no mazes")));
                }
                Ok(line_ends) => self.line_ends += line_ends,
                Err(error) => return Some(Err(source::cannot_read(&error))),
            }
        }
        self.input = Some(Ok(input));
        Some(if line.len() > Reader::MAX_BYTES { Err(source::too_long()) } else { Ok(line) })
    }
}

/// Reads a line that ends with LF, CRLF or CR, and counts the line ends that it passed.
fn read_line(input: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    read_until(input, line, |bytes| memchr::memchr2(b'\r', b'\n', bytes))?;
    // Text-mode output on Windows can double the CR before an LF.
    let mut returns = Vec::new();
    read_until(input, &mut returns, |bytes| bytes.iter().position(|&byte| byte != b'\r'))?;
    let has_feed = input.fill_buf()?.starts_with(b"\n");
    input.consume(has_feed.into());
    Ok(if has_feed { 1 } else { returns.len() })
}

/// Reads up to the byte that `find` finds, and keeps no more than shows that the limit is passed.
fn read_until(
    input: &mut dyn BufRead,
    kept: &mut Vec<u8>,
    find: impl Fn(&[u8]) -> Option<usize>,
) -> io::Result<()> {
    loop {
        let bytes = input.fill_buf()?;
        let count = find(bytes).unwrap_or(bytes.len());
        if count == 0 {
            return Ok(());
        }
        kept.extend(&bytes[..count.min(Reader::MAX_BYTES + 1 - kept.len())]);
        input.consume(count);
    }
}

/// True of a Markdown fence too.
fn is_blank(line: &[u8]) -> bool {
    !line.contains(&b'[') && {
        let text = keymaze::decode(line);
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{1a}' | '\u{200b}'));
        text.is_empty() || text.starts_with("```")
    }
}

impl Iterator for JsonLines<'_> {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        let content = self.next_line()?.and_then(|line| match line.contains(&b'[') {
            true => Ok(line),
            false => Err(Diagnostic::error("this line is no JSON maze")
                .help(r#"each line of a .jsonl file is an array of rows, such as ["0.", ".1"]"#)),
        });
        let mut source = Source::new(self.path, content);
        // A failure that ends the file belongs to no one maze.
        if self.input.is_some() {
            (source.index, source.lines_above) = (Some(self.mazes), self.lines_above);
            self.mazes += 1;
        }
        Some(source)
    }
}
