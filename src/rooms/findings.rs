//! A room graph's findings, in its own names.

use std::collections::BTreeSet;

use super::{GraphRoute, any_win};
use crate::base::error::quoted;
use crate::base::{Budget, Stop, quoted_room};
use crate::check::{
    Cause, EFFORT, Finding, FindingCode, Report, about_kind, cause, keep_those_met, tell,
};
use crate::game::RoomGraph;
use crate::prove::spaces::Wins;
use crate::task::{Cell, CounterId, State, Task, Told};

/// A message names at most so many passages of a route.
const MOST_NAMED: usize = 12;

pub(super) struct Findings<'a> {
    pub graph: &'a RoomGraph,
    pub task: &'a Task,
}

impl Findings<'_> {
    /// Sorted.
    pub fn names(&self, kinds: &[CounterId]) -> Vec<String> {
        let names = kinds.iter().map(|&kind| &self.task.counters.all[kind].name);
        BTreeSet::from_iter(names.filter(|name| !name.is_empty())).into_iter().cloned().collect()
    }

    /// Those that a door or a condition names, and that the level or its doors have.
    pub fn kinds_asked_for(&self) -> Vec<CounterId> {
        let counters = &self.task.counters;
        let tests = self.task.conditions().flat_map(|condition| condition.tests());
        let named: BTreeSet<CounterId> = tests.filter_map(|test| test.0.name().copied()).collect();
        let doors = self.doors();
        let is_there = |kind: CounterId| {
            counters.all[kind].total + counters.count(&self.task.start, kind) > 0
                || doors.iter().any(|door| door.0 == kind)
        };
        counters.kinds().filter(|&kind| named.contains(&kind) && is_there(kind)).collect()
    }

    /// Each with its kind.
    fn doors(&self) -> Vec<(CounterId, Cell)> {
        let mut doors = Vec::new();
        for cell in self.task.furnished() {
            let guards = self.task.operators_at(cell).flat_map(|operator| &operator.guard);
            let tests =
                guards.filter(|guard| guard.told == Told::Door).flat_map(|it| it.condition.tests());
            doors.extend(tests.filter_map(|test| Some((*test.0.name()?, cell))));
        }
        doors
    }

    /// Each with its kind, sorted.
    fn keys(&self) -> Vec<(CounterId, Cell)> {
        let kinds =
            |cell| self.task.operators_at(cell).flat_map(|it| it.gains()).map(move |it| (it, cell));
        BTreeSet::from_iter(self.task.keys.iter().copied().flat_map(kinds)).into_iter().collect()
    }

    fn finding(
        &self,
        code: FindingCode,
        message: String,
        cells: impl IntoIterator<Item = Cell>,
        kinds: &[CounterId],
    ) -> Finding {
        let (mut finding, mut seen) = (Finding::new(code, message), BTreeSet::new());
        for cell in cells.into_iter().filter(|&cell| seen.insert(cell)) {
            match cell.checked_sub(self.graph.first_passage()) {
                Some(passage) => finding.passages.push(passage),
                None => finding.rooms.push(cell - 1),
            }
        }
        finding.rooms.extend(seen.is_empty().then_some(self.graph.start));
        Finding { kinds: self.names(kinds), ..finding }
    }

    fn name(&self, kind: CounterId) -> String {
        quoted(&self.task.counters.all[kind].name)
    }

    /// Why the level cannot be won.
    pub fn cause(
        &self,
        findings: &mut Vec<Finding>,
        start: &State,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let found = budget.rationed(16 * EFFORT, |budget| cause(self.task, start, budget));
        findings.push(match &found {
            Ok(Cause { code, words, cells, kinds }) => {
                self.finding(*code, words.clone(), cells.iter().copied(), kinds)
            }
            Err(_) => {
                let message = "the level cannot be won; a limit kept the cause unknown".to_owned();
                self.finding(FindingCode::CauseUnknown, message, [], &[])
            }
        });
        found.map(drop)
    }

    /// The soft-lock at the end of a route, or else in a state.
    pub fn loss(
        &self,
        findings: &mut Vec<Finding>,
        route: Option<&GraphRoute>,
        lost: Option<&State>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { graph, task } = *self;
        let (replay, play) =
            graph.replay(task, &task.start, route.iter().flat_map(|it| it.passages.clone()));
        let (mut words, mut cells) = ("a player can get here".to_owned(), Vec::new());
        let state = task.without_tricks(if route.is_some() {
            &play.state
        } else {
            lost.unwrap_or(&task.start)
        });
        if let Some(GraphRoute { rooms, passages, .. }) = route {
            let [from, to] =
                [2, 1].map(|back| quoted_room(&graph.rooms[rooms[rooms.len() - back]].name));
            let told =
                play.events.iter().filter_map(|&event| Some(tell(task, event, &|_| [0; 2])?.0));
            let told: String = told.take(2).map(|words| format!(" and {words}")).collect();
            words = format!("move {} goes from {from} to {to}{told}", passages.len());
            let tricks = replay.tricks.iter().map(|&number| passages[number]);
            cells.extend(
                passages
                    .last()
                    .copied()
                    .into_iter()
                    .chain(tricks)
                    .map(|it| graph.first_passage() + it),
            );
        }
        cells.push(task.counters.walker(&state, 0));
        let found = if route.is_some() || lost.is_some() {
            cause(task, &state, budget)
        } else {
            Err(Stop::OutOfRation)
        };
        let why = found.as_ref().map_or("the level cannot be won", |cause| &cause.words);
        words = format!("{words}, and then {why}");
        if !replay.tricks.is_empty() {
            let moves: Vec<String> =
                replay.tricks.iter().take(MOST_NAMED).map(|it| (it + 1).to_string()).collect();
            let (noun, verb) =
                if moves.len() == 1 { ("move", "is a trick") } else { ("moves", "are tricks") };
            words += &format!(" ({noun} {} {verb})", moves.join(", "));
        }
        cells.extend(found.iter().flat_map(|cause| &cause.cells));
        let kinds = found.as_ref().map_or(&[][..], |cause| &cause.kinds);
        findings.push(self.finding(FindingCode::SoftLock, words, cells, kinds));
        found.map(drop)
    }

    pub fn unmodelled(&self, findings: &mut Vec<Finding>, budget: &mut Budget) -> Result<(), Stop> {
        let mut tiles = Vec::from_iter(BTreeSet::from_iter(self.task.unmodelled()));
        let searched = self.keep_those_met(&mut tiles, budget);
        for tiles in tiles.chunk_by(|one, other| one.0 == other.0) {
            let (meets, word) =
                (if searched.is_ok() { "meets" } else { "may meet" }, quoted(tiles[0].0));
            let message = format!(
                "play {meets} {word}, which the rules do not cover; it was taken for floor"
            );
            findings.push(self.finding(
                FindingCode::Unmodelled,
                message,
                tiles.iter().map(|it| it.1),
                &[],
            ));
        }
        searched
    }

    fn keep_those_met<Group: PartialEq>(
        &self,
        tiles: &mut Vec<(Group, Cell)>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if tiles.is_empty() {
            return Ok(());
        }
        budget.rationed(EFFORT, |budget| {
            budget.scope(|budget| keep_those_met(self.task, tiles, budget))
        })
    }

    /// At a limit, only those that the relaxed flood rules out.
    pub fn unreachable(
        &self,
        findings: &mut Vec<Finding>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut met: Vec<(Cell, Cell)> = self.task.keys.iter().map(|&cell| (cell, cell)).collect();
        let (searched, mut missed) = (self.keep_those_met(&mut met, budget), self.keys());
        missed.retain(|key| met.binary_search(&(key.1, key.1)).is_err());
        for keys in missed.chunk_by(|one, other| one.0 == other.0) {
            findings.push(self.about(FindingCode::KeyUnreachable, keys));
        }
        searched
    }

    pub fn warnings(&self, report: &mut Report<GraphRoute>, knows_pairs: bool) {
        let (task, doors) = (self.task, self.doors());
        let tests = task.conditions().flat_map(|condition| condition.tests());
        let used: BTreeSet<CounterId> = tests
            .flat_map(|test| task.counters.named_in(test.0))
            .chain(task.wanted.clone())
            .collect();
        for keys in self.keys().chunk_by(|one, other| one.0 == other.0) {
            let (kind, name) = (keys[0].0, &task.counters.all[keys[0].0].name);
            let doors = Vec::from_iter(doors.iter().copied().filter(|door| door.0 == kind));
            if !used.contains(&kind) && !self.graph.rules.goal.is_some_and(|goal| goal.needs_keys())
            {
                report.findings.push(self.about(FindingCode::KeyUnused, keys));
            } else if !doors.is_empty() && knows_pairs && report.is_bypassed(name) {
                report.findings.push(self.about(FindingCode::DoorBypassed, &doors));
            }
        }
    }

    /// Some keys or doors, all of one kind.
    fn about(&self, code: FindingCode, tiles: &[(CounterId, Cell)]) -> Finding {
        let message =
            about_kind(code, &self.task.counters.all[tiles[0].0].name, tiles.len()).message;
        self.finding(code, message, tiles.iter().map(|tile| tile.1), &[tiles[0].0])
    }

    /// A note for each required kind that tricks make needless.
    pub fn sequence_breaks(
        &self,
        report: &mut Report<GraphRoute>,
        wins: &mut Wins,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { graph, task } = *self;
        let required =
            report.required_keys.as_deref().filter(|_| task.tricks.is_some()).unwrap_or_default();
        for kind in
            task.counters.kinds().filter(|&id| required.contains(&task.counters.all[id].name))
        {
            let start = task.with_shut(&task.start, [kind]);
            if !wins.can_win(&start, budget)? {
                continue;
            }
            let trail = any_win(task, &start, budget)?;
            let route = graph
                .replay(task, &start, trail.iter().map(|it| it - graph.first_passage()))
                .0
                .route;
            let rooms: Vec<&str> =
                route.rooms.iter().take(MOST_NAMED).map(|&it| &*graph.rooms[it].name).collect();
            let more = if route.rooms.len() > MOST_NAMED { " → …" } else { "" };
            let message = format!(
                "with tricks, the level can be won without key {}: {}{more}",
                self.name(kind),
                rooms.join(" → ")
            );
            let GraphRoute { rooms, passages, .. } = route;
            report.findings.push(Finding {
                rooms,
                passages,
                ..self.finding(FindingCode::SequenceBreak, message, [], &[kind])
            });
        }
        Ok(())
    }
}
