//! Every verb, flag, JSON field and exit status of the command.

use std::fs::{self, File};
use std::process::Command;

use keymaze::{Family, generate};
use serde_json::{Value, json};
use tempfile::TempDir;

const KEYMAZE: &str = env!("CARGO_BIN_EXE_keymaze");

/// Each maze has only one shortest route.
const FILES: &[(&str, &str)] = &[
    ("door.txt", "a0.A1"),
    ("shut.txt", "0A.B1"),
    ("trap.txt", "A.0aAbB1"),
    ("spare.txt", "b01"),
    ("bad.txt", "0..\n.?1"),
    ("vault.txt", "a....\n.....\n..@..\n.....\n....d"),
    ("ledge.txt", "0>1"),
    ("walls.txt", "1 4 2\n0110"),
    ("open.txt", "1 3\n000"),
    ("wall.txt", "0#1"),
    ("many.jsonl", "[\"01\"]\n\n[\"0#1\"]\n[\"0?1\"]\n"),
    ("game.toml", "[tiles]\nP = 'start'\n1 = 'floor'\nE = 'exit'"),
    ("game.txt", "P11E"),
    ("route.txt", "5\nLRRRR\n"),
    ("levels/a.txt", "01"),
    ("levels/b.csv", "0,.,1"),
    ("levels/c.tsv", "0\t.\t.\t1"),
    ("levels/d.json", "[\"0...1\"]"),
    ("levels/deep/e.jsonl", "[\"0....1\"]"),
    ("levels/notes.md", "Not a level."),
];

/// A folder with [`FILES`] in it, and `hard.txt`, which is past small limits.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("levels/deep")).unwrap();
        let hard = generate(Family::Confetti, [201, 201], 26, 1).unwrap();
        for (name, text) in [FILES, &[("hard.txt", &hard)]].concat() {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).expect(name)).into()
    }

    /// Runs `ARGUMENTS` or `ARGUMENTS < FILE`, asserts the status, and gives standard output.
    fn run(&self, line: &str, status: i32) -> String {
        let (arguments, input) = line.split_once('<').unzip();
        let words = arguments.unwrap_or(line).split_whitespace();
        let mut command = Command::new(KEYMAZE);
        command.env("LC_ALL", "C");
        command.args(words.map(|word| if word == "KEYMAZE" { KEYMAZE } else { word }));
        if let Some(name) = input {
            command.stdin(File::open(self.0.path().join(name.trim())).unwrap());
        }
        let output = command.current_dir(&self.0).env("NO_COLOR", "1").output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{line}\n{errors}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Asserts that the lines printed fit an array of patterns.
    fn prints_json(&self, line: &str, status: i32, patterns: Value) {
        let printed = self.run(line, status);
        let found = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert!(fits(&found.collect(), &patterns), "{line}\n{printed}is not\n{patterns}");
    }
}

/// Objects may have more fields than their pattern, and lists of findings may have notes.
fn fits(found: &Value, pattern: &Value) -> bool {
    match (found, pattern) {
        (Value::Object(found), Value::Object(pattern)) => pattern.iter().all(|(name, pattern)| {
            found.get(name).map_or(pattern == "ABSENT", |found| fits(found, pattern))
        }),
        (Value::Array(found), Value::Array(pattern)) => {
            let found = found.iter().filter(|item| item["severity"] != "note");
            found.clone().count() == pattern.len() && found.zip(pattern).all(|(f, p)| fits(f, p))
        }
        _ => match pattern.as_str() {
            Some("ANY") => true,
            Some("TEXT") => found.is_string(),
            Some("NUMBER") => found.is_number(),
            Some("BOOLEAN") => found.is_boolean(),
            _ => found == pattern,
        },
    }
}

#[test]
fn solve_prints_a_line_for_each_maze() {
    let cases = [
        ("< door.txt", 0, "5\n"),
        ("solve - < door.txt", 0, "5\n"),
        ("door.txt shut.txt --route", 0, "5\nLRRRR\n-1\n\n"),
        ("many.jsonl", 2, "1\n-1\nerror\n"),
        ("bad.txt", 2, ""),
        ("absent.txt", 2, ""),
        ("door.txt --no-such-flag", 2, ""),
        ("door.txt --max-memory 1G --timeout 99.5 --threads 2", 0, "5\n"),
        ("hard.txt --consumable all --max-memory 1K", 3, "unknown\n"),
        ("hard.txt bad.txt --consumable all --max-memory 1K", 2, "unknown\nerror\n"),
    ];
    let folder = Folder::new();
    for (line, status, printed) in cases {
        assert_eq!(folder.run(line, status), printed, "{line}");
    }
}

#[test]
fn every_verb_takes_every_rule() {
    let cases = [
        ("spare.txt --goal exit", "R", 1),
        ("door.txt --goal keys", "L", 1),
        ("spare.txt --goal keys-and-exit", "LRR", 3),
        ("open.txt --puzzle boj-2206", "RR", 2),
        ("wall.txt --breaks 9", "RR", 2),
        ("shut.txt --consumable a,b --hold a,b", "RRRR", 4),
        ("door.txt --consumable all", "LRRRR", 5),
        ("vault.txt --split-start --goal keys", "UL 3:DR", 4),
        ("game.txt --legend game.toml", "RRR", 3),
        ("ledge.txt --legend arrows", "RR", 2),
    ];
    let (folder, limits) = (Folder::new(), "--max-memory 512M --timeout 99 --threads 1");
    for (level, moves, steps) in cases {
        let pattern = || json!([{"steps": steps}]);
        folder.prints_json(&format!("solve {level} {limits} --json"), 0, pattern());
        folder.prints_json(
            &format!("check {level} {limits} --allow soft-lock --json"),
            0,
            pattern(),
        );
        folder.prints_json(&format!("verify {level} --json {moves}"), 0, pattern());
        assert!(!folder.run(&format!("show {level} {limits}"), 0).is_empty());
    }
}

#[test]
fn solve_keeps_its_fields() {
    let folder = Folder::new();
    let error = json!({"message": "TEXT", "line": 4, "column": 4});
    let expected = json!([
        {"file": "-", "index": "ABSENT", "status": "solved", "steps": 5, "moves": "LRRRR",
         "answer": "ABSENT", "unknown": "ABSENT", "error": "ABSENT"},
        {"file": "many.jsonl", "index": 0, "status": "solved", "steps": 1, "moves": "R"},
        {"index": 1, "status": "unsolvable", "steps": null, "moves": null},
        {"index": 2, "status": "error", "steps": null, "moves": null, "error": error},
        {"file": "absent.txt", "error": {"message": "TEXT", "line": null, "column": null}},
    ]);
    folder.prints_json("- many.jsonl absent.txt --json < door.txt", 2, expected);

    let puzzle = "walls.txt --puzzle boj-14442 --json";
    folder.prints_json(puzzle, 0, json!([{"steps": 3, "answer": 4}]));
    folder.prints_json(&format!("{puzzle} --breaks 1"), 0, json!([{"steps": null, "answer": -1}]));

    for (option, limit) in [("--max-memory 1K", "memory"), ("--timeout 0.000001", "time")] {
        let expected = json!([{"status": "unknown", "steps": null, "moves": null, "unknown": {
            "limit": limit, "proved_winnable": "BOOLEAN", "lower_bound": "NUMBER",
            "best_steps": "ANY", "best_moves": "ANY",
        }}]);
        folder.prints_json(&format!("hard.txt --consumable all --json {option}"), 3, expected);
    }
}

#[test]
fn verify_keeps_its_fields() {
    let ok = json!({"file": "door.txt", "verdict": "ok", "steps": 5, "message": "ABSENT"});
    let fault =
        |verdict| json!({"verdict": verdict, "steps": 1, "message": "TEXT", "position": [0, 2]});
    let error = json!({"message": "TEXT", "line": 1, "column": 3});
    let cases = [
        ("door.txt LRRRR", 0, ok.clone()),
        ("door.txt route.txt", 0, ok.clone()),
        ("door.txt - < route.txt", 0, ok),
        ("- R < door.txt", 1, fault("goal-not-met")),
        ("door.txt RR", 1, fault("illegal-move")),
        ("door.txt RRX", 2, json!({"verdict": "error", "steps": null, "error": error})),
        ("levels/deep/e.jsonl RRRRR", 0, json!({"index": 0, "verdict": "ok"})),
        ("walls.txt RRR --puzzle boj-14442", 0, json!({"steps": 3, "answer": 4})),
    ];
    let folder = Folder::new();
    for (arguments, status, pattern) in cases {
        folder.run(&format!("verify {arguments}"), status);
        folder.prints_json(&format!("verify --json {arguments}"), status, json!([pattern]));
    }
}

#[test]
fn check_keeps_its_fields() {
    let trap = json!([{
        "file": "trap.txt", "verdict": "soft-lock", "steps": 5, "moves": "RRRRR",
        "soft_lock": {"steps": 4, "moves": "RLLL"}, "required_keys": ["a", "b"],
        "key_order": [["a"], ["b"]], "limit": null,
        "findings": [{"code": "soft-lock", "severity": "error", "message": "TEXT",
                      "cells": [[0, 0], [0, 4]], "kinds": ["a"]}],
    }]);
    let many = json!([
        {"index": 0, "verdict": "ok", "soft_lock": null, "required_keys": [], "findings": []},
        {"index": 1, "verdict": "unsolvable", "steps": null, "moves": null},
        {"index": 2, "verdict": "error", "error": {"message": "TEXT", "line": 4, "column": 4}},
    ]);
    let spare = || json!([{"findings": [{"code": "key-unused", "severity": "warning"}]}]);
    let allowed = |verdict| json!([{"verdict": verdict, "findings": []}]);
    let unknown = json!({"verdict": "unknown", "required_keys": null, "limit": "memory"});
    let cases = [
        ("trap.txt --consumable a", 1, trap),
        ("trap.txt --consumable a --allow no-exit,soft-lock", 0, allowed("soft-lock")),
        ("many.jsonl", 2, many),
        ("levels", 0, (1..=5).map(|steps| json!({"steps": steps})).collect()),
        ("< spare.txt", 0, spare()),
        ("spare.txt --deny warnings", 1, spare()),
        ("spare.txt --deny door-bypassed", 0, spare()),
        ("spare.txt --deny door-bypassed --deny key-unused", 1, spare()),
        ("spare.txt --deny warnings --allow key-unused", 0, allowed("ok")),
        ("hard.txt --consumable all --max-memory 64K", 3, json!([unknown])),
        (
            "hard.txt shut.txt --consumable all --max-memory 64K --threads 1",
            1,
            json!([unknown, {}]),
        ),
    ];
    let folder = Folder::new();
    for (arguments, status, patterns) in cases {
        folder.run(&format!("check {arguments}"), status);
        folder.prints_json(&format!("check --json {arguments}"), status, patterns);
    }
}

#[test]
fn show_writes_the_format_that_the_name_asks_for() {
    let cases = [
        ("trap.txt --layers -o", "a.svg", "</svg>"),
        ("trap.txt --consumable a --soft-lock --output", "a.png", "PNG\r\n"),
        ("door.txt --moves route.txt -o", "a.html", "</html>"),
        ("door.txt --moves RRU -o", "a.ansi", "\x1b["),
        ("shut.txt -o", "a.txt", "\n"),
    ];
    let folder = Folder::new();
    for (arguments, name, mark) in cases {
        folder.run(&format!("show {arguments} {name}"), 0);
        assert!(folder.read(name).contains(mark), "{name}");
    }
    assert!(!folder.run("show door.txt --moves - < route.txt", 0).is_empty());
    assert!(!folder.run("show < door.txt", 0).is_empty());
    assert!(!folder.run("show hard.txt --consumable all --max-memory 1K", 3).is_empty());
    assert!(folder.run("show bad.txt", 2).is_empty());
}

#[test]
fn gen_prints_the_librarys_bytes() {
    let folder = Folder::new();
    assert_eq!(folder.run("gen --seed 7", 0), generate(Family::Dungeon, [21, 41], 4, 7).unwrap());
    for &family in &Family::ALL[..8] {
        let line = format!("gen --family {family} --size 13x17 --keys 3 --seed {}", u64::MAX);
        assert_eq!(folder.run(&line, 0), generate(family, [13, 17], 3, u64::MAX).unwrap());
    }
    assert!(folder.run("gen", 0).starts_with("21 41\n"));
    assert!(folder.run("gen --size 9x15 --keys 26", 2).is_empty());
}

#[test]
fn gen_writes_a_suite_and_replaces_it_only_by_force() {
    let folder = Folder::new();
    folder.run("gen --suite suite", 0);
    let answer = folder.run("suite/boj-1194-001.in", 0);
    assert_eq!(answer, folder.read("suite/boj-1194-001.out"));
    folder.run("gen --suite suite", 2);
    folder.run("gen --suite suite --puzzle boj-1194 --force", 0);
}

/// The program on trial is the command itself, which `--goal keys` makes wrong.
#[test]
fn judge_keeps_its_fields() {
    let folder = Folder::new();
    let judge = "judge --time-limit 60 --shrink-time 0 --threads 2 --json";
    let wrong = json!([{
        "verdict": "wrong-answer", "tests": "NUMBER", "input": "TEXT", "expected": "TEXT",
        "got": "TEXT", "moves": "ANY", "message": "TEXT", "guess": "ANY", "stderr": "TEXT",
        "slowest": {"test": "NUMBER", "seconds": "NUMBER"}, "peak_memory": "ANY",
    }]);
    folder.prints_json(&format!("{judge} --save case.txt -- KEYMAZE --goal keys"), 1, wrong);
    assert_ne!(folder.run("case.txt", 0), folder.run("case.txt --goal keys", 0));

    let crashing = format!("{judge} --puzzle boj-2206 -- KEYMAZE absent.txt");
    folder.prints_json(&crashing, 1, json!([{"verdict": "runtime-error"}]));
    let slow =
        "judge --time-limit 0.01 --shrink-time 0 --json -- KEYMAZE hard.txt --consumable all";
    folder.prints_json(slow, 1, json!([{"verdict": "time-limit"}]));
    folder.run("judge --puzzle boj-14442 --help", 0);
    assert!(folder.run("judge --json -- ./absent", 2).is_empty());
}

#[test]
fn judge_accepts_a_right_program() {
    let accepted = json!([{
        "verdict": "accepted", "tests": "NUMBER", "input": null, "expected": null, "got": null,
        "moves": null, "message": null, "guess": null, "stderr": null,
    }]);
    Folder::new().prints_json("judge --time-limit 60 --json -- KEYMAZE", 0, accepted);
}

#[test]
fn the_command_describes_itself() {
    let folder = Folder::new();
    let shells = ["bash", "elvish", "fish", "powershell", "zsh"];
    let lines = ["-h", "--help", "help check", "show -h", "-V", "--version", "man"];
    let completions = shells.map(|shell| format!("completions {shell}"));
    for line in completions.iter().map(String::as_str).chain(lines) {
        assert!(folder.run(line, 0).contains("keymaze"), "{line}");
    }
}
