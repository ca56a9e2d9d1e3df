//! Which lines are rows, and which are a title or a note.
//!
//! Lines that are half wall and floor are rows for certain. They give the separator and the width,
//! and any other line of that width that is mostly tiles is a row too. So is all that lies between.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Error;
use crate::read::alphabet::{Alphabet, Class, SEPARATORS};
use crate::read::decode::UNDECODED;
use crate::read::header::Header;
use crate::read::line::{Cut, Line};

/// So many of the certain rows choose the separator and the width. All are held to them later.
const SAMPLE: usize = 32;

/// The value that occurs most often; of several, the one that occurs first.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally = BTreeMap::new();
    for (index, value) in values.enumerate() {
        tally.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1usize;
    }
    tally.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0)
}

/// The rows among the lines, and the cut that most of them suggest. Lines of whitespace are
/// removed, unless they are a spreadsheet's rows or whole rows of a tile that the legend names.
pub(super) fn find(
    lines: &mut Vec<Line>,
    header: Option<&Header>,
    alphabet: &Alphabet,
) -> Result<(Range<usize>, Cut), Error> {
    let mut sample: Vec<Line> =
        lines.iter().copied().filter(|&line| is_sure(line, alphabet)).take(SAMPLE).collect();
    let likeliest = sample.is_empty().then(|| likeliest_row(lines, alphabet)).flatten();
    sample.extend(likeliest);
    let cut = usual_cut(&sample, lines, alphabet);
    let usual_width = |cut| commonest(sample.iter().map(|line| line.width(cut, alphabet)));
    let width = usual_width(cut);
    // Rows such as `# # #` may yet turn out to have spaces for floor.
    let is_open =
        cut == Cut::Words && !sample.iter().any(|line| alphabet.has(line.text, Class::Floor));
    let drawn_width = is_open.then(|| usual_width(Cut::Characters)).flatten();

    lines.retain(|line| {
        !is_white(line)
            || (cut == Cut::Fields('\t') && line.text.contains('\t'))
            || (cut == Cut::Characters && Some(line.width(cut, alphabet)) == width)
    });
    let is_anchor = |line: &Line| {
        is_white(line)
            || is_sure(*line, alphabet)
            || likeliest.is_some_and(|row| row.place() == line.place())
    };
    let (Some(first), Some(last)) =
        (lines.iter().position(is_anchor), lines.iter().rposition(is_anchor))
    else {
        return Ok((0..0, cut));
    };
    let is_fence = |line: &Line| line.is_fence(alphabet);
    if let Some(fence) = lines[first..last].iter().find(|line| is_fence(line)) {
        return Err(fence
            .error("there are rows on both sides of this fence")
            .with_help(super::ONE_MAZE));
    }
    let top = lines[..first].iter().rposition(is_fence).map_or(0, |fence| fence + 1);
    let bottom = lines[last..].iter().position(is_fence).map_or(lines.len(), |fence| last + fence);

    let is_one_column = cut == Cut::Characters
        && sample.iter().all(|line| alphabet.is_one_cell(alphabet.trim(line.text)));
    // Tiled ends all its rows but the last with a comma.
    let integers = |line: &Line| {
        let cells = line.text.trim().trim_end_matches(',').split(',');
        cells.map(|cell| cell.trim().parse::<i64>().ok().map(|_| 1)).sum::<Option<usize>>()
    };
    let is_tileds = cut == Cut::Fields(',') && alphabet.legend.has_integers();
    let tileds_width = sample.first().filter(|_| is_tileds).and_then(integers);
    let is_row = |line: &Line| {
        let fits = |cut, width: Option<usize>| {
            Some(line.width(cut, alphabet)) == width && is_mostly_tiles(*line, cut, alphabet)
        };
        let is_drawn = || [Class::Wall, Class::Start].iter().any(|&c| alphabet.has(line.text, c));
        let is_lone_tile = || alphabet.class(alphabet.trim(line.text)).is_tile();
        (is_one_column && is_lone_tile())
            || may_be_undecoded_row(line, width, alphabet)
            || fits(cut, width)
            || (tileds_width.is_some() && integers(line) == tileds_width)
            || (fits(Cut::Characters, drawn_width) && is_drawn())
    };
    let mut rows = lines[top..first].iter().position(is_row).map_or(first, |row| top + row)
        ..lines[last + 1..bottom].iter().rposition(is_row).map_or(last, |row| last + 1 + row) + 1;

    // Where the header wants more rows, a neighbour made of tiles is a row of the wrong width.
    let is_wanted = |rows: &Range<usize>, line: Line| {
        header.is_some_and(|header| rows.len() < header.size()[0])
            && line.cells(cut, alphabet).all(|(cell, _)| alphabet.class(cell).is_tile())
    };
    while rows.start > top && is_wanted(&rows, lines[rows.start - 1]) {
        rows.start -= 1;
    }
    while rows.end < bottom && is_wanted(&rows, lines[rows.end]) {
        rows.end += 1;
    }
    if matches!(cut, Cut::Fields(_)) {
        rows = without_spacers(lines, rows, header, cut, alphabet)?;
    }
    Ok((rows, cut))
}

/// A spreadsheet saves a blank line just as it does a row of floor. At the maze's edge a header
/// tells which it is. Without one it is floor, unless it stands next to a title or a note.
fn without_spacers(
    lines: &[Line],
    rows: Range<usize>,
    header: Option<&Header>,
    cut: Cut,
    alphabet: &Alphabet,
) -> Result<Range<usize>, Error> {
    let is_full = |row: &usize| !lines[*row].is_empty_row(alphabet);
    let (Some(first), Some(last)) = (rows.clone().find(is_full), rows.clone().rfind(is_full))
    else {
        return Ok(rows);
    };
    let full = first..last + 1;
    if let Some(promised) = header.map(|header| header.size()[0]) {
        return Ok(match promised {
            _ if promised == full.len() => full,
            _ if !(full.len()..rows.len()).contains(&promised) => rows,
            _ if first == rows.start => first..first + promised,
            _ if full.end == rows.end => full.end - promised..full.end,
            _ => rows,
        });
    }
    let has_text = |lines: &[Line]| lines.iter().any(|line| line.has_content(alphabet));
    let start = if has_text(&lines[..rows.start]) { first } else { rows.start };
    let end = if has_text(&lines[rows.end..]) { full.end } else { rows.end };
    // Floor beyond a whole wall would be out of reach anyway.
    let is_wall = |row: usize| {
        lines[row].cells(cut, alphabet).all(|cell| alphabet.class(cell.0) == Class::Wall)
    };
    let doubtful = [
        (start > rows.start && !is_wall(first)).then_some(rows.start),
        (end < rows.end && !is_wall(last)).then_some(end),
    ];
    let Some(line) = doubtful.into_iter().flatten().next().map(|row| lines[row]) else {
        return Ok(start..end);
    };
    let columns = line.width(cut, alphabet);
    Err(super::two_readings(
        line,
        "this empty row can be read two ways",
        ("it is floor", [rows.len(), columns]),
        ("it is a blank line", [end - start, columns]),
    ))
}

/// Bytes in another encoding hide a line's width. If the rest could be part of a row, the line is
/// better refused than skipped.
fn may_be_undecoded_row(line: &Line, width: Option<usize>, alphabet: &Alphabet) -> bool {
    let text = alphabet.trim(line.text);
    let legible = || text.chars().filter(char::is_ascii).map(|symbol| alphabet.class_of(symbol));
    text.contains(UNDECODED)
        && legible().all(Class::is_tile)
        && legible().any(|class| class != Class::OtherTile)
        && width
            .is_some_and(|width| (legible().count() + 1..=text.chars().count()).contains(&width))
}

fn is_white(line: &Line) -> bool {
    line.text.trim_ascii().is_empty()
}

fn is_mostly_tiles(line: Line, cut: Cut, alphabet: &Alphabet) -> bool {
    let cells = || line.cells(cut, alphabet).map(|(cell, _)| cell);
    let classes = || cells().map(|cell| alphabet.class(cell));
    let is_walled = [classes().next(), classes().last()] == [Some(Class::Wall); 2];
    let tiles = classes().filter(|&c| c.is_tile() || (is_walled && c == Class::Blank)).count();
    // A title that a spreadsheet has padded is as wide as the rows, and mostly empty cells.
    let is_padded = cells().any(str::is_empty) && cells().any(|cell| !alphabet.is_one_cell(cell));
    // Where there is doubt, a bad row is reported rather than skipped.
    let are_cells = cells().all(|cell| alphabet.is_one_cell(cell));
    (are_cells && cut != Cut::Characters && alphabet.legend.has_integers())
        || (!is_padded && 2 * tiles + usize::from(are_cells) > cells().count())
}

/// Whether the line is a maze by itself, with no word in it, however little floor it has.
fn is_whole_maze(line: Line, alphabet: &Alphabet) -> bool {
    let text = alphabet.trim(line.text);
    alphabet.classes(text).all(Class::is_tile)
        && alphabet.classes(text).filter(|&class| class == Class::Start).count() == 1
        && alphabet.has(text, Class::Exit)
        && alphabet.classes(text).any(Class::is_ground)
        && !line.has_word()
}

fn is_sure(line: Line, alphabet: &Alphabet) -> bool {
    !is_white(&line)
        && !line.is_fence(alphabet)
        && (line.is_surely_row(alphabet) || is_whole_maze(line, alphabet))
}

/// For a maze so full of keys and doors that no row is certain.
fn likeliest_row<'t>(lines: &[Line<'t>], alphabet: &Alphabet) -> Option<Line<'t>> {
    let likeness = |line: &Line| {
        let cut = line.cut(alphabet);
        let classes = || line.cells(cut, alphabet).map(|cell| alphabet.class(cell.0));
        let has = |wanted| classes().any(|class| class == wanted);
        let is_prose = has(Class::Blank) || !is_mostly_tiles(*line, cut, alphabet);
        (
            !is_prose,
            has(Class::Start),
            classes().any(Class::is_ground),
            classes().all(Class::is_tile),
        )
    };
    let candidates = lines.iter().filter(|line| !is_white(line) && !line.is_fence(alphabet));
    candidates.copied().rev().max_by_key(likeness)
}

/// A line of one cell suits every cut, and has no vote.
fn usual_cut(sample: &[Line], lines: &[Line], alphabet: &Alphabet) -> Cut {
    let [comma, semicolon, tab] = SEPARATORS.map(Cut::Fields);
    let cuts = [Cut::Characters, Cut::Words, comma, semicolon, tab];
    let voters = sample.iter().filter(|line| !alphabet.is_one_cell(alphabet.trim(line.text)));
    let votes: Vec<Cut> = voters.map(|line| line.cut(alphabet)).collect();
    if votes.is_empty() && are_sparse_fields(lines, alphabet) {
        return tab;
    }
    if votes.contains(&Cut::Words) && votes.iter().all(|&cut| cut == Cut::Words || cut == tab) {
        return Cut::Words;
    }
    let numbers = votes.iter().filter_map(|vote| cuts.iter().position(|cut| cut == vote));
    commonest(numbers).map_or(Cut::Characters, |number| cuts[number])
}

/// Whether tabs part the cells although the certain rows have one tile each: another row shows it,
/// or the tiles stand in different columns of equally many tabs.
fn are_sparse_fields(lines: &[Line], alphabet: &Alphabet) -> bool {
    let tabbed = || lines.iter().filter(|line| alphabet.is_free('\t') && line.text.contains('\t'));
    let shape = |line: &Line| {
        let tabs = |text: &str| text.matches('\t').count();
        let tile = line
            .text
            .find(|c| !alphabet.is_blank(c))
            .filter(|_| alphabet.is_one_cell(alphabet.trim(line.text)))?;
        Some((tabs(line.text), tabs(&line.text[..tile])))
    };
    let mut shapes = tabbed().filter_map(shape);
    tabbed().any(|line| line.cut(alphabet) == Cut::Fields('\t'))
        || shapes
            .next()
            .is_some_and(|first| shapes.any(|other| other.0 == first.0 && other.1 != first.1))
}
