//! The route as shapes: its lines, their arrowheads and the stages' numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::colour::Colour;
use super::icons::arrowhead;
use super::lanes::{Lanes, Polyline, Spacing};
use super::look::Role;
use super::scene::Scene;
use super::shapes::{Path, Point, Segment, Shape, Timed, centre, distance, runs, shift};
use crate::maze::{Cell, code};

/// A longer route is drawn as the cells that it visits, which bounds the size of the file.
pub(super) const MAX_LINE_EDGES: usize = 500_000;
/// So is one that jumps or changes walker more often than this.
const MAX_JUMPS: usize = 5000;
const MAX_ARROWS: usize = 2000;
const MAX_BADGES: usize = 160;
/// The radius of a flight's corners, which makes an arc that just clears a ledge.
const ARC: f32 = 1.6;

pub(super) struct RouteLine<'a> {
    scene: &'a Scene<'a>,
    /// The size of a cell on the page, in pixels.
    cell: f32,
    pub lanes: Lanes,
    width: f32,
    /// The radius of corners.
    bend: f32,
    /// For each stage that has room for its number: the stage, and the edge that ends under it.
    badges: Vec<(usize, usize)>,
}

impl<'a> RouteLine<'a> {
    /// Whether these stages are too much to draw as lines.
    pub fn is_too_long(scene: &Scene, stages: Range<usize>) -> bool {
        let edges = &scene.walk.edges[scene.walk.span(stages)];
        let jumps = edges.windows(2).filter(|pair| !pair[0].leads_to(&pair[1]));
        edges.len() > MAX_LINE_EDGES || jumps.count() > MAX_JUMPS
    }

    /// The stages' numbers keep clear of the `enlarged` cells.
    pub fn new(
        scene: &'a Scene<'a>,
        stages: Range<usize>,
        cell: f32,
        is_rounded: bool,
        enlarged: &FxHashSet<Cell>,
    ) -> Self {
        let (spacing, share) = match cell {
            24.0.. => (Spacing::AIRY, 0.62),
            16.0.. => (Spacing::AIRY, 0.76),
            _ => (Spacing::FULL, 0.8),
        };
        let lanes = Lanes::new(scene, stages.clone(), spacing);
        // Where lanes are too fine to tell apart, it matters more that the line is seen at all.
        let visible = (1.7 / cell).min(if lanes.edges().len() < 20_000 { 3.0 } else { 0.9 });
        let width = (share * spacing.gap(lanes.usual_lanes())).max(visible);
        let bend = if is_rounded { 0.3 } else { 0.0 };
        let mut line = Self { scene, cell, lanes, width, bend, badges: Vec::new() };
        if (2..=MAX_BADGES).contains(&stages.len()) {
            stages.for_each(|stage| line.place_badge(stage, enlarged));
        }
        line
    }

    pub fn bend(&self, polyline: &Polyline) -> f32 {
        if self.scene.walk.edges[polyline.edges.start].flight == 0 { self.bend } else { ARC }
    }

    /// Each polyline's line. With `casing`, a pale edge parts it from those that it crosses.
    pub fn lines(&self, casing: bool) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for polyline in &self.lanes.polylines {
            let path = Path::default().line(&polyline.corners, self.bend(polyline));
            if casing && self.scene.game.poses.is_none() {
                shapes.push(Shape::Stroke(path.clone(), Colour::Floor, self.width * 1.3));
            }
            shapes.push(Shape::Stroke(
                path,
                self.scene.names.stage_colours[polyline.stage],
                self.width,
            ));
        }
        shapes
    }

    /// Arrowheads along the line, and a dotted arc for each jump.
    pub fn arrows(&self) -> Vec<Timed> {
        let (scene, maze, cell) = (self.scene, self.scene.maze, self.cell);
        let spacing = if cell >= 24.0 { 5 } else { 9 };
        let mut shapes = Vec::new();
        for polyline @ Polyline { stage, edges, .. } in &self.lanes.polylines {
            let colour = scene.names.stage_colours[*stage];
            let mut next_arrow = if cell >= 10.0 { edges.start } else { edges.end };
            for index in edges.clone() {
                if index >= next_arrow && self.has_room_for_arrow(polyline, index) {
                    let way = scene.walk.edges[index].direction;
                    let head = arrowhead(self.end_of(index), way, self.width * 1.25);
                    shapes.push((index + 1, Shape::Fill(head, colour)));
                    let is_crowded = shapes.len() > MAX_ARROWS;
                    next_arrow = if is_crowded { edges.end } else { index + spacing };
                }
            }
            let last = &scene.walk.edges[edges.end - 1];
            if last.is_jump() && shapes.len() <= MAX_ARROWS {
                let [from, to] = [last.onto, last.to].map(|cell| centre(maze, cell));
                let dots = dotted_arc(from, to, (18.0 / cell).max(1.0));
                shapes.push((edges.end, Shape::Fill(dots, colour)));
            }
        }
        shapes
    }

    pub fn badges(&self) -> Vec<Timed> {
        let badge = |&(stage, edge): &(usize, usize)| {
            let at = self.end_of(edge);
            (edge + 1, self.scene.stamps.stamp(self.scene.stage_sign(stage), at, self.badge_size()))
        };
        self.badges.iter().map(badge).collect()
    }

    fn end_of(&self, edge: usize) -> Point {
        self.lanes.end_of(self.scene, edge)
    }

    fn badge_size(&self) -> f32 {
        (17.0 / self.cell).max(0.56)
    }

    fn is_clear_of_badges(&self, point: Point) -> bool {
        let room = 1.1 * self.badge_size();
        self.badges.iter().all(|&(_, edge)| distance(point, self.end_of(edge)) > room)
    }

    /// Whether nothing is ever drawn over the line there.
    fn is_bare(&self, cell: Cell) -> bool {
        let Scene { game, maze, walk, .. } = self.scene;
        maze.codes()[cell] != code::WALL
            && self
                .scene
                .entries(cell)
                .iter()
                .all(|entry| entry.look.role == Role::Ground || entry.look.sides != 0)
            && !game.counters.has_crate(&game.start, cell)
            && !game.counters.has_crate(&walk.end.state, cell)
    }

    /// Whether an edge ends on bare floor, which its polyline crosses straight and unhindered.
    fn has_room_for_arrow(&self, polyline: &Polyline, index: usize) -> bool {
        let onto = self.scene.walk.edges[index].onto;
        index + 1 < polyline.edges.end
            && self.scene.walk.edges[index].flight == 0
            && self.is_bare(onto)
            && !self.lanes.is_crossing(onto)
            && self.scene.walk.edges[index + 1].direction == self.scene.walk.edges[index].direction
            && self.is_clear_of_badges(self.end_of(index))
    }

    /// Picks plain floor near the stage's middle, where it has the road most to itself.
    fn place_badge(&mut self, stage: usize, enlarged: &FxHashSet<Cell>) {
        let (walk, maze) = (&self.scene.walk, self.scene.maze);
        let edges = walk.stages[stage].edges.clone();
        let middle = (edges.start + edges.end - 1) / 2;
        let is_free = |&index: &usize| {
            let at = self.end_of(index);
            let is_clear = |&cell: &Cell| {
                distance(centre(maze, cell), at) > 1.1 * self.badge_size()
                    || (self.is_bare(cell) && maze.starts.binary_search(&cell).is_err())
            };
            self.is_bare(walk.edges[index].onto)
                && enlarged.iter().all(is_clear)
                && self.is_clear_of_badges(at)
        };
        let spots = edges.clone().step_by(edges.len() / 200 + 1).filter(is_free);
        let best = spots.min_by_key(|&index| {
            let is_crossing = self.lanes.is_crossing(walk.edges[index].onto);
            (
                walk.edges[index].flight != 0,
                self.lanes.lane(index).count,
                is_crossing,
                index.abs_diff(middle),
            )
        });
        self.badges.extend(best.map(|edge| (stage, edge)));
    }
}

/// The cells that the stages visit, each in the colour of the last to do so.
pub(super) fn visited_cells(scene: &Scene, stages: Range<usize>) -> Vec<Shape> {
    let maze = scene.maze;
    let mut colours = vec![None; maze.codes().len()];
    for stage in stages {
        let edges = scene.walk.edges_of(&scene.walk.stages[stage]);
        edges.iter().for_each(|edge| colours[edge.to] = Some(scene.names.stage_colours[stage]));
    }
    let mut groups: BTreeMap<Colour, Vec<Cell>> = BTreeMap::new();
    for (cell, colour) in colours.into_iter().enumerate() {
        if let Some(colour) = colour {
            groups.entry(colour).or_default().push(cell);
        }
    }
    groups.into_iter().map(|(colour, cells)| Shape::Bars(runs(maze, cells), colour, 1.0)).collect()
}

/// Dots that bow to the left of the straight way, so that a jump back takes another path.
fn dotted_arc(from: Point, to: Point, scale: f32) -> Path {
    let (way, length) = ([to[0] - from[0], to[1] - from[1]], distance(from, to));
    let dots = ((length * 3.5 / scale) as usize).clamp(2, 60);
    let dot = |index: usize| {
        let part = index as f32 / dots as f32;
        let bow = 4.0 * part * (1.0 - part) * (0.4 / length).min(0.12);
        Segment::Circle(shift(shift(from, way, part), [way[1], -way[0]], bow), 0.055 * scale)
    };
    Path((1..dots).map(dot).collect())
}
