//! A level as its maker wrote it, be it a grid or a room graph: places that hold things.
//!
//! Findings, repairs and deals are written once, against this. A place is a cell of the level's task.

use std::collections::{BTreeMap, BTreeSet};

use super::prover::Prover;
use super::{Finding, FindingCode};
use crate::base::{Budget, Error, Stop};
use crate::maze::{Condition, Position, Thing};
use crate::task::{AnyMove, Cell, Task};

pub(crate) trait Design: Clone + Sync {
    type Route: Clone + Send;

    /// The work of copying or compiling it.
    fn size(&self) -> usize;

    /// The work that each part of its report gets at first.
    fn effort(&self) -> u64 {
        super::EFFORT
    }

    /// In order. Those of bare floor or wall may be left out.
    fn furnished(&self) -> impl Iterator<Item = Cell>;

    /// A passage also has `one_way` and `trick` as things.
    fn things(&self, place: Cell) -> Vec<Thing>;

    /// The place and the name of each thing with this word, in order.
    fn named(&self, word: &'static str) -> Vec<(Cell, &str)>;

    /// The kinds of its keys, or of its doors.
    fn kinds(&self, word: &'static str) -> BTreeSet<&str> {
        self.named(word).into_iter().map(|thing| thing.1).collect()
    }

    /// Those of `win`, the gates and all else.
    fn conditions(&self) -> impl Iterator<Item = &Condition>;

    fn holds(&self, kind: &str) -> bool;

    /// Whether the goal asks for a key of every kind.
    fn wants_keys(&self) -> bool;

    /// With other things in these places, unless that is no level.
    fn with(&self, changes: &BTreeMap<Cell, Vec<Thing>>) -> Option<Self>;

    fn ease(&mut self, easing: &Easing);

    fn compile(&self, budget: &mut Budget) -> Result<Task, Stop>;

    /// Gives a job the level with its goal and its breaks settled, and the engine that takes it.
    fn prove<T>(
        &self,
        budget: &mut Budget,
        job: impl FnOnce(&Self, &mut dyn Prover<Self>, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop>;

    fn can_win(&self, budget: &mut Budget) -> Result<bool, Stop> {
        self.prove(budget, |_, prover, budget| prover.can_win_without(&[], budget))
    }

    fn moves(&self, route: &Self::Route) -> impl Iterator<Item = AnyMove>;

    fn route(&self, moves: &[AnyMove]) -> Self::Route;

    fn steps(route: &Self::Route) -> u64;

    /// Some places as the API has them: cells, or else rooms and passages.
    fn locate(&self, places: &[Cell]) -> (Vec<Position>, Vec<usize>, Vec<usize>);

    /// The reverse, for a finding.
    fn places(&self, finding: &Finding) -> Vec<Cell>;

    fn start(&self) -> Cell;

    /// The room of that name, or the cell at `ROW,COLUMN`.
    fn find(&self, name: &str) -> Result<Cell, Error>;

    /// In order: the cells with nothing in them, or the rooms in which one can stay.
    fn floor(&self) -> Vec<Cell>;

    /// A finding about these places, or with none about the start.
    fn finding(&self, code: FindingCode, message: String, places: &[Cell]) -> Finding {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut places = Vec::from_iter(places.iter().copied().filter(|&place| seen.insert(place)));
        places.extend(places.is_empty().then(|| self.start()));
        let (cells, rooms, passages) = self.locate(&places);
        Finding { cells, rooms, passages, ..Finding::new(code, message) }
    }

    /// In quotes. A grid's cells have none.
    fn name(&self, _place: Cell) -> String {
        String::new()
    }
}

/// A change to a level's rules, in the player's favour.
#[derive(Clone, PartialEq)]
pub(crate) enum Easing {
    /// So many more keys of a kind at the start.
    Hold(String, usize),
    /// Keys of this kind are never used up.
    Keep(String),
    EndlessBreaks,
    NoWinCondition,
}
