//! One seeded level, written in every form, is the maze of its text.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use super::{Files, read, rows, tmx};
use crate::base::Rng;
use crate::{Family, Limits, Reader, fewest_steps, generate};

const SIZE: [usize; 2] = [21, 32];

const LEGEND: &str = r#"match = [
    { layer = "Walls", value = [1, 2], is = "wall" },
    { class = "Start", is = "start" },
    { class = "Exit", is = "exit" },
    { class = "Key", is = { key = "$kind" } },
    { class = "Door", has = { kind = "*" }, is = { door = "$1" } },
]"#;

struct Level {
    rows: Vec<Vec<char>>,
    text: String,
    steps: u64,
}

impl Level {
    fn new(seed: u64) -> Self {
        let text = generate(Family::Dungeon, SIZE, 4, seed).unwrap();
        let steps = fewest_steps(&text.parse().unwrap(), &Limits::new()).solved().unwrap();
        let rows: Vec<&str> = text.lines().skip(1).collect();
        Self {
            rows: rows.iter().map(|row| row.chars().collect()).collect(),
            text: rows.join("/"),
            steps,
        }
    }

    /// 1 or 2 for each wall in those columns.
    fn walls(&self, columns: std::ops::Range<usize>) -> Vec<u32> {
        let cells = self.rows.iter().flat_map(|row| &row[columns.clone()]);
        (0..).zip(cells).map(|(index, &cell)| u32::from(cell == '#') << (index % 2)).collect()
    }

    /// Each object's class, kind, and top left corner in pixels.
    fn objects(&self) -> Vec<(&'static str, char, [usize; 2])> {
        let object = |(index, &cell): (usize, &char)| {
            let class = match cell {
                '0' => "Start",
                '1' => "Exit",
                'a'..='z' => "Key",
                'A'..='Z' => "Door",
                _ => return None,
            };
            Some((class, cell.to_ascii_lowercase(), [index % SIZE[1] * 16, index / SIZE[1] * 16]))
        };
        self.rows.iter().flatten().enumerate().filter_map(object).collect()
    }

    #[track_caller]
    fn assert_is(&self, files: Files) {
        let reading = read(LEGEND, files).unwrap_or_else(|error| panic!("{error}\n{files:?}"));
        assert_eq!(rows(&reading), self.text, "{files:?}");
        assert_eq!(fewest_steps(reading.level(), &Limits::new()).solved(), Some(self.steps));
    }
}

fn flipped(ids: Vec<u32>, rng: &mut Rng) -> Vec<u32> {
    ids.into_iter().map(|id| id | (rng.below(16) as u32) << 28).collect()
}

fn csv(ids: &[u32], columns: usize) -> String {
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    ids.chunks(columns).map(row).collect::<Vec<_>>().join(",\n")
}

pub(super) fn base64(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let (mut packed, level) = (Vec::new(), flate2::Compression::fast());
    match compression {
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    base64::prelude::BASE64_STANDARD.encode(packed)
}

const TILESET: &str = "<tileset tilewidth='16' tileheight='16'><tile id='0' type='Start'/>\
    <tile id='1' class='Exit'/><tile id='2' type='Key'/><tile id='3' type='Door'/></tileset>";

/// Each object as a shape of its own, a little off the grid.
fn xml_objects(level: &Level, [left, top]: [f64; 2], rng: &mut Rng) -> String {
    let object = |(id, (class, kind, [x, y])): (usize, (&str, char, [usize; 2]))| {
        let [x, y] =
            [x as f64 + left, y as f64 + top].map(|at| at + rng.below(9) as f64 / 2.0 - 2.0);
        let tile = 11 + ["Start", "Exit", "Key", "Door"].iter().position(|&c| c == class).unwrap();
        let sized = format!("type='{class}' width='16' height='16'");
        let (attributes, [dx, dy], shape) = match rng.below(8) {
            0 => (sized, [0.0, 0.0], ""),
            1 => (sized, [0.0, 0.0], "<ellipse/>"),
            2 => (sized + " rotation='90'", [16.0, 0.0], ""),
            3 => (format!("class='{class}'"), [8.0, 8.0], "<point/>"),
            4 => (format!("type='{class}'"), [8.0, 0.0], "<polygon points='0,0 8,16 -8,16'/>"),
            5 => (format!("type='{class}'"), [3.0, 3.0], "<polyline points='0,0 1,1'/>"),
            6 => (format!("gid='{}'", tile + (1 << 31)), [0.0, 16.0], ""),
            _ => (format!("template='../t/{class}.tx'"), [0.0, 16.0], ""),
        };
        format!(
            "<object id='{id}' {attributes} x='{}' y='{}'>{shape}\
             <properties><property name='kind' value='{kind}'/></properties></object>\n",
            x + dx,
            y + dy
        )
    };
    format!(
        "<objectgroup>{}</objectgroup>",
        (1..).zip(level.objects()).map(object).collect::<String>()
    )
}

#[test]
fn tiled_xml() {
    let template = |gid| {
        format!(
            "<template><tileset firstgid='1' source='../t.tsx'/><object gid='{gid}'/></template>"
        )
    };
    let templates = [1, 2, 3, 4].map(template);
    for seed in 0..3 {
        let (level, rng) = (Level::new(seed), &mut Rng::new(seed));
        let assert_is = |map: &str| {
            let names = ["t/Start.tx", "t/Exit.tx", "t/Key.tx", "t/Door.tx"];
            let mut files = vec![("maps/m.tmx", map), ("t.tsx", TILESET)];
            files.extend(names.into_iter().zip(templates.iter().map(String::as_str)));
            level.assert_is(&files);
        };
        let tilesets = "<tileset firstgid='1'/><tileset firstgid='11' source='../t.tsx'/>";
        let ids = flipped(level.walls(0..32), rng);
        let mut forms = vec![
            format!("<data encoding='csv'>\n{}\n</data>", csv(&ids, 32)),
            format!(
                "<data>{}</data>",
                String::from_iter(ids.iter().map(|id| format!("<tile gid='{id}'/>")))
            ),
        ];
        forms.extend(["", "gzip", "zlib", "zstd"].map(|how| {
            format!("<data encoding='base64' compression='{how}'>\n {}\n</data>", base64(&ids, how))
        }));
        for data in forms {
            let walls =
                format!("<layer name='Walls' width='32' height='21' visible='0'>{data}</layer>");
            let objects = xml_objects(&level, [0.0; 2], rng);
            assert_is(&tmx(SIZE, &format!("{tilesets}{walls}{objects}")));
        }

        let chunk = |left: usize| {
            let (x, ids) = (left as i32 - 16, csv(&level.walls(left..left + 16), 16));
            format!("<chunk x='{x}' y='-48' width='16' height='21'>{ids}</chunk>")
        };
        let body = format!(
            "{tilesets}<layer name='Bare' width='9' height='9'><data encoding='csv'/></layer>\
             <group offsetx='32'><layer name='Walls' offsetx='-32'><data encoding='csv'>{}{}</data>\
             </layer><group offsety='-800'>{}</group></group>",
            chunk(16),
            chunk(0),
            xml_objects(&level, [-256.0 - 32.0, -768.0 + 800.0], rng)
        );
        assert_is(&tmx([1, 1], &body).replace("<map ", "<map infinite='1' "));
    }
}

#[test]
fn tiled_json() {
    let (level, rng) = (Level::new(3), &mut Rng::new(3));
    let object = |(id, (class, kind, [x, y])): (usize, (&str, char, [usize; 2]))| {
        let properties = json!([{"name": "kind", "type": "string", "value": kind}]);
        let mut object = match class {
            "Key" => json!({"template": "key.tj", "x": x + 8, "y": y + 8}),
            "Door" => json!({"type": class, "x": x, "y": y, "polygon": [
                {"x": 0, "y": 0}, {"x": 17, "y": 1}, {"x": 15, "y": 16}, {"x": 0, "y": 18.5}
            ]}),
            _ => json!({"type": class, "x": x + 15, "y": y, "point": true}),
        };
        (object["id"], object["properties"]) = (id.into(), properties);
        object
    };
    let objects = Vec::from_iter((1..).zip(level.objects()).map(object));
    let template = json!({"type": "template", "tileset": {"firstgid": 1, "source": "t.tsj"},
        "object": {"gid": 3, "width": 30, "height": 30}});
    let tileset = json!({"type": "tileset", "objectalignment": "center", "tiles": [{"id": 2, "type": "Key"}]});
    let ids = flipped(level.walls(0..32), rng);
    let chunk = |x: usize| json!({"x": x, "y": 0, "width": 16, "height": 21, "data": level.walls(x..x + 16)});
    let packed = |how| json!({"encoding": "base64", "compression": how, "data": base64(&ids, how)});
    let plain = [json!({"data": ids}), json!({"chunks": [chunk(0), chunk(16)]})];
    for mut walls in plain.into_iter().chain(["", "gzip", "zlib", "zstd"].map(packed)) {
        (walls["type"], walls["name"]) = ("tilelayer".into(), "Walls".into());
        (walls["width"], walls["height"]) = (32.into(), 21.into());
        let map = json!({"type": "map", "width": 32, "height": 21, "tilewidth": 16, "tileheight": 16,
            "infinite": walls.get("chunks").is_some(), "layers": [walls, {"type": "imagelayer"},
            {"type": "group", "layers": [{"type": "objectgroup", "objects": objects}]}]});
        let [map, template, tileset] = [&map, &template, &tileset].map(Value::to_string);
        level.assert_is(&[("m.json", &map), ("key.tj", &template), ("t.tsj", &tileset)]);
    }
}

/// The columns from `left` on, as a level of their own.
fn ldtk_level(level: &Level, left: usize, columns: usize, as_tiles: bool) -> Value {
    let entity = |(id, (class, kind, [x, y])): (usize, (&str, char, [usize; 2]))| {
        let pivot = [[0.0, 0.0], [0.5, 1.0], [1.0, 0.5]][id % 3];
        let px = [(x - 16 * left) as f64 + 16.0 * pivot[0] - 40.0, y as f64 + 16.0 * pivot[1]];
        json!({"__identifier": class, "iid": format!("{left}-{id}"), "px": px, "__pivot": pivot,
            "width": 16, "height": 16, "fieldInstances": [{"__identifier": "kind", "__value": kind}]})
    };
    let objects = level.objects().into_iter();
    let objects = objects.filter(|object| (left..left + columns).contains(&(object.2[0] / 16)));
    let values = level.walls(left..left + columns);
    let tile = |(at, t)| json!({"t": t, "px": [at % columns * 16, at / columns * 16]});
    let tiles = Vec::from_iter(values.iter().enumerate().filter(|tile| *tile.1 > 0).map(tile));
    json!({"identifier": format!("L{left}"), "worldX": 16 * left as i32 - 64, "worldY": -32,
        "pxWid": 16 * columns, "pxHei": 16 * SIZE[0], "layerInstances": [
        {"__gridSize": 8, "__pxTotalOffsetX": 40, "entityInstances": Vec::from_iter(objects.enumerate().map(entity))},
        {"__identifier": "Walls", "__type": if as_tiles { "Tiles" } else { "IntGrid" }, "__gridSize": 16,
         "layerDefUid": 1, "__cWid": columns, "__cHei": SIZE[0], "intGridCsv": values, "gridTiles": tiles,
         "autoLayerTiles": [{"t": 9, "px": [16, 16]}]}]})
}

#[test]
fn ldtk() {
    let level = Level::new(4);
    let project = |name: &str, value: Value| {
        json!({"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}, "worldLayout": "Free", name: value})
            .to_string()
    };
    let whole = ldtk_level(&level, 0, 32, false);
    level.assert_is(&[("p.ldtk", &project("levels", json!([whole])))]);
    let stub = json!([{"layerInstances": null, "externalRelPath": "p/0.ldtkl"}]);
    level.assert_is(&[("p.ldtk", &project("levels", stub)), ("p/0.ldtkl", &whole.to_string())]);
    let halves = [ldtk_level(&level, 13, 19, true), ldtk_level(&level, 0, 13, false)];
    let worlds = json!([{"worldLayout": "GridVania", "levels": halves}]);
    level.assert_is(&[("p.ldtk", &project("worlds", worlds))]);
}

#[test]
fn tileds_csv() {
    let level = Level::new(5);
    let symbols = "#.01abcdABCD";
    let ids = level.rows.iter().flatten().map(|&cell| symbols.find(cell).unwrap() as u32 + 10);
    let named = |thing| ["a", "b", "c", "d"].map(|kind| format!("{{ {thing} = '{kind}' }}"));
    let meanings =
        [["'wall'", "'floor'", "'start'", "'exit'"].map(String::from), named("key"), named("door")];
    let tiles = (10..).zip(meanings.concat()).map(|(id, meaning)| format!("{id} = {meaning}\n"));
    let reader =
        Reader::new().legend(format!("[tiles]\n{}", String::from_iter(tiles)).parse().unwrap());
    let embedded = csv(&ids.collect::<Vec<_>>(), 32);
    for text in [embedded.replace(",\n", "\n"), embedded] {
        assert_eq!(rows(&reader.read(text.as_bytes()).unwrap()), level.text);
    }
}
