//! The tree of partial tours that the searches grow.

use super::bound::Bound;
use super::legs::{Legs, Price};
use super::plan::{Plan, Point};
use super::positions::Positions;
use crate::Route;
use crate::limits::{Budget, Limit};
use crate::maze::Kinds;
use crate::solve::terrain::FAR;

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
    pub walker: u8,
    pub is_exact: bool,
    pub has_won: bool,
}

impl Node {
    #[inline]
    pub fn total(&self) -> u64 {
        self.steps + u64::from(self.estimate)
    }

    #[inline]
    pub fn state(&self) -> (Kinds, Positions) {
        (self.found, self.at)
    }
}

pub(super) struct Space<'a> {
    pub plan: &'a Plan,
    pub legs: Legs<'a>,
    pub bound: Bound,
    /// The root is first.
    pub nodes: Vec<Node>,
    targets: Vec<Point>,
    prices: Vec<Price>,
}

impl<'a> Space<'a> {
    pub fn new(
        plan: &'a Plan,
        legs: Legs<'a>,
        at: Positions,
        budget: &mut Budget,
    ) -> Result<Self, Limit> {
        let mut bound = Bound::new(plan, &legs, budget)?;
        let estimate = bound.estimate(plan.given, at, budget)?;
        let mut nodes = budget.with_capacity(64)?;
        nodes.push(Node {
            found: plan.given,
            at,
            steps: 0,
            estimate,
            parent: 0,
            walker: 0,
            is_exact: true,
            has_won: false,
        });
        let room = plan.points.len();
        Ok(Self {
            plan,
            legs,
            bound,
            nodes,
            targets: Vec::with_capacity(room),
            prices: Vec::with_capacity(room),
        })
    }

    /// Forgets all but the root, and takes up the lower bounds as they now are.
    pub fn replan(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        self.bound = budget.scope(|budget| Bound::new(self.plan, &self.legs, budget))?;
        self.nodes.truncate(1);
        self.nodes[0].estimate = self.bound.estimate(self.plan.given, self.nodes[0].at, budget)?;
        Ok(())
    }

    /// Appends to `children` each next leg that `is_promising`, with its estimate.
    #[inline]
    pub fn expand(
        &mut self,
        parent: u32,
        children: &mut Vec<Node>,
        mut is_promising: impl FnMut(&Node) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let (plan, node) = (self.plan, self.nodes[parent as usize]);
        let may_leave = plan.wanted & !node.found == 0;
        let ends = plan.walkers..if may_leave { plan.points.len() } else { plan.keys().end };
        budget.work(8 * plan.walkers * ends.len())?;
        for walker in 0..plan.walkers {
            let from = node.at.of(walker);
            let (lower, mut count) = (self.legs.lower.row(from), 0);
            self.targets.resize(ends.len(), 0);
            for (to, place) in ends.clone().zip(&plan.points[ends.clone()]) {
                self.targets[count] = to;
                count += usize::from(
                    (node.found & (place.key | place.before) == place.before) & (lower[to] < FAR),
                );
            }
            self.legs.price(from, node.found, &self.targets[..count], &mut self.prices, budget)?;
            budget.reserve(children, count)?;
            for (&to, price) in
                self.targets.iter().zip(&self.prices).filter(|leg| leg.1.steps < FAR)
            {
                let found = node.found | plan.points[to].key;
                let mut child = Node {
                    found,
                    at: node.at.with(walker, to),
                    steps: node.steps + u64::from(price.steps),
                    estimate: 0,
                    parent,
                    walker: walker as u8,
                    is_exact: price.is_exact,
                    has_won: plan.exit.map_or(plan.wanted & !found == 0, |exit| exit == to),
                };
                if is_promising(&child) {
                    if !child.has_won {
                        child.estimate = self.bound.estimate(found, child.at, budget)?;
                    }
                    children.push(child);
                }
            }
        }
        Ok(())
    }

    /// A node's last leg: from, to, and with which keys.
    fn last_leg(&self, node: &Node) -> (Point, Point, Kinds) {
        let (parent, walker) = (&self.nodes[node.parent as usize], usize::from(node.walker));
        (parent.at.of(walker), node.at.of(walker), parent.found)
    }

    /// Floods a node's last leg, and makes its steps exact.
    pub fn confirm(&mut self, node: &mut Node, budget: &mut Budget) -> Result<Confirmed, Limit> {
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

    pub fn route(&mut self, last: Node, budget: &mut Budget) -> Result<Route, Limit> {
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
    /// Nothing was confirmed, but the search would do well to [`replan`](Space::replan).
    BoundsRose,
}
