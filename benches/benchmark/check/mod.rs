//! The whole of `check`, from the level's text to its report, with every key consumable.

pub mod dungeon;
mod exhaustive;
mod repairs;

use std::time::Duration;

use keymaze::{Level, Limits, ReplayVerdict, Report, Route, Rules, Verdict};

use crate::timing::{duration, heading, median, race, ratio, row, time};
use crate::{Options, many_keys};
use dungeon::{Doors, Plan};
pub use repairs::repairs;

fn level(text: &str) -> Level {
    Level::new(text.parse().expect("a maze"), &Rules::new().all_consumable()).expect("a level")
}

fn check(text: &str, limits: &Limits) -> Report {
    keymaze::check(&level(text), limits)
}

fn one_gibibyte() -> Limits {
    Limits::new().max_memory(1 << 30)
}

pub const LAYOUTS: [(&str, Doors); 2] =
    [("anywhere", Doors::Anywhere), ("branches", Doors::OnBranches)];

pub fn dungeons(options: &Options) {
    const EACH: usize = 5;
    let yardstick = many_keys::yardstick();
    heading(
        &format!(
            "Checking 121×121 dungeons with 20 keys and 20 doors, in 1 GiB (the textbook takes {} on a 1000×1000 `hall`)",
            duration(yardstick)
        ),
        &["Dungeon", "Verdict", "Median", "Slowest", "Routes found"],
    );
    for (name, layout) in LAYOUTS.into_iter().filter(|layout| options.wants(layout.0)) {
        for (kinds, loops, ledges) in [(1, 0, 0), (1, 20, 0), (3, 20, 0), (1, 20, 10)] {
            let plan = Plan { rooms: 20, pitch: 6, layout, doors: 20, kinds, loops, ledges };
            let mut found = [("ok", Vec::new()), ("soft-lock", Vec::new())];
            for dungeon in (0..).map(|seed| plan.build(seed)) {
                let verdict = dungeon.verdict();
                let lacking =
                    found.iter_mut().find(|found| found.0 == verdict && found.1.len() < EACH);
                lacking.into_iter().for_each(|found| found.1.push(dungeon.text.clone()));
                if found.iter().all(|found| found.1.len() == EACH) {
                    break;
                }
            }
            let shape =
                ["tree", "loops", "ledges"][usize::from(loops > 0) + usize::from(ledges > 0)];
            let kinds = in_words(kinds);
            found.iter().for_each(|(verdict, texts)| {
                dungeon_row(format!("`{name}`, {shape}, {kinds}"), verdict, texts)
            });
        }
    }
}

fn dungeon_row(name: String, verdict: &str, texts: &[String]) {
    let (mut times, mut routes) = (Vec::new(), 0);
    for text in texts {
        let (seconds, report) = time(|| check(text, &one_gibibyte()));
        assert_eq!(report.verdict.to_string(), verdict, "{text}");
        for (route, end) in
            [(&report.route, ReplayVerdict::Ok), (&report.soft_lock, ReplayVerdict::GoalNotMet)]
        {
            route
                .iter()
                .for_each(|route| assert_eq!(keymaze::verify(&level(text), route).verdict, end));
            routes += usize::from(route.is_some());
        }
        times.push(seconds);
    }
    row(&[
        name,
        verdict.to_owned(),
        duration(median(times.clone())),
        duration(times.into_iter().fold(0.0, f64::max)),
        format!("{routes} of {}", texts.len() * if verdict == "ok" { 1 } else { 2 }),
    ]);
}

/// Where the verdict turns unknown. These dungeons are too large for the plain search to confirm.
pub fn reach(options: &Options) {
    const DOORS: [usize; 4] = [20, 30, 40, 60];
    const SEEDS: u64 = 5;
    let doors = DOORS.map(|doors| format!("{doors} doors"));
    let columns: Vec<&str> =
        ["Dungeon"].into_iter().chain(doors.iter().map(String::as_str)).collect();
    heading(&format!("Verdicts within half a second, of {SEEDS} dungeons of 121×121"), &columns);
    let limits = one_gibibyte().timeout(Duration::from_millis(500));
    for (name, layout) in LAYOUTS.into_iter().filter(|layout| options.wants(layout.0)) {
        for kinds in [1, 3] {
            let judged = DOORS.map(|doors| {
                let plan = Plan { rooms: 20, pitch: 6, layout, doors, kinds, loops: 20, ledges: 0 };
                let verdicts =
                    (0..SEEDS).map(|seed| check(&plan.build(seed).text, &limits).verdict);
                verdicts.filter(|&verdict| verdict != Verdict::Unknown).count().to_string()
            });
            row(&[&[format!("`{name}`, {}", in_words(kinds))], &judged[..]].concat());
        }
    }
}

fn in_words(kinds: usize) -> String {
    if kinds == 1 { "one kind".to_owned() } else { format!("{kinds} kinds") }
}

pub fn small_levels(options: &Options) {
    const LEVELS: u64 = 300;
    heading(
        "Checking 21×21 levels with four keys and four doors",
        &["Level", "Ok / soft-lock / unsolvable", "keymaze", "Exhaustive search", "Speed-up"],
    );
    let grids = [("rooms", 4, 5, 0), ("maze", 10, 2, 0), ("braid", 10, 2, 20)];
    for (name, rooms, pitch, loops) in grids.into_iter().filter(|grid| options.wants(grid.0)) {
        for (doors, layout) in [("anywhere", Doors::Anywhere), ("on branches", Doors::OnBranches)] {
            let plan = Plan { rooms, pitch, layout, doors: 4, kinds: 1, loops, ledges: 0 };
            let texts: Vec<String> = (0..LEVELS).map(|seed| plan.build(seed).text).collect();
            let limits = Limits::new();
            let ours = |level: usize| {
                let Report { route, soft_lock, required_keys, .. } = check(&texts[level], &limits);
                let required =
                    required_keys.iter().flatten().map(|kind| 1 << (kind.as_bytes()[0] - b'a'));
                (
                    route.as_ref().map(Route::steps),
                    soft_lock.as_ref().map(Route::steps),
                    required.sum(),
                )
            };
            let theirs = |level: usize| exhaustive::check(&texts[level]);
            race_row(format!("`{name}`, doors {doors}"), texts.len(), &ours, &theirs);
        }
    }
}

/// A level's steps to a win and to a loss, and its required kinds.
type Facts<Kinds> = (Option<u64>, Option<u64>, Kinds);

/// Races keymaze against an exhaustive search on so many levels, and prints their row.
pub fn race_row<Kinds: PartialEq + std::fmt::Debug>(
    name: String,
    levels: usize,
    ours: &dyn Fn(usize) -> Facts<Kinds>,
    theirs: &dyn Fn(usize) -> Facts<Kinds>,
) {
    let expected = Vec::from_iter((0..levels).map(theirs));
    let times = race(&expected, &[("keymaze", ours), ("exhaustive search", theirs)]);
    let verdicts = [(true, false), (true, true), (false, false)].map(|verdict| {
        expected.iter().filter(|it| (it.0.is_some(), it.1.is_some()) == verdict).count().to_string()
    });
    let speed_up = ratio(times[1] / times[0]);
    row(&[name, verdicts.join(" / "), duration(times[0]), duration(times[1]), speed_up]);
}
