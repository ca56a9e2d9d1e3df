//! Games in code against the distances of Floyd and Warshall, and at every limit.

use std::hash::Hasher;
use std::time::Duration;

use super::*;
use crate::base::Rng;

const ROOMS: usize = 9;
const FAR: u64 = 1000;

/// All of them have the same hash, so only equality tells them apart.
#[derive(Clone, PartialEq, Eq)]
struct Room(usize);

impl Hash for Room {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A move is named by the room that it enters.
#[derive(Debug)]
struct Rooms {
    ways: [Vec<usize>; ROOMS],
    is_won: [bool; ROOMS],
}

impl Game for Rooms {
    type State = Room;
    type Move = usize;

    fn start(&self) -> Room {
        Room(0)
    }

    fn moves(&self, room: &Room) -> impl IntoIterator<Item = (usize, Room)> {
        assert!(!self.is_won(room));
        self.ways[room.0].iter().map(|&to| (to, Room(to)))
    }

    fn is_won(&self, room: &Room) -> bool {
        self.is_won[room.0]
    }
}

impl Rooms {
    fn random(rng: &mut Rng) -> Self {
        let density = rng.between(10, 40);
        let mut ways: [Vec<usize>; ROOMS] =
            std::array::from_fn(|_| (0..ROOMS).filter(|_| rng.percent(density)).collect());
        let is_won: [bool; ROOMS] = std::array::from_fn(|_| rng.percent(12));
        (0..ROOMS).filter(|&room| is_won[room]).for_each(|room| ways[room] = Vec::new());
        Self { ways, is_won }
    }

    fn all_pairs(&self) -> [[u64; ROOMS]; ROOMS] {
        let mut far = [[FAR; ROOMS]; ROOMS];
        for (from, row) in far.iter_mut().enumerate() {
            self.ways[from].iter().for_each(|&to| row[to] = 1);
            row[from] = 0;
        }
        for index in 0..ROOMS.pow(3) {
            let [via, from, to] = [index / ROOMS / ROOMS, index / ROOMS % ROOMS, index % ROOMS];
            far[from][to] = far[from][to].min(far[from][via] + far[via][to]);
        }
        far
    }

    /// The steps of a play, which must be legal and end in such a room.
    fn replay(&self, moves: &[usize], is_end: impl Fn(usize) -> bool) -> u64 {
        let rooms = [&[0], moves].concat();
        assert!(rooms.windows(2).all(|step| self.ways[step[0]].contains(&step[1])));
        assert!(is_end(rooms[moves.len()]));
        moves.len() as u64
    }
}

#[test]
fn every_answer_is_the_oracles_or_has_a_limit() {
    let (mut rng, mut verdicts) = (Rng::new(7), Vec::new());
    for _ in 0..1500 {
        let game = Rooms::random(&mut rng);
        let far = game.all_pairs();
        let nearest = |from: usize, is_end: &dyn Fn(usize) -> bool| {
            (0..ROOMS).filter(|&to| is_end(to)).map(|to| far[from][to]).filter(|&it| it < FAR).min()
        };
        let is_won = |room: usize| game.is_won[room];
        let is_lost = |room| nearest(room, &is_won).is_none();
        let (verdict, win, loss) = match (nearest(0, &is_won), nearest(0, &is_lost)) {
            (None, _) => (Verdict::Unsolvable, None, None),
            (win, None) => (Verdict::Ok, win, None),
            (win, loss) => (Verdict::SoftLock, win, loss),
        };
        let found = |report: &GameReport<usize>| {
            let win = report.route.as_ref().map(|moves| game.replay(moves, is_won));
            let loss = report.soft_lock.as_ref().map(|moves| game.replay(moves, is_lost));
            (report.verdict, win, loss)
        };
        let report = game.check(&Limits::new());
        assert_eq!((found(&report), report.limit), ((verdict, win, loss), None), "{game:?}");
        let solved = game.solve(&Limits::new()).map(|moves| game.replay(&moves, is_won));
        assert_eq!(solved, win.map_or(Answer::Unsolvable, Answer::Solved));

        let cut = game.check(&Limits::new().max_memory(rng.between(1, 8000) as u64));
        let (cut_verdict, cut_win, cut_loss) = found(&cut);
        assert!([verdict, Verdict::Unknown].contains(&cut_verdict), "{game:?}");
        assert!([win, None].contains(&cut_win) && [loss, None].contains(&cut_loss));
        assert_eq!(cut.limit.is_none(), found(&cut) == (verdict, win, loss));
        verdicts.push(cut_verdict);

        let table = game.distances(&Limits::new()).unwrap();
        assert_eq!(table.states(), far[0].iter().filter(|&&steps| steps < FAR).count());
        for (room, ways) in game.ways.iter().enumerate() {
            let distance = match nearest(room, &is_won) {
                _ if far[0][room] == FAR => Distance::Unreachable,
                Some(steps) => Distance::Steps(steps),
                None => Distance::Lost,
            };
            let is_best = |&to: &usize| {
                nearest(to, &is_won).is_some_and(|n| distance == Distance::Steps(n + 1))
            };
            let best = ways.iter().copied().filter(is_best).collect();
            assert_eq!((table.at(&Room(room)), table.best_moves(&Room(room))), (distance, best));
        }
    }
    for verdict in [Verdict::Ok, Verdict::Unsolvable, Verdict::SoftLock, Verdict::Unknown] {
        assert!(verdicts.iter().filter(|&&it| it == verdict).count() > 50, "{verdict}");
    }
}

/// Counting up for ever, by any of so many strides.
struct Endless {
    strides: u64,
    goal: Option<u64>,
}

impl Game for Endless {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn moves(&self, &count: &u64) -> impl IntoIterator<Item = (u64, u64)> {
        (1..=self.strides).map(move |stride| (stride, count + stride))
    }

    fn is_won(&self, &count: &u64) -> bool {
        self.goal == Some(count)
    }
}

#[test]
fn an_endless_game_ends_at_each_limit() {
    let cancelled = Limits::new();
    cancelled.cancel();
    for (limits, limit) in [
        (Limits::new().max_memory(1 << 20), Limit::Memory),
        (Limits::new().timeout(Duration::from_millis(10)), Limit::Time),
        (cancelled, Limit::Cancelled),
    ] {
        for game in [2, u64::MAX].map(|strides| Endless { strides, goal: None }) {
            assert!(matches!(game.solve(&limits), Answer::Unknown(it) if it.limit == limit));
            let report = game.check(&limits);
            assert_eq!((report.verdict, report.limit), (Verdict::Unknown, Some(limit)));
            assert_eq!(game.distances(&limits).err(), Some(limit));
        }
    }
}

#[test]
fn a_shortest_win_stands_without_a_verdict() {
    let report = Endless { strides: 2, goal: Some(4) }.check(&Limits::new().max_memory(1 << 20));
    assert_eq!((report.verdict, report.route), (Verdict::Unknown, Some(vec![2, 2])));
}
