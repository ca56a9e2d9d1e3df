//! The options that verbs share, and the [`Reader`] and [`Limits`] that they stand for.
//!
//! A field here is a flag of the command, through clap, and a keyword elsewhere, through serde.

use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer};

use crate::maze::offset_of_name;
use crate::read::decode_toml;
use crate::{
    Condition, Error, Goal, Legend, Limits, Place, Position, Puzzle, Questions, Reader, Rules,
    Tricks,
};

/// By which rules a maze is played.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct RuleOptions {
    /// When play ends: exit, keys, keys-and-exit, or none to leave it to --win [default: exit]
    #[cfg_attr(feature = "cli", arg(long, value_parser = named::<Goal>))]
    #[serde(deserialize_with = "from_name")]
    pub goal: Option<Goal>,

    /// What must hold as well for play to end, such as "all coin"
    #[cfg_attr(feature = "cli", arg(long, value_name = "CONDITION"))]
    pub win: Option<String>,

    /// The only start, counted from 0, in place of the maze's own
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW,COLUMN", value_parser = position))]
    pub start: Option<Position>,

    /// An exit, counted from 0, in place of the maze's own; repeat it for several
    #[cfg_attr(feature = "cli", arg(long = "exit", value_name = "ROW,COLUMN"))]
    #[cfg_attr(feature = "cli", arg(value_parser = position))]
    pub exits: Option<Vec<Position>>,

    /// Let up to K steps land on a wall; `fewest` finds the least K that wins
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = breaks))]
    #[cfg_attr(feature = "cli", arg(allow_negative_numbers = true))]
    pub breaks: Option<Breaks>,

    /// Kinds of key that are spent on the doors they open, as `a,b` or `all`
    #[cfg_attr(feature = "cli", arg(long, value_name = "KINDS", value_parser = kind))]
    #[cfg_attr(feature = "cli", arg(value_delimiter = ','))]
    pub consumable: Option<Vec<String>>,

    /// Keys held at the start, as `a,b`; repeat a consumable kind to hold several
    #[cfg_attr(feature = "cli", arg(long, value_name = "KINDS", value_parser = kind))]
    #[cfg_attr(feature = "cli", arg(value_delimiter = ','))]
    pub hold: Vec<String>,

    /// Wall up the start and its four neighbours, and put a walker on each diagonal
    #[cfg_attr(feature = "cli", arg(long))]
    pub split_start: bool,

    /// Read a published puzzle's input, such as boj-2206; `keymaze puzzles` lists them
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", value_parser = named::<Puzzle>))]
    #[serde(deserialize_with = "from_name")]
    pub puzzle: Option<Puzzle>,

    /// Tricks are: possible, but no win rests on them; expected; or none [default: possible]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HOW", value_parser = named::<Tricks>))]
    #[serde(deserialize_with = "from_name")]
    pub tricks: Option<Tricks>,

    /// Some level may be a room graph, which brings names of its own.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub has_graphs: bool,
}

/// What a check is to find out besides its verdict.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct QuestionOptions {
    /// Report each distinct trap, and not only the nearest
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_traps: bool,

    /// Count the floor out of reach, the steps back, the spare keys and the traps
    #[cfg_attr(feature = "cli", arg(long))]
    pub measure: bool,

    /// Find the least that a player can hold on reaching this room, or the cell ROW,COLUMN
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACE"))]
    pub at: Option<String>,

    /// Fail a level that cannot be won within N steps
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub within: Option<u64>,
}

impl QuestionOptions {
    pub fn questions(&self) -> Questions {
        let Self { all_traps, measure, at, within } = self.clone();
        Questions { measures: measure, all_traps, at, within }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "expected a whole number, 0 or more, or `fewest`")]
pub enum Breaks {
    Fewest,
    #[serde(untagged)]
    UpTo(u64),
}

impl RuleOptions {
    /// An error's place points into the text of `win`.
    pub fn reader(&self, legend: Option<Legend>) -> Result<Reader, Error> {
        let mut rules = Rules::new()
            .split_start(self.split_start)
            .hold(&self.hold)
            .tricks(self.tricks.unwrap_or_default());
        rules = self.goal.into_iter().fold(rules, Rules::goal);
        let win: Option<Condition> = self.win.as_deref().map(str::parse).transpose()?;
        rules = win.clone().into_iter().fold(rules, Rules::win);
        rules = self.start.into_iter().fold(rules, Rules::start);
        rules = self.exits.clone().into_iter().fold(rules, Rules::exits);
        rules = match self.breaks {
            Some(Breaks::UpTo(breaks)) => rules.breaks(breaks),
            Some(Breaks::Fewest) => rules.fewest_breaks(),
            None => rules,
        };
        rules = match &self.consumable {
            Some(kinds) if kinds.iter().any(|kind| kind == "all") => rules.all_consumable(),
            kinds => kinds.iter().fold(rules, Rules::consumable),
        };
        let reader = self.puzzle.into_iter().fold(Reader::new().rules(rules), Reader::puzzle);
        let reader = legend.into_iter().fold(reader, Reader::legend);
        // An editor's maps can supply names of their own, so each is checked as it is read.
        let reads_maps = reader.reads()[1] || self.has_graphs;
        let in_win = win.iter().filter(|_| !reads_maps).flat_map(Condition::names);
        let in_win = in_win.map(|name| ("win", name));
        let consumable = self.consumable.iter().flatten().filter(|kind| *kind != "all");
        let kinds = consumable.map(|kind| ("consumable", kind));
        let kinds = kinds.chain(self.hold.iter().map(|kind| ("hold", kind))).chain(in_win);
        let reader = reader.for_a_run(kinds.map(|(option, name)| (option, name.as_str())));
        match self.win.as_deref().filter(|_| !reads_maps).zip(reader.fault_in_win()) {
            Some((win, (name, error))) => {
                Err(error.with_place(Place::in_text(win, offset_of_name(win, name))))
            }
            None => Ok(reader),
        }
    }

    /// Refuses a puzzle that has no goal, for the verbs that are about winning and losing.
    pub fn require_a_goal(&self) -> Result<(), Error> {
        match self.puzzle.filter(|puzzle| puzzle.statement().starts_outside) {
            Some(puzzle) => Err(Error::new(format!("{puzzle} cannot be won or lost"))
                .with_help("it asks what is in reach: solve it, or draw it plainly")),
            None => Ok(()),
        }
    }
}

/// Parses a legend's file. An error comes with the text that its place points into.
pub fn parse_legend(bytes: &[u8]) -> Result<Legend, (Error, String)> {
    let text = decode_toml(bytes);
    text.parse().map_err(|error| (error, text.into_owned()))
}

/// Bounds on the search.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "cli", command(next_help_heading = "Limits"))]
pub struct LimitOptions {
    /// Search memory for all threads together, such as 512M [default: 4G]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_parser = size))]
    pub max_memory: Option<u64>,

    /// Time for each maze [default: none]
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", value_parser = seconds))]
    #[cfg_attr(feature = "cli", arg(allow_negative_numbers = true))]
    #[serde(deserialize_with = "from_seconds")]
    pub timeout: Option<Duration>,

    /// The most threads to use [default: every core]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = thread_count))]
    #[cfg_attr(feature = "cli", arg(allow_negative_numbers = true))]
    pub threads: Option<NonZeroUsize>,

    /// Say on standard error which engines ran, their work, and why each stopped
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(skip)]
    pub verbose: bool,
}

impl LimitOptions {
    /// Make these once for a batch: searches share their memory only if they share the limits.
    pub fn limits(&self) -> Limits {
        let limits = self.max_memory.into_iter().fold(Limits::new(), Limits::max_memory);
        self.timeout.into_iter().fold(limits, Limits::timeout)
    }
}

/// Limits whose searches ask every so often, on their own threads, whether they are cancelled.
pub fn cancel_when(limits: Limits, ask: fn() -> bool) -> Limits {
    limits.cancel_when(ask)
}

/// More threads than cores would only eat into each maze's time.
pub fn threads(most: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().ok();
    cores.into_iter().chain(most).min().map_or(1, NonZeroUsize::get)
}

/// Parses one of the library's names, with its list of choices on failure.
pub fn named<T: FromStr<Err = Error>>(name: &str) -> Result<T, String> {
    name.parse().map_err(|error: Error| error.help().unwrap_or(error.message()).to_owned())
}

/// The same for serde, whose errors are plain text: the choices are on a second line.
fn from_name<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    name: D,
) -> Result<Option<T>, D::Error> {
    let parsed = Option::<String>::deserialize(name)?.map(|name| name.parse()).transpose();
    parsed.map_err(|error: Error| {
        serde::de::Error::custom(format!("{error}\n{}", error.help().unwrap_or_default()))
    })
}

fn from_seconds<'de, D: Deserializer<'de>>(seconds: D) -> Result<Option<Duration>, D::Error> {
    let seconds = Option::<f64>::deserialize(seconds)?;
    Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()))
}

pub fn kind(name: &str) -> Result<String, &'static str> {
    let name = name.trim();
    if name.is_empty() { Err("expected kinds of key, such as `a,b`") } else { Ok(name.to_owned()) }
}

pub fn position(text: &str) -> Result<Position, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pair = text.split_once(',').and_then(|(row, column)| number(row).zip(number(column)));
    pair.map(Into::into).ok_or("expected a row and a column, counted from 0, such as 2,5")
}

/// A count too large to hold is as good as endless.
pub fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err("expected a whole number, 0 or more"),
    })
}

pub fn breaks(text: &str) -> Result<Breaks, &'static str> {
    match text {
        "fewest" => Ok(Breaks::Fewest),
        _ => {
            count(text).map(Breaks::UpTo).or(Err("expected a whole number, 0 or more, or `fewest`"))
        }
    }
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

/// A number of bytes.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.trim_end().to_ascii_uppercase();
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

    #[test]
    fn a_legend_is_toml_however_it_was_saved() {
        let clean = "inherit = true\n[tiles]\n'%' = 'wall'\n";
        let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut files: Vec<Vec<u8>> = vec![utf16(format!("\u{feff}{clean}"))];
        files.push([b"# caf\xe9\n", clean.as_bytes()].concat());
        for odd in ["\u{85}", "\u{2028}", "\u{2029}"] {
            files.push(format!("\u{feff}# one{odd}comment\r\n{clean}").into());
        }
        for end in ["\r", "\r\r\n", "\u{85}", "\u{2028}"] {
            files.push(format!("# a comment\n{clean}").replace('\n', end).into());
        }
        for file in files {
            assert_eq!(parse_legend(&file), Ok(clean.parse().unwrap()), "{file:?}");
        }
    }

    #[test]
    fn a_legend_that_needs_another_encoding_is_refused() {
        let files: [&[u8]; 4] = [
            b"[tiles]\n'\xe9' = 'wall'",
            b"[tiles]\nk = [{ key = 'cl\xe9' }]",
            b"[tiles]\n\xe9 = 'wall'",
            b"\n[\0t\0",
        ];
        for file in files {
            let error = parse_legend(file).unwrap_err().0;
            assert!(error.help().unwrap().contains("UTF-8"), "{error}");
            assert_eq!(error.place().unwrap().line, 2);
        }
    }

    #[test]
    fn a_fault_in_a_legend_is_on_its_own_line() {
        for file in ["# a\u{2028}b\r\ngoal = 1\r\n", "# a\rgoal = 1\r"] {
            let (error, text) = parse_legend(file.as_bytes()).unwrap_err();
            assert_eq!(text.lines().nth(error.place().unwrap().line - 1), Some("goal = 1"));
        }
    }
}
