//! The display list that SVG, PNG and the page all draw from.

use std::rc::Rc;
use std::sync::Arc;

use super::backdrop::Backdrop;
use super::colour::Colour;
use crate::maze::{Cell, Direction, Maze};

/// `[x, y]`, with y growing downward. In a maze the unit is one cell.
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// A quadratic curve: its control point and its end.
    Curve(Point, Point),
    Close,
    Circle(Point, f32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Path(pub Vec<Segment>);

/// Cells side by side in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub row: usize,
    pub column: usize,
    pub length: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Text {
    /// On the baseline: at the left end, or the middle if `centred`.
    pub at: Point,
    pub centred: bool,
    pub size: f32,
    pub bold: bool,
    pub colour: Colour,
    pub words: String,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// Filled by the even-odd rule.
    Fill(Path, Colour),
    /// A line of this width, with round ends and joins.
    Stroke(Path, Colour, f32),
    /// Bars of this thickness along the runs, in reading order: the cheap way to draw many cells.
    Bars(Vec<Run>, Colour, f32),
    Text(Text),
    /// From the origin.
    Image(Arc<Backdrop>),
    /// Shapes scaled, then moved to a point.
    Group(Vec<Shape>, Point, f32),
    /// Like a group, for shapes that appear many times and are stored once.
    Stamp(Rc<[Shape]>, Point, f32),
}

/// A shape, and the number of the route's edges after which it appears.
pub(super) type Timed = (usize, Shape);

/// A whole picture.
pub(super) struct Drawing {
    pub size: Point,
    /// Pixels to a unit, chosen so that cells fall on whole pixels.
    pub density: f32,
    pub title: String,
    pub shapes: Vec<Shape>,
}

/// `point + distance × heading`.
pub(super) fn shift(point: Point, heading: Point, distance: f32) -> Point {
    [point[0] + heading[0] * distance, point[1] + heading[1] * distance]
}

pub(super) fn heading(direction: Direction) -> Point {
    [[0.0, -1.0], [0.0, 1.0], [-1.0, 0.0], [1.0, 0.0]][direction as usize]
}

/// A quarter turn clockwise.
pub(super) fn right_of(direction: Direction) -> Direction {
    [Direction::Right, Direction::Left, Direction::Up, Direction::Down][direction as usize]
}

pub(super) fn centre(maze: &Maze, cell: Cell) -> Point {
    let [row, column] = maze.position(cell);
    [column as f32 + 0.5, row as f32 + 0.5]
}

pub(super) fn distance(from: Point, to: Point) -> f32 {
    // Unlike `hypot`, a square root gives the same bits on every platform.
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    (x * x + y * y).sqrt()
}

/// The radius of a rounded corner: as asked, unless the sides are too short.
pub(super) fn corner_radius([before, corner, after]: [Point; 3], radius: f32) -> f32 {
    radius.min(distance(before, corner) / 2.0).min(distance(corner, after) / 2.0)
}

impl Path {
    pub fn circle(centre: Point, radius: f32) -> Self {
        Self(vec![Segment::Circle(centre, radius)])
    }

    pub fn rectangle([left, top]: Point, [right, bottom]: Point, radius: f32) -> Self {
        Self::default()
            .polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], radius)
    }

    /// A polygon as a line back to its start, which can be stroked piece by piece.
    pub fn closed_by_a_line(polygon: &[Segment]) -> Self {
        match *polygon {
            [Segment::Move(start), .., Segment::Close] => {
                Self([&polygon[..polygon.len() - 1], &[Segment::Line(start)]].concat())
            }
            _ => Self(polygon.to_vec()),
        }
    }

    /// Adds an open line through the points, with its corners rounded.
    pub fn line(mut self, points: &[Point], radius: f32) -> Self {
        self.0.push(Segment::Move(points[0]));
        points.windows(3).for_each(|three| self.corner([three[0], three[1], three[2]], radius));
        self.0.push(Segment::Line(points[points.len() - 1]));
        self
    }

    /// Adds a closed line through the points, with its corners rounded.
    pub fn polygon(mut self, points: &[Point], radius: f32) -> Self {
        let (first, count) = (self.0.len(), points.len());
        for index in 0..count {
            self.corner([count - 1, 0, 1].map(|offset| points[(index + offset) % count]), radius);
        }
        if let Segment::Line(start) = self.0[first] {
            self.0[first] = Segment::Move(start);
        }
        self.0.push(Segment::Close);
        self
    }

    fn corner(&mut self, points @ [before, corner, after]: [Point; 3], radius: f32) {
        let radius = corner_radius(points, radius);
        if radius <= 0.0 {
            return self.0.push(Segment::Line(corner));
        }
        let toward = |other: Point| {
            let heading = [other[0] - corner[0], other[1] - corner[1]];
            shift(corner, heading, radius / distance(corner, other))
        };
        self.0.extend([Segment::Line(toward(before)), Segment::Curve(corner, toward(after))]);
    }

    /// The outline of the cells that are inside. Cells that meet only at a corner stay apart.
    pub fn outline(maze: &Maze, inside: impl Fn(Cell) -> bool, radius: f32) -> Self {
        let next = |cell, way: Direction| maze.neighbours(cell)[way as usize];
        let mut path = Self::default();
        // Each border is followed with the outside on the left, from a cell's top side.
        let mut top_is_traced = vec![false; maze.codes().len()];
        for first in (0..maze.codes().len()).filter(|&cell| inside(cell)) {
            if top_is_traced[first] || inside(next(first, Direction::Up)) {
                continue;
            }
            let (mut cell, mut way, mut corners) = (first, Direction::Right, Vec::new());
            while way != Direction::Right || !top_is_traced[cell] {
                top_is_traced[cell] |= way == Direction::Right;
                let (ahead, left) = (next(cell, way), right_of(way).opposite());
                let corner =
                    shift(shift(centre(maze, cell), heading(way), 0.5), heading(left), 0.5);
                if !inside(ahead) {
                    corners.push(corner);
                    way = right_of(way);
                } else if inside(next(ahead, left)) {
                    corners.push(corner);
                    (cell, way) = (next(ahead, left), left);
                } else {
                    cell = ahead;
                }
            }
            path = path.polygon(&corners, radius);
        }
        path
    }
}

/// Joins cells, given in reading order, into runs.
pub(super) fn runs(maze: &Maze, cells: impl IntoIterator<Item = Cell>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for [row, column] in cells.into_iter().map(|cell| maze.position(cell)) {
        match runs.last_mut() {
            Some(run) if run.row == row && run.column + run.length == column => run.length += 1,
            _ => runs.push(Run { row, column, length: 1 }),
        }
    }
    runs
}
