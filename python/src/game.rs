//! A `keymaze.Game` as the library's trait.
//!
//! The trait cannot fail. So the first exception from the caller's code is kept, as Ctrl-C's is:
//! it cancels the search, whose answer is dropped, and is then raised as it was.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use keymaze::{Answer, Distance, Game, GameDistances, Limits};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyModule;

use crate::interrupt::{self, attempt};
use crate::job::Job;

type Object = Arc<Py<PyAny>>;
type Labels = Vec<Py<PyAny>>;

#[derive(Clone)]
struct State {
    object: Object,
    hash: isize,
}

impl State {
    fn new(object: &Bound<PyAny>) -> Self {
        let hash = attempt(|| object.hash()).unwrap_or_default();
        Self { object: object.clone().unbind().into(), hash }
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

/// As in a dict.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let is_equal = || Python::attach(|py| self.object.bind(py).eq(&*other.object));
        self.object.is(&*other.object) || self.hash == other.hash && attempt(is_equal) == Some(true)
    }
}

impl Eq for State {}

#[derive(FromPyObject)]
struct Code<'py> {
    start: Bound<'py, PyAny>,
    moves: Bound<'py, PyAny>,
    is_won: Bound<'py, PyAny>,
}

struct PythonGame<'py> {
    code: Code<'py>,
    scale: RefCell<Scale<'py>>,
}

impl PythonGame<'_> {
    fn pair(&self, state: &State, pair: Bound<PyAny>) -> PyResult<(Object, State)> {
        let parts = pair.extract::<Vec<Bound<PyAny>>>().unwrap_or_default();
        let [label, next] = &parts[..] else { return Err(no_pairs(state, &pair)?) };
        self.scale.borrow_mut().add(label.clone().unbind())?;
        Ok((label.clone().unbind().into(), State::new(next)))
    }
}

fn no_pairs(state: &State, given: &Bound<PyAny>) -> PyResult<PyErr> {
    let shown = given.py().import("keymaze._error")?.getattr("shown")?;
    let (state, given) = (shown.call1((&*state.object,))?, shown.call1((given,))?);
    Ok(PyTypeError::new_err(format!("moves({state}) must give (label, state) pairs, not {given}")))
}

impl Game for PythonGame<'_> {
    type State = State;
    type Move = Object;

    fn start(&self) -> State {
        State::new(&self.code.start)
    }

    fn moves(&self, state: &State) -> impl IntoIterator<Item = (Object, State)> {
        let mut pairs = attempt(|| {
            let pairs = self.code.moves.call1((&*state.object,))?;
            if pairs.hasattr("__iter__")? {
                pairs.try_iter()
            } else {
                Err(no_pairs(state, &pairs)?)
            }
        });
        std::iter::from_fn(move || {
            let pairs = pairs.as_mut()?;
            attempt(|| pairs.next().map(|pair| self.pair(state, pair?)).transpose())?
        })
    }

    fn is_won(&self, state: &State) -> bool {
        attempt(|| self.code.is_won.call1((&*state.object,))?.is_truthy()) == Some(true)
    }

    /// With the labels that were given since the last new state.
    fn heap_bytes(&self, state: &State) -> usize {
        let mut scale = self.scale.borrow_mut();
        attempt(|| scale.add(state.object.clone_ref(self.code.start.py())));
        std::mem::take(&mut scale.bytes)
    }
}

/// Weighs the objects that a search keeps, and those inside them. What states share counts once.
struct Scale<'py> {
    size_of: Bound<'py, PyAny>,
    parts_of: Bound<'py, PyAny>,
    addresses: HashSet<usize>,
    bytes: usize,
}

impl Scale<'_> {
    /// An `Arc`, an address in the set, and the allocator's rounding.
    const OVERHEAD: usize = 48;

    fn add(&mut self, object: Py<PyAny>) -> PyResult<()> {
        let mut pending = vec![object.into_bound(self.size_of.py())];
        self.bytes += Self::OVERHEAD;
        while let Some(object) = pending.pop() {
            // Classes, functions and modules lead to the whole interpreter.
            let is_code = object.is_callable() || object.is_instance_of::<PyModule>();
            if !is_code && self.addresses.insert(object.as_ptr().addr()) {
                self.bytes +=
                    Self::OVERHEAD + self.size_of.call1((&object,))?.extract::<usize>()?;
                pending.extend(self.parts_of.call1((object,))?.extract::<Vec<Bound<PyAny>>>()?);
            }
        }
        Ok(())
    }
}

/// The GIL is held throughout, as nearly all the time goes on the caller's code.
fn search<T>(
    job: &Job,
    game: &Bound<PyAny>,
    search: impl FnOnce(&PythonGame, &Limits) -> T,
) -> PyResult<T> {
    let scale = Scale {
        size_of: game.py().import("sys")?.getattr("getsizeof")?,
        parts_of: game.py().import("gc")?.getattr("get_referents")?,
        addresses: HashSet::new(),
        bytes: 0,
    };
    interrupt::pass_on(search(
        &PythonGame { code: game.extract()?, scale: scale.into() },
        &job.limits(),
    ))
}

fn labels(moves: Vec<Object>) -> Labels {
    Python::attach(|py| moves.iter().map(|label| label.clone_ref(py)).collect())
}

/// The moves if it was solved, and the limit and the lower bound if that is unknown.
type Solution = (Option<Labels>, Option<(String, u64)>);

#[pyfunction]
pub fn solve_game(job: &Job, game: &Bound<PyAny>) -> PyResult<Solution> {
    Ok(match search(job, game, |game, limits| game.solve(limits))? {
        Answer::Solved(moves) => (Some(labels(moves)), None),
        Answer::Unsolvable => (None, None),
        Answer::Unknown(unknown) => (None, Some((unknown.limit.to_string(), unknown.lower_bound))),
    })
}

/// The verdict, a shortest win, a shortest loss and the limit.
type Report = (String, Option<Labels>, Option<Labels>, Option<String>);

#[pyfunction]
pub fn check_game(job: &Job, game: &Bound<PyAny>) -> PyResult<Report> {
    let report = search(job, game, |game, limits| game.check(limits))?;
    let limit = report.limit.map(|limit| limit.to_string());
    Ok((report.verdict.to_string(), report.route.map(labels), report.soft_lock.map(labels), limit))
}

#[pyclass(frozen, module = "keymaze._native")]
pub struct GameTable(GameDistances<State, Object>);

/// The table, or else the limit that was reached.
#[pyfunction]
pub fn game_table(job: &Job, game: &Bound<PyAny>) -> PyResult<(Option<GameTable>, Option<String>)> {
    Ok(match search(job, game, |game, limits| game.distances(limits))? {
        Ok(table) => (Some(GameTable(table)), None),
        Err(limit) => (None, Some(limit.to_string())),
    })
}

#[pymethods]
impl GameTable {
    #[getter]
    fn states(&self) -> usize {
        self.0.states()
    }

    /// The fewest steps and the best moves, unless no play gets to the state.
    fn at(&self, state: &Bound<PyAny>) -> PyResult<Option<(Option<u64>, Labels)>> {
        let state = State::new(state);
        interrupt::pass_on(match self.0.at(&state) {
            Distance::Steps(steps) => Some((Some(steps), labels(self.0.best_moves(&state)))),
            Distance::Lost => Some((None, Vec::new())),
            Distance::Unreachable => None,
        })
    }
}
