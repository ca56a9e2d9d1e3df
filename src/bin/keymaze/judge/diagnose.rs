//! Finding the cause of a failure. Faults of set-up are ruled out first, since any guess at the
//! algorithm would mislead.

use std::time::{Duration, Instant};

use keymaze::front::puzzles::STATEMENTS;

use super::Rng;
use super::case::{Case, Problem, TRACEABLE};
use super::guess::guess;
use super::run::{Abort, End, Pool, Trial};
use super::settings::Settings;
use super::shrink::{Shrunk, shrink};
use super::suite::{SIMPLEST, random, simplest};
use crate::progress::Progress;

/// A program that passes this many tests was written for the right puzzle.
const TESTS_OF_THE_PUZZLE: usize = 10;
const PROBES_PER_PUZZLE: usize = 12;
/// Not all, since the program came here to have its mistake found.
const LEAST_PROBES_PASSED: usize = 7;
const TIME_FOR_OTHER_PUZZLES: Duration = Duration::from_secs(15);

pub struct Failure {
    pub shrunk: Shrunk,
    /// Of the test that failed first.
    pub first_size: [usize; 2],
    pub cause: Option<Cause>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    IgnoresInput,
    SolvesAnother(Problem),
    /// It crashes on even the simplest mazes.
    DoesNotRun,
    NeverEnds,
    /// A guess, in words that follow "a program that".
    Mistake(&'static str),
}

/// `index` is the failing test's, and `start_up` the program's time on the simplest maze.
pub fn diagnose(
    settings: &Settings,
    index: usize,
    trial: Trial,
    start_up: Duration,
    suite: &[Case],
    pool: &Pool,
) -> Result<Failure, Abort> {
    let (first_size, limit) = (trial.case.size, settings.limits.time);
    pool.show(Progress::new("{spinner} shrinking a failure: {human_pos} runs, {elapsed}", None));
    // A smaller maze would add nothing to what the clock and the memory's peak have said.
    if trial.is_right() || trial.is_late {
        return Ok(Failure { shrunk: trial.into(), first_size, cause: None });
    }
    // The verdict stands even if the runs that look for its cause are stopped.
    if !settings.has_driver
        && let Ok(Some(cause)) = set_up_fault(index, &trial, suite, pool, limit)
    {
        return Ok(Failure { shrunk: trial.into(), first_size, cause: Some(cause) });
    }
    let shrunk = match settings.shrink_time.is_zero() || index == 0 && trial.was_stopped() {
        true => trial.into(),
        false => shrink(trial, pool, limit, start_up, settings.shrink_time)?,
    };
    let cause = match &shrunk.trial {
        _ if shrunk.is_flaky => None,
        trial if trial.was_stopped() => {
            (trial.case.extent() <= TRACEABLE).then_some(Cause::NeverEnds)
        }
        trial => guess(trial, suite, pool, limit).ok().flatten().map(Cause::Mistake),
    };
    Ok(Failure { shrunk, first_size, cause })
}

fn set_up_fault(
    index: usize,
    failure: &Trial,
    suite: &[Case],
    pool: &Pool,
    limit: Duration,
) -> Result<Option<Cause>, Abort> {
    let crashed = |trial: &Trial| matches!(trial.run.end, End::Crashed(_));
    // A crash before any reading has many causes, and only one of them names a text file.
    if failure.run.end == End::Finished || crashed(failure) && failure.run.err.contains(".txt") {
        let probe = pool.run_on_pipe(&suite[0].input(), limit)?;
        // A program that maps its input cannot use a pipe, and then does something else.
        if probe.left_input_unread
            && (&probe.end, &probe.out) == (&failure.run.end, &failure.run.out)
        {
            return Ok(Some(Cause::IgnoresInput));
        }
    }
    if index < TESTS_OF_THE_PUZZLE
        && let Some(other) = puzzle_solved(failure, pool, limit)?
    {
        return Ok(Some(Cause::SolvesAnother(other)));
    }
    let mut does_not_run = index == 0 && crashed(failure);
    for case in &suite[1..SIMPLEST] {
        does_not_run = does_not_run && crashed(&pool.run_alone(case.clone(), limit)?);
    }
    Ok(does_not_run.then_some(Cause::DoesNotRun))
}

/// The other puzzle on whose small mazes the program does best, if it does well on any.
fn puzzle_solved(failure: &Trial, pool: &Pool, limit: Duration) -> Result<Option<Problem>, Abort> {
    // Input of another form may well make the program hang.
    let usual = if failure.was_stopped() { Duration::ZERO } else { failure.run.time };
    let limit = (usual * 3).max(Duration::from_millis(300)).min(limit);
    let deadline = Instant::now() + TIME_FOR_OTHER_PUZZLES;
    let mut best = (LEAST_PROBES_PASSED - 1, None);
    for problem in STATEMENTS {
        let rng = &mut Rng::new(0);
        let small = (0..PROBES_PER_PUZZLE).map(|_| random::small(problem, rng));
        let mut passed: usize = 0;
        for (index, case) in simplest(problem).into_iter().chain(small).enumerate() {
            let is_hopeless = index > passed && passed < SIMPLEST;
            if is_hopeless || Instant::now() > deadline {
                break;
            }
            passed += usize::from(pool.run_alone(case, limit)?.is_right());
        }
        let passed = passed.saturating_sub(SIMPLEST);
        // Of equals, the puzzle that was asked for wins.
        if passed > best.0 || passed == best.0 && problem == failure.case.problem {
            best = (passed, Some(problem));
        }
    }
    Ok(best.1.filter(|&problem| problem != failure.case.problem))
}
