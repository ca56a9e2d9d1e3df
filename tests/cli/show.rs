//! `keymaze show`. To accept changed pictures, run these with `SNAPSHOTS=overwrite` and look.

use std::fs;
use std::path::Path;

use snapbox::data::DataFormat;
use snapbox::{Assert, Data};

use crate::support::{ROOT, command, folder, run, run_in};

const CASTLE: &str = "examples/castle.txt";
const EVERY_RULE: [&str; 7] = [
    "examples/every-rule.txt",
    "--consumable",
    "a",
    "--breaks",
    "1",
    "--moves",
    "0:RRRRDDRRUURRUURRRRDDLL 1:RRRRRRRRUURR 0:DDRDDR",
];

/// What `show` writes to a file with this extension.
fn drawn(arguments: &[&str], extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("picture").with_extension(extension);
    let run = run(&[&["show", "-o", out.to_str().unwrap()], arguments].concat(), "");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "", ""));
    fs::read(out).unwrap()
}

fn assert_snapshot(arguments: &[&str], snapshot: &str) {
    let extension = snapshot.rsplit('.').next().unwrap();
    let format = if extension == "png" { DataFormat::Binary } else { DataFormat::Text };
    let expected = Data::read_from(&Path::new(ROOT).join(snapshot), Some(format)).raw();
    let actual = Data::binary(drawn(arguments, extension)).coerce_to(format);
    Assert::new().action_env("SNAPSHOTS").eq(actual, expected);
}

#[test]
fn the_pictures_in_the_docs_are_what_the_command_draws() {
    assert_snapshot(&[CASTLE], "docs/images/castle.png");
    assert_snapshot(&[CASTLE, "--layers"], "docs/images/castle-layers.svg");
    assert_snapshot(&EVERY_RULE, "docs/images/every-rule.svg");
    assert_snapshot(&["examples/manor.txt", "--chart"], "docs/images/chart.png");
    assert_snapshot(&["examples/rooms/keep.json", "--soft-lock"], "docs/images/rooms.png");
    let cellar = ["examples/levels/cellar.txt", "--consumable", "a", "--soft-lock"];
    assert_snapshot(&cellar, "docs/images/soft-lock.svg");
    let mine = ["examples/mine.txt", "--legend", "examples/mine.toml", "--soft-lock"];
    assert_snapshot(&mine, "docs/images/mine.png");
    let keep = ["examples/editors/keep.tmx", "--legend", "examples/editors/keep.toml"];
    assert_snapshot(&[&keep[..], &["--meanings"]].concat(), "docs/images/meanings.png");
}

#[test]
fn so_are_the_pictures_of_the_rules() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/rules.md")).unwrap();
    let commands: Vec<_> = page.lines().filter_map(|it| it.strip_prefix("$ keymaze ")).collect();
    for command in &commands {
        let arguments: Vec<_> = command.split(' ').collect();
        let name = Path::new(arguments[0]).file_stem().unwrap().display();
        assert!(page.contains(&format!("(images/rules/{name}.svg)")), "{name}");
        assert_snapshot(&arguments, &format!("docs/images/rules/{name}.svg"));
    }
    let pictures = fs::read_dir(Path::new(ROOT).join("docs/images/rules")).unwrap();
    assert_eq!(pictures.count(), commands.len());
}

#[test]
fn text_matches_its_snapshots() {
    assert_snapshot(&[CASTLE], "tests/cli/snapshots/castle.ansi");
    assert_snapshot(&[CASTLE, "--layers"], "tests/cli/snapshots/castle-layers.txt");
    assert_snapshot(&EVERY_RULE, "tests/cli/snapshots/every-rule.txt");
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let with = |variables: &[(&str, &str)]| {
        let mut command = command(ROOT, &["show", CASTLE]);
        command.env_remove("NO_COLOR").envs(variables.iter().copied()).output().unwrap().stdout
    };
    let plain = drawn(&[CASTLE], "txt");
    assert!(!plain.contains(&0x1b));
    assert_eq!(with(&[]), plain);
    assert_eq!(with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), plain);
    assert_eq!(with(&[("CLICOLOR_FORCE", "1")]), drawn(&[CASTLE], "ansi"));
}

#[test]
fn a_route_is_drawn_up_to_its_first_bad_move() {
    let shown = run(&["show", "--moves", "RRRR"], "#######\n#0..A1#\n#######\n");
    assert_eq!(shown.status, 0);
    assert!(shown.out.starts_with("Bad move after 2 steps\nMove 3 (R) enters a door"), "{shown:?}");
    assert!(shown.out.contains("██@───╴ A×★ ██"), "{}", shown.out);

    assert!(run(&["show", CASTLE, "--moves", "-"], "UU\n").out.contains("not met after 2 steps"));
    let misspelt = run(&["show", CASTLE, "--moves", "UUX"], "");
    assert!(misspelt.status == 2 && misspelt.err.contains("'X' is not a move"), "{misspelt:?}");
    assert_eq!(run(&["show", "--moves", "-"], "0.1").status, 2);
}

#[test]
fn a_soft_lock_is_drawn_with_what_is_still_in_reach() {
    let maze = "#########\n#.A0a.A1#\n#########\n";
    let shown = run(&["show", "--soft-lock", "--consumable", "a"], maze);
    assert!(shown.out.starts_with("Soft-lock: after 3 steps"), "{shown:?}");
    assert!(shown.out.contains("██· A×@═a · A!★ ██"), "{}", shown.out);
    assert!(run(&["show", "--soft-lock"], maze).out.contains("No soft-lock"));
}

#[test]
fn a_repair_is_drawn_before_and_after_in_every_format() {
    let cellar = ["examples/levels/cellar.txt", "--consumable", "a", "--fix"];
    assert_snapshot(&cellar, "docs/images/repair.svg");
    for extension in ["txt", "ansi", "svg", "html"] {
        let written = String::from_utf8(drawn(&cellar, extension)).unwrap();
        for words in ["Before the repair", "After the repair", "changed by the repair"] {
            assert!(written.contains(words), "{extension}: {words}");
        }
    }
    assert!(drawn(&cellar, "png").len() > drawn(&cellar[..3], "png").len());
    let moved = run(&["show", "--fix"], "0.A.a.1").out;
    assert_eq!(moved.matches('±').count(), 6, "{moved}");
    assert!(run(&["show", "--fix"], "0.1").out.contains("nothing to repair"));
    let cut = run(&["show", "--fix", "--max-memory", "1"], "0.A.a.1");
    assert!(cut.status == 3 && cut.out.contains("there is a repair is unknown"), "{cut:?}");
}

#[test]
fn a_repair_never_opens_the_gap_between_floors() {
    let stairs = folder(&[("top.txt", "0.#2"), ("low.txt", "1.2")]);
    let listed = run_in(&stairs, &["fix", "top.txt", "low.txt", "--join"], "").out;
    assert!(listed.contains("open the wall at cell [0, 2] of floor 0"), "{listed}");

    let apart = folder(&[("top.txt", "0.."), ("low.txt", "..1")]);
    let shown = run_in(&apart, &["show", "top.txt", "low.txt", "--join", "--fix"], "").out;
    assert!(shown.contains("No repair was found."), "{shown}");
}

#[test]
fn an_unknown_answer_is_drawn_as_unknown() {
    let shown = run(&["show", CASTLE, "--max-memory", "1"], "");
    assert_eq!(shown.status, 3);
    assert!(shown.out.contains("Shortest route unknown: the search reached its memory limit"));
    assert!(shown.err.contains("--max-memory"), "{shown:?}");
}

#[test]
fn a_loss_is_drawn_with_its_cause_or_else_as_unknown() {
    let sealed = keymaze::generate(keymaze::Family::Sealed, [1000, 1000], 6, 1).unwrap();
    let shown = run(&["show", "--timeout", "0.01"], sealed);
    let heading: Vec<_> = shown.out.lines().take_while(|line| !line.is_empty()).collect();
    match shown.status {
        0 => assert!(shown.out.contains("! cause"), "{heading:?}"),
        status => assert!(status == 3 && shown.err.contains("--timeout"), "{}", shown.err),
    }
    assert_eq!(heading.join(" ").contains("time limit"), shown.status == 3, "{heading:?}");
}

#[test]
fn names_stay_text() {
    let legend = r#"inherit = true
        [tiles]
        "k" = { key = "</script><i>\u001b[2J\u202e" }"#;
    let folder = folder(&[("a&b.txt", "0k1"), ("legend.toml", legend)]);
    for (out, name, kind) in [
        ("out.svg", "a&amp;b.txt", r"&lt;/script&gt;&lt;i&gt;\u{1b}[2J\u{202e}"),
        ("out.html", "a&amp;b.txt", r"&lt;/script&gt;&lt;i&gt;\u{1b}[2J\u{202e}"),
        ("out.txt", "a&b.txt", r"</script><i>\u{1b}[2J\u{202e}"),
    ] {
        let run = run_in(&folder, &["show", "a&b.txt", "--legend", "legend.toml", "-o", out], "");
        assert_eq!(run.status, 0, "{run:?}");
        let written = fs::read_to_string(folder.path().join(out)).unwrap();
        assert!(written.contains(name) && written.contains(kind), "{out}");
        assert!(!written.contains(['\x1b', '\u{202e}']), "{out}");
        assert_eq!(written.contains("</script><i>"), out == "out.txt");
    }
}

#[test]
fn an_unknown_extension_lists_the_known_ones() {
    for name in ["maze.jpg", "maze"] {
        let run = run(&["show", CASTLE, "-o", name], "");
        assert!(run.status == 2 && run.err.contains(".svg, .png, .html"), "{run:?}");
    }
}

#[test]
fn a_refusal_leaves_files_as_they_were() {
    let wide = format!("0{}1", ".".repeat(5000));
    let folder = folder(&[("maze.txt", "0.1"), ("wide.txt", &wide), ("old.svg", "old")]);
    for (maze, out, why) in [
        ("wide.txt", "old.svg", "too large to draw"),
        ("maze.txt", "./maze.txt", "would replace the maze"),
        ("maze.txt", "absent/new.svg", "cannot write"),
    ] {
        let run = run_in(&folder, &["show", maze, "-o", out], "");
        assert!(run.status == 2 && run.err.contains(why), "{run:?}");
    }
    assert_eq!(fs::read(folder.path().join("old.svg")).unwrap(), b"old");
    assert_eq!(fs::read(folder.path().join("maze.txt")).unwrap(), b"0.1");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    for old in ["old".to_owned(), "old".repeat(100_000)] {
        let folder = folder(&[("maze.txt", "0.1"), ("old.html", &old), ("linked.html", &old)]);
        fs::hard_link(folder.path().join("linked.html"), folder.path().join("twin.html")).unwrap();
        for name in ["old.html", "linked.html", "new.html"] {
            let script = r#"ulimit -f 2; exec "$0" show maze.txt -o "$1""#;
            let mut shell = std::process::Command::new("sh");
            shell.env("LC_ALL", "C");
            shell.current_dir(&folder).args(["-c", script, env!("CARGO_BIN_EXE_keymaze"), name]);
            let output = shell.output().unwrap();
            assert_eq!(output.status.code(), Some(2));
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(message.contains(&format!("cannot write {name}")));
        }
        for name in ["old.html", "linked.html"] {
            assert!(fs::read_to_string(folder.path().join(name)).unwrap() == old, "{name}");
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_written_where_the_shell_would_write_it() {
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    let long = "old".repeat(100_000);
    let folder = folder(&[("maze.txt", "0.1"), ("in/old.svg", &long), ("theirs.svg", "old")]);
    let path = |name: &str| folder.path().join(name);
    let show = |out| run_in(&folder, &["show", "maze.txt", "-o", out], "").status;
    assert_eq!(show("plain.svg"), 0);
    let is_drawn = |name| fs::read(path(name)).unwrap() == fs::read(path("plain.svg")).unwrap();

    symlink("in/link", path("dangling.svg")).unwrap();
    symlink("new.svg", path("in/link")).unwrap();
    assert!(
        show("dangling.svg") == 0 && path("dangling.svg").is_symlink() && is_drawn("in/new.svg")
    );
    symlink("loop.svg", path("loop.svg")).unwrap();
    assert!(show("loop.svg") == 2 && path("loop.svg").is_symlink());

    fs::hard_link(path("in/old.svg"), path("twin.svg")).unwrap();
    assert!(show("twin.svg") == 0 && is_drawn("in/old.svg"));
    fs::hard_link(path("maze.txt"), path("same.txt")).unwrap();
    assert_eq!((show("same.txt"), fs::read(path("maze.txt")).unwrap()), (2, b"0.1".to_vec()));

    if chown(path("theirs.svg"), Some(1234), Some(1234)).is_err() {
        return eprintln!("skipped another user's file: only root can make one");
    }
    assert!(show("theirs.svg") == 0 && is_drawn("theirs.svg"));
    let about = fs::metadata(path("theirs.svg")).unwrap();
    assert_eq!((about.uid(), about.gid()), (1234, 1234));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder(&[("maze.txt", "0.1"), ("real.svg", "old")]);
    let real = folder.path().join("real.svg");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path().join("link.svg")).unwrap();
    assert_eq!(run_in(&folder, &["show", "maze.txt", "-o", "link.svg"], "").status, 0);
    assert!(fs::read(&real).unwrap().starts_with(b"<svg"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
