//! A level before and after its best repair.

use super::outcome::{Outcome, sentence};
use crate::base::Budget;
use crate::fix::fix_within;
use crate::maze::Cell;
use crate::{EditAction, Level, Repairs, Verdict};

/// The work for each of the two routes, so that they leave the repair its time.
const EFFORT: u64 = 1 << 28;

/// What is wrong with the level; and if a repair is found, the level that it gives and its solution.
pub(super) fn before_and_after(level: &Level, budget: &mut Budget) -> Vec<(Level, Outcome)> {
    let mut before = budget.rationed(EFFORT, |budget| Outcome::soft_lock(level, budget));
    let repairs = fix_within(level, EditAction::ALL, &mut || {}, budget);
    let Some(fix) = repairs.fixes.first() else {
        return vec![(level.clone(), before.unrepaired(&repairs))];
    };
    let solve = |budget: &mut Budget| Outcome::solution(&fix.level, budget);
    let mut after = budget.in_overtime(|budget| budget.rationed(EFFORT, solve));
    let edited = fix.edits.iter().flat_map(|it| &it.cells).map(|&at| level.maze.cell(at));
    let edits = fix.edits.iter().map(|edit| edit.spell_in_brief());
    Outcome::compare([&mut before, &mut after], edited.collect(), edits.collect());
    let after = after.cut_short("There may be a better repair", repairs.limit);
    vec![(level.clone(), before), (fix.level.clone(), after)]
}

impl Outcome {
    pub fn unrepaired<L>(mut self, repairs: &Repairs<L>) -> Self {
        self.is_unknown = repairs.limit.is_some();
        match (repairs.limit, repairs.verdict) {
            (Some(_), _) => self.cut_short("Whether there is a repair is unknown", repairs.limit),
            (None, Verdict::Ok) => self.noting("There is nothing to repair."),
            (None, _) => self.noting("No repair was found."),
        }
    }

    /// Makes them those before and after some edits.
    pub fn compare([before, after]: [&mut Self; 2], edited: Vec<Cell>, edits: Vec<String>) {
        for (outcome, headline) in
            [(before, "Before the repair"), (&mut *after, "After the repair")]
        {
            let finding = std::mem::replace(&mut outcome.headline, headline.to_owned());
            outcome.notes.insert(0, finding + ".");
            (outcome.edited, outcome.is_unknown) = (edited.clone(), false);
        }
        let proof = "However it is then played, the level can be won.";
        after.notes.insert(0, format!("{} {proof}", sentence(&edits.join(", then "))));
    }
}
