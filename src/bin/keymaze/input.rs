//! From the paths on the command line to one [`Source`] for each maze.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use keymaze::Reader;

use crate::diagnostic::Diagnostic;
use crate::output::{Stop, eprint};
use crate::source::{self, Source};

/// A maze that is waiting its turn. Whole files are loaded by the thread that will read them.
pub enum Pending<'a> {
    File(&'a Path),
    Line(Source),
}

impl Pending<'_> {
    pub fn load(self, reader: &Reader) -> Source {
        match self {
            Self::File(path) if path.as_os_str() == "-" && io::stdin().is_terminal() => {
                Source::new(path, typed(reader).map_err(|error| source::cannot_read(&error)))
            }
            Self::File(path) => {
                Source::load_unless(path, |start| reader.is_complete(start).is_err())
            }
            Self::Line(source) => source,
        }
    }
}

pub fn is_jsonl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
}

/// Every maze in the files, in order. No file at all means standard input.
pub fn mazes(paths: &[PathBuf]) -> impl Iterator<Item = Pending<'_>> + Send {
    let paths =
        paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")));
    paths.flat_map(|path| {
        let lines = is_jsonl(path).then(|| JsonLines::open(path));
        let file = lines.is_none().then_some(Pending::File(path));
        lines.into_iter().flatten().map(Pending::Line).chain(file)
    })
}

/// The maze of a verb that takes only one.
pub fn one_maze(path: &Path, reader: &Reader) -> Result<Source, Stop> {
    let paths = [path.to_owned()];
    let mut mazes = mazes(&paths).map(|maze| maze.load(reader));
    Ok(match (mazes.next(), mazes.next()) {
        (Some(only), None) => only,
        _ => {
            let error = Diagnostic::error("the file holds more than one maze")
                .help("this verb takes one; save its line as a file of its own");
            Source::new(path, Err(error))
        }
    })
}

/// The keys that end what is typed at a terminal.
pub const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Lines that follow each other this closely were pasted together.
const PAUSE_IN_A_PASTE: Duration = Duration::from_millis(50);

/// Takes a maze from the keyboard, up to the last row that its header promises.
fn typed(reader: &Reader) -> io::Result<Vec<u8>> {
    eprint(&format!(
        "Paste a maze; if it has no `ROWS COLUMNS` line on top, end it with {END_OF_INPUT}.\n\
         To read a file: keymaze maze.txt. For more: keymaze --help\n"
    ));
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
    lines: usize,
    mazes: usize,
}

impl<'a> JsonLines<'a> {
    fn open(path: &'a Path) -> Self {
        let input = Self::as_utf8(path).map_err(|error| source::unreadable(path, &error));
        Self { path, input: Some(input), lines: 0, mazes: 0 }
    }

    /// Only text with one-byte `\n` line ends can be split before it is decoded.
    fn as_utf8(path: &Path) -> io::Result<Box<dyn BufRead + Send>> {
        let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
        let start = input.fill_buf()?;
        let has_bare_return = start.windows(2).any(|pair| pair[0] == b'\r' && pair[1] == b'[');
        if !has_bare_return && !start.iter().take(8).any(|&byte| byte == 0) {
            return Ok(Box::new(input));
        }
        let mut bytes = Vec::new();
        if input.take(Reader::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > Reader::MAX_BYTES {
            return Err(io::Error::other("past 1 GiB it must be UTF-8, with LF or CRLF line ends"));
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
            self.lines += 1;
            match input.by_ref().take(Reader::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line) {
                Ok(0) if self.mazes > 0 => return None,
                Ok(0) => return Some(Err(Diagnostic::error("the file holds no mazes"))),
                Ok(_) => {}
                Err(error) => return Some(Err(source::cannot_read(&error))),
            }
        }
        let is_too_long = line.len() > Reader::MAX_BYTES;
        if is_too_long
            && !line.ends_with(b"\n")
            && let Err(error) = input.skip_until(b'\n')
        {
            return Some(Err(source::cannot_read(&error)));
        }
        self.input = Some(Ok(input));
        Some(if is_too_long { Err(source::too_long()) } else { Ok(line) })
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
            (source.index, source.lines_above) = (Some(self.mazes), self.lines - 1);
            self.mazes += 1;
        }
        Some(source)
    }
}
