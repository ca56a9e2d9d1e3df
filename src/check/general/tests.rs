//! Every rule with every other, against exhaustive search.

use super::AnyRules;
use crate::base::Budget;
use crate::check::tests::{assert_report_is_exact, facts};
use crate::check::{Design, FindingCode, Proved, Report, check, fill_in};
use crate::game::Game;
use crate::game::rules::RULES;
use crate::prove::spaces::Steps;
use crate::prove::zones::samples::samples;
use crate::search::AllStates;
use crate::task::Route;
use crate::testing::oracle::Oracle;
use crate::testing::{Rng, any_three_rules, compiled, full_of, sampled_rules, soak, with_rules};
use crate::{Legend, Level, Limits, Reader, Rules, Verdict, solve};

/// Also plays `solve` and the plain steps, which the report does not rest on.
fn compare(level: &Level) {
    let (limits, oracle) = (Limits::new(), Oracle::new(level));
    assert_report_is_exact(level, &check(level, &limits));
    let (steps, route) = (oracle.plays(true).win, solve(level, &limits).solved());
    assert_eq!(route.as_ref().map(Route::steps), steps, "{level:?}");
    assert!(route.is_none_or(|route| oracle.wins_by(&route)), "{level:?}");
    let game = Game::unlimited(level);
    let all = AllStates::new(&mut Steps::new(&game), &game.start, &mut Budget::new(&limits));
    assert_eq!(all.unwrap().moves_to_win[0].map(u64::from), steps, "{level:?}");
}

#[test]
fn every_pair_of_rules_agrees_with_exhaustive_search() {
    let (mut rng, rules) = (Rng::new(11), sampled_rules());
    for pair in rules
        .iter()
        .flat_map(|&one| rules.iter().filter(move |&&it| it > one).map(move |&other| [one, other]))
    {
        let words = pair.map(|rule| RULES[rule].syntax.word);
        // Both rules must make a difference, unless one is floor by another name.
        let matters = |levels: &Vec<Level>| {
            let whole = facts(&levels[0]);
            (0..2).all(|at| {
                matches!(words[at], "unmodelled" | "spot") || facts(&levels[1 + at]) != whole
            })
        };
        let wanted = 2 * soak();
        let levels = (0..2000 * wanted).filter_map(|_| with_rules(&mut rng, &pair)).filter(matters);
        assert_eq!(
            levels.take(wanted).map(|levels| compare(&levels[0])).count(),
            wanted,
            "{words:?}"
        );
    }
}

#[test]
fn three_rules_at_once_agree_with_exhaustive_search() {
    let (mut rng, rules) = (Rng::new(12), sampled_rules());
    let mut sample = |_| {
        let three = [(); 3].map(|()| rng.pick(&rules));
        with_rules(&mut rng, &three)
    };
    let compared =
        (0..1500 * soak()).filter_map(&mut sample).map(|levels| compare(&levels[0])).count();
    assert!(compared > 700 * soak(), "{compared}");
}

#[test]
fn levels_full_of_one_thing_agree_with_exhaustive_search() {
    let crates = full_of::sokoban(6).chain(full_of::crates_and_plates(30));
    crates
        .chain(full_of::crumbling(50))
        .chain(full_of::sliding(100))
        .chain(full_of::levers_and_locks(150))
        .for_each(|level| compare(&level));
}

/// Small levels always get their shortest routes, so the real ones have to be asked for.
#[test]
fn a_real_win_wins_and_a_real_loss_loses_by_its_last_move() {
    let (limits, mut losses) = (Limits::new(), 0);
    let full = full_of::crates_and_plates(50).chain(full_of::sliding(50));
    for level in any_three_rules(1200).chain(samples(9, 1)).chain(full) {
        let routes = level.prove(&mut Budget::new(&limits), |_, prover, budget| {
            Ok(match prover.verdict(&mut Proved::default(), budget)? {
                Verdict::Unsolvable => None,
                Verdict::Ok => Some((prover.any_win(budget)?, None)),
                _ => Some((prover.any_win(budget)?, Some(prover.any_loss(budget)?))),
            })
        });
        let (Some((win, loss)), oracle) = (routes.unwrap(), Oracle::new(&level)) else { continue };
        assert!(oracle.wins_by(&win.unwrap()), "{level:?}");
        let Some(loss) = loss else { continue };
        let (loss, plays) = (loss.unwrap_or_else(|| panic!("{level:?}")), oracle.plays(false));
        let is_lost = |steps| {
            let end = oracle.replay(&loss.moves().take(steps).collect()).unwrap();
            plays.lost_states().any(|lost| *lost == end)
        };
        let steps = loss.moves().len();
        assert!(is_lost(steps) && !is_lost(steps - 1), "{loss:?}\n{level:?}");
        losses += 1;
    }
    assert!(losses > 100, "{losses}");
}

#[test]
fn a_hard_win_gets_a_real_route_and_the_same_report_on_two_threads() {
    let rows = format!(
        "0{}\n{}→{}1",
        "c.".repeat(14) + ".",
        "..c".repeat(10).to_owned() + "\n",
        ".c".repeat(14)
    );
    let legend: Legend = "inherit = true\nwin = 'all c'".parse().unwrap();
    let level = Reader::new().legend(legend).read(rows.as_bytes()).unwrap().into_level();
    let report = check(&level, &Limits::new());
    assert!(Oracle::new(&level).wins_by(report.best_route.as_ref().unwrap()));
    assert_eq!(check(&level, &Limits::new().threads(2)), report);
}

/// More switches than one word has settings for, in levels where every move can be undone.
#[test]
fn many_toggles_agree_with_exhaustive_search() {
    let (mut rng, mut verdicts) = (Rng::new(14), Vec::new());
    let lines = (0..8).map(|n| {
        let (lever, other) = (["", "'solid', "][n % 2], (n + 3) % 8);
        format!("1{n} = [{lever}{{ toggle = 's{n}' }}]\n2{n} = {{ gate = 's{n}' }}\n3{n} = {{ gate = 'not s{n} and s{other}' }}\n")
    });
    let basics = "[tiles]\n0 = 'floor'\n1 = 'wall'\n2 = 'start'\n3 = 'exit'\n4 = { key = 'a' }\n5 = { door = 'a' }\n";
    let legend: Legend = (basics.to_owned() + &lines.collect::<String>()).parse().unwrap();
    for _ in 0..12 * soak() {
        // A corridor with a niche for each switch, and gates, keys and doors between the niches.
        let mut rows = vec![vec![1; 19]; 2];
        rows[0] = (0..19)
            .map(|column| if column % 2 == 1 { 0 } else { rng.pick(&[0, 0, 0, 4, 4, 5, 20, 30]) })
            .collect();
        (0..8).for_each(|n| rows[1][2 * n + 1] = 10 + n);
        rows[0].iter_mut().filter(|tile| **tile >= 20).for_each(|gate| *gate += rng.below(8));
        (rows[0][9], rows[0][18]) = (2, 3);
        let rules = Rules::new()
            .all_consumable()
            .win(rng.pick(&["s7 or not s7", "s6 and not s1"]).parse().unwrap());
        let cells = rows.concat().into_iter().map(|tile| tile as u8);
        let level =
            Reader::new().legend(legend.clone()).rules(rules).read_integers(2, 19, cells).unwrap();
        assert!(Game::unlimited(&level).facts.is_retraceable);
        let report = check(&level, &Limits::new());
        assert_report_is_exact(&level, &report);
        verdicts.push(report.verdict);
    }
    assert!(
        verdicts.contains(&Verdict::Ok) && verdicts.contains(&Verdict::Unsolvable),
        "{verdicts:?}"
    );
}

#[test]
fn the_general_search_is_exact_where_the_zones_would_serve() {
    for level in samples(7, 1) {
        let mut report = Report::new();
        let (compiled, limits) = (compiled(&level), Limits::new());
        let budget = &mut Budget::new(&limits);
        fill_in(&mut report, &level, &mut AnyRules::new(&compiled, budget).unwrap(), budget)
            .unwrap();
        assert_report_is_exact(&level, &report);
    }
}

#[test]
fn only_what_play_meets_is_unmodelled() {
    let (mut rng, rules) = (Rng::new(13), sampled_rules());
    let unmodelled = rules.iter().copied().find(|&rule| RULES[rule].syntax.word == "unmodelled");
    let mut counts = [0; 2];
    for _ in 0..400 * soak() {
        let pair = [unmodelled.unwrap(), rng.pick(&rules)];
        let Some([level, ..]) =
            &with_rules(&mut rng, &pair).map(|it| <[_; 3]>::try_from(it).unwrap())
        else {
            continue;
        };
        let (maze, oracle) = (&level.maze, Oracle::new(level));
        let tiles: Vec<_> =
            maze.placed_things().filter(|it| it.1.word == "unmodelled").map(|it| it.0).collect();
        // The oracle sees only where moves end.
        if tiles.iter().all(|&cell| {
            maze.stack(cell).iter().all(|it| matches!(it.word, "floor" | "unmodelled"))
        }) {
            let is_on_one = |at: &_| tiles.contains(&maze.cell(*at));
            let is_met = oracle
                .plays(false)
                .states
                .iter()
                .any(|state| state.0.walkers.iter().any(is_on_one));
            let findings = check(level, &Limits::new()).findings;
            assert_eq!(
                findings.iter().any(|it| it.code == FindingCode::Unmodelled),
                is_met,
                "{level:?}"
            );
            counts[usize::from(is_met)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}
