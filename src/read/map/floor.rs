//! One map as the things in each of its cells, and the pieces that they came from.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::piece::Piece;
use super::placing::Grid;
use super::sheet::Sheet;
use crate::maze::Thing;
use crate::read::legend::check_stack;
use crate::read::places::Locator;
use crate::{Error, Finding, FindingCode, Maze, Origin, Position, Warning};

const MAX_THINGS: usize = 64;

/// The things that take only the cell of their object's centre.
pub(super) const POINTLIKE: [&str; 7] =
    ["key", "start", "walker", "landing", "portal", "crate", "plate"];

/// Other things that a wall makes useless.
pub(super) const PASSAGES: [&str; 5] = ["door", "gate", "exit", "switch", "teleport"];

/// What a drawing shows for a cell: the first of these that it has.
const SIGNS: [(&str, char); 19] = [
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
    ("ladder", 'H'),
    ("platform", '='),
];

/// Cells with the same pieces share one.
#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    pub things: Vec<Thing>,
    /// The piece of each thing. A text has none.
    pub pieces: Vec<usize>,
}

impl Stack {
    /// The piece of the first thing in the cell with one of these words, and its word.
    fn find(&self, words: &[&str]) -> Option<(usize, &'static str)> {
        let mut things = self.pieces.iter().zip(&self.things);
        let found = things.find(|pair| words.iter().any(|word| pair.1.is(word)));
        found.map(|(&piece, thing)| (piece, thing.word))
    }

    pub fn has(&self, word: &str) -> bool {
        self.things.iter().any(|thing| thing.is(word))
    }

    pub fn add(&mut self, things: &[Thing], piece: usize) -> Result<(), Error> {
        for thing in things {
            // Floor adds nothing to a cell that has something, nor does a second wall.
            let is_plain = |word| *thing == Thing::new(word);
            if !((is_plain("floor") && !self.things.is_empty())
                || (is_plain("wall") && self.has("wall")))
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
    pub(super) grid: Grid,
    /// The stack of each cell, in reading order.
    pub(super) cells: Vec<u32>,
    pub(super) stacks: Vec<Stack>,
    /// The cells of each door that has several, after its piece.
    pub(super) doors: Vec<(usize, Vec<usize>)>,
    drawing: OnceLock<Arc<str>>,
}

impl Floor {
    pub(super) fn new(source: Source, grid: Grid, number: Option<usize>) -> Self {
        let (cells, stacks) = (vec![0; grid.size[0] * grid.size[1]], vec![Stack::default()]);
        let (corner, doors, drawing) = Default::default();
        Self { source, number, corner, grid, cells, stacks, doors, drawing }
    }

    pub(super) fn of_text(
        name: &str,
        maze: &Maze,
        locator: Locator,
        number: Option<usize>,
    ) -> Self {
        let size = [maze.rows(), maze.columns()];
        let grid = Grid { cell: [1.0; 2], corner: [0.0; 2], size };
        let mut floor = Self::new(Source::Text(name.to_owned(), locator), grid, number);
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

    pub(super) fn centre_of(&self, piece: &Piece) -> Option<usize> {
        self.grid.index(piece.placing.centre(self.grid), [0; 2])
    }

    /// Adds a start that the legend gives.
    pub(super) fn add_start(&mut self, start @ [row, column]: Position) -> Result<(), Error> {
        let spot = start.map(|at| i32::try_from(at).unwrap_or(-1));
        let fault = |place, cell| {
            Error::new(format!("the legend's start [{row}, {column}] lies {place}"))
                .with_help("rows and columns count from 0")
                .with_origin(self.origin(None, cell))
        };
        let cell = self.grid.index(spot, [0; 2]).ok_or_else(|| fault("outside the map", None))?;
        let mut stack = self.stack(cell).clone();
        if stack.has("wall") {
            return Err(fault("in a wall", Some(cell)));
        }
        if !stack.has("start") {
            stack.things.push(Thing::new("start"));
            self.set(cell, stack);
        }
        Ok(())
    }

    pub(super) fn set(&mut self, cell: usize, stack: Stack) {
        self.cells[cell] = self.stacks.len() as u32;
        self.stacks.push(stack);
    }

    pub(super) fn stack(&self, cell: usize) -> &Stack {
        &self.stacks[self.cells[cell] as usize]
    }

    /// Where a cell lies in the joined grid.
    pub(super) fn position(&self, cell: usize) -> Position {
        [self.corner[0] + cell / self.grid.size[1], self.corner[1] + cell % self.grid.size[1]]
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = Position> {
        let cells = (0..self.cells.len()).filter(|&cell| self.stack(cell).has("start"));
        cells.map(|cell| self.position(cell))
    }

    /// The cells that open as one, but for those that a later piece has cleared.
    pub(super) fn wide_doors(&self) -> impl Iterator<Item = Vec<Position>> {
        self.doors.iter().map(|(piece, cells)| {
            let is_left =
                |&&cell: &&usize| self.stack(cell).find(&["door"]) == Some((*piece, "door"));
            cells.iter().filter(is_left).map(|&cell| self.position(cell)).collect()
        })
    }

    /// The things with these words that another piece's wall shares a cell with.
    pub(super) fn walled(
        &self,
        words: &[&str],
    ) -> impl Iterator<Item = (usize, &'static str, usize)> {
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
            (self.centre_of(&sheet.pieces[piece]) == Some(cell)).then_some(())?;
            let origin = self.origin(Some(piece), Some(cell));
            let (fault, place) =
                (format!("this {word} is inside a wall; {IN_A_WALL}"), origin.place?);
            let message = format!("{}:{}: {origin}: {fault}", origin.file, place.line);
            let finding = Some(Finding::on(self.position(cell), FindingCode::InsideWall, fault));
            Some(Warning { message, place, finding })
        };
        self.walled(&PASSAGES).filter_map(warning).collect()
    }

    /// Where the topmost thing of a cell of the joined grid came from, if this floor has the cell.
    pub fn origin_at(&self, position: Position) -> Option<Origin> {
        let within =
            |axis: usize| i32::try_from(position[axis].checked_sub(self.corner[axis])?).ok();
        let cell = self.grid.index([within(0)?, within(1)?], [0; 2])?;
        let stack = self.stack(cell);
        let mut pieces = stack.pieces.iter().zip(&stack.things);
        let passage = pieces.find(|pair| PASSAGES.contains(&pair.1.word)).map(|pair| *pair.0);
        let main = stack.find(&POINTLIKE).map(|found| found.0).or(passage);
        Some(self.origin(main.or(stack.pieces.last().copied()), Some(cell)))
    }

    pub(super) fn origin(&self, piece: Option<usize>, cell: Option<usize>) -> Origin {
        let cell = cell.map(|cell| [cell / self.grid.size[1], cell % self.grid.size[1]]);
        let origin = match &self.source {
            Source::Sheet(sheet) => sheet.origin(piece.map(|piece| &sheet.pieces[piece])),
            Source::Text(file, locator) => {
                let place = cell.and_then(|cell| locator.place(cell, self.grid.size[1]));
                Origin { file: file.clone(), place, ..Origin::default() }
            }
        };
        let drawing = cell.map(|_| self.drawing.get_or_init(|| self.draw().into()).clone());
        Origin { floor: self.number, cell, drawing, ..origin }
    }

    fn draw(&self) -> String {
        let sign = |stack: &Stack| {
            let others = || stack.things.iter().filter(|thing| thing.word != "floor");
            let is_shown = |it: &Thing, word| it.is(word) || (it.word == word && word != "wall");
            let known = SIGNS.iter().find(|sign| others().any(|thing| is_shown(thing, sign.0)));
            let thin = others().any(|thing| thing.word == "wall").then_some('|');
            let arrow =
                others().find_map(Thing::direction).map(|way| ['^', 'v', '<', '>'][way as usize]);
            known.map(|sign| sign.1).or(arrow).or(thin).unwrap_or(if others().count() == 0 {
                '.'
            } else {
                '?'
            })
        };
        let signs: Vec<char> = self.stacks.iter().map(sign).collect();
        let rows = self.cells.chunks(self.grid.size[1]);
        rows.flat_map(|row| row.iter().map(|&stack| signs[stack as usize]).chain(['\n'])).collect()
    }
}

pub(super) const IN_A_WALL: &str =
    "move it or, if it is meant to be there, add `replace = true` to its table";
