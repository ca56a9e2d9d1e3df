//! Mazes drawn as lines of text.

mod every_line;
mod frame;
pub(super) mod sokoban;
mod spacing;

use super::alphabet::{Alphabet, Class};
use super::build::{Builder, unknown_tiles};
use super::header::{self, Header};
use super::line::{Cut, Line, skipped};
use super::puzzle::cases;
use super::puzzle::statement::Cases;
use super::{Grid, ONE_MAZE, START, Stated};
use crate::base::count;
use crate::{Error, Place};

pub(super) fn read(text: &str, alphabet: &Alphabet) -> Result<Grid, Error> {
    if alphabet.legend.default_tile().or(alphabet.legend.pad()).is_some() {
        return every_line::read(text, alphabet);
    }
    if let Some(grid) = read_if_all_tiles(text, alphabet) {
        return grid;
    }
    let mut lines = Line::collect(Line::all(text, START, alphabet))?;
    let (puzzle, mut warnings) = (alphabet.legend.puzzle, Vec::new());
    let header = header::find(&lines, alphabet).map(|found| {
        let above = &lines[..found.lines.start];
        let title = puzzle.map_or(above, |puzzle| cases::title(puzzle, above));
        warnings.extend(skipped("title", title, alphabet));
        lines.splice(..found.lines.end, found.rows);
        found.header
    });
    header.iter().try_for_each(Header::check_limit)?;
    if let (None, Some(&first), true) = (header, lines.first(), puzzle.is_some())
        && Header::parse_up_to(3, first, alphabet)
            .is_some_and(|three| three.size().iter().any(|&n| n > 1))
    {
        return Err(first
            .error("this puzzle's header has two figures, not three")
            .with_help("three are the header of --puzzle boj-14442 and of --puzzle hdu-1429"));
    }

    let split = |(puzzle, header): (_, Header)| {
        cases::split_off_rest(puzzle, &mut lines, header.size(), alphabet)
    };
    let rest = puzzle.zip(header).map(split).unwrap_or_default();
    let (range, suggested) = frame::find(&mut lines, header.as_ref(), alphabet)?;
    if range.is_empty() {
        header.iter().try_for_each(|header| header.check([0, 0]))?;
        return Err(Error::new("the input is empty")
            .with_help("a maze is rows of tiles, such as `0.a.A.1`")
            .with_place(START));
    }
    warnings.extend(skipped("title", &lines[..range.start], alphabet));
    let mut below = [&lines[range.end..], &rest].concat();
    check_no_second_header(&below, alphabet)?;

    let rows = &mut lines[range];
    let columns = header.filter(Header::is_positive).map(|header| header.size()[1]);
    let cut = spacing::Rows { lines: rows, columns, alphabet }.settle(suggested, &mut warnings);
    let size = cut.and_then(|cut| Ok((cut, measure(rows, cut, header.as_ref(), alphabet)?)));
    if header.is_none() || size.is_err() {
        if !matches!(size, Ok((_, [_, 2]))) && rows[0].width(suggested, alphabet) != 2 {
            check_no_second_header(&rows[1..], alphabet)?;
        }
        // A header's own error gives both figures, and so says more.
        let gap = header.is_none().then(|| parting_gap(rows, suggested, alphabet)).flatten();
        if let Some(line) = gap {
            return Err(line
                .error("the blank line above this row seems to part two mazes")
                .with_help(format!("{ONE_MAZE}; if this is one maze, remove the blank line")));
        }
    }
    let (cut, size) = size?;
    let read_rest = |puzzle| cases::read_rest(puzzle, &mut below, rows[rows.len() - 1]);
    let held = puzzle.map(read_rest).transpose()?.unwrap_or_default();
    warnings.extend(skipped("note", &below, alphabet));

    let place = rows[0].place();
    let mut builder = Builder::new(alphabet.legend, size).map_err(|e| e.with_place(place))?;
    let space_is_floor = alphabet.is_blank(' ');
    for row in rows {
        for (cell, place) in row.cells(cut, alphabet) {
            builder.symbol(if space_is_floor && cell == " " { "" } else { cell }, place)?;
        }
    }
    let (maze, places) = builder.finish()?;
    let figure = header.and_then(|header| Some((header.third?, header.place)));
    Ok(Grid { maze, places, warnings, stated: Stated { figure, held } })
}

/// The quick way in under a legend: equal lines of nothing but tiles leave nothing to decide.
fn read_if_all_tiles(text: &str, alphabet: &Alphabet) -> Option<Result<Grid, Error>> {
    let (top, rest) = text.split_once('\n').unwrap_or_default();
    let header = super::clean::parse_header(top.as_bytes()).filter(|_| alphabet.is_blank(' '));
    let (rows, legend) = (header.map_or(text, |_| rest).split_terminator('\n'), alphabet.legend);
    let first = Line::at(rows.clone().next()?, START);
    let is_tile: [bool; 256] =
        std::array::from_fn(|byte| byte < 128 && alphabet.class_of((byte as u8).into()).is_tile());
    let are_tiles = |all, byte: u8| all & is_tile[usize::from(byte)];
    let is_row = |row: &str| row.len() == first.text.len() && row.bytes().fold(true, are_tiles);
    // Digits may be a header, and so may a line that has spaces for tiles.
    let has_figures =
        |row: &str| row.bytes().all(|byte| b" 0123456789+-".contains(&byte)) && row.trim() != "";
    if legend.has_integers() || legend.puzzle.is_some() || first.text.is_empty() {
        return None;
    }
    let rows: Vec<&str> =
        rows.map(|row| (is_row(row) && !has_figures(row)).then_some(row)).collect::<Option<_>>()?;
    let size = [rows.len(), first.text.len()];
    let read = |mut builder: Builder| {
        for (line, row) in (1 + usize::from(header.is_some())..).zip(&rows) {
            builder.ascii_row(row, Place { line, column: 1 })?;
        }
        let (maze, places) = builder.finish()?;
        Ok(Grid { maze, places, warnings: Vec::new(), stated: Stated::default() })
    };
    header.is_none_or(|header| header == size).then(|| Builder::new(legend, size).and_then(read))
}

/// The size of the grid, if the rows agree with each other and with the header.
fn measure(
    rows: &[Line],
    cut: Cut,
    header: Option<&Header>,
    alphabet: &Alphabet,
) -> Result<[usize; 2], Error> {
    let widths = || rows.iter().map(|row| row.width(cut, alphabet));
    let promised =
        header.map(|header| header.size()[1]).filter(|&size| widths().any(|w| w == size));
    let columns = promised.or_else(|| frame::commonest(widths())).unwrap_or(0);
    let Some((row, width)) = rows.iter().zip(widths()).find(|(_, width)| *width != columns) else {
        header.iter().try_for_each(|header| header.check([rows.len(), columns]))?;
        return Ok([rows.len(), columns]);
    };
    // A stray character is the likelier cause of an odd width.
    let cells = || row.cells(cut, alphabet);
    let mut strays = cells().filter(|(cell, _)| alphabet.class(cell) == Class::Unknown);
    if let (Some((cell, place)), None) = (strays.next(), strays.next()) {
        return Err(unknown_tiles(&[cell], alphabet.legend).with_place(place));
    }
    let others = match (promised, widths().filter(|&other| other == columns).count()) {
        (Some(_), _) => "the header says",
        (None, 1) => "the first row has",
        (None, same) if same + 1 == rows.len() => "the other rows have",
        (None, _) => "most rows have",
    };
    let place = cells().nth(columns).map_or(row.trim(alphabet).end(), |(_, place)| place);
    let error = ragged(width, others, columns).with_place(place);
    let may_be_stripped =
        width < columns && cut == Cut::Characters && alphabet.class_of(' ') == Class::Floor;
    Err(match may_be_stripped {
        true => {
            error.with_help("spaces are floor here; did an editor strip them from the row's end?")
        }
        false => error,
    })
}

/// The error for a text that can be read two ways, each in words and with its size.
fn two_readings(
    line: Line,
    question: &str,
    one: (&str, [usize; 2]),
    other: (&str, [usize; 2]),
) -> Error {
    let size = |[rows, columns]: [usize; 2]| {
        format!("{} of {}", count(rows, "row"), count(columns, "cell"))
    };
    let header = |[rows, columns]: [usize; 2]| format!("`{rows} {columns}`");
    let message =
        format!("{question}: {} ({}), or {} ({})", one.0, size(one.1), other.0, size(other.1));
    let help =
        format!("a header decides: put {} or {} before the rows", header(one.1), header(other.1));
    line.error(message).with_help(help)
}

/// The error for a row of the wrong width.
pub(super) fn ragged(width: usize, others: &str, columns: usize) -> Error {
    let (length, cure) = if width < columns { ("short", "add") } else { ("long", "remove") };
    let has = count(width, "cell");
    Error::new(format!("this row is too {length}: it has {has}, but {others} {columns}"))
        .with_help(format!("{cure} {}", count(width.abs_diff(columns), "cell")))
}

fn check_no_second_header(lines: &[Line], alphabet: &Alphabet) -> Result<(), Error> {
    let begins_maze = |pair: &&[Line]| {
        Header::parse(pair[0], alphabet).is_some_and(|header| {
            let mut cells = pair[1].cells(pair[1].cut(alphabet), alphabet);
            header.is_positive()
                && pair[1].width(pair[1].cut(alphabet), alphabet) == header.size()[1]
                && cells.all(|(cell, _)| alphabet.class(cell) != Class::Unknown)
        })
    };
    match lines.windows(2).find(begins_maze) {
        Some(pair) => {
            let has_cases = alphabet.legend.puzzle.is_some_and(|it| it.cases != Cases::One);
            let help = if has_cases { "give one case at a time" } else { ONE_MAZE };
            Err(pair[0].error("a second maze seems to begin with this header").with_help(help))
        }
        None => Ok(()),
    }
}

/// The first row below blank lines that seem to part two mazes.
///
/// The widest gaps cut the rows into blocks. Two blocks are two mazes if each is walled at the top
/// and the bottom, or if each has a start and the gap is not plainly inside one walled maze.
fn parting_gap<'t>(rows: &[Line<'t>], cut: Cut, alphabet: &Alphabet) -> Option<Line<'t>> {
    let gap = |above: &Line, below: &Line| below.number - above.number;
    let widest =
        rows.windows(2).map(|pair| gap(&pair[0], &pair[1])).max().filter(|&gap| gap > 1)?;
    let blocks = || rows.chunk_by(|above, below| gap(above, below) < widest);
    let classes = |row: &Line<'t>| row.cells(cut, alphabet).map(|(cell, _)| alphabet.class(cell));
    let has_start = |block: &[Line<'t>]| block.iter().flat_map(classes).any(|c| c == Class::Start);
    let is_walled = |block: &[Line<'t>]| {
        let ends = [block[0], block[block.len() - 1]];
        block.len() > 2 && ends.iter().flat_map(classes).all(|class| class == Class::Wall)
    };
    let second = |is_maze: &dyn Fn(&[Line<'t>]) -> bool| {
        blocks().filter(|b| is_maze(b)).nth(1).map(|b| b[0])
    };
    let is_double_spaced = blocks().all(|block| block.len() == 1);
    let is_one = if is_double_spaced { !blocks().all(has_start) } else { is_walled(rows) };
    second(&is_walled).or_else(|| second(&has_start).filter(|_| !is_one))
}
