//! The `keymaze` command.
//!
//! Each verb is a file with a clap `Args` struct and a `run` method. The other files are the parts
//! that verbs share.

mod batch;
mod cases;
mod diagnostic;
mod graphs;
mod input;
mod locale;
mod moves;
mod names;
mod options;
mod output;
mod progress;
mod reminder;
mod save;
mod source;
mod watch;

mod check;
mod completions;
mod fix;
mod generate;
mod judge;
mod legend;
mod licenses;
mod man;
mod puzzles;
mod show;
mod shuffle;
mod solve;
mod verify;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, escape};
use crate::output::{Status, Stop};

const EXAMPLES: &str = "\
Examples:
  keymaze < maze.txt                   The fewest steps, or -1
  keymaze maze.txt --route             The same, and a shortest route
  keymaze verify maze.txt LRRRRRR      Replay a route
  keymaze check levels                 Prove that no level in a folder can trap its player
  keymaze fix level.txt                Proved repairs for a level that fails
  keymaze shuffle level.txt --seed 7   Deal its keys anew, so that it cannot be lost
  keymaze legend map.tmx               Draft a legend for a Tiled map or an LDtk project
  keymaze show maze.txt -o maze.svg    Draw a maze with its route
  keymaze judge main.cpp               Find the smallest maze that breaks your own solver

Options of the verbs that read a maze (`keymaze solve --help` explains them):
  --goal  --win  --start  --exit  --breaks  --consumable  --hold  --split-start
  --legend  --puzzle  --join  --level  --tricks

A maze is rows of tiles, with an optional `ROWS COLUMNS` line above:
  .  floor    0  start    a-z  keys     2-9   portals
  #  wall     1  exit     A-Z  doors    ←↑→↓  one-way tiles    @  one of several walkers

Exit status: 0 answered, 1 a fault was found, 2 bad input or usage, 3 a limit was reached,
4 an internal error";

/// Provably shortest routes through grid mazes of keys and doors, and proofs that a level cannot
/// trap its player
#[derive(Parser)]
#[command(
    name = "keymaze",
    bin_name = "keymaze",
    version,
    override_usage = "keymaze [solve] [OPTIONS] [FILE]...\n       keymaze <VERB> ...",
    subcommand_help_heading = "Verbs",
    after_help = EXAMPLES
)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Check(check::Check),
    Fix(fix::Repair),
    Shuffle(shuffle::Shuffle),
    Legend(legend::Draft),
    Show(show::Show),
    Gen(generate::Gen),
    Judge(judge::Judge),
    Puzzles(puzzles::Puzzles),
    Completions(completions::Completions),
    Man(man::Man),
    Licenses(licenses::Licenses),
}

impl Verb {
    fn run(self) -> Result<Status, Stop> {
        match self {
            Self::Solve(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Check(verb) => verb.run(),
            Self::Fix(verb) => verb.run(),
            Self::Shuffle(verb) => verb.run(),
            Self::Legend(verb) => verb.run(),
            Self::Show(verb) => verb.run(),
            Self::Gen(verb) => verb.run(),
            Self::Judge(verb) => verb.run(),
            Self::Puzzles(verb) => verb.run(),
            Self::Completions(verb) => verb.run(),
            Self::Man(verb) => verb.run(),
            Self::Licenses(verb) => verb.run(),
        }
    }
}

fn main() -> ExitCode {
    save::survive_size_limit();
    let outcome = parse(std::env::args_os().skip(1).collect()).and_then(Verb::run);
    ExitCode::from(outcome.unwrap_or_else(Stop::report).code())
}

/// Parses the arguments, where the verb `solve` may be left out.
fn parse(arguments: Vec<OsString>) -> Result<Verb, Stop> {
    let is_option = |word: &OsStr| word.as_encoded_bytes().starts_with(b"-");
    let first = arguments.first().map(OsString::as_os_str);
    if !first.is_some_and(is_reserved) && !arguments.iter().any(|word| is_option(word)) {
        // Setting up the parser takes longer than solving a judge's maze.
        return Ok(Verb::Solve(solve::Solve::of(arguments.into_iter().map(Into::into).collect())));
    }
    let first = first.unwrap_or_default();
    let is_own_flag = ["-h", "--help", "-V", "--version"].iter().any(|flag| first == *flag);
    let has_verb = is_own_flag || is_reserved(first);
    if is_reserved(first) && !is_verb(first) && std::path::Path::new(first).exists() {
        return Err(reserved_word(first));
    }
    let start = ["keymaze", "solve"].into_iter().take(if has_verb { 1 } else { 2 });
    let verb = Cli::parse_from(start.map(OsString::from).chain(arguments)).verb;
    match &verb {
        Verb::Solve(solve) if !has_verb => match solve.files.first() {
            Some(file) if is_reserved(file.as_os_str()) => Err(reserved_word(file.as_os_str())),
            _ => Ok(verb),
        },
        _ => Ok(verb),
    }
}

/// Words with no dot or slash are kept for verbs, so that a new verb breaks no script.
fn is_reserved(word: &OsStr) -> bool {
    let word = word.to_string_lossy();
    !word.starts_with('-') && !word.contains(|c| c == '.' || std::path::is_separator(c))
}

fn is_verb(word: &OsStr) -> bool {
    word == "help" || Cli::command().find_subcommand(word).is_some()
}

fn reserved_word(word: &OsStr) -> Stop {
    let name = escape(&word.to_string_lossy()).into_owned();
    if is_verb(word) {
        return Diagnostic::error(format!("the verb `{name}` comes after an option"))
            .help(format!("put it first: `keymaze {name} …`"))
            .into();
    }
    Diagnostic::error(format!("unknown verb `{name}`"))
        .help(format!("to solve a file of that name, write `keymaze solve {name}` or `./{name}`"))
        .into()
}
