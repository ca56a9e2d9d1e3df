//! Slips that must not pass: misspelt names, a puzzle's lost rules, and the reader's warnings.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{ROOT, Run, command, folder, run, run_in};

const KEEP: &str = r#"match = [
  { class = "Door", has = { lock = "*" }, is = { door = "$lock" } },
  { class = "Exit", is = "exit" },
  { class = "Key", has = { metal = ["iron", "gold"] }, is = { key = "$metal" } },
  { class = "Player", is = "start" },
  { layer = "Walls", is = "wall" },
  { layer = "*", is = "floor" },
]
[keys.iron]
consumable = false
"#;

const DOOR_IN_WALL: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4"/>
 <layer name="Walls" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
 <objectgroup name="Things">
  <object id="1" type="Player" x="0" y="0" width="16" height="16"/>
  <object id="2" type="Exit" x="32" y="0" width="16" height="16"/>
  <object id="3" type="Door" x="16" y="16" width="16" height="16"/>
 </objectgroup>
</map>"#;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Checks the example of a keep, with one change to its legend.
fn keep(from: &str, to: &str, options: &str) -> Run {
    assert!(KEEP.contains(from));
    let files = folder(&[("game.toml", KEEP.replace(from, to))]);
    let map = format!("{ROOT}/examples/editors/keep.tmx");
    run_in(&files, &[&["check", &map, "--legend", "game.toml"], &words(options)[..]].concat(), "")
}

fn codes(report: &Value) -> Vec<&str> {
    report["findings"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect()
}

#[test]
fn a_misspelt_name_in_a_legend_is_pointed_at() {
    for (from, to, place, meant) in [
        ("keys.iron", "keys.Iron", "9:7", "iron"),
        ("keys.iron", "keys.irn", "9:7", "iron"),
        ("\"Walls\"", "\"walls\"", "6:13", "Walls"),
        ("\"Walls\"", "\"Wall\"", "6:13", "Walls"),
        ("\"Walls\"", "\"wal*\"", "6:13", "Walls"),
        ("\"Door\"", "\"Doors\"", "2:13", "Door"),
        ("class = \"Exit\"", "name = \"Pantry\"", "3:12", "pantry"),
        ("lock = ", "locks = ", "2:29", "lock"),
        ("\"gold\"", "\"golf\"", "4:45", "gold"),
    ] {
        let run = keep(from, to, "--format text");
        assert!(run.status == 2 && run.out.is_empty(), "{to}: {run:?}");
        for words in [format!("game.toml:{place}"), "^".into(), format!("did you mean {meant:?}?")]
        {
            assert!(run.err.contains(&words), "{to}: {run:?}");
        }
    }
}

#[test]
fn any_other_unmatched_name_is_a_warning() {
    for (from, to) in [
        ("keys.iron", "keys.copper"),
        ("keys.iron", "keys.iron2"),
        ("[keys.iron]", "[keys.Iron]\n[keys.iron]"),
        ("[keys.iron]", "[switches.flood]\n[keys.iron]"),
        ("\"Walls\"", "[\"Walls\", \"walls\"]"),
        ("\"Key\"", "[\"Key\", \"Chest\"]"),
    ] {
        let run = keep(from, to, "--json");
        assert_eq!((run.status, codes(&run.json()[0])), (0, vec!["name-unmatched"]), "{to}");
        assert_eq!(keep(from, to, "--deny warnings").status, 1, "{to}");
    }
    assert_eq!(keep("iron", "iron", "--deny warnings").status, 0);
}

#[test]
fn a_misspelt_kind_in_a_flag_stops_every_verb() {
    let files = folder(&[("level.txt", "..A.0.A.1\n####a####")]);
    for verb in [
        "check level.txt",
        "solve level.txt",
        "fix level.txt",
        "show level.txt",
        "verify level.txt R",
    ] {
        for (flag, meant) in
            [("--consumable A", "a"), ("--consumable All", "all"), ("--hold A", "a")]
        {
            let run = run_in(&files, &words(&format!("{verb} {flag}")), "");
            let help = format!("did you mean {meant:?}?");
            assert!(run.status == 2 && run.out.is_empty() && run.err.contains(&help), "{run:?}");
        }
    }
}

fn game() -> TempDir {
    let legend = "inherit = true\n[tiles]\n'!' = { key = 'gold' }\n'?' = { door = 'gold' }\n\
                  '%' = { key = 'golf' }\n[keys.golf]\nconsumable = true";
    folder(&[("levels/1.txt", "0.1"), ("levels/2.txt", "0!?1"), ("game.toml", legend)])
}

#[test]
fn names_are_judged_over_the_whole_run() {
    let files = game();
    let check = |options: &str| {
        let line = format!("check levels --legend game.toml --deny warnings --json {options}");
        run_in(&files, &words(&line), "")
    };
    // The second kind is in no level, but the legend supplies it.
    for options in ["--consumable gold", "--consumable golf"] {
        let run = check(options);
        assert_eq!((run.status, &*run.err), (0, "2 levels: 2 ok\n"));
    }
    let run = check("--consumable Gold");
    assert!(run.status == 2 && run.out.is_empty(), "{run:?}");
    for options in ["--hold z", "--consumable z"] {
        let (run, found) = (check(options), vec![vec!["name-unmatched"], vec![]]);
        assert_eq!((run.status, run.json().iter().map(codes).collect()), (1, found));
    }
}

#[test]
fn a_setting_for_a_misspelt_tile_names_the_tile() {
    let files = folder(&[("game.toml", "tiles.k = { key = 'iron' }\n[keys.Iron]")]);
    let run = run_in(&files, &words("check --legend game.toml"), "k");
    assert!(run.status == 2 && run.err.contains("did you mean \"iron\"?"), "{run:?}");
}

#[test]
fn a_level_that_is_not_there_is_an_error() {
    let files = game();
    for line in ["check levels", "solve levels/1.txt", "show levels/1.txt", "check --join levels"] {
        let with = |level| {
            run_in(&files, &words(&format!("{line} --level {level} --legend game.toml")), "")
        };
        let run = with("nosuch");
        assert!(run.status == 2 && run.err.contains("the index 0"), "{run:?}");
        assert!(!with("0").err.contains("no level"));
    }
    let run = run(&words("check examples/editors/abbey.ldtk --level crypt"), "");
    assert!(run.status == 2 && run.err.contains("\"Crypt\""), "{run:?}");
}

#[test]
fn a_readers_warning_is_a_finding_in_every_format() {
    let legend = "match = [{ class = 'Player', is = 'start' }, { class = 'Exit', is = 'exit' },\n\
                  { layer = 'Walls', is = 'wall' }, { class = 'Door', is = { door = 'k' } }]";
    let files =
        folder(&[("map.tmx", DOOR_IN_WALL), ("game.toml", legend), ("a.csv", "0,.,\n.,1,")]);
    for (level, code) in [
        ("map.tmx --legend game.toml", "inside-wall"),
        ("a.csv", "layout-guessed"),
        ("a.csv --win not\tb --allow layout-guessed", "name-unmatched"),
    ] {
        for format in ["text", "json", "github", "sarif"] {
            for (option, status) in [("--threads 1", 0), ("--deny warnings", 1)] {
                let line = format!("check {level} --format {format} {option}");
                let run = run_in(&files, &words(&line), "");
                assert!(run.status == status && run.out.contains(code), "{line}: {run:?}");
                assert_eq!(run.err, "");
            }
        }
    }
}

#[test]
fn a_skipped_title_fails_nothing() {
    let run = run(&words("check --deny warnings --json"), "My level\n0.1");
    assert!(run.status == 0 && run.err.contains("skipped a title"), "{run:?}");
    assert_eq!(run.json()[0]["findings"], json!([]));
}

#[test]
fn a_bad_legend_is_still_logged_and_annotated() {
    let files = folder(&[("level.txt", "01"), ("bad.toml", "inherit = true\ngoal = 1")]);
    for (legend, line) in [("bad.toml", 2), ("absent.toml", 1)] {
        let check =
            |it| run_in(&files, &["check", "level.txt", "--legend", legend, "--format", it], "");
        let (github, sarif) = (check("github"), check("sarif"));
        assert!(github.out.starts_with(&format!("::error file={legend}")), "{github:?}");
        assert_eq!([github.status, sarif.status], [2, 2]);
        let log = &sarif.json()[0]["runs"][0];
        let place = &log["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(
            json!([place["artifactLocation"]["uri"], place["region"]["endLine"]]),
            json!([legend, line])
        );
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!(log["tool"]["driver"]["rules"][0][field]["text"].is_string());
        }
    }
}

#[test]
fn a_fingerprint_outlives_an_edit_above_it() {
    let fingerprints = |text| {
        let log = run(&words("check --format sarif"), text).json().remove(0);
        let results = log["runs"][0]["results"].as_array().unwrap().iter();
        Vec::from_iter(
            results.map(|it| it["partialFingerprints"]["primaryLocationLineHash"].clone()),
        )
    };
    let before = fingerprints("0ab1");
    assert!(before[0].is_string() && before[0] != before[1], "{before:?}");
    assert_eq!(fingerprints("####\n0ab1"), before);
}

#[test]
fn no_option_drops_a_puzzles_goal() {
    for (options, input, answer) in [
        ("--puzzle leetcode-864 --start 0,1", r#"["@.a"]"#, "1"),
        ("--start 0,1", r#"["@.a"]"#, "1"),
        ("--puzzle aoc-2019-18 --start 0,0", "..a", "2"),
        ("--puzzle leetcode-864 --exit 0,1", r#"["@.a"]"#, "3"),
        ("--puzzle boj-4991 --exit 0,1", "3 1\no.*\n0 0", "3"),
        ("--puzzle boj-17244 --win item", "5 1\nXXS.E", "6"),
        ("--puzzle boj-1194", "@.a", "-1"),
        ("--puzzle aoc-2019-18", "@a#b@\n#####\n@c#d@", "4"),
    ] {
        assert_eq!(run(&words(options), input).out.trim(), answer, "{options}");
    }
    let report = &run(&words("check --puzzle leetcode-864 --json"), r#"["@.a"]"#).json()[0];
    assert_eq!(json!([report["verdict"], report["steps"]]), json!(["ok", 2]));
}

#[test]
fn a_puzzle_has_one_start() {
    for (puzzle, input, place) in [
        ("leetcode-864", r#"["@a...Ab@"]"#, "1:10"),
        ("aoc-2019-18", "@a.@", "1:4"),
        ("boj-1194", "1 3\n@1@", "2:3"),
        ("boj-4991", "3 1\no*o\n0 0", "2:3"),
        ("boj-17244", "3 1\nSES", "2:3"),
        ("hdu-1429", "1 3 9\n@^@", "2:3"),
        ("hdu-1885", "1 3\n*X*\n0 0", "2:3"),
        ("abc420-d", "1 3\nSGS", "2:3"),
    ] {
        let run = run(&["--puzzle", puzzle], input);
        assert!(run.status == 2 && run.err.contains(&format!("<stdin>:{place}")), "{run:?}");
    }
}

#[test]
fn fix_prints_a_title_in_another_encoding_as_it_was() {
    let files = folder(&[("level.txt", b"Caf\xe9 map\n0.Aa1\n")]);
    let output = command(&files, &words("fix level.txt -o -")).output().unwrap();
    assert_eq!(output.stdout, b"Caf\xe9 map\n0aA.1\n");
}
