//! Changes to a finished maze.

use super::{Cell, Maze, Position, Thing, Tile, code};
use crate::Error;

impl Maze {
    /// Makes door cells, given in reading order, open as one.
    pub(crate) fn join_door(&mut self, cells: &[Position]) {
        let cells: Vec<Cell> = cells.iter().map(|&position| self.cell(position)).collect();
        let has = |cell: Cell| cells.binary_search(&cell).is_ok();
        self.has_split_door |=
            !cells[1..].iter().all(|cell| has(cell - 1) || has(cell - self.stride()));
        self.door_links.extend(cells.iter().copied().zip(cells.iter().copied().cycle().skip(1)));
    }

    /// Changes the things of some cells. The maze must be left with a start.
    pub(crate) fn edit(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        mut change: impl FnMut(Cell, &mut Vec<Thing>),
    ) -> Result<(), Error> {
        let mut changed = Vec::new();
        for cell in cells {
            let mut things = self.tile_at(cell).things();
            change(cell, &mut things);
            changed.push((cell, things));
        }
        self.replace(changed.iter().map(|(cell, things)| (*cell, Tile::of(things))))
    }

    /// Puts a thing on each of these positions, and takes those with its words from elsewhere.
    fn move_things(
        &mut self,
        words: &[&'static str],
        old: &[Cell],
        new: &[Position],
    ) -> Result<(), Error> {
        let mut cells = Vec::new();
        for &position @ [row, column] in new {
            let (word, rows, columns) = (words[0], self.rows, self.columns);
            let Some(tile) = self.tile(position) else {
                let message =
                    format!("the {word} {row},{column} lies outside the maze of {rows}×{columns}");
                return Err(Error::new(message).with_help("rows and columns count from 0"));
            };
            if tile.things().iter().any(|thing| thing.is("wall")) {
                return Err(Error::new(format!("the {word} {row},{column} lies in a wall"))
                    .with_help("rows and columns count from 0")
                    .with_position(position));
            }
            cells.push(self.cell(position));
        }
        cells.sort_unstable();
        self.edit(old.iter().chain(&cells).copied(), |cell, things| {
            things.retain(|thing| !words.contains(&thing.word));
            things.extend(cells.binary_search(&cell).ok().map(|_| Thing::new(words[0])));
        })
    }

    pub(crate) fn move_start(&mut self, start: Position) -> Result<(), Error> {
        // Walkers decide the default goal, which moving the start must not change.
        let had_walkers = !self.lone_start && !self.starts.is_empty();
        self.move_things(&["start", "walker"], &self.starts.clone(), &[start])?;
        self.lone_start = !had_walkers;
        Ok(())
    }

    pub(crate) fn move_exits(&mut self, exits: &[Position]) -> Result<(), Error> {
        self.move_things(&["exit"], &self.exits.clone(), exits)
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
}
