//! What every engine is given, and what it gives back.

use crate::base::{Budget, Limit};
use crate::game::Classic;
use crate::route::steps_to_win;
use crate::{Level, Route, Unknown};

/// A shortest win, `None` if there is no win, or the limit that came first.
pub(super) type Outcome = Result<Option<Shortest>, Limit>;

pub(super) struct Shortest {
    pub steps: u64,
    /// Present if the job wants it.
    pub route: Option<Route>,
}

impl From<Route> for Shortest {
    fn from(route: Route) -> Self {
        Self { steps: route.steps(), route: Some(route) }
    }
}

pub(super) struct Job<'a, 'limits> {
    pub budget: &'a mut Budget<'limits>,
    pub wants_route: bool,
    /// Kept up to date as the search goes, since a limit can end it at any time.
    pub known: &'a mut Unknown,
}

impl Job<'_, '_> {
    /// Runs an engine, then takes back the memory that it counted.
    pub fn scope<T>(&mut self, engine: impl FnOnce(&mut Job) -> T) -> T {
        let Job { budget, wants_route, known } = self;
        budget.scope(|budget| engine(&mut Job { budget, wants_route: *wants_route, known }))
    }

    /// The same, on a ration of work.
    pub fn rationed<T>(&mut self, work: u64, engine: impl FnOnce(&mut Job) -> T) -> T {
        let Job { budget, wants_route, known } = self;
        budget
            .rationed(work, |budget| Job { budget, wants_route: *wants_route, known }.scope(engine))
    }
}

impl Unknown {
    /// Keeps a winning route of a classic level if it is the best so far. It may go on past the goal;
    /// that is cut.
    pub(super) fn offer(&mut self, level: &Level, route: &Route) {
        let Some(steps) = Classic::of(level).and_then(|it| steps_to_win(it, route)) else { return };
        let route: Route = route.moves().take(steps).collect();
        self.proved_winnable = true;
        if self.best_route.as_ref().is_none_or(|best| route.steps() < best.steps()) {
            self.best_route = Some(route);
        }
    }
}
