//! The grid.
//!
//! Cells are bytes in one array. Each row ends with an [`OUTSIDE`](code::OUTSIDE) cell, and a
//! row of them lies above and below, so every cell has four neighbours in the array.

pub(crate) mod code;
mod draft;
mod tile;

use std::fmt;

pub(crate) use code::{Code, Kind, Kinds, bits};
pub(crate) use draft::Draft;
pub use tile::{Direction, Tile};

/// `[row, column]`, counted from 0.
pub type Position = [usize; 2];

/// An index into the padded array. Index order is reading order.
pub(crate) type Cell = usize;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// A grid of tiles with at least one start.
#[derive(Clone)]
pub struct Maze {
    rows: usize,
    columns: usize,
    codes: Vec<Code>,
    /// Names by kind; empty when the kinds are the letters `a` to `z`.
    kind_names: Vec<String>,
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
            code::PORTAL => Tile::Portal(&self.portal(cell).name),
            code::LOCKED_EXIT.. => Tile::LockedExit(self.kind_name(code::kind(code))),
            code::DOOR.. => Tile::Door(self.kind_name(code::kind(code))),
            code::KEY.. => Tile::Key(self.kind_name(code::kind(code))),
            _ => code::arrow(code).map_or(Tile::Wall, Tile::OneWay),
        }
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

    /// The four neighbours of a cell of the grid, in the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        [cell - self.stride(), cell + self.stride(), cell - 1, cell + 1]
    }

    /// The portal on a cell that holds one.
    pub(crate) fn portal(&self, cell: Cell) -> &Portal {
        &self.portals[self.portals.partition_point(|portal| portal.cell < cell)]
    }

    pub(crate) fn kind_name(&self, kind: Kind) -> &str {
        let kind = usize::from(kind);
        if self.kind_names.is_empty() { &LETTERS[kind..=kind] } else { &self.kind_names[kind] }
    }

    /// The kind of that name, if the maze has a key or a door of it.
    pub(crate) fn kind_named(&self, name: &str) -> Option<Kind> {
        let mut kinds = bits(self.key_kinds | self.door_kinds).map(|kind| kind as Kind);
        kinds.find(|&kind| self.kind_name(kind) == name)
    }

    /// Turns a floor cell, which may be a start, into the only exit.
    pub(crate) fn build_exit(&mut self, cell: Cell) {
        debug_assert!(self.codes[cell] == code::FLOOR && self.exits.is_empty());
        self.codes[cell] = code::EXIT;
        self.exits.push(cell);
    }

    /// Turns every wall into floor.
    pub(crate) fn remove_walls(&mut self) {
        for tile in &mut self.codes {
            *tile = if *tile == code::WALL { code::FLOOR } else { *tile };
        }
    }

    /// Turns a floor cell into a wall.
    pub(crate) fn build_wall(&mut self, cell: Cell) {
        debug_assert_eq!(self.codes[cell], code::FLOOR);
        self.codes[cell] = code::WALL;
    }

    /// Turns a one-way tile into floor.
    pub(crate) fn remove_arrow(&mut self, cell: Cell) {
        debug_assert!(code::arrow(self.codes[cell]).is_some());
        self.codes[cell] = code::FLOOR;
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
                    named => write!(f, "[{named:?}]"),
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
