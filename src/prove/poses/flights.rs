//! A task of poses, with the flights skipped.
//!
//! A move of the space is any play within a layer, and then a step out of it. A thorough player
//! first takes each helpful key from which there is a way back, which shuts nothing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::nodes::{Leg, Node, Nodes};
use super::strides::Spot;
use crate::base::{Budget, Lists, Stop};
use crate::search::Space;
use crate::task::{Direction, Event, Permits, Play, State, Task};

/// What play within a layer comes to. Nodes are counted by their places in `nodes`.
#[derive(Default)]
pub(super) struct Flood {
    pub nodes: Vec<Node>,
    pub edges: Vec<(u32, u32)>,
    /// The states outside the layer, won ones too.
    pub exits: Vec<State>,
    /// Whether some step restarts play. That is no edge, as it undoes what was taken.
    restarts: bool,
    /// The steps that took helpful keys and were followed as if they had not, each with its end.
    gains: Vec<(Spot, Direction, u32)>,
}

pub(crate) struct Flights<'t> {
    pub task: &'t Task,
    pub(super) nodes: Nodes<'t>,
    is_thorough: bool,
    /// By node: its place in the last flood that met it. That is `None` for one that none has met.
    pub(super) places: Vec<Option<u32>>,
    /// By permits and node: where its legs are, once they are known.
    known: FxHashMap<Permits, Vec<Option<Range<u32>>>>,
    play: Play,
}

impl<'t> Flights<'t> {
    pub fn new(task: &'t Task, is_thorough: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let (nodes, (places, known)) = (Nodes::new(task, budget)?, Default::default());
        Ok(Self { task, nodes, is_thorough, places, known, play: task.start.clone().into() })
    }

    /// By cell: whether a played step has met it, or a flight when its legs were found.
    pub fn visited(&self) -> &[bool] {
        &self.nodes.visited
    }

    /// Plays a step from a spot in `play`, and says whether it is legal.
    fn play(&mut self, from: Spot, way: Direction, budget: &mut Budget) -> Result<bool, Stop> {
        self.nodes.strides.put(&mut self.play.state, from);
        self.task.try_step(&mut self.play, 0, way, budget)
    }

    /// Notes the cells of the step just played, and says whether it could only raise helpful counters.
    fn note_events(&mut self) -> bool {
        let mut only_helps = true;
        for &event in &self.play.events {
            let (Event::Moved { to: cell, .. }
            | Event::Jumped { to: cell, .. }
            | Event::Used(cell)
            | Event::Took { cell, .. }
            | Event::Switched { cell, .. }) = event
            else {
                only_helps = false;
                continue;
            };
            self.nodes.visit(cell);
            let mut effects = self.task.operators_at(cell).flat_map(|operator| &operator.effects);
            only_helps &=
                effects.all(|effect| self.nodes.strides.poses.is_helpful[effect.counter()]);
        }
        only_helps
    }

    /// With `passes_keys`, it also goes on past helpful keys without them. A real player can do as much.
    pub(super) fn flood(
        &mut self,
        layer: &State,
        sources: &[Node],
        passes_keys: bool,
        budget: &mut Budget,
    ) -> Result<Flood, Stop> {
        let (permits, mut flood) = (self.task.permits(layer), Flood::default());
        let mut known = self.known.remove(&permits).unwrap_or_default();
        sources.iter().for_each(|&source| _ = self.include(source, &mut flood));
        let mut spread = || {
            let mut from = 0;
            while let Some(&node) = flood.nodes.get(from as usize) {
                if known.get(node as usize).is_none_or(Option::is_none) {
                    budget.outlasting(|budget| {
                        let (legs, more) = (
                            self.nodes.find_legs(node, permits, budget)?,
                            self.nodes.len() - known.len(),
                        );
                        budget.reserve(&mut known, more)?;
                        known.resize(self.nodes.len(), None);
                        known[node as usize] = Some(legs);
                        Ok::<_, Stop>(())
                    })?;
                }
                let legs = known[node as usize].clone().unwrap_or_default();
                budget.work(1 + legs.len())?;
                budget.reserve(&mut flood.edges, legs.len())?;
                for at in legs {
                    let to = match self.nodes.legs[at as usize] {
                        Leg::To(end) => Some(self.include(end, &mut flood)),
                        Leg::Played(spot, way) => {
                            self.follow(layer, (spot, way), passes_keys, &mut flood, budget)?
                        }
                    };
                    flood.edges.extend(to.map(|to| (from, to)));
                }
                from += 1;
            }
            Ok(())
        };
        let spread = spread();
        self.known.insert(permits, known);
        spread.map(|()| flood)
    }

    #[inline]
    fn include(&mut self, node: Node, flood: &mut Flood) -> u32 {
        if self.places.len() <= node as usize {
            self.places.resize(self.nodes.len(), None);
        }
        let place = &mut self.places[node as usize];
        place.filter(|&place| flood.nodes.get(place as usize) == Some(&node)).unwrap_or_else(|| {
            flood.nodes.push(node);
            *place.insert(flood.nodes.len() as u32 - 1)
        })
    }

    /// Where a played leg leads within the flood.
    fn follow(
        &mut self,
        layer: &State,
        (spot, way): (Spot, Direction),
        passes_keys: bool,
        flood: &mut Flood,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        self.play.state.clone_from(layer);
        if !self.play(spot, way, budget)? {
            return Ok(None);
        }
        let (only_helps, is_won) = (self.note_events(), self.task.is_won(&self.play.state));
        if let Some(Event::Restarted(_)) = self.play.events.last() {
            flood.restarts = true;
            return Ok(None);
        }
        let end = self.nodes.strides.lift(&mut self.play.state);
        let node = self.nodes.of(end, budget)?;
        if !is_won && self.play.state == *layer {
            return Ok(Some(self.include(node, flood)));
        }
        let mut state = self.play.state.clone();
        self.nodes.strides.put(&mut state, self.nodes.spot(node));
        if flood.exits.last() != Some(&state) {
            budget.push(&mut flood.exits, state)?;
        }
        if is_won || !only_helps || !passes_keys {
            return Ok(None);
        }
        let to = self.include(node, flood);
        budget.push(&mut flood.gains, (spot, way, to)).map(|()| Some(to))
    }

    /// By cell: whether a walker gets there, up to the first step that changes anything.
    #[cfg(feature = "draw")]
    pub fn within_layer(mut self, state: &State, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
        self.successors(state, budget).map(|_| self.nodes.visited)
    }

    /// The states that a move leads to.
    fn successors(&mut self, state: &State, budget: &mut Budget) -> Result<Vec<State>, Stop> {
        let mut layer = state.clone();
        let source = self.nodes.of(self.nodes.strides.lift(&mut layer), budget)?;
        let mut flood = self.flood(&layer, &[source], self.is_thorough, budget)?;
        if flood.restarts {
            let mut first = state.clone();
            self.task.restart(&mut first);
            flood.exits.push(first);
        }
        if flood.gains.is_empty() {
            return Ok(flood.exits);
        }
        let mut leads_back = vec![false; flood.nodes.len()];
        flood.sources(budget)?.spread([0], |at| !std::mem::replace(&mut leads_back[at], true));
        self.play.state.clone_from(&layer);
        for &(spot, way, _) in flood.gains.iter().filter(|gain| leads_back[gain.2 as usize]) {
            self.play(spot, way, budget)?;
        }
        self.nodes.strides.lift(&mut self.play.state);
        if self.play.state == layer {
            return Ok(flood.exits);
        }
        let region = flood.nodes.iter().zip(leads_back).filter(|it| it.1);
        let first = region.map(|it| *it.0).min().unwrap_or(source);
        let mut state = self.play.state.clone();
        self.nodes.strides.put(&mut state, self.nodes.spot(first));
        Ok(vec![state])
    }
}

impl Flood {
    /// By node: those that lead to it.
    pub fn sources(&self, budget: &mut Budget) -> Result<Lists<u32>, Stop> {
        Lists::new(self.nodes.len(), self.edges.iter().map(|&(from, to)| (to, from)), budget)
    }
}

impl Space for Flights<'_> {
    type State = State;
    type Move = ();

    fn is_won(&self, state: &State) -> bool {
        self.task.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut((), u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let successors = budget.scope(|budget| self.successors(state, budget))?;
        successors.iter().try_for_each(|next| visit((), 0, next, budget))
    }

    fn progress(&self, state: &State) -> u32 {
        self.task.things_used(state)
    }
}
