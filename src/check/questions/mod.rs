//! What a maker may ask of a level besides its verdict. Each answer is exact, or `None` at a limit.

mod plays;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::design::Design;
use super::met::keep_those_met;
use super::prover::{Prover, names};
use super::{FindingCode, Report, Verdict, action};
use crate::base::{Budget, Stop, count};
use crate::task::{AT_REST, Cell, Play, Task};
use crate::{Error, Position};
use plays::{AllPlays, Bounds};

/// What [`check_with`](crate::check_with) is to find out besides. Most of it takes a search of every
/// state, which gets a fixed amount of work, or with a timeout all the time that is left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Questions {
    pub(crate) measures: bool,
    pub(crate) all_traps: bool,
    /// A room's name, or `ROW,COLUMN`.
    pub(crate) at: Option<String>,
    pub(crate) within: Option<u64>,
}

impl Questions {
    /// None.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for [`Report::measures`].
    #[must_use]
    pub fn measures(self) -> Self {
        Self { measures: true, ..self }
    }

    /// Asks for [`Report::traps`], and a finding for each.
    #[must_use]
    pub fn all_traps(self) -> Self {
        Self { all_traps: true, ..self }
    }

    /// Asks for [`Report::least_held`] at a cell.
    #[must_use]
    pub fn at_cell(self, [row, column]: Position) -> Self {
        self.at_room(&format!("{row},{column}"))
    }

    /// The same at a room.
    #[must_use]
    pub fn at_room(self, name: &str) -> Self {
        Self { at: Some(name.to_owned()), ..self }
    }

    /// Asks for [`Report::wins_within`]. A level that takes more steps gets an error.
    #[must_use]
    pub fn within(self, steps: u64) -> Self {
        Self { within: Some(steps), ..self }
    }

    pub(super) fn place_in(&self, level: &impl Design) -> Result<Option<Cell>, Error> {
        self.at.as_deref().map(|name| level.find(name)).transpose()
    }
}

/// Figures to rank levels by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// The empty cells or the rooms that no play reaches. A note lists them.
    pub unreachable: Option<u64>,
    /// The steps of the report's shortest route that lead where their walker has been before.
    pub steps_back: Option<u64>,
    /// Of the keys that doors use up, how many are left over by a win that spends the fewest.
    pub spare_keys: Option<u64>,
    /// The choices that can go wrong, counted as [`Report::traps`] lists them.
    pub traps: Option<u64>,
}

/// For a report that has its verdict. One question that meets a limit leaves the others their turn.
pub(super) fn answer<L: Design>(
    report: &mut Report<L::Route>,
    level: &L,
    at: Option<Cell>,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let Questions { measures, all_traps, within, .. } = report.asked;
    let ration = if budget.has_deadline() { u64::MAX } else { 16 * level.effort() };
    let mut first_stop = Ok(());
    let mut ask = |question: &mut dyn FnMut(&mut Budget) -> Result<(), Stop>| {
        first_stop = first_stop.and(budget.rationed(ration, |budget| budget.scope(question)));
    };
    if let Some(steps) = within {
        ask(&mut |budget| wins_within(report, level, prover.task(budget)?, steps, budget));
    }
    if measures {
        ask(&mut |budget| unreachable(report, level, prover, budget));
    }
    if let Some(place) = at {
        ask(&mut |budget| {
            least_held(prover.task(budget)?, place, budget)
                .map(|held| report.least_held = Some(held))
        });
    }
    if measures || all_traps {
        ask(&mut |budget| from_all_plays(report, level, prover, budget));
    }
    first_stop
}

fn wins_within<L: Design>(
    report: &mut Report<L::Route>,
    level: &L,
    task: &Task,
    most: u64,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let [shortest, best] = [&report.route, &report.best_route].map(|it| it.as_ref().map(L::steps));
    let wins = match shortest {
        Some(steps) => steps <= most,
        None if report.verdict == Verdict::Unsolvable => false,
        None if best.is_some_and(|steps| steps <= most) => true,
        None => {
            let bounds = Bounds { steps: most, ..Bounds::NONE };
            !AllPlays::new(task, &task.without_tricks(&task.start), bounds, budget)?.won.is_empty()
        }
    };
    report.wins_within = Some(wins);
    if !wins && report.verdict != Verdict::Unsolvable {
        let takes = shortest.map_or(String::new(), |steps| format!("; it takes {steps}"));
        let message = format!("the level cannot be won within {}{takes}", count(most, "step"));
        report.findings.push(level.finding(FindingCode::TooLong, message, &task.exits));
    }
    Ok(())
}

fn unreachable<L: Design>(
    report: &mut Report<L::Route>,
    level: &L,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (task, mut floor) = (prover.task(budget)?, level.floor());
    let noun = if task.passages.is_some() { "room" } else { "cell" };
    if task.poses.is_some() {
        // The air is no floor, and the quicker searches fly over cells unseen.
        let is_met = AllPlays::new(task, &task.start, Bounds::NONE, budget)?.is_met;
        floor.retain(|&cell| {
            let mut state = task.start.clone();
            task.place(&mut state, 0, cell);
            task.settle(&mut state);
            !is_met[cell] && task.pose(&state) == AT_REST
        });
    } else if task.passages.is_some() && (task.win.is_some() || !task.wanted.is_empty()) {
        // A flood of rooms goes on past the key that wins.
        let is_met = AllPlays::new(task, &task.start, Bounds::NONE, budget)?.is_met;
        floor.retain(|&room| !is_met[room]);
    } else {
        let mut met = Vec::from_iter(floor.iter().map(|&place| (place, place)));
        keep_those_met(prover, &mut met, budget)?;
        floor.retain(|&place| met.binary_search(&(place, place)).is_err());
    }
    report.measures.get_or_insert_default().unreachable = Some(floor.len() as u64);
    if !floor.is_empty() {
        let message = match floor.len() {
            1 => format!("no play reaches this {noun}"),
            places => format!("no play reaches these {places} {noun}s"),
        };
        report.findings.push(level.finding(FindingCode::FloorUnreachable, message, &floor));
    }
    Ok(())
}

/// Each set of kinds in hand just before a play first gets to a place, but for those that include another.
fn least_held(task: &Task, place: Cell, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
    let plays = AllPlays::new(task, &task.start, Bounds { place, ..Bounds::NONE }, budget)?;
    let (counters, mut sets) = (&task.counters, BTreeSet::new());
    for &number in &plays.arrivals {
        let state = plays.state(number);
        budget.work(counters.all.len())?;
        let is_held = |&kind: &usize| Some(kind) != task.tricks && counters.count(&state, kind) > 0;
        let kinds = Vec::from_iter(counters.kinds().filter(is_held));
        sets.insert((kinds.len(), kinds));
    }
    let mut least = Vec::<Vec<usize>>::new();
    for (_, kinds) in sets {
        budget.work(least.len())?;
        if !least.iter().any(|fewer| fewer.iter().all(|kind| kinds.contains(kind))) {
            least.push(kinds);
        }
    }
    let mut least = Vec::from_iter(least.iter().map(|kinds| names(task, kinds)));
    least.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    Ok(least)
}

/// The other measures, and the traps.
fn from_all_plays<L: Design>(
    report: &mut Report<L::Route>,
    level: &L,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (task, Questions { measures, all_traps, .. }) = (prover.task(budget)?, &report.asked);
    let spent = Vec::from_iter(task.counters.all.iter().filter(|counter| counter.is_spent));
    let (is_winnable, has_traps) =
        (report.verdict != Verdict::Unsolvable, report.verdict == Verdict::SoftLock);
    if let Some(measures) = &mut report.measures {
        measures.steps_back = report.route.as_ref().map(|route| steps_back(level, task, route));
        measures.spare_keys = (is_winnable && spent.is_empty()).then_some(0);
        measures.traps = (!has_traps).then_some(0);
    }
    report.traps = (*all_traps && !has_traps).then(Vec::new);
    let counts_keys = *measures && is_winnable && !spent.is_empty();
    if !has_traps && !counts_keys {
        return Ok(());
    }
    let plays = AllPlays::new(task, &task.start, Bounds::NONE, budget)?;
    let traps = if has_traps { traps(level, task, plays.losses(budget)?) } else { Vec::new() };
    if let Some(measures) = &mut report.measures {
        let left = |number| {
            let state = plays.state(number);
            spent.iter().map(|kind| kind.held + kind.total - state.get(kind.spent)).sum()
        };
        measures.spare_keys = plays.wins_without_tricks(budget)?.into_iter().map(left).max();
        measures.traps = Some(traps.len() as u64);
    }
    if !*all_traps || !has_traps {
        return Ok(());
    }
    let routes = Vec::from_iter(traps.iter().map(|trap| level.route(&plays.moves_of(trap.0))));
    let (mut findings, mut stops) = (Vec::new(), Vec::new());
    for (route, (_, places)) in routes.iter().zip(&traps) {
        let explain = |budget: &mut Budget| action::explain(level, prover, Some(route), budget);
        let (mut finding, stop) = budget.rationed(level.effort(), explain);
        let places = [level.places(&finding), places.clone()].concat();
        finding = super::Finding {
            kinds: finding.kinds,
            ..level.finding(finding.code, finding.message, &places)
        };
        findings.push(finding);
        stops.extend(stop);
    }
    report.findings.retain(|finding| finding.code != FindingCode::SoftLock);
    report.findings.splice(..0, findings);
    (report.soft_lock, report.best_soft_lock) = (routes.first().cloned(), None);
    report.traps = Some(routes);
    stops.first().map_or(Ok(()), |&stop| Err(stop))
}

/// Joins the places of losing moves that lie side by side and are alike, such as a row of ledges.
/// Each trap comes with its nearest loss, and the nearest trap first.
fn traps(level: &impl Design, task: &Task, losses: Vec<(usize, Cell)>) -> Vec<(usize, Vec<Cell>)> {
    let (mut left, mut traps) = (BTreeSet::from_iter(losses.iter().map(|loss| loss.1)), Vec::new());
    for (loss, first) in losses {
        let (mut places, mut next) = (Vec::from_iter(left.take(&first)), 0);
        while let Some(&place) = places.get(next).filter(|_| task.passages.is_none()) {
            let beside = task.arcs.neighbours(place).into_iter();
            places.extend(
                beside.filter(|it| left.contains(it) && level.things(*it) == level.things(first)),
            );
            places[next..].iter().for_each(|place| _ = left.remove(place));
            next += 1;
        }
        traps.extend((!places.is_empty()).then_some((loss, places)));
    }
    traps
}

fn steps_back<L: Design>(level: &L, task: &Task, route: &L::Route) -> u64 {
    let (mut play, mut steps) = (Play::from(task.start.clone()), 0);
    let mut visited = BTreeSet::from_iter(task.walkers(&task.start).enumerate());
    for made in level.moves(route) {
        let (walker, from) = (made.walker(), task.counters.walker(&play.state, made.walker()));
        made.make(task, &mut play);
        let to = task.counters.walker(&play.state, walker);
        if !visited.insert((walker, to)) && to != from {
            steps += u64::from(made.steps(task));
        }
    }
    steps
}
