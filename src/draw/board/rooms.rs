//! The board of a room graph, and the ways on from where a walk has got to.

use serde::Serialize;

use super::{Board, Overlay};
use crate::base::without_limits;
use crate::draw::font;
use crate::draw::graph_scene::GraphScene;
use crate::draw::graph_view::GraphView;
use crate::draw::markup::phrase_markup;
use crate::draw::outcome::{Ending, Outcome};
use crate::draw::phrase::Phrase;
use crate::draw::signs::Stamps;
use crate::draw::svg::Writer;
use crate::draw::typeset::Typesetter;
use crate::maze::Thing;
use crate::task::Play;
use crate::{Error, RoomGraph};

/// The page sizes a board in cells, and takes so many pixels for one.
const CELL: f32 = 48.0;

#[derive(Serialize)]
pub(super) struct Way {
    passage: usize,
    room: String,
    /// The markup of its door, its cost and the like.
    label: String,
    is_open: bool,
}

impl Board {
    pub fn of_graph(
        graph: &RoomGraph,
        overlay: &Overlay,
        font: font::Files,
    ) -> Result<Self, Error> {
        font::load(font)?;
        let task = &without_limits(|budget| graph.compile(budget));
        let (replay, play) = graph.replay(task, &task.start, overlay.passages.iter().copied());
        let is_cause = |&room: &usize| overlay.cause_rooms.contains(&graph.rooms[room].name);
        let rooms = Vec::from_iter((0..graph.rooms.len()).filter(is_cause));
        let outcome = Outcome {
            passages: replay.route.passages,
            ending: if overlay.is_lost { Ending::Trapped } else { Ending::Won },
            causes: graph.cells(&rooms, &overlay.cause_passages),
            ..Outcome::default()
        };
        let scene = GraphScene::new(graph, &outcome, None);
        let (stamps, mut svg) = (Stamps::default(), Writer::new(true));
        let GraphView { size, mut shapes, player, .. } =
            GraphView::new(&scene, &Typesetter(&stamps));
        let now = if overlay.is_walk { outcome.passages.len() } else { 0 };
        shapes.extend(player.into_iter().filter(|timed| timed.0 == now));

        let mut markup = |lines: Vec<Phrase>| {
            Vec::from_iter(lines.iter().map(|line| phrase_markup(line, &stamps, &mut svg)))
                .join(" ")
        };
        let (here, mut ways) = (scene.visits[outcome.passages.len()], Vec::new());
        for (passage, it) in graph.passages.iter().enumerate() {
            if it.from == here || (it.to == here && !it.is_one_way) {
                let moved =
                    task.pass(&mut Play::from(play.state.clone()), graph.first_passage() + passage);
                ways.push(Way {
                    passage,
                    room: graph.rooms[if it.from == here { it.to } else { it.from }].name.clone(),
                    label: markup(scene.label(it)),
                    is_open: moved.is_ok() && !task.is_won(&play.state),
                });
            }
        }
        let mut hand = Vec::new();
        // The kind with no name counts tricks.
        for id in task.counters.kinds().filter(|&id| !task.counters.all[id].name.is_empty()) {
            let key = || scene.lines(&[Thing::named("key", &task.counters.all[id].name)]);
            match task.counters.count(&play.state, id) {
                0 => {}
                1 => hand.extend(key()),
                keys => hand.extend(key().into_iter().map(|it| it.words(&format!(" ×{keys}")))),
            }
        }
        let hand = markup(if hand.is_empty() { vec![Phrase::of("no keys")] } else { hand });
        let board = Self { size: [size[1] / CELL, size[0] / CELL], hand, ways, ..Self::default() };
        Ok(board.finish(svg, &Vec::from_iter(shapes.into_iter().map(|timed| timed.1)), CELL))
    }
}
