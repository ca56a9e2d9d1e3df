//! Editors' maps, and floors that are joined into one level.
//!
//! `tiled` and `ldtk` turn a file into sheets of pieces. `matching` asks the legend what each piece
//! means, `floor` stacks the things of each cell, and `join` makes one maze of the floors.

pub(super) mod criteria;
mod draft;
mod files;
mod floor;
mod format;
mod join;
mod layout;
mod ldtk;
mod matching;
mod node;
mod piece;
mod shape;
mod sheet;
#[cfg(test)]
mod tests;
mod tiled;
pub(super) mod variables;

use std::io;
use std::sync::Arc;

pub(super) use floor::Floor;
pub use format::FileKind;
pub(super) use matching::each_name;

use self::sheet::Sheet;
use crate::Error;

/// One maze as its file has it, before a legend says what it means: a Tiled map, a level of an
/// LDtk project, or a text.
///
/// ```
/// use keymaze::{Map, Reader};
/// let file = "examples/editors/abbey.ldtk";
/// let levels = Map::open(file, &std::fs::read(file)?, |path| std::fs::read(path))?;
/// assert_eq!(levels[1].level(), Some("Crypt"));
///
/// let legend = keymaze::Legend::draft(&levels)?.parse()?;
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
    /// With every level of its project.
    Sheet {
        sheet: Arc<Sheet>,
        project: Arc<[Arc<Sheet>]>,
    },
}

impl Map {
    /// The mazes in a file: one, or each level of an LDtk project.
    ///
    /// `load` supplies the tilesets, templates and levels that the file refers to. It is given
    /// their paths joined to the folder of `name`, with `/` between the parts.
    ///
    /// # Errors
    /// If an editor's file is damaged, past a limit or not orthogonal, or if `load` fails.
    pub fn open(
        name: &str,
        bytes: &[u8],
        mut load: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Vec<Self>, Error> {
        if FileKind::of(name, bytes) == FileKind::Text {
            return Ok(vec![Self(Content::Text { name: name.to_owned(), bytes: bytes.into() })]);
        }
        let project: Arc<[_]> =
            format::open(name, bytes, &mut load)?.into_iter().map(Arc::new).collect();
        let map = |sheet: &Arc<Sheet>| {
            Self(Content::Sheet { sheet: sheet.clone(), project: project.clone() })
        };
        Ok(project.iter().map(map).collect())
    }

    /// The name of an LDtk level.
    pub fn level(&self) -> Option<&str> {
        self.sheet()?.level.as_deref()
    }

    pub(super) fn shares_project_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.project(), other.project())
    }

    fn project(&self) -> &[Arc<Sheet>] {
        if let Content::Sheet { project, .. } = &self.0 { project } else { &[] }
    }

    fn sheet(&self) -> Option<&Sheet> {
        if let Content::Sheet { sheet, .. } = &self.0 { Some(sheet) } else { None }
    }
}

/// Refuses a project of several levels where one maze is wanted.
pub fn only_level(maps: Vec<Map>) -> Result<Vec<Map>, Error> {
    let help = "--join makes them one level, and --level picks one from a .ldtk file";
    match maps.len() {
        1 => Ok(maps),
        levels => Err(Error::new(format!("the project has {levels} levels")).with_help(help)),
    }
}
