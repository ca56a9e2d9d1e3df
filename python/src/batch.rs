//! Many mazes on many threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use keymaze::Limits;
use keymaze::front::batch::{self, Batch};
use keymaze::front::options::{LimitOptions, threads};
use numpy::PyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::interrupt;
use crate::outcome::{Outcome, Record};

/// A small batch has shorter chunks, so that its hard mazes are still spread.
const LONGEST_CHUNK: usize = 32;
const CHUNKS_PER_THREAD: usize = 256;

/// Calls `task` with each index below `count`, on every core, until Ctrl-C.
pub fn run<T: batch::Outcome>(
    py: Python,
    count: usize,
    options: &LimitOptions,
    task: impl Fn(usize, &Limits) -> T + Sync,
) -> PyResult<Vec<T>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let threads = threads(options.threads).min(count);
    let chunk = (count / threads / CHUNKS_PER_THREAD).clamp(1, LONGEST_CHUNK);
    let (task, limits, is_stopped) = (&task, &options.limits(), AtomicBool::new(false));
    let indices = (0..count).take_while(|_| !is_stopped.load(Relaxed));
    let tasks = indices.map(|index| move || task(index, limits));
    let tick = || {
        if interrupt::poll() {
            is_stopped.store(true, Relaxed);
            limits.cancel();
        }
    };
    interrupt::detach(py, || {
        let mut outcomes = Vec::new();
        Batch { threads, chunk }.run(tasks, |outcome| outcomes.push(outcome), tick);
        outcomes
    })
}

/// The outcomes of a batch. They become Python objects only when asked for.
#[pyclass(frozen, module = "keymaze._native")]
pub struct Records {
    pub outcomes: Vec<Outcome>,
}

#[pymethods]
impl Records {
    fn __len__(&self) -> usize {
        self.outcomes.len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: usize) -> Record<'py> {
        self.outcomes.get(index).ok_or_else(|| PyIndexError::new_err(index))?.record(py)
    }

    /// The words that occur, and each outcome's index among them.
    fn words<'py>(&self, py: Python<'py>) -> (Vec<String>, Bound<'py, PyArray1<u8>>) {
        let mut words = Vec::new();
        let indices = self.outcomes.iter().map(|outcome| {
            let word = outcome.found.word();
            words.iter().position(|known| *known == word).unwrap_or_else(|| {
                words.push(word);
                words.len() - 1
            }) as u8
        });
        let indices = PyArray1::from_iter(py, indices);
        (words, indices)
    }

    /// With -1 where there is no route to count.
    fn steps<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let steps = self.outcomes.iter().map(|outcome| outcome.found.steps());
        PyArray1::from_iter(py, steps.map(|steps| steps.map_or(-1, |steps| steps as i64)))
    }

    /// The indices of the mazes that have warnings.
    fn warned(&self) -> Vec<usize> {
        let outcomes = self.outcomes.iter().enumerate();
        outcomes.filter(|(_, outcome)| !outcome.warnings.is_empty()).map(|(at, _)| at).collect()
    }
}
