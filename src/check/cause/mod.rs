//! Why a state cannot be won, in the level's own terms.
//!
//! Where even a relaxed flood misses the goal, something is in the way of every play, and [`chain`]
//! follows it back to its root. Otherwise all is in reach but not in one play, and [`suspects`]
//! supposes things mended until some play wins. Either way a cause comes with its mends.
//!
//! An unsolvable level is then mended and asked again until it can be won, and each cause that the
//! others make needless is dropped. So those that are named are enough, and each is needed.

mod chain;
mod suspects;
#[cfg(test)]
pub(super) mod tests;
mod ways;

use std::collections::BTreeMap;

use super::design::{Design, Easing};
use super::{Finding, FindingCode};
use crate::base::{Budget, Stop};
use crate::prove::spaces::RelaxedPlay;
use crate::task::{Cell, State, Task};
use chain::Inquiry;

/// The search for how many more keys would do gives up past so many.
const MOST_SPARE_KEYS: usize = 1 << 12;

/// A lost state, without tricks.
pub(super) struct Case<'a, L: Design> {
    pub level: &'a L,
    pub task: &'a Task,
    pub state: State,
    /// One that leads to it, unless it is the first or none is known.
    pub route: Option<&'a L::Route>,
}

pub(super) struct Cause {
    pub code: FindingCode,
    pub words: String,
    pub cells: Vec<Cell>,
    pub kinds: Vec<String>,
    /// None for what takes building, such as an exit that is walled off.
    mends: Vec<Mend>,
}

impl Cause {
    pub fn finding(self, level: &impl Design) -> Finding {
        Finding { kinds: self.kinds, ..level.finding(self.code, self.words, &self.cells) }
    }
}

/// What can be supposed of a level.
#[derive(Clone, PartialEq)]
enum Mend {
    /// The things with this word are gone from these places.
    Remove(&'static str, Vec<Cell>),
    /// The doors of this kind are gone.
    Open(String),
    Ease(Easing),
}

fn mended<'m, L: Design>(
    level: &L,
    mends: impl Iterator<Item = &'m Mend> + Clone,
    budget: &mut Budget,
) -> Result<Option<L>, Stop> {
    budget.work(level.size())?;
    let mut changes = BTreeMap::new();
    for mend in mends.clone() {
        let (word, name, places) = match mend {
            Mend::Remove(word, places) => (*word, None, places.clone()),
            Mend::Open(kind) => {
                let doors = level.named("door").into_iter().filter(|door| door.1 == kind);
                ("door", Some(kind), doors.map(|door| door.0).collect())
            }
            Mend::Ease(_) => continue,
        };
        for place in places {
            let things = changes.entry(place).or_insert_with(|| level.things(place));
            things.retain(|it| it.word != word || name.is_some_and(|name| it.name() != name));
        }
    }
    let Some(mut level) = level.with(&changes) else { return Ok(None) };
    for mend in mends {
        if let Mend::Ease(easing) = mend {
            level.ease(easing);
        }
    }
    Ok(Some(level))
}

/// One cause that is in the way of every play, or else some that together are enough.
pub(super) fn of_state<L: Design>(case: &Case<L>, budget: &mut Budget) -> Result<Vec<Cause>, Stop> {
    budget.scope(|budget| {
        let reach = RelaxedPlay::roughly(case.task, &case.state, &[], &[], budget)?;
        let inquiry = Inquiry::new(case.task, &case.state, &reach, budget)?;
        match inquiry.about_goal(budget)? {
            Some(cause) => Ok(vec![cause]),
            None => suspects::blame(case, &inquiry, budget),
        }
    })
}

fn of_start<L: Design>(level: &L, task: &Task, budget: &mut Budget) -> Result<Vec<Cause>, Stop> {
    of_state(&Case { level, task, state: task.without_tricks(&task.start), route: None }, budget)
}

/// Why an unsolvable level is so. All but the first cause get a ration, and may be missing.
pub(super) fn of_level<L: Design>(
    level: &L,
    task: &Task,
    budget: &mut Budget,
) -> Result<Vec<Cause>, Stop> {
    let mut causes = budget.rationed(16 * level.effort(), |it| of_start(level, task, it))?;
    budget.attempt(level.effort(), |budget| complete(level, &mut causes, budget))?;
    Ok(causes)
}

fn complete<L: Design>(
    level: &L,
    causes: &mut Vec<Cause>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    while causes.iter().all(|cause| !cause.mends.is_empty()) {
        let Some(level) = mended(level, mends(causes), budget)? else { return Ok(()) };
        if level.can_win(budget)? {
            break;
        }
        let more = budget.scope(|budget| of_start(&level, &level.compile(budget)?, budget))?;
        if mends(&more).any(|new| mends(causes).any(|old| old == new)) {
            return Ok(());
        }
        causes.extend(more);
    }
    if causes.iter().any(|cause| cause.mends.is_empty()) {
        return Ok(());
    }
    drop_needless(level, causes, budget)?;
    for at in 0..causes.len() {
        if causes[at].code == FindingCode::TooFewKeys {
            count_keys(level, causes, at, budget)?;
        }
    }
    // Keys in hand may do more than keys that last.
    if causes.iter().any(|cause| cause.code == FindingCode::TooFewKeys) {
        drop_needless(level, causes, budget)?;
    }
    Ok(())
}

fn mends(causes: &[Cause]) -> impl Iterator<Item = &Mend> + Clone {
    causes.iter().flat_map(|cause| &cause.mends)
}

/// Whether it can be won with every cause mended, but for one that has this or nothing instead.
fn wins_with<L: Design>(
    level: &L,
    causes: &[Cause],
    (at, instead): (usize, Option<Mend>),
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let others = mends(&causes[..at]).chain(mends(&causes[at + 1..]));
    mended(level, others.chain(&instead), budget)?.map_or(Ok(false), |it| it.can_win(budget))
}

fn drop_needless<L: Design>(
    level: &L,
    causes: &mut Vec<Cause>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    for at in (0..causes.len()).rev() {
        if causes.len() > 1 && wins_with(level, causes, (at, None), budget)? {
            causes.remove(at);
        }
    }
    Ok(())
}

/// Says of a lack of keys how many more at the start would do.
fn count_keys<L: Design>(
    level: &L,
    causes: &mut [Cause],
    at: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let kind = causes[at].kinds[0].clone();
    let spare = |keys| Mend::Ease(Easing::Hold(kind.clone(), keys));
    let (mut too_few, mut enough) = (0, MOST_SPARE_KEYS);
    while too_few + 1 < enough {
        // A level is seldom short of many.
        let keys = too_few.midpoint(enough).min(2 * too_few + 1);
        if wins_with(level, causes, (at, Some(spare(keys))), budget)? {
            enough = keys;
        } else {
            too_few = keys;
        }
    }
    if enough < MOST_SPARE_KEYS {
        causes[at].mends = vec![spare(enough)];
        causes[at].words += &format!("; it takes {enough} more at the start");
    }
    Ok(())
}
