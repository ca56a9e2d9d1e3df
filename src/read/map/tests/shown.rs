//! A map means what its editor shows.

use serde_json::{Value, json};

use super::{assert_refuses, at, drawn, legend, objects, read, rows, steps, tmx};

const ARROW: &str = "{ is = { one_way = 'right' } }";

/// A map with a start at its top left, a tileset, and a layer of these global ids.
fn tiles(size @ [rows, columns]: [usize; 2], tileset: &str, ids: &str) -> String {
    let layer = format!(
        "<tileset firstgid='1' name='t' {tileset}</tileset>\
         <layer name='L' width='{columns}' height='{rows}'><data encoding='csv'>{ids}</data></layer>"
    );
    objects(size, "").replacen('\n', &layer, 1)
}

/// A map with a start at its top left, and objects that may show a tile.
fn tile_objects(size: [usize; 2], tileset: &str, all: &str) -> String {
    objects(size, all).replacen('\n', &format!("<tileset firstgid='1' {tileset}</tileset>"), 1)
}

#[test]
fn a_flipped_tile_turns_its_arrow() {
    // The bits from the top: across, upside down, and diagonal.
    let ids = Vec::from_iter((0..8u32).map(|flips| (flips << 29 | 1).to_string())).join(",");
    let map = tiles([1, 9], ">", &format!("0,{ids}"));
    assert_eq!(drawn(ARROW, &map), "0→↓→↑←↓←↑");
    assert_eq!(drawn("{ is = { one_way = 'up' } }", &map), "0↑←↓←↑→↓→");
    assert_eq!(drawn("{ is = { one_way = 'up' }, turns = false }", &map), "0↑↑↑↑↑↑↑↑");
}

#[test]
fn so_does_a_turned_object() {
    let map = |more: &str| {
        let object = format!("<object x='24' y='8' width='2' height='2' {more}/>");
        tile_objects([1, 2], ">", &object)
    };
    for (more, expected) in [
        ("gid='1' rotation='90'", "0↓"),
        ("gid='1' rotation='-90'", "0↑"),
        ("gid='2147483649' rotation='90'", "0↑"),
        ("rotation='360'", "0→"),
    ] {
        assert_eq!(drawn(ARROW, &map(more)), expected, "{more}");
    }
    assert_eq!(drawn("{ is = { one_way = 'right' }, turns = true }", &map("rotation='180'")), "0←");
    assert_refuses(&legend(ARROW), &[("m.tmx", &map("rotation='180'"))], "`turns = true`");
    assert_refuses(&legend(ARROW), &[("m.tmx", &map("gid='1' rotation='45'"))], "45°");
}

#[test]
fn a_tile_takes_the_cells_that_it_is_drawn_on() {
    let size = |width, height| format!("tilewidth='{width}' tileheight='{height}'");
    let own = "><tile id='0'><image source='a.png' width='32' height='16'/></tile>";
    for (tileset, id, expected) in [
        (size(32, 32) + ">", 1, "0.../.##./.##."),
        (size(16, 22) + ">", 1, "0.../..../.#.."),
        (size(8, 8) + ">", 1, "0.../..../.#.."),
        (size(16, 32) + ">", 1 << 29 | 1, "0.../..../.##."),
        (size(16, 16) + "><tileoffset x='16' y='-32'/>", 1, "0.#./..../...."),
        (size(32, 32) + " tilerendersize='grid'><tileoffset x='32'/>", 1, "0.../..../..#."),
        (size(48, 48) + own, 1, "0.../..../.##."),
    ] {
        let map = tiles([3, 4], &tileset, &format!("0,0,0,0,0,0,0,0,0,{id},0,0"));
        assert_eq!(drawn("{ is = 'wall' }", &map), expected, "{tileset}");
    }
    let object = "<object gid='1' x='16' y='48' width='48' height='16'/>";
    for (tileset, expected) in [
        (size(48, 32) + "><tileoffset y='-32'/>", "0.../.###/...."),
        (size(16, 16) + " fillmode='preserve-aspect-fit'>", "0.../..../..#."),
    ] {
        assert_eq!(drawn("{ is = 'wall' }", &tile_objects([3, 4], &tileset, object)), expected);
    }
}

#[test]
fn each_large_tile_is_one_door() {
    let things = [at(1, "Key", &[]), at(6, "Exit", &[])].concat() + "</objectgroup>";
    let map = |ids| {
        tiles([1, 7], "tilewidth='32' tileheight='16'>", ids).replace("</objectgroup>", &things)
    };
    let legend = legend("{ class = 'Key', is = { key = 'a' } }, { is = { door = 'a' } }");
    let legend = legend + "\nconsumable = true";
    assert_eq!(steps(&legend, &map("0,0,1,0,0,0,0")), Some(6));
    assert_eq!(steps(&legend, &map("0,0,1,0,1,0,0")), None);
    assert_eq!(steps(&(legend + "\nkeys.a.consumable = false"), &map("0,0,1,0,1,0,0")), Some(6));
}

#[test]
fn tiles_go_by_tileset_id_and_collision_shape() {
    let shape = "<tile id='1'><objectgroup><object width='4' height='4'/></objectgroup></tile>";
    let map = tiles([1, 5], &format!(">{shape}<tile id='2'><objectgroup/></tile>"), "0,2,3,11,12")
        .replace("<layer", "<tileset firstgid='10' name='u'/><layer");
    for (test, expected) in [
        ("collides = true", "0#..."),
        ("tile = 1", "0#.#."),
        ("tileset = 'u'", "0..##"),
        ("tileset = 't', tile = [0, 2]", "0.#.."),
    ] {
        assert_eq!(
            drawn(&format!("{{ {test}, is = 'wall' }}, {{ is = 'floor' }}"), &map),
            expected
        );
    }
}

fn properties(names: &str, value: &str) -> String {
    let property = |name| format!("<property name='{name}' value='{value}'/>");
    format!("<properties>{}</properties>", String::from_iter(names.chars().map(property)))
}

fn class(name: &str, members: &[(&str, &str)]) -> Value {
    let member = |&(name, value): &(_, _)| json!({"name": name, "type": "string", "value": value});
    json!({"type": "class", "name": name, "members": Vec::from_iter(members.iter().map(member))})
}

#[test]
fn a_piece_inherits_from_its_class_then_its_layer_then_its_group() {
    let map = objects([1, 2], &at(1, "Key", &["v=a"]))
        .replace("<objectgroup name='Things'>", "<group>G<objectgroup class='Loot'>L")
        .replace("</objectgroup>", "</objectgroup></group>")
        .replace(">L", &format!(">{}", properties("vwx", "c")))
        .replace(">G", &format!(">{}", properties("vwxyz", "e")));
    let classes =
        [class("Key", &[("v", "b"), ("w", "b")]), class("Loot", &[("x", "d"), ("y", "d")])];
    let near = json!({"propertyTypes": classes}).to_string();
    let far = json!({"propertyTypes": [class("Key", &[("w", "z")])]}).to_string();
    let files =
        [("g/maps/m.tmx", &*map), ("g/game.tiled-project", &near), ("other.tiled-project", &far)];
    for (name, kind) in "vwxyz".chars().zip("abcde".chars()) {
        let legend = legend(&format!("{{ is = {{ key = '${name}' }} }}"));
        assert_eq!(rows(&read(&legend, &files).unwrap()), format!("0{kind}"));
    }
}

#[test]
fn classes_within_classes_have_their_defaults_too() {
    let member = |name, class, value| json!({"name": name, "type": "class", "propertyType": class, "value": value});
    let door = json!({"type": "class", "name": "Door", "members": [member("lock", "Lock", json!({"x": "b"}))]});
    let project =
        json!({"propertyTypes": [door, class("Lock", &[("x", "c"), ("y", "c"), ("z", "")])]});
    let lock = format!(
        "<property name='lock' type='class' propertytype='Lock'>{}</property>",
        properties("w", "a")
    );
    let map = objects(
        [1, 2],
        &at(1, "Door", &[]).replace("<properties>", &format!("<properties>{lock}")),
    );
    let project = project.to_string();
    let files = [("m.tmx", &*map), ("p.tiled-project", &project)];
    for (member, expected) in [("w", "0A"), ("x", "0B"), ("y", "0C"), ("z", "0.")] {
        let tables = format!(
            "{{ has = {{ 'lock.{member}' = '*' }}, is = {{ door = '$1' }} }}, {{ is = 'floor' }}"
        );
        assert_eq!(rows(&read(&legend(&tables), &files).unwrap()), expected);
    }

    let circle = json!({"propertyTypes": [{"type": "class", "name": "A", "members": [member("a", "A", json!({}))]}]});
    let any = legend("{ is = 'floor' }");
    assert_refuses(&any, &[files[0], ("p.tiled-project", &circle.to_string())], "member of itself");
    assert_refuses(
        &any,
        &[files[0], files[1], ("q.tiled-project", "{}")],
        "differ in their classes",
    );
    assert_refuses(&any, &[files[0], ("q.tiled-project", "{")], "q.tiled-project, line 1");
}

#[test]
fn an_older_project_has_its_classes_in_another_file() {
    let map = objects([1, 2], &at(1, "Door", &[]));
    for types in [
        "<objecttypes><objecttype name='Door'><property name='lock' default='a'/></objecttype></objecttypes>",
        r#"[{"name": "Door", "properties": [{"name": "lock", "type": "string", "value": "a"}]}]"#,
    ] {
        let files =
            [("m.tmx", &*map), ("p.tiled-project", r#"{"objectTypesFile": "t"}"#), ("t", types)];
        assert_eq!(rows(&read(&legend("{ is = { door = '$lock' } }"), &files).unwrap()), "0A");
    }
}

#[test]
fn early_json_has_its_properties_by_name() {
    let tileset = json!({"firstgid": 1, "tiles": {"0": {"type": "Exit"}},
        "tileproperties": {"1": {"solid": true}}});
    let map = json!({"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset],
        "layers": [{"type": "tilelayer", "width": 4, "height": 1, "data": [0, 0, 2, 1]},
        {"type": "objectgroup", "objects": [{"type": "Start"}, {"x": 16, "properties": {"kind": "a"}}]}]});
    let legend = legend("{ has = { solid = true }, is = 'wall' }, { is = { key = '$kind' } }");
    assert_eq!(rows(&read(&legend, &[("m.json", &map.to_string())]).unwrap()), "0a#1");
}

#[test]
fn a_layer_with_parallax_can_only_be_scenery() {
    let map = tiles([1, 2], ">", "0,1").replace("<layer ", "<layer parallaxx='0.5' ");
    assert_eq!(drawn("{ is = 'ignore' }", &map), "0.");
    assert_refuses(&legend("{ is = 'wall' }"), &[("m.tmx", &map)], "parallax");
}

#[test]
fn a_thin_strip_is_met_wherever_it_is_crossed() {
    let map = objects([3, 3], "<object x='29' width='2' height='48'/>");
    assert_eq!(drawn("{ is = 'exit' }", &map), "01./.1./.1.");
}

/// A project with one level of 64×16 pixels, a start at its left, and these layers below that.
fn ldtk(version: &str, layers: &[Value], definitions: Value) -> String {
    let start = json!({"__identifier": "Start", "px": [0, 0], "width": 4, "height": 4});
    let layers = [&[json!({"__gridSize": 4, "entityInstances": [start]})], layers].concat();
    let level = json!({"identifier": "L", "pxWid": 64, "pxHei": 16, "layerInstances": layers});
    json!({"jsonVersion": version, "defaultGridSize": 16, "defs": definitions, "levels": [level]})
        .to_string()
}

/// It has one value, in its last cell.
fn int_grid(name: &str, side: usize, value: u32) -> Value {
    let mut values = vec![0; 64 / side * 16 / side];
    *values.last_mut().unwrap() = value;
    json!({"__identifier": name, "__type": "IntGrid", "__gridSize": side, "__cWid": 64 / side,
        "__cHei": 16 / side, "intGridCsv": values})
}

#[test]
fn only_layers_that_mean_something_decide_the_size_of_a_cell() {
    for (value, is, expected) in [
        (0, "wall", "0..#"),
        (1, "ignore", "0..#"),
        (1, "floor", "0..#"),
        (1, "exit", "0......./.......1"),
    ] {
        let walls = int_grid("Walls", 16, u32::from(is != "exit"));
        let project = ldtk("1.5.3", &[int_grid("Fine", 8, value), walls], json!({}));
        let legend = legend(&format!("{{ layer = 'Fine', is = '{is}' }}, {{ is = 'wall' }}"));
        let found = rows(&read(&legend, &[("p.ldtk", &project)]).unwrap());
        assert_eq!(found, expected);
    }
}

#[test]
fn ldtks_tiles_flip_and_may_be_large() {
    let project = |side| {
        let tiles = json!({"__gridSize": 16, "__tilesetDefUid": 7, "gridTiles": [{"t": 3, "px": [16, 0], "f": 1}]});
        ldtk(
            "1.5.3",
            &[tiles],
            json!({"tilesets": [{"uid": 7, "identifier": "Set", "tileGridSize": side}]}),
        )
    };
    let legend = legend("{ tileset = 'Set', tile = 3, is = { one_way = 'right' } }");
    for (side, expected) in [(16, "0←.."), (32, "0←←.")] {
        assert_eq!(rows(&read(&legend, &[("p.ldtk", &project(side))]).unwrap()), expected);
    }
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let (legend, walls) = (legend("{ is = 'wall' }"), [int_grid("Walls", 16, 1)]);
    let project = |version| ldtk(version, &walls, json!({}));
    assert_eq!(rows(&read(&legend, &[("p.ldtk", &project("0.10.0"))]).unwrap()), "0..#");
    assert_refuses(&legend, &[("p.ldtk", &project("0.7.2"))], "save it again");
    assert_refuses(&legend, &[("a.tscn", "")], "Godot");
    assert_refuses(&legend, &[("-", "[gd_scene format=3]\n")], "Godot");
    assert_refuses(
        &legend,
        &[("m.tmx", &tmx([1, 1], "").replace("orthogonal", "oblique"))],
        "oblique",
    );
}
