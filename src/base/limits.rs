//! How much memory and time a search may take.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

/// With 32-bit addresses, the rest is left for what a growing vector leaves behind.
const MOST_ON_32_BITS: u64 = 1 << 30;

/// Bounds on a search. Past one, the answer is unknown.
///
/// Searches that use the same `Limits`, or clones of it, draw on one pool of memory, so the
/// bound holds for all threads together. The timeout applies to each search alone.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(super) max_memory: u64,
    pub(super) timeout: Option<Duration>,
    pub(super) threads: usize,
    pub(super) shared: Arc<Shared>,
    cancel_when: fn() -> bool,
}

#[derive(Debug, Default)]
pub(super) struct Shared {
    pub(super) memory_in_use: AtomicU64,
    pub(super) cancelled: AtomicBool,
}

impl Limits {
    /// 4 GiB of search memory and no timeout.
    pub fn new() -> Self {
        Self {
            max_memory: 0,
            timeout: None,
            threads: 1,
            shared: Arc::default(),
            cancel_when: || false,
        }
        .max_memory(4 << 30)
    }

    /// Bounds the search memory, in bytes. On a 32-bit target, such as WebAssembly, it is never
    /// more than 1 GiB.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = if usize::BITS < 64 { bytes.min(MOST_ON_32_BITS) } else { bytes };
        self
    }

    /// Bounds the time for each maze.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Lets one [`check`](crate::check) use up to so many threads, in place of one. It has work for
    /// two, where the shortest win is hard to find. The report is the same.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Stops, from any thread, every running and later search that uses these limits.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn cancel_when(self, cancel_when: fn() -> bool) -> Self {
        Self { cancel_when, ..self }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed) || (self.cancel_when)()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_memory`], or the machine's own memory.
    Memory,
    /// [`Limits::timeout`].
    Time,
    /// [`Limits::cancel`].
    Cancelled,
    /// The fixed amount of work that [`check`](crate::check) gives a shortest route when there is
    /// no timeout. It never leaves a verdict unknown.
    Effort,
    /// No limit of yours: keymaze checked its own result and found a fault in it, so it gives none.
    /// Please report the level.
    InternalError,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Memory => "memory",
            Self::Time => "time",
            Self::Cancelled => "cancelled",
            Self::Effort => "effort",
            Self::InternalError => "internal-error",
        })
    }
}
