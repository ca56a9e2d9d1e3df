//! The proofs that a state is lost, and the bound on its pushes, against the distances of all states.

use super::{Actions, Detail, RelaxedPlay, Steps};
use crate::Level;
use crate::base::without_limits;
use crate::search::AllStates;
use crate::task::{State, Task};
use crate::testing::{compiled, full_of};

/// Gives a test some of each level's states, with the fewest steps from each to a win.
fn for_states(level: &Level, mut test: impl FnMut(&Task, &State, Option<u32>)) {
    let compiled = compiled(level);
    let task = compiled.task_for_replay();
    let all = without_limits(|budget| AllStates::new(&mut Steps::new(task), &task.start, budget));
    let mut state = task.start.clone();
    for number in (0..all.states.len()).step_by(1 + all.states.len() / 60) {
        state.as_mut().copy_from_slice(all.states.get(number));
        test(task, &state, all.moves_to_win[number]);
    }
}

#[test]
fn no_win_takes_fewer_steps_than_the_pushes_left() {
    let (mut lost, mut bounded, mut behind_gates) = (0, 0, 0);
    for level in full_of::crates_and_plates(400).chain(full_of::sokoban(30)) {
        for_states(&level, |task, state, steps| {
            let pushes =
                without_limits(|it| Actions::new(task, Detail::Regions, it)).pushes_left(state);
            assert!(
                steps.is_none() || (pushes.is_some() && pushes <= steps),
                "{state:?}\n{level:?}"
            );
            lost += usize::from(pushes.is_none());
            bounded += usize::from(steps.is_some() && pushes > Some(1));
            behind_gates += usize::from(task.win.is_none() && pushes != Some(0));
        });
    }
    assert!(lost > 1000 && bounded > 200 && behind_gates > 200, "{lost} {bounded} {behind_gates}");
}

#[test]
fn what_has_collapsed_or_would_have_to_be_crossed_twice_is_lost() {
    let mut proofs = [0, 0];
    for level in full_of::crumbling(300) {
        for_states(&level, |task, state, steps| {
            let is_cut_off = !without_limits(|it| RelaxedPlay::new(task, state, it)).may_win();
            let crosses_twice = without_limits(|it| RelaxedPlay::must_cross_twice(task, state, it));
            assert!(steps.is_none() || !(is_cut_off || crosses_twice), "{state:?}\n{level:?}");
            proofs[usize::from(!is_cut_off)] += usize::from(is_cut_off || crosses_twice);
        });
    }
    assert!(proofs.iter().all(|&count| count > 100), "{proofs:?}");
}
