//! What the searches found about a subject, all on one budget.

use std::sync::Arc;

use super::backdrop::Backdrop;
use super::phrase::printable;
use super::reachable;
use crate::base::{Budget, count};
use crate::check::check_within;
use crate::game::Game;
use crate::maze::Cell;
use crate::solve::puzzle::items_in_reach;
use crate::solve::solve_within;
use crate::task::Play;
use crate::{
    Answer, Level, Limit, ReplayVerdict, Report, Route, Severity, Unknown, Verdict, verify,
};

pub(super) const MAY_LOSE_SOONER: &str = "There may be a shorter way to lose.";
pub(super) const NO_ROUTE: &str = "No route: the level cannot be won";
pub(super) const NO_SOFT_LOCK: &str =
    "No soft-lock: however it is played, the level can still be won.";
const MAX_NOTES: usize = 8;
/// The work for finding what is in reach: so much, and more for each cell.
const EFFORT: u64 = 1 << 25;
const EFFORT_PER_CELL: u64 = 64;

/// How the route in a picture ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ending {
    /// There is no route.
    #[default]
    Absent,
    Shortest,
    /// It wins, and may not be the shortest.
    Won,
    Trapped,
    BadMove,
    Short,
}

impl Ending {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Trapped | Self::BadMove | Self::Short)
    }

    /// What the cross at the end of a failure means.
    pub fn meaning_of_stop(self) -> &'static str {
        match self {
            Self::Trapped => "stuck from here",
            Self::BadMove => "bad move",
            _ => "end of the route",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outcome {
    pub route: Route,
    /// In a room graph, these stand in place of `route`.
    pub passages: Vec<usize>,
    pub ending: Ending,
    pub headline: String,
    pub notes: Vec<String>,
    /// By cell: all that the player can still get to, where the goal is not among it.
    pub reachable: Option<Vec<bool>>,
    pub causes: Vec<Cell>,
    /// The cells that a repair changes.
    pub edited: Vec<Cell>,
    /// The first limit that cut anything short.
    pub limit: Option<Limit>,
    /// The headline itself is what a limit left unknown.
    pub is_unknown: bool,
    /// In a chart, its nodes. They are the rooms.
    pub chart: Vec<crate::check::Node>,
    pub backdrop: Option<Arc<Backdrop>>,
}

impl Outcome {
    fn of(route: Route, ending: Ending, headline: String) -> Self {
        Self { route, ending, headline, ..Self::default() }
    }

    pub fn solution(level: &Level, budget: &mut Budget) -> Self {
        if !level.asks_for_a_route() {
            let headline = format!("{} in reach", count(items_in_reach(level), "item"));
            return Self { headline, ..Self::default() }.explained(level, &Report::new(), budget);
        }
        match solve_within(level, budget) {
            Answer::Solved(route) => Self::shortest(route),
            Answer::Unsolvable => Self::unwinnable(level, &check_within(level, budget), budget),
            Answer::Unknown(unknown) => Self::unsolved(unknown),
        }
    }

    pub fn soft_lock(level: &Level, budget: &mut Budget) -> Self {
        let report = check_within(level, budget);
        match (report.verdict, report.soft_lock.as_ref().or(report.best_soft_lock.as_ref())) {
            (_, Some(route)) => {
                let headline = Self::lost_after(route.steps());
                let outcome = Self::of(route.clone(), Ending::Trapped, headline)
                    .explained(level, &report, budget);
                if report.soft_lock.is_some() { outcome } else { outcome.noting(MAY_LOSE_SOONER) }
            }
            (Verdict::Unsolvable, _) => Self::unwinnable(level, &report, budget),
            (Verdict::Ok, _) => {
                let solution = report.route.map(Self::shortest);
                let solution = solution.unwrap_or_else(|| Self::solution(level, budget));
                solution.noting(NO_SOFT_LOCK)
            }
            _ => Self::undecided(&report),
        }
    }

    pub fn lost_after(steps: u64) -> String {
        format!("Soft-lock: after {} the level cannot be won", count(steps, "step"))
    }

    /// Of a report that lacks its verdict, or the route into its soft-lock.
    pub fn undecided<R>(report: &Report<R>) -> Self {
        let limit = report.limit.unwrap_or(Limit::Memory);
        if report.verdict == Verdict::SoftLock {
            return Self::unknown("The level can soft-lock, by a route that is unknown", limit);
        }
        let outcome = Self::unknown("Whether the level can soft-lock is unknown", limit);
        let proofs = [
            (report.proved_winnable, "The level can be won."),
            (report.proved_losable, "Some play cannot be won."),
        ];
        proofs.iter().filter(|it| it.0).fold(outcome, |outcome, it| outcome.noting(it.1))
    }

    /// The title and the headline, in one line.
    pub fn full_title(&self, title: Option<&str>) -> String {
        title.map_or(self.headline.clone(), |title| format!("{title}: {}", self.headline))
    }

    pub fn given(level: &Level, route: &Route) -> Self {
        let replay = verify(level, route);
        Self {
            route: route.clone(),
            ..Self::replayed(replay.verdict, replay.steps, replay.message)
        }
    }

    pub fn replayed(verdict: ReplayVerdict, steps: u64, message: Option<String>) -> Self {
        let steps = count(steps, "step");
        let (ending, headline) = match verdict {
            ReplayVerdict::Ok => (Ending::Won, format!("This route wins in {steps}")),
            ReplayVerdict::IllegalMove => (Ending::BadMove, format!("Bad move after {steps}")),
            ReplayVerdict::GoalNotMet => (Ending::Short, format!("Goal not met after {steps}")),
        };
        let notes = message.iter().map(|why| sentence(why)).collect();
        Self { ending, headline, notes, ..Self::default() }
    }

    fn shortest(route: Route) -> Self {
        let headline = format!("Shortest route: {}", count(route.steps(), "step"));
        Self::of(route, Ending::Shortest, headline)
    }

    fn unwinnable(level: &Level, report: &Report, budget: &mut Budget) -> Self {
        Self { headline: NO_ROUTE.to_owned(), ..Self::default() }.explained(level, report, budget)
    }

    pub fn unknown(what: &str, limit: Limit) -> Self {
        let headline = format!("{what}: {}", stopped_by(limit));
        Self { headline, limit: Some(limit), is_unknown: true, ..Self::default() }
    }

    pub fn unsolved(unknown: Unknown) -> Self {
        let mut outcome = Self::unknown("Shortest route unknown", unknown.limit);
        if let Some(route) = unknown.best_route {
            let steps = count(route.steps(), "step");
            let note = format!("The route drawn wins in {steps}. It may not be the shortest.");
            outcome = Self { route, ending: Ending::Won, ..outcome }.noting(note);
        } else if unknown.proved_winnable {
            outcome = outcome.noting("The level can be won.");
        }
        match unknown.lower_bound {
            0 => outcome,
            bound => outcome.noting(format!("No route has fewer than {}.", count(bound, "step"))),
        }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn cut_short(mut self, what: &str, limit: Option<Limit>) -> Self {
        self.notes.extend(limit.map(|limit| format!("{what}: {}.", stopped_by(limit))));
        Self { limit: self.limit.or(limit), ..self }
    }

    /// Adds the report's reasons why the route's end is lost, and what is in reach from there.
    fn explained(mut self, level: &Level, report: &Report, budget: &mut Budget) -> Self {
        let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
        self.notes.extend(errors.clone().take(MAX_NOTES).map(|error| sentence(&error.message)));
        if let more @ 1.. = errors.clone().count().saturating_sub(MAX_NOTES) {
            self.notes.push(format!("And {}.", count(more as u64, "more reason")));
        }
        self.causes = errors.flat_map(|it| &it.cells).map(|&at| level.maze.cell(at)).collect();
        let limit = if self.ending == Ending::Trapped { report.loss_limit } else { report.limit };

        let search = |budget: &mut Budget| {
            let game = Game::new(level, budget)?;
            let mut play = Play::from(game.start.clone());
            for next in self.route.moves() {
                game.try_step(&mut play, next.walker, next.direction, budget)?;
            }
            reachable::by_any_play(&game, &play.state, budget)
        };
        // With a timeout, `check` may have given all of it to a route that is not drawn.
        let effort = EFFORT + EFFORT_PER_CELL * level.maze.codes().len() as u64;
        let found = budget.in_overtime(|budget| budget.rationed(effort, search));
        let outcome = self.cut_short("The full cause is unknown", limit);
        match found {
            Ok((cells, limit)) => Self { reachable: Some(cells), ..outcome }
                .cut_short("More may be in reach than is shown", limit),
            Err(limit) => outcome.cut_short("What is in reach is unknown", Some(limit.into())),
        }
    }
}

fn stopped_by(limit: Limit) -> String {
    match limit {
        Limit::Cancelled => "the search was cancelled".to_owned(),
        _ => format!("the search reached its {limit} limit"),
    }
}

/// A message as a sentence of its own.
pub(super) fn sentence(message: &str) -> String {
    let mut text = printable(message, 600);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
