//! What each verb says of one maze, as data: the command's JSON, and Python's results.

use serde::Serialize;

use super::graphs::names;
use super::puzzles::Figures;
use crate::{
    Answer, Finding, GraphAnswer, GraphRoute, Level, Measures, Origin, Position, Puzzle, Reading,
    Replay, Report, RoomGraph, Route, Unknown, Verdict,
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

/// Cells, or in a room graph rooms by name and passages by index.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Places<'a> {
    Grid { cells: &'a [Position] },
    Graph { rooms: Vec<&'a str>, passages: &'a [usize] },
}

impl<'a> Places<'a> {
    pub fn new(
        graph: Option<&'a RoomGraph>,
        (cells, rooms, passages): (&'a [Position], &[usize], &'a [usize]),
    ) -> Self {
        graph.map_or(Self::Grid { cells }, |it| Self::Graph { rooms: names(it, rooms), passages })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum RouteRecord<'a> {
    Grid { steps: Option<u64>, moves: Option<String> },
    Graph { steps: Option<u64>, rooms: Option<Vec<&'a str>>, passages: Option<&'a [usize]> },
}

impl Default for RouteRecord<'_> {
    fn default() -> Self {
        Self::of_grid(None)
    }
}

impl<'a> RouteRecord<'a> {
    fn of_grid(route: Option<&Route>) -> Self {
        Self::Grid { steps: route.map(Route::steps), moves: route.map(Route::to_string) }
    }

    fn of_graph(graph: &'a RoomGraph, route: Option<&'a GraphRoute>) -> Self {
        let (steps, passages) = route.map(|it| (it.steps, &it.passages[..])).unzip();
        Self::Graph { steps, rooms: route.map(|it| names(graph, &it.rooms)), passages }
    }
}

/// A route that may not be the shortest.
#[derive(Serialize)]
#[serde(untagged)]
enum BestRecord<'a> {
    Grid {
        best_steps: Option<u64>,
        best_moves: Option<String>,
    },
    Graph {
        best_steps: Option<u64>,
        best_rooms: Option<Vec<&'a str>>,
        best_passages: Option<&'a [usize]>,
    },
}

impl<'a> From<RouteRecord<'a>> for BestRecord<'a> {
    fn from(route: RouteRecord<'a>) -> Self {
        match route {
            RouteRecord::Grid { steps, moves } => {
                Self::Grid { best_steps: steps, best_moves: moves }
            }
            RouteRecord::Graph { steps, rooms, passages } => {
                Self::Graph { best_steps: steps, best_rooms: rooms, best_passages: passages }
            }
        }
    }
}

#[derive(Serialize)]
pub struct SolveRecord<'a> {
    status: &'static str,
    #[serde(flatten)]
    route: RouteRecord<'a>,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<UnknownRecord<'a>>,
}

pub fn status<T>(answer: &Answer<T>, figures: &Figures) -> &'static str {
    match answer {
        _ if figures.needs_no_route => "solved",
        Answer::Solved(_) => "solved",
        Answer::Unsolvable => "unsolvable",
        Answer::Unknown(_) => "unknown",
    }
}

impl<'a> SolveRecord<'a> {
    pub fn new(answer: &Answer<Route>, figures: Figures) -> Self {
        let best = if let Answer::Unknown(it) = answer { it.best_route.as_ref() } else { None };
        Self::with(answer, best, figures, RouteRecord::of_grid)
    }

    pub fn of_graph(graph: &'a RoomGraph, it: &'a GraphAnswer) -> Self {
        let record = |route| RouteRecord::of_graph(graph, route);
        Self::with(&it.answer, it.best_route.as_ref(), Figures::default(), record)
    }

    fn with<'r, R>(
        answer: &'r Answer<R>,
        best: Option<&'r R>,
        figures: Figures,
        record: impl Fn(Option<&'r R>) -> RouteRecord<'a>,
    ) -> Self {
        let (route, unknown) = match *answer {
            Answer::Solved(ref route) => (Some(route), None),
            Answer::Unsolvable => (None, None),
            Answer::Unknown(Unknown { limit, proved_winnable, lower_bound, .. }) => {
                let (limit, best) = (limit.to_string(), record(best).into());
                (None, Some(UnknownRecord { limit, proved_winnable, lower_bound, best }))
            }
        };
        Self { status: status(answer, &figures), route: record(route), figures, unknown }
    }

    pub fn error(puzzle: Option<Puzzle>) -> Self {
        let figures = Figures::of_error(puzzle);
        Self { status: ERROR, route: RouteRecord::default(), figures, unknown: None }
    }
}

#[derive(Serialize)]
struct UnknownRecord<'a> {
    limit: String,
    proved_winnable: bool,
    lower_bound: u64,
    #[serde(flatten)]
    best: BestRecord<'a>,
}

#[derive(Default, Serialize)]
pub struct CheckRecord<'a> {
    verdict: String,
    #[serde(flatten)]
    route: RouteRecord<'a>,
    #[serde(flatten)]
    best: Option<BestRecord<'a>>,
    soft_lock: Option<RouteRecord<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_soft_lock: Option<RouteRecord<'a>>,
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
    /// These only if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    measures: Option<MeasuresRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    traps: Option<Option<Vec<RouteRecord<'a>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_held: Option<Option<&'a [Vec<String>]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_within: Option<Option<bool>>,
}

#[derive(Serialize)]
struct MeasuresRecord {
    unreachable: Option<u64>,
    steps_back: Option<u64>,
    spare_keys: Option<u64>,
    traps: Option<u64>,
}

impl<'a> CheckRecord<'a> {
    /// `origins` are those of each finding, if any has some.
    pub fn new(report: &'a Report, origins: &'a [Vec<OriginRecord>]) -> Self {
        Self::with(report, None, origins, RouteRecord::of_grid)
    }

    pub fn of_graph(graph: &'a RoomGraph, report: &'a Report<GraphRoute>) -> Self {
        Self::with(report, Some(graph), &[], |route| RouteRecord::of_graph(graph, route))
    }

    fn with<R>(
        report: &'a Report<R>,
        graph: Option<&'a RoomGraph>,
        origins: &'a [Vec<OriginRecord>],
        record: impl Fn(Option<&'a R>) -> RouteRecord<'a>,
    ) -> Self {
        let origins = origins.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
        let finding = |(it, origins): (&'a Finding, _)| FindingRecord {
            code: it.code.to_string(),
            severity: it.severity.to_string(),
            message: &it.message,
            places: Places::new(graph, (&it.cells, &it.rooms, &it.passages)),
            kinds: &it.kinds,
            origins,
        };
        let known = |route: &'a Option<R>| route.as_ref().map(|route| record(Some(route)));
        let is_unknown = report.verdict == Verdict::Unknown;
        Self {
            verdict: report.verdict.to_string(),
            route: record(report.route.as_ref()),
            best: known(&report.best_route).map(Into::into),
            soft_lock: known(&report.soft_lock),
            best_soft_lock: known(&report.best_soft_lock),
            required_keys: report.required_keys.as_deref(),
            either_keys: &report.either_keys,
            key_order: &report.key_order,
            findings: report.findings.iter().zip(origins).map(finding).collect(),
            limit: report.limit.map(|limit| limit.to_string()),
            proved_winnable: is_unknown.then_some(report.proved_winnable),
            proved_losable: is_unknown.then_some(report.proved_losable),
            measures: report.measures.as_ref().map(
                |&Measures { unreachable, steps_back, spare_keys, traps }| MeasuresRecord {
                    unreachable,
                    steps_back,
                    spare_keys,
                    traps,
                },
            ),
            traps: report.asked.all_traps.then(|| {
                report.traps.as_ref().map(|traps| traps.iter().map(|it| record(Some(it))).collect())
            }),
            least_held: report.asked.at.as_ref().map(|_| report.least_held.as_deref()),
            wins_within: report.asked.within.map(|_| report.wins_within),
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
    #[serde(flatten)]
    places: Places<'a>,
    kinds: &'a [String],
    /// One for each cell, in a map or a joined level.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    origins: &'a [OriginRecord],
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
