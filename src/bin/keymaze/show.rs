//! `keymaze show`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use keymaze::front::options::LimitOptions;
use keymaze::{Format, Limit, Limits, Maze, Picture, Reader, RoomGraph, Subject};
use same_file::is_same_file;

use crate::diagnostic::Diagnostic;
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::{Status, Stop, eprint, print};
use crate::source::Source;
use crate::{graphs, input, moves, progress, reminder, save};

const EXAMPLES: &str = "\
Examples:
  keymaze show maze.txt                        The maze and a shortest route, in the terminal
  keymaze show maze.txt --layers               One panel for each set of keys
  keymaze show maze.txt -o maze.svg            A picture for a post or a bug report
  keymaze show maze.txt -o maze.html           A page that plays the route and the search
  keymaze show level.txt --soft-lock           How the player gets stuck
  keymaze show level.txt --fix                 The level before and after its best repair
  keymaze show level.txt --chart -o keys.svg   Which key opens the way to which
  keymaze show map.tmx --legend game.toml --meanings -o map.png
                                               What the legend made of a map, over its own tiles
  keymaze show maze.txt --moves RRDDL          Your own route, up to its first bad move";

/// Draw a maze and its route: in the terminal, or as SVG, PNG or a page that plays it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// The maze, or with --join its floors; `-` or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Write to this .svg, .png, .html, .txt or .ansi file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Draw a new panel wherever the route changes the keys, breaks, switches or crates
    #[arg(long)]
    layers: bool,

    /// Draw a shortest route into a soft-lock
    #[arg(long, conflicts_with = "moves")]
    soft_lock: bool,

    /// Draw the level before and after the best repair that `keymaze fix` finds
    #[arg(long, conflicts_with_all = ["moves", "soft_lock"])]
    fix: bool,

    /// Draw the level as it was read, with no route; an editor's map lies over its own tiles
    #[arg(long, conflicts_with_all = ["moves", "soft_lock", "fix", "layers"])]
    meanings: bool,

    /// Draw which key opens the way to which; -o also takes a .dot file
    #[arg(long, conflicts_with_all = ["moves", "soft_lock", "fix", "layers", "meanings"])]
    chart: bool,

    /// Draw this route up to its first bad move: the moves, a file of them, or `-`
    #[arg(long, value_name = "ROUTE")]
    moves: Option<OsString>,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl Show {
    pub fn run(mut self) -> Result<Status, Stop> {
        self.read.expect(&self.files);
        let format =
            self.output.as_deref().map_or(Ok(Format::Ansi), |path| self.format_of(path))?;
        moves::check_apart(&self.files[0], self.moves.as_slice())?;
        let reader = match self.soft_lock || self.fix || self.chart || self.moves.is_some() {
            true => self.read.reader_with_a_goal()?,
            false => self.read.reader()?,
        };
        let mut source = input::one_maze(&self.files, &self.read, &reader);
        if self.meanings
            && let Some(first) = source.each_start(&reader).into_iter().next()
        {
            source = first;
        }
        let columns = terminal_columns().filter(|_| self.output.is_none());
        let limits = reminder::limits(&self.limits, "searching for what to draw");
        let draw = match source.graph(&reader) {
            Some(graph) => self.graph(&source, graph.map_err(|error| source.stop(&error))?)?,
            None => self.grid(&source, &reader, columns)?,
        };
        reminder::begin(&source.title());
        let drawn = progress::with_spinner(|| {
            let mut picture = draw(&limits)?;
            if source.file != "-" {
                picture = picture.title(&source.title());
            }
            if self.output.is_none() {
                picture = picture.text_language(say);
            }
            picture = columns.into_iter().fold(picture, Picture::text_width);
            Ok::<_, keymaze::Error>((
                picture.render(format)?,
                picture.limit(),
                picture.has_answer(),
            ))
        });
        let (bytes, limit, has_answer) = drawn.map_err(|error| source.stop(&error.into()))?;
        match &self.output {
            Some(path) => save::save(path, &bytes)?,
            None => print(&String::from_utf8_lossy(&bytes))?,
        }

        let Some(limit) = limit else { return Ok(Status::Answered) };
        let what_is = if has_answer { "part of the picture is" } else { "the answer is" };
        // As in `check`, an answer stands though a detail took more than the usual effort.
        if has_answer && limit == Limit::Effort {
            return Ok(Status::Answered);
        }
        eprint(&source.limit_reached(limit, what_is).render());
        Ok(Status::at(limit))
    }

    fn format_of(&self, path: &Path) -> Result<Format, Stop> {
        let format = path.extension().unwrap_or_default().to_string_lossy().parse();
        let format = format.map_err(|error: keymaze::Error| {
            Diagnostic::error(format!("the name {} gives no known format", path.display()))
                .help(error.help().unwrap_or_default())
        })?;
        // Only plain files are compared, since that opens them.
        let is_same = |file: &PathBuf| file.is_file() && is_same_file(path, file).unwrap_or(false);
        if path.is_file() && self.files.iter().any(is_same) {
            let error = format!("the picture would replace the maze in {}", path.display());
            return Err(Diagnostic::error(error).help("give -o another name").into());
        }
        Ok(format)
    }

    fn grid(&self, source: &Source, reader: &Reader, columns: Option<usize>) -> Result<Draw, Stop> {
        let reading = source.read(reader).map_err(|error| source.stop(&error))?;
        eprint(&source.warnings(&reading));
        let subject =
            self.subject(|moves| moves::parse(moves, reading.level()).map(Subject::Route))?;
        if let Some(columns) = columns.filter(|_| !self.chart) {
            check_width(reading.level().maze(), columns).map_err(|error| source.stop(&error))?;
        }
        let Self { meanings, layers, .. } = *self;
        Ok(Box::new(move |limits| match meanings {
            true => keymaze::draw_meanings(&reading, keymaze::front::read_part),
            false => Ok(keymaze::draw(reading.level(), &subject, limits)?.layers(layers)),
        }))
    }

    fn graph(&self, source: &Source, graph: RoomGraph) -> Result<Draw, Stop> {
        if self.layers || self.meanings {
            return Err(source.stop(&Diagnostic::error("--layers and --meanings are for grids")));
        }
        eprint(&graphs::warnings(&graph));
        let subject = self.subject(|moves| graphs::parse_passages(moves).map(Subject::Passages))?;
        Ok(Box::new(move |limits| graph.draw(&subject, limits)))
    }

    fn subject(
        &self,
        parse: impl FnOnce(&mut Source) -> Result<Subject, Diagnostic>,
    ) -> Result<Subject, Stop> {
        if self.chart {
            return Ok(Subject::Chart);
        } else if self.fix {
            return Ok(Subject::Fix);
        } else if self.moves.is_none() {
            return Ok(if self.soft_lock { Subject::SoftLock } else { Subject::Solution });
        }
        let mut source = moves::load(self.moves.as_slice());
        parse(&mut source).map_err(|error| source.stop(&error))
    }
}

type Draw = Box<dyn FnOnce(&Limits) -> Result<Picture, keymaze::Error> + Send>;

/// The width of standard output, if it is a terminal.
fn terminal_columns() -> Option<usize> {
    let size = io::stdout().is_terminal().then(|| terminal_size::terminal_size_of(io::stdout()));
    size.flatten().map(|(width, _)| usize::from(width.0))
}

fn check_width(maze: &Maze, columns: usize) -> Result<(), Diagnostic> {
    let needed = keymaze::front::text_columns(maze);
    if needed <= columns {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "the maze needs {needed} columns, and the terminal has {columns}"
    ))
    .help("draw it to a file with `-o maze.svg`, `-o maze.png` or `-o maze.html`")
    .help("or scroll through it: pipe the output to `less -S`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_wider_than_the_terminal_gets_a_hint() {
        let maze = "0...1".parse().unwrap();
        assert!(check_width(&maze, 10).is_ok());
        let hint = check_width(&maze, 9).unwrap_err().render();
        assert!(hint.contains("needs 10 columns") && hint.contains("-o maze.svg"), "{hint}");
    }
}
