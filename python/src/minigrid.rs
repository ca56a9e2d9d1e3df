//! Plans for the worlds that `keymaze.minigrid` has read.

use keymaze::front::batch::Outcome;
use keymaze::minigrid::{self, Action, World};
use keymaze::{Answer, Finding, Limit, Position};
use pyo3::prelude::*;
use pythonize::depythonize;

use crate::batch;
use crate::job::Job;

/// With the causes, if there is none.
struct Plan(Answer<Vec<Action>>, Vec<Finding>);

impl Outcome for Plan {
    fn ran_out_of_memory(&self) -> bool {
        matches!(&self.0, Answer::Unknown(unknown) if unknown.limit == Limit::Memory)
    }
}

/// The actions if it was solved, the limit and the lower bound if that is unknown, and the causes.
type Record = (Option<Vec<u8>>, Option<(String, u64)>, Vec<Cause>);
type Cause = (String, String, Vec<Position>, Vec<String>);

#[pyfunction]
pub fn minigrid_plans(job: &Job, worlds: &Bound<PyAny>) -> PyResult<Vec<Record>> {
    let (py, worlds) = (worlds.py(), depythonize::<Vec<World>>(worlds)?);
    let plan = |index: usize, limits: &_| match minigrid::solve(&worlds[index], limits) {
        Answer::Unsolvable => Plan(Answer::Unsolvable, minigrid::causes(&worlds[index], limits)),
        answer => Plan(answer, Vec::new()),
    };
    let plans = match worlds.len() {
        1 => vec![job.search(py, |limits| plan(0, limits))?],
        count => batch::run(py, count, &job.limits, plan)?,
    };
    let cause = |it: Finding| (it.code.to_string(), it.message, it.cells, it.kinds);
    let record = |Plan(answer, causes)| match answer {
        Answer::Solved(actions) => {
            (Some(actions.into_iter().map(|it| it as u8).collect()), None, Vec::new())
        }
        Answer::Unsolvable => (None, None, causes.into_iter().map(cause).collect()),
        Answer::Unknown(it) => (None, Some((it.limit.to_string(), it.lower_bound)), Vec::new()),
    };
    Ok(plans.into_iter().map(record).collect())
}
