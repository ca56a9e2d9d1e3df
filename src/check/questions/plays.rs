//! Every state that play can reach, move by move, with every move between them.
//!
//! It is Dijkstra's algorithm on the task as it is played, with no shortcut, so whatever is read off
//! it is exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::{Budget, Lists, StateTable, Stop};
use crate::search::WORK_PER_STATE;
use crate::task::{AnyMove, Cell, Direction, Event, Move, NOWHERE, Play, State, Task};

/// Play goes on for no more than so many steps, and ends on getting to this place.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub steps: u64,
    pub place: Cell,
}

impl Bounds {
    pub const NONE: Self = Self { steps: u64::MAX, place: NOWHERE };
}

struct Edge {
    from: u32,
    to: u32,
    /// A passage's cell, or four times the walker and then the way.
    made: u32,
    is_trick: bool,
}

pub(super) struct AllPlays<'t> {
    task: &'t Task,
    states: StateTable,
    edges: Vec<Edge>,
    /// By state: the fewest steps to it, and the last edge of such a way.
    nearest: Vec<(u64, u32)>,
    pub won: Vec<u32>,
    /// The states from which one move gets to the place.
    pub arrivals: Vec<u32>,
    /// By cell: whether a move ends there.
    pub is_met: Vec<bool>,
}

impl<'t> AllPlays<'t> {
    pub fn new(
        task: &'t Task,
        start: &State,
        bounds: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (width, is_met) = (start.as_ref().len(), budget.filled(false, task.arcs.places)?);
        let (states, nearest, (edges, won, arrivals)) =
            (StateTable::new(width), vec![(0, 0)], Default::default());
        let mut plays = Self { task, states, edges, nearest, won, arrivals, is_met };
        plays.states.insert(start.as_ref(), budget)?;
        if task.walkers(start).any(|cell| cell == bounds.place) {
            plays.arrivals.push(0);
            return Ok(plays);
        }
        let (mut queue, mut play) =
            (BinaryHeap::from([Reverse((0, 0))]), Play::from(start.clone()));
        while let Some(Reverse((steps, from))) = queue.pop() {
            if steps > plays.nearest[from as usize].0 {
                continue;
            }
            let state = plays.state(from);
            task.walkers(&state).for_each(|cell| plays.is_met[cell] = true);
            if task.is_won(&state) {
                budget.push(&mut plays.won, from)?;
                continue;
            }
            let room = task.counters.walker(&state, 0);
            let passages = task
                .passages
                .iter()
                .flat_map(|it| it.arcs_from(room))
                .map(|arc| (arc.onto, arc.end));
            let ways = if task.passages.is_some() { 0 } else { 4 * task.counters.walkers.len() };
            for (made, end) in passages.chain((0..ways).map(|way| (way, None))) {
                let (any_move, made) = (plays.decode(made as u32), made as u32);
                let steps = steps + u64::from(any_move.steps(task));
                play.state.clone_from(&state);
                budget.work(WORK_PER_STATE + width)?;
                let is_legal = match any_move {
                    AnyMove::Step(step) => {
                        task.try_step(&mut play, step.walker, step.direction, budget)?
                    }
                    AnyMove::Pass(_) => any_move.make(task, &mut play),
                };
                if !is_legal || steps > bounds.steps {
                    continue;
                }
                let meets = |event: &Event| matches!(*event, Event::Moved { to, .. } | Event::Jumped { to, .. } | Event::Used(to) if to == bounds.place);
                if end == Some(bounds.place) || play.events.iter().any(meets) {
                    budget.push(&mut plays.arrivals, from)?;
                    continue;
                }
                let (to, is_new) = plays.states.insert(play.state.as_ref(), budget)?;
                if is_new {
                    budget.push(&mut plays.nearest, (u64::MAX, 0))?;
                }
                if steps < plays.nearest[to].0 {
                    plays.nearest[to] = (steps, plays.edges.len() as u32);
                    budget.push_heap(&mut queue, Reverse((steps, to as u32)))?;
                }
                let is_trick = any_move.is_trick(task, &state);
                budget.push(&mut plays.edges, Edge { from, to: to as u32, made, is_trick })?;
            }
        }
        Ok(plays)
    }

    fn decode(&self, made: u32) -> AnyMove {
        let made = made as usize;
        match self.task.passages {
            Some(_) => AnyMove::Pass(made),
            None => AnyMove::Step(Move::new(made / 4, Direction::ALL[made % 4])),
        }
    }

    pub fn state(&self, number: u32) -> State {
        let mut state = self.task.start.clone();
        state.as_mut().copy_from_slice(self.states.get(number as usize));
        state
    }

    /// By state: whether moves that are no tricks lead to it from these, or else from it to these.
    fn spread(
        &self,
        firsts: &[u32],
        is_forward: bool,
        budget: &mut Budget,
    ) -> Result<Vec<bool>, Stop> {
        let edges = self.edges.iter().filter(|edge| !edge.is_trick);
        let edges = edges.map(|it| if is_forward { (it.from, it.to) } else { (it.to, it.from) });
        let next = Lists::new(self.states.len(), edges, budget)?;
        let mut is_met = budget.filled(false, self.states.len())?;
        next.spread(firsts.iter().copied(), |state| !std::mem::replace(&mut is_met[state], true));
        Ok(is_met)
    }

    pub fn wins_without_tricks(&self, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let is_met = self.spread(&[0], true, budget)?;
        Ok(self.won.iter().copied().filter(|&state| is_met[state as usize]).collect())
    }

    /// For each passage that can lose, or each cell where a losing move ends: the edge of the
    /// nearest such loss, and the place. The nearest come first.
    pub fn losses(&self, budget: &mut Budget) -> Result<Vec<(usize, Cell)>, Stop> {
        let (task, can_win) = (self.task, self.spread(&self.won, false, budget)?);
        let mut nearest = rustc_hash::FxHashMap::default();
        for (number, edge) in self.edges.iter().enumerate() {
            if can_win[edge.from as usize] && !can_win[edge.to as usize] {
                let made = self.decode(edge.made);
                let place = match made {
                    AnyMove::Pass(cell) => cell,
                    AnyMove::Step(step) => task.counters.walker(&self.state(edge.to), step.walker),
                };
                let loss =
                    (self.nearest[edge.from as usize].0 + u64::from(made.steps(task)), number);
                let known = nearest.entry(place).or_insert(loss);
                *known = loss.min(*known);
            }
        }
        let mut losses = Vec::from_iter(nearest.into_iter().map(|(place, loss)| (loss, place)));
        losses.sort_unstable();
        Ok(losses.into_iter().map(|(loss, place)| (loss.1, place)).collect())
    }

    /// A shortest play that ends with this edge.
    pub fn moves_of(&self, edge: usize) -> Vec<AnyMove> {
        let before = |edge: &&Edge| {
            (edge.from != 0).then(|| &self.edges[self.nearest[edge.from as usize].1 as usize])
        };
        let back = std::iter::successors(Some(&self.edges[edge]), before);
        let mut moves = Vec::from_iter(back.map(|edge| self.decode(edge.made)));
        moves.reverse();
        moves
    }
}
