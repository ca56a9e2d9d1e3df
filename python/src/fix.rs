//! Repairs for a level that fails.

use keymaze::front::fix::FixRecord;
use pyo3::prelude::*;

use crate::job::Job;

/// The fields of the command's JSON, and the warnings about the maze.
#[pyfunction]
pub fn fix<'py>(job: &Job, maze: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    job.require_a_goal()?;
    let (py, (level, warnings, reading)) = (maze.py(), job.read(maze)?);
    let repairs = job.search(py, |limits| keymaze::fix(&level, limits))?;
    Ok((pythonize::pythonize(py, &FixRecord::new(&repairs, reading.as_deref()))?, warnings))
}
