//! Letting Ctrl-C stop work that runs without the GIL.
//!
//! Python notices a signal only when its main thread asks. So a search on that thread asks now and
//! then, and while a batch runs on other threads, the waiting caller does.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Asking takes the GIL, which a busy Python thread gives up only after 5 ms.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

thread_local! {
    static LAST_POLL: Cell<Instant> = Cell::new(Instant::now());
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs the handlers of any signals, if that is due, and says whether one has raised.
pub fn poll() -> bool {
    if RAISED.with_borrow(Option::is_none) && LAST_POLL.get().elapsed() > POLL_INTERVAL {
        // There is nobody to ask while the interpreter shuts down.
        RAISED.set(Python::try_attach(|py| py.check_signals().err()).flatten());
        LAST_POLL.set(Instant::now());
    }
    RAISED.with_borrow(Option::is_some)
}

/// Runs the caller's own code, unless something has raised. What it raises stops the search too.
pub fn attempt<T>(code: impl FnOnce() -> PyResult<T>) -> Option<T> {
    if RAISED.with_borrow(Option::is_some) {
        return None;
    }
    code().map_err(|error| RAISED.set(Some(error))).ok()
}

/// The result of some work, or else what was raised during it.
pub fn pass_on<T>(result: T) -> PyResult<T> {
    RAISED.take().map_or(Ok(result), Err)
}

/// Does work that calls [`poll`], without the GIL, and passes on what a handler raised.
pub fn detach<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    pass_on(py.detach(work))
}
