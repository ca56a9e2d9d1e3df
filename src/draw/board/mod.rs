//! The playground's board: one still level to paint and walk on, as markup. It makes no search.
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

mod grid;
mod rooms;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::shapes::{Point, Shape};
use super::svg::{DEFAULTS, Writer};
use crate::Position;

/// What is drawn on the level.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Overlay {
    moves: String,
    causes: Vec<Position>,
    /// For a room graph, in place of those. A room is given by its name.
    passages: Vec<usize>,
    cause_rooms: Vec<String>,
    cause_passages: Vec<usize>,
    /// All is shown as the moves leave it. Otherwise it is as it starts, under their line.
    is_walk: bool,
    is_lost: bool,
    /// The first and the last cell in sight, of a maze that is zoomed.
    window: Option<[Position; 2]>,
}

#[derive(Default, Serialize)]
pub struct Board {
    /// In cells, without the frame round them.
    size: [f32; 2],
    frame: f32,
    maze: String,
    /// Where the moves leave the walkers, and what they hold.
    walkers: Vec<Position>,
    hand: String,
    brushes: Vec<grid::Brush>,
    /// In a room graph, the passages that lead on from there.
    ways: Vec<rooms::Way>,
    /// The shapes and the style sheet's variables that all the markup refers to.
    definitions: String,
    colours: String,
}

impl Board {
    /// Adds the picture, whose cells are `unit` long, to a board that has all else.
    fn finish(self, mut svg: Writer, shapes: &[Shape], unit: f32) -> Self {
        let [height, width]: Point = self.size.map(|side| (side + 2.0 * self.frame) * unit);
        let maze = format!(
            "<svg class=\"maze\" viewBox=\"-{0} -{0} {width} {height}\" aria-hidden=\"true\" \
             font-family=\"{1}\" {DEFAULTS}>{2}</svg>",
            self.frame,
            super::font::FAMILY,
            svg.shapes(shapes)
        );
        svg.colours_used.insert(Colour::Floor);
        let colours = svg.colours_used.iter().map(Colour::variable).collect();
        Self { maze, colours, definitions: svg.definitions, ..self }
    }
}
