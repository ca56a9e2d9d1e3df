//! The maze and all that is on it as shapes, one unit to a cell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::colour::Colour;
use super::icons::THIN_WALL;
use super::look::{Look, Role};
use super::route_line::{RouteLine, visited_cells};
use super::scene::{Panel, Scene};
use super::shapes::{Path, Segment, Shape, Timed, centre, heading, right_of, runs, shift};
use super::signs::Sign;
use crate::maze::{Cell, Direction, code};

/// The wall drawn round the maze, in cells.
pub(super) const FRAME: f32 = 0.14;
/// The radius of a wall's corner.
const CORNER: f32 = 0.2;
/// Cells of this many pixels have room for grid lines, and for a route between dark walls.
const LARGE_CELL: f32 = 16.0;
/// Past this many in a picture, tiles are plain marks.
const MAX_ICONS: usize = 20_000;
/// Past this many cells in a picture, walls have square corners.
const MAX_ROUNDED_CELLS: usize = 200_000;
/// With no more tiles than this, all are drawn large enough to read.
const FEW_TILES: usize = 80;

pub(super) struct MazeView<'a> {
    scene: &'a Scene<'a>,
    /// The size of a cell on the page, in pixels.
    cell: f32,
    has_plain_tiles: bool,
    is_rounded: bool,
    /// The tiles that are drawn large enough to read, whatever the size of a cell.
    enlarged: FxHashSet<Cell>,
    /// The walls, or where corners are rounded the floor that is cut out of them: as they are
    /// without light, and with it.
    plan: [Rc<[Shape]>; 2],
    /// Each part of the maze that gaps leave, as floors do.
    parts: Vec<Path>,
}

impl<'a> MazeView<'a> {
    /// For a picture that shows the maze `copies` times, with cells of this many pixels.
    pub fn new(scene: &'a Scene<'a>, cell: f32, copies: usize) -> Self {
        let Scene { maze, tiles, walk, .. } = scene;
        let (codes, cells) = (maze.codes(), 0..maze.codes().len());
        let mut enlarged: FxHashSet<Cell> = FxHashSet::default();
        for few in [tiles, &maze.exits, &maze.starts, &scene.causes] {
            enlarged.extend(few.iter().filter(|_| few.len() <= FEW_TILES && copies == 1));
        }
        enlarged.extend(walk.stages.iter().filter_map(|it| Some(walk.edges_of(it).last()?.onto)));

        let is_rounded = cell >= 3.0 && codes.len() * copies.min(4) <= MAX_ROUNDED_CELLS;
        let plan = if is_rounded {
            let is_floor = |cell: Cell| !matches!(codes[cell], code::WALL | code::OUTSIDE);
            let floor = Path::outline(maze, is_floor, CORNER);
            [Colour::Floor, Colour::Unlit].map(|it| Rc::from([Shape::Fill(floor.clone(), it)]))
        } else {
            let walls = runs(maze, cells.filter(|&cell| codes[cell] == code::WALL));
            [Colour::PaleWall, Colour::Wall]
                .map(|it| Rc::from([Shape::Bars(walls.clone(), it, 1.0)]))
        };
        let outline = Path::outline(maze, |cell| codes[cell] != code::OUTSIDE, CORNER).0;
        let parts = outline.split_inclusive(|segment| matches!(segment, Segment::Close));
        let parts = parts.map(Path::closed_by_a_line).collect();
        let is_cluttered = copies > 1 && cell < 8.0 && tiles.len() > FEW_TILES;
        let has_plain_tiles = is_cluttered || tiles.len() * copies > MAX_ICONS;
        Self { scene, cell, has_plain_tiles, is_rounded, enlarged, plan, parts }
    }

    /// What a reader must be told about this view.
    pub fn note(&self) -> Option<&'static str> {
        if self.scene.outcome.backdrop.is_some() && !self.has_plain_tiles {
            return Some("Walls are red, and whatever else has no sign is floor.");
        }
        self.has_plain_tiles.then_some(
            "Too many tiles to label: a square is a door, a gate or an exit, and a bar any other.",
        )
    }

    /// All that stands over a still picture.
    pub fn notes(&self) -> Vec<String> {
        let own = self.scene.note().into_iter().chain(self.note()).map(str::to_owned);
        self.scene.outcome.notes.iter().cloned().chain(own).collect()
    }

    pub fn route_line(&self, stages: Range<usize>) -> RouteLine<'a> {
        RouteLine::new(self.scene, stages, self.cell, self.is_rounded, &self.enlarged)
    }

    pub fn panel(&self, panel: &Panel) -> Vec<Shape> {
        let (scene, stages) = (self.scene, || panel.stages.clone());
        let untimed = |shapes: Vec<Timed>| shapes.into_iter().map(|(_, shape)| shape);
        let [under, over] =
            self.tiles(scene.tiles.iter().map(|&it| (it, scene.looks_in(panel, it))));
        let mut shapes = self.ground(panel.reachable.as_deref());
        shapes.extend(under);
        shapes.extend(untimed(self.traces(stages(), |sign| !matches!(sign, Sign::Spent(_)))));
        let mut badges = Vec::new();
        if RouteLine::is_too_long(scene, stages()) {
            shapes.extend(visited_cells(scene, stages()));
        } else {
            let line = self.route_line(stages());
            shapes.extend(line.lines(self.cell >= LARGE_CELL));
            shapes.extend(untimed(line.arrows()));
            badges = line.badges();
        }
        shapes.extend(over);
        shapes.extend(self.walkers(&scene.walkers_in(panel), 1.0));
        shapes.extend(untimed(badges).chain(untimed(self.annotations(stages()))));
        shapes
    }

    /// Walls and floor, lit where it is in reach.
    pub fn ground(&self, reachable: Option<&[bool]>) -> Vec<Shape> {
        if let Some(backdrop) = &self.scene.outcome.backdrop {
            return self.over_backdrop(Shape::Image(backdrop.clone()));
        }
        if let Some(cells) = reachable.filter(|_| self.scene.reach_sign() == Sign::NoReturn) {
            let maze = self.scene.maze;
            let shade = Path::outline(maze, |cell| cells[cell], CORNER);
            return [self.ground(None), vec![Shape::Fill(shade, Colour::Shut)]].concat();
        }
        let plan = Rc::clone(&self.plan[usize::from(reachable.is_some())]);
        let (plan, light) = (Shape::Stamp(plan, [0.0; 2], 1.0), reachable.map(|it| self.light(it)));
        let is_pale = reachable.is_none() && self.cell < LARGE_CELL;
        let wall = if is_pale { Colour::PaleWall } else { Colour::Wall };
        let frames = self.parts.iter().map(|part| Shape::Stroke(part.clone(), wall, 2.0 * FRAME));
        let whole = Path(self.parts.iter().flat_map(|part| part.0.iter().copied()).collect());
        let mut shapes: Vec<Shape> = frames.collect();
        if self.is_rounded {
            shapes.extend([Shape::Fill(whole, wall), plan].into_iter().chain(light));
        } else {
            let floor = if reachable.is_some() { Colour::Unlit } else { Colour::Floor };
            shapes.extend([Shape::Fill(whole, floor)].into_iter().chain(light).chain([plan]));
        }
        if self.cell >= LARGE_CELL {
            shapes.push(Shape::Stroke(self.grid_lines(), Colour::Grid, 1.0 / self.cell));
        }
        shapes.extend(self.thin_walls(Colour::Wall));
        shapes
    }

    fn thin_walls(&self, colour: Colour) -> Option<Shape> {
        let along = |path: Path, &(cell, side): &(Cell, Direction)| {
            let middle = shift(centre(self.scene.maze, cell), heading(side), 0.5);
            path.line(&[-0.5, 0.5].map(|part| shift(middle, heading(right_of(side)), part)), 0.0)
        };
        let walls = self.scene.thin_walls.iter().fold(Path::default(), along);
        if walls.0.is_empty() { None } else { Some(Shape::Stroke(walls, colour, THIN_WALL)) }
    }

    fn over_backdrop(&self, image: Shape) -> Vec<Shape> {
        let (maze, codes) = (self.scene.maze, self.scene.maze.codes());
        let walls = Path::outline(maze, |cell| codes[cell] == code::WALL, 0.0);
        let open = Path::outline(maze, |it| !matches!(codes[it], code::WALL | code::OUTSIDE), 0.0);
        let edges = open.0.split_inclusive(|segment| matches!(segment, Segment::Close));
        let edges = edges.map(|it| Shape::Stroke(Path::closed_by_a_line(it), Colour::Alarm, 0.08));
        let edges = Vec::from_iter(edges.chain(self.thin_walls(Colour::Alarm)));
        [vec![image, Shape::Fill(open, Colour::Open), Shape::Fill(walls, Colour::Shut)], edges]
            .concat()
    }

    fn grid_lines(&self) -> Path {
        let (maze, mut path) = (self.scene.maze, Path::default());
        let sizes = [maze.rows(), maze.columns()];
        for axis in 0..2 {
            let ordered =
                |line: usize, along: usize| if axis == 0 { [line, along] } else { [along, line] };
            for line in 1..sizes[axis] {
                let is_in =
                    |&along: &usize| maze.codes()[maze.cell(ordered(line, along))] != code::OUTSIDE;
                let inside: Vec<usize> = (0..sizes[1 - axis]).filter(is_in).collect();
                for run in inside.chunk_by(|one, next| one + 1 == *next) {
                    let ends = [run[0], run[0] + run.len()].map(|along| ordered(line, along));
                    path = path.line(&ends.map(|[row, column]| [column as f32, row as f32]), 0.0);
                }
            }
        }
        path
    }

    fn light(&self, reachable: &[bool]) -> Shape {
        let maze = self.scene.maze;
        let is_wall = |cell: Cell| maze.codes()[cell] == code::WALL;
        if self.is_rounded {
            let lit = Path::outline(maze, |cell| reachable[cell] && !is_wall(cell), CORNER);
            return Shape::Fill(lit, Colour::Lit);
        }
        // Light that runs on under the walls takes far fewer bars.
        let mut is_lit = false;
        let lit = (0..maze.codes().len()).filter(|&cell| {
            is_lit = if is_wall(cell) { is_lit } else { reachable[cell] };
            is_lit
        });
        Shape::Bars(runs(maze, lit), Colour::Lit, 1.0)
    }

    /// The scale at which a sign is at least this many pixels across.
    fn at_least(&self, pixels: f32) -> f32 {
        (pixels / self.cell).max(1.0)
    }

    pub fn stamp(&self, sign: Sign, cell: Cell, size: f32) -> Shape {
        self.scene.stamps.stamp(sign, centre(self.scene.maze, cell), size)
    }

    /// The size of the signs that must be seen.
    pub fn enlarged_size(&self) -> f32 {
        self.at_least(if self.cell < 8.0 { 15.0 } else { 21.0 })
    }

    /// The things of some cells in reading order: what goes under the route, and what goes over it.
    pub fn tiles(&self, cells: impl Iterator<Item = (Cell, Vec<Look>)>) -> [Vec<Shape>; 2] {
        let (mut under, mut over, mut large) = (Vec::new(), Vec::new(), Vec::new());
        let mut marks: BTreeMap<(Colour, bool), Vec<Cell>> = BTreeMap::new();
        for (cell, mut looks) in cells {
            let is_enlarged = self.enlarged.contains(&cell);
            if self.has_plain_tiles {
                if let Some(look) = looks.iter().find(|look| !look.is_passable()) {
                    let is_square = look.role == Role::Barrier || look.word == "exit";
                    marks.entry((look.colour, is_square)).or_default().push(cell);
                }
                looks.retain(|_| is_enlarged);
            }
            // What is on an edge has to stay there, so it is never enlarged.
            let on_edges: Vec<Look> = looks.extract_if(.., |look| look.sides != 0).collect();
            over.extend(
                (!on_edges.is_empty()).then(|| self.stamp(Sign::Things(on_edges), cell, 1.0)),
            );
            let ground = looks.split_off(looks.partition_point(|look| look.role != Role::Ground));
            under.extend((!ground.is_empty()).then(|| self.stamp(Sign::Things(ground), cell, 1.0)));
            match looks.first().map(|first| is_enlarged && !first.is_passable()) {
                Some(true) => {
                    large.push(self.stamp(Sign::Things(looks), cell, self.enlarged_size()))
                }
                Some(false) => over.push(self.stamp(Sign::Things(looks), cell, 1.0)),
                None => {}
            }
        }
        let bars = marks.into_iter().map(|((colour, is_square), cells)| {
            Shape::Bars(runs(self.scene.maze, cells), colour, if is_square { 1.0 } else { 0.5 })
        });
        [bars.chain(under).collect(), over.into_iter().chain(large).collect()]
    }

    pub fn walkers(&self, cells: &[Cell], scale: f32) -> Vec<Shape> {
        let size = scale * if cells.len() <= FEW_TILES { self.enlarged_size() } else { 1.0 };
        let stamp = |(walker, &cell): (usize, &Cell)| {
            // What a walker stands on stays in sight.
            let is_on_thing =
                self.scene.entries(cell).iter().any(|it| it.is_drawn() && it.look.sides == 0);
            let size = if is_on_thing { 0.6 * size } else { size };
            self.stamp(self.scene.walker(walker).into(), cell, size)
        };
        cells.iter().enumerate().take(MAX_ICONS).map(stamp).collect()
    }

    /// Those of the marks which these stages leave that are wanted.
    pub fn traces(&self, stages: Range<usize>, is_wanted: impl Fn(&Sign) -> bool) -> Vec<Timed> {
        let traces = self.scene.traces(stages).filter(|trace| is_wanted(&trace.2));
        let stamp = |(time, cell, sign)| match sign {
            Sign::Spent(_) => (time, self.in_corner(sign, cell, 1.0, 0.56)),
            _ => (time, self.stamp(sign, cell, self.at_least(7.0))),
        };
        traces.take(MAX_ICONS).map(stamp).collect()
    }

    fn in_corner(&self, sign: Sign, cell: Cell, side: f32, scale: f32) -> Shape {
        let size = self.enlarged_size();
        let corner = shift(centre(self.scene.maze, cell), [side, 1.0], 0.36 * size);
        self.scene.stamps.stamp(sign, corner, scale * size)
    }

    /// Spent keys, what a repair changes and, if these stages end the route, what went wrong.
    pub fn annotations(&self, stages: Range<usize>) -> Vec<Timed> {
        let (scene, size) = (self.scene, self.enlarged_size());
        let mut shapes = self.traces(stages.clone(), |sign| matches!(sign, Sign::Spent(_)));
        for &cell in &scene.outcome.edited {
            // The frame goes round a cause's ring, which would hide it.
            let frame = if scene.causes.binary_search(&cell).is_ok() { 1.6 } else { 1.25 };
            shapes.push((0, self.stamp(Sign::Edited, cell, frame * size)));
        }
        if stages.end == scene.walk.stages.len() {
            let ring = 1.45 * if scene.causes.len() <= FEW_TILES { size } else { 1.0 };
            let causes = scene.causes.iter().take(MAX_ICONS);
            let causes = causes.map(|&cell| self.stamp(Sign::Cause, cell, ring));
            // The cross leaves a tile's letter in sight.
            let cross = |cell: Cell| match scene.entries(cell).iter().all(|it| it.look.sides != 0) {
                true => self.stamp(Sign::Stop, cell, size),
                false => self.in_corner(Sign::Stop, cell, -1.0, 0.62),
            };
            shapes.extend(
                causes.chain(scene.stop().map(cross)).map(|it| (scene.walk.edges.len(), it)),
            );
        }
        shapes
    }
}
