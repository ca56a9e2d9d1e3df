//! Why a state cannot be won, in the level's own terms.
//!
//! Take the way to the goal that passes the fewest things which no play passes, and look at the
//! first. If that is a door or a gate, ask in turn what keeps the player from its key or switch.
//! The chain ends at the root cause: something missing, walled off, in a cycle, or just in the way.

use super::reach::Reach;
use crate::base::{Budget, Stop};
use crate::check::FindingCode;
use crate::prove::spaces::RelaxedPlay;
use crate::task::{
    Arc, Cell, CounterId, Formula, Kinds, Requirement, Sort, State, Task, Test, Told, bits,
};

pub(crate) struct Cause {
    pub code: FindingCode,
    pub words: String,
    pub cells: Vec<Cell>,
    pub kinds: Vec<CounterId>,
}

type Condition = Formula<CounterId>;

/// For a state that is lost.
pub(crate) fn cause(task: &Task, state: &State, budget: &mut Budget) -> Result<Cause, Stop> {
    budget.scope(|budget| {
        let mut inquiry = Inquiry::new(task, state, Reach::from(task, state, budget)?);
        if task.passages.is_some() && inquiry.is_at_start() && inquiry.about_missing_kind(budget)? {
            return Ok(inquiry.cause);
        }
        inquiry.about_goal(budget)?;
        Ok(inquiry.cause)
    })
}

/// For a lost state: the doors that keep the player from the last keys of some kinds, or else from
/// the exits, if it is plain that they do. The words go on from a sentence that says what is lacking.
pub(crate) fn what_shuts_off(
    task: &Task,
    state: &State,
    kinds: Kinds,
    budget: &mut Budget,
) -> Result<Option<Cause>, Stop> {
    budget.scope(|budget| {
        let mut inquiry =
            Inquiry::new(task, state, Reach::Relaxed(RelaxedPlay::new(task, state, budget)?));
        let (ids, exits): (Vec<CounterId>, _) = (bits(kinds).collect(), &task.exits);
        let targets = if kinds == 0 { exits.clone() } else { inquiry.sources(&ids) };
        let obstacle = inquiry.reach.first_obstacle(task, state, &targets, budget)?;
        let onto = obstacle.map(|arc| arc.onto);
        let guards =
            onto.into_iter().flat_map(|onto| task.operators_at(onto).flat_map(|it| &it.guard));
        if guards.count() == 0 {
            return Ok(None);
        } else if kinds == 0 {
            inquiry.cause.words += "; the way there";
            inquiry.about_way_to(exits, FindingCode::SoftLock, budget)?;
        } else {
            inquiry.about_sources(&ids, "; ", FindingCode::SoftLock, budget)?;
        }
        Ok(Some(inquiry.cause))
    })
}

struct Inquiry<'a> {
    task: &'a Task,
    state: &'a State,
    reach: Reach<'a>,
    /// The counters whose keys or switches the chain has gone after.
    asked: Vec<CounterId>,
    cause: Cause,
}

impl<'a> Inquiry<'a> {
    fn new(task: &'a Task, state: &'a State, reach: Reach<'a>) -> Self {
        let cause = Cause {
            code: FindingCode::NoWayBack,
            words: String::new(),
            cells: Vec::new(),
            kinds: Vec::new(),
        };
        Self { task, state, reach, asked: Vec::new(), cause }
    }

    /// The words for a level as it starts, or for one that was lost in play.
    fn tense(&self, at_start: &'static str, later: &'static str) -> &'static str {
        if self.is_at_start() { at_start } else { later }
    }

    fn is_at_start(&self) -> bool {
        *self.state == self.task.without_tricks(&self.task.start)
    }

    /// Names the plates of a condition that no crate can get to, in a level that has crates.
    fn about_plates(&mut self, condition: &Condition) {
        let counters = &self.task.counters;
        let ids = condition.tests().into_iter().filter_map(|test| test.0.name().filter(|_| test.1));
        let Reach::Exact(exact) = &self.reach else { return };
        let is_bare = |&plate: &Cell| !exact.any(|state| counters.has_crate(state, plate));
        let plates = ids.flat_map(|&id| &counters.all[id].plates).filter(|plate| plate.1.crates);
        let bare: Vec<Cell> = plates.map(|plate| plate.0).filter(is_bare).collect();
        if counters.crates.exists() && !bare.is_empty() {
            self.cause.words += self
                .tense("; no crate can get to a plate", "; no crate can get to a plate any more");
            self.cause.cells.extend(bare);
        }
    }

    /// Adds a link to the chain. The last one gives the code, and its cells come first.
    fn say(&mut self, code: FindingCode, words: &str, cells: &[Cell]) {
        self.cause.code = code;
        self.cause.words += words;
        self.cause.cells.retain(|cell| cells.binary_search(cell).is_err());
        self.cause.cells.splice(..0, cells.iter().copied());
    }

    /// Among hundreds of kinds the chain may never come to one that the level lacks, so each such is
    /// supposed plentiful. Says whether one is all that the relaxed flood needs.
    fn about_missing_kind(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let (task, Reach::Relaxed(reach)) = (self.task, &self.reach) else { return Ok(false) };
        let (counters, mut kinds) = (&task.counters, Vec::new());
        for kind in counters.kinds() {
            let may_win = |it: &mut Budget| {
                RelaxedPlay::given(task, self.state, kind, it).map(|it| it.may_win())
            };
            if counters.all[kind].total + counters.count(&task.start, kind) == 0
                && budget.scope(may_win)?
            {
                kinds.push(kind);
            }
        }
        if kinds.is_empty() || reach.may_win() {
            return Ok(false);
        }
        let asks = |&cell: &Cell| {
            let mut tests =
                task.operators_at(cell).flat_map(|it| it.conditions()).flat_map(|it| it.tests());
            !reach.is_reached[cell]
                && tests.any(|it| it.0.name().is_some_and(|id| kinds.contains(id)))
        };
        let cells: Vec<Cell> = task.furnished().filter(asks).collect();
        let names =
            Vec::from_iter(kinds.iter().map(|&kind| format!("\"{}\"", counters.all[kind].name)));
        let words = format!(
            "key {} would open a way to the goal, and the level has none",
            names.join(" or ")
        );
        self.cause.kinds = kinds;
        self.say(FindingCode::KeyMissing, &words, &cells);
        Ok(true)
    }

    fn about_goal(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Task { counters, win, exits, needs_exit, wanted, .. } = self.task;
        let is_lacking = |&kind: &usize| {
            counters.gained(self.state, kind) == 0
                && !self.sources(&[kind]).into_iter().any(|key| self.reach.has(key))
        };
        if *needs_exit && exits.is_empty() {
            self.say(FindingCode::NoExit, "the level has no exit", &[]);
        } else if *needs_exit && !exits.iter().any(|&exit| self.reach.has(exit)) {
            self.say(FindingCode::ExitWalledOff, "the exit", &[]);
            self.about_way_to(exits, FindingCode::ExitWalledOff, budget)?;
        } else if let Some(kind) = wanted.iter().copied().find(is_lacking) {
            self.about_sources(&[kind], "", FindingCode::KeyWalledOff, budget)?;
        } else if let Some(win) = win.as_ref().filter(|win| !self.reach.can_hold(win)) {
            self.say(FindingCode::GateNeverOpens, "the `win` condition fails", &[]);
            self.about_condition(win, budget)?;
        } else {
            let words = "all that the goal needs is in reach, but not in one play";
            self.say(FindingCode::NoWayBack, words, exits);
        }
        Ok(())
    }

    /// The cells of the keys, switches and plates that can still change these counters.
    fn sources(&self, ids: &[CounterId]) -> Vec<Cell> {
        let changes =
            |&cell: &Cell| self.task.counters_changed(self.state, cell).any(|id| ids.contains(&id));
        self.task.furnished().filter(changes).collect()
    }

    /// Finishes a sentence whose subject is some cells that no play reaches.
    fn about_way_to(
        &mut self,
        targets: &[Cell],
        walled_off: FindingCode,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(Arc { from, way, onto, .. }) =
            self.reach.first_obstacle(self.task, self.state, targets, budget)?
        else {
            self.say(walled_off, " cannot be reached, even with every door open", targets);
            return Ok(());
        };
        self.say(walled_off, "", targets);
        let task = self.task;
        let mut requirements = Vec::from_iter(task.requirements_on_edge(self.state, from, way));
        let is_inside = requirements.is_empty() && targets.contains(&onto);
        requirements.extend(task.requirements(self.state, onto));
        let failing = requirements.iter().find(|it| !self.reach.can_hold(&it.condition));
        let place = match self.cause.words.ends_with("way there") {
            true => " is shut by",
            false if is_inside && task.passages.is_some() => " shares its passage with",
            false if is_inside => " shares its cell with",
            false => " lies behind",
        };
        match failing.or(requirements.first()) {
            Some(Requirement { cell, told: Told::Door, condition }) => {
                self.about_door(place, *cell, condition, budget)?;
            }
            Some(Requirement { cell, told: Told::Gate, condition }) if failing.is_some() => {
                let words =
                    format!("{place} a gate that {}", self.tense("never opens", "stays shut"));
                self.say(FindingCode::GateNeverOpens, &words, &[*cell]);
                self.about_condition(condition, budget)?;
            }
            Some(Requirement { cell, told: Told::Gate, condition })
                if !task.counters.has_crate(self.state, onto) && !task.restarts(onto) =>
            {
                let words = format!(
                    "{place} a gate whose `{}` holds only while nobody can enter it",
                    task.counters.spell(condition)
                );
                self.say(FindingCode::GateNeverOpens, &words, &[*cell]);
                self.about_plates(condition);
            }
            _ if task.poses.is_some() => {
                self.say(FindingCode::NoWayThrough, " is out of reach", &[]);
            }
            _ if task.is_trick(onto) => {
                self.say(FindingCode::NoWayThrough, &format!("{place} a trick"), &[onto]);
            }
            _ => {
                let blame = |cell| Some((task.hindrance(self.state, cell)?, cell));
                let (thing, cell) =
                    blame(onto).or_else(|| blame(from)).unwrap_or(("a place", onto));
                let words = format!(" lies past {thing} where every play gets stuck");
                self.say(FindingCode::NoWayThrough, &words, &[cell]);
            }
        }
        Ok(())
    }

    fn about_door(
        &mut self,
        place: &str,
        door: Cell,
        needs: &Condition,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let &Formula::Test(Test::AtLeast(kind, cost)) = needs else { return Ok(()) };
        let counter = &self.task.counters.all[kind];
        let keys = if cost == 1 { "key".to_owned() } else { format!("{cost} keys") };
        self.cause.kinds.push(kind);
        let words = format!("{place} a door that needs {keys} \"{}\"", counter.name);
        if let Some(first) = self.asked.iter().position(|&asked| asked == kind) {
            let is_own = first + 1 == self.asked.len();
            self.say(
                if is_own { FindingCode::KeyBehindOwnDoor } else { FindingCode::KeyCycle },
                &words,
                &[door],
            );
        } else if counter.total + counter.held == 0 && !self.reach.can_hold(needs) {
            self.say(FindingCode::KeyMissing, &format!("{words}, and the level has none"), &[door]);
        } else if self.sources(&[kind]).into_iter().any(|key| !self.reach.has(key)) {
            self.say(FindingCode::KeyWalledOff, &words, &[door]);
            self.about_sources(&[kind], "; ", FindingCode::KeyWalledOff, budget)?;
        } else if counter.spent.exists() || !self.reach.can_hold(needs) {
            self.say(FindingCode::TooFewKeys, &format!("{words}, and too few are left"), &[door]);
        } else {
            self.say(
                FindingCode::NoWayBack,
                &format!("{words}, and no play gets there with it"),
                &[door],
            );
        }
        Ok(())
    }

    /// For a condition that never holds.
    fn about_condition(&mut self, condition: &Condition, budget: &mut Budget) -> Result<(), Stop> {
        let (counters, part) =
            (&self.task.counters, condition.failing_part(&|part| self.reach.can_hold(part)));
        self.say(
            FindingCode::GateNeverOpens,
            &format!(": `{}` can {} hold", counters.spell(part), self.tense("never", "no longer")),
            &[],
        );
        self.about_plates(part);
        let ids: Vec<CounterId> =
            part.tests().iter().flat_map(|it| counters.named_in(it.0)).collect();
        self.cause.kinds.extend(ids.iter().filter(|&&id| counters.all[id].sort == Sort::Kind));
        if ids.iter().any(|id| self.asked.contains(id)) {
            return Ok(());
        }
        self.about_sources(&ids, "; ", FindingCode::GateNeverOpens, budget)?;
        // Crates and ice are blamed only where no other code explains it.
        if self.cause.code == FindingCode::NoWayThrough {
            self.cause.code = FindingCode::GateNeverOpens;
        }
        Ok(())
    }

    /// Says what keeps the player from the things that could change some counters, if any does.
    fn about_sources(
        &mut self,
        ids: &[CounterId],
        joint: &str,
        walled_off: FindingCode,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (sources, code) = (self.sources(ids), self.cause.code);
        let missed: Vec<Cell> =
            sources.iter().copied().filter(|&cell| !self.reach.has(cell)).collect();
        let changed =
            |&cell: &Cell| self.task.counters_changed(self.state, cell).find(|id| ids.contains(id));
        let Some(id) = missed.first().and_then(changed) else {
            self.cause.cells.extend(sources);
            return Ok(());
        };
        let counter = &self.task.counters.all[id];
        let thing = match counter.sort {
            Sort::Kind => "key",
            Sort::Switch => "switch",
            Sort::Plate => "plate",
        };
        let missed: Vec<Cell> =
            missed.iter().copied().filter(|cell| changed(cell) == Some(id)).collect();
        let article = if counter.total > 1 || missed.len() > 1 { "a " } else { "" };
        self.cause.kinds.extend((counter.sort == Sort::Kind).then_some(id));
        self.asked.push(id);
        self.say(code, &format!("{joint}{article}{thing} \"{}\"", counter.name), &[]);
        self.about_way_to(&missed, walled_off, budget)
    }
}
