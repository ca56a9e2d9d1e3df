//! Side views through the command: what the oracle does not state, and what is refused.

use crate::support::{Run, folder, run_in};

const TILES: &str = "[tiles]\nH = 'ladder'\n'^' = 'deadly'\n'!' = ['solid', { key = 'a' }]\n";

fn with(settings: &str, level: &str, arguments: &[&str]) -> Run {
    let folder = folder(&[("l.toml", format!("inherit = true\n{settings}\n{TILES}"))]);
    run_in(&folder, &[arguments, &["--legend", "l.toml"]].concat(), level)
}

#[test]
fn a_tall_walker_needs_room_and_takes_what_its_head_meets() {
    let settings = "gravity = true\nbottom = 'wall'\nheight = 2\njumps = [{ up = 1, across = 1 }]";
    for (level, steps) in [
        ("...\n0.1", "2"),
        (".#.\n0.1", "-1"),
        (".^.\n0.1", "-1"),
        (".A.\n0.1", "-1"),
        (".aA.\n0.A1", "3"),
        ("...\n...\n0#1", "4"),
        (".#.\n...\n0#1", "-1"),
        ("!##\n.A.\n0A1", "3"),
    ] {
        assert_eq!(with(settings, level, &["solve"]).out.trim(), steps, "{level}");
    }
}

#[test]
fn tricks_win_only_where_they_are_expected() {
    let settings =
        "gravity = true\nbottom = 'wall'\njumps = [{ up = 1, across = 1, trick = true }]";
    for (tricks, steps) in [("possible", "-1"), ("expected", "3"), ("none", "-1")] {
        let run = with(settings, "..1\n0##", &["solve", "--tricks", tricks]);
        assert_eq!(run.out.trim(), steps, "{tricks}");
    }
    let report = with(settings, "..1\n0##", &["check"]).out;
    assert!(report.contains("a trick would mend it"), "{report}");
    let replay = &with(settings, "..1\n0##", &["verify", "-", "URR", "--json"]).json()[0];
    assert_eq!((&replay["verdict"], &replay["tricks"]), (&"ok".into(), &[0, 1].into()));
}

#[test]
fn what_gravity_does_not_define_is_refused_by_name() {
    let physics =
        "gravity = true\nphysics = { cell = 8, gravity = 900, run = 90, width = 6, height = 6 }";
    for (settings, level, option, words) in [
        ("", "01", "--route", "\"ladder\" is for side views"),
        ("drift = false", "01", "--route", "`drift` is for side views"),
        (
            "gravity = true\ndefault = 'ice'",
            "01",
            "--route",
            "\"ice\" is not defined under gravity",
        ),
        ("gravity = true", "01", "--breaks=1", "breaks are not defined"),
        ("gravity = true", "@@1", "--route", "several walkers are not defined"),
        ("gravity = true\njumps = [{ up = 1 }]", "01", "--route", "does not say how far"),
        ("gravity = true\njumps = [{ up = 999, across = 1 }]", "01", "--route", "from 0 to 255"),
        (
            "gravity = true\njumps = [{ up = 1, across = 1, needs = 'boots' }]",
            "01",
            "--route",
            "\"boots\"",
        ),
        (physics, "01", "--route", "needs a jump with a `speed`"),
        (&format!("{physics}\njumps = [{{ speed = 9000 }}]"), "01", "--route", "past the limit"),
    ] {
        let run = with(settings, level, &["solve", option]);
        assert!(run.status == 2 && run.err.contains(words), "{settings}: {run:?}");
    }
}

#[test]
fn a_draft_asks_of_a_side_view_and_not_of_a_floor_plan() {
    let asks = |level| {
        run_in(crate::support::ROOT, &["legend", level], "").out.contains("gravity = \"?\"")
    };
    assert_eq!(["examples/mine.txt", "examples/dungeon.txt"].map(asks), [true, false]);
}

#[test]
fn a_fall_out_of_a_joined_floor_is_deadly() {
    let legend = "inherit = true\ngravity = true";
    let folder = folder(&[("l.toml", legend), ("top.txt", "..0.1\n#.###"), ("low.txt", ".....")]);
    let run = run_in(
        &folder,
        &["check", "top.txt", "low.txt", "--join", "--legend", "l.toml", "--json"],
        "",
    );
    assert_eq!(run.json()[0]["verdict"], "ok", "{run:?}");
}

#[test]
fn a_pit_is_mended_by_a_ladder_or_a_platform() {
    let settings = "gravity = true\njumps = [{ up = 1, across = 2 }]\ntiles.'-' = 'platform'";
    for (edit, mended) in
        [("add-ladder", "0..1\n#H##\n#H##\n####"), ("add-platform", "0..1\n#-##\n#.##\n####")]
    {
        let legend = format!("inherit = true\n{settings}\ntiles.H = 'ladder'");
        let folder = folder(&[("l.toml", legend)]);
        let arguments = ["fix", "--legend", "l.toml", "--edits", edit, "-o", "-"];
        assert_eq!(run_in(&folder, &arguments, "0..1\n#.##\n#.##\n####").out, mended);
    }
}
