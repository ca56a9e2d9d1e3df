//! The layout of a still picture: heading, boards, story and legend, in pixels.

use super::board::{Board, FRAME};
use super::icons::Icons;
use super::ink::Ink;
use super::scene::Scene;
use super::shapes::{Drawing, Path, Point, Shape, Text};
use super::words::{Phrase, Span};
use super::{Picture, font};

const MARGIN: f32 = 24.0;
const GAP: f32 = 24.0;
const NARROWEST: f32 = 520.0;
const WIDEST: f32 = 1056.0;
const NARROWEST_PANEL: f32 = 230.0;
const LARGEST_CELL: f32 = 44.0;
const TEXT: f32 = 13.0;
/// The width of a glyph among words, and the height of a line, for text of size 1.
const GLYPH: f32 = 1.7;
const LINE: f32 = 1.85;

/// The size of a cell, in pixels, in a picture of one board.
pub(super) fn cell_size(scene: &Scene) -> f32 {
    let maze = &scene.level.maze;
    (WIDEST / (maze.rows().max(maze.columns()) as f32 + 2.0 * FRAME)).min(LARGEST_CELL)
}

/// Shapes laid out from the origin down.
#[derive(Default)]
struct Block {
    shapes: Vec<Shape>,
    size: Point,
}

impl Block {
    fn put(&mut self, block: Self, at: Point) {
        self.size = [0, 1].map(|axis| self.size[axis].max(at[axis] + block.size[axis]));
        self.shapes.push(Shape::Group(block.shapes, at, 1.0));
    }

    /// Puts a block below all the others, unless it is empty.
    fn stack(&mut self, gap: f32, block: Self) {
        if !block.shapes.is_empty() {
            let gap = if self.shapes.is_empty() { 0.0 } else { gap };
            self.put(block, [0.0, self.size[1] + gap]);
        }
    }
}

struct Layout<'a> {
    icons: &'a Icons<'a>,
    cell: f32,
    density: f32,
    /// Panels in a row.
    across: usize,
    /// Between the margins.
    width: f32,
}

pub(super) fn lay_out(picture: &Picture) -> Drawing {
    let (scene, icons) = (&picture.scene, &Icons::new(&picture.scene));
    let panels = if picture.layers { scene.walk.legs.len() } else { 1 };
    let layout = Layout::new(icons, panels);
    let board = Board::new(icons, layout.cell, panels);

    let mut page = Block::default();
    page.stack(0.0, layout.heading(picture, &board));
    if picture.layers {
        for first in (0..panels).step_by(layout.across) {
            layout.add_panels(&mut page, &board, first..panels.min(first + layout.across));
        }
    } else {
        let whole = board.whole(0..scene.walk.legs.len(), None, scene.reach.as_ref());
        let (left, top) = ((layout.width - layout.board_size()[0]) / 2.0, page.size[1] + 14.0);
        layout.add_board(&mut page, whole, [left, top]);
        page.stack(16.0, layout.columns(&scene.story()));
    }
    let rule = Path::rectangle([0.0; 2], [layout.width, 1.0], 0.0);
    page.stack(14.0, Block { shapes: vec![Shape::Fill(rule, Ink::Line)], size: [0.0, 1.0] });
    page.stack(10.0, layout.legend(&scene.legend(picture.layers)));

    let margin = layout.snap(MARGIN);
    let size = [layout.width + 2.0 * margin, page.size[1] + 1.6 * margin].map(f32::ceil);
    let paper = Shape::Fill(Path::rectangle([0.0; 2], size, 0.0), Ink::Paper);
    let shapes = vec![paper, Shape::Group(page.shapes, [margin, layout.snap(0.8 * MARGIN)], 1.0)];
    Drawing { size, density: layout.density, title: picture.full_title(), shapes }
}

impl Picture {
    /// The title and the headline, in one line.
    pub(super) fn full_title(&self) -> String {
        let headline = &self.scene.headline;
        self.title.as_ref().map_or(headline.clone(), |title| format!("{title}: {headline}"))
    }
}

impl<'a> Layout<'a> {
    fn new(icons: &'a Icons<'a>, panels: usize) -> Self {
        let maze = &icons.scene.level.maze;
        let (rows, columns) = (maze.rows() as f32, maze.columns() as f32);
        let most = if columns > 60.0 { 3 } else { 4 };
        let wanted =
            ((panels as f32 * (rows + 3.0) / columns).sqrt().ceil() as usize).clamp(1, most);
        // As few to a row as need no more rows, so that the last row is not left nearly empty.
        let across = panels.div_ceil(panels.div_ceil(wanted));
        let gaps = GAP * (across - 1) as f32;
        let fitting = (WIDEST - gaps) / across as f32 / (columns + 2.0 * FRAME);
        let cell = fitting.min(cell_size(icons.scene));

        // Twice the pixels of the layout, or more to keep a cell sharp within 16 megapixels.
        let affordable =
            (4096.0 / (panels as f32 * rows * columns).sqrt()).min(8192.0 / rows.max(columns));
        let pixels = (2.0 * cell).ceil().max(affordable.clamp(2.0, 24.0).floor());
        let panel = (cell * (columns + 2.0 * FRAME)).max(NARROWEST_PANEL);
        let width = (panel * across as f32 + gaps).max(NARROWEST);
        Self { icons, cell, density: pixels / cell, across, width }
    }

    /// The nearest length that is a whole number of a PNG's pixels.
    fn snap(&self, length: f32) -> f32 {
        (length * self.density).round() / self.density
    }

    fn board_size(&self) -> Point {
        let maze = &self.icons.scene.level.maze;
        [maze.columns(), maze.rows()].map(|cells| (cells as f32 + 2.0 * FRAME) * self.cell)
    }

    fn add_board(&self, page: &mut Block, shapes: Vec<Shape>, at: Point) {
        page.shapes.push(Shape::Group(
            shapes,
            at.map(|at| self.snap(at + FRAME * self.cell)),
            self.cell,
        ));
        page.size[1] = page.size[1].max(at[1] + self.board_size()[1]);
    }

    fn add_panels(&self, page: &mut Block, board: &Board<'_>, legs: std::ops::Range<usize>) {
        let scene = self.icons.scene;
        let pitch = (self.width + GAP) / self.across as f32;
        let mut captions = Block::default();
        for (column, leg) in legs.clone().enumerate() {
            let caption = self.paragraphs(&scene.caption(leg), pitch - GAP, 12.0, Ink::Text);
            captions.put(caption, [column as f32 * pitch, 0.0]);
        }
        page.stack(16.0, captions);
        let top = page.size[1] + 6.0;
        for (column, leg) in legs.enumerate() {
            let (state, reach) = (&scene.walk.legs[leg].start, scene.reach_in(leg));
            let shapes = board.whole(leg..leg + 1, Some(state), Some(&reach));
            self.add_board(page, shapes, [column as f32 * pitch, top]);
        }
    }

    fn heading(&self, picture: &Picture, board: &Board<'_>) -> Block {
        let scene = &picture.scene;
        let title: Vec<_> = picture.title.iter().map(|title| Phrase::of(title)).collect();
        let mut notes: Vec<_> = scene.notes.iter().map(|note| Phrase::of(note)).collect();
        notes.extend(board.note().map(Phrase::of));
        let mut heading = self.paragraphs(&title, self.width, 12.0, Ink::Muted);
        let headline = [Phrase::strong(&scene.headline)];
        heading.stack(-6.0, self.paragraphs(&headline, self.width, 18.0, Ink::Text));
        heading.stack(0.0, self.paragraphs(&notes, self.width, TEXT, Ink::Text));
        heading
    }

    /// Phrases in as many columns as fit, read downward.
    fn columns(&self, phrases: &[Phrase]) -> Block {
        let natural = |phrase: &Phrase| phrase.0.iter().map(|span| measure(span, TEXT)).sum();
        let mut widths: Vec<f32> = phrases.iter().map(natural).collect();
        widths.sort_by(f32::total_cmp);
        let usual = widths.get(widths.len() * 9 / 10).copied().unwrap_or(0.0).min(480.0);
        let fitting = ((self.width + GAP) / (usual + GAP + 8.0)) as usize;
        let count = fitting.min(phrases.len().div_ceil(2)).max(1);
        let pitch = (self.width + GAP) / count as f32;
        let mut block = Block::default();
        for (index, column) in phrases.chunks(phrases.len().div_ceil(count).max(1)).enumerate() {
            block.put(
                self.paragraphs(column, pitch - GAP, TEXT, Ink::Text),
                [index as f32 * pitch, 0.0],
            );
        }
        block
    }

    /// Entries side by side, in as many rows as they need.
    fn legend(&self, entries: &[Phrase]) -> Block {
        let (mut block, mut at) = (Block::default(), [0.0; 2]);
        for entry in entries.chunks(1).map(|one| self.paragraphs(one, self.width, 12.0, Ink::Muted))
        {
            if at[0] + entry.size[0] > self.width {
                at = [0.0, block.size[1] + 2.0];
            }
            let next = at[0] + entry.size[0] + 18.0;
            block.put(entry, at);
            at[0] = next;
        }
        block
    }

    fn paragraphs(&self, phrases: &[Phrase], width: f32, size: f32, ink: Ink) -> Block {
        let mut block = Block::default();
        for phrase in phrases {
            // What follows a leading glyph hangs clear of it.
            let indent =
                if matches!(phrase.0[..], [Span::Glyph(_), ..]) { 2.0 * size } else { 0.0 };
            let lines = phrase.wrap(width - indent, |span| measure(span, size));
            for (index, line) in lines.iter().enumerate() {
                self.add_line(&mut block, line, if index == 0 { 0.0 } else { indent }, size, ink);
            }
        }
        block
    }

    fn add_line(&self, block: &mut Block, line: &Phrase, mut x: f32, size: f32, ink: Ink) {
        let middle = block.size[1] + LINE * size / 2.0;
        for span in &line.0 {
            match span {
                Span::Glyph(glyph) => {
                    let at = [x + GLYPH * size / 2.0, middle];
                    block.shapes.push(self.icons.stamp(*glyph, at, GLYPH * size));
                }
                Span::Words(words) | Span::Strong(words) if !words.trim().is_empty() => {
                    let bold = matches!(span, Span::Strong(_));
                    let spaces = &words[..words.len() - words.trim_start().len()];
                    let at = [x + font::width(spaces, bold) * size, middle + 0.36 * size];
                    let words = words.trim().to_owned();
                    block.shapes.push(Shape::Text(Text {
                        at,
                        centred: false,
                        size,
                        bold,
                        ink,
                        words,
                    }));
                }
                _ => {}
            }
            x += measure(span, size);
        }
        block.size = [block.size[0].max(x), block.size[1] + LINE * size];
    }
}

fn measure(span: &Span, size: f32) -> f32 {
    size * match span {
        Span::Words(words) => font::width(words, false),
        Span::Strong(words) => font::width(words, true),
        Span::Glyph(_) => GLYPH,
    }
}
