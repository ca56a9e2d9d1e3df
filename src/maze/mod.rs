//! The grid.
//!
//! Cells are bytes in one array. Each row ends with an [`OUTSIDE`](code::OUTSIDE) cell, and a
//! row of them lies above and below, so every cell has four neighbours in the array. A [`Cell`]
//! is an index into it, so their order is reading order.

mod census;
mod condition;
mod draft;
mod edit;
mod thing;
mod tile;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub use condition::Condition;
pub(crate) use condition::{KEYWORDS, is_in_name, offset_of_name};
pub(crate) use draft::{Draft, Encoded};
pub use thing::Things;
pub(crate) use thing::{Thing, Value};
pub use tile::Tile;

use crate::task::Arcs;
pub(crate) use crate::task::{Cell, Code, Direction, Kind, Kinds, bits, code};

/// `[row, column]`, counted from 0.
pub type Position = [usize; 2];

pub(crate) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// A grid of tiles with at least one start.
#[derive(Clone)]
pub struct Maze {
    rows: usize,
    columns: usize,
    codes: Vec<Code>,
    /// The lists of things that cells with [`code::THINGS`] have, and by cell which one. The
    /// second may end at the last such cell.
    stacks: Vec<Vec<Thing>>,
    stack_numbers: Vec<u32>,
    /// Names by kind; empty when the kinds are the letters `a` to `z`.
    kind_names: Vec<String>,
    /// The kinds past the first 64. No set of kinds has them, and no key task.
    pub(crate) unnumbered_kinds: BTreeSet<String>,
    /// In reading order, as are the other lists.
    pub(crate) starts: Vec<Cell>,
    /// The start is a `0`, not an `@`.
    pub(crate) lone_start: bool,
    /// Locked ones too.
    pub(crate) exits: Vec<Cell>,
    pub(crate) keys: Vec<Cell>,
    pub(crate) portals: Vec<Portal>,
    pub(crate) key_kinds: Kinds,
    /// Locked exits count as doors.
    pub(crate) door_kinds: Kinds,
    pub(crate) has_one_way: bool,
    /// From each cell of a door object to its next, in a ring.
    pub(crate) door_links: BTreeMap<Cell, Cell>,
    /// The cells of some door object may not all be joined by their sides.
    pub(crate) has_split_door: bool,
}

/// One end of a pair of portals.
#[derive(Clone, Debug)]
pub(crate) struct Portal {
    pub cell: Cell,
    pub twin: Cell,
    pub name: String,
}

impl Maze {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tile at a position, or `None` outside the grid.
    pub fn tile(&self, position: Position) -> Option<Tile<'_>> {
        (position[0] < self.rows && position[1] < self.columns)
            .then(|| self.tile_at(self.cell(position)))
    }

    pub(crate) fn tile_at(&self, cell: Cell) -> Tile<'_> {
        let code = self.codes[cell];
        match code {
            code::FLOOR if self.starts.binary_search(&cell).is_err() => Tile::Floor,
            code::FLOOR if self.lone_start => Tile::Start,
            code::FLOOR => Tile::Walker,
            code::EXIT => Tile::Exit,
            code::THINGS if self.unnumbered_kinds.is_empty() => {
                Tile::Things(Things(self.stack(cell)))
            }
            code::THINGS => Tile::of(self.stack(cell)),
            code::PORTAL => Tile::Portal(&self.portal(cell).name),
            code::LOCKED_EXIT.. => Tile::LockedExit(self.kind_name(code::kind(code))),
            code::DOOR.. => Tile::Door(self.kind_name(code::kind(code))),
            code::KEY.. => Tile::Key(self.kind_name(code::kind(code))),
            _ => code::arrow(code).map_or(Tile::Wall, Tile::OneWay),
        }
    }

    /// Equal for cells that hold the same things, apart from starts and the names of portals.
    #[inline]
    pub(crate) fn content_number(&self, cell: Cell) -> usize {
        match self.codes[cell] {
            code::THINGS => 256 + self.stack_numbers[cell] as usize,
            code => code.into(),
        }
    }

    /// Whether some cell is a [`Tile::Things`].
    pub(crate) fn has_things(&self) -> bool {
        !self.stack_numbers.is_empty()
    }

    /// The things of the cells that are [`Tile::Things`]; a repeated cell may be listed only once.
    pub(crate) fn things(&self) -> impl Iterator<Item = &Thing> + Clone {
        self.stacks.iter().flatten()
    }

    /// Each of those things with its cell, in reading order.
    pub(crate) fn placed_things(&self) -> impl Iterator<Item = (Cell, &Thing)> + Clone {
        let cells = code::find(&self.codes[..self.stack_numbers.len()], code::THINGS);
        cells.flat_map(|cell| self.stack(cell).iter().map(move |thing| (cell, thing)))
    }

    /// The things of a cell that is a [`Tile::Things`]; of any other, none.
    pub(crate) fn stack(&self, cell: Cell) -> &[Thing] {
        self.content_number(cell).checked_sub(256).map_or(&[], |stack| &self.stacks[stack])
    }

    /// The kinds of the keys, or with the word `door` of the doors, that a cell holds.
    pub(crate) fn names_at<'a>(
        &'a self,
        cell: Cell,
        word: &'a str,
    ) -> impl Iterator<Item = &'a str> {
        let coded = if word == "key" { code::key_in } else { code::door_in }(self.codes[cell]);
        let stacked = self.stack(cell).iter().filter(move |thing| thing.word == word);
        bits(coded).map(|kind| self.kind_name(kind as Kind)).chain(stacked.map(Thing::name))
    }

    /// The kinds of all its keys, or with the word `door` of all its doors.
    pub(crate) fn kinds(&self, word: &str) -> BTreeSet<&str> {
        let coded = bits(if word == "key" { self.key_kinds } else { self.door_kinds });
        let stacked = self.things().filter(|thing| thing.word == word).map(Thing::name);
        coded.map(|kind| self.kind_name(kind as Kind)).chain(stacked).collect()
    }

    /// Whether it has a key or a door of that kind.
    pub(crate) fn has_kind(&self, name: &str) -> bool {
        self.unnumbered_kinds.contains(name) || self.kind_named(name).is_some()
    }

    /// The padded array.
    #[inline]
    pub(crate) fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The distance in the array from one row to the next.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.columns + 1
    }

    #[inline]
    pub(crate) fn cell(&self, [row, column]: Position) -> Cell {
        (row + 1) * self.stride() + column
    }

    #[inline]
    pub(crate) fn position(&self, cell: Cell) -> Position {
        [cell / self.stride() - 1, cell % self.stride()]
    }

    #[inline]
    pub(crate) fn arcs(&self) -> Arcs {
        Arcs { places: self.codes.len(), stride: self.stride() }
    }

    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.arcs().neighbours(cell)
    }

    /// The portal on a cell that holds one.
    pub(crate) fn portal(&self, cell: Cell) -> &Portal {
        &self.portals[self.portals.partition_point(|portal| portal.cell < cell)]
    }

    pub(crate) fn kind_name(&self, kind: Kind) -> &str {
        let kind = usize::from(kind);
        if self.kind_names.is_empty() { &LETTERS[kind..=kind] } else { &self.kind_names[kind] }
    }

    /// The number of the kind of that name, if the maze has a key or a door of it.
    pub(crate) fn kind_named(&self, name: &str) -> Option<Kind> {
        self.known_kind(name).filter(|kind| (self.key_kinds | self.door_kinds) >> kind & 1 == 1)
    }

    fn known_kind(&self, name: &str) -> Option<Kind> {
        let count = if self.kind_names.is_empty() { LETTERS.len() } else { self.kind_names.len() };
        (0..count as Kind).find(|&kind| self.kind_name(kind) == name)
    }
}

/// Lists the rows, with each tile as the default legend has it or by its name in brackets.
impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows, self.columns)?;
        for row in 0..self.rows {
            for column in 0..self.columns {
                match self.tile_at(self.cell([row, column])) {
                    Tile::Floor => f.write_str("."),
                    Tile::Wall => f.write_str("#"),
                    Tile::Start => f.write_str("0"),
                    Tile::Walker => f.write_str("@"),
                    Tile::Exit => f.write_str("1"),
                    Tile::OneWay(way) => f.write_str(["↑", "↓", "←", "→"][way as usize]),
                    Tile::Key(name) | Tile::Portal(name) if name.len() == 1 => f.write_str(name),
                    Tile::Door(name) if name.len() == 1 => f.write_str(&name.to_uppercase()),
                    Tile::Things(things) => write!(f, "<{things}>"),
                    named => write!(f, "[{named:?}]"),
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
