//! Putting a program through the suite, and getting to the bottom of its first failure.

use std::sync::Mutex;
use std::time::Duration;

use super::case::{Case, Problem};
use super::guess::guess;
use super::run::{End, Halt, Pool, Trial, locked};
use super::shrink::{Shrunk, shrink};
use super::suite::{SIMPLEST, suite};
use crate::progress::Progress;

/// What the judge is asked to do.
#[derive(Clone, Copy)]
pub struct Exam {
    pub problem: Problem,
    pub time_limit: Duration,
    pub shrink_time: Duration,
}

/// What it found.
pub struct Outcome {
    /// The tests up to and including the first that failed, or all of them.
    pub tests: usize,
    pub suite_size: usize,
    pub slowest: Measure,
    /// The most bytes held on any of those tests.
    pub peak_memory: Option<u64>,
    pub failure: Option<Failure>,
}

/// One test's run.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    /// From 1.
    pub test: usize,
    pub size: [usize; 2],
    pub time: Duration,
    peak_memory: Option<u64>,
}

pub struct Failure {
    pub shrunk: Shrunk,
    /// Of the test that failed first.
    pub first_size: [usize; 2],
    /// The program crashes on even the simplest mazes.
    pub does_not_run: bool,
    /// Words that follow "a program that".
    pub guess: Option<&'static str>,
}

impl Exam {
    pub fn run(self, pool: &Pool) -> Result<Outcome, Halt> {
        let suite = suite(self.problem);
        let total = Some(suite.len() as u64);
        pool.show(Progress::new("{bar:30} {human_pos}/{human_len} tests, {elapsed}", total));
        let measures = Mutex::new(vec![Measure::default(); suite.len()]);
        let failed = self.first_failure(&suite, pool, &measures)?;

        let tests = failed.as_ref().map_or(suite.len(), |(index, _)| index + 1);
        let measures = &locked(&measures)[..tests];
        let explain = |(index, trial)| self.explain(index, trial, measures[0].time, &suite, pool);
        Ok(Outcome {
            tests,
            suite_size: suite.len(),
            slowest: measures.iter().copied().max_by_key(|run| run.time).unwrap_or_default(),
            peak_memory: measures.iter().filter_map(|run| run.peak_memory).max(),
            failure: failed.map(explain).transpose()?,
        })
    }

    fn first_failure(
        self,
        suite: &[Case],
        pool: &Pool,
        measures: &Mutex<Vec<Measure>>,
    ) -> Result<Option<(usize, Trial)>, Halt> {
        let record = |index: usize, trial: Trial| {
            let (size, run) = (trial.case.size, &trial.run);
            locked(measures)[index] =
                Measure { test: index + 1, size, time: run.time, peak_memory: run.peak_memory };
            (!trial.passed()).then_some(trial)
        };
        let mut done = 0;
        while done < suite.len() {
            // The first test runs by itself: a command such as `cargo run` builds on its first use.
            let count = if done == 0 { 1 } else { suite.len() - done };
            let found = pool.first(count, None, |offset, runner| {
                Ok(record(
                    done + offset,
                    runner.run(suite[done + offset].clone(), self.time_limit)?,
                ))
            })?;
            let Some((offset, mut trial)) = found else {
                done += count;
                continue;
            };
            let index = done + offset;
            done = index + 1;
            if trial.run.end == End::TimedOut {
                let Some(again) = record(index, pool.run_alone(trial.case, self.time_limit)?)
                else {
                    continue;
                };
                trial = again;
            }
            return Ok(Some((index, trial)));
        }
        Ok(None)
    }

    fn explain(
        self,
        index: usize,
        trial: Trial,
        start_up: Duration,
        suite: &[Case],
        pool: &Pool,
    ) -> Result<Failure, Halt> {
        let first_size = trial.case.size;
        let crashed = |trial: &Trial| matches!(trial.run.end, End::Crashed(_));
        let mut does_not_run = index == 0 && crashed(&trial);
        for case in &suite[1..SIMPLEST] {
            does_not_run = does_not_run && crashed(&pool.run_alone(case.clone(), self.time_limit)?);
        }
        let is_final = does_not_run || self.shrink_time.is_zero() || index == 0 && trial.ran_away();
        pool.show(Progress::new(
            "{spinner} shrinking a failure: {human_pos} runs, {elapsed}",
            None,
        ));
        let shrunk = match is_final {
            true => trial.into(),
            false => shrink(trial, pool, self.time_limit, start_up, self.shrink_time)?,
        };
        // The verdict stands even if the runs for a guess are stopped.
        let guess =
            (!shrunk.is_erratic).then(|| guess(&shrunk.trial, suite, pool, self.time_limit));
        let guess = guess.and_then(Result::ok).flatten();
        Ok(Failure { shrunk, first_size, does_not_run, guess })
    }
}
