//! The layout of a still picture: heading, mazes, story and legend, in pixels.

use super::colour::Colour;
use super::legend::View;
use super::maze_view::{FRAME, MazeView};
use super::scene::{Panel, Scene};
use super::shapes::{Drawing, Path, Point, Shape};
use super::typeset::{Block, GAP, NARROWEST, Typesetter};

const MARGIN: f32 = 24.0;
const WIDEST: f32 = 1056.0;
const NARROWEST_PANEL: f32 = 230.0;
const LARGEST_CELL: f32 = 44.0;

/// The size of a cell, in pixels, in a picture of one maze.
pub(super) fn cell_size(scene: &Scene) -> f32 {
    let maze = scene.maze;
    (WIDEST / (maze.rows().max(maze.columns()) as f32 + 2.0 * FRAME)).min(LARGEST_CELL)
}

struct Layout<'a> {
    scene: &'a Scene<'a>,
    cell: f32,
    density: f32,
    /// Panels in a row.
    across: usize,
    /// Between the margins.
    width: f32,
}

/// Drawings side by side if they fit, or else one below the other.
pub(super) fn together(drawings: impl Iterator<Item = Drawing>) -> Drawing {
    let mut whole = drawings
        .reduce(|mut whole, next| {
            let axis = usize::from(whole.size[0] + next.size[0] > 1.5 * WIDEST);
            let mut at = [0.0; 2];
            at[axis] = (whole.size[axis] * whole.density).round() / whole.density;
            whole.size = [0, 1].map(|axis| whole.size[axis].max(at[axis] + next.size[axis]).ceil());
            whole.shapes.push(Shape::Group(next.shapes, at, 1.0));
            whole
        })
        .expect("a picture has a scene");
    let paper = Shape::Fill(Path::rectangle([0.0; 2], whole.size, 0.0), Colour::Paper);
    whole.shapes.insert(0, paper);
    whole
}

pub(super) fn lay_out(scene: &Scene) -> Drawing {
    let panels = scene.layers.len().max(1);
    let layout = Layout::new(scene, panels);
    let view = MazeView::new(scene, layout.cell, panels);

    let (text, mut page) = (Typesetter(&scene.stamps), Block::default());
    page.stack(
        0.0,
        text.heading(scene.title, &scene.outcome.headline, &view.notes(), layout.width),
    );
    for row in scene.layers.chunks(layout.across) {
        layout.add_panels(&mut page, &view, row);
    }
    if scene.layers.is_empty() {
        let (left, top) = ((layout.width - layout.maze_size()[0]) / 2.0, page.size[1] + 14.0);
        layout.add_maze(&mut page, view.panel(&scene.overview()), [left, top]);
        page.stack(16.0, text.columns(&scene.story(), layout.width));
    }
    text.add_legend(&mut page, &scene.legend(View::still(scene)), layout.width);
    with_margins(page, layout.width, layout.density, scene.outcome.full_title(scene.title))
}

pub(super) fn with_margins(page: Block, width: f32, density: f32, title: String) -> Drawing {
    let [margin, top] = [MARGIN, 0.8 * MARGIN].map(|length| (length * density).round() / density);
    let size = [width + 2.0 * margin, page.size[1] + 1.6 * margin].map(f32::ceil);
    Drawing { size, density, title, shapes: vec![Shape::Group(page.shapes, [margin, top], 1.0)] }
}

impl<'a> Layout<'a> {
    fn new(scene: &'a Scene<'a>, panels: usize) -> Self {
        let maze = scene.maze;
        let (rows, columns) = (maze.rows() as f32, maze.columns() as f32);
        let most = if columns > 60.0 { 3 } else { 4 };
        let wanted =
            ((panels as f32 * (rows + 3.0) / columns).sqrt().ceil() as usize).clamp(1, most);
        // As few to a row as need no more rows, so that the last row is not left nearly empty.
        let across = panels.div_ceil(panels.div_ceil(wanted));
        let gaps = GAP * (across - 1) as f32;
        let fitting = (WIDEST - gaps) / across as f32 / (columns + 2.0 * FRAME);
        let cell = fitting.min(cell_size(scene));

        // Twice the pixels of the layout, or more to keep a cell sharp within 16 megapixels.
        let affordable =
            (4096.0 / (panels as f32 * rows * columns).sqrt()).min(8192.0 / rows.max(columns));
        let pixels = (2.0 * cell).ceil().max(affordable.clamp(2.0, 24.0).floor());
        let panel = (cell * (columns + 2.0 * FRAME)).max(NARROWEST_PANEL);
        let width = (panel * across as f32 + gaps).max(NARROWEST);
        Self { scene, cell, density: pixels / cell, across, width }
    }

    /// The nearest length that is a whole number of a PNG's pixels.
    fn snap(&self, length: f32) -> f32 {
        (length * self.density).round() / self.density
    }

    fn maze_size(&self) -> Point {
        let maze = self.scene.maze;
        [maze.columns(), maze.rows()].map(|cells| (cells as f32 + 2.0 * FRAME) * self.cell)
    }

    fn add_maze(&self, page: &mut Block, shapes: Vec<Shape>, at: Point) {
        page.shapes.push(Shape::Group(
            shapes,
            at.map(|at| self.snap(at + FRAME * self.cell)),
            self.cell,
        ));
        page.size[1] = page.size[1].max(at[1] + self.maze_size()[1]);
    }

    fn add_panels(&self, page: &mut Block, view: &MazeView<'_>, panels: &[Panel]) {
        let pitch = (self.width + GAP) / self.across as f32;
        let mut captions = Block::default();
        for (column, panel) in panels.iter().enumerate() {
            let caption = Typesetter(&self.scene.stamps).paragraphs(
                &self.scene.caption(panel),
                pitch - GAP,
                12.0,
                Colour::Text,
            );
            captions.put(caption, [column as f32 * pitch, 0.0]);
        }
        page.stack(16.0, captions);
        let top = page.size[1] + 6.0;
        for (column, panel) in panels.iter().enumerate() {
            self.add_maze(page, view.panel(panel), [column as f32 * pitch, top]);
        }
    }
}
