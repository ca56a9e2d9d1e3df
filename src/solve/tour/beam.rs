//! A good tour, with no proof that it is the best: at each leg only the most promising go on.
//!
//! It lets the exact search throw away all that cannot beat it, and it is what the user gets if
//! that search reaches a limit.

use rustc_hash::FxHashSet;

use super::space::{Confirmed, Node, Space};
use crate::Route;
use crate::limits::{Budget, Limit};

/// A winning route of fewer than `to_beat` steps, if this width finds one.
pub(super) fn search(
    space: &mut Space,
    width: usize,
    mut to_beat: u64,
    budget: &mut Budget,
) -> Result<Option<Route>, Limit> {
    let borrowed_from = space.nodes.len();
    let (mut beam, mut children, mut best) = (0..1, Vec::new(), None);
    let mut taken = FxHashSet::default();
    budget.take(48 * width)?;
    while !beam.is_empty() {
        for parent in beam {
            space.expand(parent as u32, &mut children, |child| child.steps < to_beat, budget)?;
        }
        budget.work(16 * children.len())?;
        children.sort_by_key(Node::total);
        let first = space.nodes.len();
        for mut child in children.drain(..) {
            if space.nodes.len() - first == width {
                break;
            }
            if !child.is_exact && !matches!(space.confirm(&mut child, budget)?, Confirmed::Exact)
                || child.total() >= to_beat
            {
                continue;
            }
            if child.has_won {
                (best, to_beat) = (Some(child), child.steps);
            } else if taken.insert(child.state()) {
                budget.push(&mut space.nodes, child)?;
            }
        }
        taken.clear();
        beam = first..space.nodes.len();
    }
    let route = best.map(|last| space.route(last, budget)).transpose()?;
    space.nodes.truncate(borrowed_from);
    Ok(route)
}
