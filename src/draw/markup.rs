//! The parts that the page's views are made of.

use super::legend::View;
use super::maze_view::{FRAME, MazeView};
use super::phrase::{Phrase, Span};
use super::scene::Scene;
use super::shapes::Point;
use super::signs::Stamps;
use super::svg::{DEFAULTS, Escaped, Writer};
use super::timeline::Time;

/// About how wide a panel is on the screen, in pixels: alone, and among many.
const PANEL_WIDTHS: [f32; 2] = [700.0, 300.0];
/// The script makes a panel at least so wide, or else its cells at least so large.
const LEGIBLE_WIDTH: f32 = 240.0;
const LEGIBLE_CELL: f32 = 12.0;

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
        let fitting = width / maze.columns().max(maze.rows()) as f32;
        // A tall maze is scrolled, and not shrunk to fit.
        let legible = (LEGIBLE_WIDTH / maze.columns() as f32).min(LEGIBLE_CELL);
        MazeView::new(self.scene, fitting.max(legible), copies)
    }

    /// Across and down, in cells.
    pub fn size(&self) -> Point {
        [self.scene.maze.columns(), self.scene.maze.rows()].map(|side| side as f32 + 2.0 * FRAME)
    }

    /// An image of the maze's size. Without a label it is hidden from screen readers.
    pub fn maze(&self, label: &str, content: &str) -> String {
        let [width, height] = self.size();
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
        legend(&self.scene.legend(view), &self.scene.stamps, &mut self.svg)
    }
}

pub(super) fn legend(entries: &[Phrase], stamps: &Stamps, svg: &mut Writer) -> String {
    let item = |entry| format!("<li>{}</li>\n", phrase_markup(entry, stamps, svg));
    format!("<ul class=\"legend\">\n{}</ul>\n", entries.iter().map(item).collect::<String>())
}

/// A box in which an image of so many cells across and down is zoomed.
pub(super) fn viewport(label: &str, [columns, rows]: Point, image: &str) -> String {
    format!(
        "<div class=\"viewport\" tabindex=\"0\" role=\"group\" aria-label=\"{label}\" \
         style=\"--aspect: {:.4}; --columns: {columns:.2}\">\n{image}</div>\n",
        columns / rows
    )
}

/// An unseen point of an image, which the script keeps in sight.
pub(super) fn subject([x, y]: Point) -> String {
    format!("<circle class=\"subject\" cx=\"{x}\" cy=\"{y}\" r=\".5\"/>\n")
}

/// A button for each stage, by the steps up to its end and its markup.
pub(super) fn stages(stages: impl Iterator<Item = (usize, String)>) -> String {
    let button = |(end, told)| {
        format!("<li><button tabindex=\"-1\" data-end=\"{end}\">{told}</button></li>\n")
    };
    format!("<ol id=\"story\">\n{}</ol>\n", stages.map(button).collect::<String>())
}

/// One of the two pictures of a repair.
pub(super) fn compared(headline: &str, viewport: &str, notes: &[String], legend: &str) -> String {
    format!(
        "<figure><h2>{}</h2>\n{viewport}{legend}<figcaption>{}</figcaption></figure>\n",
        Escaped(headline),
        Escaped(&notes.join(" ")),
    )
}

pub(super) fn panels(figures: &str) -> String {
    format!("<div class=\"panels\">\n{figures}</div>\n")
}

/// An element that shows from one time until, but not at, another.
pub(super) fn during(
    tag: &str,
    from: Time,
    until: Option<Time>,
    attributes: &str,
    content: &str,
) -> String {
    let spell =
        |time: Time| format!("{}{}", time.edges, if time.is_just_after { ".001" } else { "" });
    let until = until.map_or(String::new(), |until| format!(" data-until=\"{}\"", spell(until)));
    match content {
        "" => String::new(),
        _ => format!("<{tag} data-from=\"{}\"{until}{attributes}>{content}</{tag}>\n", spell(from)),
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
