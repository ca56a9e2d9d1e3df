//! The judge's end of the pipes to one warden.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::Value;

use super::{End, Halt, Run, tree};
use crate::diagnostic::Diagnostic;

const PAUSE: Duration = Duration::from_millis(10);

/// Dropping it dismisses the warden, and waits until that has cleaned up.
pub struct Link<'a> {
    command: &'a [OsString],
    warden: Child,
    replies: Receiver<String>,
}

impl<'a> Link<'a> {
    pub fn open(command: &'a [OsString]) -> Result<Self, Halt> {
        let open = || -> io::Result<Self> {
            let mut warden = Command::new(std::env::current_exe()?);
            warden.args(["judge", "--as-warden", "--"]).args(command);
            tree::shield(warden.stdin(Stdio::piped()).stdout(Stdio::piped()));
            let (sender, replies) = mpsc::channel();
            let mut link = Self { command, warden: warden.spawn()?, replies };
            let pipe = link.warden.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
            let mut lines = BufReader::new(pipe).lines().map_while(Result::ok);
            std::thread::Builder::new()
                .spawn(move || lines.try_for_each(|line| sender.send(line)))?;
            Ok(link)
        };
        open().map_err(|error| {
            Diagnostic::error(format!("cannot start a process to watch the program: {error}"))
                .into()
        })
    }

    /// Runs the program once, unless `go_on` fails first. After any error, drop the link.
    pub fn run(
        &mut self,
        input: &str,
        limit: Duration,
        go_on: impl Fn() -> Result<(), Halt>,
    ) -> Result<Run, Halt> {
        let lost =
            || Halt::from(Diagnostic::error("the process that watches the program has ended"));
        let microseconds = u64::try_from(limit.as_micros()).unwrap_or(u64::MAX);
        let request = format!("{microseconds} {}\n{input}", input.len());
        let pipe = self.warden.stdin.as_mut().ok_or_else(lost)?;
        pipe.write_all(request.as_bytes()).map_err(|_| lost())?;
        loop {
            match self.replies.recv_timeout(PAUSE) {
                Ok(reply) => return self.read(&reply.parse().map_err(|_| lost())?),
                Err(RecvTimeoutError::Timeout) => go_on()?,
                Err(RecvTimeoutError::Disconnected) => return Err(lost()),
            }
        }
    }

    fn read(&self, reply: &Value) -> Result<Run, Halt> {
        let text = |field: &str| reply[field].as_str().unwrap_or_default().to_owned();
        let end = match text("end").as_str() {
            "finished" => End::Finished,
            "crashed" => End::Crashed(text("words")),
            "timed-out" => End::TimedOut,
            "flooded" => End::Flooded,
            "out-of-memory" => End::OutOfMemory,
            "not-started" => {
                return Err(not_started(Path::new(&self.command[0]), &text("words")).into());
            }
            _ => {
                let folder = std::env::temp_dir();
                let message =
                    format!("cannot keep a test in {}: {}", folder.display(), text("words"));
                return Err(Diagnostic::error(message).into());
            }
        };
        let time = Duration::from_secs_f64(reply["seconds"].as_f64().unwrap_or_default());
        Ok(Run {
            end,
            out: text("out"),
            err: text("err"),
            time,
            peak_memory: reply["memory"].as_u64(),
        })
    }
}

impl Drop for Link<'_> {
    fn drop(&mut self) {
        // Waiting closes the warden's standard input first.
        let _ = self.warden.wait();
    }
}

fn not_started(program: &Path, why: &str) -> Diagnostic {
    let name = program.display().to_string();
    let help = match program.extension().and_then(|extension| extension.to_str()) {
        _ if name.contains(' ') && !program.exists() => {
            "no shell is used: give the program and its arguments as separate words".to_owned()
        }
        Some("py") => format!("name the interpreter: keymaze judge -- python3 {name}"),
        Some("java" | "class") => {
            "compile it with javac, then: keymaze judge -- java Main".to_owned()
        }
        Some("c" | "cc" | "cpp" | "rs" | "go" | "kt") => {
            "compile it, and name the result".to_owned()
        }
        _ if program.is_file() && !name.contains(std::path::is_separator) => {
            format!("a program in this folder is named with its path: keymaze judge -- ./{name}")
        }
        _ => "after `--` comes the command that runs your solver, such as `./a.out`".to_owned(),
    };
    Diagnostic::error(format!("cannot start `{name}`: {why}")).help(help)
}
