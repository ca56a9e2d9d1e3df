//! Seeded random levels for the unit tests, and the oracle that judges them.

pub(crate) mod full_of;
mod layers;
pub(crate) mod oracle;
mod rule_samples;
mod same_level;
mod side_views;
mod sketch;
mod tests;

pub(crate) use rule_samples::{any_three_rules, sampled_rules, with_rules};

use crate::base::Budget;
pub(crate) use crate::base::Rng;
use crate::game::Compiled;
use crate::task::KeyTask;
use crate::{Direction, Goal, Level, Limits, Maze, Rules, Tile};

const NAMES: [&str; 12] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"];

/// What the numbers of random levels are multiplied by: `KEYMAZE_SOAK`, or 1.
pub(crate) fn soak() -> usize {
    std::env::var("KEYMAZE_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

pub(crate) fn compiled(level: &Level) -> Compiled<'_> {
    Compiled::new(level, &mut Budget::new(&Limits::new())).unwrap()
}

pub(crate) fn key_task(level: &Level) -> KeyTask<'_> {
    compiled(level).key_task.unwrap()
}

/// The rules that a random level uses, beyond kept keys, doors and exits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mix {
    pub key_goals: bool,
    pub hold: bool,
    pub walkers: bool,
    pub breaks: bool,
    pub consumable: bool,
    pub wide_doors: bool,
    pub locked_exits: bool,
    pub one_way: bool,
    pub portals: bool,
}

impl Mix {
    /// Every combination.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..1 << 9).map(|choice: usize| {
            let on = |bit: usize| choice >> bit & 1 == 1;
            Self {
                key_goals: on(0),
                hold: on(1),
                walkers: on(2),
                breaks: on(3),
                consumable: on(4),
                wide_doors: on(5),
                locked_exits: on(6),
                one_way: on(7),
                portals: on(8),
            }
        })
    }
}

/// A level of that size with up to `kinds` kinds of key, scattered at random.
pub(crate) fn random_level(rng: &mut Rng, size: [usize; 2], kinds: usize, mix: Mix) -> Level {
    let cells = size[0] * size[1];
    let walls = rng.pick(&[0, 10, 20, 30, 40]);
    let tiles = (0..cells).map(|_| if rng.percent(walls) { Tile::Wall } else { Tile::Floor });
    let tiles = tiles.collect();
    furnish(rng, size, tiles, kinds, mix)
}

/// Scatters keys, doors and the rest over the given walls and floor.
pub(crate) fn furnish(
    rng: &mut Rng,
    [rows, columns]: [usize; 2],
    mut tiles: Vec<Tile<'static>>,
    kinds: usize,
    mix: Mix,
) -> Level {
    let (cells, names) = (rows * columns, &NAMES[..kinds]);
    let mut pieces = match mix.walkers {
        true => vec![Tile::Walker; rng.between(2, 3)],
        false => vec![Tile::Start],
    };
    for _ in 0..rng.pick(&[1, 1, 1, 2, 3]) {
        let locked = mix.locked_exits && rng.percent(60);
        pieces.push(if locked { Tile::LockedExit(rng.pick(names)) } else { Tile::Exit });
    }
    if mix.portals && cells > 12 {
        pieces.extend(["2", "2", "3", "3"].map(Tile::Portal).iter().take(2 * rng.between(1, 2)));
    }
    let repeats = rng.pick(&[0, 0, 30, 60]);
    for &name in names {
        let copies = usize::from(rng.percent(92)) + usize::from(rng.percent(repeats));
        pieces.extend(vec![Tile::Key(name); copies]);
    }
    let most_doors = if mix.consumable { 6 } else { cells / rng.pick(&[2, 4, 8, 30]) + kinds };
    pieces.extend((0..rng.between(1, most_doors)).map(|_| Tile::Door(rng.pick(names))));
    let arrows = if mix.one_way { rng.between(1, 1 + cells / 8) } else { 0 };
    pieces.extend((0..arrows).map(|_| Tile::OneWay(rng.pick(&Direction::ALL))));

    // Floor cells first, so that the walls keep their shape while there is room.
    let mut spots: Vec<usize> = (0..cells).collect();
    spots.sort_by_cached_key(|&cell| (tiles[cell] == Tile::Wall, rng.below(1 << 30)));
    spots.into_iter().zip(pieces).for_each(|(cell, piece)| tiles[cell] = piece);

    let mut rules = Rules::new().goal(Goal::Exit);
    if mix.key_goals {
        rules = rules.goal(rng.pick(&[Goal::Keys, Goal::KeysAndExit]));
    }
    if mix.hold {
        rules = rules.hold((0..rng.between(1, 2)).map(|_| rng.pick(names)));
    }
    if mix.breaks {
        rules = rules.breaks(rng.between(1, 3) as u64);
    }
    if mix.consumable {
        rules = rules.consumable(names[..rng.between(1, kinds)].iter().copied());
    }
    if mix.wide_doors {
        rules = rules.wide_doors(names.iter().copied());
    }
    Level::new(Maze::from_tiles(rows, columns, tiles).unwrap(), &rules).unwrap()
}
