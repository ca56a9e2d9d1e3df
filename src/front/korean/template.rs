//! The catalogue's entries, and the tokens that they and a message are cut into.

use std::cmp::Reverse;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Fixed(&'static str),
    Noun,
    Sentence,
    Value,
    Name,
    Anything,
}

pub(super) struct Template {
    pub english: Vec<Part>,
    pub korean: &'static str,
}

impl Template {
    fn new((english, korean): (&'static str, &'static str)) -> Self {
        let part = |token| match token {
            "{}" => Part::Noun,
            "{s}" => Part::Sentence,
            "{#}" => Part::Value,
            "{w}" => Part::Name,
            "{*}" => Part::Anything,
            _ => Part::Fixed(token),
        };
        Self { english: english.split('|').flat_map(tokens).map(part).collect(), korean }
    }

    pub fn fixed(&self) -> impl Iterator<Item = &'static str> {
        self.english.iter().filter_map(|part| match part {
            Part::Fixed(token) => Some(*token),
            _ => None,
        })
    }
}

/// Each English template with its Korean.
pub(super) fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("catalogue.txt").lines();
    lines.filter(|line| !line.starts_with("# ")).filter_map(|line| line.split_once(" => "))
}

/// Those with the most fixed text come first.
pub(super) fn templates() -> &'static [Template] {
    static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
        let mut templates: Vec<_> = entries().map(Template::new).collect();
        templates.sort_by_cached_key(|it| Reverse(it.fixed().map(str::len).sum::<usize>()));
        templates
    });
    &TEMPLATES
}

pub(super) fn is_word(token: &str) -> bool {
    token.starts_with(|symbol: char| symbol.is_ascii_alphabetic())
}

/// Words, numbers and single symbols. What is quoted or in brackets is one token, and no word.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, text) = text.split_at(token_length(text)?);
        Some(token)
    })
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let run = |goes_on: fn(char) -> bool| text.find(|it| !goes_on(it)).or(Some(text.len()));
    let up_to = |last: char| text[1..].find(last).map(|inside| inside + 2);
    let length = match first {
        'a'..='z' | 'A'..='Z' => run(|it| it.is_ascii_alphabetic() || it == '\''),
        '0'..='9' => run(|it| it.is_ascii_digit()),
        '`' => up_to('`'),
        '[' => up_to(']'),
        '{' => up_to('}').filter(|&length| length <= 3),
        '"' | '\'' => {
            let mut is_escaped = false;
            let is_end = |it| {
                let is_end = it == first && !is_escaped;
                is_escaped = it == '\\' && !is_escaped;
                is_end
            };
            text[1..].find(is_end).map(|inside| inside + 2)
        }
        _ => None,
    };
    Some(length.unwrap_or(first.len_utf8()))
}
