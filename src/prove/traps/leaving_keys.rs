//! Shortcuts for a player who leaves helpful keys behind, as the sets to leave can be countless.

use std::ops::ControlFlow;

use super::Trap;
use crate::base::{Budget, Stop};
use crate::prove::spaces::{Actions, Detail, Reduced, RelaxedPlay, Rooms, Wins};
use crate::search::{dead_end, explore};
use crate::task::{Effect, Kinds, Play, Sort, State, Task, Test, bits};

const MOST_HARMFUL: usize = 12;

/// The trap of a player who is thorough but for one key or switch.
pub(super) fn by_leaving_one(task: &Task, budget: &mut Budget) -> Result<Option<Trap>, Stop> {
    let mut space = Reduced::new(task, Detail::Thorough, budget)?;
    for cell in task.keys.iter().copied().chain(task.helpful_switches()) {
        space.leave(cell);
        if let Some(play) = dead_end(&mut space, &task.start, &mut false, budget)? {
            return Ok(Some(Trap::InPlay(Detail::ThoroughBut(cell), play)));
        }
    }
    Ok(None)
}

/// True is a proof that no play loses.
pub(super) fn is_safe_with_none(task: &Task, budget: &mut Budget) -> Result<bool, Stop> {
    let collectibles @ 1.. = collectibles(task) else { return Ok(false) };
    let (mut wins, mut is_safe) = (Wins::new(task, budget)?, true);
    let judge = |_: &Actions, state: &State, _: &[u32], budget: &mut Budget| {
        is_safe = wins.can_win(state, budget)?;
        Ok(if is_safe { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    };
    let mut space = Actions::new(task, Detail::AllOrNone(collectibles), budget)?;
    explore(&mut space, &task.start, judge, budget)?;
    Ok(is_safe)
}

/// Where play only gains, nobody is lost if every room can be won with no more than is held at first,
/// after each set of the harmful cells.
pub(super) fn is_safe_with_nothing(task: &Task, budget: &mut Budget) -> Result<bool, Stop> {
    let Some(harmful) = task.harmful_cells().filter(|cells| cells.len() <= MOST_HARMFUL) else {
        return Ok(false);
    };
    let (reach, mut wins) =
        (RelaxedPlay::new(task, &task.start, budget)?, Wins::new(task, budget)?);
    let rooms = task.passages.iter().flat_map(|passages| 1..passages.first_cell);
    let rooms = rooms.filter(|&room| reach.is_reached[room] && !task.restarts(room));
    let rooms = Vec::from_iter(task.walkers(&task.start).chain(rooms));
    let mut space = Rooms::new(task, Detail::Thorough, budget)?;
    for set in (0..1_u64 << harmful.len()).rev() {
        let mut play = Play::from(task.without_tricks(&task.start));
        bits(set).for_each(|index| task.arrive(&mut play, harmful[index]));
        let can_win = |state: &State, budget: &mut Budget| wins.can_win(state, budget);
        if !space.all_lead_to(&play.state, rooms.iter().copied(), can_win, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The helpful kinds of which only `all` is ever asked, and whose keys do nothing else.
fn collectibles(task: &Task) -> Kinds {
    let mut is_one = task.facts.is_helpful.clone();
    for (test, _) in task.tests() {
        if let &Test::AtLeast(id, _) = test {
            is_one[id] = false;
        }
    }
    for operator in task.operators() {
        // A key that keeps crates out lets them in once it is taken.
        let lets_crates_in = operator.keeps_crates_out && task.counters.crates.exists();
        if lets_crates_in || !matches!(operator.effects[..], [Effect::Gain(..)]) {
            operator.gains().for_each(|kind| is_one[kind] = false);
        }
    }
    let kinds = task.counters.all.iter().enumerate().take(64);
    kinds.filter(|it| it.1.sort == Sort::Kind && is_one[it.0]).fold(0, |all, it| all | 1 << it.0)
}
