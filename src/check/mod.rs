//! Proofs that a level can be won and cannot trap its player.
//!
//! The verdict comes first, from a search in which distance plays no part. The two shortest routes
//! come last, as they can be far harder and the verdict stands without them.

mod action;
mod general;
mod keys;
mod met;
mod monotone;
mod prover;
mod report;
mod side_view;
#[cfg(test)]
pub(crate) mod tests;
mod words;

use std::borrow::Cow;

pub(crate) use action::tell;
pub(crate) use general::{Cause, cause};
pub(crate) use keys::{about_kind, pairs_among, required_among};
pub(crate) use met::search as keep_those_met;
pub use report::{Finding, FindingCode, Report, Severity, Verdict};

use crate::base::{Budget, Limit, Limits, Stop};
use crate::game::{Compiled, Level};
use crate::prove::zones::Zoned;
use crate::task::{Goal, Route};
use general::AnyRules;
use monotone::OverZones;
use prover::{Proved, Prover};
use side_view::SideView;
use words::finding;

/// The work that each shortest route gets without a timeout: so much, and more for each cell.
pub(crate) const EFFORT: u64 = 1 << 25;
const EFFORT_PER_CELL: u64 = 512;

/// Proves whether a level can be won and whether it can be lost for good, and says why.
///
/// A maze with walkers and no exit does not default to [`Goal::Keys`] here: a lost exit is a fault.
///
/// Each of the two shortest routes gets a fixed amount of work, after which it is `None` with
/// [`Limit::Effort`], while the verdict stands. With a [timeout](Limits::timeout) they get all
/// the time that is left.
///
/// ```
/// use keymaze::{Level, Limits, Rules, Verdict, check};
/// let maze = "..A.0.A.1\n####a####".parse()?;
/// let report = check(&Level::new(maze, &Rules::new().all_consumable())?, &Limits::new());
/// assert_eq!(report.verdict, Verdict::SoftLock);
/// assert_eq!(report.soft_lock.unwrap().to_string(), "DULL");
/// # Ok::<(), keymaze::Error>(())
/// ```
pub fn check(level: &Level, limits: &Limits) -> Report {
    check_within(level, &mut Budget::new(limits))
}

/// [`check`] as one phase of a larger job.
pub(crate) fn check_within(level: &Level, budget: &mut Budget) -> Report {
    let mut report = Report::new();
    let done = with_prover(level, budget, |level, prover, budget| {
        fill_in(&mut report, level, prover, budget)
    });
    if done == Err(Stop::INTERNAL_ERROR) {
        report = Report::new();
    }
    report.findings.sort_by_key(|finding| finding.severity as u8);
    Report { limit: done.err().map(Limit::from), ..report }
}

/// The verdict alone.
pub(crate) fn verdict_within(level: &Level, budget: &mut Budget) -> Result<Verdict, Stop> {
    with_prover(level, budget, |_, prover, budget| prover.verdict(&mut Proved::default(), budget))
}

fn with_prover<T>(
    level: &Level,
    budget: &mut Budget,
    job: impl FnOnce(&Compiled, &mut dyn Prover, &mut Budget) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let mut level = Cow::Borrowed(level);
    if level.goal_is_guessed {
        (level.to_mut().goal, level.to_mut().goal_is_guessed) = (Goal::Exit, false);
    }
    if level.minimises_breaks {
        level = Cow::Owned(crate::solve::with_least_breaks(&level, budget)?);
    }
    budget.scope(|budget| {
        let level = &Compiled::new(&level, budget)?;
        match &level.key_task {
            // Where nothing ever shuts, zones make the proofs far smaller.
            Some(task) => Zoned::with(task, budget, |zoned, budget| {
                job(level, &mut OverZones::new(level, zoned, budget)?, budget)
            }),
            None if level.level.gravity.is_some() => {
                job(level, &mut SideView::new(level, budget)?, budget)
            }
            None => job(level, &mut AnyRules::new(level, budget)?, budget),
        }
    })
}

fn effort(level: &Level) -> u64 {
    EFFORT + EFFORT_PER_CELL * level.maze.codes().len() as u64
}

/// Fills in the report as far as the limits allow, the verdict first, since it stands without the rest.
fn fill_in(
    report: &mut Report,
    compiled: &Compiled,
    prover: &mut dyn Prover,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (level, mut proved) = (compiled.level, Proved::default());
    let verdict = prover.verdict(&mut proved, budget);
    // These qualify any verdict, even an unknown one.
    let unmodelled;
    (report.findings, unmodelled) =
        budget.rationed(effort(level), |budget| met::unmodelled(compiled, prover, budget));
    report.proved_winnable =
        proved.can_win || matches!(verdict, Ok(Verdict::Ok | Verdict::SoftLock));
    report.proved_losable =
        proved.can_lose || matches!(verdict, Ok(Verdict::Unsolvable | Verdict::SoftLock));
    report.verdict = verdict?;
    if report.verdict == Verdict::Unsolvable {
        if report.proved_winnable {
            return Err(Stop::INTERNAL_ERROR);
        }
        report.required_keys = Some(Vec::new());
        let causes = prover.causes(budget);
        let errors = causes.clone().unwrap_or_else(|stop| vec![unknown_cause(level, stop.into())]);
        report.findings.extend(errors);
        return causes.err().or(unmodelled).map_or(Ok(()), Err);
    }
    let key_order = prover.key_order(budget);
    let key_order = key_order.map(|stages| report.key_order = stages);
    report.key_order.retain(|stage| !stage.is_empty());

    // Each part first gets a ration, so that no hard one keeps the easy ones from being found.
    let (ration, is_soft_lock) = (effort(level), report.verdict == Verdict::SoftLock);
    let mut needed = budget.rationed(ration, |budget| keys::needed(level, prover, budget));
    let mut win = budget.rationed(ration, |budget| prover.shortest_win(budget));
    let (mut loss, mut explanation) = (Ok(None), None);
    if is_soft_lock {
        loss = budget.rationed(ration, |budget| prover.shortest_loss(budget));
        let route = loss.as_ref().ok().and_then(Option::as_ref);
        explanation = Some(budget.rationed(ration, |budget| prover.explain_loss(route, budget)));
    }
    // The required keys decide warnings, so they have no ration in the end.
    if matches!(needed, Err(Stop::OutOfRation)) {
        needed = keys::needed(level, prover, budget);
    }
    let needed = needed.map(|keys::Needed { required, either }| {
        (report.required_keys, report.either_keys) = (Some(required), either);
    });
    let notes = budget.rationed(ration, |budget| {
        let required = report.required_keys.as_deref().unwrap_or_default();
        Ok([
            keys::unreachable(compiled, prover, budget)?,
            prover.sequence_breaks(required, budget)?,
        ]
        .concat())
    });
    // The routes get what time is left, if the user has said how much that is.
    if budget.has_deadline() && loss == Err(Stop::OutOfRation) {
        loss = prover.shortest_loss(budget);
        if let Ok(Some(route)) = &loss {
            explanation =
                Some(budget.rationed(ration, |budget| prover.explain_loss(Some(route), budget)));
        }
    }
    if budget.has_deadline() && win == Err(Stop::OutOfRation) {
        win = prover.shortest_win(budget);
    }

    let ends = |route: &Result<Option<Route>, Stop>, wins| match route {
        Ok(route) => route.as_ref().and_then(|route| compiled.wins_by(route)) == Some(wins),
        Err(stop) => Limit::from(*stop) != Limit::InternalError,
    };
    if !ends(&win, true) || (is_soft_lock && !ends(&loss, false)) {
        return Err(Stop::INTERNAL_ERROR);
    }
    let (finding, unexplained) = explanation.unzip();
    report.loss_limit = unexplained.flatten().map(Limit::from);
    let limits =
        [needed.err(), loss.clone().err(), win.clone().err(), key_order.err(), notes.clone().err()];
    let limit = limits.into_iter().flatten().chain(unexplained.flatten()).chain(unmodelled).next();
    (report.route, report.soft_lock) = (win.unwrap_or(None), loss.unwrap_or(None));
    let findings = finding.into_iter().chain(keys::warnings(level, report));
    report.findings.splice(..0, findings.chain(notes.unwrap_or_default()));
    limit.map_or(Ok(()), Err)
}

fn unknown_cause(level: &Level, limit: Limit) -> Finding {
    let message = format!("the level cannot be won; the {limit} limit kept the cause unknown");
    finding(level, FindingCode::CauseUnknown, message, [], 0)
}
