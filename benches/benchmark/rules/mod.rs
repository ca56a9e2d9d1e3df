//! `check` under the rules of real games, from the level's text to its report.

mod exhaustive;

use std::time::Duration;

use keymaze::{Answer, Family, Limits, Reader, Report, Route, Rules, Verdict};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

use crate::check::dungeon::{Doors, Plan};
use crate::check::{LAYOUTS, race_row};
use crate::timing::{duration, heading, median, row, time};
use crate::{Options, many_keys};

/// Each rule, with the tiles that go in a dungeon's rooms and those that go in the gaps between.
const RULES: [(&str, &str, &str); 12] = [
    ("gate", "***", "G"),
    ("win", "***", ""),
    ("priced door", "aa", "$"),
    ("switch", "ss", "XXO"),
    ("solid", "cc", "A"),
    ("teleport", "ttT", ""),
    ("plate", "xp", "P"),
    ("crate", "x", ""),
    ("pit", "x", "o"),
    ("crumble", "u", "uu"),
    ("ice", "iiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiiii", "ii"),
    ("conveyor", "^^^vvv<<<>>>", ""),
];

/// Puts tiles on floor cells at random: some inside rooms of this pitch, some in their walls' gaps.
fn strew(text: &str, pitch: usize, tiles: [&[char]; 2], seed: u64) -> String {
    let (mut rng, mut cells) = (Pcg64::new(seed.into(), 1), text.chars().collect::<Vec<_>>());
    let stride = text.find('\n').expect("a row") + 1;
    for (tiles, wants_gap) in tiles.into_iter().zip([false, true]) {
        let is_gap =
            |cell: usize| [cell / stride, cell % stride].iter().any(|at| at.is_multiple_of(pitch));
        let mut free: Vec<_> =
            (0..cells.len()).filter(|&at| cells[at] == '.' && is_gap(at) == wants_gap).collect();
        for &tile in tiles {
            cells[free.swap_remove(rng.next_u64() as usize % free.len())] = tile;
        }
    }
    cells.into_iter().collect()
}

fn check(reader: &Reader, text: &str, limits: &Limits) -> Report {
    keymaze::check(reader.read(text.as_bytes()).expect("a level").level(), limits)
}

fn reader(legend: &str) -> Reader {
    Reader::new().legend(legend.parse().expect("a legend"))
}

pub fn small_levels(options: &Options) {
    const LEVELS: u64 = 50;
    heading(
        "Checking 21×21 dungeons of four keys and four doors, with one more rule",
        &["Rule", "Ok / soft-lock / unsolvable", "keymaze", "Exhaustive search", "Speed-up"],
    );
    let plan = Plan {
        rooms: 4,
        pitch: 5,
        layout: Doors::Anywhere,
        doors: 4,
        kinds: 1,
        loops: 20,
        ledges: 0,
    };
    for (name, in_rooms, in_gaps) in RULES.into_iter().filter(|rule| options.wants(rule.0)) {
        let tiles = [in_rooms, in_gaps].map(|tiles| tiles.chars().collect::<Vec<_>>());
        let level = |seed| strew(&plan.build(seed).text, plan.pitch, [&tiles[0], &tiles[1]], seed);
        let texts: Vec<String> = (0..LEVELS).map(level).collect();
        let rules = if name == "win" {
            Rules::new().win("all gem".parse().expect("a condition"))
        } else {
            Rules::new()
        };
        let (reader, limits) = (
            reader(exhaustive::LEGEND).rules(rules),
            Limits::new().timeout(Duration::from_secs(60)),
        );
        let ours = |level: usize| {
            let Report { route, soft_lock, required_keys, .. } =
                check(&reader, &texts[level], &limits);
            (
                route.as_ref().map(Route::steps),
                soft_lock.as_ref().map(Route::steps),
                required_keys.unwrap_or_default(),
            )
        };
        let theirs = |level: usize| exhaustive::check(&texts[level], name == "win");
        race_row(name.to_owned(), texts.len(), &ours, &theirs);
    }
}

/// Levels whose states are too many for exhaustive search.
pub fn large_levels(options: &Options) {
    let yardstick = duration(many_keys::yardstick());
    heading(
        &format!(
            "Checking large levels in 1 GiB (the textbook takes {yardstick} on a 1000×1000 `hall`)"
        ),
        &["Level", "Ok / soft-lock / unsolvable / unknown", "Median", "Slowest", "Routes found"],
    );
    let mut gaps = Vec::new();
    for family in
        [Family::Maze, Family::Braid, Family::Hall].into_iter().filter(|_| options.wants("gems"))
    {
        let legend =
            "inherit = true\n[tiles]\n'*' = { key = 'gem' }\n1 = ['exit', { gate = 'all gem' }]";
        let level = |seed| {
            let text = keymaze::generate(family, [301, 301], 0, seed).expect("a maze");
            strew(text.split_once('\n').expect("a header").1, usize::MAX, [&['*'; 500], &[]], seed)
        };
        large_row(&format!("301×301 `{family}`, 500 gems"), &reader(legend), (0..5).map(level));
        gaps.extend(
            (0..5).filter_map(|seed| gap(&reader(legend), &level(seed))).map(|it| (family, it)),
        );
    }
    // Switch `n` is the `n`th Greek letter. Its capital is open while it is on, and a Cyrillic one while it is off.
    let [switches, when_on, when_off] =
        ['α', 'Α', 'А'].map(|first| (first..).take(12).collect::<Vec<_>>());
    let lines = (0..12).map(|n| {
        let (switch, on, off) = (switches[n], when_on[n], when_off[n]);
        format!("'{switch}' = {{ toggle = 's{n}' }}\n'{on}' = {{ gate = 's{n}' }}\n'{off}' = {{ gate = 'not s{n}' }}\n")
    });
    let legend = format!(
        "inherit = true\n[keys.a]\nconsumable = true\n[tiles]\n{}",
        lines.collect::<String>()
    );
    let gates = [when_on, when_off].concat();
    for (name, layout) in LAYOUTS {
        let plan = Plan { rooms: 20, pitch: 6, layout, doors: 10, kinds: 1, loops: 20, ledges: 0 };
        let level = |seed| strew(&plan.build(seed).text, plan.pitch, [&switches, &gates], seed);
        if options.wants("toggles") {
            large_row(
                &format!("121×121 `{name}`, 12 toggles, 24 gates, 10 keys"),
                &reader(&legend),
                (0..10).map(level),
            );
        }
    }
    heading(
        "The gems' real routes, by `solve` in a second",
        &["Family", "Levels", "Over the lower bound, at the most"],
    );
    for gaps in gaps.chunk_by(|one, other| one.0 == other.0) {
        let most = gaps.iter().map(|gap| gap.1).fold(0.0, f64::max);
        row(&[format!("`{}`", gaps[0].0), gaps.len().to_string(), format!("{:.1}%", 100.0 * most)]);
    }
}

/// By how much the best route exceeds the lower bound, if the level can be won.
fn gap(reader: &Reader, text: &str) -> Option<f64> {
    let (reading, limits) = (reader.read(text.as_bytes()).expect("a level"), Limits::new());
    match keymaze::solve(reading.level(), &limits.timeout(Duration::from_secs(1))) {
        Answer::Unknown(known) => {
            let steps = known.best_route.map_or(f64::INFINITY, |route| route.steps() as f64);
            Some(steps / known.lower_bound as f64 - 1.0)
        }
        answer => answer.solved().map(|_| 0.0),
    }
}

fn large_row(name: &str, reader: &Reader, texts: impl Iterator<Item = String>) {
    let limits = Limits::new().max_memory(1 << 30);
    let (times, reports): (Vec<_>, Vec<_>) =
        texts.map(|text| time(|| check(reader, &text, &limits))).unzip();
    let count = |verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let verdicts =
        [Verdict::Ok, Verdict::SoftLock, Verdict::Unsolvable, Verdict::Unknown].map(count);
    let routes =
        reports.iter().flat_map(|report| [&report.route, &report.soft_lock]).flatten().count();
    row(&[
        name.to_owned(),
        verdicts.map(|count| count.to_string()).join(" / "),
        duration(median(times.clone())),
        duration(times.into_iter().fold(0.0, f64::max)),
        format!("{routes} of {}", verdicts[0] + 2 * verdicts[1]),
    ]);
}

/// The levels of `--level FILE`, each with the `legend.toml` beside it.
pub fn given_levels(options: &Options) {
    if !options.levels.is_empty() {
        heading(
            "Checking given levels in 10 s and 2 GiB",
            &["Level", "Verdict", "Won in", "Lost in", "Time"],
        );
    }
    for path in options.levels.iter().map(std::path::Path::new) {
        let read = |path: &std::path::Path| std::fs::read_to_string(path).expect("a file");
        let (reader, text) = (reader(&read(&path.with_file_name("legend.toml"))), read(path));
        let limits = Limits::new().max_memory(2 << 30).timeout(Duration::from_secs(10));
        let (seconds, report) = time(|| check(&reader, &text, &limits));
        let steps = |route: &Option<Route>| {
            route.as_ref().map_or(String::new(), |it| it.steps().to_string())
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        row(&[
            format!("`{name}`"),
            report.verdict.to_string(),
            steps(&report.route),
            steps(&report.soft_lock),
            duration(seconds),
        ]);
    }
}
