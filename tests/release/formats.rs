//! Mazes, legends, puzzles and routes as people have saved them, and the generator's bytes.

use keymaze::*;

fn tiles(maze: &Maze) -> Vec<Vec<Tile<'_>>> {
    let row = |row| (0..maze.columns()).map(|column| maze.tile([row, column]).unwrap()).collect();
    (0..maze.rows()).map(row).collect()
}

fn read(reader: &Reader, bytes: impl AsRef<[u8]>) -> Level {
    let (bytes, text) = (bytes.as_ref(), String::from_utf8_lossy(bytes.as_ref()));
    reader.read(bytes).unwrap_or_else(|error| panic!("{text:?}: {error}")).into_level()
}

fn steps(reader: &Reader, text: &str) -> Option<u64> {
    fewest_steps(&read(reader, text), &Limits::new()).solved()
}

#[test]
fn every_saved_form_is_the_same_maze() {
    use Tile::*;
    let texts = [
        "0.#\n#.1",
        "2 3\n0.#\n#.1\n",
        "2\n3\n0.#\n#.1",
        "2 3 0.# #.1",
        "2 3 0.##.1",
        "\u{feff}2 3\r\n0.#\r\n#.1\r\n",
        "0.#\r#.1\r",
        "0.#\u{85}#.1\u{2028}\u{2029}",
        "\n  0.#  \n\n  #.1\n\n",
        "Level 10\n0.#\n#.1\n\nAnswer: 3",
        "Map\n```text\n0.#\n#.1\n```\n",
        "0 . #\n# . 1",
        "0   .   #\n#   .   1",
        "0\t.\t#\n#\t.\t1",
        "\t0\t.\t#\n\t#\t.\t1",
        "2,3,\n0,,#\n#,,1",
        "0, ., #,\n#, ., 1,",
        "\"0\";\"\";\"#\"\n\"#\";\".\";\"1\"",
        "\"0.#\"\n\"#.1\"",
        "2 3\n0 #\n# 1",
        "０\u{a0}.\u{a0}＃\u{200b}\n＃ . １",
        r##"["0.#", "#.1"]"##,
        r##"[[0, ".", "#"], ["#", ".", 1]]"##,
        "grid = ['0.#',\n '#.1',]",
        "[“0.#”, “#.1”]",
        "2 3\n[\"0.#\",\"#.1\"]",
    ];
    let mut files = texts.map(|text| text.as_bytes().to_vec()).to_vec();
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        files.push("\u{feff}달\n0.#\r\n#.1".encode_utf16().flat_map(unit).collect());
    }
    // A title in Windows-1252.
    files.push(b"Caf\xe9 cellar\n0.#\n#.1".to_vec());
    for file in files {
        let level = read(&Reader::new(), &file);
        assert_eq!(tiles(level.maze()), [[Start, Floor, Wall], [Wall, Floor, Exit]], "{file:?}");
    }
    assert_eq!(steps(&Reader::new(), "#######\n#0   1#\n#######"), Some(4));
    assert_eq!(steps(&Reader::new(), "0…1"), Some(4));
}

#[test]
fn the_built_in_legends_keep_their_symbols() {
    use {Direction::*, Tile::*};
    let arrows = [Up, Down, Left, Right].map(OneWay);
    let level = read(&Reader::new().legend(Legend::default()), "@.#1\n↑↓←→\nazAZ\n2929");
    let keys = [Key("a"), Key("z"), Door("a"), Door("z")];
    let portals = ["2", "9", "2", "9"].map(Portal);
    assert_eq!(tiles(level.maze()), [[Walker, Floor, Wall, Exit], arrows, keys, portals]);
    let level = read(&Reader::new().legend(Legend::arrows()), "@.#1\n^v<>");
    assert_eq!(tiles(level.maze())[1], arrows);
}

const LEGEND: &str = r##"
# Every word of a legend.
goal = "keys-and-exit"
inherit = false

[tiles]
"#" = "wall"
" " = "floor"
"," = "floor"
"P" = "start"
"W" = "walker"
"E" = "exit"
"k" = { key = "small key" }
"D" = { door = "small key" }
"열" = { key = "boss" }
"G" = { door = "boss", exit = true }
"^" = { one_way = "up" }
"v" = { one_way = "down" }
"<" = { one_way = "left" }
">" = { one_way = "right" }
"T" = { portal = "cellar" }

[keys."small key"]
consumable = true
wide_doors = true
"##;

#[test]
fn a_legend_keeps_its_words() {
    use {Direction::*, Tile::*};
    let reader = Reader::new().legend(LEGEND.parse().unwrap());
    let rows = [
        [Floor, Start, Wall, Exit],
        [Key("small key"), Door("small key"), Key("boss"), LockedExit("boss")],
        [Up, Down, Left, Right].map(OneWay),
        [Portal("cellar"), Floor, Portal("cellar"), Floor],
    ];
    assert_eq!(tiles(read(&reader, " P#E\nkD열G\n^v<>\nT,T ").maze()), rows);
    let cases = [("kPDDE", Some(5)), ("kPD DE", None), ("kW#WE", Some(2)), ("열PG", Some(3))];
    for (text, expected) in cases {
        assert_eq!(steps(&reader, text), expected, "{text}");
    }
    let overruled = reader.rules(Rules::new().consumable(["boss"]).goal(Goal::Exit));
    assert_eq!((steps(&overruled, "kPD DE"), steps(&overruled, "kPE")), (Some(6), Some(1)));

    let heir = "inherit = true\n[tiles]\n'~' = 'floor'\n'b' = 'wall'".parse().unwrap();
    assert_eq!(steps(&Reader::new().legend(heir), "a0bA1\n#~~~#"), Some(7));
}

#[test]
fn integer_cells_go_by_their_decimal_spelling() {
    let legend = "[tiles]\n0 = 'floor'\n10 = 'start'\n-1 = 'exit'".parse().unwrap();
    let reader = Reader::new().legend(legend);
    for text in ["[[10, 0, -1]]", "10,0,-1", "1 3\n10 00 -1", "1.0e+01,0.0,-1.0"] {
        assert_eq!(steps(&reader, text), Some(2), "{text}");
    }
    let level = reader.read_integers(1, 3, [10, 0, -1]).unwrap();
    assert_eq!(tiles(level.maze()), [[Tile::Start, Tile::Floor, Tile::Exit]]);
}

#[test]
fn a_puzzle_is_read_and_answered_as_its_judge_does() {
    let cases = [
        (Puzzle::Boj2206, "1 3\n010", Some(3)),
        (Puzzle::Boj2206, "1 4\n0110", None),
        (Puzzle::Boj14442, "1 4 2\n0110", Some(4)),
        (Puzzle::Leetcode1293, "grid = [[0,1,1,0]], k = 2", Some(3)),
        (Puzzle::Leetcode1293, "[[0,1,1,0]]\n1", None),
    ];
    for (puzzle, text, answer) in cases {
        let steps = steps(&Reader::new().puzzle(puzzle), text);
        assert_eq!(steps.map(|steps| puzzle.answer(steps)), answer, "{text}");
    }
}

#[test]
fn a_route_keeps_its_spelling() {
    let spellings = [("", ""), ("\u{feff}0: U D\r\nLR", "UDLR"), ("RD 12:U 12:L", "0:RD 12:UL")];
    for (typed, printed) in spellings {
        assert_eq!(typed.parse::<Route>().unwrap().to_string(), printed);
    }
    let (left, right) = (Move::new(1, Direction::Left), Move::new(0, Direction::Right));
    let route: Route = [left, right, right].into_iter().collect();
    assert_eq!((&*route.to_string(), route.steps()), ("1:L 0:RR", 3));
    assert!(route.moves().eq([left, right, right]));
    let level = "@2#2.\n..@.1".parse().unwrap();
    assert_eq!(route.cells_in(&level), [[1, 2], [1, 1], [0, 3], [0, 4]]);
}

#[test]
fn generated_mazes_keep_their_bytes() {
    let requests = [
        ([9, 15], 2, 0),
        ([50, 50], 6, 1),
        ([81, 81], 26, u64::MAX),
        ([70, 11], 10, 3),
        ([200, 333], 12, 4),
    ];
    let digests = [
        (Family::Dungeon, 0xd818_3922_460b_79b7),
        (Family::Hall, 0x2c03_57ea_b895_b865),
        (Family::Maze, 0x3b19_02ac_b99c_9e14),
        (Family::Braid, 0x4523_1f58_57c3_d057),
        (Family::Rooms, 0x610d_70a7_ae96_fdaa),
        (Family::Confetti, 0xd8ac_8e04_83e7_5701),
        (Family::Sealed, 0x3896_c2dd_5633_4a4e),
        (Family::Vault, 0xa104_6098_411f_88d8),
    ];
    let fnv_1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    for (family, digest) in digests {
        let mazes = requests.map(|(size, keys, seed)| generate(family, size, keys, seed).unwrap());
        assert_eq!(mazes.concat().bytes().fold(0xcbf2_9ce4_8422_2325, fnv_1a), digest, "{family}");
    }
}
