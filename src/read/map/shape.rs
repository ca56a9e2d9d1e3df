//! Which cells a shape covers, and which steps between cells it crosses.

use std::ops::Range;

/// `[x, y]`, in pixels.
pub(super) type Point = [f64; 2];

/// `[row, column]`, which may lie outside the map.
pub(super) type Spot = [i32; 2];

/// Some rows, and some columns.
pub(super) type Window = [Range<i32>; 2];

/// A centre is taken to lie this far right and down, so that no outline runs through it.
const NUDGE: f64 = 1e-7;

/// An object's outline, in pixels from the point that it turns about.
#[derive(Clone, Debug, Default)]
pub(super) enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<Point>),
    /// A point or a polyline.
    Line(Vec<Point>),
}

/// How a tile's picture is mirrored within its box. The diagonal comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    pub diagonal: bool,
    /// In x, and in y.
    pub axes: [bool; 2],
}

impl Flips {
    pub fn apply(self, [x, y]: Point) -> Point {
        let point = if self.diagonal { [y, x] } else { [x, y] };
        [0, 1].map(|axis| if self.axes[axis] { -point[axis] } else { point[axis] })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub outline: Outline,
    /// The point that it turns about.
    pub pivot: Point,
    /// The top left corner of its box, from the pivot.
    pub corner: Point,
    pub size: Point,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub flips: Flips,
}

/// The first cell whose centre lies at or past a distance in pixels.
pub(super) fn cell_from(pixels: f64, grid: f64) -> i32 {
    (pixels / grid - 0.5).ceil() as i32
}

pub(super) fn plus(one: Point, other: Point) -> Point {
    [one[0] + other[0], one[1] + other[1]]
}

pub(super) fn minus(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

pub(super) fn moved(spot: Spot, by: Spot) -> Spot {
    [spot[0].saturating_add(by[0]), spot[1].saturating_add(by[1])]
}

/// The least and the greatest of each coordinate.
pub(super) fn bounds(points: &[Point]) -> [Point; 2] {
    let reduce = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    [reduce(f64::min), reduce(f64::max)]
}

fn turned([x, y]: Point, degrees: f64) -> Point {
    // Rounding makes the quarter turns exact, and all turns the same on every platform.
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [sin, cos] = [sin, cos].map(|ratio| (ratio * 1e12).round() / 1e12);
    [x * cos - y * sin, x * sin + y * cos]
}

/// From a point to the nearest point of a segment.
fn distance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let ([x, y], [dx, dy]) = (minus(point, from), minus(to, from));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

fn intersect(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let [dx, dy] = minus(to, from);
        let [a, b] = ends.map(|end| dx * (end[1] - from[1]) > dy * (end[0] - from[0]));
        a != b
    };
    parts(one, other) && parts(other, one)
}

/// Whether a segment meets the line through some points.
fn meets<'a>(segment: [Point; 2], points: impl Iterator<Item = &'a Point> + Clone) -> bool {
    points.clone().zip(points.skip(1)).any(|(&from, &to)| intersect(segment, [from, to]))
}

impl Shape {
    /// The corners of its box before it is turned, from the pivot and clockwise from the top left.
    fn frame(&self) -> [Point; 4] {
        let [low, high] = match &self.outline {
            Outline::Polygon(points) | Outline::Line(points) => bounds(points),
            _ => [self.corner, plus(self.corner, self.size)],
        };
        [low, [high[0], low[1]], high, [low[0], high[1]]]
    }

    /// How many points its outline lists.
    pub fn corners(&self) -> usize {
        match &self.outline {
            Outline::Polygon(points) | Outline::Line(points) => points.len(),
            _ => 0,
        }
    }

    /// The points of its outline, or of its box if it lists none.
    pub fn points(&self) -> Vec<Point> {
        let points = match &self.outline {
            Outline::Line(points) if !points.is_empty() => points.clone(),
            Outline::Polygon(points) => points.iter().chain(points.first()).copied().collect(),
            _ => self.frame().into_iter().cycle().take(5).collect(),
        };
        points.into_iter().map(|point| self.on_map(point)).collect()
    }

    fn on_map(&self, point: Point) -> Point {
        plus(self.pivot, turned(point, self.rotation))
    }

    pub fn is_upright_box(&self) -> bool {
        matches!(self.outline, Outline::Rectangle) && self.rotation % 90.0 == 0.0
    }

    pub fn middle(&self) -> Point {
        let [low, _, high, _] = self.frame();
        self.on_map(plus(low, high).map(|sum| sum / 2.0))
    }

    /// What becomes of an arrow that is drawn on its picture.
    pub fn turn(&self, arrow: Point) -> Point {
        turned(self.flips.apply(arrow), self.rotation)
    }

    /// The cells of a window whose centres are in its box, and one more on each side.
    fn surroundings(&self, grid: Point, window: &Window) -> Window {
        let ends = bounds(&self.frame().map(|corner| self.on_map(corner)));
        [0, 1].map(|axis| {
            let [first, end] = ends.map(|point| cell_from(point[1 - axis], grid[1 - axis]));
            let (first, end) = (first.saturating_sub(1), end.saturating_add(1));
            first.max(window[axis].start)..end.min(window[axis].end)
        })
    }

    /// Roughly the tests that it takes to find its cells.
    pub fn work(&self, grid: Point, window: &Window) -> usize {
        let sides = self.surroundings(grid, window).map(|side| side.len().saturating_sub(2).max(1));
        sides[0].saturating_mul(sides[1]).saturating_mul(self.corners().max(1))
    }

    fn spots(&self, grid: Point, window: &Window) -> impl Iterator<Item = Spot> {
        let [rows, columns] = self.surroundings(grid, window);
        rows.flat_map(move |row| columns.clone().map(move |column| [row, column]))
    }

    /// The cells whose centres it covers. A top or a left edge covers, and the others do not.
    pub fn cells(&self, grid: Point, window: &Window) -> Vec<Spot> {
        self.spots(grid, window).filter(|&spot| self.covers(self.centre_of(spot, grid))).collect()
    }

    /// The steps down or right that it crosses, and of which it covers neither end.
    pub fn steps(&self, grid: Point, window: &Window) -> Vec<[Spot; 2]> {
        let mut steps = Vec::new();
        for from in self.spots(grid, window) {
            for to in [moved(from, [1, 0]), moved(from, [0, 1])] {
                let ends = [from, to].map(|spot| self.centre_of(spot, grid));
                if self.crosses(ends) && !ends.into_iter().any(|end| self.covers(end)) {
                    steps.push([from, to]);
                }
            }
        }
        steps
    }

    /// From the pivot, as if the shape were not turned.
    fn centre_of(&self, [row, column]: Spot, grid: Point) -> Point {
        let centre = [0, 1].map(|axis| (f64::from([column, row][axis]) + 0.5) * grid[axis] + NUDGE);
        turned(minus(centre, self.pivot), -self.rotation)
    }

    fn covers(&self, point @ [x, y]: Point) -> bool {
        match &self.outline {
            Outline::Rectangle => (0..2).all(|axis| {
                let half = self.size[axis] / 2.0;
                (point[axis] - self.corner[axis] - half).abs() < half
            }),
            Outline::Ellipse | Outline::Capsule => self.crosses([point; 2]) && self.is_round(),
            Outline::Polygon(points) => {
                let is_crossed = |(a, b): &(&Point, &Point)| {
                    (a[1] > y) != (b[1] > y)
                        && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
                };
                points.iter().zip(points.iter().cycle().skip(1)).filter(is_crossed).count() % 2 == 1
            }
            Outline::Line(points) => {
                points.windows(2).any(|ends| distance(point, [ends[0], ends[1]]) < 2.0 * NUDGE)
            }
        }
    }

    fn is_round(&self) -> bool {
        self.size.iter().all(|&side| side > 0.0)
    }

    fn crosses(&self, step: [Point; 2]) -> bool {
        let half = self.size.map(|side| side / 2.0);
        let from_middle = step.map(|end| minus(end, plus(self.corner, half)));
        match &self.outline {
            Outline::Line(points) => meets(step, points.iter()),
            Outline::Polygon(points) => meets(step, points.iter().chain(points.first())),
            Outline::Ellipse if self.is_round() => {
                distance([0.0; 2], from_middle.map(|[x, y]| [x / half[0], y / half[1]])) < 1.0
            }
            // A capsule is all that lies within a radius of its spine.
            Outline::Capsule if self.is_round() => {
                let radius = half[0].min(half[1]);
                let spine = [-1.0, 1.0].map(|sign| half.map(|half| sign * (half - radius)));
                let is_near =
                    |ends: [Point; 2], line| ends.iter().any(|&end| distance(end, line) < radius);
                intersect(from_middle, spine)
                    || is_near(from_middle, spine)
                    || is_near(spine, from_middle)
            }
            _ => meets(step, self.frame().iter().cycle().take(5)),
        }
    }
}
