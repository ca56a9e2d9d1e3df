//! Peak memory, as the growth of a fresh process's resident set while it reads and solves.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use keymaze::{Limits, Reader, Rules};

pub const FLAG: &str = "--measure-memory";

/// Bytes for solving with the route, or `None` where the system does not say.
pub fn peak(text: &str, breaks: u64) -> Option<f64> {
    let mut command = Command::new(std::env::current_exe().ok()?);
    command.args([FLAG, &breaks.to_string(), &text.len().to_string()]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    child.stdin.take()?.write_all(text.as_bytes()).ok()?;
    String::from_utf8(child.wait_with_output().ok()?.stdout).ok()?.trim().parse().ok()
}

pub fn describe(bytes: Option<f64>) -> String {
    bytes.map_or("n/a".to_owned(), |bytes| format!("{:.1} MB", bytes / 1e6))
}

pub fn child(arguments: impl Iterator<Item = String>) -> ExitCode {
    let numbers: Vec<u64> = arguments.map(|number| number.parse().expect("a number")).collect();
    let before = resident("VmRSS:");
    let mut text = vec![0; numbers[1] as usize];
    std::io::Read::read_exact(&mut std::io::stdin(), &mut text).expect("a maze");
    let reading = Reader::new().rules(Rules::new().breaks(numbers[0])).read(&text).expect("a maze");
    std::hint::black_box(keymaze::solve(reading.level(), &Limits::new()));
    if let (Some(before), Some(peak)) = (before, resident("VmHWM:")) {
        println!("{}", peak - before);
    }
    ExitCode::SUCCESS
}

fn resident(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once(field)?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
