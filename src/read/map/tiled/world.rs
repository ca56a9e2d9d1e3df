//! Tiled's worlds: maps, each at its place in one plane.

use regex_lite::Regex;

use crate::Error;
use crate::read::map::files::{Files, resolve};
use crate::read::map::node::{Node, parse};
use crate::read::map::shape::{Point, plus};
use crate::read::map::sheet::Sheet;

pub(in crate::read::map) fn read(root: &Node, files: &mut Files) -> Result<Vec<Sheet>, Error> {
    let mut sheets = Vec::<Sheet>::new();
    for entry in root.list("maps", &[])? {
        let name = entry.word("fileName").ok_or_else(|| entry.fault("`fileName` is missing"))?;
        sheets.push(map(&entry, &name, entry.pair(["x", "y"], [0.0; 2])?, files)?);
    }
    for pattern in root.list("patterns", &[])? {
        let regex = Regex::new(&pattern.text("regexp").unwrap_or_default()).ok();
        let regex = regex.filter(|regex| regex.captures_len() == 3).ok_or_else(|| {
            pattern.fault("`regexp` must be a regular expression that captures two numbers")
        })?;
        let scale = pattern.pair(["multiplierX", "multiplierY"], [1.0; 2])?;
        let offset = pattern.pair(["offsetX", "offsetY"], [0.0; 2])?;
        for name in files.list(root, "") {
            let Some(found) = regex.captures(&name) else { continue };
            let number = |axis: usize| found.get(axis + 1).and_then(|it| parse::<f64>(it.as_str()));
            let at = [0, 1].map(|axis| number(axis).unwrap_or(0.0) * scale[axis] + offset[axis]);
            sheets.push(map(&pattern, &name, at, files)?);
        }
    }
    let Some(first) = sheets.first() else { return Err(root.fault("the world has no maps")) };
    if let Some(other) = sheets.iter().find(|sheet| sheet.cell != first.cell) {
        let message =
            format!("the tiles of this map differ in size from those of {:?}", first.name);
        return Err(other.fault(message).with_help("name the maps themselves, with --join"));
    }
    Ok(sheets)
}

fn map(entry: &Node, name: &str, at: Point, files: &mut Files) -> Result<Sheet, Error> {
    let path = resolve(entry, name);
    let mut sheet = files.open(entry, &path, "map")?.read(|root| match root.kind_of_file() {
        "map" => super::read(root, files, true),
        _ => Err(entry.fault(format!("{path:?} is not a map"))),
    })?;
    sheet.project.clone_from(&entry.file.name);
    sheet.world = Some((entry.file.name.clone(), plus(at, sheet.corner)));
    Ok(sheet)
}
