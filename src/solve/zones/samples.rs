//! Seeded levels in which doors and one-way steps matter, small enough for exhaustive search.

use crate::testing::{Dice, Mix, furnish, random_level};
use crate::{Direction, Goal, Level, Maze, Rules, Tile};

/// So many levels for each mix of rules, then half as many dungeons. The variable
/// `KEYMAZE_TEST_SCALE` multiplies the numbers, for a longer run.
pub(crate) fn samples(seed: u64, each: usize) -> impl Iterator<Item = Level> {
    let (mut dice, scale) = (Dice::new(seed), scale());
    let mixes = Mix::all().flat_map(move |mix| std::iter::repeat_n(mix, each * scale));
    let mixes = mixes.map(Some).chain(std::iter::repeat_n(None, 256 * each * scale));
    mixes.map(move |mix| match mix {
        Some(mix) => scattered(&mut dice, mix),
        None => dungeon(&mut dice, false),
    })
}

/// Dungeons with one-way tiles in walls, which join rooms that doors keep apart.
pub(crate) fn ledged_dungeons(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut dice = Dice::new(seed);
    (0..count * scale()).map(move |_| dungeon(&mut dice, true))
}

fn scale() -> usize {
    std::env::var("KEYMAZE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn scattered(dice: &mut Dice, mix: Mix) -> Level {
    let kinds = dice.between(1, 3);
    // Walkers multiply the states, and so do breaks.
    let most = [[7, 9], [3, 5], [2, 5]][usize::from(mix.walkers) * (1 + usize::from(mix.breaks))];
    if dice.percent(40) || most[0] == 2 {
        let size = [dice.between(2, most[0]), dice.between(4, most[1])];
        return random_level(dice, size, kinds, mix);
    }
    let size = [dice.between(2, most[0]) | 1, dice.between(5, most[1]) | 1];
    let tiles = corridors(dice, size);
    furnish(dice, size, tiles, kinds, mix)
}

/// A tree of corridors with a few loops. Cells whose row and column are both even are floor.
fn corridors(dice: &mut Dice, [rows, columns]: [usize; 2]) -> Vec<Tile<'static>> {
    let mut tiles = vec![Tile::Wall; rows * columns];
    let loops = dice.pick(&[0, 0, 10, 30]);
    for (row, column) in
        (0..rows).step_by(2).flat_map(|r| (0..columns).step_by(2).map(move |c| (r, c)))
    {
        let (cell, goes_up) = (row * columns + column, column == 0 || dice.percent(50));
        let goes_both_ways = dice.percent(loops);
        tiles[cell] = Tile::Floor;
        if row > 0 && (goes_up || goes_both_ways) {
            tiles[cell - columns] = Tile::Floor;
        }
        if column > 0 && (row == 0 || !goes_up || goes_both_ways) {
            tiles[cell - 1] = Tile::Floor;
        }
    }
    tiles
}

/// About as many consumable keys as doors, the doors between the rooms, and perhaps a ledge or two.
fn dungeon(dice: &mut Dice, pierces_walls: bool) -> Level {
    let [rows, columns] = [dice.pick(&[5, 7]), dice.pick(&[7, 9])];
    let mut tiles = corridors(dice, [rows, columns]);
    let mut spots: Vec<usize> =
        (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Floor).collect();
    spots.sort_by_cached_key(|_| dice.below(1 << 30));
    let (mut rooms, mut gaps): (Vec<_>, Vec<_>) = spots.iter().partition(|&&cell| cell % 2 == 0);
    let kinds = &["a", "b", "c"][..dice.pick(&[1, 1, 2, 3])];
    tiles[rooms.pop().unwrap_or(0)] = Tile::Start;
    tiles[rooms.pop().unwrap_or(0)] = Tile::Exit;
    for _ in 0..dice.between(2, 7) {
        let kind = dice.pick(kinds);
        tiles[gaps.pop().unwrap_or(0)] = Tile::Door(kind);
        if dice.percent(85) {
            tiles[rooms.pop().unwrap_or(0)] = Tile::Key(kind);
        }
    }
    if pierces_walls {
        gaps = (1..tiles.len()).step_by(2).filter(|&cell| tiles[cell] == Tile::Wall).collect();
        gaps.sort_by_cached_key(|_| dice.below(1 << 30));
    }
    for gap in gaps.into_iter().take(usize::from(pierces_walls) + dice.pick(&[0, 0, 0, 1, 2])) {
        let along = 2 * (1 - gap / columns % 2);
        tiles[gap] = Tile::OneWay(Direction::ALL[along + dice.below(2)]);
    }
    let goal = dice.pick(&[Goal::Exit, Goal::Exit, Goal::Keys, Goal::KeysAndExit]);
    let rules = Rules::new().goal(goal).consumable(kinds[..dice.between(1, kinds.len())].to_vec());
    let rules = rules.hold(["a"].repeat(dice.below(3)));
    Level::new(Maze::from_tiles(rows, columns, tiles).unwrap(), &rules).unwrap()
}
