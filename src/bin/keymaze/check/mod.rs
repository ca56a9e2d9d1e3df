//! `keymaze check`.

mod folders;
mod text;

use std::path::PathBuf;

use clap::Args;
use keymaze::{Finding, FindingCode, Limit, Limits, Reader, Report, Route, Severity, Verdict};
use serde_json::Value;

use crate::batch::{self, Outcome};
use crate::diagnostic::Diagnostic;
use crate::options::{LimitOptions, ReadOptions, named};
use crate::output::{Object, Status, Stop, eprint, print};
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  keymaze check level.txt                       Can it be won? Can it be lost for good?
  keymaze check level.txt --consumable a        The same, where key a is used up
  keymaze check levels --legend game.toml       Every level in a folder, on every core
  keymaze check levels --deny warnings --json   For CI

Exit status: 0 every level passes, 1 one fails, 2 bad input or usage, 3 a verdict is unknown";

/// Prove that each level can be won and cannot trap its player, or say why not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Levels, or folders of .txt, .csv, .tsv, .json and .jsonl files; `-` or none is standard
    /// input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,

    /// Drop the findings with this code, so that they fail no level
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = named::<FindingCode>)]
    allow: Vec<FindingCode>,

    /// Fail a level on `warnings`, or on the warning with this code
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = denial)]
    deny: Vec<Denial>,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, PartialEq)]
enum Denial {
    Warnings,
    Code(FindingCode),
}

fn denial(name: &str) -> Result<Denial, String> {
    match name {
        "warnings" => Ok(Denial::Warnings),
        _ => named(name)
            .map(Denial::Code)
            .map_err(|codes| format!("expected `warnings` or a code; {codes}")),
    }
}

/// What the summary counts of one level.
#[derive(Default)]
struct Mark {
    /// `None` for bad input.
    verdict: Option<Verdict>,
    warnings: usize,
}

impl Check {
    pub fn run(self) -> Result<Status, Stop> {
        let (reader, limits) = (self.read.reader()?, self.limits.limits());
        let (files, failures) = folders::expand(&self.paths);
        let is_batch = files != self.paths
            || files.len() > 1
            || files.iter().any(|file| crate::input::is_jsonl(file));
        let (mut summary, mut status) = (text::Summary::default(), Status::Answered);
        for (folder, error) in failures {
            let refusal = self.refuse(&Source::new(&folder, Ok(Vec::new())), &error, false);
            eprint(&refusal.err);
            print(&refusal.out)?;
            status = refusal.status;
        }
        if files.is_empty() && !self.paths.is_empty() {
            return Ok(status);
        }
        let work = |source: &Source| self.check(source, &reader, &limits, is_batch);
        let tally = |mark: Mark| summary.add(mark.verdict, mark.warnings);
        status = status.max(batch::run(&files, &reader, &self.limits, work, tally));
        if is_batch {
            eprint(&format!("{summary}\n"));
        }
        Ok(status)
    }

    fn check(
        &self,
        source: &Source,
        reader: &Reader,
        limits: &Limits,
        is_batch: bool,
    ) -> Outcome<Mark> {
        let reading = match source.read(reader) {
            Ok(reading) => reading,
            Err(error) => return self.refuse(source, &error, is_batch),
        };
        let mut report = keymaze::check(reading.level(), limits);
        report.findings.retain(|finding| !self.allow.contains(&finding.code));
        let is_denied =
            |finding: &Finding| finding.severity == Severity::Warning && self.denies(finding.code);
        let fails = |finding: &Finding| finding.severity == Severity::Error || is_denied(finding);
        // Without the required keys, a denied warning may have gone unseen.
        let may_fail = report.verdict == Verdict::Unknown
            || (report.required_keys.is_none() && self.denies(FindingCode::DoorBypassed));
        let status = match report.findings.iter().any(fails) {
            true => Status::Fault,
            false if may_fail => Status::Unknown,
            false => Status::Answered,
        };
        let out = match self.json {
            true => object(source, &report.verdict.to_string(), Some(&report)).line(),
            false => {
                let diagnostic =
                    |finding| text::diagnostic(finding, &report, &reading, is_denied(finding));
                let findings =
                    report.findings.iter().map(|finding| diagnostic(finding).render_on(source));
                findings.chain([text::verdict(source, &report, !is_batch)]).collect()
            }
        };
        let warnings =
            report.findings.iter().filter(|finding| finding.severity == Severity::Warning);
        Outcome {
            out,
            err: source.warnings(&reading) + &text::limit(source, &report),
            status,
            ran_out_of_memory: report.limit == Some(Limit::Memory),
            extra: Mark { verdict: Some(report.verdict), warnings: warnings.count() },
        }
    }

    fn denies(&self, code: FindingCode) -> bool {
        let is_named =
            self.deny.contains(&Denial::Warnings) || self.deny.contains(&Denial::Code(code));
        is_named && !self.allow.contains(&code)
    }

    fn refuse(&self, source: &Source, error: &Diagnostic, keeps_line: bool) -> Outcome<Mark> {
        let out = match self.json {
            true => object(source, "error", None).with("error", error.json(source)).line(),
            false if keeps_line => format!("{}: error\n", source.title()),
            false => String::new(),
        };
        Outcome {
            out,
            err: error.render_on(source),
            status: Status::BadInput,
            ..Outcome::default()
        }
    }
}

/// Bad input has no report, and its object still has every field.
fn object(source: &Source, verdict: &str, report: Option<&Report>) -> Object {
    let with_route = |object: Object, route: Option<&Route>| {
        object.with("steps", route.map(Route::steps)).with("moves", route.map(Route::to_string))
    };
    let finding = |finding: &Finding| {
        Object::default()
            .with("code", finding.code.to_string())
            .with("severity", finding.severity.to_string())
            .with("message", finding.message.as_str())
            .with("cells", finding.cells.iter().map(|cell| cell.to_vec()).collect::<Value>())
            .with("kinds", finding.kinds.clone())
    };
    let soft_lock = report.and_then(|report| report.soft_lock.as_ref());
    with_route(
        source.json().with("verdict", verdict),
        report.and_then(|report| report.route.as_ref()),
    )
    .with("soft_lock", soft_lock.map(|route| with_route(Object::default(), Some(route))))
    .with("required_keys", report.map_or(Some(Vec::new()), |report| report.required_keys.clone()))
    .with("key_order", report.map_or(Vec::new(), |report| report.key_order.clone()))
    .with(
        "findings",
        report.iter().flat_map(|report| &report.findings).map(finding).collect::<Value>(),
    )
    .with("limit", report.and_then(|report| report.limit).map(|limit| limit.to_string()))
}
