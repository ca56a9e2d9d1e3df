//! Room graphs, through every verb.

use serde_json::json;

use crate::support::{folder, run, run_in};

const KEEP: &str = "examples/rooms/keep.json";
const WORDS: &str = "consumable = true\n[rooms]\nk = { key = 'k' }\ns = 'start'\nt = 'exit'\n\
                     [passages]\nk = { door = 'k' }\ns = 'wall'";

#[test]
fn a_route_that_is_printed_is_verified() {
    let route = run(&["solve", KEEP, "--route"], "").out;
    assert_eq!(run(&["verify", KEEP, "-"], route).out, "ok: 8 steps\n");
    assert_eq!(
        run(&["verify", KEEP, "0 0 3 4 2"], "").out,
        "ok: 9 steps, with a trick at move 3\n"
    );
    let bad = run(&["verify", KEEP, "3", "4", "--json"], "");
    let replay = &bad.json()[0];
    assert_eq!(
        json!([bad.status, replay["verdict"], replay["room"]]),
        json!([1, "illegal-move", "moat"])
    );
}

#[test]
fn a_folder_has_graphs_beside_grids_and_an_annotation_points_at_the_passage() {
    let keep = std::fs::read_to_string(format!("{}/{KEEP}", crate::support::ROOT)).unwrap();
    let toml = "passages = [{ from = 'a', to = 'b' }]\n[rooms]\na = 'start'\nb = 'exit'";
    let files =
        folder(&[("a.json", &*keep), ("b.toml", toml), ("c.txt", "0.1"), ("d.toml", WORDS)]);
    let reports = run_in(&files, &["check", ".", "--json"], "").json();
    assert_eq!(Vec::from_iter(reports.iter().map(|it| &it["verdict"])), ["soft-lock", "ok", "ok"]);
    assert_eq!(
        reports[0]["soft_lock"],
        json!({ "steps": 1, "rooms": ["hall", "moat"], "passages": [3] })
    );
    let out = run_in(&files, &["check", "a.json", "--format", "github"], "").out;
    assert!(out.contains("::error file=a.json,line=13,"), "{out}");
    let sarif = run_in(&files, &["check", "a.json", "--format", "sarif"], "").out;
    assert!(sarif.replace(' ', "").contains("\"startLine\":13"), "{sarif}");
}

#[test]
fn a_repair_leaves_the_rest_of_the_file_as_it_was() {
    for (name, before, after) in [
        (
            "a.json",
            "\u{feff}{\"rooms\": {\"a\":\"start\",\r\n \"b\": [\"exit\" , {\"count\":2,\"key\":\"k\"}]},\r\n\"passages\": [{\"from\":\"a\",\"to\":\"b\",\"is\":{\"door\":\"k\"}}]}",
            "\u{feff}{\"rooms\": {\"a\":[\"start\", {\"key\": \"k\", \"count\": 2}],\r\n \"b\": [\"exit\"]},\r\n\"passages\": [{\"from\":\"a\",\"to\":\"b\",\"is\":{\"door\":\"k\"}}]}",
        ),
        (
            "a.toml",
            "[rooms] # all\na='start'\nb='exit'\nc=[]\n[[passages]]\nfrom='a'\nto='b'\n[[passages]]\nfrom='a'\nto='c'\none_way=true # a drop\n",
            "[rooms] # all\na='start'\nb='exit'\nc=[]\n[[passages]]\nfrom='a'\nto='b'\n[[passages]]\nfrom='a'\nto='c'\none_way=false # a drop\n",
        ),
        (
            "a.dot",
            "digraph {\na [label=s] // here\nb [label=t]\na -> b\na -> c\n}\n",
            "digraph {\na [label=s] // here\nb [label=t]\na -> b\na -> c\n\"c\" -> \"a\" [label=\"\"]\n}\n",
        ),
        (
            "b.dot",
            "graph { a [label=s]; b [label=\"k, t\", shape=box]; a -- b [label=k] }",
            "graph { a [label=\"s,k\"]; b [label=\"t\", shape=box]; a -- b [label=k] }",
        ),
    ] {
        let files = folder(&[(name, before), ("words.toml", WORDS)]);
        let run = run_in(&files, &["fix", name, "--legend", "words.toml", "-o", name], "");
        assert_eq!(std::fs::read_to_string(files.path().join(name)).unwrap(), after, "{run:?}");
    }
}

#[test]
fn names_stay_text_in_every_picture() {
    let name = "</text><script>\"방\" \u{1b}[31m";
    let graph = json!({ "rooms": { name: ["start", { "key": name }], "b": "exit" },
                        "passages": [{ "from": name, "to": "b", "is": { "door": name } }] });
    let files = folder(&[("a.json", graph.to_string())]);
    for picture in ["a.svg", "a.html", "a.ansi"] {
        assert_eq!(run_in(&files, &["show", "a.json", "-o", picture], "").status, 0);
        let text = std::fs::read_to_string(files.path().join(picture)).unwrap();
        let is_markup = picture != "a.ansi" && text.contains("</text><script>");
        assert!(text.contains('방') && !is_markup && !text.contains("\u{1b}[31m"), "{picture}");
    }
}

#[test]
fn a_map_can_use_named_conditions_too() {
    let object =
        |x, class| format!("<object id='{x}' type='{class}' x='{x}' y='0' width='8' height='8'/>");
    let objects: String = [(0, "key"), (8, "start"), (16, "gate"), (24, "exit")]
        .map(|it| object(it.0, it.1))
        .concat();
    let map = format!(
        "<map orientation='orthogonal' width='4' height='1' tilewidth='8' tileheight='8'><objectgroup name='a'>{objects}</objectgroup></map>"
    );
    let tables = [
        ("key", "{ key = 'hook' }"),
        ("start", "'start'"),
        ("gate", "{ gate = 'can_climb' }"),
        ("exit", "'exit'"),
    ];
    let tables =
        tables.map(|(class, is)| format!("[[match]]\nclass = '{class}'\nis = {is}\n")).concat();
    let files =
        folder(&[("a.tmx", map), ("a.toml", format!("conditions.can_climb = 'hook'\n{tables}"))]);
    let run = run_in(&files, &["a.tmx", "--legend", "a.toml"], "");
    assert_eq!(run.out, "4\n", "{run:?}");
}

#[test]
fn a_legend_makes_a_kind_consumable_unless_the_graph_says() {
    let door = json!({ "door": "k" });
    let mut graph = json!({ "rooms": { "a": ["start", { "key": "k" }], "b": [], "c": "exit" },
        "passages": [{ "from": "a", "to": "b", "is": door }, { "from": "b", "to": "c", "is": door }] });
    let silent = graph.to_string();
    graph["keys"]["k"]["consumable"] = false.into();
    let files = folder(&[("a.json", &*silent), ("b.json", &graph.to_string()), ("w.toml", WORDS)]);
    assert_eq!(run_in(&files, &["a.json", "b.json", "--legend", "w.toml"], "").out, "-1\n2\n");
}
