//! The verdict, in words and as JSON.

use anstyle::{AnsiColor, Style};
use keymaze::front::puzzles::Quantity;
use keymaze::front::records::json_line;
use serde_json::json;

use super::case::{Case, EXIT, TRACEABLE};
use super::diagnose::{Cause, Failure};
use super::evaluate::Outcome;
use super::language::Language;
use super::limits::MEGABYTE;
use super::run::{End, MOST_MEMORY, MOST_OUTPUT, Trial, Verdict};
use super::settings::Settings;
use crate::diagnostic::{Diagnostic, escape};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();

/// A maze with more rows or columns than this is not printed.
const MOST_ROWS_SHOWN: usize = 60;
const MOST_COLUMNS_SHOWN: usize = 120;
const MOST_MOVES_SHOWN: usize = 200;
/// From each end of an output.
const MOST_LINES_SHOWN: usize = 10;
const WIDEST_LINE_SHOWN: usize = 200;

fn verdict(outcome: &Outcome) -> &'static str {
    match outcome.failure.as_ref().map(|failure| failure.shrunk.trial.verdict()) {
        None | Some(Verdict::Accepted) => "accepted",
        Some(Verdict::WrongAnswer) => "wrong-answer",
        Some(Verdict::TimeLimit) => "time-limit",
        Some(Verdict::MemoryLimit) => "memory-limit",
        Some(Verdict::RuntimeError) => "runtime-error",
    }
}

/// What went wrong, as a sentence without its stop.
fn message(settings: &Settings, failure: &Failure) -> String {
    let symptom = symptom(settings, &failure.shrunk.trial);
    match (failure.cause, &failure.shrunk.trial.run.end) {
        (Some(Cause::IgnoresInput), _) => "the program does not seem to read standard input".into(),
        (Some(Cause::SolvesAnother(other)), _) => {
            format!("the program seems to solve {other} ({})", other.title)
        }
        (Some(Cause::DoesNotRun), End::Crashed(how)) => {
            format!("the program does not run: on the simplest maze it {how}")
        }
        (Some(Cause::NeverEnds), _) => {
            format!("{symptom}; on so small a maze, it probably never ends")
        }
        _ => symptom,
    }
}

/// What to do about it, as a sentence.
fn help(settings: &Settings, failure: &Failure) -> Option<String> {
    let trial = &failure.shrunk.trial;
    let words = match (failure.cause, trial.verdict()) {
        (Some(Cause::SolvesAnother(other)), _) => return Some(format!("Add --puzzle {other}.")),
        (Some(Cause::IgnoresInput), _) => {
            "The maze comes on standard input, not in a file such as input.txt."
        }
        (Some(Cause::NeverEnds), _) => {
            "Look for a state that is never marked as visited, or a loop that waits for more input."
        }
        _ if !trial.is_right() => return None,
        (_, Verdict::TimeLimit) if settings.language == Some(Language::Python) => {
            "Try PyPy (--language pypy), or raise --time-limit to run the remaining tests."
        }
        (_, Verdict::TimeLimit) => {
            "Look for states that are queued more than once, or raise --time-limit to run the \
             remaining tests."
        }
        _ => {
            "Look for a table that is larger than it need be or for states that are queued more \
             than once, or raise --memory-limit to run the remaining tests."
        }
    };
    Some(words.to_owned())
}

fn symptom(settings: &Settings, trial @ Trial { run, .. }: &Trial) -> String {
    let subject = if trial.is_right() { "the answer was right, but it" } else { "the program" };
    let time_limit = settings.limits.time.as_secs_f64();
    match &run.end {
        _ if trial.verdict() == Verdict::MemoryLimit => {
            let [peak, limit] =
                [run.peak_memory, settings.limits.memory].map(|bytes| size(bytes.unwrap_or(0)));
            format!("{subject} took {peak}, where the limit is {limit}")
        }
        _ if trial.is_late => {
            format!(
                "{subject} took {:.2} s, where the limit is {time_limit} s",
                run.time.as_secs_f64()
            )
        }
        End::Crashed(how) => format!("the program {how}"),
        End::TimedOut => format!("the program was still running after {time_limit} s"),
        End::OutputLimit => format!("the program printed over {} MiB", MOST_OUTPUT >> 20),
        End::OutOfMemory => format!("the program took over {} GiB of memory", MOST_MEMORY >> 30),
        End::Finished => difference(trial),
    }
}

/// How the output of a program that finished differs from the right one.
fn difference(trial @ Trial { case, expected, .. }: &Trial) -> String {
    let (problem, got) = (case.problem, trial.got());
    let question = problem.question;
    let way = match () {
        () if problem.has_deadline => "way out in time",
        () if problem.has(EXIT) || problem.is_corner_to_corner() => "way out",
        () => "way to collect everything",
    };
    let [more, fewer] = match question.quantity {
        Quantity::Breaks => ["fewer walls will do", "no route breaks so few walls"],
        Quantity::ItemsInReach => ["the program counts too many", "the program counts too few"],
        _ => ["there is a shorter route", "no route is that short"],
    };
    if !case.earlier.is_empty() && !got.is_empty() {
        let same =
            got.lines().zip(expected.lines()).take_while(|(got, line)| got.trim_end() == *line);
        return format!("the output differs from line {} on", same.count() + 1);
    }
    match (question.parse(got), case.answer()) {
        _ if got.is_empty() => "the program printed nothing".into(),
        (None, _) if question.wording[0].is_empty() && got.parse::<i64>().is_err() => {
            "the output is not one whole number".into()
        }
        (None, _) if !question.wording[0].is_empty() => {
            "the output is not worded as the problem asks".into()
        }
        (Some(got), answer) if got == answer => "the number is right, but spelt another way".into(),
        (_, None) => format!(
            "there is no {way}{}",
            if expected == "-1" { ", so the answer is -1" } else { "" }
        ),
        (Some(None), _) if !problem.starts_outside => {
            format!("the program finds no {way}, but there is one")
        }
        (Some(got), answer) if got > answer => more.into(),
        _ => fewer.into(),
    }
}

pub fn memory_warning(peak: u64, limit: u64) -> Diagnostic {
    let [peak, limit] = [peak, limit].map(size);
    Diagnostic::warning(format!("the program took {peak}, where the problem allows {limit}"))
        .help("to make that a verdict, add --memory-limit, or name the file in place of a command")
}

fn guess(failure: &Failure) -> Option<&'static str> {
    if let Some(Cause::Mistake(words)) = failure.cause { Some(words) } else { None }
}

pub fn json(settings: &Settings, outcome: &Outcome) -> String {
    let failure = outcome.failure.as_ref();
    let trial = failure.map(|failure| &failure.shrunk.trial);
    let slowest = &outcome.slowest;
    json_line(&json!({
        "verdict": verdict(outcome),
        "tests": outcome.tests,
        "input": trial.map(|trial| trial.case.input()),
        "expected": trial.map(|trial| trial.expected.as_str()),
        "got": trial.map(Trial::got),
        "moves": trial.and_then(|trial| trial.case.route()).map(|route| route.0.to_string()),
        "message": failure.map(|failure| message(settings, failure)),
        "guess": failure.and_then(guess),
        "stderr": trial.map(|trial| trial.run.err.as_str()),
        "slowest": { "test": slowest.test, "seconds": slowest.time.as_micros() as f64 / 1e6 },
        "peak_memory": outcome.peak_memory,
        "help": failure.and_then(|failure| help(settings, failure)),
        "time_limit": settings.limits.time.as_secs_f64(),
        "memory_limit": settings.limits.memory,
    }))
}

pub fn words(settings: &Settings, outcome: &Outcome, is_saved: bool) -> String {
    let Outcome { tests, suite_size, slowest, .. } = outcome;
    let (verdict, problem) = (verdict(outcome).replace('-', " "), settings.problem);
    let mut parts = Vec::new();
    if let Some(failure) = &outcome.failure {
        let message = message(settings, failure);
        parts.push(format!(
            "{BAD}{verdict}{BAD:#} on test {tests} of {suite_size} for {problem}: {message}"
        ));
        parts.extend(evidence(failure, is_saved));
        parts.extend(help(settings, failure));
    } else {
        parts.push(format!("{GOOD}{verdict}{GOOD:#}: all {tests} tests for {problem} passed"));
    }
    let (seconds, test) = (slowest.time.as_secs_f64(), slowest.test);
    let (time_limit, maze) = (settings.limits.time.as_secs_f64(), dimensions(slowest.size));
    let mut usage =
        format!("Slowest test: {seconds:.3} s of {time_limit} s (test {test}, {maze}).");
    if let Some(peak) = outcome.peak_memory {
        let limit = settings.limits.memory.map(|limit| format!(" of {}", size(limit)));
        usage += &format!(" Peak memory: {}{}.", size(peak), limit.unwrap_or_default());
    }
    parts.push(usage);
    parts.join(if outcome.failure.is_some() { "\n\n" } else { "\n" }) + "\n"
}

/// The paragraphs about a failure.
fn evidence(failure: &Failure, is_saved: bool) -> Vec<String> {
    let trial @ Trial { case, expected, run, .. } = &failure.shrunk.trial;
    let mut origin = match case.earlier.len() {
        0 => dimensions(case.size),
        earlier => format!("{} cases", earlier + 1),
    };
    if case.area() < failure.first_size[0] * failure.first_size[1] && case.earlier.is_empty() {
        origin += &format!(", shrunk from {}", dimensions(failure.first_size));
    }
    if failure.shrunk.was_cut_short && case.extent() > TRACEABLE {
        origin += "; more --shrink-time may find a smaller one";
    }
    let is_shown = case.mazes().map(|maze| maze.size[0]).sum::<usize>() <= MOST_ROWS_SHOWN
        && case.mazes().all(|maze| maze.size[1] <= MOST_COLUMNS_SHOWN);
    let input = match is_shown {
        true => case.input(),
        false if is_saved => "It is too large to show here; see the saved file.".to_owned(),
        false => "It is too large to show here; --save FILE keeps it.".to_owned(),
    };
    let [expected, got] = [expected, trial.got()].map(|output| match output {
        "" => " nothing".to_owned(),
        lines if lines.contains('\n') => format!("\n{}", quoted(lines)),
        line => format!(" {}", quoted(line).trim_start()),
    });
    let gap = if got.starts_with('\n') { "" } else { "     " };
    let mut parts = vec![
        format!("{BOLD}Input{BOLD:#} ({origin}):\n{}", input.trim_end()),
        format!("{BOLD}Expected:{BOLD:#}{expected}\n{BOLD}Got:{BOLD:#}{gap}{got}"),
    ];
    if is_shown && !trial.is_right() && matches!(failure.cause, None | Some(Cause::Mistake(_))) {
        parts.extend(right_route(case));
    }
    if !run.err.trim().is_empty() {
        parts.push(format!("{BOLD}Standard error:{BOLD:#}\n{}", quoted(run.err.trim_end())));
    }
    if failure.shrunk.is_flaky {
        parts.push(
            "The program passed this maze when run again. Look for a variable without a first \
             value, an index out of bounds, or anything else that differs from run to run."
                .to_owned(),
        );
    }
    if let Some(guess) = guess(failure) {
        parts.push(format!(
            "{BOLD}A guess:{BOLD:#} its answers match those of a program that {guess}."
        ));
    }
    parts
}

fn right_route(case: &Case) -> Option<String> {
    case.answer().filter(|_| case.earlier.is_empty())?;
    let moves = case.route()?.0.to_string();
    (1..=MOST_MOVES_SHOWN)
        .contains(&moves.len())
        .then(|| format!("{BOLD}The right route:{BOLD:#} {moves}"))
}

fn size(bytes: u64) -> String {
    let megabytes = format!("{:.1}", bytes as f64 / MEGABYTE as f64);
    format!("{} MiB", megabytes.trim_end_matches(".0"))
}

fn dimensions([rows, columns]: [usize; 2]) -> String {
    format!("{rows}x{columns}")
}

/// The program's own text: indented, cut short, and safe for a terminal.
pub fn quoted(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > 2 * MOST_LINES_SHOWN + 1 {
        lines.splice(MOST_LINES_SHOWN..lines.len() - MOST_LINES_SHOWN, ["…"]);
    }
    let show = |line: &str| {
        let (line, more) = match line.char_indices().nth(WIDEST_LINE_SHOWN) {
            Some((end, _)) => (&line[..end], "…"),
            None => (line, ""),
        };
        format!("  {}{more}", escape(&line.replace('\t', "    ")))
    };
    lines.into_iter().map(show).collect::<Vec<_>>().join("\n")
}
