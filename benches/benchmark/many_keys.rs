//! Too many keys for the textbook. No baseline can check these answers, so routes are replayed.

use std::time::Duration;

use keymaze::{Answer, Level, Limits, ReplayVerdict};

use crate::timing::{duration, heading, median, race, row, time};
use crate::{Options, baseline, memory, shapes};

/// The textbook's seconds for one 1000×1000 six-key `hall`: the time to beat.
pub fn yardstick() -> f64 {
    let mazes = [1, 2, 3].map(|seed| shapes::make("hall", 1000, 6, seed));
    let expected = mazes.each_ref().map(|maze| crate::steps(maze));
    race(&expected, &[("the textbook", &|maze| baseline::textbook(&mazes[maze]).0)])[0]
}

/// Seconds from text to route, unless a limit was reached.
fn seconds(text: &str, limits: &Limits) -> Option<f64> {
    let (seconds, (answer, level)) = time(|| {
        let level: Level = text.parse().expect("a maze");
        (keymaze::solve(&level, limits), level)
    });
    assert_ne!(answer, Answer::Unsolvable);
    assert_eq!(keymaze::verify(&level, &answer.solved()?).verdict, ReplayVerdict::Ok);
    Some(seconds)
}

pub fn at_26(options: &Options) {
    heading(
        "81×81, many keys, 30 mazes each",
        &["Family", "Keys", "Median", "Slowest", "Its memory"],
    );
    let limits = Limits::new().max_memory(1 << 30);
    let rows = [("hall", 26), ("maze", 26), ("braid", 26), ("rooms", 26), ("confetti", 14)];
    for (shape, keys) in rows.into_iter().filter(|row| options.wants(row.0)) {
        let mazes: Vec<String> = (1..=30).map(|seed| shapes::make(shape, 81, keys, seed)).collect();
        let times: Vec<f64> =
            mazes.iter().map(|maze| seconds(maze, &limits).expect("within 1 GiB")).collect();
        let slowest = (0..times.len()).max_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap_or(0);
        let (worst, peak) = (duration(times[slowest]), memory::peak(&mazes[slowest], 0));
        row(&[
            format!("`{shape}`"),
            keys.to_string(),
            duration(median(times)),
            worst,
            memory::describe(peak),
        ]);
    }
    println!("\nThe textbook takes {} for a 1000×1000 six-key `hall`.", duration(yardstick()));
}

pub fn reach(options: &Options) {
    let cases = [(81, 18), (81, 22), (81, 26), (301, 26), (1001, 26)];
    let names = cases.map(|(side, keys)| format!("{side}×{side}, {keys} keys"));
    let columns: Vec<&str> =
        ["Family"].into_iter().chain(names.iter().map(String::as_str)).collect();
    heading("Mazes of 5 solved within 1 GiB and 3 s, and the slowest of those", &columns);
    let limits = Limits::new().max_memory(1 << 30).timeout(Duration::from_secs(3));
    for shape in shapes::FAMILIES.into_iter().chain(["vault"]).filter(|shape| options.wants(shape))
    {
        let cell = |(side, keys)| {
            let times: Vec<f64> = (1..=5)
                .filter_map(|seed| seconds(&shapes::make(shape, side, keys, seed), &limits))
                .collect();
            let slowest = times.iter().copied().reduce(f64::max);
            slowest
                .map_or("0".to_owned(), |slowest| format!("{}, {}", times.len(), duration(slowest)))
        };
        row(&[vec![format!("`{shape}`")], cases.map(cell).to_vec()].concat());
    }
}
