//! `keymaze verify`.

use serde_json::json;

use crate::support::{folder, run, run_in};

#[test]
fn each_verdict_has_its_status() {
    for (route, status, verdict, steps) in [
        ("LRRR", 0, "ok", 4),
        ("R", 1, "illegal-move", 0),
        ("LRRRL", 1, "illegal-move", 4),
        ("1:R", 1, "illegal-move", 0),
        ("LR", 1, "goal-not-met", 2),
        ("", 1, "goal-not-met", 0),
    ] {
        let as_json = run(&["verify", "-", route, "--json"], "a0A1");
        let object = &as_json.json()[0];
        assert_eq!((&object["verdict"], &object["steps"]), (&json!(verdict), &json!(steps)));
        let plain = run(&["verify", "-", route], "a0A1");
        assert_eq!((as_json.status, plain.status), (status, status), "{route}");
        assert!(plain.out.contains(verdict), "{plain:?}");
    }
}

#[test]
fn the_first_bad_move_is_named_and_its_cell_marked() {
    let run = run(&["verify", "-", "RDD"], "2 3\n0 . 1\n. # .\n");
    assert!(run.out.contains("move 2 (D) walks into a wall\n --> <stdin>:3:3\n"), "{run:?}");
}

#[test]
fn a_route_comes_as_words_a_file_or_standard_input() {
    let utf16: Vec<u8> = "\u{feff}R\r\nR\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = folder(&[("maze.txt", &b"0.1"[..]), ("moves", &utf16), ("RR", b"LL")]);
    let cases: [(&[&str], &[u8]); 5] = [
        (&["0:R", "R"], b""),
        (&["moves"], b""),
        (&["RR"], b""),
        (&["-"], &utf16),
        (&["-"], b"2\n0:RR\n"),
    ];
    for (route, input) in cases {
        let run = run_in(&files, &[&["verify", "maze.txt"], route].concat(), input);
        assert_eq!((run.status, run.out.as_str()), (0, "ok: 2 steps\n"), "{route:?}");
    }
}

#[test]
fn what_is_no_route_is_bad_input() {
    let files = folder(&[("maze.txt", "0.1"), ("two.jsonl", "[\"0.1\"]\n[\"0.1\"]")]);
    for (maze, route, input, words) in [
        ("maze.txt", "RRx", "", "<route>:1:3"),
        ("maze.txt", "absent.txt", "", "cannot read"),
        ("maze.txt", "-", "3\nRR", "says 3"),
        ("maze.txt", "-", "2\nR?", "<stdin>:2:2"),
        ("maze.txt", "-", "-1\n\n", "no route"),
        ("two.jsonl", "RR", "", "more than one maze"),
    ] {
        let run = run_in(&files, &["verify", maze, route, "--json"], input);
        assert_eq!((run.status, &run.json()[0]["verdict"]), (2, &json!("error")));
        assert!(run.err.contains(words), "{run:?}");
    }
    assert_eq!(run(&["verify", "-", "-"], "0.1").status, 2);
}
