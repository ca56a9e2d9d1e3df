//! `--timeout`, on a maze that no search finishes.

use std::io::{BufRead, BufReader};

use keymaze::{Family, generate};
use serde_json::json;

use crate::support::{Run, command, folder, run_in};

fn run_for(seconds: &str, arguments: &[&str]) -> Run {
    let hard = generate(Family::Confetti, [201, 201], 26, 1).unwrap();
    let files = folder(&[("hard.txt", hard.as_str()), ("easy.txt", "a0A1")]);
    run_in(&files, &[arguments, &["--consumable", "all", "--timeout", seconds]].concat(), "")
}

#[test]
fn every_verb_that_searches_gives_up_and_names_the_flag() {
    for verb in [&["solve"][..], &["check"], &["show"], &["show", "--soft-lock"]] {
        let run = run_for("0.02", &[verb, &["hard.txt"]].concat());
        assert_eq!(run.status, 3, "{verb:?}: {}", run.err);
        assert!(run.out.contains("unknown") && run.err.contains("--timeout"), "{verb:?}: {run:?}");
    }
}

#[test]
fn each_maze_of_a_batch_has_the_whole_time() {
    for (verb, limit) in [("solve", "/unknown/limit"), ("check", "/limit")] {
        let run = run_for("0.5", &[verb, "hard.txt", "easy.txt", "--threads", "1", "--json"]);
        let [hard, easy] = &run.json()[..] else { panic!("{run:?}") };
        assert_eq!((hard.pointer(limit), &hard["steps"]), (Some(&json!("time")), &json!(null)));
        assert_eq!((run.status, &easy["steps"]), (3, &json!(4)));
    }
}

#[test]
fn a_search_that_runs_on_says_so_without_a_terminal() {
    let hard = generate(Family::Confetti, [201, 201], 26, 1).unwrap();
    let files = folder(&[("hard.txt", hard.as_str())]);
    let searches = ["solve", "check", "fix", "show"].map(|verb| {
        let arguments = [verb, "hard.txt", "--consumable", "all", "--timeout", "60"];
        command(&files, &arguments).spawn().unwrap()
    });
    let lines = searches.map(|mut search| {
        let line = BufReader::new(search.stderr.take().unwrap()).lines().next();
        search.kill().and_then(|()| search.wait()).unwrap();
        line.and_then(Result::ok).unwrap_or_default()
    });
    for line in lines {
        assert!(line.starts_with("note: hard.txt: still "), "{line}");
        assert!(line.ends_with(" s; --timeout ends it at 60 s"), "{line}");
    }
}
