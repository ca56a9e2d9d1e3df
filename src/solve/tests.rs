//! Every engine, forced, against the oracle, with every route replayed.

use std::time::Duration;

use super::*;
use crate::base::simd;
use crate::classic::arrows_and_portals::{cells_of_both, directed_graph, relaxation};
use crate::classic::choice::Method;
use crate::classic::thresholds::Thresholds;
use crate::game::Game;
use crate::prove::race::alone;
use crate::prove::sokoban::Sokoban;
use crate::prove::{landmarks, portfolio};
use crate::testing::key_task;
use crate::testing::oracle::{self, Oracle};
use crate::testing::{Mix, Rng, furnish, random_level, soak};
use crate::testing::{any_three_rules, compiled, full_of};
use crate::{Family, Goal, Maze, Reader, ReplayVerdict, Rules, Tile, generate, verify};

const METHODS: [Method; 6] = [
    Method::KeyOrderOnBitboard,
    Method::KeyOrderOnGraph,
    Method::KeyOrderOnBlocks,
    Method::Junctions,
    Method::BitParallel,
    Method::BreadthFirst,
];

fn assert_wins(level: &Level, route: &Route, who: &str) {
    assert!(Oracle::new(level).wins_by(route), "{who}: {route:?}\n{level:?}");
    let replay = verify(level, route);
    assert_eq!(
        replay.verdict,
        ReplayVerdict::Ok,
        "{who}: {:?} {route:?}\n{level:?}",
        replay.message
    );
}

/// Checks the automatic choice and each of `engines` that accepts the level against `expected`.
fn assert_all_find(level: &Level, expected: Option<u64>, engines: &[Method]) {
    let limits = Limits::new();
    let answer = fewest_steps(level, &limits);
    assert_eq!(answer, expected.map_or(Answer::Unsolvable, Answer::Solved), "{level:?}");
    let route = solve(level, &limits).solved();
    assert_eq!(route.as_ref().map(Route::steps), expected, "{level:?}");
    route.inspect(|route| assert_wins(level, route, "automatic"));
    if expected == Some(0) || level.goal.needs_exit() && level.maze.exits.is_empty() {
        return;
    }
    let mut budget = Budget::new(&limits);
    let Some(classic) = compiled(level).classic().cloned() else { return };
    let waypoints = Waypoints::new(&classic, &mut budget).unwrap();
    let applies = |engine: Method| engine.accepts(&waypoints);
    let runs = engines.iter().filter(|&&engine| applies(engine)).flat_map(|&engine| {
        let both = [(engine, Thresholds::DEFAULT), (engine, Thresholds::EAGER)];
        let has_none = [Method::Junctions, Method::BreadthFirst].contains(&engine);
        both.into_iter().take(if has_none { 1 } else { 2 })
    });
    for (engine, thresholds) in runs {
        let mut known = Unknown::from(Limit::Time);
        let mut job = Job { budget: &mut budget, wants_route: true, known: &mut known };
        let shortest = engine.run(&waypoints, thresholds, &mut job).unwrap();
        assert_eq!(shortest.as_ref().map(|found| found.steps), expected, "{engine:?}\n{level:?}");
        assert!(expected.is_some() || !known.proved_winnable, "{engine:?}\n{level:?}");
        assert!(known.lower_bound <= expected.unwrap_or(u64::MAX), "{engine:?}\n{level:?}");
        if engine == Method::BreadthFirst {
            // It has a quicker way when no route is wanted.
            let mut job = Job { budget: &mut budget, wants_route: false, known: &mut known };
            let shortest = engine.run(&waypoints, thresholds, &mut job).unwrap();
            assert_eq!(shortest.map(|found| found.steps), expected, "{level:?}");
        }
        if let Some(route) = shortest.and_then(|found| found.route) {
            assert_eq!(Some(route.steps()), expected, "{engine:?}\n{level:?}");
            assert_wins(level, &route, &format!("{engine:?}"));
        }
    }
}

/// Compares with the oracle on each level, and checks that both answers were common.
fn compare(levels: impl Iterator<Item = Level>) {
    let (mut solved, mut unsolvable) = (0, 0);
    for level in levels {
        let expected = oracle::fewest_steps(&level);
        *if expected.is_some() { &mut solved } else { &mut unsolvable } += 1;
        assert_all_find(&level, expected, &METHODS);
    }
    assert!(
        20 * solved > unsolvable && 50 * unsolvable > solved,
        "{solved} solved, {unsolvable} not"
    );
}

fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count * soak() as u64).map(Rng::new)
}

fn kept_keys_mix(rng: &mut Rng) -> Mix {
    Mix {
        key_goals: rng.percent(40),
        hold: rng.percent(15),
        locked_exits: rng.percent(15),
        ..Mix::default()
    }
}

/// A tree maze, with some share of its walls then knocked out.
fn thin_level(rng: &mut Rng, [rows, columns]: [usize; 2], kinds: usize, mix: Mix) -> Level {
    let mut tiles = vec![Tile::Wall; rows * columns];
    let mut stack = vec![[0usize, 0usize]];
    tiles[0] = Tile::Floor;
    while let Some(&[row, column]) = stack.last() {
        let around = [
            [row.wrapping_sub(2), column],
            [row + 2, column],
            [row, column.wrapping_sub(2)],
            [row, column + 2],
        ];
        let is_new =
            |&[r, c]: &[usize; 2]| r < rows && c < columns && tiles[r * columns + c] == Tile::Wall;
        let around: Vec<_> = around.into_iter().filter(is_new).collect();
        if around.is_empty() {
            stack.pop();
        } else {
            let [r, c] = rng.pick(&around);
            tiles[r * columns + c] = Tile::Floor;
            tiles[(r + row) / 2 * columns + (c + column) / 2] = Tile::Floor;
            stack.push([r, c]);
        }
    }
    let holes = rng.pick(&[0, 0, 3, 10]);
    tiles.iter_mut().filter(|_| rng.percent(holes)).for_each(|tile| *tile = Tile::Floor);
    furnish(rng, [rows, columns], tiles, kinds, mix)
}

/// Forced, an engine has no ration and need not be promising.
#[test]
fn each_row_of_the_table_forced_and_forbidden() {
    let (limits, mut answers) = (Limits::new(), [0; Case::ENGINES.len()]);
    let mixes = Mix::all().zip(seeds(512)).map(|(mix, mut rng)| {
        let mix = if rng.percent(50) {
            mix
        } else {
            Mix { breaks: mix.breaks, ..kept_keys_mix(&mut rng) }
        };
        random_level(&mut rng, if mix.walkers { [2, 4] } else { [4, 7] }, 2, mix)
    });
    for level in
        mixes.chain(any_three_rules(400)).chain(full_of::sokoban(20)).chain(full_of::crumbling(40))
    {
        let expected @ (None | Some(1..)) = oracle::fewest_steps(&level) else { continue };
        if level.goal.needs_exit() && level.maze.exits.is_empty() {
            continue;
        }
        for (row, is_forced) in (0..answers.len()).flat_map(|row| [(row, true), (row, false)]) {
            let (compiled, known) = (compiled(&level), &mut Unknown::from(Limit::Time));
            let (engines, budget) = (&Case::ENGINES, &mut Budget::new(&limits));
            let (case, engine) =
                (&mut Case::new(&compiled, true, known, budget).unwrap(), &engines[row]);
            let outcome = if !(engine.is_exact)(case) {
                continue;
            } else if is_forced {
                (engine.run)(case, budget)
            } else {
                portfolio::run(engines.iter().filter(|it| it.name != engine.name), case, budget)
            };
            if is_forced && matches!(outcome, Err(Stop::Declined)) {
                continue;
            }
            let route = outcome.unwrap().map(|found| found.route.unwrap());
            assert_eq!(route.as_ref().map(Route::steps), expected, "{}\n{level:?}", engine.name);
            route.inspect(|route| assert_wins(&level, route, engine.name));
            answers[row] += usize::from(is_forced);
        }
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}

#[test]
fn pushing_and_pulling_on_boards_of_each_size() {
    let is_taken = |level: &Level| Sokoban::new(compiled(level).task_for_replay()).is_some();
    compare(full_of::sokoban(80).inspect(|level| assert!(is_taken(level), "{level:?}")));
}

/// Large enough for the relaxations to be tried, and small enough for the oracle.
#[test]
fn a_few_things_in_the_way_of_a_classic_maze() {
    let legend = "inherit = true\n[keys.b]\nconsumable = true\n[tiles]\nu = 'crumble'\no = 'pit'\n\
        s = { toggle = 'lever' }\nX = { gate = 'lever' }\nO = { gate = 'not a' }\ne = { wall = true, side = 'up' }";
    compare((0..).zip(seeds(60)).map(|(seed, mut rng)| {
        let family = rng.pick(&[Family::Hall, Family::Braid, Family::Maze]);
        let text = generate(family, [33, 33], 2, seed).unwrap();
        let mut cells = text.into_bytes();
        for &thing in
            rng.pick(&[&b"uuu"[..], b"sXXXXXXXXX", b"OOOOOOooo", b"eeeeeeeeeeBb", b"23u23"])
        {
            let floor = Vec::from_iter((0..cells.len()).filter(|&at| cells[at] == b'.'));
            cells[rng.pick(&floor)] = thing;
        }
        let reader = Reader::new().legend(legend.parse().unwrap());
        reader.rules(Rules::new().breaks(rng.pick(&[0, 0, 1]))).read(&cells).unwrap().into_level()
    }));
}

#[test]
fn a_room_of_crumbling_floor_with_one_way_in_is_no_way_to_its_key() {
    let room = format!(
        "1A0{0}\n{1}###{2}a",
        "u".repeat(20),
        format_args!("###{}\n", "u".repeat(20)).to_string().repeat(20),
        "u".repeat(19)
    );
    let reader = Reader::new().legend("inherit = true\n[tiles]\nu = 'crumble'".parse().unwrap());
    let level = reader.read(room.as_bytes()).unwrap().into_level();
    assert_eq!(solve(&level, &Limits::new().max_memory(256 << 20)), Answer::Unsolvable);
}

#[test]
fn every_tiny_grid() {
    let others = [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Key("a"), Tile::Door("a")];
    let sizes = [[1, 2], [1, 5], [5, 1], [2, 2], [2, 3], [3, 2]];
    compare(sizes.into_iter().flat_map(|[rows, columns]: [usize; 2]| {
        let cells = rows * columns;
        (0..cells * others.len().pow(cells as u32 - 1)).map(move |number| {
            let digit = |place: usize| {
                others[number / cells / others.len().pow(place as u32) % others.len()]
            };
            let mut tiles: Vec<Tile> = (0..cells - 1).map(digit).collect();
            tiles.insert(number % cells, Tile::Start);
            Maze::from_tiles(rows, columns, tiles).unwrap().into()
        })
    }));
}

#[test]
fn scattered_walls() {
    compare(seeds(1000).map(|mut rng| {
        let (size, kinds, mix) =
            ([rng.between(1, 18), rng.between(2, 18)], rng.between(1, 6), kept_keys_mix(&mut rng));
        random_level(&mut rng, size, kinds, mix)
    }));
}

#[test]
fn thin_mazes() {
    compare(seeds(1000).map(|mut rng| {
        let (size, kinds, mix) =
            ([rng.between(3, 21), rng.between(3, 21)], rng.between(1, 7), kept_keys_mix(&mut rng));
        thin_level(&mut rng, size, kinds, mix)
    }));
}

/// Rooms and wide passages are folded away, round doors that lie across them or in a corner.
#[test]
fn wide_mazes() {
    compare(seeds(300).map(|mut rng| {
        let (size, scale) = ([rng.between(3, 7), rng.between(3, 7)], rng.between(2, 3));
        let thin = thin_level(&mut rng, size, 3, Mix::default()).maze;
        let tile = |cell: usize| match thin
            .tile([cell / (scale * size[1]) / scale, cell % (scale * size[1]) / scale])
        {
            Some(Tile::Wall) => Tile::Wall,
            Some(Tile::Door(name)) => Tile::Door(if name == "a" { "a" } else { "b" }),
            _ => Tile::Floor,
        };
        let tiles = (0..scale * scale * size[0] * size[1]).map(tile).collect();
        let (kinds, mix) = (rng.between(2, 5), kept_keys_mix(&mut rng));
        furnish(&mut rng, size.map(|side| scale * side), tiles, kinds, mix)
    }));
}

/// With many copies of some keys, legs are bounded from a few floods and measured late.
#[test]
fn many_copies_of_keys() {
    compare(seeds(150).map(|mut rng| {
        let (size, mix) = ([rng.between(8, 20), rng.between(8, 20)], kept_keys_mix(&mut rng));
        let tiles = (0..size[0] * size[1]).map(|_| match rng.below(100) {
            ..30 => Tile::Wall,
            30..38 => Tile::Key(rng.pick(&["a", "b"])),
            _ => Tile::Floor,
        });
        let tiles = tiles.collect();
        furnish(&mut rng, size, tiles, 5, mix)
    }));
}

#[test]
fn more_kinds_than_the_table_takes() {
    compare(seeds(200).map(|mut rng| {
        let mix = Mix { key_goals: rng.percent(85), ..Mix::default() };
        let (size, kinds) = ([rng.between(7, 11), rng.between(7, 13)], rng.between(10, 12));
        let make = if rng.percent(90) { thin_level } else { random_level };
        make(&mut rng, size, kinds, mix)
    }));
}

/// The relaxation may give up, but not often.
#[test]
fn the_classic_engines_among_arrows_and_portals() {
    let (limits, mut tried, mut settled, mut through_portals) = (Limits::new(), 0, 0, 0);
    for mut rng in seeds(2000) {
        let mix =
            Mix { one_way: rng.percent(40), portals: rng.percent(80), ..kept_keys_mix(&mut rng) };
        let make = if rng.percent(50) { thin_level } else { random_level };
        let (size, kinds) = ([rng.between(3, 21), rng.between(5, 21)], rng.pick(&[1, 3, 5, 10]));
        let level = make(&mut rng, if kinds == 10 { [7, 9] } else { size }, kinds, mix);
        let expected @ (None | Some(1..)) = oracle::fewest_steps(&level) else { continue };
        let known = &mut Unknown::from(Limit::Time);
        let job = &mut Job { budget: &mut Budget::new(&limits), wants_route: true, known };
        let (game, keyed) = (Game::unlimited(&level), key_task(&level));
        let cells = cells_of_both(&keyed, job.budget).unwrap();
        let route =
            directed_graph::search(&game, &keyed, &cells, job).unwrap().and_then(|it| it.route);
        assert_eq!(route.as_ref().map(Route::steps), expected, "{level:?}");
        route.inspect(|route| assert_wins(&level, route, "directed graph"));
        let outcome = relaxation::search(&game, &keyed, &cells, engines::solve_classic, job);
        assert!(known.lower_bound <= expected.unwrap_or(u64::MAX), "{level:?}");
        tried += 1;
        let Ok(found) = outcome else { continue };
        assert_eq!(found.as_ref().map(|found| found.steps), expected, "{level:?}");
        settled += 1;
        if let Some(route) = found.and_then(|found| found.route) {
            assert_wins(&level, &route, "relaxation");
            let is_portal = |at| matches!(level.maze.tile(at), Some(Tile::Portal(_)));
            through_portals += usize::from(route.cells(&level.maze).any(is_portal));
        }
    }
    assert!(2 * settled > tried && 20 * through_portals > tried, "{settled}, {through_portals}");
}

#[test]
fn several_walkers() {
    compare(seeds(400).map(|mut rng| {
        let (size, kinds) = ([rng.between(2, 5), rng.between(3, 6)], rng.between(1, 4));
        let mix = Mix { walkers: true, ..kept_keys_mix(&mut rng) };
        let make = if rng.percent(30) { thin_level } else { random_level };
        make(&mut rng, size, kinds, mix)
    }));
}

/// Most are walled in, so that the oracle can finish, but their places no longer fit a word.
#[test]
fn a_crowd_of_walkers() {
    for mut rng in seeds(40) {
        let (crowd, mix) = (rng.between(15, 40), Mix { walkers: true, ..Mix::default() });
        let room = random_level(&mut rng, [3, 4], 3, mix).maze;
        let tile = |cell: usize| match cell.checked_sub(8 * crowd) {
            Some(cell) => room.tile([cell / 4, cell % 4]).unwrap(),
            None if cell.is_multiple_of(8) => Tile::Walker,
            None => Tile::Wall,
        };
        let maze = Maze::from_tiles(2 * crowd + 3, 4, (0..8 * crowd + 12).map(tile)).unwrap();
        let level = Level::new(maze, &Rules::new().goal(Goal::KeysAndExit)).unwrap();
        assert_all_find(&level, oracle::fewest_steps(&level), &METHODS[..3]);
    }
}

#[test]
fn a_thin_front_goes_to_the_search_of_single_cells() {
    let (lane, wall) = (".".repeat(39), "#".repeat(39));
    let bends = format!("{wall}.\n.{lane}\n.{wall}\n.{lane}\n").repeat(8);
    let maze = format!("0{lane}\n{bends}{wall}1").parse().unwrap();
    let level = Level::new(maze, &Rules::new().breaks(3)).unwrap();
    assert_all_find(&level, oracle::fewest_steps(&level), &METHODS[4..6]);
    let (limits, mut known) = (Limits::new(), Unknown::from(Limit::Time));
    let mut job = Job { budget: &mut Budget::new(&limits), wants_route: false, known: &mut known };
    let task = key_task(&level);
    let waypoints = Waypoints::new(&task, job.budget).unwrap();
    let impatient = Thresholds { patience: 1000, ..Thresholds::DEFAULT };
    let outcome = Method::BitParallel.run(&waypoints, impatient, &mut job);
    assert_eq!(outcome.err(), Some(Stop::Declined));
}

#[test]
fn broken_walls() {
    compare(seeds(500).map(|mut rng| {
        let (size, kinds) = ([rng.between(1, 20), rng.between(2, 20)], rng.between(1, 3));
        let walls = rng.pick(&[30, 50, 70, 90]);
        let tiles = (0..size[0] * size[1])
            .map(|_| if rng.percent(walls) { Tile::Wall } else { Tile::Floor })
            .collect();
        let mix = kept_keys_mix(&mut rng);
        let mut level = furnish(&mut rng, size, tiles, kinds, mix);
        level.breaks = rng.pick(&[1, 1, 2, 3, 4, 7, 8, 12, 25]);
        level
    }));
}

#[test]
fn every_mix_of_rules() {
    compare(Mix::all().cycle().zip(seeds(1024)).map(|(mix, mut rng)| {
        let (size, kinds) = (
            [rng.between(2, 4), rng.between(3, if mix.walkers { 4 } else { 7 })],
            rng.between(1, 3),
        );
        random_level(&mut rng, size, kinds, mix)
    }));
}

fn sizes_round_each_boundary() -> impl Iterator<Item = Level> {
    let lengths = [
        7, 8, 9, 15, 16, 17, 31, 32, 33, 61, 62, 63, 64, 65, 87, 88, 89, 127, 128, 129, 176, 177,
        256, 257,
    ];
    let sizes = lengths
        .into_iter()
        .flat_map(|length| [[length, 3], [4, length], [length, 63], [9, length]]);
    sizes.zip(seeds(1000)).map(|(size, mut rng)| {
        let mix = kept_keys_mix(&mut rng);
        let make = if rng.percent(30) { thin_level } else { random_level };
        make(&mut rng, size, 2, mix)
    })
}

#[test]
fn word_and_vector_boundaries() {
    compare(sizes_round_each_boundary());
}

#[test]
fn without_vector_instructions() {
    for level in [fearless_simd::Level::fallback(), fearless_simd::Level::baseline()] {
        simd::FORCED.set(Some(level));
        compare(sizes_round_each_boundary().step_by(3));
        let level = family(Family::Confetti, 50, 4, 1);
        assert_all_find(&level, oracle::fewest_steps(&level), &METHODS);
    }
    simd::FORCED.set(None);
}

fn family(family: Family, side: usize, keys: usize, seed: u64) -> Level {
    generate(family, [side, side], keys, seed).unwrap().parse::<Maze>().unwrap().into()
}

#[test]
fn the_benchmark_families() {
    let families = [
        Family::Hall,
        Family::Maze,
        Family::Braid,
        Family::Rooms,
        Family::Confetti,
        Family::Sealed,
        Family::Vault,
    ];
    compare((0..21).map(|seed| family(families[seed % 7], 29, 6, seed as u64)));
}

/// Too large for the oracle, so the landmarks engine, tested against it above, stands in.
#[test]
fn vaults_with_loops_and_many_keys() {
    for (seed, mut rng) in (0..).zip(seeds(40)) {
        let (holes, split) = (rng.pick(&[0, 2, 6]), rng.percent(40));
        let text = generate(Family::Vault, [17, 17], if split { 7 } else { 12 }, seed);
        let Ok(text) = text else { panic!("{text:?}") };
        let text: String = text
            .chars()
            .map(|tile| if tile == '#' && rng.percent(holes) { '.' } else { tile })
            .collect();
        let level = Level::new(text.parse().unwrap(), &Rules::new().split_start(split)).unwrap();
        let (limits, mut known) = (Limits::new(), Unknown::from(Limit::Time));
        let mut job =
            Job { budget: &mut Budget::new(&limits), wants_route: true, known: &mut known };
        let expected = landmarks::search(&key_task(&level), &mut job, &mut alone)
            .unwrap()
            .map(|found| found.steps);
        assert_all_find(&level, expected, &METHODS[..4]);
    }
}

#[test]
fn all_sixty_four_kinds() {
    let names: Vec<String> = (0..64).map(|kind| format!("kind {kind}")).collect();
    let mut tiles = vec![Tile::Start];
    tiles.extend(names.iter().flat_map(|name| [Tile::Key(name), Tile::Door(name)]));
    tiles.push(Tile::Exit);
    for goal in [Goal::Exit, Goal::KeysAndExit] {
        let maze = Maze::from_tiles(1, 130, tiles.iter().copied()).unwrap();
        assert_all_find(&Level::new(maze, &Rules::new().goal(goal)).unwrap(), Some(129), &METHODS);
    }
}

#[test]
fn a_limit_leaves_true_facts() {
    let mut with_routes = 0;
    for (index, name) in
        [Family::Hall, Family::Braid, Family::Rooms, Family::Confetti].into_iter().enumerate()
    {
        let level = family(name, 61, 14, index as u64);
        let exact = fewest_steps(&level, &Limits::new()).solved().unwrap();
        let by_memory = (8..22).map(|power| Limits::new().max_memory(1 << power));
        for limits in by_memory.chain([Limits::new().timeout(Duration::ZERO)]) {
            match solve(&level, &limits) {
                Answer::Solved(route) => assert_eq!(route.steps(), exact),
                Answer::Unsolvable => panic!("a limit was taken for a proof"),
                Answer::Unknown(unknown) => {
                    assert!(unknown.lower_bound <= exact);
                    unknown.best_route.inspect(|route| {
                        assert_wins(&level, route, "best route");
                        with_routes += 1;
                    });
                }
            }
        }
    }
    assert!(with_routes >= 4, "{with_routes}");
}

#[test]
fn an_answer_that_contradicts_itself_is_caught() {
    let route = |moves: &str| Ok(Some(moves.parse::<Route>().unwrap().into()));
    let nothing = Unknown::from(Limit::Time);
    for level in ["a0A1", "a0A1→"].map(|maze| maze.parse::<Level>().unwrap()) {
        let level = compiled(&level);
        assert!(is_consistent(&level, &route("LRRR"), &nothing));
        for wrong in ["RR", "LRR", "LRRRL", "LLRRRR", "1:LRRR"] {
            assert!(!is_consistent(&level, &route(wrong), &nothing), "{wrong}");
        }
        let known = Unknown { lower_bound: 5, proved_winnable: true, ..nothing.clone() };
        assert!(!is_consistent(&level, &route("LRRR"), &known));
        assert!(!is_consistent(&level, &Ok(None), &known));
    }
}
