//! The classic engines, for a task that would be classic but for a few arrows, portals and things in
//! the way.

pub(crate) mod directed_graph;
pub(crate) mod relaxation;

use super::shape::Shape;
use crate::base::{Budget, Stop};
use crate::prove::job::{Job, Outcome};
use crate::task::{Cell, KeyTask, Task, code};
use relaxation::SolveClassic;

/// With more, a route that ignores them is seldom legal.
const MOST_IGNORED_ARROWS: usize = 64;
/// Each costs a flood.
const MOST_OPTIONAL_PORTALS: usize = 8;
/// Each arrow or portal adds up to five nodes to a graph.
const CELLS_PER_NODE: usize = 256;

pub(crate) fn accepts(task: &KeyTask) -> bool {
    task.keeps_keys() && (task.breaks == 0 || (task.starts.len() == 1 && task.portals.is_empty()))
}

/// The key task is this one, or relaxes it. It must be accepted, and the start not won.
pub(crate) fn search(
    task: &Task,
    keyed: &KeyTask,
    is_relaxed: bool,
    solve: SolveClassic,
    job: &mut Job,
) -> Outcome {
    let (is_alone, portals) = (keyed.starts.len() == 1, keyed.portals.len());
    let cells = cells_of_both(keyed, job.budget)?;
    let is_plain = is_alone && !is_relaxed && keyed.breaks == 0;
    if is_plain && cells.len() * CELLS_PER_NODE <= task.arcs.places && Shape::of(keyed).is_winding()
    {
        // A route runs through so much of a winding maze that it is sure to meet an arrow.
        directed_graph::search(task, keyed, &cells, job)
    } else if cells.len() - portals <= MOST_IGNORED_ARROWS
        && portals <= if is_alone { MOST_OPTIONAL_PORTALS } else { 0 }
    {
        relaxation::search(task, keyed, &cells, solve, job)
    } else {
        Err(Stop::Declined)
    }
}

/// Where the arrows and portals are.
pub(crate) fn cells_of_both(task: &KeyTask, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    let is_one = |tile: u8| (tile == code::PORTAL) | code::arrow(tile).is_some();
    let mut cells = Vec::new();
    for (run, first) in task.codes().chunks(256).zip((0..).step_by(256)) {
        budget.work(8)?;
        if run.iter().fold(false, |any, &tile| any | is_one(tile)) {
            budget.reserve(&mut cells, run.len())?;
            cells.extend((0..run.len()).filter(|&at| is_one(run[at])).map(|at| first + at));
        }
    }
    Ok(cells)
}

/// A classic task, with floor on those cells.
fn without<'a>(
    task: &KeyTask<'a>,
    cells: &[Cell],
    budget: &mut Budget,
) -> Result<KeyTask<'a>, Stop> {
    budget.take(task.arcs.places)?;
    let mut task = KeyTask { portals: Vec::new(), has_one_way: false, ..task.clone() };
    cells.iter().for_each(|&cell| task.codes.to_mut()[cell] = code::FLOOR);
    Ok(task)
}
