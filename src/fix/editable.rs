//! What the search for repairs needs of a level, be it a grid or a room graph.

use std::collections::VecDeque;

use super::edit::{Edit, EditAction};
use crate::base::{Budget, Stop};
use crate::{Finding, Report, Verdict};

pub(crate) type Edits<'a> = Box<dyn Iterator<Item = Edit> + 'a>;

pub(crate) trait Editable: Clone {
    /// Its cells, or its rooms and passages.
    fn size(&self) -> usize;

    fn verdict(&self, budget: &mut Budget) -> Result<Verdict, Stop>;

    /// With the steps of each route in place of it.
    fn report(&self, budget: &mut Budget) -> Report<u64>;

    /// How many places that these edits did not touch may be in reach.
    fn reach(&self, edits: &[Edit], budget: &mut Budget) -> Result<usize, Stop>;

    /// Every edit that it allows. Those of each action begin with the nearest to the errors.
    fn candidates(&self, errors: &[&Finding], budget: &mut Budget) -> Result<Edits<'_>, Stop>;

    /// `None` if the edit is not allowed after all.
    fn with(&self, edit: &Edit) -> Option<Self>;
}

/// One edit of each action in turn.
pub(super) fn by_turns<'a>(of: impl FnMut(EditAction) -> Edits<'a>) -> Edits<'a> {
    let mut turns: VecDeque<Edits> = EditAction::ALL.map(of).into();
    Box::new(std::iter::from_fn(move || {
        loop {
            let mut edits = turns.pop_front()?;
            if let Some(edit) = edits.next() {
                turns.push_back(edits);
                return Some(edit);
            }
        }
    }))
}
