//! Holding a case to its problem's statement, so that no program fails on input that it need not
//! expect. The generators and the shrinker draw freely, and this mends or refuses what they draw.

use keymaze::Position;
use keymaze::front::puzzles::{Guarantee, Layout};

use super::case::{Case, EXIT, FLOOR, ITEM, START, WALL, keys};

impl Case {
    /// The nearest case that the statement allows, if there is one.
    pub fn legal(mut self) -> Option<Self> {
        let problem = self.problem;
        let promises = |guarantee| problem.guarantees.contains(&guarantee);
        self.keep_at_most(*problem.exits.end(), EXIT, FLOOR);
        self.keep_at_most(*problem.items.end(), ITEM, FLOOR);
        if promises(Guarantee::Walled) {
            self = self.walled_in();
        }
        let shortest = if problem.layout == Layout::Square {
            self.size[0].min(self.size[1])
        } else {
            usize::MAX
        };
        let size = self.size.map(|side| side.min(shortest).max(*problem.sides.start()));
        if size != self.size {
            self = self.resized(size);
        }
        let area = self.area();
        if problem.is_corner_to_corner() {
            (self.cells[0], self.cells[area - 1]) = (FLOOR, FLOOR);
        }
        if problem.layout == Layout::Json {
            self.breaks = self.breaks.min(area);
        }
        let is_legal = size.iter().all(|side| problem.sides.contains(side))
            && problem.area.contains(&area)
            && self.count(START) == usize::from(problem.has(START))
            && problem.exits.contains(&self.count(EXIT))
            && problem.items.contains(&self.count(ITEM))
            && (!promises(Guarantee::DistinctKeys)
                || self.pair_keys(promises(Guarantee::NoSpareKeys)))
            && (!promises(Guarantee::Solvable) || self.answer().is_some());
        is_legal.then_some(self)
    }

    /// New cells are wall, or where the far corner is the goal, copies of the last row and column.
    pub fn resized(&self, size: [usize; 2]) -> Self {
        self.redrawn(size, |at| {
            let inside = [0, 1].map(|axis| at[axis].min(self.size[axis] - 1));
            let is_copied = inside == at || self.problem.is_corner_to_corner();
            if is_copied { self.cells[self.cell(inside)] } else { WALL }
        })
    }

    pub fn is_on_border(&self, cell: usize) -> bool {
        (0..4).any(|way| self.neighbour(cell, way).is_none())
    }

    /// With a wall added on each side that lacks one, and any exit moved into the wall.
    pub fn walled_in(&self) -> Self {
        let is_open = |way| {
            let on_side = (0..self.area()).filter(|&cell| self.neighbour(cell, way).is_none());
            on_side.into_iter().any(|cell| ![WALL, EXIT].contains(&self.cells[cell]))
        };
        let [top, bottom, left, right] = [0, 1, 2, 3].map(|way| usize::from(is_open(way)));
        let size =
            [top + self.size[0] + bottom, left + self.size[1] + right].map(|side| side.max(3));
        let mut walled = self.redrawn(size, |[row, column]| {
            let at = [row.wrapping_sub(top), column.wrapping_sub(left)];
            if at[0] < self.size[0] && at[1] < self.size[1] {
                self.cells[self.cell(at)]
            } else {
                WALL
            }
        });
        if let Some(exit) = walled.find(EXIT).filter(|&exit| !walled.is_on_border(exit)) {
            walled.cells[exit] = FLOOR;
            walled.set(walled.nearest_border(exit), EXIT);
        }
        walled
    }

    pub fn nearest_border(&self, cell: usize) -> Position {
        let ([row, column], [rows, columns]) = (self.position(cell), self.size);
        let ends = [[0, column], [rows - 1, column], [row, 0], [row, columns - 1]];
        let distance = |end: &Position| end[0].abs_diff(row) + end[1].abs_diff(column);
        ends.into_iter().min_by_key(distance).unwrap_or_default()
    }

    pub fn keep_at_most(&mut self, most: usize, symbol: u8, instead: u8) {
        self.cells
            .iter_mut()
            .filter(|cell| **cell == symbol)
            .skip(most)
            .for_each(|cell| *cell = instead);
    }

    /// Leaves one key and at most one door of each kind, and moves the kinds to the first letters.
    fn pair_keys(&mut self, needs_doors: bool) -> bool {
        let mut letter = b'a';
        for &key in keys(self.problem) {
            let door = key.to_ascii_uppercase();
            self.keep_at_most(1, key, FLOOR);
            self.keep_at_most(self.count(key), door, WALL);
            let Some(cell) = self.find(key) else { continue };
            self.cells[cell] = letter;
            let spare = || self.find(WALL).or(self.find(FLOOR)).filter(|_| needs_doors);
            match self.find(door).or_else(spare) {
                Some(cell) => self.cells[cell] = letter.to_ascii_uppercase(),
                None if needs_doors => return false,
                None => {}
            }
            letter += 1;
        }
        letter > b'a'
    }
}
