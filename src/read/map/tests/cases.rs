//! Worked cases: which cells a piece takes, what it means, and what is refused.

use serde_json::json;

use super::forms::base64;
use super::{assert_refuses, at, drawn, legend, objects, open, read, rows, steps, tmx};
use crate::{Limits, Map, Reader, Rules, fewest_steps};

#[test]
fn an_object_takes_the_cells_whose_centres_it_covers() {
    for (object, expected) in [
        ("x='16' y='16' width='32' height='32'>", "0.../.##./.##./...."),
        ("x='25' y='9' width='14' height='14'>", "0.../..#./..../...."),
        ("x='24' y='8' width='16' height='16'>", "0#../..../..../...."),
        ("x='40' y='-99' width='999' height='124'>", "0.##/..##/..../...."),
        ("x='16' y='16' width='0' height='0'><point/>", "0.../.#../..../...."),
        ("x='0' y='0' width='64' height='64'><ellipse/>", "0##./####/####/.##."),
        ("x='0' y='16' width='64' height='48'><capsule/>", "0.../####/####/####"),
        ("x='32' y='16' width='48' height='16' rotation='90'>", "0.../.#../.#../.#.."),
        ("x='22' y='16' width='60' height='9' rotation='45'>", "0.../.#../..#./...#"),
        ("x='0' y='64'><polygon points='10,-2 60,-2 60,-50'/>", "0.../...#/..##/.###"),
        ("x='0' y='40'><polyline points='0,0 50,0'/>", "0.../..../###./...."),
    ] {
        let map = objects([4, 4], &format!("<object {object}</object>"));
        assert_eq!(drawn("{ is = 'wall' }", &map), expected, "{object}");
    }
}

#[test]
fn a_key_takes_only_the_cell_of_its_centre() {
    let map = objects([1, 5], "<object x='16' width='48' height='16'/>");
    assert_eq!(drawn("{ is = { key = 'a' } }", &map), "0.a..");
    assert_eq!(drawn("{ is = { door = 'a' } }", &map), "0AAA.");
}

#[test]
fn the_cells_of_one_door_open_as_one() {
    let tables = "{ class = 'Key', is = { key = 'a' } }, { is = { door = 'a' } }";
    let legend = legend(tables) + "\nkeys.a.consumable = true";
    let map = |doors: &str| objects([1, 5], &(at(1, "Key", &[]) + doors + &at(4, "Exit", &[])));
    assert_eq!(steps(&legend, &map("<object x='32' width='32' height='16'/>")), Some(4));
    assert_eq!(steps(&legend, &map(&(at(2, "", &[]) + &at(3, "", &[])))), None);
}

#[test]
fn so_do_those_of_a_door_that_lies_aslant() {
    let tables = "{ class = 'Key', is = { key = 'a' } }, { class = 'Door', is = { door = 'a' } }, \
        { is = 'wall' }";
    let door = "<object type='Door' x='38' y='0' width='40' height='9' rotation='45'/>";
    let wall = "<object x='16' y='16' width='32' height='16'/>";
    let map = objects(
        [2, 5],
        &format!(
            "{}{door}{wall}<object x='64'/><object type='Exit' x='64' y='16'/>",
            at(1, "Key", &[])
        ),
    );
    assert_eq!(drawn(tables, &map), "0aA.#/.##A1");
    assert_eq!(steps(&(legend(tables) + "\nkeys.a.consumable = true"), &map), Some(5));
}

#[test]
fn the_first_table_whose_tests_pass_decides() {
    let pieces = [
        at(1, "Key_b", &[]),
        at(2, "Thing", &["solid:bool=true", "size:int=3"]),
        at(3, "Thing", &["solid:bool=false", "to:object=4"]),
        at(4, "Thing", &["to:object=0"]),
        at(5, "Thing", &["to:object=5", "a b=c"]),
    ];
    let map = objects([1, 6], &pieces.concat());
    for (table, expected) in [
        ("class = 'Key_*', is = { key = '$1' }", "0b...."),
        ("class = ['*_*b', 'no'], layer = 'T*s', is = 'wall'", "0#...."),
        ("has = { solid = true }, is = 'wall'", "0.#..."),
        ("has = { solid = '*', size = [2, '3'] }, is = 'wall'", "0.#..."),
        ("has = { to = '*' }, is = 'wall'", "0..#.#"),
        ("referenced = true, is = 'wall'", "0...#."),
        ("has = { 'a b' = '*' }, is = { key = '${a b}' }", "0....c"),
        ("value = '*', is = 'wall'", "0....."),
    ] {
        assert_eq!(
            drawn(&format!("{{ {table} }}, {{ is = 'ignore' }}"), &map),
            expected,
            "{table}"
        );
    }
}

#[test]
fn an_objects_properties_override_its_templates_its_tiles_and_its_tilesets() {
    let properties = |names: &str, value: &str| {
        let property = |name| format!("<property name='{name}' value='{value}'/>");
        format!("<properties>{}</properties>", String::from_iter(names.chars().map(property)))
    };
    let tileset = format!(
        "<tileset>{}<tile id='1'>{}</tile></tileset>",
        properties("wxyz", "d"),
        properties("wxy", "c")
    );
    let template = format!(
        "<template><tileset firstgid='1' source='t.tsx'/><object gid='2'>{}</object></template>",
        properties("wx", "b")
    );
    let object = format!("<object template='t.tx' x='20' y='8'>{}</object>", properties("w", "a"));
    let map =
        objects([1, 2], &object).replacen('\n', "<tileset firstgid='7' source='./t.tsx'/>", 1);
    for (name, kind) in "wxyz".chars().zip("abcd".chars()) {
        let legend = legend(&format!("{{ value = 8, is = {{ key = '${name}' }} }}"));
        let files = [("m.tmx", &*map), ("t.tx", &template), ("t.tsx", &tileset)];
        assert_eq!(rows(&read(&legend, &files).unwrap()), format!("0{kind}"));
    }
}

#[test]
fn classes_and_lists_read_alike_in_xml_and_json() {
    let xml = "<object x='20'><properties><property name='lock' type='class'><properties>\
        <property name='kind'>b</property></properties></property><property name='tags' type='list'>\
        <item value='x'/><item type='int' value='7'/></property></properties></object>";
    let object = json!({"x": 20, "properties": [{"name": "lock", "type": "class", "value": {"kind": "b"}},
        {"name": "tags", "type": "list", "value": [{"value": "x"}, {"type": "int", "value": 7}]}]});
    let json = json!({"type": "map", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{"type": "objectgroup", "objects": [{"type": "Start"}, object]}]});
    for map in [objects([1, 2], xml), json.to_string()] {
        assert_eq!(drawn("{ has = { tags = 7 }, is = { door = '${lock.kind}' } }", &map), "0B");
    }
}

#[test]
fn properties_are_names_and_numbers_and_never_conditions() {
    let map = |key: &str, needs: &str| {
        let key = at(1, "Key", &[&format!("kind={key}")]);
        objects([1, 4], &(key + &at(2, "Gate", &[needs]) + &at(3, "Exit", &[])))
    };
    let legend = |is: &str| {
        legend(&format!("{{ class = 'Key', is = {{ key = '$kind' }} }}, {{ is = {is} }}"))
    };
    assert_eq!(steps(&legend("{ gate = '$x' }"), &map("not a", "x=not a")), Some(3));
    assert_eq!(steps(&legend("{ gate = 'a >= $x' }"), &map("a", "x:int=1")), Some(3));
    assert_eq!(steps(&legend("{ gate = 'a >= $x' }"), &map("a", "x:int=2")), None);
    assert_eq!(steps(&legend("{ door = 'a', cost = '$x' }"), &map("a", "x:int=2")), None);
    assert_eq!(steps(&legend("{ door = '$$$x' }"), &map("$a", "x=a")), Some(3));
    assert_eq!(steps(&legend("{ one_way = '$x' }"), &map("a", "x=left")), None);
    for (is, needs, words) in [
        ("{ gate = '$x' }", "x=a or b", "\"a or b\""),
        (
            "{ door = '$y' }",
            "x=a",
            "cell [0, 2] (\"Gate\", layer \"Things\"): the legend asks for the property \"y\", and this has \"x\"",
        ),
        ("{ door = '$x' }", "x=", "is empty"),
        ("{ door = 'a', cost = '$x' }", "x=two", "number"),
        ("[{ on = '$x' }, { gate = 'a' }]", "x=a", "is both"),
    ] {
        assert_refuses(&legend(is), &[("m.tmx", &map("a", needs))], words);
    }
}

#[test]
fn a_reference_is_the_id_of_its_object() {
    let legend = legend("{ referenced = true, is = { gate = '$id' } }, { is = { on = '$opens' } }");
    let map = |lever, gate: usize| {
        let lever = at(lever, "", &[&format!("opens:object={gate}")]);
        objects([1, 4], &(lever + &at(gate, "", &[]) + &at(3, "Exit", &[])))
    };
    assert_eq!([map(1, 2), map(2, 1)].map(|map| steps(&legend, &map)), [Some(3), None]);
}

#[test]
fn things_stack_and_a_wall_hides_nothing_unasked() {
    let walls =
        "<layer name='Walls' width='3' height='1'><data encoding='csv'>2,1,0</data></layer>";
    let map = objects([1, 3], &at(1, "Key", &[])).replacen('\n', walls, 1);
    let tables = |more| {
        format!("{{ value = 1, is = 'wall' }}, {{ value = 2, is = 'floor' }}, {{ is = {more} }}")
    };
    assert_eq!(drawn(&tables("'floor'"), &map), "0#.");
    assert_eq!(drawn(&tables("{ key = 'a' }, replace = true"), &map), "0a.");
    let legend = |more| legend(&tables(more));
    let empty = format!("empty = 'wall'\n{}", legend("'floor', replace = true"));
    assert_eq!(rows(&read(&empty, &[("m.tmx", &map)]).unwrap()), "0.#");
    let error = read(&legend("{ key = 'a' }"), &[("m.tmx", &map)]).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("cell [0, 1] (\"Key\", layer \"Things\"): this key is inside a wall"),
        "{error}"
    );
    assert_eq!(error.origin().unwrap().drawing().map(|drawing| drawing.lines().count()), Some(1));
}

#[test]
fn a_reading_knows_where_each_thing_came_from() {
    let map = objects([1, 3], "<object id='7' name='gold' type='Key' x='20'/>");
    let reading = read(&legend("{ is = { key = 'a' } }"), &[("m.tmx", &map)]).unwrap();
    let origin = reading.origin([0, 1]).unwrap();
    assert_eq!(origin.to_string(), "cell [0, 1] (\"gold\", layer \"Things\")");
    assert_eq!(
        (&*origin.file, origin.place.unwrap().line, origin.drawing()),
        ("m.tmx", 3, Some("Sk.\n"))
    );
    assert_eq!(reading.origin([0, 2]).unwrap().to_string(), "cell [0, 2]");
    assert_eq!(reading.origin([0, 3]), None);
}

#[test]
fn bad_maps_are_refused_with_their_cause() {
    let layer = |side: usize, data: &str| {
        tmx(
            [1, 1],
            &format!("<layer name='L' width='{side}' height='{side}'><data {data}</data></layer>"),
        )
    };
    let bomb = format!("encoding='base64' compression='zlib'>{}", base64(&[0; 1 << 16], "zlib"));
    let far = "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>\
        <chunk x='2000000000' y='-2000000000' width='1' height='1'>1</chunk></data></layer>";
    let covers = "<object width='1e9' height='1e9'/>".repeat(9);
    for (map, words) in [
        (
            tmx([1, 1], "").replace("orthogonal", "isometric"),
            "m.tmx, line 1: the map is \"isometric\"",
        ),
        (
            tmx([1, 1], "<tileset firstgid='1' source='../a.tsx'/>"),
            "line 2: cannot read the tileset \"../a.tsx\"",
        ),
        (tmx([1, 1], "<tileset firstgid='1' source='m.tmx'/>"), "\"m.tmx\" is not a tileset"),
        (tmx([1, 1], "<tileset firstgid='1' source='loop.tsx'/>"), "\"loop.tsx\" is not a tileset"),
        (
            objects([1, 1], "<object template='loop.tx'/>"),
            "loop.tx, line 1, layer \"Things\": a template must",
        ),
        (tmx([1 << 20, 1 << 20], ""), "past the limit"),
        (tmx([1, 1], far).replace("<map ", "<map infinite='1' "), "past the limit"),
        (layer(1 << 20, "encoding='csv'>1"), "past the limit"),
        (objects([4096, 4096], &covers), "past the limit"),
        (layer(1, &bomb), "layer \"L\": the layer has more tiles than its 1 cells"),
        (layer(2, "encoding='csv'>1,2,3"), "fewer tiles"),
        (layer(1, "encoding='csv'>x"), "\"x\" is not the id of a tile"),
        (layer(1, "encoding='base64' compression='zstd'>AAAA"), "cannot be unpacked"),
        (tmx([1, 1], &("<group>".repeat(20_000) + &"</group>".repeat(20_000))), "nested more than"),
        (objects([1, 1], "<object x='NaN'/>"), "`x` cannot be \"NaN\""),
        (
            objects([1, 1], &at(3, "Exit", &[])),
            "\"Exit\", layer \"Things\": this exit lies outside the map",
        ),
        (tmx([1, 1], "").replace("tilewidth='16'", "tilewidth='0'"), "`tilewidth` cannot be"),
        (tmx([1, 1], "<layer>"), "line 2: the file is not valid XML"),
        ("{\"type\": \"map\",".to_owned(), "not valid JSON"),
        (tmx([1, 1], ""), "no start"),
    ] {
        let loops = [
            ("loop.tsx", "<tileset source='loop.tsx'/>"),
            ("loop.tx", "<template><object template='loop.tx'/></template>"),
        ];
        assert_refuses(&legend("{ is = 'floor' }"), &[("m.tmx", &map), loops[0], loops[1]], words);
    }
}

#[test]
fn pieces_that_no_table_matches_are_one_error() {
    let map = objects([1, 4], &[at(1, "Bat", &[]), at(2, "Pot", &[]), at(3, "Bat", &[])].concat());
    let words = "2 of class \"Bat\" in layer \"Things\"; 1 of class \"Pot\"";
    assert_refuses(&legend(""), &[("m.tmx", &map)], words);
    assert_refuses("inherit = true", &[("m.tmx", &map)], "keymaze legend");
    assert!(
        Reader::new().read(map.as_bytes()).unwrap_err().help().unwrap().contains("keymaze legend")
    );
}

#[test]
fn bad_tables_are_refused_in_the_legend() {
    for (table, words) in [
        ("{ class = 'A' }", "needs `is`"),
        ("{ clas = 'A', is = 'wall' }", "unknown setting \"clas\""),
        ("{ is = 'wal' }", "\"wal\""),
        ("{ class = { a = 1 }, is = 'wall' }", "expected"),
        ("{ class = '*_*', is = { key = '$1' } }", "`$1`"),
        ("{ is = { key = 'a$' } }", "a `$` needs a name"),
    ] {
        let error = format!("match = [\n{table}]").parse::<crate::Legend>().unwrap_err();
        assert!(error.message().contains(words) && error.place().unwrap().line == 2, "{error}");
    }
}

#[test]
fn texts_join_into_floors_that_only_names_link() {
    let floors = |texts: &[&'static str]| -> Vec<Map> {
        let floor = |(name, text): (&str, &&str)| open(&[(name, text)]).unwrap();
        ["a.txt", "b.txt"].into_iter().zip(texts).flat_map(floor).collect()
    };
    let steps = |texts, breaks| {
        let reading = Reader::new().rules(Rules::new().breaks(breaks)).read_maps(&floors(texts));
        fewest_steps(reading.unwrap().level(), &Limits::new()).solved()
    };
    assert_eq!(steps(&["a.0.2", "[\"2A1\"]"], 0), Some(8));
    assert_eq!(steps(&["0.", "1."], 0), None);
    assert_eq!(steps(&["0#", "1#"], 9), None);
    assert_eq!(steps(&["0#2", "2#1"], 2), Some(4));
    let reading = Reader::new().read_maps(&floors(&["0.2", "1 3\n2.1"])).unwrap();
    let origin = reading.origin([2, 2]).unwrap();
    assert_eq!((&*origin.file, origin.place.unwrap().line), ("b.txt", 2));
    assert_eq!(origin.to_string(), "cell [0, 2] of floor 1");
    let error = Reader::new().read_maps(&floors(&["0.1", ".?."])).unwrap_err();
    assert!(error.to_string().starts_with("b.txt, line 1"), "{error}");
}
