//! For tests: ends a ration, or refuses memory, at a chosen point of a run.
//!
//! Small levels never use up a ration, so only this shows what a cut phase leaves behind.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    InnermostRation,
    EveryRation,
    Memory,
}

thread_local! {
    /// The cut, the point at which it falls, and the points passed so far.
    static PLAN: Cell<Option<(Cut, u64, u64)>> = const { Cell::new(None) };
}

impl Cut {
    /// Runs a job with the cut at one point, and says how many points the run had.
    pub fn at<T>(self, point: u64, job: impl FnOnce() -> T) -> (T, u64) {
        PLAN.set(Some((self, point, 0)));
        (job(), PLAN.take().map_or(0, |plan| plan.2))
    }

    /// Passes a point at which this cut could fall.
    #[inline]
    pub(super) fn falls(self) -> bool {
        match PLAN.get() {
            Some((cut, point, passed)) if cut == self => {
                PLAN.set(Some((cut, point, passed + 1)));
                passed == point
            }
            _ => false,
        }
    }
}
