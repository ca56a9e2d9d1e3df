//! The three spellings of a graph, and what is refused.

use crate::base::Rng;
use crate::{Legend, Limits, Reader, RoomGraph, Verdict};

const JSON: &str = r#"{"rooms": {"hall": ["start", {"key": "small"}], "창고": [], "a \"b\"": "exit"},
 "conditions": {"can_leave": "not small or lit", "lit": "small >= 5"},
 "passages": [{"from": "hall", "to": "\ucc3d\uace0", "is": {"door": "small"}},
              {"from": "창고", "to": "a \"b\"", "is": {"gate": "can_leave"}, "one_way": true}],
 "keys": {"small": {"consumable": true}}}"#;
const TOML: &str = r#"
keys.small.consumable = true
rooms = { hall = ["start", { key = "small" }], "창고" = [], 'a "b"' = "exit" }
[[passages]]
from = "hall"
to = "창고"
is = { door = "small" }
[[passages]]
from = "창고"
to = 'a "b"'
is = { gate = "not small" }
"#;
const DOT: &str = r#"/* A dungeon */ strict digraph "x" { rankdir=LR; node [shape=box]
  subgraph cluster { hall [label="s,\n k, "] }
  hall:n -> 창고 [label=k; color=red] 창고 -> hall [label="k"]; // one door
  창고 -> "a \"b\"" [label="g"]; "a \"b\"" [label=t] }"#;
const LEGEND: &str = "keys.small.consumable = true\nconditions.empty = 'not small'\n\
    rooms = { s = 'start', t = 'exit', k = { key = 'small' } }\n\
    passages = { k = { door = 'small' }, g = { gate = 'empty' } }";

fn read(text: &[u8]) -> Result<RoomGraph, crate::Error> {
    Reader::new().legend(LEGEND.parse::<Legend>().unwrap()).read_graph(text)
}

#[test]
fn each_spelling_gives_the_same_graph_however_it_was_saved() {
    for text in [JSON, TOML, DOT] {
        let wide = text.encode_utf16().flat_map(u16::to_le_bytes);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in
            [text.into(), windows.into_bytes(), [0xff, 0xfe].into_iter().chain(wide).collect()]
        {
            let graph = read(&bytes).unwrap();
            let report = graph.check(&Limits::new());
            let rooms =
                report.route.unwrap().rooms.into_iter().map(|room| &*graph.rooms[room].name);
            assert_eq!(
                (report.verdict, rooms.collect()),
                (Verdict::Ok, vec!["hall", "창고", "a \"b\""])
            );
        }
    }
}

#[test]
fn each_fault_has_its_place_and_cause() {
    let passage = r#""to": "\ucc3d\uace0""#;
    for (text, (old, new), place, words) in [
        (JSON, (passage, r#""to": "hal""#), (3, 38), "the nearest name is \"hall\""),
        (JSON, (passage, r#""to": "hall", "steps": 0"#), (3, 55), "from 1 to"),
        (JSON, (passage, r#""to": "hall", "steps": 99999999999"#), (3, 55), "from 1 to"),
        (JSON, (passage, r#""to": "hall", "oneway": true"#), (3, 46), "`one_way`"),
        (JSON, ("\"창고\": []", "\"창고\": \"start\""), (1, 49), "second start"),
        (JSON, ("\"창고\": []", "\"hall\": []"), (1, 49), "given twice"),
        (JSON, ("\"창고\": []", "\"창고\": \"ice\""), (1, 55), "a room cannot have \"ice\""),
        (JSON, ("small >= 5", "smal >= 5"), (2, 58), "the nearest name is \"small\""),
        (JSON, ("small >= 5", "can_leave"), (2, 57), "circle"),
        (
            JSON,
            ("{\"key\": \"small\"}", "{\"key\": \"small\", \"count\": 9999999999}"),
            (1, 56),
            "limit",
        ),
        (JSON, ("\"keys\": {\"small\"", "\"keys\": {\"Small\""), (5, 11), "did you mean \"small\""),
        (JSON, ("true}}}", "true}}"), (5, 40), "not valid JSON"),
        (DOT, ("label=t", "label=T"), (4, 49), "no \"T\" under `[rooms]`"),
        (DOT, ("-> hall", "-> { hall }"), (3, 43), "group of nodes"),
        (DOT, ("창고 -> hall", "hall -> 창고"), (3, 37), "merges this edge"),
        (JSON, ("\"passages", "\"pasages"), (3, 2), "unknown setting \"pasages\""),
        (DOT, ("shape=box", "label=k"), (1, 62), "default label"),
        (DOT, ("t] }", "t]"), (4, 51), "no closing"),
    ] {
        let error = read(text.replacen(old, new, 1).as_bytes()).unwrap_err();
        let said = format!("{} {}", error.message(), error.help().unwrap_or_default());
        let found = error.place().map(|place| (place.line, place.column));
        assert!(said.contains(words) && found == Some(place), "{new}: {said} {found:?}");
    }
}

#[test]
fn names_that_double_a_condition_at_each_step_are_refused() {
    let names = (0..40).map(|n| format!("c{n} = 'c{0} and c{0}'\n", n + 1)).collect::<String>();
    let text =
        format!("passages = []\nrooms.a = ['start', {{ key = 'c40' }}]\n[conditions]\n{names}");
    assert!(text.parse::<RoomGraph>().unwrap_err().message().contains("limit"));
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let (rng, mut read_whole) = (&mut Rng::new(3), 0);
    for text in [JSON, TOML, DOT].repeat(1500) {
        let mut symbols: Vec<char> = text.chars().collect();
        for _ in 0..rng.between(1, 3) {
            let (at, other) = (rng.below(symbols.len()), rng.pick(&symbols));
            symbols.splice(at..symbols.len().min(at + rng.below(4)), [other].repeat(rng.below(2)));
        }
        let graph = read(String::from_iter(symbols).as_bytes());
        read_whole += usize::from(graph.is_ok_and(|it| it.check(&Limits::new()).limit.is_none()));
    }
    assert!(read_whole > 100, "{read_whole}");
}
