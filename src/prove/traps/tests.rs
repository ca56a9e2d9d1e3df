//! Each engine of the table, forced and forbidden, against exhaustive search.

use std::collections::BTreeMap;

use super::*;
use crate::prove::zones::items::has;
use crate::prove::zones::samples::{ledged_dungeons, samples};
use crate::testing::oracle::{Oracle, Plays};
use crate::testing::{any_three_rules, compiled, key_task};
use crate::{Legend, Level, Limits, Reader};

/// Whether a trap's open doors are those of a lost state, or there is neither.
fn is_true(level: &Level, case: &Case, trap: &Trap, plays: &Plays) -> bool {
    let mut lost = plays.lost_states();
    match (trap, case) {
        (Trap::None, _) => lost.next().is_none(),
        (Trap::Suspected, _) => true,
        (Trap::InZones(state), Case::Zones { zoned: Zoned { items, .. }, .. }) => {
            lost.any(|lost| {
                let is_open =
                    |door| lost.world.used.contains(&(level.maze.position(items.cell(door)), 0));
                items.door_items().all(|door| has(state, door) == is_open(door))
            })
        }
        _ => lost.next().is_some(),
    }
}

pub(crate) struct Trial<'a> {
    pub about: &'a dyn std::fmt::Debug,
    pub is_true: &'a dyn Fn(&Case, &Trap) -> bool,
}

/// Counts each engine's answers. Without one of the last resorts, the table may have none.
pub(crate) fn force_and_forbid(
    Trial { about: level, is_true }: Trial,
    case: &mut Case,
    answers: &mut BTreeMap<&str, usize>,
    budget: &mut Budget,
) {
    let engines = &Case::ENGINES;
    for engine in engines {
        if !(engine.is_exact)(case) {
            continue;
        }
        let others = engines.iter().filter(|other| other.name != engine.name);
        let (forced, forbidden) =
            ((engine.run)(case, budget), portfolio::run(others, case, budget));
        *answers.entry(engine.name).or_default() += usize::from(forced.is_ok());
        assert!(forbidden.is_ok() || engine.ration.is_none(), "{}\n{level:?}", engine.name);
        for outcome in [forced, forbidden] {
            match outcome {
                Ok(trap) => {
                    assert!(is_true(case, &trap), "{}\n{level:?}", engine.name)
                }
                Err(stop) => assert_eq!(stop, Stop::Declined),
            }
        }
    }
}

#[test]
fn each_engine_over_zones() {
    let (mut answers, limits) = (BTreeMap::new(), Limits::new());
    for level in samples(5, 1).chain(ledged_dungeons(6, 2000)) {
        let oracle = Oracle::new(&level);
        let plays = oracle.plays(false);
        if plays.win.is_none_or(|steps| steps == 0) {
            continue;
        }
        let done = Zoned::with(&key_task(&level), &mut Budget::new(&limits), |zoned, budget| {
            let wins = &mut Winnability::new(zoned, 0, budget)?;
            let case = &mut Case::Zones { zoned, wins, hint: None };
            let is_true = |case: &Case, trap: &Trap| is_true(&level, case, trap, &plays);
            force_and_forbid(
                Trial { about: &level, is_true: &is_true },
                case,
                &mut answers,
                budget,
            );
            Ok(())
        });
        assert_eq!(done, Ok(()));
    }
    assert!(answers.len() == 4 && answers.values().all(|&count| count > 30), "{answers:?}");
}

#[test]
fn each_engine_over_actions() {
    let (mut answers, limits) = (BTreeMap::new(), Limits::new());
    for level in any_three_rules(1500) {
        let (oracle, compiled) = (Oracle::new(&level), compiled(&level));
        let (task, budget) = (compiled.task_for_replay(), &mut Budget::new(&limits));
        let wins = &mut Wins::new(task, budget).unwrap();
        let case = &mut Case::Play { task, wins, has_won: &mut false };
        let plays = oracle.plays(false);
        let is_true = |case: &Case, trap: &Trap| is_true(&level, case, trap, &plays);
        force_and_forbid(Trial { about: &level, is_true: &is_true }, case, &mut answers, budget);
    }
    assert!(answers.len() == 4 && answers.values().all(|&count| count > 15), "{answers:?}");
}

#[test]
fn sets_of_collectibles_are_not_listed() {
    let legend =
        "inherit = true\nwin = 'all c'\n[tiles]\nt = { teleport = 't' }\nT = { landing = 't' }";
    let legend: Legend = legend.parse().unwrap();
    let can_lose = |end: &str| {
        let rows = format!("0T{}\n..{}{end}", "c#".repeat(40) + "##", "..".repeat(40));
        let reading = Reader::new().legend(legend.clone()).read(rows.as_bytes()).unwrap();
        let (compiled, limits) = (compiled(reading.level()), Limits::new().max_memory(8 << 20));
        let (task, budget) = (compiled.task_for_replay(), &mut Budget::new(&limits));
        let wins = &mut Wins::new(task, budget)?;
        let trap = Case::Play { task, wins, has_won: &mut false }.find_trap(budget)?;
        Ok::<_, Stop>(matches!(trap, Trap::InPlay(..)))
    };
    assert_eq!(can_lose("1t"), Ok(false));
    assert_eq!(can_lose("→1"), Ok(true));
}
