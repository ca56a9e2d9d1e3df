//! The report on a room graph: the verdict first, and then each other part on a ration of its own.

use super::findings::Findings;
use super::{GraphRoute, any_win, shortest_win};
use crate::base::{Budget, Limit, Limits, Stop};
use crate::check::{EFFORT, Report, Verdict, pairs_among, required_among};
use crate::game::RoomGraph;
use crate::prove::spaces::{Detail, EachPassage, RelaxedPlay, Rooms, Trail, Wins};
use crate::prove::traps::{Case, Trap};
use crate::search::{Space, shortest_path};
use crate::task::{Play, State, Task};

impl RoomGraph {
    /// Proves whether it can be won without tricks, and whether any play can lose it for good.
    ///
    /// Every part but the verdict gets a fixed amount of work, or with a [timeout](Limits::timeout)
    /// all the time that is left. Where that is too little for a shortest route or loss, the report
    /// has a real one.
    pub fn check(&self, limits: &Limits) -> Report<GraphRoute> {
        self.check_within(&mut Budget::new(limits))
    }

    /// The verdict alone.
    pub(crate) fn verdict_within(&self, budget: &mut Budget) -> Result<Verdict, Stop> {
        budget.scope(|budget| {
            let (task, mut report) = (self.compile(budget)?, Report::new());
            verdict(&mut report, &task, &mut Wins::new(&task, budget)?, budget)?;
            Ok(report.verdict)
        })
    }

    pub(crate) fn check_within(&self, budget: &mut Budget) -> Report<GraphRoute> {
        let mut report = Report::new();
        let stop = budget
            .scope(|it| self.compile(it).and_then(|task| self.fill_in(&mut report, &task, it)))
            .err();
        if stop == Some(Stop::INTERNAL_ERROR) {
            report = Report::new();
        }
        report.findings.sort_by_key(|finding| finding.severity as u8);
        Report { limit: stop.map(Limit::from), ..report }
    }

    fn fill_in(
        &self,
        report: &mut Report<GraphRoute>,
        task: &Task,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (wins, start) = (&mut Wins::new(task, budget)?, &task.without_tricks(&task.start));
        let trap = verdict(report, task, wins, budget);
        let words = Findings { graph: self, task };
        let mut stops = vec![words.unmodelled(&mut report.findings, budget).err()];
        let trap = trap?;
        if report.verdict == Verdict::Unsolvable {
            report.required_keys = Some(Vec::new());
            return words
                .cause(&mut report.findings, start, budget)
                .and(stops[0].map_or(Ok(()), Err));
        }

        // The real plays come before the shortest, as a verdict with no play to look at is of little use.
        let best_win = budget.rationed(4 * EFFORT, |budget| any_win(task, start, budget));
        report.best_route =
            kept(best_win.and_then(|it| self.route_of(task, &it, true)), &mut stops);
        let lost = match trap {
            Trap::InPlay(ref state) => Some(state.clone()),
            _ => None,
        };
        if report.verdict == Verdict::SoftLock {
            let best = budget.rationed(16 * EFFORT, |budget| any_loss(task, trap, wins, budget));
            report.best_soft_lock =
                kept(best.and_then(|it| self.route_of(task, &it, false)), &mut Vec::new());
        }
        let stages =
            budget.scope(|budget| RelaxedPlay::new(task, start, budget).map(|it| it.stages));
        report.key_order =
            kept(stages, &mut stops).iter().flatten().map(|it| words.names(it)).collect();

        let (has_deadline, kinds, mut pairs) =
            (budget.has_deadline(), words.names(&words.kinds_asked_for()), None);
        for ration in [EFFORT].into_iter().chain(has_deadline.then_some(u64::MAX)) {
            let mut stops_now = Vec::new();
            if report.verdict == Verdict::SoftLock && report.soft_lock.is_none() {
                let loss = budget.rationed(ration, |budget| shortest_loss(task, wins, budget));
                report.soft_lock =
                    kept(loss.and_then(|it| self.route_of(task, &it, false)), &mut stops_now);
            }
            if ration == EFFORT {
                let loss = report.soft_lock.as_ref().or(report.best_soft_lock.as_ref());
                if report.verdict == Verdict::SoftLock {
                    let told =
                        |it: &mut Budget| words.loss(&mut report.findings, loss, lost.as_ref(), it);
                    stops.push(budget.rationed(4 * EFFORT, told).err());
                }
                stops.push(words.unreachable(&mut report.findings, budget).err());
            }
            if report.required_keys.is_none() {
                let find = |it: &mut Budget| {
                    required_among(&kinds, |names| can_win_without(task, names, wins, it))
                };
                report.required_keys =
                    kept(budget.rationed(ration.saturating_mul(8), find), &mut stops_now);
            }
            if let (Some(required), None) = (&report.required_keys, &pairs) {
                let find = |it: &mut Budget| {
                    pairs_among(&kinds, required, |names| can_win_without(task, names, wins, it))
                };
                pairs = kept(budget.rationed(ration.saturating_mul(2), find), &mut stops_now);
            }
            if report.route.is_none() {
                let win = budget.rationed(ration, |budget| shortest_win(task, &mut 0, budget));
                report.route =
                    kept(win.and_then(|it| self.route_of(task, &it, true)), &mut stops_now);
            }
            if ration != EFFORT || !has_deadline {
                stops.extend(stops_now);
            }
        }
        report.best_route.take_if(|_| report.route.is_some());
        report.best_soft_lock.take_if(|_| report.soft_lock.is_some());
        report.either_keys = pairs.clone().unwrap_or_default();
        words.warnings(report, pairs.is_some());
        stops.push(budget.rationed(4 * EFFORT, |it| words.sequence_breaks(report, wins, it)).err());
        let stops = stops.into_iter().flatten();
        stops.min_by_key(|&stop| stop != Stop::INTERNAL_ERROR).map_or(Ok(()), Err)
    }
}

fn kept<T>(part: Result<T, Stop>, stops: &mut Vec<Option<Stop>>) -> Option<T> {
    part.inspect_err(|&stop| stops.push(Some(stop))).ok()
}

fn verdict<'t>(
    report: &mut Report<GraphRoute>,
    task: &'t Task,
    wins: &mut Wins<'t>,
    budget: &mut Budget,
) -> Result<Trap, Stop> {
    report.proved_winnable = wins.can_win(&task.without_tricks(&task.start), budget)?;
    let mut trap = Trap::None;
    if report.proved_winnable {
        trap = Case::Play { task, wins, has_won: &mut true }.find_trap(budget)?;
    }
    report.verdict = match trap {
        _ if !report.proved_winnable => Verdict::Unsolvable,
        Trap::None => Verdict::Ok,
        _ => Verdict::SoftLock,
    };
    report.proved_losable = report.verdict != Verdict::Ok;
    Ok(trap)
}

fn can_win_without(
    task: &Task,
    names: &[&str],
    wins: &mut Wins,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let kinds = task.counters.kinds().filter(|&id| names.contains(&&*task.counters.all[id].name));
    wins.can_win(&task.with_shut(&task.without_tricks(&task.start), kinds), budget)
}

fn shortest_loss(task: &Task, wins: &mut Wins, budget: &mut Budget) -> Result<Trail, Stop> {
    let is_lost = |_: &EachPassage, state: &State, budget: &mut Budget| {
        Ok(!wins.can_win(&task.without_tricks(state), budget)?)
    };
    shortest_path(&mut EachPassage(task), &task.start, is_lost, &mut 0, budget)?
        .ok_or(Stop::INTERNAL_ERROR)
}

/// A real play into the trap, up to the move that loses.
pub(super) fn any_loss(
    task: &Task,
    trap: Trap,
    wins: &mut Wins,
    budget: &mut Budget,
) -> Result<Trail, Stop> {
    let mut trail = match trap {
        Trap::After(trail) => trail,
        _ => budget.scope(|budget| thorough_loss(task, wins, budget))?,
    };
    // What is lost stays lost, so bisection finds the moment.
    let mut earliest = 1;
    while earliest < trail.len() {
        let (middle, mut play) = (earliest.midpoint(trail.len()), Play::from(task.start.clone()));
        let is_legal = trail[..middle].iter().all(|&cell| task.pass(&mut play, cell).is_ok());
        if is_legal && wins.can_win(&task.without_tricks(&play.state), budget)? {
            earliest = middle + 1;
        } else {
            trail.truncate(middle);
        }
    }
    Ok(trail)
}

/// It declines if only a player who leaves keys behind can lose.
fn thorough_loss(task: &Task, wins: &mut Wins, budget: &mut Budget) -> Result<Trail, Stop> {
    let mut rooms = Rooms::new(task, Detail::Thorough, budget)?;
    let is_lost = |_: &Rooms, state: &State, budget: &mut Budget| {
        Ok(!wins.can_win(&task.without_tricks(state), budget)?)
    };
    let moves =
        shortest_path(&mut rooms, &task.start, is_lost, &mut 0, budget)?.ok_or(Stop::Declined)?;
    let mut states = vec![task.start.clone()];
    for made in moves {
        let mut next = None;
        rooms.moves(&states[states.len() - 1], budget, |arc, _, state, _| {
            next = next.take().or((arc == made).then(|| state.clone()));
            Ok(())
        })?;
        states.extend(next);
    }
    rooms.spell_out(&states, budget)
}
