//! From one million cells to ten million.

use crate::shapes::{self, FAMILIES};
use crate::timing::{duration, heading, in_parallel, race, ratio, row};
use crate::{Options, baseline, memory};

pub fn run(options: &Options) {
    heading(
        "Ten times the cells, with the route",
        &["Family", "1000×1000", "3163×3163", "Growth", "One flood's growth", "Bytes a cell"],
    );
    for shape in FAMILIES.into_iter().chain(["sealed"]).filter(|shape| options.wants(shape)) {
        let mut peak = Some(0.0);
        let times = [1000, 3163].map(|side| {
            let mazes = [1, 2].map(|seed| shapes::make(shape, side, 6, seed));
            let peaks = mazes.iter().map(|maze| memory::peak(maze, 0));
            peak = peaks
                .reduce(|a, b| Some(a?.max(b?)))
                .flatten()
                .map(|bytes| bytes / (side * side) as f64);
            let expected = in_parallel(&mazes, |maze| baseline::textbook(maze).0);
            let flood = |maze: usize| baseline::flood(&mazes[maze]);
            let ours = race(&expected, &[("keymaze", &|maze| crate::steps_of_route(&mazes[maze]))]);
            [ours[0], race(&[0, 1].map(flood), &[("the flood", &flood)])[0]]
        });
        let peak = peak.map_or("n/a".to_owned(), |bytes| format!("{bytes:.1}"));
        row(&[
            format!("`{shape}`"),
            duration(times[0][0]),
            duration(times[1][0]),
            ratio(times[1][0] / times[0][0]),
            ratio(times[1][1] / times[0][1]),
            peak,
        ]);
    }
}
