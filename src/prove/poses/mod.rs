//! The engines for a task whose walker has poses.
//!
//! A *layer* is a state without the walker. A walker in flight can always step down, so whoever is
//! lost comes to a node that is lost too. The verdict is therefore a *survey* of each layer that play
//! can reach: one flood with tricks finds its nodes, and a backward one without finds which can win.

mod flights;
mod guide;
mod least;
mod nodes;
mod routes;
mod strides;

pub(crate) use flights::Flights;
use nodes::Node;

use crate::base::{Budget, Lists, StateTable, Stop};
use crate::search::{Space, Winnability};
use crate::task::{AT_REST, Permits, State, Task};

/// After so many surveys, a proof that needs none is tried.
const FEW_SURVEYS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Unknown,
    Safe,
    Lost,
}

struct Layer {
    permits: Permits,
    /// By node.
    fates: Vec<Fate>,
}

pub(crate) struct Posed<'t> {
    pub task: &'t Task,
    wins: Winnability<Flights<'t>>,
    numbers: StateTable,
    layers: Vec<Layer>,
}

impl<'t> Posed<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        let wins = Winnability::new(Flights::new(task, true, budget)?, &task.start);
        Ok(Self {
            task,
            wins,
            numbers: StateTable::new(task.start.as_ref().len()),
            layers: Vec::new(),
        })
    }

    /// With tricks, unless the state has them shut.
    pub fn can_win(&mut self, state: &State, budget: &mut Budget) -> Result<bool, Stop> {
        budget.outlasting(|budget| self.wins.can_win(state, budget))
    }

    /// A state that play can reach, and that cannot be won without tricks. The start can be.
    pub fn find_trap(&mut self, budget: &mut Budget) -> Result<Option<State>, Stop> {
        let (mut pending, mut surveys) = (vec![self.task.start.clone()], 0);
        while let Some(mut state) = pending.pop() {
            budget.work(16)?;
            let spot = self.wins.space.nodes.strides.lift(&mut state);
            let (layer, node) =
                (self.number(&state, budget)?, self.wins.space.nodes.of(spot, budget)?);
            if self.fate(layer, node) != Fate::Unknown {
                continue;
            }
            surveys += 1;
            if surveys == FEW_SURVEYS && self.is_safe_with_the_least(budget)? {
                return Ok(None);
            }
            let exits = budget.scope(|budget| self.survey(layer, node, budget))?;
            if let Some(lost) =
                self.layers[layer as usize].fates.iter().position(|&it| it == Fate::Lost)
            {
                self.wins
                    .space
                    .nodes
                    .strides
                    .put(&mut state, self.wins.space.nodes.spot(lost as Node));
                return Ok(Some(self.task.without_tricks(&state)));
            }
            budget.reserve(&mut pending, exits.len())?;
            pending.extend(exits.into_iter().filter(|it| !self.task.is_won(it)));
        }
        Ok(None)
    }

    /// By cell, for those with a key: whether a thorough player gets there. Where keys can end play, it
    /// goes on as one who had left some would, so it may find too many.
    pub fn cover(&mut self, start: &State, budget: &mut Budget) -> Result<&[bool], Stop> {
        let (task, space) = (self.task, &mut self.wins.space);
        space.nodes.visited.fill(false);
        space.places.fill(None);
        budget.scope(|budget| {
            let (mut states, mut pending) =
                (StateTable::new(start.as_ref().len()), vec![start.clone()]);
            while let Some(state) = pending.pop() {
                let is_over = task.is_won(&state) && task.wanted.is_empty() && task.win.is_none();
                if !is_over && states.insert(state.as_ref(), budget)?.1 {
                    space.moves(&state, budget, |_, _, next, budget| {
                        budget.push(&mut pending, next.clone())
                    })?;
                }
            }
            Ok::<_, Stop>(())
        })?;
        Ok(space.visited())
    }

    fn number(&mut self, layer: &State, budget: &mut Budget) -> Result<u32, Stop> {
        budget.outlasting(|budget| {
            budget.reserve(&mut self.layers, 1)?;
            let (number, is_new) = self.numbers.insert(layer.as_ref(), budget)?;
            if is_new {
                self.layers.push(Layer { permits: self.task.permits(layer), fates: Vec::new() });
            }
            Ok(number as u32)
        })
    }

    #[inline]
    fn fate(&self, layer: u32, node: Node) -> Fate {
        self.layers[layer as usize].fates.get(node as usize).copied().unwrap_or(Fate::Unknown)
    }

    /// Finds the fate of all that a node leads to in its layer, and gives the ways out of that.
    fn survey(&mut self, layer: u32, node: Node, budget: &mut Budget) -> Result<Vec<State>, Stop> {
        let mut state = self.task.start.clone();
        state.as_mut().copy_from_slice(self.numbers.get(layer as usize));
        let flood = self.wins.space.flood(&state, &[node], false, budget)?;
        let fates = self.judge(&state, &flood.nodes, budget)?;
        let (known, nodes) = (&mut self.layers[layer as usize].fates, self.wins.space.nodes.len());
        budget.outlasting(|budget| budget.reserve(known, nodes - known.len()))?;
        known.resize(nodes, Fate::Unknown);
        flood.nodes.iter().zip(fates).for_each(|(&node, fate)| known[node as usize] = fate);
        Ok(flood.exits)
    }

    /// Whether each of these nodes is safe or lost in a layer, in their order. Others may follow.
    fn judge(
        &mut self,
        layer: &State,
        nodes: &[Node],
        budget: &mut Budget,
    ) -> Result<Vec<Fate>, Stop> {
        let mut state = layer.clone();
        self.task.tricks.inspect(|&kind| state.set(self.task.counters.all[kind].is_shut, 1));
        let flood = self.wins.space.flood(&state, nodes, true, budget)?;
        let (sources, mut fates) = (flood.sources(budget)?, vec![Fate::Unknown; flood.nodes.len()]);
        let mut targets = None;
        // The furthest rests come first, as most of the others lead to them.
        let mut order = Vec::from_iter((0..nodes.len()).rev());
        order.sort_by_key(|&at| self.wins.space.nodes.spot(nodes[at]).pose != AT_REST);
        for at in order {
            if fates[at] != Fate::Unknown {
                continue;
            }
            self.wins.space.nodes.strides.put(&mut state, self.wins.space.nodes.spot(nodes[at]));
            let (lists, fate) = match (self.can_win(&state, budget)?, &mut targets) {
                (true, _) => (&sources, Fate::Safe),
                (false, Some(targets)) => (&*targets, Fate::Lost),
                (false, none) => (
                    &*none.insert(Lists::new(fates.len(), flood.edges.iter().copied(), budget)?),
                    Fate::Lost,
                ),
            };
            lists
                .spread([at as u32], |at| std::mem::replace(&mut fates[at], fate) == Fate::Unknown);
        }
        Ok(fates)
    }
}
