//! "Exact or unknown", where rations run out: on roomy levels, and under cuts.

use super::oracle::Oracle;
use super::sketch::Sketch;
use super::{Rng, sampled_rules, soak, with_rules};
use crate::base::Cut;
use crate::prove::zones::samples::{crowded_dungeons, ledged_dungeons, samples};
use crate::{
    Answer, Family, Finding, FindingCode, Level, Limit, Limits, ReplayVerdict, Report, Route,
    Verdict, check, fewest_steps, generate, solve, verify,
};

/// The steps of a shortest win and of a shortest loss.
type Lengths = [Option<u64>; 2];

/// The oracle's time and memory go with this.
const MOST_STATES: usize = 200_000;

fn steps(route: &Option<Route>) -> Option<u64> {
    route.as_ref().map(Route::steps)
}

fn verdict(lengths: Lengths) -> Verdict {
    match lengths {
        [None, _] => Verdict::Unsolvable,
        [_, None] => Verdict::Ok,
        _ => Verdict::SoftLock,
    }
}

fn by_oracle(level: &Level) -> Option<Lengths> {
    Oracle::new(level).plays_within(false, MOST_STATES).map(|plays| [plays.win, plays.loss])
}

/// Whether all that the answer says is true.
fn is_true_answer(level: &Level, answer: &Answer<Route>, win: Option<u64>) -> bool {
    let wins = |route: &Route| Oracle::new(level).wins_by(route);
    match answer {
        Answer::Solved(route) => Some(route.steps()) == win && wins(route),
        Answer::Unsolvable => win.is_none(),
        Answer::Unknown(unknown) => {
            unknown.limit != Limit::InternalError
                && unknown.lower_bound <= win.unwrap_or(u64::MAX)
                && (win.is_some() || !unknown.proved_winnable)
                && unknown.best_route.iter().all(wins)
        }
    }
}

/// Whether all that the report says is true, and all that it lacks comes with a limit.
fn is_true_report(level: &Level, report: &Report, lengths: Lengths) -> bool {
    let (expected, has_limit) = (verdict(lengths), report.limit.is_some());
    let is_right = |found, length| found == length || (has_limit && Option::is_none(&found));
    let ends = |route: &Option<Route>, end| route.iter().all(|it| verify(level, it).verdict == end);
    report.limit != Some(Limit::InternalError)
        && (report.verdict == expected || (has_limit && report.verdict == Verdict::Unknown))
        && (!report.proved_winnable || expected != Verdict::Unsolvable)
        && (!report.proved_losable || expected != Verdict::Ok)
        && is_right(steps(&report.route), lengths[0])
        && is_right(steps(&report.soft_lock), lengths[1])
        && ends(&report.route, ReplayVerdict::Ok)
        && ends(&report.soft_lock, ReplayVerdict::GoalNotMet)
}

/// Whether a cut report says nothing of the keys that the whole one does not.
fn is_part_of(report: &Report, whole: &Report) -> bool {
    let is_true = |finding: &Finding| {
        // These say less at a limit.
        let vague = [FindingCode::Unmodelled];
        let is_alike = |it: &Finding| (it.code, &it.kinds) == (finding.code, &finding.kinds);
        // The first cause stands until a later one makes it needless.
        let is_cause = finding.severity == crate::Severity::Error;
        is_cause || vague.contains(&finding.code) || whole.findings.iter().any(is_alike)
    };
    (report.required_keys.is_none() || report.required_keys == whole.required_keys)
        && (report.key_order.is_empty() || report.key_order == whole.key_order)
        && report.either_keys.iter().all(|pair| whole.either_keys.contains(pair))
        && report.findings.iter().all(is_true)
}

/// Runs a job with each cut at so many points, spread over the whole run.
fn under_cuts<T: std::fmt::Debug>(
    level: &Level,
    points: u64,
    job: fn(&Level, &Limits) -> T,
    is_true: impl Fn(&T) -> bool,
) {
    let (rng, run) = (&mut Rng::new(points), || job(level, &Limits::new()));
    for cut in [Cut::InnermostRation, Cut::EveryRation, Cut::Memory] {
        let all = cut.at(u64::MAX, run).1;
        let gap = all.div_ceil(points).max(1);
        for first in (0..all).step_by(gap as usize) {
            let point = first + rng.below(gap as usize) as u64;
            let result = cut.at(point, run).0;
            assert!(is_true(&result), "{cut:?} at {point}: {result:?}\n{level:?}");
        }
    }
}

pub(super) fn assert_cuts_do_no_harm(levels: impl Iterator<Item = Level>, points: u64) {
    let mut verdicts = Vec::new();
    for level in levels {
        let Some(lengths) = by_oracle(&level) else { continue };
        let whole = check(&level, &Limits::new());
        under_cuts(&level, points, solve, |answer| is_true_answer(&level, answer, lengths[0]));
        under_cuts(&level, points, check, |report| {
            is_true_report(&level, report, lengths) && is_part_of(report, &whole)
        });
        verdicts.push(whole.verdict);
    }
    assert!(verdicts.contains(&Verdict::Ok) && verdicts.iter().any(|&it| it != Verdict::Ok));
}

#[test]
fn cuts_under_any_rules() {
    let (mut rng, rules) = (Rng::new(21), sampled_rules());
    let sample = |_| {
        let two = [(); 2].map(|()| rng.pick(&rules));
        Some(with_rules(&mut rng, &two)?.swap_remove(0))
    };
    assert_cuts_do_no_harm((0..200 * soak()).filter_map(sample), 24);
}

#[test]
fn cuts_where_nothing_shuts() {
    let dungeons = ledged_dungeons(22, 30).chain(crowded_dungeons(23, 30));
    assert_cuts_do_no_harm(samples(24, 1).step_by(5).chain(dungeons), 16);
}

#[test]
fn cuts_in_the_classic_engines() {
    let families = [Family::Hall, Family::Braid, Family::Rooms, Family::Confetti, Family::Sealed];
    let level = |seed: usize| {
        let mut text = generate(families[seed % 5], [35, 35], 4, seed as u64).unwrap();
        if seed % 2 == 1 {
            text = text.replacen("..", ".→", 2);
        }
        text.parse().unwrap()
    };
    assert_cuts_do_no_harm((0..10 * soak()).map(level), 12);
}

#[test]
fn cuts_in_dungeons() {
    let rng = &mut Rng::new(25);
    assert_cuts_do_no_harm(
        (0..20 * soak()).filter_map(|_| Sketch::dungeon(rng, [2, 2], 9).level()),
        8,
    );
}

#[test]
fn roomy_levels_agree_with_the_oracle() {
    let (limits, mut verdicts) = (Limits::new(), Vec::new());
    for seed in 0..100 * soak() {
        let (rng, longest) = (&mut Rng::new(seed as u64), if seed % 50 < 2 { 150 } else { 60 });
        let sketch = match seed % 5 {
            0 => Sketch::open_room(rng, longest),
            1 => Sketch::crates_before_a_hall(rng, longest),
            size => Sketch::dungeon(rng, [2, size], 16),
        };
        let Some(level) = sketch.level() else { continue };
        let Some(lengths) = by_oracle(&level) else { continue };
        let (answer, report) = (solve(&level, &limits), check(&level, &limits));
        assert_eq!(fewest_steps(&level, &limits).solved(), lengths[0], "{level:?}");
        assert!(is_true_answer(&level, &answer, lengths[0]), "{answer:?}\n{level:?}");
        assert!(is_true_report(&level, &report, lengths), "{lengths:?}\n{report:?}\n{level:?}");
        verdicts.push(report.verdict);
        if verdicts.len() % 500 == 0 {
            println!("{} so far", verdicts.len());
        }
    }
    println!("{} roomy levels agree", verdicts.len());
    assert!(!verdicts.contains(&Verdict::Unknown));
    for verdict in [Verdict::Ok, Verdict::SoftLock, Verdict::Unsolvable] {
        assert!(verdicts.iter().filter(|&&it| it == verdict).count() > 8 * soak(), "{verdicts:?}");
    }
}

#[test]
fn turning_mirroring_padding_and_renaming_change_nothing() {
    let mut compared = 0;
    for seed in 0..12 * soak() {
        let (rng, limits) = (&mut Rng::new(seed as u64), Limits::new());
        let sketch = match seed % 6 {
            0 => Sketch::open_room(rng, 400),
            1 => Sketch::crates_before_a_hall(rng, 400),
            _ => Sketch::dungeon(rng, [3, 3], 80),
        };
        let turned = sketch.clone().transposed().mirrored();
        let others = [turned, sketch.clone().mirrored().renamed(), sketch.clone().padded(90)];
        let Some(level) = sketch.level() else { continue };
        let first = check(&level, &limits);
        assert!(first.verdict != Verdict::Unknown, "{first:?}\n{level:?}");
        // A shortest loss among crates can be past the work that it is given.
        if first.limit == Some(Limit::Effort) {
            continue;
        }
        compared += 1;
        let lengths = [steps(&first.route), steps(&first.soft_lock)];
        for level in others.map(|sketch| sketch.level().unwrap()).iter().chain([&level]) {
            let (answer, report) = (solve(level, &limits), check(level, &limits));
            assert!(is_true_answer(level, &answer, lengths[0]), "{answer:?}\n{level:?}");
            assert!(is_true_report(level, &report, lengths), "{first:?}\n{report:?}\n{level:?}");
        }
    }
    assert!(compared >= 8 * soak(), "{compared}");
}
