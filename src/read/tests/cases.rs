//! Worked cases under the default legend and the puzzles.

use super::{assert_reads, assert_refuses, rows};
use crate::{Limits, Puzzle, Reader, Rules, fewest_steps};

#[test]
fn headers() {
    assert_reads(
        &Reader::new(),
        &[
            (" +2\t+3 \n0.#\n..1", "0.#/..1", ""),
            ("2,3,\n0,.,#\n.,.,1", "0.#/..1", ""),
            ("2\n3\n0.#\n..1", "0.#/..1", ""),
            ("2 3 0.# ..1", "0.#/..1", ""),
            ("2 3 0.#\n..1", "0.#/..1", ""),
            ("2 3 0.#..1", "0.#/..1", ""),
            ("2 3 0 . # . . 1", "0.#/..1", ""),
            ("3 1 0 . 1", "0/./1", ""),
            ("1 2\n0 1", "01", ""),
            ("0,1\n.,.", "01/..", ""),
            (". .\n0 1\n. .", "../01/..", ""),
            ("2 2 . .\n0 . . 1", "22../0..1", ""),
            ("2 3\n[\"0.#\",\"..1\"]", "0.#/..1", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("3 2\n0.#\n..1", "1:1", "swapped; write `2 3`"),
            ("3 3\n0.#\n..1", "1:1", "says 3 rows and 3 columns, but the maze has 2 rows and 3"),
            ("1 3\n0.#\n..1", "1:1", "says 1 row and 3 columns, but the maze has 2 rows"),
            ("1 3\n0.1\nabc", "1:1", "has 2 rows"),
            ("-2 3\n0.#\n..1", "1:1", "says -2 rows"),
            ("0 0\n", "1:1", "no rows follow"),
            ("0 1\n. .", "1:1", "put `2 2` above"),
            ("3 3 0.# ..1", "1:1", "has 2 rows"),
            ("2 4\n0..1\nabc", "3:4", "it has 3 cells, but the header says 4"),
            ("20000 20000\n0.1", "1:1", "past the limit"),
            ("1 99999999999999999999999999999999999999999\n0.1", "1:1", "past the limit"),
            ("3 3\n[\"0.#\",\"..1\"]", "1:1", "has 2 rows"),
        ],
    );
}

#[test]
fn titles_and_notes() {
    assert_reads(
        &Reader::new(),
        &[
            ("Level 10\n0.#\n..1", "0.#/..1", "title: \"Level 10\""),
            ("달이 차오른다, 가자.\n\n0.#\n..1", "0.#/..1", "title"),
            ("#####\nabc\n2 3\n0.#\n..1", "0.#/..1", "title of 2 lines"),
            ("## Day 1\n0.#\n..1", "0.#/..1", "title"),
            ("* * *\n0 . #\n. . 1", "0.#/..1", "title"),
            ("#  abc  #\n#0     1#", "#..abc..#/#0.....1#", ""),
            ("2 3 0.# ..1\nThat was four words", "0.#/..1", "note"),
            ("[1194] Moon\n0.#\n..1", "0.#/..1", "title"),
            ("0.#\n..1\n\nAnswer: 3", "0.#/..1", "note"),
            ("0.#\n..1\n12 34", "0.#/..1", "note"),
            ("0.#\n..1\nroute = [\"D\"]", "0.#/..1", "note"),
            ("```text\n0.#\n..1\n```\n", "0.#/..1", ""),
            ("Map\n~~~\n0.#\n..1\n~~~\n", "0.#/..1", "title"),
            ("Level 1,,\n0,,#\n,,1", "0.#/..1", "title"),
            ("A long title\n0aA1", "0aA1", "title"),
            ("abc\n\n0.#\n..1\nABC \n", "abc/0.#/..1/ABC", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("##\n0.#\n..1", "1:3", "too short"),
            ("0.#\n..1\n\n.a.b", "4:4", "too long"),
            ("ab?\n0.#\n..1", "1:3", "unknown tile"),
            ("0.#\nlike this\n..1", "2:4", "too long"),
            ("The end\n0.....1", "1:4", "this space"),
            ("...\n```\n0.1\n```", "2:1", "both sides of this fence"),
            ("", "1:1", "empty"),
            (" \n\t\n", "1:1", "empty"),
            ("PK\u{3}\u{4}\0", "1:5", "not UTF-8 text"),
        ],
    );
}

#[test]
fn blank_lines() {
    assert_reads(
        &Reader::new(),
        &[
            ("\n\n0.#\n \t\n..1\n\n", "0.#/..1", ""),
            ("@.#\n\n...\n\n@.a\n", "@.#/.../@.a", ""),
            ("###\n#@#\n\n#@#\n###", "###/#@#/#@#/###", ""),
            ("2 3\n@.a\n\n@.b", "@.a/@.b", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("@.a\n...\n\n@.b\n...", "4:1", "two mazes"),
            ("@.a\n\n@.b", "3:1", "two mazes"),
            ("0.1\n\n0..1", "3:1", "two mazes"),
            ("####\n#01#\n####\n\n####\n#..#\n####", "5:1", "two mazes"),
            ("1 3\n0.1\n\n1 3\n0#1", "4:1", "second maze"),
            ("1 2\n01\n1 4\n0aA1", "3:1", "second maze"),
        ],
    );
}

#[test]
fn separators() {
    assert_reads(
        &Reader::new(),
        &[
            ("0, ., #\n., ., 1", "0.#/..1", ""),
            ("\"0\";\"\";\"#\"\n;;1", "0.#/..1", ""),
            ("0\t\t#\n\t\t\n\t\t1", "0.#/.../..1", ""),
            (",,\n0,#,1\n,,", ".../0#1/...", ""),
            ("0,.,#,\n.,.,1,", "0.#/..1", "adds no cell"),
            ("2 3\n0,#,\n,1,", "0#./.1.", ""),
            ("0.#;\n..1;", "0.#/..1", "adds no cell"),
            ("\"0.#\"\n\"..1\"", "0.#/..1", ""),
            ("\t0\t.\n\t.\t1", "0./.1", "indentation"),
            ("\t0\t\n\t#\t1", ".0./.#1", ""),
            ("\t0.#\t\n\t..1\t", "0.#/..1", ""),
            ("\t0\t\n\t\t\n\t\t1", ".0./.../..1", ""),
            ("0\t.\t#\n. . 1", "0.#/..1", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("0,.,#\n.,1", "2:4", "too short"),
            ("0,.,#\n.,..,1", "2:3", "separator missing"),
            ("0,.,#,\n.,.,1", "2:6", "too short"),
            ("0..\n.,.\n..1", "2:2", "unknown tile \",\""),
        ],
    );
}

#[test]
fn empty_rows_of_a_spreadsheet() {
    assert_reads(
        &Reader::new(),
        &[
            ("Level 1,,\n,,\n2,3,\n0,#,1\n.,#,.", "0#1/.#.", "skipped a title"),
            ("2,3,\n,,\n0,#,1\n.,#,.", "0#1/.#.", "skipped"),
            ("2 3\n0,#,1\n,,\n,,\n,,", "0#1/...", "skipped"),
            ("2 3\n,,\n,,\n0,#,1", ".../0#1", "skipped"),
            ("Level 1,,\n,,\n#,#,#\n0,.,1", "###/0.1", "skipped a title"),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("Level 1,,,,\n,,,,\n#,0,#,1,#\n#,#,#,#,#", "2:1", "put `3 5` or `2 5`"),
            ("0,#,1\n.,#,.\n,,\nby Ann,,", "3:1", "put `3 3` or `2 3`"),
            ("2 3\n,,\n0,#,1\n,,", "1:1", "the maze has 3 rows"),
        ],
    );
}

#[test]
fn spaces() {
    assert_reads(
        &Reader::new(),
        &[
            ("# # # #\n# 0 1 #", "####/#01#", ""),
            ("2 7\n# # # #\n# 0 1 #", "#.#.#.#/#.0.1.#", ""),
            ("  #####\n  #0 1#\n  #####", "#####/#0.1#/#####", ""),
            ("#0 1#", "#0.1#", ""),
            ("# 0 #\n## ##\n# 1 #", "#.0.#/##.##/#.1.#", ""),
            ("#####\n0   1\n#####", "#####/0...1/#####", ""),
            ("0  .  #\n.  .  1", "0.#/..1", ""),
            ("0.#\n    ..1  ", "0.#/..1", ""),
            ("1 4\n0  1", "0..1", ""),
            ("2 5\n# # # # #\n# 0   1 #", "#####/#0.1#", ""),
            ("2 9\n# # # # #\n# 0   1 #", "#.#.#.#.#/#.0...1.#", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            (
                "#  0  1  #",
                "1:1",
                "floor (1 row of 10 cells), or they part the cells (1 row of 4 cells)",
            ),
            ("0.# ..1", "1:1", "part the rows (2 rows of 3 cells)"),
            ("0. .#\n.. .1", "1:3", "this space"),
            ("# # # # #\n# 0   1 #", "1:1", "put `2 9` or `2 5`"),
            ("2 4\n# # # # #\n# 0   1 #", "1:1", "write `2 5`"),
            ("0 . #\n. 1", "2:4", "it has 2 cells, but the first row has 3"),
            (" #0#\n#1# ", "2:1", "could be floor, or uneven indentation"),
        ],
    );
}

#[test]
fn look_alike_characters() {
    assert_reads(
        &Reader::new(),
        &[
            ("２　３\n０．＃\n．ａ１", "0.#/.a1", ""),
            ("0\u{a0}.\u{a0}1\u{200b}\n\u{feff}. . .\u{1a}", "0.1/...", ""),
            ("0…1\r\r\n#…#\u{2028}", "0...1/#...#", ""),
            ("[“0→\u{fe0f}1”]", "0→1", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[("0…\u{200b}\u{200b}\u{200b}?1", "1:6", "unknown tile \"?\""), ("0.а1", "1:3", "U+0430")],
    );
}

#[test]
fn only_a_title_or_a_note_may_have_another_encoding() {
    for title in [&b"Caf\xe9 map"[..], b"\xb9\xcc\xb7\xce", b"\x96\xc0\x98H", b"1. \xb9\xcc"] {
        let bytes = [title, b"\n0...1\n", title].concat();
        assert_eq!(rows(&Reader::new().read(&bytes).unwrap()), "0...1");
    }
    let by_default = Reader::new().legend("inherit = true\ndefault = 'floor'".parse().unwrap());
    let cases: [(&[u8], usize); 7] = [
        (b"0\x851", 1),
        (b"0..#\n#\xa3\xae.1", 2),
        (b"0..1\n#\xa1\xe6\xa1\xe6#", 2),
        (b"[\"0\xe91\"]", 1),
        (b"0\0.\x001\0", 1),
        (b"\xff\xfe\0\x000\0\0\x001\0\0\0", 1),
        (b"\0\0\xfe\xff\0\0\x000\0\0\x001", 1),
    ];
    for reader in [Reader::new(), by_default] {
        for (bytes, line) in cases {
            let error = reader.read(bytes).unwrap_err();
            assert!(error.help().unwrap().contains("UTF-8"), "{bytes:?}: {error}");
            assert_eq!(error.place().unwrap().line, line, "{bytes:?}");
        }
    }
}

#[test]
fn json() {
    assert_reads(
        &Reader::new(),
        &[
            ("[[0, \".\", \"#\"],\n [\"\", \" \", 1]]", "0.#/..1", ""),
            ("Input: grid = ['0.#', '..1',];", "0.#/..1", ""),
            ("Example 1:\n```json\n[\n\"0\\u21921\\r\\n\"\n]\n```", "0→1", "title"),
            ("[\"0.1\"]\nOutput: 2", "0.1", "note"),
            ("[\"0 . 1\"]", "0.1", ""),
            ("[\"#0 1#\"]", "#0.1#", ""),
        ],
    );
    assert_refuses(
        &Reader::new(),
        &[
            ("[]", "1:1", "no cells"),
            ("[\"1 3\",\"0.1\"]", "1:5", "no twin"),
            ("[[]]", "1:1", "no cells"),
            ("[0, 1]", "1:2", "expected a row"),
            ("[\"0.1\",\n\"..\"]", "2:4", "too short"),
            ("[\"0.1\" \"...\"]", "1:8", "expected `,` or `]`"),
            ("[\"0.1\",\n", "1:8", "the input ends"),
            ("[\"0.1]", "1:7", "closing quote"),
            ("[\"0\\u2192?\"]", "1:10", "unknown tile"),
            ("[\"0\\ud800\"]", "1:4", "escape"),
            ("[[0, null]]", "1:6", "found \"null\""),
            ("[[0, 1.5]]", "1:6", "unknown tile"),
            ("[[[0, 1]]]", "1:3", "two dimensions"),
            ("[\"0.1 \"]", "1:6", "unknown tile"),
            ("[\"0.1\"]]", "1:8", "after the end"),
            ("[\"0.1\"]\n[\"0#1\"]", "2:1", ".jsonl"),
            ("{\"rows\": [\"0.1\"]}", "1:1", "not an object"),
            ("{\"a\":1}", "1:1", "not an object"),
            ("\n {\"a\":\n1}", "2:2", "not an object"),
        ],
    );
}

#[test]
fn mistakes_get_their_cure() {
    assert_refuses(
        &Reader::new(),
        &[
            ("1 4\n.O.1", "2:2", "the digit `0`"),
            ("S..E", "1:1", "`S` is a door"),
            ("...1", "1:1", "no start"),
            ("0.1\n..0", "2:3", "second start"),
            ("0.@", "1:3", "second start"),
            ("010\n000", "1:3", "--puzzle"),
            ("0>1", "1:2", "--legend arrows"),
            ("0.*1", "1:3", "\"*\" = \"floor\""),
            ("0,2,1", "1:3", "no twin"),
            ("02221", "1:4", "third time"),
        ],
    );
    let splitting = Reader::new().rules(Rules::new().split_start(true));
    assert_refuses(
        &splitting,
        &[("3 3\n...\n.@#\n...", "3:3", "not floor"), (" @.", "1:2", "edge")],
    );
}

#[test]
fn puzzles() {
    let answer = |reader: &Reader, puzzle: Puzzle, text: &str| {
        let level = reader.clone().puzzle(puzzle).read(text.as_bytes()).unwrap().into_level();
        fewest_steps(&level, &Limits::new()).solved().map(|steps| puzzle.answer(steps))
    };
    for (puzzle, text, expected) in [
        (Puzzle::Boj2206, "1 1\n0", Some(1)),
        (Puzzle::Boj2206, "1 1 0", Some(1)),
        (Puzzle::Boj2206, "1 3\n010", Some(3)),
        (Puzzle::Boj2206, "1 4\r\n0110\r\n", None),
        (Puzzle::Boj2206, "2 2\n0 1\n1 0", Some(3)),
        (Puzzle::Boj2206, "2 3 010 110", Some(4)),
        (Puzzle::Boj2206, "3 1\n0\n1\n0", Some(3)),
        (Puzzle::Boj14442, "1 4 2\n0110", Some(4)),
        (Puzzle::Boj14442, "1 3 0\n0 1 0", None),
        (Puzzle::Boj14442, "1 4 99999999999999999999999 0110", Some(4)),
        (Puzzle::Leetcode1293, "[[0]]\n1", Some(0)),
        (Puzzle::Leetcode1293, "[[0,1,0]] 0", None),
        (Puzzle::Leetcode1293, "Input: grid = [[0,1,0]], k = 1\nOutput: 2", Some(2)),
    ] {
        assert_eq!(answer(&Reader::new(), puzzle, text), expected, "{text:?}");
    }
    let two_breaks = Reader::new().rules(Rules::new().breaks(2));
    assert_eq!(answer(&two_breaks, Puzzle::Boj2206, "1 4\n0110"), Some(4));
    assert_eq!(answer(&two_breaks, Puzzle::Leetcode1293, "[[0,1,1,0]]"), Some(3));

    assert_refuses(
        &Reader::new().puzzle(Puzzle::Boj2206),
        &[
            ("1 3\n020", "2:2", "`0` is floor"),
            ("1 3\n001", "2:3", "bottom right"),
            ("2 4 1\n0100\n0000", "1:1", "boj-14442"),
        ],
    );
    assert_refuses(
        &Reader::new().puzzle(Puzzle::Boj14442),
        &[("1 3\n010", "1:1", "`N M K`"), ("1 3 -1\n010", "1:1", "negative")],
    );
    assert_refuses(
        &Reader::new().puzzle(Puzzle::Leetcode1293),
        &[("[[0,1,0]]", "1:1", "put k after"), ("[[0,1,0]]\n -1", "2:2", "negative")],
    );
}

#[test]
fn typed_input_is_complete_with_its_last_row() {
    let is_complete = |text: &str| Reader::new().is_complete(text.as_bytes());
    for text in ["Title\n2 3\n0.#\n\n..1\n", "2 3 0.# ..1\n", "[\"0.#\",\n\"..1\"]\n"] {
        assert_eq!(is_complete(text), Ok(true), "{text:?}");
    }
    for text in ["", "2 3\n0.#\n\n", "0.#\n..1\n", "[\"0.#\",\n"] {
        assert_eq!(is_complete(text), Ok(false), "{text:?}");
    }
    assert!(is_complete("20000 20000\n").is_err());
}
