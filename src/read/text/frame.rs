//! Which lines are rows, and which are a title or a note.
//!
//! Lines that are half wall and floor are rows for certain. They give the separator and the width,
//! and any other line of that width that is mostly tiles is a row too. So is all that lies between.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Error;
use crate::read::alphabet::{Alphabet, Class, SEPARATORS};
use crate::read::header::Header;
use crate::read::line::{Cut, Line};

/// The value that occurs most often; of several, the one that occurs first.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally = BTreeMap::new();
    for (index, value) in values.enumerate() {
        tally.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1usize;
    }
    tally.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0)
}

/// The rows among the lines, and the cut that most of them suggest. Lines of tabs are removed
/// unless they are a spreadsheet's rows.
pub(super) fn find(
    lines: &mut Vec<Line>,
    header: Option<&Header>,
    alphabet: &Alphabet,
) -> Result<(Range<usize>, Cut), Error> {
    let mut anchors = anchors(lines, alphabet);
    let cut = usual_cut(lines, &anchors, alphabet);
    let is_tabs = |line: &Line| alphabet.trim(line.text).is_empty();
    if lines.iter().any(is_tabs) {
        if cut == Cut::Fields('\t') {
            anchors.iter_mut().zip(&*lines).for_each(|(anchor, line)| *anchor |= is_tabs(line));
        } else {
            let mut kept = lines.iter().map(|line| !is_tabs(line));
            anchors.retain(|_| kept.next().unwrap_or(false));
            lines.retain(|line| !is_tabs(line));
        }
    }
    let (Some(first), Some(last)) =
        (anchors.iter().position(|&is| is), anchors.iter().rposition(|&is| is))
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

    let sure = || marked(lines, &anchors);
    let usual_width = |cut| commonest(sure().map(|line| line.width(cut, alphabet)));
    let (width, promised) = (usual_width(cut), header.map(Header::size));
    // Rows such as `# # #` may yet turn out to have spaces for floor.
    let is_open = cut == Cut::Words && !sure().any(|line| alphabet.has(line.text, Class::Floor));
    let drawn_width = is_open.then(|| usual_width(Cut::Characters)).flatten();
    let is_row = |line: &Line| {
        let fits = |cut, width: Option<usize>| {
            Some(line.width(cut, alphabet)) == width && is_mostly_tiles(*line, cut, alphabet)
        };
        let is_drawn = || [Class::Wall, Class::Start].iter().any(|&c| alphabet.has(line.text, c));
        fits(cut, width) || (fits(Cut::Characters, drawn_width) && is_drawn())
    };
    let mut rows = lines[top..first].iter().position(is_row).map_or(first, |row| top + row)
        ..lines[last + 1..bottom].iter().rposition(is_row).map_or(last, |row| last + 1 + row) + 1;

    // Where the header wants more rows, a neighbour made of tiles is a row of the wrong width.
    let is_wanted = |rows: &Range<usize>, line: Line| {
        promised.is_some_and(|size| rows.len() < size[0])
            && line.cells(cut, alphabet).all(|(cell, _)| alphabet.class(cell).is_tile())
    };
    while rows.start > top && is_wanted(&rows, lines[rows.start - 1]) {
        rows.start -= 1;
    }
    while rows.end < bottom && is_wanted(&rows, lines[rows.end]) {
        rows.end += 1;
    }
    Ok((rows, cut))
}

fn marked<'t>(lines: &[Line<'t>], marks: &[bool]) -> impl Iterator<Item = Line<'t>> {
    lines.iter().zip(marks).filter(|pair| *pair.1).map(|pair| *pair.0)
}

fn is_mostly_tiles(line: Line, cut: Cut, alphabet: &Alphabet) -> bool {
    let cells = || line.cells(cut, alphabet).map(|(cell, _)| cell);
    let tiles = cells().filter(|cell| alphabet.class(cell).is_tile()).count();
    // A title that a spreadsheet has padded is as wide as the rows, and mostly empty cells.
    let is_padded = cells().any(str::is_empty) && cells().any(|cell| !alphabet.is_one_cell(cell));
    // Where there is doubt, a bad row is reported rather than skipped.
    let are_cells = cells().all(|cell| alphabet.is_one_cell(cell));
    (are_cells && cut != Cut::Characters)
        || (!is_padded && 2 * tiles + usize::from(are_cells) > cells().count())
}

/// Whether the line is a maze by itself, with no word in it, however little floor it has.
fn is_whole_maze(line: Line, alphabet: &Alphabet) -> bool {
    let text = alphabet.trim(line.text);
    alphabet.classes(text).all(Class::is_tile)
        && alphabet.classes(text).filter(|&class| class == Class::Start).count() == 1
        && alphabet.has(text, Class::Exit)
        && alphabet.classes(text).any(Class::is_ground)
        && text.split(|c: char| !c.is_alphabetic()).all(|word| word.len() < 3)
}

/// The lines that are rows for certain. Failing any, the one line that is most like a row.
fn anchors(lines: &[Line], alphabet: &Alphabet) -> Vec<bool> {
    let is_sure = |&line: &Line| {
        !line.is_fence(alphabet) && (line.is_surely_row(alphabet) || is_whole_maze(line, alphabet))
    };
    let mut anchors: Vec<bool> = lines.iter().map(is_sure).collect();
    if !anchors.contains(&true) {
        let likeness = |&(_, line): &(usize, &Line)| {
            let classes =
                || line.cells(line.cut(alphabet), alphabet).map(|cell| alphabet.class(cell.0));
            let has = |wanted: fn(Class) -> bool| classes().any(wanted);
            let is_prose =
                has(|c| c == Class::Blank) || !is_mostly_tiles(*line, line.cut(alphabet), alphabet);
            (
                !is_prose,
                has(|c| c == Class::Start),
                has(Class::is_ground),
                classes().all(Class::is_tile),
            )
        };
        let candidates = lines.iter().enumerate().filter(|(_, line)| line.has_content(alphabet));
        if let Some((index, _)) = candidates.rev().max_by_key(likeness) {
            anchors[index] = true;
        }
    }
    anchors
}

/// A line of one cell suits every cut, and has no vote.
fn usual_cut(lines: &[Line], anchors: &[bool], alphabet: &Alphabet) -> Cut {
    let [comma, semicolon, tab] = SEPARATORS.map(Cut::Fields);
    let cuts = [Cut::Characters, Cut::Words, comma, semicolon, tab];
    let vote = |line: Line| {
        let cut = line.cut(alphabet);
        let has_vote = cut != Cut::Characters || !alphabet.is_one_cell(alphabet.trim(line.text));
        cuts.iter().position(|&other| has_vote && other == cut)
    };
    let winner = commonest(marked(lines, anchors).filter_map(vote));
    let is_unanimous_for_blanks = || {
        let votes = || marked(lines, anchors).filter_map(vote).map(|index| cuts[index]);
        votes().any(|cut| cut == Cut::Words) && votes().all(|cut| cut == Cut::Words || cut == tab)
    };
    match winner
        .or_else(|| commonest(lines.iter().copied().filter_map(vote)))
        .map(|index| cuts[index])
    {
        Some(cut) if cut == tab && is_unanimous_for_blanks() => Cut::Words,
        cut => cut.unwrap_or(Cut::Characters),
    }
}
