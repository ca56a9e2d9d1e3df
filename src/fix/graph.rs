//! The edits of a room graph. Its places are its rooms, and then its passages.

use super::edit::{Edit, EditAction, takes_key};
use super::editable::{Editable, Edits, by_turns};
use super::{Repairs, fix_within};
use crate::base::{Budget, Stop};
use crate::maze::Thing;
use crate::prove::spaces::RelaxedPlay;
use crate::{Finding, Limits, Report, RoomGraph, Verdict};

impl RoomGraph {
    /// As [`fix`](crate::fix()) for a grid.
    pub fn fix(&self, limits: &Limits) -> Repairs<Self> {
        fix_within(self, &mut || {}, &mut Budget::new(limits))
    }
}

impl Editable for RoomGraph {
    fn size(&self) -> usize {
        // Each is as much work to copy and compile as several cells.
        8 * (self.rooms.len() + self.passages.len())
    }

    fn verdict(&self, budget: &mut Budget) -> Result<Verdict, Stop> {
        crate::check::verdict_within(self, budget)
    }

    fn report(&self, budget: &mut Budget) -> Report<u64> {
        crate::check::check_within(self, budget)
            .map(|route| <Self as crate::check::Design>::steps(&route))
    }

    fn reach(&self, _: &[Edit], budget: &mut Budget) -> Result<usize, Stop> {
        let task = self.compile(budget)?;
        let play = RelaxedPlay::new(&task, &task.without_tricks(&task.start), budget)?;
        Ok(play.is_reached[..self.first_passage()].iter().filter(|&&is| is).count())
    }

    fn candidates(&self, errors: &[&Finding], budget: &mut Budget) -> Result<Edits<'_>, Stop> {
        budget.work(self.size())?;
        let rooms = self
            .nearest_to(errors.iter().flat_map(|it| self.ends_and_rooms(&it.passages, &it.rooms)));
        let mut rank = vec![0; rooms.len()];
        rooms.iter().enumerate().for_each(|(index, &room)| rank[room] = index);
        let mut passages = Vec::from_iter(0..self.passages.len());
        passages.sort_by_key(|&at| rank[self.passages[at].from].max(rank[self.passages[at].to]));
        let (keys, kinds) = (key_sources(self, &rooms, &passages), kinds_to_add(self));
        let has_spots = self.all_things().any(|thing| thing.word == "spot");
        let has = move |room: usize, word| self.rooms[room].things.iter().any(|it| it.word == word);
        let is_free = |&room: &usize| !has_spots || (has(room, "spot") && !has(room, "key"));
        let places: Vec<usize> = rooms.iter().copied().filter(is_free).collect();

        Ok(by_turns(|action| {
            let keys = match action {
                EditAction::MoveKey => keys.clone(),
                EditAction::AddKey => {
                    kinds.iter().map(|kind| Edit::new(action, Some(kind))).collect()
                }
                _ => {
                    let passages = passages.clone().into_iter();
                    return Box::new(passages.flat_map(move |at| of_passage(self, action, at)));
                }
            };
            Box::new(places.clone().into_iter().flat_map(move |to| {
                let elsewhere = keys.clone().into_iter().filter(move |key| key.rooms != [to]);
                elsewhere.map(move |key| Edit { rooms: [&key.rooms[..], &[to]].concat(), ..key })
            }))
        }))
    }

    fn with(&self, edit: &Edit) -> Option<Self> {
        let (mut graph, word, kind) = (self.clone(), edit.action.word(), edit.kind.as_deref());
        let is_it = |it: &Thing| it.word == word && kind.is_none_or(|kind| it.name() == kind);
        let things = match edit.passages.first() {
            Some(&passage) => &mut graph.passages[passage].things,
            None => &mut graph.rooms[edit.rooms[0]].things,
        };
        let mut key = None;
        match edit.action {
            EditAction::AddKey => key = Some(Thing::named(word, kind?)),
            EditAction::MoveKey => key = Some(things.remove(things.iter().position(is_it)?)),
            EditAction::WallOff => *things = vec![Thing::new(word)],
            EditAction::RemoveArrow => graph.passages[edit.passages[0]].is_one_way = false,
            _ => things.retain(|thing| !is_it(thing)),
        }
        if let Some(key) = key {
            let things = &mut graph.rooms[*edit.rooms.last()?].things;
            takes_key(things, kind?).then(|| things.push(key))?;
        }
        Some(graph)
    }
}

/// For each key, a move that lacks its end.
fn key_sources(graph: &RoomGraph, rooms: &[usize], passages: &[usize]) -> Vec<Edit> {
    let moves = |things: &[Thing]| {
        let keys = things.iter().filter(|thing| thing.word == "key");
        Vec::from_iter(keys.map(|key| Edit::new(EditAction::MoveKey, Some(key.name()))))
    };
    let mut edits = Vec::new();
    for &at in rooms {
        edits.extend(
            moves(&graph.rooms[at].things).into_iter().map(|it| Edit { rooms: vec![at], ..it }),
        );
    }
    for &at in passages {
        edits.extend(
            moves(&graph.passages[at].things)
                .into_iter()
                .map(|it| Edit { passages: vec![at], ..it }),
        );
    }
    edits
}

/// The kinds that a door or a condition asks for.
fn kinds_to_add(graph: &RoomGraph) -> Vec<&str> {
    let conditions = graph.all_things().filter_map(Thing::condition).chain(&graph.rules.win);
    let named = conditions.flat_map(|it| it.0.tests()).filter_map(|test| test.0.name());
    let is_kind = |name: &&str| graph.rules.switches.iter().all(|switch| switch.0 != *name);
    let doors = graph.all_things().filter(|thing| thing.word == "door").map(Thing::name);
    let kinds = std::collections::BTreeSet::from_iter(named.map(String::as_str).chain(doors));
    kinds.into_iter().filter(is_kind).collect()
}

fn of_passage(graph: &RoomGraph, action: EditAction, index: usize) -> Vec<Edit> {
    let (passage, word) = (&graph.passages[index], action.word());
    let has = |words: &[&str]| passage.things.iter().any(|it| words.contains(&it.word));
    let edit = |kind| Edit { passages: vec![index], ..Edit::new(action, kind) };
    let applies = match action {
        EditAction::RemoveDoor => {
            let doors = passage.things.iter().filter(|it| it.word == word);
            return doors.map(|door| edit(Some(door.name()))).collect();
        }
        EditAction::RemoveArrow => passage.is_one_way && !has(&["wall"]),
        EditAction::WallOff => !has(&["wall", "key", "switch"]),
        _ => has(&[word]),
    };
    Vec::from_iter(applies.then(|| edit(None)))
}
