//! Tiled's objects, and the templates that they are made from.

use std::rc::Rc;

use super::classes::Classes;
use super::properties::{Overlay, unique_id};
use super::tileset::{self, Tileset, Tilesets};
use crate::Error;
use crate::read::map::art::Art;
use crate::read::map::node::{Form, Node, parse};
use crate::read::map::piece::{Piece, inherit};
use crate::read::map::placing::Placing;
use crate::read::map::shape::{Outline, Point, Shape, plus};

#[derive(Clone, Default)]
pub(super) struct Object {
    piece: Piece,
    shape: Shape,
    tile: Option<(Rc<Tileset>, u32)>,
}

impl Object {
    /// Lays what a node says over the object so far, which is its template's.
    pub fn overlay(
        mut self,
        node: &Node,
        tilesets: &Tilesets,
        map: &str,
        classes: &Classes,
    ) -> Result<Self, Error> {
        let Self { piece, shape, tile } = &mut self;
        piece.name = node.text("name").unwrap_or_else(|| piece.name.clone());
        piece.class = tileset::class(node).unwrap_or_else(|| piece.class.clone());
        piece.id = node.word("id");
        piece.unique_id = piece.id.as_ref().map(|id| unique_id(map, id));
        piece.offset = node.offset;
        Overlay { map, classes, properties: &mut piece.properties }.read(node)?;
        if let Some((global_id @ 1.., flips)) = node.number("gid")?.map(tileset::split) {
            let (tileset, id) = tileset::find(tilesets, global_id)
                .ok_or_else(|| node.fault(format!("tile {global_id} is in no tileset")))?;
            (*tile, piece.value) = (Some((tileset.clone(), id)), Some(global_id));
            shape.flips = flips;
        }
        shape.pivot = node.pair(["x", "y"], [0.0; 2])?;
        shape.size = node.pair(["width", "height"], shape.size)?;
        shape.rotation = node.number("rotation")?.unwrap_or(shape.rotation);
        if let Some(outline) = outline(node)? {
            shape.outline = outline;
        }
        Ok(self)
    }

    /// Gives a template's tile the global id that it has in the map.
    pub fn renumber(mut self, tilesets: &Tilesets) -> Self {
        self.piece.value = self.tile.as_ref().and_then(|(tileset, id)| {
            tilesets.iter().find(|other| Rc::ptr_eq(&other.1, tileset))?.0.checked_add(*id)
        });
        self
    }

    /// The piece that it is in a layer with that offset, and how it looks.
    pub fn place(self, offset: Point, classes: &Classes) -> (Piece, Option<Art>) {
        let Self { mut piece, mut shape, tile } = self;
        shape.pivot = plus(shape.pivot, offset);
        let Some((tileset, id)) = tile else {
            inherit(&mut piece.properties, classes.members(&piece.class, &["object"]));
            return (Piece { placing: Placing::of_object(shape), ..piece }, None);
        };
        tileset.describe(id, &mut piece, classes);
        if shape.size == [0.0; 2] {
            shape.size = tileset.size_of(id).unwrap_or_default();
        }
        shape.corner = [0, 1].map(|axis| -tileset.alignment[axis] * shape.size[axis]);
        tileset.fit(id, &mut shape);
        piece.placing = Placing::of_object(shape);
        let art = tileset.cutout(id).map(|cutout| Art::Placed(cutout, piece.placing.clone()));
        (piece, art)
    }
}

fn outline(node: &Node) -> Result<Option<Outline>, Error> {
    let has = |name| match node.form {
        Form::Xml(_) => matches!(node.child(name), Ok(Some(_))),
        Form::Json(_) => node.raw(name).is_some_and(|value| value.get() != "false"),
    };
    let points = |name| -> Result<Vec<Point>, Error> {
        let items = node.list(name, &[name])?;
        if let Form::Json(_) = node.form {
            return items.iter().map(|point| point.pair(["x", "y"], [0.0; 2])).collect();
        }
        let point =
            |text: &str| text.split_once(',').and_then(|(x, y)| Some([parse(x)?, parse(y)?]));
        let text = items[0].text("points").unwrap_or_default();
        let points: Option<_> = text.split_whitespace().map(point).collect();
        points.ok_or_else(|| items[0].fault("`points` must be pairs such as `0,16`"))
    };
    Ok(Some(match () {
        () if has("point") => Outline::Line(Vec::new()),
        () if has("ellipse") => Outline::Ellipse,
        () if has("capsule") => Outline::Capsule,
        () if has("polygon") => Outline::Polygon(points("polygon")?),
        () if has("polyline") => Outline::Line(points("polyline")?),
        () => return Ok(None),
    }))
}
