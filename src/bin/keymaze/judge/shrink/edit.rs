//! The ways to make a case smaller or plainer.

use keymaze::Position;

use crate::judge::Rng;
use crate::judge::case::{AMPLE_SLACK, Case, EXIT, FLOOR, START, WALL, keys};

/// Past this many cells, single cells are too many to try one by one.
const MOST_CELLS_TRIED: usize = 200;
const MOST_PLACES_TRIED: usize = 12;
const MOST_MAZES_EDITED: usize = 3;

#[derive(Clone, Debug)]
pub enum Edit {
    /// Removes `count` rows (axis 0) or columns, and that many breaks or none.
    Cut {
        axis: usize,
        first: usize,
        count: usize,
        with_breaks: bool,
    },
    /// Removes a row or column that jogs: `lines[0]` before `jog`, and `lines[1]` from there on.
    Seam {
        axis: usize,
        lines: [usize; 2],
        jog: usize,
    },
    /// Keeps what lies between two corners.
    Crop([Position; 2]),
    /// Writes between two corners, sparing the start and one exit.
    Fill([Position; 2], u8),
    /// Moves the start, or every exit, to a cell.
    Move(u8, Position),
    /// Writes these over every key and every door of a kind.
    Replace {
        key: u8,
        with: [u8; 2],
    },
    Breaks(usize),
    /// Leaves these keys in hand.
    Hold(u32),
    LiftDeadline,
    /// Keeps only these of the input's mazes.
    Keep(Vec<usize>),
    /// Edits a maze before the last.
    Earlier(usize, Box<Edit>),
}

/// What shrinking lowers: the area first, then all that a reader has to look at.
pub fn cost(case: &Case) -> (usize, usize, usize) {
    let weight = |&symbol: &u8| match symbol {
        FLOOR => 0,
        WALL => 1,
        START | EXIT => 2,
        letter => 10 + usize::from(letter % 32),
    };
    let detail = |maze: &Case| {
        let figures = maze.held.count_ones() as usize + usize::from(maze.slack != AMPLE_SLACK);
        figures + maze.cells.iter().map(weight).sum::<usize>()
    };
    (case.extent(), case.breaks, case.mazes().map(detail).sum())
}

impl Edit {
    /// Every edit worth a try, the boldest first.
    pub fn all(case: &Case) -> Vec<Self> {
        let mazes = case.earlier.len() + 1;
        let singles = (0..mazes).map(|maze| vec![maze]);
        let all_but =
            (0..mazes).map(|left_out| (0..mazes).filter(|&maze| maze != left_out).collect());
        let mut edits: Vec<Self> =
            singles.chain(all_but).map(Self::Keep).filter(|_| mazes > 1).collect();
        if mazes <= MOST_MAZES_EDITED {
            for (index, maze) in case.earlier.iter().enumerate() {
                edits.extend(
                    Self::of_maze(maze).into_iter().map(|edit| Self::Earlier(index, edit.into())),
                );
            }
            edits.extend(Self::of_maze(case));
        }
        edits
    }

    fn of_maze(case: &Case) -> Vec<Self> {
        let mut edits = Self::along_route(case);
        let halves =
            std::iter::successors(Some(case.size[0].max(case.size[1]) - 1), |n| Some(n / 2));
        let mut counts: Vec<usize> = halves.take_while(|&count| count > 4).collect();
        // Cutting a multiple of four lines keeps most winding passages whole.
        counts.iter_mut().skip(1).for_each(|count| *count = count.next_multiple_of(4));
        for count in counts.into_iter().chain([4, 3, 2, 1]) {
            for axis in (0..2).filter(|&axis| count < case.size[axis]) {
                let last = case.size[axis] - count;
                let places = (0..last).step_by((count / 2).max(last.div_ceil(MOST_PLACES_TRIED)));
                for first in [last].into_iter().chain(places) {
                    let paid = (count < case.breaks).then_some(true);
                    let cut = |with_breaks| Self::Cut { axis, first, count, with_breaks };
                    edits.extend([false].into_iter().chain(paid).map(cut));
                }
            }
        }
        edits.extend((1..case.breaks).take(MOST_PLACES_TRIED).map(Self::Breaks));
        let held = (0..32).map(|kind| 1 << kind).filter(|key| case.held & key != 0);
        edits.extend(held.map(|key| Self::Hold(case.held & !key)));
        edits.extend((case.slack != AMPLE_SLACK).then_some(Self::LiftDeadline));
        for &key in keys(case.problem)
            .iter()
            .filter(|&&key| case.cells.iter().any(|&cell| cell | 32 == key))
        {
            let earlier = (b'a'..key).map(|key| [key, key.to_ascii_uppercase()]);
            let symbols = [[FLOOR, FLOOR], [FLOOR, WALL]].into_iter().chain(earlier);
            edits.extend(symbols.map(|with| Self::Replace { key, with }));
        }
        edits.extend(Self::fills(case));
        edits
    }

    /// Begins later on the right route, or ends sooner.
    fn along_route(case: &Case) -> Vec<Self> {
        let Some((_, route)) = case.route() else { return Vec::new() };
        let (steps, corner) = (route.len() - 1, case.size.map(|side| side - 1));
        let skips = std::iter::successors(Some(steps / 2), |skip| Some(skip / 2));
        let ends = skips
            .take_while(|&skip| skip > 0)
            .take(6)
            .map(|skip| [route[skip], route[steps - skip]]);
        if case.problem.is_corner_to_corner() {
            return ends
                .flat_map(|[from, to]| [[from, corner], [[0, 0], to]].map(Self::Crop))
                .collect();
        }
        let lines = |axis: usize| route.iter().map(move |at| at[axis]);
        let first = [0, 1].map(|axis| lines(axis).min().unwrap_or(0));
        let last = [0, 1].map(|axis| lines(axis).max().unwrap_or(0));
        let moves = ends.flat_map(|[from, to]| [Self::Move(START, from), Self::Move(EXIT, to)]);
        [Self::Crop([first, last])].into_iter().chain(moves).collect()
    }

    fn fills(case: &Case) -> Vec<Self> {
        let mut edits = Vec::new();
        for parts in [1, 2, 4].into_iter().filter(|parts| parts * parts * 4 <= case.area()) {
            let block = case.size.map(|side| side.div_ceil(parts));
            for top in (0..case.size[0]).step_by(block[0]) {
                for left in (0..case.size[1]).step_by(block[1]) {
                    let corners = [[top, left], [top + block[0] - 1, left + block[1] - 1]];
                    edits.extend([FLOOR, WALL].map(|symbol| Self::Fill(corners, symbol)));
                }
            }
        }
        let plainest = if case.area() <= MOST_CELLS_TRIED { &[FLOOR][..] } else { &[FLOOR, WALL] };
        let cells = (0..case.area()).filter(|&cell| !plainest.contains(&case.cells[cell]));
        for cell in cells.take(MOST_CELLS_TRIED) {
            edits.extend([FLOOR, WALL].map(|symbol| Self::Fill([case.position(cell); 2], symbol)));
        }
        edits
    }

    /// A random edit that takes cells away.
    pub fn random_cut(case: &Case, rng: &mut Rng) -> Self {
        let axis = rng.below(2);
        if rng.percent(15) {
            let first = case.size.map(|side| rng.below(side));
            return Self::Crop([
                first,
                [0, 1].map(|axis| rng.between(first[axis], case.size[axis] - 1)),
            ]);
        }
        let lines = [(); 2].map(|()| rng.below(case.size[axis]));
        Self::Seam { axis, lines, jog: rng.below(case.size[1 - axis]) }
    }

    /// The edited case, if it is legal.
    pub fn apply(&self, case: &Case) -> Option<Case> {
        let mut edited = match *self {
            Self::Keep(ref kept) => {
                let alone =
                    |maze: &Case| Case { earlier: Vec::new(), cells: maze.cells.clone(), ..*maze };
                let mazes = case.mazes().enumerate().filter(|(index, _)| kept.contains(index));
                let mut earlier: Vec<Case> = mazes.map(|(_, maze)| alone(maze)).collect();
                return earlier.pop().map(|last| Case { earlier, ..last });
            }
            Self::Cut { axis, first, count, with_breaks } => {
                let breaks = case.breaks - if with_breaks { count } else { 0 };
                without_lines(case, axis, count, |_| first)?.with_breaks(breaks)
            }
            Self::Seam { axis, lines, jog } => {
                without_lines(case, axis, 1, |along| lines[usize::from(along >= jog)])?
            }
            Self::Crop([first, last]) => {
                let size = [0, 1].map(|axis| last[axis] + 1 - first[axis]);
                let cropped = case.remapped(size, |at| [0, 1].map(|axis| at[axis] + first[axis]));
                with_ends(cropped, case, |at| {
                    [0, 1].map(|axis| at[axis].saturating_sub(first[axis]))
                })
            }
            Self::Breaks(breaks) => case.clone().with_breaks(breaks),
            _ => case.clone(),
        };
        match *self {
            Self::Hold(held) => edited.held = held,
            Self::LiftDeadline => edited.slack = AMPLE_SLACK,
            Self::Earlier(index, ref edit) => {
                edited.earlier[index] = edit.apply(&case.earlier[index])?
            }
            Self::Fill([first, last], symbol) => {
                for row in first[0]..=last[0].min(case.size[0] - 1) {
                    (first[1]..=last[1].min(case.size[1] - 1))
                        .for_each(|column| edited.set([row, column], symbol));
                }
                edited = with_ends(edited, case, |at| at);
            }
            Self::Move(symbol, to) => {
                edited.keep_at_most(0, symbol, FLOOR);
                edited.set(to, symbol);
            }
            Self::Replace { key, with } => {
                for cell in edited.cells.iter_mut().filter(|cell| cell.to_ascii_lowercase() == key)
                {
                    *cell = with[usize::from(*cell != key)];
                }
            }
            _ => {}
        }
        edited.legal()
    }
}

/// Removes `count` lines, from the one that `first` names at each place along them.
fn without_lines(
    case: &Case,
    axis: usize,
    count: usize,
    first: impl Fn(usize) -> usize,
) -> Option<Case> {
    let mut size = case.size;
    size[axis] = size[axis].checked_sub(count).filter(|&left| left > 0)?;
    let cut = case.remapped(size, |mut at| {
        at[axis] += if at[axis] >= first(at[1 - axis]) { count } else { 0 };
        at
    });
    Some(with_ends(cut, case, |mut at| {
        at[axis] = first(at[1 - axis]);
        at
    }))
}

/// Puts a lost start or last exit back, as near as can be to where `moved` says it went.
fn with_ends(mut edited: Case, before: &Case, moved: impl Fn(Position) -> Position) -> Case {
    for symbol in [START, EXIT] {
        if let (None, Some(old)) = (edited.find(symbol), before.find(symbol)) {
            let [row, column] = moved(before.position(old));
            let free =
                (0..edited.area()).filter(|&cell| ![START, EXIT].contains(&edited.cells[cell]));
            // Keys and doors are more likely than their neighbours to be part of the fault.
            let nearest = free.min_by_key(|&cell| {
                let at = edited.position(cell);
                at[0].abs_diff(row)
                    + at[1].abs_diff(column)
                    + 2 * usize::from(edited.cells[cell].is_ascii_alphabetic())
            });
            nearest.into_iter().for_each(|cell| edited.cells[cell] = symbol);
        }
    }
    edited
}
