//! The engine, forced, against the oracle.

use super::*;
use crate::prove::zones::samples::samples;
use crate::testing::Rng;
use crate::testing::key_task;
use crate::testing::oracle::{self, Oracle};
use crate::{Level, Limit, Limits};

fn replayed(level: &Level, route: Option<Route>) -> Option<u64> {
    let route = route?;
    assert!(Oracle::new(level).wins_by(&route), "{route:?}\n{level:?}");
    Some(route.steps())
}

/// Small levels yield to the first search, so the later ones have to be asked for.
fn by_last_stage(level: &Level, dense: bool) -> (Option<Route>, Unknown) {
    let mut known = Unknown::from(Limit::Time);
    let route = Zoned::with(&key_task(level), &mut Budget::new(&Limits::new()), |zoned, budget| {
        let mut landmarks = Landmarks::new(zoned, &[], dense, budget)?;
        Stages {
            starts_cheaply: false,
            ..Stages::new(&mut landmarks, Aim::Win, Some(&mut known), &mut alone)
        }
        .search(budget)
    });
    (route.unwrap(), known)
}

pub(crate) fn loss_by_last_stage(zoned: Zoned, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let mut landmarks = Landmarks::for_losing(zoned, budget)?;
    Stages { starts_cheaply: false, ..Stages::new(&mut landmarks, Aim::Lose, None, &mut alone) }
        .search(budget)
}

#[test]
fn agrees_with_the_oracle_under_every_mix() {
    let (mut rng, mut solved, mut levels) = (Rng::new(1), 0, 0);
    for level in samples(2, 2) {
        let expected = oracle::fewest_steps(&level);
        let (limits, known) = (Limits::new(), &mut Unknown::from(Limit::Time));
        let job = &mut Job { budget: &mut Budget::new(&limits), wants_route: true, known };
        let route =
            search(&key_task(&level), job, &mut alone).unwrap().and_then(|shortest| shortest.route);
        assert_eq!(replayed(&level, route), expected, "{level:?}");
        levels += 1;
        if let Some(steps) = expected {
            let (route, known) = by_last_stage(&level, rng.percent(20));
            assert_eq!(replayed(&level, route), expected, "{level:?}");
            assert!(known.proved_winnable && known.lower_bound <= steps, "{known:?}\n{level:?}");
            solved += 1;
        }
    }
    assert!(solved > levels / 4 && solved < levels * 9 / 10, "{solved} of {levels}");
}
