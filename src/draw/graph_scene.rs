//! What there is to see and to read of a room graph: which rooms, in which rows, and the story.
//!
//! A room's row is its distance from the first, so that every passage stays in a row or joins two
//! that are next to each other.

use indexmap::{IndexMap, IndexSet};

use super::colour::{Colour, HUES};
use super::look::Look;
use super::outcome::Outcome;
use super::phrase::{Phrase, printable};
use crate::base::{count, without_limits};
use crate::check::tell;
use crate::maze::Thing;
use crate::task::Play;
use crate::{Passage, RoomGraph};

/// A graph with up to so many rooms is drawn whole, and of a larger one so many rooms are.
const MOST_ROOMS: [usize; 2] = [100, 30];
const MOST_THINGS: usize = 6;
const MOST_TOLD: usize = 40;

pub(super) struct GraphScene<'a> {
    pub graph: &'a RoomGraph,
    pub outcome: &'a Outcome,
    pub title: Option<&'a str>,
    pub rows: Vec<Vec<usize>>,
    /// The room after each number of moves.
    pub visits: Vec<usize>,
    /// Each move that does something, by its number.
    pub story: Vec<(usize, Phrase)>,
    kinds: IndexSet<&'a str>,
}

impl<'a> GraphScene<'a> {
    pub fn new(graph: &'a RoomGraph, outcome: &'a Outcome, title: Option<&'a str>) -> Self {
        let task = &without_limits(|budget| graph.compile(budget));
        let (mut play, mut visits) = (Play::from(task.start.clone()), vec![graph.start]);
        let mut story = Vec::new();
        for (number, &index) in (1..).zip(&outcome.passages) {
            task.pass(&mut play, graph.first_passage() + index).expect("the route was replayed");
            visits.push(task.counters.walker(&play.state, 0) - 1);
            let told = play.events.iter().filter_map(|&it| Some(tell(task, it)?.0));
            let trick = graph.passages[index].is_trick.then(|| "by a trick".to_owned());
            let told = Vec::from_iter(trick.into_iter().chain(told));
            if !told.is_empty()
                || number == outcome.passages.len()
                || outcome.passages.len() <= MOST_TOLD / 2
            {
                let room = printable(&graph.rooms[visits[number]].name, 60);
                let told = printable(&[vec![room], told].concat().join(", "), 200);
                story.push((
                    number,
                    Phrase::strong(&format!("{number}.")).words(" to ").words(&told),
                ));
            }
        }
        let rows = match &outcome.chart[..] {
            [] => rows(graph, &shown_rooms(graph, outcome, &visits)),
            nodes => super::chart::rows(nodes),
        };
        let kinds = graph.all_things().filter(|it| it.word == "key").map(Thing::name).collect();
        Self { graph, outcome, title, rows, visits, story, kinds }
    }

    pub fn notes(&self) -> Vec<String> {
        let (shown, all) = (self.rows.iter().map(Vec::len).sum::<usize>(), self.graph.rooms.len());
        let part = (shown < all)
            .then(|| format!("Of {all} rooms, the {shown} nearest to where it ends are drawn."));
        self.outcome.notes.iter().cloned().chain(part).collect()
    }

    /// The end of the story, for a picture that cannot scroll.
    pub fn short_story(&self) -> Vec<Phrase> {
        let skipped = self.story.len().saturating_sub(MOST_TOLD);
        let first = (skipped > 0).then(|| {
            Phrase::of(&format!("After {}:", count(self.story[skipped].0 as u64 - 1, "move")))
        });
        first.into_iter().chain(self.story[skipped..].iter().map(|line| line.1.clone())).collect()
    }

    /// A line for each thing.
    pub fn lines(&self, things: &[Thing]) -> Vec<Phrase> {
        let line = |thing: &Thing| {
            let words = match (thing.word, thing.condition()) {
                (_, Some(condition)) => condition.to_string(),
                ("exit", _) if !self.outcome.chart.is_empty() => "goal".to_owned(),
                ("switch", _) if thing.name().is_empty() => {
                    thing.to_string().replace(['{', '}', '"', '='], "").trim().replace("  ", " ")
                }
                ("wall", _) => "shut".to_owned(),
                (word, _) if thing.name().is_empty() => word.to_owned(),
                _ => thing.name().to_owned(),
            };
            let mut look = Look::of(thing.word);
            if let Some(kind) = self.kinds.get_index_of(&*words) {
                look.colour = Colour::named(&words).unwrap_or(Colour::Hue((kind % HUES) as u8));
            }
            let times = thing.number("count").or(thing.number("cost")).filter(|&it| it > 1);
            Phrase::entry(
                [look],
                &(printable(&words, 44) + &times.map_or(String::new(), |it| format!(" ×{it}"))),
            )
        };
        let things = Vec::from_iter(things.iter().filter(|thing| thing.word != "floor"));
        let more = (things.len() > MOST_THINGS)
            .then(|| Phrase::of(&format!("and {} more", things.len() - MOST_THINGS)));
        things.into_iter().take(MOST_THINGS).map(line).chain(more).collect()
    }

    pub fn label(&self, passage: &Passage) -> Vec<Phrase> {
        let steps = (passage.steps > 1).then(|| Phrase::of(&count(passage.steps, "step")));
        let word = if self.outcome.chart.is_empty() { "trick" } else { "or" };
        let trick = passage.is_trick.then(|| Phrase::strong(word));
        self.lines(&passage.things).into_iter().chain(trick).chain(steps).collect()
    }
}

/// The causes and the route's last rooms come first.
fn shown_rooms(graph: &RoomGraph, outcome: &Outcome, visits: &[usize]) -> IndexSet<usize> {
    if graph.rooms.len() <= MOST_ROOMS[0] {
        return [graph.start].into_iter().chain(0..graph.rooms.len()).collect();
    }
    let marked = outcome.edited.iter().chain(&outcome.causes).take(MOST_ROOMS[1] / 4);
    let (passages, rooms): (Vec<usize>, Vec<usize>) =
        marked.partition(|&&cell| cell >= graph.first_passage());
    let passages = Vec::from_iter(passages.iter().map(|cell| cell - graph.first_passage()));
    let marked =
        graph.ends_and_rooms(&passages, &Vec::from_iter(rooms.iter().map(|cell| cell - 1)));
    let last = IndexSet::<usize>::from_iter(visits.iter().rev().copied());
    let first = last.into_iter().take(MOST_ROOMS[1] / 2).rev().chain(marked);
    graph.nearest_to(first).into_iter().take(MOST_ROOMS[1]).collect()
}

/// By breadth-first search, which keeps each room under the one that led to it.
fn rows(graph: &RoomGraph, shown: &IndexSet<usize>) -> Vec<Vec<usize>> {
    let within =
        graph.passages.iter().filter(|it| shown.contains(&it.from) && shown.contains(&it.to));
    let links = Vec::from_iter(within.flat_map(|it| [(it.from, it.to), (it.to, it.from)]));
    let (mut depths, mut rows, mut next) = (IndexMap::new(), Vec::<Vec<usize>>::new(), 0);
    for &first in shown {
        depths.entry(first).or_insert(rows.len());
        while let Some((&room, &depth)) = depths.get_index(next) {
            rows.resize(depth + 1, Vec::new());
            rows[depth].push(room);
            for link in links.iter().filter(|link| link.0 == room) {
                depths.entry(link.1).or_insert(depth + 1);
            }
            next += 1;
        }
    }
    rows
}
