//! Running the command.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Each line of standard output, parsed.
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The command, in English and without colours, to be run in that folder.
pub fn command(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keymaze"));
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").env("LC_ALL", "C");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the command in the repository's root.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(ROOT, arguments, input)
}

pub fn run_in(folder: impl AsRef<Path>, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    // Borrowed, since a temporary folder goes when it is dropped.
    finish(command(&folder, arguments), input)
}

pub fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may rightly end without reading its input.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().expect("the command was killed");
    Run { status, out: text(output.stdout), err: text(output.stderr) }
}

/// A temporary folder with these files in it.
pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}
