//! A good tour, with no proof that it is the best: at each leg only the most promising go on.
//!
//! It lets the exact search throw away all that cannot beat it, and it is what the user gets if
//! that search reaches a limit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::tree::{Confirmed, Node, SearchTree};
use crate::base::{Budget, Stop};
use crate::task::Route;

/// A winning route of fewer than `to_beat` steps, if this width finds one.
pub(super) fn search(
    tree: &mut SearchTree,
    width: usize,
    mut to_beat: u64,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let borrowed_from = tree.nodes.len();
    let (mut beam, mut children, mut best) = (0..1, Vec::new(), None);
    let mut taken = FxHashSet::default();
    budget.take(48 * width)?;
    while !beam.is_empty() {
        for parent in beam {
            let listed = tree.expand(parent as u32, to_beat, |_, _| true, budget)?;
            tree.all_children(parent as u32, listed, &mut children, budget)?;
        }
        budget.work(16 * children.len())?;
        let mut ranking: BinaryHeap<_> =
            (0..).zip(&children).map(|(index, child)| Reverse((child.total(), index))).collect();
        let first = tree.nodes.len();
        while let Some(Reverse((total, index))) = ranking.pop() {
            if tree.nodes.len() - first == width || total >= to_beat {
                break;
            }
            let child: &mut Node = &mut children[index];
            if taken.contains(&child.state()) {
                continue;
            }
            if child.is_rough {
                tree.tune(child, u64::MAX, budget)?;
            } else if !child.is_exact {
                if !matches!(tree.confirm(child, budget)?, Confirmed::Exact) {
                    continue;
                }
            } else if child.has_won {
                (best, to_beat) = (Some(*child), child.steps);
            } else {
                taken.insert(child.state());
                budget.push(&mut tree.nodes, *child)?;
            }
            ranking.push(Reverse((child.total(), index)));
        }
        children.clear();
        taken.clear();
        beam = first..tree.nodes.len();
    }
    let route = best.map(|last| tree.route(last, budget)).transpose()?;
    tree.nodes.truncate(borrowed_from);
    Ok(route)
}
