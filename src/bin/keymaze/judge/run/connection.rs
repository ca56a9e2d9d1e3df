//! The judge's end of the pipes to one watcher.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{Abort, Reply, Request, Run, process_tree};
use crate::diagnostic::Diagnostic;
use crate::judge::language::Language;

const PAUSE: Duration = Duration::from_millis(10);

/// Dropping it ends the watcher, and waits until that has cleaned up.
pub struct Connection<'a> {
    command: &'a [OsString],
    watcher: Child,
    replies: Receiver<String>,
}

impl<'a> Connection<'a> {
    pub fn open(command: &'a [OsString]) -> Result<Self, Abort> {
        let open = || -> io::Result<Self> {
            let mut watcher = Command::new(std::env::current_exe()?);
            watcher.args(["judge", "--as-watcher", "--"]).args(command);
            process_tree::detach_from_terminal(
                watcher.stdin(Stdio::piped()).stdout(Stdio::piped()),
            );
            let (sender, replies) = mpsc::channel();
            let mut connection = Self { command, watcher: watcher.spawn()?, replies };
            let pipe = connection.watcher.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
            let mut lines = BufReader::new(pipe).lines().map_while(Result::ok);
            std::thread::Builder::new()
                .spawn(move || lines.try_for_each(|line| sender.send(line)))?;
            Ok(connection)
        };
        open().map_err(|error| {
            Diagnostic::error(format!("cannot start a process to watch the program: {error}"))
                .into()
        })
    }

    /// Runs the program once, unless `go_on` fails first. After any error, drop the connection.
    pub fn run(
        &mut self,
        input: &str,
        request: Request,
        go_on: impl Fn() -> Result<(), Abort>,
    ) -> Result<Run, Abort> {
        let lost =
            || Abort::from(Diagnostic::error("the process that watches the program has ended"));
        let request = format!("{}\n{input}", serde_json::json!([request, input.len()]));
        let pipe = self.watcher.stdin.as_mut().ok_or_else(lost)?;
        pipe.write_all(request.as_bytes()).map_err(|_| lost())?;
        loop {
            match self.replies.recv_timeout(PAUSE) {
                Ok(reply) => return self.read(serde_json::from_str(&reply).map_err(|_| lost())?),
                Err(RecvTimeoutError::Timeout) => go_on()?,
                Err(RecvTimeoutError::Disconnected) => return Err(lost()),
            }
        }
    }

    fn read(&self, reply: Reply) -> Result<Run, Abort> {
        match reply {
            Reply::Ran(run) => Ok(run),
            Reply::NotStarted(why) => Err(not_started(Path::new(&self.command[0]), &why).into()),
            Reply::InputNotStored(why) => {
                let folder = std::env::temp_dir();
                let message = format!("cannot keep a test in {}: {why}", folder.display());
                Err(Diagnostic::error(message).into())
            }
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        // Waiting closes the watcher's standard input first.
        let _ = self.watcher.wait();
    }
}

fn not_started(program: &Path, why: &str) -> Diagnostic {
    let name = program.display().to_string();
    let help = match () {
        () if name.contains(' ') && !program.exists() => {
            "no shell is used: give the program and its arguments as separate words".to_owned()
        }
        () if Language::of_file(program).is_some() => {
            format!("a source file is named without `--`: keymaze judge {name}")
        }
        () if program.is_file() && !name.contains(std::path::is_separator) => {
            format!("a program in this folder is named with its path: keymaze judge -- ./{name}")
        }
        () => "name a .c, .cpp, .java, .js, .py or .rs file or a compiled program; for any other \
               language, give the command after `--`"
            .to_owned(),
    };
    Diagnostic::error(format!("cannot start `{name}`: {why}")).help(help)
}
