//! Strongly connected components, by Kosaraju's two passes.

use super::{Budget, Lists, Stop};

/// By node: one node of its component, the same for all of them.
pub(crate) fn components(
    count: usize,
    edges: impl Iterator<Item = (u32, u32)> + Clone,
    budget: &mut Budget,
) -> Result<Vec<u32>, Stop> {
    const NONE: u32 = u32::MAX;
    let mut roots = budget.filled(NONE, count)?;
    budget.scope(|budget| {
        let targets = Lists::new(count, edges.clone(), budget)?;
        let sources = Lists::new(count, edges.map(|(from, to)| (to, from)), budget)?;
        let (mut is_seen, mut finished) =
            (budget.filled(false, count)?, budget.with_capacity(count)?);
        let mut path = Vec::new();
        for root in 0..count as u32 {
            if !std::mem::replace(&mut is_seen[root as usize], true) {
                budget.push(&mut path, (root, 0))?;
            }
            while let Some((node, tried)) = path.last_mut() {
                budget.work(2)?;
                *tried += 1;
                match targets.of(*node).get(*tried - 1) {
                    Some(&to) if std::mem::replace(&mut is_seen[to as usize], true) => {}
                    Some(&to) => budget.push(&mut path, (to, 0))?,
                    None => finished.extend(path.pop().map(|last| last.0)),
                }
            }
        }
        let mut pending = Vec::new();
        for &root in finished.iter().rev() {
            pending.push(root);
            while let Some(node) = pending.pop() {
                budget.work(2)?;
                if roots[node as usize] == NONE {
                    roots[node as usize] = root;
                    budget.reserve(&mut pending, sources.of(node).len())?;
                    pending.extend(
                        sources.of(node).iter().filter(|&&from| roots[from as usize] == NONE),
                    );
                }
            }
        }
        Ok::<_, Stop>(())
    })?;
    Ok(roots)
}
