//! Repairs against trying every edit, with exhaustive search as the judge.

use super::*;
use crate::maze::Thing;
use crate::prove::zones::samples::ledged_dungeons;
use crate::testing::oracle::Oracle;
use crate::testing::{Rng, sampled_rules, soak, with_rules};
use crate::{Reader, Rules, Tile};

fn is_sound(level: &Level) -> bool {
    Oracle::new(level).plays(false).lost_states().next().is_none()
}

/// Whether any one edit makes the level sound, by editing its tiles directly.
fn one_edit_is_enough(level: &Level) -> bool {
    let maze = &level.maze;
    let cells: Vec<_> = (0..maze.rows())
        .flat_map(|row| (0..maze.columns()).map(move |column| maze.cell([row, column])))
        .collect();
    let works = |changes: &[(usize, Vec<Thing>)]| {
        let (mut edited, mut new) = (level.clone(), changes.iter().map(|change| change.1.clone()));
        let done = edited
            .maze
            .edit(changes.iter().map(|change| change.0), |_, things| *things = new.next().unwrap());
        done.is_ok() && is_sound(&edited)
    };
    let has_spots = maze.things().any(|thing| thing.word == "spot");
    let takes = |cell: usize, kind: &str| match has_spots {
        true => {
            let is_spot = |it: &Thing| it.word == "spot" && ["", kind].contains(&it.name());
            maze.stack(cell).iter().any(is_spot) && maze.names_at(cell, "key").count() == 0
        }
        false => maze.tile_at(cell) == Tile::Floor,
    };
    let with_key = |changes: &[(usize, Vec<Thing>)], key: Thing| {
        cells.iter().filter(|&&to| takes(to, key.name())).any(|&to| {
            works(
                &[changes, &[(to, [maze.tile_at(to).things(), vec![key.clone()]].concat())]]
                    .concat(),
            )
        })
    };
    cells.iter().any(|&cell| {
        let things = maze.tile_at(cell).things();
        let without = |index: usize| [&things[..index], &things[index + 1..]].concat();
        let by_removal = things.iter().enumerate().any(|(index, thing)| {
            let others =
                things.iter().filter(|it| (it.word, it.name()) != (thing.word, thing.name()));
            let without_its_like = || works(&[(cell, others.clone().cloned().collect())]);
            match thing.word {
                "key" => with_key(&[(cell, without(index))], thing.clone()),
                "door" => {
                    with_key(&[], Thing::named("key", thing.name()))
                        || (level.wide_doors == 0 && without_its_like())
                }
                "wall" | "one_way" | "crate" | "gate" => without_its_like(),
                _ => false,
            }
        });
        by_removal || (things.is_empty() && works(&[(cell, vec![Thing::new("wall")])]))
    })
}

#[test]
fn every_repair_is_sound_and_a_single_edit_is_never_missed() {
    let (mut rng, rules, mut lengths) = (Rng::new(21), sampled_rules(), [0; 4]);
    let mut sample = |_| {
        let rule = rng.pick(&rules);
        with_rules(&mut rng, &[rule]).map(|mut levels| levels.remove(0))
    };
    let levels = (0..200 * soak()).filter_map(&mut sample).chain(ledged_dungeons(22, 20));
    for level in levels.filter(|level| !is_sound(level)) {
        let Repairs { fixes, limit, .. } = fix(&level, &Limits::new());
        let fewest = fixes.first().map_or(0, |best| best.edits.len());
        assert!(
            limit.is_none() && (fewest == 1 || !one_edit_is_enough(&level)),
            "{limit:?} {fixes:?}\n{level:?}"
        );
        for fix in &fixes {
            let edited = fix.edits.iter().try_fold(level.clone(), |level, edit| level.with(edit));
            assert!(is_sound(&edited.unwrap()), "{fix:?}\n{level:?}");
            assert_eq!(fix.steps, Oracle::new(&fix.level).plays(true).win);
            assert_eq!(fix.is_smallest, fix.edits.len() == fewest && fewest < 3);
        }
        lengths[fewest] += 1;
    }
    assert!(lengths[1] > 30 && lengths[2] > 2, "{lengths:?}");
}

#[test]
fn three_faults_take_three_edits_and_a_limit_is_no_proof() {
    let level = Level::new("0#.#.#1".parse().unwrap(), &Rules::new()).unwrap();
    let best = &fix(&level, &Limits::new()).fixes[0];
    assert_eq!((best.edits.len(), best.steps, best.is_smallest), (3, Some(6), false));
    let cut_short = fix(&level, &Limits::new().timeout(std::time::Duration::ZERO));
    assert_eq!((cut_short.fixes.len(), cut_short.limit), (0, Some(Limit::Time)));
}

#[test]
fn no_repair_empties_the_goal() {
    let tiles = "[tiles]\n_ = { plate = 'pad' }\n'*' = ['crate', { plate = 'pad' }]\n\
                 '=' = { gate = 'all pad' }\n'+' = ['solid', { key = 'a' }]";
    for (settings, text, walls_off) in [
        ("", "0.=1\n_###", false),
        ("", "0.=1\n####\n_#_#", false),
        ("win = 'all pad'", "0..1\n_###", false),
        ("win = 'all pad'\ngoal = 'none'", "0.#_\n*###", false),
        ("win = 'all a'", "0.1#+", false),
        ("win = 'all *'", "0.1#a", false),
        ("goal = 'keys'", "0.#a", false),
        // One plate too many may go.
        ("", "0.=1\n*###\n###_", true),
    ] {
        let legend = format!("inherit = true\n{settings}\n{tiles}").parse().unwrap();
        let level = Reader::new().legend(legend).read(text.as_bytes()).unwrap().into_level();
        let fixes = fix(&level, &Limits::new()).fixes;
        let is_wall_off = |fix: &Fix| actions(fix).contains(&EditAction::WallOff);
        // With no crate and no gate, nothing else can mend a plate that is off the exit.
        assert_eq!(fixes.is_empty(), text == "0..1\n_###", "{text}");
        assert!(fixes.iter().all(|fix| fix.steps > Some(0)), "{text}");
        assert_eq!(fixes.iter().any(is_wall_off), walls_off, "{text}: {fixes:?}");
        assert!(fixes.iter().all(|fix| fix.level.maze.key_kinds == level.maze.key_kinds));
    }
}

#[test]
fn keys_stay_on_spots_once_the_last_is_filled() {
    let legend = "inherit = true\n[tiles]\n'?' = 'spot'".parse().unwrap();
    let reader = Reader::new().legend(legend).rules(Rules::new().all_consumable());
    let fixes = fix(reader.read(b"0?.AAA1").unwrap().level(), &Limits::new()).fixes;
    let added =
        fixes.iter().flat_map(|fix| &fix.edits).filter(|it| it.action == EditAction::AddKey);
    assert_eq!(Vec::from_iter(added.map(|edit| &edit.cells[..])), [[[0, 1]]]);
}
