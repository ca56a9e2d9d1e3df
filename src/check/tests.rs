//! The check against exhaustive search.

use std::collections::HashMap;

use super::*;
use crate::maze::{Kind, Kinds, bits};
use crate::prove::landmarks;
use crate::prove::zones::Zoned;
use crate::prove::zones::samples::{crowded_dungeons, ledged_dungeons, samples};
use crate::testing::key_task;
use crate::testing::oracle::Oracle;
use crate::testing::{Mix, furnish};
use crate::{Direction, Goal, ReplayVerdict, Route, Rules, Tile, verify};

fn checked(level: &Level) -> Report {
    check(level, &Limits::new())
}

fn names(level: &Level, kinds: Kinds) -> Vec<String> {
    bits(kinds).map(|kind| level.maze.kind_name(kind as Kind).to_owned()).collect()
}

fn steps(route: &Option<Route>) -> Option<u64> {
    route.as_ref().map(Route::steps)
}

fn oracle_without<'a>(level: &'a Level, shut: &[String]) -> Oracle<'a> {
    let mut oracle = Oracle::new(level);
    oracle.shut = shut.to_vec();
    oracle
}

/// By exhaustive search: the steps of the shortest win and loss, and the required keys.
pub(super) fn facts(level: &Level) -> ([Option<u64>; 2], Vec<String>) {
    let oracle = Oracle::new(level);
    let plays = oracle.plays(false);
    let mut kinds = names(level, level.maze.key_kinds | level.maze.door_kinds);
    kinds.extend(level.held_elsewhere.iter().cloned());
    kinds.sort();
    kinds.dedup();
    kinds.retain(|kind| {
        plays.win.is_some()
            && oracle_without(level, std::slice::from_ref(kind)).plays(true).win.is_none()
    });
    ([plays.win, plays.loss], kinds)
}

pub(crate) fn assert_report_is_exact(level: &Level, report: &Report) {
    let (oracle, (routes, required)) = (Oracle::new(level), facts(level));
    let context = format!("expected {routes:?}\n{report:?}\n{level:?}");
    let verdict = match routes {
        [None, _] => Verdict::Unsolvable,
        [_, None] => Verdict::Ok,
        _ => Verdict::SoftLock,
    };
    assert_eq!((report.verdict, report.limit), (verdict, None), "{context}");
    assert_eq!([steps(&report.route), steps(&report.soft_lock)], routes, "{context}");
    let mut optional = Census::of(level).asked_for(level);
    optional.retain(|kind| routes[0].is_some() && required.iter().all(|it| it != kind));
    let pairs = optional.iter().flat_map(|one| optional.iter().map(move |other| [one, other]));
    let pairs = pairs.filter(|pair| pair[0] < pair[1]).map(|it| it.map(|kind| kind.to_string()));
    let is_needed = |pair: &[String; 2]| oracle_without(level, pair).plays(true).win.is_none();
    assert_eq!(report.either_keys, Vec::from_iter(pairs.filter(is_needed)), "{context}");
    assert_eq!(report.required_keys, Some(required), "{context}");
    if verdict != Verdict::Unsolvable {
        let notes = report.findings.iter().filter(|it| it.code == FindingCode::KeyUnreachable);
        let (notes, plays): (Vec<_>, _) =
            (notes.flat_map(|note| &note.cells).collect(), oracle.plays(false));
        for at in level
            .maze
            .keys
            .iter()
            .filter(|key| !level.maze.starts.contains(key))
            .map(|&key| level.maze.position(key))
        {
            let keys = level
                .maze
                .tile(at)
                .unwrap()
                .things()
                .into_iter()
                .enumerate()
                .filter(|it| it.1.word == "key");
            let keys: Vec<usize> = keys.map(|key| key.0).collect();
            let is_taken = plays.states.iter().any(|(state, _)| {
                keys.iter().any(|&key| state.world.used.contains(&(at, key)))
                    || state.walkers.contains(&at)
            });
            // The oracle sees only where moves end, and so no key that is taken on the way to a death.
            let may_die = level.maze.things().any(|thing| thing.word == "deadly");
            // In a side view, a key behind the one that wins is not noted.
            let may_die = may_die
                || (level.gravity.is_some() && (level.win.is_some() || level.goal.needs_keys()));
            let is_noted = notes.contains(&&at);
            assert!(is_noted != is_taken || (may_die && !is_noted), "{at:?}\n{context}");
        }
    }
    let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    assert_eq!(errors.count() > 0, verdict != Verdict::Ok, "{context}");
    if let Some(route) = &report.route {
        assert!(oracle.wins_by(route), "{context}");
        assert_eq!(verify(level, route).verdict, ReplayVerdict::Ok, "{context}");
    }
    if let Some(route) = &report.soft_lock {
        let (replay, end) = (verify(level, route), oracle.replay(route).unwrap());
        assert_eq!(replay.verdict, ReplayVerdict::GoalNotMet, "{context}");
        assert_eq!(report.findings[0].cells[0], replay.position, "{context}");
        assert!(oracle.plays(false).lost_states().any(|lost| *lost == end), "{context}");
    }
}

fn compare(level: &Level) -> Verdict {
    let report = checked(level);
    assert_report_is_exact(level, &report);
    if let Some(route) = &report.soft_lock {
        // Only a portal with no step off it has nothing but its doors to blame.
        let has_portals = !level.maze.portals.is_empty();
        let without_keys = if has_portals { 0 } else { !(level.maze.key_kinds | level.held) };
        assert_eq!(kinds_of(level, &report.findings[0]) & without_keys, 0, "{report:?}\n{level:?}");
        let limits = Limits::new();
        let budget = &mut Budget::new(&limits);
        let by_last_stage =
            Zoned::with(&key_task(level), budget, landmarks::tests::loss_by_last_stage);
        assert_eq!(steps(&by_last_stage.unwrap()), Some(route.steps()), "{level:?}");
    }
    report.verdict
}

#[test]
fn a_ledge_does_not_lead_back_through_a_door_that_is_supposed_shut() {
    let report = checked(&level(&["0→c", "aA.", "C##", "1##"], &Rules::new().hold(["a"])));
    assert_eq!(
        (report.required_keys.unwrap(), report.findings),
        (vec!["a".into(), "c".into()], vec![])
    );
    let holding_all = |level: Level| holding(&level, level.maze.door_kinds & 0b101, 1);
    for mut level in ledged_dungeons(8, 600).map(holding_all) {
        level.consumable &= 0b010;
        compare(&level);
    }
}

#[test]
fn lanes_of_one_way_tiles_agree_with_exhaustive_search() {
    let (mut rng, mut verdicts) = (crate::base::Rng::new(10), HashMap::<_, usize>::new());
    for mix in Mix::all().filter(|mix| !mix.walkers && !mix.breaks).cycle().take(640) {
        let ways = [Direction::Right, Direction::Down, rng.pick(&Direction::ALL)];
        let tiles = (0..20).map(|_| Tile::OneWay(rng.pick(&ways))).collect::<Vec<_>>();
        let tiles = tiles.into_iter().map(|lane| rng.pick(&[lane, Tile::Floor])).collect();
        *verdicts.entry(compare(&furnish(&mut rng, [4, 5], tiles, 1, mix))).or_default() += 1;
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count > 5), "{verdicts:?}");
}

#[test]
fn breaks_are_not_counted_one_by_one() {
    let with_billion = |rows| checked(&level(rows, &Rules::new().breaks(1_000_000_000)));
    let stuck = with_billion(&["0#1"]);
    assert_eq!((stuck.verdict, stuck.limit), (Verdict::SoftLock, Some(Limit::Effort)));
    assert_eq!((steps(&stuck.route), stuck.soft_lock), (Some(2), None));
    let free = with_billion(&["0#.", "..1"]);
    assert_eq!((free.verdict, free.limit), (Verdict::Ok, None));
    for mut level in
        samples(11, 1).step_by(3).filter(|level| level.breaks > 0 && level.maze.starts.len() == 1)
    {
        level.breaks = 9;
        compare(&level);
    }
}

/// Past 24 doors the sets of open ones are hashed, and past 64 items they take several words.
#[test]
fn many_doors_and_items_agree_with_exhaustive_search() {
    let (mut rng, mut verdicts) = (crate::base::Rng::new(9), HashMap::<_, usize>::new());
    for round in 0..18 {
        // A corridor keeps the states few, and some closets beside it offer ways to waste a key.
        let links =
            (0..[26, 36, 70][round % 3]).map(|_| rng.pick(&["aA", "aA", "aA", "bB", "bB", "a→A"]));
        let corridor = format!("0{}1", links.collect::<String>());
        let (length, mut closets) = (corridor.chars().count(), vec![Vec::new(); 2]);
        closets.iter_mut().for_each(|row| row.resize(length, "#"));
        for column in (0..rng.below(3)).map(|_| rng.below(length)).collect::<Vec<_>>() {
            (closets[0][column], closets[1][column]) =
                (rng.pick(&["A", "B"]), rng.pick(&["a", "b", "."]));
        }
        let corridor = if round % 2 == 0 { corridor.replace('→', ".") } else { corridor };
        let rows = [&corridor, &closets[0].concat(), &closets[1].concat()];
        *verdicts
            .entry(compare(&level(&rows.map(String::as_str), &Rules::new().all_consumable())))
            .or_default() += 1;
    }
    assert!(verdicts[&Verdict::Ok] > 2 && verdicts[&Verdict::SoftLock] > 2, "{verdicts:?}");
}

#[test]
fn agrees_with_exhaustive_search_under_every_mix() {
    let mut verdicts = HashMap::<_, usize>::new();
    samples(1, 2)
        .chain(ledged_dungeons(2, 500))
        .chain(crowded_dungeons(3, 600))
        .for_each(|level| *verdicts.entry(compare(&level)).or_default() += 1);
    let levels: usize = verdicts.values().sum();
    for verdict in [Verdict::Ok, Verdict::Unsolvable, Verdict::SoftLock] {
        assert!(verdicts[&verdict] > levels / 6, "{verdicts:?}");
    }
}

fn kinds_of(level: &Level, finding: &Finding) -> Kinds {
    finding.kinds.iter().map(|name| 1 << level.maze.kind_named(name).unwrap()).sum()
}

fn holding(level: &Level, kinds: Kinds, each: usize) -> Level {
    let mut level = level.clone();
    level.held |= if each > 0 { kinds } else { 0 };
    level.held_keys.extend(bits(kinds).flat_map(|kind| vec![kind as Kind; each]));
    level
}

fn level(rows: &[&str], rules: &Rules) -> Level {
    let reader = crate::Reader::new().rules(rules.clone());
    reader.read(rows.join("\n").as_bytes()).unwrap().into_level()
}

#[test]
fn causes_are_named_by_their_own_code() {
    let (plain, breaking) = (Rules::new(), Rules::new().breaks(1));
    let cases: [(&[&str], _, _, &[&str]); 7] = [
        (&["0.A.1.a"], &plain, FindingCode::KeyBehindOwnDoor, &["a"]),
        (&["aB.0.A1"], &plain, FindingCode::KeyMissing, &["b"]),
        (
            &["aB.0.Cb", "###A###", "###.c##", "###1###"],
            &plain,
            FindingCode::KeyCycle,
            &["a", "b", "c"],
        ),
        (&["a←0A1"], &plain, FindingCode::NoWayBack, &[]),
        (&["a#0A1"], &breaking, FindingCode::TooFewBreaks, &[]),
        (&["0##1"], &breaking, FindingCode::TooFewBreaks, &[]),
        (&["0.1#a"], &plain.clone().goal(Goal::KeysAndExit), FindingCode::KeyWalledOff, &["a"]),
    ];
    for (rows, rules, code, kinds) in cases {
        let findings = checked(&level(rows, rules)).findings;
        assert_eq!(findings.len(), 1, "{findings:?}");
        assert_eq!(
            (findings[0].code, findings[0].kinds.join("")),
            (code, kinds.concat()),
            "{rows:?}"
        );
    }
}

#[test]
fn a_soft_lock_names_what_keeps_the_player_from_recovering() {
    let wasted = checked(&level(
        &["#aB.0a.A.b#", "###A#B#####", "###.#1#####"],
        &Rules::new().consumable(["a"]),
    ));
    let chain = "key \"b\" lies behind a door that needs key \"a\"; a key \"a\" lies behind a door that needs key \"b\"";
    assert!(wasted.findings[0].message.ends_with(chain), "{wasted:?}");
    assert!(wasted.findings[0].cells.contains(&[0, 1]), "{wasted:?}");
    // A door that never had a key is no part of what was lost.
    let dropped = checked(&level(&["r.0.....R.1", "###↓######.", "s...S.T...."], &Rules::new()));
    assert!(dropped.findings[0].message.contains("past a one-way tile"), "{dropped:?}");
}

#[test]
fn either_of_two_keys_is_no_bypass() {
    let report = checked(&level(&["a.0.b", "#A#B#", "#.1.#"], &Rules::new()));
    assert_eq!((report.either_keys, report.findings), (vec![["a", "b"].map(String::from)], vec![]));
}

#[test]
fn keys_come_into_reach_in_stages() {
    let report = checked(&level(&["cBba0dAC1"], &Rules::new().hold(["d"])));
    assert_eq!(report.key_order, [vec!["a", "b"], vec!["c"]]);
}

#[test]
fn a_ledge_past_the_goal_is_no_trap() {
    let rules = Rules::new().goal(Goal::KeysAndExit);
    assert_eq!(checked(&level(&["0a1→."], &rules)).verdict, Verdict::Ok);
    assert_eq!(steps(&checked(&level(&["a01→."], &rules)).soft_lock), Some(2));
}

/// A hall in which any of 2^26 sets of keys can be picked up on the way to a ledge.
fn alphabet_hall(last_row: &str) -> Level {
    let keys: String = ('a'..='z').flat_map(|key| [key, '.']).collect();
    let doors: String = ('A'..='Z').flat_map(|door| [door, '#']).collect();
    let rows = ["#".repeat(52), doors, ".".repeat(52), keys, format!("0{}", ".".repeat(51))];
    let below = ["Z", last_row].map(|row| format!("{row:#<52}"));
    level(&rows.iter().chain(&below).map(String::as_str).collect::<Vec<_>>(), &Rules::new())
}

#[test]
fn sets_of_helpful_keys_are_not_listed() {
    let limits = Limits::new().max_memory(64 << 20);
    assert_eq!(check(&alphabet_hall(".→Z1"), &limits).verdict, Verdict::Ok);
    assert_eq!(check(&alphabet_hall(".→ZM1"), &limits).verdict, Verdict::SoftLock);
}

#[test]
fn a_limit_gives_unknown_and_never_a_guess() {
    let level = alphabet_hall(".→ZM1");
    let mut verdicts = Vec::new();
    for bytes in (8..24).map(|power| 1 << power) {
        let report = check(&level, &Limits::new().max_memory(bytes));
        assert!(report.limit.is_some() || report == checked(&level));
        assert_eq!(report.findings.is_empty(), report.verdict == Verdict::Unknown);
        verdicts.push(report.verdict);
    }
    verdicts.dedup();
    assert_eq!(verdicts, [Verdict::Unknown, Verdict::SoftLock]);
}
