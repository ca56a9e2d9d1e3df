//! A caller's options, read once, and the verbs that use them.
//!
//! A verb with more to it is a function in a file of its own, which takes a [`Job`] and calls
//! [`Job::read`] and [`Job::search`].

use keymaze::front::graphs;
use keymaze::front::options::{LimitOptions, QuestionOptions, RuleOptions, cancel_when};
use keymaze::front::records::VerifyRecord;
use keymaze::front::warnings::{Names, Unmatched};
use keymaze::{Limits, RoomGraph, Subject};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};

use crate::batch::{self, Records};
use crate::error::{Origin, bad_option, raise, raise_from};
use crate::input::{self, Input, Inputs, Parts, Readers};
use crate::interrupt;
use crate::legend::Legend;
use crate::outcome::{self, Found, Outcome, Record, Verb};
use crate::picture::Drawing;

/// A route as the caller gave it.
#[derive(FromPyObject)]
enum Moves {
    Letters(String),
    Passages(Vec<usize>),
}

impl Moves {
    fn letters(self) -> PyResult<String> {
        let Self::Letters(letters) = self else {
            return Err(PyTypeError::new_err("moves must be a string, as the level is a grid"));
        };
        Ok(letters)
    }

    fn passages(self) -> PyResult<Vec<usize>> {
        let Self::Passages(passages) = self else {
            return Err(PyTypeError::new_err(
                "moves must be a list of passages' indexes, as the level is a room graph",
            ));
        };
        Ok(passages)
    }
}

#[pyclass(frozen, module = "keymaze._native")]
pub struct Job {
    rules: RuleOptions,
    questions: QuestionOptions,
    pub readers: Readers,
    legend_origin: Origin,
    pub limits: LimitOptions,
}

#[pymethods]
impl Job {
    #[new]
    fn new(options: &Bound<PyAny>, legend: Option<&Legend>) -> PyResult<Self> {
        let rules: RuleOptions = depythonize(options).map_err(bad_option)?;
        let readers = Readers::new(&rules, legend.map(|legend| &legend.0))?;
        let legend_origin = legend.map(|legend| legend.1.clone()).unwrap_or_default();
        Ok(Self {
            rules,
            questions: depythonize(options).map_err(bad_option)?,
            readers,
            legend_origin,
            limits: depythonize(options).map_err(bad_option)?,
        })
    }

    fn solve<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.one(maze, &Verb::Solve)
    }

    fn check<'py>(&self, maze: &Bound<'py, PyAny>) -> Record<'py> {
        self.require_a_goal()?;
        self.one(maze, &Verb::Check(self.questions.questions()))
    }

    fn solve_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.many(mazes, &Verb::Solve)
    }

    fn check_many(&self, mazes: &Bound<PyAny>) -> PyResult<Records> {
        self.require_a_goal()?;
        self.many(mazes, &Verb::Check(self.questions.questions()))
    }

    fn verify<'py>(&self, maze: &Bound<'py, PyAny>, moves: Moves) -> Record<'py> {
        self.require_a_goal()?;
        let (py, input) = (maze.py(), Input::new(maze)?);
        if let Some(graph) = self.graph(py, &input)? {
            let record = graphs::verify_record(&graph, &graph.verify(&moves.passages()?));
            return Ok(pythonize(py, &graphs::with_warnings(record, &graph))?.cast_into()?);
        }
        let ((level, warnings, _), moves) = (self.read_input(py, &input)?, moves.letters()?);
        let replay = py.detach(|| moves.parse().map(|route| keymaze::verify(&level, &route)));
        let replay = replay.map_err(raise)?;
        let record = outcome::record(py, &VerifyRecord::new(&replay, &level), &warnings)?;
        record.set_item("message", &replay.message)?;
        record.set_item("position", pythonize(py, &replay.position)?)?;
        record.set_item("cells", pythonize(py, &replay.cells)?)?;
        Ok(record)
    }

    fn starts(&self, map: &crate::maps::Map) -> PyResult<Vec<(usize, usize)>> {
        let starts = self.readers.reader.starts(&map.0).map_err(raise)?;
        Ok(starts.into_iter().map(Into::into).collect())
    }

    fn draw(
        &self,
        maze: &Bound<PyAny>,
        moves: Option<Moves>,
        soft_lock: bool,
        fix: bool,
        chart: bool,
        layers: bool,
    ) -> PyResult<(Drawing, Vec<String>)> {
        let (py, input) = (maze.py(), Input::new(maze)?);
        let graph = self.graph(py, &input)?;
        let subject = match moves {
            Some(moves) if graph.is_some() => Subject::Passages(moves.passages()?),
            Some(moves) => Subject::Route(moves.letters()?.parse().map_err(raise)?),
            None if soft_lock => Subject::SoftLock,
            None if chart => Subject::Chart,
            None if fix => Subject::Fix,
            None => Subject::Solution,
        };
        if !matches!(subject, Subject::Solution) {
            self.require_a_goal()?;
        }
        if let Some(graph) = graph {
            let picture = self.search(py, |limits| graph.draw(&subject, limits))?.map_err(raise)?;
            return Ok((
                Drawing(picture),
                graphs::warnings(&graph).into_iter().map(|it| it.message).collect(),
            ));
        }
        let (level, warnings, _) = self.read_input(py, &input)?;
        let picture = self.search(py, |limits| keymaze::draw(&level, &subject, limits))?;
        Ok((Drawing(picture.map_err(raise)?.layers(layers)), warnings))
    }
}

impl Job {
    pub fn require_a_goal(&self) -> PyResult<()> {
        self.rules.require_a_goal().map_err(raise)
    }

    /// A level that is a run of its own.
    pub fn read(&self, maze: &Bound<PyAny>) -> PyResult<Parts> {
        self.read_input(maze.py(), &Input::new(maze)?)
    }

    /// `None` unless it is a room graph.
    pub fn graph(&self, py: Python, input: &Input) -> PyResult<Option<RoomGraph>> {
        input.graph(&self.readers).transpose().map_err(|refusal| refusal.to_error(py))
    }

    pub fn read_input(&self, py: Python, input: &Input) -> PyResult<Parts> {
        let (mut parts, unmatched) = self.read_alone(py, input)?;
        parts.1.extend(unmatched.iter().map(Unmatched::warning));
        Ok(parts)
    }

    fn read_alone(&self, py: Python, input: &Input) -> PyResult<(Parts, Vec<Unmatched>)> {
        let parts = py.detach(|| input.read(&self.readers)).map_err(|it| it.to_error(py))?;
        let mut names = Names::new(&self.readers.reader);
        names.note(&parts.0, parts.2.as_deref());
        Ok((parts, self.unmatched(&names)?))
    }

    /// Reads ahead until every name has matched. Gives those that never do, after the index of the
    /// maze that is to tell of them.
    fn survey(&self, py: Python, inputs: &Inputs) -> PyResult<Option<(usize, Vec<Unmatched>)>> {
        let (mut names, mut first) = (Names::new(&self.readers.reader), None);
        for index in 0..inputs.count {
            if names.all_match() {
                break;
            }
            py.check_signals()?;
            if let Ok((level, _, reading)) = py.detach(|| (inputs.read)(index, &self.readers)) {
                names.note(&level, reading.as_deref());
                first.get_or_insert(index);
            }
        }
        first.map(|first| Ok((first, self.unmatched(&names)?))).transpose()
    }

    /// Raises for a name that is misspelt.
    fn unmatched(&self, names: &Names) -> PyResult<Vec<Unmatched>> {
        let unmatched = names.unmatched();
        let Some(name) = unmatched.iter().find(|name| name.is_misspelt) else {
            return Ok(unmatched);
        };
        Err(match name.option {
            Some(option) => {
                let (message, help) = (name.error.message(), name.error.help().unwrap_or_default());
                bad_option(format!("{option}: {message}\n{help}"))
            }
            None => raise_from(&name.error, &self.legend_origin),
        })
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

    fn one<'py>(&self, maze: &Bound<'py, PyAny>, verb: &Verb) -> Record<'py> {
        let (py, input) = (maze.py(), Input::new(maze)?);
        let outcome = if let Some(graph) = self.graph(py, &input)? {
            self.search(py, |limits| Outcome::of_graph(&graph, verb, limits))?
        } else {
            let (parts, unmatched) = self.read_alone(py, &input)?;
            self.search(py, |limits| Outcome::new(parts, &unmatched, verb, limits))?
        };
        outcome.map_err(|refusal| refusal.to_error(py))?.record(py)
    }

    fn many(&self, mazes: &Bound<PyAny>, verb: &Verb) -> PyResult<Records> {
        let outcomes = input::lend(mazes, &|inputs| {
            let (first, unmatched) = self.survey(mazes.py(), &inputs)?.unwrap_or_default();
            batch::run(mazes.py(), inputs.count, &self.limits, |index, limits| {
                let unmatched = if index == first { &unmatched[..] } else { &[] };
                let outcome = match inputs.items.get(index).and_then(|it| it.graph(&self.readers)) {
                    Some(graph) => graph.and_then(|graph| Outcome::of_graph(&graph, verb, limits)),
                    None => (inputs.read)(index, &self.readers)
                        .and_then(|parts| Outcome::new(parts, unmatched, verb, limits)),
                };
                outcome
                    .unwrap_or_else(|it| Outcome { found: Found::Refusal(it), warnings: [].into() })
            })
        })?;
        Ok(Records { outcomes })
    }
}
