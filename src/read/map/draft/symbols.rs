//! The `[tiles]` of a draft, for levels in text.

use std::collections::BTreeMap;

use super::Section;
use super::spelling::string;
use crate::maze::Thing;
use crate::read::rewrite::positions;
use crate::{Legend, Maze, Tile};

/// The lines for the symbols that a known legend lacks. Each text is a maze whose tiles are
/// `unmodelled` and named for their symbols.
pub(super) fn draft(texts: &[Maze], known: Option<&Legend>, is_side_view: bool) -> Section {
    // How many of each symbol there are, and how many of those lie on an edge.
    let (mut counts, mut is_ragged) = (BTreeMap::<&str, [usize; 2]>::new(), false);
    for maze in texts {
        let last = [maze.rows() - 1, maze.columns() - 1];
        for at in positions(maze) {
            is_ragged |= maze.tile(at) == Some(Tile::Wall);
            if let Some(symbol) = maze.stack(maze.cell(at)).first().map(Thing::name) {
                let [all, on_edge] = counts.entry(symbol).or_default();
                *all += 1;
                *on_edge += usize::from((0..2).any(|axis| [0, last[axis]].contains(&at[axis])));
            }
        }
    }
    let has = |symbol: &str| counts.contains_key(symbol);
    let edge =
        counts.iter().filter(|entry| !matches!(*entry.0, "." | " ")).max_by_key(|entry| entry.1[1]);
    let wall =
        if has("#") { "#" } else { edge.filter(|edge| edge.1[1] > 2).map_or("", |edge| edge.0) };
    let is_single = |symbol: &&str| counts.get(symbol).is_some_and(|count| count[0] == texts.len());
    let start = ["@", "P", "S", "0", "A", "p", "s"].into_iter().find(is_single);
    let exit = ["E", "G", "X", "1", "e", "g", "x"].into_iter().find(is_single);
    let is_free = |symbol: &str| has(symbol) && ![Some(wall), start, exit].contains(&Some(symbol));

    let mut section = Section::default();
    for (&symbol, [count, _]) in &counts {
        if let Some(tile) = known.and_then(|legend| legend.tile(symbol).or(legend.default_tile())) {
            let doors = tile.things().into_iter().filter(|thing| thing.word == "door");
            section.kinds.extend(doors.map(|door| door.name().to_owned()));
            continue;
        }
        let [kind, door] = [symbol.to_lowercase(), symbol.to_uppercase()];
        let likeliest = match symbol {
            _ if symbol == wall => string("wall"),
            _ if Some(symbol) == start => string("start"),
            _ if Some(symbol) == exit => string("exit"),
            _ if kind != door && is_free(&kind) && is_free(&door) => {
                format!("{{ {} = {} }}", if symbol == kind { "key" } else { "door" }, string(&kind))
            }
            "H" if is_side_view => string("ladder"),
            "-" | "=" if is_side_view => string("platform"),
            "^" if is_side_view => string("deadly"),
            _ => string("floor"),
        };
        // Only these mean the same in nearly every game.
        let line = if matches!(symbol, "#" | ".") || (symbol == "@" && start == Some("@")) {
            format!("{likeliest}  # {count}×")
        } else {
            section.has_other_kinds = true;
            let others = ["floor", "wall"].map(string).into_iter().filter(|it| *it != likeliest);
            let choices = Vec::from_iter([likeliest.clone()].into_iter().chain(others));
            format!("\"?\"  # {count}×: {}", choices.join(" or "))
        };
        section.table += &format!("{} = {line}\n", string(symbol));
    }
    if !section.table.is_empty() {
        section.table.insert_str(0, "\n[tiles]\n");
    }
    if is_ragged && known.is_none_or(|legend| legend.pad().is_none()) {
        section.settings =
            "pad = \"?\"  # what fills short rows: \"wall\" or \"floor\"\n".to_owned();
    }
    section
}
