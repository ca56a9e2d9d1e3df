//! Repairs for a level that fails, and new deals of its keys.

use keymaze::EditAction;
use keymaze::front::fix::FixRecord;
use keymaze::front::graphs;
use keymaze::front::shuffle::DealRecord;
use pyo3::prelude::*;

use crate::error::raise;
use crate::input::Input;
use crate::job::Job;
use crate::outcome::{Record, record};

/// The fields of the command's JSON, and the warnings about the maze.
#[pyfunction]
pub fn fix<'py>(job: &Job, maze: &Bound<'py, PyAny>, edits: Option<Vec<String>>) -> Record<'py> {
    let named = edits.map(|names| names.iter().map(|name| name.parse()).collect());
    let actions: Vec<EditAction> = named.unwrap_or(Ok(EditAction::ALL.into())).map_err(raise)?;
    job.require_a_goal()?;
    let (py, input) = (maze.py(), Input::new(maze)?);
    if let Some(graph) = job.graph(py, &input)? {
        let record = job.search(py, |limits| graphs::fix(&graph, &actions, limits))?;
        return Ok(pythonize::pythonize(py, &record)?.cast_into()?);
    }
    let (level, warnings, reading) = job.read_input(py, &input)?;
    let repairs = job.search(py, |limits| keymaze::fix_with(&level, &actions, limits))?;
    record(py, &FixRecord::new(&repairs, reading.as_deref()), &warnings)
}

/// Likewise.
#[pyfunction]
pub fn shuffle<'py>(job: &Job, maze: &Bound<'py, PyAny>, seed: u64) -> Record<'py> {
    job.require_a_goal()?;
    let (py, input, reader) = (maze.py(), Input::new(maze)?, &job.readers.reader);
    let bytes = match &input {
        Input::Text(text) => text.as_bytes(),
        Input::Bytes(bytes, _) | Input::Object(bytes) => bytes,
        _ => &[],
    };
    if let Some(graph) = job.graph(py, &input)? {
        let deal =
            job.search(py, |limits| DealRecord::of_graph(&graph, reader, bytes, seed, limits))?;
        let record = graphs::with_warnings(deal.map_err(raise)?, &graph);
        return Ok(pythonize::pythonize(py, &record)?.cast_into()?);
    }
    let (level, warnings, reading) = job.read_input(py, &input)?;
    // A plain text's reading is not kept.
    let of_text = reader.read(bytes).ok().filter(|_| !bytes.is_empty());
    let (text, reading) =
        (of_text.as_ref().map(|_| (reader, bytes)), of_text.as_ref().or(reading.as_deref()));
    let deal = job.search(py, |limits| DealRecord::of_grid(&level, reading, text, seed, limits))?;
    record(py, &deal.map_err(raise)?, &warnings)
}
