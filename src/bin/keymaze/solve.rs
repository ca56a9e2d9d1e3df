//! `keymaze solve`.

use std::path::PathBuf;

use clap::Args;
use keymaze::front::options::LimitOptions;
use keymaze::front::puzzles::Figures;
use keymaze::front::records::{self, SolveRecord};
use keymaze::{Answer, Limit, Limits, Reader, Route, Unknown};

use crate::batch::{self, OnClosedPipe, Outcome};
use crate::diagnostic::Diagnostic;
use crate::input;
use crate::options::ReadOptions;
use crate::output::{Status, Stop};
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
    /// Mazes: text, a line each in a .jsonl file, or an editor's maps; `-` or none is standard input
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
        let reader = self.read.reader()?;
        let limits = crate::reminder::limits(&self.limits, "searching for a shortest route");
        let work = |source: &Source| self.solve(source, &reader, &limits);
        Ok(batch::run(
            &self.files,
            (&self.read, &reader),
            &self.limits,
            OnClosedPipe::Exit,
            work,
            |()| {},
        )?)
    }

    fn solve(&self, source: &Source, reader: &Reader, limits: &Limits) -> Outcome {
        let reading = match source.read(reader) {
            Ok(reading) => reading,
            Err(error) => return self.refuse(source, &error),
        };
        let level = reading.level();
        let (out, answer) = if self.json || self.route {
            let answer = keymaze::solve(level, limits);
            let figures = Figures::new(level, &answer);
            let out = match (self.json, &answer) {
                (true, _) => source.json(SolveRecord::new(&answer, figures), None),
                (_, Answer::Solved(route)) => {
                    self.lines(figures.line().unwrap_or(route.steps().to_string()), Some(route))
                }
                (_, Answer::Unsolvable) => self.lines(figures.line().unwrap_or("-1".into()), None),
                (_, Answer::Unknown(_)) => self.lines("unknown", None),
            };
            (out, answer.map(drop))
        } else {
            match reading.output(limits) {
                Ok(line) => (self.lines(line, None), Answer::Solved(())),
                Err(unknown) => (self.lines("unknown", None), Answer::Unknown(unknown)),
            }
        };
        let mut outcome = Outcome { out, err: source.warnings(&reading), ..Outcome::default() };
        if let Answer::Unknown(unknown) = &answer {
            outcome.err += &explain(source, unknown, self.route && !self.json).render();
            outcome.status = Status::at(unknown.limit);
            outcome.ran_out_of_memory = unknown.limit == Limit::Memory;
        }
        outcome
    }

    fn refuse(&self, source: &Source, error: &Diagnostic) -> Outcome {
        let record = SolveRecord::error(self.read.rules.puzzle);
        let out = match self.json {
            true => source.json(record, Some(source.locate(error))),
            false if source.index.is_some() || input::is_batch(&self.files, &self.read) => {
                self.lines(records::ERROR, None)
            }
            false => String::new(),
        };
        Outcome::bad_input(out, source.render(error))
    }

    fn lines(&self, answer: impl std::fmt::Display, route: Option<&Route>) -> String {
        match (self.route, route) {
            (true, Some(route)) => format!("{answer}\n{route}\n"),
            (true, None) => format!("{answer}\n\n"),
            (false, _) => format!("{answer}\n"),
        }
    }
}

/// What is known at a limit, in words.
fn explain(source: &Source, unknown: &Unknown, with_moves: bool) -> Diagnostic {
    let Unknown { limit, lower_bound, .. } = unknown;
    let mut words =
        source.limit_reached(*limit, "the answer is").note(match unknown.proved_winnable {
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
    words
}
