//! Source files, the problem's limits, and faults that lie outside the algorithm.

use std::process::Command;

use serde_json::Value;

use super::{has_tool, judge, planted, says, verdict};
use crate::support::{Run, command, folder, run_in};

fn judge_file(name: &str, content: impl AsRef<[u8]>) -> Run {
    let folder = folder(&[(name, content)]);
    let run = run_in(&folder, &["judge", name, "--json", "--shrink-time", "0"], "");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "nothing is built beside {name}");
    run
}

#[test]
fn each_language_is_built_and_run_with_its_allowances() {
    // Each prints 7 and reads nothing. The comment is Korean, as Windows saves it.
    let java = b"// \xb9\xcc\xb7\xce\r\npublic class Main { \
        public static void main(String[] a) { System.out.println(7); } }";
    let files: [(&str, &str, &[u8], f64, u64); 6] = [
        ("gcc", "a b.c", b"int puts(const char *); int main() { puts(\"7\"); }", 2.0, 128),
        ("g++", "main.cpp", b"#include <cstdio>\nint main() { std::puts(\"7\"); }", 2.0, 128),
        ("javac", "Boj1194.java", java, 5.0, 272),
        ("node", "main.js", b"console.log(7)", 8.0, 256),
        ("python3", "-main.py", b"# \xb9\xcc\xb7\xce\nprint(7)", 8.0, 288),
        ("rustc", "1194.v2.rs", b"fn main() { println!(\"7\") }", 2.0, 128),
    ];
    for (tool, name, content, seconds, megabytes) in files {
        if !has_tool(tool) {
            continue;
        }
        let run = judge_file(&format!("./{name}"), content);
        let [found] = &run.json()[..] else { panic!("{run:?}") };
        assert!(found["got"] == "7" && says(found, "message", "standard input"), "{found}");
        assert!(found["time_limit"] == seconds && found["memory_limit"] == megabytes << 20);
    }
}

#[test]
fn a_file_that_cannot_be_built_says_why() {
    let refused = |run: Run, words: &[&str]| {
        assert!(run.status == 2 && words.iter().all(|word| run.err.contains(word)), "{run:?}");
    };
    refused(
        judge_file("Main.java", "\npackage boj; // 1194\n"),
        &["Main.java:2", "`package boj;`"],
    );
    refused(judge_file("main.rs", "fn main() { x }"), &["does not compile", "main.rs:1:13"]);
    let folder = folder(&[("main.cpp", "")]);
    refused(run_in(&folder, &["judge", "mian.cpp"], ""), &["cannot read", "mian.cpp"]);
    let output = command(&folder, &["judge", "main.cpp"]).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs `g++`"), "{output:?}");
}

#[cfg(unix)]
#[test]
fn too_much_memory_is_a_verdict_or_else_a_warning() {
    let found = verdict(&["--memory-limit", "30"], &["hoards-on-many-rows"]);
    assert!(found["verdict"] == "memory-limit" && says(&found, "message", "was right"), "{found}");
    assert!(found["input"].as_str().unwrap().lines().count() > 50);

    let warned = judge(&["--time-limit", "50"], &["hoards-on-many-rows"]);
    assert!(warned.status == 0 && warned.err.contains("allows 128 MiB"), "{warned:?}");
}

#[test]
fn a_program_that_ignores_its_input_is_told_so() {
    for conduct in ["prints-minus-one", "opens-a-missing-file"] {
        let found = verdict(&[], &[conduct]);
        assert!(says(&found, "message", "does not seem to read standard input"), "{found}");
        assert_eq!(found["guess"], Value::Null);
    }
    // This one reads its input and makes nothing of it.
    assert!(says(&verdict(&[], &["finds-no-way"]), "message", "finds no way out"));
}

#[test]
fn a_solver_of_another_puzzle_is_told_which_even_if_it_has_a_mistake() {
    for mistake in ["none", "no-layers"] {
        let found = verdict(&[], &[mistake, "walls"]);
        assert!(says(&found, "help", "--puzzle boj-2206"), "{found}");
    }
    assert!(says(&verdict(&["--puzzle", "boj-2206"], &["none"]), "help", "--puzzle boj-1194"));
}

#[test]
fn a_slow_program_is_told_from_an_endless_one() {
    let slow = verdict(&["--time-limit", "0.5", "--language", "python"], &["is-slow"]);
    assert!(
        slow["verdict"] == "time-limit" && says(&slow, "message", "answer was right"),
        "{slow}"
    );
    assert!(says(&slow, "help", "PyPy"));
}

/// Runs the judge from a shell that has done something first.
#[cfg(unix)]
fn verdict_after(script: &str, conduct: &str) -> Value {
    let script = format!("{script}; exec \"$@\"");
    let judge = [env!("CARGO_BIN_EXE_keymaze"), "judge", "--json", "--time-limit", "50", "--"];
    let mut shell = Command::new("bash");
    shell.env("LC_ALL", "C");
    let output = shell.args(["-c", &script, "-"]).args(judge).args([planted(), conduct]).output();
    let output = output.unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[cfg(unix)]
#[test]
fn what_the_shell_hands_down_changes_no_verdict() {
    let found = verdict_after("trap '' CHLD; ulimit -S -s 2048", "recurses-deeply-once");
    assert_eq!(found["verdict"], "accepted");
}
