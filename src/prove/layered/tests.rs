//! The searches that go beyond classic levels, forced, against the oracle.

use super::*;
use crate::base::{Budget, Stop};
use crate::game::Compiled;
use crate::prove::job::{Job, Shortest};
use crate::prove::race::{self, GiveWay, alone, in_turns};
use crate::prove::real_routes::note_win;
use crate::prove::spaces::{Actions, Detail};
use crate::prove::zones::samples::samples;
use crate::prove::{general, guided};
use crate::task::Task;
use crate::testing::oracle::{self, Oracle};
use crate::testing::{Mix, Rng, any_three_rules, compiled, full_of, random_level, soak};
use crate::{Level, Limit, Limits, Reader, Rules, Unknown};

/// Checks that both answers were common, too.
fn compare(
    levels: impl Iterator<Item = Level>,
    search: fn(&Task, &Compiled, &mut Job) -> Option<Shortest>,
) {
    let (limits, mut answers) = (Limits::new(), [0, 0]);
    for level in levels {
        let expected @ (None | Some(1..)) = oracle::fewest_steps(&level) else { continue };
        let known = &mut Unknown::from(Limit::Time);
        let job = &mut Job { budget: &mut Budget::new(&limits), wants_route: true, known };
        let compiled = compiled(&level);
        let route =
            search(compiled.task_for_replay(), &compiled, job).map(|found| found.route.unwrap());
        assert_eq!(route.as_ref().map(|route| route.steps()), expected, "{level:?}");
        assert!(route.is_none_or(|route| Oracle::new(&level).wins_by(&route)), "{level:?}");
        assert!(known.lower_bound <= expected.unwrap_or(u64::MAX), "{level:?}");
        answers[usize::from(expected.is_some())] += 1;
    }
    assert!(answers[0].min(answers[1]) * 20 > answers[0].max(answers[1]), "{answers:?}");
}

fn breadth_first(task: &Task, _: &Compiled, job: &mut Job) -> Option<Shortest> {
    BreadthFirst::new(task, job.budget).unwrap().run_while(|_, _| true, job).unwrap().unwrap()
}

/// Levels with one walker and kept keys, the last few so large that a layer has several pages.
fn kept_keys(count: usize) -> impl Iterator<Item = Level> {
    (0..count * soak()).map(move |seed| {
        let rng = &mut Rng::new(seed as u64);
        let [key_goals, hold, locked_exits, one_way, portals] =
            [30, 15, 20, 70, 70].map(|it| rng.percent(it));
        let mix = Mix { key_goals, hold, locked_exits, one_way, portals, ..Mix::default() };
        let (size, kinds) = match seed % count < count - 6 {
            true => ([rng.between(1, 9), rng.between(3, 10)], rng.between(1, 7)),
            false => ([50, 50], 2),
        };
        random_level(rng, size, kinds, mix)
    })
}

#[test]
fn breadth_first_search_under_the_released_rules() {
    compare(samples(7, 1).chain(kept_keys(50)), breadth_first);
}

#[test]
fn breadth_first_search_under_any_three_rules() {
    compare(any_three_rules(1500), breadth_first);
}

/// On small levels the plain search always ends first.
#[test]
fn the_general_search_alone() {
    compare(any_three_rules(1000), |task, _, job| general::search(task, job, &mut alone).unwrap());
}

/// Gems that the goal or a gate wants, among things that could spoil a bound from distances.
fn collectibles(count: usize) -> impl Iterator<Item = Level> {
    let tiles = "[tiles]\n'*' = { key = 'gem' }\nS = ['solid', { key = 'gem' }]\nx = 'crate'\n\
        G = { gate = 'gem >= 2' }\nu = 'crumble'\ni = 'ice'\n[keys.a]\nconsumable = true";
    (0..count * soak()).map(move |seed| {
        let rng = &mut Rng::new(seed as u64);
        let mut cells = [b'.'; 20].map(|floor| if rng.percent(20) { b'#' } else { floor });
        for tile in [(); 5].map(|()| rng.pick(b"**SxGGuiaaAA1")).into_iter().chain(*b"***") {
            cells[rng.between(1, 18)] = tile;
        }
        (cells[0], cells[19]) = (b'0', b'1');
        let win = rng.pick(&["all gem", "gem >= 1", "gem >= 1 and not gem >= 3"]);
        let legend = format!("inherit = true\nwin = '{win}'\n{tiles}").parse().unwrap();
        let reader = Reader::new().legend(legend).rules(Rules::new().breaks(rng.pick(&[0, 0, 1])));
        reader.read(&Vec::from_iter(cells.chunks(5)).join(&b'\n')).unwrap().into_level()
    })
}

#[test]
fn the_general_search_guided_by_a_tour() {
    let levels = collectibles(500)
        .chain(full_of::crates_and_plates(200))
        .chain(any_three_rules(600))
        .chain(kept_keys(200));
    compare(levels, |task, _, Job { budget, known, .. }| {
        let mut actions = Actions::new(task, Detail::Distances, budget).unwrap();
        let guide = guided::Guide::by_keys(task, &mut alone, budget).unwrap();
        guide
            .route(&mut actions, &mut known.lower_bound, &mut alone, budget)
            .unwrap()
            .map(Into::into)
    });
}

#[test]
fn a_real_win_and_its_bound_lie_either_side_of_the_shortest() {
    let (limits, mut bounded) = (Limits::new(), 0);
    for level in collectibles(400) {
        let Some(steps) = oracle::fewest_steps(&level) else { continue };
        let (compiled, mut known) = (compiled(&level), Unknown::from(Limit::Time));
        note_win(compiled.task_for_replay(), &mut known, &mut alone, &mut Budget::new(&limits))
            .unwrap();
        assert!(Oracle::new(&level).wins_by(&known.best_route.unwrap()), "{level:?}");
        assert!(known.lower_bound <= steps, "{level:?}");
        bounded += usize::from(known.lower_bound > 0);
    }
    assert!(bounded > 10, "{bounded}");
}

#[test]
fn a_tour_of_many_gems_is_near_its_bound() {
    let (mut rng, limits) = (Rng::new(3), Limits::new());
    let mut cells = [b'.'; 900].map(|floor| if rng.percent(7) { b'*' } else { floor });
    (cells[0], cells[899]) = (b'0', b'1');
    let legend = "inherit = true\nwin = 'all gem'\n[tiles]\n'*' = { key = 'gem' }".parse().unwrap();
    let level = Reader::new()
        .legend(legend)
        .read(&Vec::from_iter(cells.chunks(30)).join(&b'\n'))
        .unwrap()
        .into_level();
    let (compiled, mut known) = (compiled(&level), Unknown::from(Limit::Time));
    note_win(compiled.task_for_replay(), &mut known, &mut alone, &mut Budget::new(&limits))
        .unwrap();
    let (route, bound) = (known.best_route.unwrap(), known.lower_bound);
    assert!(Oracle::new(&level).wins_by(&route));
    assert!((bound..=bound * 110 / 100).contains(&route.steps()), "{bound} {route:?}");
}

#[test]
fn astar_among_arrows_and_portals() {
    compare(kept_keys(1200), |task, compiled, job| {
        let keyed = compiled.key_task.as_ref().unwrap();
        assert!(astar::accepts(keyed));
        astar::search(task, keyed, false, job).unwrap()
    });
}

#[test]
fn an_engine_that_never_ends_is_overtaken() {
    compare(kept_keys(100), |task, _, job| {
        let plain = BreadthFirst::new(task, job.budget).unwrap();
        let endless = |job: &mut Job, give_way: GiveWay| {
            in_turns(give_way, job.budget, |budget| {
                loop {
                    budget.work(1 << 15)?;
                }
            })
        };
        race::run(plain, endless, job).unwrap()
    });
}

#[test]
fn an_engine_that_runs_out_of_memory_hands_over() {
    compare(kept_keys(100), |task, _, job| {
        let plain = BreadthFirst::new(task, job.budget).unwrap();
        race::run(plain, |_, _| Err(Stop::MEMORY), job).unwrap()
    });
}
