//! A report, for people.

use std::fmt;

use keymaze::front::options::QuestionOptions;
use keymaze::front::records::{CheckRecord, origins};
use keymaze::front::{count, with_makers_names};
use keymaze::{
    Finding, FindingCode, GraphRoute, Reading, Report, RoomGraph, Route, Severity, Tile, Verdict,
};

use crate::diagnostic::{Diagnostic, MOST_LABELS, escape};
use crate::graphs;
use crate::locale::say;
use crate::source::Source;

/// Longer routes are cut short.
const MOST_MOVES: usize = 400;
/// A level with up to so many rows is shown whole.
const MOST_ROWS: usize = 12;

/// A grid or a room graph.
pub trait Checked {
    type Route;

    fn steps(route: &Self::Route) -> u64;
    fn in_words(&self, route: &Self::Route) -> String;
    fn json(&self, report: &Report<Self::Route>, source: &Source) -> String;
    /// Marks what a finding is about.
    fn mark(
        &self,
        message: Diagnostic,
        finding: &Finding,
        report: &Report<Self::Route>,
        source: &Source,
    ) -> Diagnostic;
}

impl Checked for Reading {
    type Route = Route;

    fn steps(route: &Route) -> u64 {
        route.steps()
    }

    fn in_words(&self, route: &Route) -> String {
        moves(route)
    }

    fn json(&self, report: &Report, source: &Source) -> String {
        source.json(CheckRecord::new(report, &origins(report, self)), None)
    }

    fn mark(
        &self,
        message: Diagnostic,
        finding: &Finding,
        report: &Report,
        _: &Source,
    ) -> Diagnostic {
        on_cells(message, finding, report, self)
    }
}

impl Checked for RoomGraph {
    type Route = GraphRoute;

    fn steps(route: &GraphRoute) -> u64 {
        route.steps
    }

    fn in_words(&self, route: &GraphRoute) -> String {
        graphs::in_words(self, route)
    }

    fn json(&self, report: &Report<GraphRoute>, source: &Source) -> String {
        source.json(CheckRecord::of_graph(self, report), None)
    }

    fn mark(
        &self,
        message: Diagnostic,
        finding: &Finding,
        report: &Report<GraphRoute>,
        source: &Source,
    ) -> Diagnostic {
        graphs::mark(message, finding, report, self, source)
    }
}

pub fn diagnostic<L: Checked>(
    finding: &Finding,
    report: &Report<L::Route>,
    source: &Source,
    level: &L,
    is_denied: bool,
) -> Diagnostic {
    // A name is shown where it was typed.
    let mut diagnostic = match source.unmatched.iter().find(|it| it.message() == finding.message) {
        Some(name) => name.clone().fails(is_denied),
        None => {
            let message = match finding.severity {
                Severity::Warning if !is_denied => Diagnostic::warning(&finding.message),
                Severity::Note if !is_denied => Diagnostic::remark(&finding.message),
                _ => Diagnostic::error(&finding.message),
            };
            level.mark(message, finding, report, source)
        }
    };
    if is_denied {
        diagnostic =
            diagnostic.note(format!("this {} fails the level because of --deny", finding.severity));
    }
    cure(finding.code).into_iter().fold(diagnostic.code(finding.code.to_string()), Diagnostic::help)
}

fn on_cells(
    mut diagnostic: Diagnostic,
    finding: &Finding,
    report: &Report,
    reading: &Reading,
) -> Diagnostic {
    let maze = reading.level().maze();
    diagnostic = diagnostic.context(if maze.rows() <= MOST_ROWS {
        MOST_ROWS
    } else {
        1 + usize::from(reading.place([0, 0]).is_none())
    });
    let losing_route = report.route_into(finding);
    let mut last_label = String::new();
    for (number, &cell) in finding.cells.iter().enumerate() {
        let label = match (losing_route, maze.tile(cell)) {
            (Some(route), _) if number == 0 => format!("move {} ends here", route.steps()),
            (_, Some(Tile::Key(kind))) => format!("key \"{kind}\""),
            (_, Some(Tile::LockedExit(kind))) if finding.kinds.iter().any(|k| k == kind) => {
                format!("needs key \"{kind}\"")
            }
            (_, Some(Tile::Door(kind))) => format!("needs key \"{kind}\""),
            (_, Some(Tile::Exit | Tile::LockedExit(_))) => "exit".to_owned(),
            (_, Some(Tile::Start | Tile::Walker)) => "start".to_owned(),
            (_, Some(Tile::OneWay(_))) => "one-way".to_owned(),
            (_, Some(Tile::Portal(_))) => "portal".to_owned(),
            (_, Some(Tile::Things(things))) => things.to_string(),
            _ => String::new(),
        };
        // Saying the same of each of many cells would bury the level.
        let is_told = label != last_label && number < MOST_LABELS;
        let words = if is_told { with_makers_names(&label, reading) } else { String::new() };
        diagnostic = diagnostic.mark(reading, cell, &words);
        last_label = label;
    }
    if let Some(route) = losing_route {
        diagnostic = diagnostic.note(format!("{}: {}", loss_in_words(report), moves(route)));
    }
    diagnostic
}

pub fn loss_in_words<R>(report: &Report<R>) -> &'static str {
    if report.soft_lock.is_some() { "shortest losing route" } else { "a losing route" }
}

pub fn cure(code: FindingCode) -> Option<&'static str> {
    Some(match code {
        FindingCode::NoExit => {
            "add an exit; if the aim is to collect every key, pass `--goal keys`"
        }
        FindingCode::KeyMissing => "place the key, or give it to the player with `--hold`",
        FindingCode::KeyBehindOwnDoor => "move the key in front of the door",
        FindingCode::KeyCycle => "move one of these keys in front of the doors",
        FindingCode::TooFewKeys => "add keys in front of these doors, or remove doors",
        FindingCode::NoWayBack => "add a way back, or move what lies beyond",
        FindingCode::LayoutGuessed => "remove them, or put a `ROWS COLUMNS` line before the rows",
        _ => return None,
    })
}

fn moves(route: &Route) -> String {
    let mut moves = route.to_string();
    if moves.len() > MOST_MOVES {
        moves.truncate(MOST_MOVES);
        moves += "… (`--json` has it all)";
    }
    moves
}

/// The level's line and, if asked for, what is known of the way to win it.
pub fn verdict<L: Checked>(
    source: &Source,
    level: &L,
    report: &Report<L::Route>,
    is_unmodelled: bool,
    in_full: bool,
) -> String {
    let mut details = String::new();
    for (route, end) in [
        (&report.route, "won in"),
        (&report.best_route, "won in at most"),
        (&report.soft_lock, "lost in"),
        (&report.best_soft_lock, "lost in at most"),
    ] {
        details.extend(
            route.iter().map(|route| format!(", {end} {}", count(L::steps(route), "step"))),
        );
    }
    details += match (report.verdict, report.proved_winnable, report.proved_losable) {
        (Verdict::Unknown, true, _) => ", but it can be won",
        (Verdict::Unknown, _, true) => ", but it is unsolvable or a soft-lock",
        _ => "",
    };
    let mut text = format!("{}: {}{}", source.title(), report.verdict, say(&details));
    if is_unmodelled {
        text += &format!(" ({})", say("taking unmodelled tiles for floor"));
    }
    text += "\n";
    if in_full && matches!(report.verdict, Verdict::Ok | Verdict::SoftLock) {
        let list =
            |kinds: &Vec<String>| if kinds.is_empty() { say("none") } else { kinds.join(", ") };
        let stages: Vec<String> = report.key_order.iter().map(list).collect();
        let either: Vec<_> = report
            .either_keys
            .iter()
            .map(|[one, other]| say(&format!("either {one} or {other}")))
            .collect();
        let facts = [
            ("shortest route", report.route.as_ref().map(|route| level.in_words(route))),
            (
                "required keys",
                report.required_keys.as_ref().map(|kinds| list(&[&kinds[..], &either].concat())),
            ),
            ("keys come into reach", Some(stages.join(&format!("; {} ", say("then"))))),
        ];
        for (name, fact) in facts {
            let fact = fact.filter(|fact| !fact.is_empty());
            text.extend(fact.map(|fact| format!("  {}: {}\n", say(name), escape(&fact))));
        }
    }
    if in_full && matches!(report.verdict, Verdict::Unsolvable | Verdict::SoftLock) {
        text += &say("  for a repair, run `keymaze fix` with the same level and rules\n");
    }
    text
}

/// A line for each figure that was asked for.
pub fn answers<R>(questions: &QuestionOptions, report: &Report<R>) -> String {
    let mut lines = Vec::new();
    if let Some(it) = &report.measures {
        lines.push(("floor out of reach".to_owned(), it.unreachable.map(|it| it.to_string())));
        let figures =
            [("steps back", it.steps_back), ("spare keys", it.spare_keys), ("traps", it.traps)];
        for (name, figure) in figures.into_iter().filter(|_| report.verdict != Verdict::Unsolvable)
        {
            lines.push((name.to_owned(), figure.map(|it| it.to_string())));
        }
    }
    if let Some(place) = &questions.at {
        let held = report.least_held.as_deref().map(|sets| match sets {
            [] => say("no play gets there"),
            [only] if only.is_empty() => say("nothing"),
            _ => Vec::from_iter(sets.iter().map(|kinds| kinds.join(", ")))
                .join(&format!("; {} ", say("or"))),
        });
        lines.push((format!("least held at {place}"), held));
    }
    if let Some(steps) = questions.within {
        let wins = report.wins_within.map(|wins| say(if wins { "yes" } else { "no" }));
        lines.push((format!("won within {}", count(steps, "step")), wins));
    }
    let line = |(name, answer): (String, Option<String>)| {
        let answer = answer.unwrap_or_else(|| say("unknown"));
        format!("  {}: {}\n", escape(&say(&name)), escape(&answer))
    };
    lines.into_iter().map(line).collect()
}

/// What a limit left unknown, if anything.
pub fn limit<R>(
    source: &Source,
    report: &Report<R>,
    asked: &QuestionOptions,
) -> Option<Diagnostic> {
    let limit = report.limit?;
    let lacks_a_figure = report.measures.as_ref().is_some_and(|it| {
        it.unreachable.is_none()
            || (report.verdict != Verdict::Unsolvable && it.spare_keys.and(it.traps).is_none())
    }) || (asked.at.is_some() && report.least_held.is_none())
        || (asked.within.is_some() && report.wins_within.is_none());
    let parts = match report.verdict {
        Verdict::Unknown => vec!["the verdict"],
        Verdict::Unsolvable => vec![if lacks_a_figure { "a figure" } else { "the cause" }],
        verdict => [
            ("the shortest route", report.route.is_none()),
            (
                "the shortest losing route",
                verdict == Verdict::SoftLock && report.soft_lock.is_none(),
            ),
            ("the list of required keys", report.required_keys.is_none()),
            ("the list of traps", asked.all_traps && report.traps.is_none()),
            ("a figure", lacks_a_figure),
        ]
        .iter()
        .filter_map(|&(part, is_unknown)| is_unknown.then_some(part))
        .collect(),
    };
    let parts = if parts.is_empty() { vec!["part of the explanation"] } else { parts };
    let verb = if parts.len() == 1 { "is" } else { "are" };
    let warning = source.limit_reached(limit, &format!("{} {verb}", parts.join(" and ")));
    Some(warning.note(match (report.verdict, report.proved_winnable, report.proved_losable) {
        (Verdict::Unknown, true, _) => "some play wins; whether any is lost for good is not proved",
        (Verdict::Unknown, _, true) => "some play cannot be won; whether any can is not proved",
        (Verdict::Unknown, ..) => "whether the level can be won is not proved either way",
        _ => "the verdict is proved",
    }))
}

const VERDICTS: [Option<Verdict>; 5] = [
    Some(Verdict::Ok),
    Some(Verdict::SoftLock),
    Some(Verdict::Unsolvable),
    Some(Verdict::Unknown),
    None,
];

/// The last line of a batch.
#[derive(Default)]
pub struct Summary {
    /// As in [`VERDICTS`].
    levels: [u64; 5],
    warnings: u64,
    skipped: usize,
}

impl Summary {
    pub fn new(skipped: usize) -> Self {
        Self { skipped, ..Self::default() }
    }

    /// Bad input has no verdict.
    pub fn add(&mut self, verdict: Option<Verdict>, warnings: usize) {
        VERDICTS
            .iter()
            .zip(&mut self.levels)
            .for_each(|(known, levels)| *levels += u64::from(*known == verdict));
        self.warnings += warnings as u64;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = VERDICTS.iter().zip(self.levels).filter(|found| found.1 > 0);
        let name =
            |verdict: &Option<Verdict>| verdict.map_or("not read".to_owned(), |v| v.to_string());
        let parts: Vec<String> =
            found.map(|(verdict, levels)| format!("{levels} {}", name(verdict))).collect();
        write!(f, "{}: {}", count(self.levels.iter().sum::<u64>(), "level"), parts.join(", "))?;
        if self.warnings > 0 {
            write!(f, "; {}", count(self.warnings, "warning"))?;
        }
        if self.skipped > 0 {
            write!(f, "; {} skipped", self.skipped)?;
        }
        Ok(())
    }
}
