//! Numbers and users' text in messages.

use std::fmt::Display;

/// `1 step`, `2 steps`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// The user's text as a message shows it: in quotes, escaped, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    quoted_up_to(40, text)
}

/// A room's name is often a path, which only its end tells from others.
pub(crate) fn quoted_room(name: &str) -> String {
    quoted_up_to(160, name)
}

fn quoted_up_to(most: usize, text: &str) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
