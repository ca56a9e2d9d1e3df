//! Finished English messages in Korean, by the templates of `catalogue.txt`, which explains them.

mod grammar;
mod template;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};

use template::{Part, Template, is_word, templates, tokens};

/// These bound the stack and the time. Past either, a message stays English.
const MAX_TOKENS: usize = 600;
const MAX_WORK: usize = 3_000_000;

/// The message in Korean, or unchanged if the catalogue does not cover all of it.
pub fn korean(english: &str) -> String {
    let message = english.trim();
    match whole(message).or_else(|| by_sentence(message)) {
        Some(korean) => english.replacen(message, &korean, 1),
        None => english.to_owned(),
    }
}

/// A picture makes notes of messages, each with a capital and a full stop.
fn by_sentence(notes: &str) -> Option<String> {
    if !notes.ends_with('.') || notes.len() > 4 * MAX_TOKENS {
        return None;
    }
    let mut sentences = Vec::new();
    for sentence in notes.split_inclusive(". ").map(str::trim_end) {
        let words = sentence.strip_suffix('.')?;
        let (capital, rest) = words.split_at_checked(1)?;
        let bare = || whole(words).or_else(|| whole(&(capital.to_lowercase() + rest)));
        sentences.push(whole(sentence).or_else(|| Some(bare()? + "."))?);
    }
    Some(sentences.join(" "))
}

fn whole(message: &str) -> Option<String> {
    let tokens: Vec<&str> = tokens(message).take(MAX_TOKENS + 1).collect();
    if tokens.len() > MAX_TOKENS {
        return None;
    }
    let present: FxHashSet<&str> =
        tokens.iter().flat_map(|token| [*token, singular(token)]).collect();
    let candidates: Vec<&Template> = templates()
        .iter()
        .filter(|template| template.fixed().all(|token| present.contains(token)))
        .collect();
    let mut parser = Parser { candidates: &candidates, known: FxHashMap::default(), work: 0 };
    let korean = parser.translate(&tokens)?;
    (parser.work <= MAX_WORK).then_some(korean.text)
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
    /// By their place in the message.
    known: FxHashMap<*const [&'a str], Option<Translation>>,
    work: usize,
}

impl<'a> Parser<'a> {
    fn translate(&mut self, tokens: Tokens<'a>) -> Option<Translation> {
        if !tokens.iter().any(|token| is_word(token)) {
            return Some(verbatim(tokens));
        }
        if let Some(known) = self.known.get(&std::ptr::from_ref(tokens)) {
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
            ([Part::Fixed(fixed), parts @ ..], [token, tokens @ ..])
            | ([parts @ .., Part::Fixed(fixed)], [tokens @ .., token]) => {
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
            Part::Value | Part::Name if tokens.contains(&" ") => None,
            _ => Some(verbatim(tokens)),
        }
    }
}

fn verbatim(tokens: Tokens<'_>) -> Translation {
    Translation { text: tokens.concat(), is_sentence: false }
}
