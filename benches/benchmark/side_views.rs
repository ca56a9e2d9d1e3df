//! Side views with three abilities and ten keys, against a search of every state.

use keymaze::{Limits, Reader, Report, Verdict};

use crate::Options;
use crate::shapes::numbers_below;
use crate::timing::{duration, geometric_mean, heading, median, ratio, row, time};

/// Up, across, the key that it needs, and whether it is a trick.
const JUMPS: [(usize, usize, Option<u8>, bool); 6] = [
    (3, 2, None, false),
    (1, 4, None, false),
    (3, 4, None, true),
    (4, 3, Some(b'k'), false),
    (1, 6, Some(b'l'), false),
    (6, 3, Some(b'm'), false),
];
const ROOM: [usize; 2] = [12, 20];

fn legend() -> String {
    let jumps = JUMPS.map(|(up, across, needs, trick)| {
        let needs = needs.map_or(String::new(), |key| format!(", needs = '{}'", key as char));
        format!("{{ up = {up}, across = {across}, trick = {trick}{needs} }}")
    });
    let tiles = "'=' = 'ladder'\n'-' = 'platform'\n'^' = 'deadly'";
    format!("inherit = true\ngravity = true\njumps = [{}]\n[tiles]\n{tiles}", jumps.join(", "))
}

/// A tree of rooms with ledges, joined by doorways and ladders. On the way to the exit are ten doors,
/// two high sills and a bed of spikes. What passes each lies in some room since the third before it.
/// With `has_drop`, the ladders down are missing from the second half of that way.
fn level([rows, columns]: [usize; 2], seed: u64, has_drop: bool) -> String {
    let mut below = numbers_below(seed);
    let ([high, wide], mut grid) =
        ([rows / ROOM[0], columns / ROOM[1]], vec![vec![b'#'; columns]; rows]);
    // The row that a walker stands in, and the first column.
    let corner = |room: usize| [room / wide * ROOM[0] + ROOM[0] - 2, room % wide * ROOM[1]];
    for [floor, left] in (0..high * wide).map(corner) {
        grid[floor + 2 - ROOM[0]..=floor]
            .iter_mut()
            .for_each(|it| it[left..left + ROOM[1] - 1].fill(b'.'));
        for height in [2, 5, 5, 8] {
            let (first, tile) = (left + 6 + below(5), b"#-"[below(2)]);
            grid[floor - height][first..first + 2 + below(2)].fill(tile);
        }
    }
    let (mut parents, mut path, mut way) = (vec![None; high * wide], vec![0], Vec::new());
    parents[0] = Some(0);
    while let Some(&room) = path.last() {
        let [y, x] = [room / wide, room % wide];
        let around = [[y, x + 1], [y, x.wrapping_sub(1)], [y + 1, x], [y.wrapping_sub(1), x]];
        let around = around
            .into_iter()
            .filter(|it| it[0] < high && it[1] < wide)
            .map(|it| it[0] * wide + it[1]);
        let free = Vec::from_iter(around.filter(|&next| parents[next].is_none()));
        if free.is_empty() {
            way = if path.len() > way.len() { path.clone() } else { way };
            path.pop();
        } else {
            path.push(free[below(free.len())]);
            parents[path[path.len() - 1]] = Some(room);
        }
    }
    let doorways = Vec::from_iter((1..way.len()).filter(|&at| way[at].abs_diff(way[at - 1]) == 1));
    let barriers =
        Vec::from_iter((1..=13).map(|number| way[doorways[number * doorways.len() / 14]]));
    let drops = Vec::from_iter(
        way[way.len() / 2..].windows(2).filter(|it| has_drop && it[1] == it[0] + wide),
    );
    for (room, parent) in parents.iter().flatten().copied().enumerate().skip(1) {
        let [floor, left] = corner(room.max(parent));
        if room.abs_diff(parent) > 1 {
            let tile = if drops.iter().any(|it| it[1] == room) { b'.' } else { b'=' };
            grid[floor + 1 - ROOM[0]..=floor].iter_mut().for_each(|it| it[left + 14] = tile);
            continue;
        }
        let key = barriers.iter().position(|&it| it == room).map(|at| b"abkcdelfghmij"[at]);
        let (sill, tile) = match key {
            Some(b'k') => (4, b'.'),
            Some(b'm') => (6, b'.'),
            Some(key @ b'a'..=b'j') => (0, key.to_ascii_uppercase()),
            _ => (0, b'.'),
        };
        grid[floor - sill - 2..=floor - sill].iter_mut().for_each(|it| it[left - 1] = tile);
        if key == Some(b'l') {
            grid[floor][left - 3..left + 2].fill(b'^');
        }
    }
    let passed = |room: usize| {
        let back = std::iter::successors(Some(room), |&room| parents[room].filter(|_| room > 0));
        back.filter(|room| barriers.contains(room)).count()
    };
    let stages = Vec::from_iter((0..parents.len()).map(passed));
    for (number, key) in b"abkcdelfghmij".iter().enumerate() {
        let rooms = (0..stages.len()).filter(|&it| stages[it] <= number && stages[it] + 3 > number);
        let rooms = Vec::from_iter(rooms);
        let [floor, left] = corner(rooms[below(rooms.len())]);
        grid[floor - number / 9][left + 4 + number % 9] = *key;
    }
    let [[top, _], [floor, left]] = [0, way[way.len() - 1]].map(corner);
    (grid[top][3], grid[floor][left + 15]) = (b'0', b'1');
    String::from_iter(grid.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&it| it as char))
}

/// Keys, cell, and 8 × up + across or else one of these.
type State = (u16, u32, u8);
const FALLING: u8 = 62;
const MAY_DRIFT: u8 = 63;

/// By keys and cell, a bit for each pose.
struct Table(Vec<Vec<u64>>, usize);

impl Table {
    fn at(&self, keys: u16, cell: usize) -> u64 {
        self.0[keys as usize].get(cell).copied().unwrap_or(0)
    }

    fn insert(&mut self, (keys, cell, pose): State) -> bool {
        let cells = &mut self.0[keys as usize];
        if cells.is_empty() {
            *cells = vec![0; self.1];
        }
        let before = cells[cell as usize];
        cells[cell as usize] |= 1 << pose;
        cells[cell as usize] != before
    }
}

/// Every state, then a backward pass: the steps of a shortest win and loss, and the states.
fn exhaustive(text: &str) -> ([Option<u64>; 2], usize) {
    let stride = text.find('\n').expect("a row") + 1;
    let grid =
        [&vec![b'#'; stride][..], text.replace('\n', "#").as_bytes(), &vec![b'#'; stride]].concat();
    let start: State = (0, grid.iter().position(|&it| it == b'0').expect("a start") as u32, 0);
    // By abilities and tricks: the poses that some jump covers.
    let covered: [u64; 16] = std::array::from_fn(|set| {
        let jumps = JUMPS.iter().filter(|it| {
            it.2.is_none_or(|key| set >> (key - b'k') & 1 == 1) && (!it.3 || set >= 8)
        });
        jumps.fold(0, |all, it| (0..=it.0).fold(all, |all, up| all | ((2 << it.1) - 1) << (8 * up)))
    });
    let is_shut = |keys: u16, tile: u8| {
        tile == b'#' || (tile.is_ascii_uppercase() && keys >> (tile - b'A') & 1 == 0)
    };
    let offsets = [stride.wrapping_neg(), stride, usize::MAX, 1];
    let step = |(keys, cell, pose): State, way: usize, tricks: usize| {
        let (here, to) = (grid[cell as usize], (cell as usize).wrapping_add(offsets[way]));
        let next = match (way, pose) {
            _ if here == b'1' || is_shut(keys, grid[to]) || (way, grid[to]) == (1, b'-') => {
                return None;
            }
            (1, _) => MAY_DRIFT,
            (2.., MAY_DRIFT) => FALLING,
            (_, FALLING..) => return None,
            _ => pose + if way == 0 { 8 } else { 1 },
        };
        let is_free = next >= FALLING || (pose == 0 && (way > 0 || here == b'='));
        if !is_free && covered[usize::from(keys >> 10) + 8 * tricks] >> next & 1 == 0 {
            return None;
        } else if grid[to] == b'^' {
            return Some(start);
        }
        let keys = if grid[to].is_ascii_lowercase() { keys | 1 << (grid[to] - b'a') } else { keys };
        let stands = grid[to] == b'='
            || b"=-".contains(&grid[to + stride])
            || is_shut(keys, grid[to + stride]);
        Some((keys, to as u32, if stands { 0 } else { next }))
    };
    let table = || Table(vec![Vec::new(); 1 << 13], grid.len());
    let is_won = |state: &State| grid[state.1 as usize] == b'1';
    // The states in order, where each number of steps ends among them, and their table.
    let forward = |tricks: usize| {
        let (mut states, mut ends, mut seen) = (vec![start], vec![0], table());
        seen.insert(start);
        while ends[ends.len() - 1] < states.len() {
            let level = ends[ends.len() - 1]..states.len();
            ends.push(level.end);
            if tricks == 0 && states[level.clone()].iter().any(is_won) {
                break;
            }
            for (at, way) in level.flat_map(|at| (0..4).map(move |way| (at, way))) {
                states.extend(step(states[at], way, tricks).filter(|&next| seen.insert(next)));
            }
        }
        (states, ends, seen)
    };
    let steps = |ends: &[usize], at: usize| ends.partition_point(|&end| end <= at) as u64 - 1;
    let (states, ends, _) = forward(0);
    let win = states.iter().position(is_won).map(|at| steps(&ends, at));
    let ((states, ends, seen), mut winnable) = (forward(1), table());
    let wins_at_once = |&state: &State| {
        is_won(&state)
            || (0..4).any(|way| {
                step(state, way, 0) == Some(start)
                    && grid[(state.1 as usize).wrapping_add(offsets[way])] == b'^'
            })
    };
    let is_near = |state: &&State| {
        is_won(state) || offsets.iter().any(|it| grid[(state.1 as usize).wrapping_add(*it)] == b'^')
    };
    let mut pending = Vec::from_iter(states.iter().filter(is_near).copied().filter(wins_at_once));
    pending.retain(|&state| winnable.insert(state));
    while let Some(state @ (keys, cell, _)) = pending.pop() {
        let tile = grid[cell as usize];
        let without = tile.is_ascii_lowercase().then(|| keys & !(1 << (tile - b'a')));
        for (keys, way) in
            [keys].into_iter().chain(without).flat_map(|keys| (0..4).map(move |way| (keys, way)))
        {
            let from = (cell as usize).wrapping_sub(offsets[way]);
            let mut poses = seen.at(keys, from) & !winnable.at(keys, from);
            while poses != 0 {
                let before = (keys, from as u32, poses.trailing_zeros() as u8);
                poses &= poses - 1;
                if step(before, way, 0) == Some(state) && winnable.insert(before) {
                    pending.push(before);
                }
            }
        }
    }
    let lost = states.iter().position(|it| winnable.at(it.0, it.1 as usize) >> it.2 & 1 == 0);
    ([win, lost.map(|at| steps(&ends, at))], states.len())
}

fn check(text: &str) -> Report {
    let reading = Reader::new().legend(legend().parse().expect("a legend")).read(text.as_bytes());
    keymaze::check(reading.expect("a level").level(), &Limits::new().max_memory(1 << 30))
}

pub fn run(options: &Options) {
    let columns =
        ["Level", "Verdict", "Whole report", "Slowest", "States", "Exhaustive", "Speed-up"];
    heading("Side views with three abilities and ten keys in 1 GiB, reading included", &columns);
    for (size, seeds) in [([60, 300], 5), ([600, 1680], 1)] {
        for (has_drop, verdict) in [(false, Verdict::Ok), (true, Verdict::SoftLock)] {
            let name =
                format!("{}×{}{}", size[1], size[0], if has_drop { ", with drops" } else { "" });
            if !options.wants(&name) {
                continue;
            }
            let (mut times, mut baselines, mut limit) = (Vec::new(), Vec::new(), None);
            for text in (1..=seeds).map(|seed| level(size, seed, has_drop)) {
                let (seconds, report) = time(|| check(&text));
                assert_eq!(report.verdict, verdict);
                let again = (1..seeds).map(|_| time(|| check(&text)).0);
                times.push(median(again.chain([seconds]).collect()));
                limit = limit.or(report.limit);
                // The states of the large ones do not fit.
                if seeds > 1 {
                    let (seconds, (expected, states)) = time(|| exhaustive(&text));
                    assert_eq!(
                        [report.route, report.soft_lock].map(|it| it.map(|route| route.steps())),
                        expected
                    );
                    baselines.push([states as f64, seconds]);
                }
            }
            let (seconds, slowest) =
                (geometric_mean(times.clone()), times.into_iter().fold(0.0, f64::max));
            let verdict =
                limit.map_or(verdict.to_string(), |limit| format!("{verdict} (`{limit}`)"));
            let mut cells = vec![name, verdict, duration(seconds), duration(slowest)];
            if !baselines.is_empty() {
                let [states, baseline] =
                    [0, 1].map(|at| geometric_mean(baselines.iter().map(|it| it[at])));
                cells.extend([
                    format!("{:.1} M", states / 1e6),
                    duration(baseline),
                    ratio(baseline / seconds),
                ]);
            }
            cells.resize(columns.len(), String::new());
            row(&cells);
        }
    }
}
