//! How often the walker must still cross each bridge.
//!
//! If key `a` must come before `b`, and `b` before `c`, and only `b` lies beyond a bridge, then
//! the bridge is crossed twice between `a` and `c`. The chain of keys that changes sides most
//! often gives a count for each bridge, and where the tour ends settles whether it is odd or even.
//! On a tree, the bridges' lengths times those counts come close to the true answer.

use super::Component;
use crate::classic::distances::Bridge;
use crate::classic::key_order::problem::{Point, Problem};
use crate::task::{Kinds, bits};

/// A set of bridges, a bit each.
type Bridges = u64;

/// Counts for all bridges at once, in unary: word `n` has those crossed more than `n` times.
/// Higher counts are cut off, which only weakens the bound.
type Counts = [Bridges; 8];

#[derive(Clone, Copy, Default)]
struct SoleKey {
    before: Kinds,
    /// The bridges that it lies beyond.
    side: Bridges,
    /// The crossings that must follow it.
    afterwards: Counts,
}

pub(super) struct Crossings {
    /// The needed kinds that have just one key.
    kinds: Kinds,
    /// Those of them that no other has to follow.
    last: Kinds,
    keys: Vec<SoleKey>,
    sides: Vec<Bridges>,
    exit_side: Option<Bridges>,
    /// For each byte of a set of bridges, their total length.
    lengths: Vec<[u32; 256]>,
}

impl Crossings {
    pub fn new(problem: &Problem, component: &Component, bridges: &[Bridge]) -> Option<Self> {
        if component.walkers.len() > 1 || bridges.is_empty() {
            return None;
        }
        let bridges = longest_distinct(problem, bridges);
        let side_of = |waypoint| {
            (0..).zip(&bridges).fold(0, |side, (bit, bridge)| {
                side | ((bridge.beyond >> waypoint & 1) as u64) << bit
            })
        };
        let sides: Vec<Bridges> =
            problem.points.iter().map(|info| side_of(info.waypoint)).collect();
        let (mut seen, mut kinds) = (0, component.kinds);
        for &key in &component.keys {
            kinds &= !(seen & problem.points[key].key);
            seen |= problem.points[key].key;
        }
        let mut crossings = Self {
            kinds,
            last: kinds,
            keys: vec![SoleKey::default(); 64 - kinds.leading_zeros() as usize],
            exit_side: component.exit.map(|exit| sides[exit]),
            lengths: bridges.chunks(8).map(total_lengths).collect(),
            sides,
        };
        let mut latest_first: Vec<Point> = component
            .keys
            .iter()
            .copied()
            .filter(|&key| problem.points[key].key & kinds != 0)
            .collect();
        latest_first.sort_by_key(|&key| problem.points[key].before.count_zeros());
        for (index, &point) in latest_first.iter().enumerate() {
            let (info, side) = (problem.points[point], crossings.sides[point]);
            let later = latest_first[..index].iter().map(|&later| problem.points[later]);
            let later = later
                .filter(|later| later.before & info.key != 0)
                .fold(0, |all, later| all | later.key);
            let key = SoleKey {
                before: info.before & kinds,
                side,
                afterwards: crossings.counts(later, side),
            };
            crossings.keys[info.key.trailing_zeros() as usize] = key;
            crossings.last &= !info.before;
        }
        Some(crossings)
    }

    /// The crossings needed to pick up the `missing` kinds from that side of each bridge.
    #[inline]
    fn counts(&self, missing: Kinds, side: Bridges) -> Counts {
        let mut counts = Counts::default();
        counts[0] = self.exit_side.map_or(0, |exit| exit ^ side);
        for key in
            bits(missing).map(|kind| &self.keys[kind]).filter(|key| key.before & missing == 0)
        {
            let (across, mut fewer) = (key.side ^ side, !0);
            for (count, &afterwards) in counts.iter_mut().zip(&key.afterwards) {
                *count |= afterwards | across & fewer;
                fewer = afterwards;
            }
        }
        counts
    }

    #[inline]
    fn length(&self, bridges: Bridges) -> u32 {
        self.lengths
            .iter()
            .zip(bridges.to_le_bytes())
            .map(|(totals, byte)| totals[usize::from(byte)])
            .sum()
    }

    /// The steps that any way between two points spends on the bridges.
    pub fn between(&self, a: Point, b: Point) -> u32 {
        self.length(self.sides[a] ^ self.sides[b])
    }

    pub fn estimate(&self, missing: Kinds, at: Point) -> u32 {
        let missing = missing & self.kinds;
        let (mut steps, mut end_side) = (0u32, self.sides[at]);
        for bridges in
            self.counts(missing, end_side).into_iter().take_while(|&bridges| bridges != 0)
        {
            steps = steps.saturating_add(self.length(bridges));
            end_side ^= bridges;
        }
        let to_finish = match self.exit_side {
            Some(side) => Some(self.length(side ^ end_side)),
            None => bits(missing & self.last)
                .map(|kind| self.length(self.keys[kind].side ^ end_side))
                .min(),
        };
        steps.saturating_add(to_finish.unwrap_or(0))
    }
}

/// Joins the bridges that split the problem's points alike, and keeps as many as a word holds.
fn longest_distinct(problem: &Problem, bridges: &[Bridge]) -> Vec<Bridge> {
    let in_plan = problem.points.iter().fold(0, |waypoints, info| waypoints | 1 << info.waypoint);
    let mut distinct: Vec<Bridge> = Vec::with_capacity(bridges.len());
    for bridge in bridges.iter().filter(|bridge| bridge.steps > 0 && bridge.beyond & in_plan != 0) {
        let beyond = bridge.beyond & in_plan;
        match distinct.iter_mut().find(|known| known.beyond == beyond) {
            Some(known) => known.steps += bridge.steps,
            None => distinct.push(Bridge { beyond, ..*bridge }),
        }
    }
    if distinct.len() > 64 {
        distinct.sort_by_key(|bridge| std::cmp::Reverse(bridge.steps));
        distinct.truncate(64);
    }
    distinct
}

fn total_lengths(bridges: &[Bridge]) -> [u32; 256] {
    let mut totals = [0; 256];
    for (bit, bridge) in bridges.iter().enumerate() {
        let (without, with) = totals.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without + bridge.steps);
    }
    totals
}
