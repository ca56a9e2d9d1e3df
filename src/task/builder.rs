//! Making a task: operators are put on cells, and then each gets its room in the state.

use std::collections::BTreeMap;
use std::ops::Range;

use super::counters::Counter;
use super::operator::does;
use super::state::Packer;
use super::{
    Arcs, Cell, Cost, CounterId, Effect, Field, LARGE, Operator, Piece, Sort, Stack, Task, Test,
    Until,
};
use crate::base::{Budget, Stop};

/// Operators that share a cell, by their places in the task's list.
pub(crate) type Group = Range<u32>;

pub(crate) struct Builder {
    /// The goal, the breaks and what each counter holds at first are to be set here.
    pub task: Task,
    packer: Packer,
    /// A name of two sorts has two counters, and no condition names it.
    ids: BTreeMap<(String, Sort), CounterId>,
    /// Each with the number of its cells.
    groups: Vec<(Group, u64)>,
    /// The group on each furnished cell.
    placed: Vec<u32>,
    /// How many groups were there before any was put.
    common: usize,
}

impl Builder {
    /// Unless another is put there, each cell has the group that its byte numbers.
    pub fn new(
        arcs: Arcs,
        cells: &[u8],
        starts: &[Cell],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut task, mut packer) = (Task { arcs, ..Task::default() }, Packer::default());
        task.stack_numbers = budget.with_capacity(cells.len())?;
        task.stack_numbers.extend_from_slice(cells);
        for &start in starts {
            let walker = packer.field(cells.len() as u64);
            packer.state.set(walker, start as u64);
            budget.push(&mut task.counters.walkers, walker)?;
        }
        let (ids, groups, placed) = Default::default();
        Ok(Self { task, packer, ids, groups, placed, common: 0 })
    }

    /// Room in the state for a number up to `most`, which starts at 0.
    pub fn field(&mut self, most: u64) -> Field {
        self.packer.field(most)
    }

    /// The counter of that name, which starts at 0 if it is new.
    pub fn counter(&mut self, name: &str, sort: Sort) -> CounterId {
        let all = &mut self.task.counters.all;
        *self.ids.entry((name.to_owned(), sort)).or_insert_with(|| {
            let total = (sort == Sort::Switch).into();
            all.push(Counter { name: name.to_owned(), sort, total, ..Counter::default() });
            all.len() - 1
        })
    }

    /// Of any sort. A name that is not known counts as a kind with no keys.
    pub fn counter_named(&mut self, name: &str) -> CounterId {
        let range = (name.to_owned(), Sort::Kind)..=(name.to_owned(), Sort::Plate);
        let known = self.ids.range(range).next().map(|entry| *entry.1);
        known.unwrap_or_else(|| self.counter(name, Sort::Kind))
    }

    /// Adds operators that share a cell, and gives their group's number.
    pub fn group(&mut self, operators: Vec<Operator>, budget: &mut Budget) -> Result<u32, Stop> {
        let first = self.task.operators.len() as u32;
        budget.work(16 * operators.len())?;
        budget.reserve(&mut self.task.operators, operators.len())?;
        self.task.operators.extend(operators);
        budget.push(&mut self.groups, (first..self.task.operators.len() as u32, 0))?;
        Ok(self.groups.len() as u32 - 1)
    }

    /// Says that the groups so far are those which the cells' bytes number.
    pub fn end_common_groups(&mut self) {
        self.common = self.groups.len();
    }

    /// Gives some cells of the border another of the common groups.
    pub fn line_border(&mut self, cells: Range<Cell>, group: u32) {
        self.task.stack_numbers[cells].fill(group as u8);
    }

    /// Cells must come in order.
    #[inline]
    pub fn put(&mut self, cell: Cell, group: u32, budget: &mut Budget) -> Result<(), Stop> {
        self.groups[group as usize].1 += 1;
        budget.push(&mut self.task.furnished, cell as u32)?;
        budget.push(&mut self.placed, group)
    }

    /// With `drops_inert`, switches and plates that nothing asks about are left out. Every route is
    /// as it was, but events and states lack them.
    pub fn finish(mut self, drops_inert: bool, budget: &mut Budget) -> Result<Task, Stop> {
        let task = &mut self.task;
        task.facts.is_opaque = task.operators.iter().any(|operator| operator.hook.is_some());
        if drops_inert && !task.facts.is_opaque {
            task.drop_inert();
        }
        task.is_looping = self.packer.field(1);
        task.breaks_used = self.packer.field(task.breaks);
        task.walkers_on_exits = self.packer.field(task.counters.walkers.len() as u64);
        self.pack_counters();
        if self.task.operators.iter().any(|operator| operator.is_crate) {
            self.task.counters.crates = self.packer.flags(self.task.arcs.places);
        }
        self.lay_out(budget)?;
        let mut task = Task { start: self.packer.state, ..self.task };
        let on_exits = task.walkers(&task.start).filter(|&cell| task.is_exit(cell)).count();
        task.start.set(task.walkers_on_exits, on_exits as u64);
        task.derive_facts();
        task.derive_slides(budget)?;
        task.begin_in_pose();
        Ok(task)
    }

    /// Where only the first key of a kind can matter, one bit does for all, which spares a state for
    /// each set of them.
    fn pack_counters(&mut self) {
        let Self { task, packer, groups, .. } = self;
        let mut counted: Vec<CounterId> = Vec::new();
        for (test, _) in task.tests() {
            if !matches!(test, Test::AtLeast(_, ..=1)) {
                counted.extend(task.counters.named_in(test));
            }
        }
        let all = &mut task.counters.all;
        for (group, cells) in groups.iter() {
            for operator in &task.operators[group.start as usize..group.end as usize] {
                for effect in &operator.effects {
                    if let &Effect::Gain(kind, keys) = effect {
                        all[kind].total += cells * keys;
                    }
                }
                if operator.does() != does::CHANGE
                    || operator.keeps_crates_out
                    || operator.effects.len() > 1
                {
                    counted.extend(operator.gains());
                }
                if let Some(Cost::Keys(kind, _)) = operator.cost {
                    all[kind].is_spent = true;
                    counted.push(kind);
                }
            }
        }
        counted.iter().for_each(|&id| all[id].counts_tiles = true);
        for counter in all.iter_mut().filter(|it| it.sort != Sort::Plate) {
            let is_kind = counter.sort == Sort::Kind;
            counter.counts_tiles = is_kind && (counter.counts_tiles || task.facts.is_opaque);
            // A hook may give any number of keys.
            let most = if task.facts.is_opaque { u32::MAX.into() } else { counter.total };
            counter.gained = packer.field(if counter.counts_tiles { most } else { 1 });
            counter.is_shut = packer.field(is_kind.into());
            if !counter.counts_tiles {
                packer.state.set(counter.gained, std::mem::take(&mut counter.held).min(1));
            } else if task.facts.is_opaque || counter.is_spent {
                counter.spent = packer.field(counter.held + most);
            }
        }
    }

    fn lay_out(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        (0..self.common).try_for_each(|group| self.add_stack(group, budget).map(drop))?;
        // By group: the stack that its cells share, and whether they need noting one by one.
        let mut shared: Vec<Option<(usize, bool)>> = vec![None; self.groups.len()];
        budget.work(self.placed.len())?;
        for at in 0..self.placed.len() {
            let (cell, group) = (self.task.furnished[at] as Cell, self.placed[at] as usize);
            let (number, is_notable) = match shared[group] {
                Some(known) => known,
                None => {
                    let is_own = self.add_stack(group, budget)?;
                    let operators = self.groups[group].0.clone();
                    let mut operators = operators.map(|at| &self.task.operators[at as usize]);
                    let known = (self.task.stacks.len() - 1, operators.any(is_notable));
                    shared[group] = (!is_own).then_some(known);
                    known
                }
            };
            let task = &mut self.task;
            task.stack_numbers[cell] = number.min(LARGE.into()) as u8;
            if number >= LARGE.into() {
                if task.large_stack_numbers.is_empty() {
                    task.large_stack_numbers = budget.filled(0, task.arcs.places)?;
                }
                task.large_stack_numbers[cell] = number as u32;
            }
            if is_notable {
                self.note(cell, group, budget)?;
            }
        }
        Ok(())
    }

    /// Puts a cell on the task's lists.
    fn note(&mut self, cell: Cell, group: usize, budget: &mut Budget) -> Result<(), Stop> {
        let Task { operators, counters, exits, keys, hooks, .. } = &mut self.task;
        for at in self.groups[group].0.clone().map(|at| at as usize) {
            let operator = &operators[at];
            if operator.is_crate {
                self.packer.state.set(counters.crates.flag(cell), 1);
            }
            if operator.is_exit && exits.last() != Some(&cell) {
                budget.push(exits, cell)?;
            }
            if operator.gains().next().is_some() && keys.last() != Some(&cell) {
                budget.push(keys, cell)?;
            }
            if let Some(sensor) = operator.sensor {
                counters.all[sensor.counter].total += 1;
                budget.push(&mut counters.all[sensor.counter].plates, (cell, sensor))?;
            }
            if operator.hook.is_some() {
                budget.push(hooks, (at, cell))?;
            }
        }
        Ok(())
    }

    /// Says whether the stack has a flag that other cells must not share.
    fn add_stack(&mut self, group: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let Self { task, packer, groups, .. } = self;
        let (first, mut is_own) = (task.pieces.len(), false);
        for at in groups[group].0.clone() {
            budget.work(8)?;
            let operator = &task.operators[at as usize];
            let kind = operator.gains().next().map(|kind| &task.counters.all[kind]);
            let flag = match (operator.until, kind) {
                _ if operator.is_crate => continue,
                (None, _) => Field::default(),
                (Some(Until::Filled), _) if !task.counters.crates.exists() => Field::default(),
                _ if operator.shared_flag.exists() => operator.shared_flag,
                (_, Some(kind)) if !kind.counts_tiles => kind.gained,
                _ => {
                    is_own = true;
                    packer.field(1)
                }
            };
            let piece = Piece { operator: at, does: operator.does(), sides: operator.sides, flag };
            budget.push(&mut task.pieces, piece)?;
        }
        let range = first as u32..task.pieces.len() as u32;
        let stack = Stack::new(range, &task.pieces[first..], &task.operators, is_own);
        budget.push(&mut task.stacks, stack).map(|()| is_own)
    }
}

fn is_notable(operator: &Operator) -> bool {
    operator.is_crate
        || operator.sensor.is_some()
        || operator.does() & (does::END_PLAY | does::CHANGE | does::ANYTHING) != 0
}
