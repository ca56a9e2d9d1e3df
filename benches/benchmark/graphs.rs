//! Room graphs: given seeds of randomizers, and generated ones of their size and ten times it.

use keymaze::{Limits, RoomGraph, Verdict};
use serde_json::{Value, json};

use crate::Options;
use crate::shapes::numbers_below;
use crate::timing::{duration, heading, median, row, time};

/// A tree of rooms with loops and drops. Each gate asks for keys of earlier rooms, so it can be won.
pub fn seed(rooms: usize) -> Value {
    let mut below = numbers_below(rooms as u64);
    let (mut graph, mut passages) =
        (json!({ "rooms": { "0": ["start", { "key": "k0" }] } }), Vec::new());
    for room in 1..rooms {
        graph["rooms"][room.to_string()] = match room % 6 {
            _ if room + 1 == rooms => json!("exit"),
            0 => json!({ "key": format!("k{}", room / 6) }),
            _ => json!([]),
        };
        let [near, far] = [8, 200].map(|reach| room - 1 - below(room.min(reach)));
        let [a, b, c] = [0; 3].map(|_| below(room.div_ceil(6)));
        let gate = json!({ "gate": format!("k{a} and (k{b} or k{c})") });
        passages.push(json!({ "from": near, "to": room, "is": if below(3) == 0 { gate.clone() } else { json!([]) } }));
        passages.push(json!({ "from": room, "to": far, "is": gate, "one_way": below(2) == 0 }));
        passages
            .extend((below(100) == 0).then(|| json!({ "from": far, "to": room, "one_way": true })));
    }
    graph["passages"] = passages.into();
    graph
}

pub fn with_ways_home(mut graph: Value) -> Value {
    let rooms = graph["rooms"].as_object().expect("rooms").clone();
    let start =
        rooms.iter().find(|room| room.1.to_string().contains("\"start\"")).expect("a start").0;
    let ways = rooms.keys().map(|room| json!({ "from": room, "to": start, "one_way": true }));
    graph["passages"].as_array_mut().expect("passages").extend(ways);
    graph
}

/// The graphs of `--graph FILE`, each after its name.
pub fn given(options: &Options) -> impl Iterator<Item = (String, Value)> {
    options.graphs.iter().map(|path| {
        let name = std::path::Path::new(path).file_stem().unwrap_or_default().display();
        let graph = serde_json::from_slice(&std::fs::read(path).expect("a file")).expect("JSON");
        (format!("`{name}`"), graph)
    })
}

pub fn run(options: &Options) {
    let columns =
        ["Graph", "Rooms", "Winnable", "Verdict", "Whole report", "Win", "Loss", "With ways home"];
    heading("Room graphs in 1 GiB, reading included", &columns);
    let limits = Limits::new().max_memory(1 << 30);
    let read = |text: &str| text.parse::<RoomGraph>().expect("a graph");
    for (name, graph) in
        given(options).chain([2_000, 20_000].map(|rooms| ("generated".to_owned(), seed(rooms))))
    {
        let (text, homeward) = (graph.to_string(), with_ways_home(graph).to_string());
        let winnable =
            (0..5).map(|_| time(|| assert_eq!(read(&text).is_winnable(&limits), Ok(true))).0);
        let (seconds, report) = time(|| read(&text).check(&limits));
        assert_ne!(report.verdict, Verdict::Unsolvable);
        let [win, loss] =
            [(report.route, report.best_route), (report.soft_lock, report.best_soft_lock)].map(
                |routes| match routes {
                    (Some(shortest), _) => shortest.steps.to_string(),
                    (None, best) => best.map_or(String::new(), |best| format!("≤ {}", best.steps)),
                },
            );
        let (seconds_home, home) = time(|| read(&homeward).check(&limits).verdict);
        let (rooms, home) =
            (read(&text).rooms().len().to_string(), format!("{home}, {}", duration(seconds_home)));
        row(&[
            name,
            rooms,
            duration(median(winnable.collect())),
            report.verdict.to_string(),
            duration(seconds),
            win,
            loss,
            home,
        ]);
    }
}
