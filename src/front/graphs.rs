//! What each verb says of a room graph, as data: rooms by name, and passages by index.

use serde::Serialize;
use serde_json::{Value, json};

use super::fix::FixRecord;
pub use super::loss::moves_to_loss;
use super::records::{CheckRecord, SolveRecord};
use crate::base::Budget;
use crate::check::verdict_within;
use crate::read::cannot_rewrite;
use crate::{
    EditAction, Error, Finding, FindingCode, GraphReplay, Limits, Questions, Reader, RoomGraph,
    Verdict,
};

pub fn names<'g>(graph: &'g RoomGraph, rooms: &[usize]) -> Vec<&'g str> {
    rooms.iter().map(|&room| &*graph.rooms[room].name).collect()
}

/// The options' names that match nothing in it.
pub fn warnings(graph: &RoomGraph) -> Vec<Finding> {
    let finding = |message: &String| Finding::new(FindingCode::NameUnmatched, message.clone());
    graph.warnings.iter().map(finding).collect()
}

/// Each verb's record, for a program.
pub fn solve(graph: &RoomGraph, limits: &Limits) -> Value {
    with_warnings(SolveRecord::of_graph(graph, &graph.solve(limits)), graph)
}

pub fn check(graph: &RoomGraph, questions: &Questions, limits: &Limits) -> Result<Value, Error> {
    let mut report = graph.check_with(questions, limits)?;
    report.findings.extend(warnings(graph));
    Ok(with_warnings(CheckRecord::of_graph(graph, &report), graph))
}

pub fn fix(graph: &RoomGraph, actions: &[EditAction], limits: &Limits) -> Value {
    with_warnings(FixRecord::of_graph(&graph.fix_with(actions, limits), graph), graph)
}

pub fn with_warnings(record: impl Serialize, graph: &RoomGraph) -> Value {
    let mut record = json!(record);
    record["warnings"] = json!(graph.warnings);
    record
}

pub fn verify_record(graph: &RoomGraph, replay: &GraphReplay) -> Value {
    let mut record = json!({ "verdict": replay.verdict.to_string(), "steps": replay.route.steps, "tricks": replay.tricks });
    if let Some(message) = &replay.message {
        record["message"] = json!(message);
        record["room"] = json!(names(graph, &replay.route.rooms).last());
    }
    record
}

/// The bytes of a graph as it is after some edits. They are read and checked again, so they are never
/// those of a level that fails.
pub fn rewritten(
    reader: &Reader,
    bytes: &[u8],
    graph: &RoomGraph,
    edited: &RoomGraph,
) -> Result<Vec<u8>, Error> {
    let written = reader.rewrite_graph(bytes, graph, edited)?;
    let verdict =
        reader.read_graph(&written).map(|it| verdict_within(&it, &mut Budget::new(&Limits::new())));
    if verdict == Ok(Ok(Verdict::Ok)) { Ok(written) } else { Err(cannot_rewrite()) }
}

/// A legend with a question for each word of some Graphviz files that `known` lacks. An error comes
/// with the index of its file.
pub fn draft_legend(
    files: &[&[u8]],
    known: Option<crate::Legend>,
) -> Result<String, (usize, Error)> {
    let texts: Vec<_> = files.iter().map(|bytes| crate::decode(bytes)).collect();
    crate::read::draft_graph_legend(&texts, &known.unwrap_or_default())
}
