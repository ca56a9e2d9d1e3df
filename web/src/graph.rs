//! The answers for a room graph.

use keymaze::front::fix::FixRecord;
use keymaze::front::graphs;
use keymaze::front::playground::{Board, Overlay};
use keymaze::front::records::CheckRecord;
use keymaze::front::shuffle::DealRecord;
use keymaze::{Finding, Fix, RoomGraph};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::input::Input;
use crate::options::Options;
use crate::verbs::Search;

pub fn answer(search: &Search, input: &Input) -> Result<Value, Fault> {
    let (graph, Options { reader, limits, questions, edits, seed, .. }) = &input.read_graph()?;
    let bytes = input.text.as_bytes();
    Ok(match search {
        Search::Solve => graphs::solve(graph, limits),
        Search::Check => graphs::check(graph, questions, limits)?,
        Search::Fix => graphs::fix(graph, edits, limits),
        Search::Shuffle => {
            graphs::with_warnings(DealRecord::of_graph(graph, reader, bytes, *seed, limits)?, graph)
        }
        Search::Review => {
            let mut report = graph.check_with(questions, limits)?;
            report.findings.extend(graphs::warnings(graph));
            let place = |Finding { rooms, passages, .. }: &Finding| {
                let place = match passages.first() {
                    Some(&passage) => graph.passages()[passage].place_in(&input.text),
                    None => graph.rooms()[*rooms.first()?].place_in(&input.text),
                };
                Some([place.line, place.column])
            };
            let mut record = json!(CheckRecord::of_graph(graph, &report));
            record["places"] = json!(Vec::from_iter(report.findings.iter().map(place)));
            record
        }
        Search::Repairs => {
            let repairs = graph.fix_with(edits, limits);
            let repaired = |fix: &Fix<RoomGraph>| {
                String::from_utf8(graphs::rewritten(reader, bytes, graph, &fix.level).ok()?).ok()
            };
            let mut record = json!(FixRecord::of_graph(&repairs, graph));
            record["texts"] = repairs.fixes.iter().map(repaired).collect();
            record
        }
        Search::Verify(walk) => graphs::verify_record(graph, &graph.verify(&walk.passages)),
        Search::Loss(walk) => {
            let loss = graphs::moves_to_loss(graph, &walk.passages, limits);
            json!({ "steps": loss.ok(), "limit": loss.err().map(|limit| limit.to_string()) })
        }
    })
}

pub fn board(input: &Input, overlay: &Overlay) -> Result<Value, Fault> {
    let mut record = json!(Board::of_graph(&input.read_graph()?.0, overlay, crate::font()?)?);
    record["kind"] = "graph".into();
    Ok(record)
}
