//! Many mazes on many threads.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use keymaze::{Limit, Limits, Puzzle, Reader};
use numpy::PyArray1;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::input::Inputs;
use crate::interrupt;
use crate::outcome::{Outcome, Record, Search};

/// Threads take mazes in runs, so that they seldom meet. A small batch has shorter runs, so that
/// its hard mazes are still spread.
const LONGEST_RUN: usize = 32;
const RUNS_PER_THREAD: usize = 256;

/// The outcomes of a batch. They become Python objects only when asked for.
#[pyclass(frozen, module = "keymaze._native")]
#[derive(Default)]
pub struct Records {
    runs: Vec<Run>,
    run_length: usize,
    pub puzzle: Option<Puzzle>,
}

struct Run {
    first: usize,
    outcomes: Vec<Outcome>,
    cells: Vec<u32>,
}

pub fn run(
    py: Python,
    inputs: &Inputs,
    (reader, search, limits): (&Reader, Search, &Limits),
    threads: usize,
) -> PyResult<Records> {
    let outcome = |index, cells: &mut Vec<u32>| match (inputs.read)(index, reader) {
        Ok((level, warnings)) => Outcome::new(search(&level, limits), &level, warnings, cells),
        Err(refusal) => Outcome::refused(refusal),
    };
    let is_stopped = AtomicBool::new(false);
    let goes_on = || !is_stopped.load(Relaxed);
    let stop = || {
        is_stopped.store(true, Relaxed);
        limits.cancel();
    };

    let threads = threads.min(inputs.count).max(1);
    let run_length = (inputs.count / threads / RUNS_PER_THREAD).clamp(1, LONGEST_RUN);
    let (next, done, starved) = (AtomicUsize::new(0), Mutex::new(vec![]), Mutex::new(vec![]));
    let work = || {
        let (mut runs, mut cells) = (Vec::new(), Vec::new());
        while let first = next.fetch_add(run_length, Relaxed)
            && first < inputs.count
            && goes_on()
        {
            let mut outcomes = Vec::with_capacity(run_length);
            for index in (first..inputs.count).take(run_length).take_while(|_| goes_on()) {
                let outcome = outcome(index, &mut cells);
                if threads > 1 && outcome.found.limit() == Some(Limit::Memory) {
                    held(&starved).push(index);
                }
                outcomes.push(outcome);
            }
            runs.push(Run { first, outcomes, cells: cells.clone() });
            cells.clear();
        }
        held(&done).append(&mut runs);
    };
    interrupt::on_threads(py, threads, &work, &stop)?;
    held(&done).sort_unstable_by_key(|run| run.first);

    // A maze whose share of the memory was too little gets all of it.
    let retry = || {
        for &index in held(&starved).iter().take_while(|_| goes_on()) {
            let run = &mut held(&done)[index / run_length];
            run.outcomes[index - run.first] = outcome(index, &mut run.cells);
        }
    };
    if !held(&starved).is_empty() {
        interrupt::on_threads(py, 1, &retry, &stop)?;
    }
    let runs = std::mem::take(&mut *held(&done));
    Ok(Records { runs, run_length, puzzle: None })
}

/// A worker's panic is passed on when it is joined, so a poisoned lock adds nothing.
fn held<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Records {
    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.runs.iter().flat_map(|run| &run.outcomes)
    }
}

#[pymethods]
impl Records {
    fn __len__(&self) -> usize {
        self.runs.last().map_or(0, |last| last.first + last.outcomes.len())
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: usize) -> Record<'py> {
        let run = self.runs.get(index / self.run_length);
        let found = run.and_then(|run| Some((run.outcomes.get(index - run.first)?, &run.cells)));
        let (outcome, cells) = found.ok_or_else(|| PyIndexError::new_err(index))?;
        outcome.record(py, cells, self.puzzle)
    }

    /// The words that occur, and each outcome's index among them.
    fn words<'py>(&self, py: Python<'py>) -> (Vec<String>, Bound<'py, PyArray1<u8>>) {
        let (mut words, mut word) = (Vec::new(), String::new());
        let indices = self.outcomes().map(|outcome| {
            word.clear();
            write!(word, "{}", outcome.found.word()).expect("a string takes any text");
            words.iter().position(|known| *known == word).unwrap_or_else(|| {
                words.push(word.clone());
                words.len() - 1
            }) as u8
        });
        let indices = PyArray1::from_iter(py, indices);
        (words, indices)
    }

    /// With -1 where there is no route to count.
    fn steps<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let routes = self.outcomes().map(|outcome| outcome.found.route());
        PyArray1::from_iter(py, routes.map(|route| route.map_or(-1, |route| route.steps() as i64)))
    }

    /// The indices of the mazes that have warnings.
    fn warned(&self) -> Vec<usize> {
        let outcomes = self.outcomes().enumerate();
        outcomes.filter(|(_, outcome)| !outcome.warnings.is_empty()).map(|(at, _)| at).collect()
    }
}
