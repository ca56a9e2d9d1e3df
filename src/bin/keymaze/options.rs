//! The groups of options that verbs share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use keymaze::{Goal, Legend, Limits, Puzzle, Reader, Rules};

use crate::output::Stop;
use crate::source::Source;

/// How a maze is read, and by which rules it is played.
#[derive(Args, Default)]
#[command(next_help_heading = "Rules and input", about = None, long_about = None)]
pub struct ReadOptions {
    /// When play ends: exit, keys or keys-and-exit [default: exit]
    #[arg(long, value_parser = named::<Goal>)]
    pub goal: Option<Goal>,

    /// Let up to K steps land on a wall
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = count)]
    breaks: Option<u64>,

    /// Kinds of key that are spent on the doors they open, as `a,b` or `all`
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind)]
    consumable: Vec<String>,

    /// Keys held at the start, as `a,b`; repeat a consumable kind to hold several
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kind)]
    hold: Vec<String>,

    /// Wall up the start and its four neighbours, and put a walker on each diagonal
    #[arg(long)]
    split_start: bool,

    /// What the symbols mean: a TOML file, or `arrows` for < ^ > v as one-way tiles
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,

    /// Read another puzzle's input: boj-2206, boj-14442 or leetcode-1293
    #[arg(long, value_name = "NAME", value_parser = named::<Puzzle>, conflicts_with = "legend")]
    pub puzzle: Option<Puzzle>,
}

impl ReadOptions {
    /// What is printed for a route of that many steps.
    pub fn answer(&self, steps: u64) -> u64 {
        self.puzzle.map_or(steps, |puzzle| puzzle.answer(steps))
    }

    /// Loads the legend, if there is one.
    pub fn reader(&self) -> Result<Reader, Stop> {
        let mut rules = Rules::new().split_start(self.split_start).hold(&self.hold);
        rules = self.goal.into_iter().fold(rules, Rules::goal);
        rules = self.breaks.into_iter().fold(rules, Rules::breaks);
        if self.consumable.iter().any(|kind| kind == "all") {
            rules = rules.all_consumable();
        } else if !self.consumable.is_empty() {
            rules = rules.consumable(&self.consumable);
        }
        let reader = self.puzzle.into_iter().fold(Reader::new().rules(rules), Reader::puzzle);
        Ok(match &self.legend {
            Some(path) => reader.legend(legend(path)?),
            None => reader,
        })
    }
}

fn legend(path: &Path) -> Result<Legend, Stop> {
    if path.as_os_str() == "arrows" {
        return Ok(Legend::arrows());
    }
    let source = Source::load(path);
    source.parse().map_err(|error| match source.content {
        Ok(_) => source.stop(&error),
        Err(_) => source.stop(&error.help("--legend takes a TOML file, or the word `arrows`")),
    })
}

/// Bounds on the search.
#[derive(Args, Default)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct LimitOptions {
    /// Search memory for all threads together, such as 512M [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,

    /// Time for each maze [default: none]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    timeout: Option<Duration>,

    /// The most threads to use [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
}

impl LimitOptions {
    /// Make these once: searches share their memory only if they share the limits.
    pub fn limits(&self) -> Limits {
        let limits = self.max_memory.into_iter().fold(Limits::new(), Limits::max_memory);
        self.timeout.into_iter().fold(limits, Limits::timeout)
    }

    pub fn threads(&self) -> usize {
        threads(self.threads)
    }
}

/// More threads than cores would only eat into each maze's time.
pub fn threads(most: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().ok();
    cores.into_iter().chain(most).min().map_or(1, NonZeroUsize::get)
}

/// Parses one of the library's names, with its list of choices on failure.
pub fn named<T: FromStr<Err = keymaze::Error>>(name: &str) -> Result<T, String> {
    name.parse().map_err(|error: keymaze::Error| error.help().unwrap_or(error.message()).to_owned())
}

fn kind(name: &str) -> Result<String, &'static str> {
    let name = name.trim();
    if name.is_empty() { Err("expected kinds of key, such as `a,b`") } else { Ok(name.to_owned()) }
}

/// A count too large to hold is as good as endless.
fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().or_else(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err("expected a whole number, 0 or more"),
    })
}

pub fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let seconds = seconds.filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes = power.zip(number.trim().parse::<f64>().ok());
    let bytes = bytes.map(|(power, number)| number * (1u64 << (10 * power)) as f64);
    let bytes = bytes.filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size, such as 512M or 4G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_1024() {
        for (text, bytes) in [("512M", 512 << 20), ("1.5gib", 3 << 29), ("2 KB", 2048), ("7", 7)] {
            assert_eq!(size(text), Ok(bytes));
        }
        for text in ["", "M", "0", "-1G", "1X", "1e3", "inf"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
