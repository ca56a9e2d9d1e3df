//! Every rule with every other, against exhaustive search.

use super::AnyRules;
use crate::base::Budget;
use crate::check::tests::{assert_report_is_exact, facts};
use crate::check::{FindingCode, Report, check, fill_in};
use crate::game::Game;
use crate::game::rules::RULES;
use crate::prove::spaces::Steps;
use crate::prove::zones::samples::samples;
use crate::search::AllStates;
use crate::task::Route;
use crate::testing::oracle::Oracle;
use crate::testing::{Rng, compiled, sampled_rules, soak, with_rules};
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
