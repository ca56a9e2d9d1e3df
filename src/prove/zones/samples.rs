//! Seeded levels in which doors and one-way steps matter, small enough for exhaustive search.

use crate::testing::{Mix, Rng, furnish, random_level, soak};
use crate::{Direction, Goal, Level, Maze, Rules, Tile};

/// So many levels for each mix of rules, then half as many dungeons.
pub(crate) fn samples(seed: u64, each: usize) -> impl Iterator<Item = Level> {
    let (mut rng, scale) = (Rng::new(seed), soak());
    let mixes = Mix::all().flat_map(move |mix| std::iter::repeat_n(mix, each * scale));
    let mixes = mixes.map(Some).chain(std::iter::repeat_n(None, 256 * each * scale));
    mixes.map(move |mix| match mix {
        Some(mix) => scattered(&mut rng, mix),
        None => dungeon(&mut rng, false, [2, 7]),
    })
}

/// Dungeons with one-way tiles in walls, which join rooms that doors keep apart.
pub(crate) fn ledged_dungeons(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(seed);
    (0..count * soak()).map(move |_| dungeon(&mut rng, true, [2, 7]))
}

/// Dungeons with enough doors for the search to study which of them pay.
pub(crate) fn crowded_dungeons(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(seed);
    (0..count * soak()).map(move |_| dungeon(&mut rng, false, [7, 9]))
}

fn scattered(rng: &mut Rng, mix: Mix) -> Level {
    let kinds = rng.between(1, 3);
    // Walkers multiply the states, and so do breaks.
    let most = [[7, 9], [3, 5], [2, 5]][usize::from(mix.walkers) * (1 + usize::from(mix.breaks))];
    if rng.percent(40) || most[0] == 2 {
        let size = [rng.between(2, most[0]), rng.between(4, most[1])];
        return random_level(rng, size, kinds, mix);
    }
    let size = [rng.between(2, most[0]) | 1, rng.between(5, most[1]) | 1];
    let tiles = corridors(rng, size);
    furnish(rng, size, tiles, kinds, mix)
}

/// A tree of corridors with a few loops. Cells whose row and column are both even are floor.
fn corridors(rng: &mut Rng, [rows, columns]: [usize; 2]) -> Vec<Tile<'static>> {
    let mut tiles = vec![Tile::Wall; rows * columns];
    let loops = rng.pick(&[0, 0, 10, 30]);
    for (row, column) in
        (0..rows).step_by(2).flat_map(|r| (0..columns).step_by(2).map(move |c| (r, c)))
    {
        let (cell, goes_up) = (row * columns + column, column == 0 || rng.percent(50));
        let goes_both_ways = rng.percent(loops);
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
fn dungeon(rng: &mut Rng, pierces_walls: bool, doors: [usize; 2]) -> Level {
    let [rows, columns] = [rng.pick(&[5, 7]), rng.pick(&[7, 9])];
    let mut tiles = corridors(rng, [rows, columns]);
    let mut spots: Vec<usize> =
        (0..tiles.len()).filter(|&cell| tiles[cell] == Tile::Floor).collect();
    spots.sort_by_cached_key(|_| rng.below(1 << 30));
    let (mut rooms, mut gaps): (Vec<_>, Vec<_>) = spots.iter().partition(|&&cell| cell % 2 == 0);
    let kinds = &["a", "b", "c"][..rng.pick(&[1, 1, 2, 3])];
    tiles[rooms.pop().unwrap_or(0)] = Tile::Start;
    tiles[rooms.pop().unwrap_or(0)] = Tile::Exit;
    for _ in 0..rng.between(doors[0], doors[1]) {
        let kind = rng.pick(kinds);
        tiles[gaps.pop().unwrap_or(0)] = Tile::Door(kind);
        if rng.percent(85) {
            tiles[rooms.pop().unwrap_or(0)] = Tile::Key(kind);
        }
    }
    if pierces_walls {
        gaps = (1..tiles.len()).step_by(2).filter(|&cell| tiles[cell] == Tile::Wall).collect();
        gaps.sort_by_cached_key(|_| rng.below(1 << 30));
    }
    for gap in gaps.into_iter().take(usize::from(pierces_walls) + rng.pick(&[0, 0, 0, 1, 2])) {
        let along = 2 * (1 - gap / columns % 2);
        tiles[gap] = Tile::OneWay(Direction::ALL[along + rng.below(2)]);
    }
    let goal = rng.pick(&[Goal::Exit, Goal::Exit, Goal::Keys, Goal::KeysAndExit]);
    let rules = Rules::new().goal(goal).consumable(kinds[..rng.between(1, kinds.len())].to_vec());
    let rules = rules.hold(["a"].repeat(rng.below(3)));
    Level::new(Maze::from_tiles(rows, columns, tiles).unwrap(), &rules).unwrap()
}
