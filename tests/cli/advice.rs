//! `keymaze shuffle`, `show --chart`, and what `check` can be asked besides.

use serde_json::json;

use crate::support::{folder, run, run_in};

const KEEP: &str = r#"{"rooms": {"hall": ["start", "spot"], "vault": {"key": "ho\"ok"}, "pit": [], "attic": [], "boss": "exit"},
"passages": [{"from": "hall", "to": "vault", "is": {"door": "ho\"ok"}}, {"from": "vault", "to": "boss", "steps": 4}]}"#;

#[test]
fn the_status_tells_a_deal_from_none_and_from_a_limit() {
    let many = "0lLmMnNoOpPqQrRsStT1";
    for (level, options, status, word) in [
        ("0bAaB1", &[][..], 0, "dealt"),
        ("0Aa1", &[], 1, "impossible"),
        (many, &["--timeout", "0.000001"], 3, "unknown"),
        ("0?1", &[], 2, "error"),
    ] {
        let run = run(&[&["shuffle", "--json"], options].concat(), level);
        assert_eq!((run.status, &run.json()[0]["status"]), (status, &json!(word)), "{run:?}");
    }
    assert_eq!(run(&["shuffle"], "Title\n1 6\n0,b,A,a,B,1\n").out, "Title\n1 6\n0,a,A,b,B,1\n");
}

#[test]
fn a_graph_is_dealt_in_its_own_format_and_a_fixed_kind_stays() {
    let fixed = KEEP.replacen('{', r#"{"keys": {"ho\"ok": {"fixed": true}}, "#, 1);
    let files = folder(&[("keep.json", KEEP), ("fixed.json", &fixed)]);
    assert_eq!(run_in(&files, &["shuffle", "keep.json", "-o", "keep.json"], "").status, 0);
    let dealt = std::fs::read_to_string(files.path().join("keep.json")).unwrap();
    assert!(
        dealt.contains(r#""hall": ["start", "spot", {"key": "ho\"ok"}], "vault": [],"#),
        "{dealt}"
    );
    assert_eq!(run_in(&files, &["shuffle", "fixed.json", "-o", "out.json"], "").status, 1);
    assert!(!files.path().join("out.json").exists());

    let asked = ["check", "keep.json", "--json", "--measure", "--at", "boss", "--within", "4"];
    let run = run_in(&files, &asked, "");
    let report = &run.json()[0];
    assert_eq!(
        json!([run.status, report["measures"], report["least_held"], report["wins_within"]]),
        json!([1, {"unreachable": 2, "steps_back": 0, "spare_keys": 0, "traps": 0}, [["ho\"ok"]], false])
    );
    let slip = run_in(&files, &["check", "keep.json", "--at", "bos"], "");
    assert!(slip.status == 2 && slip.err.contains("\"boss\""), "{slip:?}");
}

#[test]
fn every_trap_is_listed_and_a_row_of_ledges_is_one() {
    let level = "A.0aA1\n#↓↓###\n#..###\n";
    let report = &run(&["check", "--json", "--all-traps", "--consumable", "a"], level).json()[0];
    assert_eq!(report["traps"], json!([{"steps": 1, "moves": "D"}, {"steps": 4, "moves": "RLLL"}]));
    let text = run(&["check", "--all-traps", "--consumable", "a"], level).out;
    assert!(text.contains("losing route: D\n") && text.contains("losing route: RLLL\n"), "{text}");
}

#[test]
fn a_figure_past_a_limit_is_null() {
    let hall = format!("0{}Z1\n{}##\n", "abcdefghijklmnopqrstuvwxyz", ".".repeat(27));
    let report = &run(&["check", "--json", "--at", "0,28", "--max-memory", "2M"], hall).json()[0];
    assert_eq!(
        json!([report["verdict"], report["least_held"], report["limit"]]),
        json!(["ok", null, "memory"])
    );
}

#[test]
fn a_chart_keeps_names_as_text() {
    let files = folder(&[("keep.json", KEEP)]);
    assert_eq!(run_in(&files, &["show", "keep.json", "--chart", "-o", "keys.dot"], "").status, 0);
    let chart = std::fs::read_to_string(files.path().join("keys.dot")).unwrap();
    assert!(chart.contains(r#"[label="key ho\"ok", color=gray"#), "{chart}");
    assert_eq!(run_in(&files, &["show", "keep.json", "-o", "route.dot"], "").status, 2);
}

#[test]
fn a_kind_that_is_an_objects_id_goes_by_its_name() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><objectgroup name="Things">
        <object id="1" type="Player" x="0" y="0" width="8" height="8"/>
        <object id="27" name="pantry" type="Door" x="8" y="0" width="8" height="8"/>
        <object id="3" type="Exit" x="16" y="0" width="8" height="8"/></objectgroup></map>"#;
    let legend = "empty = 'floor'\nmatch = [{ class = 'Player', is = 'start' }, { class = 'Exit', is = 'exit' },\n\
        { class = 'Door', is = { door = '$id' } }]";
    let files = folder(&[("map.tmx", map), ("game.toml", legend)]);
    for verb in ["check", "fix"] {
        let run = run_in(&files, &[verb, "map.tmx", "--legend", "game.toml"], "");
        assert!(run.out.contains(" \"pantry\"") && !run.out.contains("27"), "{run:?}");
    }
}
