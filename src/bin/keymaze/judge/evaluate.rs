//! Running a program on the suite, up to its first failure.

use std::sync::Mutex;
use std::time::Duration;

use super::case::{Case, TRACEABLE};
use super::diagnose::{Failure, diagnose};
use super::run::{Abort, End, Pool, Trial, locked};
use super::settings::Settings;
use super::suite::suite;
use crate::progress::Progress;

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

pub fn evaluate(settings: &Settings, pool: &Pool) -> Result<Outcome, Abort> {
    let suite = suite(settings.problem);
    let total = Some(suite.len() as u64);
    pool.show(Progress::new("{bar:30} {human_pos}/{human_len} tests, {elapsed}", total));
    let measures = Mutex::new(vec![Measure::default(); suite.len()]);
    let failed = first_failure(settings, &suite, pool, &measures)?;

    let tests = failed.as_ref().map_or(suite.len(), |(index, _)| index + 1);
    let measures = &locked(&measures)[..tests];
    let diagnose =
        |(index, trial)| diagnose(settings, index, trial, measures[0].time, &suite, pool);
    Ok(Outcome {
        tests,
        suite_size: suite.len(),
        slowest: measures.iter().copied().max_by_key(|run| run.time).unwrap_or_default(),
        peak_memory: measures.iter().filter_map(|run| run.peak_memory).max(),
        failure: failed.map(diagnose).transpose()?,
    })
}

fn first_failure(
    settings: &Settings,
    suite: &[Case],
    pool: &Pool,
    measures: &Mutex<Vec<Measure>>,
) -> Result<Option<(usize, Trial)>, Abort> {
    let limit = settings.limits.time;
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
            Ok(record(done + offset, runner.run(suite[done + offset].clone(), limit)?))
        })?;
        let Some((offset, trial)) = found else {
            done += count;
            continue;
        };
        let index = done + offset;
        done = index + 1;
        let failure = match trial.run.end {
            End::TimedOut => record(index, rerun_with_more_time(trial.case, limit, pool)?),
            _ => Some(trial),
        };
        if let Some(trial) = failure {
            return Ok(Some((index, trial)));
        }
    }
    Ok(None)
}

/// A time-out may be due to the tests beside it. If it is not, more time tells a slow program from
/// one that never ends.
fn rerun_with_more_time(case: Case, limit: Duration, pool: &Pool) -> Result<Trial, Abort> {
    const LEAST_EXTRA: Duration = Duration::from_secs(2);
    let extra = if case.extent() <= TRACEABLE { Duration::ZERO } else { limit.saturating_mul(4) };
    let mut trial = pool.run_alone(case, limit.saturating_add(extra.max(LEAST_EXTRA)))?;
    trial.is_late = trial.run.time > limit && !trial.was_stopped();
    Ok(trial)
}
