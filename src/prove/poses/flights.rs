//! A task of poses, with the flights skipped.
//!
//! A *node* is a stretch of cells at rest among which the walker can go to and fro in every state,
//! or else the spot in which some played step ends. Its *legs* are the rests and the played steps
//! that one flight from it comes to. They depend only on the permits, so each is found once.
//!
//! A move of the space is any play within a layer, and then a step out of it. A thorough player
//! first takes each helpful key from which there is a way back, which shuts nothing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::strides::{Seen, Spot, Stride, Strides};
use crate::base::{Budget, Lists, Stop};
use crate::search::Space;
use crate::task::{AT_REST, Cell, Direction, Event, FREE, Permits, Play, State, Task};

pub(super) type Node = u32;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Leg {
    To(Node),
    Played(Spot, Direction),
}

/// What play within a layer comes to. Nodes are counted by their places in `nodes`.
#[derive(Default)]
pub(super) struct Flood {
    pub nodes: Vec<Node>,
    pub edges: Vec<(u32, u32)>,
    /// The states outside the layer, won ones too, each with the node that leads there.
    pub exits: Vec<(u32, State)>,
    /// Whether some step restarts play. That is no edge, as it undoes what was taken.
    restarts: bool,
    /// The steps that took helpful keys and were followed as if they had not, each with its end.
    gains: Vec<(Spot, Direction, u32)>,
}

pub(crate) struct Flights<'t> {
    pub task: &'t Task,
    pub(super) strides: Strides<'t>,
    is_thorough: bool,
    /// By node: where its spots are in `spots`, and its place in the last flood that met it.
    members: Vec<Range<u32>>,
    places: Vec<u32>,
    spots: Vec<Spot>,
    at_rest: Vec<Node>,
    in_flight: FxHashMap<Spot, Node>,
    legs: Vec<Leg>,
    /// By permits and node: where its legs are, once they are known.
    known: FxHashMap<Permits, Vec<Option<Range<u32>>>>,
    seen: Seen,
    queue: Vec<Spot>,
    play: Play,
    /// By cell: whether a played step has met it, or a flight when its legs were found.
    pub visited: Vec<bool>,
    /// By node: whether a flood has met it.
    pub(super) is_met: Vec<bool>,
}

impl<'t> Flights<'t> {
    pub fn new(task: &'t Task, is_thorough: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let (members, places, spots, in_flight, legs, known, seen, queue, is_met) =
            Default::default();
        Ok(Self {
            task,
            strides: Strides::new(task, budget)?,
            is_thorough,
            members,
            places,
            spots,
            at_rest: budget.filled(NONE, task.arcs.places)?,
            in_flight,
            legs,
            known,
            seen,
            queue,
            play: task.start.clone().into(),
            visited: budget.filled(false, task.arcs.places)?,
            is_met,
        })
    }

    /// One that stands for all of the node's.
    pub(super) fn spot(&self, node: Node) -> Spot {
        self.spots[self.members[node as usize].start as usize]
    }

    #[inline]
    pub(super) fn node(&mut self, spot: Spot, budget: &mut Budget) -> Result<Node, Stop> {
        let known = match spot.pose {
            AT_REST => self.at_rest[spot.cell as usize],
            _ => self.in_flight.get(&spot).copied().unwrap_or(NONE),
        };
        if known == NONE {
            budget.outlasting(|budget| self.add_node(spot, budget))
        } else {
            Ok(known)
        }
    }

    fn add_node(&mut self, spot: Spot, budget: &mut Budget) -> Result<Node, Stop> {
        let (node, first) = (self.members.len() as Node, self.spots.len());
        self.spots.push(spot);
        if spot.pose == AT_REST {
            self.at_rest[spot.cell as usize] = node;
        } else {
            self.in_flight.insert(spot, node);
        }
        let mut next = first;
        while let Some(&from) = self.spots.get(next).filter(|it| it.pose == AT_REST) {
            next += 1;
            for way in Direction::ALL {
                if let Stride::To(to @ Spot { pose: AT_REST, .. }) =
                    self.strides.step(from, way, FREE)
                    && self.at_rest[to.cell as usize] == NONE
                    && matches!(self.strides.step(to, way.opposite(), FREE), Stride::To(back) if back == from)
                {
                    self.at_rest[to.cell as usize] = node;
                    self.spots.push(to);
                }
            }
        }
        self.members.push(first as u32..self.spots.len() as u32);
        self.places.push(NONE);
        self.is_met.push(false);
        // It is counted afterwards, so that no limit leaves half a node.
        budget.take(64 + 16 * (self.spots.len() - first)).map(|()| node)
    }

    fn find_legs(
        &mut self,
        node: Node,
        permits: Permits,
        budget: &mut Budget,
    ) -> Result<Range<u32>, Stop> {
        let (first, members) = (self.legs.len(), self.members[node as usize].clone());
        self.seen.clear();
        self.queue.clear();
        self.queue.extend(&self.spots[members.start as usize..members.end as usize]);
        let (mut next, mut last_end, mut may_restart) = (0, node, false);
        while let Some(&from) = self.queue.get(next) {
            next += 1;
            budget.work(4)?;
            self.visited[from.cell as usize] = true;
            for way in Direction::ALL {
                let leg = match self.strides.step(from, way, permits) {
                    Stride::Refused => continue,
                    Stride::To(to) if to.pose != AT_REST => {
                        if self.seen.meet(&self.strides, 0, to, budget)? {
                            budget.push(&mut self.queue, to)?;
                        }
                        continue;
                    }
                    Stride::To(to) => {
                        let end = self.node(to, budget)?;
                        let is_known = |leg: &Leg| matches!(*leg, Leg::To(known) if known == end);
                        if end == node
                            || std::mem::replace(&mut last_end, end) == end
                            || self.legs[first..].iter().rev().take(32).any(is_known)
                        {
                            continue;
                        }
                        Leg::To(end)
                    }
                    // All such steps end alike.
                    Stride::Restarts if std::mem::replace(&mut may_restart, true) => {
                        self.visit(self.task.arcs.neighbours(from.cell as Cell)[way as usize]);
                        continue;
                    }
                    Stride::Restarts | Stride::Varies => Leg::Played(from, way),
                };
                budget.push(&mut self.legs, leg)?;
            }
        }
        Ok(first as u32..self.legs.len() as u32)
    }

    /// Plays a step from a spot in `play`, and says whether it is legal.
    fn play(&mut self, from: Spot, way: Direction, budget: &mut Budget) -> Result<bool, Stop> {
        self.strides.put(&mut self.play.state, from);
        self.task.try_step(&mut self.play, 0, way, budget)
    }

    /// A fall out of the bottom row ends on no cell of the level.
    fn visit(&mut self, cell: Cell) {
        self.visited[cell] = cell < self.task.arcs.sources().end;
    }

    /// Notes the cells of the step just played, and says whether it could only raise helpful counters.
    fn note_events(&mut self) -> bool {
        let mut only_helps = true;
        for at in 0..self.play.events.len() {
            let event = self.play.events[at];
            let (Event::Moved { to: cell, .. }
            | Event::Jumped { to: cell, .. }
            | Event::Used(cell)
            | Event::Took { cell, .. }
            | Event::Switched { cell, .. }) = event
            else {
                only_helps = false;
                continue;
            };
            self.visit(cell);
            let mut effects = self.task.operators_at(cell).flat_map(|operator| &operator.effects);
            only_helps &= effects.all(|effect| self.strides.poses.is_helpful[effect.counter()]);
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
                            self.find_legs(node, permits, budget)?,
                            self.members.len() - known.len(),
                        );
                        budget.reserve(&mut known, more)?;
                        known.resize(self.members.len(), None);
                        known[node as usize] = Some(legs);
                        Ok::<_, Stop>(())
                    })?;
                }
                let legs = known[node as usize].clone().unwrap_or_default();
                budget.work(1 + legs.len())?;
                budget.reserve(&mut flood.edges, legs.len())?;
                for at in legs {
                    let to = match self.legs[at as usize] {
                        Leg::To(end) => Some(self.include(end, &mut flood)),
                        Leg::Played(spot, way) => {
                            self.follow(layer, (from, spot, way), passes_keys, &mut flood, budget)?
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
        let place = &mut self.places[node as usize];
        if flood.nodes.get(*place as usize) != Some(&node) {
            (*place, self.is_met[node as usize]) = (flood.nodes.len() as u32, true);
            flood.nodes.push(node);
        }
        *place
    }

    /// Where a played leg leads within the flood.
    fn follow(
        &mut self,
        layer: &State,
        (from, spot, way): (u32, Spot, Direction),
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
        let end = self.strides.lift(&mut self.play.state);
        let node = self.node(end, budget)?;
        if !is_won && self.play.state == *layer {
            return Ok(Some(self.include(node, flood)));
        }
        let mut state = self.play.state.clone();
        self.strides.put(&mut state, self.spot(node));
        if flood.exits.last().is_none_or(|last| (last.0, &last.1) != (from, &state)) {
            budget.push(&mut flood.exits, (from, state))?;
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
        self.successors(state, budget).map(|_| self.visited)
    }

    /// The states that a move leads to.
    fn successors(
        &mut self,
        state: &State,
        budget: &mut Budget,
    ) -> Result<Vec<(u32, State)>, Stop> {
        let mut layer = state.clone();
        let source = self.node(self.strides.lift(&mut layer), budget)?;
        let mut flood = self.flood(&layer, &[source], self.is_thorough, budget)?;
        if flood.restarts {
            let mut first = state.clone();
            self.task.restart(&mut first);
            flood.exits.push((0, first));
        }
        if flood.gains.is_empty() {
            return Ok(flood.exits);
        }
        let mut leads_back = vec![false; flood.nodes.len()];
        spread(&flood.sources(budget)?, 0, |at| !std::mem::replace(&mut leads_back[at], true));
        self.play.state.clone_from(&layer);
        for &(spot, way, _) in flood.gains.iter().filter(|gain| leads_back[gain.2 as usize]) {
            self.play(spot, way, budget)?;
        }
        self.strides.lift(&mut self.play.state);
        if self.play.state == layer {
            return Ok(flood.exits);
        }
        let region = flood.nodes.iter().zip(leads_back).filter(|it| it.1);
        let first = region.map(|it| *it.0).min().unwrap_or(source);
        let mut state = self.play.state.clone();
        self.strides.put(&mut state, self.spot(first));
        Ok(vec![(0, state)])
    }
}

impl Flood {
    /// By node: those that lead to it.
    pub fn sources(&self, budget: &mut Budget) -> Result<Lists<u32>, Stop> {
        Lists::new(self.nodes.len(), self.edges.iter().map(|&(from, to)| (to, from)), budget)
    }
}

/// Goes along the lists from a node, and on from each that `enters` accepts.
pub(super) fn spread(lists: &Lists<u32>, first: usize, mut enters: impl FnMut(usize) -> bool) {
    let mut pending = Vec::from_iter(enters(first).then_some(first as u32));
    while let Some(at) = pending.pop() {
        pending.extend(lists.of(at).iter().filter(|&&next| enters(next as usize)));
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
        successors.iter().try_for_each(|(_, next)| visit((), 0, next, budget))
    }

    fn progress(&self, state: &State) -> u32 {
        self.task.things_used(state)
    }
}
