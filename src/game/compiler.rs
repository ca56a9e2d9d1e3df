//! What a rule is told of its level, and where it gets its counters and its room in the state.

use std::collections::BTreeMap;

use crate::maze::{Cell, Condition, Maze, Thing};
use crate::task::{Builder, CounterId, Field, Formula, Sort, Test, WideDoors};

pub(super) struct Compiler<'a> {
    /// `None` for a room graph, whose reader allows no rule that asks for it.
    grid: Option<&'a Maze>,
    /// Its task has the goal and the breaks.
    pub builder: Builder,
    /// By counter.
    pub consumable: Vec<bool>,
    pub wide_doors: WideDoors,
    /// The flags of doors that open as one: by their first tile, or on edges by their object.
    pub door_flags: BTreeMap<(bool, u64), Field>,
    /// The cell that is being compiled, and whether a rule has asked for it.
    pub at: (Cell, bool),
    /// By word and name, filled when [`find`](Self::find) first asks.
    cells_by_name: BTreeMap<&'static str, BTreeMap<&'a str, Cell>>,
}

impl<'a> Compiler<'a> {
    pub fn new(grid: Option<&'a Maze>, builder: Builder) -> Self {
        let (consumable, wide_doors, door_flags, at, cells_by_name) = Default::default();
        Self { grid, builder, consumable, wide_doors, door_flags, at, cells_by_name }
    }

    pub fn maze(&self) -> &'a Maze {
        self.grid.expect("only a grid has this rule")
    }

    /// The cell of the thing. Unless a rule asks, its operator serves every cell with equal things.
    pub fn cell(&mut self) -> Cell {
        self.at.1 = true;
        self.at.0
    }

    pub fn condition(&mut self, condition: &Condition) -> Formula<CounterId> {
        condition.0.renamed(&mut |name| self.builder.counter_named(name))
    }

    /// What every trick asks for. Its kind has a name that no condition can spell.
    pub fn trick(&mut self) -> Formula<CounterId> {
        let kind = self.builder.counter("", Sort::Kind);
        (self.builder.task.tricks, self.builder.task.counters.all[kind].held) = (Some(kind), 1);
        Formula::Test(Test::AtLeast(kind, 1))
    }

    /// The condition of a thing that has one.
    pub fn condition_of(&mut self, thing: &Thing) -> Option<Formula<CounterId>> {
        thing.condition().map(|condition| self.condition(condition))
    }

    /// The cell of the thing with this word and name.
    pub fn find(&mut self, word: &'static str, name: &str) -> Option<Cell> {
        let things = self.maze().placed_things().filter(|thing| thing.1.word == word);
        let by_name = || things.map(|(cell, thing)| (thing.name(), cell)).collect();
        self.cells_by_name.entry(word).or_insert_with(by_name).get(name).copied()
    }
}
