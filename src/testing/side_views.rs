//! Seeded side views with every rule that gravity allows, against the oracle.

use std::collections::{HashSet, VecDeque};

use super::oracle::Oracle;
use super::rule_samples::{BASICS, options};
use super::tests::assert_cuts_do_no_harm;
use super::{Rng, sampled_rules, soak};
use crate::check::tests::assert_report_is_exact;
use crate::front::playground::steps_to_loss;
use crate::game::Game;
use crate::game::rules::RULES;
use crate::task::Play;
use crate::{
    Direction, Distance, FindingCode, Legend, Level, Limits, Move, Reader, Route, Rules, Tricks,
    Verdict, check, distances, solve, verify,
};

const FOOTINGS: [&str; 4] =
    ["'ladder'", "'platform'", "{ platform = true, drop = true }", "['ladder', 'platform']"];

fn settings(rng: &mut Rng, needs: &[&str]) -> String {
    let mut jumps = Vec::new();
    for number in 0..rng.between(0, 4) {
        let [up, across] = [(); 2].map(|()| rng.between(0, 2 + number));
        let mut jump =
            format!("up = {up}, across = {across}, trick = {}", number > 0 && rng.percent(45));
        if number > 0 && rng.percent(55) {
            jump += &format!(", needs = '{}'", rng.pick(needs));
        }
        jumps.push(format!("{{ {jump} }}"));
    }
    let (drift, bottom) = (rng.percent(70), rng.pick(&["wall", "wall", "deadly"]));
    format!(
        "gravity = true\ndrift = {drift}\nbottom = '{bottom}'\njumps = [{}]\n",
        jumps.join(", ")
    )
}

/// Ledges, ladders and platforms, with these pieces strewn over them.
fn side_view(
    rng: &mut Rng,
    [rows, columns]: [usize; 2],
    pieces: &[&str],
    settings: &str,
    rules: Rules,
) -> Option<Level> {
    let mut meanings = Vec::from_iter(BASICS.iter().chain(&FOOTINGS).map(|&it| it.to_owned()));
    let mut cells = vec![0; rows * columns];
    for _ in 0..rng.between(1, rows * columns / 6) {
        let (first, tile) = (rng.below(cells.len()), rng.pick(&[1, 1, 1, 1, 9, 10, 11, 12]));
        let stride = if tile == 9 || rng.percent(20) { columns } else { 1 };
        cells[first..].iter_mut().step_by(stride).take(rng.between(1, 4)).for_each(|it| *it = tile);
    }
    for piece in pieces.iter().chain(&[BASICS[4], BASICS[2]]) {
        let mut at = rng.below(cells.len());
        while cells.get(at + columns) == Some(&0) && rng.percent(75) {
            at += columns;
        }
        let things = [&meanings[cells[at]], *piece].map(|it| it.trim_matches(['[', ']']));
        let is_stacked = cells[at] > 8 && rng.percent(60);
        meanings.push(if is_stacked {
            format!("[{}]", things.join(", "))
        } else {
            (*piece).to_owned()
        });
        cells[at] = meanings.len() - 1;
        // Tall doors, and doors under a wall, bear nobody.
        if at >= columns && (piece.contains("door") || piece.contains("gate")) && rng.percent(60) {
            cells[at - columns] = rng.pick(&[1, cells[at]]);
        }
    }
    let lines =
        String::from_iter(meanings.iter().enumerate().map(|(n, it)| format!("{n} = {it}\n")));
    let legend: Legend =
        format!("{settings}[keys.a]\nwide_doors = true\n[tiles]\n{lines}").parse().ok()?;
    let rules = rules.breaks(0).tricks(rng.pick(&[
        Tricks::Possible,
        Tricks::Possible,
        Tricks::Expected,
        Tricks::None,
    ]));
    let cells = cells.into_iter().map(|it| it as u32);
    Reader::new().legend(legend).rules(rules).read_integers(rows, columns, cells).ok()
}

fn with_any_rules(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let (mut rng, mut rules) = (Rng::new(seed), sampled_rules());
    rules.retain(|&rule| RULES[rule].view.is_none());
    (0..count * soak()).filter_map(move |round| {
        let rng = &mut rng;
        let mut pieces = Vec::from_iter(BASICS[5..].iter().copied().filter(|_| rng.percent(55)));
        for rule in [rules[round % rules.len()], rng.pick(&rules)] {
            pieces
                .extend(rng.pick(RULES[rule].samples).iter().filter(|it| !it.contains("'crate'")));
        }
        let size = [rng.between(2, 6), rng.between(4, 8)];
        let settings = settings(rng, &["a", "b", "a", "a >= 2", "not b", "a or b", "s", "p"]);
        let rules = options(rng);
        side_view(rng, size, &pieces, &settings, rules)
    })
}

/// With enough layers for the proof that needs no survey of each.
fn with_many_keys(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(seed);
    (0..count * soak()).filter_map(move |_| {
        let rng = &mut rng;
        let mut pieces =
            vec![BASICS[5], BASICS[6], "{ key = 'c' }", "{ key = 'c' }", "{ key = 'd' }"];
        pieces.extend(
            ["{ door = 'd' }", "{ gate = 'a or d' }", "{ gate = 'all c' }"]
                .iter()
                .filter(|_| rng.percent(40)),
        );
        let settings = settings(rng, &["a", "b"])
            .replace("jumps = [", "jumps = [{ up = 1, across = 3 }, ")
            .replace("deadly", "wall");
        let rules =
            if rng.percent(50) { Rules::new().win("all c".parse().unwrap()) } else { Rules::new() };
        let size = [rng.between(3, 5), rng.between(7, 12)];
        side_view(rng, size, &pieces, &settings, rules)
    })
}

fn assert_all_agree(levels: impl Iterator<Item = Level>, least_of_each: usize) {
    let (limits, mut verdicts) = (Limits::new(), Vec::new());
    for level in levels {
        let (report, mut oracle) = (check(&level, &limits), Oracle::new(&level));
        assert_report_is_exact(&level, &report);
        assert_eq!(
            solve(&level, &limits).solved().map(|it| it.steps()),
            oracle.plays(true).win,
            "{level:?}"
        );
        assert!(report.route.iter().all(|it| verify(&level, it).tricks.is_empty()), "{level:?}");
        for kind in report.required_keys.iter().flatten() {
            oracle.shut = vec![kind.clone()];
            let is_needless = oracle.plays(false).states.iter().any(|it| oracle.is_won(&it.0));
            let mut notes =
                report.findings.iter().filter(|it| it.code == FindingCode::SequenceBreak);
            let note = notes.find(|note| note.kinds == oracle.shut);
            let route = note.map(|note| note.message.rsplit(' ').next().unwrap().parse().unwrap());
            assert_eq!(
                route.is_some_and(|it| oracle.wins_by(&it)),
                is_needless,
                "{report:?}\n{level:?}"
            );
        }
        verdicts.push(report.verdict);
    }
    for verdict in [Verdict::Ok, Verdict::SoftLock, Verdict::Unsolvable] {
        let count = verdicts.iter().filter(|&&it| it == verdict).count();
        assert!(count >= least_of_each * soak(), "{count} are {verdict}");
    }
}

#[test]
fn every_rule_that_gravity_allows_agrees_with_the_oracle() {
    assert_all_agree(with_any_rules(26, 900), 20);
}

#[test]
fn many_keys_agree_with_the_oracle() {
    assert_all_agree(with_many_keys(27, 80), 3);
}

#[test]
fn a_sequence_break_is_found_past_a_key_that_only_a_death_leads_back_from() {
    let legend = "inherit = true\ngravity = true\n\
        jumps = [{ up = 1, across = 1 }, { up = 2, across = 3, trick = true }]\n[tiles]\n'^' = 'deadly'";
    let rows = ".........\n.....#...\n..0k.K.1.\n#.#######\n#.#######\n#z^######";
    let reading = Reader::new().legend(legend.parse().unwrap()).read(rows.as_bytes()).unwrap();
    let report = check(reading.level(), &Limits::new());
    assert_report_is_exact(reading.level(), &report);
    assert!(report.findings.iter().any(|it| it.code == FindingCode::SequenceBreak), "{report:?}");
}

#[test]
fn cuts_in_side_views() {
    assert_cuts_do_no_harm(with_any_rules(28, 40).chain(with_many_keys(29, 4)), 8);
}

#[test]
fn a_random_walk_has_the_oracles_tricks_and_fates() {
    let (mut rng, mut tricks) = (Rng::new(30), 0);
    for level in with_any_rules(31, 300) {
        let (oracle, table) = (Oracle::new(&level), distances(&level, &Limits::new()).unwrap());
        let (plays, mut now, mut route, mut expected) =
            (oracle.plays(false), oracle.start(), Route::default(), Vec::new());
        let mut lost_since = plays.lost_states().any(|lost| *lost == now).then_some(0);
        for way in [(); 40].map(|()| rng.pick(&Direction::ALL)) {
            let Some(next) = oracle.after(&now, Move::new(0, way)).filter(|_| !oracle.is_won(&now))
            else {
                continue;
            };
            expected.extend(oracle.is_trick(&now, way).then_some(route.steps() as usize));
            route.walk(0, [way]);
            now = next;
            let is_lost = plays.lost_states().any(|lost| *lost == now);
            assert_eq!(
                table.after(&route).unwrap() == Distance::Lost,
                is_lost,
                "{route} in {level:?}"
            );
            lost_since = is_lost.then(|| lost_since.unwrap_or(route.steps()));
            let found = steps_to_loss(&level, &route, &Limits::new());
            assert_eq!(found, Ok(lost_since), "{route} in {level:?}");
        }
        let replay = verify(&level, &route);
        assert_eq!(
            (&replay.tricks, replay.position),
            (&expected, now.walkers[0]),
            "{route} in {level:?}"
        );
        tricks += expected.len();
    }
    assert!(tricks > 20, "{tricks}");
}

/// By the task's own step, for what the oracle does not state: the steps of a shortest win and loss.
fn by_every_step(level: &Level) -> [Option<u64>; 2] {
    let (game, table) = (Game::unlimited(level), distances(level, &Limits::new()).unwrap());
    let Ok(Distance::Steps(win)) = table.after(&Route::default()) else { return [None; 2] };
    let (mut seen, mut queue) =
        (HashSet::new(), VecDeque::from([(game.start.clone(), Route::default())]));
    while let Some((state, route)) = queue.pop_front() {
        if table.after(&route) == Ok(Distance::Lost) {
            return [Some(win), Some(route.steps())];
        }
        for way in Direction::ALL.into_iter().filter(|_| !game.is_won(&state)) {
            let (mut play, mut route) = (Play::from(state.clone()), route.clone());
            if game.step(&mut play, 0, way).is_ok() && seen.insert(play.state.clone()) {
                route.walk(0, [way]);
                queue.push_back((play.state, route));
            }
        }
    }
    [Some(win), None]
}

#[test]
fn tall_walkers_and_physics_agree_with_a_search_of_every_step() {
    const PHYSICS: &str = "gravity = true\nbottom = 'wall'\njumps = [{ speed = 9 }, { speed = 12, needs = 'a' }]\n\
        physics = { cell = 1, gravity = 30, run = 3, width = 0.6, height = 0.8 }\n";
    let (rng, mut losses) = (&mut Rng::new(32), [0; 2]);
    for round in 0..240 * soak() {
        let has_physics = round % 4 == 0;
        let settings = if has_physics {
            PHYSICS.to_owned()
        } else {
            settings(rng, &["a", "b"]) + "height = 2\n"
        };
        let mut pieces = BASICS[5..].to_vec();
        pieces.extend(
            ["'deadly'", "['solid', { key = 'b' }]", "{ gate = 'a', side = 'down' }"]
                .iter()
                .filter(|_| rng.percent(30)),
        );
        let (size, rules) = ([rng.between(4, 13), rng.between(5, 8)], options(rng));
        let Some(level) = side_view(rng, size, &pieces, &settings, rules) else { continue };
        let report = check(&level, &Limits::new());
        let found = [&report.route, &report.soft_lock].map(|it| it.as_ref().map(Route::steps));
        assert_eq!((found, report.limit), (by_every_step(&level), None), "{level:?}");
        losses[usize::from(has_physics)] += usize::from(found[1].is_some());
    }
    assert!(losses.iter().all(|&count| count > 3), "{losses:?}");
}
