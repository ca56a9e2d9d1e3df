//! Each folder of the library uses only those below it.

use std::fs;
use std::path::Path;

/// From the lowest. Folders in one layer do not use each other.
const LAYERS: [&[&str]; 13] = [
    &["base"],
    &["search"],
    &["task"],
    &["prove"],
    &["classic"],
    &["maze"],
    &["game"],
    &["solve"],
    &["check"],
    &["rooms"],
    &["fix", "read", "generate", "coded", "minigrid"],
    &["draw"],
    &["front"],
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .filter(|it| !it.is_empty())
}

/// The folders that some source names after `crate::`, itself or by a name that `lib.rs` exports.
fn folders_used<'a>(source: &'a str, root: &'a str) -> Vec<&'a str> {
    let exports: Vec<&str> =
        root.split("pub use ").skip(1).flat_map(|it| it.split(';').next()).collect();
    let folder_of = |name| match exports.iter().find(|it| words(it).any(|word| word == name)) {
        Some(export) => words(export).next(),
        None => Some(name),
    };
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut folders = Vec::new();
    for (at, _) in code.match_indices("crate::") {
        let is_comment = code[..at].rsplit('\n').next().unwrap().trim_start().starts_with("//");
        let path = &code[at + "crate::".len()..];
        let names =
            if path.starts_with('{') { words(path.split('}').next().unwrap()).count() } else { 1 };
        folders.extend(words(path).take(names).filter(|_| !is_comment).flat_map(folder_of));
    }
    folders
}

fn faults_in(path: &Path, folder: &str, root: &str, faults: &mut Vec<String>) {
    let layer = |folder: &str| LAYERS.iter().position(|layer| layer.contains(&folder));
    let name = path.file_stem().unwrap().to_str().unwrap();
    if ["tests", "samples"].contains(&name) {
    } else if path.is_dir() {
        fs::read_dir(path)
            .unwrap()
            .for_each(|it| faults_in(&it.unwrap().path(), folder, root, faults));
    } else if path.extension().is_some_and(|it| it == "rs") {
        for used in folders_used(&fs::read_to_string(path).unwrap(), root) {
            if used != folder && layer(used).is_none_or(|used| used >= layer(folder).unwrap()) {
                faults.push(format!("{} uses {used}", path.display()));
            }
        }
    }
}

#[test]
fn no_folder_uses_one_above_it() {
    let (src, mut faults) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    assert_eq!(
        folders_used("use crate::{Level, Route};\nuse crate::maze::X;", &root),
        ["game", "task", "maze"]
    );
    for entry in fs::read_dir(&src).unwrap().map(Result::unwrap) {
        let folder = entry.file_name().into_string().unwrap();
        if !["lib.rs", "bin", "testing"].contains(&&*folder) {
            faults_in(&entry.path(), &folder, &root, &mut faults);
        }
    }
    assert_eq!(faults, [""; 0]);
}
