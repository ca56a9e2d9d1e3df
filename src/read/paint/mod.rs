//! Painting a level's text, even one that has a fault.
//!
//! A stroke names a meaning, as a legend spells it. Where the legend has no symbol for that, the
//! canvas picks a free one, and its caller adds it to the legend.
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

mod brushes;
#[cfg(test)]
mod tests;
mod wiring;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::rewrite::{Text, positions};
use super::{Legend, Reader, Reading};
use crate::base::error::quoted;
use crate::maze::Thing;
use crate::{Error, Maze, Position, Things, Tile};

/// A cell, and a meaning or one of the legend's symbols.
pub type Stroke = (Position, String);

const FLOOR: &str = "\"floor\"";

pub struct Canvas<'a> {
    legend: &'a Legend,
    text: &'a str,
    reading: Reading,
    /// The legend cannot read the text, so each tile is only named for its symbol.
    is_raw: bool,
    /// By meaning: the symbol that the text has most often for it.
    symbols: FxHashMap<String, String>,
    /// Each symbol that the legend must be given, with its meaning.
    pub new_symbols: Vec<[String; 2]>,
}

fn meaning(things: &[Thing]) -> String {
    let things = Tile::of(things).things();
    if things.is_empty() { FLOOR.to_owned() } else { Things(&things).to_string() }
}

impl<'a> Canvas<'a> {
    pub fn new(reader: &'a Reader, text: &'a str) -> Result<Self, Error> {
        let legend = &reader.legend;
        let read = |legend| Reader::new().legend(legend).read_text(text);
        let own = read(legend.for_floors());
        let is_raw = own.is_err();
        let (maze, locator, ..) =
            own.or_else(|_| read(Legend::for_drafts(legend.has_integers())))?;

        let mut counts = FxHashMap::<&str, usize>::default();
        let count = |symbol| *counts.entry(symbol).or_default() += 1;
        if legend.has_integers() {
            text.split(|c: char| !c.is_ascii_digit() && c != '-').for_each(count);
        } else {
            text.split_inclusive(|_| true).for_each(count);
        }
        let mut listed = Vec::from_iter(legend.symbols().chain([" ".to_owned()]));
        // The last for each meaning stays.
        listed.reverse();
        listed.sort_by_key(|symbol| counts.get(&**symbol).copied());
        let mut symbols = FxHashMap::default();
        for symbol in listed {
            let default = legend.default_tile().filter(|_| ". ".contains(&symbol));
            if let Some(tile) = legend.tile(&symbol).or(default) {
                symbols.insert(meaning(&tile.things()), symbol);
            }
        }
        let reading = Reading::of_text(maze.into(), locator, Vec::new());
        Ok(Self { legend, text, reading, is_raw, symbols, new_symbols: Vec::new() })
    }

    pub(crate) fn maze(&self) -> &Maze {
        self.reading.level().maze()
    }

    /// A symbol that the legend lacks is `unmodelled`.
    pub(crate) fn things(&self, cell: Position) -> Vec<Thing> {
        let things = self.maze().tile(cell).map_or(Vec::new(), Tile::things);
        let Some(symbol) = things.first().map(Thing::name).filter(|_| self.is_raw) else {
            return things;
        };
        match self.legend.tile(symbol).or(self.legend.default_tile()) {
            Some(tile) => tile.things(),
            None if symbol == " " => Vec::new(),
            None => things,
        }
    }

    /// The symbol for a stroke. A new one is its brush's own, if that is free.
    fn symbol(&mut self, paint: &str) -> Result<String, Error> {
        if let Some(symbol) = self.symbols.get(paint) {
            return Ok(symbol.clone());
        } else if self.legend.tile(paint).is_some() {
            return Ok(paint.to_owned());
        } else if paint.chars().count() == 1 {
            return Err(Error::new(format!("the legend has no symbol {}", quoted(paint))));
        }
        if paint == wiring::GATE {
            // A legend may not have a condition that nothing could meet.
            self.symbol(wiring::LEVER)?;
        }
        let choices: Vec<String> = if self.legend.has_integers() {
            (0..1000).map(|number| number.to_string()).collect()
        } else {
            let others = "&?!:".chars().chain('α'..='ω').chain('à'..='ɏ').map(String::from);
            brushes::usual_symbol(paint).into_iter().chain(others).collect()
        };
        let is_free = |symbol: &String| {
            let is_in_text = !self.legend.has_integers() && self.text.contains(symbol);
            let is_new = self.new_symbols.iter().any(|new| new[0] == *symbol);
            self.legend.tile(symbol).is_none() && !is_in_text && !is_new
        };
        let symbol = choices.into_iter().find(is_free);
        let symbol = symbol.ok_or_else(|| Error::new("the legend has no symbol left"))?;
        self.symbols.insert(paint.to_owned(), symbol.clone());
        self.new_symbols.push([symbol.clone(), paint.to_owned()]);
        Ok(symbol)
    }

    /// The text after some strokes, whether or not that is a level. A start that is painted leaves
    /// floor where the last one was.
    pub fn paint(&mut self, strokes: &[Stroke]) -> Result<String, Error> {
        let mut painted = BTreeMap::<Position, &str>::new();
        let is_start =
            |paint: &str| paint == "\"start\"" || self.legend.tile(paint) == Some(Tile::Start);
        for (cell, paint) in strokes {
            if is_start(paint) {
                let is_old = |&at: &Position| self.things(at) == [Thing::new("start")];
                for old in positions(self.maze()).filter(is_old) {
                    painted.entry(old).or_insert(FLOOR);
                }
                painted.values_mut().filter(|old| is_start(old)).for_each(|old| *old = FLOOR);
            }
            painted.insert(*cell, paint);
        }
        let text = Text::new(self.text.as_bytes(), self.legend, &self.reading);
        let mut changes = BTreeMap::new();
        for (cell @ [row, column], paint) in painted {
            let Some(span) = text.span(cell) else { continue };
            if !span.is_empty() {
                changes.insert((span.start, 0), (span, paint.to_owned()));
                continue;
            }
            // A short row is filled up to the stroke.
            for before in (0..column).filter(|&it| text.span([row, it]) == Some(span.clone())) {
                let filling = (span.clone(), meaning(&self.things([row, before])));
                changes.entry((span.start, before)).or_insert(filling);
            }
            changes.insert((span.start, column), (span, paint.to_owned()));
        }
        let mut text = self.text.to_owned();
        for (span, paint) in changes.into_values().rev() {
            text.replace_range(span, &self.symbol(&paint)?);
        }
        Ok(text)
    }

    /// A maze's text in this legend's symbols.
    pub fn spell(&mut self, maze: &Maze) -> Result<String, Error> {
        let start = if maze.lone_start { Tile::Start } else { Tile::Walker };
        let mut text = String::new();
        for cell @ [_, column] in positions(maze) {
            let is_start = maze.starts.contains(&maze.cell(cell));
            let tile = if is_start { start } else { maze.tile_at(maze.cell(cell)) };
            text += &self.symbol(&meaning(&tile.things()))?;
            if column + 1 == maze.columns() {
                text.push('\n');
            } else if self.legend.has_integers() {
                text.push(',');
            }
        }
        Ok(text)
    }
}
