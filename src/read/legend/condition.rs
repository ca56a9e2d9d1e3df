//! Conditions with `$NAME`s in them.

use crate::Error;
use crate::maze::{Condition, KEYWORDS, is_in_name};
use crate::task::{Formula, Test};

/// Gives what a text with `$NAME`s stands for. Its second argument would do in their place.
pub(in crate::read) type Fill<'f> = &'f dyn Fn(&str, &str) -> Result<Vec<String>, Error>;

/// Parses a condition whose names and numbers are filled in. Each name stands in the text as its
/// number until the text is parsed, so that nothing in it is ever taken for an operator.
pub(super) fn variable_condition(text: &str, fill: Fill) -> Result<Condition, Error> {
    let (mut plain, mut names, mut is_braced) = (String::new(), Vec::new(), false);
    let is_in_word = |symbol| {
        let was_braced = is_braced;
        is_braced = (is_braced || symbol == '{') && symbol != '}';
        (symbol, is_in_name(symbol) || symbol == '$' || is_braced || was_braced)
    };
    for run in text.chars().map(is_in_word).collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1) {
        let word: String = run.iter().map(|pair| pair.0).collect();
        if !run[0].1 || KEYWORDS.contains(&&*word) {
            plain += &word;
        } else if plain.trim_end().ends_with(">=") {
            let number = fill(&word, "1")?.join(",").parse::<u64>();
            plain += &number.map_err(|_| Error::new("expected a whole number"))?.to_string();
        } else {
            plain += &names.len().to_string();
            names.push(fill(&word, &word)?);
        }
    }
    let Condition(formula) = plain.parse()?;
    Ok(Condition(spread(formula.renamed(&mut |number| &names[number.parse().unwrap_or(0)][..]))))
}

/// A test of a list of names holds if it holds of each.
fn spread(formula: Formula<&[String]>) -> Formula<String> {
    let each = |parts: Vec<_>| parts.into_iter().map(spread).collect();
    let test = match formula {
        Formula::And(parts) => return Formula::And(each(parts)),
        Formula::Or(parts) => return Formula::Or(each(parts)),
        Formula::Not(inner) => return Formula::Not(spread(*inner).into()),
        Formula::Test(Test::AllKeys) => return Formula::Test(Test::AllKeys),
        Formula::Test(test) => test,
    };
    let of = |name: &String| Formula::Test(test).renamed(&mut |_| name.clone());
    match test.name().copied().unwrap_or_default() {
        [name] => of(name),
        names => Formula::And(names.iter().map(of).collect()),
    }
}
