//! What changes nothing should cost nothing: one maze, spelt in ways that leave its routes the same.

use keymaze::{Level, Limits, Reader};

use crate::timing::{duration, heading, race, ratio, row};
use crate::{Options, shapes};

const IDLE: &str =
    "inherit = true\n[tiles]\n'?' = { unmodelled = 'bat' }\n'|' = { wall = true, side = 'right' }";

/// Writes a symbol on every so-manyth floor cell that has a wall to its right.
fn strewn(maze: &str, symbol: u8, every: usize) -> String {
    let mut bytes = maze.as_bytes().to_vec();
    let cells = (0..bytes.len() - 1).filter(|&at| maze.as_bytes()[at..].starts_with(b".#"));
    cells.step_by(every).for_each(|at| bytes[at] = symbol);
    String::from_utf8(bytes).expect("it is ASCII")
}

pub fn run(options: &Options) {
    let levers = ('a'..='z').map(|key| {
        format!("{key} = {{ on = '{key}' }}\n{} = {{ gate = '{key}' }}\n", key.to_uppercase())
    });
    let levers = format!("inherit = true\n[tiles]\n{}", levers.collect::<String>());
    let [idle, levers] =
        [IDLE, &levers].map(|it| Reader::new().legend(it.parse().expect("a legend")));
    let limits = Limits::new();
    let solve = |level: Level| keymaze::solve(&level, &limits).solved().map(|route| route.steps());
    let check = |level: Level| keymaze::check(&level, &limits).route.map(|route| route.steps());
    type Verb<'a> = &'a dyn Fn(Level) -> Option<u64>;
    let verbs: [(&str, Verb); 2] = [("solve", &solve), ("check", &check)];

    let columns = ["Maze", "Verb", "Plain", "Unmodelled tiles", "Edge walls", "Switches and gates"];
    heading("The same maze spelt otherwise, as times the plain one", &columns);
    let sizes = [(81, 26), (1000, 6)].into_iter();
    let rows = sizes.flat_map(|size| ["hall", "maze", "braid", "rooms"].map(|shape| (shape, size)));
    for (shape, (side, keys)) in rows.filter(|row| options.wants(row.0)) {
        let mazes = [1, 2, 3].map(|seed| shapes::make(shape, side, keys, seed));
        let bats = mazes.each_ref().map(|maze| strewn(maze, b'?', side * side / 50));
        let edges = mazes.each_ref().map(|maze| strewn(maze, b'|', 20));
        let read = |reader: &Reader, text: &str| {
            reader.read(text.as_bytes()).expect("a maze").into_level()
        };
        for (name, verb) in verbs {
            let plain = |maze: usize| verb(mazes[maze].parse().expect("a maze"));
            let times = race(
                &[0, 1, 2].map(plain),
                &[
                    ("plain", &plain),
                    ("unmodelled", &|maze| verb(read(&idle, &bats[maze]))),
                    ("edges", &|maze| verb(read(&idle, &edges[maze]))),
                    ("levers", &|maze| verb(read(&levers, &mazes[maze]))),
                ],
            );
            let maze = format!("{side}×{side} `{shape}`, {keys} keys");
            let ratios = times[1..].iter().map(|time| ratio(time / times[0]));
            row(&Vec::from_iter(
                [maze, format!("`{name}`"), duration(times[0])].into_iter().chain(ratios),
            ));
        }
    }
}
