//! Rows under a legend with `default` or `pad`, where neither its symbols nor its width tell a row
//! from prose. Every line is a row, unless a fence or a header says otherwise.

use std::ops::Range;

use super::{ragged, spacing};
use crate::read::alphabet::{Alphabet, Class};
use crate::read::build::Builder;
use crate::read::decode::{UNDECODED, not_utf8};
use crate::read::header::Header;
use crate::read::line::{Cut, Line, skipped};
use crate::read::{Grid, START};
use crate::{Error, Place};

pub(super) fn read(text: &str, alphabet: &Alphabet) -> Result<Grid, Error> {
    let place = |line| Place { line, column: 1 };
    let mut lines =
        Line::collect((1..).zip(text.split('\n')).map(|(n, text)| Line::at(text, place(n))))?;
    let (header, range) = frame(&lines, alphabet)
        .ok_or_else(|| Error::new("the input is empty").with_place(START))?;
    let above = header.map_or(range.start, |header| header.place.line - 1);
    let mut warnings = Vec::from_iter(skipped("title", &lines[..above], alphabet));
    warnings.extend(skipped("note", &lines[range.end..], alphabet));

    let (legend, rows) = (alphabet.legend, &mut lines[range]);
    // The width of such a row is unknown, and would put the blame on another.
    if let Some(row) = rows.iter().find(|row| row.text.contains(UNDECODED)) {
        return Err(not_utf8().with_place(row.place()));
    }
    let promised = header.map(|header| header.size()[1]);
    let cut = cut_of(rows, alphabet);
    if let Cut::Fields(_) = cut {
        spacing::Rows { lines: rows, columns: promised, alphabet }.settle(cut, &mut warnings)?;
    }
    let width = |row: &Line| match cut {
        Cut::Characters => row.text.chars().count(),
        _ => row.width(cut, alphabet),
    };
    // Spaces that only make some rows too long were not meant as cells.
    let trimmed =
        |row: &Line<'_>| row.text.trim_end_matches(|c| c == ' ' && alphabet.is_blank(c)).len();
    let agree =
        |width: &dyn Fn(&Line) -> usize| rows.iter().all(|row| width(row) == width(&rows[0]));
    if !agree(&width) && agree(&|row| width(&row.before(trimmed(row)))) {
        rows.iter_mut().for_each(|row| *row = row.before(trimmed(row)));
    }
    let widest = rows.iter().map(width).max().unwrap_or(0);
    let columns = widest.max(promised.filter(|_| legend.pad().is_some()).unwrap_or(0));
    header.iter().try_for_each(|header| header.check([rows.len(), columns]))?;

    let mut builder =
        Builder::new(legend, [rows.len(), columns]).map_err(|e| e.with_place(rows[0].place()))?;
    let space_is_floor = alphabet.is_blank(' ') && legend.default_tile().is_none();
    for row in rows.iter() {
        if cut == Cut::Characters {
            for (column, (at, symbol)) in (1..).zip(row.text.char_indices()) {
                let cell = if symbol == ' ' && space_is_floor {
                    ""
                } else {
                    &row.text[at..][..symbol.len_utf8()]
                };
                builder.symbol(cell, Place { column, ..row.place() })?;
            }
        } else {
            row.cells(cut, alphabet).try_for_each(|(cell, place)| builder.symbol(cell, place))?;
        }
        if let short @ 1.. = columns - width(row) {
            let error = || {
                let error = ragged(width(row), "the longest has", columns).with_place(row.end());
                error.with_help(
                    "with `default`, every line is a row; `pad = \"wall\"` would fill it",
                )
            };
            builder.pad(legend.pad().ok_or_else(error)?, short, row.end())?;
        }
    }
    let (maze, places) = builder.finish()?;
    Ok(Grid { maze, places, warnings, stated: Default::default() })
}

/// The header, if there is one, and the rows.
fn frame(lines: &[Line], alphabet: &Alphabet) -> Option<(Option<Header>, Range<usize>)> {
    // A line of tildes is as likely to be water.
    let is_fence = |line: &Line| line.is_fence(alphabet) && line.text.contains('`');
    let fenced = match (lines.iter().position(is_fence), lines.iter().rposition(is_fence)) {
        (Some(top), Some(bottom)) if top < bottom => top + 1..bottom,
        _ => 0..lines.len(),
    };
    // Without `default`, a line that is mostly unknown symbols is still prose.
    let is_row = |&at: &usize| {
        let (line, is_known) = (lines[at], alphabet.legend.default_tile().is_some());
        let cells = || line.cells(line.cut(alphabet), alphabet).map(|cell| alphabet.class(cell.0));
        let unknown = || cells().filter(|&class| class == Class::Unknown).count();
        !line.text.trim_ascii().is_empty() && (is_known || 2 * unknown() < cells().count())
    };
    let rows = fenced.clone().find(is_row)?..fenced.clone().rfind(is_row)? + 1;
    // Below the top, two integers are a header only where they cannot be a row.
    let searched =
        fenced.start..if alphabet.legend.has_integers() { rows.start + 1 } else { rows.end };
    let found = searched.into_iter().find_map(|at| {
        Some((at + 1, Header::parse(lines[at], alphabet).filter(Header::is_positive)?))
    });
    let Some((first, header)) = found.filter(|found| found.0 < rows.end) else {
        return Some((None, rows));
    };
    // A line like the last row is one row too many, and no note.
    let end = rows.end.min(first.saturating_add(header.size()[0]));
    let is_like = |line: &&Line| line.text.chars().count() == lines[end - 1].text.chars().count();
    Some((Some(header), first..end + lines[end..rows.end].iter().take_while(is_like).count()))
}

/// Cells are characters, unless most rows suggest another cut, and none a third.
fn cut_of(rows: &[Line], alphabet: &Alphabet) -> Cut {
    let voters = rows.iter().filter(|row| !alphabet.is_one_cell(row.text.trim()));
    if voters.clone().count() * 2 <= rows.len() && !alphabet.legend.has_integers() {
        return Cut::Characters;
    }
    let mut cuts = voters.map(|row| row.cut(alphabet));
    let usual = cuts.next().filter(|&first| cuts.all(|cut| cut == first));
    usual
        .filter(|&cut| cut != Cut::Words || alphabet.legend.has_integers())
        .unwrap_or(Cut::Characters)
}
