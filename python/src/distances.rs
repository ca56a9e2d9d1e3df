//! The distance of every state of a level.

use keymaze::front::puzzles::settled;
use keymaze::front::records::walkers;
use keymaze::{Distance, Level, Limit, Move, Route};
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::error::raise;
use crate::job::Job;

const LOST: i64 = -1;
const UNREACHABLE: i64 = -2;

type Distances<'a> = keymaze::Distances<'a>;

self_cell::self_cell!(
    struct WithLevel {
        owner: Level,
        #[covariant]
        dependent: Distances,
    }
);

#[pyclass(frozen, module = "keymaze._native")]
pub struct Table(WithLevel);

/// The table or else the limit that was reached, and the warnings about the maze.
#[pyfunction]
pub fn distances(
    job: &Job,
    maze: &Bound<PyAny>,
) -> PyResult<(Option<Table>, Option<String>, Vec<String>)> {
    job.require_a_goal()?;
    let (level, warnings, _) = job.read(maze)?;
    let table: Result<Table, Limit> = job.search(maze.py(), |limits| {
        let level = settled(level, limits)?;
        WithLevel::try_new(level, |level| keymaze::distances(level, limits)).map(Table)
    })?;
    let limit = table.as_ref().err().map(Limit::to_string);
    Ok((table.ok(), limit, warnings))
}

#[pymethods]
impl Table {
    #[getter]
    fn states(&self) -> usize {
        self.0.borrow_dependent().states()
    }

    /// The fewest steps and the best moves, each spelt so that it can be appended to the route.
    fn after(&self, moves: &str) -> PyResult<(Option<u64>, Vec<String>)> {
        let (table, route) = (self.0.borrow_dependent(), moves.parse().map_err(raise)?);
        let spell = |Move { walker, direction, .. }| {
            let letter = Route::from_iter([Move::new(0, direction)]);
            if walkers(self.0.borrow_owner()) > 1 {
                format!("{walker}:{letter}")
            } else {
                letter.to_string()
            }
        };
        let best_moves = table.best_moves(&route).map_err(raise)?.into_iter().map(spell).collect();
        Ok(match table.after(&route).map_err(raise)? {
            Distance::Steps(steps) => (Some(steps), best_moves),
            _ => (None, best_moves),
        })
    }

    fn grid<'py>(&self, py: Python<'py>, moves: &str) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let grid = py.detach(|| self.0.borrow_dependent().grid(&moves.parse()?));
        let numbers = grid.map_err(raise)?.into_iter().map(|distance| match distance {
            Distance::Steps(steps) => steps as i64,
            Distance::Lost => LOST,
            Distance::Unreachable => UNREACHABLE,
        });
        let maze = self.0.borrow_owner().maze();
        PyArray1::from_iter(py, numbers).reshape([maze.rows(), maze.columns()])
    }
}
