//! A `class Solution` as it is typed into LeetCode's editor. A driver beside the user's file calls
//! it, so that file is built as it stands and errors have its own line numbers.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use keymaze::Puzzle;
use keymaze::front::puzzles::statement;
use regex_lite::Regex;

use super::case::Problem;
use super::language::Language;
use crate::diagnostic::Diagnostic;

const DRIVER: &str = "keymaze-judge/driver";

/// The method that a puzzle's class must have.
pub struct Method {
    puzzle: Puzzle,
    name: &'static str,
    /// As `driver.hpp` names them.
    arguments: &'static str,
}

/// `shortestPath` comes last, since a helper of the others may well have that name.
const METHODS: [Method; 3] = [
    Method { puzzle: Puzzle::Leetcode864, name: "shortestPathAllKeys", arguments: "rows" },
    Method { puzzle: Puzzle::Leetcode2290, name: "minimumObstacles", arguments: "grid" },
    Method { puzzle: Puzzle::Leetcode1293, name: "shortestPath", arguments: "grid,k" },
];

impl Method {
    /// The one to call, or `None` if the text is a whole program.
    pub fn to_call(
        file: &str,
        text: &str,
        language: Language,
        asked: Option<Problem>,
    ) -> Result<Option<&'static Self>, Diagnostic> {
        let code = without_comments(text, language);
        if !is_class_alone(&code, language) {
            return Ok(None);
        }
        let defined = || METHODS.iter().filter(|it| has(&code, &format!(r"\b{}\s*\(", it.name)));
        let wanted = defined().find(|it| asked.is_none_or(|asked| asked == it.problem()));
        match (wanted, defined().next().zip(asked)) {
            (Some(_), _) if !(language.is_python() || language == Language::Cpp) => {
                Err(Diagnostic::error(format!(
                    "{file} is a LeetCode class, which is taken only in Python and C++"
                ))
                .help("add a `main` that reads an argument from each line, as JSON, and prints the answer"))
            }
            (Some(method), _) => Ok(Some(method)),
            (None, Some((other, asked))) => Err(Diagnostic::error(format!(
                "{file} has the method `{}` of {}, and none for {asked}",
                other.name,
                other.problem()
            ))
            .help("leave out --puzzle")),
            (None, None) => {
                let known = METHODS.map(|it| format!("`{}` for {}", it.name, it.problem()));
                Err(Diagnostic::error(format!(
                    "{file} has a class Solution, but no method that the judge knows"
                ))
                .help(format!("it calls {}", known.join(", ")))
                .help("any other program must read standard input and print its answer"))
            }
        }
    }

    pub fn problem(&self) -> Problem {
        statement(self.puzzle)
    }

    /// Writes the driver into the folder, and brings it into the commands.
    pub fn add_driver(
        &self,
        language: Language,
        folder: &Path,
        build: &mut Vec<OsString>,
        run: &mut Vec<OsString>,
    ) -> io::Result<()> {
        let Self { name, arguments, .. } = *self;
        // Apart from the user's file, which Python would take for a module if it were `heapq.py`.
        let driver = folder.join(DRIVER);
        fs::create_dir(driver.with_file_name(""))?;
        if language.is_python() {
            run.insert(1, driver.clone().into());
            run.push(name.into());
            fs::write(driver, include_str!("driver.py"))
        } else {
            let call = format!("-DLEETCODE_CALL={name}({arguments})");
            build.extend([call.into(), "-include".into(), DRIVER.into()]);
            fs::write(driver, include_str!("driver.hpp"))
        }
    }
}

/// A whole program may have a class of that name too, but it reads its input.
fn is_class_alone(code: &str, language: Language) -> bool {
    let has_main = has(code, r"\bmain\s*\(");
    let is_program = match language {
        Language::Python | Language::Pypy => has(code, r"\bstdin\b|\b(input|open|read)\s*\("),
        Language::Cpp => {
            // Many a class calls `cin.tie` for speed.
            let code = code.replace("cin.tie", "");
            has_main && has(&code, r"(?i)\b(w?cin|stdin|scanf|getchar|gets|f?read|mmap)(\b|_)")
        }
        Language::C | Language::Java | Language::Rust => has_main,
        Language::Javascript => true,
    };
    !is_program && has(code, r"\b(class|struct|impl)\s+Solution\b")
}

fn without_comments(text: &str, language: Language) -> String {
    let [block, line] = match language.is_python() {
        true => [r#"(?s:""".*?"""|'''.*?''')"#, "#.*"],
        false => [r"(?s:/\*.*?\*/)", "//.*"],
    };
    // Strings are matched so as to be kept: a wall is `'#'`.
    let pattern = format!(r#"{block}|("(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*')|{line}"#);
    regex(&pattern).replace_all(text, "$1 ").into_owned()
}

fn has(code: &str, pattern: &str) -> bool {
    regex(pattern).is_match(code)
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are this file's own")
}
