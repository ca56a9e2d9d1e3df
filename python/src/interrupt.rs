//! Work without the GIL that Ctrl-C can stop.
//!
//! Python notices a signal only when its main thread asks. So the work goes to other threads,
//! while the caller's thread waits and asks.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use keymaze::Limits;
use pyo3::prelude::*;

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// A search that ends within this time needs no thread.
const TRIAL: Duration = Duration::from_millis(10);

/// Runs `work` on that many threads, and calls `stop` if a signal's handler raises.
pub fn on_threads(
    py: Python,
    threads: usize,
    work: &(dyn Fn() + Sync),
    stop: &(dyn Fn() + Sync),
) -> PyResult<()> {
    py.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            for (started, working) in vec![working; threads].into_iter().enumerate() {
                let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                    let _working = working;
                    work();
                });
                // The threads that did start share all the work.
                if started == 0 {
                    spawned?;
                }
            }
            while ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                // There is nobody to ask while the interpreter shuts down.
                Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| stop())?;
            }
            Ok(())
        })
    })
}

/// Runs one search. Starting a thread takes longer than most do, so it has a short trial first.
pub fn search<T: Send>(
    py: Python,
    limits: &Limits,
    timeout: Option<Duration>,
    search: impl Fn(&Limits) -> T + Sync,
    reached_a_limit: impl Fn(&T) -> bool,
) -> PyResult<T> {
    let time = timeout.map_or(TRIAL, |timeout| timeout.min(TRIAL));
    let trial = py.detach(|| search(&limits.clone().timeout(time)));
    if timeout == Some(time) || !reached_a_limit(&trial) {
        return Ok(trial);
    }
    let result = Mutex::new(trial);
    let work = || *result.lock().unwrap_or_else(PoisonError::into_inner) = search(limits);
    on_threads(py, 1, &work, &|| limits.cancel())?;
    Ok(result.into_inner().unwrap_or_else(PoisonError::into_inner))
}
