//! The first edits of a longer repair.

use std::cmp::Reverse;

use super::edit::Edit;
use super::editable::{Editable, Edits};
use crate::base::{Budget, Stop};
use crate::{Finding, Report, Severity, Verdict};

/// The work of one edited level's report, beyond so much for each cell.
pub(super) const REPORT: u64 = 1 << 21;
pub(super) const PER_CELL: u64 = 128;
/// The work of making an edit and setting up its check, beyond one for each cell.
const WORK_PER_EDIT: usize = 1 << 12;
/// How many next edits of a draft are looked at, and how many are followed up in all.
const OPENINGS_TRIED: usize = 240;
pub(super) const OPENINGS_KEPT: usize = 10;

/// As much of a level's report as a ration gives.
pub(super) fn report(level: &impl Editable, work: u64, budget: &mut Budget) -> Report<u64> {
    let work = work + PER_CELL * level.size() as u64;
    budget.rationed(work, |budget| level.report(budget))
}

/// A level with some edits made.
pub(super) struct Draft<L> {
    pub level: L,
    pub edits: Vec<Edit>,
    pub report: Report<u64>,
    /// How many cells that are not edited may be in reach, if it cannot be won.
    reach: usize,
}

impl<L: Editable> Draft<L> {
    pub fn new(level: L, edits: Vec<Edit>, work: u64, budget: &mut Budget) -> Self {
        let report = report(&level, work, budget);
        // It only ranks drafts, and a limit that it meets is met again by the next step.
        let reach = if report.verdict == Verdict::Unsolvable {
            budget.scope(|budget| level.reach(&edits, budget)).unwrap_or(0)
        } else {
            0
        };
        Self { level, edits, report, reach }
    }

    /// Its level with one more edit, unless that touches an edited cell.
    pub fn edited(&self, edit: &Edit, budget: &mut Budget) -> Result<Option<L>, Stop> {
        budget.work(WORK_PER_EDIT + self.level.size())?;
        let is_fresh = !self.edits.iter().any(|earlier| earlier.touches(edit));
        Ok(is_fresh.then(|| self.level.with(edit)).flatten())
    }

    pub fn candidates(&self, budget: &mut Budget) -> Result<Edits<'_>, Stop> {
        self.level.candidates(&Vec::from_iter(self.error_findings()), budget)
    }

    fn error_findings(&self) -> impl Iterator<Item = &Finding> {
        self.report.findings.iter().filter(|finding| finding.severity == Severity::Error)
    }

    /// Each by its code and its first place.
    fn errors(&self) -> Vec<impl PartialEq> {
        let errors = self.error_findings();
        errors
            .map(|it| (it.code, it.cells.first(), it.rooms.first(), it.passages.first()))
            .collect()
    }

    /// Whether it may be nearer to a repair than the draft that it was made from.
    fn advances_on(&self, before: &Self) -> bool {
        let is_no_worse = self.report.verdict == Verdict::SoftLock
            || self.report.verdict == before.report.verdict;
        is_no_worse && (self.errors() != before.errors() || self.reach > before.reach)
    }

    fn is_like(&self, other: &Self) -> bool {
        let action = |draft: &Self| draft.edits.last().map(|edit| edit.action);
        (self.errors(), self.reach, action(self)) == (other.errors(), other.reach, action(other))
    }
}

/// The most promising drafts with one more edit, found with about so much work.
pub(super) fn openings<L: Editable>(
    drafts: &[Draft<L>],
    work: u64,
    tick: &mut dyn FnMut(),
    budget: &mut Budget,
) -> Result<Vec<Draft<L>>, Stop> {
    let mut longer: Vec<Draft<L>> = Vec::new();
    for draft in drafts {
        let look = |budget: &mut Budget| {
            for edit in draft.candidates(budget)?.take(OPENINGS_TRIED) {
                tick();
                let Some(level) = draft.edited(&edit, budget)? else { continue };
                let next = Draft::new(level, [&draft.edits[..], &[edit]].concat(), REPORT, budget);
                if next.advances_on(draft) && !longer.iter().any(|other| other.is_like(&next)) {
                    longer.push(next);
                }
                // Winnable first, then with fewer errors, then more open, then harder to lose.
                longer.sort_by_key(|it| {
                    let loss = it.report.soft_lock;
                    (
                        it.report.verdict != Verdict::SoftLock,
                        it.errors().len(),
                        Reverse((it.reach, loss)),
                    )
                });
                longer.truncate(OPENINGS_KEPT);
            }
            Ok(())
        };
        budget.attempt(work / drafts.len() as u64, look)?;
    }
    Ok(longer)
}
