//! The first edits of a longer repair.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::candidates::{Role, Scope, candidates, neighbours};
use super::change::Change;
use super::editable::{Editable, has};
use crate::base::{Budget, Stop};
use crate::check::check_within;
use crate::prove::spaces::RelaxedPlay;
use crate::task::Cell;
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
pub(super) fn report<L: Editable>(level: &L, work: u64, budget: &mut Budget) -> Report<L::Route> {
    budget.rationed(work + PER_CELL * level.size() as u64, |budget| check_within(level, budget))
}

/// A level with some edits made.
pub(super) struct Draft<L: Editable> {
    pub level: L,
    pub changes: Vec<Change>,
    pub report: Report<L::Route>,
    /// The places of its errors.
    pub marked: Vec<Cell>,
    /// If it cannot be won: the fewest walls between the start and the first of those, in order.
    pub walls: Vec<Cell>,
    /// Then also how many places that are not edited may be in reach.
    reach: usize,
}

impl<L: Editable> Draft<L> {
    pub fn new(level: L, changes: Vec<Change>, work: u64, budget: &mut Budget) -> Self {
        let report = report(&level, work, budget);
        let marked = errors(&report).flat_map(|error| level.places(error)).collect();
        let mut draft = Self { level, changes, report, marked, walls: Vec::new(), reach: 0 };
        if draft.report.verdict == Verdict::Unsolvable {
            // It only ranks drafts, and a limit that it meets is met again by the next step.
            _ = budget.scope(|budget| draft.survey(budget));
        }
        draft
    }

    fn survey(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (level, task) = (&self.level, &self.level.compile(budget)?);
        let start = task.without_tricks(&task.start);
        let mut is_reached = RelaxedPlay::roughly(task, &start, &[], &[], budget)?.is_reached;
        if let Some(&target) = self.marked.first().filter(|&&it| !is_reached[it]) {
            // From the target, with walls last, until the flood is met.
            let mut came_from = budget.filled(None, is_reached.len())?;
            let mut queue = VecDeque::from([(target, target)]);
            let is_wall = |place| has(&level.things(place), "wall");
            while let Some((place, from)) = queue.pop_front() {
                budget.work(8)?;
                if came_from[place].is_some() {
                    continue;
                }
                came_from[place] = Some(from);
                if is_reached[place] {
                    let way = std::iter::successors(Some(place), |&it| {
                        came_from[it].filter(|_| it != target)
                    });
                    self.walls = way.filter(|&it| is_wall(it)).collect();
                    break;
                }
                for next in
                    neighbours(level, task, place).into_iter().filter(|&it| came_from[it].is_none())
                {
                    if is_wall(next) {
                        queue.push_back((next, place))
                    } else {
                        queue.push_front((next, place))
                    }
                }
            }
        }
        self.changes.iter().flat_map(|it| &it.places).for_each(|&place| is_reached[place] = false);
        self.reach = is_reached.into_iter().filter(|&is| is).count();
        Ok(())
    }

    /// Its level with one more edit.
    pub fn edited(&self, change: &Change, budget: &mut Budget) -> Result<Option<L>, Stop> {
        budget.work(WORK_PER_EDIT + self.level.size())?;
        Ok(change.made_in(&self.level))
    }

    pub fn after(&self, change: Change, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let Some(level) = self.edited(&change, budget)? else { return Ok(None) };
        Ok(Some(Self::new(level, [&self.changes[..], &[change]].concat(), REPORT, budget)))
    }

    /// Each by its code and its first place.
    fn errors(&self) -> Vec<impl PartialEq> {
        let errors = errors(&self.report);
        errors
            .map(|it| (it.code, it.cells.first(), it.rooms.first(), it.passages.first()))
            .collect()
    }

    /// Whether it may be nearer to a repair than the draft that it was made from.
    fn advances_on(&self, before: &Self) -> bool {
        let is_no_worse = self.report.verdict == Verdict::SoftLock
            || self.report.verdict == before.report.verdict;
        let is_more_open = self.reach > before.reach || self.walls.len() < before.walls.len();
        is_no_worse && (self.errors() != before.errors() || is_more_open)
    }

    fn is_like(&self, other: &Self) -> bool {
        let action = |draft: &Self| draft.changes.last().map(|change| change.action);
        (self.errors(), self.reach, self.walls.len(), action(self))
            == (other.errors(), other.reach, other.walls.len(), action(other))
    }
}

fn errors<R>(report: &Report<R>) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.severity == Severity::Error)
}

/// The most promising drafts with one more edit, found with about so much work.
pub(super) fn openings<L: Editable>(
    drafts: &[Draft<L>],
    scope: Scope,
    work: u64,
    tick: &mut dyn FnMut(),
    budget: &mut Budget,
) -> Result<Vec<Draft<L>>, Stop> {
    let mut longer: Vec<Draft<L>> = Vec::new();
    for draft in drafts {
        let look = |budget: &mut Budget| {
            for change in candidates(draft, scope, Role::Choice, budget)?.take(OPENINGS_TRIED) {
                tick();
                let Some(next) = draft.after(change, budget)? else { continue };
                if next.advances_on(draft) && !longer.iter().any(|other| other.is_like(&next)) {
                    longer.push(next);
                }
                // Winnable first, then with fewer errors, then more open, then harder to lose.
                longer.sort_by_key(|it| {
                    let is_unsolvable = it.report.verdict != Verdict::SoftLock;
                    let loss = it.report.soft_lock.as_ref().map(L::steps);
                    (is_unsolvable, it.errors().len(), it.walls.len(), Reverse((it.reach, loss)))
                });
                longer.truncate(OPENINGS_KEPT);
            }
            Ok(())
        };
        budget.attempt(work / drafts.len() as u64, look)?;
    }
    Ok(longer)
}
