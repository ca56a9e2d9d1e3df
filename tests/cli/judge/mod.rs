//! `keymaze judge`, on solvers with planted mistakes.

mod conduct;
mod leetcode;
mod mistakes;
// Only so that the formatter and the lints see it.
#[allow(dead_code)]
mod planted;
mod set_up;

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::support::{ROOT, Run, run};

/// The path of the compiled `planted.rs`.
pub fn planted() -> &'static str {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    PROGRAM.get_or_init(|| {
        // Under Wine there is no compiler to call.
        if let Ok(program) = std::env::var("KEYMAZE_PLANTED") {
            return program;
        }
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let source = Path::new(ROOT).join("tests/cli/judge/planted.rs");
        // Each version has its own name, so that test processes can share the work.
        let changed = source.metadata().unwrap().modified().unwrap();
        let version = changed.duration_since(std::time::UNIX_EPOCH).unwrap().as_nanos();
        let program = folder.join(format!("planted-{version}{}", std::env::consts::EXE_SUFFIX));
        if !program.exists() {
            let scratch = tempfile::tempdir_in(folder).unwrap();
            let draft = scratch.path().join(program.file_name().unwrap());
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.args(["--edition", "2024", "-O", "-o"]).arg(&draft).arg(source);
            assert!(rustc.status().unwrap().success());
            std::fs::rename(draft, &program).unwrap();
        }
        program.into_os_string().into_string().unwrap()
    })
}

fn judge(options: &[&str], mistake: &[&str]) -> Run {
    run(&[&["judge"], options, &["--", planted()], mistake].concat(), "")
}

/// With a time limit that no machine is slow enough to matter against, unless one is given.
fn verdict(options: &[&str], mistake: &[&str]) -> Value {
    let patient: &[&str] =
        if options.contains(&"--time-limit") { &[] } else { &["--time-limit", "50"] };
    let run = judge(&[&["--json"], patient, options].concat(), mistake);
    let [verdict] = &run.json()[..] else { panic!("{run:?}") };
    assert_eq!(run.status, i32::from(verdict["verdict"] != "accepted"), "{run:?}");
    verdict.clone()
}

fn says(found: &Value, field: &str, words: &str) -> bool {
    found[field].as_str().is_some_and(|text| text.contains(words))
}

fn has_tool(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        eprintln!("skipped: {tool} is absent");
    }
    is_there
}

/// What the planted solver prints, trimmed.
pub fn output(mistake: &[&str], input: &str) -> String {
    let mut file = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut file, input.as_bytes()).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    let output = Command::new(planted()).args(mistake).stdin(file).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Checks an input against its problem's statement, and returns its number of cells.
pub fn assert_legal(puzzle: &str, input: &str) -> usize {
    let (header, body) = input.split_once('\n').unwrap();
    let header: Vec<usize> = header.split(' ').map(|number| number.parse().unwrap()).collect();
    let (longest, symbols) =
        if puzzle == "boj-1194" { (50, ".#01abcdefABCDEF\n") } else { (1000, "01\n") };
    assert_eq!(header.len(), if puzzle == "boj-14442" { 3 } else { 2 });
    assert!(header[..2].iter().all(|side| (1..=longest).contains(side)));
    assert!(header[2..].iter().all(|breaks| (1..=10).contains(breaks)));
    assert!(body.ends_with('\n') && body.lines().count() == header[0]);
    assert!(body.lines().all(|row| row.len() == header[1]));
    assert_eq!(body.trim_start_matches(|symbol| symbols.contains(symbol)), "");
    match puzzle {
        "boj-1194" => assert!(body.matches('0').count() == 1 && body.contains('1')),
        _ => assert!(body.starts_with('0') && body.ends_with("0\n")),
    }
    header[0] * header[1]
}
