//! What people would use instead: the textbook searches, and the `pathfinding` crate.

use std::collections::{BinaryHeap, HashMap, VecDeque};

use rustc_hash::FxBuildHasher;

/// A maze's characters, with a border of zeros that spares the searches their edge checks.
pub struct Grid {
    pub tiles: Vec<u8>,
    pub stride: usize,
}

impl Grid {
    pub fn read(text: &str) -> Self {
        let rows = text.lines().skip_while(|line| line.contains(' '));
        let stride = rows.clone().next().map_or(0, str::len) + 1;
        let mut tiles = Vec::with_capacity(text.len() + 2 * stride + 1);
        tiles.resize(stride, 0);
        for row in rows {
            tiles.extend(row.as_bytes());
            tiles.push(0);
        }
        tiles.resize(tiles.len() + stride, 0);
        Self { tiles, stride }
    }

    pub fn find(&self, tile: u8) -> usize {
        self.tiles.iter().position(|&found| found == tile).expect("the tile is in the maze")
    }

    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    /// The keys held after stepping onto a cell, if that is allowed.
    #[inline]
    fn enter(&self, cell: usize, keys: u32) -> Option<u32> {
        match self.tiles[cell] {
            b'.' => Some(keys),
            0 | b'#' => None,
            key @ b'a'..=b'z' => Some(keys | 1 << (key - b'a')),
            door @ b'A'..=b'Z' => (keys >> (door - b'A') & 1 == 1).then_some(keys),
            _ => Some(keys),
        }
    }

    /// Breadth-first search over (cell, layer), where a layer is below 64. A word a cell is as
    /// quick as a byte a state, in either order, and on most large mazes quicker.
    #[inline]
    fn search(&self, step: impl Fn(usize, u32) -> Option<u32>, ends: bool) -> (Option<u64>, usize) {
        let start = self.find(b'0');
        let mut visited = vec![0u64; self.tiles.len()];
        let mut queue = VecDeque::with_capacity(4096);
        let (mut steps, mut states) = (0, 0);
        visited[start] = 1;
        queue.push_back((start as u32) << 6);
        while !queue.is_empty() {
            steps += 1;
            states += queue.len();
            for _ in 0..queue.len() {
                let state = queue.pop_front().expect("counted above");
                for next in self.neighbours(state as usize >> 6) {
                    let Some(layer) = step(next, state & 63) else { continue };
                    if visited[next] >> layer & 1 == 0 {
                        if ends && self.tiles[next] == b'1' {
                            return (Some(steps), states);
                        }
                        visited[next] |= 1 << layer;
                        queue.push_back((next as u32) << 6 | layer);
                    }
                }
            }
        }
        (None, states)
    }
}

/// The fewest steps with keys `a` to `f`, and the states visited.
pub fn textbook(text: &str) -> (Option<u64>, usize) {
    let grid = Grid::read(text);
    grid.search(|cell, keys| grid.enter(cell, keys), true)
}

/// The same search over (cell, breaks used).
pub fn textbook_breaks(text: &str, breaks: u32) -> Option<u64> {
    let grid = Grid::read(text);
    let step = |cell: usize, used: u32| match grid.tiles[cell] {
        0 => None,
        b'#' => (used < breaks).then_some(used + 1),
        _ => Some(used),
    };
    grid.search(step, true).0
}

/// Visits every cell once, with all doors open.
pub fn flood(text: &str) -> usize {
    let mut grid = Grid::read(text);
    let mut queue = Vec::with_capacity(grid.tiles.len());
    queue.push(grid.find(b'0') as u32);
    let mut next = 0;
    while let Some(&cell) = queue.get(next) {
        next += 1;
        for cell in grid.neighbours(cell as usize) {
            if grid.tiles[cell] > b'#' {
                grid.tiles[cell] = 0;
                queue.push(cell as u32);
            }
        }
    }
    queue.len()
}

fn successors(grid: &Grid, (cell, keys): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    let next = grid.neighbours(cell as usize).into_iter();
    next.filter_map(move |next| Some((next as u32, grid.enter(next, keys)?)))
}

pub fn crate_bfs(text: &str) -> Option<u64> {
    let grid = Grid::read(text);
    let is_exit = |state: &(u32, u32)| grid.tiles[state.0 as usize] == b'1';
    let path = pathfinding::prelude::bfs(
        &(grid.find(b'0') as u32, 0),
        |&state| successors(&grid, state),
        is_exit,
    );
    path.map(|path| path.len() as u64 - 1)
}

/// Guided by the distance to the exit as if there were no walls.
pub fn crate_astar(text: &str) -> Option<u64> {
    let grid = Grid::read(text);
    let (exit, stride) = (grid.find(b'1') as u32, grid.stride as u32);
    let found = pathfinding::prelude::astar(
        &(grid.find(b'0') as u32, 0),
        |&state| successors(&grid, state).map(|next| (next, 1)),
        |&(cell, _)| {
            (cell / stride).abs_diff(exit / stride) + (cell % stride).abs_diff(exit % stride)
        },
        |&(cell, _)| cell == exit,
    );
    found.map(|(_, steps)| steps.into())
}

/// Collects every key by Dijkstra's algorithm over key-to-key distances. Like most solvers of
/// this puzzle, it assumes that there is one way between two keys.
pub fn key_to_key(text: &str, split: bool) -> Option<u64> {
    let mut grid = Grid::read(text);
    let mut starts = vec![grid.find(b'@')];
    if split {
        let walls @ [up, down, ..] = grid.neighbours(starts[0]);
        walls.into_iter().for_each(|cell| grid.tiles[cell] = b'#');
        starts = vec![up - 1, up + 1, down - 1, down + 1];
    }
    let mut legs = vec![Vec::new(); 30];
    let mut all = 0u32;
    let keys = grid.tiles.iter().enumerate().filter(|tile| tile.1.is_ascii_lowercase());
    for (point, cell) in
        keys.map(|(cell, key)| (usize::from(key - b'a'), cell)).chain((26..).zip(starts.clone()))
    {
        all |= (1 << point) & ((1 << 26) - 1);
        legs[point] = legs_from(&grid, cell);
    }
    let at_start: u32 = (0..starts.len()).map(|walker| 1 << (26 + walker)).sum();
    let mut best = HashMap::with_hasher(FxBuildHasher);
    let mut heap = BinaryHeap::from([(0i64, at_start, 0u32)]);
    while let Some((minus_steps, at, keys)) = heap.pop() {
        if keys == all {
            return Some(minus_steps.unsigned_abs());
        }
        if best.get(&(at, keys)).is_some_and(|&best| best > minus_steps) {
            continue;
        }
        for from in (0..30).filter(|point| at >> point & 1 == 1) {
            for &(key, steps, needs) in
                legs[from].iter().filter(|leg| keys & (leg.0 | leg.2) == leg.2)
            {
                debug_assert_eq!(needs & key, 0);
                let next = (minus_steps - steps, at ^ 1 << from | key, keys | key);
                let best = best.entry((next.1, next.2)).or_insert(i64::MIN);
                if next.0 > *best {
                    *best = next.0;
                    heap.push(next);
                }
            }
        }
    }
    None
}

/// Each key, the steps to it, and the doors and other keys on the way.
fn legs_from(grid: &Grid, source: usize) -> Vec<(u32, i64, u32)> {
    let (mut legs, mut seen) = (Vec::new(), vec![false; grid.tiles.len()]);
    let mut queue = VecDeque::from([(source, 0, 0u32)]);
    seen[source] = true;
    while let Some((cell, steps, needs)) = queue.pop_front() {
        for next in grid.neighbours(cell) {
            let tile = grid.tiles[next];
            if tile > b'#' && !std::mem::replace(&mut seen[next], true) {
                let letter = if tile.is_ascii_alphabetic() {
                    1 << (tile.to_ascii_lowercase() - b'a')
                } else {
                    0
                };
                if tile.is_ascii_lowercase() {
                    legs.push((letter, steps + 1, needs));
                }
                queue.push_back((next, steps + 1, needs | letter));
            }
        }
    }
    legs
}
