//! A grid as a [`Design`], and the choice of its prover.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::Finding;
use super::design::{Design, Easing};
use super::general::AnyRules;
use super::monotone::OverZones;
use super::prover::Prover;
use super::side_view::SideView;
use crate::base::error::quoted;
use crate::base::{Budget, Error, Stop};
use crate::game::{Compiled, Level, compile};
use crate::maze::{Condition, Position, Thing, code};
use crate::prove::zones::Zoned;
use crate::task::{AnyMove, Cell, Goal, Route, Task};

impl Design for Level {
    type Route = Route;

    fn size(&self) -> usize {
        self.maze.codes().len()
    }

    fn effort(&self) -> u64 {
        super::EFFORT + 512 * self.size() as u64
    }

    fn furnished(&self) -> impl Iterator<Item = Cell> {
        let codes = self.maze.codes();
        (0..codes.len()).filter(|&cell| codes[cell] > code::OUTSIDE)
    }

    fn things(&self, place: Cell) -> Vec<Thing> {
        self.maze.tile_at(place).things()
    }

    fn named(&self, word: &'static str) -> Vec<(Cell, &str)> {
        let maze = &self.maze;
        let names = |cell| maze.names_at(cell, word).map(move |name| (cell, name));
        match word {
            "key" => maze.keys.iter().copied().flat_map(names).collect(),
            "door" => self.furnished().flat_map(names).collect(),
            _ => {
                let things = maze.placed_things().filter(|thing| thing.1.word == word);
                things.map(|(cell, thing)| (cell, thing.name())).collect()
            }
        }
    }

    fn kinds(&self, word: &'static str) -> BTreeSet<&str> {
        self.maze.kinds(word)
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.conditions()
    }

    fn holds(&self, kind: &str) -> bool {
        self.held_elsewhere.iter().any(|held| held == kind)
            || self.held_keys.iter().any(|&held| self.maze.kind_name(held) == kind)
    }

    fn wants_keys(&self) -> bool {
        self.goal.needs_keys()
    }

    fn with(&self, changes: &BTreeMap<Cell, Vec<Thing>>) -> Option<Self> {
        let mut level = self.clone();
        if !changes.is_empty() {
            let change = |cell, things: &mut Vec<Thing>| things.clone_from(&changes[&cell]);
            level.maze.edit(changes.keys().copied(), change).ok()?;
        }
        Some(level)
    }

    fn ease(&mut self, easing: &Easing) {
        match easing {
            Easing::Hold(name, keys) => match self.maze.kind_named(name) {
                Some(kind) => {
                    self.held |= 1 << kind;
                    self.held_keys.extend(vec![kind; *keys]);
                }
                None => self.held_elsewhere.extend(vec![name.clone(); *keys]),
            },
            Easing::Keep(name) => {
                let kind = self.maze.kind_named(name).map_or(0, |kind| 1 << kind);
                self.consumable &= !kind;
                self.wide_doors &= !kind;
                self.unnumbered_consumable.remove(name);
            }
            Easing::EndlessBreaks => self.breaks = u64::MAX,
            Easing::NoWinCondition => self.win = None,
        }
    }

    fn compile(&self, budget: &mut Budget) -> Result<Task, Stop> {
        compile(self, true, budget)
    }

    fn prove<T>(
        &self,
        budget: &mut Budget,
        job: impl FnOnce(&Self, &mut dyn Prover<Self>, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut level = Cow::Borrowed(self);
        if level.goal_is_guessed {
            (level.to_mut().goal, level.to_mut().goal_is_guessed) = (Goal::Exit, false);
        }
        if level.minimises_breaks {
            level = Cow::Owned(crate::solve::with_least_breaks(&level, budget)?);
        }
        budget.scope(|budget| {
            let compiled = &Compiled::new(&level, budget)?;
            match &compiled.key_task {
                // Where nothing ever shuts, zones make the proofs far smaller.
                Some(task) => Zoned::with(task, budget, |zoned, budget| {
                    job(&level, &mut OverZones::new(compiled, zoned, budget)?, budget)
                }),
                None if level.gravity.is_some() => {
                    job(&level, &mut SideView::new(compiled, budget)?, budget)
                }
                None => job(&level, &mut AnyRules::new(compiled, budget)?, budget),
            }
        })
    }

    fn moves(&self, route: &Route) -> impl Iterator<Item = AnyMove> {
        route.moves().map(AnyMove::Step)
    }

    fn route(&self, moves: &[AnyMove]) -> Route {
        let mut route = Route::default();
        for made in moves {
            if let AnyMove::Step(step) = made {
                route.walk(step.walker, [step.direction]);
            }
        }
        route
    }

    fn steps(route: &Route) -> u64 {
        route.steps()
    }

    fn locate(&self, places: &[Cell]) -> (Vec<Position>, Vec<usize>, Vec<usize>) {
        (places.iter().map(|&cell| self.maze.position(cell)).collect(), Vec::new(), Vec::new())
    }

    fn places(&self, finding: &Finding) -> Vec<Cell> {
        finding.cells.iter().map(|&position| self.maze.cell(position)).collect()
    }

    fn find(&self, name: &str) -> Result<Cell, Error> {
        let (maze, number) = (&self.maze, |text: &str| text.trim().parse().ok());
        let position = name.split_once(',').and_then(|it| Some([number(it.0)?, number(it.1)?]));
        position.filter(|&it| maze.tile(it).is_some()).map(|it| maze.cell(it)).ok_or_else(|| {
            let size = format!("{}×{}", maze.rows(), maze.columns());
            Error::new(format!("{} is no cell of this maze of {size}", quoted(name)))
                .with_help("a cell is ROW,COLUMN, counted from 0")
        })
    }

    fn floor(&self) -> Vec<Cell> {
        let is_nothing = |thing: &Thing| {
            ["floor", "spot", "unmodelled"].contains(&thing.word) || !thing.sides().is_empty()
        };
        let is_floor = |&cell: &Cell| match self.maze.codes()[cell] {
            code::FLOOR => !self.maze.starts.contains(&cell),
            code::THINGS => self.maze.stack(cell).iter().all(is_nothing),
            _ => false,
        };
        (0..self.size()).filter(is_floor).collect()
    }

    fn start(&self) -> Cell {
        self.maze.starts[0]
    }
}
