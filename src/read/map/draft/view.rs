//! Whether some maps look like side views. A draft then asks, as nothing in a file says so.
//!
//! In a side view most sorts of thing rest on the ground, with room above them. On a floor plan they
//! lie under a wall as often as over one.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::line::label;
use super::role::has_word;
use crate::Maze;
use crate::maze::Thing;
use crate::read::map::shape::{Spot, bounds, plus};
use crate::read::map::sheet::Sheet;

pub(super) const QUESTIONS: &str = "gravity = \"?\"  # it looks like a side view: true or false\n\
    jumps = \"?\"  # the most cells that a jump surely goes; with no gravity, delete this line: [{ up = 3, across = 2 }]\n";
const WORDS: &str = "platform platformer jump gravity sky";
/// A tile with no more copies on a map, on average, may be a thing and not scenery.
const FEW: usize = 6;

/// The pieces or symbols of one sort. Each has its map, its top cell and its bottom cell.
#[derive(Default)]
struct Sort {
    is_object: bool,
    places: Vec<(usize, [Spot; 2])>,
}

pub(super) fn is_side_view(sheets: &[&Sheet], texts: &[Maze]) -> bool {
    let mut layers = BTreeMap::<&str, BTreeMap<(&str, Option<u32>), Sort>>::new();
    for (map, sheet) in sheets.iter().enumerate() {
        for piece in &sheet.pieces {
            if has_word(label(piece), WORDS) || has_word(&piece.layer, WORDS) {
                return true;
            }
            let name = (label(piece), piece.value.filter(|_| !piece.is_object()));
            let sort = layers.entry(&piece.layer).or_default().entry(name).or_default();
            let [[left, top], [right, bottom]] = bounds(&piece.placing.shape.points());
            let ends =
                [top + 1.0, bottom - 1.0].map(|y| [left.midpoint(right), y.min(bottom - 1.0)]);
            let cell = |point: [f64; 2]| {
                [1, 0].map(|axis| (point[axis] / sheet.cell[axis]).floor() as i32)
            };
            sort.is_object = piece.is_object();
            sort.places.extend(
                piece.placing.offsets().map(|by| (map, ends.map(|end| cell(plus(end, by))))),
            );
        }
    }
    for (map, maze) in (sheets.len()..).zip(texts) {
        for (cell, symbol) in maze.placed_things().map(|(cell, thing)| (cell, Thing::name(thing))) {
            let spot = maze.position(cell).map(|figure| figure as i32);
            layers
                .entry("")
                .or_default()
                .entry((symbol, None))
                .or_default()
                .places
                .push((map, [spot; 2]));
        }
    }
    let sorts = || layers.values().flat_map(BTreeMap::values);
    let has_objects = sorts().any(|sort| sort.is_object);
    let is_thing = |sort: &&Sort| match has_objects {
        true => sort.is_object,
        false => sort.places.len() <= FEW * (sheets.len() + texts.len()),
    };
    let things = Vec::from_iter(sorts().filter(is_thing));
    layers.values().any(|layer| {
        let mut tiles =
            Vec::from_iter(layer.values().filter(|sort| !sort.is_object && !is_thing(sort)));
        tiles.sort_by_key(|sort| sort.places.len());
        // The commonest tile may be the air, or the only ground.
        let (rest, commonest) = tiles.split_at(tiles.len().saturating_sub(1));
        [&tiles[..], rest, commonest].into_iter().any(|ground| rest_on(&things, ground))
    })
}

fn rest_on(things: &[&Sort], ground: &[&Sort]) -> bool {
    let ground =
        FxHashSet::from_iter(ground.iter().flat_map(|it| &it.places).map(|it| (it.0, it.1[0])));
    let (mut resting_sorts, mut all) = (0, [0; 2]);
    for sort in things {
        let (mut resting, mut hanging) = (0, 0);
        for &(map, [[top, column], [bottom, _]]) in &sort.places {
            let is_ground = |row, column| ground.contains(&(map, [row, column]));
            let is_in_a_shaft =
                [-1, 1].iter().all(|&side| is_ground(bottom, column.saturating_add(side)));
            let is_free = !is_ground(bottom, column) && !is_in_a_shaft;
            let (over, under) = (
                top == 0 || is_ground(top.saturating_sub(1), column),
                is_ground(bottom.saturating_add(1), column),
            );
            resting += usize::from(is_free && under && !over);
            hanging += usize::from(is_free && over && !under);
        }
        resting_sorts += usize::from(2 * resting >= sort.places.len().max(1));
        all = [all[0] + resting, all[1] + hanging];
    }
    // The fewer the sorts that rest, the more things must.
    [(2, 5), (6, 8)].iter().any(|&(least, share)| {
        all[0] >= least + 3 * all[1] && share * resting_sorts >= 2 * things.len()
    })
}
