//! Editors' maps through the command.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{ROOT, command, run_in};

/// A folder with a copy of the examples.
fn examples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(Path::new(ROOT).join("examples/editors")).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn edit(folder: &TempDir, file: &str, from: &str, to: &str) {
    let path = folder.path().join(file);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_finding_and_an_error_name_their_object() {
    let (folder, check) = (examples(), words("check keep.tmx --legend keep.toml --json"));
    let door = json!({"file": "keep.tmx", "line": 27, "floor": null, "level": null,
        "layer": "Things", "name": "pantry", "id": "1", "cell": [1, 3]});
    assert_eq!(run_in(&folder, &check, "").json()[0]["findings"][0]["origins"][0], door);
    edit(&folder, "keep.toml", "$lock", "$lok");
    let run = run_in(&folder, &check, "");
    assert_eq!((run.status, &run.json()[0]["error"]["origin"]), (2, &door));
    assert!(run.err.contains("1 | #.....S....k#"), "{}", run.err);
}

#[test]
fn the_levels_of_a_project_are_apart_unless_joined() {
    let folder = examples();
    let run = |line: &str| run_in(&folder, &words(&format!("{line} --legend abbey.toml")), "");
    let apart = run("solve abbey.ldtk --json").json();
    let names = apart.iter().map(|line| json!([line["index"], line["level"], line["status"]]));
    assert_eq!(Value::from_iter(names), json!([[0, "Hall", "unsolvable"], [1, "Crypt", "error"]]));
    assert_eq!(run("solve abbey.ldtk --join").out, "51\n");
    assert_eq!(run("solve abbey.ldtk --level Crypt --start 3,0 --hold Red").out, "8\n");
    assert_eq!(run("show abbey.ldtk --level 0").status, 0);
    assert!(run("show abbey.ldtk").err.contains("--level"));
    assert!(run("solve abbey.ldtk --level Attic").err.contains("\"Hall\", \"Crypt\""));
}

#[test]
fn a_lone_text_is_the_same_when_joined() {
    let [apart, joined] =
        ["check", "check --join"].map(|line| run_in(ROOT, &words(line), "A title\n0.A.a.1"));
    assert_eq!((apart.out, apart.err), (joined.out, joined.err));
}

#[test]
fn a_folder_yields_maps_only_under_a_legend_for_them() {
    let folder = examples();
    fs::remove_file(folder.path().join("abbey.ldtk")).unwrap();
    for (name, text) in [
        ("text.txt", "0.1"),
        ("set.json", r#"{"type": "tileset"}"#),
        ("bad.json", r#"{"type": "map"}"#),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let summary = |line| run_in(&folder, &words(line), "").err.lines().last().unwrap().to_owned();
    assert_eq!(summary("check ."), "1 level: 1 ok; 7 skipped");
    assert_eq!(
        summary("check . --legend keep.toml"),
        "2 levels: 1 soft-lock, 1 not read; 6 skipped"
    );
}

#[test]
fn annotations_keep_the_users_text_inert() {
    let folder = examples();
    edit(&folder, "keep.tmx", "pantry", "%0A&#10;::stop:: ##[x] [a](b) {0}");
    fs::rename(folder.path().join("keep.tmx"), folder.path().join("a, b%.tmx")).unwrap();
    let run = |format| {
        run_in(
            &folder,
            &["check", "a, b%.tmx", "gone.tmx", "--legend", "keep.toml", "--format", format],
            "",
        )
    };
    let github = run("github");
    let commands: Vec<_> =
        github.out.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_eq!((github.status, commands.len()), (2, 2), "{}", github.out);
    assert!(
        commands[0].starts_with("::error file=a%2C b%25.tmx,line=27,col=3,title=soft-lock::move ")
    );
    assert!(
        commands[0].contains("%250A\\n::stop")
            && !(github.out.clone() + &github.err).contains("##[")
    );
    assert!(commands[1].starts_with("::error file=gone.tmx,title=bad-input::cannot read"));

    let log = run("sarif").json().remove(0);
    let [finding, error] = &log["runs"][0]["results"].as_array().unwrap()[..] else {
        panic!("{log}")
    };
    let location = json!({"artifactLocation": {"uri": "a%2C%20b%25.tmx"}, "region": {"startLine": 27, "startColumn": 3, "endLine": 27, "endColumn": 4}});
    assert_eq!(finding["locations"][0]["physicalLocation"], location);
    assert!(finding["message"]["text"].as_str().unwrap().contains(r"\[a\](b) {{0}}"));
    assert_eq!([&finding["ruleId"], &error["ruleId"]], ["soft-lock", "bad-input"]);
}

#[test]
fn a_watch_checks_again_when_any_file_is_saved() {
    let folder = examples();
    let mut child = command(&folder, &words("check keep.tmx --legend keep.toml --json --watch"))
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (send, verdicts) = std::sync::mpsc::channel();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| send.send(line)));
    let next = || {
        let line = verdicts.recv_timeout(std::time::Duration::from_secs(60)).unwrap_or_default();
        serde_json::from_str::<Value>(&line).unwrap_or_default()["verdict"].clone()
    };
    let mut seen = vec![next()];
    for (file, from, to) in [
        ("keep.toml", "true", "false"),
        ("stone.tsx", "</tileset>", "</broken>"),
        ("stone.tsx", "</broken>", "</tileset>"),
        ("keep.tmx", "\"metal\" value=\"gold\"", "\"metal\" value=\"tin\""),
    ] {
        edit(&folder, file, from, to);
        seen.push(next());
    }
    child.kill().and(child.wait()).unwrap();
    assert_eq!(seen, ["soft-lock", "ok", "error", "ok", "unsolvable"]);
}
