//! A chart of keys: as a graph of rooms to be drawn, as lines of text, and for Graphviz.

use super::outcome::Outcome;
use super::phrase::printable;
use crate::base::Budget;
use crate::check::{Design, Node, chart};
use crate::maze::{Thing, Value};
use crate::{Passage, Room, RoomGraph, Rules};

const HEADLINE: &str = "Which key opens the way to which";

/// A room for each node, and a one-way passage for each arrow. One of several is a trick.
pub(super) fn outcome(level: &impl Design, budget: &mut Budget) -> (RoomGraph, Outcome) {
    let (nodes, mut outcome) = match chart(level, budget) {
        Ok(nodes) => (nodes, Outcome { headline: HEADLINE.to_owned(), ..Outcome::default() }),
        Err(stop) => {
            let start = Node { word: "start", stage: Some(0), ..Node::default() };
            (vec![start], Outcome::unknown("The chart is unknown", stop.into()))
        }
    };
    let room = |node: &Node| {
        let mut thing = if node.name.is_empty() {
            Thing::new(node.word)
        } else {
            Thing::named(node.word, &node.name)
        };
        thing
            .fields
            .extend((node.places > 1).then_some(("count", Value::Number(node.places as u64))));
        Room { name: String::new(), things: vec![thing], offset: 0 }
    };
    let passage = |(from, to, is_trick)| Passage {
        from,
        to,
        steps: 1,
        is_one_way: true,
        is_trick,
        things: Vec::new(),
        offset: 0,
    };
    let (rooms, passages) =
        (nodes.iter().map(room).collect(), arrows(&nodes).map(passage).collect());
    if nodes.iter().any(|node| node.stage.is_none()) {
        let is_reached = nodes.iter().map(|node| node.stage.is_some());
        outcome.reachable = Some([true].into_iter().chain(is_reached).collect());
    }
    outcome.chart = nodes;
    (RoomGraph { rooms, passages, start: 0, rules: Rules::new(), warnings: Vec::new() }, outcome)
}

/// Each by its two nodes, and whether it is one of several.
fn arrows(nodes: &[Node]) -> impl Iterator<Item = (usize, usize, bool)> {
    nodes.iter().enumerate().flat_map(|(to, node)| {
        let needs = node.needs.iter().map(move |&from| (from, to, false));
        needs.chain(node.either.iter().map(move |&from| (from, to, true)))
    })
}

/// The nodes of each stage, each near those above it, and then those out of reach.
pub(super) fn rows(nodes: &[Node]) -> Vec<Vec<usize>> {
    let numbers = Vec::from_iter(0..nodes.len());
    let stages = numbers.chunk_by(|&one, &other| nodes[one].stage == nodes[other].stage);
    let (mut rows, mut across) = (Vec::new(), vec![0.5; nodes.len()]);
    for mut row in stages.map(<[usize]>::to_vec) {
        for &at in &row {
            let above = Vec::from_iter(
                nodes[at].needs.iter().chain(&nodes[at].either).map(|&it| across[it]),
            );
            across[at] = above.iter().sum::<f32>() / above.len().max(1) as f32;
        }
        row.sort_by(|&one, &other| across[one].total_cmp(&across[other]));
        row.iter()
            .enumerate()
            .for_each(|(index, &at)| across[at] = (index as f32 + 0.5) / row.len() as f32);
        rows.push(row);
    }
    rows
}

fn label(node: &Node, is_counted: bool) -> String {
    let times =
        if is_counted && node.places > 1 { format!(" ×{}", node.places) } else { String::new() };
    match node.word {
        "start" => "start".to_owned(),
        "exit" => "goal".to_owned(),
        word => format!("{word} {}{times}", printable(&node.name, 80)),
    }
}

/// A line for each node but the start.
pub(super) fn lines(nodes: &[Node]) -> Vec<String> {
    let line = |node: &Node| {
        let list = |some: &[usize], joint| {
            Vec::from_iter(some.iter().map(|&at| label(&nodes[at], false))).join(joint)
        };
        let either = Some(list(&node.either, " or ")).filter(|it| !it.is_empty());
        let either = either.map(|it| if node.needs.is_empty() { it } else { format!("({it})") });
        let before = Vec::from_iter(
            Some(list(&node.needs, " and ")).filter(|it| !it.is_empty()).into_iter().chain(either),
        );
        match node.stage {
            Some(_) => format!("{} → {}", before.join(" and "), label(node, true)),
            None => format!("out of reach: {}", label(node, true)),
        }
    };
    nodes[1..].iter().map(line).collect()
}

pub(super) fn dot(nodes: &[Node]) -> String {
    let mut text = "digraph keys {\n  node [shape=box, style=rounded]\n".to_owned();
    for (number, node) in nodes.iter().enumerate() {
        let label =
            label(node, true).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let look = if node.stage.is_none() { ", color=gray, fontcolor=gray" } else { "" };
        text += &format!("  {number} [label=\"{label}\"{look}]\n");
    }
    for (from, to, is_either) in arrows(nodes) {
        text += &format!(
            "  {from} -> {to}{}\n",
            if is_either { " [style=dashed, label=\"or\"]" } else { "" }
        );
    }
    text + "}\n"
}
