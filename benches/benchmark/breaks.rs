//! Breaking walls.

use keymaze::{Level, Limits, Rules};

use crate::timing::{Contender, duration, geometric_mean, heading, race, ratio, row};
use crate::{Options, baseline, exact, memory, shapes};

pub fn run(_: &Options) {
    let columns = [
        "Walls",
        "Winnable",
        "Textbook",
        "keymaze",
        "Speed-up",
        "With route",
        "Memory",
        "Memory, K = 1000",
        "Time, K = 10⁹",
    ];
    heading("1000×1000, K = 10", &columns);
    let speed_ups = [10, 30, 45].map(|percent| {
        let mazes: Vec<String> = (1..=5).map(|seed| shapes::rubble(1000, percent, seed)).collect();
        let level = |maze: usize, breaks| {
            Level::new(mazes[maze].parse().expect("a maze"), &Rules::new().breaks(breaks))
                .expect("a level")
        };
        let steps =
            |maze, breaks| exact(keymaze::fewest_steps(&level(maze, breaks), &Limits::new()));
        let expected: Vec<_> =
            mazes.iter().map(|maze| baseline::textbook_breaks(maze, 10)).collect();
        let contenders: [Contender<_>; 3] = [
            ("the textbook", &|maze| baseline::textbook_breaks(&mazes[maze], 10)),
            ("keymaze", &|maze| steps(maze, 10)),
            ("keymaze's route", &|maze| {
                exact(keymaze::solve(&level(maze, 10), &Limits::new())).map(|route| route.steps())
            }),
        ];
        let times = race(&expected, &contenders);
        let unbounded =
            race(&[Some(2 * 999)], &[("keymaze", &|maze| steps(maze, 1_000_000_000))])[0];
        row(&[
            format!("{percent}%"),
            format!("{} of {}", expected.iter().flatten().count(), mazes.len()),
            duration(times[0]),
            duration(times[1]),
            ratio(times[0] / times[1]),
            duration(times[2]),
            memory::describe(memory::peak(&mazes[0], 10)),
            memory::describe(memory::peak(&mazes[0], 1000)),
            duration(unbounded),
        ]);
        times[0] / times[1]
    });
    println!("\nGeometric mean: {}.", ratio(geometric_mean(speed_ups)));
}
