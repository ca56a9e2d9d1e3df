//! How errors and warnings look.

use crate::support::{folder, run, run_in};

/// The character above the first caret.
fn marked(message: &str) -> Option<char> {
    let lines: Vec<&str> = message.lines().collect();
    let pair = lines.windows(2).find(|pair| pair[1].contains('^'))?;
    pair[0].chars().nth(pair[1].find('^')?)
}

#[test]
fn a_long_line_is_cut_round_its_caret() {
    let run = run(&[], format!("0{0}?{0}1", ".".repeat(50_000)));
    assert!(run.err.contains("<stdin>:1:50002") && run.err.len() < 500, "{run:?}");
    assert_eq!((run.status, marked(&run.err)), (2, Some('?')));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let files = folder(&[("title.txt", "\x1b]0;gone\x07 \u{9b}2J\n0.1")]);
    for arguments in [&["-"][..], &["title.txt"], &["\x1b[2J\u{9b}.txt", "--json"]] {
        let run = run_in(&files, arguments, "0.\x1b\u{9b}..\u{202e}..1");
        let text = run.out + &run.err;
        assert!(text.contains("\\u{1b}"), "{text:?}");
        assert!(
            !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{text:?}"
        );
    }
}

#[test]
fn a_place_past_the_end_of_the_text_is_still_shown() {
    for (text, place) in [("", "1:1"), ("0.1\n..", "2:3"), ("[\"0.1\",\n\n", "1:8")] {
        let run = run(&[], text);
        assert!(run.status == 2 && run.err.contains(&format!("<stdin>:{place}\n")), "{run:?}");
    }
}

#[test]
fn an_error_in_a_legend_points_into_the_legend() {
    let files = folder(&[("game.toml", "\u{feff}[tiles]\r\nx = { lock = 'a' }\r\n")]);
    let run = run_in(&files, &["--legend", "game.toml"], "0.1");
    assert!(run.err.contains("game.toml:2:7"), "{run:?}");
    assert_eq!((run.status, marked(&run.err)), (2, Some('l')));
}

#[test]
fn warnings_go_to_standard_error() {
    let run = run(&["--hold", "z"], "My level\n0..\n");
    assert_eq!((run.status, run.out.as_str()), (0, "-1\n"));
    for words in ["skipped a title", "\"z\"", "no exit"] {
        assert!(run.err.contains(words), "{run:?}");
    }
}
