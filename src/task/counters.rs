//! What play counts by name: keys, switches and plates. Conditions are judged on these.

use std::fmt;

use super::{Cell, Field, Formula, Sensor, State, Test};

/// An index into [`Counters::all`]. That of a maze's kind of key is the kind's own number.
pub(crate) type CounterId = usize;

/// The least and the most that a number can be.
type Range = [u64; 2];

/// What a name in a condition can stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    #[default]
    Kind,
    Switch,
    Plate,
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["a kind of key", "a switch", "a plate"][*self as usize])
    }
}

/// Its count is what was held, plus what was gained, less what was spent, plus the plates pressed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counter {
    pub name: String,
    pub sort: Sort,
    pub held: u64,
    /// Key tiles taken, or 1 for a switch that is on.
    pub gained: Field,
    pub spent: Field,
    /// Some operator costs keys of it.
    pub is_spent: bool,
    pub plates: Vec<(Cell, Sensor)>,
    /// `all` holds once this many are gained or pressed.
    pub total: u64,
    /// False for a kind of which only the first key matters. Then `gained` stops at 1.
    pub counts_tiles: bool,
    /// The supposition behind required keys: its doors are shut, it counts 0, and `all` of it fails.
    pub is_shut: Field,
}

/// The counters, and the places of what can press a plate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counters {
    pub all: Vec<Counter>,
    pub walkers: Vec<Field>,
    /// A flag for each cell, if the level has crates.
    pub crates: Field,
}

impl Counters {
    #[inline]
    pub fn walker(&self, state: &State, walker: usize) -> Cell {
        state.get(self.walkers[walker]) as Cell
    }

    pub fn has_walker(&self, state: &State, cell: Cell) -> bool {
        self.walkers.iter().any(|&walker| state.get(walker) as Cell == cell)
    }

    #[inline]
    pub fn has_crate(&self, state: &State, cell: Cell) -> bool {
        self.crates.exists() && state.has(self.crates.flag(cell))
    }

    /// Tiles taken or plates pressed.
    #[inline]
    pub fn gained(&self, state: &State, id: CounterId) -> u64 {
        let is_pressed = |&&(cell, sensor): &&(Cell, Sensor)| {
            (sensor.crates && self.has_crate(state, cell))
                || (sensor.walkers && self.has_walker(state, cell))
        };
        state.get(self.all[id].gained)
            + self.all[id].plates.iter().filter(is_pressed).count() as u64
    }

    #[inline]
    pub fn count(&self, state: &State, id: CounterId) -> u64 {
        let counter = &self.all[id];
        if self.is_shut(state, id) {
            0
        } else {
            counter.held + self.gained(state, id) - state.get(counter.spent)
        }
    }

    pub fn holds(&self, state: &State, condition: &Formula<CounterId>) -> bool {
        if let &Formula::Test(Test::AtLeast(id, least)) = condition {
            return self.count(state, id) >= least;
        }
        self.can_hold(
            state,
            condition,
            |id| [self.count(state, id); 2],
            |id| [self.gained(state, id); 2],
        )
    }

    /// Whether it can hold while each count, and each number gained, lies in some range.
    #[inline]
    pub fn can_hold(
        &self,
        state: &State,
        condition: &Formula<CounterId>,
        count: impl Fn(CounterId) -> Range,
        gained: impl Fn(CounterId) -> Range,
    ) -> bool {
        condition.can_be(true, &|test, wanted| {
            // The most that a number can be is what makes a test true, and the least false.
            let is_full = |id: CounterId| gained(id)[usize::from(wanted)] >= self.all[id].total;
            wanted
                == match *test {
                    Test::AtLeast(id, least) if self.is_shut(state, id) => least == 0,
                    Test::AtLeast(id, least) => count(id)[usize::from(wanted)] >= least,
                    Test::All(id) => !self.is_shut(state, id) && is_full(id),
                    Test::AllKeys => self.kinds().all(is_full),
                }
        })
    }

    #[inline]
    fn is_shut(&self, state: &State, id: CounterId) -> bool {
        state.has(self.all[id].is_shut)
    }

    pub fn spell(&self, condition: &Formula<CounterId>) -> String {
        condition.renamed(&mut |&id| self.all[id].name.clone()).to_string()
    }

    /// The counters that a test asks about.
    pub fn named_in(&self, test: &Test<CounterId>) -> Vec<CounterId> {
        test.name().map_or_else(|| self.kinds().collect(), |&id| vec![id])
    }

    pub fn kinds(&self) -> impl Iterator<Item = CounterId> + Clone + '_ {
        (0..self.all.len()).filter(|&id| self.all[id].sort == Sort::Kind)
    }
}
