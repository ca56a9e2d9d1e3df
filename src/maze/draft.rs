//! Building a maze from its tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::census::third_portal;
use super::code::{self, Code, Kind, Kinds};
use super::{Cell, LETTERS, Maze, Thing, Tile};
use crate::Error;

/// A maze's cells before they are checked.
pub(crate) struct Draft {
    /// Its array is the top border and the rows so far, and its lists are empty.
    maze: Maze,
    portals: Vec<(String, Cell)>,
    /// False lets any number of starts pass, for a maze whose start is about to be moved.
    pub needs_start: bool,
    /// False leaves each portal its own twin, for a floor that is about to be joined to others.
    pub needs_twins: bool,
}

/// A tile as a draft stores it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Encoded {
    pub code: Code,
    /// For [`code::THINGS`].
    stack: u32,
}

impl From<Code> for Encoded {
    fn from(code: Code) -> Self {
        Self { code, stack: 0 }
    }
}

impl Draft {
    pub const MAX_CELLS: usize = 1 << 28;

    /// Refuses a size that is empty or past the limit.
    pub fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
        if rows == 0 || columns == 0 {
            return Err(Error::new("the maze has no cells"));
        }
        if rows.saturating_mul(columns) > Self::MAX_CELLS {
            return Err(Error::new(format!(
                "a maze of {rows}×{columns} is past the limit of {} cells",
                Self::MAX_CELLS
            )));
        }
        Ok(())
    }

    /// An empty draft, to be filled in reading order.
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::check_size(rows, columns)?;
        let mut codes = Vec::new();
        codes
            .try_reserve_exact((rows + 2) * (columns + 1) + 64)
            .map_err(|_| Error::new(format!("no memory to hold a maze of {rows}×{columns}")))?;
        codes.resize(columns + 1, code::OUTSIDE);
        let maze = Maze {
            rows,
            columns,
            codes,
            stacks: Vec::new(),
            stack_numbers: Vec::new(),
            kind_names: Vec::new(),
            unnumbered_kinds: BTreeSet::new(),
            starts: Vec::new(),
            lone_start: false,
            exits: Vec::new(),
            keys: Vec::with_capacity(32),
            portals: Vec::new(),
            key_kinds: 0,
            door_kinds: 0,
            has_one_way: false,
            door_links: BTreeMap::new(),
            has_split_door: false,
        };
        Ok(Self { maze, portals: Vec::new(), needs_start: true, needs_twins: true })
    }

    /// The padded array so far, for readers that append whole rows, each with its border cell.
    /// Unless [`encode`](Self::encode) names kinds, kind 0 is `a` and kind 25 is `z`.
    pub fn codes_mut(&mut self) -> &mut Vec<Code> {
        &mut self.maze.codes
    }

    /// Encodes a tile that is about to be pushed. Except for a portal's, the result can be reused.
    pub fn encode(&mut self, tile: Tile<'_>) -> Result<Encoded, Error> {
        let mut of_kind = |class: Code, name| match self.number_kind(name) {
            Some(kind) => Ok(Encoded::from(class + kind)),
            None => Ok(self.encode_stack(&tile.things())),
        };
        Ok(Encoded::from(match tile {
            Tile::Things(things) => return Ok(self.encode_stack(things.0)),
            Tile::Floor => code::FLOOR,
            Tile::Wall => code::WALL,
            Tile::Start => code::START,
            Tile::Walker => code::WALKER,
            Tile::Exit => code::EXIT,
            Tile::Key(name) => return of_kind(code::KEY, name),
            Tile::Door(name) => return of_kind(code::DOOR, name),
            Tile::LockedExit(name) => return of_kind(code::LOCKED_EXIT, name),
            Tile::OneWay(direction) => code::ONE_WAY + direction as Code,
            Tile::Portal(name) => {
                if self.portals.iter().rev().take(64).filter(|seen| seen.0 == name).count() == 2 {
                    return Err(third_portal(name).with_position(self.next_position()));
                }
                self.portals.push((name.to_owned(), self.maze.codes.len()));
                code::PORTAL
            }
        }))
    }

    /// Appends a cell, and the border after a row's last.
    #[inline]
    pub fn push(&mut self, tile: Encoded, ends_row: bool) {
        self.note_stack(self.maze.codes.len(), tile);
        self.maze.codes.push(tile.code);
        if ends_row {
            self.maze.codes.push(code::OUTSIDE);
        }
    }

    #[inline]
    pub fn note_stack(&mut self, cell: Cell, tile: Encoded) {
        if tile.code == code::THINGS {
            let numbers = &mut self.maze.stack_numbers;
            if numbers.is_empty() {
                // Pages of zeros cost nothing until they are written.
                *numbers = vec![0; (self.maze.rows + 2) * (self.maze.columns + 1)];
            }
            numbers.resize(numbers.len().max(cell + 1), 0);
            numbers[cell] = tile.stack;
        }
    }

    fn next_position(&self) -> [usize; 2] {
        self.maze.position(self.maze.codes.len())
    }

    fn encode_stack(&mut self, things: &[Thing]) -> Encoded {
        for thing in things.iter().filter(|thing| matches!(thing.word, "key" | "door")) {
            self.number_kind(thing.name());
        }
        let stacks = &mut self.maze.stacks;
        // Looking back a little finds nearly all repeats, and any that it misses are harmless.
        let repeat = stacks.iter().rev().take(64).position(|stack| stack == things);
        stacks.extend(repeat.is_none().then(|| things.to_vec()));
        Encoded { code: code::THINGS, stack: (stacks.len() - 1 - repeat.unwrap_or(0)) as u32 }
    }

    /// Only the first 64 kinds have numbers. The rest go by name, as things.
    fn number_kind(&mut self, name: &str) -> Option<Kind> {
        let names = &mut self.maze.kind_names;
        let known = names.iter().position(|known| known == name);
        if known.is_none() && names.len() == Kinds::BITS as usize {
            self.maze.unnumbered_kinds.insert(name.to_owned());
            return None;
        }
        names.extend(known.is_none().then(|| name.to_owned()));
        Some(known.unwrap_or(names.len() - 1) as Kind)
    }

    /// Lists what the full draft holds, and checks its starts and portals.
    pub fn finish(self) -> Result<Maze, Error> {
        let Self { mut maze, portals, needs_start, needs_twins } = self;
        maze.codes.resize((maze.rows + 2) * maze.stride(), code::OUTSIDE);
        maze.take_census(portals, needs_start, needs_twins)?;
        Ok(maze)
    }
}

impl Maze {
    /// Builds a maze from its tiles, in reading order.
    ///
    /// ```
    /// use keymaze::{Maze, Tile::*};
    /// let maze = Maze::from_tiles(1, 4, [Key("gold"), Start, Door("gold"), Exit])?;
    /// assert_eq!(maze.tile([0, 2]), Some(Door("gold")));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the tiles do not fill the size, there is no start, a [`Tile::Start`] is not the only
    /// start, a portal is unpaired, or there are over 2^28 cells.
    pub fn from_tiles<'a>(
        rows: usize,
        columns: usize,
        tiles: impl IntoIterator<Item = Tile<'a>>,
    ) -> Result<Self, Error> {
        let mut draft = Draft::new(rows, columns)?;
        let mut tiles = tiles.into_iter();
        let miscount = |how| Error::new(format!("too {how} tiles for a maze of {rows}×{columns}"));
        for row in 0..rows {
            for column in 0..columns {
                let tile = tiles.next().ok_or_else(|| miscount("few").with_position([row, column]));
                let encoded = draft.encode(tile?)?;
                draft.push(encoded, column + 1 == columns);
            }
        }
        if tiles.next().is_some() { Err(miscount("many")) } else { draft.finish() }
    }

    /// Puts other tiles on some cells, and checks the maze again.
    pub(super) fn replace<'a>(
        &mut self,
        tiles: impl Iterator<Item = (Cell, Tile<'a>)>,
    ) -> Result<(), Error> {
        if self.kind_names.is_empty() && self.key_kinds | self.door_kinds != 0 {
            self.kind_names = LETTERS.chars().map(String::from).collect();
        }
        let mut draft =
            Draft { maze: self.clone(), portals: Vec::new(), needs_start: true, needs_twins: true };
        for &start in self.starts.iter().filter(|&&start| self.codes[start] == code::FLOOR) {
            draft.maze.codes[start] = if self.lone_start { code::START } else { code::WALKER };
        }
        let mut portals: BTreeMap<Cell, &str> =
            self.portals.iter().map(|portal| (portal.cell, &*portal.name)).collect();
        for (cell, tile) in tiles {
            let encoded = draft.encode(tile).map_err(|e| e.with_position(self.position(cell)))?;
            draft.maze.codes[cell] = encoded.code;
            draft.note_stack(cell, encoded);
            if let Tile::Portal(name) = tile {
                portals.insert(cell, name);
                draft.portals.clear();
            }
        }
        portals.retain(|&cell, _| draft.maze.codes[cell] == code::PORTAL);
        draft.portals = portals.into_iter().map(|(cell, name)| (name.to_owned(), cell)).collect();
        draft.maze.drop_unused_stacks();
        *self = draft.finish()?;
        Ok(())
    }

    fn drop_unused_stacks(&mut self) {
        let last =
            self.codes[..self.stack_numbers.len()].iter().rposition(|&code| code == code::THINGS);
        self.stack_numbers.truncate(last.map_or(0, |last| last + 1));
        let used: BTreeSet<u32> =
            self.placed_things().map(|(cell, _)| self.stack_numbers[cell]).collect();
        for (_, stack) in (0..).zip(&mut self.stacks).filter(|stack| !used.contains(&stack.0)) {
            stack.clear();
        }
    }
}
