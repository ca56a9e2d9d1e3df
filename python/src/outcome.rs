//! What was learnt of one maze, and its record: a dict of the fields of its Python class.

use std::fmt::Display;
use std::ops::Range;

use keymaze::{Answer, Level, Limit, Limits, Position, Puzzle, Replay, Report, Route, Unknown};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::error::pair;
use crate::input::Refusal;

/// Makes a `PyResult` of a dict.
macro_rules! record {
    ($py:expr, $($name:ident: $value:expr),* $(,)?) => {{
        let record = PyDict::new($py);
        $(record.set_item(pyo3::intern!($py, stringify!($name)), $value)?;)*
        PyResult::Ok(record)
    }};
}

pub type Record<'py> = PyResult<Bound<'py, PyDict>>;
pub type Search = fn(&Level, &Limits) -> Found;

/// A batch holds many of these, so what is rare or large is boxed.
pub enum Found {
    Route(Route),
    NoRoute,
    Unknown(Box<Unknown>),
    Report(Box<Report>),
    Refusal(Refusal),
}

pub struct Outcome {
    pub found: Found,
    pub warnings: Box<[String]>,
    /// Where the route's cells lie in a list that outcomes share, as indices in reading order.
    /// A list for each route would fragment the heap that the searches allocate from.
    cells: Range<usize>,
    columns: u32,
}

pub fn solve(level: &Level, limits: &Limits) -> Found {
    match keymaze::solve(level, limits) {
        Answer::Solved(route) => Found::Route(route),
        Answer::Unsolvable => Found::NoRoute,
        Answer::Unknown(unknown) => Found::Unknown(unknown.into()),
    }
}

pub fn check(level: &Level, limits: &Limits) -> Found {
    Found::Report(keymaze::check(level, limits).into())
}

impl Found {
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Unknown(unknown) => Some(unknown.limit),
            Self::Report(report) => report.limit,
            _ => None,
        }
    }

    /// The status or the verdict.
    pub fn word(&self) -> &dyn Display {
        match self {
            Self::Route(_) => &"solved",
            Self::NoRoute => &"unsolvable",
            Self::Unknown(_) => &"unknown",
            Self::Report(report) => &report.verdict,
            Self::Refusal(_) => &"error",
        }
    }

    /// A shortest route.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Route(route) => Some(route),
            Self::Report(report) => report.route.as_ref(),
            _ => None,
        }
    }
}

impl Outcome {
    /// Adds the cells of a solution to the shared list.
    pub fn new(found: Found, level: &Level, warnings: Vec<String>, cells: &mut Vec<u32>) -> Self {
        // A maze has at most 2^28 cells.
        let (first, columns) = (cells.len(), level.maze().columns() as u32);
        if let Found::Route(route) = &found {
            let index = |[row, column]: Position| row as u32 * columns + column as u32;
            route.cells(level.maze()).for_each(|cell| cells.push(index(cell)));
        }
        Self { found, warnings: warnings.into(), cells: first..cells.len(), columns }
    }

    pub fn refused(refusal: Refusal) -> Self {
        Self { found: Found::Refusal(refusal), warnings: Box::default(), cells: 0..0, columns: 0 }
    }

    /// Fields that have their defaults may be left out.
    pub fn record<'py>(
        &self,
        py: Python<'py>,
        cells: &[u32],
        puzzle: Option<Puzzle>,
    ) -> Record<'py> {
        let record = match &self.found {
            Found::Route(route) => {
                // Packed, so that a batch is sliced and pickled without a tuple for each cell.
                let cells = cells[self.cells.clone()].iter();
                let pairs = cells.flat_map(|cell| [cell / self.columns, cell % self.columns]);
                let packed: Vec<u8> = pairs.flat_map(u32::to_le_bytes).collect();
                let answer = puzzle.map(|puzzle| puzzle.answer(route.steps()));
                record!(py, cells: PyBytes::new(py, &packed), answer: answer)
            }
            Found::NoRoute => record!(py, answer: puzzle.map(|_| -1)),
            Found::Unknown(unknown) => record!(py, unknown: unknown_record(py, unknown)?),
            Found::Report(report) => report_record(py, report),
            Found::Refusal(refusal) => record!(py, error: refusal.to_error(py)),
        }?;
        record.update(route_record(py, self.found.route())?.as_mapping())?;
        let rest = record!(py, word: self.found.word().to_string(), warnings: &*self.warnings)?;
        record.update(rest.as_mapping())?;
        Ok(record)
    }
}

fn route_record<'py>(py: Python<'py>, route: Option<&Route>) -> Record<'py> {
    record!(py, steps: route.map(Route::steps), moves: route.map(Route::to_string))
}

fn unknown_record<'py>(py: Python<'py>, unknown: &Unknown) -> Record<'py> {
    let best = unknown.best_route.as_ref();
    record!(py,
        limit: unknown.limit.to_string(),
        proved_winnable: unknown.proved_winnable,
        lower_bound: unknown.lower_bound,
        best_steps: best.map(Route::steps),
        best_moves: best.map(Route::to_string),
    )
}

fn report_record<'py>(py: Python<'py>, report: &Report) -> Record<'py> {
    let findings = report.findings.iter().map(|finding| {
        record!(py,
            code: finding.code.to_string(),
            severity: finding.severity.to_string(),
            message: &finding.message,
            cells: pairs(&finding.cells),
            kinds: &finding.kinds,
        )
    });
    let soft_lock = report.soft_lock.as_ref().map(|route| route_record(py, Some(route)));
    record!(py,
        soft_lock: soft_lock.transpose()?,
        required_keys: &report.required_keys,
        key_order: &report.key_order,
        findings: findings.collect::<PyResult<Vec<_>>>()?,
        limit: report.limit.map(|limit| limit.to_string()),
    )
}

pub fn replay_record<'py>(py: Python<'py>, replay: &Replay, warnings: &[String]) -> Record<'py> {
    record!(py,
        verdict: replay.verdict.to_string(),
        steps: replay.steps,
        message: &replay.message,
        position: pair(replay.position),
        cells: pairs(&replay.cells),
        warnings: warnings,
    )
}

fn pairs(cells: &[Position]) -> Vec<(usize, usize)> {
    cells.iter().copied().map(pair).collect()
}
