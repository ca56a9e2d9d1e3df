//! What a winnable level's keys are good for: which it needs, and which are idle or out of reach.

use std::collections::{BTreeMap, BTreeSet};

use super::design::Design;
use super::met::keep_those_met;
use super::prover::Prover;
use super::{Finding, FindingCode, Report};
use crate::base::error::quoted;
use crate::base::{Budget, Stop};
use crate::task::Cell;

/// The names in a level.
pub(crate) struct Census<'a> {
    pub keys: BTreeSet<&'a str>,
    pub doors: BTreeSet<&'a str>,
    /// Those that conditions use.
    pub named: BTreeSet<&'a str>,
    /// The goal or a condition asks for every key.
    pub wants_all: bool,
}

impl<'a> Census<'a> {
    pub fn of(level: &'a impl Design) -> Self {
        let (mut named, mut wants_all) = (BTreeSet::new(), level.wants_keys());
        for (test, _) in level.conditions().flat_map(|condition| condition.0.tests()) {
            named.extend(test.name().map(String::as_str));
            wants_all |= test.name().is_none();
        }
        Self { keys: level.kinds("key"), doors: level.kinds("door"), named, wants_all }
    }

    /// The kinds that it has and that something asks for, sorted.
    pub(super) fn asked_for(&self, level: &impl Design) -> Vec<&'a str> {
        let is_there = |name: &&str| {
            self.doors.contains(name) || self.keys.contains(name) || level.holds(name)
        };
        self.doors.union(&self.named).copied().filter(is_there).collect()
    }

    pub fn is_unused(&self, kind: &str) -> bool {
        !self.wants_all && !self.doors.contains(kind) && !self.named.contains(kind)
    }
}

/// Fills in the required keys, and then the pairs of which neither is required but one is. What an
/// earlier call found is kept.
pub(super) fn find_needed<L: Design>(
    report: &mut Report<L::Route>,
    kinds: &[&str],
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if report.required_keys.is_none() {
        let mut required = Vec::new();
        for &kind in kinds {
            if !prover.can_win_without(&[kind], budget)? {
                required.push(kind.to_owned());
            }
        }
        report.required_keys = Some(required);
    }
    let is_optional = |kind: &&str| report.required_keys.iter().flatten().all(|it| it != kind);
    let optional = Vec::from_iter(kinds.iter().copied().filter(is_optional));
    if optional.len() < 2 || (optional.len() > 2 && prover.can_win_without(&optional, budget)?) {
        return Ok(());
    }
    let mut pairs = Vec::new();
    for (index, &one) in optional.iter().enumerate() {
        for &other in &optional[index + 1..] {
            if !prover.can_win_without(&[one, other], budget)? {
                pairs.push([one.to_owned(), other.to_owned()]);
            }
        }
    }
    report.either_keys = pairs;
    Ok(())
}

/// A finding for each kind among some keys or doors.
fn for_each_kind<'a>(
    level: &impl Design,
    code: FindingCode,
    things: impl Iterator<Item = (Cell, &'a str)>,
) -> Vec<Finding> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    things.for_each(|(place, kind)| by_kind.entry(kind).or_default().push(place));
    let finding = |(kind, mut places): (&str, Vec<Cell>)| {
        places.dedup();
        let name = quoted(kind);
        let message = match (code, places.len()) {
            (FindingCode::DoorBypassed, _) => {
                format!("the level can be won without opening a door of the kind {name}")
            }
            (FindingCode::KeyUnused, _) => format!("key {name} opens no door"),
            (_, 1) => format!("no play takes this key {name}"),
            (_, keys) => format!("no play takes these {keys} keys {name}"),
        };
        Finding { kinds: vec![kind.to_owned()], ..level.finding(code, message, &places) }
    };
    by_kind.into_iter().map(finding).collect()
}

/// Without `knows_pairs` no door is called bypassed, as it may be one of two.
pub(super) fn warnings<L: Design>(
    level: &L,
    census: &Census,
    report: &Report<L::Route>,
    knows_pairs: bool,
) -> Vec<Finding> {
    let is_bypassed =
        |kind: &str| knows_pairs && census.doors.contains(kind) && report.is_bypassed(kind);
    let about = |code, word, is_meant: &dyn Fn(&str) -> bool| {
        let kinds = Vec::from_iter(census.keys.iter().copied().filter(|kind| is_meant(kind)));
        if kinds.is_empty() {
            return Vec::new();
        }
        let things = level.named(word).into_iter();
        for_each_kind(level, code, things.filter(|it| kinds.binary_search(&it.1).is_ok()))
    };
    let mut warnings = about(FindingCode::DoorBypassed, "door", &is_bypassed);
    warnings.extend(about(FindingCode::KeyUnused, "key", &|kind| census.is_unused(kind)));
    warnings
}

/// A note for each kind that has keys which no play takes. At a limit, only those that are proved.
pub(super) fn unreachable<L: Design>(
    level: &L,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> (Vec<Finding>, Option<Stop>) {
    let keys = level.named("key");
    let mut met = Vec::from_iter(keys.iter().map(|key| (key.0, key.0)));
    let stop = keep_those_met(prover, &mut met, budget).err();
    let missed = keys.into_iter().filter(|key| met.binary_search(&(key.0, key.0)).is_err());
    (for_each_kind(level, FindingCode::KeyUnreachable, missed), stop)
}
