//! The edits that a draft allows, the likeliest first.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::change::Change;
use super::draft::Draft;
use super::edit::EditAction;
use super::editable::{Editable, has};
use crate::Verdict;
use crate::base::{Budget, Stop};
use crate::check::Census;
use crate::maze::Thing;
use crate::prove::spaces::RelaxedPlay;
use crate::task::{Cell, Sort, Task, Test};

type Changes<'a> = Box<dyn Iterator<Item = Change> + 'a>;

/// What the user allows.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub actions: &'a [EditAction],
    /// The level had spots before any edit, which may have filled the last.
    pub has_spots: bool,
}

/// Which edits may be left out, as others do all that they would.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A repair's last edit, with some choice among those that are equally sound.
    Choice,
    /// A repair's last edit.
    Last,
    /// Of any repair's edits, at least one.
    Next,
}

/// The places beside one, whatever lies between.
pub(super) fn neighbours<L: Editable>(level: &L, task: &Task, place: Cell) -> Vec<Cell> {
    match &task.passages {
        None => task.arcs.neighbours(place).into_iter().filter(|&it| level.is_place(it)).collect(),
        Some(all) if place < all.first_cell => all.at(place).map(|passage| passage.0).collect(),
        Some(all) => vec![all.on(place).to, all.on(place).from],
    }
}

/// One edit of each action in turn. Those of each begin with the nearest to the draft's suspects.
pub(super) fn candidates<'a, L: Editable>(
    draft: &'a Draft<L>,
    scope: Scope<'a>,
    role: Role,
    budget: &mut Budget,
) -> Result<Changes<'a>, Stop> {
    let level = &draft.level;
    let task = &level.compile(budget)?;
    let places: Rc<[Cell]> = by_suspicion(draft, task, budget)?.into();
    let is_near = near_play(level, task, budget)?;
    let mut things = BTreeMap::<_, Vec<_>>::new();
    let is_furnished = Vec::from_iter(level.furnished());
    for &place in places.iter().filter(|place| is_furnished.binary_search(place).is_ok()) {
        for thing in level.things(place) {
            let word =
                if matches!(thing.word, "portal" | "landing") { "teleport" } else { thing.word };
            let list = things.entry(word).or_default();
            // Equal things in one place are one choice.
            if list.last() != Some(&(place, thing.clone())) {
                list.push((place, thing));
            }
        }
    }
    let is_free = |&place: &Cell| {
        level.has_room(place)
            && (L::KEEPS_SPOTS || draft.changes.iter().all(|it| !it.places.contains(&place)))
    };
    let floor: Rc<[Cell]> = places.iter().copied().filter(is_free).collect();
    let for_keys: Rc<[Cell]> = match things.get("spot") {
        Some(spots) => {
            let mut spots = Vec::from_iter(spots.iter().map(|spot| spot.0));
            spots.dedup();
            spots.into_iter().filter(|&spot| !has(&level.things(spot), "key")).collect()
        }
        None if scope.has_spots => Rc::new([]),
        None => by_stretch(task, &floor, role).into(),
    };
    let census = Census::of(level);
    let kinds = census
        .doors
        .union(&census.named)
        .filter(|&&it| census.doors.contains(it) || level.is_kind(it));
    let new_keys = Vec::from_iter(kinds.map(|kind| (0, Thing::named("key", kind))));
    let (doors, mut wide) = (level.wide_doors(budget)?, BTreeMap::<Cell, Vec<Cell>>::new());
    for &(place, _) in things.get("door").into_iter().flatten().filter(|it| it.1.is("door")) {
        wide.entry(doors.head(place).unwrap_or(place)).or_default().push(place);
    }
    // Where every move can be undone, or in a graph, a wall makes no way to win.
    let walls_only_hinder = task.facts.is_retraceable || task.passages.is_some();
    let needs_a_way = draft.report.verdict == Verdict::Unsolvable && walls_only_hinder;

    let of = |&action: &EditAction| -> Changes<'a> {
        let mut things = things.get(action.word()).cloned().unwrap_or_default();
        let here = move |place, thing| Change { action, places: vec![place], thing };
        let each_place = (0..places.len()).map({
            let places = places.clone();
            move |at| places[at]
        });
        match action {
            EditAction::WallOff if needs_a_way => Box::new(std::iter::empty()),
            EditAction::WallOff => Box::new(
                each_place
                    .filter(|&it| level.may_wall_off(it))
                    .map(move |it| here(it, Thing::new("wall"))),
            ),
            EditAction::AddLadder | EditAction::AddPlatform => {
                let each = each_place.flat_map(move |foot| level.footings(foot, action.word()));
                Box::new(each.map(move |places| Change {
                    action,
                    places,
                    thing: Thing::new(action.word()),
                }))
            }
            EditAction::OpenWall => {
                let has_wall =
                    |&place: &Cell| level.things(place).iter().any(|it| it.word == "wall");
                Box::new(each_place.filter(has_wall).map(move |it| here(it, Thing::new("wall"))))
            }
            _ if action.moves() || action == EditAction::AddKey => {
                let ends = if action.word() == "key" { for_keys.clone() } else { floor.clone() };
                if action == EditAction::AddKey {
                    things.clone_from(&new_keys);
                }
                let each = (0..ends.len() * things.len()).map(move |at| {
                    let (end, (from, thing)) =
                        (ends[at / things.len()], things[at % things.len()].clone());
                    Change {
                        action,
                        places: if action.moves() { vec![from, end] } else { vec![end] },
                        thing,
                    }
                });
                Box::new(each.filter(|change| {
                    change.places.len() == 1 || change.places[0] != change.places[1]
                }))
            }
            _ => {
                let whole = |(place, thing): (Cell, Thing)| {
                    if !thing.is("door") {
                        return Some(here(place, thing));
                    }
                    let tiles = &wide[&doors.head(place).unwrap_or(place)];
                    (tiles[0] == place).then(|| Change { action, places: tiles.clone(), thing })
                };
                Box::new(Vec::from_iter(things.into_iter().filter_map(whole)).into_iter())
            }
        }
    };
    let mut turns =
        VecDeque::from_iter(EditAction::ALL.iter().filter(|it| scope.actions.contains(it)).map(of));
    let by_turns = std::iter::from_fn(move || {
        loop {
            let mut changes = turns.pop_front()?;
            if let Some(change) = changes.next() {
                turns.push_back(changes);
                return Some(change);
            }
        }
    });
    Ok(Box::new(by_turns.filter(move |change| {
        change.places.iter().any(|&place| is_near[place])
            && !draft.changes.iter().any(|earlier| earlier.clashes_with(change, level))
    })))
}

/// By cell: whether an edit there could change any play. A repair has such an edit, as the level
/// fails as it is.
fn near_play<L: Editable>(level: &L, task: &Task, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
    // These count things wherever they are.
    let counts_all = task.tests().any(|it| !matches!(it.0, Test::AtLeast(..)))
        || task.counters.all.iter().any(|counter| counter.sort == Sort::Plate)
        || task.operators().iter().any(|it| it.shared_flag.exists());
    let is_reached = RelaxedPlay::new(task, &task.start, budget)?.is_reached;
    let mut is_near = budget.filled(counts_all, is_reached.len())?;
    budget.work(2 * is_reached.len())?;
    for place in (0..is_reached.len()).filter(|&it| is_reached[it] && level.is_place(it)) {
        neighbours(level, task, place).into_iter().chain([place]).for_each(|it| is_near[it] = true);
    }
    Ok(is_near)
}

/// Every place, by its distance from the draft's suspects.
fn by_suspicion<L: Editable>(
    draft: &Draft<L>,
    task: &Task,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Stop> {
    let (level, cells) = (&draft.level, task.arcs.places);
    // The lists made from this one are counted here too.
    budget.take(cells.saturating_mul(12 * size_of::<Cell>()))?;
    let (mut is_met, mut places) = (budget.filled(false, cells)?, Vec::new());
    let mut meet = |place: Cell, places: &mut Vec<Cell>| {
        if level.is_place(place) && !std::mem::replace(&mut is_met[place], true) {
            places.push(place);
        }
    };
    draft.walls.iter().chain(&draft.marked).for_each(|&place| meet(place, &mut places));
    let mut next = 0;
    // Any cell can begin the next floor.
    for first in 0..cells {
        meet(first, &mut places);
        while let Some(&place) = places.get(next) {
            budget.work(4)?;
            neighbours(level, task, place).into_iter().for_each(|beside| meet(beside, &mut places));
            next += 1;
        }
    }
    Ok(places)
}

/// The floor, with one cell from each stretch of it first. Where every move can be undone and no key
/// does harm, a last key is as good anywhere in its stretch.
fn by_stretch(task: &Task, floor: &[Cell], role: Role) -> Vec<Cell> {
    const CHOICES: usize = 200;
    if task.passages.is_some() {
        return floor.to_vec();
    }
    let mut is_left = vec![false; task.arcs.places];
    floor.iter().for_each(|&cell| is_left[cell] = true);
    let (mut firsts, mut rest) = (Vec::new(), Vec::new());
    for &cell in floor {
        (if is_left[cell] { &mut firsts } else { &mut rest }).push(cell);
        let mut pending = vec![cell];
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut is_left[cell]) {
                pending.extend(task.arcs.neighbours(cell));
            }
        }
    }
    let is_harmless = |test: (&Test<usize>, bool)| {
        test.1 || test.0.name().is_some_and(|&id| task.counters.all[id].sort != Sort::Kind)
    };
    if task.facts.is_retraceable && task.tests().all(is_harmless) {
        rest.truncate([CHOICES, 0, usize::MAX][role as usize]);
    }
    [firsts, rest].concat()
}
