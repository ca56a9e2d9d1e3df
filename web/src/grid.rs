//! The answers for a maze or a map.

use keymaze::front::fix::{FixRecord, rewritten};
use keymaze::front::playground::{Board, Canvas, Overlay, as_played, steps_to_loss};
use keymaze::front::puzzles::Figures;
use keymaze::front::records::{CheckRecord, SolveRecord, VerifyRecord, origins};
use keymaze::front::shuffle::DealRecord;
use keymaze::front::warnings::{self, Unmatched};
use keymaze::{Error, Finding, Fix, Level, Report, Verdict, Warning};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::input::{Input, Job};
use crate::legend::LegendText;
use crate::verbs::Search;

pub fn answer(search: &Search, job: &Job) -> Result<Value, Fault> {
    let Job { options, reading, case, unmatched } = job;
    let (level, limits) = (reading.level(), &options.limits);
    if !matches!(search, Search::Solve | Search::Review | Search::Verify(_)) {
        options.goal.clone()?;
    }
    let mut record = match search {
        Search::Solve => {
            let answer = keymaze::solve(level, limits);
            json!(SolveRecord::new(&answer, Figures::new(level, &answer)))
        }
        Search::Check => {
            let report = check(job, level)?;
            json!(CheckRecord::new(&report, &origins(&report, reading)))
        }
        Search::Fix => {
            json!(FixRecord::new(&keymaze::fix_with(level, &options.edits, limits), Some(reading)))
        }
        Search::Shuffle => {
            let text = case.as_ref().map(|case| (&options.reader, case.text.as_bytes()));
            let mut deal = DealRecord::of_grid(level, Some(reading), text, options.seed, limits)?;
            deal.level = case.as_ref().zip(deal.level).map(|(case, text)| case.whole_with(&text));
            json!(deal)
        }
        Search::Review => review(job)?,
        Search::Repairs => repairs(job),
        Search::Verify(walk) => {
            json!(VerifyRecord::new(&keymaze::verify(level, &walk.moves.parse()?), level))
        }
        Search::Loss(walk) => {
            let loss = steps_to_loss(level, &walk.moves.parse()?, limits);
            json!({ "steps": loss.ok(), "limit": loss.err().map(|limit| limit.to_string()) })
        }
    };
    let locate = |Warning { message, place, .. }: &Warning| match case {
        Some(_) => format!("line {}, column {}: {message}", place.line, place.column),
        None => message.clone(),
    };
    let warnings = reading.warnings().iter().map(locate).chain(warnings::of_level(level));
    record["warnings"] = warnings.chain(unmatched.iter().map(Unmatched::warning)).collect();
    Ok(record)
}

fn check(Job { options, reading, unmatched, .. }: &Job, level: &Level) -> Result<Report, Error> {
    let mut report = keymaze::check_with(level, &options.questions, &options.limits)?;
    let names = unmatched.iter().map(|name| name.error.message());
    warnings::add_findings(&mut report, level, names, Some(reading));
    Ok(report)
}

fn review(job @ Job { options, reading, .. }: &Job) -> Result<Value, Error> {
    let report =
        options.goal.is_ok().then(|| check(job, &as_played(reading.level()))).transpose()?;
    // A puzzle asks for a number. Of a check, only why there is no route bears on that.
    let report = report.filter(|it| !options.is_puzzle || it.verdict == Verdict::Unsolvable);
    let mut record = json!({ "findings": [], "key_order": [] });
    if let Some(report) = report {
        let place = |finding: &Finding| {
            let cell = *finding.cells.first()?;
            let place = reading.place(cell).or_else(|| reading.origin(cell)?.place)?;
            Some([place.line, place.column])
        };
        record = json!(CheckRecord::new(&report, &[]));
        record["places"] = json!(Vec::from_iter(report.findings.iter().map(place)));
    }
    let notices = reading.warnings().iter().filter(|warning| !warnings::is_finding(warning));
    let notice = |Warning { message, place, .. }: &Warning| json!({ "message": message, "line": place.line, "column": place.column });
    record["notices"] = notices.map(notice).collect();
    Ok(record)
}

fn repairs(Job { options, reading, case, .. }: &Job) -> Value {
    let repairs = keymaze::fix(&as_played(reading.level()), &options.limits);
    let repaired = |fix: &Fix| {
        let case = case.as_ref()?;
        let bytes = rewritten(&options.reader, case.text.as_bytes(), reading, fix).ok()?;
        Some(case.whole_with(&String::from_utf8(bytes).ok()?))
    };
    let mut record = json!(FixRecord::new(&repairs, Some(reading)));
    record["texts"] = repairs.fixes.iter().map(repaired).collect();
    record
}

/// A text with a fault is drawn as far as its symbols go, so that paint can mend it.
pub fn board(input: &Input, overlay: &Overlay) -> Result<Value, Fault> {
    let reader = input.symbols_reader()?;
    let case = if input.is_map() { None } else { Some(input.case(&reader)?) };
    let canvas = case.as_ref().and_then(|case| Canvas::new(&reader, &case.text).ok());
    let (board, kind) = match (input.read(), &canvas) {
        (Ok(job), Some(_)) => {
            (Board::of_grid(job.reading.level(), canvas.as_ref(), overlay)?, "text")
        }
        (Ok(job), None) => (Board::of_grid(job.reading.level(), None, overlay)?, "map"),
        (Err(_), Some(canvas)) => (Board::of_canvas(canvas, overlay)?, "text"),
        (Err(fault), None) => return Err(fault),
    };
    let mut record = json!(board);
    record["kind"] = kind.into();
    record["takes_symbols"] = LegendText::of(input).is_some().into();
    Ok(record)
}
