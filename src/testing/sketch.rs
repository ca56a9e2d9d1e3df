//! Seeded roomy levels, which can be turned, mirrored, padded and renamed.

use super::{Rng, sampled_rules};
use crate::game::rules::RULES;
use crate::maze::is_in_name;
use crate::{Goal, Level, Reader, Rules};

const FLOOR: &str = "'floor'";
const WALL: &str = "'wall'";
/// Things with one of these words go in doorways, where they matter.
const BARRIERS: [&str; 6] = ["door", "gate", "one_way", "pit", "crumble", "side"];
/// The closet, to which crates are confined so that the oracle can list their places.
const CLOSET: [usize; 2] = [4, 5];

/// A level as a legend's meaning for each cell.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    rows: Vec<Vec<&'static str>>,
    win: Option<&'static str>,
    goal: Goal,
    consumable: Vec<&'static str>,
    /// Applied in turn to every word of the meanings and the rules.
    swaps: Vec<[&'static str; 2]>,
}

impl Sketch {
    /// One room of 40 cells a side or more, with coins to collect.
    pub fn open_room(rng: &mut Rng, longest: usize) -> Self {
        let size = [(); 2].map(|()| rng.between(40, longest));
        let mut sketch = Self::with_rules(rng, [1, 1], size, &[]);
        for _ in 0..rng.between(1, 3) {
            sketch.put(rng, "{ key = 'c' }", size.map(|side| side + 1));
        }
        (sketch.win, sketch.goal) = (Some("all c"), rng.pick(&[Goal::None, Goal::Exit]));
        sketch
    }

    /// The same room, behind a gate that a crate on a plate holds open.
    pub fn crates_before_a_hall(rng: &mut Rng, longest: usize) -> Self {
        let size = [(); 2].map(|()| rng.between(40, longest));
        let mut sketch = Self::with_rules(rng, [1, 1], size, &["'crate'", "{ plate = 'p' }"]);
        sketch.rows[1][CLOSET[1]] = "{ gate = 'p', crates = false }";
        sketch
    }

    /// Rooms with keys and doors, and a sample of up to three rules.
    pub fn dungeon(rng: &mut Rng, rooms: [usize; 2], longest: usize) -> Self {
        let (mut rules, size) = (sampled_rules(), [(); 2].map(|()| rng.between(8, longest)));
        // A patrol keeps to a column, and so does not turn with the level.
        rules.retain(|&rule| RULES[rule].syntax.word != "patrol");
        let mut pieces = vec!["{ key = 'a' }", "{ door = 'a' }"];
        pieces.extend(["{ key = 'b' }", "{ door = 'b' }"].iter().filter(|_| rng.percent(60)));
        for _ in 0..rng.between(1, 3) {
            let rule = rng.pick(&rules);
            pieces.extend(rng.pick(RULES[rule].samples));
        }
        let mut sketch = Self::with_rules(rng, rooms, size, &pieces);
        sketch.consumable = ["a", "b"][..rng.pick(&[0, 0, 1, 2])].to_vec();
        sketch.win = rng.pick(&[None, None, None, Some("all a"), Some("a or b")]);
        sketch
    }

    /// The start is in the closet, in the first room's corner, and the exit in a niche off the last.
    fn with_rules(
        rng: &mut Rng,
        rooms: [usize; 2],
        size: [usize; 2],
        pieces: &[&'static str],
    ) -> Self {
        let pitch = size.map(|side| side + 1);
        let [height, width] = [0, 1].map(|axis| rooms[axis] * pitch[axis]);
        let mut rows = vec![vec![WALL; width + 1]; height - 1];
        for (row, column) in (0..height - 1).flat_map(|row| (0..width).map(move |at| (row, at))) {
            let is_closet_wall = (row == CLOSET[0] && column <= CLOSET[1])
                || (column == CLOSET[1] && row <= CLOSET[0]);
            if row % pitch[0] != size[0] && column % pitch[1] != size[1] && !is_closet_wall {
                rows[row][column] = FLOOR;
            }
        }
        let mut doorways = vec![[height - 2, width - 1]];
        for top in (0..height).step_by(pitch[0]) {
            for left in (0..width).step_by(pitch[1]) {
                let below = [top + size[0], left + rng.below(size[1])];
                let beside = [top + rng.below(size[0]), left + size[1]];
                let is_inner = |at: &[usize; 2]| at[0] < height - 1 && at[1] < width - 1;
                doorways.extend([below, beside].into_iter().filter(is_inner));
            }
        }
        doorways.iter().for_each(|&[row, column]| rows[row][column] = FLOOR);
        (rows[0][0], rows[height - 2][width]) = ("'start'", "'exit'");
        rows[1][CLOSET[1]] = "{ crates = false }";
        let mut sketch =
            Self { rows, win: None, goal: Goal::Exit, consumable: Vec::new(), swaps: Vec::new() };
        for &piece in pieces {
            if piece.contains("crate'") || piece.contains("plate") {
                sketch.put(rng, piece, CLOSET);
            } else if BARRIERS.iter().any(|word| piece.contains(word)) && !doorways.is_empty() {
                let [row, column] = doorways.swap_remove(rng.below(doorways.len()));
                sketch.rows[row][column] = piece;
            } else {
                sketch.put(rng, piece, [height, width]);
            }
        }
        sketch
    }

    /// Puts a piece on the floor, short of that row and column.
    fn put(&mut self, rng: &mut Rng, piece: &'static str, ends: [usize; 2]) {
        loop {
            let cell = &mut self.rows[rng.below(ends[0] - 1)][rng.below(ends[1] - 1)];
            if *cell == FLOOR {
                return *cell = piece;
            }
        }
    }

    /// Reflected in the diagonal. With [`mirrored`](Self::mirrored), that gives every turn.
    pub fn transposed(mut self) -> Self {
        let column = |at: usize| self.rows.iter().map(|row| row[at]).collect();
        self.rows = (0..self.rows[0].len()).map(column).collect();
        self.swaps.extend([["up", "left"], ["down", "right"]]);
        self
    }

    pub fn mirrored(mut self) -> Self {
        self.rows.iter_mut().for_each(|row| row.reverse());
        self.swaps.push(["left", "right"]);
        self
    }

    pub fn padded(mut self, walls: usize) -> Self {
        self.rows.iter_mut().for_each(|row| row.extend(vec![WALL; walls]));
        self.rows.splice(..0, vec![vec![WALL; self.rows[0].len()]; walls]);
        self
    }

    pub fn renamed(mut self) -> Self {
        self.swaps.extend([["a", "zinc"], ["b", "c"], ["s", "z"], ["p", "Plate-1"]]);
        self
    }

    fn spell(&self, text: &str) -> String {
        let swap = |word: &str| {
            let mut word = word;
            for &[one, other] in &self.swaps {
                word = if word == one {
                    other
                } else if word == other {
                    one
                } else {
                    word
                };
            }
            word.to_owned()
        };
        let pieces = text.split_inclusive(|symbol| !is_in_name(symbol));
        let split = |piece: &str| piece.trim_end_matches(|symbol| !is_in_name(symbol)).len();
        pieces.map(|piece| swap(&piece[..split(piece)]) + &piece[split(piece)..]).collect()
    }

    /// `None` if two samples clash, as with two landings of one name or a switch drawn over.
    pub fn level(&self) -> Option<Level> {
        let mut meanings = vec![FLOOR, WALL, "{ key = 'a' }", "{ key = 'b' }", "{ key = 'c' }"];
        let mut cells = Vec::new();
        for meaning in self.rows.iter().flatten() {
            if !meanings.contains(meaning) {
                meanings.push(meaning);
            }
            cells.extend(meanings.iter().position(|known| known == meaning).map(|at| at as u32));
        }
        let lines =
            meanings.iter().enumerate().map(|(n, it)| format!("{n} = {}\n", self.spell(it)));
        let legend = format!("[tiles]\n{}", lines.collect::<String>());
        let mut rules = Rules::new()
            .goal(self.goal)
            .consumable(self.consumable.iter().map(|it| self.spell(it)));
        if let Some(win) = self.win {
            rules = rules.win(self.spell(win).parse().unwrap());
        }
        let reader = Reader::new().legend(legend.parse().ok()?).rules(rules);
        reader.read_integers(self.rows.len(), self.rows[0].len(), cells).ok()
    }
}
