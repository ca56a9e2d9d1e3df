//! A clever engine, with the plain search beside it to bound its worst case.
//!
//! The two take turns by counted work, not by the clock, so the same one wins on every machine.

use super::job::{Job, Outcome};
use super::layered::BreadthFirst;
use super::{Unknown, portfolio};
use crate::base::{Budget, Limit, Stop};

/// The work that the engine does alone: a few milliseconds, in which most levels yield.
const HEAD_START: u64 = 1 << 20;
/// The engine's work between two turns of the plain search, at the least.
const TURN: u64 = 1 << 14;
/// The plain search gets so many times the engine's work, which adds only a fifth to its time.
const WORK_RATIO: u64 = 5;
/// With more layers it is seldom the one to end, so it gets less.
const FEW_LAYERS: usize = 1 << 12;
const LESSER_WORK_RATIO: u64 = 2;
/// The plain search waits once it holds this part of the memory, lest it starve the engine.
const MEMORY_SHARE: u64 = 8;

/// An engine calls this often, to let the plain search catch up. It fails if the race is over.
pub(crate) type GiveWay<'a> = &'a mut dyn FnMut(&Budget) -> Result<(), Stop>;

/// For an engine that is in no race.
pub(crate) fn alone(_: &Budget) -> Result<(), Stop> {
    Ok(())
}

/// Runs a phase that cannot give way itself: on a ration, and again on a larger one until it ends.
pub(super) fn in_turns<T>(
    give_way: GiveWay,
    budget: &mut Budget,
    mut phase: impl FnMut(&mut Budget) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let mut ration = 2 * HEAD_START;
    loop {
        if let Some(result) = budget.attempt(ration, &mut phase)? {
            return Ok(result);
        }
        budget.check_limits()?;
        give_way(budget)?;
        ration = ration.saturating_mul(4);
    }
}

/// The answer of whichever ends first.
pub(crate) fn run(
    mut plain: BreadthFirst,
    engine: impl FnOnce(&mut Job, GiveWay) -> Outcome,
    job: &mut Job,
) -> Outcome {
    let (begun, ration) = (job.budget.work_done(), job.budget.ration_left());
    let (mut account, mut learnt) = (job.budget.fork(), Unknown::from(Limit::Time));
    let rival = &mut Job { budget: &mut account, wants_route: job.wants_route, known: &mut learnt };
    let (mut ended, mut next_turn) = (None, HEAD_START);
    let mut give_way = |budget: &Budget| {
        let work = budget.work_done() - begun;
        if work < next_turn || ended.is_some() {
            return Ok(());
        }
        next_turn = work + TURN;
        let is_behind = |plain: &BreadthFirst, budget: &Budget| {
            let ratio = if plain.layers() <= FEW_LAYERS { WORK_RATIO } else { LESSER_WORK_RATIO };
            let due = ratio.saturating_mul(work - HEAD_START).min(ration.saturating_sub(work));
            budget.work_done() < due && !budget.holds_a_share(MEMORY_SHARE)
        };
        ended = plain.run_while(is_behind, rival).transpose();
        match ended {
            Some(Ok(_)) => Err(Stop::Overtaken),
            Some(Err(stop)) if stop != Stop::MEMORY => Err(stop),
            _ if rival.budget.work_done().saturating_add(work) >= ration => Err(Stop::OutOfRation),
            _ => Ok(()),
        }
    };
    let mut outcome = job.scope(|job| engine(job, &mut give_way));
    if ended.is_none() && matches!(outcome, Err(Stop::MEMORY)) {
        let Job { budget, wants_route, known } = rival;
        let finish = |budget: &mut Budget| {
            plain.run_while(|_, _| true, &mut Job { budget, wants_route: *wants_route, known })
        };
        ended = budget.rationed(job.budget.ration_left(), finish).transpose();
    }
    job.known.lower_bound = job.known.lower_bound.max(learnt.lower_bound);
    if account.work_done() > 0 {
        let stop = ended.as_ref().map_or(Some(&Stop::Overtaken), |ended| ended.as_ref().err());
        portfolio::tell("plain search, in a race", stop, account.work_done());
    }
    if let Some(Ok(answer)) = ended {
        outcome = Ok(answer);
    }
    job.budget.count(account.work_done());
    outcome
}
