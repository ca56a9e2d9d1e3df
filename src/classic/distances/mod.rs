//! Distances between waypoints while the set of open doors stays the same.
//!
//! Three forms of the grid answer the same questions, each quickest on its own shape of maze.

mod bitboard;
pub(super) mod corridors;
mod facts;
mod graph;
mod links;
mod on_blocks;
mod portals;
mod thinning;
mod wavefront;

pub(super) use bitboard::{fits_bitboard, with_bitboard};
pub(super) use facts::Facts;
pub(super) use graph::Graph;
pub(super) use on_blocks::BlockDistances;
pub(super) use portals::ThroughPortals;

use super::reachability::Reachability;
use super::waypoints::Waypoint;
use crate::base::{Budget, Stop};
use crate::task::{Direction, Kinds};

/// Stands for no way at all. Longer than any way, and safe to add to itself.
pub(super) const FAR: u32 = 1 << 30;

/// What a flood proved about the way from one waypoint to another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measurement {
    pub steps: u32,
    /// With these kinds open, there is a way this short.
    pub doors: Kinds,
    /// With these kinds shut, there is no shorter way.
    pub shut: Kinds,
}

impl Measurement {
    /// True of any two waypoints.
    pub const UNMEASURED: Self = Self { steps: FAR, doors: 0, shut: !0 };
}

/// What a flood costs, and so how distances are best asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FloodCost {
    /// A flood costs less than remembering it.
    Cheap,
    /// A flood is worth remembering, and costs about the same for one target as for all.
    Dear,
    /// A flood is worth remembering, and costs far less when aimed at one target.
    Aimed,
}

/// Steps that must be taken on every way into or out of some set of waypoints.
///
/// Bridges form trees, and are listed children first. A root stands for the node that its tree
/// hangs from, and has no doors.
pub(super) struct Bridge {
    pub steps: u32,
    pub doors: Kinds,
    /// Bit `s` is set if waypoint `s` lies beyond it.
    pub beyond: u128,
    /// The bridge that leads to its near end.
    pub parent: Option<usize>,
}

pub(super) trait Distances {
    fn flood_cost(&self) -> FloodCost;

    /// The work of one flood, in the [`Budget`]'s units, or 0 if it is not worth avoiding.
    fn flood_work(&self) -> usize {
        0
    }

    fn reachability(&mut self, budget: &mut Budget) -> Result<Reachability, Stop>;

    /// Fills `results` with the way from a waypoint of one cell to each of `targets`, keys or the
    /// exit.
    fn measure(
        &mut self,
        from: Waypoint,
        open: Kinds,
        targets: &[Waypoint],
        results: &mut [Measurement],
        budget: &mut Budget,
    ) -> Result<(), Stop>;

    /// A shortest way between two waypoints that have one.
    fn trace(
        &mut self,
        from: Waypoint,
        open: Kinds,
        to: Waypoint,
        budget: &mut Budget,
    ) -> Result<Vec<Direction>, Stop>;

    /// Any bridges that this form of the grid happens to know of.
    fn bridges(&self) -> Vec<Bridge> {
        Vec::new()
    }
}
