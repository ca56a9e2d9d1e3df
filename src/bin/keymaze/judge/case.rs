//! One test: a maze within its problem's limits.

use std::fmt;

use clap::ValueEnum;
use keymaze::{Answer, Level, Limits, Maze, Position, Puzzle, Route, Rules, Tile};

pub const FLOOR: u8 = b'.';
pub const WALL: u8 = b'#';
pub const START: u8 = b'0';
pub const EXIT: u8 = b'1';
pub const KEYS: &[u8] = b"abcdef";
/// The answer to a maze that cannot be won.
pub const NO_WAY: i64 = -1;
/// A person can trace a maze of this many cells by hand.
pub const TRACEABLE: usize = 30;

/// What a program is judged on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum Problem {
    /// Keys and doors
    #[default]
    #[value(name = "boj-1194")]
    Keys,
    /// Break one wall
    #[value(name = "boj-2206")]
    OneBreak,
    /// Break up to K walls
    #[value(name = "boj-14442")]
    ManyBreaks,
}

impl Problem {
    pub fn has_keys(self) -> bool {
        self == Self::Keys
    }

    pub fn longest_side(self) -> usize {
        if self.has_keys() { 50 } else { 1000 }
    }

    pub fn breaks(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Keys => 0..=0,
            Self::OneBreak => 1..=1,
            Self::ManyBreaks => 1..=10,
        }
    }

    /// What the problem wants printed for a route of that many steps.
    pub fn answer(self, steps: u64) -> i64 {
        let answer = match self {
            Self::Keys => steps,
            Self::OneBreak => Puzzle::Boj2206.answer(steps),
            Self::ManyBreaks => Puzzle::Boj14442.answer(steps),
        };
        answer as i64
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// Cells are the default legend's symbols. The wall-breaking problems have only walls and floor,
/// as their way runs from the first cell to the last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub problem: Problem,
    pub size: [usize; 2],
    pub breaks: usize,
    /// In reading order.
    pub cells: Vec<u8>,
}

impl Case {
    pub fn from_fn(problem: Problem, size: [usize; 2], symbol: impl FnMut(Position) -> u8) -> Self {
        let positions = (0..size[0]).flat_map(|row| (0..size[1]).map(move |column| [row, column]));
        let cells = positions.map(symbol).collect();
        Self { problem, size, breaks: *problem.breaks().start(), cells }
    }

    /// From rows parted by spaces or line ends.
    pub fn drawn(problem: Problem, drawing: &str) -> Self {
        let rows: Vec<&[u8]> = drawing.split_whitespace().map(str::as_bytes).collect();
        Self::from_fn(problem, [rows.len(), rows[0].len()], |[row, column]| rows[row][column])
    }

    /// With the nearest number of breaks that the problem allows.
    pub fn with_breaks(self, breaks: usize) -> Self {
        let allowed = self.problem.breaks();
        Self { breaks: breaks.clamp(*allowed.start(), *allowed.end()), ..self }
    }

    /// A case of another size, each cell of which is copied from a position in this one.
    pub fn remapped(&self, size: [usize; 2], source: impl Fn(Position) -> Position) -> Self {
        Self::from_fn(self.problem, size, |at| self.cells[self.cell(source(at))])
            .with_breaks(self.breaks)
    }

    /// One of the maze's eight mirror images and rotations; 0 is the maze itself.
    pub fn turned(&self, turn: usize) -> Self {
        let [rows, columns] = self.size;
        let swap =
            |[one, other]: [usize; 2]| if turn & 1 == 1 { [other, one] } else { [one, other] };
        // Where the ends are two corners, only a half turn keeps them there.
        let flips = [turn & if self.problem.has_keys() { 4 } else { 2 } != 0, turn & 2 != 0];
        self.remapped(swap(self.size), |at| {
            let [row, column] = swap(at);
            [
                if flips[0] { rows - 1 - row } else { row },
                if flips[1] { columns - 1 - column } else { column },
            ]
        })
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, [row, column]: Position) -> usize {
        row * self.size[1] + column
    }

    pub fn position(&self, cell: usize) -> Position {
        [cell / self.size[1], cell % self.size[1]]
    }

    /// The cell above, below, to the left or to the right, by a number from 0 to 3.
    pub fn neighbour(&self, cell: usize, way: usize) -> Option<usize> {
        let (mut at, axis) = (self.position(cell), way / 2);
        at[axis] = at[axis].wrapping_add_signed([-1, 1][way % 2]);
        (at[axis] < self.size[axis]).then(|| self.cell(at))
    }

    pub fn set(&mut self, position: Position, symbol: u8) {
        let cell = self.cell(position);
        self.cells[cell] = symbol;
    }

    pub fn find(&self, symbol: u8) -> Option<usize> {
        self.cells.iter().position(|&cell| cell == symbol)
    }

    /// Clears the two corners where those are the ends, and is `None` if the problem's statement
    /// still forbids the case.
    pub fn legal(mut self) -> Option<Self> {
        if !self.size.iter().all(|side| (1..=self.problem.longest_side()).contains(side)) {
            return None;
        }
        if self.problem.has_keys() {
            let starts = self.cells.iter().filter(|&&cell| cell == START).count();
            return (starts == 1 && self.cells.contains(&EXIT)).then_some(self);
        }
        let last = self.area() - 1;
        (self.cells[0], self.cells[last]) = (FLOOR, FLOOR);
        Some(self)
    }

    /// What the program reads.
    pub fn input(&self) -> String {
        let [rows, columns] = self.size;
        let mut text = match self.problem {
            Problem::ManyBreaks => format!("{rows} {columns} {}\n", self.breaks),
            _ => format!("{rows} {columns}\n"),
        };
        let spell = |&cell: &u8| match cell {
            _ if self.problem.has_keys() => char::from(cell),
            WALL => '1',
            _ => '0',
        };
        for row in self.cells.chunks(columns) {
            text.extend(row.iter().map(spell));
            text.push('\n');
        }
        text
    }

    /// `None` for the single cell that is both start and end.
    pub fn level(&self) -> Option<Level> {
        let name = |letter: u8| ["a", "b", "c", "d", "e", "f"][usize::from(letter % 32) - 1];
        let ends_are_corners = !self.problem.has_keys();
        let tiles = self.cells.iter().enumerate().map(|(cell, &symbol)| match symbol {
            _ if ends_are_corners && cell == 0 => Tile::Start,
            _ if ends_are_corners && cell == self.area() - 1 => Tile::Exit,
            FLOOR => Tile::Floor,
            WALL => Tile::Wall,
            START => Tile::Start,
            EXIT => Tile::Exit,
            b'a'.. => Tile::Key(name(symbol)),
            _ => Tile::Door(name(symbol)),
        });
        let maze = Maze::from_tiles(self.size[0], self.size[1], tiles);
        let level =
            maze.and_then(|maze| Level::new(maze, &Rules::new().breaks(self.breaks as u64)));
        (self.area() > 1).then(|| level.expect("a legal case is a maze"))
    }

    /// What the program should print.
    pub fn answer(&self) -> i64 {
        let steps = self.level().map_or(Some(0), |level| exact(keymaze::fewest_steps, &level));
        steps.map_or(NO_WAY, |steps| self.problem.answer(steps))
    }

    /// A shortest route and the cells on it, if there is one.
    pub fn route(&self) -> Option<(Route, Vec<Position>)> {
        let Some(level) = self.level() else { return Some((Route::default(), vec![[0, 0]])) };
        let route = exact(keymaze::solve, &level)?;
        let cells = keymaze::verify(&level, &route).cells;
        Some((route, cells))
    }
}

fn exact<T>(search: fn(&Level, &Limits) -> Answer<T>, level: &Level) -> Option<T> {
    match search(level, &Limits::new()) {
        Answer::Unknown(_) => unreachable!("the problems' limits are far below the solver's"),
        answer => answer.solved(),
    }
}
