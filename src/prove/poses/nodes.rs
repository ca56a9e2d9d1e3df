//! The spots of a task, gathered into nodes, and where one flight from each can end.
//!
//! A flight *ends* at rest, or in a fall that goes on in the same pose. Such spots make one *node* if
//! steps that need no state and no permit lead among them both ways. Any other spot in which a played
//! step ends is a node by itself. A node's *legs* depend only on the permits.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::strides::{Seen, Spot, Stride, Strides};
use crate::base::{Budget, Stop, components};
use crate::task::{AT_REST, Cell, Direction, FREE, Permits, Task};

pub(super) type Node = u32;
const NONE: Node = Node::MAX;

#[derive(Clone, Copy)]
pub(super) enum Leg {
    To(Node),
    Played(Spot, Direction),
}

pub(super) struct Nodes<'t> {
    pub strides: Strides<'t>,
    /// By node: where its spots are in `spots`.
    members: Vec<Range<u32>>,
    spots: Vec<Spot>,
    /// By cell: the node at rest there, and the one in a steady fall.
    by_cell: Vec<[Node; 2]>,
    others: FxHashMap<Spot, Node>,
    steady_fall: u32,
    pub legs: Vec<Leg>,
    seen: Seen,
    queue: Vec<Spot>,
    /// By cell: whether a flight has met it, when its legs were found.
    pub visited: Vec<bool>,
}

impl<'t> Nodes<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Self, Stop> {
        let (strides, cells) = (Strides::new(task, budget)?, task.arcs.places);
        let mut turns = (0..).zip(&strides.poses.turns).skip(1);
        let steady_fall = turns
            .find(|(pose, row)| row[Direction::Down as usize].to == *pose)
            .map_or(AT_REST, |it| it.0);
        let (by_cell, visited) = (budget.filled([NONE; 2], cells)?, budget.filled(false, cells)?);
        let (members, spots, others, legs, seen, queue) = Default::default();
        Ok(Self {
            strides,
            members,
            spots,
            by_cell,
            others,
            steady_fall,
            legs,
            seen,
            queue,
            visited,
        })
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// One that stands for all of the node's. It is at rest if any is.
    pub fn spot(&self, node: Node) -> Spot {
        self.spots[self.members[node as usize].start as usize]
    }

    #[inline(always)]
    fn is_end(&self, spot: Spot) -> bool {
        spot.pose == AT_REST || spot.pose == self.steady_fall
    }

    #[inline(always)]
    fn slot(&mut self, end: Spot) -> &mut Node {
        &mut self.by_cell[end.cell as usize][usize::from(end.pose != AT_REST)]
    }

    #[inline]
    pub fn of(&mut self, spot: Spot, budget: &mut Budget) -> Result<Node, Stop> {
        if !self.is_end(spot) {
            let node = *self.others.entry(spot).or_insert(self.members.len() as Node);
            if node as usize == self.members.len() {
                self.members.push(self.spots.len() as u32..self.spots.len() as u32 + 1);
                self.spots.push(spot);
                budget.outlasting(|budget| budget.take(64))?;
            }
            return Ok(node);
        }
        if *self.slot(spot) == NONE {
            let (first, spots) = (self.members.len(), self.spots.len());
            let gathered = budget.scope(|budget| self.gather(spot, budget));
            let bytes = 16 * (self.members.len() - first + self.spots.len() - spots);
            budget.outlasting(|budget| budget.take(bytes)).and(gathered)?;
        }
        Ok(*self.slot(spot))
    }

    /// A node of one end, and of the rests that single steps lead among.
    fn add_stretch(&mut self, spot: Spot) -> Node {
        let (node, first) = (self.members.len() as Node, self.spots.len());
        self.spots.push(spot);
        *self.slot(spot) = node;
        let mut next = first;
        while let Some(&from) = self.spots.get(next).filter(|it| it.pose == AT_REST) {
            next += 1;
            for way in Direction::ALL {
                if let Stride::To(to @ Spot { pose: AT_REST, .. }) =
                    self.strides.step(from, way, FREE)
                    && *self.slot(to) == NONE
                    && matches!(self.strides.step(to, way.opposite(), FREE), Stride::To(back) if back == from)
                {
                    *self.slot(to) = node;
                    self.spots.push(to);
                }
            }
        }
        self.members.push(first as u32..self.spots.len() as u32);
        node
    }

    /// Makes nodes of all the new ends that an end leads to. A limit leaves them smaller, but sound.
    #[inline(never)]
    fn gather(&mut self, spot: Spot, budget: &mut Budget) -> Result<(), Stop> {
        let (first, first_spot) = (self.add_stretch(spot), self.spots.len());
        let first_spot = first_spot - self.members[first as usize].len();
        let (mut edges, mut ends, mut from) = (Vec::new(), Vec::new(), first);
        while (from as usize) < self.members.len() {
            self.fly(from, FREE, &mut ends, &mut Vec::new(), budget)?;
            budget.reserve(&mut edges, ends.len())?;
            for end in ends.drain(..) {
                let to =
                    if *self.slot(end) == NONE { self.add_stretch(end) } else { *self.slot(end) };
                edges.extend(to.checked_sub(first).map(|to| (from - first, to)));
            }
            from += 1;
        }
        let roots = components((from - first) as usize, edges.iter().copied(), budget)?;
        let mut spots = self.spots.split_off(first_spot);
        spots.sort_by_cached_key(|&spot| {
            (roots[(*self.slot(spot) - first) as usize], spot.pose != AT_REST)
        });
        self.members.truncate(first as usize);
        let mut last_root = NONE;
        for spot in spots {
            let (root, at) = (roots[(*self.slot(spot) - first) as usize], self.spots.len() as u32);
            if std::mem::replace(&mut last_root, root) != root {
                self.members.push(at..at);
            }
            let node = self.members.len() - 1;
            (*self.slot(spot), self.members[node].end) = (node as Node, at + 1);
            self.spots.push(spot);
        }
        Ok(())
    }

    /// Lists the ends outside a node that its flights come to, and the steps that they have to play.
    /// The queue is left with the spots that they pass.
    #[inline(always)]
    fn fly(
        &mut self,
        node: Node,
        permits: Permits,
        ends: &mut Vec<Spot>,
        played: &mut Vec<Leg>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let members = self.members[node as usize].clone();
        self.seen.clear();
        self.queue.clear();
        self.queue.extend(&self.spots[members.start as usize..members.end as usize]);
        let (mut next, mut may_restart) = (0, false);
        while let Some(&from) = self.queue.get(next) {
            next += 1;
            budget.work(4)?;
            for way in Direction::ALL {
                match self.strides.step(from, way, permits) {
                    Stride::Refused => {}
                    Stride::To(to) if self.is_end(to) => {
                        ends.extend((*self.slot(to) != node).then_some(to))
                    }
                    Stride::To(to) => {
                        if self.seen.meet(&self.strides, 0, to, budget)? {
                            budget.push(&mut self.queue, to)?;
                        }
                    }
                    // All such steps end alike.
                    Stride::Restarts if std::mem::replace(&mut may_restart, true) => {
                        self.visit(
                            self.strides.task.arcs.neighbours(from.cell as Cell)[way as usize],
                        );
                    }
                    Stride::Restarts | Stride::Varies => played.push(Leg::Played(from, way)),
                }
            }
        }
        Ok(())
    }

    /// A fall out of the bottom row ends on no cell of the level.
    pub fn visit(&mut self, cell: Cell) {
        self.visited[cell] = cell < self.strides.task.arcs.sources().end;
    }

    /// Finds a node's legs, and says where in `legs` they are.
    pub fn find_legs(
        &mut self,
        node: Node,
        permits: Permits,
        budget: &mut Budget,
    ) -> Result<Range<u32>, Stop> {
        let (mut ends, mut legs) = (Vec::new(), Vec::new());
        self.fly(node, permits, &mut ends, &mut legs, budget)?;
        self.queue.iter().for_each(|spot| self.visited[spot.cell as Cell] = true);
        let mut nodes =
            ends.into_iter().map(|end| self.of(end, budget)).collect::<Result<Vec<_>, _>>()?;
        nodes.sort_unstable();
        nodes.dedup();
        legs.extend(nodes.into_iter().map(Leg::To));
        let first = self.legs.len() as u32;
        budget.reserve(&mut self.legs, legs.len())?;
        self.legs.extend(legs);
        Ok(first..self.legs.len() as u32)
    }
}
