//! Seeded levels that are full of one sort of thing, as the shortcuts for that sort need.

use super::{Rng, soak};
use crate::{Level, Reader};

const TILES: &str = "inherit = true
[tiles]
x = 'crate'
p = { plate = 'goal', by = 'crate' }
P = ['crate', { plate = 'goal', by = 'crate' }]
q = { plate = 'goal' }
G = { gate = 'all goal' }
H = { gate = 'goal >= 2', side = 'right' }
e = { wall = true, side = 'down' }
n = { key = 'a', crates = false }
o = 'pit'
t = { teleport = 't' }
T = { landing = 't' }
u = 'crumble'
S = ['solid', { key = 'a' }]
'*' = 'ice'
'>' = { conveyor = 'right' }
'<' = { conveyor = 'left' }
'^' = { conveyor = 'up' }
v = { conveyor = 'down' }
s = ['solid', { toggle = 'lever' }]
L = { gate = 'lever' }
M = { gate = 'not lever' }
E = { door = 'c', exit = true }
K = [{ door = 'c' }, { key = 'b' }]
[keys.c]
consumable = true";

/// The things fall on a floor of these tiles.
fn level(rng: &mut Rng, size: [usize; 2], floor: &[u8], things: &str, goal: &str) -> Level {
    let mut cells = Vec::from_iter((0..size[0] * size[1]).map(|_| rng.pick(floor)));
    let mut free = Vec::from_iter(0..cells.len());
    things.bytes().for_each(|thing| cells[free.swap_remove(rng.below(free.len()))] = thing);
    let rows = Vec::from_iter(cells.chunks(size[1])).join(&b'\n');
    let reader = Reader::new().legend(format!("{goal}\n{TILES}").parse().unwrap());
    reader.read(&rows).unwrap().into_level()
}

/// Nothing but walls, crates, as many plates, and perhaps a gate to an exit. Corridors make some as large as several words.
pub(crate) fn sokoban(count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(21);
    (0..count * soak()).map(move |_| {
        let [right, down] = rng.pick(&[[0, 0], [0, 0], [0, 0], [9, 3], [10, 9], [20, 18]]);
        let mut rows = vec![vec![b'#'; 6 + right]; 5 + down];
        for (row, tiles) in rows.iter_mut().enumerate() {
            let floor = if row == 0 {
                tiles.len()
            } else if row < 5 {
                6
            } else {
                1
            };
            tiles[..floor].fill(b'.');
        }
        let mut free = Vec::from_iter((0..12).map(|cell| [1 + cell / 4, 1 + cell % 4]));
        for &thing in rng.pick(&[&b"0xp###"[..], b"0xpP##", b"0xxpp##", b"0xxppe#", b"0xpee"]) {
            let [row, column] = free.swap_remove(rng.below(free.len()));
            rows[row][column] = thing;
        }
        rows[rng.pick(&[0, 4])][2..5].fill(rng.pick(b".#"));
        let mut goal = "goal = 'none'\nwin = 'all goal'";
        if rng.percent(40) {
            let beyond = rng.pick(&[b"G1.", b"G.1", b"G.1", b"GA1"]);
            rows.extend(beyond.iter().map(|&tile| [vec![tile], vec![b'#'; 5 + right]].concat()));
            rows.iter_mut()
                .flatten()
                .filter(|it| **it == b'p')
                .for_each(|it| *it = rng.pick(b"pq"));
            goal = "";
        }
        let legend = format!("{goal}\n{TILES}").parse().unwrap();
        Reader::new().legend(legend).read(&rows.join(&b'\n')).unwrap().into_level()
    })
}

/// Plates that `win` or a gate asks for, among things that could spoil a bound on the pushes.
pub(crate) fn crates_and_plates(count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(22);
    (0..count * soak()).map(move |_| {
        let (goal, ends) = rng.pick(&[
            ("goal = 'none'\nwin = 'all goal'", "0"),
            ("goal = 'none'\nwin = 'goal >= 2'", "0p"),
            ("goal = 'none'\nwin = 'all goal'", "@@######"),
            ("win = 'all goal'", "01"),
            ("", "01GG###"),
            ("", "01GGGH##"),
        ]);
        let crates = rng.pick(&["xp", "xq", "xxp", "xxpp", "xxpq", "xPp", "xqq"]);
        let things =
            [ends, crates, rng.pick(&["", "", "e", "n", "o", "tT", "**", "u", "v"])].concat();
        level(&mut rng, [4, 5], b".........#", &things, goal)
    })
}

pub(crate) fn crumbling(count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(23);
    (0..count * soak()).map(move |_| {
        let things = ["01aAA", rng.pick(&["", "", "S", "tT", "*", "bB", "x"])].concat();
        let goal = rng.pick(&["", "goal = 'keys-and-exit'", "goal = 'keys'"]);
        level(&mut rng, [3, 5], b"uuuuu.#", &things, goal)
    })
}

pub(crate) fn sliding(count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(24);
    (0..count * soak()).map(move |_| {
        let floor = rng.pick(&[&b"*******.#"[..], b"***<>^v..#", b">>>vv<^*..e"]);
        let things = ["01aA", rng.pick(&["", "tT", "qG", "u"])].concat();
        level(&mut rng, [6, 7], floor, &things, "")
    })
}

/// A lever, and keys that are spent, on the winning step too.
pub(crate) fn levers_and_locks(count: usize) -> impl Iterator<Item = Level> {
    let mut rng = Rng::new(25);
    (0..count * soak()).map(move |_| {
        let (goal, end) =
            rng.pick(&[("", "E"), ("", "1"), ("win = 'lever'", "E"), ("goal = 'keys'", "K")]);
        let things = ["0sC", end, rng.pick(&["L", "M"]), rng.pick(&["c", "cc", "ccC"])].concat();
        level(&mut rng, [3, 6], b"....#", &things, goal)
    })
}
