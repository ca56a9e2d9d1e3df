//! What every engine is given, and what it gives back.

use super::Unknown;
use crate::base::{Budget, Stop};
use crate::task::{KeyTask, Route};

/// A shortest win, `None` if there is no win, or why there is no answer.
pub(crate) type Outcome = Result<Option<Shortest>, Stop>;

pub(crate) struct Shortest {
    pub steps: u64,
    /// Present if the job wants it.
    pub route: Option<Route>,
}

impl From<Route> for Shortest {
    fn from(route: Route) -> Self {
        Self { steps: route.steps(), route: Some(route) }
    }
}

pub(crate) struct Job<'a, 'limits> {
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
}

impl Unknown {
    /// Keeps a winning route of a classic task if it is the best so far. It may go on past the goal;
    /// that is cut.
    pub(crate) fn offer(&mut self, task: &KeyTask, route: &Route) {
        let Some(steps) = task.steps_to_win(route) else { return };
        self.note(route.moves().take(steps).collect());
    }

    /// The same for a route that ends as it wins.
    pub(crate) fn note(&mut self, route: Route) {
        self.proved_winnable = true;
        if self.best_route.as_ref().is_none_or(|best| route.steps() < best.steps()) {
            self.best_route = Some(route);
        }
    }
}
