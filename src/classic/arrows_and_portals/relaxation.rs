//! Planning as if the arrows, the portals and all that a relaxation leaves out never got in the way.
//!
//! Let arrows be floor, and let a walker use a portal or pass over it. Every real route is then
//! still a route, so the classic engines give a lower bound, and a route of that length that the real
//! rules allow is a shortest one. If something refuses it, there is often another as short round that.

use crate::base::{Budget, Limit, Stop};
use crate::classic::waypoints::Waypoints;
use crate::prove::Unknown;
use crate::prove::job::{Job, Outcome};
use crate::task::{Cell, KeyTask, Play, Role, Route, Task, code};

const MOST_DETOURS: usize = 3;

pub(crate) type SolveClassic = fn(Waypoints, &mut Job) -> Outcome;

/// Only one walker may have portals. It declines if this settles nothing.
pub(crate) fn search(
    task: &Task,
    keyed: &KeyTask,
    steering: &[Cell],
    solve: SolveClassic,
    job: &mut Job,
) -> Outcome {
    let (mut relaxed, mut least) = (super::without(keyed, steering, job.budget)?, None);
    let pairs = keyed.portals.iter().filter(|[cell, twin]| cell < twin);
    let portals: Vec<Cell> = pairs.flatten().copied().collect();
    for _ in 0..=MOST_DETOURS {
        // What the engines learn on the way is about another task.
        let known = &mut Unknown::from(Limit::Time);
        let found = Job { budget: job.budget, wants_route: true, known }.scope(|job| {
            solve(Waypoints { portals: &portals, ..Waypoints::new(&relaxed, job.budget)? }, job)
        })?;
        let steps = found.as_ref().map(|found| found.steps);
        if *least.get_or_insert(steps) != steps {
            break;
        }
        let Some(route) = found.and_then(|found| found.route) else { return Ok(None) };
        job.known.lower_bound = job.known.lower_bound.max(route.steps());
        match replay(task, &route, job.budget)? {
            Ok(()) => return Ok(Some(route.into())),
            // A route that went astray at a portal may meet a cell that is shut already.
            Err(Some(cell))
                if relaxed.codes[cell] == code::FLOOR
                    && !relaxed.starts.contains(&cell)
                    && !portals.contains(&cell) =>
            {
                relaxed.codes.to_mut()[cell] = code::WALL;
            }
            Err(_) => break,
        }
    }
    Err(Stop::Declined)
}

/// Whether the route wins, or else the cell that refuses it, if one does.
fn replay(
    task: &Task,
    route: &Route,
    budget: &mut Budget,
) -> Result<Result<(), Option<Cell>>, Stop> {
    let mut play = Play::from(task.start.clone());
    for step in route.moves() {
        let from = task.counters.walker(&play.state, step.walker);
        if !task.try_step(&mut play, step.walker, step.direction, budget)? {
            let onto = task.arcs.neighbours(from)[step.direction as usize];
            return Ok(Err(Some(if matches!(task.role(from), Role::Arrow(_)) {
                from
            } else {
                onto
            })));
        }
    }
    Ok(if task.is_won(&play.state) { Ok(()) } else { Err(None) })
}
