//! Every edit that a level allows, the likeliest first: the actions take turns, and each begins
//! with the cells nearest to what the findings name.

use std::collections::{BTreeMap, VecDeque};

use super::edit::{Edit, EditAction};
use crate::base::{Budget, Stop};
use crate::game::{Game, wide_doors};
use crate::maze::{Cell, bits, code};
use crate::{Level, Report, Severity, Tile};

/// A cell with one of these is never walled off, as that would take away what the level is about.
const KEPT: [&str; 7] = ["start", "walker", "exit", "key", "portal", "landing", "wall"];

type Edits<'a> = Box<dyn Iterator<Item = Edit> + 'a>;

pub(super) fn candidates<'a>(
    level: &'a Level,
    report: &Report,
    budget: &mut Budget,
) -> Result<Edits<'a>, Stop> {
    let (maze, cells) = (&level.maze, by_suspicion(level, report, budget)?);
    let things = move |cell: Cell| maze.tile_at(cell).things();
    let edit = move |action, cells: &[Cell], kind: Option<&str>| Edit {
        action,
        cells: cells.iter().map(|&cell| maze.position(cell)).collect(),
        kind: kind.map(str::to_owned),
    };
    let can_undo =
        budget.scope(|budget| Game::new(level, budget).map(|it| it.facts.is_retraceable))?;
    let (places, doors) = (key_places(level, &cells, can_undo), wide_doors(level, budget)?);
    let mut wide = BTreeMap::<Cell, Vec<Cell>>::new();
    cells.iter().for_each(|&cell| {
        doors.head(cell).into_iter().for_each(|head| wide.entry(head).or_default().push(cell))
    });
    let keys = cells
        .iter()
        .flat_map(|&cell| bits(maze.kinds_at(cell, "key")).map(move |kind| (cell, kind as u8)));
    let (keys, kinds): (Vec<_>, _) = (keys.collect(), kinds_to_add(level));

    let of = |action: EditAction| -> Edits<'a> {
        let (places, cells) = (places.clone().into_iter(), cells.clone().into_iter());
        match action {
            EditAction::MoveKey => {
                let keys = keys.clone();
                let moves = move |to| {
                    keys.clone().into_iter().map(move |(from, kind)| {
                        edit(action, &[from, to], Some(maze.kind_name(kind)))
                    })
                };
                Box::new(places.flat_map(moves))
            }
            EditAction::AddKey => {
                let kinds = kinds.clone();
                Box::new(places.flat_map(move |to| {
                    kinds.clone().into_iter().map(move |kind| edit(action, &[to], Some(kind)))
                }))
            }
            EditAction::WallOff => {
                let is_spare = move |&cell: &Cell| {
                    !things(cell).iter().any(|thing| KEPT.iter().any(|word| thing.is(word)))
                };
                Box::new(cells.filter(is_spare).map(move |cell| edit(action, &[cell], None)))
            }
            _ => {
                let (doors, wide) = (doors.clone(), wide.clone());
                Box::new(cells.flat_map(move |cell| {
                    let mut edits = Vec::new();
                    for thing in things(cell).iter().filter(|thing| thing.word == action.word()) {
                        let head = doors.head(cell).filter(|_| thing.is("door"));
                        let tiles = head.map_or(vec![cell], |head| wide[&head].clone());
                        let new =
                            edit(action, &tiles, (thing.word == "door").then(|| thing.name()));
                        if tiles[0] == cell && !edits.contains(&new) {
                            edits.push(new);
                        }
                    }
                    edits
                }))
            }
        }
    };
    let mut turns: VecDeque<Edits> = EditAction::ALL.map(of).into();
    Ok(Box::new(std::iter::from_fn(move || {
        loop {
            let mut edits = turns.pop_front()?;
            if let Some(edit) = edits.next() {
                turns.push_back(edits);
                return Some(edit);
            }
        }
    })))
}

/// The cells of the grid, by their distance from those of the errors.
fn by_suspicion(level: &Level, report: &Report, budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    let (maze, codes) = (&level.maze, level.maze.codes());
    let errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let suspects = errors.flat_map(|error| &error.cells).map(|&position| maze.cell(position));
    // The lists made from this one are counted here too.
    budget.take(codes.len().saturating_mul(12 * size_of::<Cell>()))?;
    let (mut is_met, mut cells) = (budget.filled(false, codes.len())?, Vec::new());
    let mut meet = |cell: Cell, cells: &mut Vec<Cell>| {
        cells.extend(
            (codes[cell] != code::OUTSIDE && !std::mem::replace(&mut is_met[cell], true))
                .then_some(cell),
        );
    };
    suspects.for_each(|cell| meet(cell, &mut cells));
    let mut next = 0;
    // Any cell can begin the next floor.
    for first in 0..codes.len() {
        while let Some(&cell) = cells.get(next) {
            budget.work(4)?;
            maze.neighbours(cell).into_iter().for_each(|beside| meet(beside, &mut cells));
            next += 1;
        }
        meet(first, &mut cells);
    }
    Ok(cells)
}

/// The spots, if there are any. Otherwise the empty floor cells, with one from each stretch of floor first. Where every move can be undone,
/// a key is as good anywhere in its stretch, so a few of each are enough to choose from.
fn key_places(level: &Level, cells: &[Cell], can_undo: bool) -> Vec<Cell> {
    const CHOICES: usize = 200;
    let maze = &level.maze;
    if maze.things().any(|thing| thing.word == "spot") {
        let is_free = |&cell: &Cell| {
            maze.stack(cell).iter().any(|it| it.word == "spot") && maze.kinds_at(cell, "key") == 0
        };
        return cells.iter().copied().filter(is_free).collect();
    }
    let (mut is_met, mut firsts, mut rest) =
        (vec![false; maze.codes().len()], Vec::new(), Vec::new());
    for &cell in cells.iter().filter(|&&cell| maze.tile_at(cell) == Tile::Floor) {
        (if is_met[cell] { &mut rest } else { &mut firsts }).push(cell);
        let mut pending = vec![cell];
        while let Some(cell) = pending.pop() {
            if maze.codes()[cell] == code::FLOOR && !std::mem::replace(&mut is_met[cell], true) {
                pending.extend(maze.neighbours(cell));
            }
        }
    }
    rest.truncate(if can_undo { CHOICES } else { usize::MAX });
    [firsts, rest].concat()
}

/// The kinds that a door or a condition asks for.
fn kinds_to_add(level: &Level) -> Vec<&str> {
    let maze = &level.maze;
    let tests = level.conditions().flat_map(|condition| condition.0.tests());
    let named = tests
        .filter_map(|test| test.0.name())
        .filter(|name| level.is_kind(name))
        .map(String::as_str);
    let mut kinds: Vec<&str> =
        bits(maze.door_kinds).map(|kind| maze.kind_name(kind as u8)).chain(named).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}
