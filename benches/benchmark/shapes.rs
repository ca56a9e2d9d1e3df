//! The mazes: the generator's families, and other shapes chosen to hurt.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

/// The families in the headline mean.
pub const FAMILIES: [&str; 5] = ["hall", "maze", "braid", "rooms", "confetti"];
pub const OTHERS: [&str; 7] =
    ["sealed", "caves", "corridors", "two-rooms", "wide-maze", "key-litter", "dungeon"];

/// A square maze of a family or another shape, with its header.
pub fn make(shape: &str, side: usize, keys: usize, seed: u64) -> String {
    if let Ok(family) = shape.parse() {
        return keymaze::generate(family, [side, side], keys, seed)
            .expect("the size suits the family");
    }
    let mut sheet = Sheet { side, keys, tiles: Vec::new(), rng: Pcg64Mcg::seed_from_u64(seed) };
    loop {
        match shape {
            "caves" => sheet.caves(),
            "corridors" => sheet.corridors(),
            "two-rooms" => sheet.two_rooms(),
            "wide-maze" => sheet.enlarged("maze", 2),
            "key-litter" => sheet.key_litter(),
            _ => panic!("no shape is called {shape}"),
        }
        let text = sheet.text();
        if crate::steps(&text).is_some() {
            return text;
        }
    }
}

/// Random walls, with the start and the exit in opposite corners.
pub fn rubble(side: usize, percent: usize, seed: u64) -> String {
    let mut sheet = Sheet { side, keys: 0, tiles: Vec::new(), rng: Pcg64Mcg::seed_from_u64(seed) };
    sheet.scatter(percent);
    (sheet.tiles[0], sheet.tiles[side * side - 1]) = (b'0', b'1');
    sheet.text()
}

/// Seeded numbers, each below the bound that it is asked with.
pub fn numbers_below(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}

struct Sheet {
    side: usize,
    keys: usize,
    tiles: Vec<u8>,
    rng: Pcg64Mcg,
}

impl Sheet {
    fn below(&mut self, bound: usize) -> usize {
        (self.rng.next_u64() % bound as u64) as usize
    }

    fn text(&self) -> String {
        let rows: Vec<_> = self.tiles.chunks(self.side).map(String::from_utf8_lossy).collect();
        format!("{0} {0}\n{1}\n", self.side, rows.join("\n"))
    }

    fn scatter(&mut self, percent: usize) {
        self.tiles = (0..self.side * self.side)
            .map(|_| if self.below(100) < percent { b'#' } else { b'.' })
            .collect();
    }

    fn drop_on_floor(&mut self, tile: u8) {
        loop {
            let cell = self.below(self.tiles.len());
            if self.tiles[cell] == b'.' {
                return self.tiles[cell] = tile;
            }
        }
    }

    /// Puts the exit in a corner behind every door, and the start and keys anywhere.
    fn lock_and_furnish(&mut self) {
        for column in 0..=self.keys {
            self.tiles[column] = if column == 0 { b'1' } else { b'A' + column as u8 - 1 };
            self.tiles[self.side + column] = b'#';
        }
        (0..self.side / 4).for_each(|row| self.tiles[row * self.side + self.keys + 1] = b'.');
        (b'a'..b'a' + self.keys as u8).chain([b'0']).for_each(|tile| self.drop_on_floor(tile));
    }

    /// Noise smoothed by majority vote.
    fn caves(&mut self) {
        self.scatter(44);
        let side = self.side;
        for _ in 0..4 {
            let around = |at: usize| at.saturating_sub(1)..side.min(at + 2);
            let walls = |cell: usize| {
                let cells = around(cell / side)
                    .flat_map(|row| around(cell % side).map(move |column| row * side + column));
                cells.filter(|&near| self.tiles[near] == b'#').count()
            };
            self.tiles =
                (0..side * side).map(|cell| if walls(cell) >= 5 { b'#' } else { b'.' }).collect();
        }
        self.lock_and_furnish();
    }

    /// Long upright corridors, with two gaps in each wall between them.
    fn corridors(&mut self) {
        let side = self.side;
        self.tiles =
            (0..side * side).map(|cell| if cell % side % 2 == 1 { b'#' } else { b'.' }).collect();
        for column in (1..side).step_by(2).flat_map(|column| [column; 2]) {
            let row = self.below(side);
            self.tiles[row * side + column] = b'.';
        }
        self.lock_and_furnish();
    }

    /// Two empty rooms, parted by a wall that is all doors.
    fn two_rooms(&mut self) {
        self.scatter(0);
        for row in 0..self.side {
            self.tiles[row * self.side + self.side / 2] = b'A' + self.below(self.keys) as u8;
        }
        self.lock_and_furnish();
    }

    /// A family with each cell blown up, so that its corridors are no longer thin.
    fn enlarged(&mut self, family: &str, scale: usize) {
        let small = make(family, self.side.div_ceil(scale), self.keys, self.rng.next_u64());
        let rows: Vec<&[u8]> = small.lines().skip(1).map(str::as_bytes).collect();
        let tile = |cell: usize| {
            let [row, column] = [cell / self.side, cell % self.side];
            let tile = rows[row / scale][column / scale];
            let is_single = tile.is_ascii_lowercase() || tile.is_ascii_digit();
            if is_single && (row % scale, column % scale) != (0, 0) { b'.' } else { tile }
        };
        self.tiles = (0..self.side * self.side).map(tile).collect();
    }

    /// A `braid` with many more copies of its keys.
    fn key_litter(&mut self) {
        self.enlarged("braid", 1);
        for _ in 0..self.side / 2 {
            let key = b'a' + self.below(self.keys) as u8;
            self.drop_on_floor(key);
        }
    }
}
