//! How a map looks in its editor. Only pictures use this, and never a verdict.
#![cfg_attr(not(feature = "draw"), allow(dead_code))]

use std::ops::Range;
use std::sync::Arc;

use super::floor::{Floor, Source};
use super::ldtk::Tile;
use super::placing::Placing;
use super::shape::{Point, Shape, minus, plus};
use crate::Reading;

/// A tile's part of an image.
#[derive(Clone, Debug)]
pub(crate) struct Cutout {
    pub path: Arc<str>,
    /// A colour that stands for none.
    pub clear: Option<[u8; 3]>,
    pub corner: Point,
    pub size: Point,
}

#[derive(Clone, Debug)]
pub(super) enum Art {
    Placed(Cutout, Placing),
    /// A list of LDtk's tiles, which is long and so is left in the file until it is drawn. The
    /// cutout and the shape are those of a tile at the corner of the image and of the layer.
    Listed(Cutout, Shape, Range<usize>),
}

/// A cutout as it lies in the joined grid, with a cell as the unit.
pub(crate) struct Sprite {
    pub cutout: Cutout,
    pub middle: Point,
    /// What the cutout's top edge and its left edge have become.
    pub sides: [Point; 2],
}

/// What a picture needs of the floors of a level.
impl Reading {
    /// The pixels across a cell of its editor's maps, if it has any.
    pub(crate) fn pitch(&self) -> Option<f64> {
        let maps = self.floors.iter().filter(|floor| matches!(floor.source, Source::Sheet(_)));
        maps.flat_map(|floor| floor.grid.cell).reduce(f64::max)
    }

    /// Lowest first.
    pub(crate) fn each_sprite(&self, visit: &mut dyn FnMut(Sprite)) {
        self.floors.iter().for_each(|floor| floor.each_sprite(visit));
    }

    /// The outline of each object that is no tile.
    pub(crate) fn outlines(&self) -> impl Iterator<Item = Vec<Point>> {
        self.floors.iter().flat_map(Floor::outlines)
    }
}

impl Floor {
    fn in_cells(&self, point: Point) -> Point {
        let from_corner = minus(point, self.grid.corner);
        [0, 1].map(|axis| from_corner[axis] / self.grid.cell[axis] + self.corner[1 - axis] as f64)
    }

    fn each_sprite(&self, visit: &mut dyn FnMut(Sprite)) {
        let Source::Sheet(sheet) = &self.source else { return };
        let mut show = |cutout: Cutout, shape: &Shape, offset: Point| {
            let [x, y] = shape.size;
            let [width, height] = if shape.flips.diagonal { [y, x] } else { [x, y] };
            let sides = [[width, 0.0], [0.0, height]].map(|side| shape.turn(side));
            let sides = sides.map(|side| [0, 1].map(|axis| side[axis] / self.grid.cell[axis]));
            visit(Sprite { cutout, middle: self.in_cells(plus(shape.middle(), offset)), sides });
        };
        for art in &sheet.art {
            match art {
                Art::Placed(cutout, placing) => {
                    placing.offsets().for_each(|at| show(cutout.clone(), &placing.shape, at));
                }
                Art::Listed(cutout, shape, list) => {
                    let tiles = serde_json::from_str::<Vec<Tile>>(&sheet.file.text[list.clone()]);
                    for tile in tiles.unwrap_or_default() {
                        let shape = Shape { flips: tile.flips(), ..shape.clone() };
                        show(Cutout { corner: tile.src, ..cutout.clone() }, &shape, tile.px);
                    }
                }
            }
        }
    }

    fn outlines(&self) -> Vec<Vec<Point>> {
        let Source::Sheet(sheet) = &self.source else { return Vec::new() };
        let objects = sheet.pieces.iter().filter(|piece| piece.is_object() && piece.tile.is_none());
        let points = objects.map(|object| object.placing.shape.points().into_iter());
        points.map(|points| points.map(|point| self.in_cells(point)).collect()).collect()
    }
}
