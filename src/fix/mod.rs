//! Repairs, each proved by checking the level that it gives.
//!
//! Every single edit is tried, so one is found if one is enough. Longer repairs first begin with the
//! few edits that best change what the findings say. Then, as far as a ration goes, every pair is
//! tried and every three, less those that [`candidates`] proves needless. A repair is called
//! smallest only once all shorter ones have been tried.

mod candidates;
mod change;
mod draft;
mod edit;
mod editable;
mod footings;
mod pointless;
mod shuffle;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use edit::{Edit, EditAction};
use rustc_hash::FxHashSet;
pub use shuffle::shuffle;

use crate::base::{Budget, Stop};
use crate::check::verdict_within;
use crate::{Level, Limit, Limits, Report, RoomGraph, Verdict};
use candidates::{Role, Scope, candidates};
use change::Change;
use draft::{Draft, OPENINGS_KEPT, PER_CELL, REPORT, openings, report};
pub(crate) use editable::Editable;
use pointless::pointless;

/// The work of a look for better repairs, and of each stage of the look for any.
const STAGE: u64 = 1 << 27;
/// The work of one edited level's verdict, beyond so much for each cell.
const VERDICT: u64 = 1 << 25;
/// With more single edits than this, there is no hope of trying every pair.
const FEW_EDITS: usize = 2000;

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
    /// Every repair of up to so many edits was tried.
    pub(crate) tried_up_to: usize,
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
    /// The kinds of key that it leaves pointless: the level can then be won without them.
    pub pointless_keys: Vec<String>,
    /// Likewise.
    pub pointless_switches: Vec<String>,
    /// The kinds that were required and no longer are.
    pub(crate) freed_keys: Vec<String>,
    warnings: usize,
}

/// Finds up to three repairs, each proved to make a level sound.
///
/// Fewer edits are better; then leaving no key or lever pointless; then a route near the old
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
    fix_with(level, EditAction::ALL, limits)
}

/// [`fix`] with only these sorts of edit.
pub fn fix_with(level: &Level, actions: &[EditAction], limits: &Limits) -> Repairs {
    fix_within(level, actions, &mut || {}, &mut Budget::new(limits))
}

impl RoomGraph {
    /// As [`fix`] for a grid.
    pub fn fix(&self, limits: &Limits) -> Repairs<Self> {
        self.fix_with(EditAction::ALL, limits)
    }

    /// As [`fix_with`] for a grid.
    pub fn fix_with(&self, actions: &[EditAction], limits: &Limits) -> Repairs<Self> {
        fix_within(self, actions, &mut || {}, &mut Budget::new(limits))
    }
}

/// [`fix_with`] as one phase of a larger job. `tick` is called for each edited level that is judged.
pub(crate) fn fix_within<L: Editable>(
    level: &L,
    actions: &[EditAction],
    tick: &mut dyn FnMut(),
    budget: &mut Budget,
) -> Repairs<L> {
    let none = |verdict, limit| Repairs { verdict, fixes: Vec::new(), limit, tried_up_to: 0 };
    let verdict = match verdict_within(level, budget) {
        Ok(Verdict::Ok) => return none(Verdict::Ok, None),
        Ok(verdict) => verdict,
        Err(limit) => return none(Verdict::Unknown, Some(limit.into())),
    };
    let before = &Draft::new(level.clone(), Vec::new(), 8 * REPORT, budget);
    let idle =
        budget.rationed(STAGE, |it| pointless(level, &before.report, it)).unwrap_or_default();
    let scope = Scope { actions, has_spots: !level.named("spot").is_empty() };
    let mut search =
        Search { before, idle, scope, fixes: Vec::new(), skipped: None, tried_up_to: 0, tick };
    let ended = budget.scope(|budget| search.run(budget));
    let Search { mut fixes, skipped, tried_up_to, .. } = search;
    fixes.sort_by_key(|fix| rank(fix, before));
    fixes.truncate(3);
    let fewest = fixes.first().map_or(0, |best| best.edits.len());
    fixes.retain(|fix| fix.edits.len() == fewest);
    fixes.iter_mut().for_each(|fix| fix.is_smallest = fewest <= tried_up_to + 1);
    let stop = ended.err().or(skipped.filter(|_| fixes.is_empty()));
    Repairs { verdict, limit: stop.map(Limit::from), fixes, tried_up_to }
}

/// Lower is better. A level that could not be won had no required keys, so its doors stand in.
fn rank<L: Editable>(fix: &Fix<L>, before: &Draft<L>) -> impl Ord + use<L> {
    let old_steps = before.report.route.as_ref().map(L::steps);
    let change = fix.steps.map_or(u64::MAX, |steps| old_steps.map_or(0, |old| old.abs_diff(steps)));
    let required = fix.required_keys.as_ref().filter(|_| old_steps.is_none()).map(Vec::len);
    (
        fix.edits.len(),
        fix.pointless_keys.len() + fix.pointless_switches.len(),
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

struct Search<'a, L: Editable> {
    before: &'a Draft<L>,
    /// The kinds and the switches that were pointless already.
    idle: [BTreeSet<String>; 2],
    scope: Scope<'a>,
    /// The best for each set of actions.
    fixes: Vec<Fix<L>>,
    /// The limit that kept some edited level from a verdict.
    skipped: Option<Stop>,
    tried_up_to: usize,
    tick: &'a mut dyn FnMut(),
}

impl<L: Editable> Search<'_, L> {
    fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut singles =
            candidates(self.before, self.scope, Role::Choice, budget)?.enumerate().peekable();
        let mut is_small = true;
        let mut try_singles = |search: &mut Self, budget: &mut Budget| {
            let stage = |budget: &mut Budget| {
                while let Some((number, change)) = singles.peek() {
                    is_small = *number < FEW_EDITS;
                    search.judge(search.before, change, budget)?;
                    singles.next();
                }
                search.tried_up_to = usize::from(search.skipped.is_none());
                Ok(is_small)
            };
            budget.attempt(STAGE, stage)
        };
        let mut all_singles = try_singles(self, budget)?;
        // Trying the rest of a large level's edits takes long, so a longer repair comes first.
        let mut drafts = Vec::new();
        for length in [2, 3] {
            if !self.fixes.is_empty() {
                break;
            }
            let shorter = if length == 2 { std::slice::from_ref(self.before) } else { &drafts };
            drafts = openings(shorter, self.scope, STAGE, self.tick, budget)?;
            for draft in &drafts {
                budget.attempt(STAGE / OPENINGS_KEPT as u64, |it| {
                    self.complete(draft, Role::Choice, it)
                })?;
            }
            if all_singles == Some(true) && self.tried_up_to + 1 == length {
                let work = if self.fixes.is_empty() { 4 * STAGE } else { STAGE };
                let all = |it: &mut Budget| {
                    self.try_all(self.before, length, &mut Default::default(), it)
                };
                if budget.attempt(work, all)?.is_some() && self.skipped.is_none() {
                    self.tried_up_to = length;
                }
            }
        }
        while all_singles.is_none() && self.fixes.iter().all(|fix| fix.edits.len() > 1) {
            all_singles = try_singles(self, budget)?;
        }
        Ok(())
    }

    /// Tries every last edit for a draft.
    fn complete(&mut self, draft: &Draft<L>, role: Role, budget: &mut Budget) -> Result<(), Stop> {
        candidates(draft, self.scope, role, budget)?
            .try_for_each(|it| self.judge(draft, &it, budget))
    }

    /// Tries every repair of so many edits that begins with a draft. `seen` has the drafts so far.
    fn try_all(
        &mut self,
        draft: &Draft<L>,
        length: usize,
        seen: &mut FxHashSet<Vec<Change>>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if draft.changes.len() + 1 == length {
            return budget.scope(|budget| self.complete(draft, Role::Last, budget));
        }
        for change in candidates(draft, self.scope, Role::Next, budget)? {
            let mut changes = [&draft.changes[..], std::slice::from_ref(&change)].concat();
            changes.sort_by(|one, other| {
                (one.action, &one.places).cmp(&(other.action, &other.places))
            });
            if seen.insert(changes)
                && let Some(next) = draft.after(change, budget)?
            {
                budget.scope(|budget| self.try_all(&next, length, seen, budget))?;
            }
        }
        Ok(())
    }

    /// Keeps the draft with this last edit if that is a repair, and the best with its actions.
    fn judge(
        &mut self,
        draft: &Draft<L>,
        change: &Change,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        (self.tick)();
        let Some(level) = draft.edited(change, budget)? else { return Ok(()) };
        let work = VERDICT + PER_CELL * level.size() as u64;
        match budget.rationed(work, |budget| verdict_within(&level, budget)) {
            Ok(Verdict::Ok) => {}
            Ok(_) => return Ok(()),
            Err(limit) => {
                // The stage's own ration, the deadline or a cancel ends more than this edit.
                budget.check_limits()?;
                self.skipped = Some(limit);
                return Ok(());
            }
        }
        let report = report(&level, REPORT, budget);
        let steps = report.route.as_ref().map(L::steps);
        // A level that is won before the first move has lost its goal.
        if steps == Some(0) {
            return Ok(());
        }
        let idle = budget.rationed(work, |budget| pointless(&level, &report, budget));
        // A repair that was cut short would rank too well.
        if budget.check_limits().is_err() && !self.fixes.is_empty() {
            return budget.check_limits();
        }
        let idle = idle.unwrap_or_default();
        let [pointless_keys, pointless_switches] =
            [0, 1].map(|sort| idle[sort].difference(&self.idle[sort]).cloned().collect());
        let Report { required_keys, findings, .. } = report;
        let was_required = self.before.report.required_keys.iter().flatten();
        let is_freed =
            |kind: &&String| required_keys.as_ref().is_some_and(|now| !now.contains(kind));
        let fix = Fix {
            edits: draft.changes.iter().chain([change]).map(|it| it.edit(&level)).collect(),
            level,
            steps,
            is_smallest: false,
            pointless_keys,
            pointless_switches,
            freed_keys: was_required.filter(is_freed).cloned().collect(),
            required_keys,
            warnings: findings.len(),
        };
        match self.fixes.iter_mut().find(|known| actions(known) == actions(&fix)) {
            Some(known) if rank(&fix, self.before) < rank(known, self.before) => *known = fix,
            Some(_) => {}
            None => self.fixes.push(fix),
        }
        Ok(())
    }
}
