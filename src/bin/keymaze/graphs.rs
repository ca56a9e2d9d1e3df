//! Room graphs in the command: telling them from grids, and their routes and findings in words.

use std::path::PathBuf;

use keymaze::front::fix::graph_message;
use keymaze::front::graphs::names;
use keymaze::{Finding, FindingCode, Fix, GraphRoute, Reader, Report, RoomGraph};

use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// Longer routes are cut short.
const MOST_ROOMS: usize = 40;
const MOST_MARKED: usize = 24;

impl Source {
    /// `None` unless it holds a room graph.
    pub fn graph(&self, reader: &Reader) -> Option<Result<RoomGraph, Diagnostic>> {
        let bytes = self.content.as_ref().ok().filter(|_| self.maps.is_empty())?;
        Reader::is_graph(&self.file, bytes).then(|| Ok(reader.read_graph(bytes)?))
    }
}

/// Whether any of these may hold a room graph, and so names that no legend has.
pub fn are_among(paths: &[PathBuf]) -> bool {
    let holds_one = |path: &PathBuf| {
        let source = Source::load(path);
        Reader::is_graph(&source.file, source.bytes())
    };
    paths.iter().any(|path| path.is_dir() || (path.is_file() && holds_one(path)))
}

pub fn warnings(graph: &RoomGraph) -> String {
    let findings = keymaze::front::graphs::warnings(graph).into_iter();
    findings.map(|finding| Diagnostic::warning(finding.message).render()).collect()
}

pub fn in_words(graph: &RoomGraph, route: &GraphRoute) -> String {
    let shown = names(graph, &route.rooms[..route.rooms.len().min(MOST_ROOMS)]).join(" → ");
    if route.rooms.len() > MOST_ROOMS { shown + " → … (`--json` has it all)" } else { shown }
}

/// What `verify` takes.
pub fn passages(route: &GraphRoute) -> String {
    Vec::from_iter(route.passages.iter().map(usize::to_string)).join(" ")
}

/// Also takes what `solve --route` prints, where a line with the steps stands above.
pub fn parse_passages(source: &Source) -> Result<Vec<usize>, Diagnostic> {
    let text = keymaze::decode(source.content.as_ref().map_err(Clone::clone)?);
    let text = match text.lines().collect::<Vec<_>>()[..] {
        [steps, route] if steps.parse::<u64>().is_ok() => route,
        _ => &text,
    };
    let words =
        text.split(|it: char| it.is_whitespace() || "[,]".contains(it)).filter(|it| !it.is_empty());
    let fault = |word: &str| {
        Diagnostic::error(format!("{word:?} is not the index of a passage")).help(
            "a route through a room graph is the indexes of its passages, from 0, as in `0 2 5`",
        )
    };
    words.map(|word| word.parse().map_err(|_| fault(word))).collect()
}

/// Marks a finding's passages and rooms in their file.
pub fn mark(
    mut diagnostic: Diagnostic,
    finding: &Finding,
    report: &Report<GraphRoute>,
    graph: &RoomGraph,
    source: &Source,
) -> Diagnostic {
    let text = keymaze::decode(source.bytes());
    let loss = report.route_into(finding);
    // Of a whole route, only the tricks are worth a look.
    let is_route = finding.code == FindingCode::SequenceBreak;
    let passages =
        finding.passages.iter().filter(|&&it| !is_route || graph.passages()[it].is_trick);
    for (number, &index) in passages.enumerate().take(MOST_MARKED) {
        let words = match graph.passages()[index].is_trick {
            _ if number == 0 && loss.is_some() => "the move that loses".to_owned(),
            true => "a trick".to_owned(),
            false => String::new(),
        };
        diagnostic = diagnostic.label(Some(graph.passages()[index].place_in(&text)), words);
    }
    for &room in finding.rooms.iter().take(if is_route { 0 } else { MOST_MARKED }) {
        diagnostic = diagnostic.label(Some(graph.rooms()[room].place_in(&text)), "");
    }
    let what = crate::check::loss_in_words(report);
    loss.into_iter()
        .fold(diagnostic, |it, route| it.note(format!("{what}: {}", in_words(graph, route))))
}

/// A repair in a sentence, with what it edits marked in the file.
pub fn repair(number: usize, fix: &Fix<RoomGraph>, source: &Source) -> String {
    let (graph, text) = (&fix.level, keymaze::decode(source.bytes()));
    let mut note = Diagnostic::remark(format!("{number}. {}", graph_message(fix)));
    for edit in &fix.edits {
        let passages = edit.passages.iter().map(|&at| graph.passages()[at].place_in(&text));
        for place in passages.chain(edit.rooms.iter().map(|&at| graph.rooms()[at].place_in(&text)))
        {
            note = note.label(Some(place), "");
        }
    }
    format!("\n{}", source.render(&note))
}
