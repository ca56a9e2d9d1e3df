//! What changes nothing costs nothing: a level that is only spelt otherwise is the same key task.

use super::oracle::Oracle;
use super::{Mix, Rng, compiled, random_level, soak};
use crate::check::tests::assert_report_is_exact;
use crate::maze::{Thing, Value};
use crate::task::{Direction, bits, code};
use crate::{Goal, Level, Limits, Maze, Rules, Tile, check, solve};

fn with_field(word: &'static str, field: &'static str, value: Value) -> Thing {
    Thing { word, fields: vec![(field, value)] }
}

/// With idle things strewn over it, and some kept kinds written as switches and gates.
fn respelt(level: &Level, rng: &mut Rng) -> Level {
    let (maze, mut respelt) = (&level.maze, level.clone());
    let may_be_switches =
        !(level.consumable | level.held | level.wanted_kinds()) & rng.below(8) as u64;
    let is_switch =
        |name: &str| maze.kind_named(name).is_some_and(|it| may_be_switches >> it & 1 == 1);
    let is_shut = |cell: usize| {
        maze.codes()[cell] == code::OUTSIDE
            || (maze.codes()[cell] == code::WALL && level.breaks == 0)
    };
    let cells = (0..maze.codes().len()).filter(|&cell| maze.codes()[cell] != code::OUTSIDE);
    let change = |cell: usize, things: &mut Vec<Thing>| {
        for thing in
            things.iter_mut().filter(|it| matches!(it.word, "key" | "door") && is_switch(it.name()))
        {
            let name = format!("{}-lever", thing.name());
            *thing = match thing.word {
                "key" => with_field("switch", "on", Value::Names(vec![name])),
                _ => with_field("gate", "gate", Value::Condition(name.parse().unwrap())),
            };
        }
        let against_walls = Direction::ALL
            .into_iter()
            .filter(|&side| is_shut(maze.neighbours(cell)[side as usize]));
        let sides: Vec<_> = against_walls.collect();
        things.extend(match rng.below(12) {
            0 => Some(Thing::named("unmodelled", "bat")),
            1 => Some(with_field("switch", "toggle", Value::Names(vec!["lamp".into()]))),
            2 => Some(Thing::named("plate", "mat")),
            3 | 4 if !sides.is_empty() => Some(with_field("wall", "side", Value::Sides(sides))),
            _ => None,
        });
    };
    respelt.maze.edit(cells, change).unwrap();
    respelt
}

#[test]
fn idle_things_and_levers_leave_a_key_task_and_its_answers_as_they_were() {
    let (limits, mut with_levers) = (Limits::new(), 0);
    for (seed, mix) in (0..).zip(Mix::all().cycle().take(1024 * soak())) {
        let rng = &mut Rng::new(seed);
        let plain = random_level(rng, if mix.walkers { [2, 4] } else { [3, 6] }, 3, mix);
        let level = respelt(&plain, rng);
        let compiled = compiled(&level);
        assert!(compiled.key_task.is_some(), "{level:?}");
        with_levers += usize::from(!compiled.has_only_keys_and_doors() && level.goal == Goal::Exit);

        let (route, report) = (solve(&level, &limits).solved(), check(&level, &limits));
        let steps = |route: Option<crate::Route>| route.map(|route| route.steps());
        assert!(route.as_ref().is_none_or(|route| Oracle::new(&level).wins_by(route)), "{level:?}");
        assert_eq!(steps(route), steps(solve(&plain, &limits).solved()), "{level:?}");
        assert_eq!(report.verdict, check(&plain, &limits).verdict, "{level:?}");
        assert_report_is_exact(&level, &report);
    }
    assert!(with_levers > 150, "{with_levers}");
}

/// Under rows with 64 other kinds of door that no play can reach, its own kinds have no numbers.
#[test]
fn kinds_past_the_first_sixty_four_give_the_same_report() {
    let (limits, names) = (Limits::new(), Vec::from_iter((0..64).map(|it| format!("far{it}"))));
    let mixes = Mix::all().filter(|mix| !mix.breaks).cycle().take(512 * soak());
    for (seed, mix) in (0..).zip(mixes) {
        let plain =
            random_level(&mut Rng::new(seed), if mix.walkers { [2, 4] } else { [3, 6] }, 3, mix);
        let (maze, columns) = (&plain.maze, plain.maze.columns());
        let above = 64_usize.div_ceil(columns) + 1;
        let doors = names.iter().map(|name| Tile::Door(name)).chain(std::iter::repeat(Tile::Wall));
        let own = (0..maze.rows() * columns).flat_map(|at| maze.tile([at / columns, at % columns]));
        let tiles = doors.take(above * columns).chain(own);
        let named = |kinds: u64| Vec::from_iter(bits(kinds).map(|kind| maze.kind_name(kind as u8)));
        let rules = Rules::new()
            .goal(plain.goal)
            .consumable(named(plain.consumable))
            .wide_doors(named(plain.wide_doors));
        let rules = rules.hold(plain.held_keys.iter().map(|&kind| maze.kind_name(kind)));
        let [near, far] =
            [maze.clone(), Maze::from_tiles(above + maze.rows(), columns, tiles).unwrap()]
                .map(|maze| Level::new(maze, &rules).unwrap());
        assert_eq!(far.maze.unnumbered_kinds.len(), named(maze.key_kinds | maze.door_kinds).len());

        let summary = |level: &Level| {
            let it = check(level, &limits);
            let others = it.findings.iter().filter(|it| it.severity != crate::Severity::Error);
            let others = Vec::from_iter(others.map(|it| (it.message.clone(), it.cells.len())));
            let routes = [it.route, solve(level, &limits).solved(), it.soft_lock];
            let steps = routes.map(|route| route.map(|route| route.steps()));
            (it.verdict, steps, it.required_keys, it.either_keys, others)
        };
        assert_eq!(summary(&far), summary(&near), "{near:?}");
    }
}
