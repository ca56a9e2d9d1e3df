//! A proof that nobody is lost, where play only ever gains helpful things.
//!
//! Whoever gets to a node holds each kind without which no play gets there, and more never hurts. So
//! it is enough that each node can be won with those kinds alone. That takes one search for each
//! kind, where a survey of every layer takes one for each set of keys.

use std::collections::BTreeMap;

use super::nodes::Node;
use super::{Fate, Posed};
use crate::base::{Budget, Stop};
use crate::task::{AT_REST, CounterId, Play};

impl Posed<'_> {
    /// True is a proof.
    pub(super) fn is_safe_with_the_least(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let (task, poses) = (self.task, self.wins.space.nodes.strides.poses);
        if !task.only_helps(poses) {
            return Ok(false);
        }
        self.cover(&task.start, budget)?;
        // A flood may skip any other spot for one that outdoes it.
        let space = &self.wins.space;
        let is_sure = |&node: &Node| {
            space.places[node as usize].is_some()
                && [AT_REST, poses.dropped].contains(&space.nodes.spot(node).pose)
        };
        let mut nodes = Vec::from_iter(
            (0..space.places.len() as Node).filter(is_sure).map(|it| (it, Vec::new())),
        );
        for kind in task.counters.kinds() {
            let counter = &task.counters.all[kind];
            if counter.counts_tiles
                || counter.total == 0
                || task.counters.count(&task.start, kind) > 0
            {
                continue;
            }
            self.cover(&task.with_shut(&task.start, [kind]), budget)?;
            budget.work(nodes.len())?;
            let missed =
                nodes.iter_mut().filter(|it| self.wins.space.places[it.0 as usize].is_none());
            missed.for_each(|node| node.1.push(kind));
        }
        let mut by_kinds = BTreeMap::<Vec<CounterId>, Vec<Node>>::new();
        nodes.into_iter().for_each(|(node, kinds)| by_kinds.entry(kinds).or_default().push(node));
        for (kinds, nodes) in by_kinds {
            let mut play = Play::from(task.start.clone());
            kinds.iter().for_each(|&kind| task.grant(&mut play, kind));
            self.wins.space.nodes.strides.lift(&mut play.state);
            if budget.scope(|budget| self.judge(&play.state, &nodes, budget))?.contains(&Fate::Lost)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
