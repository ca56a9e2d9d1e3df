//! Repairs for a level that fails.

use keymaze::front::fix::FixRecord;
use keymaze::front::graphs;
use pyo3::prelude::*;

use crate::input::Input;
use crate::job::Job;
use crate::outcome::{Record, record};

/// The fields of the command's JSON, and the warnings about the maze.
#[pyfunction]
pub fn fix<'py>(job: &Job, maze: &Bound<'py, PyAny>) -> Record<'py> {
    job.require_a_goal()?;
    let (py, input) = (maze.py(), Input::new(maze)?);
    if let Some(graph) = job.graph(py, &input)? {
        let record =
            job.search(py, |limits| graphs::fix(&graph, keymaze::EditAction::ALL, limits))?;
        return Ok(pythonize::pythonize(py, &record)?.cast_into()?);
    }
    let (level, warnings, reading) = job.read_input(py, &input)?;
    let repairs = job.search(py, |limits| keymaze::fix(&level, limits))?;
    record(py, &FixRecord::new(&repairs, reading.as_deref()), &warnings)
}
