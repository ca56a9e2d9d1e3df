//! Random mazes, saved in random combinations of the ways that people save them.

use crate::testing::{Mix, Rng, random_level};
use crate::{Place, Reader, decode};

type Cells = Vec<Vec<char>>;

fn random_cells(rng: &mut Rng) -> Cells {
    let size = [rng.between(1, 6), rng.between(4, 9)];
    let mix = Mix { one_way: rng.percent(30), portals: rng.percent(30), ..Mix::default() };
    let text = format!("{:?}", random_level(rng, size, 2, mix).maze());
    text.lines().skip(1).map(|row| row.chars().collect()).collect()
}

fn lay_out(rng: &mut Rng, cells: &Cells, has_header: bool) -> Vec<String> {
    let join = |row: &Vec<char>, cell: &dyn Fn(char) -> String, separator: &str| {
        row.iter().map(|&symbol| cell(symbol)).collect::<Vec<_>>().join(separator)
    };
    let each_row = |cell: &dyn Fn(char) -> String, separator: &str| -> Vec<String> {
        cells.iter().map(|row| join(row, cell, separator)).collect()
    };
    let in_quotes = |symbol| format!("\"{symbol}\"");
    let comma = rng.pick(&[",", ", ", ",\n "]);
    let array =
        |rows: Vec<String>| format!("[{}]", rows.join(comma)).lines().map(String::from).collect();
    match rng.below(7) {
        0 => each_row(&String::from, rng.pick(&[" ", "\u{a0}", "\t", ",", ";", ", "])),
        1 => each_row(&in_quotes, rng.pick(&[",", ";"])),
        // Only a header can tell a last column of empty cells from a separator that ends each row.
        2 if has_header => {
            each_row(&|symbol| symbol.to_string().replace('.', ""), rng.pick(&[",", "\t"]))
        }
        3 => array(each_row(&String::from, "").iter().map(|row| format!("\"{row}\"")).collect()),
        4 => array(each_row(&in_quotes, ",").iter().map(|row| format!("[{row}]")).collect()),
        _ => each_row(&String::from, ""),
    }
}

fn save(rng: &mut Rng, cells: &Cells) -> (Vec<u8>, usize) {
    let has_header = rng.percent(50);
    let mut lines = lay_out(rng, cells, has_header);
    if has_header {
        lines.insert(0, format!("{} {}", cells.len(), cells[0].len()));
    }
    let (indent, trail) = (rng.pick(&["", "", "  "]), rng.pick(&["", "", " ", "\u{200b}"]));
    lines.iter_mut().for_each(|line| *line = format!("{indent}{line}{trail}"));
    if rng.percent(20) {
        lines = [vec!["```".to_owned()], lines, vec!["```".to_owned()]].concat();
    }
    let (has_title, has_note) = (rng.percent(30), rng.percent(30));
    lines.splice(..0, has_title.then(|| "The moon is rising (level 10)".to_owned()));
    lines.extend(has_note.then(|| "Saved on Friday, by the editor.".to_owned()));
    let end = rng.pick(&["\n", "\r\n", "\r", "\n\n", "\r\n \r\n"]);
    let mut text = lines.join(end) + rng.pick(&["", end]);
    if rng.percent(20) {
        text = text.replace("...", "…").replace('#', "＃").replace('1', "１");
    }
    let text = rng.pick(&["", "\u{feff}"]).to_owned() + &text;
    let bytes = match rng.below(8) {
        0 if text.starts_with('\u{feff}') => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        1 if text.starts_with('\u{feff}') => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        _ => text.into_bytes(),
    };
    (bytes, usize::from(has_title) + usize::from(has_note))
}

fn character_at(text: &str, place: Place) -> Option<char> {
    text.split('\n').nth(place.line - 1)?.chars().nth(place.column - 1)
}

#[test]
fn every_saved_form_reads_as_the_clean_file() {
    let mut rng = Rng::new(1);
    for _ in 0..10_000 {
        let cells = random_cells(&mut rng);
        let (bytes, skipped) = save(&mut rng, &cells);
        let text = decode(&bytes);
        let reading =
            Reader::new().read(&bytes).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let clean: Vec<String> = cells.iter().map(|row| row.iter().collect()).collect();
        assert_eq!(super::rows(&reading), clean.join("/"), "{text:?}");
        assert_eq!(reading.warnings().len(), skipped, "{text:?}");

        let [row, column] = [rng.below(cells.len()), rng.below(cells[0].len())];
        let found = character_at(&text, reading.place([row, column]).unwrap());
        let is_there = match cells[row][column] {
            '.' => matches!(found, None | Some('.' | '…' | ',' | '\t' | ' ' | '\u{200b}')),
            '#' => matches!(found, Some('#' | '＃')),
            '1' => matches!(found, Some('1' | '１')),
            symbol => found == Some(symbol),
        };
        assert!(is_there, "{text:?}: [{row}, {column}] is placed on {found:?}");
    }
}

#[test]
fn a_bad_cell_is_pointed_at_in_every_saved_form() {
    let mut rng = Rng::new(2);
    for _ in 0..10_000 {
        let mut cells = random_cells(&mut rng);
        let [row, column] = [rng.below(cells.len()), rng.below(cells[0].len())];
        if cells[row][column] == '0' {
            continue;
        }
        cells[row][column] = '?';
        let (bytes, _) = save(&mut rng, &cells);
        let text = decode(&bytes);
        let error = Reader::new().read(&bytes).expect_err(&text);
        assert_eq!(character_at(&text, error.place().unwrap()), Some('?'), "{text:?}: {error}");
    }
}

#[test]
fn damaged_input_is_read_or_refused_at_a_place_in_the_text() {
    let mut rng = Rng::new(3);
    for _ in 0..20_000 {
        let cells = random_cells(&mut rng);
        let (mut bytes, _) = save(&mut rng, &cells);
        for _ in 0..rng.between(1, 4) {
            let start = rng.below(bytes.len() + 1);
            let end = (start + rng.below(3)).min(bytes.len());
            bytes.splice(start..end, [rng.pick(b"\n\r\t ,;\"\\[]012-.#@`\0\xff\xe2")]);
        }
        let text = decode(&bytes);
        let place = match Reader::new().read(&bytes) {
            Ok(reading) => reading.place([0, 0]).unwrap(),
            Err(error) => error.place().unwrap(),
        };
        let line = text.split('\n').nth(place.line - 1).expect(&text);
        assert!((1..=line.chars().count() + 1).contains(&place.column), "{text:?}: {place:?}");
    }
}
