//! What a winnable level's keys are good for: which it needs, and which are idle or out of reach.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::design::Design;
use super::met::keep_those_met;
use super::prover::Prover;
use super::{Finding, FindingCode, Report};
use crate::base::error::quoted;
use crate::base::{Budget, Stop};
use crate::task::Cell;

/// Fewer pairs than this are tried one by one.
const SMALLEST_BLOCK: usize = 4;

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
    let optional = kinds.iter().copied().filter(is_optional).collect();
    report.either_keys = needed_pairs(optional, prover, budget)?;
    Ok(())
}

/// The pairs without which there is no win, sorted.
///
/// They are sought in blocks, which have each pair of one of some kinds and a later one of some
/// others. A win with all of those shut clears a block, unless shutting one may be what allows it.
fn needed_pairs<L: Design>(
    mut kinds: Vec<&str>,
    prover: &mut dyn Prover<L>,
    budget: &mut Budget,
) -> Result<Vec<[String; 2]>, Stop> {
    let harmful = prover.kinds_that_may_hurt(budget)?;
    kinds.sort_by_key(|&kind| harmful.contains(kind));
    let harmless = kinds.partition_point(|&kind| !harmful.contains(kind));
    let (mut pairs, mut blocks) = (Vec::new(), vec![(0..kinds.len(), 0..kinds.len())]);
    while let Some((mut firsts, mut seconds)) = blocks.pop() {
        firsts.end = firsts.end.min(seconds.end.saturating_sub(1));
        seconds.start = seconds.start.max(firsts.start + 1);
        let size = firsts.len() * seconds.len();
        if size == 0 {
            continue;
        }
        let mut shut = [&kinds[firsts.clone()], &kinds[seconds.clone()]].concat();
        // A harmful kind may be shut for a whole block if it is in every pair of it.
        let seconds_fit = seconds.end <= harmless || seconds.len() == 1;
        let is_worth_asking =
            size == 1 || (size >= SMALLEST_BLOCK && seconds_fit && firsts.end <= harmless);
        if is_worth_asking && prover.can_win_without(&shut, budget)? {
            continue;
        }
        if size == 1 {
            shut.sort_unstable();
            pairs.push([shut[0].to_owned(), shut[1].to_owned()]);
        } else if seconds_fit && firsts.len() > seconds.len() {
            blocks.extend(halves(firsts).map(|half| (half, seconds.clone())));
        } else {
            blocks.extend(halves(seconds).map(|half| (firsts.clone(), half)));
        }
    }
    pairs.sort_unstable();
    Ok(pairs)
}

fn halves(Range { start, end }: Range<usize>) -> [Range<usize>; 2] {
    [start..start.midpoint(end), start.midpoint(end)..end]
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
