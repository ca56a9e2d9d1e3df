//! The puzzles. A new one is an entry here and a name in [`Puzzle`].
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

use super::Puzzle;
use super::statement::role::*;
use super::statement::{Allowance, Breaks, Cases, Guarantee::*, Layout, Statement};
use crate::game::{Quantity, Question};
use crate::maze::LETTERS;

const ONE_IS_WALL: &[(u8, char)] = &[(FLOOR, '0'), (WALL, '1')];
const ONE_IS_FLOOR: &[(u8, char)] = &[(FLOOR, '1'), (WALL, '0')];

/// What an entry leaves unsaid.
const USUAL: Statement = Statement {
    puzzle: Puzzle::Boj1194,
    name: "",
    title: "",
    layout: Layout::HeightFirst,
    cases: Cases::One,
    symbols: ONE_IS_WALL,
    keys: "",
    has_default_legend: false,
    breaks: Breaks::Fixed(0),
    has_deadline: false,
    starts_outside: false,
    question: Question::number_of(Quantity::Steps),
    sides: 1..=100,
    area: 1..=usize::MAX,
    exits: 0..=0,
    items: 0..=0,
    guarantees: &[],
    samples: &[],
    seconds: 2,
    megabytes: None,
    allowance: Allowance::Baekjoon,
};

pub static STATEMENTS: &[Statement] = &[
    Statement {
        puzzle: Puzzle::Boj1194,
        name: "boj-1194",
        title: "달이 차오른다, 가자.",
        symbols: &[(FLOOR, '.'), (WALL, '#'), (START, '0'), (EXIT, '1')],
        keys: "abcdef",
        has_default_legend: true,
        sides: 1..=50,
        exits: 1..=usize::MAX,
        samples: &[[1, 7], [5, 5], [7, 8], [3, 4], [3, 5], [4, 5], [1, 11], [3, 6]],
        megabytes: Some(128),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj1261,
        name: "boj-1261",
        title: "알고스팟",
        layout: Layout::WidthFirst,
        breaks: Breaks::Fewest,
        question: Question::number_of(Quantity::Breaks),
        samples: &[[3, 3], [2, 4], [6, 6]],
        seconds: 1,
        megabytes: Some(128),
        allowance: Allowance::MemoryOnly,
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj2178,
        name: "boj-2178",
        title: "미로 탐색",
        symbols: ONE_IS_FLOOR,
        question: Question::number_of(Quantity::Cells),
        sides: 2..=100,
        guarantees: &[Solvable],
        samples: &[[4, 6], [2, 25]],
        seconds: 1,
        megabytes: Some(192),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj2206,
        name: "boj-2206",
        title: "벽 부수고 이동하기",
        breaks: Breaks::Fixed(1),
        question: Question::number_of(Quantity::Cells),
        sides: 1..=1000,
        samples: &[[6, 4], [4, 4]],
        megabytes: Some(192),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj2665,
        name: "boj-2665",
        title: "미로만들기",
        layout: Layout::Square,
        symbols: ONE_IS_FLOOR,
        breaks: Breaks::Fewest,
        question: Question::number_of(Quantity::Breaks),
        sides: 1..=50,
        samples: &[[8, 8]],
        seconds: 1,
        megabytes: Some(128),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj4991,
        name: "boj-4991",
        title: "로봇 청소기",
        layout: Layout::WidthFirst,
        cases: Cases::UntilZeros,
        symbols: &[(FLOOR, '.'), (WALL, 'x'), (START, 'o'), (ITEM, '*')],
        sides: 1..=20,
        items: 1..=10,
        samples: &[[5, 7], [13, 15], [10, 10]],
        seconds: 1,
        megabytes: Some(256),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj9328,
        name: "boj-9328",
        title: "열쇠",
        cases: Cases::Counted,
        symbols: &[(FLOOR, '.'), (WALL, '*'), (ITEM, '$')],
        keys: LETTERS,
        starts_outside: true,
        question: Question::number_of(Quantity::ItemsInReach),
        sides: 2..=100,
        items: 0..=usize::MAX,
        samples: &[[5, 17], [5, 11], [7, 7]],
        seconds: 1,
        megabytes: Some(256),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj14442,
        name: "boj-14442",
        title: "벽 부수고 이동하기 2",
        breaks: Breaks::Given(10),
        question: Question::number_of(Quantity::Cells),
        sides: 1..=1000,
        samples: &[[6, 4], [4, 4]],
        megabytes: Some(512),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Boj17244,
        name: "boj-17244",
        title: "아맞다우산",
        layout: Layout::WidthFirst,
        symbols: &[(FLOOR, '.'), (WALL, '#'), (START, 'S'), (EXIT, 'E'), (ITEM, 'X')],
        sides: 3..=50,
        exits: 1..=1,
        items: 0..=5,
        guarantees: &[Solvable, Walled],
        samples: &[[6, 7]],
        seconds: 1,
        megabytes: Some(256),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Leetcode864,
        name: "leetcode-864",
        title: "Shortest Path to Get All Keys",
        layout: Layout::Json,
        symbols: &[(FLOOR, '.'), (WALL, '#'), (START, '@')],
        keys: "abcdef",
        has_default_legend: true,
        sides: 1..=30,
        guarantees: &[DistinctKeys, NoSpareKeys],
        samples: &[[3, 5], [1, 3]],
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Leetcode1293,
        name: "leetcode-1293",
        title: "Shortest Path in a Grid with Obstacles Elimination",
        layout: Layout::Json,
        breaks: Breaks::Given(40 * 40),
        sides: 1..=40,
        samples: &[[5, 3], [3, 3]],
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Leetcode2290,
        name: "leetcode-2290",
        title: "Minimum Obstacle Removal to Reach Corner",
        layout: Layout::Json,
        breaks: Breaks::Fewest,
        question: Question::number_of(Quantity::Breaks),
        sides: 1..=100_000,
        area: 2..=100_000,
        samples: &[[3, 3], [3, 5]],
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Aoc2019Day18,
        name: "aoc-2019-18",
        title: "Many-Worlds Interpretation",
        layout: Layout::Bare,
        symbols: &[(FLOOR, '.'), (WALL, '#'), (START, '@')],
        keys: LETTERS,
        has_default_legend: true,
        sides: 3..=81,
        guarantees: &[Solvable, Walled, DistinctKeys],
        samples: &[[3, 9], [5, 24], [9, 17], [6, 24]],
        seconds: 15,
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Hdu1429,
        name: "hdu-1429",
        title: "胜利大逃亡(续)",
        cases: Cases::UntilEnd,
        symbols: &[(FLOOR, '.'), (WALL, '*'), (START, '@'), (EXIT, '^')],
        keys: "abcdefghij",
        has_deadline: true,
        sides: 2..=20,
        exits: 1..=1,
        samples: &[[4, 5]],
        megabytes: Some(32),
        allowance: Allowance::Hdu,
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Hdu1885,
        name: "hdu-1885",
        title: "Key Task",
        cases: Cases::UntilZeros,
        symbols: &[(FLOOR, '.'), (WALL, '#'), (START, '*'), (EXIT, 'X')],
        keys: "byrg",
        question: Question {
            wording: ["Escape possible in ", " steps."],
            no_way: "The poor student is trapped!",
            ..Question::number_of(Quantity::Steps)
        },
        exits: 0..=usize::MAX,
        samples: &[[1, 10], [1, 3], [3, 20]],
        // As on Baekjoon, where it is problem 3439.
        seconds: 1,
        megabytes: Some(128),
        ..USUAL
    },
    Statement {
        puzzle: Puzzle::Abc420D,
        name: "abc420-d",
        title: "Toggle Maze",
        symbols: &[
            (FLOOR, '.'),
            (WALL, '#'),
            (START, 'S'),
            (EXIT, 'G'),
            (SWITCH, '?'),
            (OPEN_GATE, 'o'),
            (SHUT_GATE, 'x'),
        ],
        sides: 1..=500,
        exits: 1..=1,
        samples: &[[2, 4], [1, 5], [5, 5]],
        megabytes: Some(1024),
        allowance: Allowance::None,
        ..USUAL
    },
];
