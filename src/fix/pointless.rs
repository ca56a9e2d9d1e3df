//! The keys and levers that a level has no use for.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::{Budget, Stop};
use crate::check::{Census, Design};
use crate::game::rules::names_in;
use crate::maze::Value;
use crate::{Report, Verdict};

/// The kinds and the switches that a level can be won without, where that is known. Of one that
/// cannot be won at all, those that nothing asks for.
pub(super) fn pointless<R>(
    level: &impl Design,
    report: &Report<R>,
    budget: &mut Budget,
) -> Result<[BTreeSet<String>; 2], Stop> {
    let (census, is_winnable) = (Census::of(level), report.verdict != Verdict::Unsolvable);
    let is_idle = |kind: &&&str| {
        census.is_unused(kind) || (is_winnable && !census.wants_all && report.is_bypassed(kind))
    };
    let kinds = census.keys.iter().filter(is_idle).map(|&kind| kind.to_owned()).collect();
    let mut levers = BTreeMap::<String, Vec<_>>::new();
    for place in level.furnished() {
        for thing in level.things(place).iter().filter(|thing| thing.word == "switch") {
            for (name, _) in names_in(thing) {
                levers.entry(name.to_owned()).or_default().push(place);
            }
        }
    }
    let mut switches = BTreeSet::new();
    for (name, places) in levers {
        let without_it = |place| {
            let mut things = level.things(place);
            for field in
                things.iter_mut().filter(|it| it.word == "switch").flat_map(|it| &mut it.fields)
            {
                if let Value::Names(names) = &mut field.1 {
                    names.retain(|other| *other != name);
                }
            }
            (place, things)
        };
        let mut is_needless = !census.named.contains(&*name);
        if is_winnable && !is_needless {
            budget.work(level.size())?;
            let level = level.with(&places.into_iter().map(without_it).collect());
            is_needless = level.map_or(Ok(false), |level| level.can_win(budget))?;
        }
        switches.extend(is_needless.then_some(name));
    }
    Ok([kinds, switches])
}
