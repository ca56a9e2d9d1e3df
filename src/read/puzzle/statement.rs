//! A puzzle's statement as data. The reader, the judge and the test suites all follow from it.
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

use std::fmt;
use std::ops::RangeInclusive;

use super::Puzzle;
use crate::Legend;
use crate::game::{Quantity, Question};

/// The parts that a cell can play. Each is also its character in the judge's own drawings, where
/// keys run from `a` and their doors from `A`.
pub mod role {
    pub const FLOOR: u8 = b'.';
    pub const WALL: u8 = b'#';
    pub const START: u8 = b'0';
    pub const EXIT: u8 = b'1';
    /// To be collected.
    pub const ITEM: u8 = b'$';
    /// Opens every shut gate, and shuts every open one.
    pub const SWITCH: u8 = b'?';
    pub const OPEN_GATE: u8 = b'-';
    pub const SHUT_GATE: u8 = b'+';
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    pub puzzle: Puzzle,
    pub name: &'static str,
    pub title: &'static str,

    pub layout: Layout,
    pub cases: Cases,
    /// Each [`role`] and how it is written.
    pub symbols: &'static [(u8, char)],
    /// The letters of the keys. Their capitals are the doors.
    pub keys: &'static str,
    /// It is read just as if no puzzle were named.
    pub has_default_legend: bool,
    pub breaks: Breaks,
    /// A third figure in the header is the question's deadline.
    pub has_deadline: bool,
    /// The walker starts outside and may go round. A line after the rows has the keys in hand.
    pub starts_outside: bool,
    pub question: Question,

    // The rest binds only the judge and its tests.
    pub sides: RangeInclusive<usize>,
    pub area: RangeInclusive<usize>,
    pub exits: RangeInclusive<usize>,
    pub items: RangeInclusive<usize>,
    pub guarantees: &'static [Guarantee],
    /// The rows and columns of the published samples.
    pub samples: &'static [[usize; 2]],
    pub seconds: u64,
    pub megabytes: Option<u64>,
    pub allowance: Allowance,
}

/// How one maze is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Rows and columns, then the rows.
    HeightFirst,
    WidthFirst,
    /// One side, then the rows.
    Square,
    /// The rows alone.
    Bare,
    /// An array of strings, or of arrays if the symbols are digits.
    Json,
}

/// How many mazes one input holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cases {
    One,
    /// As many as the first line says.
    Counted,
    /// Up to the header `0 0`.
    UntilZeros,
    UntilEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breaks {
    Fixed(usize),
    /// By the input: in the header, or after a JSON grid. The judge goes up to this many.
    Given(usize),
    Fewest,
}

/// What a statement lets a program rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guarantee {
    Solvable,
    /// The border is all wall, but for the exit.
    Walled,
    /// The keys are the first letters, once each, and each has at most one door.
    DistinctKeys,
    /// Each key has its door.
    NoSpareKeys,
}

/// What the site adds to the limits for slower languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Allowance {
    /// Baekjoon's. It also stands in where a site publishes no limits.
    Baekjoon,
    /// Baekjoon's, on a problem that is marked as giving no more time.
    MemoryOnly,
    /// Twice as much of both for Java.
    Hdu,
    None,
}

impl Statement {
    pub fn has(&self, role: u8) -> bool {
        self.symbols.iter().any(|symbol| symbol.0 == role)
    }

    /// The way runs from top left to bottom right.
    pub fn is_corner_to_corner(&self) -> bool {
        !self.has(role::START) && !self.starts_outside
    }

    /// Whether a number follows the size in the header.
    pub fn has_third_figure(&self) -> bool {
        self.has_deadline || matches!(self.breaks, Breaks::Given(_)) && self.layout != Layout::Json
    }

    /// The symbols in words, as a hint.
    pub(in crate::read) fn describe_symbols(&self) -> String {
        let describe = |&(role, symbol): &(u8, char)| format!("`{symbol}` is {}", meaning(role).0);
        let mut parts: Vec<String> = self.symbols.iter().map(describe).collect();
        if !self.keys.is_empty() {
            parts.push(format!(
                "`{}` are keys to the doors `{}`",
                self.keys,
                self.keys.to_uppercase()
            ));
        }
        let last = parts.pop().unwrap_or_default();
        format!("in this puzzle, {} and {last}", parts.join(", "))
    }

    pub(in crate::read) fn legend(&'static self) -> Legend {
        if self.has_default_legend {
            return Legend::default();
        }
        let mut toml = String::new();
        if self.has(role::ITEM) && !self.starts_outside {
            toml += &format!("win = 'all {}'\n", Quantity::ITEM_KIND);
        }
        toml += "[tiles]\n";
        for &(role, symbol) in self.symbols {
            toml += &format!("'{symbol}' = {}\n", meaning(role).1);
        }
        for key in self.keys.chars() {
            let door = key.to_ascii_uppercase();
            toml += &format!("{key} = {{ key = '{key}' }}\n{door} = {{ door = '{key}' }}\n");
        }
        toml.parse::<Legend>().expect("the puzzles' legends are tested").of_puzzle(self)
    }
}

/// In words, and as a legend has it.
fn meaning(role: u8) -> (&'static str, &'static str) {
    match role {
        role::WALL => ("wall", "'wall'"),
        role::START => ("the start", "'start'"),
        role::EXIT => ("an exit", "'exit'"),
        role::ITEM => ("an item", "{ key = 'item' }"),
        role::SWITCH => ("a switch", "{ toggle = 'switch' }"),
        role::OPEN_GATE => ("an open door", "{ gate = 'not switch' }"),
        role::SHUT_GATE => ("a shut door", "{ gate = 'switch' }"),
        _ => ("floor", "'floor'"),
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
