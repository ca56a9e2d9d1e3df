//! `keymaze gen`.

use std::fs;

use crate::judge::{assert_legal, output};
use crate::support::{folder, run, run_in};

#[test]
fn a_picked_seed_is_told_and_makes_the_same_maze_again() {
    let first = run(&["gen"], "");
    assert!(first.out.starts_with("21 41\n"));
    let seed = first.err.trim().strip_prefix("picked --seed ").unwrap();
    let again = run(&["gen", "--family", "dungeon", "--seed", seed], "");
    assert_eq!((again.out.as_str(), again.err.as_str()), (first.out.as_str(), ""));
    assert!(run(&[], &first.out).out.trim().parse::<u32>().is_ok());
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_change() {
    let requests: [(&[&str], &str); 8] = [
        (&["--size", "9x15", "--keys", "26"], "ask for a size of"),
        (&["--keys", "27"], "at most 26"),
        (&["--keys", "-1"], "0 to 26"),
        (&["--size", "0x9"], "21x41"),
        (&["--size", "100000x100000"], "limit"),
        (&["--family", "cave"], "`dungeon`"),
        (&["--suite", "x", "--seed", "1"], "cannot be used with"),
        (&["--puzzle", "boj-2206"], "--suite"),
    ];
    for (options, words) in requests {
        let run = run(&[&["gen"], options].concat(), "");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn a_suite_is_legal_and_has_the_right_answers() {
    for (puzzle, solver) in [("boj-1194", "keys"), ("boj-14442", "walls")] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            run_in(&folder, &["gen", "--suite", "new/tests", "--puzzle", puzzle], "").status,
            0
        );
        let tests = folder.path().join("new/tests");
        let count = fs::read_dir(&tests).unwrap().count() / 2;
        assert!(count > 200);
        for test in 1..=count {
            let read =
                |end| fs::read_to_string(tests.join(format!("{puzzle}-{test:03}.{end}"))).unwrap();
            if assert_legal(puzzle, &read("in")) < 10_000 && test % 8 == 0 {
                assert_eq!(read("out"), output(&["none", solver], &read("in")) + "\n");
            }
        }
    }
}

#[test]
fn a_suite_overwrites_nothing_unasked() {
    let folder = folder(&[("boj-1194-007.out", "mine"), ("notes.txt", "mine")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let refused = run_in(&folder, &["gen", "--suite", "."], "");
    assert!(refused.status == 2 && refused.err.contains("--force"), "{refused:?}");
    assert_eq!(
        (fs::read_dir(&folder).unwrap().count(), read("boj-1194-007.out")),
        (2, "mine".into())
    );
    assert_eq!(run_in(&folder, &["gen", "--suite", ".", "--force"], "").status, 0);
    assert!(read("boj-1194-007.out") != "mine" && read("notes.txt") == "mine");
}
