//! Editors' maps, and floors that are joined into one level.
//!
//! `tiled` and `ldtk` turn a file into sheets of pieces. `matching` asks the legend what each piece
//! means, `placing` finds the cells and edges that it takes, `lay` stacks the things of each cell of
//! a floor, and `join` makes one maze of the floors.

pub(crate) mod art;
pub(super) mod criteria;
mod draft;
mod edges;
mod files;
mod floor;
mod format;
mod join;
mod lay;
mod layout;
mod ldtk;
mod matching;
mod node;
mod piece;
mod placing;
mod shape;
mod sheet;
#[cfg(test)]
mod tests;
mod tiled;
pub(super) mod variables;

use std::io;
use std::ops::Range;
use std::sync::Arc;

pub(super) use floor::Floor;
pub use format::FileKind;
pub(super) use lay::ARRIVALS;
pub(super) use matching::{each_name, offset};

use self::files::Files;
use self::sheet::Sheet;
use crate::Error;

/// One maze as its file has it, before a legend says what it means: a Tiled map or world, a level
/// of an LDtk project, or a text.
///
/// ```
/// use keymaze::{Map, Reader};
/// let file = "examples/editors/abbey.ldtk";
/// let levels = Map::open(file, &std::fs::read(file)?, |path| std::fs::read(path))?;
/// assert_eq!(levels[1].level(), Some("Crypt"));
///
/// let legend = std::fs::read_to_string("examples/editors/abbey.toml")?.parse()?;
/// let reading = Reader::new().legend(legend).read_maps(&levels)?;
/// assert_eq!(reading.origin([1, 9]).unwrap().name.as_deref(), Some("Lever"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map(Content);

#[derive(Clone, Debug)]
enum Content {
    Text {
        name: String,
        bytes: Arc<[u8]>,
    },
    /// Some sheets of a file: all those of a world, or else one.
    Sheets {
        project: Arc<[Arc<Sheet>]>,
        own: Range<usize>,
    },
}

impl Map {
    /// The mazes in a file: one, or each level of an LDtk project.
    ///
    /// `load` supplies the files that it refers to, such as tilesets. It is given their paths joined
    /// to the folder of `name`, with `/` between the parts. That folder is listed on disk, to find
    /// the maps that a world's patterns match; so are those above it, to find a `.tiled-project`.
    ///
    /// # Errors
    /// If an editor's file is damaged, past a limit or not orthogonal, or if `load` fails.
    pub fn open(
        name: &str,
        bytes: &[u8],
        mut load: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<Self>, Error> {
        Self::open_among(name, bytes, &mut load, &files::on_disk)
    }

    /// The same for files that are on no disk. `list` gives the names in a folder.
    #[doc(hidden)]
    pub fn open_among(
        name: &str,
        bytes: &[u8],
        load: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
        list: &dyn Fn(&str) -> Vec<String>,
    ) -> Result<Vec<Self>, Error> {
        if FileKind::of(name, bytes) == FileKind::Text {
            return Ok(vec![Self(Content::Text { name: name.to_owned(), bytes: bytes.into() })]);
        }
        let sheets = format::open(name, bytes, &mut Files::new(load, list))?;
        let project: Arc<[_]> = sheets.into_iter().map(Arc::new).collect();
        let map = |own| Self(Content::Sheets { project: project.clone(), own });
        Ok(match project[0].is_ldtk {
            true => (0..project.len()).map(|level| map(level..level + 1)).collect(),
            false => vec![map(0..project.len())],
        })
    }

    /// The name of an LDtk level.
    pub fn level(&self) -> Option<&str> {
        self.sheets().first()?.level()
    }

    /// The files that hold its pieces.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.sheets().iter().map(|sheet| &*sheet.file.name)
    }

    pub(super) fn shares_project_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.project(), other.project())
    }

    fn project(&self) -> &[Arc<Sheet>] {
        if let Content::Sheets { project, .. } = &self.0 { project } else { &[] }
    }

    fn sheets(&self) -> &[Arc<Sheet>] {
        if let Content::Sheets { project, own } = &self.0 { &project[own.clone()] } else { &[] }
    }
}

fn sheets_of(maps: &[Map]) -> Vec<&Sheet> {
    maps.iter().flat_map(Map::sheets).map(|sheet| &**sheet).collect()
}

/// Refuses a project of several levels where one maze is wanted.
pub fn only_level(maps: Vec<Map>) -> Result<Vec<Map>, Error> {
    let help = "--join makes them one level, and --level picks one from a .ldtk file";
    match maps.len() {
        1 => Ok(maps),
        levels => Err(Error::new(format!("the project has {levels} levels")).with_help(help)),
    }
}
