//! The options of one call, and the verbs that use them.

use std::num::NonZeroUsize;
use std::time::Duration;

use keymaze::{Legend, Level, Limits, Puzzle, Reader, Rules, Subject};
use pyo3::prelude::*;

use crate::batch::{self, Records};
use crate::error::{Origin, raise, raise_from};
use crate::input::{self, Input};
use crate::interrupt;
use crate::outcome::{self, Found, Outcome, Record, Search};
use crate::picture::Drawing;

#[pyclass(frozen, module = "keymaze._native")]
pub struct Job {
    reader: Reader,
    puzzle: Option<Puzzle>,
    limits: Limits,
    timeout: Option<Duration>,
    threads: Option<usize>,
}

#[pymethods]
impl Job {
    /// The legend is its TOML and the file that it came from, or else `arrows` with no file.
    #[new]
    #[pyo3(signature = (
        *, goal=None, breaks=None, consumable=None, hold=None, split_start=false, legend=None,
        puzzle=None, timeout=None, max_memory=None, threads=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        goal: Option<&str>,
        breaks: Option<u64>,
        consumable: Option<Vec<String>>,
        hold: Option<Vec<String>>,
        split_start: bool,
        legend: Option<(Vec<u8>, Option<String>)>,
        puzzle: Option<&str>,
        timeout: Option<f64>,
        max_memory: Option<u64>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let goal = goal.map(str::parse).transpose().map_err(raise)?;
        let puzzle = puzzle.map(str::parse).transpose().map_err(raise)?;
        let mut rules = Rules::new().split_start(split_start).hold(hold.unwrap_or_default());
        rules = goal.into_iter().fold(rules, Rules::goal);
        rules = breaks.into_iter().fold(rules, Rules::breaks);
        rules = match consumable {
            Some(kinds) if kinds.iter().any(|kind| kind == "all") => rules.all_consumable(),
            kinds => kinds.into_iter().fold(rules, Rules::consumable),
        };
        let mut reader = puzzle.into_iter().fold(Reader::new().rules(rules), Reader::puzzle);
        if let Some((toml, file)) = legend {
            reader = reader.legend(parse_legend(&toml, file)?);
        }
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limits = max_memory.into_iter().fold(Limits::new(), Limits::max_memory);
        let limits = timeout.into_iter().fold(limits, Limits::timeout);
        Ok(Self { reader, puzzle, limits, timeout, threads })
    }

    fn solve<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.one(maze, outcome::solve)
    }

    fn check<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.one(maze, outcome::check)
    }

    fn solve_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.many(mazes, outcome::solve)
    }

    fn check_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.many(mazes, outcome::check)
    }

    fn verify<'py>(&self, maze: &Bound<'py, PyAny>, moves: &str) -> Record<'py> {
        let (py, (level, warnings)) = (maze.py(), self.read(maze)?);
        let replay = py.detach(|| moves.parse().map(|route| keymaze::verify(&level, &route)));
        outcome::replay_record(py, &replay.map_err(raise)?, &warnings)
    }

    fn draw(
        &self,
        maze: &Bound<PyAny>,
        moves: Option<&str>,
        soft_lock: bool,
        layers: bool,
    ) -> PyResult<(Drawing, Vec<String>)> {
        let (level, warnings) = self.read(maze)?;
        let subject = match moves {
            Some(moves) => Subject::Route(moves.parse().map_err(raise)?),
            None if soft_lock => Subject::SoftLock,
            None => Subject::Solution,
        };
        let picture = interrupt::search(
            maze.py(),
            &self.limits,
            self.timeout,
            |limits| keymaze::draw(&level, &subject, limits),
            |picture| picture.as_ref().is_ok_and(|picture| picture.limit().is_some()),
        )?;
        Ok((Drawing(picture.map_err(raise)?.layers(layers)), warnings))
    }
}

impl Job {
    fn read(&self, maze: &Bound<PyAny>) -> PyResult<(Level, Vec<String>)> {
        let (py, input) = (maze.py(), Input::new(maze)?);
        py.detach(|| input.read(&self.reader)).map_err(|refusal| refusal.to_error(py))
    }

    fn one<'py>(&self, maze: &Bound<'py, PyAny>, search: Search) -> Record<'py> {
        let (level, warnings) = self.read(maze)?;
        let found = interrupt::search(
            maze.py(),
            &self.limits,
            self.timeout,
            |limits| search(&level, limits),
            |found: &Found| found.limit().is_some(),
        )?;
        let mut cells = Vec::new();
        Outcome::new(found, &level, warnings, &mut cells).record(maze.py(), &cells, self.puzzle)
    }

    fn many(&self, mazes: &Bound<PyAny>, search: Search) -> PyResult<Records> {
        // More threads than cores would only eat into each maze's time.
        let cores = std::thread::available_parallelism().ok().map(NonZeroUsize::get);
        let threads = cores.into_iter().chain(self.threads).min().unwrap_or(1);
        let mut records = Records::default();
        input::lend(mazes, &mut |inputs| {
            let task = (&self.reader, search, &self.limits);
            records = batch::run(mazes.py(), &inputs, task, threads)?;
            Ok(())
        })?;
        records.puzzle = self.puzzle;
        Ok(records)
    }
}

fn parse_legend(toml: &[u8], file: Option<String>) -> PyResult<Legend> {
    let origin = match file {
        Some(file) => Origin::File(file.into()),
        None if toml == b"arrows" => return Ok(Legend::arrows()),
        None => Origin::Text,
    };
    keymaze::decode(toml).parse().map_err(|error| raise_from(&error, &origin))
}
