//! `keymaze solve`.

use serde_json::json;

use crate::support::{folder, run, run_in};

#[test]
fn the_judge_gets_the_number_and_nothing_else() {
    for (maze, answer) in [("1 6\nb0.B.1\n", "6\n"), ("1 4\n0.A1\n", "-1\n")] {
        let run = run(&[], maze);
        assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, answer, ""));
    }
}

#[test]
fn a_batch_keeps_a_line_for_every_maze() {
    let files = folder(&[("a.txt", "0.1"), ("bad.txt", "0?1"), ("c.txt", "0#1")]);
    let run = run_in(&files, &["--route", "a.txt", "bad.txt", "absent.txt", "c.txt"], "");
    assert_eq!((run.status, run.out.as_str()), (2, "2\nRR\nerror\n\nerror\n\n-1\n\n"));
    let run = run_in(&files, &["--json", "a.txt"], "");
    assert_eq!(
        run.json(),
        [json!({"file": "a.txt", "status": "solved", "steps": 2, "moves": "RR"})]
    );
}
