//! Other people's inputs, with their published answers. They are not part of the repository.

use std::io::Write;
use std::path::Path;

use crate::support::{ROOT, run_in};

#[test]
fn every_published_answer_is_matched_with_a_route_that_verifies() {
    let folder = Path::new(ROOT).join("../shared/public");
    let Ok(table) = std::fs::read_to_string(folder.join("answers.tsv")) else {
        // Written past the test harness, which would hide it.
        return writeln!(std::io::stderr(), "skipped: {} is absent", folder.display()).unwrap();
    };
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (file, options, answer) = (row[0], row[1], row[2]);
        let run = |words: &[&str], input: &str| {
            let options = options.split_whitespace();
            run_in(&folder, &words.iter().copied().chain(options).collect::<Vec<_>>(), input)
        };
        let plain = run(&["solve", file], "");
        assert_eq!((plain.status, plain.out.trim_end()), (0, answer), "{row:?}: {}", plain.err);
        let routed = run(&["solve", file, "--route"], "");
        assert_eq!(routed.out.lines().next(), Some(answer), "{row:?}");
        if answer != "-1" {
            // Given the line above the moves, `verify` also holds the route to that answer.
            let verified = run(&["verify", file, "-"], &routed.out);
            assert_eq!(verified.status, 0, "{row:?}: {verified:?}");
        }
    }
}
