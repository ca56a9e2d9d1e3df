//! From folders to the levels in them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use keymaze::front::FileKind;
use keymaze::{Map, Reader};
use walkdir::WalkDir;

use crate::diagnostic::Diagnostic;
use crate::source::Source;
use crate::watch;

const EXTENSIONS: [&str; 6] = ["txt", "csv", "tsv", "jsonl", "sok", "xsb"];

/// Which files of a folder are levels.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub texts: bool,
    pub maps: bool,
}

#[derive(Default)]
pub struct Expansion {
    /// The paths, with each folder replaced by its levels, sorted.
    pub files: Vec<PathBuf>,
    /// The folders that cannot be read, or hold no levels.
    pub failures: Vec<(PathBuf, Diagnostic)>,
    /// How many other files, and links to nothing, the folders hold.
    pub skipped: usize,
}

pub fn expand(paths: &[PathBuf], wanted: Wanted) -> Expansion {
    let mut expansion = Expansion::default();
    for path in paths {
        match path.as_os_str() != "-" && path.is_dir() {
            true => expansion.add_folder(path, wanted),
            false => expansion.files.push(path.clone()),
        }
    }
    expansion
}

impl Expansion {
    fn add_folder(&mut self, path: &Path, wanted: Wanted) {
        let is_level = |file: &Path| match kind(file) {
            _ if is_graph(file) => true,
            Some(FileKind::Text) => wanted.texts,
            Some(FileKind::Map) => wanted.maps,
            _ => false,
        };
        let (before, skipped_before) = (self.files.len() + self.failures.len(), self.skipped);
        let first_file = self.files.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => watch::note(entry.path()),
                Ok(entry) if entry.file_type().is_file() && is_level(entry.path()) => {
                    self.files.push(entry.into_path());
                }
                Ok(_) => self.skipped += 1,
                Err(error) => match (error.path().unwrap_or(path), error.io_error()) {
                    // A link back to a folder that is being walked hides nothing.
                    (_, None) => {}
                    (folder, Some(cause)) if folder.is_dir() => {
                        let error = Diagnostic::error(format!("cannot read the folder: {cause}"));
                        self.failures.push((folder.to_owned(), error));
                    }
                    // A level that is gone must not pass: reading it will say why.
                    (file, _) if is_level(file) => self.files.push(file.to_owned()),
                    _ => self.skipped += 1,
                },
            }
        }
        self.drop_parts_of_worlds(first_file);
        if self.files.len() + self.failures.len() == before {
            let skipped = self.skipped - skipped_before;
            let error = Diagnostic::error("the folder holds no levels")
                .help("a level's name ends in .txt, .csv, .tsv, .json or .jsonl; name any other file itself")
                .help("maps in .tmx, .tmj, .world and .ldtk files need a --legend, which `keymaze legend FOLDER` drafts");
            let error = if skipped > 0 { error.note(format!("{skipped} skipped")) } else { error };
            self.failures.push((path.to_owned(), error));
        }
    }

    /// A map of a world is no level by itself.
    fn drop_parts_of_worlds(&mut self, first_file: usize) {
        let mut files = self.files.split_off(first_file);
        let worlds = files.iter().filter(|file| FileKind::has_extension(file, &["world"]));
        let worlds = Vec::from_iter(worlds.flat_map(|file| Source::load(file).open()).flatten());
        let parts =
            BTreeSet::from_iter(worlds.iter().flat_map(Map::files).flat_map(fs::canonicalize));
        files.retain(|file| {
            parts.is_empty() || !file.canonicalize().is_ok_and(|it| parts.contains(&it))
        });
        self.files.extend(files);
    }
}

/// A legend is TOML too, but has no list of passages.
fn is_graph(path: &Path) -> bool {
    let has = |extensions| FileKind::has_extension(path, extensions);
    let lists_passages = |text: &str| {
        text.lines().any(|line| {
            let line = line.replace(char::is_whitespace, "");
            line.starts_with("[[passages]]") || line.starts_with("passages=[")
        })
    };
    has(&["dot", "gv"])
        || (has(&["json"]) && Reader::is_graph("", Source::load(path).bytes()))
        || (has(&["toml"]) && lists_passages(&keymaze::decode(Source::load(path).bytes())))
}

fn kind(path: &Path) -> Option<FileKind> {
    let has = |extensions| FileKind::has_extension(path, extensions);
    match () {
        () if has(&["json"]) => Some(FileKind::of("", Source::load(path).bytes())),
        () if has(&FileKind::EXTENSIONS) => Some(FileKind::Map),
        () => has(&EXTENSIONS).then_some(FileKind::Text),
    }
}
