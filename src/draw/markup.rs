//! The parts that the page's views are made of.

use super::legend::View;
use super::maze_view::{FRAME, MazeView};
use super::phrase::{Phrase, Span};
use super::scene::Scene;
use super::signs::Stamps;
use super::svg::{DEFAULTS, Escaped, Writer};

/// About how wide a panel is on the screen, in pixels: alone, and among many.
const PANEL_WIDTHS: [f32; 2] = [700.0, 300.0];

pub(super) struct Markup<'a> {
    pub scene: &'a Scene<'a>,
    pub svg: Writer,
}

pub(super) fn hundredths(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

impl<'a> Markup<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self { scene, svg: Writer::new(true) }
    }

    /// For one of so many panels.
    pub fn small_view(&self, copies: usize) -> MazeView<'a> {
        let maze = self.scene.maze;
        let width = (PANEL_WIDTHS[0] / (copies as f32).sqrt()).max(PANEL_WIDTHS[1]);
        MazeView::new(self.scene, width / maze.columns().max(maze.rows()) as f32, copies)
    }

    /// An image of the maze's size. Without a label it is hidden from screen readers.
    pub fn maze(&self, label: &str, content: &str) -> String {
        let maze = self.scene.maze;
        let [width, height] = [maze.columns(), maze.rows()].map(|side| side as f32 + 2.0 * FRAME);
        let role = match label {
            "" => "aria-hidden=\"true\"".to_owned(),
            _ => format!("role=\"img\" aria-label=\"{label}\""),
        };
        format!(
            "<svg class=\"maze\" viewBox=\"-{FRAME} -{FRAME} {width:.2} {height:.2}\" {role} \
             {DEFAULTS}>\n{content}</svg>\n"
        )
    }

    pub fn phrase(&mut self, phrase: &Phrase) -> String {
        phrase_markup(phrase, &self.scene.stamps, &mut self.svg)
    }

    pub fn legend(&mut self, view: View) -> String {
        let entries = self.scene.legend(view);
        let item = |entry| format!("<li>{}</li>\n", self.phrase(entry));
        format!("<ul class=\"legend\">\n{}</ul>\n", entries.iter().map(item).collect::<String>())
    }
}

pub(super) fn phrase_markup(phrase: &Phrase, stamps: &Stamps, svg: &mut Writer) -> String {
    let span = |span: &Span| match span {
        Span::Words(words) => Escaped(words).to_string(),
        Span::Strong(words) => format!("<b>{}</b>", Escaped(words)),
        Span::Sign(sign) => format!(
            "<svg class=\"sign\" viewBox=\"-.5 -.5 1 1\" role=\"img\" aria-label=\"{}\" {DEFAULTS}>{}</svg>",
            Escaped(&sign.text().1),
            svg.shape(&stamps.stamp(sign.clone(), [0.0; 2], 1.0)).trim_end()
        ),
    };
    phrase.0.iter().map(span).collect()
}
