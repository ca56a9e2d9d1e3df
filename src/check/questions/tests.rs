//! Each answer against the oracle's list of every state.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::*;
use crate::prove::zones::samples::{ledged_dungeons, samples};
use crate::testing::oracle::{Moment, Oracle};
use crate::testing::{Rng, any_three_rules};
use crate::{Direction, Level, Limits, Move, check_with};

fn assert_answers_are_exact(level: &Level, rng: &mut Rng) -> Option<Measures> {
    let (maze, oracle) = (&level.maze, Oracle::new(level));
    let plays = oracle.plays_within(false, 3000)?;
    let (at, most) = ([rng.below(maze.rows()), rng.below(maze.columns())], rng.below(12) as u64);
    let questions = Questions::new().measures().all_traps().at_cell(at).within(most);
    let report = check_with(level, &questions, &Limits::new()).unwrap();
    let (context, measures) =
        (format!("{questions:?} {report:?}\n{level:?}"), report.measures.clone()?);
    assert_eq!(report.limit, None, "{context}");
    assert_eq!(report.wins_within, Some(plays.win.is_some_and(|steps| steps <= most)), "{context}");

    let can_win = HashMap::<&Moment, bool>::from_iter(plays.states.iter().map(|it| (&it.0, it.1)));
    let moves = |now: &Moment| {
        let walkers = 0..if oracle.is_won(now) { 0 } else { now.walkers.len() };
        walkers.flat_map(|walker| Direction::ALL.map(|way| Move::new(walker, way)))
    };
    let mut losing = BTreeSet::new();
    for (now, _) in plays.states.iter().filter(|state| state.1) {
        for step in moves(now) {
            losing.extend(
                oracle
                    .after(now, step)
                    .filter(|next| !can_win[next])
                    .map(|it| it.walkers[step.walker]),
            );
        }
    }
    let traps = report.traps.as_ref().unwrap();
    assert_eq!(
        (measures.traps, traps.first().map(|it| it.steps())),
        (Some(traps.len() as u64), plays.loss),
        "{context}"
    );
    // A slide that never ends has no last cell on which two programs must agree.
    let slides_on = plays.states.iter().any(|state| state.0.world.is_endless);
    for route in traps {
        let (end, last) = (oracle.replay(route).unwrap(), route.moves().last().unwrap());
        let mut pending = vec![end.walkers[last.walker]];
        assert!(!can_win[&end] && (losing.remove(&pending[0]) || slides_on), "{context}");
        while let Some(one) = pending.pop() {
            let is_beside = |it: &Position| it[0].abs_diff(one[0]) + it[1].abs_diff(one[1]) == 1;
            let is_alike = |it: &Position| {
                maze.tile(*it).unwrap().things() == maze.tile(one).unwrap().things()
            };
            pending.extend(
                losing.extract_if(.., |it| is_beside(it) && is_alike(it)).collect::<Vec<_>>(),
            );
        }
    }
    assert!(losing.is_empty() || slides_on, "{losing:?} {context}");

    let is_spent = |kind: &str| level.is_consumable(kind) && maze.kinds("door").contains(kind);
    let left = |now: &Moment| {
        let mut left: u64 = now.world.keys.iter().filter(|it| is_spent(it.0)).map(|it| it.1).sum();
        for at in maze.keys.iter().map(|&cell| maze.position(cell)) {
            for (index, key) in maze.tile(at).unwrap().things().iter().enumerate() {
                if key.word == "key"
                    && is_spent(key.name())
                    && !now.world.used.contains(&(at, index))
                {
                    left += key.number("count").unwrap_or(1);
                }
            }
        }
        left
    };
    let wins = plays.states.iter().filter(|state| oracle.is_won(&state.0));
    assert_eq!(measures.spare_keys, wins.map(|state| left(&state.0)).max(), "{context}");

    let steps_back = report.route.as_ref().map(|route| {
        let (mut now, mut steps) = (oracle.start(), 0);
        let mut visited = Vec::from_iter(now.walkers.iter().copied().enumerate());
        for step in route.moves() {
            let next = oracle.after(&now, step).unwrap();
            let end = (step.walker, next.walkers[step.walker]);
            steps += u64::from(
                next.walkers[step.walker] != now.walkers[step.walker] && visited.contains(&end),
            );
            visited.push(end);
            now = next;
        }
        steps
    });
    assert_eq!(measures.steps_back, steps_back, "{context}");

    // The oracle sees only where moves end.
    let passes_over = ["ice", "conveyor", "deadly", "solid", "teleport", "portal"];
    if maze.things().any(|thing| passes_over.contains(&thing.word)) || !maze.portals.is_empty() {
        return Some(measures);
    }
    let stood_on = BTreeSet::from_iter(plays.states.iter().flat_map(|it| it.0.walkers.clone()));
    let missed =
        level.floor().into_iter().map(|it| maze.position(it)).filter(|it| !stood_on.contains(it));
    let notes = report.findings.iter().filter(|it| it.code == FindingCode::FloorUnreachable);
    assert_eq!(
        Vec::from_iter(notes.flat_map(|it| it.cells.clone())),
        Vec::from_iter(missed),
        "{context}"
    );

    let held = |now: &Moment| {
        BTreeSet::from_iter(now.world.keys.iter().filter(|it| *it.1 > 0).map(|it| it.0.to_string()))
    };
    let (mut queue, mut seen, mut sets) =
        (VecDeque::from([oracle.start()]), std::collections::HashSet::new(), BTreeSet::new());
    if queue[0].walkers.contains(&at) {
        sets.extend(queue.drain(..).map(|start| held(&start)));
    }
    while let Some(now) = queue.pop_front() {
        for next in moves(&now).filter_map(|step| oracle.after(&now, step)) {
            if next.walkers.contains(&at) {
                sets.insert(held(&now));
            } else if seen.insert(next.clone()) {
                queue.push_back(next);
            }
        }
    }
    let least = sets.iter().filter(|set| !sets.iter().any(|it| it != *set && it.is_subset(set)));
    let found = report.least_held.iter().flatten().map(|kinds| BTreeSet::from_iter(kinds.clone()));
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(least.cloned()), "{context}");
    Some(measures)
}

#[test]
fn answers_agree_with_exhaustive_search() {
    let rng = &mut Rng::new(31);
    let levels =
        samples(32, 1).step_by(5).chain(ledged_dungeons(33, 60)).chain(any_three_rules(500));
    let all = Vec::from_iter(levels.filter_map(|level| assert_answers_are_exact(&level, rng)));
    let figures: [fn(&Measures) -> Option<u64>; 4] =
        [|it| it.unreachable, |it| it.steps_back, |it| it.spare_keys, |it| it.traps];
    for figure in figures {
        assert!(all.iter().filter(|it| figure(it) > Some(1)).count() > 5);
    }
}
