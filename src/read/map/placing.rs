//! Where a piece lies, in pixels, and the cells that it takes on a grid.

use std::sync::Arc;

use super::shape::{Point, Shape, Spot, Window, minus, moved, plus};

/// A grid of cells, laid over a map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The size of a cell.
    pub cell: Point,
    /// The top left corner of the first cell.
    pub corner: Point,
    pub size: [usize; 2],
}

/// One shape, at one place or many.
#[derive(Clone, Debug, Default)]
pub(super) struct Placing {
    /// For tiles, that of one at `[0, 0]`.
    pub shape: Shape,
    /// On the layer's own grid.
    pub spots: Arc<[Spot]>,
    /// The size of a cell of that grid. An object has none.
    pub pitch: Option<Point>,
}

/// How a piece gets in the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blocking {
    Nothing,
    /// It has a wall, a door or a gate, which must stand in cells.
    Cells,
    /// It has only walls and gates, and these can stand between cells too.
    Edges,
    /// A door opens as one only if it is all in cells, or all between them.
    Either,
}

/// What one tile or object takes.
#[derive(Default)]
pub(super) struct Footprint {
    /// In reading order.
    pub cells: Vec<Spot>,
    pub edges: Vec<[Spot; 2]>,
    pub centre: Spot,
}

impl Placing {
    pub fn of_object(shape: Shape) -> Self {
        Self { shape, spots: [[0, 0]].into(), pitch: None }
    }

    /// How far each tile lies from the shape.
    pub fn offsets(&self) -> impl Iterator<Item = Point> {
        let [width, height] = self.pitch.unwrap_or_default();
        self.spots.iter().map(move |&[y, x]| [f64::from(x) * width, f64::from(y) * height])
    }

    /// The same as whole cells, and the pixels that are left over.
    fn shifts(&self, grid: Grid) -> impl Iterator<Item = (Spot, Point)> {
        self.offsets().map(move |offset| {
            let at = minus(offset, grid.corner);
            let cells = [0, 1].map(|axis| (at[axis] / grid.cell[axis]).floor());
            let rest = [0, 1].map(|axis| at[axis] - cells[axis] * grid.cell[axis]);
            ([cells[1] as i32, cells[0] as i32], rest)
        })
    }

    /// The cells that some shift brings onto the grid or next to it.
    fn window(&self, grid: Grid) -> Window {
        let (mut least, mut most) = ([i32::MAX; 2], [i32::MIN; 2]);
        for (shift, _) in self.shifts(grid) {
            least = [0, 1].map(|axis| least[axis].min(shift[axis]));
            most = [0, 1].map(|axis| most[axis].max(shift[axis]));
        }
        [0, 1].map(|axis| {
            (-1i32).saturating_sub(most[axis])
                ..(grid.size[axis] as i32 + 1).saturating_sub(least[axis])
        })
    }

    pub fn work(&self, grid: Grid) -> usize {
        self.shape.work(grid.cell, &self.window(grid)).saturating_mul(self.spots.len())
    }

    /// The cell of the centre of the object, or of the first tile.
    pub fn centre(&self, grid: Grid) -> Spot {
        let offset = self.offsets().next().unwrap_or_default();
        cell_of(minus(plus(self.shape.middle(), offset), grid.corner), grid.cell)
    }

    /// Hands over the footprint of each tile or object, and how many cells it is to be moved.
    pub fn each<E>(
        &self,
        grid: Grid,
        blocking: Blocking,
        mut visit: impl FnMut(&Footprint, Spot) -> Result<(), E>,
    ) -> Result<(), E> {
        let (window, mut known, mut footprint) = (self.window(grid), None, Footprint::default());
        for (shift, rest) in self.shifts(grid) {
            if known.replace(rest) != Some(rest) {
                let shape = Shape { pivot: plus(self.shape.pivot, rest), ..self.shape.clone() };
                footprint = Footprint::new(&shape, grid.cell, &window, blocking);
                if let (Some(_), &[only]) = (self.pitch, &footprint.cells[..]) {
                    footprint.centre = only;
                }
            }
            visit(&footprint, shift)?;
        }
        Ok(())
    }
}

fn cell_of([x, y]: Point, cell: Point) -> Spot {
    [(y / cell[1]).floor() as i32, (x / cell[0]).floor() as i32]
}

impl Footprint {
    fn new(shape: &Shape, cell: Point, window: &Window, blocking: Blocking) -> Self {
        let (mut cells, mut edges) = (shape.cells(cell, window), Vec::new());
        let centre = cell_of(shape.middle(), cell);
        // An upright box that covers any centre covers an end of each step that it crosses.
        if cells.is_empty() || (blocking != Blocking::Nothing && !shape.is_upright_box()) {
            edges = shape.steps(cell, window);
        }
        let keeps_edges =
            blocking == Blocking::Edges || (blocking == Blocking::Either && cells.is_empty());
        if !keeps_edges {
            // Whoever takes such a step meets the piece at one of its ends.
            let away = |spot: &Spot| {
                u64::from(spot[0].abs_diff(centre[0])) + u64::from(spot[1].abs_diff(centre[1]))
            };
            cells.extend(edges.drain(..).filter_map(|ends| ends.into_iter().min_by_key(away)));
            cells.sort_unstable();
            cells.dedup();
        }
        if cells.is_empty() && edges.is_empty() {
            cells.push(centre);
        }
        Self { cells, edges, centre }
    }
}

impl Grid {
    /// The number of a cell in reading order, if it is on the grid.
    pub fn index(&self, spot: Spot, shift: Spot) -> Option<usize> {
        let spot = moved(spot, shift);
        let [row, column] =
            [0, 1].map(|axis| usize::try_from(spot[axis]).ok().filter(|&at| at < self.size[axis]));
        Some(row? * self.size[1] + column?)
    }
}
