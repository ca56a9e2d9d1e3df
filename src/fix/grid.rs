//! The edits of a grid.

use std::collections::BTreeMap;

use super::edit::{Edit, EditAction, takes_key};
use super::editable::{Editable, Edits, by_turns};
use crate::base::{Budget, Stop};
use crate::check::{check_within, verdict_within};
use crate::game::rules::definition;
use crate::game::{Game, Sort, wide_doors};
use crate::maze::{Cell, Thing, code};
use crate::prove::spaces::RelaxedPlay;
use crate::task::Test;
use crate::{Finding, Level, Report, Tile, Verdict};

/// A cell with one of these is never walled off, as that would take away what the level is about.
const KEPT: [&str; 7] = ["start", "walker", "exit", "key", "portal", "landing", "wall"];

impl Editable for Level {
    fn size(&self) -> usize {
        self.maze.codes().len()
    }

    fn verdict(&self, budget: &mut Budget) -> Result<Verdict, Stop> {
        verdict_within(self, budget)
    }

    fn report(&self, budget: &mut Budget) -> Report<u64> {
        check_within(self, budget).map(|route| route.steps())
    }

    fn reach(&self, edits: &[Edit], budget: &mut Budget) -> Result<usize, Stop> {
        let game = Game::new(self, budget)?;
        let mut cells = RelaxedPlay::new(&game, &game.start, budget)?.is_reached;
        edits.iter().flat_map(|edit| &edit.cells).for_each(|&at| cells[self.maze.cell(at)] = false);
        Ok(cells.into_iter().filter(|&is| is).count())
    }

    fn candidates(&self, errors: &[&Finding], budget: &mut Budget) -> Result<Edits<'_>, Stop> {
        candidates(self, errors, budget)
    }

    /// `None` if the result is no level; has an `all` of nothing; or
    /// has a key on a spot for other kinds.
    fn with(&self, edit: &Edit) -> Option<Self> {
        let (mut level, word) = (self.clone(), edit.action.word());
        let cells: Vec<_> = edit.cells.iter().map(|&position| level.maze.cell(position)).collect();
        let kind = edit.kind.as_deref();
        let is_it =
            |thing: &Thing| thing.word == word && kind.is_none_or(|kind| thing.name() == kind);
        if word == "key" && !takes_key(self.maze.stack(cells[cells.len() - 1]), kind?) {
            return None;
        }
        let mut moved =
            kind.filter(|_| edit.action == EditAction::AddKey).map(|kind| Thing::named(word, kind));
        let change = |_, things: &mut Vec<Thing>| match (edit.action, things.iter().position(is_it))
        {
            (EditAction::WallOff, _) => *things = vec![Thing::new(word)],
            (EditAction::MoveKey, Some(key)) => moved = Some(things.remove(key)),
            (EditAction::MoveKey | EditAction::AddKey, _) => {
                things.retain(|thing| thing.word != "spot");
                things.extend(moved.take());
            }
            _ => things.retain(|thing| !is_it(thing)),
        };
        level.had_spots = has_spots(self);
        level.maze.edit(cells, change).ok()?;
        if empties_a_condition(self, &level) { None } else { Some(level) }
    }
}

fn candidates<'a>(
    level: &'a Level,
    errors: &[&Finding],
    budget: &mut Budget,
) -> Result<Edits<'a>, Stop> {
    let (maze, cells) = (&level.maze, by_suspicion(level, errors, budget)?);
    let things = move |cell: Cell| maze.tile_at(cell).things();
    let edit = move |action, cells: &[Cell], kind: Option<&str>| Edit {
        cells: cells.iter().map(|&cell| maze.position(cell)).collect(),
        ..Edit::new(action, kind)
    };
    let can_undo =
        budget.scope(|budget| Game::new(level, budget).map(|it| it.facts.is_retraceable))?;
    let (places, doors) = (key_places(level, &cells, can_undo), wide_doors(level, budget)?);
    let mut wide = BTreeMap::<Cell, Vec<Cell>>::new();
    cells.iter().for_each(|&cell| {
        doors.head(cell).into_iter().for_each(|head| wide.entry(head).or_default().push(cell))
    });
    let keys =
        cells.iter().flat_map(|&cell| maze.names_at(cell, "key").map(move |kind| (cell, kind)));
    let (keys, kinds): (Vec<_>, _) = (keys.collect(), kinds_to_add(level));

    let of = |action: EditAction| -> Edits<'a> {
        let (places, cells) = (places.clone().into_iter(), cells.clone().into_iter());
        match action {
            EditAction::MoveKey => {
                let keys = keys.clone();
                let moves = move |to| {
                    keys.clone()
                        .into_iter()
                        .map(move |(from, kind)| edit(action, &[from, to], Some(kind)))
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
    Ok(by_turns(of))
}

/// The cells of the grid, by their distance from those of the errors.
fn by_suspicion(
    level: &Level,
    errors: &[&Finding],
    budget: &mut Budget,
) -> Result<Vec<Cell>, Stop> {
    let (maze, codes) = (&level.maze, level.maze.codes());
    let suspects =
        errors.iter().flat_map(|error| &error.cells).map(|&position| maze.cell(position));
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

fn has_spots(level: &Level) -> bool {
    level.had_spots || level.maze.things().any(|thing| thing.word == "spot")
}

/// The spots, if there are any. Otherwise the empty floor cells, with one from each stretch of floor first. Where every move can be undone,
/// a key is as good anywhere in its stretch, so a few of each are enough to choose from.
fn key_places(level: &Level, cells: &[Cell], can_undo: bool) -> Vec<Cell> {
    const CHOICES: usize = 200;
    let maze = &level.maze;
    if has_spots(level) {
        let is_free = |&cell: &Cell| {
            maze.stack(cell).iter().any(|it| it.word == "spot")
                && maze.names_at(cell, "key").next().is_none()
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
    let mut kinds: Vec<&str> = maze.kinds("door").into_iter().chain(named).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// Whether the last thing that some `all NAME` counts is gone. No edit takes a key away.
fn empties_a_condition(before: &Level, after: &Level) -> bool {
    let has = |level: &Level, name: &str| {
        let things = level.maze.placed_things();
        let mut names = things.flat_map(|(_, it)| definition(it.word).syntax.names_in(it));
        names.any(|(other, sort)| other == name && sort != Sort::Kind)
    };
    let mut tests = after.conditions().flat_map(|condition| condition.0.tests());
    tests.any(|test| matches!(test.0, Test::All(name) if has(before, name) && !has(after, name)))
}
