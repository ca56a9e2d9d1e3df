//! The least number of breaks that lets a level be won, and a shortest route with that many.
//!
//! More breaks never forbid a route, so the least number can be found by bisection, with an exact
//! search for each. A shortest route under an allowance is also a shortest for the breaks that it
//! really uses, so each route found lowers the upper end to those.
//!
//! Where walls are all there is, one run of Dijkstra's algorithm over the cells does it: a way to a
//! cell is better if it breaks fewer walls, or as many in fewer steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Budget, Stop};
use crate::game::{Compiled, Level, verify};
use crate::prove::Answer;
use crate::prove::job::{Job, Outcome};
use crate::task::{Direction, Goal, KeyTask, Move, Route, code};

/// The level with its number of breaks settled. Where none will do, it is left without a limit.
pub(crate) fn with_least_breaks(level: &Level, budget: &mut Budget) -> Result<Level, Stop> {
    let breaks = match super::solve_within(level, budget) {
        Answer::Solved(route) => verify(level, &route).breaks,
        Answer::Unsolvable => level.breaks,
        Answer::Unknown(unknown) => return Err(unknown.limit.into()),
    };
    Ok(level.with_breaks(Some(breaks)))
}

pub(super) fn search(compiled: &Compiled, job: &mut Job) -> Outcome {
    if let Some(task) = compiled.classic()
        && (task.goal, task.door_kinds, task.starts.len()) == (Goal::Exit, 0, 1)
    {
        return Ok(over_cells(task, job.budget)?.map(Into::into));
    }
    job.budget.take(compiled.level.maze.codes().len())?;
    let mut level = compiled.level.with_breaks(Some(0));
    let mut attempt = |breaks| {
        level.breaks = breaks;
        // What holds under one allowance says nothing of the steps under another.
        let route =
            job.budget.scope(|it| super::shortest_route(&Compiled::new(&level, it)?, it))?;
        job.known.proved_winnable |= route.is_some();
        Ok::<_, Stop>(route.map(|route| (verify(&level, &route).breaks, route)))
    };
    if let Some((_, route)) = attempt(0)? {
        return Ok(Some(route.into()));
    }
    let Some((mut enough, mut best)) = attempt(u64::MAX)? else { return Ok(None) };
    let mut too_few = 0;
    while too_few + 1 < enough {
        // Small allowances are the cheap ones to search, so it never more than doubles.
        let breaks = too_few.midpoint(enough).min(2 * too_few + 1);
        match attempt(breaks)? {
            Some(better) => (enough, best) = better,
            None => too_few = breaks,
        }
    }
    Ok(Some(best.into()))
}

fn over_cells(task: &KeyTask, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let (codes, start) = (task.codes(), task.starts[0]);
    let mut entered_by = budget.filled(None::<Direction>, codes.len())?;
    let mut queue = BinaryHeap::from([Reverse((0u32, 0u32, start))]);
    while let Some(Reverse((breaks, steps, mut cell))) = queue.pop() {
        budget.work(16)?;
        if code::is_exit(codes[cell]) {
            let mut moves = budget.with_capacity(steps as usize)?;
            while let Some(way) = entered_by[cell] {
                moves.push(Move::new(0, way));
                cell = task.neighbours(cell)[way.opposite() as usize];
            }
            return Ok(Some(moves.into_iter().rev().collect()));
        }
        // A cell costs the same from every side, so the first way into it is the best.
        for (way, next) in Direction::ALL.into_iter().zip(task.neighbours(cell)) {
            if codes[next] != code::OUTSIDE && next != start && entered_by[next].is_none() {
                entered_by[next] = Some(way);
                let breaks = breaks + u32::from(codes[next] == code::WALL);
                budget.push_heap(&mut queue, Reverse((breaks, steps + 1, next)))?;
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use crate::testing::oracle::{self, Oracle};
    use crate::testing::{Mix, Rng, random_level, sampled_rules, soak, with_rules};
    use crate::{Limits, solve, verify};

    #[test]
    fn it_agrees_with_trying_each_number_in_turn() {
        let (rng, mut most_needed) = (&mut Rng::new(16), 0);
        let mut levels = Vec::new();
        for mix in Mix::all().step_by(3).filter(|mix| !mix.walkers).cycle().take(300 * soak()) {
            let (size, kinds) = (rng.pick(&[[1, 12], [2, 6], [3, 4]]), rng.between(1, 2));
            let mix = if rng.percent(30) { Mix::default() } else { mix };
            levels.push(random_level(rng, size, kinds, mix));
        }
        for rule in sampled_rules().repeat(3 * soak()) {
            levels.extend(with_rules(rng, &[rule]).and_then(|levels| levels.into_iter().next()));
        }
        for level in levels {
            let with = |breaks| level.with_breaks(Some(breaks));
            let fewest = level.with_breaks(None);
            let found = solve(&fewest, &Limits::new()).solved();
            let figures =
                found.as_ref().map(|route| (verify(&fewest, route).breaks, route.steps()));
            let mut tries = 0..=figures.map_or(3, |(breaks, _)| breaks);
            let least =
                tries.find_map(|breaks| Some((breaks, oracle::fewest_steps(&with(breaks))?)));
            assert_eq!(figures, least, "{level:?}");
            if let Some(((breaks, _), route)) = least.zip(found) {
                assert!(Oracle::new(&with(breaks)).wins_by(&route), "{level:?}");
                most_needed = most_needed.max(breaks);
            }
        }
        assert!(most_needed >= 3);
    }
}
