//! The quick way in, for a file with nothing to forgive.
//!
//! It takes an optional `N M` line and then equal rows of the default legend's ASCII tiles. It
//! declines all else, bad input included, and the full reader then takes over.

use crate::maze::{Code, Draft, Maze, code};

const NOT_A_TILE: Code = 63;

/// The maze and the number of lines above its first row, or `None` if the text is not clean.
pub(super) fn read(text: &[u8]) -> Option<(Maze, usize)> {
    let line_end = |text: &[u8]| text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len());
    let first_line = &text[..line_end(text)];
    let header = parse_header(first_line);
    let body = if header.is_some() { text.get(first_line.len() + 1..)? } else { text };
    let body = body.strip_suffix(b"\n").unwrap_or(body);
    let columns = line_end(body);
    let rows = (body.len() + 1) / (columns + 1);
    if rows * (columns + 1) != body.len() + 1 || header.is_some_and(|size| size != [rows, columns])
    {
        return None;
    }
    let mut draft = Draft::new(rows, columns).ok()?;
    for row in body.chunks(columns + 1) {
        if row.get(columns).is_some_and(|&end| end != b'\n') {
            return None;
        }
        draft.codes_mut().extend(row[..columns].iter().map(|&byte| code_of(byte)));
        draft.codes_mut().push(code::OUTSIDE);
    }
    if draft.codes_mut().contains(&NOT_A_TILE) {
        return None;
    }
    Some((draft.finish().ok()?, usize::from(header.is_some())))
}

fn parse_header(line: &[u8]) -> Option<[usize; 2]> {
    let (rows, columns) = str::from_utf8(line.get(..line.len().min(32))?).ok()?.split_once(' ')?;
    (line.len() < 32).then_some([rows.parse().ok()?, columns.parse().ok()?])
}

fn code_of(byte: u8) -> Code {
    match byte {
        b'.' => code::FLOOR,
        b'#' => code::WALL,
        b'0' => code::START,
        b'@' => code::WALKER,
        b'1' => code::EXIT,
        b'a'..=b'z' => code::KEY + (byte - b'a'),
        b'A'..=b'Z' => code::DOOR + (byte - b'A'),
        _ => NOT_A_TILE,
    }
}
