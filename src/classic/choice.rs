//! The methods for a classic task, and the measures by which one is chosen.

use super::bit_parallel::{self, Blocks};
use super::distances::{self, BlockDistances, Distances, Graph, ThroughPortals};
use super::shape::Shape;
use super::thresholds::Thresholds;
use super::waypoints::Waypoints;
use super::{breadth_first, junctions, key_order};
use crate::base::Budget;
use crate::prove::job::{Job, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    KeyOrderOnBitboard,
    KeyOrderOnGraph,
    KeyOrderOnBlocks,
    Junctions,
    BitParallel,
    BreadthFirst,
}

impl Method {
    /// Whether it is exact on this level.
    pub fn accepts(self, waypoints: &Waypoints) -> bool {
        match self {
            Self::KeyOrderOnGraph | Self::KeyOrderOnBlocks => key_order::accepts(waypoints),
            _ if !waypoints.portals.is_empty() => false,
            Self::KeyOrderOnBitboard => {
                key_order::accepts(waypoints) && distances::fits_bitboard(waypoints.task)
            }
            Self::Junctions => junctions::accepts(waypoints),
            Self::BitParallel | Self::BreadthFirst => bit_parallel::accepts(waypoints),
        }
    }

    pub fn run(self, waypoints: &Waypoints, thresholds: Thresholds, job: &mut Job) -> Outcome {
        job.scope(|job| {
            let Job { budget, wants_route, known } = job;
            let split = (!waypoints.portals.is_empty())
                .then(|| waypoints.with_more_starts(waypoints.portals));
            let mut key_order = |plain: &mut dyn Distances, budget: &mut Budget| {
                let job = &mut Job { budget, wants_route: *wants_route, known };
                let Some(split) = &split else {
                    return key_order::search(plain, waypoints, thresholds, job);
                };
                key_order::search(
                    &mut ThroughPortals::new(plain, split),
                    waypoints,
                    thresholds,
                    job,
                )
            };
            let waypoints = split.as_ref().unwrap_or(waypoints);
            match self {
                Self::KeyOrderOnBitboard => distances::with_bitboard(waypoints, budget, key_order)?,
                Self::KeyOrderOnGraph => {
                    key_order(&mut Graph::new(waypoints, thresholds, budget)?, budget)
                }
                Self::KeyOrderOnBlocks => {
                    let blocks = &Blocks::new(waypoints, budget)?;
                    key_order(
                        &mut BlockDistances::new(waypoints, blocks, thresholds, budget)?,
                        budget,
                    )
                }
                Self::Junctions => junctions::search(
                    &mut Graph::new(waypoints, thresholds, budget)?,
                    waypoints,
                    job,
                ),
                Self::BitParallel => bit_parallel::search(waypoints, thresholds, job),
                Self::BreadthFirst => breadth_first::search(waypoints, job),
            }
        })
    }
}

/// The search over key orders, on the form of the grid that suits the maze.
fn key_order_for(waypoints: &Waypoints, shape: &Shape) -> Method {
    /// More keys than this need whole floods, and not aimed ones.
    const MOST_KEYS_TO_AIM_AT: usize = 16;
    if shape.is_winding() {
        // Aiming at a target saves little, and the graph is small.
        Method::KeyOrderOnGraph
    } else if distances::fits_bitboard(waypoints.task) && waypoints.portals.is_empty() {
        // A flood stays in the processor's registers.
        Method::KeyOrderOnBitboard
    } else if shape.is_thin()
        || shape.is_sparse()
        || shape.folds_well() && waypoints.keys().len() > MOST_KEYS_TO_AIM_AT
    {
        // A flood would fill few cells of a block at a time.
        Method::KeyOrderOnGraph
    } else {
        Method::KeyOrderOnBlocks
    }
}

/// A classic task, and what the methods' work grows with. Work is in the budget's units, and the
/// factors are measured.
pub(crate) struct Survey<'a> {
    pub waypoints: Waypoints<'a>,
    pub key_order: Method,
    pub is_winding: bool,
    /// With an allowance for setting up, so that no ration is tiny.
    pub cells: u64,
    pub keys: u64,
    pub key_sets: u64,
}

impl<'a> Survey<'a> {
    pub fn new(waypoints: Waypoints<'a>) -> Self {
        let shape = Shape::of(waypoints.task);
        Self {
            key_order: key_order_for(&waypoints, &shape),
            is_winding: shape.is_winding(),
            cells: waypoints.task.codes().len() as u64 + 1000,
            keys: waypoints.keys().len() as u64,
            key_sets: 1 << waypoints.useful.count_ones().min(32),
            waypoints,
        }
    }

    /// Whether no search of every key set could take over from key orders.
    pub fn needs_key_orders(&self) -> bool {
        /// With more, the search of cells is likely to be quicker.
        const MOST_KEYS_WITH_PORTALS: u64 = 32;
        if !self.waypoints.portals.is_empty() {
            return self.keys <= MOST_KEYS_WITH_PORTALS;
        }
        self.key_sets > 1 << 12 || !Method::BitParallel.accepts(&self.waypoints)
    }

    /// Key orders flood from each key, and the other methods for each key set, but only in part.
    /// That part is small unless a rare key lies far off.
    pub fn has_few_keys(&self) -> bool {
        let floods_are_whole = self.key_order == Method::KeyOrderOnGraph && !self.is_winding;
        let is_far = floods_are_whole && has_a_rare_key(&self.waypoints);
        self.waypoints.portals.is_empty()
            && self.keys <= if is_far { 6 * self.key_sets } else { 8 + self.key_sets }
    }

    /// Whether the floods from the keys will be made, and take more than a few milliseconds.
    pub fn has_dear_floods(&self) -> bool {
        (17..=6 * self.key_sets).contains(&self.keys) && self.keys * self.cells > 1 << 22
    }
}

fn has_a_rare_key(waypoints: &Waypoints) -> bool {
    const RARE: std::ops::Range<u32> = 1..4;
    let mut copies = [0u32; 64];
    waypoints.keys().for_each(|key| copies[waypoints.key_at(key).trailing_zeros() as usize] += 1);
    copies.iter().any(|copies| RARE.contains(copies))
}
