//! What tilesets say of their tiles.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::properties::{self, Overlay};
use crate::Error;
use crate::base::parse_colour;
use crate::read::map::art::Cutout;
use crate::read::map::files::resolve;
use crate::read::map::node::{Form, Node, parse};
use crate::read::map::piece::{Piece, Properties, inherit};
use crate::read::map::shape::{Flips, Point, Shape};

/// A global id without its top four bits, and how those flip the tile. The fourth is for hexagons.
pub(super) fn split(id: u32) -> (u32, Flips) {
    let bit = |bit: u32| id >> bit & 1 == 1;
    (id & u32::MAX >> 4, Flips { diagonal: bit(29), axes: [bit(31), bit(30)] })
}

#[derive(Default)]
pub(super) struct Tileset {
    name: String,
    tile_size: Point,
    /// Where a tile object's pivot lies in its box, as fractions of its size.
    pub alignment: Point,
    /// How far from its place a tile is drawn.
    offset: Point,
    /// In a layer, a tile is scaled to its cell.
    pub fits_grid: bool,
    keeps_aspect: bool,
    /// The first tile of its image, the pixels from one tile to the next, and the tiles in a row.
    atlas: Option<(Cutout, Point, u32)>,
    properties: Properties,
    tiles: FxHashMap<u32, Tile>,
}

#[derive(Default)]
struct Tile {
    class: String,
    properties: Properties,
    collides: bool,
    /// In a collection, each tile has an image of its own.
    cutout: Option<Cutout>,
}

/// A file's tilesets, each after its first global id, in ascending order.
pub(super) type Tilesets = Vec<(u32, Rc<Tileset>)>;

/// The tileset of a global id, and the tile's id within it.
pub(super) fn find(tilesets: &Tilesets, global_id: u32) -> Option<(&Rc<Tileset>, u32)> {
    let (first, tileset) = tilesets[..tilesets.partition_point(|set| set.0 <= global_id)].last()?;
    Some((tileset, global_id - first))
}

/// Tiled 1.9 saved it as `class`, and all other versions as `type`.
pub(super) fn class(node: &Node) -> Option<String> {
    node.word("type").or_else(|| node.word("class"))
}

/// The whole image of a tileset or a tile.
fn image(owner: &Node, absent: Point) -> Result<Option<Cutout>, Error> {
    let element = if let Form::Xml(_) = owner.form { owner.child("image")? } else { None };
    let (node, [source, clear, width, height]) = match &element {
        Some(element) => (element, ["source", "trans", "width", "height"]),
        None if owner.text("image").is_none() => return Ok(None),
        None => (owner, ["image", "transparentcolor", "imagewidth", "imageheight"]),
    };
    let clear = node.text(clear).map(|hex| format!("#{}", hex.trim_start_matches('#')));
    Ok(Some(Cutout {
        path: resolve(node, &node.text(source).unwrap_or_default()).into(),
        clear: clear.as_deref().and_then(parse_colour),
        corner: [0.0; 2],
        size: node.pair([width, height], absent)?,
    }))
}

impl Tile {
    fn read(node: &Node, size: Point, properties: Properties) -> Result<Self, Error> {
        let shapes = node.child("objectgroup")?.map(|group| group.list("objects", &["object"]));
        let mut cutout = image(node, size)?;
        if let Some(cutout) = &mut cutout {
            cutout.corner = node.pair(["x", "y"], [0.0; 2])?;
            cutout.size = node.pair(["width", "height"], cutout.size)?;
        }
        let collides = shapes.transpose()?.is_some_and(|shapes| !shapes.is_empty());
        Ok(Self { class: class(node).unwrap_or_default(), properties, collides, cutout })
    }
}

impl Tileset {
    pub fn read(node: &Node, map: &str, classes: &Classes) -> Result<Self, Error> {
        let tile_size = node.pair(["tilewidth", "tileheight"], [0.0; 2])?;
        let mut tiles = FxHashMap::<u32, Tile>::default();
        let mut add = |id, tile: &Node| {
            let mut properties = Properties::new();
            Overlay { map, classes, properties: &mut properties }.read(tile)?;
            Tile::read(tile, tile_size, properties).map(|tile| _ = tiles.insert(id, tile))
        };
        // Before Tiled 1.2, JSON had the tiles by their ids, and their properties apart from them.
        let id = |id: &str| parse(id).ok_or_else(|| node.fault(format!("{id:?} is no tile's id")));
        if let Some(by_id) = node.members("tiles") {
            by_id.iter().try_for_each(|(key, &tile)| add(id(key)?, &node.object(tile)?))?;
        } else {
            node.list("tiles", &["tile"])?.iter().try_for_each(|it| add(it.required("id")?, it))?;
        }
        for (key, values) in node.members("tileproperties").unwrap_or_default() {
            let properties = &mut tiles.entry(id(&key)?).or_default().properties;
            Overlay { map, classes, properties }.untyped(node, values, "", 0)?;
        }

        let alignment = match node.word("objectalignment").filter(|word| word != "unspecified") {
            None => [0.0, 1.0],
            Some(word) => [["left", "right"], ["top", "bottom"]].map(|ends| {
                ends.iter().position(|end| word.contains(end)).map_or(0.5, |end| end as f64)
            }),
        };
        let offset = node.child("tileoffset")?.map(|offset| offset.pair(["x", "y"], [0.0; 2]));
        let [margin, spacing] = node.pair(["margin", "spacing"], [0.0; 2])?;
        let pitch = tile_size.map(|side| side + spacing);
        let columns = node.number::<u32>("columns")?;
        let atlas = image(node, [0.0; 2])?.map(|whole| {
            let columns = columns.unwrap_or(((whole.size[0] - margin + spacing) / pitch[0]) as u32);
            (Cutout { corner: [margin; 2], size: tile_size, ..whole }, pitch, columns.max(1))
        });
        Ok(Self {
            name: node.text("name").unwrap_or_default(),
            tile_size,
            alignment,
            offset: offset.transpose()?.unwrap_or_default(),
            fits_grid: node.text("tilerendersize").is_some_and(|it| it == "grid"),
            keeps_aspect: node.text("fillmode").is_some_and(|it| it == "preserve-aspect-fit"),
            atlas,
            properties: properties::with_defaults(node, "tileset", map, classes)?,
            tiles,
        })
    }

    /// Gives a piece what it does not have of its own from a tile, its class and the tileset.
    pub fn describe(&self, id: u32, piece: &mut Piece, classes: &Classes) {
        piece.tile = Some((self.name.clone(), id));
        if let Some(tile) = self.tiles.get(&id) {
            if piece.class.is_empty() {
                piece.class.clone_from(&tile.class);
            }
            piece.collides = tile.collides;
            inherit(&mut piece.properties, &tile.properties);
        }
        inherit(&mut piece.properties, classes.members(&piece.class, &["tile", "object"]));
        inherit(&mut piece.properties, &self.properties);
    }

    pub fn cutout(&self, id: u32) -> Option<Cutout> {
        if let Some(own) = self.tiles.get(&id).and_then(|tile| tile.cutout.clone()) {
            return Some(own);
        }
        let (first, pitch, columns) = self.atlas.clone()?;
        let place = [id % columns, id / columns].map(f64::from);
        let corner = [0, 1].map(|axis| first.corner[axis] + place[axis] * pitch[axis]);
        Some(Cutout { corner, ..first })
    }

    /// The size of a tile's picture, if the tileset gives one.
    pub fn size_of(&self, id: u32) -> Option<Point> {
        let size = self.cutout(id).map_or(self.tile_size, |cutout| cutout.size);
        size.iter().all(|&side| side > 0.0).then_some(size)
    }

    /// Turns the box that a tile is given into the one that Tiled draws it in.
    pub fn fit(&self, id: u32, shape: &mut Shape) {
        let (given, own) = (shape.size, self.size_of(id));
        let mut scale = own.map_or([1.0; 2], |own| [given[0] / own[0], given[1] / own[1]]);
        if let Some(own) = own.filter(|_| self.keeps_aspect) {
            scale = [scale[0].min(scale[1]); 2];
            shape.size = own.map(|side| side * scale[0]);
        }
        // A tile that lies on its side keeps its bottom left corner.
        let mut slip = 0.0;
        if shape.flips.diagonal {
            slip = (given[1] - given[0]) / 2.0;
            shape.size.reverse();
        }
        for axis in [0, 1] {
            let centring = (given[axis] - shape.size[axis]) / 2.0;
            shape.corner[axis] += centring + slip + self.offset[axis] * scale[axis];
        }
    }
}
