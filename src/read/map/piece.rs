//! What an editor places on a map.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::placing::Placing;
use super::shape::{Spot, moved};

/// An object, or all the tiles of one layer that look the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Piece {
    /// An LDtk level's name, or a Tiled map's file name without its ending.
    pub map: String,
    pub group: String,
    pub layer: String,
    pub class: String,
    pub name: String,
    pub value: Option<u32>,
    /// The name of its tileset, and its id there.
    pub tile: Option<(String, u32)>,
    /// Its tile has a collision shape.
    pub collides: bool,
    /// The value is an IntGrid's, and so has a meaning rather than a look.
    pub is_int_grid: bool,
    /// Its layer moves against the others as the view does.
    pub has_parallax: bool,
    pub properties: Properties,
    /// An object's id, as its editor shows it.
    pub id: Option<String>,
    /// What `$id`, and a reference to the object, stand for.
    pub unique_id: Option<String>,
    pub is_referenced: bool,
    /// Where it, or its layer, stands in the file.
    pub offset: usize,
    pub placing: Placing,
}

pub(super) type Properties = BTreeMap<String, Property>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Property {
    /// One, unless it is a list.
    pub values: Vec<String>,
    pub is_reference: bool,
    /// It is a member that was left as its type has it, so any other value comes first.
    pub is_unset: bool,
}

/// Adds the properties that are lacking.
pub(super) fn inherit(own: &mut Properties, from: &Properties) {
    for (name, property) in from {
        if own.get(name).is_none_or(|own| own.is_unset && !property.is_unset) {
            own.insert(name.clone(), property.clone());
        }
    }
}

/// Roughly the memory that they take.
pub(super) fn bytes(properties: &Properties) -> usize {
    let texts = properties.iter().flat_map(|(name, it)| it.values.iter().chain([name]));
    texts.map(|text| 64 + text.len()).sum()
}

impl Piece {
    /// How many tiles or objects it stands for.
    pub fn count(&self) -> usize {
        self.placing.spots.len()
    }

    pub fn is_object(&self) -> bool {
        self.placing.pitch.is_none()
    }

    /// Roughly the memory that it takes, without its tiles.
    pub fn bytes(&self) -> usize {
        let texts = [&self.map, &self.group, &self.layer, &self.class, &self.name].into_iter();
        let texts = texts.chain(self.tile.as_ref().map(|tile| &tile.0));
        size_of::<Self>()
            + 16 * self.placing.shape.corners()
            + texts.map(String::len).sum::<usize>()
            + bytes(&self.properties)
    }

    /// The name, or else the class.
    pub fn title(&self) -> Option<&String> {
        [&self.name, &self.class].into_iter().find(|text| !text.is_empty())
    }
}

/// The cells of each value of a layer, in the order that the values first appear.
pub(super) type Tiles<V> = IndexMap<V, Vec<Spot>, FxBuildHasher>;

pub(super) fn by_value<V: Hash + Eq>(tiles: impl Iterator<Item = (V, Spot)>) -> Tiles<V> {
    let mut groups = Tiles::default();
    tiles.for_each(|(value, spot)| groups.entry(value).or_default().push(spot));
    groups
}

/// The cells of a block that is `columns` wide, in reading order, with their values other than 0.
pub(super) fn block(
    values: Vec<u32>,
    corner: Spot,
    columns: usize,
) -> impl Iterator<Item = (u32, Spot)> {
    let tiles = values.into_iter().enumerate().filter(|&(_, value)| value != 0);
    tiles.map(move |(index, value)| {
        (value, moved(corner, [index / columns, index % columns].map(|figure| figure as i32)))
    })
}

/// Marks each of a file's objects that another refers to.
pub(super) fn mark_referenced<'a>(pieces: impl Iterator<Item = &'a mut Piece>) {
    let pieces: Vec<_> = pieces.collect();
    let mut targets = FxHashSet::default();
    for piece in &pieces {
        let references = piece.properties.values().filter(|property| property.is_reference);
        let ids = references.flat_map(|property| &property.values);
        targets.extend(ids.filter(|&id| piece.unique_id.as_ref() != Some(id)).cloned());
    }
    for piece in pieces {
        piece.is_referenced = piece.unique_id.as_ref().is_some_and(|id| targets.contains(id));
    }
}
