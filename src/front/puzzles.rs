//! The published puzzles: their statements, and what they make of a route.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use crate::base::Budget;
pub use crate::game::{Quantity, Question};
pub use crate::read::puzzle::statement::*;
pub use crate::read::puzzle::table::STATEMENTS;
use crate::solve::puzzle::items_in_reach;
pub use crate::solve::puzzle::{number, remark};
use crate::solve::with_least_breaks;
use crate::{Answer, Error, Level, Limit, Limits, Puzzle, Reader, Replay, Route, verify};

pub fn statement(puzzle: Puzzle) -> &'static Statement {
    puzzle.statement()
}

/// The puzzles whose input this could be, if a reader with no legend or puzzle has refused it.
pub fn fitting(reader: &Reader, bytes: &[u8]) -> Vec<Puzzle> {
    // Larger than any sample, and small enough to read once for each puzzle.
    const MOST_BYTES: usize = 1 << 16;
    if !reader.has_default_legend() || bytes.len() > MOST_BYTES || Reader::new().read(bytes).is_ok()
    {
        return Vec::new();
    }
    let text = crate::decode(bytes);
    let warnings = |puzzle: Puzzle| -> Option<usize> {
        let read = |case: &str| Reader::new().puzzle(puzzle).read(case.as_bytes()).ok();
        puzzle.cases(&text).ok()?.into_iter().map(|case| Some(read(case)?.warnings().len())).sum()
    };
    // Another puzzle can often make something of the input, by skipping parts of it.
    let fits: Vec<_> =
        STATEMENTS.iter().filter_map(|it| Some((it.puzzle, warnings(it.puzzle)?))).collect();
    let fewest = fits.iter().map(|fit| fit.1).min();
    fits.into_iter().filter(|fit| Some(fit.1) == fewest).map(|fit| fit.0).collect()
}

/// One case, from its cells in the puzzle's symbols. It has no deadline.
pub fn level(
    puzzle: &Statement,
    size: [usize; 2],
    symbols: &str,
    breaks: u64,
    held: &str,
) -> Result<Level, Error> {
    static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| {
        STATEMENTS.iter().map(|entry| Reader::new().puzzle(entry.puzzle)).collect()
    });
    let index = STATEMENTS.iter().position(|entry| entry.puzzle == puzzle.puzzle).unwrap_or(0);
    let mut level = READERS[index].read_symbols(size, symbols, held)?;
    if !level.minimises_breaks {
        level.breaks = breaks;
    }
    Ok(level)
}

/// The level with its number of breaks found, if the fewest are sought.
pub fn settled(level: Level, limits: &Limits) -> Result<Level, Limit> {
    if level.minimises_breaks {
        Ok(with_least_breaks(&level, &mut Budget::new(limits))?)
    } else {
        Ok(level)
    }
}

/// How the level's answer is counted and written.
pub fn question(level: &Level) -> Question {
    level.question.unwrap_or_default()
}

/// What is told of a level besides its route.
#[derive(Clone, Default, Serialize)]
pub struct Figures {
    /// Only where the fewest are sought, and then null unless there is a route.
    #[serde(skip_serializing_if = "Option::is_none")]
    breaks: Option<Option<u64>>,
    /// Only with a puzzle: a number or a sentence, or null if it is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Value>,
    /// The puzzle asks for no route, so it is solved without one.
    #[serde(skip)]
    pub needs_no_route: bool,
}

impl Figures {
    pub fn new(level: &Level, answer: &Answer<Route>) -> Self {
        let needs_no_route = !level.asks_for_a_route();
        match answer {
            _ if needs_no_route => {
                Self { needs_no_route, ..Self::of(level, None, Some(items_in_reach(level))) }
            }
            Answer::Solved(route) if level.minimises_breaks => {
                Self::of_win(level, &verify(level, route))
            }
            Answer::Solved(route) => {
                Self::of(level, None, question(level).number(route.steps(), 0))
            }
            Answer::Unsolvable => Self::of(level, None, None),
            Answer::Unknown(_) => {
                Self { answer: level.question.map(|_| Value::Null), ..Self::of(level, None, None) }
            }
        }
    }

    pub fn of_win(level: &Level, replay: &Replay) -> Self {
        Self::of(level, Some(replay.breaks), question(level).number(replay.steps, replay.breaks))
    }

    pub fn of_error(puzzle: Option<Puzzle>) -> Self {
        Self { answer: puzzle.map(|_| Value::Null), ..Self::default() }
    }

    fn of(level: &Level, breaks: Option<u64>, number: Option<u64>) -> Self {
        let as_json = |line: String| line.parse::<i64>().map_or(Value::from(line), Value::from);
        let answer = level.question.map(|question| as_json(question.write(number)));
        Self { breaks: level.minimises_breaks.then_some(breaks), answer, needs_no_route: false }
    }

    /// The puzzle's line of output, if there is a puzzle and its answer is known.
    pub fn line(&self) -> Option<String> {
        let answer = self.answer.as_ref().filter(|answer| !answer.is_null())?;
        Some(answer.as_str().map_or_else(|| answer.to_string(), str::to_owned))
    }
}
