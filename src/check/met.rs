//! Which of some cells any play meets, and the warnings of what the rules do not cover.

use super::design::Design;
use super::prover::Prover;
use super::{Finding, FindingCode};
use crate::base::error::quoted;
use crate::base::{Budget, Stop};
use crate::prove::spaces::{Coverage, Detail, Reduced, RelaxedPlay};
use crate::task::{Cell, Task};

/// The work of looking for every such tile. Past it, one for each group is enough.
const RATION: u64 = 1 << 20;

/// A warning for each word that some play meets. At a limit, each that is not ruled out has one.
pub(super) fn unmodelled<L: Design>(
    level: &L,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> (Vec<Finding>, Option<Stop>) {
    let mut tiles = Vec::from_iter(level.named("unmodelled").into_iter().map(|it| (it.1, it.0)));
    tiles.sort_unstable();
    let stop = keep_those_met(prover, &mut tiles, budget).err();
    let warning = |tiles: &[(&str, Cell)]| {
        let (meets, word) = (if stop.is_some() { "may meet" } else { "meets" }, quoted(tiles[0].0));
        let message =
            format!("play {meets} {word}, which the rules do not cover; it was taken for floor");
        level.finding(
            FindingCode::Unmodelled,
            message,
            &Vec::from_iter(tiles.iter().map(|it| it.1)),
        )
    };
    (tiles.chunk_by(|one, other| one.0 == other.0).map(warning).collect(), stop)
}

/// Keeps, of some cells in sorted groups, those that play meets: at least one of each group it meets.
pub(super) fn keep_those_met<Group: Copy + Ord, L: Design>(
    prover: &mut dyn Prover<L>,
    tiles: &mut Vec<(Group, Cell)>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if tiles.is_empty() {
        return Ok(());
    }
    let known = prover.reaches(&Vec::from_iter(tiles.iter().map(|tile| tile.1)), budget)?;
    let having =
        |verdict| tiles.iter().zip(&known).filter(move |it| *it.1 == verdict).map(|it| *it.0);
    let (sure, mut doubtful): (Vec<_>, Vec<_>) =
        (having(Some(true)).collect(), having(None).collect());
    let mut searched = Ok(());
    if !doubtful.is_empty() {
        let task = prover.task(budget)?;
        searched = budget.scope(|budget| search(task, &mut doubtful, budget));
    }
    *tiles = [sure, doubtful].concat();
    tiles.sort_unstable();
    searched
}

fn search<Group: PartialEq>(
    task: &Task,
    tiles: &mut Vec<(Group, Cell)>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let in_reach = RelaxedPlay::new(task, &task.start, budget)?.is_reached;
    tiles.retain(|tile| in_reach[tile.1]);
    let meets_every_tile = |play: &Reduced| tiles.iter().all(|tile| play.has_visited(tile.1));
    let meets_every_group = |play: &Reduced| {
        let mut groups = tiles.chunk_by(|one, other| one.0 == other.0);
        groups.all(|tiles| tiles.iter().any(|tile| play.has_visited(tile.1)))
    };
    let cover = |detail, is_enough: &dyn Fn(&Reduced) -> bool, budget: &mut Budget| {
        Coverage::new(task, &task.start, detail, is_enough, budget)
    };
    let quick =
        budget.attempt(RATION, |budget| cover(Detail::Thorough, &meets_every_tile, budget))?;
    let mut coverage =
        quick.map_or_else(|| cover(Detail::Thorough, &meets_every_group, budget), Ok)?;
    // A player who leaves a key may walk on where a thorough one has won.
    if (!task.wanted.is_empty() || task.win.is_some()) && !meets_every_tile(&coverage.space) {
        match budget.attempt(RATION, |budget| cover(Detail::Regions, &meets_every_tile, budget))? {
            Some(whole) => coverage = whole,
            None if meets_every_group(&coverage.space) => {}
            None => coverage = cover(Detail::Regions, &meets_every_group, budget)?,
        }
    }
    tiles.retain(|tile| coverage.reaches(tile.1));
    Ok(())
}
