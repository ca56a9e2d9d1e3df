//! The tree of partial tours that the searches grow.

use std::ops::Range;

use super::bound::{Bound, Penalties};
use super::legs::{Legs, Length};
use super::positions::{Packer, Positions};
use super::problem::{Point, Problem};
use crate::base::{Budget, Stop};
use crate::classic::distances::FAR;
use crate::task::{Kinds, Route};

pub(super) type State = (Kinds, Positions);

/// More steps than any tour has.
pub(super) const NO_WAY: u64 = 1 << 48;

/// A partial tour, just after a leg.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub found: Kinds,
    pub at: Positions,
    /// A lower bound, until the last leg is exact.
    pub steps: u64,
    /// A lower bound on the steps still to go.
    pub estimate: u32,
    pub parent: u32,
    /// The parent's candidates that have yet to become nodes. None is more promising than this one.
    siblings: [u32; 2],
    pub penalties: Penalties,
    pub walker: u16,
    /// Tuning may yet raise the estimate.
    pub is_rough: bool,
    pub is_exact: bool,
    pub has_won: bool,
}

impl Node {
    #[inline]
    pub fn total(&self) -> u64 {
        self.steps + u64::from(self.estimate)
    }

    #[inline]
    pub fn state(&self) -> State {
        (self.found, self.at)
    }

    #[inline]
    pub fn take_siblings(&mut self) -> Range<usize> {
        let [first, end] = std::mem::take(&mut self.siblings);
        first as usize..end as usize
    }
}

/// A next leg of some tour. Most are never looked at again, so they are kept small.
#[derive(Clone, Copy)]
struct Candidate {
    leg: Length,
    estimate: u32,
    to: u16,
    walker: u16,
}

impl Candidate {
    #[inline]
    fn total(&self) -> u64 {
        u64::from(self.leg.steps) + u64::from(self.estimate)
    }
}

pub(super) struct SearchTree<'a> {
    pub problem: &'a Problem,
    pub legs: Legs<'a>,
    pub bound: Bound,
    /// The root is first.
    pub nodes: Vec<Node>,
    candidates: Vec<Candidate>,
    packer: Packer,
    /// The positions of the tour in hand.
    at: Vec<Point>,
    targets: Vec<Point>,
}

impl<'a> SearchTree<'a> {
    pub fn new(problem: &'a Problem, legs: Legs<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let mut bound = Bound::new(problem, &legs, budget)?;
        let at: Vec<Point> = (0..problem.walkers).collect();
        let mut packer = Packer::new(problem.walkers, problem.points.len());
        let estimate = bound.focus(problem.given, &at, Penalties::default());
        let mut nodes = budget.with_capacity(18)?;
        nodes.push(Node {
            found: problem.given,
            at: packer.pack(&at, budget)?,
            steps: 0,
            estimate,
            parent: 0,
            siblings: [0; 2],
            penalties: Penalties::default(),
            walker: 0,
            is_rough: false,
            is_exact: true,
            has_won: false,
        });
        let room = problem.points.len();
        Ok(Self {
            problem,
            legs,
            bound,
            nodes,
            packer,
            at,
            targets: Vec::with_capacity(room),
            candidates: budget.with_capacity(60)?,
        })
    }

    /// Forgets all but the root, and takes up the lower bounds as they now are.
    pub fn restart(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.bound = budget.scope(|budget| Bound::new(self.problem, &self.legs, budget))?;
        self.nodes.truncate(1);
        self.candidates.clear();
        self.packer.unpack(self.nodes[0].at, &mut self.at);
        self.nodes[0].estimate =
            self.bound.focus(self.problem.given, &self.at, Penalties::default());
        Ok(())
    }

    /// Lists each next leg of a tour that may lead to fewer steps than `to_beat`. It may leave out
    /// those whose state and steps `is_new` refuses.
    #[inline]
    pub fn expand(
        &mut self,
        parent: u32,
        to_beat: u64,
        is_new: impl Fn(State, u64) -> bool,
        budget: &mut Budget,
    ) -> Result<Range<usize>, Stop> {
        let (problem, node) = (self.problem, self.nodes[parent as usize]);
        let (ends, first) = (problem.ends(node.found), self.candidates.len());
        let room = to_beat.saturating_sub(node.steps);
        self.packer.unpack(node.at, &mut self.at);
        self.bound.prepare(node.found, &self.at, node.penalties);
        for walker in 0..problem.walkers {
            budget.work((7 + problem.walkers) * ends.len())?;
            let from = self.at[walker];
            let unfinished = problem.points[from].excursion & !node.found;
            let (lower, mut count) = (self.legs.lower.row(from), 0);
            self.targets.resize(ends.len(), 0);
            for (to, info) in ends.clone().zip(&problem.points[ends.clone()]) {
                let is_due = (unfinished == 0) | (info.key & unfinished != 0);
                self.targets[count] = to;
                count += usize::from(info.may_follow(node.found) & is_due & (lower[to] < FAR));
            }
            budget.reserve(&mut self.candidates, count)?;
            let own = self.candidates.len();
            for index in 0..count {
                let to = self.targets[index];
                let (key, leg) =
                    (problem.points[to].key, Length { steps: lower[to], is_exact: false });
                let estimate = if problem.is_won(node.found | key, to) {
                    0
                } else if let Some(table) = self.bound.sole_table() {
                    // That is quicker than asking whether the state is new.
                    table.estimate(node.found | key, to)
                } else {
                    self.at[walker] = to;
                    let state = (node.found | key, self.packer.pack(&self.at, budget)?);
                    if !is_new(state, node.steps + u64::from(leg.steps)) {
                        continue;
                    }
                    let estimate = self.bound.next(node.found, &self.at, walker, key);
                    self.with_parity(estimate)
                };
                let candidate = Candidate { leg, estimate, to: to as u16, walker: walker as u16 };
                if candidate.total() < room {
                    self.targets[self.candidates.len() - own] = to;
                    self.candidates.push(candidate);
                }
            }
            self.at[walker] = from;
            let own = &mut self.candidates[own..];
            let targets = &self.targets[..own.len()];
            self.legs.bound_all(
                from,
                node.found,
                targets,
                own.iter_mut().map(|next| &mut next.leg),
                budget,
            )?;
        }
        u32::try_from(self.candidates.len()).map_err(|_| Stop::MEMORY)?;
        Ok(first..self.candidates.len())
    }

    /// Makes a node of the most promising of some candidates. It keeps the others as its siblings.
    #[inline]
    pub fn best_child(
        &mut self,
        parent: u32,
        among: Range<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Node>, Stop> {
        budget.work(1 + among.len() / 4)?;
        let candidates = &mut self.candidates[among.clone()];
        let ranks = (0..)
            .zip(&*candidates)
            .map(|(index, next)| next.total().min(u32::MAX.into()) << 32 | index);
        let Some(best) = ranks.min() else { return Ok(None) };
        candidates.swap(0, best as u32 as usize);
        let child = self.child(parent, among.start, budget)?;
        Ok(Some(Node { siblings: [among.start as u32 + 1, among.end as u32], ..child }))
    }

    /// Makes nodes of all the candidates that [`expand`](Self::expand) has just listed.
    pub fn all_children(
        &mut self,
        parent: u32,
        listed: Range<usize>,
        children: &mut Vec<Node>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        for candidate in listed.clone() {
            let child = self.child(parent, candidate, budget)?;
            budget.push(children, child)?;
        }
        self.candidates.truncate(listed.start);
        Ok(())
    }

    #[inline]
    fn child(&mut self, parent: u32, candidate: usize, budget: &mut Budget) -> Result<Node, Stop> {
        let Candidate { leg, estimate, to, walker } = self.candidates[candidate];
        let (node, to) = (&self.nodes[parent as usize], Point::from(to));
        self.packer.unpack(node.at, &mut self.at);
        self.at[usize::from(walker)] = to;
        let found = node.found | self.problem.points[to].key;
        let has_won = self.problem.is_won(found, to);
        Ok(Node {
            found,
            at: self.packer.pack(&self.at, budget)?,
            steps: if leg.steps < FAR { node.steps + u64::from(leg.steps) } else { NO_WAY },
            estimate,
            parent,
            siblings: [0; 2],
            penalties: node.penalties,
            walker,
            is_rough: self.bound.is_tunable && !has_won,
            is_exact: leg.is_exact,
            has_won,
        })
    }

    /// Without portals, all ways between two cells are odd or all are even, so with one walker and one exit an
    /// estimate may be short by a step.
    #[inline]
    fn with_parity(&self, estimate: u32) -> u32 {
        let exit = self.problem.sole_end.filter(|_| !self.problem.has_portals);
        let to_exit = exit.map(|exit| self.legs.lower.between(self.at[0], exit));
        estimate.saturating_add(to_exit.map_or(0, |steps| (steps ^ estimate) & 1))
    }

    /// Raises a rough estimate. It stays rough if tuning stopped because the total passed `bar`.
    pub fn tune(&mut self, node: &mut Node, bar: u64, budget: &mut Budget) -> Result<(), Stop> {
        let enough =
            u32::try_from(bar.saturating_add(1).saturating_sub(node.steps)).unwrap_or(u32::MAX);
        self.packer.unpack(node.at, &mut self.at);
        let tuned = self.bound.tune(node.found, &self.at, &mut node.penalties, enough, budget)?;
        node.estimate = self.with_parity(node.estimate.max(tuned));
        node.is_rough = tuned >= enough;
        Ok(())
    }

    /// A node's last leg: from, to, and with which keys.
    fn last_leg(&self, node: &Node) -> (Point, Point, Kinds) {
        let (parent, walker) = (&self.nodes[node.parent as usize], usize::from(node.walker));
        (self.packer.point(parent.at, walker), self.packer.point(node.at, walker), parent.found)
    }

    /// Floods a node's last leg, and makes its steps exact.
    pub fn confirm(&mut self, node: &mut Node, budget: &mut Budget) -> Result<Confirmed, Stop> {
        let (from, to, found) = self.last_leg(node);
        Ok(match self.legs.confirm(from, to, found, budget)? {
            None => Confirmed::BoundsRose,
            Some(FAR) => Confirmed::NoWay,
            Some(steps) => {
                (node.steps, node.is_exact) =
                    (self.nodes[node.parent as usize].steps + u64::from(steps), true);
                Confirmed::Exact
            }
        })
    }

    pub fn route(&mut self, last: Node, budget: &mut Budget) -> Result<Route, Stop> {
        let earlier = |node: &Node| (node.parent > 0).then(|| self.nodes[node.parent as usize]);
        let tour: Vec<Node> = std::iter::successors(Some(last), earlier).collect();
        budget.take(2 * last.steps as usize)?;
        let mut route = Route::default();
        for node in tour.iter().rev() {
            let (from, to, found) = self.last_leg(node);
            route.walk(node.walker.into(), self.legs.trace(from, to, found, budget)?);
        }
        Ok(route)
    }
}

pub(super) enum Confirmed {
    Exact,
    NoWay,
    /// Nothing was confirmed, but the search would do well to [`restart`](SearchTree::restart).
    BoundsRose,
}
