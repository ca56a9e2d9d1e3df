//! `keymaze check`.

mod annotations;
pub mod folders;
mod text;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use keymaze::front::options::{LimitOptions, QuestionOptions, named, threads};
use keymaze::front::records::{CheckRecord, json_line};
use keymaze::front::{graphs, warnings};
use keymaze::{Finding, FindingCode, Limit, Limits, Reader, Report, Severity, Verdict};

use crate::batch::{self, OnClosedPipe, Outcome};
use crate::diagnostic::Diagnostic;
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::{self, Status, Stop, eprint, print};
use crate::source::Source;
use crate::{input, watch};
use annotations::Annotation;
use folders::{Expansion, Wanted};
use text::Checked;
pub use text::loss_in_words;

const EXAMPLES: &str = "\
Examples:
  keymaze check level.txt                       Can it be won? Can it be lost for good?
  keymaze check level.txt --consumable a        The same, where key a is used up
  keymaze check levels --legend game.toml       Every level in a folder, on every core
  keymaze check map.tmx --legend game.toml      A Tiled map; `keymaze legend` drafts the legend
  keymaze check levels --measure --json         Figures to rank levels by
  keymaze check levels --format github          For CI

Exit status: 0 every level passes, 1 one fails, 2 bad input or usage, 3 a verdict is unknown,
4 an internal error";

/// Prove that each level can be won and cannot trap its player, or say why not
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Levels in text or from Tiled or LDtk, or folders of them; `-` or none is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,

    /// How to print the findings; `github` adds annotations for a pull request
    #[arg(
        long,
        value_enum,
        default_value_t,
        default_value_if("json", "true", "json"),
        conflicts_with = "json"
    )]
    format: Format,

    /// Check again whenever a level, a tileset or the legend is saved
    #[arg(long, requires = "paths")]
    watch: bool,

    /// Drop the findings with this code, so that they fail no level
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = named::<FindingCode>)]
    allow: Vec<FindingCode>,

    /// Fail a level on `warnings`, or on the warning or note with this code
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = denial)]
    deny: Vec<Denial>,

    #[command(flatten)]
    questions: QuestionOptions,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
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

/// What the summary counts of one source.
#[derive(Default)]
struct Tally {
    /// For each start, the verdict or `None` for bad input, and the number of warnings.
    levels: Vec<(Option<Verdict>, usize)>,
    /// For a SARIF log.
    annotations: Vec<Annotation>,
}

impl Check {
    pub fn run(mut self) -> Result<Status, Stop> {
        self.read.expect(&self.paths);
        if !self.watch {
            return self.run_once();
        }
        if self.paths.iter().any(|path| path.as_os_str() == "-") {
            return Err(Diagnostic::error("standard input cannot be watched").into());
        }
        loop {
            watch::start();
            let status = self.run_once().unwrap_or_else(Stop::report);
            if output::is_closed() {
                return Ok(status);
            }
            eprint(&say("Waiting for a change; Ctrl-C ends.\n\n"));
            watch::wait();
        }
    }

    fn run_once(&self) -> Result<Status, Stop> {
        let mut annotations = Vec::new();
        let status = self.check_all(&mut annotations).or_else(|error| {
            // A fault of the whole run, such as a bad legend, is no level's line of JSON.
            let path = self.paths.first().map_or(Path::new("-"), PathBuf::as_path);
            let note = Annotation::new(&error, "bad-input", &Source::new(path, Ok(Vec::new())));
            let outcome = Outcome::bad_input(String::new(), error.render());
            emit(self.annotate(outcome, [note].into_iter()), &mut annotations)
        })?;
        if self.format == Format::Sarif {
            print(&json_line(&annotations::sarif(&annotations)))?;
        }
        Ok(status)
    }

    fn check_all(&self, annotations: &mut Vec<Annotation>) -> Result<Status, Diagnostic> {
        let (reader, limits) =
            (self.read.reader_with_a_goal()?, crate::reminder::limits(&self.limits, "checking"));
        let [texts, maps] = keymaze::front::reads(&reader);
        let Expansion { files, failures, skipped } =
            folders::expand(&self.paths, Wanted { texts, maps });
        let is_batch =
            (files != self.paths && !self.read.join) || input::is_batch(&files, &self.read);
        // A batch has a level for each thread.
        let limits = if is_batch { limits } else { limits.threads(threads(self.limits.threads)) };
        let (mut summary, mut status) = (text::Summary::new(skipped), Status::Answered);
        for (folder, error) in failures {
            let refusal = self.refuse(&Source::new(&folder, Ok(Vec::new())), &error, false);
            status = emit(refusal, annotations).unwrap_or_else(Stop::report);
        }
        if !files.is_empty() || self.paths.is_empty() {
            let work = |source: &Source| self.check(source, &reader, &limits, is_batch);
            let tally = |level: Tally| {
                level.levels.into_iter().for_each(|(verdict, count)| summary.add(verdict, count));
                annotations.extend(level.annotations);
            };
            let read = (&self.read, &reader);
            status = status.max(batch::run(
                &files,
                read,
                &self.limits,
                OnClosedPipe::Finish,
                work,
                tally,
            )?);
            if is_batch {
                eprint(&say(&format!("{summary}\n")));
            }
        }
        Ok(status)
    }

    fn check(
        &self,
        source: &Source,
        reader: &Reader,
        limits: &Limits,
        is_batch: bool,
    ) -> Outcome<Tally> {
        let questions = &self.questions.questions();
        match source.graph(reader) {
            Some(Ok(graph)) => {
                let mut report = match graph.check_with(questions, limits) {
                    Ok(report) => report,
                    Err(error) => return self.refuse(source, &error.into(), is_batch),
                };
                report.findings.extend(graphs::warnings(&graph));
                return self.tell(source, &graph, report, is_batch);
            }
            Some(Err(error)) => return self.refuse(source, &error, is_batch),
            None => {}
        }
        let reading = match source.read(reader) {
            Ok(reading) => reading,
            Err(error) => {
                let starts =
                    if source.start.is_none() { source.each_start(reader) } else { vec![] };
                let each = starts.iter().map(|source| self.check(source, reader, limits, is_batch));
                return each.reduce(both).unwrap_or_else(|| self.refuse(source, &error, is_batch));
            }
        };
        let mut report = match keymaze::check_with(reading.level(), questions, limits) {
            Ok(report) => report,
            Err(error) => return self.refuse(source, &error.into(), is_batch),
        };
        let names = source.unmatched.iter().map(Diagnostic::message);
        warnings::add_findings(&mut report, reading.level(), names, Some(&reading));
        let outcome = self.tell(source, &reading, report, is_batch);
        Outcome { err: self.for_log(source.notices(&reading)) + &outcome.err, ..outcome }
    }

    fn tell<L: Checked>(
        &self,
        source: &Source,
        level: &L,
        mut report: Report<L::Route>,
        is_batch: bool,
    ) -> Outcome<Tally> {
        // Allowing the warning does not make the verdict any surer.
        let is_unmodelled = report.findings.iter().any(|it| it.code == FindingCode::Unmodelled);
        report.findings.retain(|finding| !self.allow.contains(&finding.code));
        let is_denied = |finding: &Finding| self.denies(finding.code, finding.severity);
        let fails = |finding: &Finding| finding.severity == Severity::Error || is_denied(finding);
        // What a limit cut short may have held a denied finding.
        let may_fail = report.verdict == Verdict::Unknown
            || (report.required_keys.is_none()
                && self.denies(FindingCode::DoorBypassed, Severity::Warning))
            || (self.questions.within.is_some() && report.wins_within.is_none())
            || (report.measures.as_ref().is_some_and(|it| it.unreachable.is_none())
                && self.denies(FindingCode::FloorUnreachable, Severity::Note))
            || (report.limit.is_some() && self.denies(FindingCode::KeyUnreachable, Severity::Note));
        let status = match report.findings.iter().any(fails) {
            _ if report.limit == Some(Limit::InternalError) => Status::InternalError,
            true => Status::Fault,
            false if may_fail => Status::Unknown,
            false => Status::Answered,
        };
        let diagnostic = |it| text::diagnostic(it, &report, source, level, is_denied(it));
        let findings = || report.findings.iter().map(diagnostic);
        let out = match self.format {
            Format::Json => level.json(&report, source),
            Format::Sarif => String::new(),
            Format::Text | Format::Github => {
                let findings = findings().map(|finding| source.render(&finding));
                findings
                    .chain([
                        text::verdict(source, level, &report, is_unmodelled, !is_batch),
                        text::answers(&self.questions, &report),
                    ])
                    .collect()
            }
        };
        let warnings =
            report.findings.iter().filter(|finding| finding.severity == Severity::Warning);
        let limit = text::limit(source, &report, &self.questions);
        let outcome = Outcome {
            out,
            err: limit.as_ref().map(Diagnostic::render).unwrap_or_default(),
            status,
            ran_out_of_memory: report.limit == Some(Limit::Memory),
            extra: Tally {
                levels: vec![(Some(report.verdict), warnings.count())],
                ..Tally::default()
            },
        };
        let notes = findings().chain(limit.filter(|_| may_fail));
        self.annotate(outcome, notes.map(|note| Annotation::new(&note, "unknown", source)))
    }

    fn annotate(
        &self,
        mut outcome: Outcome<Tally>,
        notes: impl Iterator<Item = Annotation>,
    ) -> Outcome<Tally> {
        (outcome.out, outcome.err) = (self.for_log(outcome.out), self.for_log(outcome.err));
        match self.format {
            Format::Github => outcome.out.extend(notes.map(|note| note.github())),
            Format::Sarif => outcome.extra.annotations.extend(notes),
            Format::Text | Format::Json => {}
        }
        outcome
    }

    fn for_log(&self, text: String) -> String {
        if self.format == Format::Github { annotations::inert(&text) } else { text }
    }

    fn denies(&self, code: FindingCode, severity: Severity) -> bool {
        let is_named = (severity != Severity::Error && self.deny.contains(&Denial::Code(code)))
            || (severity == Severity::Warning && self.deny.contains(&Denial::Warnings));
        is_named && !self.allow.contains(&code)
    }

    fn refuse(&self, source: &Source, error: &Diagnostic, keeps_line: bool) -> Outcome<Tally> {
        let out = match self.format {
            Format::Json => source.json(CheckRecord::error(), Some(source.locate(error))),
            Format::Text | Format::Github if keeps_line => format!("{}: error\n", source.title()),
            _ => String::new(),
        };
        let note = std::iter::once_with(|| Annotation::new(error, "bad-input", source));
        let extra = Tally { levels: vec![(None, 0)], ..Tally::default() };
        self.annotate(Outcome { extra, ..Outcome::bad_input(out, source.render(error)) }, note)
    }
}

fn both(mut first: Outcome<Tally>, second: Outcome<Tally>) -> Outcome<Tally> {
    first.out += &second.out;
    first.err += &second.err;
    first.status = first.status.max(second.status);
    first.ran_out_of_memory |= second.ran_out_of_memory;
    first.extra.levels.extend(second.extra.levels);
    first.extra.annotations.extend(second.extra.annotations);
    first
}

/// Prints what is said outside the batch.
fn emit(outcome: Outcome<Tally>, annotations: &mut Vec<Annotation>) -> Result<Status, Stop> {
    eprint(&outcome.err);
    annotations.extend(outcome.extra.annotations);
    print(&outcome.out).map(|()| outcome.status)
}
