//! `keymaze judge`.

mod case;
mod diagnose;
mod evaluate;
mod guess;
mod input;
mod language;
mod leetcode;
mod legal;
mod limits;
mod program;
mod report;
mod run;
mod save;
mod settings;
mod shrink;
mod suite;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use keymaze::Puzzle;
use keymaze::front::Rng;
use keymaze::front::options::{named, seconds, size, thread_count, threads};
use keymaze::front::puzzles::statement;

pub use self::case::Problem;
use self::evaluate::evaluate;
use self::language::Language;
use self::limits::{Limits, MEGABYTE};
use self::program::Program;
use self::run::{Abort, Pool};
pub use self::save::write_suite;
use self::settings::Settings;
use crate::output::{Status, Stop, eprint, print};

/// The status by which shells know that Ctrl-C ended a command.
const INTERRUPTED: i32 = 130;

const EXAMPLES: &str = "\
Examples:
  keymaze judge main.cpp                        Baekjoon 1194: keys and doors
  keymaze judge Main.java --save case.txt       Keep the maze that it fails on
  keymaze judge main.py --puzzle 2206           Another problem; `keymaze puzzles` lists them
  keymaze judge solution.py                     A LeetCode `class Solution`, in Python or C++
  keymaze judge -- ruby main.rb                 Any command

A whole program reads the problem's input from standard input and prints its answer.";

/// Test your own solver, and find the smallest maze that breaks it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(
    override_usage = "keymaze judge [OPTIONS] <FILE>\n       keymaze judge [OPTIONS] -- <COMMAND>..."
)]
pub struct Judge {
    /// Your source file (.c, .cpp, .java, .js, .py or .rs), or a compiled program
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// Or a program and its arguments; no shell is used
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// The problem that the program solves; `keymaze puzzles` lists them [default: boj-1194, or by a LeetCode method's name]
    #[arg(long, value_name = "NAME", value_parser = problem)]
    puzzle: Option<Problem>,

    /// How the file is run, and whose allowances apply [default: by its extension]
    #[arg(long, value_name = "NAME", value_enum)]
    language: Option<Language>,

    /// The C++ standard, such as c++17 or 17 [default: gnu++20]
    #[arg(long = "std", value_name = "STANDARD", value_parser = standard, conflicts_with = "command")]
    standard: Option<String>,

    /// Time for each test [default: the problem's, for the language]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = time_limit)]
    time_limit: Option<Duration>,

    /// Memory for each test, such as 256M [default: the problem's, for the language]
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true, value_parser = memory_limit)]
    memory_limit: Option<u64>,

    /// Time for making a failing maze smaller; 0 shows it as it is
    #[arg(long, value_name = "SECONDS", default_value = "20", allow_negative_numbers = true, value_parser = seconds)]
    shrink_time: Duration,

    /// Write the failing maze to a file, as the program reads it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,

    /// The most tests to run at once [default: every core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = thread_count)]
    threads: Option<NonZeroUsize>,

    /// For the judge's own use
    #[arg(long, hide = true)]
    as_watcher: bool,
}

impl Judge {
    pub fn run(self) -> Result<Status, Stop> {
        if self.as_watcher {
            run::watcher::serve(&self.command);
            return Ok(Status::Answered);
        }
        run::catch_signals();
        // By its end every process has ended, and the temporary folder is gone.
        let status = self.judge();
        if run::is_interrupted() {
            std::process::exit(INTERRUPTED);
        }
        status
    }

    fn judge(&self) -> Result<Status, Stop> {
        let program = match &self.file {
            Some(file) => {
                Program::from_file(file, self.language, self.standard.as_deref(), self.puzzle)?
            }
            None => Program::from_command(self.command.clone(), self.language),
        };
        let problem = program.problem.or(self.puzzle).unwrap_or(statement(Puzzle::Boj1194));
        self.save.as_deref().map_or(Ok(()), |path| save::check_case_file(path, problem))?;
        let published = Limits::of(problem, program.language);
        let limits = Limits {
            time: self.time_limit.unwrap_or(published.time),
            // A command may be a wrapper such as `cargo run`, whose memory is not the program's.
            memory: self.memory_limit.or(published.memory.filter(|_| self.file.is_some())),
        };
        let (language, has_driver) = (program.language, program.problem.is_some());
        let settings =
            Settings { problem, language, has_driver, limits, shrink_time: self.shrink_time };
        let outcome =
            evaluate(&settings, &Pool::new(&program.command, limits.memory, threads(self.threads)));
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(Abort::Failed(why)) => return Err((*why).into()),
            Err(Abort::Interrupted | Abort::Cancelled) => {
                eprint("interrupted: there is no verdict\n");
                return Ok(Status::Unknown);
            }
        };
        if let (None, Some(limit), Some(peak)) =
            (limits.memory, published.memory, outcome.peak_memory)
            && peak > limit
        {
            eprint(&report::memory_warning(peak, limit).render());
        }

        let failing = outcome.failure.as_ref().map(|failure| &failure.shrunk.trial.case);
        let saved = self
            .save
            .as_deref()
            .zip(failing)
            .map(|(path, case)| crate::save::save(path, case.input().as_bytes()));
        let printed = print(&match self.json {
            true => report::json(&settings, &outcome),
            false => report::words(&settings, &outcome, matches!(saved, Some(Ok(())))),
        });
        saved.transpose()?;
        printed?;
        Ok(if failing.is_some() { Status::Fault } else { Status::Answered })
    }
}

pub fn problem(name: &str) -> Result<Problem, String> {
    named(name).map(statement)
}

/// As `g++` spells it. Given a standard of C, that would only warn.
fn standard(text: &str) -> Result<String, &'static str> {
    match text.to_ascii_lowercase() {
        name if name.starts_with("c++") || name.starts_with("gnu++") => Ok(name),
        year if year.parse::<u8>().is_ok() => Ok(format!("gnu++{year}")),
        _ => Err("expected a standard of C++, such as c++17, gnu++17 or 17"),
    }
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("a test needs more than 0 seconds")
}

/// A bare number is megabytes, as in a problem's statement.
fn memory_limit(text: &str) -> Result<u64, &'static str> {
    match text.parse::<u32>() {
        Ok(megabytes @ 1..) => Ok(u64::from(megabytes) * MEGABYTE),
        _ => size(text),
    }
}
