//! Many mazes on many threads, with the output in order and streamed.
//!
//! Workers take one maze at a time and leave its outcome in a queue. Outcomes at the queue's head
//! go to a buffer, which the main thread empties on a timer: quick mazes do not cost a system call
//! each, and a slow one holds back nothing that came before it.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Condvar, LockResult, Mutex, PoisonError, RwLock};

use keymaze::Reader;

use crate::input::{self, Pending};
use crate::options::LimitOptions;
use crate::output::{Status, eprint, print};
use crate::progress::{Progress, TICK, with_spinner};
use crate::source::Source;

/// Workers wait when this many bytes of outcomes are queued behind a slow maze.
const MOST_QUEUED: usize = 32 << 20;
const MOST_BUFFERED: usize = 1 << 16;

/// All that one maze has to say.
#[derive(Default)]
pub struct Outcome<T = ()> {
    /// For standard output, with its line ends.
    pub out: String,
    /// For standard error, with its line ends. It is printed first.
    pub err: String,
    pub status: Status,
    /// The memory limit was reached. If other mazes had a share of it, this one is tried again.
    pub ran_out_of_memory: bool,
    /// For the verb's own tally.
    pub extra: T,
}

impl<T> Outcome<T> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.out.len() + self.err.len()
    }
}

/// Does `work` on every maze in the files, prints the outcomes and hands their extras to `tally`,
/// in order. If the output fails, it ends the process, as searches may still be running.
pub fn run<T: Send>(
    paths: &[PathBuf],
    reader: &Reader,
    options: &LimitOptions,
    work: impl Fn(&Source) -> Outcome<T> + Sync,
    tally: impl FnMut(T) + Send,
) -> Status {
    let has_jsonl = paths.iter().any(|path| input::is_jsonl(path));
    let progress = Progress::counting((!has_jsonl).then_some(paths.len() as u64));
    let mut printer = Printer::new(&progress, tally);
    if paths.len() <= 1 && !has_jsonl {
        for source in input::mazes(paths).map(|maze| maze.load(reader)) {
            printer.accept(0, with_spinner(|| work(&source)));
        }
        return printer.flush();
    }

    let mazes = Mutex::new(input::mazes(paths).enumerate());
    let (printer, has_room, turns) = (Mutex::new(printer), Condvar::new(), Turns::default());
    let next = || -> Option<(usize, Pending)> { held(mazes.lock()).next() };
    let worker = || {
        while let Some((number, maze)) = next() {
            let source = maze.load(reader);
            let outcome = turns.take(|| work(&source));
            let mut printer = held(printer.lock());
            let was_full = printer.is_full();
            printer.accept(number, outcome);
            if was_full {
                has_room.notify_all();
            }
            drop(has_room.wait_while(printer, |printer| printer.is_full()));
        }
    };
    let threads = options.threads().min(if has_jsonl { usize::MAX } else { paths.len() });
    std::thread::scope(|scope| {
        let (working, ended) = mpsc::channel::<()>();
        for working in vec![working; threads] {
            // The workers that did start share all the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                worker();
            });
        }
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let mut printer = held(printer.lock());
            printer.flush();
            progress.tick(printer.done);
        }
    });
    // There is work left only if the system refused every thread.
    worker();
    held(printer.lock()).flush()
}

/// A worker's panic is passed on when it is joined, so a poisoned lock adds nothing.
fn held<G>(lock: LockResult<G>) -> G {
    lock.unwrap_or_else(PoisonError::into_inner)
}

/// Gives a maze all the memory to itself if its share was too little.
#[derive(Default)]
struct Turns {
    lock: RwLock<()>,
    begun: AtomicU64,
    ended: AtomicU64,
}

impl Turns {
    fn take<T>(&self, work: impl Fn() -> Outcome<T>) -> Outcome<T> {
        let shared = held(self.lock.read());
        let ended_before = self.ended.load(SeqCst);
        self.begun.fetch_add(1, SeqCst);
        let outcome = work();
        let was_alone = self.begun.load(SeqCst) == ended_before + 1;
        self.ended.fetch_add(1, SeqCst);
        drop(shared);
        if was_alone || !outcome.ran_out_of_memory {
            return outcome;
        }
        let _alone = held(self.lock.write());
        work()
    }
}

struct Printer<'a, T, F> {
    progress: &'a Progress,
    tally: F,
    /// The number of the maze at the queue's head.
    head: usize,
    queue: VecDeque<Option<Outcome<T>>>,
    queued_bytes: usize,
    buffer: String,
    done: u64,
    status: Status,
}

impl<'a, T, F: FnMut(T)> Printer<'a, T, F> {
    fn new(progress: &'a Progress, tally: F) -> Self {
        let (queue, buffer, status) = Default::default();
        Self { progress, tally, head: 0, queue, queued_bytes: 0, buffer, done: 0, status }
    }

    fn is_full(&self) -> bool {
        self.queued_bytes > MOST_QUEUED
    }

    fn accept(&mut self, number: usize, outcome: Outcome<T>) {
        let slot = number - self.head;
        self.queue.resize_with(self.queue.len().max(slot + 1), || None);
        self.queued_bytes += outcome.bytes();
        self.queue[slot] = Some(outcome);
        self.done += 1;
        while let Some(outcome) = self.queue.front_mut().and_then(Option::take) {
            self.queue.pop_front();
            self.head += 1;
            self.queued_bytes -= outcome.bytes();
            self.status = self.status.max(outcome.status);
            if !outcome.err.is_empty() {
                self.flush();
                self.progress.suspend(|| eprint(&outcome.err));
            }
            self.buffer += &outcome.out;
            if self.buffer.len() > MOST_BUFFERED {
                self.flush();
            }
            (self.tally)(outcome.extra);
        }
    }

    /// Prints what is buffered, and returns the status so far.
    fn flush(&mut self) -> Status {
        if !self.buffer.is_empty() {
            self.progress.suspend(|| {
                if let Err(stop) = print(&self.buffer) {
                    std::process::exit(stop.report().max(self.status).code().into());
                }
            });
            self.buffer.clear();
        }
        self.status
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn only_a_maze_that_shared_the_memory_gets_a_second_try() {
        let (turns, tries) = (Turns::default(), AtomicU64::new(0));
        let starve = || -> Outcome {
            tries.fetch_add(1, SeqCst);
            Outcome { ran_out_of_memory: true, ..Outcome::default() }
        };
        turns.take(starve);
        assert_eq!(tries.swap(0, SeqCst), 1);

        let both_running = Barrier::new(2);
        let meet = || {
            both_running.wait();
            Outcome::<()>::default()
        };
        std::thread::scope(|scope| {
            scope.spawn(|| turns.take(meet));
            turns.take(|| {
                (tries.load(SeqCst) == 0).then(meet);
                starve()
            });
        });
        assert_eq!(tries.load(SeqCst), 2);
    }
}
