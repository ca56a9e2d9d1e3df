//! From bytes to text with plain line ends.

use std::borrow::Cow;

use crate::{Error, Place};

/// What [`decode`] makes of bytes in another encoding.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

const RARE_LINE_ENDS: &[char] = &['\u{85}', '\u{2028}', '\u{2029}'];

/// The text that a [`Reader`](crate::Reader) sees in these bytes, and that a
/// [`Place`](crate::Place) points into.
///
/// It takes UTF-8, and UTF-16 with its byte-order mark. Any other bytes become U+FFFD. Every kind
/// of line end becomes `\n`.
///
/// ```
/// assert_eq!(keymaze::decode(b"\xff\xfe0\0.\0\r\0\n\0"), "0.\n");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    with_plain_line_ends(encoding_rs::UTF_8.decode(bytes).0, RARE_LINE_ENDS)
}

/// The same for a legend. In TOML that has usual line ends, the rare ones are mere characters.
pub(crate) fn decode_toml(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let rare = if text.contains(['\r', '\n']) { &[] } else { RARE_LINE_ENDS };
    with_plain_line_ends(text, rare)
}

fn with_plain_line_ends<'t>(text: Cow<'t, str>, rare: &[char]) -> Cow<'t, str> {
    if !text.contains('\r') && (text.is_ascii() || !text.contains(rare)) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // Text-mode output on Windows can double the `\r` before a `\n`.
        let body = line.strip_suffix('\n').map(|body| body.trim_end_matches('\r'));
        let ends = |symbol| symbol == '\r' || rare.contains(&symbol);
        plain.extend(body.unwrap_or(line).chars().map(|c| if ends(c) { '\n' } else { c }));
        plain.extend(body.map(|_| '\n'));
    }
    plain.into()
}

pub(super) fn not_utf8() -> Error {
    Error::new("this is not UTF-8 text").with_help("save the file as plain text in UTF-8")
}

/// An error on a line with a zero byte or an undecoded one has that for its likeliest cause.
pub(super) fn blame_encoding(error: Error, text: &str) -> Error {
    let line = error.place().map_or(1, |place| place.line);
    let mut symbols = text.split('\n').nth(line - 1).unwrap_or_default().chars();
    match symbols.position(|symbol| symbol == UNDECODED || symbol == '\0') {
        Some(index) => not_utf8().with_place(Place { line, column: index + 1 }),
        None => error,
    }
}
