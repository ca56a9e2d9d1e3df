//! Legends, and mazes read through them.

use super::{assert_reads, assert_refuses, spelt};
use crate::{Goal, Legend, Limits, Reader, Rules, Tile, fewest_steps};

const INTEGERS: &str =
    "[tiles]\n0='floor'\n1='wall'\n2='start'\n10='exit'\n-1={key='k'}\n12={portal='7'}";

fn reader(legend: &str) -> Reader {
    Reader::new().legend(legend.parse().unwrap())
}

#[test]
fn a_legend_replaces_the_default_unless_it_inherits() {
    assert_refuses(
        &reader("[tiles]\nP='start'\n'.'='floor'"),
        &[("P.1", "1:3", "\"1\" = \"floor\"")],
    );
    assert_reads(&reader("inherit=true\n[tiles]\n1='floor'\nE='exit'"), &[("01aAE", "0.aA1", "")]);
    assert_reads(&Reader::new().legend(Legend::arrows()), &[("0<^>vV1", "0←↑→↓V1", "")]);
}

#[test]
fn named_symbols_are_taken_as_they_are() {
    let legend = "inherit=true\n[tiles]\n' '='floor'\n','='wall'\n'…'='exit'\n'~'='wall'\n'['='wall'\n'🗝️'={key='a'}";
    assert_reads(
        &reader(legend),
        &[
            (" 0 \n   \n, …", ".0./.../#.1", ""),
            (" \n0 1\u{2026}\n  \n####\n \n", "0.11/####", ""),
            ("1 5\n0,a,1", "0#a#1", ""),
            ("~~~\n0🗝️1\n[[[", "###/0a1/###", ""),
            ("[[[\n0.1", "###/0.1", ""),
            ("[\"0 1 \"]", "0.1.", ""),
            ("0; ;,\n;;1", "0.#/..1", ""),
        ],
    );
    assert_refuses(&reader(legend), &[("0  1\n##", "2:3", "did an editor strip")]);
}

#[test]
fn integer_cells() {
    assert_reads(
        &reader(INTEGERS),
        &[
            ("2 0 10\n1 -1 1", "0.1/#k#", ""),
            (" 1  1  1\n 2  0 10\n12 -1 12", "###/0.1/7k7", ""),
            ("1 1 2\n0 0 10", "##0/..1", ""),
            ("10\n0\n2", "1/./0", ""),
            ("2 10 -1 -1\n1 1 12 12\n", "01kk/##77", ""),
            ("2,,10\n1.0,0.0e+00,01", "0.1/#.#", ""),
            ("[[2, -1, 10]]", "0k1", ""),
            ("2\n0\n10", "0/./1", ""),
            ("2 2\n2 0\n1 10", "0./#1", ""),
            ("120\n000", "#0./...", ""),
        ],
    );
    assert_refuses(
        &reader(INTEGERS),
        &[
            ("2 0 10\n1 99 1", "2:3", "\"99\" = \"floor\""),
            ("2 0 10\n77 88 99", "2:1", "unknown tile"),
            ("12\n10", "1:1", "each row is one integer"),
        ],
    );
}

#[test]
fn the_last_row_of_tileds_csv_has_no_comma() {
    let cases = [
        ("2,0,1,\n0,0,10\n", "0.#/..1", ""),
        ("\r\n2,0,\r\n1,0,\r\n10,0\r\n", "0./#./1.", ""),
        ("2,0,\n0,0,10", "0../..1", ""),
        ("2,0,2147483649,\n-1610612735,0,10", "0.#/#.1", ""),
        ("2147483649,2147483649,2,\n0,0,10", "##0/..1", ""),
    ];
    assert_reads(&reader(INTEGERS), &cases);
    assert_refuses(&reader(INTEGERS), &[("2,0,1,\n0,0,1,\n0,10", "3:5", "too short")]);
}

#[test]
fn a_grid_of_integers_needs_no_text() {
    let reader = reader(INTEGERS);
    let level = reader.read_integers(2, 3, [2, 12, 1, -1, 12, 10]).unwrap();
    assert_eq!(format!("{:?}", level.maze()), "2 3\n07#\nk71\n");
    assert_eq!(reader.read_integers(1, 2, [2, u64::MAX]).unwrap_err().position(), Some([0, 1]));
    assert!(reader.read_integers(1, 2, [2]).is_err());
    assert!(reader.read_integers(1, 2, [2, 0, 0]).is_err());
}

#[test]
fn options_override_the_legend() {
    let reader = reader("inherit=true\n[keys.a]\nconsumable=true\nwide_doors=true");
    let steps = |reader: &Reader, text: &str| {
        fewest_steps(reader.read(text.as_bytes()).unwrap().level(), &Limits::new()).solved()
    };
    assert_eq!(steps(&reader, "0aAA1"), Some(4));
    assert_eq!(steps(&reader, "0aA.A1"), None);
    assert_eq!(steps(&reader.clone().rules(Rules::new().consumable(["b"])), "0aA.A1"), Some(5));
    assert_eq!(steps(&reader, "@.a"), None);
    assert_eq!(steps(&reader.rules(Rules::new().goal(Goal::Keys)), "@.a"), Some(2));
    assert_eq!(steps(&Reader::new().legend(Legend::arrows()), "@>a"), Some(2));
}

#[test]
fn the_sixty_fifth_kind_is_a_key_like_any_other() {
    let tiles: String = (1..=65).map(|kind| format!("{kind} = {{ key = 'k{kind}' }}\n")).collect();
    let reader = reader(&format!("[tiles]\n0 = 'start'\n{tiles}"));
    let level = reader.read_integers(1, 66, 0..=65).unwrap();
    assert_eq!(level.maze().tile([0, 65]), Some(Tile::Key("k65")));
}

#[test]
fn errors_point_into_the_legend() {
    for (text, expected) in [
        ("", "1:1: the legend defines no tiles"),
        ("[tiles]\n'é' = 'flor'", "2:7: \"flor\" is not a kind of tile"),
        ("[tiles]\nx = floor", "2:5: the legend is not valid TOML"),
        ("[tiles]\nx = 'wall'\nx = 'wall'", "3:1: the legend is not valid TOML"),
        ("[tiles]\n'a#' = 'wall'", "2:1: \"a#\" cannot be a symbol"),
        ("[tiles]\ngoal = 'keys'", "2:1: \"goal\" cannot be a symbol (move"),
        ("goal = 'door'", "1:8: unknown goal"),
        ("inherit = 'yes'", "1:11: expected `true`"),
        ("[tile]", "1:2: unknown setting"),
        ("[tiles]\nx = { key = 'a', door = 'a' }", "2:18: a tile can be only one thing"),
        ("[tiles]\nx = { key = 'a', exit = true }", "2:18: only a door"),
        ("[tiles]\nx = { one_way = 'north' }", "2:17: unknown direction"),
        ("[tiles]\nx = { key = 'small' }\n[keys.smal]", "3:7: no tile is a key or door"),
        ("inherit = true\n[keys.a]\nconsumeable = true", "3:1: unknown setting"),
    ] {
        let found = spelt(&text.parse::<Legend>().unwrap_err());
        assert!(found.starts_with(expected), "{text:?}: {found}");
    }
}

#[test]
fn a_symbol_may_be_a_word() {
    let tiles = "tiles = { grass = 'floor', rock = 'wall', me = 'start', goal = 'exit', \
                 red_key = { key = 'a' }, red-door = { door = 'a' }, e = 'floor' }";
    let reader = Reader::new().legend(tiles.parse().unwrap());
    let rows = [["grass", "grass", "e"], ["me", "red-door", "goal"], ["red_key", "rock", "rock"]];
    let mut files =
        [",", ", ", ";", "\t", " "].map(|gap| rows.map(|row| row.join(gap)).join("\n")).to_vec();
    files.push(format!("{rows:?}"));
    let expected: crate::Maze = "...\n0A1\na##".parse().unwrap();
    for file in files {
        let reading = reader.read(file.as_bytes()).expect(&file);
        assert_eq!((reading.level().maze().rows(), reading.warnings()), (3, &[][..]), "{file}");
        for cell in (0..9).map(|cell| [cell / 3, cell % 3]) {
            assert_eq!(reading.level().maze().tile(cell), expected.tile(cell), "{file}");
        }
    }
}
