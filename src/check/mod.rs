//! Proofs that a level can be won and cannot trap its player.
//!
//! The verdict comes first, from a search in which distance plays no part. The two shortest routes
//! come last, as they can be far harder and the verdict stands without them.

mod action;
mod cause;
#[cfg(feature = "draw")]
mod chart;
mod design;
mod general;
mod grid;
mod keys;
mod met;
mod monotone;
mod prover;
mod questions;
mod report;
mod side_view;
#[cfg(test)]
pub(crate) mod tests;

#[cfg(feature = "draw")]
pub(crate) use action::tell;
#[cfg(test)]
pub(crate) use cause::tests::assert_causes_are_true;
#[cfg(feature = "draw")]
pub(crate) use chart::{Node, chart};
pub(crate) use design::{Design, Easing};
pub(crate) use keys::Census;
pub(crate) use prover::{Plays, Proved, Prover, names};
pub use questions::{Measures, Questions};
pub use report::{Finding, FindingCode, Report, Severity, Verdict};

use crate::base::{Budget, Error, Limit, Limits, Stop};
use crate::game::Level;
use crate::task::Cell;

/// The work that each shortest route gets without a timeout, and on a grid more for each cell.
pub(crate) const EFFORT: u64 = 1 << 25;

/// Proves whether a level can be won and whether it can be lost for good, and says why.
///
/// A maze with walkers and no exit does not default to [`Goal::Keys`](crate::Goal::Keys) here: a
/// lost exit is a fault.
///
/// Each of the two shortest routes gets a fixed amount of work, after which it is `None` with
/// [`Limit::Effort`], while the verdict stands and a real route takes its place. With a [timeout](Limits::timeout) they get all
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

/// [`check`], with the answers to some more questions.
///
/// ```
/// use keymaze::{Level, Limits, Questions, check_with};
/// let level: Level = "ba0A.1".parse()?;
/// let report = check_with(&level, &Questions::new().at_cell([0, 4]).within(5), &Limits::new())?;
/// assert_eq!((report.least_held.unwrap(), report.wins_within), (vec![vec!["a".into()]], Some(true)));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// If the level lacks the place that is asked about.
pub fn check_with(level: &Level, questions: &Questions, limits: &Limits) -> Result<Report, Error> {
    ask(level, questions, limits)
}

pub(crate) fn ask<L: Design>(
    level: &L,
    questions: &Questions,
    limits: &Limits,
) -> Result<Report<L::Route>, Error> {
    Ok(report_on(level, questions, questions.place_in(level)?, &mut Budget::new(limits)))
}

/// [`check`] as one phase of a larger job.
pub(crate) fn check_within<L: Design>(level: &L, budget: &mut Budget) -> Report<L::Route> {
    report_on(level, &Questions::new(), None, budget)
}

fn report_on<L: Design>(
    level: &L,
    questions: &Questions,
    at: Option<Cell>,
    budget: &mut Budget,
) -> Report<L::Route> {
    let mut report = Report::new();
    (report.asked, report.measures) =
        (questions.clone(), questions.measures.then(Measures::default));
    let done = level.prove(budget, |level, prover, budget| {
        let done = fill_in(&mut report, level, prover, budget);
        if report.verdict == Verdict::Unknown || done == Err(Stop::INTERNAL_ERROR) {
            return done;
        }
        done.and(questions::answer(&mut report, level, at, prover, budget))
    });
    if done == Err(Stop::INTERNAL_ERROR) {
        report = Report::new();
    }
    report.findings.sort_by_key(|finding| finding.severity as u8);
    Report { limit: done.err().map(Limit::from), ..report }
}

/// The verdict alone.
pub(crate) fn verdict_within(level: &impl Design, budget: &mut Budget) -> Result<Verdict, Stop> {
    level.prove(budget, |_, prover, budget| prover.verdict(&mut Proved::default(), budget))
}

/// Fills in the report as far as the limits allow, the verdict first, since it stands without the rest.
fn fill_in<L: Design>(
    report: &mut Report<L::Route>,
    level: &L,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (ration, mut proved) = (level.effort(), Proved::default());
    let verdict = prover.verdict(&mut proved, budget);
    // These qualify any verdict, even an unknown one.
    let unmodelled;
    (report.findings, unmodelled) =
        budget.rationed(ration, |it| met::unmodelled(level, prover, it));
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
        let causes = prover.task(budget).and_then(|task| cause::of_level(level, task, budget));
        let stop = causes.as_ref().err().copied();
        report.findings.extend(causes.into_iter().flatten().map(|cause| cause.finding(level)));
        report.findings.extend(stop.map(|stop| unknown_cause(level, stop.into())));
        let remedies = budget.attempt(ration, |budget| prover.remedies(None, budget))?;
        report.findings.last_mut().expect("there is a cause").message.extend(remedies);
        return stop.or(unmodelled).map_or(Ok(()), Err);
    }
    let key_order = prover.key_order(budget).map(|stages| report.key_order = stages);

    // Each part first gets a ration, so that no hard one keeps the easy ones from being found.
    let (census, is_soft_lock) = (Census::of(level), report.verdict == Verdict::SoftLock);
    let kinds = census.asked_for(level);
    let mut win = budget.rationed(ration / 8, |budget| prover.shortest_win(budget));
    let (mut needed, mut loss, mut best_loss, mut explanation) = (Ok(()), Ok(None), Ok(None), None);
    let ((mut notes, mut unreachable), mut breaks) = (Default::default(), Ok(()));
    let all_but_the_win = |budget: &mut Budget| {
        needed = budget.rationed(ration, |it| keys::find_needed(report, &kinds, prover, it));
        if is_soft_lock {
            loss = budget.rationed(ration, |budget| prover.shortest_loss(budget));
            if loss.is_err() {
                best_loss = budget.rationed(16 * ration, |budget| prover.any_loss(budget));
            }
            let route = [&loss, &best_loss].into_iter().flatten().flatten().next();
            explanation =
                Some(budget.rationed(2 * ration, |it| action::explain(level, prover, route, it)));
        }
        (notes, unreachable) = budget.rationed(ration, |it| keys::unreachable(level, prover, it));
        // The required keys decide warnings, so they get more in the end.
        if needed == Err(Stop::OutOfRation) {
            let patience = if budget.has_deadline() { u64::MAX } else { prover.patience() };
            needed = budget.rationed(patience, |it| keys::find_needed(report, &kinds, prover, it));
        }
        breaks = budget.rationed(4 * ration, |it| sequence_breaks(report, prover, it));
    };
    // A hard win has a prover of its own, so that it is the same on a thread of its own.
    let hard_win = |budget: &mut Budget| {
        let both = level.prove(budget, |_, prover, budget| {
            let best = budget.rationed(4 * ration, |budget| prover.any_win(budget));
            Ok([budget.rationed(ration, |budget| prover.shortest_win(budget)), best])
        });
        both.unwrap_or_else(|stop| [Err(stop), Err(stop)])
    };
    let mut best_win = Ok(None);
    if let Some(routes) = budget.beside(win.is_err().then_some(hard_win), all_but_the_win) {
        [win, best_win] = routes;
    }
    // The routes get what time is left, if the user has said how much that is.
    if budget.has_deadline() {
        let hard_loss = |budget: &mut Budget| {
            if matches!(loss, Err(Stop::OutOfRation)) {
                loss = prover.shortest_loss(budget);
                if let Ok(Some(route)) = &loss {
                    let explain = |it: &mut Budget| action::explain(level, prover, Some(route), it);
                    explanation = Some(budget.rationed(2 * ration, explain));
                }
            }
        };
        let hard_win = |it: &mut Budget| level.prove(it, |_, prover, it| prover.shortest_win(it));
        let is_open = matches!(win, Err(Stop::OutOfRation));
        win = budget.beside(is_open.then_some(hard_win), hard_loss).unwrap_or(win);
    }

    let ends = |route: &Result<Option<L::Route>, Stop>, wins, must_exist: bool| match route {
        Ok(Some(route)) => prover.wins_by(route) == Some(wins),
        Ok(None) => !must_exist,
        Err(stop) => Limit::from(*stop) != Limit::InternalError,
    };
    if !ends(&win, true, true)
        || !ends(&best_win, true, false)
        || !ends(&loss, false, is_soft_lock)
        || !ends(&best_loss, false, false)
    {
        return Err(Stop::INTERNAL_ERROR);
    }
    let (finding, unexplained) = explanation.unzip();
    let unexplained = unexplained.flatten();
    report.loss_limit = unexplained.map(Limit::from);
    let [no_loss, no_win] = [&loss, &win].map(|route| route.as_ref().err().copied());
    let limits = [needed.err(), no_loss, no_win, key_order.err(), breaks.err()];
    let limits = limits.into_iter().chain([unreachable, unexplained, unmodelled]).flatten();
    (report.route, report.soft_lock) = (win.unwrap_or(None), loss.unwrap_or(None));
    report.best_route = best_win.unwrap_or(None).filter(|_| report.route.is_none());
    report.best_soft_lock = best_loss.unwrap_or(None).filter(|_| report.soft_lock.is_none());
    let warnings = keys::warnings(level, &census, report, needed.is_ok());
    report.findings.splice(..0, finding.into_iter().chain(warnings).chain(notes));
    limits.min_by_key(|&stop| stop != Stop::INTERNAL_ERROR).map_or(Ok(()), Err)
}

fn sequence_breaks<L: Design>(
    report: &mut Report<L::Route>,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for kind in report.required_keys.iter().flatten() {
        report.findings.extend(prover.sequence_break(kind, budget)?);
    }
    Ok(())
}

fn unknown_cause(level: &impl Design, limit: Limit) -> Finding {
    let message = format!("the level cannot be won; the {limit} limit kept the cause unknown");
    level.finding(FindingCode::CauseUnknown, message, &[])
}
