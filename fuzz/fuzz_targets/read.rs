//! Any bytes are read or refused without a panic, every place lies in the text, and a maze that is
//! read comes out the same from its clean form.
//!
//! ```sh
//! mkdir -p fuzz/corpus/read
//! cargo +nightly fuzz run read fuzz/corpus/read examples -- -max_len=300 -max_total_time=180
//! ```
#![no_main]

use std::sync::LazyLock;

use keymaze::{Legend, Maze, Place, Puzzle, Reader, Route, decode};

static READERS: LazyLock<[Reader; 7]> = LazyLock::new(|| {
    let with = |legend: &str| Reader::new().legend(legend.parse().unwrap());
    [
        Reader::new(),
        Reader::new().puzzle(Puzzle::Boj2206),
        Reader::new().puzzle(Puzzle::Boj14442),
        Reader::new().puzzle(Puzzle::Leetcode1293),
        with(include_str!("../../examples/dungeon.toml")),
        with(include_str!("../../examples/gridworld.toml")),
        with(
            r#"inherit = true
            tiles = { "," = "wall", "[" = "wall", '"' = "floor", "\t" = "floor", "…" = "exit" }"#,
        ),
    ]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let check = |place: Option<Place>| {
        let Place { line, column, .. } = place.expect("a place");
        let line = text.split('\n').nth(line - 1).expect("a line of the text");
        assert!((1..=line.chars().count() + 1).contains(&column));
    };
    for (index, reader) in READERS.iter().enumerate() {
        let _ = reader.is_complete(bytes);
        let reading = match reader.read(bytes) {
            Ok(reading) => reading,
            Err(error) => {
                check(error.place());
                continue;
            }
        };
        let maze = reading.level().maze();
        check(reading.place([maze.rows() - 1, maze.columns() - 1]));
        reading.warnings().iter().for_each(|warning| check(Some(warning.place)));
        if index == 0 {
            let clean = format!("{maze:?}");
            assert_eq!(format!("{:?}", clean.parse::<Maze>().unwrap()), clean);
        }
    }
    for error in [text.parse::<Legend>().err(), text.parse::<Route>().err()].into_iter().flatten() {
        check(error.place());
    }
});
