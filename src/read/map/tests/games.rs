//! A whole game as one level: worlds, doors between maps, and starts.

use serde_json::{Value, json};

use super::{assert_refuses, at, drawn, legend, objects, open, read, rows, steps, tmx};
use crate::{Legend, Limits, Reader, fewest_steps};

/// A map with no start of its own.
fn room(size: [usize; 2], objects: &str) -> String {
    tmx(size, &format!("<objectgroup>{objects}</objectgroup>"))
}

fn world(maps: &[(&str, i32, i32)]) -> String {
    let map = |(name, x, y): &(_, _, _)| json!({"fileName": name, "x": x, "y": y});
    json!({"type": "world", "maps": Value::from_iter(maps.iter().map(map))}).to_string()
}

#[test]
fn the_maps_of_a_world_are_one_level() {
    let (a, b) = (objects([1, 2], ""), room([1, 2], &at(1, "Exit", &[])));
    let read = |world: &str| {
        read(&legend(""), &[("w/g.world", world), ("w/0_0.tmx", &a), ("w/1_0.tmx", &b)])
    };
    let pattern = json!({"patterns": [{"regexp": r"(\d+)_(\d+)\.tmx", "multiplierX": 32}]});
    for (world, expected) in [
        (world(&[("0_0.tmx", -32, 0), ("1_0.tmx", 0, 0)]), "0..1"),
        (world(&[("0_0.tmx", 0, 0), ("../w/1_0.tmx", 16, 16)]), "0.#/#.1"),
        (world(&[("0_0.tmx", 0, 0), ("1_0.tmx", 48, 0)]), "0.#.1"),
        (pattern.to_string(), "0..1"),
    ] {
        assert_eq!(rows(&read(&world).unwrap()), expected, "{world}");
    }
    let origin = read(&pattern.to_string()).unwrap().origin([0, 3]).unwrap();
    assert_eq!((&*origin.file, origin.cell), ("w/1_0.tmx", Some([0, 1])));
    assert_eq!(
        open(&[("w/g.world", &pattern.to_string()), ("w/0_0.tmx", &a), ("w/1_0.tmx", &b)])
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn an_infinite_map_of_a_world_is_as_large_as_its_tiles() {
    let chunk = "<layer><data encoding='csv'><chunk x='-4' y='0' width='4' height='1'>0,0,1,1</chunk></data></layer>";
    let endless = tmx([9, 9], chunk).replace("<map ", "<map infinite='1' ");
    let world = world(&[("a.tmx", 0, 0), ("b.tmx", 64, 0)]);
    let files = [("g.world", &*world), ("a.tmx", &objects([1, 2], "")), ("b.tmx", &endless)];
    assert_eq!(rows(&read(&legend("{ is = 'exit' }"), &files).unwrap()), "0.11");
}

#[test]
fn bad_worlds_are_refused_with_their_cause() {
    let a = objects([1, 2], "");
    let coarse = a.replace("tilewidth='16'", "tilewidth='32'");
    for (world, words) in [
        (world(&[]), "no maps"),
        (world(&[("gone.tmx", 0, 0)]), "cannot read the map \"gone.tmx\""),
        (world(&[("g.world", 0, 0)]), "is not a map"),
        (world(&[("a.tmx", 0, 0), ("b.tmx", 64, 0)]), "differ in size"),
        (world(&[("a.tmx", 0, 0), ("c.tmx", 16, 0)]), "overlaps"),
        (json!({"patterns": [{"regexp": "(a"}]}).to_string(), "`regexp`"),
    ] {
        let files =
            [("g.world", &*world), ("a.tmx", &a), ("b.tmx", &coarse), ("c.tmx", &room([1, 2], ""))];
        assert_refuses(&legend(""), &files, words);
    }
}

#[test]
fn a_door_leads_to_a_named_place_in_another_map() {
    let door = |column, name: &str, to: &[&str]| {
        at(column, "Door", to).replace("<object ", &format!("<object name='{name}' "))
    };
    let house = objects([1, 4], &door(3, "out", &["map=yard", "place=in", "side=LEFT"]));
    let yard = room(
        [1, 4],
        &(door(0, "in", &["map=house", "place=out", "side=right"]) + &at(3, "Exit", &[])),
    );
    let maps =
        [open(&[("maps/house.tmx", &house)]).unwrap(), open(&[("yard.tmx", &yard)]).unwrap()];
    let steps = |offset: &str| {
        let is = "[{ teleport = '$map/$place' }, { landing = '${self.map}/${self.name}' }]";
        let reader =
            Reader::new().legend(legend(&format!("{{ is = {is}, offset = {offset} }}")).parse()?);
        Ok::<_, crate::Error>(
            fewest_steps(reader.read_maps(&maps.concat())?.level(), &Limits::new()).solved(),
        )
    };
    assert_eq!([steps("[0, 0]"), steps("'$side'")], [Ok(Some(6)), Ok(Some(5))]);
    for (offset, words) in [
        ("'up'", "this landing lies outside the map"),
        ("'$place'", "is no direction"),
        ("[1, 2, 3]", "expected a direction"),
    ] {
        assert!(steps(offset).unwrap_err().message().contains(words), "{offset}");
    }
    assert!("match = [{ is = 'wall', offset = 'up' }]".parse::<Legend>().is_err());
}

#[test]
fn a_property_may_name_several_things_within_a_group() {
    let map = |targets: &str| {
        let gates =
            [at(2, "Gate", &["id=1"]), at(3, "Gate", &["id=2"]), at(4, "Exit", &[])].concat();
        let own = at(1, "Lever", &[&format!("targets={targets}")]) + &gates;
        let other = format!("<objectgroup>{}</objectgroup>", at(0, "Lever", &["targets=1,2"]));
        objects([1, 5], &own)
            .replace(
                "<objectgroup name",
                &format!(
                    "<group name='cellar'>{other}</group><group name='hall'><objectgroup name"
                ),
            )
            .replace("</map>", "</group></map>")
    };
    let tables = "{ class = 'Gate', is = { gate = '$group-${has.id}' } }, \
        { class = 'Lever', is = { on = '$group-$targets' }, split = ',' }";
    assert_eq!(steps(&legend(tables), &map("1, 2")), Some(4));
    // The other group's lever is no help.
    assert_refuses(&legend(tables), &[("m.tmx", &map("1"))], "\"hall-2\"");
    assert_refuses(&legend(tables), &[("m.tmx", &map("1,,2"))], "empty");
    assert_eq!(drawn("{ group = 'hall', is = 'wall' }, { is = 'floor' }", &map("1")), "0###1");
    let loose = objects([1, 2], &at(1, "Gate", &["id=1"]));
    assert_refuses(&legend(tables), &[("m.tmx", &loose)], "this piece's group");
}

#[test]
fn a_level_may_have_several_starts_from_its_map_and_its_legend() {
    let map = objects([2, 3], &at(2, "Start", &[]));
    let starts = |more: &str| {
        let reader = Reader::new().legend((legend("") + more).parse().unwrap());
        reader.starts(&open(&[("m.tmx", &map)]).unwrap())
    };
    assert_eq!(starts("").unwrap(), [[0, 0], [0, 2]]);
    assert_eq!(
        starts("\nstarts = { m = [[1, 1], [0, 0]], n = [1, 2] }").unwrap(),
        [[0, 0], [0, 2], [1, 1]]
    );
    assert!(starts("\nstarts.m = [2, 0]").unwrap_err().message().contains("outside"));
    assert_refuses(&legend(""), &[("m.tmx", &map)], "0,0 or 0,2");
    let bare = room([1, 2], &at(0, "Exit", &[]));
    assert_eq!(steps(&(legend("") + "\nstarts.m = [0, 1]"), &bare), Some(1));
}
