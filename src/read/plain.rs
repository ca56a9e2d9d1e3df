//! Undoing what web pages, word processors and input methods do to characters.

use std::borrow::Cow;

use super::Legend;
use crate::Place;

/// What a character was meant to be, or `None` if it is itself. The legend's own are never changed.
pub(super) fn fold(symbol: char, legend: &Legend) -> Option<impl Iterator<Item = char>> {
    let (plain, count) = match symbol {
        '\u{b}' | '\u{c}' => (' ', 1),
        // The end-of-file mark of DOS.
        '\u{1a}' => (' ', 0),
        '\0'..='\u{7f}' => return None,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' => (' ', 0),
        '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => (' ', 0),
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => (' ', 0),
        '！'..='～' => (char::from((u32::from(symbol) - 0xfee0) as u8), 1),
        '\u{ffe9}'..='\u{ffec}' => (['←', '↑', '→', '↓'][symbol as usize - 0xffe9], 1),
        '。' | '｡' | '․' => ('.', 1),
        '‥' => ('.', 2),
        '…' => ('.', 3),
        '−' => ('-', 1),
        '“' | '”' | '„' => ('"', 1),
        '‘' | '’' => ('\'', 1),
        _ if symbol.is_whitespace() => (' ', 1),
        _ => return None,
    };
    (!legend.names(symbol)).then(|| std::iter::repeat_n(plain, count))
}

/// The text with every character folded, and the way back to its columns.
pub(super) fn plain<'a>(text: &'a str, legend: &Legend) -> (Cow<'a, str>, Shifts) {
    let is_usual = |all, byte| all & matches!(byte, b'\t' | b'\n' | b' '..=b'~');
    if text.bytes().fold(true, is_usual)
        || text.chars().all(|symbol| fold(symbol, legend).is_none())
    {
        return (text.into(), Shifts::default());
    }
    let (mut plain, mut shifts) = (String::with_capacity(text.len()), Vec::new());
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let (mut column, mut shift) = (0, 0);
        for (original, symbol) in (1..).zip(line.chars()) {
            let folded = fold(symbol, legend);
            let kept = folded.is_none().then_some(symbol);
            for symbol in folded.into_iter().flatten().chain(kept) {
                plain.push(symbol);
                column += 1;
                if original - column != shift {
                    shift = original - column;
                    shifts.push([number, column, shift]);
                }
            }
        }
    }
    (plain.into(), Shifts(shifts))
}

/// `[line, column, shift]`: from there to the next entry or the line's end, a column of the plain
/// text plus the shift is the original column.
#[derive(Clone, Debug, Default)]
pub(super) struct Shifts(Vec<[i32; 3]>);

impl Shifts {
    pub fn original(&self, place: Place) -> Place {
        let at = |entry: &[i32; 3]| (entry[0] as usize, entry[1] as usize);
        let earlier = &self.0[..self.0.partition_point(|e| at(e) <= (place.line, place.column))];
        let entry = earlier.last().filter(|entry| at(entry).0 == place.line);
        let shift = entry.map_or(0, |entry| entry[2] as isize);
        Place { column: place.column.saturating_add_signed(shift), ..place }
    }
}
