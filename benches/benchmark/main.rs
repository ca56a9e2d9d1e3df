//! The benchmark: `cargo bench`, or `cargo bench -- SECTION…`. `docs/benchmark.md` gives its method.

mod baseline;
mod breaks;
mod check;
mod cliffs;
mod crates;
mod deals;
mod graphs;
mod growth;
mod idle;
mod many_keys;
mod memory;
mod process;
mod rules;
mod scale;
mod shapes;
mod side_views;
mod six_keys;
mod timing;
mod vaults;

use std::process::ExitCode;

/// What the command line asks for, beyond the sections.
#[derive(Default)]
struct Options {
    /// `--only SHAPE`: skip the other rows.
    only: Option<String>,
    /// `--vault FILE`, repeatable: time these instead of generated vaults.
    vaults: Vec<String>,
    /// `--peer PROGRAM`, repeatable: outside solvers to time on the vaults.
    peers: Vec<String>,
    /// `--level FILE`, repeatable: levels to check under the `legend.toml` beside each.
    levels: Vec<String>,
    /// `--graph FILE`, repeatable: room graphs in JSON that can be won.
    graphs: Vec<String>,
    /// `--dungeons FOLDER`: Graphviz files under the `legend.toml` beside them.
    dungeons: Option<String>,
    /// `--pack FILE`, repeatable: Sokoban levels to time instead of generated ones.
    packs: Vec<String>,
}

impl Options {
    fn wants(&self, shape: &str) -> bool {
        self.only.as_ref().is_none_or(|only| only == shape)
    }
}

type Section = (&'static str, fn(&Options));

const SECTIONS: &[Section] = &[
    ("small", six_keys::small),
    ("large", six_keys::large),
    ("process", process::run),
    ("scale", scale::run),
    ("growth", growth::run),
    ("vaults", vaults::run),
    ("many-keys", many_keys::at_26),
    ("reach", many_keys::reach),
    ("breaks", breaks::run),
    ("arrows", cliffs::arrows),
    ("cliffs", cliffs::run),
    ("idle", idle::run),
    ("hunt", cliffs::hunt::run),
    ("check", check::dungeons),
    ("check-small", check::small_levels),
    ("check-reach", check::reach),
    ("fix", check::repairs),
    ("rules-small", rules::small_levels),
    ("rules-large", rules::large_levels),
    ("crates", crates::run),
    ("levels", rules::given_levels),
    ("graphs", graphs::run),
    ("deals", deals::run),
    ("side-views", side_views::run),
];

fn main() -> ExitCode {
    let (mut options, mut chosen) = (Options::default(), Vec::new());
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            memory::FLAG => return memory::child(arguments),
            "--only" => options.only = arguments.next(),
            "--vault" => options.vaults.extend(arguments.next()),
            "--level" => options.levels.extend(arguments.next()),
            "--graph" => options.graphs.extend(arguments.next()),
            "--dungeons" => options.dungeons = arguments.next(),
            "--pack" => options.packs.extend(arguments.next()),
            "--peer" => options.peers.extend(arguments.next()),
            name if SECTIONS.iter().any(|section| section.0 == name) => chosen.push(argument),
            _ => {
                let names: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
                eprintln!("unknown argument {argument:?}; the sections are {}", names.join(", "));
                return ExitCode::from(2);
            }
        }
    }
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run(&options);
        }
    }
    ExitCode::SUCCESS
}

/// From text to number: what every table times for keymaze.
fn steps(text: &str) -> Option<u64> {
    let level = text.parse().expect("a maze");
    exact(keymaze::fewest_steps(&level, &keymaze::Limits::new()))
}

/// The same, with the route.
fn steps_of_route(text: &str) -> Option<u64> {
    let level = text.parse().expect("a maze");
    exact(keymaze::solve(&level, &keymaze::Limits::new())).map(|route| route.steps())
}

fn exact<T>(answer: keymaze::Answer<T>) -> Option<T> {
    assert!(!matches!(answer, keymaze::Answer::Unknown(_)), "a limit was reached");
    answer.solved()
}
