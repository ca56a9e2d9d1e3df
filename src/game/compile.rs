//! From a level to its task: each thing becomes the operator that its rule gives.

use super::compiler::Compiler;
use super::level::Level;
use super::rules::{definition, names_in};
use super::wide_doors::wide_doors;
use crate::base::{Budget, Stop};
use crate::maze::{Kind, Thing, bits, code};
use crate::task::{Bar, Builder, EVERY_WAY, Operator, Sort, Task};

/// See [`Builder::finish`] for `drops_inert`.
pub(crate) fn compile(level: &Level, drops_inert: bool, budget: &mut Budget) -> Result<Task, Stop> {
    let maze = &level.maze;
    let builder = Builder::new(maze.arcs(), maze.codes(), &maze.starts, budget)?;
    let mut compiler = Compiler::new(Some(maze), builder);
    compiler.wide_doors = wide_doors(level, budget)?;
    compiler.name_counters(level, drops_inert);
    let counters = &compiler.builder.task.counters.all;
    compiler.consumable = counters.iter().map(|it| level.is_consumable(&it.name)).collect();
    let win = level.win.as_ref().map(|win| compiler.condition(win));
    let task = &mut compiler.builder.task;
    (task.needs_exit, task.wanted) =
        (level.goal.needs_exit(), bits(level.wanted_kinds() & !level.held).collect());
    (task.win, task.breaks) = (win, level.breaks);
    if level.goal.needs_keys() && !maze.unnumbered_kinds.is_empty() {
        let mut kinds = maze.kinds("key");
        kinds.retain(|&kind| {
            maze.unnumbered_kinds.contains(kind)
                && level.held_elsewhere.iter().all(|held| held != kind)
        });
        let ids = Vec::from_iter(
            kinds.into_iter().map(|kind| compiler.builder.counter(kind, Sort::Kind)),
        );
        compiler.builder.task.wanted.extend(ids);
    }
    compiler.put_things(level.gravity.as_ref().is_some_and(|it| !it.is_closed), budget)?;
    let poses = level.gravity.as_ref().map(|it| it.compile(level.tricks, &mut compiler, budget));
    compiler.builder.task.poses = poses.transpose()?;
    compiler.builder.finish(drops_inert, budget)
}

impl Compiler<'_> {
    /// The kinds come first, so that each one's counter has the kind's own number.
    fn name_counters(&mut self, level: &Level, drops_inert: bool) {
        let (maze, builder) = (self.maze(), &mut self.builder);
        for kind in 0..64 - (maze.key_kinds | maze.door_kinds).leading_zeros() {
            builder.counter(maze.kind_name(kind as Kind), Sort::Kind);
        }
        let held = level.held_keys.iter().map(|&kind| maze.kind_name(kind));
        for name in held.chain(level.held_elsewhere.iter().map(String::as_str)) {
            let id = builder.counter(name, Sort::Kind);
            builder.task.counters.all[id].held += 1;
        }
        for (name, is_on) in level.switches.iter().filter(|it| !drops_inert || level.names(&it.0)) {
            let id = builder.counter(name, Sort::Switch);
            builder.task.counters.all[id].held = u64::from(*is_on);
        }
        for thing in maze.things() {
            for (name, sort) in names_in(thing) {
                builder.counter(name, sort);
            }
        }
    }

    fn put_things(&mut self, is_bottomless: bool, budget: &mut Budget) -> Result<(), Stop> {
        // Floor, wall and border, in the order of their codes.
        let border = Bar { ways: EVERY_WAY, refusal: "leaves the maze" };
        let border = Operator { bars_entering: border, noun: "the border", ..Operator::default() };
        for operators in [Vec::new(), vec![self.operator(&Thing::new("wall"))], vec![border]] {
            self.builder.group(operators, budget)?;
        }
        let maze = self.maze();
        if is_bottomless {
            let (death, first) =
                (self.operator(&Thing::new("deadly")), maze.cell([maze.rows(), 0]));
            let group = self.builder.group(vec![death], budget)?;
            self.builder.line_border(first..first + maze.columns(), group);
        }
        self.builder.end_common_groups();

        let mut by_content: Vec<Option<u32>> = Vec::new();
        for (run, first) in maze.codes().chunks(64).zip((0..).step_by(64)) {
            budget.work(2)?;
            if run.iter().fold(0, |most, &tile| tile.max(most)) <= code::OUTSIDE {
                continue;
            }
            for cell in (0..run.len()).filter(|&at| run[at] > code::OUTSIDE).map(|at| first + at) {
                let content = maze.content_number(cell);
                by_content.resize(by_content.len().max(content + 1), None);
                let group = match by_content[content] {
                    Some(group) => group,
                    None => {
                        self.at = (cell, false);
                        let things = maze.tile_at(cell).things();
                        let operators = things.iter().map(|it| self.operator(it)).collect();
                        let group = self.builder.group(operators, budget)?;
                        by_content[content] = (!self.at.1).then_some(group);
                        group
                    }
                };
                self.builder.put(cell, group, budget)?;
            }
        }
        Ok(())
    }

    pub(super) fn operator(&mut self, thing: &Thing) -> Operator {
        let rule = definition(thing.word);
        let mut operator = (rule.compile)(thing, self);
        (operator.word, operator.noun) = (thing.word, rule.noun);
        operator.sides = thing.sides().iter().fold(0, |sides, side| sides | side.bit());
        operator.keeps_crates_out |= thing.has_flag("crates", false);
        operator
    }
}
