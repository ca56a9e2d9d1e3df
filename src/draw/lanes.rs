//! The line of a route, with passes over the same cells side by side.
//!
//! The route is cut into straight stretches. Those that overlap in one row or column share a road
//! and keep to the right on it, earlier ones nearer the middle, so lines that travel together
//! also turn together.

use std::ops::Range;

use super::scene::Scene;
use super::shapes::{Point, centre, corner_radius, distance, heading, right_of, shift};
use super::walk::Edge;
use crate::maze::{Cell, Direction, Maze};

/// Passes in one direction beyond this many share the outermost lane.
const MAX_LANES: u32 = 6;
/// How much shorter a rounded right angle is than a sharp one, for a radius of 1.
const CORNER_SAVING: f32 = 0.3768;

/// How far the middle of a level jump is raised, before it is rounded.
const BOW: f32 = 0.6;

/// Where one step is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lane {
    /// To the right of the middle of the cells.
    pub offset: f32,
    /// The lanes on its road.
    pub count: u32,
}

/// An unbroken part of the line: one stage, one walker, no jump, and at most one flight.
#[derive(Clone, Debug)]
pub(super) struct Polyline {
    pub stage: usize,
    pub edges: Range<usize>,
    /// Its ends and corners.
    pub corners: Vec<Point>,
    /// For each edge, the index of the corner that it ends on or heads for, and where it ends.
    ends: Vec<(usize, Point)>,
}

pub(super) struct Lanes {
    pub polylines: Vec<Polyline>,
    first_edge: usize,
    lanes: Vec<Lane>,
    /// By cell: bit 0 if the line runs up or down in it, and bit 1 if across.
    axes: Vec<u8>,
}

/// How lanes share the width of a cell.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The width of all lanes together, at most.
    pub road: f32,
    /// The width of one lane, at most.
    pub lane: f32,
}

impl Spacing {
    /// With floor in sight on both sides.
    pub const AIRY: Self = Self { road: 0.84, lane: 0.28 };
    /// From wall to wall, for small cells.
    pub const FULL: Self = Self { road: 1.04, lane: 0.5 };

    /// The distance between neighbours among this many lanes.
    pub fn gap(self, count: u32) -> f32 {
        (self.road / count as f32).min(self.lane)
    }
}

impl Lanes {
    pub fn new(scene: &Scene, stages: Range<usize>, spacing: Spacing) -> Self {
        let (maze, walk) = (scene.maze, &scene.walk);
        let all = walk.span(stages.clone());
        let lanes = assign_lanes(maze, &walk.edges[all.clone()], spacing);
        let mut axes = vec![0; maze.codes().len()];
        for edge in &walk.edges[all.clone()] {
            let axis = 1 << (edge.direction as u8 / 2);
            [edge.from, edge.onto].into_iter().for_each(|cell| axes[cell] |= axis);
        }
        let mut layout = Self { polylines: Vec::new(), first_edge: all.start, lanes, axes };
        for stage in stages {
            let mut next = walk.stages[stage].edges.start;
            let is_unbroken = |a: &Edge, b: &Edge| a.leads_to(b) && a.flight == b.flight;
            for part in walk.edges_of(&walk.stages[stage]).chunk_by(is_unbroken) {
                layout.polylines.push(layout.polyline(scene, stage, next..next + part.len()));
                next += part.len();
            }
        }
        layout
    }

    pub fn edges(&self) -> Range<usize> {
        self.first_edge..self.first_edge + self.lanes.len()
    }

    pub fn lane(&self, edge: usize) -> Lane {
        self.lanes[edge - self.first_edge]
    }

    /// Whether lines cross or turn in a cell.
    pub fn is_crossing(&self, cell: Cell) -> bool {
        self.axes[cell] == 3
    }

    /// The most lanes that a road has, leaving aside the busiest twentieth of the route.
    pub fn usual_lanes(&self) -> u32 {
        let mut counts: Vec<u32> = self.lanes.iter().map(|lane| lane.count).collect();
        counts.sort_unstable();
        counts.get(counts.len() * 19 / 20).copied().unwrap_or(1)
    }

    /// Moves a point sideways into the lane of an edge.
    pub fn in_lane(&self, scene: &Scene, edge: usize, point: Point) -> Point {
        let side = right_of(scene.walk.edges[edge].direction);
        shift(point, heading(side), self.lane(edge).offset)
    }

    /// Where an edge ends, in the lane of the next one too if that turns.
    pub fn end_of(&self, scene: &Scene, index: usize) -> Point {
        let edge = &scene.walk.edges[index];
        let end = self.in_lane(scene, index, centre(scene.maze, edge.onto));
        match self.turn_after(scene, index) {
            // The walker only reaches over to a cell that it uses.
            _ if edge.is_use => shift(end, heading(edge.direction), -0.45),
            Some(way) if way != edge.direction.opposite() => self.in_lane(scene, index + 1, end),
            _ => end,
        }
    }

    /// The edge after this one, if it carries on in the same line.
    fn follower<'a>(&self, scene: &'a Scene<'_>, index: usize) -> Option<&'a Edge> {
        let edges = &scene.walk.edges[..self.edges().end];
        edges.get(index + 1).filter(|next| edges[index].leads_to(next))
    }

    fn turn_after(&self, scene: &Scene, index: usize) -> Option<Direction> {
        let way = self.follower(scene, index)?.direction;
        (way != scene.walk.edges[index].direction).then_some(way)
    }

    fn polyline(&self, scene: &Scene, stage: usize, edges: Range<usize>) -> Polyline {
        let all = &scene.walk.edges;
        let start_of =
            |index: usize| self.in_lane(scene, index, centre(scene.maze, all[index].from));
        let before = |index: usize| {
            let inside = index > self.first_edge && self.follower(scene, index - 1).is_some();
            inside.then(|| index - 1)
        };
        let first = before(edges.start).map(|before| self.end_of(scene, before));
        let mut corners = vec![first.unwrap_or_else(|| start_of(edges.start))];
        // After reaching over to a cell, the line carries on from where that began.
        let used = (self.first_edge..edges.start).next_back().filter(|&last| {
            let (last, next) = (&all[last], &all[edges.start]);
            last.is_use && last.walker == next.walker
        });
        if let Some(last) = used {
            let way = all[last].direction;
            let mut lead_in = vec![shift(start_of(last), heading(way), 0.3)];
            if [right_of(way), right_of(way).opposite()].contains(&all[edges.start].direction) {
                corners[0] = self.in_lane(scene, edges.start, start_of(last));
            } else {
                lead_in.push(start_of(last));
            }
            corners.splice(..0, lead_in);
            corners.dedup();
        }
        let mut ends = Vec::with_capacity(edges.len());
        for index in edges.clone() {
            let reverse = Some(all[index].direction.opposite());
            if before(index).map(|before| all[before].direction) == reverse {
                corners.push(start_of(index));
            }
            let end = self.end_of(scene, index);
            ends.push((corners.len(), end));
            if index + 1 == edges.end || self.turn_after(scene, index).is_some() {
                corners.push(end);
            }
        }
        // A level jump is bowed, or it would look like a walk.
        if let [from, to] = corners[..]
            && all[edges.start].flight != 0
            && from[1] == to[1]
            && edges.len() > 1
        {
            corners.insert(1, [from[0].midpoint(to[0]), from[1] - BOW]);
            for (corner, end) in &mut ends {
                let part = (end[0] - from[0]) / (to[0] - from[0]);
                (*corner, end[1]) =
                    (1 + usize::from(part > 0.5), from[1] - 2.0 * BOW * part.min(1.0 - part));
            }
        }
        Polyline { stage, edges, corners, ends }
    }
}

impl Polyline {
    /// For each edge, how far along the line it ends once the corners are rounded.
    pub fn lengths(&self, radius: f32) -> Vec<f64> {
        let corners = &self.corners;
        let saving = |index: usize| match corners.get(index.wrapping_sub(1)..index + 2) {
            Some(&[a, b, c]) if a[1] == c[1] && a[0] != b[0] && b[1] < a[1] => 0.0,
            Some(&[a, b, c]) => CORNER_SAVING * corner_radius([a, b, c], radius) / 2.0,
            _ => 0.0,
        };
        let mut to_corner = vec![0.0];
        for index in 1..corners.len() {
            let side = distance(corners[index - 1], corners[index]);
            to_corner
                .push(to_corner[index - 1] + f64::from(side - saving(index - 1) - saving(index)));
        }
        let length = |&(next, end): &(usize, Point)| match distance(end, corners[next]) {
            0.0 => to_corner[next],
            short => to_corner[next] - f64::from(short - saving(next)),
        };
        self.ends.iter().map(length).collect()
    }
}

/// Steps in a straight line.
struct Stretch {
    edges: Range<usize>,
    /// Whether it is upright, and its column or else its row.
    line: (bool, usize),
    /// The cells that it covers along that line.
    cells: Range<usize>,
    /// 1 if it runs down or to the right.
    side: usize,
}

fn assign_lanes(maze: &Maze, edges: &[Edge], spacing: Spacing) -> Vec<Lane> {
    let mut stretches = Vec::new();
    let mut next = 0;
    for part in edges.chunk_by(|a, b| a.leads_to(b) && a.direction == b.direction) {
        let upright = matches!(part[0].direction, Direction::Up | Direction::Down);
        let (from, to) = (maze.position(part[0].from), maze.position(part[part.len() - 1].onto));
        let (across, along) = (usize::from(upright), usize::from(!upright));
        stretches.push(Stretch {
            edges: next..next + part.len(),
            line: (upright, from[across]),
            cells: from[along].min(to[along])..from[along].max(to[along]) + 1,
            side: usize::from(to[along] > from[along]),
        });
        next += part.len();
    }
    stretches.sort_by_key(|stretch| (stretch.line, stretch.cells.start));

    let mut lanes = vec![Lane::default(); edges.len()];
    let mut rest = &mut stretches[..];
    while let Some(first) = rest.first() {
        let (line, mut cells) = (first.line, first.cells.clone());
        let overlapping = rest.iter().take_while(|stretch| {
            let overlaps = stretch.line == line && stretch.cells.start < cells.end;
            cells.end = if overlaps { cells.end.max(stretch.cells.end) } else { cells.end };
            overlaps
        });
        let count = overlapping.count();
        let (road, later) = rest.split_at_mut(count);
        share_road(road, cells, spacing, &mut lanes);
        rest = later;
    }
    lanes
}

fn share_road(road: &mut [Stretch], cells: Range<usize>, spacing: Spacing, lanes: &mut [Lane]) {
    road.sort_by_key(|stretch| stretch.edges.start);
    // By cell and side: a bit for each lane that is taken.
    let mut taken = vec![[0_u32; 2]; cells.len()];
    let mut counts = [0; 2];
    let mut choose = |Stretch { cells: own, side, .. }: &Stretch| {
        let covered = &mut taken[own.start - cells.start..own.end - cells.start];
        let busy = covered.iter().fold(0, |busy, cell| busy | cell[*side]);
        let lane = busy.trailing_ones().min(MAX_LANES - 1);
        covered.iter_mut().for_each(|cell| cell[*side] |= 1 << lane);
        counts[*side] = counts[*side].max(lane + 1);
        lane
    };
    let chosen: Vec<u32> = road.iter().map(&mut choose).collect();
    let count = counts[0] + counts[1];
    for (stretch, lane) in road.iter().zip(chosen) {
        let from_left = (counts[1 - stretch.side] + lane) as f32;
        let offset = (from_left - (count - 1) as f32 / 2.0) * spacing.gap(count);
        lanes[stretch.edges.clone()].fill(Lane { offset, count });
    }
}
