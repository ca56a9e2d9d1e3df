//! A table of engines, tried in order until one has the answer.

use crate::base::{Budget, Stop};

/// One row. `Case` is the question, with whatever the rows share.
pub(crate) struct Engine<Case, Answer> {
    pub name: &'static str,
    pub is_exact: fn(&Case) -> bool,
    /// A guess. No answer depends on it.
    pub is_promising: fn(&Case) -> bool,
    /// With a ration of work it hands over when that is used up, or when memory is.
    pub ration: Option<fn(&Case) -> u64>,
    /// It leaves nothing half-built in the case, wherever it is stopped.
    pub run: fn(&mut Case, &mut Budget) -> Result<Answer, Stop>,
}

/// The first answer. It declines if every engine does.
pub(crate) fn run<'e, Case: 'e, Answer: 'e>(
    engines: impl IntoIterator<Item = &'e Engine<Case, Answer>>,
    case: &mut Case,
    budget: &mut Budget,
) -> Result<Answer, Stop> {
    for engine in engines {
        if !(engine.is_exact)(case) || !(engine.is_promising)(case) {
            continue;
        }
        let (begun, ration) = (budget.work_done(), engine.ration.map(|ration| ration(case)));
        let mut run = |budget: &mut Budget| (engine.run)(case, budget);
        let outcome = match ration {
            Some(work) => budget.rationed(work, |budget| budget.scope(run)),
            None => run(budget),
        };
        tell(engine.name, outcome.as_ref().err(), budget.work_done() - begun);
        match outcome {
            Err(Stop::Declined) => {}
            // The caller's own ration may be the one that ran out.
            Err(Stop::OutOfRation | Stop::MEMORY) if ration.is_some() => budget.check_limits()?,
            outcome => return outcome,
        }
    }
    Err(Stop::Declined)
}

/// What `--verbose` prints.
pub(super) fn tell(engine: &str, stop: Option<&Stop>, work: u64) {
    match stop {
        None => log::debug!("{engine}: answered; work {work}"),
        Some(stop) => log::debug!("{engine}: {stop}; work {work}"),
    }
}
