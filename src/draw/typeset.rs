//! Words and signs as shapes, in pixels.

use super::colour::Colour;
use super::font;
use super::phrase::{Phrase, Span};
use super::shapes::{Path, Point, Shape, Text};
use super::signs::Stamps;

pub(super) const GAP: f32 = 24.0;
pub(super) const NARROWEST: f32 = 520.0;
const TEXT: f32 = 13.0;
/// The width of a sign among words, and the height of a line, for text of size 1.
const SIGN: f32 = 1.7;
const LINE: f32 = 1.85;

/// Shapes laid out from the origin down.
#[derive(Default)]
pub(super) struct Block {
    pub shapes: Vec<Shape>,
    pub size: Point,
}

impl Block {
    pub fn put(&mut self, block: Self, at: Point) {
        self.size = [0, 1].map(|axis| self.size[axis].max(at[axis] + block.size[axis]));
        self.shapes.push(Shape::Group(block.shapes, at, 1.0));
    }

    /// Puts a block below all the others, unless it is empty.
    pub fn stack(&mut self, gap: f32, block: Self) {
        if !block.shapes.is_empty() {
            let gap = if self.shapes.is_empty() { 0.0 } else { gap };
            self.put(block, [0.0, self.size[1] + gap]);
        }
    }
}

/// The title, the headline and the notes.
pub(super) fn heading_of(
    title: Option<&str>,
    headline: &str,
    notes: &[String],
) -> [Vec<Phrase>; 3] {
    let notes = notes.iter().map(|note| Phrase::of(note)).collect();
    [title.into_iter().map(Phrase::of).collect(), vec![Phrase::strong(headline)], notes]
}

pub(super) struct Typesetter<'a>(pub &'a Stamps);

impl Typesetter<'_> {
    pub fn heading(
        &self,
        title: Option<&str>,
        headline: &str,
        notes: &[String],
        width: f32,
    ) -> Block {
        let [title, headline, notes] = heading_of(title, headline, notes);
        let mut heading = self.paragraphs(&title, width, 12.0, Colour::Muted);
        heading.stack(-6.0, self.paragraphs(&headline, width, 18.0, Colour::Text));
        heading.stack(0.0, self.paragraphs(&notes, width, TEXT, Colour::Text));
        heading
    }

    /// Phrases in as many columns as fit, read downward.
    pub fn columns(&self, phrases: &[Phrase], width: f32) -> Block {
        let natural = |phrase: &Phrase| phrase.0.iter().map(|span| measure(span, TEXT)).sum();
        let mut widths: Vec<f32> = phrases.iter().map(natural).collect();
        widths.sort_by(f32::total_cmp);
        let usual = widths.get(widths.len() * 9 / 10).copied().unwrap_or(0.0).min(480.0);
        let fitting = ((width + GAP) / (usual + GAP + 8.0)) as usize;
        let count = fitting.min(phrases.len().div_ceil(2)).max(1);
        let pitch = (width + GAP) / count as f32;
        let mut block = Block::default();
        for (index, column) in phrases.chunks(phrases.len().div_ceil(count).max(1)).enumerate() {
            block.put(
                self.paragraphs(column, pitch - GAP, TEXT, Colour::Text),
                [index as f32 * pitch, 0.0],
            );
        }
        block
    }

    /// Under a rule, entries side by side in as many rows as they need.
    pub fn add_legend(&self, page: &mut Block, entries: &[Phrase], width: f32) {
        let rule = Path::rectangle([0.0; 2], [width, 1.0], 0.0);
        page.stack(14.0, Block { shapes: vec![Shape::Fill(rule, Colour::Line)], size: [0.0, 1.0] });
        let (mut block, mut at) = (Block::default(), [0.0; 2]);
        for entry in entries.chunks(1).map(|one| self.paragraphs(one, width, 12.0, Colour::Muted)) {
            if at[0] + entry.size[0] > width {
                at = [0.0, block.size[1] + 2.0];
            }
            let next = at[0] + entry.size[0] + 18.0;
            block.put(entry, at);
            at[0] = next;
        }
        page.stack(10.0, block);
    }

    pub fn paragraphs(&self, phrases: &[Phrase], width: f32, size: f32, colour: Colour) -> Block {
        let mut block = Block::default();
        for phrase in phrases {
            // What follows a leading sign hangs clear of it.
            let indent = if matches!(phrase.0[..], [Span::Sign(_), ..]) { 2.0 * size } else { 0.0 };
            let lines = phrase.wrap(width - indent, |span| measure(span, size));
            for (index, line) in lines.iter().enumerate() {
                self.add_line(
                    &mut block,
                    line,
                    if index == 0 { 0.0 } else { indent },
                    size,
                    colour,
                );
            }
        }
        block
    }

    fn add_line(&self, block: &mut Block, line: &Phrase, mut x: f32, size: f32, colour: Colour) {
        let middle = block.size[1] + LINE * size / 2.0;
        for span in &line.0 {
            match span {
                Span::Sign(sign) => {
                    let at = [x + SIGN * size / 2.0, middle];
                    block.shapes.push(self.0.stamp(sign.clone(), at, SIGN * size));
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
                        colour,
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
        Span::Sign(_) => SIGN,
    }
}
