//! The route as shapes: its lines, their arrowheads and the legs' numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use super::board::{Board, Timed};
use super::icons::arrowhead;
use super::ink::Ink;
use super::scene::{Glyph, Scene};
use super::shapes::{Path, Point, Segment, Shape, centre, distance, runs, shift};
use super::trail::{Spacing, Strand, Trail};
use crate::maze::{Cell, code};

/// A longer route is drawn as the cells that it visits, which bounds the size of the file.
pub(super) const MAX_STEPS: usize = 500_000;
/// So is one that jumps or changes walker more often than this.
const MAX_JUMPS: usize = 5000;
const MAX_SIGNPOSTS: usize = 2000;
const MAX_BADGES: usize = 160;

pub(super) struct Ribbon<'a> {
    board: &'a Board<'a>,
    scene: &'a Scene,
    pub trail: Trail,
    width: f32,
    /// The radius of corners.
    pub bend: f32,
    /// For each leg that has room for its number: the leg, and the stride that ends under it.
    badges: Vec<(usize, usize)>,
}

impl<'a> Ribbon<'a> {
    /// Whether these legs are too much to draw as lines.
    pub fn is_too_long(scene: &Scene, legs: Range<usize>) -> bool {
        let strides = &scene.walk.strides[scene.walk.span(legs)];
        let jumps = strides.windows(2).filter(|pair| !pair[0].leads_to(&pair[1]));
        strides.len() > MAX_STEPS || jumps.count() > MAX_JUMPS
    }

    pub fn new(board: &'a Board<'a>, legs: Range<usize>) -> Self {
        let (scene, cell) = (board.icons.scene, board.cell);
        let (spacing, share) = match cell {
            24.0.. => (Spacing::AIRY, 0.62),
            16.0.. => (Spacing::AIRY, 0.76),
            _ => (Spacing::FULL, 0.8),
        };
        let trail = Trail::new(scene, legs.clone(), spacing);
        // Where lanes are too fine to tell apart, it matters more that the line is seen at all.
        let visible = (1.7 / cell).min(if trail.strides().len() < 20_000 { 3.0 } else { 0.9 });
        let width = (share * spacing.gap(trail.usual_lanes())).max(visible);
        let bend = if board.is_rounded { 0.3 } else { 0.0 };
        let mut ribbon = Self { board, scene, trail, width, bend, badges: Vec::new() };
        if (2..=MAX_BADGES).contains(&legs.len()) {
            legs.for_each(|leg| ribbon.place_badge(leg));
        }
        ribbon
    }

    /// Each strand's line. With `casing`, a pale edge parts it from those that it crosses.
    pub fn lines(&self, casing: bool) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for strand in &self.trail.strands {
            let path = Path::default().line(&strand.corners, self.bend);
            if casing {
                shapes.push(Shape::Stroke(path.clone(), Ink::Floor, self.width * 1.3));
            }
            shapes.push(Shape::Stroke(path, self.scene.names.leg_inks[strand.leg], self.width));
        }
        shapes
    }

    /// Arrowheads along the line, and a dotted arc for each jump through a portal.
    pub fn signposts(&self) -> Vec<Timed> {
        let (scene, maze, cell) = (self.scene, &self.scene.level.maze, self.board.cell);
        let spacing = if cell >= 24.0 { 5 } else { 9 };
        let mut shapes = Vec::new();
        for strand @ Strand { leg, strides, .. } in &self.trail.strands {
            let ink = scene.names.leg_inks[*leg];
            let mut next_arrow = if cell >= 10.0 { strides.start } else { strides.end };
            for index in strides.clone() {
                if index >= next_arrow && self.has_room_for_arrow(strand, index) {
                    let way = scene.walk.strides[index].direction;
                    let head = arrowhead(self.end_of(index), way, self.width * 1.25);
                    shapes.push((index + 1, Shape::Fill(Path::default().polygon(&head, 0.0), ink)));
                    let is_crowded = shapes.len() > MAX_SIGNPOSTS;
                    next_arrow = if is_crowded { strides.end } else { index + spacing };
                }
            }
            let last = &scene.walk.strides[strides.end - 1];
            if last.onto != last.to && shapes.len() <= MAX_SIGNPOSTS {
                let [from, to] = [last.onto, last.to].map(|cell| centre(maze, cell));
                let dots = dotted_arc(from, to, self.board.at_least(18.0));
                shapes.push((strides.end, Shape::Fill(dots, ink)));
            }
        }
        shapes
    }

    pub fn badges(&self) -> Vec<Timed> {
        let badge = |&(leg, stride): &(usize, usize)| {
            let at = self.end_of(stride);
            (stride + 1, self.board.icons.stamp(Glyph::Leg(leg), at, self.badge_size()))
        };
        self.badges.iter().map(badge).collect()
    }

    fn end_of(&self, stride: usize) -> Point {
        self.trail.end_of(self.scene, stride)
    }

    fn badge_size(&self) -> f32 {
        (17.0 / self.board.cell).max(0.56)
    }

    fn is_clear_of_badges(&self, point: Point) -> bool {
        let room = 1.1 * self.badge_size();
        self.badges.iter().all(|&(_, stride)| distance(point, self.end_of(stride)) > room)
    }

    /// Whether a stride ends on plain floor, which its strand crosses straight and unhindered.
    fn has_room_for_arrow(&self, strand: &Strand, index: usize) -> bool {
        let onto = self.scene.walk.strides[index].onto;
        index + 1 < strand.strides.end
            && self.scene.level.maze.codes()[onto] == code::FLOOR
            && !self.trail.is_crossing(onto)
            && self.scene.walk.strides[index + 1].direction
                == self.scene.walk.strides[index].direction
            && self.is_clear_of_badges(self.end_of(index))
    }

    /// Picks plain floor near the leg's middle, where it has the road most to itself.
    fn place_badge(&mut self, leg: usize) {
        let (walk, maze) = (&self.scene.walk, &self.scene.level.maze);
        let strides = walk.legs[leg].strides.clone();
        let middle = (strides.start + strides.end - 1) / 2;
        let is_free = |&index: &usize| {
            let at = self.end_of(index);
            let is_clear =
                |&cell: &Cell| distance(centre(maze, cell), at) > 1.1 * self.badge_size();
            maze.codes()[walk.strides[index].onto] == code::FLOOR
                && self.board.landmarks.iter().all(is_clear)
                && self.is_clear_of_badges(at)
        };
        let spots = strides.clone().step_by(strides.len() / 200 + 1).filter(is_free);
        let best = spots.min_by_key(|&index| {
            let is_crossing = self.trail.is_crossing(walk.strides[index].onto);
            (self.trail.lane(index).count, is_crossing, index.abs_diff(middle))
        });
        self.badges.extend(best.map(|stride| (leg, stride)));
    }
}

/// The cells that the legs visit, each in the ink of the last to do so.
pub(super) fn footprints(scene: &Scene, legs: Range<usize>) -> Vec<Shape> {
    let maze = &scene.level.maze;
    let mut inks = vec![None; maze.codes().len()];
    for leg in legs {
        let strides = scene.walk.strides_of(&scene.walk.legs[leg]);
        strides.iter().for_each(|stride| inks[stride.to] = Some(scene.names.leg_inks[leg]));
    }
    let mut groups: BTreeMap<Ink, Vec<Cell>> = BTreeMap::new();
    for (cell, ink) in inks.into_iter().enumerate() {
        if let Some(ink) = ink {
            groups.entry(ink).or_default().push(cell);
        }
    }
    groups.into_iter().map(|(ink, cells)| Shape::Bars(runs(maze, cells), ink, 1.0)).collect()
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
