//! One level of an editor, as the pieces on it. All its lengths are in pixels.

use std::sync::Arc;

use super::art::Art;
use super::files::check_size;
use super::node::File;
use super::piece::Piece;
use super::placing::Grid;
use super::shape::Point;
use crate::{Error, Origin};

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub file: Arc<File>,
    /// The file that was named, which differs for a map of a world or a level in a file of its own.
    pub project: String,
    /// As its pieces have it.
    pub name: String,
    pub is_ldtk: bool,
    /// The plane that it shares with other levels, and its top left corner there.
    pub world: Option<(String, Point)>,
    /// Its top left corner, as its pieces count.
    pub corner: Point,
    pub size: Point,
    /// The size of a cell, where no layer of tiles decides that.
    pub cell: Point,
    /// Lowest layer first.
    pub pieces: Vec<Piece>,
    pub art: Vec<Art>,
}

impl Sheet {
    pub fn level(&self) -> Option<&str> {
        self.is_ldtk.then_some(&self.name)
    }

    pub fn grid(&self, cell: Point) -> Result<Grid, Error> {
        let size = [1, 0].map(|axis| (self.size[axis] / cell[axis]).ceil() as usize);
        check_size(size).map_err(|message| self.fault(message))?;
        Ok(Grid { cell, corner: self.corner, size })
    }

    pub fn origin(&self, piece: Option<&Piece>) -> Origin {
        Origin {
            level: self.level().map(str::to_owned),
            layer: piece.map(|piece| piece.layer.clone()).filter(|name| !name.is_empty()),
            name: piece.and_then(Piece::title).cloned(),
            id: piece.and_then(|piece| piece.id.clone()),
            ..self.file.origin(piece.map_or(0, |piece| piece.offset))
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::new(message).with_origin(self.origin(None))
    }
}
