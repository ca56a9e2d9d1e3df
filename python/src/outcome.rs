//! What was learnt of one maze, and its record: a dict of the fields of its Python class.

use keymaze::front::puzzles::Figures;
use keymaze::front::records::{self, CheckRecord, OriginRecord, SolveRecord};
use keymaze::front::warnings::{Unmatched, add_findings};
use keymaze::front::{batch, graphs};
use keymaze::{Answer, Level, Limit, Limits, Position, Questions, Report, RoomGraph, Route};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use serde::Serialize;
use serde_json::Value;

use crate::input::{Parts, Refusal};

pub type Record<'py> = PyResult<Bound<'py, PyDict>>;

/// What is asked of each level.
pub enum Verb {
    Solve,
    Check(Questions),
}

/// One of the shared records as a dict, with the warnings about its maze.
pub fn record<'py>(py: Python<'py>, record: &impl Serialize, warnings: &[String]) -> Record<'py> {
    let record = pythonize::pythonize(py, record)?.cast_into::<PyDict>()?;
    record.set_item(intern!(py, "warnings"), warnings)?;
    Ok(record)
}

pub enum Found {
    /// With the route's cells as pairs of 32-bit integers, so that a batch is held, sliced and
    /// pickled without a tuple for each.
    Answer(Answer<Route>, Box<[u8]>, Figures),
    /// With the origins of its findings, if the level is of maps.
    Report(Box<Report>, Vec<Vec<OriginRecord>>),
    /// The whole record of a room graph.
    Graph(Box<Value>),
    Refusal(Refusal),
}

fn solve(level: &Level, limits: &Limits) -> Found {
    let (answer, mut cells) = (keymaze::solve(level, limits), Vec::new());
    if let Answer::Solved(route) = &answer {
        let pack = |[row, column]: Position| (row as u64 | (column as u64) << 32).to_le_bytes();
        cells = route.cells_in(level).into_iter().map(pack).collect::<Vec<_>>().into_flattened();
    }
    let figures = Figures::new(level, &answer);
    Found::Answer(answer, cells.into(), figures)
}

impl Found {
    /// The status or the verdict.
    pub fn word(&self) -> String {
        match self {
            Self::Answer(answer, _, figures) => records::status(answer, figures).into(),
            Self::Report(report, _) => report.verdict.to_string(),
            Self::Graph(record) => {
                record["status"].as_str().or(record["verdict"].as_str()).unwrap_or_default().into()
            }
            Self::Refusal(_) => records::ERROR.into(),
        }
    }

    /// Those of a shortest route.
    pub fn steps(&self) -> Option<u64> {
        match self {
            Self::Answer(Answer::Solved(route), ..) => Some(route.steps()),
            Self::Report(report, _) => report.route.as_ref().map(Route::steps),
            Self::Graph(record) => record["steps"].as_u64(),
            _ => None,
        }
    }
}

fn refusal(error: keymaze::Error) -> Refusal {
    Refusal::ByReader(error, crate::error::Origin::Rows)
}

pub struct Outcome {
    pub found: Found,
    pub warnings: Box<[String]>,
}

impl batch::Outcome for Outcome {
    fn ran_out_of_memory(&self) -> bool {
        match &self.found {
            Found::Answer(Answer::Unknown(unknown), ..) => unknown.limit == Limit::Memory,
            Found::Report(report, _) => report.limit == Some(Limit::Memory),
            Found::Graph(it) => it["limit"] == "memory" || it["unknown"]["limit"] == "memory",
            _ => false,
        }
    }
}

impl Outcome {
    /// What a search finds, with all that was said in reading the level.
    pub fn new(
        parts: Parts,
        unmatched: &[Unmatched],
        verb: &Verb,
        limits: &Limits,
    ) -> Result<Self, Refusal> {
        let (level, mut warnings, reading) = parts;
        let mut found = match verb {
            Verb::Solve => solve(&level, limits),
            Verb::Check(questions) => Found::Report(
                keymaze::check_with(&level, questions, limits).map_err(refusal)?.into(),
                Vec::new(),
            ),
        };
        if let Found::Report(report, origins) = &mut found {
            let names = unmatched.iter().map(|name| name.error.message());
            add_findings(report, &level, names, reading.as_deref());
            *origins = reading.map(|it| records::origins(report, &it)).unwrap_or_default();
        }
        warnings.extend(unmatched.iter().map(Unmatched::warning));
        Ok(Self { found, warnings: warnings.into() })
    }

    pub fn of_graph(graph: &RoomGraph, verb: &Verb, limits: &Limits) -> Result<Self, Refusal> {
        let warnings = graphs::warnings(graph).into_iter().map(|it| it.message).collect();
        let record = match verb {
            Verb::Solve => graphs::solve(graph, limits),
            Verb::Check(questions) => graphs::check(graph, questions, limits).map_err(refusal)?,
        };
        Ok(Self { found: Found::Graph(record.into()), warnings })
    }

    /// Fields that have their defaults may be left out.
    pub fn record<'py>(&self, py: Python<'py>) -> Record<'py> {
        let record = match &self.found {
            Found::Answer(answer, _, figures) => {
                record(py, &SolveRecord::new(answer, figures.clone()), &self.warnings)
            }
            Found::Report(report, origins) => {
                record(py, &CheckRecord::new(report, origins), &self.warnings)
            }
            Found::Graph(graph) => record(py, graph, &self.warnings),
            Found::Refusal(_) => record(py, &records::RouteRecord::default(), &[]),
        }?;
        match &self.found {
            Found::Answer(Answer::Solved(_), cells, _) => {
                record.set_item(intern!(py, "cells"), PyBytes::new(py, cells))?;
            }
            Found::Refusal(refusal) => record.set_item("error", refusal.to_error(py))?,
            _ => {}
        }
        record.set_item(intern!(py, "word"), self.found.word())?;
        Ok(record)
    }
}
