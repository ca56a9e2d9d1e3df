//! The rules of real games, from a legend's file to `check`'s words.

use serde_json::{Value, json};

use crate::support::{Run, folder, run_in};

const LEGEND: &str = r##"
inherit = true
[tiles]
"*" = { key = "gem" }
"$" = { door = "gem", cost = 2 }
"=" = { gate = "a and all gem" }
"!" = { on = "flood" }
"~" = { gate = "not flood" }
"+" = { gate = "flood" }
x = "crate"
o = "pit"
_ = { plate = "plate" }
"|" = { gate = "plate" }
i = "ice"
"%" = "crumble"
t = { teleport = "t" }
T = { landing = "t" }
"?" = { unmodelled = "bat" }
">" = { conveyor = "right" }
"<" = { conveyor = "left" }
"##;

fn run(legend: &str, words: &[&str], rows: &str) -> Run {
    let files = folder(&[("game.toml", legend), ("level.txt", rows)]);
    run_in(&files, &[&[words[0], "level.txt", "--legend", "game.toml"], &words[1..]].concat(), "")
}

#[test]
fn the_cases_pass() {
    for line in include_str!("../data/rule-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let run = |words| run(case["legend"].as_str().unwrap(), words, &case["rows"].to_string());
        let (report, answer) =
            (&run(&["check", "--json"]).json()[0], &run(&["solve", "--json"]).json()[0]);
        assert_eq!(
            json!([
                report["verdict"],
                report["steps"],
                answer["steps"],
                report["soft_lock"]["steps"]
            ]),
            json!([case["verdict"], case["steps"], case["steps"], case["lost_in"]]),
            "{line}"
        );
    }
}

#[test]
fn a_failing_level_says_why_in_its_own_terms() {
    let mut wrong = Vec::new();
    for (rows, code, cell, message) in [
        (
            "0a*=1#*",
            "gate-never-opens",
            [0, 6],
            "the exit lies behind a gate that never opens: `all gem` can never hold; a key \"gem\" cannot be reached",
        ),
        ("0*$1", "too-few-keys", [0, 2], "and too few are to be had; it takes 1 more at the start"),
        (
            "a~0.!/##+##/##A##/##1##",
            "soft-lock",
            [0, 4],
            "move 2 (R) switches \"flood\" on, and then the exit lies behind a door that needs key \"a\"; key \"a\" lies behind a gate that stays shut: `not flood` can no longer hold",
        ),
        (
            ".....##/0x._.|1/.....##",
            "soft-lock",
            [1, 3],
            "move 3 (R) pushes a crate, and then a gate in the way needs `plate`, and so a crate on a plate; no crate can get there any more",
        ),
        ("0_.|1", "gate-never-opens", [0, 1], "the level has no crate to leave on the plate"),
        ("0.o1", "no-way-through", [0, 2], "past a pit"),
        ("0xx.1", "no-way-through", [0, 1], "past a crate"),
        ("0iii./##1##", "no-way-through", [0, 2], "past ice"),
        ("a0%.A1", "soft-lock", [0, 2], "move 1 (R) steps onto crumbling floor"),
        ("a0t#TA1", "soft-lock", [0, 4], "move 1 (R) goes through a teleport"),
        ("1.0><", "soft-lock", [0, 4], "move 1 (R) starts a slide that never ends"),
        (
            "aB0Ab#t/##A###T/##1####",
            "key-cycle",
            [0, 0],
            "keys \"a\" and \"b\" lie behind each other's doors",
        ),
        ("0iA1", "key-missing", [0, 2], "the level has none"),
        ("0?1#?", "unmodelled", [0, 1], "play meets \"bat\""),
    ] {
        let report = &run(LEGEND, &["check", "--json"], &rows.replace('/', "\n")).json()[0];
        let finding = &report["findings"][0];
        let is_right = json!([finding["code"], finding["cells"][0]]) == json!([code, cell])
            && finding["message"].as_str().unwrap().contains(message);
        wrong.extend((!is_right).then(|| format!("{rows}: {finding}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn doors_on_one_edge_need_the_sum_of_their_costs() {
    let legend = "inherit = true\n[keys.a]\nconsumable = true\n[tiles]\n\
        L = { door = 'a', side = 'right' }\nR = { door = 'a', side = ['left', 'right'] }";
    let steps = |rows| run(legend, &["solve"], rows).out;
    assert_eq!([steps("0aaLR1"), steps("0aLR1"), steps("0aR1")], ["5\n", "-1\n", "3\n"]);
    let refusal = run(legend, &["verify", "RRR"], "0aLR1");
    assert!((refusal.out + &refusal.err).contains("together need more keys"));
}

#[test]
fn a_player_who_can_die_is_not_trapped() {
    let legend = "inherit = true\n[tiles]\n'^' = 'deadly'";
    let verdict = |rows| run(legend, &["check", "--json"], rows).json()[0]["verdict"].clone();
    assert_eq!(
        [verdict("..←0.1"), verdict("^.←0.1"), verdict("0^1")],
        ["soft-lock", "ok", "unsolvable"]
    );
}

#[test]
fn a_repair_puts_keys_only_on_spots_for_their_kind() {
    let legend = "inherit = true\n[tiles]\n'?' = { spot = ['a', 'c'] }\n'!' = { spot = 'b' }";
    let record = &run(legend, &["fix", "--json"], "?.!0.A.a1").json()[0];
    let edits =
        record["fixes"].as_array().unwrap().iter().flat_map(|it| it["edits"].as_array().unwrap());
    let keys: Vec<_> =
        edits.filter(|edit| edit["action"].as_str().unwrap().ends_with("key")).collect();
    let place = |edit: &Value| edit["cells"].as_array().unwrap().last().cloned();
    assert!(
        keys.len() == 2 && keys.iter().all(|edit| place(edit) == Some(json!([0, 0]))),
        "{record}"
    );
}

#[test]
fn a_sokoban_pack_is_read_as_it_is_published() {
    let pack = "Title: two\r\n\r\n; 1\r\n####\r\n#@.#####\r\n#_$ #\r\n#   #\r\n#####\r\n# 2\r\n#####\r\n#+$ #\r\n#####\r\n";
    let files =
        folder(&[("pack.sok", pack), ("stray.sok", "#####\n#@x.#\n#####"), ("bare.sok", "#@$ #")]);
    let run = |words: &[&str]| run_in(&files, &[words, &["--legend", "sokoban"]].concat(), "");
    let solved = run(&["solve", "pack.sok", "--json"]);
    let fields = |it: &Value| json!([it["index"], it["steps"]]);
    assert_eq!(
        solved.json().iter().map(fields).collect::<Vec<_>>(),
        [json!([0, 4]), json!([1, null])]
    );
    assert_eq!(solved.err, "");
    assert_eq!(run(&["verify", "pack.sok", "ddrU", "--level", "0"]).status, 0);
    assert!(run(&["solve", "stray.sok"]).err.contains("stray.sok:2:3"));
    assert!(run(&["solve", "bare.sok"]).err.contains("no goal"));
}

#[test]
fn verbose_names_each_engine_and_why_it_stopped() {
    let told = run(LEGEND, &["check", "--verbose"], "0xo.*1").err;
    assert!(told.contains("level.txt: thorough play: declined; work "), "{told}");
    assert!(told.contains("level.txt: every play: answered; work "), "{told}");
    assert_eq!(run(LEGEND, &["check"], "0xo.*1").err, "");
}
