//! Telling an editor's file from a maze in text, and opening it.

use std::path::Path;

use super::files::Files;
use super::node::{File, Node};
use super::sheet::Sheet;
use super::{ldtk, tiled};
use crate::Error;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// No editor wrote it.
    Text,
    /// A map or a project, which may be damaged.
    Map,
    /// A file that maps refer to.
    Part,
}

impl FileKind {
    /// The endings of the editors' maps, besides Tiled's `.json`.
    pub const EXTENSIONS: [&str; 4] = ["tmx", "tmj", "world", "ldtk"];

    /// Whatever its case.
    pub fn has_extension(path: &Path, among: &[&str]) -> bool {
        path.extension()
            .is_some_and(|found| among.iter().any(|one| found.eq_ignore_ascii_case(one)))
    }

    /// By its name, or else by its content.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        if Self::has_extension(name.as_ref(), &Self::EXTENSIONS) || is_godots(name, bytes) {
            return Self::Map;
        }
        // Nearly every maze in text is settled by its first sign.
        if !matches!(bytes.iter().find(|byte| byte.is_ascii_graphic()), Some(b'<' | b'{')) {
            return Self::Text;
        }
        let file = File::new(name, encoding_rs::UTF_8.decode(bytes).0.into_owned());
        file.read(|root| Ok(Self::of_root(root))).unwrap_or_else(|_| {
            let signs = ["<map ", "\"tiledversion\"", "\"jsonVersion\""];
            if signs.iter().any(|sign| file.text.contains(sign)) { Self::Map } else { Self::Text }
        })
    }

    fn of_root(root: &Node) -> Self {
        match root.kind_of_file() {
            "map" | "world" | "project" => Self::Map,
            "" => Self::Text,
            _ => Self::Part,
        }
    }
}

fn is_godots(name: &str, bytes: &[u8]) -> bool {
    FileKind::has_extension(name.as_ref(), &["tscn", "scn"]) || bytes.starts_with(b"[gd_scene")
}

/// The sheets of an editor's file.
pub(super) fn open(name: &str, bytes: &[u8], files: &mut Files) -> Result<Vec<Sheet>, Error> {
    if is_godots(name, bytes) {
        let help = "export its TileMapLayer as a grid of integers, such as a CSV file: the manual's \
                    page on Tiled and LDtk has a script for that, under Godot";
        let origin = File::new(name, String::new()).origin(0);
        return Err(Error::new("a Godot scene cannot be read").with_help(help).with_origin(origin));
    }
    File::decode(name, bytes)?.read(|root| match root.kind_of_file() {
        "map" => Ok(vec![tiled::read(root, files, false)?]),
        "project" => ldtk::read(root, files),
        "world" => tiled::world::read(root, files),
        // A world that was written by hand may not say what it is.
        "" if FileKind::has_extension(name.as_ref(), &["world"]) => tiled::world::read(root, files),
        "" => Err(root.fault("this is neither a Tiled map nor an LDtk project")),
        _ => Err(root
            .fault("this is a tileset, a template, Tiled's project or one level of LDtk's")
            .with_help("name the map, the world or the LDtk project that it serves")),
    })
}
