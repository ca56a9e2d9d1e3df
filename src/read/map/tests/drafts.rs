//! A draft asks what its maps do not settle, and reads them once that is answered.

use super::{at, objects, open, read, rows, tmx};
use crate::{Legend, Limits, fewest_steps};

fn draft(name: &str, text: &str) -> String {
    Legend::draft(&open(&[(name, text)]).unwrap()).unwrap()
}

/// The draft with the first choice for each question.
fn answered(draft: &str) -> String {
    let answer = |line: &str| {
        let Some((code, comment)) = line.split_once("  # ") else { return format!("{line}\n") };
        let choices = comment.split_once(": ").map_or("true", |parts| parts.1);
        let first = choices.split(" or ").next().unwrap();
        code.replace("= \"?\"", &format!("= {first}")) + "\n"
    };
    draft.lines().map(answer).collect()
}

fn line<'d>(draft: &'d str, words: &str) -> &'d str {
    draft.lines().find(|line| line.contains(words)).unwrap_or_else(|| panic!("{words}\n{draft}"))
}

fn layer(name: &str, ids: &str) -> String {
    let width = ids.split(',').count();
    format!(
        "<layer name='{name}' width='{width}' height='1'><data encoding='csv'>{ids}</data></layer>"
    )
}

#[test]
fn a_piece_with_a_word_or_a_property_too_many_is_asked_about() {
    for (class, properties, first_choice) in [
        ("Door", &["needsKey:bool=true"][..], "{ door = \"key\" }"),
        ("Door", &["color=red", "oneWay:bool=true"], "{ door = \"$color\" }"),
        ("Door", &["color=", "size=1"], "{ door = \"key\" }"),
        ("Door", &[], "{ door = \"key\" }"),
        ("LockedExit", &[], "{ door = \"key\", exit = true }"),
        ("Exit", &["besoin=or"], "\"exit\""),
        ("EnemySpawn", &[], "{ unmodelled = \"enemy\" }"),
        ("FakeWall", &[], "\"wall\""),
        ("Porte", &[], "\"ignore\""),
    ] {
        let lock = [at(1, "Key", &["color=red"]), at(2, "RedDoor", &["color=red"])].concat();
        let legend = draft("m.tmx", &objects([1, 4], &(lock + &at(3, class, properties))));
        let line = line(&legend, &format!("class = {class:?}"));
        assert!(line.contains(&format!("is = \"?\" }},  # 1×: {first_choice} or ")), "{line}");
    }
}

#[test]
fn whether_a_kind_is_spent_is_always_asked() {
    let text = include_str!("../../../../examples/editors/keep.tmx");
    let files =
        [("keep.tmx", text), ("stone.tsx", include_str!("../../../../examples/editors/stone.tsx"))];
    let legend = Legend::draft(&open(&files).unwrap()).unwrap();
    let error = legend.parse::<Legend>().unwrap_err();
    assert_eq!(error.message(), "the legend has an open question, one of 2");
    assert!(error.help().unwrap().contains("true if a door uses up"), "{error}");
    let place = error.place().unwrap();
    assert!(legend.lines().nth(place.line - 1).unwrap()[place.column - 1..].starts_with("\"?\""));
    let reading = read(&answered(&legend), &files).unwrap();
    assert_eq!(crate::check(reading.level(), &Limits::new()).verdict, crate::Verdict::SoftLock);
}

#[test]
fn keys_and_doors_are_told_apart_without_a_class() {
    let unnamed = |column, properties: &[&str]| at(column, "", properties);
    let named =
        |column, name: &str| at(column, "", &[]).replace("type=''", &format!("name='{name}'"));
    let by_property = [
        unnamed(1, &["type=key", "color=a"]),
        unnamed(2, &["type=key", "color=b"]),
        unnamed(3, &["type=door", "needs key=b"]),
        named(4, "lamp"),
        named(5, "LevelExit"),
    ];
    let by_name =
        ["key_a", "keyB", "B door", "a_doors"].iter().zip(1..).map(|(name, at)| named(at, name));
    for (pieces, expected) in [(by_property.concat(), "0abB.1"), (by_name.collect(), "0abBA.")] {
        let map = objects([1, 6], &pieces);
        let legend = answered(&draft("m.tmx", &map));
        assert_eq!(rows(&read(&legend, &[("m.tmx", &map)]).unwrap()), expected, "{legend}");
    }
}

#[test]
fn the_example_project_is_won_under_the_first_choices() {
    let project = include_str!("../../../../examples/editors/abbey.ldtk");
    let reading = read(&answered(&draft("p.ldtk", project)), &[("p.ldtk", project)]).unwrap();
    assert_eq!(fewest_steps(reading.level(), &Limits::new()).solved(), Some(51));
}

#[test]
fn tiles_go_by_tileset_and_id_so_that_a_draft_serves_other_maps() {
    let map = |first: usize| {
        let shape = "<tile id='2'><objectgroup><object/></objectgroup></tile>";
        let ids = format!("{first},{},{}", first + 1, first + 2);
        let body = format!("<tileset firstgid='{first}' name='t'>{shape}</tileset>")
            + &layer("Ground", &ids);
        objects([1, 3], "").replacen('\n', &body, 1)
    };
    let legend = draft("m.tmx", &map(1));
    assert!(line(&legend, "collides = true").contains("\"?\" },  # 1×: \"wall\""));
    assert!(line(&legend, "tileset = \"t\", tile = [0, 1]").contains("is = \"floor\""));
    assert_eq!(rows(&read(&answered(&legend), &[("m.tmx", &map(50))]).unwrap()), "0.#");
}

#[test]
fn ground_is_asked_about_where_nothing_else_is_a_wall() {
    let legend = draft("m.tmx", &tmx([1, 3], &layer("Ground", "1,2,0")));
    assert!(line(&legend, "Ground").contains("\"?\"") && line(&legend, "empty").contains("\"?\""));
}

#[test]
fn only_what_a_legend_lacks_is_drafted_again() {
    let pieces = [at(1, "Key", &["color=red"]), at(2, "Door", &["color=red"])].concat();
    let map = |more: &str| open(&[("m.tmx", &objects([1, 5], &(pieces.clone() + more)))]).unwrap();
    let legend: Legend = answered(&Legend::draft(&map("")).unwrap()).parse().unwrap();
    assert_eq!(legend.draft_missing(&map("")).unwrap(), "");
    let missing =
        legend.draft_missing(&map(&(at(3, "Bat", &[]) + &at(4, "Door", &["color=tin"])))).unwrap();
    assert!(missing.contains("\"Bat\"") && missing.contains("[keys.tin]"), "{missing}");
    assert!(!missing.contains("Door") && !missing.contains("red"), "{missing}");
}

#[test]
fn the_users_text_stays_text() {
    let odd = "\"]&#10;x = 1 \\ $y \u{9b}\u{202e}";
    let map = objects([1, 2], &at(1, odd, &[&format!("note={odd}")]));
    let legend = draft("m.tmx", &map);
    assert!(!legend.contains(['\u{9b}', '\u{202e}']));
    assert_eq!(rows(&read(&answered(&legend), &[("m.tmx", &map)]).unwrap()), "0.");
}

#[test]
fn a_text_gets_a_line_for_each_symbol() {
    for (text, expected) in [
        ("wwwwwww\nwP k KE\nwwwwwww\n", "#######/#0.k.K1/#######"),
        ("3 4\n####\n#@.E\n####\n", "####/#0.1/####"),
    ] {
        let legend = draft("m.txt", text);
        assert!(
            line(&legend, "\"E\" =").contains("\"?\"") && legend.contains("consumable = \"?\"")
        );
        assert_eq!(
            rows(&read(&answered(&legend), &[("m.txt", text)]).unwrap()),
            expected,
            "{legend}"
        );
    }
    let legend = answered(&draft("m.csv", "12,12,12\n12,-1,12\n12,12,12\n"));
    assert!(
        legend.contains("\"12\" = \"wall\"") && legend.contains("\"-1\" = \"floor\""),
        "{legend}"
    );
}
