//! The steps that a physics gives, against a simulation of a box that shares no code with them.

use std::collections::BTreeSet;

use crate::game::Game;
use crate::task::{AT_REST, Play};
use crate::testing::{Rng, soak};
use crate::{Direction, Level, Position, Reader};

const CELL: f64 = 16.0;
const TICK: f64 = 1.0 / 600.0;
const HAIR: f64 = 1e-6;

/// In pixels and seconds, with y growing downward.
#[derive(Clone, Debug)]
struct World {
    rows: Vec<Vec<char>>,
    gravity: f64,
    run: f64,
    speed: f64,
    fall: f64,
    size: [f64; 2],
}

impl World {
    fn random(rng: &mut Rng) -> Self {
        let [height, width] = [rng.between(6, 16), rng.between(8, 16)];
        let mut rows = vec![vec!['.'; width]; height];
        for _ in 0..rng.between(3, height * width / 8) {
            let (row, column, tile) =
                (rng.below(height), rng.below(width), rng.pick(&['#', '#', '#', '-', '^']));
            rows[row][column..].iter_mut().take(rng.between(1, 3)).for_each(|it| *it = tile);
        }
        let (gravity, peak) = (rng.between(600, 1800) as f64, rng.between(20, 76) as f64);
        let (run, fall) = (rng.between(50, 170) as f64, rng.pick(&[120.0, 300.0, 9000.0]));
        let size = [rng.pick(&[6.0, 10.0, 14.0]), rng.pick(&[8.0, 14.0, 16.0, 24.0, 30.0])];
        Self { rows, gravity, run, speed: (2.0 * gravity * peak).sqrt(), fall, size }
    }

    fn level(&self, start: Position) -> Level {
        let Self { gravity, run, speed, fall, size: [width, height], .. } = self;
        let legend = format!(
            "gravity = true\njumps = [{{ speed = {speed} }}]\n\
             physics = {{ cell = {CELL}, gravity = {gravity}, run = {run}, fall = {fall}, width = {width}, height = {height} }}\n\
             [tiles]\n0 = 'floor'\n1 = 'wall'\n2 = 'platform'\n3 = 'deadly'"
        );
        let cells = self.rows.iter().flatten().map(|&tile| ".#-^".find(tile).unwrap() as u8);
        let reader =
            Reader::new().legend(legend.parse().unwrap()).rules(crate::Rules::new().start(start));
        reader.read_integers(self.rows.len(), self.rows[0].len(), cells).unwrap()
    }

    fn tile(&self, row: i32, column: i32) -> char {
        match self.rows.get(row as usize) {
            None if row > 0 => '^',
            tiles => tiles.and_then(|it| it.get(column as usize)).copied().unwrap_or('#'),
        }
    }

    fn columns(&self, x: f64) -> [i32; 2] {
        [-1.0, 1.0].map(|side| ((x + side * (self.size[0] / 2.0 - HAIR)) / CELL).floor() as i32)
    }

    /// Whether the box, by the middle of its feet, overlaps such a tile.
    fn touches(&self, x: f64, y: f64, tile: char) -> bool {
        let [top, bottom] =
            [y - self.size[1] + HAIR, y - HAIR].map(|it| (it / CELL).floor() as i32);
        (top..=bottom)
            .any(|row| self.columns(x).iter().any(|&column| self.tile(row, column) == tile))
    }

    fn stands_in(&self, [row, column]: Position) -> bool {
        let (x, y) = ((column as f64 + 0.5) * CELL, (row + 1) as f64 * CELL);
        "#-".contains(self.tile(row as i32 + 1, column as i32))
            && !self.touches(x, y, '#')
            && !self.touches(x, y, '^')
    }

    /// Takes off, cuts the jump at some height, and steers by the time and the height. Gives the
    /// cells on whose ground it lands alive.
    fn fly(
        &self,
        [mut x, floor]: [f64; 2],
        cut: f64,
        mut steer: impl FnMut(f64, f64, f64) -> f64,
    ) -> Vec<Position> {
        let (mut y, mut fall) = (floor, if cut > 0.0 { -self.speed } else { 0.0 });
        for tick in 0..3000 {
            let wanted = x
                + (steer(f64::from(tick) * TICK, x, floor - y) - x)
                    .clamp(-self.run * TICK, self.run * TICK);
            x = if self.touches(wanted, y, '#') { x } else { wanted };
            let faster = (fall + self.gravity * TICK).min(self.fall);
            let (next, row) = (
                (y + (fall + faster) / 2.0 * TICK).max(floor - cut),
                ((y - HAIR) / CELL).floor() as i32,
            );
            let ground = f64::from(row + 1) * CELL;
            let under =
                self.columns(x).into_iter().filter(|&it| "#-".contains(self.tile(row + 1, it)));
            if next > ground && under.clone().count() > 0 {
                // One who has not jumped walks on until the ground ends.
                if tick > 0 && y < ground || cut > 0.0 || tick > 300 {
                    return under.map(|column| [row as usize, column as usize]).collect();
                }
                continue;
            }
            let is_stopped = fall < 0.0 && (self.touches(x, next, '#') || next <= floor - cut);
            y = if self.touches(x, next, '#') {
                ((y - self.size[1] + HAIR) / CELL).floor() * CELL + self.size[1]
            } else {
                next
            };
            fall = if is_stopped { 0.0 } else { faster };
            if self.touches(x, y, '^') {
                break;
            }
        }
        Vec::new()
    }

    /// Whether some height of jump, and some wait before running, leads from one cell to another.
    fn can_really_go(&self, from: Position, to: Position) -> bool {
        let [start, end] = [from, to].map(|at| (at[1] as f64 + 0.5) * CELL);
        let edge = start + (end - start).clamp(-1.0, 1.0) * ((CELL - self.size[0]) / 2.0 - HAIR);
        let peak = self.speed * self.speed / (2.0 * self.gravity);
        (0..=peak as usize).any(|cut| {
            (0..=cut / CELL as usize).any(|rows| {
                let mut has_waited = false;
                let steer = |_, _, height: f64| {
                    has_waited |= height >= rows as f64 * CELL - 1.0;
                    if has_waited { end } else { edge }
                };
                self.fly([edge, (from[0] + 1) as f64 * CELL], cut as f64, steer).contains(&to)
            })
        })
    }
}

/// The cells in which flights from the start end. With tricks, also those of the flights after them,
/// as the steps stand on each ledge that a real flight only passes over.
fn ends(level: &Level, with_tricks: bool) -> BTreeSet<Position> {
    let game = Game::unlimited(level);
    let start = if with_tricks { game.start.clone() } else { game.without_tricks(&game.start) };
    let (mut pending, mut seen, mut ends) =
        (vec![start], rustc_hash::FxHashSet::default(), BTreeSet::new());
    while let Some(state) = pending.pop() {
        for way in Direction::ALL {
            let mut play = Play::from(state.clone());
            if game.step(&mut play, 0, way).is_ok()
                && play.events.len() == 1
                && seen.insert(play.state.clone())
            {
                let is_at_rest = game.pose(&play.state) == AT_REST;
                ends.extend(
                    is_at_rest.then(|| level.maze.position(game.counters.walker(&play.state, 0))),
                );
                pending.extend((with_tricks || !is_at_rest).then_some(play.state));
            }
        }
    }
    ends
}

fn worlds(seed: u64, count: usize) -> impl Iterator<Item = (World, Position)> {
    let mut rng = Rng::new(seed);
    (0..count * soak()).filter_map(move |_| {
        let world = World::random(&mut rng);
        let mut cells =
            (0..40).map(|_| [rng.below(world.rows.len()), rng.below(world.rows[0].len())]);
        cells.find(|&at| world.stands_in(at)).map(|start| (world, start))
    })
}

#[test]
fn each_plain_flight_can_really_be_made() {
    let mut longest = [0; 2];
    for (world, start) in worlds(1, 150) {
        for end in ends(&world.level(start), false) {
            assert!(
                end == start || world.can_really_go(start, end),
                "{start:?} to {end:?} in {world:?}"
            );
            longest = [
                longest[0].max(start[0].saturating_sub(end[0])),
                longest[1].max(start[1].abs_diff(end[1])),
            ];
        }
    }
    assert!(longest[0] >= 3 && longest[1] >= 6, "{longest:?}");
}

#[test]
fn each_real_flight_is_plain_or_a_trick() {
    let (mut rng, mut tricks) = (Rng::new(2), 0);
    for (world, start) in worlds(3, 80) {
        let level = world.level(start);
        let (plain, all) = (ends(&level, false), ends(&level, true));
        for _ in 0..150 {
            let x = (start[1] as f64 + 0.5) * CELL
                + rng.pick(&[-0.99, -0.3, 0.3, 0.99]) * (CELL + world.size[0]) / 2.0;
            let (y, cut) =
                ((start[0] + 1) as f64 * CELL, rng.pick(&[0.0, 10.0, 30.0, 999.0, 999.0]));
            let ways = [(); 4].map(|()| rng.pick(&[-99.0, -99.0, 0.0, 99.0, 99.0]));
            let period = rng.pick(&[0.1, 0.2, 0.4, 9.0]);
            let steer = |time: f64, x: f64, _| x + ways[((time / period) as usize).min(3)];
            let is_free = !world.touches(x, y, '#') && !world.touches(x, y, '^');
            for end in world
                .fly([x, y], cut, steer)
                .into_iter()
                .filter(|&end| is_free && end != start && world.stands_in(end))
            {
                assert!(all.contains(&end), "{start:?} to {end:?} in {world:?}");
                tricks += usize::from(!plain.contains(&end));
            }
        }
    }
    assert!(tricks > 100, "{tricks}");
}
