//! `keymaze solve`.

use std::path::PathBuf;

use clap::Args;
use keymaze::{Answer, Limit, Limits, Reader, Route, Unknown};

use crate::batch::{self, Outcome};
use crate::diagnostic::Diagnostic;
use crate::options::{LimitOptions, ReadOptions};
use crate::output::{Object, Status, Stop};
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  keymaze < maze.txt                         The fewest steps, or -1
  keymaze maze.txt --route                   The same, and a shortest route
  keymaze mazes.jsonl --json --timeout 2     Many mazes, on every core, in order
  keymaze vault.txt --split-start            Four walkers collect every key
  keymaze grid.txt --puzzle boj-2206         Break one wall
  keymaze level.txt --legend game.toml       A game's own symbols";

/// Print the fewest steps through each maze, or -1 (the default verb)
#[derive(Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// One maze a file, or one a line in a .jsonl file; `-` or none is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Add a line with the moves of a shortest route
    #[arg(long)]
    route: bool,

    /// Print one JSON object for each maze, with its route
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl Solve {
    /// The verb with no options.
    pub fn of(files: Vec<PathBuf>) -> Self {
        Self { files, ..Self::default() }
    }

    pub fn run(self) -> Result<Status, Stop> {
        let (reader, limits) = (self.read.reader()?, self.limits.limits());
        let work = |source: &Source| self.solve(source, &reader, &limits);
        Ok(batch::run(&self.files, &reader, &self.limits, work, |()| {}))
    }

    fn solve(&self, source: &Source, reader: &Reader, limits: &Limits) -> Outcome {
        let reading = match source.read(reader) {
            Ok(reading) => reading,
            Err(error) => return self.refuse(source, &error),
        };
        let answer = match self.route || self.json {
            true => keymaze::solve(reading.level(), limits).map(|way| (way.steps(), Some(way))),
            false => keymaze::fewest_steps(reading.level(), limits).map(|steps| (steps, None)),
        };
        let mut outcome = Outcome { err: source.warnings(&reading), ..Outcome::default() };
        outcome.out = match &answer {
            Answer::Solved((steps, route)) if self.json => {
                self.object(source, "solved", route.as_ref(), Some(self.answer(*steps))).line()
            }
            Answer::Unsolvable if self.json => {
                self.object(source, "unsolvable", None, Some(-1)).line()
            }
            Answer::Unknown(unknown) if self.json => {
                self.object(source, "unknown", None, None).with("unknown", facts(unknown)).line()
            }
            Answer::Solved((steps, route)) => self.lines(self.answer(*steps), route.as_ref()),
            Answer::Unsolvable => self.lines(-1, None),
            Answer::Unknown(_) => self.lines("unknown", None),
        };
        if let Answer::Unknown(unknown) = &answer {
            outcome.err += &explain(source, unknown, self.route && !self.json).render();
            outcome.status = Status::Unknown;
            outcome.ran_out_of_memory = unknown.limit == Limit::Memory;
        }
        outcome
    }

    fn refuse(&self, source: &Source, error: &Diagnostic) -> Outcome {
        let is_batch = self.files.len() > 1 || self.files.iter().any(|f| crate::input::is_jsonl(f));
        let out = match (self.json, is_batch) {
            (true, _) => {
                self.object(source, "error", None, None).with("error", error.json(source)).line()
            }
            (false, true) => self.lines("error", None),
            (false, false) => String::new(),
        };
        Outcome {
            out,
            err: error.render_on(source),
            status: Status::BadInput,
            ..Outcome::default()
        }
    }

    fn answer(&self, steps: u64) -> i64 {
        self.read.answer(steps) as i64
    }

    fn lines(&self, answer: impl std::fmt::Display, route: Option<&Route>) -> String {
        match (self.route, route) {
            (true, Some(route)) => format!("{answer}\n{route}\n"),
            (true, None) => format!("{answer}\n\n"),
            (false, _) => format!("{answer}\n"),
        }
    }

    fn object(
        &self,
        source: &Source,
        status: &str,
        route: Option<&Route>,
        answer: Option<i64>,
    ) -> Object {
        let object = source
            .json()
            .with("status", status)
            .with("steps", route.map(Route::steps))
            .with("moves", route.map(Route::to_string));
        if self.read.puzzle.is_some() { object.with("answer", answer) } else { object }
    }
}

/// The `unknown` field of `--json`.
pub fn facts(unknown: &Unknown) -> Object {
    let best = unknown.best_route.as_ref();
    Object::default()
        .with("limit", unknown.limit.to_string())
        .with("proved_winnable", unknown.proved_winnable)
        .with("lower_bound", unknown.lower_bound)
        .with("best_steps", best.map(Route::steps))
        .with("best_moves", best.map(Route::to_string))
}

/// What is known at a limit, in words.
pub fn explain(source: &Source, unknown: &Unknown, with_moves: bool) -> Diagnostic {
    let Unknown { limit, lower_bound, .. } = unknown;
    let message =
        format!("{}: the {limit} limit was reached, so the answer is unknown", source.title());
    let mut words = Diagnostic::warning(message).note(match unknown.proved_winnable {
        true => "the maze can be won",
        false => "whether the maze can be won is not proved either way",
    });
    if *lower_bound > 0 {
        words = words.note(format!("no route has fewer than {lower_bound} steps"));
    }
    if let Some(route) = &unknown.best_route {
        let moves = if with_moves { format!(": {route}") } else { String::new() };
        let steps = route.steps();
        words = words
            .note(format!("the best route found, not proved shortest, has {steps} steps{moves}"));
    }
    words.help(if *limit == Limit::Memory { "raise --max-memory" } else { "raise --timeout" })
}
