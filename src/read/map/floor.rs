//! One map as the things in each of its cells, and the pieces that they came from.

use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::files::{MAX_WORK, too_much};
use super::matching::{Matcher, Meaning};
use super::piece::{Extent, Piece};
use super::shape::Spot;
use super::sheet::Sheet;
use crate::maze::Thing;
use crate::read::legend::check_stack;
use crate::read::places::Locator;
use crate::{Error, Finding, FindingCode, Maze, Origin, Position, Warning};

const MAX_THINGS: usize = 64;

/// The things that take only the cell of their object's centre.
const POINTLIKE: [&str; 7] = ["key", "start", "walker", "landing", "portal", "crate", "plate"];

/// Other things that a wall makes useless.
const PASSAGES: [&str; 5] = ["door", "gate", "exit", "switch", "teleport"];

/// What a drawing shows for a cell: the first of these that it has.
const SIGNS: [(&str, char); 17] = [
    ("start", 'S'),
    ("walker", 'S'),
    ("exit", 'E'),
    ("key", 'k'),
    ("door", 'D'),
    ("gate", 'G'),
    ("switch", '/'),
    ("wall", '#'),
    ("crate", 'B'),
    ("plate", '_'),
    ("portal", 'O'),
    ("teleport", 'O'),
    ("landing", 'o'),
    ("pit", 'U'),
    ("ice", '~'),
    ("solid", '%'),
    ("floor", '.'),
];

/// Cells with the same pieces share one.
#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    pub things: Vec<Thing>,
    /// The piece of each thing. A text has none.
    pub pieces: Vec<usize>,
}

impl Stack {
    /// The piece of the first thing with one of these words, and its word.
    pub fn find(&self, words: &[&str]) -> Option<(usize, &'static str)> {
        let mut things = self.pieces.iter().zip(&self.things);
        things.find(|pair| words.contains(&pair.1.word)).map(|(&piece, thing)| (piece, thing.word))
    }

    fn add(&mut self, things: &[Thing], piece: usize) -> Result<(), Error> {
        for thing in things {
            // Floor adds nothing to a cell that has something, nor does a second wall.
            let is_plain = |word| *thing == Thing::new(word);
            let is_wall = || self.things.iter().any(|below| below.word == "wall");
            if !((is_plain("floor") && !self.things.is_empty()) || (is_plain("wall") && is_wall()))
            {
                self.things.push(thing.clone());
                self.pieces.push(piece);
            }
        }
        if self.things.len() > MAX_THINGS {
            return Err(Error::new(format!("a cell is past the limit of {MAX_THINGS} things")));
        }
        check_stack(&self.things)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Sheet(Arc<Sheet>),
    Text(String, Locator),
}

#[derive(Clone, Debug)]
pub(in crate::read) struct Floor {
    pub(super) source: Source,
    /// Which of several.
    pub(super) number: Option<usize>,
    /// Its top left cell in the joined grid.
    pub(super) corner: Position,
    pub(super) size: [usize; 2],
    /// The stack of each cell, in reading order.
    pub(super) cells: Vec<u32>,
    pub(super) stacks: Vec<Stack>,
    drawing: OnceLock<Arc<str>>,
}

/// A fault of a piece, in a cell if it has one on the map.
type Fault = (Error, usize, Option<usize>);

impl Floor {
    fn new(source: Source, size: [usize; 2], number: Option<usize>) -> Self {
        let (cells, stacks) = (vec![0; size[0] * size[1]], vec![Stack::default()]);
        Self { source, number, corner: [0; 2], size, cells, stacks, drawing: OnceLock::new() }
    }

    pub(super) fn of_text(
        name: &str,
        maze: &Maze,
        locator: Locator,
        number: Option<usize>,
    ) -> Self {
        let size = [maze.rows(), maze.columns()];
        let mut floor = Self::new(Source::Text(name.to_owned(), locator), size, number);
        let mut known = FxHashMap::default();
        for (index, cell) in floor.cells.iter_mut().enumerate() {
            let tile = maze.tile_at(maze.cell([index / size[1], index % size[1]]));
            *cell = *known.entry(tile).or_insert_with(|| {
                floor.stacks.push(Stack { things: tile.things(), pieces: Vec::new() });
                floor.stacks.len() as u32 - 1
            });
        }
        floor
    }

    /// `empty` is what a cell with no thing holds.
    pub(super) fn of_sheet(
        sheet: &Arc<Sheet>,
        matcher: &Matcher,
        empty: &[Thing],
        number: Option<usize>,
    ) -> Result<Self, Error> {
        let mut floor = Self::new(Source::Sheet(sheet.clone()), sheet.size, number);
        let meanings = Vec::from_iter(sheet.pieces.iter().map(|piece| matcher.meaning(piece)));
        let cost = |(piece, meaning): (&Piece, &Result<Meaning, _>)| match (&piece.extent, meaning)
        {
            (Extent::Object(shape), Ok(meaning)) if *meaning != Meaning::default() => {
                shape.cells(sheet.size).0
            }
            _ => 0,
        };
        let mut work = sheet.pieces.iter().zip(&meanings).map(cost).fold(0, usize::saturating_add);
        let mut fault = None::<Fault>;
        // The rest is still placed after a fault, so that it can be drawn.
        for (index, (piece, meaning)) in sheet.pieces.iter().zip(meanings).enumerate() {
            if work > MAX_WORK {
                return Err(too_much().with_origin(sheet.origin(None)));
            }
            let placed = match meaning {
                Ok(meaning) => floor.place(index, piece, &meaning, &mut work),
                Err(error) => Err((error, index, floor.index(piece.spot()))),
            };
            fault = fault.or(placed.err());
        }
        floor.stacks[0].things = empty.to_vec();
        let walled = || {
            let (piece, word, cell) = floor.walled(&POINTLIKE).next()?;
            let error = Error::new(format!("this {word} is inside a wall")).with_help(IN_A_WALL);
            Some((error, piece, Some(cell)))
        };
        match fault.or_else(walled) {
            Some((error, piece, cell)) => Err(error.with_origin(floor.origin(Some(piece), cell))),
            None => Ok(floor),
        }
    }

    fn index(&self, spot: Spot) -> Option<usize> {
        let [row, column] =
            [0, 1].map(|axis| usize::try_from(spot[axis]).ok().filter(|&at| at < self.size[axis]));
        Some(row? * self.size[1] + column?)
    }

    fn place(
        &mut self,
        index: usize,
        piece: &Piece,
        meaning: &Meaning,
        work: &mut usize,
    ) -> Result<(), Fault> {
        let (things, replaces) = meaning;
        if things.is_empty() && !replaces {
            return Ok(());
        }
        // Each cell, and whether it gets the things that are spread and those that are pointlike.
        let mut spots: Vec<(Spot, [bool; 2])> = Vec::new();
        match &piece.extent {
            Extent::Tiles(tiles) => spots.extend(tiles.iter().map(|&spot| (spot, [true; 2]))),
            Extent::Object(shape) => {
                let (centre, covered) = (shape.centre(), shape.cells(self.size).1);
                spots.extend(covered.map(|spot| (spot, [true, spot == centre])));
                if !spots.iter().any(|spot| spot.0 == centre) {
                    spots.push((centre, [spots.is_empty(), true]));
                }
            }
        }
        let mut known = FxHashMap::default();
        for (spot, gets) in spots {
            let mut things =
                things.iter().filter(|it| gets[usize::from(POINTLIKE.contains(&it.word))]);
            let Some(cell) = self.index(spot) else {
                let Some(lost) =
                    things.find(|it| [&POINTLIKE[..], &PASSAGES].concat().contains(&it.word))
                else {
                    continue;
                };
                return Err((
                    Error::new(format!("this {} lies outside the map", lost.word)),
                    index,
                    None,
                ));
            };
            let below = self.cells[cell];
            if let Entry::Vacant(entry) = known.entry((below, gets)) {
                let things: Vec<Thing> = things.cloned().collect();
                let is_cleared = *replaces && (!things.is_empty() || meaning.0.is_empty());
                let mut stack = self.stacks[if is_cleared { 0 } else { below as usize }].clone();
                stack.add(&things, index).map_err(|error| (error, index, Some(cell)))?;
                *work += 16 * stack.things.len();
                entry.insert(if stack.things.is_empty() { 0 } else { self.stacks.len() as u32 });
                self.stacks.push(stack);
            }
            self.cells[cell] = known[&(below, gets)];
        }
        Ok(())
    }

    /// The things with these words that another piece's wall shares a cell with.
    fn walled(&self, words: &[&str]) -> impl Iterator<Item = (usize, &'static str, usize)> {
        let walled = |stack: &Stack| {
            let wall = stack.find(&["wall"])?.0;
            stack.find(words).filter(|found| found.0 != wall)
        };
        let by_stack: Vec<_> = self.stacks.iter().map(walled).collect();
        let cells = self.cells.iter().enumerate();
        cells
            .filter_map(move |(cell, &stack)| by_stack[stack as usize].map(|it| (it.0, it.1, cell)))
    }

    /// Doors and the like whose centres are inside walls.
    pub(super) fn warnings(&self) -> Vec<Warning> {
        let Source::Sheet(sheet) = &self.source else { return Vec::new() };
        let warning = |(piece, word, cell): (usize, _, _)| {
            (self.index(sheet.pieces[piece].spot()) == Some(cell)).then_some(())?;
            let origin = self.origin(Some(piece), Some(cell));
            let (fault, place) =
                (format!("this {word} is inside a wall; {IN_A_WALL}"), origin.place?);
            let message = format!("{}:{}: {origin}: {fault}", origin.file, place.line);
            let cell = [self.corner[0] + cell / self.size[1], self.corner[1] + cell % self.size[1]];
            let finding = Some(Finding::on(cell, FindingCode::InsideWall, fault));
            Some(Warning { message, place, finding })
        };
        self.walled(&PASSAGES).filter_map(warning).collect()
    }

    /// Where the topmost thing of a cell of the joined grid came from, if this floor has the cell.
    pub fn origin_at(&self, position: Position) -> Option<Origin> {
        let within =
            |axis: usize| i32::try_from(position[axis].checked_sub(self.corner[axis])?).ok();
        let cell = self.index([within(0)?, within(1)?])?;
        let stack = &self.stacks[self.cells[cell] as usize];
        let main = stack.find(&POINTLIKE).or(stack.find(&PASSAGES)).map(|found| found.0);
        Some(self.origin(main.or(stack.pieces.last().copied()), Some(cell)))
    }

    pub(super) fn origin(&self, piece: Option<usize>, cell: Option<usize>) -> Origin {
        let cell = cell.map(|cell| [cell / self.size[1], cell % self.size[1]]);
        let origin = match &self.source {
            Source::Sheet(sheet) => sheet.origin(piece.map(|piece| &sheet.pieces[piece])),
            Source::Text(file, locator) => {
                let place = cell.and_then(|cell| locator.place(cell, self.size[1]));
                Origin { file: file.clone(), place, ..Origin::default() }
            }
        };
        let drawing = cell.map(|_| self.drawing.get_or_init(|| self.draw().into()).clone());
        Origin { floor: self.number, cell, drawing, ..origin }
    }

    fn draw(&self) -> String {
        let sign = |stack: &Stack| {
            let others = || stack.things.iter().filter(|thing| thing.word != "floor");
            let known = SIGNS.iter().find(|sign| others().any(|thing| thing.word == sign.0));
            let arrow =
                others().find_map(Thing::direction).map(|way| ['^', 'v', '<', '>'][way as usize]);
            known.map(|sign| sign.1).or(arrow).unwrap_or(if others().count() == 0 {
                '.'
            } else {
                '?'
            })
        };
        let signs: Vec<char> = self.stacks.iter().map(sign).collect();
        let rows = self.cells.chunks(self.size[1]);
        rows.flat_map(|row| row.iter().map(|&stack| signs[stack as usize]).chain(['\n'])).collect()
    }
}

const IN_A_WALL: &str = "move it or, if it is meant to be there, add `replace = true` to its table";
