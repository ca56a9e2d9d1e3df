//! Timing contenders side by side, and printing the tables.

use std::hint::black_box;
use std::time::Instant;

/// A contender's name, and how it answers the maze with a given index.
pub type Contender<'a, T> = (&'a str, &'a dyn Fn(usize) -> T);

/// Each contender's seconds for a maze: the geometric mean over the mazes of its median time.
///
/// A pass runs one contender over all the mazes, so that none is solved twice in a row and
/// learnt by the branch predictor. The contenders take turns. Every answer is checked.
pub fn race<T: PartialEq + std::fmt::Debug>(
    expected: &[T],
    contenders: &[Contender<T>],
) -> Vec<f64> {
    const SECONDS_EACH: f64 = 0.3;
    let mut samples = vec![vec![Vec::new(); expected.len()]; contenders.len()];
    let mut spent = vec![0.0; contenders.len()];
    for turn in 1..=5 {
        for (index, (name, answer)) in contenders.iter().enumerate() {
            while spent[index] < SECONDS_EACH * f64::from(turn) / 5.0 {
                for (maze, expected) in expected.iter().enumerate() {
                    let (seconds, found) = time(|| answer(black_box(maze)));
                    assert_eq!(&found, expected, "{name} is wrong on maze {maze}");
                    samples[index][maze].push(seconds);
                    spent[index] += seconds;
                }
            }
        }
    }
    samples.into_iter().map(|mazes| geometric_mean(mazes.into_iter().map(median))).collect()
}

/// Works out each maze's expected answer, untimed, on a thread of its own.
pub fn in_parallel<T: Send>(mazes: &[String], answer: impl Fn(&str) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = mazes.iter().map(|maze| scope.spawn(|| answer(maze))).collect();
        threads.into_iter().map(|thread| thread.join().expect("an answer")).collect()
    })
}

pub fn time<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(job());
    (start.elapsed().as_secs_f64(), result)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value.ln(), count + 1.0));
    f64::exp(sum / count)
}

fn digits(value: f64) -> String {
    format!("{value:.0$}", usize::from(value < 9.95))
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{} µs", digits(seconds * 1e6)),
        ..1.0 => format!("{} ms", digits(seconds * 1e3)),
        _ => format!("{} s", digits(seconds)),
    }
}

pub fn ratio(ratio: f64) -> String {
    format!("{}×", digits(ratio))
}

/// Begins a Markdown table.
pub fn heading(title: &str, columns: &[&str]) {
    println!(
        "\n### {title}\n\n| {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len() - 1)
    );
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
