//! How each tile looks while the route is played.
//!
//! After a move, only those tiles are looked at again which its events name, or which name a
//! counter that it changed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::look::Look;
use super::scene::Scene;
use crate::maze::Cell;
use crate::task::Event;

/// Looks at a tile, and changes of one, past which a page would be too slow or too large.
const MAX_WORK: usize = 1 << 26;
const MAX_CHANGES: usize = 1 << 18;

/// When so many edges are walked, or just after that, as the next is begun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Time {
    pub edges: usize,
    pub is_just_after: bool,
}

impl From<usize> for Time {
    fn from(edges: usize) -> Self {
        Self { edges, is_just_after: false }
    }
}

/// From one time until another: the cells in reading order, with their things.
pub(super) type Timeline = BTreeMap<(Time, Option<Time>), Vec<(Cell, Vec<Look>)>>;

/// `None` if the route changes too much.
pub(super) fn timeline(scene: &Scene) -> Option<Timeline> {
    let Scene { game, walk, tiles, .. } = scene;
    let counters = &game.counters;
    let mut watchers = vec![Vec::new(); counters.all.len()];
    let named = |content: &Vec<_>| -> Vec<_> {
        let things = content.iter().map(|entry: &super::scene::Entry| &entry.thing);
        things.flat_map(|thing| scene.names.counters_of(thing).concat()).collect()
    };
    let named: Vec<_> = scene.contents.iter().map(named).collect();
    for &cell in tiles {
        let ids = scene.content_number(cell).into_iter().flat_map(|number| &named[number]);
        ids.for_each(|&id| watchers[id].push(cell));
    }
    let plates = (0..counters.all.len()).filter(|&id| !counters.all[id].plates.is_empty());
    let mut pressed: Vec<_> = plates.map(|id| (id, counters.count(&game.start, id))).collect();

    let first = |&cell: &Cell| (cell, (Time::default(), scene.looks(&game.start, cell)));
    let mut shown: FxHashMap<Cell, (Time, Vec<Look>)> = tiles.iter().map(first).collect();
    let (mut timeline, mut work, mut changes) = (Timeline::new(), 0, 0);
    let mut events = walk.events.iter().peekable();
    let is_too_much = |work, changes| work > MAX_WORK || changes > MAX_CHANGES + tiles.len();
    walk.replay(|moves, play| {
        if is_too_much(work, changes) {
            return;
        }
        let (end, mut due) = (walk.edges_in(moves), Vec::new());
        let mut changed = BTreeMap::new();
        while let Some(&(edge, event)) = events.next_if(|event| event.0 < end) {
            let time = Time::from(edge + 1);
            match event {
                // The crate glides over as a shape of its own.
                Event::Pushed { from, to } => {
                    due.extend([(from, Time { edges: edge, is_just_after: true }), (to, time)]);
                }
                Event::Restarted(_) => due.extend(tiles.iter().map(|&cell| (cell, time))),
                Event::Changed { cell, .. } => due.push((cell, time)),
                Event::Took { cell, kind: id }
                | Event::Opened { cell, kind: id, .. }
                | Event::Switched { cell, name: id, .. } => {
                    due.push((cell, time));
                    changed.insert(id, time);
                }
                _ => {}
            }
        }
        for (id, before) in &mut pressed {
            work += counters.all[*id].plates.len();
            if std::mem::replace(before, counters.count(&play.state, *id)) != *before {
                changed.insert(*id, end.into());
            }
        }
        due.extend(
            changed.iter().flat_map(|(&id, &time)| watchers[id].iter().map(move |&it| (it, time))),
        );
        // A switch that is used up may change nothing, and so have no event.
        let cells = walk.edges[walk.edges_in(moves.saturating_sub(1))..end].iter();
        due.extend(cells.flat_map(|edge| [edge.onto, edge.to]).map(|cell| (cell, end.into())));
        for (cell, time) in due {
            let Some(old) = shown.get_mut(&cell) else { continue };
            let looks = scene.looks(&play.state, cell);
            work += 1;
            if looks != old.1 {
                let (since, looks) = std::mem::replace(old, (time, looks));
                timeline.entry((since, Some(time))).or_default().push((cell, looks));
                changes += 1;
            }
        }
    });
    for (cell, (since, looks)) in shown {
        timeline.entry((since, None)).or_default().push((cell, looks));
    }
    timeline.values_mut().for_each(|cells| cells.sort_unstable_by_key(|cell| cell.0));
    (!is_too_much(work, changes)).then_some(timeline)
}
