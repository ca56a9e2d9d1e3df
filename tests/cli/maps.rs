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

#[test]
fn every_verb_refuses_a_draft_until_it_is_answered() {
    let folder = examples();
    let draft = run_in(&folder, &words("legend keep.tmx"), "").out;
    fs::write(folder.path().join("game.toml"), draft).unwrap();
    let run = |verb: &str| run_in(&folder, &words(&format!("{verb} --legend game.toml")), "");
    for verb in ["check", "solve", "show", "fix", "legend"].map(|verb| format!("{verb} keep.tmx")) {
        let run = run(&verb);
        assert!(
            run.status == 2 && run.err.contains("  ^") && run.err.contains("or false"),
            "{run:?}"
        );
    }
    assert_eq!(run("verify keep.tmx R").status, 2);
    edit(&folder, "game.toml", "\"?\"", "true");
    assert!(run("check keep.tmx").out.contains("soft-lock"));
    assert_eq!(run("legend keep.tmx").out, "");
    edit(&folder, "keep.tmx", "\"Exit\"", "\"Ladder\"");
    let missing = run("legend keep.tmx").out;
    assert!(missing.contains("\"Ladder\"") && !missing.contains("Door"), "{missing}");
}

#[test]
fn check_tries_each_start() {
    let folder = examples();
    edit(&folder, "keep.toml", "true", "false\n[starts]\nkeep = [5, 3]");
    let run =
        |line: &str| run_in(&folder, &words(&format!("{line} keep.tmx --legend keep.toml")), "");
    let reports = run("check --json").json();
    let reports = reports.iter().map(|report| json!([report["start"], report["steps"]]));
    assert_eq!(Value::from_iter(reports), json!([[[1, 6], 41], [[5, 3], 2]]));
    assert!(run("solve").err.contains("--start, as 1,6 or 5,3"));
    assert_eq!(run("solve --start 5,3").out, "2\n");

    // One start that cannot win fails the level, and a slip is not hidden by there being two.
    edit(&folder, "keep.toml", "[5, 3]", "[1, 1]");
    let check = run("check");
    assert!(check.status == 1 && check.out.contains("keep.tmx from 1,1: unsolvable"), "{check:?}");
    edit(&folder, "keep.toml", "keys.iron", "keys.Iron");
    assert!(run("check").err.contains("did you mean \"iron\"?"));
}

#[test]
fn a_folder_has_a_world_in_place_of_its_maps_and_classes_from_above() {
    let folder = examples();
    let keep = fs::read_to_string(folder.path().join("keep.tmx")).unwrap();
    let project = json!({"propertyTypes": [{"type": "class", "name": "Key", "useAs": ["object"],
        "members": [{"name": "metal", "type": "string", "value": "gold"}]}]});
    let files = crate::support::folder(&[
        ("game.tiled-project", project.to_string()),
        ("maps/all.world", json!({"maps": [{"fileName": "keep.tmx"}]}).to_string()),
        ("maps/keep.tmx", keep.replace("<property name=\"metal\" value=\"gold\"/>", "")),
        ("maps/stone.tsx", "<tileset/>".to_owned()),
    ]);
    let legend = folder.path().join("keep.toml");
    let check = ["check", ".", "--json", "--legend", legend.to_str().unwrap()];
    let [report] = &run_in(files.path().join("maps"), &check, "").json()[..] else { panic!() };
    assert!(report["file"].as_str().unwrap().ends_with("all.world") && report["steps"] == 41);
}

#[test]
fn meanings_are_drawn_over_the_maps_own_tiles() {
    let folder = examples();
    let show = |name: &str| {
        let line = format!("show keep.tmx --legend keep.toml --meanings -o {name}");
        assert_eq!(run_in(&folder, &words(&line), "").status, 0);
        fs::read(folder.path().join(name)).unwrap()
    };
    fs::remove_file(folder.path().join("stone.png")).unwrap();
    assert!(String::from_utf8(show("bare.txt")).unwrap().contains("\"stone.png\" is left out"));

    // Two green tiles of floor, and two blue ones of wall.
    let colour = |x: usize| if x % 64 < 32 { [0, 255, 0] } else { [0, 0, 255] };
    let mut encoder =
        png::Encoder::new(fs::File::create(folder.path().join("stone.png")).unwrap(), 64, 16);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = Vec::from_iter((0..64 * 16).flat_map(colour));
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let mut picture = png::Decoder::new(std::io::Cursor::new(show("map.png"))).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let count = |is: fn(&[u8]) -> bool| pixels.chunks(3).filter(|pixel| is(pixel)).count();
    let floor = count(|rgb| rgb[1] == 255 && rgb[0] < 128 && rgb[2] < 128);
    let reddened_walls = count(|rgb| rgb[0] > 64 && rgb[1] < 16 && rgb[2] > 128);
    assert!(floor > 10_000 && reddened_walls > floor, "{floor} {reddened_walls}");
    assert!(String::from_utf8(show("map.svg")).unwrap().contains("data:image/png;base64,"));
}
