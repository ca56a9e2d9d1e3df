//! `keymaze solve`.

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use keymaze::front::options::LimitOptions;
use keymaze::front::puzzles::Figures;
use keymaze::front::records::{self, SolveRecord};
use keymaze::{Answer, Limit, Limits, Reader, RoomGraph, Unknown};

use crate::batch::{self, OnClosedPipe, Outcome};
use crate::diagnostic::Diagnostic;
use crate::graphs;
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

    pub fn run(mut self) -> Result<Status, Stop> {
        self.read.expect(&self.files);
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
        match source.graph(reader) {
            Some(Ok(graph)) => return self.solve_graph(source, &graph, limits),
            Some(Err(error)) => return self.refuse(source, &error),
            None => {}
        }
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
            let best = unknown.best_route.as_ref().map(|route| (route.steps(), route.to_string()));
            self.note_limit(&mut outcome, source, unknown, best);
        }
        outcome
    }

    fn solve_graph(&self, source: &Source, graph: &RoomGraph, limits: &Limits) -> Outcome {
        let found = graph.solve(limits);
        let out = match &found.answer {
            _ if self.json => source.json(SolveRecord::of_graph(graph, &found), None),
            Answer::Solved(route) => self.lines(route.steps, Some(&graphs::passages(route))),
            Answer::Unsolvable => self.lines(-1, None),
            Answer::Unknown(_) => self.lines("unknown", None),
        };
        let mut outcome = Outcome { out, err: graphs::warnings(graph), ..Outcome::default() };
        if let Answer::Unknown(unknown) = &found.answer {
            let best = found.best_route.map(|route| (route.steps, graphs::passages(&route)));
            self.note_limit(&mut outcome, source, unknown, best);
        }
        outcome
    }

    /// Says what is known at a limit. `best` is a route's steps and its moves.
    fn note_limit(
        &self,
        outcome: &mut Outcome,
        source: &Source,
        unknown: &Unknown,
        best: Option<(u64, String)>,
    ) {
        let Unknown { limit, lower_bound, .. } = unknown;
        let mut words =
            source.limit_reached(*limit, "the answer is").note(match unknown.proved_winnable {
                true => "the maze can be won",
                false => "whether the maze can be won is not proved either way",
            });
        if *lower_bound > 0 {
            words = words.note(format!("no route has fewer than {lower_bound} steps"));
        }
        if let Some((steps, moves)) = best {
            let moves = if self.route && !self.json { format!(": {moves}") } else { String::new() };
            words = words.note(format!(
                "the best route found, not proved shortest, has {steps} steps{moves}"
            ));
        }
        outcome.err += &words.render();
        (outcome.status, outcome.ran_out_of_memory) = (Status::at(*limit), *limit == Limit::Memory);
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

    fn lines(&self, answer: impl Display, route: Option<&dyn Display>) -> String {
        match (self.route, route) {
            (true, Some(route)) => format!("{answer}\n{route}\n"),
            (true, None) => format!("{answer}\n\n"),
            (false, _) => format!("{answer}\n"),
        }
    }
}
