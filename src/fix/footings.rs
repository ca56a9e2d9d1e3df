//! The ladders and platforms that a repair may add to a side view.

use crate::task::Cell;
use crate::{Level, Tile};

/// The cells of each that could stand on a cell, from the foot up. A ladder stands on something, and
/// ends level with a ledge beside it or where the room does.
pub(super) fn on(level: &Level, foot: Cell, word: &str) -> Vec<Vec<Cell>> {
    let (maze, stride) = (&level.maze, level.maze.stride());
    let is_free = |cell: &Cell| maze.tile_at(*cell) == Tile::Floor;
    if level.gravity.is_none() || !is_free(&foot) {
        return Vec::new();
    } else if word == "platform" {
        return vec![vec![foot]];
    } else if is_free(&(foot + stride)) {
        return Vec::new();
    }
    let column = Vec::from_iter((0..=foot).rev().step_by(stride).take_while(is_free));
    let is_ledge = |cell: Cell| !is_free(&cell) && maze.tile_at(cell - stride) != Tile::Wall;
    let is_top = |at: usize| {
        at + 1 == column.len()
            || [column[at] - 1, column[at] + 1].into_iter().any(|it| it >= stride && is_ledge(it))
    };
    (0..column.len()).filter(|&at| is_top(at)).map(|top| column[..=top].to_vec()).collect()
}
