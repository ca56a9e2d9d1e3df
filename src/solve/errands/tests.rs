//! The engine, forced, against the reference search.

use super::*;
use crate::solve::reference;
use crate::solve::zones::samples::samples;
use crate::testing::Dice;
use crate::{Limits, ReplayVerdict, verify};

fn replayed(level: &Level, route: Option<Route>) -> Option<u64> {
    let route = route?;
    assert_eq!(verify(level, &route).verdict, ReplayVerdict::Ok, "{route:?}\n{level:?}");
    Some(route.steps())
}

/// Small levels yield to the first search, so the later ones have to be asked for.
fn by_last_stage(level: &Level, dense: bool) -> (Option<Route>, Unknown) {
    let mut known = Unknown::from(Limit::Time);
    let route = Board::with(level, &mut Budget::new(&Limits::new()), |board, budget| {
        let mut landmarks = Landmarks::new(board, &[], dense, budget)?;
        Quest { starts_cheaply: false, ..Quest::new(&mut landmarks, Aim::Win, Some(&mut known)) }
            .pursue(budget)
    });
    (route.unwrap(), known)
}

pub(crate) fn loss_by_last_stage(
    board: Board,
    budget: &mut Budget,
) -> Result<Option<Route>, Limit> {
    let mut landmarks = Landmarks::for_losing(board, budget)?;
    Quest { starts_cheaply: false, ..Quest::new(&mut landmarks, Aim::Lose, None) }.pursue(budget)
}

#[test]
fn agrees_with_the_reference_under_every_mix() {
    let (mut dice, mut solved, mut levels) = (Dice::new(1), 0, 0);
    for level in samples(2, 2) {
        let expected = reference::fewest_steps(&level);
        let (limits, known) = (Limits::new(), &mut Unknown::from(Limit::Time));
        let job = &mut Job { budget: &mut Budget::new(&limits), wants_route: true, known };
        let route = search(&level, job).unwrap().and_then(|shortest| shortest.route);
        assert_eq!(replayed(&level, route), expected, "{level:?}");
        levels += 1;
        if let Some(steps) = expected {
            let (route, known) = by_last_stage(&level, dice.percent(20));
            assert_eq!(replayed(&level, route), expected, "{level:?}");
            assert!(known.proved_winnable && known.lower_bound <= steps, "{known:?}\n{level:?}");
            solved += 1;
        }
    }
    assert!(solved > levels / 4 && solved < levels * 9 / 10, "{solved} of {levels}");
}
