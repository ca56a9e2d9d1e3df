//! Which key opens the way to which.
//!
//! A relaxed flood is run with some keys and switches ignored. It covers every play that does without
//! them, so whatever it then misses is proved to need one. The stages come from floods that have only
//! what the earlier stages hold.

use std::collections::{BTreeMap, BTreeSet};

use super::design::Design;
use crate::base::{Budget, Stop};
use crate::prove::spaces::{Coverage, Detail, RelaxedPlay};
use crate::task::{Cell, CounterId, Sort, Task};

/// With more names than this, only those of the stage before are tried as choices.
const FEW: usize = 32;

/// The start, the goal, or some keys or switches of one name that have the same needs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// `start`, `exit`, `key` or `switch`.
    pub word: &'static str,
    pub name: String,
    pub places: usize,
    /// The start has 0. `None` if it is out of reach.
    pub stage: Option<usize>,
    /// The nodes without which it is out of reach, but for those that another of them needs.
    pub needs: Vec<usize>,
    /// Where those are not enough: the others, any of which then opens a way.
    pub either: Vec<usize>,
}

/// The start comes first.
pub(crate) fn chart(level: &impl Design, budget: &mut Budget) -> Result<Vec<Node>, Stop> {
    let task = &level.compile(budget)?;
    let counters = &task.counters.all;
    // Each key and switch, and then the goal.
    let mut targets = BTreeSet::new();
    for cell in task.furnished() {
        let ids =
            task.counters_changed(&task.start, cell).filter(|&id| counters[id].sort != Sort::Plate);
        targets.extend(ids.map(|id| (id, cell)));
    }
    let ids = BTreeSet::from_iter(targets.iter().map(|target| target.0));
    let mut reach = |is_lacking: &dyn Fn(CounterId) -> bool| {
        let lacking = Vec::from_iter(ids.iter().copied().filter(|&id| is_lacking(id)));
        budget.scope(|budget| reaches(task, &targets, &lacking, budget))
    };
    let goal = (CounterId::MAX, 0);
    let mut nodes = Vec::from_iter(
        targets.iter().chain([&goal]).map(|it| (it.0, None, BTreeSet::new(), Vec::new())),
    );
    let mut stages = BTreeMap::new();
    for stage in 1.. {
        for (node, is_reached) in nodes.iter_mut().zip(reach(&|id| !stages.contains_key(&id))?) {
            node.1 = node.1.or(is_reached.then_some(stage));
        }
        let (new, known) =
            (nodes.iter().filter(|node| node.1 == Some(stage) && node.0 != goal.0), stages.len());
        new.for_each(|node| _ = stages.entry(node.0).or_insert(stage));
        if stages.len() == known {
            break;
        }
    }
    for &id in stages.keys() {
        for (node, is_reached) in nodes.iter_mut().zip(reach(&|other| other == id)?) {
            node.2.extend((node.1.is_some() && !is_reached).then_some(id));
        }
    }
    // By counter: what its nearest key or switch needs.
    let mut nearest = BTreeMap::new();
    for node in
        nodes.iter().filter(|node| node.1.is_some() && stages.get(&node.0) == node.1.as_ref())
    {
        nearest.entry(node.0).or_insert_with(|| node.2.clone());
    }
    let mut floods = BTreeMap::<BTreeSet<CounterId>, Vec<bool>>::new();
    for (at, (own, stage, needs, either)) in nodes.iter_mut().enumerate() {
        let Some(stage) = *stage else { continue };
        let mut is_enough = |had: BTreeSet<CounterId>| {
            if !floods.contains_key(&had) {
                floods.insert(had.clone(), reach(&|id| !had.contains(&id))?);
            }
            Ok::<_, Stop>(floods[&had][at])
        };
        let is_large = ids.len() > FEW;
        if (is_large && needs.iter().any(|it| stages[it] + 1 == stage)) || is_enough(needs.clone())?
        {
            continue;
        }
        for (&id, its_needs) in
            nearest.iter().filter(|it| it.0 != own && (!is_large || stages[it.0] + 1 == stage))
        {
            if is_enough(needs.union(its_needs).copied().chain([id]).collect())? {
                either.push(id);
            }
        }
        let all = either.clone();
        either.retain(|id| !nearest[id].iter().any(|need| all.contains(need)));
    }

    let mut alike = BTreeMap::<_, usize>::new();
    for (id, stage, needs, either) in nodes {
        *alike.entry((stage.unwrap_or(usize::MAX), id, needs, either)).or_default() += 1;
    }
    // By counter: its first node, and what all of its nodes need.
    let mut firsts = BTreeMap::<CounterId, (usize, BTreeSet<CounterId>)>::new();
    for (number, (stage, id, needs, _)) in (1..).zip(alike.keys()) {
        let first = firsts.entry(*id).or_insert((number, needs.clone()));
        first.1.retain(|need| *stage == usize::MAX || needs.contains(need));
    }
    let node = |((stage, id, needs, either), &places): (&(usize, _, BTreeSet<_>, Vec<_>), _)| {
        let (word, name) = match counters.get::<usize>(*id) {
            Some(it) => (if it.sort == Sort::Kind { "key" } else { "switch" }, it.name.clone()),
            None => ("exit", String::new()),
        };
        let is_direct =
            |need: &&CounterId| !needs.iter().any(|other| firsts[other].1.contains(need));
        let mut node = Node {
            word,
            name,
            places,
            stage: (*stage != usize::MAX).then_some(*stage),
            ..Node::default()
        };
        node.needs = needs.iter().filter(is_direct).map(|need| firsts[need].0).collect();
        node.needs.extend((*stage == 1).then_some(0));
        node.either = either.iter().map(|id| firsts[id].0).collect();
        // It takes several at once, of which none is always needed.
        if node.stage > Some(1)
            && either.is_empty()
            && needs.iter().all(|it| stages[it] + 1 < *stage)
        {
            node.either =
                stages.iter().filter(|it| it.1 + 1 == *stage).map(|it| firsts[it.0].0).collect();
        }
        node
    };
    let start = Node { word: "start", places: 1, stage: Some(0), ..Node::default() };
    Ok([start].into_iter().chain(alike.iter().map(node)).collect())
}

/// For each target and then for the goal: whether play that lacks some counters may get there.
fn reaches(
    task: &Task,
    targets: &BTreeSet<(CounterId, Cell)>,
    lacking: &[CounterId],
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    let (start, mut missed) = (task.without_tricks(&task.start), Vec::new());
    if task.poses.is_some() {
        // A flood flies, so it is kept off whatever no play gets to.
        let is_shut = |id: &usize| {
            task.counters.all[*id].sort == Sort::Kind && task.counters.count(&start, *id) == 0
        };
        let start = task.with_shut(&start, lacking.iter().copied().filter(is_shut));
        let plays = Coverage::new(task, &start, Detail::Thorough, |_| false, budget)?;
        missed.extend(
            targets
                .iter()
                .map(|it| it.1)
                .chain(task.exits.clone())
                .filter(|&it| !plays.reaches(it)),
        );
    }
    let flood = RelaxedPlay::roughly(task, &start, &missed, lacking, budget)?;
    Ok(targets.iter().map(|target| flood.is_reached[target.1]).chain([flood.may_win()]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prove::zones::samples::samples;
    use crate::testing::oracle::Oracle;
    use crate::{Goal, Level, Limits};

    /// With kept keys and no one-way step nothing is relaxed, so the arrows are exactly the needs.
    #[test]
    fn the_goal_is_under_the_kinds_that_the_oracle_needs() {
        let is_plain = |it: &Level| it.goal == Goal::Exit && it.held == 0 && it.breaks == 0;
        let mut needed = 0;
        for level in samples(41, 1).filter(is_plain) {
            let nodes = chart(&level, &mut Budget::new(&Limits::new())).unwrap();
            let goal = nodes.iter().find(|node| node.word == "exit").unwrap();
            let (mut above, mut pending) = (BTreeSet::new(), goal.needs.clone());
            while let Some(node) = pending.pop().map(|at| &nodes[at]) {
                above.insert(&*node.name);
                pending.extend(&node.needs);
            }
            let is_exact =
                level.consumable == 0 && !level.maze.has_one_way && level.maze.portals.is_empty();
            for kind in level.maze.kinds("key").into_iter().filter(|_| goal.stage.is_some()) {
                let mut oracle = Oracle::new(&level);
                oracle.shut = vec![kind.to_owned()];
                let is_needed = oracle.plays(true).win.is_none();
                let is_direct = goal.needs.iter().any(|&at| nodes[at].name == kind);
                assert!(is_needed || !is_direct, "{kind} {nodes:?} {level:?}");
                assert!(
                    above.contains(kind) || !(is_exact && is_needed),
                    "{kind} {nodes:?} {level:?}"
                );
                needed += usize::from(is_direct);
            }
        }
        assert!(needed > 10, "{needed}");
    }
}
