//! LDtk's projects.

use std::num::NonZeroU32;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::art::{Art, Cutout};
use super::files::{Files, resolve};
use super::node::{Node, spelling};
use super::piece::{self, Piece, Properties, Property};
use super::placing::Placing;
use super::shape::{Flips, Point, Shape, cell_from, plus};
use super::sheet::Sheet;
use crate::Error;

/// Every level of every world, in the project's order.
pub(super) fn read(root: &Node, files: &mut Files) -> Result<Vec<Sheet>, Error> {
    let version = root.text("jsonVersion").unwrap_or_default();
    let minor = version.strip_prefix("0.").and_then(|rest| rest.split('.').next()?.parse().ok());
    if minor.is_some_and(|minor: u32| minor < 8) {
        let help = "open it in LDtk 0.8 or later, and save it again";
        return Err(root.fault("the project is too old to be read").with_help(help));
    }
    let project = Project::read(root)?;
    let mut sheets = Vec::new();
    for world in root.list("worlds", &[])?.iter().chain([root]) {
        let is_plane = matches!(world.text("worldLayout").as_deref(), Some("Free" | "GridVania"));
        for level in world.list("levels", &[])? {
            let mut sheet = project.level(&level, files).map_err(|error| {
                error.in_origin(|origin| origin.level = level.text("identifier"))
            })?;
            if is_plane {
                let depth = level.text("worldDepth").unwrap_or_default();
                let plane = format!("{}:{}:{depth}", root.file.name, world.offset);
                sheet.world = Some((plane, level.pair(["worldX", "worldY"], [0.0; 2])?));
            }
            sheets.push(sheet);
        }
    }
    piece::mark_referenced(sheets.iter_mut().flat_map(|sheet| &mut sheet.pieces));
    if sheets.is_empty() { Err(root.fault("the project has no levels")) } else { Ok(sheets) }
}

/// What a project defines for all its levels. Each table is by the uid of a definition.
#[derive(Default)]
struct Project {
    name: String,
    /// The side of a cell in a level that has only entities.
    cell: f64,
    layers: FxHashMap<i64, Layer>,
    tilesets: FxHashMap<i64, Tileset>,
}

#[derive(Default)]
struct Layer {
    has_parallax: bool,
    /// Where in its cell a tile of another size is anchored, as fractions.
    pivot: Point,
    /// The identifier of each IntGrid value.
    identifiers: FxHashMap<u32, String>,
}

struct Tileset {
    name: String,
    side: Option<f64>,
    image: Option<Arc<str>>,
    /// The enum tags of each tile.
    tags: FxHashMap<u32, Properties>,
}

/// A tile as a layer lists it.
#[derive(serde::Deserialize)]
pub(super) struct Tile {
    t: u32,
    pub px: Point,
    #[serde(default)]
    pub src: Point,
    #[serde(default)]
    f: u8,
}

impl Tile {
    pub fn flips(&self) -> Flips {
        Flips { diagonal: false, axes: [self.f & 1 != 0, self.f & 2 != 0] }
    }
}

impl Tileset {
    fn read(node: &Node, enums: &FxHashMap<String, String>) -> Result<Self, Error> {
        let mut tags = FxHashMap::<_, Properties>::default();
        let name = node.text("tagsSourceEnumUid").and_then(|uid| enums.get(&uid));
        for (tag, name) in node.list("enumTags", &[])?.iter().zip(name.iter().cycle()) {
            for tile in tag.json::<Vec<u32>>("tileIds")? {
                let property = tags.entry(tile).or_default().entry(name.to_string()).or_default();
                property.values.extend(tag.text("enumValueId"));
            }
        }
        Ok(Self {
            name: node.text("identifier").unwrap_or_default(),
            side: node.number("tileGridSize")?,
            image: node.word("relPath").map(|path| resolve(node, &path).into()),
            tags,
        })
    }

    fn cutout(&self, corner: Point, size: Point) -> Option<Cutout> {
        Some(Cutout { path: self.image.clone()?, clear: None, corner, size })
    }
}

impl Project {
    fn read(root: &Node) -> Result<Self, Error> {
        let definitions = root.child("defs")?.ok_or_else(|| root.fault("`defs` is missing"))?;
        let mut project = Self { name: root.file.name.clone(), ..Self::default() };
        for node in definitions.list("layers", &[])? {
            let mut layer = Layer {
                has_parallax: node.pair(["parallaxFactorX", "parallaxFactorY"], [0.0; 2])?
                    != [0.0; 2],
                pivot: node.pair(["tilePivotX", "tilePivotY"], [0.0; 2])?,
                ..Layer::default()
            };
            for value in node.list("intGridValues", &[])? {
                if let Some(name) = value.word("identifier") {
                    layer.identifiers.insert(value.required("value")?, name);
                }
            }
            project.layers.insert(node.number("uid")?.unwrap_or(-1), layer);
        }
        let enums = [definitions.list("enums", &[])?, definitions.list("externalEnums", &[])?];
        let name = |node: &Node| Some((node.text("uid")?, node.text("identifier")?));
        let enums = enums.iter().flatten().filter_map(name).collect();
        for node in definitions.list("tilesets", &[])? {
            project.tilesets.insert(node.required("uid")?, Tileset::read(&node, &enums)?);
        }
        project.cell = root.required::<NonZeroU32>("defaultGridSize")?.get().into();
        Ok(project)
    }

    fn level(&self, level: &Node, files: &mut Files) -> Result<Sheet, Error> {
        let is_stub = level.raw("layerInstances").is_none();
        match level.word("externalRelPath").filter(|_| is_stub) {
            Some(path) => {
                let file = files.open(level, &resolve(level, &path), "level")?;
                file.read(|level| self.layers(level, files))
            }
            None => self.layers(level, files),
        }
    }

    fn layers(&self, level: &Node, files: &mut Files) -> Result<Sheet, Error> {
        if level.raw("layerInstances").is_none() {
            return Err(level.fault("this is not a level: `layerInstances` is missing"));
        }
        let mut sheet = Sheet {
            file: level.file.clone(),
            project: self.name.clone(),
            name: level.text("identifier").unwrap_or_default(),
            is_ldtk: true,
            world: None,
            corner: [0.0; 2],
            size: [level.required("pxWid")?, level.required("pxHei")?],
            cell: [self.cell; 2],
            pieces: Vec::new(),
            art: Vec::new(),
        };
        // The topmost layer is listed first.
        for layer in level.list("layerInstances", &[])?.iter().rev() {
            self.layer(layer, files, &mut sheet).map_err(|error| {
                error.in_origin(|origin| origin.layer = layer.text("__identifier"))
            })?;
        }
        Ok(sheet)
    }

    fn layer(&self, node: &Node, files: &mut Files, sheet: &mut Sheet) -> Result<(), Error> {
        let side = f64::from(node.required::<NonZeroU32>("__gridSize")?.get());
        let offset = node.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], [0.0; 2])?;
        let plain = Layer::default();
        let layer = self.layers.get(&node.number("layerDefUid")?.unwrap_or(-1)).unwrap_or(&plain);
        let blank = Piece {
            map: sheet.name.clone(),
            layer: node.text("__identifier").unwrap_or_default(),
            has_parallax: layer.has_parallax,
            offset: node.offset,
            ..Piece::default()
        };
        let square =
            |side, corner| Shape { pivot: offset, corner, size: [side; 2], ..Shape::default() };
        let placing =
            |shape, spots: Vec<_>| Placing { shape, spots: spots.into(), pitch: Some([side; 2]) };
        let (mut pieces, mut art) = (Vec::new(), Vec::new());
        let mut push =
            |piece: Piece| files.reserve(node, piece.bytes() / 16).map(|()| pieces.push(piece));

        let is_int_grid = node.text("__type").as_deref() == Some("IntGrid");
        for (value, spots) in if is_int_grid { int_grid(node)? } else { Default::default() } {
            let name = layer.identifiers.get(&value).cloned().unwrap_or_default();
            push(Piece {
                class: name.clone(),
                name,
                value: Some(value),
                is_int_grid: true,
                placing: placing(square(side, [0.0; 2]), spots),
                ..blank.clone()
            })?;
        }

        let tileset = node.number("__tilesetDefUid")?.and_then(|uid| self.tilesets.get(&uid));
        let drawn = tileset.and_then(|tileset| tileset.side).unwrap_or(side);
        let tile_box = |size: f64| square(size, layer.pivot.map(|pivot| pivot * (side - size)));
        let tiles: Vec<Tile> = if is_int_grid { Vec::new() } else { node.json("gridTiles")? };
        let spot = |tile: &Tile| [1, 0].map(|axis| cell_from(tile.px[axis], side));
        for ((id, flips), spots) in
            piece::by_value(tiles.iter().map(|it| ((it.t, it.flips()), spot(it))))
        {
            push(Piece {
                value: Some(id),
                tile: tileset.map(|tileset| (tileset.name.clone(), id)),
                properties: tileset.and_then(|it| it.tags.get(&id)).cloned().unwrap_or_default(),
                // A small tile still takes its whole cell.
                placing: placing(Shape { flips, ..tile_box(drawn.max(side)) }, spots),
                ..blank.clone()
            })?;
        }
        if let Some(cutout) = tileset.and_then(|tileset| tileset.cutout([0.0; 2], [drawn; 2])) {
            for list in ["autoLayerTiles", "gridTiles"].into_iter().flat_map(|name| node.raw(name))
            {
                art.push(Art::Listed(cutout.clone(), tile_box(drawn), node.span(list)));
            }
        }

        for entity in node.list("entityInstances", &[])? {
            let size: Point = [entity.required("width")?, entity.required("height")?];
            let anchor: Point = entity.json("__pivot")?;
            let (pivot, corner) =
                (plus(entity.json("px")?, offset), [0, 1].map(|axis| -anchor[axis] * size[axis]));
            let placing = Placing::of_object(Shape { pivot, corner, size, ..Shape::default() });
            art.extend(self.icon(&entity).map(|cutout| Art::Placed(cutout, placing.clone())));
            let name = entity.text("__identifier").unwrap_or_default();
            push(Piece {
                class: name.clone(),
                name,
                properties: fields(&entity)?,
                id: entity.word("iid"),
                unique_id: entity.word("iid"),
                offset: entity.offset,
                placing,
                ..blank.clone()
            })?;
        }
        sheet.pieces.extend(pieces);
        if node.text("visible").as_deref() != Some("false") {
            sheet.art.extend(art);
        }
        Ok(())
    }

    /// The tile that an entity is shown with.
    fn icon(&self, entity: &Node) -> Option<Cutout> {
        let tile = entity.child("__tile").ok()??;
        let [corner, size] = [["x", "y"], ["w", "h"]].map(|it| tile.pair(it, [0.0; 2]).ok());
        self.tilesets.get(&tile.required("tilesetUid").ok()?)?.cutout(corner?, size?)
    }
}

/// The cells of each value.
fn int_grid(layer: &Node) -> Result<piece::Tiles<u32>, Error> {
    let values: Vec<u32> = layer.json("intGridCsv")?;
    let [rows, columns]: [usize; 2] = [layer.required("__cHei")?, layer.required("__cWid")?];
    if values.len() != rows.saturating_mul(columns) {
        let count = values.len();
        return Err(layer.fault(format!("the layer has {count} values for {rows}×{columns} cells")));
    }
    Ok(piece::by_value(piece::block(values, [0, 0], columns)))
}

fn fields(entity: &Node) -> Result<Properties, Error> {
    let mut properties = Properties::new();
    for field in entity.list("fieldInstances", &[])? {
        let Some(value) = field.raw("__value") else { continue };
        let is_reference = field.text("__type").is_some_and(|kind| kind.contains("EntityRef"));
        let text = |item: &RawValue| match item.get().starts_with('{') {
            // A reference is the id of its entity, and a point is `column,row`.
            true => field.object(item).ok().and_then(|item| {
                let point = || Some(format!("{},{}", item.text("cx")?, item.text("cy")?));
                item.text("entityIid").or_else(point)
            }),
            false => spelling(item),
        };
        let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
        let values = items.into_iter().filter_map(text).collect();
        let name = field.text("__identifier").unwrap_or_default();
        properties.insert(name, Property { values, is_reference, is_unset: false });
    }
    Ok(properties)
}
