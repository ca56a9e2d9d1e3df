//! Levels with so much room that a search uses up its first rations.

use serde_json::{Value, json};

use crate::support::{folder, run_in};

const LEGEND: &str = r#"inherit = true
[tiles]
"*" = { key = "coin" }
"$" = "crate"
"_" = { plate = "goal" }
"=" = { gate = "all goal" }
"%" = "crumble"
"!" = { toggle = "red" }
"+" = { gate = "red" }
[keys.a]
consumable = true
"#;

/// What `solve` and `check` say, once `verify` has accepted the route.
fn answers(level: &str, options: &[&str]) -> Value {
    let files = folder(&[("level.txt", level), ("game.toml", LEGEND)]);
    let run = |verb: &[&str]| {
        let line = [verb, &["--legend", "game.toml", "--json"], options].concat();
        run_in(&files, &line, "")
    };
    let [solved, checked] =
        ["solve", "check"].map(|verb| run(&[verb, "level.txt"]).json().remove(0));
    assert_eq!(run(&["verify", "level.txt", solved["moves"].as_str().unwrap()]).status, 0);
    json!([solved["steps"], checked["steps"], checked["verdict"]])
}

/// The rows in the top left corner of a square of `fill`.
fn in_a_square(rows: &[&str], side: usize, fill: char) -> String {
    let row = |row: usize| {
        let symbols = rows.get(row).unwrap_or(&"").chars().chain(std::iter::repeat(fill));
        String::from_iter(symbols.take(side)) + "\n"
    };
    (0..side).map(row).collect()
}

#[test]
fn coins_on_the_way_across_a_room_cost_nothing() {
    for side in [37, 64, 100] {
        let mut cells = vec![vec!['.'; side]; side];
        for (at, symbol) in [(0, '0'), (side / 3, '*'), (side / 2, '*'), (side - 1, '1')] {
            cells[at][at] = symbol;
        }
        let level = String::from_iter(cells.iter().flat_map(|row| row.iter().chain(&['\n'])));
        let steps = 2 * (side - 1);
        assert_eq!(answers(&level, &["--win", "all coin"]), json!([steps, steps, "ok"]));
    }
}

#[test]
fn a_hall_behind_crates_can_be_won_and_lost() {
    let porch = [".....#", "._$..#", "...0.#", "._$..#", ".....#", ".#####", "=", "######"];
    for side in [20, 45] {
        let mut level = in_a_square(&porch, side, '.');
        level.replace_range(level.len() - 2.., "1\n");
        // Each crate takes a push from the right; then the gate is five steps off.
        let steps = 6 + 5 + (side - 7) + (side - 1);
        assert_eq!(answers(&level, &[]), json!([steps, steps, "soft-lock"]));
    }
}

#[test]
fn walls_round_a_dungeon_change_nothing() {
    let dungeon = [
        "0......#...*....#",
        "...a...A........#",
        ".......#....!...#",
        "###%#######+#####",
        ".......#........#",
        "..*..a.A..*.....#",
        ".......#.......1#",
    ];
    let [bare, padded] =
        [17, 120].map(|side| answers(&in_a_square(&dungeon, side, '#'), &["--win", "all coin"]));
    assert!(bare[0].is_u64() && bare[0] == bare[1], "{bare}");
    assert_eq!(bare, padded);
}
