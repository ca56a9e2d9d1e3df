//! Lower bounds on the steps that a tour still needs.
//!
//! Each bounds an easier problem: all doors are open, and only the kinds known to be needed are
//! picked up. Walkers in components of the maze that never meet are bounded apart, and the bounds
//! are added. That the walkers wait for each other's keys only makes the true cost higher.

mod crossings;
mod prim;
mod spanning;
mod table;

use crossings::Crossings;
use spanning::{OneTree, Schedule, Spanning};
use table::Table;

use super::legs::Legs;
use super::problem::{Point, Problem};
use crate::base::{Budget, Stop};
use crate::classic::distances::FAR;
use crate::task::{Kinds, bits};

/// Up to this many kinds, the table is always the cheapest to make.
const KINDS_FOR_TABLE: u32 = 8;

/// The size of a table that is made before the search begins.
const TABLE_ENTRIES: usize = 1 << 22;
const MOST_TABLE_ENTRIES: usize = 1 << 24;
/// This many entries take a fraction of the time in which a tuned search expands one tour.
const ENTRIES_PER_EXPANSION: usize = 2048;

const FIRST_TUNING: Schedule =
    Schedule { rounds: 150, stride: 0.25, decay: 0.965, enough: u32::MAX };
const TUNING: Schedule = Schedule { rounds: 7, stride: 0.07, decay: 0.85, enough: u32::MAX };

/// The walkers of one connected component of the maze, and their share of the job.
struct Component {
    walkers: Vec<usize>,
    /// The needed kinds that lie nowhere else.
    kinds: Kinds,
    /// Every key of those kinds.
    keys: Vec<Point>,
    /// Set if the tour must end here.
    exit: Option<Point>,
}

enum Relaxation {
    Table(Table),
    Trees(Option<Crossings>, Option<Box<(Spanning, OneTree)>>),
}

/// A component's bound, and its value for the tour in focus.
struct Term {
    component: Component,
    relaxation: Relaxation,
    steps: u32,
}

/// Where a partial tour's penalties are kept. Until it is tuned, they are those of the one before.
#[derive(Clone, Copy, Default)]
pub(super) struct Penalties(u32);

pub(super) struct Bound {
    terms: Vec<Term>,
    /// For each walker, its index in `terms`.
    term_of: Vec<usize>,
    /// The sum of the terms' steps.
    steps: u32,
    /// Whether tuning can raise an estimate.
    pub is_tunable: bool,
    /// A second bound on the whole, of which the higher counts.
    table: Option<Table>,
    penalties: Vec<u16>,
}

impl Bound {
    pub fn new(problem: &Problem, legs: &Legs, budget: &mut Budget) -> Result<Self, Stop> {
        let mut bound = Self {
            terms: Vec::with_capacity(problem.walkers),
            term_of: vec![0; problem.walkers],
            steps: 0,
            is_tunable: false,
            table: None,
            penalties: Vec::new(),
        };
        for component in split(problem, legs) {
            let (kinds, keys) = (component.kinds.count_ones(), component.keys.len() as u32);
            // Trees are weak guides where there is a choice of keys, so the table goes further
            // there.
            let repeats = if kinds <= Table::most_kinds(legs.lower.width, TABLE_ENTRIES) {
                4 * keys > 5 * kinds
            } else {
                keys >= 2 * kinds
            };
            let relaxation = if component.walkers.len() == 1
                && (kinds <= KINDS_FOR_TABLE || repeats)
            {
                Relaxation::Table(Table::new(
                    problem,
                    &component,
                    &legs.lower,
                    TABLE_ENTRIES,
                    budget,
                )?)
            } else {
                let crossings = Crossings::new(problem, &component, &problem.bridges);
                let spanning =
                    Spanning::new(problem, &component, &legs.lower, crossings.as_ref(), budget)?;
                let mut spanning =
                    spanning.map(|spanning| Box::new((spanning, OneTree::default())));
                if let Some((spanning, tuned)) =
                    spanning.as_deref_mut().filter(|_| component.walkers.len() == 1)
                {
                    budget.work(FIRST_TUNING.rounds * 64)?;
                    spanning.tune(component.kinds, component.walkers[0], tuned, FIRST_TUNING);
                    tuned.store(component.kinds, &mut bound.penalties);
                    bound.is_tunable = true;
                }
                Relaxation::Trees(crossings, spanning)
            };
            component.walkers.iter().for_each(|&walker| bound.term_of[walker] = bound.terms.len());
            bound.terms.push(Term { component, relaxation, steps: 0 });
        }
        Ok(bound)
    }

    /// Adds a table for the rarer kinds, as large as a search of so many expansions deserves. It
    /// sees what trees miss where keys repeat: that a tour must leave by the copy that it came to.
    pub fn add_table(
        &mut self,
        problem: &Problem,
        legs: &Legs,
        expansions: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if let [Term { component, .. }] = &self.terms[..]
            && self.is_tunable
            && component.keys.len() > component.kinds.count_ones() as usize
            && let entries =
                expansions.saturating_mul(ENTRIES_PER_EXPANSION).min(MOST_TABLE_ENTRIES)
            && self.table.as_ref().is_none_or(|table| 2 * table.entries() <= entries)
        {
            match Table::new(problem, component, &legs.lower, entries, budget) {
                // The search may well finish in less memory without it.
                Err(Stop::MEMORY) => {}
                table => self.table = Some(table?),
            }
        }
        Ok(())
    }

    /// The table, if there is nothing else to the bound.
    #[inline]
    pub fn sole_table(&self) -> Option<&Table> {
        match &self.terms[..] {
            [Term { relaxation: Relaxation::Table(table), .. }] => Some(table),
            _ => None,
        }
    }

    #[inline]
    fn by_table(&self, found: Kinds, at: &[Point]) -> u32 {
        self.table.as_ref().map_or(0, |table| table.estimate(found, at[0]))
    }

    /// Estimates a tour with its penalties as they are, and gets ready for [`next`](Self::next).
    #[inline]
    pub fn focus(&mut self, found: Kinds, at: &[Point], penalties: Penalties) -> u32 {
        let mut penalties = self.penalties[penalties.0 as usize..].iter().copied();
        self.steps = 0;
        for term in &mut self.terms {
            term.steps = term.estimate(found, at, |spanning, tuned, component, _| {
                tuned.load(component.kinds, &mut penalties);
                spanning.tune(
                    component.kinds & !found,
                    at[component.walkers[0]],
                    tuned,
                    Schedule::NONE,
                )
            });
            self.steps = self.steps.saturating_add(term.steps);
        }
        self.steps
    }

    /// Like [`focus`](Self::focus), unless [`next`](Self::next) has no use for it.
    #[inline]
    pub fn prepare(&mut self, found: Kinds, at: &[Point], penalties: Penalties) {
        if self.is_tunable || self.terms.len() > 1 {
            self.focus(found, at, penalties);
        }
    }

    /// Quickly estimates the tour in focus after one more leg, which ends on `key`.
    #[inline]
    pub fn next(&mut self, found: Kinds, at: &[Point], walker: usize, key: Kinds) -> u32 {
        let by_table = self.by_table(found | key, at);
        let term = &mut self.terms[self.term_of[walker]];
        let others = self.steps - term.steps;
        by_table.max(others.saturating_add(term.estimate(
            found | key,
            at,
            |spanning, tuned, component, _| {
                spanning.after(tuned, component.kinds & !found, at[walker], key)
            },
        )))
    }

    /// Tunes a tour's penalties a little, or until its estimate is `enough`, and returns that.
    pub fn tune(
        &mut self,
        found: Kinds,
        at: &[Point],
        penalties: &mut Penalties,
        enough: u32,
        budget: &mut Budget,
    ) -> Result<u32, Stop> {
        let by_table = self.by_table(found, at);
        if by_table >= enough {
            return Ok(by_table);
        }
        budget.reserve(&mut self.penalties, 64)?;
        budget.work(TUNING.rounds * 64)?;
        let mut old = [0; 64];
        old.iter_mut()
            .zip(&self.penalties[penalties.0 as usize..])
            .for_each(|(old, penalty)| *old = *penalty);
        let (mut old, mut steps) = (old.into_iter(), 0u32);
        penalties.0 = u32::try_from(self.penalties.len()).map_err(|_| Stop::MEMORY)?;
        for term in &mut self.terms {
            let more = term.estimate(found, at, |spanning, tuned, component, on_bridges| {
                let enough = enough.saturating_sub(steps).saturating_sub(on_bridges);
                tuned.load(component.kinds, &mut old);
                let from = at[component.walkers[0]];
                let steps = spanning.tune(
                    component.kinds & !found,
                    from,
                    tuned,
                    Schedule { enough, ..TUNING },
                );
                tuned.store(component.kinds, &mut self.penalties);
                steps
            });
            steps = steps.saturating_add(more);
        }
        Ok(steps.max(by_table))
    }
}

impl Term {
    /// `by_path` bounds a lone walker's steps off the bridges, and is told those on them.
    #[inline]
    fn estimate(
        &mut self,
        found: Kinds,
        at: &[Point],
        by_path: impl FnOnce(&Spanning, &mut OneTree, &Component, u32) -> u32,
    ) -> u32 {
        let component = &self.component;
        let (first, missing) = (at[component.walkers[0]], component.kinds & !found);
        let (crossings, spanning) = match &mut self.relaxation {
            Relaxation::Table(table) => return table.estimate(found, first),
            Relaxation::Trees(crossings, spanning) => (crossings, spanning.as_deref_mut()),
        };
        let on_bridges = crossings.as_ref().map_or(0, |bound| bound.estimate(missing, first));
        on_bridges.saturating_add(match (spanning, component.walkers.len()) {
            (None, _) => 0,
            (Some((spanning, tuned)), 1) => by_path(spanning, tuned, component, on_bridges),
            (Some((spanning, _)), _) => {
                spanning.forest(missing, component.walkers.iter().map(|&walker| at[walker]))
            }
        })
    }
}

fn split(problem: &Problem, legs: &Legs) -> Vec<Component> {
    let reaches = |walker: usize, point: Point| legs.lower.between(walker, point) < FAR;
    let mut components: Vec<Component> = Vec::with_capacity(problem.walkers);
    for walker in 0..problem.walkers {
        let shares_a_key = |component: &&mut Component| {
            problem.keys().any(|key| reaches(walker, key) && reaches(component.walkers[0], key))
        };
        match components.iter_mut().find(shares_a_key) {
            Some(component) => component.walkers.push(walker),
            None => components.push(Component {
                walkers: vec![walker],
                kinds: 0,
                keys: Vec::new(),
                exit: None,
            }),
        }
    }
    for component in &mut components {
        let elsewhere = problem.keys().filter(|&key| !reaches(component.walkers[0], key));
        component.kinds =
            elsewhere.fold(problem.needed, |kinds, key| kinds & !problem.points[key].key);
        component.keys.reserve_exact(problem.keys().len());
        component
            .keys
            .extend(problem.keys().filter(|&key| problem.points[key].key & component.kinds != 0));
        let outsiders =
            || (0..problem.walkers).filter(|walker| !component.walkers.contains(walker));
        component.exit =
            problem.exit.filter(|&exit| !outsiders().any(|walker| reaches(walker, exit)));
    }
    components
}

/// The bits of `set` that lie in `mask`, moved together.
#[inline]
fn squeeze(set: Kinds, mask: Kinds) -> usize {
    let lowest = mask.trailing_zeros() % 64;
    if (mask >> lowest).wrapping_add(1) & mask >> lowest == 0 {
        return ((set & mask) >> lowest) as usize;
    }
    bits(mask)
        .enumerate()
        .fold(0, |squeezed, (to, from)| squeezed | ((set >> from & 1) as usize) << to)
}
