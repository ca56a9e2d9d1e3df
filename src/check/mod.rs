//! Proofs that a level can be won and cannot trap its player.

mod reference;
mod report;

pub use report::{Finding, FindingCode, Report, Severity, Verdict};

use crate::maze::bits;
use crate::{Goal, Level, Limits, verify};
use reference::Plays;

/// Proves whether a level can be won, and whether it can be lost for good.
pub fn check(level: &Level, _limits: &Limits) -> Report {
    let mut level = level.clone();
    if level.goal_is_guessed {
        level.goal = Goal::Exit;
    }
    let (maze, plays) = (&level.maze, Plays::new(&level, 0));
    let (route, soft_lock) = (plays.shortest_win(), plays.shortest_loss());
    let mut required: Vec<String> = bits(maze.door_kinds)
        .filter(|kind| route.is_some() && Plays::new(&level, 1 << kind).shortest_win().is_none())
        .map(|kind| maze.kind_name(kind as u8).to_owned())
        .collect();
    required.sort();
    let verdict = match (&route, &soft_lock) {
        (None, _) => Verdict::Unsolvable,
        (_, None) => Verdict::Ok,
        _ => Verdict::SoftLock,
    };
    let findings = soft_lock.iter().map(|route| Finding {
        code: FindingCode::SoftLock,
        severity: FindingCode::SoftLock.severity(),
        message: format!("after move {} the level cannot be won", route.steps()),
        cells: vec![verify(&level, route).position],
        kinds: Vec::new(),
    });
    let (findings, required_keys) = (findings.collect(), Some(required));
    Report { verdict, route, soft_lock, required_keys, key_order: vec![], findings, limit: None }
}
