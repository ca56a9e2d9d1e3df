//! What can be asked. The npm package offers the first four verbs, and the rest serve the site.

use keymaze::front::fix::{FixRecord, rewritten};
use keymaze::front::graphs;
use keymaze::front::playground::{Overlay, as_played, board, painted, steps_to_loss};
use keymaze::front::puzzles::{Figures, STATEMENTS};
use keymaze::front::records::{CheckRecord, SolveRecord, VerifyRecord, origins};
use keymaze::front::shuffle::DealRecord;
use keymaze::front::warnings::{self, Unmatched};
use keymaze::{Error, Family, Finding, Fix, Legend, Position, Subject, Warning};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::input::{Input, Job};

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    verb: Verb,
    #[serde(default)]
    input: Input,
}

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
enum Verb {
    Solve,
    Check,
    Fix,
    Shuffle,
    /// `check` of the level as played, with each finding's place in the text.
    Review,
    /// `fix` likewise, with the text after each repair.
    Repairs,
    Board(Overlay),
    Verify {
        moves: String,
    },
    Loss {
        moves: String,
    },
    Paint {
        strokes: Vec<(Position, String)>,
    },
    Levels,
    DraftLegend,
    Generate {
        family: String,
        size: [usize; 2],
        keys: usize,
        seed: u64,
    },
    Choices,
}

pub fn answer(Request { verb, input }: &Request) -> Result<Value, Fault> {
    let of_graph = match verb {
        Verb::Solve => input.of_graph(|graph, it, _| Ok(graphs::solve(graph, &it.limits)))?,
        Verb::Check => {
            input.of_graph(|graph, it, _| graphs::check(graph, &it.questions, &it.limits))?
        }
        Verb::Fix => {
            input.of_graph(|graph, it, _| Ok(graphs::fix(graph, &it.edits, &it.limits)))?
        }
        Verb::Shuffle => input.of_graph(|graph, it, bytes| {
            let deal = DealRecord::of_graph(graph, &it.reader, bytes, it.seed, &it.limits)?;
            Ok(graphs::with_warnings(deal, graph))
        })?,
        _ => None,
    };
    if let Some(record) = of_graph {
        return Ok(record);
    }
    Ok(match verb {
        Verb::Solve => with_warnings(input, |Job { options, reading, .. }| {
            let answer = keymaze::solve(reading.level(), &options.limits);
            Ok(json!(SolveRecord::new(&answer, Figures::new(reading.level(), &answer))))
        })?,
        Verb::Check => with_warnings(input, |Job { options, reading, unmatched, .. }| {
            options.goal.clone()?;
            let mut report =
                keymaze::check_with(reading.level(), &options.questions, &options.limits)?;
            let names = unmatched.iter().map(|name| name.error.message());
            warnings::add_findings(&mut report, reading.level(), names, Some(reading));
            Ok(json!(CheckRecord::new(&report, &origins(&report, reading))))
        })?,
        Verb::Fix => with_warnings(input, |Job { options, reading, .. }| {
            options.goal.clone()?;
            let repairs = keymaze::fix_with(reading.level(), &options.edits, &options.limits);
            Ok(json!(FixRecord::new(&repairs, Some(reading))))
        })?,
        Verb::Shuffle => with_warnings(input, |Job { options, reading, text, .. }| {
            options.goal.clone()?;
            let text = text.as_ref().map(|text| (&options.reader, text.as_bytes()));
            Ok(json!(DealRecord::of_grid(
                reading.level(),
                Some(reading),
                text,
                options.seed,
                &options.limits
            )?))
        })?,
        Verb::Review => with_warnings(input, review)?,
        Verb::Repairs => repairs(&input.read()?),
        Verb::Board(overlay) => {
            let Job { options, reading, text, .. } = input.read()?;
            let mut record = json!(board(reading.level(), &options.reader, overlay)?);
            record["is_text"] = text.is_some().into();
            record
        }
        Verb::Verify { moves } => {
            let level = input.read()?.reading.into_level();
            json!(VerifyRecord::new(&keymaze::verify(&level, &moves.parse()?), &level))
        }
        Verb::Loss { moves } => {
            let Job { options, reading, .. } = input.read()?;
            options.goal?;
            let loss = steps_to_loss(reading.level(), &moves.parse()?, &options.limits);
            json!({ "steps": loss.ok(), "limit": loss.err().map(|limit| limit.to_string()) })
        }
        Verb::Paint { strokes } => {
            let job = input.read()?;
            let text = job.text.as_ref().ok_or_else(|| Fault::new("a map cannot be painted"))?;
            job.whole_with(&painted(&job.options.reader, text, &job.reading, strokes)?).into()
        }
        Verb::Levels => input.levels()?.into(),
        Verb::DraftLegend => Legend::draft(&input.maps()?)?.into(),
        Verb::Generate { family, size, keys, seed } => {
            keymaze::generate(family.parse()?, *size, *keys, *seed)?.into()
        }
        Verb::Choices => json!({
            "puzzles": Vec::from_iter(STATEMENTS.iter().map(|it| [it.name, it.title])),
            "families": Vec::from_iter(Family::ALL.iter().map(Family::to_string)),
        }),
    })
}

fn with_warnings(input: &Input, verb: fn(&Job) -> Result<Value, Error>) -> Result<Value, Fault> {
    let job = input.read()?;
    let locate = |Warning { message, place, .. }: &Warning| match job.text {
        Some(_) => format!("line {}, column {}: {message}", place.line, place.column),
        None => message.clone(),
    };
    let warnings = job.reading.warnings().iter().map(locate);
    let warnings = warnings.chain(warnings::of_level(job.reading.level()));
    let mut record = verb(&job)?;
    record["warnings"] = warnings.chain(job.unmatched.iter().map(Unmatched::warning)).collect();
    Ok(record)
}

/// A puzzle that cannot be won or lost gets no verdict.
fn review(Job { options, reading, .. }: &Job) -> Result<Value, Error> {
    if options.goal.is_err() {
        return Ok(json!({ "findings": [], "places": [], "key_order": [] }));
    }
    let report = keymaze::check(&as_played(reading.level()), &options.limits);
    let place = |finding: &Finding| {
        let cell = *finding.cells.first()?;
        let place = reading.place(cell).or_else(|| reading.origin(cell)?.place)?;
        Some([place.line, place.column])
    };
    let mut record = json!(CheckRecord::new(&report, &[]));
    record["places"] = json!(Vec::from_iter(report.findings.iter().map(place)));
    Ok(record)
}

fn repairs(job @ Job { options, reading, text, .. }: &Job) -> Value {
    let repairs = keymaze::fix(&as_played(reading.level()), &options.limits);
    let repaired = |fix: &Fix| {
        let bytes = rewritten(&options.reader, text.as_ref()?.as_bytes(), reading, fix).ok()?;
        Some(job.whole_with(&String::from_utf8(bytes).ok()?))
    };
    let mut record = json!(FixRecord::new(&repairs, Some(reading)));
    record["texts"] = repairs.fixes.iter().map(repaired).collect();
    record
}

#[derive(Deserialize)]
pub struct PictureRequest {
    input: Input,
    format: String,
    #[serde(default)]
    soft_lock: bool,
}

pub fn picture(request: &PictureRequest, font: [&'static [u8]; 2]) -> Result<Vec<u8>, Fault> {
    let Job { options, reading, .. } = request.input.read()?;
    if request.soft_lock {
        options.goal?;
    }
    let subject = if request.soft_lock { Subject::SoftLock } else { Subject::Solution };
    let picture = keymaze::draw(reading.level(), &subject, &options.limits)?;
    Ok(picture.render_with_font(request.format.parse()?, font)?)
}
