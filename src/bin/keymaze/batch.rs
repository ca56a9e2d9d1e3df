//! Printing the outcomes of many mazes, in order and streamed.
//!
//! They go to a buffer, which is emptied on a timer: quick mazes do not cost a system call each,
//! and a slow one holds back nothing that came before it.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::sync::Mutex;

use keymaze::Reader;
use keymaze::front::batch::{self, Batch, held};
use keymaze::front::options::{LimitOptions, threads};

use crate::diagnostic::Diagnostic;
use crate::options::ReadOptions;
use crate::output::{self, Status, eprint, print};
use crate::progress::{Progress, with_spinner};
use crate::source::Source;
use crate::{input, reminder};

const MOST_BUFFERED: usize = 1 << 16;

/// All that one maze has to say.
#[derive(Default)]
pub struct Outcome<T = ()> {
    /// For standard output, with its line ends.
    pub out: String,
    /// For standard error, with its line ends. It is printed first.
    pub err: String,
    pub status: Status,
    pub ran_out_of_memory: bool,
    /// For the verb's own tally.
    pub extra: T,
}

impl<T: Default> Outcome<T> {
    pub fn bad_input(out: String, err: String) -> Self {
        Self { out, err, status: Status::BadInput, ..Self::default() }
    }
}

impl<T: Send> batch::Outcome for Outcome<T> {
    fn ran_out_of_memory(&self) -> bool {
        self.ran_out_of_memory
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.out.len() + self.err.len()
    }
}

/// What to do once nobody reads the output.
#[derive(Clone, Copy, PartialEq)]
pub enum OnClosedPipe {
    Exit,
    /// The status is a verdict on every maze, so the rest are still tried.
    Finish,
}

/// Does `work` on every maze in the files, prints the outcomes and hands their extras to `tally`,
/// in order. If the output fails, it ends the process, as searches may still be running.
pub fn run<T: Send>(
    paths: &[PathBuf],
    (read, reader): (&ReadOptions, &Reader),
    options: &LimitOptions,
    on_closed_pipe: OnClosedPipe,
    work: impl Fn(&Source) -> Outcome<T> + Sync,
    mut tally: impl FnMut(T) + Send,
) -> Result<Status, Diagnostic> {
    let mazes = input::mazes(paths, read, reader)?;
    let work = |source: &Source| {
        reminder::begin(&source.title());
        work(source)
    };
    let files = input::count(paths, read);
    let progress = &Progress::counting(files.map(|files| files as u64));
    let (buffer, done, status) = Default::default();
    let printer = Mutex::new(Printer { progress, on_closed_pipe, buffer, done, status });
    let mut deliver = |outcome| tally(held(printer.lock()).accept(outcome));
    if input::is_batch(paths, read) {
        let tasks = mazes.map(|maze| {
            let (source, work) = (LazyCell::new(|| maze.load(reader)), &work);
            move || work(&source)
        });
        let threads = threads(options.threads).min(files.unwrap_or(usize::MAX));
        Batch { threads, chunk: 1 }.run(tasks, deliver, || {
            let mut printer = held(printer.lock());
            printer.flush();
            progress.tick(printer.done);
        });
    } else {
        for source in mazes.map(|maze| maze.load(reader)) {
            deliver(with_spinner(|| work(&source)));
        }
    }
    Ok(held(printer.lock()).flush())
}

struct Printer<'a> {
    progress: &'a Progress,
    on_closed_pipe: OnClosedPipe,
    buffer: String,
    done: u64,
    status: Status,
}

impl Printer<'_> {
    fn accept<T>(&mut self, outcome: Outcome<T>) -> T {
        self.done += 1;
        self.status = self.status.max(outcome.status);
        if !outcome.err.is_empty() {
            self.flush();
            self.progress.suspend(|| eprint(&outcome.err));
        }
        self.buffer += &outcome.out;
        if self.buffer.len() > MOST_BUFFERED {
            self.flush();
        }
        outcome.extra
    }

    /// Prints what is buffered, and returns the status so far.
    fn flush(&mut self) -> Status {
        if !self.buffer.is_empty() {
            self.progress.suspend(|| match print(&self.buffer) {
                Err(stop) => stop.report().exit(),
                Ok(()) if output::is_closed() && self.on_closed_pipe == OnClosedPipe::Exit => {
                    self.status.exit()
                }
                Ok(()) => {}
            });
            self.buffer.clear();
        }
        self.status
    }
}
