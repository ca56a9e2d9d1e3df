//! The whole command against the textbook as a C++ program, from start to exit.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::timing::{Contender, duration, heading, race, ratio, row};
use crate::{Options, baseline, shapes};

pub fn run(_: &Options) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let textbook = folder.path().join("textbook.exe");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/benchmark/textbook.cpp");
    let compiled = Command::new("c++").args(["-O2", source, "-o"]).arg(&textbook).status();
    let (Some(keymaze), true) =
        (option_env!("CARGO_BIN_EXE_keymaze"), compiled.is_ok_and(|status| status.success()))
    else {
        return println!("\nWhole processes were skipped: they need `c++` and the `cli` feature.");
    };
    heading(
        "One 50×50 maze, as a whole process",
        &["Family", "C++ textbook", "keymaze", "Speed-up"],
    );
    for shape in ["rooms", "maze"] {
        let file = |maze: usize| folder.path().join(format!("{maze}.txt"));
        let expected = (0..20).map(|maze| {
            let text = shapes::make(shape, 50, 6, maze as u64 + 1);
            std::fs::write(file(maze), &text).expect("room for a maze");
            baseline::textbook(&text).0
        });
        let answer = |program: &Path, maze| {
            let output = Command::new(program).stdin(File::open(file(maze)).ok()?).output().ok()?;
            String::from_utf8(output.stdout).ok()?.trim().parse().ok()
        };
        let contenders: [Contender<_>; 2] = [
            ("the textbook", &|maze| answer(&textbook, maze)),
            ("keymaze", &|maze| answer(Path::new(keymaze), maze)),
        ];
        let times = race(&expected.collect::<Vec<_>>(), &contenders);
        row(&[
            format!("`{shape}`"),
            duration(times[0]),
            duration(times[1]),
            ratio(times[0] / times[1]),
        ]);
    }
}
