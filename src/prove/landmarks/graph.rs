//! A level as a graph of landmarks, with the walking distance between neighbouring ones.
//!
//! Keys, doors and exits are landmarks. A leg is a shortest walk from one to another that passes
//! no third, so it is open whatever has been found, and every route is a chain of legs or no
//! shorter than one. Where legs would be too many, every cell is a landmark and every step a leg.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::base::{Budget, Lists, Stop};
use crate::prove::zones::items::{Barrier, Item};
use crate::prove::zones::{Zoned, landing};
use crate::task::{Cell, Code, Direction, Goal, Route, code};

/// An index into [`Landmarks::all`].
pub(super) type Node = u32;

/// No walk leads there.
pub(super) const FAR: u32 = u32::MAX;

/// Finding the legs may visit each cell this many times, on average.
const MOST_VISITS_PER_CELL: usize = 128;
/// On a grid up to this size the floods are kept, so that spelling out a route needs no more.
const MOST_CELLS_TO_KEEP_FLOODS: usize = 1 << 12;

#[derive(Clone, Debug)]
pub(super) struct Landmark {
    pub cell: u32,
    pub barrier: Barrier,
    /// What its key gives, unless that is of no use.
    pub key: Option<Item>,
    pub is_exit: bool,
    /// A step that cannot be retraced may end here.
    pub is_crossing: bool,
    legs: Range<u32>,
}

impl Landmark {
    /// Whether a step onto it can be the one that loses the level.
    pub fn can_lose(&self) -> bool {
        self.is_crossing || matches!(self.barrier, Barrier::Spent(..))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub to: Node,
    pub steps: u32,
    /// Its last cell's place in the flood that found it.
    end: u32,
}

/// How a flood treats a cell.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Plain,
    /// On or beside a one-way tile or a portal.
    Tricky,
    Landmark,
}

/// A cell that a flood has reached, and the place in the flood of the one before it.
#[derive(Clone, Copy, Default)]
struct Visit {
    cell: u32,
    before: u32,
}

pub(crate) struct Landmarks<'a> {
    pub(super) zoned: Zoned<'a>,
    pub(super) all: Vec<Landmark>,
    pub(super) starts: Vec<Node>,
    /// Every cell is a landmark.
    pub(super) is_dense: bool,
    legs: Vec<Leg>,
    ground: Vec<Ground>,
    /// By cell: the number of the last flood to reach it; the greatest number if none can.
    floods: Vec<u32>,
    flood: u32,
    visits: Vec<Visit>,
    keeps_floods: bool,
}

impl<'a> Landmarks<'a> {
    /// `crossings` are more cells to make landmarks of, sorted. `dense` makes all cells so.
    pub fn new(
        zoned: Zoned<'a>,
        crossings: &[Cell],
        dense: bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (task, cells) = (zoned.task, zoned.task.codes().len());
        let mut landmarks = Self {
            zoned,
            all: budget.with_capacity(16)?,
            starts: budget.with_capacity(task.starts.len())?,
            // With breaks, the shortest leg would depend on how many of them it may use.
            is_dense: dense || task.breaks > 0,
            legs: budget.with_capacity(64)?,
            ground: budget.filled(Ground::Plain, cells)?,
            floods: budget.with_capacity(cells)?,
            flood: 0,
            visits: Vec::new(),
            keeps_floods: cells <= MOST_CELLS_TO_KEEP_FLOODS,
        };
        landmarks.survey(crossings, budget)?;
        let mut nodes = budget.filled(FAR, cells)?;
        if landmarks.is_dense || !landmarks.find_legs(crossings, &mut nodes, budget)? {
            landmarks.is_dense = true;
            landmarks.ground.fill(Ground::Landmark);
            nodes.fill(FAR);
            landmarks.find_legs(crossings, &mut nodes, budget)?;
        }
        Ok(landmarks)
    }

    #[inline]
    pub(super) fn get(&self, node: Node) -> &Landmark {
        &self.all[node as usize]
    }

    #[inline]
    pub(super) fn legs(&self, node: Node) -> &[Leg] {
        let legs = &self.get(node).legs;
        &self.legs[legs.start as usize..legs.end as usize]
    }

    /// The work of one pass over the graph.
    pub(super) fn size(&self) -> usize {
        self.all.len() + self.legs.len()
    }

    pub(super) fn start(&self) -> Vec<u64> {
        self.zoned.items.start(self.zoned.task, self.starts.iter().copied())
    }

    fn is_useful_key(&self, tile: Code) -> bool {
        let Zoned { task, items, .. } = self.zoned;
        let useful = (task.door_kinds | task.wanted) & !items.held | items.counted;
        code::is_key(tile) && code::kind_bit(tile) & useful != 0
    }

    fn survey(&mut self, crossings: &[Cell], budget: &mut Budget) -> Result<(), Stop> {
        let Zoned { task, items, .. } = self.zoned;
        let codes = task.codes();
        budget.work(codes.len())?;
        let blocks = if task.breaks == 0 { code::WALL } else { code::OUTSIDE };
        let is_blocked = |tile: Code| tile == blocks || tile == code::OUTSIDE;
        self.floods.extend(codes.iter().map(|&tile| if is_blocked(tile) { u32::MAX } else { 0 }));
        for (cell, &tile) in codes.iter().enumerate().filter(|cell| *cell.1 > code::OUTSIDE) {
            let kind = code::kind_bit(tile);
            if tile == code::PORTAL || code::arrow(tile).is_some() {
                for near in task.neighbours(cell).into_iter().chain([cell]) {
                    if self.ground[near] == Ground::Plain {
                        self.ground[near] = Ground::Tricky;
                    }
                }
            } else if code::is_door(tile) && kind & (task.key_kinds | items.held) == 0 {
                self.floods[cell] = u32::MAX;
            } else if (code::is_door(tile) && kind & (!items.held | items.counted) != 0)
                || (code::is_exit(tile) && task.goal.needs_exit())
                || self.is_useful_key(tile)
            {
                self.ground[cell] = Ground::Landmark;
            }
        }
        crossings.iter().for_each(|&cell| self.ground[cell] = Ground::Landmark);
        Ok(())
    }

    /// Floods from each landmark that the starts lead to. False if that is too much work.
    fn find_legs(
        &mut self,
        crossings: &[Cell],
        nodes: &mut [Node],
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Zoned { task, items, .. } = self.zoned;
        let (codes, mut visited) = (task.codes(), 0);
        let mut node_at = |this: &mut Self, cell: Cell, budget: &mut Budget| {
            if nodes[cell] == FAR {
                nodes[cell] = this.all.len() as Node;
                let landmark = Landmark {
                    cell: cell as u32,
                    barrier: items.barrier(task, cell),
                    key: items.key(task, cell).filter(|_| this.is_useful_key(codes[cell])),
                    is_exit: code::is_exit(codes[cell]) && task.goal.needs_exit(),
                    is_crossing: crossings.binary_search(&cell).is_ok(),
                    legs: 0..0,
                };
                budget.push(&mut this.all, landmark)?;
            }
            Ok::<_, Stop>(nodes[cell])
        };
        self.all.clear();
        self.legs.clear();
        self.starts.clear();
        for &start in task.starts.iter() {
            let node = node_at(self, start, budget)?;
            self.starts.push(node);
        }
        let mut done = 0;
        while let Some(&Landmark { cell, is_exit, .. }) = self.all.get(done) {
            let first_leg = self.legs.len();
            if !(is_exit && task.goal == Goal::Exit) {
                let first_visit = if self.keeps_floods { visited } else { 0 };
                visited += self.flood_from(cell as Cell, first_visit, None, budget)?;
            }
            for leg in first_leg..self.legs.len() {
                self.legs[leg].to = node_at(self, self.legs[leg].to as Cell, budget)?;
            }
            self.all[done].legs = first_leg as u32..self.legs.len() as u32;
            done += 1;
            let foreseen = ((visited + 4 * self.legs.len()) / done).saturating_mul(self.all.len());
            if !self.is_dense && done >= 4 && foreseen > MOST_VISITS_PER_CELL * codes.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Floods breadth first up to the next landmarks, from `visits[first]` on, and adds a leg to
    /// each one's cell. Given a `target`, it ends with that leg. Returns how many cells it visited.
    fn flood_from(
        &mut self,
        source: Cell,
        first: usize,
        target: Option<u32>,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let task = self.zoned.task;
        if let more @ 1.. = (first + self.floods.len() + 4).saturating_sub(self.visits.len()) {
            budget.reserve(&mut self.visits, more)?;
            self.visits.resize(self.visits.len() + more, Visit::default());
        }
        self.flood += 1;
        let (flood, floods, visits) = (self.flood, &mut self.floods[..], &mut self.visits[..]);
        floods[source] = flood;
        visits[first] = Visit { cell: source as u32, before: first as u32 };
        let (mut layer, mut end, mut steps) = (first..first + 1, first + 1, 0);
        while !layer.is_empty() {
            budget.work(layer.len())?;
            for at in layer.clone() {
                let cell = visits[at].cell as Cell;
                // Always writing, and counting only what is new, spares a branch that is a toss-up.
                let mut visit = |next: Cell| {
                    visits[end] = Visit { cell: next as u32, before: at as u32 };
                    end += usize::from(floods[next] < flood);
                    floods[next] = floods[next].max(flood);
                };
                match self.ground[cell] {
                    Ground::Plain => task.neighbours(cell).into_iter().for_each(visit),
                    Ground::Landmark if at > first => {
                        budget
                            .push(&mut self.legs, Leg { to: cell as u32, steps, end: at as u32 })?;
                        if target == Some(cell as u32) {
                            return Ok(end - first);
                        }
                    }
                    _ => {
                        for way in Direction::ALL {
                            landing(task, cell, way).map(&mut visit);
                        }
                    }
                }
            }
            (layer, steps) = (layer.end..end, steps + 1);
        }
        Ok(end - first)
    }

    /// Appends the moves of the leg between two landmarks.
    pub(super) fn walk(
        &mut self,
        route: &mut Route,
        walker: usize,
        [from, to]: [Node; 2],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let leg = match self.keeps_floods {
            true => self.legs(from).iter().find(|leg| leg.to == to).copied(),
            false => {
                let (legs, target) = (self.legs.len(), Some(self.get(to).cell));
                self.flood_from(self.get(from).cell as Cell, 0, target, budget)?;
                self.legs.drain(legs..).next_back()
            }
        };
        let Leg { steps, end, .. } = leg.expect("a search takes only legs that exist");
        let mut visit = self.visits[end as usize];
        let mut moves = budget.with_capacity(steps as usize)?;
        for _ in 0..steps {
            let before = self.visits[visit.before as usize];
            let lands = |way: &Direction| {
                landing(self.zoned.task, before.cell as Cell, *way) == Some(visit.cell as Cell)
            };
            moves.extend(Direction::ALL.into_iter().find(lands));
            visit = before;
        }
        route.walk(walker, moves.into_iter().rev());
        Ok(())
    }
}

/// Measures the way to landmarks with every door open.
pub(super) struct BackwardSearch {
    /// By landmark: the start and the steps of each leg that ends on it.
    legs: Lists<(Node, u32)>,
    landmarks: usize,
    heap: BinaryHeap<Reverse<(u32, Node)>>,
}

impl BackwardSearch {
    pub fn new(landmarks: &Landmarks, budget: &mut Budget) -> Result<Self, Stop> {
        let count = landmarks.all.len();
        let backwards =
            |from| landmarks.legs(from).iter().map(move |leg| (leg.to, (from, leg.steps)));
        let legs = Lists::new(count, (0..count as Node).flat_map(backwards), budget)?;
        Ok(Self { legs, landmarks: count, heap: BinaryHeap::new() })
    }

    /// The steps from each landmark to the nearest of these.
    pub fn steps_to(
        &mut self,
        targets: impl IntoIterator<Item = Node>,
        budget: &mut Budget,
    ) -> Result<Vec<u32>, Stop> {
        let mut distances = budget.filled(FAR, self.landmarks)?;
        for target in targets {
            distances[target as usize] = 0;
            budget.push_heap(&mut self.heap, Reverse((0, target)))?;
        }
        while let Some(Reverse((steps, node))) = self.heap.pop() {
            if steps > distances[node as usize] {
                continue;
            }
            budget.work(8 + self.legs.of(node).len())?;
            for &(from, more) in self.legs.of(node) {
                if steps + more < distances[from as usize] {
                    distances[from as usize] = steps + more;
                    budget.push_heap(&mut self.heap, Reverse((steps + more, from)))?;
                }
            }
        }
        Ok(distances)
    }
}
