//! What each verb says of one maze, as data: the command's JSON, and Python's results.

use serde::Serialize;

use super::puzzles::Figures;
use crate::{
    Answer, Finding, Level, Origin, Position, Puzzle, Reading, Replay, Report, Route, Unknown,
    Verdict,
};

/// The status or verdict of bad input. Its record still has every field.
pub const ERROR: &str = "error";

/// A record as one line of JSON, with its line end.
pub fn json_line(record: &impl Serialize) -> String {
    let mut line = serde_json::to_string(record).expect("a record's keys are strings");
    // JSON lets these control characters stand, but a terminal may obey them.
    let is_raw = |c| matches!(c, '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}');
    while let Some((at, raw)) = line.rmatch_indices(is_raw).next() {
        let escaped = format!("\\u{:04x}", raw.chars().next().map_or(0, u32::from));
        line.replace_range(at..at + raw.len(), &escaped);
    }
    line + "\n"
}

/// How many walkers a level has. With more than one, a move names its walker.
pub fn walkers(level: &Level) -> usize {
    level.maze.starts.len()
}

#[derive(Default, Serialize)]
pub struct RouteRecord {
    steps: Option<u64>,
    moves: Option<String>,
}

impl From<&Route> for RouteRecord {
    fn from(route: &Route) -> Self {
        Self { steps: Some(route.steps()), moves: Some(route.to_string()) }
    }
}

#[derive(Serialize)]
pub struct SolveRecord {
    status: &'static str,
    #[serde(flatten)]
    route: RouteRecord,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<UnknownRecord>,
}

pub fn status<T>(answer: &Answer<T>, figures: &Figures) -> &'static str {
    match answer {
        _ if figures.needs_no_route => "solved",
        Answer::Solved(_) => "solved",
        Answer::Unsolvable => "unsolvable",
        Answer::Unknown(_) => "unknown",
    }
}

impl SolveRecord {
    pub fn new(answer: &Answer<Route>, figures: Figures) -> Self {
        let mut record = Self { status: status(answer, &figures), figures, ..Self::error(None) };
        match answer {
            Answer::Solved(route) => record.route = route.into(),
            Answer::Unsolvable => {}
            Answer::Unknown(unknown) => record.unknown = Some(unknown.into()),
        }
        record
    }

    pub fn error(puzzle: Option<Puzzle>) -> Self {
        let figures = Figures::of_error(puzzle);
        Self { status: ERROR, route: RouteRecord::default(), figures, unknown: None }
    }
}

#[derive(Serialize)]
struct UnknownRecord {
    limit: String,
    proved_winnable: bool,
    lower_bound: u64,
    best_steps: Option<u64>,
    best_moves: Option<String>,
}

impl From<&Unknown> for UnknownRecord {
    fn from(unknown: &Unknown) -> Self {
        let best = unknown.best_route.as_ref().map(RouteRecord::from).unwrap_or_default();
        Self {
            limit: unknown.limit.to_string(),
            proved_winnable: unknown.proved_winnable,
            lower_bound: unknown.lower_bound,
            best_steps: best.steps,
            best_moves: best.moves,
        }
    }
}

#[derive(Default, Serialize)]
pub struct CheckRecord<'a> {
    verdict: String,
    #[serde(flatten)]
    route: RouteRecord,
    soft_lock: Option<RouteRecord>,
    required_keys: Option<&'a [String]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    either_keys: &'a [[String; 2]],
    key_order: &'a [Vec<String>],
    findings: Vec<FindingRecord<'a>>,
    limit: Option<String>,
    /// Only where the verdict is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_winnable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_losable: Option<bool>,
}

impl<'a> CheckRecord<'a> {
    /// `origins` are those of each finding, if any has some.
    pub fn new(report: &'a Report, origins: &'a [Vec<OriginRecord>]) -> Self {
        let origins = origins.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
        let is_unknown = report.verdict == Verdict::Unknown;
        Self {
            verdict: report.verdict.to_string(),
            route: report.route.as_ref().map(Into::into).unwrap_or_default(),
            soft_lock: report.soft_lock.as_ref().map(Into::into),
            required_keys: report.required_keys.as_deref(),
            either_keys: &report.either_keys,
            key_order: &report.key_order,
            findings: report.findings.iter().zip(origins).map(Into::into).collect(),
            limit: report.limit.map(|limit| limit.to_string()),
            proved_winnable: is_unknown.then_some(report.proved_winnable),
            proved_losable: is_unknown.then_some(report.proved_losable),
        }
    }

    pub fn error() -> Self {
        Self { verdict: ERROR.into(), required_keys: Some(&[]), ..Self::default() }
    }
}

#[derive(Serialize)]
struct FindingRecord<'a> {
    code: String,
    severity: String,
    message: &'a str,
    cells: &'a [Position],
    kinds: &'a [String],
    /// One for each cell, in a map or a joined level.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    origins: &'a [OriginRecord],
}

impl<'a> From<(&'a Finding, &'a [OriginRecord])> for FindingRecord<'a> {
    fn from((finding, origins): (&'a Finding, &'a [OriginRecord])) -> Self {
        let Finding { code, severity, message, cells, kinds, .. } = finding;
        Self {
            code: code.to_string(),
            severity: severity.to_string(),
            message,
            cells,
            kinds,
            origins,
        }
    }
}

#[derive(Serialize)]
pub struct OriginRecord {
    file: String,
    line: Option<usize>,
    floor: Option<usize>,
    level: Option<String>,
    layer: Option<String>,
    name: Option<String>,
    id: Option<String>,
    cell: Option<Position>,
}

impl From<&Origin> for OriginRecord {
    fn from(origin: &Origin) -> Self {
        let Origin { file, place, floor, level, layer, name, id, cell, .. } = origin.clone();
        Self { file, line: place.map(|place| place.line), floor, level, layer, name, id, cell }
    }
}

/// Where the cells of each finding came from.
pub fn origins(report: &Report, reading: &Reading) -> Vec<Vec<OriginRecord>> {
    let origin = |&cell: &Position| reading.origin(cell).as_ref().map(Into::into);
    report
        .findings
        .iter()
        .map(|finding| finding.cells.iter().filter_map(origin).collect())
        .collect()
}

#[derive(Default, Serialize)]
pub struct VerifyRecord<'a> {
    verdict: String,
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    /// Only for a side view.
    #[serde(skip_serializing_if = "Option::is_none")]
    tricks: Option<&'a [usize]>,
    #[serde(flatten)]
    figures: Figures,
}

impl<'a> VerifyRecord<'a> {
    pub fn new(replay: &'a Replay, level: &Level) -> Self {
        let message = replay.message.as_deref();
        Self {
            verdict: replay.verdict.to_string(),
            steps: Some(replay.steps),
            message,
            position: message.map(|_| replay.position),
            tricks: level.gravity.as_ref().map(|_| &replay.tricks[..]),
            figures: message.map_or_else(|| Figures::of_win(level, replay), |_| Figures::default()),
        }
    }

    pub fn error() -> Self {
        Self { verdict: ERROR.into(), ..Self::default() }
    }
}
