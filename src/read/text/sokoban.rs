//! Sokoban levels as they are published: rows that begin with a wall, among titles and comments.

use crate::base::count;
use crate::read::build::Builder;
use crate::read::{Grid, START};
use crate::{Error, Legend, Place, Tile};

pub(in crate::read) const LEGEND: &str = r##"
goal = "none"
win = "all goal"
[tiles]
"#" = "wall"
"@" = "start"
"$" = "crate"
"." = { plate = "goal", by = "crate" }
"*" = ["crate", { plate = "goal", by = "crate" }]
"+" = ["start", { plate = "goal", by = "crate" }]
" " = "floor"
"-" = "floor"
"_" = "floor"
"##;

/// A line with a stray symbol is still a row, and so an error, lest it part one level in two.
fn is_row(line: &str) -> bool {
    let marks = || line.chars().filter(|&symbol| !symbol.is_whitespace() && !"-_".contains(symbol));
    let tiles = marks().filter(|&symbol| "#@$.*+".contains(symbol)).count();
    line.contains('#')
        && marks().next().is_some_and(|it| "#*".contains(it))
        && 2 * tiles > marks().count()
}

/// Cuts a pack before each level but the first.
pub(in crate::read) fn levels(text: &str) -> Vec<&str> {
    let (mut cuts, mut offset, mut was_row) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let is_row = is_row(line);
        if is_row && !was_row {
            cuts.push(if cuts.is_empty() { 0 } else { offset });
        }
        (offset, was_row) = (offset + line.len(), is_row);
    }
    if cuts.is_empty() {
        return vec![text];
    }
    cuts.push(text.len());
    cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect()
}

pub(in crate::read) fn read(text: &str, legend: &Legend) -> Result<Grid, Error> {
    let levels = levels(text);
    if levels.len() > 1 {
        let error = Error::new(format!("this is a pack of {}", count(levels.len(), "level")));
        return Err(error
            .with_help("give one at a time")
            .with_place(Place::in_text(text, levels[0].len())));
    }
    let rows: Vec<(usize, &str)> =
        (1..).zip(text.lines().map(str::trim_end)).filter(|it| is_row(it.1)).collect();
    let Some(&(first, _)) = rows.first() else {
        let error = Error::new("the input has no Sokoban level");
        return Err(error
            .with_help("each row begins with a wall, as in `#@$.#`")
            .with_place(START));
    };
    let (place, columns) =
        (|line, column| Place { line, column }, rows.iter().map(|row| row.1.chars().count()));
    let size = [rows.len(), columns.max().unwrap_or(0)];
    let mut builder =
        Builder::new(legend, size).map_err(|error| error.with_place(place(first, 1)))?;
    for &(line, row) in &rows {
        let mut width = 0;
        for symbol in row.split_inclusive(|_| true) {
            width += 1;
            builder.symbol(symbol, place(line, width))?;
        }
        if width < size[1] {
            builder.pad(Tile::Wall, size[1] - width, place(line, width + 1))?;
        }
    }
    let (maze, places) = builder.finish()?;
    if !maze.things().any(|thing| thing.word == "plate") {
        let error = Error::new("the level has no goal").with_help("a goal is `.`, `*` or `+`");
        return Err(error.with_place(place(first, 1)));
    }
    Ok(Grid { maze, places, warnings: Vec::new(), stated: Default::default() })
}
