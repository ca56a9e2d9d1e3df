//! Repairs, each proved by checking the level that it gives.
//!
//! Every single edit is tried, so one is found if one is enough. Only then does a repair with two
//! count as smallest. Longer repairs begin with the few edits that best change what the findings
//! say, and end with any edit, so they are sound but may miss.

mod draft;
mod edit;
mod editable;
mod graph;
mod grid;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use edit::{Edit, EditAction};

use crate::base::{Budget, Stop};
use crate::{Level, Limit, Limits, Report, Verdict};
use draft::{Draft, OPENINGS_KEPT, PER_CELL, REPORT, openings, report};
pub(crate) use editable::Editable;

/// The work of a look for better repairs, and of each stage of the look for any.
const STAGE: u64 = 1 << 27;
/// The work of one edited level's verdict, beyond so much for each cell.
const VERDICT: u64 = 1 << 25;

/// What [`fix`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repairs<L = Level> {
    /// That of the level as it is.
    pub verdict: Verdict,
    /// Up to three that differ in their actions, best first. A sound level has none.
    pub fixes: Vec<Fix<L>>,
    /// The limit that ended the search early, or kept it from judging some edit.
    pub limit: Option<Limit>,
}

/// Some edits that are proved to make a level [`Verdict::Ok`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix<L = Level> {
    /// In the order in which they are made.
    pub edits: Vec<Edit>,
    /// The level with them made.
    pub level: L,
    /// The steps of its shortest route, unless that is past a limit.
    pub steps: Option<u64>,
    /// Its [required keys](Report::required_keys), likewise.
    pub required_keys: Option<Vec<String>>,
    /// Whether it is proved that no repair has fewer edits.
    pub is_smallest: bool,
    /// The kinds that were required and no longer are.
    pub(crate) freed_keys: Vec<String>,
    warnings: usize,
}

/// Finds up to three repairs, each proved to make a level sound.
///
/// Fewer edits are better; then keeping every required key required; then a route near the old
/// one's length. At a limit it gives what it has.
///
/// ```
/// use keymaze::{EditAction, Level, Limits, fix};
/// let level: Level = "0.A.a.1".parse()?;
/// let best = &fix(&level, &Limits::new()).fixes[0];
/// assert_eq!((best.edits[0].action, best.steps), (EditAction::MoveKey, Some(6)));
/// # Ok::<(), keymaze::Error>(())
/// ```
pub fn fix(level: &Level, limits: &Limits) -> Repairs {
    fix_within(level, &mut || {}, &mut Budget::new(limits))
}

/// [`fix`] as one phase of a larger job. `tick` is called for each edited level that is judged.
pub(crate) fn fix_within<L: Editable>(
    level: &L,
    tick: &mut dyn FnMut(),
    budget: &mut Budget,
) -> Repairs<L> {
    let verdict = match level.verdict(budget) {
        Ok(verdict @ Verdict::Ok) => return Repairs { verdict, fixes: Vec::new(), limit: None },
        Ok(verdict) => verdict,
        Err(limit) => {
            return Repairs {
                verdict: Verdict::Unknown,
                fixes: Vec::new(),
                limit: Some(limit.into()),
            };
        }
    };
    let before = Draft::new(level.clone(), Vec::new(), 8 * REPORT, budget);
    let mut search =
        Search { before: &before, fixes: Vec::new(), skipped: None, tried_every_edit: false, tick };
    let ended = budget.scope(|budget| search.run(budget));
    let Search { mut fixes, skipped, tried_every_edit, .. } = search;
    fixes.sort_by_key(|fix| rank(fix, &before.report));
    fixes.truncate(3);
    let fewest =
        if tried_every_edit && fixes.iter().all(|fix| fix.edits.len() > 1) { 2 } else { 1 };
    fixes.iter_mut().for_each(|fix| fix.is_smallest = fix.edits.len() == fewest);
    let stop = ended.err().or(skipped.filter(|_| fixes.is_empty()));
    Repairs { verdict, limit: stop.map(Limit::from), fixes }
}

/// Lower is better. A level that could not be won had no required keys, so its doors stand in.
fn rank<L>(fix: &Fix<L>, before: &Report<u64>) -> impl Ord + use<L> {
    let old_steps = before.route;
    let change = fix.steps.map_or(u64::MAX, |steps| old_steps.map_or(0, |old| old.abs_diff(steps)));
    let required = fix.required_keys.as_ref().filter(|_| old_steps.is_none()).map(Vec::len);
    (
        fix.edits.len(),
        fix.freed_keys.len(),
        Reverse(required),
        fix.warnings,
        change,
        actions(fix),
        Reverse(fix.steps),
    )
}

fn actions<L>(fix: &Fix<L>) -> Vec<EditAction> {
    let mut actions: Vec<EditAction> = fix.edits.iter().map(|edit| edit.action).collect();
    actions.sort_unstable();
    actions
}

struct Search<'a, L> {
    before: &'a Draft<L>,
    /// The best for each set of actions.
    fixes: Vec<Fix<L>>,
    /// The limit that kept some edited level from a verdict.
    skipped: Option<Stop>,
    tried_every_edit: bool,
    tick: &'a mut dyn FnMut(),
}

impl<L: Editable> Search<'_, L> {
    fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut singles = self.before.candidates(budget)?.peekable();
        let mut try_singles = |search: &mut Self, budget: &mut Budget| {
            let stage = |budget: &mut Budget| {
                while let Some(edit) = singles.peek() {
                    search.judge(search.before, edit, budget)?;
                    singles.next();
                }
                search.tried_every_edit = search.skipped.is_none();
                Ok(())
            };
            Ok::<_, Stop>(budget.attempt(STAGE, stage)?.is_some())
        };
        let mut is_done = try_singles(self, budget)?;
        // Trying the rest of a large level's edits takes long, so a longer repair comes first.
        let mut drafts = Vec::new();
        for length in [2, 3] {
            if self.fixes.is_empty() {
                let shorter = if length == 2 { std::slice::from_ref(self.before) } else { &drafts };
                drafts = openings(shorter, STAGE, self.tick, budget)?;
                drafts.iter().try_for_each(|draft| self.complete(draft, budget))?;
            }
        }
        while !is_done && self.fixes.iter().all(|fix| fix.edits.len() > 1) {
            is_done = try_singles(self, budget)?;
        }
        Ok(())
    }

    /// Tries last edits for a draft, as far as its share of a stage goes.
    fn complete(&mut self, draft: &Draft<L>, budget: &mut Budget) -> Result<(), Stop> {
        let stage = |budget: &mut Budget| {
            draft.candidates(budget)?.try_for_each(|edit| self.judge(draft, &edit, budget))
        };
        budget.attempt(STAGE / OPENINGS_KEPT as u64, stage).map(drop)
    }

    /// Keeps the draft with this last edit if that is a repair, and the best with its actions.
    fn judge(&mut self, draft: &Draft<L>, edit: &Edit, budget: &mut Budget) -> Result<(), Stop> {
        (self.tick)();
        let Some(level) = draft.edited(edit, budget)? else { return Ok(()) };
        let work = VERDICT + PER_CELL * level.size() as u64;
        match budget.rationed(work, |budget| level.verdict(budget)) {
            Ok(Verdict::Ok) => {}
            Ok(_) => return Ok(()),
            Err(limit) => {
                // The stage's own ration, the deadline or a cancel ends more than this edit.
                budget.check_limits()?;
                self.skipped = Some(limit);
                return Ok(());
            }
        }
        let Report { route, required_keys, findings, .. } = report(&level, REPORT, budget);
        // A level that is won before the first move has lost its goal.
        if route == Some(0) {
            return Ok(());
        }
        let was_required = self.before.report.required_keys.iter().flatten();
        let is_freed =
            |kind: &&String| required_keys.as_ref().is_some_and(|now| !now.contains(kind));
        let fix = Fix {
            edits: [&draft.edits[..], std::slice::from_ref(edit)].concat(),
            level,
            steps: route,
            is_smallest: false,
            freed_keys: was_required.filter(is_freed).cloned().collect(),
            required_keys,
            warnings: findings.len(),
        };
        match self.fixes.iter_mut().find(|known| actions(known) == actions(&fix)) {
            Some(known) if rank(&fix, &self.before.report) < rank(known, &self.before.report) => {
                *known = fix
            }
            Some(_) => {}
            None => self.fixes.push(fix),
        }
        Ok(())
    }
}
