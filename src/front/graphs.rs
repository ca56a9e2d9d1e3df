//! What each verb says of a room graph, as data: rooms by name, and passages by index.

use serde_json::{Value, json};

use crate::base::Budget;
use crate::read::cannot_rewrite;
use crate::{
    Answer, Edit, Error, Finding, FindingCode, Fix, GraphAnswer, GraphReplay, GraphRoute, Limits,
    Reader, Repairs, Report, RoomGraph, Verdict,
};

pub fn names<'g>(graph: &'g RoomGraph, rooms: &[usize]) -> Vec<&'g str> {
    rooms.iter().map(|&room| &*graph.rooms[room].name).collect()
}

/// The options' names that match nothing in it.
pub fn warnings(graph: &RoomGraph) -> Vec<Finding> {
    let finding = |message: &String| Finding::new(FindingCode::NameUnmatched, message.clone());
    graph.warnings.iter().map(finding).collect()
}

/// A verb's record, for a program.
pub type Verb = fn(&RoomGraph, &Limits) -> Value;

pub const SOLVE: Verb =
    |graph, limits| with_warnings(solve_record(graph, &graph.solve(limits)), graph);
pub const FIX: Verb = |graph, limits| with_warnings(fix_record(&graph.fix(limits)), graph);
pub const CHECK: Verb = |graph, limits| {
    let mut report = graph.check(limits);
    report.findings.extend(warnings(graph));
    with_warnings(check_record(graph, &report), graph)
};

pub fn with_warnings(mut record: Value, graph: &RoomGraph) -> Value {
    record["warnings"] = json!(graph.warnings);
    record
}

/// Adds `steps`, `rooms` and `passages`, each after a prefix.
fn with_route(
    mut record: Value,
    prefix: &str,
    graph: &RoomGraph,
    route: Option<&GraphRoute>,
) -> Value {
    record[format!("{prefix}steps")] = json!(route.map(|route| route.steps));
    record[format!("{prefix}rooms")] = json!(route.map(|route| names(graph, &route.rooms)));
    record[format!("{prefix}passages")] = json!(route.map(|route| &route.passages));
    record
}

pub fn solve_record(graph: &RoomGraph, GraphAnswer { answer, best_route }: &GraphAnswer) -> Value {
    let (status, route) = match answer {
        Answer::Solved(route) => ("solved", Some(route)),
        Answer::Unsolvable => ("unsolvable", None),
        Answer::Unknown(_) => ("unknown", None),
    };
    let mut record = with_route(json!({ "status": status }), "", graph, route);
    if let Answer::Unknown(it) = answer {
        let known = json!({ "limit": it.limit.to_string(), "proved_winnable": it.proved_winnable, "lower_bound": it.lower_bound });
        record["unknown"] = with_route(known, "best_", graph, best_route.as_ref());
    }
    record
}

pub fn check_record(graph: &RoomGraph, report: &Report<GraphRoute>) -> Value {
    let nested = |route: &Option<GraphRoute>| {
        json!(route.as_ref().map(|it| with_route(json!({}), "", graph, Some(it))))
    };
    let finding = |it: &Finding| {
        let (code, severity) = (it.code.to_string(), it.severity.to_string());
        json!({ "code": code, "severity": severity, "message": it.message, "rooms": names(graph, &it.rooms), "passages": it.passages, "kinds": it.kinds })
    };
    let mut record = with_route(
        json!({ "verdict": report.verdict.to_string() }),
        "",
        graph,
        report.route.as_ref(),
    );
    if report.best_route.is_some() {
        record = with_route(record, "best_", graph, report.best_route.as_ref());
    }
    record["soft_lock"] = nested(&report.soft_lock);
    if report.best_soft_lock.is_some() {
        record["best_soft_lock"] = nested(&report.best_soft_lock);
    }
    record["required_keys"] = json!(report.required_keys);
    if !report.either_keys.is_empty() {
        record["either_keys"] = json!(report.either_keys);
    }
    record["key_order"] = json!(report.key_order);
    record["findings"] = report.findings.iter().map(finding).collect();
    record["limit"] = json!(report.limit.map(|limit| limit.to_string()));
    if report.verdict == Verdict::Unknown {
        record["proved_winnable"] = report.proved_winnable.into();
        record["proved_losable"] = report.proved_losable.into();
    }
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

pub fn fix_message(fix: &Fix<RoomGraph>) -> String {
    super::fix::sentence(fix, fix.edits.iter().map(|edit| edit.spell_in(&fix.level)).collect())
}

pub fn fix_record(repairs: &Repairs<RoomGraph>) -> Value {
    let repair = |fix: &Fix<RoomGraph>| {
        let edit = |it: &Edit| {
            let rooms = names(&fix.level, &it.rooms);
            json!({ "action": it.action.to_string(), "rooms": rooms, "passages": it.passages, "kind": it.kind })
        };
        let (message, edits) = (fix_message(fix), Vec::from_iter(fix.edits.iter().map(edit)));
        let Fix { steps, required_keys, is_smallest, .. } = fix;
        json!({ "message": message, "steps": steps, "edits": edits, "required_keys": required_keys, "is_smallest": is_smallest })
    };
    let (fixes, limit) =
        (Vec::from_iter(repairs.fixes.iter().map(repair)), repairs.limit.map(|it| it.to_string()));
    json!({ "verdict": repairs.verdict.to_string(), "fixes": fixes, "limit": limit })
}

/// The bytes of a graph with a repair made. They are read and checked again, so they are never
/// those of a level that fails.
pub fn rewritten(
    reader: &Reader,
    bytes: &[u8],
    graph: &RoomGraph,
    fix: &Fix<RoomGraph>,
) -> Result<Vec<u8>, Error> {
    let written = reader.rewrite_graph(bytes, graph, &fix.level)?;
    let verdict = reader
        .read_graph(&written)
        .map(|it| crate::check::verdict_within(&it, &mut Budget::new(&Limits::new())));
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
