//! Repairs against trying every edit, with exhaustive search as the judge.

use super::*;
use crate::maze::Thing;
use crate::prove::zones::samples::ledged_dungeons;
use crate::testing::oracle::Oracle;
use crate::testing::{Rng, sampled_rules, soak, with_rules};
use crate::{Reader, Rules};

fn is_sound(level: &Level) -> bool {
    Oracle::new(level).plays(false).lost_states().next().is_none()
}

/// The cells of an edit, each with its new things.
type Rewrite = Vec<(usize, Vec<Thing>)>;

/// Every edit of the manual, by rewriting tiles directly.
fn every_edit(level: &Level) -> Vec<Rewrite> {
    let maze = &level.maze;
    let positions = (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |it| [row, it]));
    let cells =
        Vec::from_iter(positions.map(|it| (maze.cell(it), maze.tile(it).unwrap().things())));
    let has_spots = maze.things().any(|thing| thing.word == "spot");
    let takes = |things: &[Thing], new: &Thing| match has_spots && new.word == "key" {
        true => {
            let is_spot = |it: &Thing| it.word == "spot" && ["", new.name()].contains(&it.name());
            things.iter().any(is_spot) && things.iter().all(|it| it.word != "key")
        }
        false => things.is_empty(),
    };
    let mut edits = Vec::<Rewrite>::new();
    let put = |from: Rewrite, new: Thing, edits: &mut Vec<Rewrite>| {
        for (cell, things) in cells.iter().filter(|it| takes(&it.1, &new)) {
            edits.push(
                [from.clone(), vec![(*cell, [&things[..], std::slice::from_ref(&new)].concat())]]
                    .concat(),
            );
        }
    };
    for (cell, things) in &cells {
        edits.extend(things.is_empty().then(|| vec![(*cell, vec![Thing::new("wall")])]));
        for (index, thing) in things.iter().enumerate() {
            let without = vec![(*cell, [&things[..index], &things[index + 1..]].concat())];
            match thing.word {
                "switch" if things.iter().any(|it| it.word == "solid") => {}
                "key" | "switch" | "teleport" | "landing" | "portal" => {
                    put(without, thing.clone(), &mut edits)
                }
                "door" if level.wide_doors == 0 => edits.push(without),
                "wall" | "one_way" | "crate" | "gate" => edits.push(without),
                _ => {}
            }
        }
    }
    for kind in maze.kinds("door") {
        put(Vec::new(), Thing::named("key", kind), &mut edits);
    }
    edits
}

/// Whether so many of these edits, with no cell in common, make the level sound.
fn are_enough(level: &Level, edits: &[Rewrite], length: usize, made: &Rewrite) -> bool {
    if length == 0 {
        let (mut edited, mut new) = (level.clone(), made.iter().map(|change| change.1.clone()));
        let done =
            edited.maze.edit(made.iter().map(|it| it.0), |_, things| *things = new.next().unwrap());
        return done.is_ok() && is_sound(&edited) && Oracle::new(&edited).plays(true).win > Some(0);
    }
    (0..edits.len()).any(|at| {
        edits[at].iter().all(|new| made.iter().all(|old| old.0 != new.0))
            && are_enough(level, &edits[at + 1..], length - 1, &[&made[..], &edits[at]].concat())
    })
}

/// Gives the edits of the best repair, or 0.
fn assert_is_smallest(level: &Level, up_to: usize) -> usize {
    let Repairs { fixes, limit, .. } = fix(level, &Limits::new());
    let (fewest, edits) = (fixes.first().map_or(0, |best| best.edits.len()), every_edit(level));
    assert_eq!(limit, None, "{level:?}");
    for length in (1..=up_to).filter(|&length| fewest == 0 || length < fewest) {
        assert!(!are_enough(level, &edits, length, &Vec::new()), "{length} {fixes:?}\n{level:?}");
    }
    for fix in &fixes {
        assert!(is_sound(&fix.level) && (fix.is_smallest || fewest > up_to), "{fix:?}\n{level:?}");
        assert_eq!(fix.steps, Oracle::new(&fix.level).plays(true).win);
        let maze = &fix.level.maze;
        assert_eq!((&maze.starts, &maze.exits), (&level.maze.starts, &level.maze.exits));
    }
    fewest
}

#[test]
fn every_repair_is_sound_and_a_single_edit_is_never_missed() {
    let (mut rng, rules, mut lengths) = (Rng::new(21), sampled_rules(), [0; 4]);
    let mut sample = |_| {
        let rule = rng.pick(&rules);
        with_rules(&mut rng, &[rule]).map(|mut levels| levels.remove(0))
    };
    let levels = (0..160 * soak()).filter_map(&mut sample).chain(ledged_dungeons(22, 20));
    for level in levels.filter(|level| !is_sound(level)) {
        lengths[assert_is_smallest(&level, 1)] += 1;
    }
    assert!(lengths[1] > 30 && lengths[2] > 2, "{lengths:?}");
}

fn read(rows: &str) -> Level {
    let legend = "inherit = true\nkeys.k.consumable = true\n[tiles]\nt = { teleport = 'hub' }\n\
        T = { landing = 'hub' }\ns = { on = 'lever' }\n'+' = { gate = 'lever' }\n'-' = { gate = 'not lever' }\n\
        '^' = 'deadly'\n'=' = [{ gate = 'b', side = 'left' }, { gate = 'a' }]";
    let reader = Reader::new().legend(legend.parse().unwrap());
    reader.read(rows.replace('/', "\n").as_bytes()).unwrap().into_level()
}

#[test]
fn the_smallest_repair_of_up_to_three_edits_is_found() {
    let (mut rng, mut lengths) = (Rng::new(23), [0; 4]);
    for round in 0..60 * soak() {
        let tiles =
            ['.', '.', '#', '#', '#', '#', 'k', 'K', 'K', 'A', 's', '+', '-', 't', '←', '^'];
        let [rows, columns] = [[1, 7], [2, 4]][round % 2];
        let mut cells = Vec::from_iter((0..rows * columns).map(|_| rng.pick(&tiles)));
        (cells[0], cells[rows * columns - 1]) = ('0', '1');
        if cells.contains(&'t') {
            cells[1] = 'T';
        }
        let level = read(&Vec::from_iter(cells.chunks(columns).map(String::from_iter)).join("/"));
        if !is_sound(&level) {
            lengths[assert_is_smallest(&level, 3)] += 1;
        }
    }
    assert!(lengths.iter().all(|&levels| levels > 2), "{lengths:?}");
}

#[test]
fn a_thick_wall_is_opened_in_a_large_level() {
    let row = |first, last| format!("{first}{0}###{0}{last}", ".".repeat(20));
    let rows = [vec![row('0', '.')], vec![row('.', '.'); 20], vec![row('.', '1')]].concat();
    let best = &fix(&read(&rows.join("/")), &Limits::new()).fixes[0];
    assert_eq!((actions(best), best.is_smallest), (vec![EditAction::OpenWall; 3], true));
    let cut_short = fix(&read(&rows.join("/")), &Limits::new().timeout(std::time::Duration::ZERO));
    assert_eq!((cut_short.fixes.len(), cut_short.limit), (0, Some(Limit::Time)));
}

#[test]
fn a_repair_that_leaves_a_key_or_a_lever_pointless_comes_last() {
    let fixes = fix(&read("0.+s1"), &Limits::new()).fixes;
    let found =
        Vec::from_iter(fixes.iter().map(|it| (it.edits[0].action, it.pointless_switches.concat())));
    assert_eq!(
        found,
        [(EditAction::MoveSwitch, "".into()), (EditAction::RemoveGate, "lever".into())]
    );
    let fixes = fix(&read("0.Aa1"), &Limits::new()).fixes;
    assert_eq!(Vec::from_iter(fixes.iter().map(|it| it.pointless_keys.concat())), ["", "", "a"]);
}

#[test]
fn one_of_two_gates_on_a_cell_is_named() {
    let fixes = fix_with(&read("0a=1"), &[EditAction::RemoveGate], &Limits::new()).fixes;
    assert_eq!(
        fixes[0].edits[0].spell(&|_| "it".into()),
        "remove the gate `b` on the left edge at it"
    );
    assert_eq!(fixes[0].required_keys, Some(vec!["a".to_owned()]));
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
