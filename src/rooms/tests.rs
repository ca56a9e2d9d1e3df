//! Room graphs against an oracle that states their rules a second time, and shares no code with `task`.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use serde_json::{Value, json};

use super::*;
use crate::base::{Cut, Rng};
use crate::maze::Thing;
use crate::prove::traps::tests::{Trial, force_and_forbid};
use crate::prove::traps::{Case, Trap};
use crate::task::{Formula, Test};
use crate::testing::soak;
use crate::{FindingCode, Goal, Reader, Report, Rules, Tricks, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Moment {
    room: usize,
    /// Keys in hand, and switches that are on.
    counts: BTreeMap<String, u64>,
    /// By whether it is in a passage, that one's index, and its place there.
    used: BTreeSet<(bool, usize, usize)>,
}

struct Oracle<'a> {
    graph: &'a RoomGraph,
    shut: Option<&'a str>,
}

impl Oracle<'_> {
    fn keys(&self) -> Vec<((bool, usize, usize), &Thing)> {
        let rooms = self.graph.rooms.iter().enumerate().map(|(at, it)| (false, at, &it.things));
        let all = rooms
            .chain(self.graph.passages.iter().enumerate().map(|(at, it)| (true, at, &it.things)));
        let things = all.flat_map(|(sort, at, all)| {
            all.iter().enumerate().map(move |(n, it)| ((sort, at, n), it))
        });
        things.filter(|thing| thing.1.word == "key").collect()
    }

    fn count(&self, now: &Moment, name: &str) -> u64 {
        now.counts.get(name).filter(|_| self.shut != Some(name)).copied().unwrap_or(0)
    }

    fn holds(&self, now: &Moment, formula: &Formula<String>) -> bool {
        match formula {
            Formula::Not(inner) => !self.holds(now, inner),
            Formula::And(parts) => parts.iter().all(|part| self.holds(now, part)),
            Formula::Or(parts) => parts.iter().any(|part| self.holds(now, part)),
            Formula::Test(Test::AtLeast(name, least)) => self.count(now, name) >= *least,
            Formula::Test(test) => {
                let mut keys = self
                    .keys()
                    .into_iter()
                    .filter(|it| test.name().is_none_or(|name| name == it.1.name()));
                test.name().is_none_or(|name| self.shut != Some(name))
                    && keys.all(|key| now.used.contains(&key.0))
            }
        }
    }

    fn apply(&self, now: &mut Moment, holder: (bool, usize), things: &[Thing]) {
        for (index, thing) in things.iter().enumerate() {
            let is_once = thing.word == "key" || thing.has_flag("once", true);
            if is_once && !now.used.insert((holder.0, holder.1, index)) {
                continue;
            }
            let mut change = |field, to: &dyn Fn(u64) -> u64| {
                for name in thing.names(field) {
                    let count = now.counts.entry(name.clone()).or_default();
                    *count = to(*count);
                }
            };
            change("key", &|count| count + thing.number("count").unwrap_or(1));
            change("off", &|_| 0);
            change("on", &|_| 1);
            change("toggle", &|count| 1 - count);
        }
        now.counts.retain(|_, count| *count > 0);
    }

    fn start(&self) -> Moment {
        let mut now = Moment { room: self.graph.start, ..Moment::default() };
        self.graph
            .rules
            .hold
            .iter()
            .for_each(|kind| *now.counts.entry(kind.clone()).or_default() += 1);
        self.apply(&mut now, (false, self.graph.start), &self.graph.rooms[self.graph.start].things);
        now
    }

    fn is_won(&self, now: &Moment) -> bool {
        let rules = &self.graph.rules;
        let is_found = |kind: &str| {
            rules.hold.iter().any(|it| it == kind)
                || self.keys().iter().any(|it| it.1.name() == kind && now.used.contains(&it.0))
        };
        let is_on_exit = self.graph.rooms[now.room].things.iter().any(|thing| thing.word == "exit");
        (is_on_exit || matches!(rules.goal, Some(Goal::None | Goal::Keys)))
            && (rules.goal != Some(Goal::Keys)
                || self.keys().iter().all(|key| is_found(key.1.name())))
            && rules.win.as_ref().is_none_or(|win| self.holds(now, &win.0))
    }

    fn after(&self, now: &Moment, index: usize, allows_tricks: bool) -> Option<Moment> {
        let (passage, mut next) = (&self.graph.passages[index], now.clone());
        let allows_tricks = match self.graph.rules.tricks {
            Tricks::Possible => allows_tricks,
            tricks => tricks == Tricks::Expected,
        };
        next.room = match now.room {
            _ if self.is_won(now) || (passage.is_trick && !allows_tricks) => return None,
            room if room == passage.from => passage.to,
            room if room == passage.to && !passage.is_one_way => passage.from,
            _ => return None,
        };
        for (at, thing) in passage.things.iter().enumerate() {
            let cost = thing.number("cost").unwrap_or(1);
            match thing.word {
                "wall" => return None,
                "gate" if !self.holds(now, &thing.condition()?.0) => return None,
                "door" if now.used.contains(&(true, index, at)) => {}
                "door" if self.count(now, thing.name()) < cost => return None,
                "door" if self.graph.rules.consumable.iter().any(|it| it.has(thing.name())) => {
                    *next.counts.get_mut("small")? -= cost;
                    next.used.insert((true, index, at));
                }
                _ => {}
            }
        }
        self.apply(&mut next, (true, index), &passage.things);
        let (room, things) = (next.room, &self.graph.rooms[next.room].things);
        self.apply(&mut next, (false, room), things);
        Some(if things.iter().any(|thing| thing.word == "deadly") { self.start() } else { next })
    }

    /// The fewest steps to each state.
    fn distances(&self, allows_tricks: bool) -> BTreeMap<Moment, u64> {
        let (mut known, mut queue) =
            (BTreeMap::new(), BinaryHeap::from([Reverse((0, self.start()))]));
        while let Some(Reverse((steps, now))) = queue.pop() {
            if let Entry::Vacant(entry) = known.entry(now.clone()) {
                for (index, passage) in self.graph.passages.iter().enumerate() {
                    let next = self.after(&now, index, allows_tricks);
                    queue
                        .extend(next.map(|next| Reverse((steps + u64::from(passage.steps), next))));
                }
                entry.insert(steps);
            }
        }
        known
    }

    fn shortest_win(&self, allows_tricks: bool) -> Option<u64> {
        self.distances(allows_tricks)
            .into_iter()
            .filter(|it| self.is_won(&it.0))
            .map(|it| it.1)
            .min()
    }

    fn lost_states(&self) -> BTreeMap<Moment, u64> {
        let mut lost = self.distances(true);
        loop {
            let leaves = |now: &Moment| {
                let mut moves =
                    (0..self.graph.passages.len()).filter_map(|it| self.after(now, it, false));
                self.is_won(now) || moves.any(|next| !lost.contains_key(&next))
            };
            let winnable: Vec<Moment> = lost.keys().filter(|now| leaves(now)).cloned().collect();
            if winnable.is_empty() {
                return lost;
            }
            winnable.iter().for_each(|now| _ = lost.remove(now));
        }
    }

    fn end_of(&self, route: &GraphRoute, allows_tricks: bool) -> Moment {
        let end = route
            .passages
            .iter()
            .try_fold(self.start(), |now, &it| self.after(&now, it, allows_tricks));
        end.unwrap_or_else(|| panic!("{route:?} is illegal in {:?}", self.graph))
    }
}

fn random_graph(rng: &mut Rng) -> (Value, Rules) {
    let gains = [
        json!({"key": "a"}),
        json!({"key": "b"}),
        json!({"key": "a", "count": 2}),
        json!({"on": "s"}),
    ];
    let others = [
        json!({"key": "small"}),
        json!({"key": "small"}),
        json!({"toggle": "s"}),
        json!({"off": "s", "once": true}),
        json!({"unmodelled": "bat"}),
    ];
    let gates = ["a", "b", "a >= 3", "a or b", "all a", "s", "s and b", "not s", "not a", "small"];
    // In some only gains are made, as in most seeds of a randomizer.
    let (only_gains, rooms) = (rng.percent(40), rng.between(2, 7));
    let things = [&gains[..], if only_gains { &[] } else { &others }].concat();
    let thing = |rng: &mut Rng| things[rng.below(things.len())].clone();
    let mut graph =
        json!({"keys": {"a": {}, "b": {}, "small": {"consumable": true}}, "switches": {"s": {}}});
    for room in 0..rooms {
        let mut things: Vec<Value> = (0..rng.pick(&[0, 1, 1, 2])).map(|_| thing(rng)).collect();
        things.extend(
            [
                (room == 0, "start"),
                (room + 1 == rooms || rng.percent(8), "exit"),
                (rng.percent(6), "deadly"),
            ]
            .iter()
            .filter(|it| it.0)
            .map(|it| json!(it.1)),
        );
        graph["rooms"][room.to_string()] = things.into();
    }
    let passages = (1..rooms + rng.below(5)).map(|number| {
        let to = if number < rooms { number } else { rng.below(rooms) };
        let from = rng.below(number.min(rooms));
        let mut is = match rng.below(20) {
            ..5 => vec![json!({"gate": rng.pick(&gates[..if only_gains { 7 } else { 10 }])})],
            5..8 if !only_gains => vec![json!({"door": "small", "cost": rng.pick(&[1, 1, 2])})],
            8 => vec![json!({"door": "b"})],
            9 if rng.percent(30) => vec![json!("wall")],
            _ => Vec::new(),
        };
        is.extend(rng.percent(12).then(|| thing(rng)));
        json!({"from": from.to_string(), "to": to.to_string(), "is": is, "steps": rng.pick(&[1, 1, 2, 5]), "one_way": rng.percent(30), "trick": rng.percent(12)})
    });
    graph["passages"] = passages.collect();
    let mut rules = Rules::new().hold(["small"].repeat(rng.pick(&[0, 0, 1])));
    rules = rules.tricks(rng.pick(&[
        Tricks::Possible,
        Tricks::Possible,
        Tricks::Possible,
        Tricks::Expected,
        Tricks::None,
    ]));
    rules = match rng.below(10) {
        0 => rules.goal(Goal::Keys),
        1 => rules.goal(Goal::None).win("a and b".parse().unwrap()),
        2 => rules.win(rng.pick(&["all *", "s", "not s"]).parse().unwrap()),
        _ => rules,
    };
    (graph, rules)
}

fn graphs(seed: u64, count: usize) -> impl Iterator<Item = RoomGraph> {
    let mut rng = Rng::new(seed);
    (0..count * soak()).map(move |_| {
        let (graph, rules) = random_graph(&mut rng);
        Reader::new().rules(rules).read_graph(graph.to_string().as_bytes()).unwrap()
    })
}

/// The verdict, and the steps of a shortest win and loss.
fn truth(oracle: &Oracle) -> (Verdict, Option<u64>, Option<u64>) {
    match (oracle.shortest_win(false), oracle.lost_states().into_values().min()) {
        (None, _) => (Verdict::Unsolvable, None, None),
        (win, None) => (Verdict::Ok, win, None),
        (win, loss) => (Verdict::SoftLock, win, loss),
    }
}

fn figures(report: &Report<GraphRoute>) -> (Verdict, Option<u64>, Option<u64>) {
    let steps = |route: &Option<GraphRoute>| route.as_ref().map(|route| route.steps);
    (report.verdict, steps(&report.route), steps(&report.soft_lock))
}

#[test]
fn reports_and_routes_are_the_oracles() {
    let (limits, mut seen) = (Limits::new(), Vec::new());
    for graph in graphs(1, 2500) {
        let (oracle, report) = (Oracle { graph: &graph, shut: None }, graph.check(&limits));
        let context = format!("{report:?}\n{graph:?}");
        assert_eq!((figures(&report), report.limit), (truth(&oracle), None), "{context}");
        assert_eq!(
            graph.solve(&limits).answer.solved().map(|it| it.steps),
            figures(&report).1,
            "{context}"
        );
        assert!(
            report
                .soft_lock
                .iter()
                .all(|it| oracle.lost_states().contains_key(&oracle.end_of(it, true))),
            "{context}"
        );
        let codes = |code| report.findings.iter().filter(move |finding| finding.code == code);
        seen.extend(report.findings.iter().map(|finding| finding.code));
        let Some(route) = &report.route else {
            let can_win = |graph: &_| Oracle { graph, shut: None }.shortest_win(false).is_some();
            crate::check::assert_causes_are_true(&graph, can_win);
            continue;
        };
        assert!(oracle.is_won(&oracle.end_of(route, false)), "{context}");
        let (required, breaks) = (
            report.required_keys.clone().unwrap(),
            Vec::from_iter(codes(FindingCode::SequenceBreak)),
        );
        for kind in ["a", "b", "small"] {
            let without = Oracle { graph: &graph, shut: Some(kind) };
            let is_there = !graph.all_things().all(|it| it.name() != kind)
                || graph.rules.hold.iter().any(|it| it == kind);
            let is_required = is_there && without.shortest_win(false).is_none();
            assert_eq!(required.iter().any(|it| it == kind), is_required, "{kind} {context}");
            let is_broken = is_required && without.shortest_win(true).is_some();
            assert_eq!(breaks.iter().any(|it| it.kinds == [kind]), is_broken, "{kind} {context}");
        }
    }
    for code in [
        FindingCode::SoftLock,
        FindingCode::SequenceBreak,
        FindingCode::KeyMissing,
        FindingCode::Unmodelled,
    ] {
        assert!(seen.iter().filter(|&&it| it == code).count() > 3, "{code}");
    }
}

#[test]
fn answers_to_questions_are_the_oracles() {
    let mut trapped = 0;
    for (number, graph) in graphs(5, 500).enumerate() {
        let (oracle, room) = (Oracle { graph: &graph, shut: None }, number % graph.rooms.len());
        let questions = crate::Questions::new().measures().all_traps().at_room(&room.to_string());
        let report = graph.check_with(&questions, &Limits::new()).unwrap();
        let (context, measures) =
            (format!("{report:?}\n{graph:?}"), report.measures.clone().unwrap());
        let (states, lost, passages) =
            (oracle.distances(true), oracle.lost_states(), 0..graph.passages.len());

        // What is lost from the start has no traps, wherever a trick may lead.
        let (mut losses, can_win) = (BTreeMap::new(), !lost.contains_key(&oracle.start()));
        for (now, steps) in states.iter().filter(|state| can_win && !lost.contains_key(state.0)) {
            for index in passages.clone() {
                if oracle.after(now, index, true).is_some_and(|next| lost.contains_key(&next)) {
                    let known = losses.entry(index).or_insert(u64::MAX);
                    *known = (steps + u64::from(graph.passages[index].steps)).min(*known);
                }
            }
        }
        let traps =
            report.traps.iter().flatten().map(|it| (it.passages[it.passages.len() - 1], it.steps));
        assert_eq!(
            (measures.traps, BTreeMap::from_iter(traps)),
            (Some(losses.len() as u64), losses.clone()),
            "{context}"
        );
        trapped += usize::from(losses.len() > 1);

        let is_deadly = |room: usize| graph.rooms[room].things.iter().any(|it| it.word == "deadly");
        let missed = (0..graph.rooms.len())
            .filter(|&it| !is_deadly(it) && states.keys().all(|now| now.room != it));
        assert_eq!(measures.unreachable, Some(missed.count() as u64), "{context}");

        let has_door = graph.all_things().any(|it| it.word == "door" && it.name() == "small");
        let left = |now: &Moment| {
            let keys = oracle
                .keys()
                .into_iter()
                .filter(|it| it.1.name() == "small" && !now.used.contains(&it.0));
            u64::from(has_door) * (oracle.count(now, "small") + keys.count() as u64)
        };
        let wins = oracle.distances(false).into_keys().filter(|now| oracle.is_won(now));
        assert_eq!(measures.spare_keys, wins.map(|now| left(&now)).max(), "{context}");

        let (mut pending, mut seen, mut held) =
            (vec![oracle.start()], BTreeSet::new(), BTreeSet::new());
        while let Some(now) = pending.pop() {
            let kinds =
                now.counts.iter().filter(|it| it.0 != "s" && *it.1 > 0).map(|it| it.0.clone());
            let kinds = BTreeSet::from_iter(kinds);
            held.extend((now.room == room).then(|| kinds.clone()));
            for index in passages.clone().filter(|_| now.room != room) {
                let (passage, Some(next)) =
                    (&graph.passages[index], oracle.after(&now, index, true))
                else {
                    continue;
                };
                if passage.from + passage.to - now.room == room {
                    held.insert(kinds.clone());
                } else if seen.insert(next.clone()) {
                    pending.push(next);
                }
            }
        }
        let least =
            held.iter().filter(|set| !held.iter().any(|it| it != *set && it.is_subset(set)));
        let found = report.least_held.iter().flatten().map(|it| BTreeSet::from_iter(it.clone()));
        assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(least.cloned()), "{context}");
    }
    assert!(trapped > 10, "{trapped}");
}

/// Small graphs always get their shortest routes, so the others have to be asked for.
#[test]
fn each_engine_and_each_play_that_need_not_be_shortest() {
    let (limits, mut answers) = (Limits::new(), BTreeMap::new());
    for graph in graphs(2, 2500) {
        let (oracle, budget) = (Oracle { graph: &graph, shut: None }, &mut Budget::new(&limits));
        let (task, lost) = (&graph.compile(budget).unwrap(), oracle.lost_states());
        if oracle.shortest_win(false).is_none() {
            continue;
        }
        let win = any_win(task, &task.without_tricks(&task.start), budget).unwrap();
        assert!(
            oracle.is_won(&oracle.end_of(&graph.route_of(task, &win, true).unwrap(), false)),
            "{graph:?}"
        );
        let is_true = |_: &Case, trap: &Trap| {
            if let Trap::None = trap {
                return lost.is_empty();
            }
            let budget = &mut Budget::new(&limits);
            let trail = check::any_loss(task, trap, &mut Wins::new(task, budget).unwrap(), budget);
            let route = graph.route_of(task, &trail.unwrap(), false).unwrap();
            lost.contains_key(&oracle.end_of(&route, true))
        };
        let case = &mut Case::Play {
            task,
            wins: &mut Wins::new(task, budget).unwrap(),
            has_won: &mut true,
        };
        force_and_forbid(Trial { about: &graph, is_true: &is_true }, case, &mut answers, budget);
    }
    assert!(answers.len() == 5 && answers.values().all(|&count| count > 10), "{answers:?}");
}

#[test]
fn a_cut_leaves_the_truth_or_nothing() {
    for (seed, graph) in (0..).zip(graphs(3, 120)) {
        let (verdict, win, loss) = truth(&Oracle { graph: &graph, shut: None });
        for cut in [Cut::InnermostRation, Cut::EveryRation, Cut::Memory] {
            let points = cut.at(u64::MAX, || graph.check(&Limits::new())).1;
            for point in (seed % 7..points).step_by(points as usize / 12 + 1) {
                let report = cut.at(point, || graph.check(&Limits::new())).0;
                let (found, context) =
                    (figures(&report), format!("{cut:?} {point} {report:?}\n{graph:?}"));
                assert!(
                    found == (verdict, win, loss)
                        || report.limit.is_some_and(|it| it != Limit::InternalError),
                    "{context}"
                );
                assert!([verdict, Verdict::Unknown].contains(&found.0), "{context}");
                assert!(
                    [win, None].contains(&found.1) && [loss, None].contains(&found.2),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn renaming_and_reordering_change_nothing() {
    let (rng, limits) = (&mut Rng::new(4), Limits::new());
    for _ in 0..400 * soak() {
        let (mut graph, rules) = random_graph(rng);
        let check = |graph: &Value| {
            figures(
                &Reader::new()
                    .rules(rules.clone())
                    .read_graph(graph.to_string().as_bytes())
                    .unwrap()
                    .check(&limits),
            )
        };
        let before = check(&graph);
        let rooms = graph["rooms"].as_object().unwrap().iter().rev();
        graph["rooms"] =
            rooms.map(|(name, things)| (format!("<{name}> 방"), things.clone())).collect();
        graph["passages"].as_array_mut().unwrap().reverse();
        for passage in graph["passages"].as_array_mut().unwrap() {
            for end in ["from", "to"] {
                passage[end] = format!("<{}> 방", passage[end].as_str().unwrap()).into();
            }
        }
        assert_eq!(check(&graph), before, "{graph}");
    }
}

#[test]
fn a_walk_is_lost_after_its_last_moment_that_can_be_won() {
    let (limits, mut rng, mut escapes) = (Limits::new(), Rng::new(7), 0);
    for graph in graphs(7, 2500) {
        let oracle = Oracle { graph: &graph, shut: None };
        let (lost, mut now, mut walk) = (oracle.lost_states(), oracle.start(), Vec::new());
        let mut lost_since = lost.contains_key(&now).then_some(0);
        for _ in 0..40 {
            let passage = rng.below(graph.passages.len());
            let Some(next) = oracle.after(&now, passage, true) else { continue };
            now = next;
            walk.push(passage);
            if lost.contains_key(&now) {
                lost_since.get_or_insert(walk.len() as u64);
            } else if lost_since.take().is_some() {
                escapes += 1;
            }
        }
        walk.push(graph.passages.len());
        let found = crate::front::graphs::moves_to_loss(&graph, &walk, &limits);
        assert_eq!(found, Ok(lost_since), "{walk:?} in {graph:?}");
    }
    assert!(escapes > 20, "{escapes}");
}

#[test]
fn either_of_two_keys_is_needed_though_shutting_a_third_too_would_open_a_way() {
    let mut rooms = crate::GraphBuilder::new();
    rooms.room("hall").start().keys("a", 1).keys("b", 1).keys("c", 1);
    rooms.room("throne").exit();
    for condition in ["a", "b", "not c"] {
        rooms.passage("hall", "throne").gate(condition);
    }
    let report = rooms.build(&Rules::new()).unwrap().check(&Limits::new());
    assert_eq!(report.either_keys, [["a", "b"]]);
}

#[test]
fn the_pairs_among_many_keys_are_all_found() {
    let kinds = Vec::from_iter((10..60).map(|number| format!("k{number}")));
    let mut rooms = crate::GraphBuilder::new();
    rooms.room("hall").start();
    kinds.iter().for_each(|kind| _ = rooms.keys(kind, 1));
    rooms.room("throne").exit();
    let gate = format!(
        "(k10 or k59) and (k10 or k11) and (k20 or k21 or k22) and (k12 or k13 or not k30) \
        and (k30 or k44) and ({})",
        kinds.join(" or ")
    );
    rooms.passage("hall", "throne").gate(&gate);
    let report = rooms.build(&Rules::new()).unwrap().check(&Limits::new());
    assert_eq!(
        report.either_keys,
        [["k10", "k11"], ["k10", "k59"], ["k12", "k13"], ["k30", "k44"]]
    );
}
