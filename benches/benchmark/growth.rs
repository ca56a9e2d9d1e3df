//! Readers and rules at ten times a usual size, through the whole command.

use std::path::Path;
use std::process::Command;

use crate::Options;
use crate::timing::{duration, heading, race, ratio, row};

/// A level's file name, its text and its legend.
type Files = (&'static str, String, String);
type Row = (&'static str, &'static str, usize, fn(usize) -> Files);

const ROWS: [Row; 9] = [
    ("`[[match]]` tables, half of them unused", "check", 1000, matches),
    ("Ranges in a legend", "check", 3000, |count| {
        numbered(count, |at| format!("'{}..{}' = 'floor'", 2 * at, 2 * at + 1))
    }),
    ("Kinds of key", "check", 500, |count| {
        numbered(count, |at| format!("{} = {{ key = 'k{at}' }}", 2 * at))
    }),
    ("Rooms in a row", "check", 2000, rooms),
    ("Cells of an open rink", "check", 10_000, |cells| square(cells, "'ice'", |_, _| true)),
    ("Cells of conveyors between aisles", "solve", 10_000, belts),
    ("The same", "check", 10_000, belts),
    ("Cells among teleports", "check", 10_000, |cells| {
        square(cells, "{ teleport = 't' }", |row, at| row % 5 == 2 && at % 5 == 2)
    }),
    ("Cells of crumbling floor", "solve", 10_000, |cells| square(cells, "'crumble'", |_, _| true)),
];

fn lines(numbers: std::ops::Range<usize>, line: impl Fn(usize) -> String) -> String {
    numbers.map(|number| line(number) + "\n").collect()
}

fn matches(count: usize) -> Files {
    let meaning = |at| *["start", "exit"].get(at).unwrap_or(&"floor");
    let object = |at: usize| {
        format!(r#"<object id="{}" type="c{at}" x="{at}" y="0" width="1" height="1"/>"#, at + 1)
    };
    let (width, objects) = (count / 2, lines(0..count / 2, object));
    let map = format!(
        r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="1" tileheight="1">
        <objectgroup name="things">{objects}</objectgroup></map>"#
    );
    (
        "level.tmx",
        map,
        lines(0..count, |at| format!("[[match]]\nclass = 'c{at}'\nis = '{}'", meaning(at))),
    )
}

/// Each cell has a number of its own.
fn numbered(count: usize, meaning: fn(usize) -> String) -> Files {
    let cell = |at| {
        format!(
            "{}{}",
            if at + 1 == count { 1 } else { 2 * at },
            if at % 100 == 99 { '\n' } else { ' ' }
        )
    };
    (
        "level.txt",
        (0..count).map(cell).collect(),
        "[tiles]\n0 = 'start'\n1 = 'exit'\n".to_owned() + &lines(1..count, meaning),
    )
}

fn rooms(count: usize) -> Files {
    let passages = lines(0..count, |at| format!("r{at} -- r{}", at + 1));
    let graph = format!("graph {{\nr0 [label=s]\nr{count} [label=e]\n{passages}}}");
    ("level.dot", graph, "[rooms]\ns = 'start'\ne = 'exit'".to_owned())
}

fn belts(cells: usize) -> Files {
    square(cells, "{ conveyor = 'right' }", |row, _| row % 2 == 1)
}

/// From corner to corner, with a thing on some cells.
fn square(cells: usize, thing: &str, has_it: fn(usize, usize) -> bool) -> Files {
    let last = cells.isqrt() - 1;
    let tile = |row, at| match (row, at) {
        (0, 0) => '0',
        (1, 0) => 'T',
        _ if (row, at) == (last, last) => '1',
        _ if at < last && has_it(row, at) => '*',
        _ => '.',
    };
    let legend = format!("inherit = true\n[tiles]\n'*' = {thing}\nT = {{ landing = 't' }}");
    ("level.txt", lines(0..last + 1, |row| (0..=last).map(|at| tile(row, at)).collect()), legend)
}

pub fn run(_: &Options) {
    let Some(keymaze) = option_env!("CARGO_BIN_EXE_keymaze") else {
        return println!("\nGrowth was skipped: it needs the `cli` feature.");
    };
    heading(
        "Ten times the input",
        &["Input", "Verb", "How many", "Time", "Ten times as many", "Growth"],
    );
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, verb, usual, files) in ROWS {
        let times = [usual, 10 * usual].map(|size| {
            let (file, level, legend) = files(size);
            for (file, text) in [(file, level), ("legend.toml", legend)] {
                std::fs::write(Path::join(folder.path(), file), text).expect("room for a file");
            }
            let status = |_| {
                let mut command = Command::new(keymaze);
                command.args([verb, file, "--legend", "legend.toml"]).current_dir(folder.path());
                command.output().expect("a run").status.code()
            };
            race(&[Some(0)], &[(name, &status)])[0]
        });
        let cells =
            [format!("`{verb}`"), usual.to_string(), duration(times[0]), duration(times[1])];
        row(&[&[name.to_owned()][..], &cells, &[ratio(times[1] / times[0])]].concat());
    }
}
