//! A caller's options, read once, and the verbs that use them.
//!
//! A verb with more to it is a function in a file of its own, which takes a [`Job`] and calls
//! [`Job::read`] and [`Job::search`].

use keymaze::front::options::{LimitOptions, RuleOptions, cancel_when};
use keymaze::front::records::VerifyRecord;
use keymaze::{Level, Limits, Subject};
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

use crate::batch::{self, Records};
use crate::error::{bad_option, raise};
use crate::input::{self, Input, Readers};
use crate::interrupt;
use crate::legend::Legend;
use crate::outcome::{self, Found, Outcome, Record, Search};
use crate::picture::Drawing;

#[pyclass(frozen, module = "keymaze._native")]
pub struct Job {
    rules: RuleOptions,
    pub readers: Readers,
    pub limits: LimitOptions,
}

#[pymethods]
impl Job {
    #[new]
    fn new(options: &Bound<PyAny>, legend: Option<&Legend>) -> PyResult<Self> {
        let rules: RuleOptions = depythonize(options).map_err(bad_option)?;
        let readers = Readers::new(&rules, legend.map(|legend| &legend.0))?;
        Ok(Self { rules, readers, limits: depythonize(options).map_err(bad_option)? })
    }

    fn solve<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.one(maze, outcome::solve)
    }

    fn check<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.require_a_goal()?;
        self.one(maze, outcome::check)
    }

    fn solve_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.many(mazes, outcome::solve)
    }

    fn check_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.require_a_goal()?;
        self.many(mazes, outcome::check)
    }

    fn verify<'py>(&self, maze: &Bound<'py, PyAny>, moves: &str) -> Record<'py> {
        self.require_a_goal()?;
        let (py, (level, warnings)) = (maze.py(), self.read(maze)?);
        let replay = py.detach(|| moves.parse().map(|route| keymaze::verify(&level, &route)));
        let replay = replay.map_err(raise)?;
        let record = outcome::record(py, &VerifyRecord::new(&replay, &level), &warnings)?;
        record.set_item("message", &replay.message)?;
        record.set_item("position", pythonize(py, &replay.position)?)?;
        record.set_item("cells", pythonize(py, &replay.cells)?)?;
        Ok(record)
    }

    fn draw(
        &self,
        maze: &Bound<PyAny>,
        moves: Option<&str>,
        soft_lock: bool,
        fix: bool,
        layers: bool,
    ) -> PyResult<(Drawing, Vec<String>)> {
        let (level, warnings) = self.read(maze)?;
        let subject = match moves {
            Some(moves) => Subject::Route(moves.parse().map_err(raise)?),
            None if soft_lock => Subject::SoftLock,
            None if fix => Subject::Fix,
            None => Subject::Solution,
        };
        if !matches!(subject, Subject::Solution) {
            self.require_a_goal()?;
        }
        let picture = self.search(maze.py(), |limits| keymaze::draw(&level, &subject, limits))?;
        Ok((Drawing(picture.map_err(raise)?.layers(layers)), warnings))
    }
}

impl Job {
    pub fn require_a_goal(&self) -> PyResult<()> {
        self.rules.require_a_goal().map_err(raise)
    }

    /// A level, and the warnings about it.
    pub fn read(&self, maze: &Bound<PyAny>) -> PyResult<(Level, Vec<String>)> {
        let (py, input) = (maze.py(), Input::new(maze)?);
        let read = py.detach(|| input.read(&self.readers));
        read.map(|(level, warnings, _)| (level, warnings)).map_err(|refusal| refusal.to_error(py))
    }

    /// For one search on the caller's thread, which Ctrl-C cancels.
    pub fn limits(&self) -> Limits {
        cancel_when(self.limits.limits(), interrupt::poll)
    }

    /// Runs one search within the limits, without the GIL, until Ctrl-C.
    pub fn search<T: Send>(
        &self,
        py: Python,
        search: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
        interrupt::detach(py, || search(&self.limits()))
    }

    fn one<'py>(&self, maze: &Bound<'py, PyAny>, search: Search) -> Record<'py> {
        let (py, input) = (maze.py(), Input::new(maze)?);
        let read = py.detach(|| input.read(&self.readers));
        let (level, warnings, reading) = read.map_err(|refusal| refusal.to_error(py))?;
        let found = self.search(py, |limits| search(&level, limits).located(reading))?;
        Outcome { found, warnings: warnings.into() }.record(maze.py())
    }

    fn many(&self, mazes: &Bound<PyAny>, search: Search) -> PyResult<Records> {
        let outcomes = input::lend(mazes, &|inputs| {
            batch::run(mazes.py(), inputs.count, &self.limits, |index, limits| {
                let (found, warnings) = match (inputs.read)(index, &self.readers) {
                    Ok((level, warnings, reading)) => {
                        (search(&level, limits).located(reading), warnings.into())
                    }
                    Err(refusal) => (Found::Refusal(refusal), Box::default()),
                };
                Outcome { found, warnings }
            })
        })?;
        Ok(Records { outcomes })
    }
}
