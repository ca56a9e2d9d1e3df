//! The quick way in, for a file with nothing to forgive.
//!
//! It takes an optional `N M` line and then equal rows of the default legend's ASCII tiles,
//! 64 at a time. It declines all else, bad input included, and the full reader then takes over.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::base::simd;
use crate::maze::{Code, Draft, Maze, code};

/// The maze and the number of lines above its first row, or `None` if the text is not clean.
pub(super) fn read(text: &[u8]) -> Option<(Maze, usize)> {
    let (first_line, rest) = text.split_at(line_length(text));
    let header = parse_header(first_line);
    let body = if header.is_some() { rest.splitn(2, |&byte| byte == b'\n').nth(1)? } else { text };
    let body = &body[..body.iter().rposition(|byte| !b"\r\n".contains(byte))? + 1];
    let columns = line_length(body);
    let line_end: &[u8] = if body.get(columns) == Some(&b'\r') { b"\r\n" } else { b"\n" };
    let pitch = columns + line_end.len();
    let rows = body.len().div_ceil(pitch);
    let has_size = |size| size == [rows, columns];
    if rows * pitch != body.len() + line_end.len() || !header.is_none_or(has_size) {
        return None;
    }
    let mut draft = Draft::new(rows, columns).ok()?;
    let codes = draft.codes_mut();
    simd::vectorised!(simd => translate(simd, body, columns, line_end, codes))?;
    Some((draft.finish().ok()?, usize::from(header.is_some())))
}

fn line_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(text.len())
}

pub(super) fn parse_header(line: &[u8]) -> Option<[usize; 2]> {
    let number = |digits: &[u8]| {
        let add = |value: usize, digit: &u8| {
            digit.is_ascii_digit().then(|| 10 * value + usize::from(digit - b'0'))
        };
        (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
    };
    let space = line.iter().take(10).position(|&byte| byte == b' ')?;
    Some([number(&line[..space])?, number(&line[space + 1..])?])
}

#[inline(always)]
fn translate<S: Simd>(
    simd: S,
    body: &[u8],
    columns: usize,
    line_end: &[u8],
    codes: &mut Vec<Code>,
) -> Option<()> {
    let pitch = columns + line_end.len();
    // Rows that end in a line feed lie just as the maze's own do, so all are taken in one go.
    let span = if line_end.len() == 1 { body.len() } else { columns };
    let mut others = 0;
    for start in (0..body.len()).step_by(span + line_end.len()) {
        let end = codes.len() + span;
        for first in (0..span).step_by(64) {
            let run = codes_of(simd, simd::load(simd, body, start + first, b'.'));
            others += (run.simd_eq(code::OUTSIDE).to_bitmask() & simd::low_bits(span - first))
                .count_ones() as usize;
            codes.extend_from_slice(run.as_slice());
        }
        codes.truncate(end);
        codes.push(code::OUTSIDE);
    }
    let line_feeds = span / pitch;
    let ends_well =
        |end: usize| body[end] == line_end[0] && body[end + line_end.len() - 1] == b'\n';
    (others == line_feeds && (columns..body.len()).step_by(pitch).all(ends_well)).then_some(())
}

/// What is no tile becomes the border.
#[inline(always)]
fn codes_of<S: Simd>(simd: S, text: u8x64<S>) -> u8x64<S> {
    let mut codes = u8x64::splat(simd, code::OUTSIDE);
    for (symbol, code) in [
        (b'.', code::FLOOR),
        (b'#', code::WALL),
        (b'0', code::START),
        (b'@', code::WALKER),
        (b'1', code::EXIT),
    ] {
        codes = text.simd_eq(symbol).select(u8x64::splat(simd, code), codes);
    }
    for (first, class) in [(b'a', code::KEY), (b'A', code::DOOR)] {
        let kind = text - first;
        codes = kind.simd_le(25).select(kind + class, codes);
    }
    codes
}
