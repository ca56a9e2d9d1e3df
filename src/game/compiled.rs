//! A level beside the task that it compiles to.

use std::cell::OnceCell;
use std::ops::Deref;

use super::compile::compile;
use super::level::Level;
use super::wide_doors::wide_doors;
use crate::base::{Budget, Stop, without_limits};
use crate::task::{KeyTask, Route, Task, Told};

/// For playing and drawing: every switch and plate is there, whether or not it matters.
pub(crate) struct Game<'a> {
    pub level: &'a Level,
    task: Task,
}

impl<'a> Game<'a> {
    pub fn new(level: &'a Level, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { level, task: compile(level, false, budget)? })
    }

    pub fn unlimited(level: &'a Level) -> Self {
        without_limits(|budget| Self::new(level, budget))
    }
}

impl Deref for Game<'_> {
    type Target = Task;

    fn deref(&self) -> &Task {
        &self.task
    }
}

/// For proofs: what is inert is left out.
pub(crate) struct Compiled<'a> {
    pub level: &'a Level,
    pub key_task: Option<KeyTask<'a>>,
    /// Most mazes are key tasks as they stand, and are solved sooner than this would be made.
    task: OnceCell<Task>,
}

impl<'a> Compiled<'a> {
    pub fn new(level: &'a Level, budget: &mut Budget) -> Result<Self, Stop> {
        let (maze, mut compiled) =
            (&level.maze, Self { level, key_task: None, task: OnceCell::new() });
        // Zones take the tiles of a door to lie side by side.
        let has_split_door = maze.has_split_door && level.consumable != 0;
        if level.win.is_some()
            || level.gravity.is_some()
            || has_split_door
            || !maze.unnumbered_kinds.is_empty()
        {
            return Ok(compiled);
        }
        compiled.key_task = if maze.has_things() {
            compiled.task(budget)?.lower(budget)?
        } else {
            Some(level.as_key_task())
        };
        if let Some(task) = &mut compiled.key_task {
            task.wide_doors = wide_doors(level, budget)?;
        }
        Ok(compiled)
    }

    pub fn task(&self, budget: &mut Budget) -> Result<&Task, Stop> {
        if let Some(task) = self.task.get() {
            return Ok(task);
        }
        let task = budget.outlasting(|budget| compile(self.level, true, budget))?;
        Ok(self.task.get_or_init(|| task))
    }

    /// No limit may keep a route that was found from being replayed.
    pub fn task_for_replay(&self) -> &Task {
        without_limits(|budget| self.task(budget))
    }

    pub fn classic(&self) -> Option<&KeyTask<'a>> {
        self.key_task.as_ref().filter(|task| task.is_classic())
    }

    /// A kind's number in the key task.
    pub fn kind_named(&self, name: &str) -> Option<usize> {
        match self.task.get() {
            Some(task) => task.counters.kinds().find(|&id| task.counters.all[id].name == name),
            None => self.level.maze.kind_named(name).map(usize::from),
        }
    }

    /// Whether the key task's keys and doors are the level's, and no switches and gates.
    pub fn has_only_keys_and_doors(&self) -> bool {
        self.task.get().map_or(&[][..], Task::operators).iter().all(|operator| {
            operator.gains().count() == operator.effects.len()
                && operator.guard.as_ref().is_none_or(|guard| guard.told == Told::Door)
        })
    }

    /// As [`Task::wins_by`].
    pub fn wins_by(&self, route: &Route) -> Option<bool> {
        let as_written = self.classic().filter(|_| self.task.get().is_none());
        if as_written.and_then(|task| task.steps_to_win(route)) == Some(route.moves().len()) {
            return Some(true);
        }
        self.task_for_replay().wins_by(route)
    }
}

impl Level {
    /// For a level with no `win` and no [`Things`](crate::Things).
    fn as_key_task(&self) -> KeyTask<'_> {
        let maze = &self.maze;
        KeyTask {
            arcs: maze.arcs(),
            codes: maze.codes().into(),
            starts: (&maze.starts).into(),
            exits: (&maze.exits).into(),
            keys: (&maze.keys).into(),
            portals: maze.portals.iter().map(|portal| [portal.cell, portal.twin]).collect(),
            has_one_way: maze.has_one_way,
            key_kinds: maze.key_kinds,
            door_kinds: maze.door_kinds,
            goal: self.goal,
            wanted: self.wanted_kinds(),
            breaks: self.breaks,
            consumable: self.consumable,
            held: self.held,
            held_keys: (&self.held_keys).into(),
            wide_doors: Default::default(),
        }
    }
}
