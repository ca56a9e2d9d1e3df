//! A room graph as a [`Design`]. Its places are its rooms, and then its passages.

use std::collections::BTreeMap;

use super::GraphRoute;
use super::check::OverRooms;
use crate::base::{Budget, Error, Stop, quoted_room};
use crate::check::{Design, Easing, Finding, Plays, Prover};
use crate::game::{RoomGraph, Selection};
use crate::maze::{Condition, Position, Thing};
use crate::task::{AnyMove, Cell, Task};

impl RoomGraph {
    /// The places of some passages, and then of some rooms.
    pub(crate) fn cells(&self, rooms: &[usize], passages: &[usize]) -> Vec<Cell> {
        let passages = passages.iter().map(|passage| self.first_passage() + passage);
        passages.chain(rooms.iter().map(|room| 1 + room)).collect()
    }

    fn things_at(&self, place: Cell) -> &[Thing] {
        match place.checked_sub(self.first_passage()) {
            Some(passage) => &self.passages[passage].things,
            None => &self.rooms[place - 1].things,
        }
    }
}

impl Design for RoomGraph {
    type Route = GraphRoute;

    fn size(&self) -> usize {
        // Each is as much work as several cells.
        8 * (self.rooms.len() + self.passages.len())
    }

    fn furnished(&self) -> impl Iterator<Item = Cell> {
        1..self.first_passage() + self.passages.len()
    }

    fn things(&self, place: Cell) -> Vec<Thing> {
        let mut things = self.things_at(place).to_vec();
        if let Some(passage) = place.checked_sub(self.first_passage()).map(|it| &self.passages[it])
        {
            things.extend(passage.is_one_way.then(|| Thing::new("one_way")));
            things.extend(passage.is_trick.then(|| Thing::new("trick")));
        }
        things
    }

    fn named(&self, word: &'static str) -> Vec<(Cell, &str)> {
        let names = |place| {
            let things = self.things_at(place).iter().filter(move |thing| thing.word == word);
            things.map(move |thing| (place, thing.name()))
        };
        self.furnished().flat_map(names).collect()
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.rules.win.iter().chain(self.all_things().filter_map(Thing::condition))
    }

    fn holds(&self, kind: &str) -> bool {
        self.rules.hold.iter().any(|held| held == kind)
    }

    fn wants_keys(&self) -> bool {
        self.rules.goal.is_some_and(|goal| goal.needs_keys())
    }

    fn with(&self, changes: &BTreeMap<Cell, Vec<Thing>>) -> Option<Self> {
        let mut graph = self.clone();
        for (&place, things) in changes {
            let mut things = things.clone();
            let mut take = |word| things.extract_if(.., |thing| thing.word == word).count() > 0;
            match place.checked_sub(self.first_passage()).map(|it| &mut graph.passages[it]) {
                Some(passage) => {
                    (passage.is_one_way, passage.is_trick) = (take("one_way"), take("trick"));
                    passage.things = things;
                }
                None => graph.rooms[place - 1].things = things,
            }
        }
        Some(graph)
    }

    fn ease(&mut self, easing: &Easing) {
        match easing {
            Easing::Hold(kind, keys) => self.rules.hold.extend(vec![kind.clone(); *keys]),
            Easing::Keep(kept) => {
                let is_spent =
                    |kind: &&str| self.rules.consumable.as_ref().is_some_and(|it| it.has(kind));
                let kinds =
                    self.kinds("door").into_iter().filter(|kind| kind != kept).filter(is_spent);
                self.rules.consumable = Some(Selection::Named(kinds.map(str::to_owned).collect()));
            }
            Easing::EndlessBreaks => {}
            Easing::NoWinCondition => self.rules.win = None,
        }
    }

    fn compile(&self, budget: &mut Budget) -> Result<Task, Stop> {
        self.compile(budget)
    }

    fn prove<T>(
        &self,
        budget: &mut Budget,
        job: impl FnOnce(&Self, &mut dyn Prover<Self>, &mut Budget) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        budget.scope(|budget| {
            let task = &self.compile(budget)?;
            job(self, &mut OverRooms { graph: self, plays: Plays::new(task, budget)? }, budget)
        })
    }

    fn moves(&self, route: &GraphRoute) -> impl Iterator<Item = AnyMove> {
        route.passages.iter().map(|index| AnyMove::Pass(self.first_passage() + index))
    }

    fn route(&self, moves: &[AnyMove]) -> GraphRoute {
        let passage = |made: &AnyMove| match made {
            AnyMove::Pass(cell) => Some(cell - self.first_passage()),
            AnyMove::Step(_) => None,
        };
        self.verify(&Vec::from_iter(moves.iter().filter_map(passage))).route
    }

    fn steps(route: &GraphRoute) -> u64 {
        route.steps
    }

    fn locate(&self, places: &[Cell]) -> (Vec<Position>, Vec<usize>, Vec<usize>) {
        let (mut rooms, mut passages) = (Vec::new(), Vec::new());
        for place in places {
            match place.checked_sub(self.first_passage()) {
                Some(passage) => passages.push(passage),
                None => rooms.push(place - 1),
            }
        }
        (Vec::new(), rooms, passages)
    }

    fn places(&self, finding: &Finding) -> Vec<Cell> {
        self.cells(&finding.rooms, &finding.passages)
    }

    fn find(&self, name: &str) -> Result<Cell, Error> {
        let names = self.rooms.iter().map(|room| room.name.as_str());
        names.clone().position(|other| other == name).map(|room| 1 + room).ok_or_else(|| {
            Error::new(format!("no room is called {}", quoted_room(name))).with_nearest(name, names)
        })
    }

    fn floor(&self) -> Vec<Cell> {
        let is_safe =
            |&room: &Cell| self.things_at(room).iter().all(|thing| thing.word != "deadly");
        (1..self.first_passage()).filter(is_safe).collect()
    }

    fn start(&self) -> Cell {
        1 + self.start
    }

    fn name(&self, room: Cell) -> String {
        quoted_room(&self.rooms[room - 1].name)
    }
}
