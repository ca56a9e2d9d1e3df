//! Dealing keys: how long it takes on given dungeons and seeds, and how evenly it covers small levels.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use keymaze::{Level, Limits, Reader, RoomGraph, Rules, Verdict, check, shuffle};

use crate::Options;
use crate::graphs::{given, seed, with_ways_home};
use crate::timing::{duration, heading, median, row, time};

pub fn run(options: &Options) {
    heading(
        "Dealing keys, five seeds a row",
        &["Levels", "Dealt / impossible / unknown", "Median", "Slowest"],
    );
    if let Some(folder) = options.dungeons.as_deref().map(Path::new) {
        let legend = std::fs::read_to_string(folder.join("legend.toml")).expect("a legend");
        let reader = Reader::new().legend(legend.parse().expect("a legend"));
        let files = folder.read_dir().expect("a folder").map(|file| file.expect("a file").path());
        let files = files.filter(|path| path.extension().is_some_and(|it| it == "dot"));
        let read =
            |path| reader.read_graph(&std::fs::read(path).expect("a file")).expect("a graph");
        let graphs = Vec::from_iter(files.map(read));
        deal(&format!("{} dungeons", graphs.len()), &graphs);
    }
    for (name, graph) in given(options).chain([("generated, 2,000 rooms".to_owned(), seed(2000))]) {
        deal(&name, &[with_ways_home(graph).to_string().parse().expect("a graph")]);
    }

    heading(
        "Evenness, twenty seeds for each sound deal",
        &["Level", "Deals", "Sound", "Dealt", "χ² per degree of freedom"],
    );
    for rows in ["?K0kk?K?Aa1", "?a0?→?AbB??1", "0abAcBdC???D???1"] {
        evenness(rows);
    }
}

fn deal(name: &str, graphs: &[RoomGraph]) {
    let limits = Limits::new().max_memory(1 << 30).timeout(Duration::from_secs(60));
    let (mut counts, mut times) = ([0; 3], Vec::new());
    for (graph, seed) in graphs.iter().flat_map(|graph| (0..5).map(move |seed| (graph, seed))) {
        let (seconds, dealt) = time(|| graph.shuffle(seed, &limits));
        if let Ok(Some(dealt)) = &dealt {
            // A whole report of a large graph takes seconds.
            assert_eq!(dealt.fix(&limits).verdict, Verdict::Ok);
            times.push(seconds);
        }
        counts[dealt.map_or(2, |dealt| usize::from(dealt.is_none()))] += 1;
    }
    let slowest = times.iter().copied().reduce(f64::max).map_or(String::new(), duration);
    let usual = if times.is_empty() { String::new() } else { duration(median(times)) };
    row(&[name.to_owned(), counts.map(|it| it.to_string()).join(" / "), usual, slowest]);
}

/// `?` is a spot, and keys `k` are spent.
fn evenness(rows: &str) {
    const EACH: usize = 20;
    let legend = "inherit = true\ntiles.'?' = 'spot'".parse().expect("a legend");
    let (reader, limits) =
        (Reader::new().legend(legend).rules(Rules::new().consumable(["k"])), Limits::new());
    let read = |text: &str| reader.read(text.as_bytes()).expect("a level").into_level();
    let keys = |level: &Level| {
        let tiles = (0..level.maze().columns()).map(|column| level.maze().tile([0, column]));
        String::from_iter(
            tiles.map(|it| if let Some(keymaze::Tile::Key(kind)) = it { kind } else { " " }),
        )
    };
    let mut texts = BTreeSet::from([rows.replace(|it: char| it.is_ascii_lowercase(), "?")]);
    for key in rows.chars().filter(char::is_ascii_lowercase) {
        let with_it = |it: &String| {
            Vec::from_iter(
                it.match_indices('?').map(|(at, _)| format!("{}{key}{}", &it[..at], &it[at + 1..])),
            )
        };
        texts = texts.iter().flat_map(with_it).collect();
    }
    let sound =
        texts.iter().map(|text| read(text)).filter(|it| check(it, &limits).verdict == Verdict::Ok);
    let (mut counts, level) = (BTreeMap::from_iter(sound.map(|it| (keys(&it), 0.0))), read(rows));
    for seed in 0..(EACH * counts.len()) as u64 {
        let dealt = shuffle(&level, seed, &limits).expect("no limit").expect("a deal");
        *counts.get_mut(&keys(&dealt)).expect("it is sound") += 1.0;
    }
    let squares: f64 =
        counts.values().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
    let dealt = counts.values().filter(|&&count| count > 0.0).count();
    let [all, sound, dealt] = [texts.len(), counts.len(), dealt].map(|it| it.to_string());
    row(&[
        format!("`{rows}`"),
        all,
        sound,
        dealt,
        format!("{:.2}", squares / (counts.len() - 1) as f64),
    ]);
}
