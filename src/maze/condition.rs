//! Conditions such as `red and (hook or boots)`, and their spelling.

use std::fmt;
use std::str::FromStr;

use winnow::ascii::{dec_uint, multispace0};
use winnow::combinator::{alt, cut_err, delimited, eof, fail, opt, separated, terminated};
use winnow::error::{ContextError, ErrMode};
use winnow::prelude::*;
use winnow::token::take_while;

use crate::task::{Formula, Test};
use crate::{Error, Place};

const MAX_DEPTH: usize = 32;
pub(crate) const KEYWORDS: [&str; 4] = ["and", "or", "not", "all"];

/// What must hold for a gate to open or a level to be won, over the names of keys, switches and
/// plates.
///
/// ```
/// let condition: keymaze::Condition = "all gem and not (lever or chip>=11)".parse()?;
/// assert_eq!(condition.to_string(), "all gem and not (lever or chip >= 11)");
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition(pub(crate) Formula<String>);

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An error's place points into the text. Parentheses and `not` may nest 32 deep.
impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).map_err(|(error, offset)| error.with_place(Place::in_text(text, offset)))
    }
}

impl Condition {
    /// The name in each of its tests.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.tests().into_iter().filter_map(|test| test.0.name())
    }

    /// An error comes with its offset in the text.
    pub(crate) fn parse(text: &str) -> Result<Self, (Error, usize)> {
        let end = cut_err(eof).context("expected `and`, `or` or the end of the condition");
        let whole = (multispace0, |input: &mut &str| any_of(input, 0), end).parse(text);
        whole.map(|(_, formula, _)| Self(formula)).map_err(|error| {
            let fault = Error::new(*error.inner().context().next().unwrap_or(&"this is not a condition"))
                .with_help("conditions look like `red and (hook or boots)`, `not lever`, `chip >= 11` or `all gem`");
            (fault, error.offset())
        })
    }
}

/// Its context is the message.
type Failure = ErrMode<ContextError<&'static str>>;
type Parsed<T = Formula<String>> = Result<T, Failure>;

/// Where a name first stands in a condition's text.
pub(crate) fn offset_of_name(text: &str, name: &str) -> usize {
    let word = text.split(|symbol| !is_in_name(symbol)).find(|word| *word == name);
    word.map_or(0, |word| word.as_ptr().addr() - text.as_ptr().addr())
}

pub(crate) fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || matches!(symbol, '_' | '-')
}

fn word<'t>(input: &mut &'t str) -> Parsed<&'t str> {
    terminated(take_while(1.., is_in_name), multispace0).parse_next(input)
}

fn keyword<'t>(wanted: &'static str) -> impl Parser<&'t str, &'t str, Failure> {
    word.verify(move |word: &str| word == wanted)
}

fn sign<'t>(wanted: &'static str) -> impl Parser<&'t str, &'t str, Failure> {
    terminated(wanted, multispace0)
}

fn name(input: &mut &str) -> Parsed<String> {
    let name = word.verify(|word: &str| !KEYWORDS.contains(&word)).map(str::to_owned);
    cut_err(name).context("expected the name of a key, switch or plate").parse_next(input)
}

fn joined(
    mut parts: Vec<Formula<String>>,
    join: fn(Vec<Formula<String>>) -> Formula<String>,
) -> Formula<String> {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn any_of(input: &mut &str, depth: usize) -> Parsed {
    let operand = |input: &mut &str| operand(input, depth);
    let all_of = separated(1.., operand, keyword("and")).map(|parts| joined(parts, Formula::And));
    separated(1.., all_of, keyword("or")).map(|parts| joined(parts, Formula::Or)).parse_next(input)
}

fn operand(input: &mut &str, depth: usize) -> Parsed {
    if depth > MAX_DEPTH {
        let message = "the condition is nested past the limit of 32 deep";
        return cut_err(fail).context(message).parse_next(input);
    }
    let close = cut_err(sign(")")).context("expected `and`, `or` or `)`");
    let number = cut_err(dec_uint).context("expected a whole number");
    let least = opt(delimited(sign(">="), number, multispace0));
    let all = alt((sign("*").value(Test::AllKeys), name.map(Test::All)));
    alt((
        delimited(sign("("), |input: &mut &str| any_of(input, depth + 1), close),
        (keyword("not"), |input: &mut &str| operand(input, depth + 1))
            .map(|(_, inner)| Formula::Not(inner.into())),
        (keyword("all"), all).map(|(_, test)| Formula::Test(test)),
        (name, least).map(|(name, least)| Formula::Test(Test::AtLeast(name, least.unwrap_or(1)))),
    ))
    .parse_next(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_bind_in_order() {
        for (typed, regular) in [
            (" (not a)and(b) or ((c>=2))", "not a and b or c >= 2"),
            ("not (a and (b or all*))", "not (a and (b or all *))"),
            ("nota and order-1 and 열쇠 >= 1", "nota and order-1 and 열쇠"),
        ] {
            assert_eq!(typed.parse::<Condition>().unwrap().to_string(), regular);
            assert_eq!(typed.parse::<Condition>(), regular.parse());
        }
    }

    #[test]
    fn faults_have_a_place() {
        let deep = "(".repeat(100_000);
        for (typed, column, words) in [
            ("", 1, "the name of"),
            ("a and or b", 7, "the name of"),
            ("a > 2", 3, "`and`, `or` or the end"),
            ("é >= x", 6, "whole number"),
            ("a >= 99999999999999999999", 6, "whole number"),
            ("(a b)", 4, "`)`"),
            ("all", 4, "the name of"),
            (&deep, 34, "32 deep"),
        ] {
            let error = typed.parse::<Condition>().unwrap_err();
            assert_eq!(error.place().unwrap().column, column, "{error}");
            assert!(error.message().contains(words), "{error}");
        }
    }
}
