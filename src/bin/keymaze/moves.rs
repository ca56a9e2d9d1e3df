//! A route that is given on the command line: its moves, a file of them, or `-`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use keymaze::front::puzzles;
use keymaze::{Level, Route};

use crate::diagnostic::Diagnostic;
use crate::input;
use crate::locale::say;
use crate::output::eprint;
use crate::source::Source;

/// Refuses to read both the maze and the route from standard input.
pub fn check_apart(maze: &Path, words: &[OsString]) -> Result<(), Diagnostic> {
    if maze.as_os_str() == "-" && words == ["-"] {
        return Err(Diagnostic::error(
            "the maze and the route cannot both come from standard input",
        ));
    }
    Ok(())
}

/// What spells a route is one, even if a file has that name.
pub fn load(words: &[OsString]) -> Source {
    let text = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let path = Path::new(&words[0]);
    let is_file = || text == "-" || text.contains(['.', '/', '\\']) || path.exists();
    if words.len() == 1 && text.parse::<Route>().is_err() && is_file() {
        if text == "-" && io::stdin().is_terminal() {
            eprint(&say(&format!("Type the moves, and end them with {}.\n", input::END_OF_INPUT)));
        }
        return Source::load(path);
    }
    Source::new(Path::new("<route>"), Ok(text.into_bytes()))
}

/// Also takes what `solve --route` prints, where a line with the answer stands above the moves.
pub fn parse(source: &mut Source, level: &Level) -> Result<Route, Diagnostic> {
    let (text, question) = (keymaze::decode(source.bytes()), puzzles::question(level));
    let (first, moves) = text.split_once('\n').unwrap_or_default();
    let (first, claim) = (first.trim().to_owned(), question.parse(first.trim()));
    // A route that misses its deadline stands below the words for no way.
    let is_late = question.deadline.is_some() && !moves.trim().is_empty();
    if matches!(&*first, "unknown" | "error") || claim == Some(None) && !is_late {
        return Err(Diagnostic::error(format!("the answer is {first}, so there is no route")));
    }
    let Some(claim) = claim.filter(|_| !moves.trim_start().starts_with(':')) else {
        return source.parse();
    };
    (source.content, source.lines_above) = (Ok(moves.as_bytes().to_vec()), 1);
    let route: Route = source.parse()?;
    match question.number(route.steps(), keymaze::verify(level, &route).breaks) {
        answer if answer == claim => Ok(route),
        answer => Err(Diagnostic::error(format!(
            "the line above the moves says {first}, but they come to {}",
            question.write(answer)
        ))),
    }
}
