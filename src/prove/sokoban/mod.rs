//! Shortest routes where there is nothing but walls and crates, and each crate must be on a plate
//! to win, or to open the one gate that leads on.
//!
//! Only one *layout* of the crates then wins, so play can be run backwards from it, by pulling.
//! Breadth-first search goes from both ends, a whole step at a time, and so the two first meet on
//! a shortest route. With each layout goes a set of the walker's cells, which all step at once. No
//! crate is moved to a cell that it cannot both get to from a start and leave for a plate.
//!
//! Past a gate the route goes by the shortest way round the walls. No win can be quicker, so it is
//! a shortest one if the real rules allow it.

mod cells;

use super::spaces::plates_demanded;
use super::tour::{steps_round_walls, walks_cell_by_cell};
use crate::base::{Budget, StateTable, Stop};
use crate::task::{Cell, Direction, Move, Role, Route, Task};
use cells::Cells;

const MOST_CELLS: usize = 1024;
const PUSHING: usize = 0;
const PULLING: usize = 1;

/// A task that this engine takes, cut down to the walker's floor.
pub(crate) struct Sokoban<'t> {
    task: &'t Task,
    /// The walker's cell comes first.
    floor: Vec<Cell>,
    plates: Vec<Cell>,
    gate: Option<Cell>,
    /// The first row and column of the floor, and its size.
    corner: [usize; 2],
    size: [usize; 2],
}

/// It is called after each step of the search, with the steps that a route has at the least.
type Tell<'a> = &'a mut dyn FnMut(u64, &mut Budget) -> Result<(), Stop>;

impl<'t> Sokoban<'t> {
    pub fn new(task: &'t Task) -> Option<Self> {
        let (counters, stride) = (&task.counters, task.arcs.stride);
        let (mut floor, mut gates) = (Vec::from_iter(task.walkers(&task.start)), Vec::new());
        let is_small = task.arcs.places <= 4 * MOST_CELLS;
        if !counters.crates.exists()
            || !is_small
            || !walks_cell_by_cell(task)
            || counters.has_crate(&task.start, floor[0])
            || !task.is_bare(floor[0])
        {
            return None;
        }
        let (mut is_met, mut at) = (vec![false; task.arcs.places], 0);
        is_met[floor[0]] = true;
        while let Some(&cell) = floor.get(at) {
            for next in task.uncut_neighbours(cell) {
                if task.role(next) != Role::Wall && !std::mem::replace(&mut is_met[next], true) {
                    if task.is_bare(next) { &mut floor } else { &mut gates }.push(next);
                }
            }
            at += 1;
        }
        let (demanded, 0) = (match gates[..] {
            [] if !task.needs_exit => plates_demanded(task, task.win.as_ref()?),
            [gate] if task.needs_exit => {
                plates_demanded(task, &task.requirements(&task.start, gate).next()?.condition)
            }
            _ => return None,
        }) else {
            return None;
        };
        let gate = gates.first().copied();
        let may_stand = |plate| gate.is_none_or(|gate| task.arcs.neighbours(gate).contains(&plate));
        let plates =
            Vec::from_iter(demanded.iter().map(|plate| plate.0).filter(|it| floor.contains(it)));
        let crates =
            Vec::from_iter(floor.iter().filter(|&&it| counters.has_crate(&task.start, it)));
        if demanded.iter().any(|plate| plate.1.walkers && may_stand(plate.0))
            || gate.is_some_and(|gate| counters.has_crate(&task.start, gate))
            || crates.len() != plates.len()
            || crates.iter().all(|cell| plates.contains(cell))
        {
            return None;
        }
        let axes = [|cell, stride| cell / stride, |cell, stride| cell % stride];
        let along =
            |axis: fn(Cell, usize) -> usize| floor.iter().map(move |&cell| axis(cell, stride));
        let corner = axes.map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| along(axes[axis]).max().unwrap_or(0) + 1 - corner[axis]);
        let fits = size[1] < 64 && size[0] * size[1] <= MOST_CELLS;
        fits.then_some(Self { task, floor, plates, gate, corner, size })
    }

    pub fn route(&self, tell: Tell, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let route = budget.scope(|budget| match self.size[0] * self.size[1] {
            ..=64 => Board::<1>::new(self).search(tell, budget),
            65..=128 => Board::<2>::new(self).search(tell, budget),
            129..=256 => Board::<4>::new(self).search(tell, budget),
            _ => Board::<{ MOST_CELLS / 64 }>::new(self).search(tell, budget),
        })?;
        let (Some(mut route), task) = (route, self.task) else { return Ok(None) };
        if let Some(gate) = self.gate {
            let to_exit = steps_round_walls(task, &task.exits, budget)?;
            let mut at = route
                .moves()
                .fold(self.floor[0], |at, it| task.arcs.neighbours(at)[it.direction as usize]);
            for left in (0..=to_exit[gate]).rev() {
                let mut around = Direction::ALL.into_iter().zip(task.uncut_neighbours(at));
                let leads_on =
                    |next: Cell| to_exit[next] == left && (next == gate || left < to_exit[gate]);
                let (way, next) = around.find(|it| leads_on(it.1)).ok_or(Stop::Declined)?;
                route.walk(0, [way]);
                at = next;
            }
        }
        if task.wins_by(&route) == Some(true) { Ok(Some(route)) } else { Err(Stop::Declined) }
    }
}

struct Board<const WORDS: usize> {
    width: usize,
    floor: Cells<WORDS>,
    /// By direction: the cells that have floor that way.
    can_go: [Cells<WORDS>; 4],
    /// The cells that a crate may be on.
    live: Cells<WORDS>,
    /// For pushing and for pulling: where the crates begin, and the walker.
    ends: [[Cells<WORDS>; 2]; 2],
}

/// A layout, by its number, and the cells that its walker first gets to in some one step.
type Front<const WORDS: usize> = (u32, Cells<WORDS>);

impl<const WORDS: usize> Board<WORDS> {
    fn new(&Sokoban { task, ref floor, ref plates, gate, corner, size }: &Sokoban) -> Self {
        let stride = task.arcs.stride;
        let bit = |cell: Cell| {
            Cells::one((cell / stride - corner[0]) * size[1] + cell % stride - corner[1])
        };
        let those = |cells: &[Cell], is_one: &dyn Fn(Cell) -> bool| {
            cells
                .iter()
                .filter(|&&cell| is_one(cell))
                .fold(Cells::NONE, |all, &cell| all | bit(cell))
        };
        let (all, plates) = (those(floor, &|_| true), those(plates, &|_| true));
        let crates = those(floor, &|cell| task.counters.has_crate(&task.start, cell));
        let last = those(floor, &|cell| {
            gate.is_none_or(|gate| task.uncut_neighbours(cell).contains(&gate))
        });
        let has_floor = |cell: Cell, way: Direction| {
            let next = task.uncut_neighbours(cell)[way as usize];
            task.role(next) != Role::Wall && Some(next) != gate
        };
        let mut board = Self {
            width: size[1],
            floor: all,
            can_go: Direction::ALL.map(|way| those(floor, &|cell| has_floor(cell, way))),
            live: all,
            ends: [[crates, bit(floor[0])], [plates, last.without(plates)]],
        };
        let [pushed, pulled] = [PUSHING, PULLING].map(|side| {
            let (mut reach, mut before) = (board.ends[side][0], Cells::NONE);
            while std::mem::replace(&mut before, reach) != reach {
                for way in 0..4 {
                    reach = reach
                        | match side {
                            PUSHING => board.step(reach & board.can_go[way ^ 1], way),
                            _ => board.step(reach, way) & board.can_go[way],
                        };
                }
            }
            reach
        });
        board.live = pushed & pulled;
        board
    }

    #[inline(always)]
    fn step(&self, cells: Cells<WORDS>, way: usize) -> Cells<WORDS> {
        let (cells, by) = (cells & self.can_go[way], if way < 2 { self.width } else { 1 });
        if way.is_multiple_of(2) { cells.lowered(by) } else { cells.raised(by) }
    }

    /// Where walkers end who step this way and move a crate.
    #[inline(always)]
    fn movers(
        &self,
        side: usize,
        crates: Cells<WORDS>,
        walkers: Cells<WORDS>,
        way: usize,
    ) -> Cells<WORDS> {
        match side {
            PUSHING => {
                self.step(walkers, way) & crates & self.step(self.live.without(crates), way ^ 1)
            }
            _ => self.step(walkers & self.live & self.step(crates, way), way).without(crates),
        }
    }

    /// The layout after such a step, or before it.
    #[inline(always)]
    fn moved(
        &self,
        side: usize,
        crates: Cells<WORDS>,
        end: Cells<WORDS>,
        way: usize,
    ) -> Cells<WORDS> {
        let (one, way) =
            if side == PUSHING { (end, way) } else { (self.step(end, way ^ 1), way ^ 1) };
        crates ^ one ^ self.step(one, way)
    }

    fn search(&self, tell: Tell, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        // By layout: its crates, and the walker's cells that each side has met.
        let (mut numbers, mut layouts) = (StateTable::new(WORDS), Vec::new());
        // For each side: the fronts of one step after another, and where each step's begin.
        let (mut fronts, mut firsts) = ([Vec::new(), Vec::new()], [vec![0], vec![0]]);
        for (side, [crates, walkers]) in self.ends.into_iter().enumerate() {
            let mut met = [Cells::NONE; 2];
            met[side] = walkers;
            fronts[side].push((numbers.insert(&crates.0, budget)?.0 as u32, walkers));
            layouts.push((crates, met));
        }
        loop {
            let waiting = [PUSHING, PULLING]
                .map(|side| firsts[side][firsts[side].len() - 1]..fronts[side].len());
            let side = usize::from(waiting[PULLING].len() < waiting[PUSHING].len());
            if waiting[side].is_empty() {
                return Ok(None);
            }
            tell((firsts[PUSHING].len() + firsts[PULLING].len() - 1) as u64, budget)?;
            budget.push(&mut firsts[side], waiting[side].end)?;
            let mut meeting = None;
            let mut arrive = |number: usize,
                              met: &mut [Cells<WORDS>; 2],
                              cells: Cells<WORDS>,
                              fronts: &mut Vec<Front<WORDS>>,
                              budget: &mut Budget| {
                let new = cells.without(met[side]);
                if !new.any() {
                    return Ok(());
                } else if (new & met[1 - side]).any() {
                    meeting = Some((number, new & met[1 - side]));
                }
                met[side] = met[side] | new;
                budget.push(fronts, (number as u32, new))
            };
            for at in waiting[side].clone() {
                budget.work(4 + 4 * WORDS)?;
                let (number, walkers) = fronts[side][at];
                let (crates, met) = &mut layouts[number as usize];
                let (crates, around) =
                    (*crates, (0..4).fold(Cells::NONE, |all, way| all | self.step(walkers, way)));
                arrive(
                    number as usize,
                    met,
                    around & self.floor.without(crates),
                    &mut fronts[side],
                    budget,
                )?;
                for way in 0..4 {
                    for end in self.movers(side, crates, walkers, way).bits().map(Cells::one) {
                        let after = self.moved(side, crates, end, way);
                        let (number, is_new) = numbers.insert(&after.0, budget)?;
                        if is_new {
                            budget.push(&mut layouts, (after, [Cells::NONE; 2]))?;
                        }
                        arrive(number, &mut layouts[number].1, end, &mut fronts[side], budget)?;
                    }
                }
            }
            if let Some((number, cells)) = meeting {
                let middle = [layouts[number].0, Cells::one(cells.bits().next().unwrap_or(0))];
                let trace =
                    |side: usize| self.trace(side, middle, &fronts[side], &firsts[side], &numbers);
                let ways = trace(PUSHING)
                    .into_iter()
                    .rev()
                    .chain(trace(PULLING).into_iter().map(|way| way ^ 1));
                return Ok(Some(ways.map(|way| Move::new(0, Direction::ALL[way])).collect()));
            }
        }
    }

    /// The ways by which a side came to a state of its last step, the last first.
    fn trace(
        &self,
        side: usize,
        [mut crates, mut walker]: [Cells<WORDS>; 2],
        fronts: &[Front<WORDS>],
        firsts: &[usize],
        numbers: &StateTable,
    ) -> Vec<usize> {
        let step_back = |range: &[usize]| {
            let origins = (0..4).flat_map(|way| {
                let (from, before) =
                    (self.step(walker, way ^ 1), self.moved(side, crates, walker, way));
                let is_a_move = self.movers(side, before, from, way).any();
                [(way, from, crates), (way, from, before)]
                    .into_iter()
                    .take(1 + usize::from(is_a_move))
            });
            let was_there = |&(_, from, before): &(usize, Cells<WORDS>, Cells<WORDS>)| {
                let number = numbers.find(&before.0);
                fronts[range[0]..range[1]]
                    .iter()
                    .any(|it| Some(it.0 as usize) == number && (it.1 & from).any())
            };
            let way;
            (way, walker, crates) = { origins }.find(was_there).expect("a state has a parent");
            way
        };
        firsts.windows(2).rev().map(step_back).collect()
    }
}
