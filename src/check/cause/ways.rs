//! The most open way to every cell, through whatever a relaxed flood does not pass.
//!
//! Dijkstra's algorithm, in which a door that the flood passes costs a little and one that it does
//! not costs much. It costs more again to walk on where the rules would not let anyone: over a
//! teleport or a deadly tile, through a solid, or against a one-way.

use std::collections::{BTreeMap, VecDeque};

use crate::base::{Budget, Stop};
use crate::prove::spaces::RelaxedPlay;
use crate::task::{
    Arc, Cell, Cost, Direction, EVERY_WAY, Formula, NOWHERE, Operator, Requirement, Role, State,
    Task, Test,
};

const NONE: u32 = u32::MAX;
const TOLL: u64 = 1;
const SHUT: u64 = 1 << 20;
const FORCED: u64 = 1 << 40;

#[derive(Clone, Copy)]
struct Step {
    /// The one before it, by its place among the steps.
    parent: u32,
    way: Direction,
    onto: u32,
    /// Where the walker then stands, if anywhere.
    end: u32,
    /// The cell of what would not let anyone take it, if there is such a thing.
    forced: u32,
}

pub(super) enum Obstacle<'t> {
    Shut(Requirement<'t>),
    /// A thing with this word and noun, which takes the walker elsewhere or lets nobody by.
    InTheWay(Cell, &'static str, &'static str),
}

pub(super) struct Ways<'a> {
    task: &'a Task,
    state: &'a State,
    reach: &'a RelaxedPlay<'a>,
    /// The cheapest first.
    steps: Vec<Step>,
    /// By cell: the first step that meets it.
    first: Vec<u32>,
}

impl<'a> Ways<'a> {
    /// With `shuns_keyless`, a door that never had a key is as good as a wall.
    pub fn new(
        task: &'a Task,
        state: &'a State,
        reach: &'a RelaxedPlay<'a>,
        shuns_keyless: bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let cells = task.arcs.places;
        let (steps, first) = (budget.with_capacity(cells)?, budget.filled(NONE, cells)?);
        let mut ways = Self { task, state, reach, steps, first };
        let mut is_stood_on = budget.filled(false, cells)?;
        is_stood_on[NOWHERE] = true;
        let start = |cell: Cell| {
            let (onto, end) = (cell as u32, cell as u32);
            Step { parent: NONE, way: Direction::Up, onto, end, forced: NONE }
        };
        let mut queue = BTreeMap::from([(0, VecDeque::from_iter(task.walkers(state).map(start)))]);
        while let Some((cost, mut equals)) = queue.pop_first() {
            while let Some(step) = equals.pop_front() {
                let (onto, from) = (step.onto as Cell, step.end as Cell);
                if ways.first[onto] != NONE && is_stood_on[from] {
                    continue;
                }
                let parent = ways.steps.len() as u32;
                budget.push(&mut ways.steps, step)?;
                for cell in [onto, from] {
                    ways.first[cell] = ways.first[cell].min(parent);
                }
                if std::mem::replace(&mut is_stood_on[from], true) {
                    continue;
                }
                budget.work(8)?;
                ways.each_step(from, parent, |next| {
                    if ways.first[next.onto as Cell] == NONE || !is_stood_on[next.end as Cell] {
                        match ways.price(next, shuns_keyless) {
                            0 => equals.push_back(next),
                            price => queue.entry(cost + price).or_default().push_back(next),
                        }
                    }
                });
            }
        }
        Ok(ways)
    }

    fn each_step(&self, from: Cell, parent: u32, mut visit: impl FnMut(Step)) {
        let task = self.task;
        let mut visit = |way, onto: Cell, end: Cell, forced: Option<Cell>| {
            // A side view may end in a deadly row that is no part of it.
            let end = if task.arcs.sources().contains(&end) { end } else { NOWHERE };
            let forced = forced.map_or(NONE, |cell| cell as u32);
            visit(Step { parent, way, onto: onto as u32, end: end as u32, forced });
        };
        for Arc { way, onto, end, .. } in task.arcs_from(from) {
            let death = end.filter(|&end| task.restarts(end));
            visit(way, onto, end.filter(|_| death.is_none()).unwrap_or(NOWHERE), None);
            if let Some(end) = death {
                visit(way, onto, end, death);
            }
            if task.passages.is_none() && end != Some(onto) {
                visit(way, onto, onto, Some(onto));
            }
        }
        let inside = |cell| task.operators_at(cell).filter(|it| it.sides == 0);
        let is_wall = |cell| {
            task.role(cell) == Role::Wall
                || inside(cell).any(|it| it.bars_entering.ways == EVERY_WAY)
        };
        if let Some(passages) = &task.passages {
            for (cell, passage) in passages.at(from) {
                if passage.leads_from(from).is_none() && !is_wall(cell) {
                    visit(Direction::Up, cell, passage.from, Some(cell));
                }
            }
            return;
        }
        for (way, onto) in Direction::ALL.into_iter().zip(task.arcs.neighbours(from)) {
            if task.is_barred(from, way)
                && !is_wall(onto)
                && task.uncut_neighbours(from)[way as usize] != NOWHERE
            {
                let is_entry = inside(onto).any(|it| it.bars_entering.ways & way.bit() != 0);
                visit(way, onto, onto, Some(if is_entry { onto } else { from }));
            }
        }
    }

    fn requirements(&self, step: Step) -> impl Iterator<Item = Requirement<'a>> + use<'a> {
        let (task, state) = (self.task, self.state);
        let from = self.steps.get(step.parent as usize).map(|parent| parent.end as Cell);
        let edge = from.filter(|&from| task.is_guarded(from, step.way));
        let on_edge =
            edge.into_iter().flat_map(move |from| task.requirements_on_edge(state, from, step.way));
        on_edge
            .chain(from.into_iter().flat_map(move |_| task.requirements(state, step.onto as Cell)))
    }

    fn price(&self, step: Step, shuns_keyless: bool) -> u64 {
        let (task, onto) = (self.task, step.onto as Cell);
        let mut price = if step.forced == NONE { 0 } else { FORCED };
        if task.is_empty(onto)
            && !task.is_guarded(self.steps[step.parent as usize].end as Cell, step.way)
        {
            return price;
        }
        price += TOLL * u64::from(self.is_broken(onto));
        for Requirement { condition, .. } in self.requirements(step) {
            price += match *condition {
                _ if self.reach.can_hold(&condition) => TOLL,
                Formula::Test(Test::AtLeast(kind, _))
                    if shuns_keyless && is_keyless(task, kind) =>
                {
                    2 * FORCED
                }
                _ => SHUT,
            };
        }
        price
    }

    /// Whether a step onto it takes a break.
    pub fn is_broken(&self, cell: Cell) -> bool {
        self.task.operators_at(cell).any(|it| it.cost == Some(Cost::Break))
    }

    /// The one with the most open way, unless walls leave no way to any.
    pub fn nearest(&self, targets: &[Cell]) -> Option<Cell> {
        let met = targets.iter().copied().filter(|&cell| self.first[cell] != NONE);
        met.min_by_key(|&cell| self.first[cell])
    }

    /// From a cell that has a way, backwards.
    fn steps_to(&self, cell: Cell) -> impl Iterator<Item = Step> {
        let step = |at: u32| self.steps.get(at as usize).copied();
        std::iter::successors(step(self.first[cell]), move |it| step(it.parent))
    }

    /// Each cell on the way to this one, with what it asks.
    pub fn passed(&self, cell: Cell) -> impl Iterator<Item = (Cell, Vec<Requirement<'a>>)> {
        self.steps_to(cell).map(|step| (step.onto as Cell, self.requirements(step).collect()))
    }

    pub fn first_obstacle(&self, target: Cell) -> Option<Obstacle<'a>> {
        let obstacle = |step: Step| {
            if let Some(shut) =
                self.requirements(step).find(|it| !self.reach.can_hold(&it.condition))
            {
                return Some(Obstacle::Shut(shut));
            } else if step.forced == NONE {
                return None;
            }
            let steers = |it: &&Operator| {
                let bars = it.bars_entering.ways | it.bars_leaving.ways != 0;
                it.sides == 0 && (bars || it.restarts || it.is_solid || it.jump.is_some())
            };
            let cell = step.forced as Cell;
            Some(match self.task.operators_at(cell).find(steers) {
                Some(thing) => Obstacle::InTheWay(cell, thing.word, thing.noun),
                None => Obstacle::InTheWay(cell, "one_way", "a one-way passage"),
            })
        };
        self.steps_to(target).filter_map(obstacle).last()
    }
}

/// Whether the level neither has a key of a kind, nor starts with one in hand.
pub(super) fn is_keyless(task: &Task, kind: usize) -> bool {
    task.counters.all[kind].total + task.counters.count(&task.start, kind) == 0
}
