//! A game's states and moves as a graph, grown as the searches ask for it.
//!
//! The searches see only numbers. The game's code runs once for each state, so it is not paid for
//! again by a later search, and cannot contradict an earlier one.

use std::hash::Hash;
use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Game;
use crate::base::{Budget, Limits, Stop};
use crate::search::Space;

/// A state's place in the order in which they were met.
type Number = [u64; 1];

pub(super) const START: Number = [0];

pub(super) struct Graph<State, Move> {
    nodes: IndexMap<State, Node, FxBuildHasher>,
    edges: Vec<(Move, Number)>,
}

struct Node {
    is_won: bool,
    /// `None` until the game has been asked.
    edges: Option<Range<usize>>,
}

impl<State: Eq + Hash, Move: Clone> Graph<State, Move> {
    pub fn number(&self, state: &State) -> Option<Number> {
        self.nodes.get_index_of(state).map(|index| [index as u64])
    }

    pub fn is_won(&self, &[number]: &Number) -> bool {
        self.nodes[number as usize].is_won
    }

    /// Each edge's index, and where it leads.
    pub fn edges_from(&self, &[number]: &Number) -> impl Iterator<Item = (usize, &Number)> {
        let edges = self.nodes[number as usize].edges.clone().unwrap_or_default();
        edges.map(|edge| (edge, &self.edges[edge].1))
    }

    pub fn labels(&self, edges: &[usize]) -> Vec<Move> {
        edges.iter().map(|&edge| self.edges[edge].0.clone()).collect()
    }
}

pub(super) struct Explorer<'a, G: Game> {
    game: &'a G,
    pub graph: Graph<G::State, G::Move>,
    /// The graph outlives each search, so its memory has an account of its own.
    budget: Budget<'a>,
}

impl<'a, G: Game> Explorer<'a, G> {
    pub fn new(game: &'a G, limits: &'a Limits) -> Result<Self, Stop> {
        let graph = Graph { nodes: IndexMap::default(), edges: Vec::new() };
        let mut explorer = Self { game, graph, budget: Budget::new(limits) };
        explorer.meet(game.start())?;
        Ok(explorer)
    }

    fn meet(&mut self, state: G::State) -> Result<Number, Stop> {
        if let Some(number) = self.graph.number(&state) {
            return Ok(number);
        }
        // The map keeps a hash and a slot beside each entry, and up to as much again to grow into.
        let entry = 2 * size_of::<(G::State, Node, u64, u64)>();
        self.budget.take(entry.saturating_add(self.game.heap_bytes(&state)))?;
        self.graph.nodes.try_reserve(1).map_err(|_| Stop::MEMORY)?;
        let node = Node { is_won: self.game.is_won(&state), edges: None };
        Ok([self.graph.nodes.insert_full(state, node).0 as u64])
    }

    /// Asks the game for a state's moves, unless they are known. The clock is read before every
    /// one, since nobody knows how long the game's code takes.
    fn expand(&mut self, &[number]: &Number) -> Result<(), Stop> {
        let Some((state, Node { edges: None, .. })) = self.graph.nodes.get_index(number as usize)
        else {
            return Ok(());
        };
        let (game, state, first) = (self.game, state.clone(), self.graph.edges.len());
        self.budget.check_limits()?;
        for (label, next) in game.moves(&state) {
            let next = self.meet(next)?;
            self.budget.push(&mut self.graph.edges, (label, next))?;
            self.budget.check_limits()?;
        }
        self.graph.nodes[number as usize].edges = Some(first..self.graph.edges.len());
        Ok(())
    }
}

impl<G: Game> Space for Explorer<'_, G> {
    type State = Number;
    /// An edge's index.
    type Move = usize;

    fn is_won(&self, state: &Number) -> bool {
        self.graph.is_won(state)
    }

    fn moves(
        &mut self,
        state: &Number,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, u32, &Number, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.expand(state)?;
        self.graph.edges_from(state).try_for_each(|(edge, next)| visit(edge, 1, next, budget))
    }
}
