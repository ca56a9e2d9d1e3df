//! A level in a few words: a shape, and the tiles that are strewn over its floor.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

use crate::shapes;

#[derive(Clone, Debug)]
pub struct Recipe {
    pub shape: &'static str,
    pub side: usize,
    pub keys: usize,
    pub breaks: u64,
    /// Some tiles, and how many times each is strewn.
    pub tiles: Vec<(&'static str, usize)>,
    pub seed: u64,
}

impl Recipe {
    pub fn new(
        shape: &'static str,
        side: usize,
        keys: usize,
        tiles: &[(&'static str, usize)],
    ) -> Self {
        Self { shape, side, keys, breaks: 0, tiles: tiles.to_vec(), seed: 1 }
    }

    pub fn breaks(self, breaks: u64) -> Self {
        Self { breaks, ..self }
    }

    /// The rows, with no header.
    pub fn text(&self) -> String {
        let (mut cells, mut rng) = (self.draw(), Pcg64::new(self.seed.into(), 1));
        for &(tiles, times) in &self.tiles {
            for tile in tiles.repeat(times).bytes() {
                strew(&mut cells, tile, &mut rng);
            }
        }
        let text = String::from_utf8(cells).expect("ASCII");
        if text.contains('@') { text.replace('0', "@") } else { text }
    }

    fn draw(&self) -> Vec<u8> {
        let Self { shape, side, keys, seed, .. } = *self;
        let last = side - 1;
        let tile = |row: usize, column: usize| match (shape, last - row + last.abs_diff(column)) {
            _ if column == side => b'\n',
            _ if row + column == 0 => b'0',
            ("near-exit", _) if [row, column] == [20, 20] => b'1',
            ("near-exit", _) => b'.',
            (_, 0) => b'1',
            // A ring of each door round the exit.
            ("empty", ring) if ring <= keys => b'A' + ring as u8 - 1,
            ("ledges", _) if row % 3 == 2 && row < side - 2 => b'v',
            ("lanes", _) if row.is_multiple_of(4) && row < last && (1..last).contains(&column) => {
                b'>'
            }
            ("lanes" | "serpentine", _) if row % 2 == 1 && row < last => {
                if column == [last, 0][row / 2 % 2] { b'.' } else { b'#' }
            }
            _ => b'.',
        };
        match shape {
            "empty" | "near-exit" | "ledges" | "lanes" | "serpentine" => (0..side * (side + 1))
                .map(|cell| tile(cell / (side + 1), cell % (side + 1)))
                .collect(),
            _ => shapes::make(shape, side, keys, seed).split_once('\n').expect("a header").1.into(),
        }
    }
}

/// Puts a tile on a floor cell at random.
pub fn strew(cells: &mut [u8], tile: u8, rng: &mut Pcg64) {
    loop {
        let cell = rng.next_u64() as usize % cells.len();
        if cells[cell] == b'.' {
            cells[cell] = tile;
            return;
        }
    }
}
