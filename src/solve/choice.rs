//! Which engine gets a level whose keys are kept and whose every step can be taken back.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::search::{Job, Outcome};
use super::stops::Stops;
use super::sweep::{self, Tiles};
use super::terrain::{self, Graph, OpenGround};
use super::{general, tour};
use crate::limits::Limit;
use crate::maze::{Maze, code};
use crate::simd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    TourOnBoard,
    TourOnGraph,
    TourOnTiles,
    Sweep,
    General,
}

/// With more kinds than this, the sweep's layer for every key set is no safe fallback.
const KINDS_FOR_SWEEP: u32 = 12;

impl Engine {
    /// Whether it is exact on this level.
    pub fn accepts(self, stops: &Stops) -> bool {
        match self {
            Self::TourOnBoard => tour::accepts(stops) && terrain::fits_board(&stops.level.maze),
            Self::TourOnGraph | Self::TourOnTiles => tour::accepts(stops),
            Self::Sweep => sweep::accepts(stops),
            Self::General => true,
        }
    }

    pub fn run(self, stops: &Stops, job: &mut Job) -> Outcome {
        let Job { budget, wants_route, known } = job;
        budget.scope(|budget| {
            let mut tour = |terrain: &mut dyn terrain::Terrain,
                            budget: &mut crate::limits::Budget| {
                tour::search(terrain, stops, &mut Job { budget, wants_route: *wants_route, known })
            };
            match self {
                Self::TourOnBoard => terrain::with_board(stops, budget, tour)?,
                Self::TourOnGraph => tour(&mut Graph::new(stops, budget)?, budget),
                Self::TourOnTiles => {
                    let tiles = Tiles::new(stops, budget)?;
                    tour(&mut OpenGround::new(stops, &tiles, budget)?, budget)
                }
                Self::Sweep => {
                    sweep::search(stops, &mut Job { budget, wants_route: *wants_route, known })
                }
                Self::General => general::search(
                    stops.level,
                    &mut Job { budget, wants_route: *wants_route, known },
                ),
            }
        })
    }
}

pub(super) fn search(stops: &Stops, job: &mut Job) -> Outcome {
    let kinds = stops.useful.count_ones();
    let can_sweep = Engine::Sweep.accepts(stops);
    let Some(tour) = best_tour(stops) else {
        return if can_sweep { Engine::Sweep } else { Engine::General }.run(stops, job);
    };
    if !can_sweep || kinds > KINDS_FOR_SWEEP {
        return tour.run(stops, job);
    }
    // The tour floods from every key, and the sweep for every key set, but only in part.
    let floods_worth_it =
        if tour == Engine::TourOnTiles { 1 << kinds >> 2 } else { 8 + (1 << kinds) };
    if stops.keys().len() > floods_worth_it {
        return Engine::Sweep.run(stops, job);
    }
    // Doors can make the tour flood for every key and key set. It gives way when it has done
    // about as much work as the sweep could have to.
    let ration = (stops.level.maze.codes().len() as u64 + 1000) * (4 + (1 << kinds) / 4);
    let Job { budget, wants_route, known } = job;
    match budget.rationed(ration, |budget| {
        tour.run(stops, &mut Job { budget, wants_route: *wants_route, known })
    }) {
        Err(Limit::Effort | Limit::Memory) => Engine::Sweep.run(stops, job),
        outcome => outcome,
    }
}

/// The tour on the form of the grid that suits the maze's shape.
fn best_tour(stops: &Stops) -> Option<Engine> {
    if !tour::accepts(stops) {
        return None;
    }
    let (cells, passages) = dispatch!(simd::level(), simd => count_ground(simd, &stops.level.maze));
    // A tree has one passage fewer than cells; each passage beyond that makes a loop.
    let loops = passages.saturating_sub(cells);
    Some(match Engine::TourOnBoard.accepts(stops) {
        true if 50 * loops < cells && cells > 200 => Engine::TourOnGraph,
        true => Engine::TourOnBoard,
        false if 6 * loops < cells => Engine::TourOnGraph,
        false => Engine::TourOnTiles,
    })
}

/// Counts the cells that are not walls, and the pairs of them that share a side.
/// Of a large maze it takes a sample.
#[inline(always)]
fn count_ground<S: Simd>(simd: S, maze: &Maze) -> (usize, usize) {
    let (codes, mut cells, mut passages) = (maze.codes(), 0, 0);
    let gap = 64 * ((codes.len() >> 16) | 1);
    for first in (maze.stride()..codes.len() - maze.stride()).step_by(gap) {
        let here = !code::are_solid(simd::load(simd, codes, first, code::WALL)).to_bitmask();
        cells += here.count_ones() as usize;
        for next in [first + 1, first + maze.stride()] {
            let there = !code::are_solid(simd::load(simd, codes, next, code::WALL)).to_bitmask();
            passages += (here & there).count_ones() as usize;
        }
    }
    (cells, passages)
}
