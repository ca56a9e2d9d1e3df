//! Advent of Code 2019, day 18: both parts, reading included.
//!
//! A peer is any program that is run as `PROGRAM FILE` and prints the two answers. If it prints a
//! third number, that is its own time in microseconds; otherwise the whole process is timed.

use std::process::Command;

use keymaze::{Level, Limits, Maze, Rules};

use crate::timing::{Contender, duration, geometric_mean, heading, race, ratio, row, time};
use crate::{Options, baseline, exact, shapes};

type Answers = [Option<u64>; 2];

fn both_parts(text: &str) -> Answers {
    let (maze, limits): (Maze, _) = (text.parse().expect("a maze"), Limits::new());
    let split =
        Level::new(maze.clone(), &Rules::new().split_start(true)).expect("a start to split");
    [maze.into(), split].map(|level| exact(keymaze::fewest_steps(&level, &limits)))
}

pub fn run(options: &Options) {
    let generated =
        |seed| shapes::make("vault", 81, 26, seed).split_once('\n').expect("a header").1.to_owned();
    let (source, vaults): (_, Vec<String>) = match &options.vaults[..] {
        [] => ("generated", (1..=20).map(generated).collect()),
        files => {
            ("given", files.iter().map(|file| std::fs::read_to_string(file).expect(file)).collect())
        }
    };
    heading(
        &format!("{} {source} vaults, both parts", vaults.len()),
        &["Solver", "Time", "Against keymaze"],
    );
    let plain =
        |vault: usize| [false, true].map(|split| baseline::key_to_key(&vaults[vault], split));
    let expected: Vec<Answers> = (0..vaults.len()).map(plain).collect();
    let contenders: [Contender<_>; 2] =
        [("keymaze", &|vault| both_parts(&vaults[vault])), ("Dijkstra from key to key", &plain)];
    let times = race(&expected, &contenders);
    let report = |name: &str, seconds: f64| {
        row(&[name.to_owned(), duration(seconds), ratio(seconds / times[0])])
    };
    contenders.iter().zip(&times).for_each(|(contender, &seconds)| report(contender.0, seconds));
    for peer in &options.peers {
        let times: Option<Vec<f64>> = vaults
            .iter()
            .zip(&expected)
            .map(|(vault, expected)| run_peer(peer, vault, expected))
            .collect();
        match times {
            Some(times) => report(peer, geometric_mean(times)),
            None => row(&[peer.clone(), "wrong or crashed".to_owned(), String::new()]),
        }
    }
}

/// The peer's best time of five, if it is right every time.
fn run_peer(peer: &str, vault: &str, expected: &Answers) -> Option<f64> {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, vault).expect("room for a vault");
    (0..5).try_fold(f64::INFINITY, |best, _| {
        let (seconds, output) = time(|| Command::new(peer).arg(file.path()).output().expect(peer));
        let printed = String::from_utf8_lossy(&output.stdout);
        let numbers: Vec<f64> =
            printed.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let is_right =
            [0, 1].map(|part| numbers.get(part).map(|&number| number as u64)) == *expected;
        is_right
            .then(|| best.min(numbers.get(2).map_or(seconds, |microseconds| microseconds / 1e6)))
    })
}
