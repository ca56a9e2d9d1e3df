//! Problem 1194 itself, against the textbook.

use crate::shapes::{self, FAMILIES, OTHERS};
use crate::timing::{Contender, duration, geometric_mean, heading, in_parallel, race, ratio, row};
use crate::{Options, baseline, memory};

pub fn small(options: &Options) {
    table(options, 50, 40);
}

pub fn large(options: &Options) {
    table(options, 1000, 4);
}

fn table(options: &Options, side: usize, seeds: u64) {
    let columns = [
        "Shape",
        "States a cell",
        "Textbook",
        "keymaze",
        "Speed-up",
        "With route",
        "Memory",
        "One flood",
        "`pathfinding` BFS",
        "`pathfinding` A*",
    ];
    heading(&format!("{side}×{side}, six keys"), &columns);
    let speed_ups: Vec<f64> = FAMILIES
        .into_iter()
        .filter(|shape| options.wants(shape))
        .map(|shape| shape_row(shape, side, seeds))
        .collect();
    if speed_ups.len() == FAMILIES.len() {
        let mut cells = vec![String::new(); columns.len()];
        cells[0] = "**geometric mean**".to_owned();
        cells[4] = format!("**{}**", ratio(geometric_mean(speed_ups)));
        row(&cells);
    }
    for shape in OTHERS.into_iter().filter(|shape| options.wants(shape)) {
        shape_row(shape, side, seeds);
    }
}

fn shape_row(shape: &str, side: usize, seeds: u64) -> f64 {
    let mazes: Vec<String> = (1..=seeds).map(|seed| shapes::make(shape, side, 6, seed)).collect();
    let (expected, states): (Vec<_>, Vec<_>) =
        in_parallel(&mazes, baseline::textbook).into_iter().unzip();
    assert!(expected.iter().all(|steps| steps.is_some() != (shape == "sealed")));
    let contenders: [Contender<_>; 3] = [
        ("the textbook", &|maze| baseline::textbook(&mazes[maze]).0),
        ("keymaze", &|maze| crate::steps(&mazes[maze])),
        ("keymaze's route", &|maze| crate::steps_of_route(&mazes[maze])),
    ];
    let times = race(&expected, &contenders);
    let cells: Vec<usize> = mazes.iter().map(|maze| baseline::flood(maze)).collect();
    let flood = race(&cells, &[("the flood", &|maze| baseline::flood(&mazes[maze]))])[0];
    // The crate is very slow on a large maze, so there it gets only the first of each family.
    let sample = &expected[..if side > 100 { 1 } else { expected.len() }];
    let by_crate: [Contender<_>; 2] = [
        ("BFS", &|maze| baseline::crate_bfs(&mazes[maze])),
        ("A*", &|maze| baseline::crate_astar(&mazes[maze])),
    ];
    let by_crate: Vec<String> = match side <= 100 || FAMILIES.contains(&shape) {
        true => race(sample, &by_crate).into_iter().map(duration).collect(),
        false => vec![String::new(); 2],
    };
    row(&[
        format!("`{shape}`"),
        format!(
            "{:.1}",
            geometric_mean(states.iter().map(|&states| states as f64)) / (side * side) as f64
        ),
        duration(times[0]),
        duration(times[1]),
        ratio(times[0] / times[1]),
        duration(times[2]),
        memory::describe(memory::peak(&mazes[0], 0)),
        duration(flood),
        by_crate[0].clone(),
        by_crate[1].clone(),
    ]);
    times[0] / times[1]
}
