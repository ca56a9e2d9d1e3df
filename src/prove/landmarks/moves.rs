//! A walker's moves: by a shortest way to each landmark where something changes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::{FAR, Landmark, Landmarks, Node};
use crate::base::{Budget, StateTable, Stop};
use crate::prove::zones::Zoned;
use crate::prove::zones::items::{Barrier, has};

/// With more landmarks than this at which something changes, a state would have too many moves.
/// A move is then one leg.
const MOST_HALTS: usize = 160;

/// Finds the moves of one walker.
pub(super) struct MoveFinder {
    /// Whether a move is a single leg.
    pub is_short: bool,
    /// By landmark: the steps to it, and the landmark before it.
    pub ways: Vec<(u32, Node)>,
    reached: Vec<Node>,
    heap: BinaryHeap<Reverse<u64>>,
    /// Serves in the heap's place where every leg is one step.
    fifo: VecDeque<(u32, Node)>,
    /// The moves found, as a landmark and the steps to it.
    halts: Vec<(Node, u32)>,
    /// With several walkers, an inventory and a landmark recur for each place of the others. These
    /// are the pairs met, and where in `remembered` the moves of each end.
    questions: StateTable,
    ends: Vec<usize>,
    remembered: Vec<(Node, u32)>,
}

impl MoveFinder {
    pub fn new(landmarks: &Landmarks, is_to_win: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let can_halt = |landmark: &&Landmark| landmark.key.is_some() || landmark.can_lose();
        // Walkers who went cell by cell would multiply their places.
        let Zoned { task, items, .. } = landmarks.zoned;
        let must_leap = landmarks.starts.len() > 1 && task.breaks == 0 && is_to_win;
        let is_short = (landmarks.is_dense && !must_leap)
            || landmarks.all.iter().filter(can_halt).count() > MOST_HALTS;
        let nodes = if is_short { 0 } else { landmarks.all.len() };
        Ok(Self {
            is_short,
            ways: budget.filled((FAR, 0), nodes)?,
            reached: budget.with_capacity(nodes)?,
            heap: BinaryHeap::new(),
            fifo: VecDeque::new(),
            halts: budget.with_capacity(nodes)?,
            questions: StateTable::new(items.words + 1),
            ends: vec![0],
            remembered: Vec::new(),
        })
    }

    /// The moves that [`explore`](Self::explore) lists.
    pub fn moves(
        &mut self,
        landmarks: &Landmarks,
        state: &[u64],
        from: Node,
        budget: &mut Budget,
    ) -> Result<&[(Node, u32)], Stop> {
        if self.is_short || landmarks.starts.len() == 1 {
            self.explore(landmarks, state, from, budget)?;
            return Ok(&self.halts);
        }
        let question = [&state[..landmarks.zoned.items.words], &[from.into()]].concat();
        let (number, is_new) = self.questions.insert(&question, budget)?;
        if is_new {
            self.explore(landmarks, state, from, budget)?;
            let can_enter = |halt: &&(Node, u32)| match landmarks.get(halt.0).barrier {
                Barrier::Kept(kind) => has(state, kind.into()),
                _ => true,
            };
            budget.reserve(&mut self.remembered, self.halts.len())?;
            self.remembered.extend(self.halts.iter().filter(can_enter));
            budget.push(&mut self.ends, self.remembered.len())?;
        }
        Ok(&self.remembered[self.ends[number]..self.ends[number + 1]])
    }

    /// Lists the landmarks, free or not, at which a move from `from` can end.
    pub fn explore(
        &mut self,
        landmarks: &Landmarks,
        state: &[u64],
        from: Node,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.halts.clear();
        if self.is_short {
            budget.reserve(&mut self.halts, landmarks.legs(from).len())?;
            self.halts.extend(landmarks.legs(from).iter().map(|leg| (leg.to, leg.steps)));
            return Ok(());
        }
        // One walker may wait on an exit while another fetches the last key.
        let exits_count = landmarks.starts.len() > 1 || landmarks.zoned.is_goal(state[0], true);
        self.reached.drain(..).for_each(|node| self.ways[node as usize].0 = FAR);
        self.ways[from as usize].0 = 0;
        self.reached.push(from);
        let mut next = Some((0, from));
        while let Some((steps, node)) = next {
            let legs = if steps == self.ways[node as usize].0 { landmarks.legs(node) } else { &[] };
            budget.work(if landmarks.is_dense { 0 } else { 6 } + legs.len())?;
            for leg in legs {
                let (way, steps) = (&mut self.ways[leg.to as usize], steps + leg.steps);
                if steps >= way.0 {
                    continue;
                }
                let to = landmarks.get(leg.to);
                let halts = !to.barrier.is_open(state)
                    || to.key.is_some_and(|key| !has(state, key))
                    || (to.is_exit && exits_count)
                    || to.is_crossing;
                if way.0 == FAR {
                    self.reached.push(leg.to);
                    self.halts.extend(halts.then_some((leg.to, 0)));
                }
                *way = (steps, node);
                if halts {
                } else if landmarks.is_dense {
                    self.fifo.push_back((steps, leg.to));
                } else {
                    budget.push_heap(
                        &mut self.heap,
                        Reverse(u64::from(steps) << 32 | u64::from(leg.to)),
                    )?;
                }
            }
            let nearest = self.heap.pop().map(|Reverse(it)| ((it >> 32) as u32, it as Node));
            next = nearest.or_else(|| self.fifo.pop_front());
        }
        self.halts.iter_mut().for_each(|halt| halt.1 = self.ways[halt.0 as usize].0);
        Ok(())
    }
}
