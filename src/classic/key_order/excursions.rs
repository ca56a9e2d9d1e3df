//! The order of keys that a tree's shape settles, so that the search need not try the others.
//!
//! Take a branch with no door in the way and no exit, whose keys are all needed and lie nowhere
//! else. A route that does not end there walks each of its edges twice. It loses nothing by doing
//! all that on first coming to the branch's foot, since keys never hurt. Such a branch is an
//! *excursion*: its keys come before all others that hang from its foot.
//!
//! No route ends in the branch if there is an exit, or if each of its keys must come before another.
//! Nor need one, if a branch as deep shares its foot and has only keys that open nothing: the two
//! can swap places.

use crate::classic::distances::Bridge;
use crate::task::{Kinds, bits};

/// Sets of the waypoints that a tour may visit, a bit each.
#[derive(Default)]
pub(super) struct Roles {
    pub all: u128,
    /// The only keys of needed kinds.
    pub required: u128,
    /// Those on which no route ends.
    pub never_last: u128,
    /// Those whose doors hinder nobody.
    pub opens_nothing: u128,
}

#[derive(Clone, Copy, Default)]
struct Branch {
    has_door: bool,
    is_excursion: bool,
    /// The steps from its foot to its furthest waypoint.
    depth: u32,
    /// The waypoints beyond its first edge that are in none of the excursions found there so far.
    later: u128,
    /// The depth and the index of the child that a route would rather end in.
    best_end: Option<(u32, usize)>,
}

/// Calls `precedes` with each excursion's waypoints, and those that may as well come after them.
pub(super) fn find(
    bridges: &[Bridge],
    roles: &Roles,
    open: Kinds,
    mut precedes: impl FnMut(u128, u128),
) {
    let mut branches = vec![Branch::default(); bridges.len()];
    let beyond = |index: usize| bridges[index].beyond & roles.all;
    let in_use = (0..bridges.len()).filter(|&index| beyond(index) != 0);
    let children = in_use.filter_map(|index| Some((index, bridges[index].parent?)));
    for (index, parent) in children.clone() {
        branches[index].has_door |= bridges[index].doors & !open != 0;
        branches[index].depth += bridges[index].steps;
        let Branch { has_door, depth, .. } = branches[index];
        let parent = &mut branches[parent];
        parent.has_door |= has_door;
        parent.depth = parent.depth.max(depth);
        parent.later |= beyond(index);
        if !has_door && beyond(index) & !(roles.required & roles.opens_nothing) == 0 {
            parent.best_end = parent.best_end.max(Some((depth, index)));
        }
    }
    for (index, parent) in children.rev() {
        let (Branch { has_door, depth, .. }, parent) = (branches[index], &mut branches[parent]);
        let is_left_again = parent.is_excursion
            || beyond(index) & !roles.never_last == 0
            || parent.best_end.is_some_and(|end| end.1 != index && end.0 >= depth);
        if is_left_again && !has_door && beyond(index) & !roles.required == 0 {
            parent.later &= !beyond(index);
            precedes(beyond(index), parent.later);
            branches[index].is_excursion = true;
        }
    }
}

/// The members of a set of waypoints.
pub(super) fn members(set: u128) -> impl Iterator<Item = usize> {
    bits(set as u64).chain(bits((set >> 64) as u64).map(|bit| 64 + bit))
}
