//! The maze and the route as shapes, one unit to a cell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::icons::{Icons, arrowhead};
use super::ink::Ink;
use super::reach::Reach;
use super::scene::{Glyph, Scene};
use super::shapes::{Path, Point, Segment, Shape, centre, distance, runs, shift};
use super::trail::{Strand, Trail, lane_gap};
use super::walk::is_used;
use crate::maze::{Cell, code};
use crate::rules::play::State;

/// The wall drawn round the maze, in cells.
pub(super) const FRAME: f32 = 0.14;
/// A longer route is drawn as the cells that it visits, which bounds the size of the file.
pub(super) const MAX_LINE_STEPS: usize = 500_000;
/// Past this many in a picture, tiles are plain marks, and signs along the route are left out.
const MAX_ICONS: usize = 20_000;
/// Past this many cells in a picture, walls have square corners.
const MAX_ROUNDED_CELLS: usize = 200_000;
/// With no more tiles than this, all are drawn large enough to read.
const FEW_TILES: usize = 80;

/// A shape, and the number of steps after which it appears.
pub(super) type Timed = (usize, Shape);

pub(super) struct Board<'a> {
    scene: &'a Scene,
    icons: &'a Icons<'a>,
    /// The size of a cell on the page, in pixels.
    cell: f32,
    /// The cells that hold more than floor or wall.
    pub tiles: Vec<Cell>,
    has_plain_tiles: bool,
    is_rounded: bool,
    /// The tiles that are drawn large enough to read, whatever the size of a cell.
    landmarks: FxHashSet<Cell>,
    /// The walls, or where corners are rounded the floor that is cut out of them.
    plan: [Rc<[Shape]>; 2],
}

impl<'a> Board<'a> {
    /// For a picture that shows the maze `copies` times, with cells of this many pixels.
    pub fn new(icons: &'a Icons<'a>, cell: f32, copies: usize) -> Self {
        let (scene, maze) = (icons.scene, &icons.scene.level.maze);
        let (codes, cells) = (maze.codes(), 0..maze.codes().len());
        let tiles: Vec<Cell> = cells.clone().filter(|&cell| codes[cell] > code::OUTSIDE).collect();
        let mut landmarks: FxHashSet<Cell> = FxHashSet::default();
        for few in [&tiles, &maze.exits, &scene.causes] {
            landmarks.extend(few.iter().filter(|_| few.len() <= FEW_TILES && copies == 1));
        }
        landmarks.extend(scene.walk.legs.iter().filter_map(|leg| scene.walk.end_of(leg)));

        let is_rounded = cell >= 3.0 && codes.len() * copies.min(4) <= MAX_ROUNDED_CELLS;
        let plan = if is_rounded {
            let is_floor = |cell: Cell| !matches!(codes[cell], code::WALL | code::OUTSIDE);
            let floor = Path::outline(maze, is_floor, 0.2);
            [Ink::Floor, Ink::Unlit].map(|ink| Rc::from([Shape::Fill(floor.clone(), ink)]))
        } else {
            let walls = runs(maze, cells.filter(|&cell| codes[cell] == code::WALL));
            [Ink::PaleWall, Ink::Wall].map(|ink| Rc::from([Shape::Bars(walls.clone(), ink, 1.0)]))
        };
        let is_cluttered = copies > 1 && cell < 8.0 && tiles.len() > FEW_TILES;
        let has_plain_tiles = is_cluttered || tiles.len() * copies > MAX_ICONS;
        Self { scene, icons, cell, tiles, has_plain_tiles, is_rounded, landmarks, plan }
    }

    /// What a reader must be told about this board.
    pub fn note(&self) -> Option<&'static str> {
        self.has_plain_tiles.then_some(
            "Too many tiles to label: a square is a door or an exit, and a bar any other.",
        )
    }

    /// The maze with these legs on it, as it is in `state` or else before play.
    pub fn whole(
        &self,
        legs: Range<usize>,
        state: Option<&State>,
        reach: Option<&Reach>,
    ) -> Vec<Shape> {
        let (scene, level) = (self.scene, &self.scene.level);
        let strides =
            scene.walk.legs[legs.start].strides.start..scene.walk.legs[legs.end - 1].strides.end;
        let untimed = |shapes: Vec<Timed>| shapes.into_iter().map(|(_, shape)| shape);
        let used = |cell| state.is_some_and(|state| is_used(level, &state.inventory, cell));
        let mut shapes = self.ground(reach);
        shapes.extend(self.marks(&self.tiles, used));
        shapes.extend(untimed(self.rubble(strides.clone())));
        let mut badges = Vec::new();
        if strides.len() > MAX_LINE_STEPS {
            shapes.extend(self.footprints(legs));
        } else {
            let trail = Trail::new(scene, legs);
            let width = self.line_width(&trail);
            for strand in &trail.strands {
                shapes.extend(self.casing(strand, width, strides.len()));
                shapes.push(self.line(strand, width));
            }
            shapes.extend(untimed(self.signposts(&trail, width)));
            badges = if state.is_none() { self.badges(&trail) } else { badges };
        }
        shapes.extend(self.stamps(&self.tiles, used));
        shapes.extend(self.walkers(state.map_or(&level.maze.starts, |state| &state.walkers), 1.0));
        shapes.extend(untimed(badges).chain(untimed(self.verdicts(strides))));
        shapes
    }

    /// Walls and floor, lit where it is in reach.
    pub fn ground(&self, reach: Option<&Reach>) -> Vec<Shape> {
        let maze = &self.scene.level.maze;
        let size @ [width, height] = [maze.columns() as f32, maze.rows() as f32];
        let frame = Path::rectangle([-FRAME; 2], size.map(|side| side + FRAME), 0.34);
        let plan = Shape::Stamp(Rc::clone(&self.plan[usize::from(reach.is_some())]), [0.0; 2], 1.0);
        let mut shapes = vec![Shape::Fill(frame, Ink::Wall)];
        if self.is_rounded {
            shapes.push(plan);
            let lit = |reach: &Reach| {
                Path::outline(
                    maze,
                    |cell| reach.cells[cell] && maze.codes()[cell] != code::WALL,
                    0.2,
                )
            };
            shapes.extend(reach.map(|reach| Shape::Fill(lit(reach), Ink::Lit)));
        } else {
            let floor = if reach.is_some() { Ink::Unlit } else { Ink::Floor };
            shapes.push(Shape::Fill(Path::rectangle([0.0; 2], size, 0.0), floor));
            // Light that runs on under the walls takes far fewer bars.
            let mut is_lit = false;
            let lit = reach.map(|reach| {
                runs(
                    maze,
                    (0..maze.codes().len()).filter(|&cell| {
                        is_lit = if maze.codes()[cell] == code::WALL {
                            is_lit
                        } else {
                            reach.cells[cell]
                        };
                        is_lit
                    }),
                )
            });
            shapes.extend(lit.map(|lit| Shape::Bars(lit, Ink::Lit, 1.0)));
            shapes.push(plan);
        }
        if self.cell >= 16.0 {
            let across = (1..maze.rows()).map(|y| [[0.0, y as f32], [width, y as f32]]);
            let down = (1..maze.columns()).map(|x| [[x as f32, 0.0], [x as f32, height]]);
            let grid = across.chain(down).fold(Path::default(), |grid, ends| grid.line(&ends, 0.0));
            shapes.push(Shape::Stroke(grid, Ink::Grid, 1.0 / self.cell));
        }
        shapes
    }

    /// The scale at which a sign is at least this many pixels across.
    fn at_least(&self, pixels: f32) -> f32 {
        (pixels / self.cell).max(1.0)
    }

    fn stamp(&self, glyph: Glyph, cell: Cell, size: f32) -> Shape {
        self.icons.stamp(glyph, centre(&self.scene.level.maze, cell), size)
    }

    /// The size of the signs that must be seen.
    pub fn landmark_size(&self) -> f32 {
        self.at_least(if self.cell < 8.0 { 15.0 } else { 21.0 })
    }

    /// The icons of those tiles that get one.
    pub fn stamps(&self, cells: &[Cell], used: impl Fn(Cell) -> bool) -> Vec<Shape> {
        let is_landmark = |&&cell: &&Cell| self.landmarks.contains(&cell);
        let (large, mut small): (Vec<&Cell>, Vec<&Cell>) = cells.iter().partition(is_landmark);
        small.retain(|_| !self.has_plain_tiles);
        let sized = small.into_iter().map(|&cell| (cell, 1.0));
        let size = |cell| if used(cell) { 1.0 } else { self.landmark_size() };
        let sized = sized.chain(large.into_iter().map(|&cell| (cell, size(cell))));
        let stamp = |(cell, size)| Some(self.stamp(self.scene.tile(cell, used(cell))?, cell, size));
        sized.filter_map(stamp).collect()
    }

    /// Where there are too many tiles for icons: a square for a door, and a bar for the rest.
    pub fn marks(&self, cells: &[Cell], used: impl Fn(Cell) -> bool) -> Vec<Shape> {
        let mut groups: BTreeMap<(Ink, bool), Vec<Cell>> = BTreeMap::new();
        for &cell in cells.iter().filter(|_| self.has_plain_tiles) {
            let mark = match self.scene.tile(cell, used(cell)) {
                Some(Glyph::Key { taken: true, .. } | Glyph::Door { open: true, .. }) => continue,
                Some(Glyph::Key { kind, .. }) => (self.scene.names.ink(kind), false),
                Some(Glyph::Door { kind, .. }) => (self.scene.names.ink(kind), true),
                Some(Glyph::Exit) => (Ink::LastLeg, true),
                _ => (Ink::Muted, false),
            };
            groups.entry(mark).or_default().push(cell);
        }
        let bars = |((ink, is_square), cells)| {
            Shape::Bars(runs(&self.scene.level.maze, cells), ink, if is_square { 1.0 } else { 0.5 })
        };
        groups.into_iter().map(bars).collect()
    }

    pub fn walkers(&self, cells: &[Cell], scale: f32) -> Vec<Shape> {
        let size = scale * if cells.len() <= FEW_TILES { self.landmark_size() } else { 1.0 };
        let stamp = |(walker, &cell)| self.stamp(self.scene.walker(walker), cell, size);
        cells.iter().enumerate().take(MAX_ICONS).map(stamp).collect()
    }

    /// The walls that these strides break.
    pub fn rubble(&self, strides: Range<usize>) -> Vec<Timed> {
        let all = &self.scene.walk.strides;
        let size = self.at_least(7.0);
        let broken = strides.filter(|&index| all[index].breaks_wall).take(MAX_ICONS);
        broken
            .map(|index| (index + 1, self.stamp(Glyph::BrokenWall, all[index].to, size)))
            .collect()
    }

    pub fn line_width(&self, trail: &Trail) -> f32 {
        let gap = lane_gap(trail.usual_lanes());
        let visible = (1.6 / self.cell).min(0.9 / trail.usual_lanes() as f32);
        (if self.cell < 24.0 { 0.76 } else { 0.62 } * gap).max(visible)
    }

    /// The radius of the route's corners.
    pub fn bend(&self) -> f32 {
        if self.is_rounded { 0.3 } else { 0.0 }
    }

    pub fn line(&self, strand: &Strand, width: f32) -> Shape {
        let path = Path::default().line(&strand.corners, self.bend());
        Shape::Stroke(path, self.scene.names.leg_inks[strand.leg], width)
    }

    /// What lies under a line: a pale edge that parts it from those it crosses, or a glow that
    /// makes a thin one easy to find.
    fn casing(&self, strand: &Strand, width: f32, steps: usize) -> Option<Shape> {
        let ink = self.scene.names.leg_inks[strand.leg];
        let (ink, width) = match self.cell {
            16.0.. => (Ink::Floor, width * 1.3),
            ..3.0 if steps <= MAX_ICONS => (ink, 2.4 / self.cell),
            _ => return None,
        };
        Some(Shape::Stroke(Path::default().line(&strand.corners, self.bend()), ink, width))
    }

    /// The cells that the legs visit, each in the ink of the last to do so.
    fn footprints(&self, legs: Range<usize>) -> Vec<Shape> {
        let (scene, maze) = (self.scene, &self.scene.level.maze);
        let mut inks = vec![None; maze.codes().len()];
        for leg in legs {
            let strides = scene.walk.strides_of(&scene.walk.legs[leg]);
            strides.iter().for_each(|stride| inks[stride.to] = Some(scene.names.leg_inks[leg]));
        }
        let mut groups: BTreeMap<Ink, Vec<Cell>> = BTreeMap::new();
        for (cell, ink) in inks.into_iter().enumerate().filter_map(|(cell, ink)| Some((cell, ink?)))
        {
            groups.entry(ink).or_default().push(cell);
        }
        groups.into_iter().map(|(ink, cells)| Shape::Bars(runs(maze, cells), ink, 1.0)).collect()
    }

    /// Arrowheads along the line, and a dotted arc for each jump through a portal.
    pub fn signposts(&self, trail: &Trail, width: f32) -> Vec<Timed> {
        let (scene, maze) = (self.scene, &self.scene.level.maze);
        let spacing = if self.cell >= 24.0 { 5 } else { 9 };
        let mut shapes = Vec::new();
        for Strand { leg, strides, .. } in &trail.strands {
            let ink = scene.names.leg_inks[*leg];
            let mut next_arrow = if self.cell >= 10.0 { strides.start } else { strides.end };
            for index in strides.clone() {
                let is_crossing = || trail.is_crossing(scene.walk.strides[index].onto);
                if index < next_arrow || !self.has_room_for_arrow(strides, index) || is_crossing() {
                    continue;
                }
                next_arrow = index + spacing;
                let way = scene.walk.strides[index].direction;
                let head = arrowhead(trail.end_of(scene, index), way, width * 1.25);
                shapes.push((index + 1, Shape::Fill(Path::default().polygon(&head, 0.0), ink)));
            }
            let last = &scene.walk.strides[strides.end - 1];
            if last.onto != last.to {
                let dots =
                    dotted_arc(centre(maze, last.onto), centre(maze, last.to), self.at_least(18.0));
                shapes.push((strides.end, Shape::Fill(dots, ink)));
            }
            if shapes.len() > MAX_ICONS / 10 {
                break;
            }
        }
        shapes
    }

    /// Whether a stride ends on a plain cell, from which its strand goes straight on.
    fn has_room_for_arrow(&self, strand: &Range<usize>, index: usize) -> bool {
        let (all, codes) = (&self.scene.walk.strides, self.scene.level.maze.codes());
        let goes_on = index + 1 < strand.end && all[index + 1].direction == all[index].direction;
        goes_on && codes[all[index].onto] == code::FLOOR
    }

    /// Each leg's number, on plain floor near its middle, where it has the road most to itself.
    pub fn badges(&self, trail: &Trail) -> Vec<Timed> {
        let (scene, maze) = (self.scene, &self.scene.level.maze);
        let size = (17.0 / self.cell).max(0.56);
        let landmarks = self.landmarks.iter().chain(maze.starts.iter().take(FEW_TILES));
        let mut taken: Vec<Point> = landmarks.map(|&cell| centre(maze, cell)).collect();
        let legs = &scene.walk.legs;
        let mut badges = Vec::new();
        for (leg, strides) in legs.iter().map(|leg| leg.strides.clone()).enumerate() {
            if legs.len() == 1 || legs.len() > 2 * FEW_TILES {
                break;
            }
            let middle = (strides.start + strides.end - 1) / 2;
            let spots = strides.clone().step_by(strides.len() / 200 + 1).filter(|&index| {
                let is_clear =
                    |&other: &Point| distance(other, trail.end_of(scene, index)) > size * 1.1;
                maze.codes()[scene.walk.strides[index].onto] <= code::WALL
                    && taken.iter().all(is_clear)
            });
            let best = spots.min_by_key(|&index| {
                let is_crossing = trail.is_crossing(scene.walk.strides[index].onto);
                (trail.lane(index).count, is_crossing, index.abs_diff(middle))
            });
            if let Some(index) = best {
                taken.push(trail.end_of(scene, index));
                badges.push((
                    index + 1,
                    self.icons.stamp(Glyph::Leg(leg), trail.end_of(scene, index), size),
                ));
            }
        }
        badges
    }

    /// Spent keys and, if these strides end the route, what went wrong.
    pub fn verdicts(&self, strides: Range<usize>) -> Vec<Timed> {
        let (scene, maze) = (self.scene, &self.scene.level.maze);
        let size = self.landmark_size();
        let corner = |cell, x| shift(centre(maze, cell), [x, 1.0], 0.36 * size);
        let spent = scene.spent().filter(|&(step, _)| strides.contains(&(step - 1)));
        let mut shapes: Vec<Timed> = spent
            .map(|(step, door)| {
                (step, self.icons.stamp(Glyph::Spent, corner(door, 1.0), 0.56 * size))
            })
            .collect();
        if strides.end == scene.walk.strides.len() {
            let ring = 1.45 * if scene.causes.len() <= FEW_TILES { size } else { 1.0 };
            let causes = scene.causes.iter().take(MAX_ICONS);
            shapes.extend(causes.map(|&cell| (strides.end, self.stamp(Glyph::Cause, cell, ring))));
            // The cross leaves a tile's letter in sight.
            let cross = |cell: Cell| match maze.codes()[cell] > code::OUTSIDE {
                true => self.icons.stamp(Glyph::Stop, corner(cell, -1.0), 0.62 * size),
                false => self.stamp(Glyph::Stop, cell, size),
            };
            shapes.extend(scene.stop().map(|cell| (strides.end, cross(cell))));
        }
        shapes
    }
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
