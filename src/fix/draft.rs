//! The first edits of a longer repair.

use std::cmp::Reverse;

use super::candidates::candidates;
use super::edit::Edit;
use crate::base::{Budget, Stop};
use crate::check::check_within;
use crate::game::Game;
use crate::prove::spaces::RelaxedPlay;
use crate::{FindingCode, Level, Position, Report, Route, Severity, Verdict};

/// The work of one edited level's report, beyond so much for each cell.
pub(super) const REPORT: u64 = 1 << 21;
pub(super) const PER_CELL: u64 = 128;
/// The work of making an edit and setting up its check, beyond one for each cell.
const WORK_PER_EDIT: usize = 1 << 12;
/// How many next edits of a draft are looked at, and how many are followed up in all.
const OPENINGS_TRIED: usize = 240;
pub(super) const OPENINGS_KEPT: usize = 10;

/// As much of a level's report as a ration gives.
pub(super) fn report(level: &Level, work: u64, budget: &mut Budget) -> Report {
    let work = work + PER_CELL * level.maze.codes().len() as u64;
    budget.rationed(work, |budget| check_within(level, budget))
}

/// A level with some edits made.
pub(super) struct Draft {
    pub level: Level,
    pub edits: Vec<Edit>,
    pub report: Report,
    /// How many cells that are not edited may be in reach, if it cannot be won.
    reach: usize,
}

impl Draft {
    pub fn new(level: Level, edits: Vec<Edit>, work: u64, budget: &mut Budget) -> Self {
        let report = report(&level, work, budget);
        let reach = |budget: &mut Budget| {
            let game = Game::new(&level, budget)?;
            let mut cells = RelaxedPlay::new(&game, &game.start, budget)?.is_reached;
            edits
                .iter()
                .flat_map(|edit| &edit.cells)
                .for_each(|&at| cells[level.maze.cell(at)] = false);
            Ok::<_, Stop>(cells.into_iter().filter(|&is| is).count())
        };
        // It only ranks drafts, and a limit that it meets is met again by the next step.
        let reach = if report.verdict == Verdict::Unsolvable {
            budget.scope(reach).unwrap_or(0)
        } else {
            0
        };
        Self { level, edits, report, reach }
    }

    /// Its level with one more edit, unless that touches an edited cell.
    pub fn edited(&self, edit: &Edit, budget: &mut Budget) -> Result<Option<Level>, Stop> {
        budget.work(WORK_PER_EDIT + self.level.maze.codes().len())?;
        let is_fresh = |cell| !self.edits.iter().any(|earlier| earlier.cells.contains(cell));
        Ok(edit.cells.iter().all(is_fresh).then(|| edit.applied_to(&self.level)).flatten())
    }

    fn errors(&self) -> Vec<(FindingCode, Position)> {
        let errors = self.report.findings.iter().filter(|it| it.severity == Severity::Error);
        errors.map(|error| (error.code, error.cells[0])).collect()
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
pub(super) fn openings(
    drafts: &[Draft],
    work: u64,
    tick: &mut dyn FnMut(),
    budget: &mut Budget,
) -> Result<Vec<Draft>, Stop> {
    let mut longer: Vec<Draft> = Vec::new();
    for draft in drafts {
        let look = |budget: &mut Budget| {
            for edit in candidates(&draft.level, &draft.report, budget)?.take(OPENINGS_TRIED) {
                tick();
                let Some(level) = draft.edited(&edit, budget)? else { continue };
                let next = Draft::new(level, [&draft.edits[..], &[edit]].concat(), REPORT, budget);
                if next.advances_on(draft) && !longer.iter().any(|other| other.is_like(&next)) {
                    longer.push(next);
                }
                // Winnable first, then with fewer errors, then more open, then harder to lose.
                longer.sort_by_key(|it| {
                    let loss = it.report.soft_lock.as_ref().map(Route::steps);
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
