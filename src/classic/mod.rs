//! The engines for key tasks on a grid whose keys are kept and whose every step can be taken back.

pub(crate) mod arrows_and_portals;
mod bit_parallel;
mod breadth_first;
pub(crate) mod choice;
mod distances;
pub(crate) mod greedy;
mod grid;
mod junctions;
mod key_order;
mod reachability;
mod shape;
pub(crate) mod thresholds;
pub(crate) mod waypoints;
