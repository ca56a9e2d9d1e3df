//! Finished English messages in Korean, by the templates of `catalogue.txt`, which explains them.

mod grammar;
mod template;

use rustc_hash::{FxHashMap, FxHashSet};

use template::{Part, Template, is_word, templates, tokens};

/// These bound the stack and the time. Past either, a message stays English.
const MAX_TOKENS: usize = 600;
const MAX_WORK: usize = 200_000;

/// The message in Korean, or unchanged if the catalogue does not cover all of it.
pub fn korean(english: &str) -> String {
    let message = english.trim();
    let tokens: Vec<&str> = tokens(message).take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return english.to_owned();
    }
    let present: FxHashSet<&str> =
        tokens.iter().flat_map(|token| [*token, singular(token)]).collect();
    let candidates: Vec<&Template> = templates()
        .iter()
        .filter(|template| template.fixed().all(|token| present.contains(token)))
        .collect();
    let mut parser = Parser { candidates: &candidates, known: FxHashMap::default(), work: 0 };
    match parser.translate(&tokens) {
        Some(korean) if parser.work <= MAX_WORK => english.replacen(message, &korean.text, 1),
        _ => english.to_owned(),
    }
}

fn singular(token: &str) -> &str {
    token.strip_suffix('s').unwrap_or(token)
}

#[derive(Clone)]
struct Translation {
    text: String,
    is_sentence: bool,
}

type Tokens<'a> = &'a [&'a str];

struct Parser<'a> {
    candidates: &'a [&'static Template],
    known: FxHashMap<Tokens<'a>, Option<Translation>>,
    work: usize,
}

impl<'a> Parser<'a> {
    fn translate(&mut self, tokens: Tokens<'a>) -> Option<Translation> {
        if !tokens.iter().any(|token| is_word(token)) {
            return Some(verbatim(tokens));
        }
        if let Some(known) = self.known.get(tokens) {
            return known.clone();
        }
        let found = self.candidates.iter().find_map(|template| {
            let captures = self.fit(&template.english, tokens, &mut Vec::new())?;
            Some(Translation {
                text: grammar::fill(template.korean, |index| &captures[index].text),
                is_sentence: grammar::is_sentence(template.korean)
                    || captures.iter().any(|capture| capture.is_sentence),
            })
        });
        self.known.insert(tokens, found.clone());
        found
    }

    /// What the placeholders stand for. They are translated only once all the fixed text fits.
    fn fit(
        &mut self,
        parts: &[Part],
        tokens: Tokens<'a>,
        captures: &mut Vec<(Part, Tokens<'a>)>,
    ) -> Option<Vec<Translation>> {
        self.work += 1;
        match (parts, tokens) {
            _ if self.work > MAX_WORK => None,
            ([], []) => captures.iter().map(|&(part, tokens)| self.capture(part, tokens)).collect(),
            ([], _) | (_, []) => None,
            ([Part::Fixed(fixed), parts @ ..], [token, tokens @ ..]) => {
                let fits = fixed == token || *fixed == singular(token);
                if fits { self.fit(parts, tokens, captures) } else { None }
            }
            ([placeholder, parts @ ..], _) => {
                let shortest = if parts.is_empty() { tokens.len() } else { 1 };
                (shortest..=tokens.len()).find_map(|length| {
                    captures.push((*placeholder, &tokens[..length]));
                    let found = self.fit(parts, &tokens[length..], captures);
                    captures.pop();
                    found
                })
            }
        }
    }

    fn capture(&mut self, placeholder: Part, tokens: Tokens<'a>) -> Option<Translation> {
        match placeholder {
            Part::Noun => self.translate(tokens).filter(|found| !found.is_sentence),
            Part::Sentence => self.translate(tokens).filter(|found| found.is_sentence),
            Part::Value if tokens.iter().any(|token| is_word(token)) => None,
            Part::Name if tokens.contains(&" ") => None,
            _ => Some(verbatim(tokens)),
        }
    }
}

fn verbatim(tokens: Tokens<'_>) -> Translation {
    Translation { text: tokens.concat(), is_sentence: false }
}
