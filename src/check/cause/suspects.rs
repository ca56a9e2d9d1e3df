//! What keeps any one play from a goal that is in reach.
//!
//! The suspects are all that a relaxed flood overlooks, in groups: keys that are used up, breaks,
//! keys and switches that shut something, each sort of thing that steers or blocks, and conditions
//! that can turn false. Groups are supposed mended until some play wins. Then each mend that the
//! win can do without is dropped, so what is blamed is proved to be enough.

use std::collections::{BTreeMap, BTreeSet};

use super::chain::{Chain, Condition, Inquiry};
use super::{Case, Cause, Mend, mended};
use crate::base::error::quoted;
use crate::base::{Budget, Stop, count};
use crate::check::FindingCode;
use crate::check::design::{Design, Easing};
use crate::prove::spaces::{Coverage, Detail, RelaxedPlay, Wins};
use crate::task::{
    AnyMove, Cell, CounterId, Effect, Event, Formula, Operator, Play, Sort, State, Task, Test,
};

/// So many things are also tried alone, as taking all of a sort away may do harm.
const MOST_TRIED_ALONE: usize = 24;
/// Taking these away leaves every way open that was.
const NEVER_NEEDED: [&str; 6] = ["one_way", "deadly", "crumble", "pit", "trick", "gate"];

pub(super) fn blame<L: Design>(
    case: &Case<L>,
    inquiry: &Inquiry,
    budget: &mut Budget,
) -> Result<Vec<Cause>, Stop> {
    let mut trials = Trials { case, is_at_start: inquiry.is_at_start, stop: None };
    let groups = suspects(case.task);
    let Some(mends) = trials.enough(&groups, budget)? else {
        return match (out_of_reach(inquiry, budget)?, trials.stop) {
            (Some(cause), _) => Ok(vec![cause]),
            (None, Some(stop)) => Err(stop),
            (None, None) => Ok(vec![no_way_back(inquiry)]),
        };
    };
    let mends = trials.fewest(mends, budget)?;
    let is_alike = |one: &Mend, other: &Mend| match (one, other) {
        (Mend::Remove(one, _), Mend::Remove(other, _)) => one == other && *one != "gate",
        _ => false,
    };
    mends.chunk_by(is_alike).map(|mends| in_words(inquiry, mends, budget)).collect()
}

/// In groups, with the likeliest to be what a designer would change first.
fn suspects(task: &Task) -> Vec<Vec<Mend>> {
    let counters = &task.counters;
    // By counter: whether some test is the better for less of it, and for more.
    let mut prefers = vec![[false; 2]; counters.all.len()];
    for (test, is_positive) in task.tests() {
        counters.named_in(test).iter().for_each(|&id| prefers[id][usize::from(is_positive)] = true);
    }
    let harms = |effect: &Effect| match *effect {
        Effect::Gain(id, _) | Effect::Set(id, true) => prefers[id][0],
        Effect::Set(id, false) => prefers[id][1],
        Effect::Toggle(_) => true,
    };
    let is_helpful = task.poses.as_ref().map_or(&task.facts.is_helpful, |poses| &poses.is_helpful);
    let is_fickle = |condition: &Condition| {
        let mut ids = condition.tests().into_iter().flat_map(|test| counters.named_in(test.0));
        ids.any(|id| !is_helpful[id] || counters.all[id].is_spent)
    };
    // Where the goal is to put crates on plates, none is too many.
    let mut in_goal = task.win.iter().flat_map(Formula::tests).filter_map(|test| test.0.name());
    let needs_crates = in_goal.any(|&id| counters.all[id].sort == Sort::Plate);
    let rank = |thing: &Operator| match thing.word {
        _ if thing.effects.iter().any(harms) => Some(0),
        "gate" => thing.conditions().any(is_fickle).then_some(4),
        word if NEVER_NEEDED.contains(&word) => Some(1),
        _ => {
            let steers = thing.jump.is_some() || thing.carry.is_some() || thing.hook.is_some();
            (steers || thing.is_solid).then_some(2)
        }
    };
    let mut things = BTreeMap::<_, Vec<Mend>>::new();
    let mut add =
        |rank, word, cells| things.entry((rank, word)).or_default().push(Mend::Remove(word, cells));
    for cell in task.furnished() {
        for thing in task.operators_at(cell) {
            let pair = thing.jump.filter(|_| thing.word == "portal");
            if let Some(rank) = rank(thing).filter(|_| pair.is_none_or(|pair| pair > cell)) {
                add(rank, thing.word, [cell].into_iter().chain(pair).collect());
            }
        }
        if !needs_crates && counters.has_crate(&task.start, cell) {
            add(3, "crate", vec![cell]);
        }
    }
    if let Some(passages) = &task.passages {
        let all = (passages.first_cell..).zip(&passages.all);
        all.filter(|it| it.1.is_one_way).for_each(|it| add(1, "one_way", vec![it.0]));
    }
    let spent = counters.all.iter().filter(|counter| counter.is_spent);
    let mut groups = vec![
        spent.map(|kind| Mend::Ease(Easing::Keep(kind.name.clone()))).collect(),
        Vec::from_iter((task.breaks > 0).then_some(Mend::Ease(Easing::EndlessBreaks))),
    ];
    groups.extend(things.into_values());
    if task.win.as_ref().is_some_and(is_fickle) {
        groups.push(vec![Mend::Ease(Easing::NoWinCondition)]);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

struct Trials<'a, L: Design> {
    case: &'a Case<'a, L>,
    is_at_start: bool,
    /// What kept some trial from an answer.
    stop: Option<Stop>,
}

impl<L: Design> Trials<'_, L> {
    /// Some mends that are proved to let a play win.
    fn enough(
        &mut self,
        groups: &[Vec<Mend>],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Mend>>, Stop> {
        let facts = &self.case.task.facts;
        // The relaxed flood overlooks nothing else.
        if let ([only], true) = (groups, facts.is_retraceable && facts.toggled.is_empty()) {
            return Ok(Some(only.clone()));
        }
        let may_harm =
            |mend: &Mend| matches!(mend, Mend::Remove(word, _) if !NEVER_NEEDED.contains(word));
        let (risky, safe): (Vec<_>, Vec<_>) =
            groups.iter().cloned().partition(|it| may_harm(&it[0]));
        let (safe, mut trials) = (safe.concat(), Vec::new());
        for group in groups {
            trials.push(group.clone());
            if may_harm(&group[0]) {
                trials.extend(group.iter().take(MOST_TRIED_ALONE).map(|mend| vec![mend.clone()]));
            }
        }
        trials.push(safe.clone());
        trials.extend(risky.iter().map(|group| [&safe[..], group].concat()));
        trials.push(groups.concat());
        for (at, mends) in trials.iter().enumerate() {
            if !mends.is_empty() && !trials[..at].contains(mends) && self.helps(mends, budget)? {
                return Ok(Some(mends.clone()));
            }
        }
        Ok(None)
    }

    /// Drops runs of mends, ever shorter, while the rest are enough and the ration lasts.
    fn fewest(&mut self, mut mends: Vec<Mend>, budget: &mut Budget) -> Result<Vec<Mend>, Stop> {
        let mut length = mends.len();
        while length > 1 && budget.ration_left() > 0 {
            length = length.div_ceil(2);
            let mut end = mends.len();
            while end > 0 && length < mends.len() && budget.ration_left() > 0 {
                let start = end.saturating_sub(length);
                let rest = [&mends[..start], &mends[end..]].concat();
                if self.helps(&rest, budget)? {
                    mends = rest;
                }
                end = start;
            }
        }
        Ok(mends)
    }

    /// True is a proof.
    fn helps(&mut self, mends: &[Mend], budget: &mut Budget) -> Result<bool, Stop> {
        let trial = |budget: &mut Budget| {
            let Some(level) = mended(self.case.level, mends.iter(), budget)? else {
                return Ok(false);
            };
            if self.is_at_start {
                return level.can_win(budget);
            }
            let task = &level.compile(budget)?;
            let Some(state) = self.resume(task, budget)? else { return Ok(false) };
            Wins::new(task, budget)?.can_win(&task.without_tricks(&state), budget)
        };
        let helps =
            budget.attempt(budget.ration_left().min(8 * self.case.level.effort()) / 2, trial)?;
        if helps.is_none() {
            self.stop = Some(Stop::OutOfRation);
        }
        Ok(helps == Some(true))
    }

    /// The end of the route in a mended task, if it takes the walkers to the same places.
    fn resume(&self, mended: &Task, budget: &mut Budget) -> Result<Option<State>, Stop> {
        let Case { level, task, route, .. } = *self.case;
        let route = route.ok_or(Stop::OutOfRation)?;
        let (mut old, mut new) = (Play::from(task.start.clone()), Play::from(mended.start.clone()));
        for made in level.moves(route) {
            budget.work(16)?;
            let mut is_legal = made.make(task, &mut old) && made.make(mended, &mut new);
            let (walker, end) = (made.walker(), task.counters.walker(&old.state, made.walker()));
            // A slide that is supposed away is walked.
            for event in &old.events {
                let at = mended.counters.walker(&new.state, walker);
                if let (&Event::Moved { from, way, .. }, AnyMove::Step(_)) = (event, made)
                    && from == at
                    && at != end
                {
                    is_legal &= mended.step(&mut new, walker, way).is_ok();
                }
            }
            if !is_legal || !task.walkers(&old.state).eq(mended.walkers(&new.state)) {
                return Ok(None);
            }
        }
        Ok(Some(new.state))
    }
}

/// A flood flies, so among poses it is kept off whatever no play gets to.
fn out_of_reach(inquiry: &Inquiry, budget: &mut Budget) -> Result<Option<Cause>, Stop> {
    let Inquiry { task, state, .. } = *inquiry;
    if task.poses.is_none() {
        return Ok(None);
    }
    let plays = Coverage::new(task, state, Detail::Thorough, |_| false, budget)?;
    let matters = |cell| task.is_exit(cell) || task.counters_changed(state, cell).next().is_some();
    let missed = Vec::from_iter(task.furnished().filter(|&it| matters(it) && !plays.reaches(it)));
    let reach = RelaxedPlay::roughly(task, state, &missed, &[], budget)?;
    Inquiry::new(task, state, &reach, budget)?.about_goal(budget)
}

const IN_REACH: &str = "all that the goal needs is in reach, but not in one play";

/// What is left when no mend helps: a jump that is needed, and does not lead back.
fn no_way_back(inquiry: &Inquiry) -> Cause {
    let (task, mut words) = (inquiry.task, IN_REACH.to_owned());
    let is_jump = |&cell: &Cell| task.jump(cell).is_some() && inquiry.reach.is_reached[cell];
    let cells = Vec::from_iter(task.furnished().filter(is_jump));
    if let Some(jump) =
        cells.iter().flat_map(|&it| task.operators_at(it)).find(|it| it.jump.is_some())
    {
        words += &format!(", as there is no way back through {}", jump.noun);
    }
    Cause { code: FindingCode::NoWayBack, words, cells, kinds: Vec::new(), mends: Vec::new() }
}

/// For one mend, or for some that take things of one sort away.
fn in_words(inquiry: &Inquiry, mends: &[Mend], budget: &mut Budget) -> Result<Cause, Stop> {
    let (task, counters) = (inquiry.task, &inquiry.task.counters);
    let mut cells = Vec::new();
    for mend in mends {
        if let Mend::Remove(_, places) = mend {
            cells.extend(places);
        }
    }
    let mut kinds = Vec::new();
    let (code, words) = match &mends[0] {
        Mend::Ease(Easing::Keep(name)) => {
            let kind = counters.kinds().find(|&id| counters.all[id].name == *name);
            kinds.extend(kind);
            cells =
                on_the_way(inquiry).into_iter().filter(|it| it.1 == kind).map(|it| it.0).collect();
            let name = quoted(name);
            if inquiry.is_at_start {
                cells.extend(kind.iter().flat_map(|&kind| inquiry.sources(inquiry.state, kind)));
                (FindingCode::TooFewKeys, format!("keys of the kind {name} run out on every way"))
            } else {
                (
                    FindingCode::TooFewKeys,
                    format!("too few keys {name} are left for the doors in the way"),
                )
            }
        }
        Mend::Ease(Easing::EndlessBreaks) => {
            let walls = on_the_way(inquiry).into_iter().filter(|it| it.1.is_none());
            cells = walls.map(|it| it.0).collect();
            let left = task.breaks - inquiry.state.get(task.breaks_used);
            let words = format!(
                "every way to the goal breaks more walls than the {left} {}",
                inquiry.tense("allowed", "left")
            );
            (FindingCode::TooFewBreaks, words)
        }
        Mend::Remove("gate", _) | Mend::Ease(_) | Mend::Open(_) => {
            return about_condition(inquiry, &mends[0], cells, budget);
        }
        Mend::Remove("one_way", _) => {
            let thing = if task.passages.is_some() { "passage" } else { "tile" };
            (
                FindingCode::NoWayBack,
                format!("{IN_REACH}, as there is no way back past a one-way {thing}"),
            )
        }
        Mend::Remove(word, _) => {
            let things =
                cells.iter().flat_map(|&it| task.operators_at(it)).filter(|it| it.word == *word);
            let ids = BTreeSet::from_iter(
                things.clone().flat_map(|it| &it.effects).map(|it| it.counter()),
            );
            let noun = things.map(|thing| thing.noun).next().unwrap_or("a crate");
            let asks = |it: &&Condition| {
                it.tests()
                    .iter()
                    .flat_map(|test| counters.named_in(test.0))
                    .any(|id| ids.contains(&id))
            };
            let gates = task.furnished().flat_map(|cell| {
                let gates = task.operators_at(cell).filter(|it| it.word != "door");
                gates.flat_map(Operator::conditions).filter(asks).map(move |it| (Some(cell), it))
            });
            let mut gates =
                Vec::from_iter(gates.chain(task.win.iter().filter(asks).map(|it| (None, it))));
            let is_negated = |it: &Condition| it.tests().iter().any(|test| !test.1);
            if gates.iter().any(|gate| is_negated(gate.1)) {
                gates.retain(|gate| is_negated(gate.1));
            }
            kinds.extend(ids.iter().filter(|&&id| counters.all[id].sort == Sort::Kind));
            cells.extend(gates.iter().filter_map(|gate| gate.0));
            match (ids.first(), gates.first()) {
                (Some(&id), Some(gate)) => {
                    let (name, needs) = (inquiry.name(id), counters.spell(gate.1));
                    let what = if gate.0.is_some() {
                        "shuts a way that needs"
                    } else {
                        "spoils the `win` condition"
                    };
                    (
                        FindingCode::GateNeverOpens,
                        format!("{name} cannot be avoided, and {what} `{needs}`"),
                    )
                }
                _ => (
                    FindingCode::NoWayThrough,
                    format!("the goal lies past {noun} that no play gets by"),
                ),
            }
        }
    };
    let mut chain = Chain::default();
    chain.say(words, cells, kinds);
    Ok(Cause { mends: mends.to_vec(), ..inquiry.cause(chain, code) })
}

/// For a gate, or with no cell for `win`, whose condition holds only where it is of no use.
fn about_condition(
    inquiry: &Inquiry,
    mend: &Mend,
    gate: Vec<Cell>,
    budget: &mut Budget,
) -> Result<Cause, Stop> {
    let (task, counters, mut chain) = (inquiry.task, &inquiry.task.counters, Chain::default());
    let gates = gate.iter().flat_map(|&it| task.operators_at(it)).filter(|it| it.word == "gate");
    let conditions =
        gates.flat_map(Operator::conditions).chain(task.win.iter().filter(|_| gate.is_empty()));
    let conditions = Vec::from_iter(conditions);
    let needs = Vec::from_iter(conditions.iter().map(|it| counters.spell(it))).join("` and `");
    let tests = Vec::from_iter(conditions.iter().flat_map(|it| it.tests()));
    let ids = Vec::from_iter(tests.iter().flat_map(|test| counters.named_in(test.0)));
    let kinds =
        Vec::from_iter(ids.iter().copied().filter(|&id| counters.all[id].sort == Sort::Kind));
    let subject = if gate.is_empty() { "the `win` condition" } else { "a gate in the way" };
    let is_gate = !gate.is_empty();
    chain.say(format!("{subject} needs `{needs}`"), gate, kinds);
    chain.mend = Some(mend.clone());

    let wanted =
        Vec::from_iter(tests.iter().filter(|it| it.1).filter_map(|it| Some((*it.0.name()?, it.0))));
    let is_short = |&&(id, test): &&(CounterId, &Test<CounterId>)| {
        let (missed, all) =
            (inquiry.missed_sources(id).len(), inquiry.sources(inquiry.state, id).len());
        missed > 0 && (missed == all || matches!(test, Test::All(_)))
    };
    if let Some(&(id, _)) = wanted.iter().find(is_short) {
        let code = inquiry.about_sources(&mut chain, id, FindingCode::GateNeverOpens);
        return Ok(inquiry.cause(chain, code));
    }
    let plates = wanted.iter().flat_map(|it| &counters.all[it.0].plates);
    let mut plates = Vec::from_iter(
        plates.filter(|it| it.1.crates && (counters.walkers.len() == 1 || !it.1.walkers)),
    );
    let crates = Vec::from_iter(task.furnished().filter(|&it| counters.has_crate(&task.start, it)));
    let (words, cells) = if plates.is_empty() {
        let end = if is_gate { "nobody can enter it" } else { "the rest of the goal does not" };
        let sources = ids.iter().flat_map(|&id| inquiry.sources(&task.start, id));
        (format!(", which holds only while {end}"), sources.collect())
    } else if crates.is_empty() {
        let words = match plates.iter().any(|plate| plate.1.walkers) {
            true => ", and the level has no crate to leave on the plate",
            false => ", whose plate only a crate presses, and the level has none",
        };
        (words.to_owned(), plates.iter().map(|plate| plate.0).collect())
    } else {
        let all_plates = plates.len();
        let cover =
            |it: &mut Budget| Coverage::new(task, inquiry.state, Detail::Thorough, |_| false, it);
        let plays = budget.attempt(budget.ration_left() / 2, cover)?;
        plates.retain(|plate| {
            plays.as_ref().is_some_and(|it| !it.any(|state| counters.has_crate(state, plate.0)))
        });
        let why = if !plates.is_empty() {
            format!("no crate can get there{}", inquiry.tense("", " any more"))
        } else if crates.len() < all_plates {
            format!("the level has {} for {all_plates} plates", count(crates.len(), "crate"))
        } else if is_gate {
            "no play leaves one there and still gets through".to_owned()
        } else {
            "no play leaves them all in place".to_owned()
        };
        let cells = plates
            .iter()
            .map(|plate| plate.0)
            .chain(crates.into_iter().filter(|_| inquiry.is_at_start));
        (format!(", and so a crate on a plate; {why}"), cells.collect())
    };
    chain.say(words, cells, Vec::new());
    Ok(inquiry.cause(chain, FindingCode::GateNeverOpens))
}

/// In order, what is paid for on the most open ways to the goal and to all that those ways need:
/// each door with its kind, and each wall with none.
fn on_the_way(inquiry: &Inquiry) -> BTreeSet<(Cell, Option<CounterId>)> {
    let Inquiry { task, state, ways, .. } = inquiry;
    let (mut paid, mut sought) = (BTreeSet::new(), BTreeSet::new());
    let mut targets = Vec::from_iter(ways.nearest(&task.exits));
    let mut seek = |test: &Test<CounterId>, targets: &mut Vec<Cell>| {
        for id in task.counters.named_in(test).into_iter().filter(|&id| sought.insert(id)) {
            let sources = inquiry.sources(state, id);
            match test {
                Test::AtLeast(_, 1) if task.counters.count(state, id) > 0 => {}
                Test::AtLeast(_, 1) => targets.extend(ways.nearest(&sources)),
                _ => targets.extend(sources),
            }
        }
    };
    task.wanted.iter().for_each(|&kind| seek(&Test::AtLeast(kind, 1), &mut targets));
    task.win.iter().flat_map(Formula::tests).for_each(|test| seek(test.0, &mut targets));
    while let Some(target) = targets.pop() {
        for (cell, requirements) in ways.passed(target) {
            paid.extend(ways.is_broken(cell).then_some((cell, None)));
            for requirement in requirements {
                for (test, _) in requirement.condition.tests() {
                    paid.extend(test.name().map(|&id| (requirement.cell, Some(id))));
                    seek(test, &mut targets);
                }
            }
        }
    }
    paid
}
