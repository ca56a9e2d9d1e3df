//! What the searches found about a room graph.

use super::Subject;
use super::outcome::{Ending, Outcome, sentence};
use crate::base::{Budget, count};
use crate::check::check_within;
use crate::fix::fix_within;
use crate::prove::spaces::RelaxedPlay;
use crate::{Answer, EditAction, Error, GraphRoute, Limit, Report, RoomGraph, Severity, Verdict};

/// One, or with a repair one for the graph before and one for it after.
pub(super) fn outcomes(
    graph: &RoomGraph,
    subject: &Subject,
    budget: &mut Budget,
) -> Result<Vec<(RoomGraph, Outcome)>, Error> {
    let outcome = match subject {
        Subject::Solution => solution(graph, budget),
        Subject::SoftLock => soft_lock(graph, budget),
        Subject::Passages(passages) => {
            let replay = graph.verify(passages);
            let outcome = Outcome::replayed(replay.verdict, replay.route.steps, replay.message);
            Outcome { passages: replay.route.passages, ..outcome }
        }
        Subject::Route(_) => {
            return Err(Error::new("a route through a room graph is a list of passages"));
        }
        Subject::Chart => return Ok(vec![super::chart::outcome(graph, budget)]),
        Subject::Fix => {
            let mut before = soft_lock(graph, budget);
            let repairs = fix_within(graph, EditAction::ALL, &mut || {}, budget);
            let Some(fix) = repairs.fixes.first() else {
                return Ok(vec![(graph.clone(), before.unrepaired(&repairs))]);
            };
            let mut after = budget.in_overtime(|budget| soft_lock(&fix.level, budget));
            after.notes.clear();
            let edited = fix.edits.iter().flat_map(|it| graph.cells(&it.rooms, &it.passages));
            let edits = fix.edits.iter().map(|edit| edit.spell_in(graph));
            Outcome::compare([&mut before, &mut after], edited.collect(), edits.collect());
            let after = after.cut_short("There may be a better repair", repairs.limit);
            return Ok(vec![(graph.clone(), before), (fix.level.clone(), after)]);
        }
    };
    Ok(vec![(graph.clone(), outcome)])
}

fn played(route: &GraphRoute, ending: Ending, headline: String) -> Outcome {
    Outcome { passages: route.passages.clone(), ending, headline, ..Outcome::default() }
}

fn won(route: &GraphRoute, is_shortest: bool) -> Outcome {
    let steps = count(route.steps, "step");
    match is_shortest {
        true => played(route, Ending::Shortest, format!("Shortest route: {steps}")),
        false => played(route, Ending::Won, format!("This route wins in {steps}"))
            .noting("It may not be the shortest."),
    }
}

fn solution(graph: &RoomGraph, budget: &mut Budget) -> Outcome {
    // A large graph's shortest route is out of reach, and a picture should not wait for the memory to fill.
    let ration = if budget.has_deadline() { u64::MAX } else { 1 << 28 };
    let found = budget.rationed(ration, |budget| graph.solve_within(budget));
    match (found.answer, &found.best_route) {
        (Answer::Solved(route), _) => won(&route, true),
        (Answer::Unsolvable, _) => soft_lock(graph, budget),
        (Answer::Unknown(unknown), Some(route)) => {
            Outcome { limit: Some(unknown.limit), ..won(route, false) }
        }
        (Answer::Unknown(unknown), None) => Outcome::unsolved(unknown),
    }
}

fn soft_lock(graph: &RoomGraph, budget: &mut Budget) -> Outcome {
    let report = check_within(graph, budget);
    let Report { route, best_route, soft_lock, best_soft_lock, .. } = &report;
    let mut outcome = match (report.verdict, soft_lock.as_ref().or(best_soft_lock.as_ref())) {
        (Verdict::Ok, _) => {
            let best =
                route.as_ref().or(best_route.as_ref()).map(|best| won(best, route.is_some()));
            let no_route =
                || Outcome::unknown("The route is unknown", report.limit.unwrap_or(Limit::Memory));
            return best.unwrap_or_else(no_route).noting(super::outcome::NO_SOFT_LOCK);
        }
        (Verdict::Unsolvable, _) => {
            Outcome { headline: super::outcome::NO_ROUTE.into(), ..Outcome::default() }
        }
        (_, Some(loss)) => played(loss, Ending::Trapped, Outcome::lost_after(loss.steps)),
        (_, None) => return Outcome::undecided(&report),
    };
    for error in report.findings.iter().filter(|finding| finding.severity == Severity::Error) {
        outcome.notes.push(sentence(&error.message));
        outcome.causes.extend(graph.cells(&error.rooms, &error.passages));
    }
    if soft_lock.is_none() && best_soft_lock.is_some() {
        outcome = outcome.noting(super::outcome::MAY_LOSE_SOONER);
    }
    let reach = |budget: &mut Budget| {
        let task = graph.compile(budget)?;
        let play = graph.replay(&task, &task.start, outcome.passages.iter().copied()).1;
        RelaxedPlay::new(&task, &task.without_tricks(&play.state), budget).map(|it| it.is_reached)
    };
    Outcome { reachable: budget.in_overtime(reach).ok(), ..outcome }
}
