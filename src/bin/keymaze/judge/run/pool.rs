//! Many runs at once, with the result that one run after another would give.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::link::Link;
use super::{End, Halt, Trial};
use crate::judge::case::Case;
use crate::progress::Progress;

/// Runs on mazes of up to this many cells are remembered, for guessing the mistake.
const LARGEST_REMEMBERED: usize = 64;
const MOST_REMEMBERED: usize = 1000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C stops the runs, not the process.
pub fn catch_interrupts() {
    // Without the handler Ctrl-C ends the judge at once, and the wardens still clean up.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, SeqCst));
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// A program, and a warden for each thread that runs it.
pub struct Pool<'a> {
    command: &'a [OsString],
    links: Vec<Mutex<Option<Link<'a>>>>,
    progress: Mutex<Option<Progress>>,
    /// Since the progress line was set.
    runs: AtomicU64,
    remembered: Mutex<Vec<Trial>>,
}

/// One thread's way to run the program.
pub struct Runner<'a, 'b> {
    pool: &'b Pool<'a>,
    link: &'b mut Option<Link<'a>>,
    is_wanted: &'b dyn Fn() -> bool,
}

/// A panic is passed on when its thread is joined, so a poisoned lock adds nothing.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Pool<'a> {
    pub fn new(command: &'a [OsString], threads: usize) -> Self {
        let links = (0..threads).map(|_| Mutex::default()).collect();
        let (progress, runs, remembered) = Default::default();
        Self { command, links, progress, runs, remembered }
    }

    /// Replaces the line that counts the runs.
    pub fn show(&self, progress: Progress) {
        self.runs.store(0, SeqCst);
        *locked(&self.progress) = Some(progress);
    }

    /// The finished runs on small mazes so far.
    pub fn small_trials(&self) -> Vec<Trial> {
        locked(&self.remembered).clone()
    }

    /// One run with no other beside it.
    pub fn run_alone(&self, case: Case, limit: Duration) -> Result<Trial, Halt> {
        Runner { pool: self, link: &mut locked(&self.links[0]), is_wanted: &|| true }
            .run(case, limit)
    }

    /// Of the jobs numbered below `count`, the lowest that finds something. Later ones are
    /// cancelled then, and all are at the deadline.
    pub fn first<T: Send>(
        &self,
        count: usize,
        deadline: Option<Instant>,
        job: impl Fn(usize, &mut Runner) -> Result<Option<T>, Halt> + Sync,
    ) -> Result<Option<(usize, T)>, Halt> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let work = |link: &Mutex<Option<Link<'a>>>| loop {
            let index = next.fetch_add(1, SeqCst);
            let is_wanted =
                || index < end.load(SeqCst) && deadline.is_none_or(|last| Instant::now() < last);
            if !is_wanted() {
                return None;
            }
            let mut runner = Runner { pool: self, link: &mut locked(link), is_wanted: &is_wanted };
            match job(index, &mut runner).transpose() {
                None | Some(Err(Halt::Cancelled)) => {}
                Some(found) => {
                    end.fetch_min(index, SeqCst);
                    return Some((index, found));
                }
            }
        };
        let found = std::thread::scope(|scope| {
            // The threads that did start share all the work.
            let spawn =
                |link| std::thread::Builder::new().spawn_scoped(scope, move || work(link)).ok();
            let others: Vec<_> = self.links[1..].iter().filter_map(spawn).collect();
            let own = work(&self.links[0]);
            let others = others.into_iter().map(|thread| thread.join());
            let others =
                others.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain([own]).flatten().min_by_key(|found| found.0)
        });
        found.map(|(index, found)| found.map(|found| (index, found))).transpose()
    }
}

impl Runner<'_, '_> {
    pub fn run(&mut self, case: Case, limit: Duration) -> Result<Trial, Halt> {
        let Self { pool, is_wanted, .. } = *self;
        let go_on = || {
            locked(&pool.progress).iter().for_each(|line| line.tick(pool.runs.load(SeqCst)));
            match () {
                () if is_interrupted() => Err(Halt::Interrupted),
                () if !is_wanted() => Err(Halt::Cancelled),
                () => Ok(()),
            }
        };
        go_on()?;
        let mut link = self.link.take().map_or_else(|| Link::open(pool.command), Ok)?;
        let run = link.run(&case.input(), limit, go_on)?;
        *self.link = Some(link);
        pool.runs.fetch_add(1, SeqCst);

        let trial = Trial { expected: case.answer(), case, run };
        let mut remembered = locked(&pool.remembered);
        if trial.run.end == End::Finished && trial.case.area() <= LARGEST_REMEMBERED {
            // The latest runs are the ones that were chosen to tell mistakes apart.
            if remembered.len() == MOST_REMEMBERED {
                remembered.drain(MOST_REMEMBERED / 2..MOST_REMEMBERED * 3 / 4);
            }
            remembered.push(trial.clone());
        }
        Ok(trial)
    }
}
