//! Tiled's maps. Its XML and its JSON have nearly the same names, and one reader serves both.

mod classes;
mod data;
mod object;
mod properties;
mod tileset;
pub(super) mod world;

use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::classes::Classes;
use self::object::Object;
use self::tileset::{Tileset, Tilesets};
use super::art::Art;
use super::files::{Files, check_size, resolve};
use super::node::{Form, Node};
use super::piece::{self, Piece, inherit};
use super::placing::Placing;
use super::shape::{Point, Shape, Spot, bounds, minus, moved, plus};
use super::sheet::Sheet;
use crate::Error;
use crate::base::error::quoted;

pub(super) fn read(root: &Node, files: &mut Files, is_in_world: bool) -> Result<Sheet, Error> {
    if let Some(other) = root.word("orientation").filter(|word| word != "orthogonal") {
        let message = format!("the map is {}; only orthogonal maps are read", quoted(&other));
        return Err(root.fault(message));
    }
    let side = |name| root.required::<NonZeroU32>(name).map(|side| f64::from(side.get()));
    let cell = [side("tilewidth")?, side("tileheight")?];
    let is_infinite = matches!(root.text("infinite").as_deref(), Some("1" | "true"));
    let size: [usize; 2] = [root.required("height")?, root.required("width")?];
    if !is_infinite {
        check_size(size).map_err(|message| root.fault(message))?;
    }
    let mut reader = MapReader {
        classes: Classes::near(root, files)?,
        files,
        map: &root.file.name,
        cell,
        tilesets: Tilesets::new(),
        tileset_files: FxHashMap::default(),
        templates: FxHashMap::default(),
        chunks: Vec::new(),
        pieces: Vec::new(),
        art: Vec::new(),
    };
    reader.tilesets = reader.tilesets_of(root)?;
    let name = Path::new(&root.file.name).file_stem().unwrap_or_default().to_string_lossy();
    let blank = Piece { map: name.to_string(), ..Piece::default() };
    reader.layers(root, &Layer { blank, offset: [0.0; 2], is_shown: true }, 0)?;

    let MapReader { chunks, mut pieces, art, .. } = reader;
    let spots = pieces.iter().filter(|it| !it.is_object()).flat_map(|it| it.placing.spots.iter());
    let corners = match is_infinite {
        // The blank parts of its chunks would overlap its neighbours.
        true if is_in_world => spots.flat_map(|&spot| [spot, moved(spot, [1, 1])]).collect(),
        true => chunks,
        false => vec![[0, 0], size.map(|side| side as i32)],
    };
    let in_pixels = |[row, column]: Spot| [f64::from(column) * cell[0], f64::from(row) * cell[1]];
    let [corner, end] = bounds(&Vec::from_iter(corners.into_iter().map(in_pixels)));
    piece::mark_referenced(pieces.iter_mut());
    let sheet = Sheet {
        file: root.file.clone(),
        project: root.file.name.clone(),
        name: name.into_owned(),
        is_ldtk: false,
        world: None,
        corner,
        size: minus(end, corner),
        cell,
        pieces,
        art,
    };
    sheet.grid(cell)?;
    Ok(sheet)
}

/// What a layer, with its groups, gives to all that is in it.
struct Layer {
    blank: Piece,
    offset: Point,
    is_shown: bool,
}

struct MapReader<'a, 'f> {
    files: &'a mut Files<'f>,
    map: &'a str,
    cell: Point,
    classes: Classes,
    tilesets: Tilesets,
    tileset_files: FxHashMap<String, Rc<Tileset>>,
    templates: FxHashMap<String, Object>,
    /// The opposite corners of each chunk.
    chunks: Vec<Spot>,
    pieces: Vec<Piece>,
    art: Vec<Art>,
}

impl MapReader<'_, '_> {
    /// Reads a file that holds a `kind` of thing. None of them may refer to another of its kind.
    fn external<T>(
        &mut self,
        (from, path): (&Node, &str),
        kind: &str,
        read: impl FnOnce(&mut Self, &Node) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.files.open(from, path, kind)?.read(|root| {
            match root.kind_of_file() == kind && root.text("source").is_none() {
                true => read(self, root),
                false => Err(from.fault(format!("{path:?} is not a {kind}"))),
            }
        })
    }

    /// The tilesets of the map or of a template.
    fn tilesets_of(&mut self, root: &Node) -> Result<Tilesets, Error> {
        let nodes = match root.kind().as_str() {
            "template" => Vec::from_iter(root.child("tileset")?),
            _ => root.list("tilesets", &["tileset"])?,
        };
        let read = |node: &Node| Ok((node.required("firstgid")?, self.tileset(node)?));
        let mut tilesets = nodes.iter().map(read).collect::<Result<Tilesets, Error>>()?;
        tilesets.sort_by_key(|tileset| tileset.0);
        Ok(tilesets)
    }

    fn tileset(&mut self, node: &Node) -> Result<Rc<Tileset>, Error> {
        let read = |this: &mut Self, node: &Node| {
            Tileset::read(node, this.map, &this.classes).map(Rc::new)
        };
        let Some(source) = node.word("source") else { return read(self, node) };
        let path = resolve(node, &source);
        if !self.tileset_files.contains_key(&path) {
            let tileset = self.external((node, &path), "tileset", read)?;
            self.tileset_files.insert(path.clone(), tileset);
        }
        Ok(self.tileset_files[&path].clone())
    }

    /// What an object is before its own attributes are read.
    fn template(&mut self, node: &Node) -> Result<Object, Error> {
        let Some(source) = node.word("template") else { return Ok(Object::default()) };
        let path = resolve(node, &source);
        if !self.templates.contains_key(&path) {
            let template = self.external((node, &path), "template", |this, root| {
                let object = root.child("object")?.filter(|node| node.text("template").is_none());
                let fault = || root.fault("a template must hold an object that has no template");
                let tilesets = this.tilesets_of(root)?;
                Object::default().overlay(
                    &object.ok_or_else(fault)?,
                    &tilesets,
                    this.map,
                    &this.classes,
                )
            })?;
            self.templates.insert(path.clone(), template.renumber(&self.tilesets));
        }
        Ok(self.templates[&path].clone())
    }

    fn layers(&mut self, node: &Node, group: &Layer, depth: usize) -> Result<(), Error> {
        for node in node.list("layers", &["layer", "objectgroup", "group"])? {
            let layer = self.layer(&node, group)?;
            match node.kind().as_str() {
                "group" => self.layers(&node, &layer, properties::deeper(&node, depth)?),
                "objectgroup" => self.objects(&node, &layer),
                "layer" | "tilelayer" => self.tiles(&node, &layer),
                "imagelayer" => Ok(()),
                other => Err(node.fault(format!("unknown type of layer {}", quoted(other)))),
            }
            .map_err(|it| {
                it.in_origin(|origin| _ = origin.layer.get_or_insert(layer.blank.layer))
            })?;
        }
        Ok(())
    }

    fn layer(&self, node: &Node, group: &Layer) -> Result<Layer, Error> {
        let mut properties = properties::with_defaults(node, "layer", self.map, &self.classes)?;
        inherit(&mut properties, &group.blank.properties);
        let has_parallax = node.pair(["parallaxx", "parallaxy"], [1.0; 2])? != [1.0; 2];
        let is_hidden = matches!(node.text("visible").as_deref(), Some("0" | "false"));
        Ok(Layer {
            blank: Piece {
                map: group.blank.map.clone(),
                group: group.blank.layer.clone(),
                layer: node.text("name").unwrap_or_default(),
                has_parallax: has_parallax || group.blank.has_parallax,
                properties,
                ..Piece::default()
            },
            offset: plus(group.offset, node.pair(["offsetx", "offsety"], [0.0; 2])?),
            is_shown: group.is_shown && !is_hidden,
        })
    }

    fn objects(&mut self, node: &Node, layer: &Layer) -> Result<(), Error> {
        for node in node.list("objects", &["object"])? {
            let template = self.template(&node)?;
            let object = template.overlay(&node, &self.tilesets, self.map, &self.classes)?;
            let (piece, art) = object.place(layer.offset, &self.classes);
            self.push(&node, layer, piece, art)?;
        }
        Ok(())
    }

    fn tiles(&mut self, node: &Node, layer: &Layer) -> Result<(), Error> {
        let element = if let Form::Xml(_) = node.form { node.child("data")? } else { None };
        let format = element.as_ref().unwrap_or(node);
        let chunks = format.list("chunks", &["chunk"])?;
        // The layer of an infinite map has no data of its own, even when it has no chunks.
        let has_data = match &format.form {
            Form::Xml(data) => data.children().any(|child| child.is_element() || !is_white(child)),
            Form::Json(_) => node.raw("data").is_some(),
        };
        let whole = (chunks.is_empty() && has_data).then_some((node, format));
        let mut blocks = Vec::new();
        for (frame, data) in chunks.iter().map(|chunk| (chunk, chunk)).chain(whole) {
            let size: [usize; 2] = [frame.required("height")?, frame.required("width")?];
            let corner = [frame.number("y")?, frame.number("x")?].map(Option::unwrap_or_default);
            self.files.reserve(frame, size[0].saturating_mul(size[1]))?;
            let ids = data::read(data, format, size[0] * size[1])?;
            self.chunks.extend([corner, moved(corner, size.map(|side| side as i32))]);
            blocks.push(piece::block(ids, corner, size[1]));
        }
        for (id, spots) in piece::by_value(blocks.into_iter().flatten()) {
            let (value @ 1.., flips) = tileset::split(id) else { continue };
            let shape = Shape { pivot: layer.offset, size: self.cell, flips, ..Shape::default() };
            let placing = Placing { shape, spots: spots.into(), pitch: Some(self.cell) };
            let mut piece =
                Piece { value: Some(value), offset: node.offset, placing, ..Piece::default() };
            let art = self.dress(&mut piece, value);
            self.push(node, layer, piece, art)?;
        }
        Ok(())
    }

    /// Gives the tiles of a layer what their tileset says of them, and returns how they look.
    fn dress(&self, piece: &mut Piece, global_id: u32) -> Option<Art> {
        let (tileset, id) = tileset::find(&self.tilesets, global_id)?;
        tileset.describe(id, piece, &self.classes);
        let size = tileset.size_of(id).filter(|_| !tileset.fits_grid).unwrap_or(self.cell);
        let shape = &mut piece.placing.shape;
        // A tile stands on the bottom left corner of its cell.
        (shape.corner, shape.size) = ([0.0, self.cell[1] - size[1]], size);
        tileset.fit(id, shape);
        let drawn = piece.placing.clone();
        // A small one still takes the whole cell.
        let shape = &mut piece.placing.shape;
        let size = [0, 1].map(|axis| shape.size[axis].max(self.cell[axis]));
        shape.corner[1] -= size[1] - shape.size[1];
        shape.size = size;
        Some(Art::Placed(tileset.cutout(id)?, drawn))
    }

    fn push(
        &mut self,
        node: &Node,
        layer: &Layer,
        mut piece: Piece,
        art: Option<Art>,
    ) -> Result<(), Error> {
        inherit(&mut piece.properties, &layer.blank.properties);
        let Piece { map, group, layer: name, has_parallax, .. } = layer.blank.clone();
        let piece = Piece { map, group, layer: name, has_parallax, ..piece };
        // What a piece inherits is copied, and so counts toward the limit.
        self.files.reserve(node, piece.bytes() / 16)?;
        self.pieces.push(piece);
        self.art.extend(art.filter(|_| layer.is_shown));
        Ok(())
    }
}

fn is_white(node: roxmltree::Node) -> bool {
    node.text().is_none_or(|text| text.trim().is_empty())
}
