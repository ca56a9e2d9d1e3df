//! Sokoban in the fewest moves, against breadth-first search with dead squares.

use std::time::{Duration, Instant};

use keymaze::{Legend, Limits, Reader};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;
use rustc_hash::FxHashSet;

use crate::Options;
use crate::timing::{Contender, duration, heading, race, ratio, row};

const TIMEOUT: Duration = Duration::from_secs(2);
/// Of a pack, only so many levels are timed.
const MOST_LEVELS: usize = 200;

pub fn run(options: &Options) {
    heading(
        "Sokoban in the fewest moves, in 2 s a level",
        &[
            "Pack",
            "Levels",
            "Solved by keymaze",
            "By the plain search",
            "keymaze",
            "Plain search",
            "Speed-up",
        ],
    );
    let read = |file: &String| (file.clone(), levels(&std::fs::read_to_string(file).expect(file)));
    let mut packs = Vec::from_iter(options.packs.iter().map(read));
    if packs.is_empty() {
        packs.push(("generated".to_owned(), (0..100).map(generate).collect()));
    }
    let (reader, limits) =
        (Reader::new().legend(Legend::sokoban()), Limits::new().timeout(TIMEOUT));
    let ours = |text: &str| {
        let reading = reader.read(text.as_bytes()).expect("a level");
        keymaze::solve(reading.level(), &limits).solved().map(|route| route.steps())
    };
    for (name, levels) in packs {
        let (mut solved, mut quick) = ([0, 0], Vec::new());
        for text in &levels {
            let begun = Instant::now();
            let answers = [ours(text), plain_search(text)];
            (0..2).for_each(|who| solved[who] += usize::from(answers[who].is_some()));
            if let [Some(one), Some(other)] = answers {
                assert_eq!(one, other, "{text}");
                // Those are sure to end in time again.
                if begun.elapsed() < TIMEOUT / 4 {
                    quick.push((text, Some(one)));
                }
            }
        }
        let contenders: [Contender<_>; 2] = [
            ("keymaze", &|at| ours(quick[at].0)),
            ("the plain search", &|at| plain_search(quick[at].0)),
        ];
        let times = race(&Vec::from_iter(quick.iter().map(|level| level.1)), &contenders);
        let counts = [levels.len(), solved[0], solved[1]].map(|count| count.to_string());
        row(&[
            &[name][..],
            &counts,
            &[duration(times[0]), duration(times[1]), ratio(times[1] / times[0])],
        ]
        .concat());
    }
}

fn levels(pack: &str) -> Vec<String> {
    let lines = Vec::from_iter(pack.lines());
    let blocks =
        lines.split(|line| !line.trim_start().starts_with('#')).filter(|it| !it.is_empty());
    blocks.map(|rows| rows.join("\n")).take(MOST_LEVELS).collect()
}

/// Four crates in a 10×10 cave, pulled off their goals at random, so that it can be won.
fn generate(seed: u64) -> String {
    let mut rng = Pcg64::new(seed.into(), 3);
    let mut below = |bound: usize| rng.next_u64() as usize % bound;
    let (mut tiles, mut floor, offsets) = ([b'#'; 100], vec![44], [-10, 10, -1, 1]);
    while floor.len() < 34 {
        let next = usize::wrapping_add_signed(floor[below(floor.len())], offsets[below(4)]);
        if (1..9).contains(&(next / 10)) && (1..9).contains(&(next % 10)) && !floor.contains(&next)
        {
            floor.push(next);
        }
    }
    floor.iter().for_each(|&cell| tiles[cell] = b' ');
    let [mut walker, mut crates @ ..] = [(); 5].map(|()| floor.swap_remove(below(floor.len())));
    crates.iter().for_each(|&goal| tiles[goal] = b'.');
    for _ in 0..1000 {
        let offset = offsets[below(4)];
        let (to, behind) =
            (walker.wrapping_add_signed(offset), walker.wrapping_add_signed(-offset));
        if tiles[to] != b'#' && !crates.contains(&to) {
            crates
                .iter_mut()
                .filter(|it| **it == behind && below(3) == 0)
                .for_each(|it| *it = walker);
            walker = to;
        }
    }
    crates.iter().for_each(|&cell| tiles[cell] = if tiles[cell] == b'.' { b'*' } else { b'$' });
    tiles[walker] = if tiles[walker] == b'.' { b'+' } else { b'@' };
    tiles.chunks(10).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

/// `None` if it has no answer in time. A state is a bit for each live cell, and the walker's cell.
fn plain_search(text: &str) -> Option<u64> {
    let stride = text.lines().map(str::len).max()? + 1;
    let padded =
        |row: &str| row.bytes().chain(std::iter::repeat(b'#')).take(stride).collect::<Vec<_>>();
    let tiles = Vec::from_iter([""].into_iter().chain(text.lines()).chain([""]).flat_map(padded));
    let offsets = [-(stride as isize), stride as isize, -1, 1];
    let find = |symbols: &'static [u8]| (0..tiles.len()).filter(|&at| symbols.contains(&tiles[at]));
    // A cell is live if a crate can be pulled there from a goal.
    let mut live = Vec::from_iter(find(b".*+"));
    let (goals, mut next) = (live.len(), 0);
    while let Some(&cell) = live.get(next) {
        next += 1;
        for offset in offsets {
            let to = cell.wrapping_add_signed(offset);
            if tiles[to] != b'#'
                && tiles[to.wrapping_add_signed(offset)] != b'#'
                && !live.contains(&to)
            {
                live.push(to);
            }
        }
    }
    let start = (find(b"@+").next()?, Vec::from_iter(find(b"$*")));
    match live.len() + (tiles.len().ilog2() + 1) as usize {
        ..=64 => breadth_first::<1>(&tiles, offsets, &live, goals, start),
        65..=128 => breadth_first::<2>(&tiles, offsets, &live, goals, start),
        _ => breadth_first::<8>(&tiles, offsets, &live, goals, start),
    }
}

/// The walker's cell is in the top bits of the last word.
fn breadth_first<const WORDS: usize>(
    tiles: &[u8],
    offsets: [isize; 4],
    live: &[usize],
    goals: usize,
    (walker, crates): (usize, Vec<usize>),
) -> Option<u64> {
    let (mut masks, shift) = (vec![[0u64; WORDS]; tiles.len()], 63 - tiles.len().ilog2());
    (0..live.len()).for_each(|bit| masks[live[bit]][bit / 64] = 1 << (bit % 64));
    let flip =
        |state: [u64; WORDS], cell: &usize| std::array::from_fn(|at| state[at] ^ masks[*cell][at]);
    let has =
        |state: &[u64; WORDS], cell: usize| (0..WORDS).any(|at| state[at] & masks[cell][at] != 0);
    let with_walker = |mut state: [u64; WORDS], cell: usize| {
        state[WORDS - 1] |= (cell as u64) << shift;
        state
    };
    let (won, first) =
        (live[..goals].iter().fold([0; WORDS], flip), crates.iter().fold([0; WORDS], flip));
    let (mut front, mut next, begun) =
        (vec![with_walker(first, walker)], Vec::new(), Instant::now());
    let (mut seen, mut steps) = (FxHashSet::from_iter(front.clone()), 0);
    if first == won {
        return Some(0);
    }
    loop {
        steps += 1;
        if front.is_empty() || begun.elapsed() > TIMEOUT {
            return None;
        }
        for mut state in front.drain(..) {
            let from = (state[WORDS - 1] >> shift) as usize;
            state[WORDS - 1] &= (1 << shift) - 1;
            for offset in offsets {
                let (to, mut after) = (from.wrapping_add_signed(offset), state);
                if tiles[to] == b'#' {
                    continue;
                } else if has(&state, to) {
                    let beyond = to.wrapping_add_signed(offset);
                    if masks[beyond] == [0; WORDS] || has(&state, beyond) {
                        continue;
                    }
                    after = flip(flip(state, &to), &beyond);
                    if after == won {
                        return Some(steps).filter(|_| begun.elapsed() <= TIMEOUT);
                    }
                }
                if seen.insert(with_walker(after, to)) {
                    next.push(with_walker(after, to));
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
    }
}
