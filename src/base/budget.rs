//! One search's account of the memory and time that it has used.

use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::panic::resume_unwind;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use super::{Limit, Limits, Stop};

/// Units of work, each a few nanoseconds, between two looks at the clock.
const WORK_PER_CLOCK_READING: usize = 1 << 14;
/// Memory is drawn from the shared pool in pieces, so that threads seldom touch it.
const SMALLEST_DRAW: u64 = 1 << 16;
/// With less memory, two threads could leave each other too little, and so change a result.
const LEAST_TO_SHARE: u64 = 1 << 30;

/// Searches allocate and count their work through this, so that every limit holds everywhere.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    deadline: Option<Instant>,
    work_until_clock: usize,
    /// The work counted up to the last look at the clock, and where the present ration ends.
    work_done: u64,
    ration_end: u64,
    used: u64,
    drawn: u64,
    /// What the present scope leaves counted when it ends.
    outlasting: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let deadline = limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            limits,
            deadline,
            work_until_clock: WORK_PER_CLOCK_READING,
            work_done: 0,
            ration_end: u64::MAX,
            used: 0,
            drawn: 0,
            outlasting: 0,
        }
    }

    #[cfg(feature = "draw")]
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn has_deadline(&self) -> bool {
        self.limits.timeout.is_some()
    }

    pub fn work_done(&self) -> u64 {
        self.work_done + (WORK_PER_CLOCK_READING - self.work_until_clock) as u64
    }

    /// Whether it holds one of so many equal shares of all the memory.
    pub fn holds_a_share(&self, shares: u64) -> bool {
        self.used >= self.limits.max_memory / shares
    }

    /// Another account under the same limits and deadline, with nothing counted yet.
    pub fn fork(&mut self) -> Self {
        self.return_spare_memory();
        let mut other = Self::new(self.limits);
        other.deadline = self.deadline;
        other
    }

    /// Runs a phase, and perhaps another on an account of its own: on a second thread if the limits
    /// allow one, or else after it.
    pub fn beside<T: Send>(
        &mut self,
        other: Option<impl Fn(&mut Self) -> T + Sync>,
        phase: impl FnOnce(&mut Self),
    ) -> Option<T> {
        let Some(other) = other else {
            phase(self);
            return None;
        };
        let (limits, deadline, ration) = (self.limits, self.deadline, self.ration_left());
        let run = || {
            let mut account = Self::new(limits);
            (account.deadline, account.ration_end) = (deadline, ration);
            (other(&mut account), account.work_done())
        };
        let (result, work) = thread::scope(|scope| {
            let may_share = limits.threads > 1 && limits.max_memory >= LEAST_TO_SHARE;
            let thread = may_share.then(|| thread::Builder::new().spawn_scoped(scope, run));
            phase(self);
            match thread {
                Some(Ok(thread)) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
                _ => run(),
            }
        });
        self.count(work);
        Some(result)
    }

    /// Counts work that was done on another account.
    pub fn count(&mut self, work: u64) {
        self.work_done = self.work_done.saturating_add(work);
    }

    /// The work that may still be done before the present ration ends.
    pub fn ration_left(&self) -> u64 {
        self.ration_end.saturating_sub(self.work_done())
    }

    /// Runs a phase that fails with [`Stop::OutOfRation`] once it has counted about this much work.
    /// Unlike a timeout, that happens at the same point on every machine.
    pub fn rationed<T>(&mut self, units: u64, phase: impl FnOnce(&mut Self) -> T) -> T {
        let outer_end = self.ration_end;
        self.ration_end = outer_end.min(self.work_done().saturating_add(units));
        let result = phase(self);
        self.ration_end = outer_end;
        result
    }

    /// Runs a phase on a ration and in a scope of its own. `None` if the ration ran out.
    pub fn attempt<T>(
        &mut self,
        units: u64,
        phase: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        match self.rationed(units, |budget| budget.scope(phase)) {
            Err(Stop::OutOfRation) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs a last, short phase, with a twentieth of the timeout more (at least 20 ms).
    pub fn in_overtime<T>(&mut self, phase: impl FnOnce(&mut Self) -> T) -> T {
        let deadline = self.deadline;
        let extra = self.limits.timeout.unwrap_or_default() / 20;
        self.deadline =
            deadline.and_then(|end| end.checked_add(extra.max(Duration::from_millis(20))));
        let result = self.scope(phase);
        self.deadline = deadline;
        result
    }

    /// Counts work, in units of about one cell visit.
    #[inline]
    pub fn work(&mut self, units: usize) -> Result<(), Stop> {
        #[cfg(test)]
        if self.ration_end != u64::MAX {
            if super::Cut::InnermostRation.falls() {
                (self.ration_end, self.work_until_clock) = (0, 0);
            } else if super::Cut::EveryRation.falls() {
                (self.work_done, self.work_until_clock) = (self.work_done + (1 << 50), 0);
            }
        }
        match self.work_until_clock.checked_sub(units) {
            Some(left) => {
                self.work_until_clock = left;
                Ok(())
            }
            None => self.read_clock(units),
        }
    }

    /// Looks at the clock and the ration now.
    pub fn check_limits(&mut self) -> Result<(), Stop> {
        self.read_clock(0)
    }

    #[cold]
    fn read_clock(&mut self, units: usize) -> Result<(), Stop> {
        if self.limits.is_cancelled() {
            return Err(Limit::Cancelled.into());
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::TIME);
        }
        let since = (WORK_PER_CLOCK_READING - self.work_until_clock).saturating_add(units);
        self.work_done = self.work_done.saturating_add(since as u64);
        self.work_until_clock = WORK_PER_CLOCK_READING;
        if self.work_done > self.ration_end { Err(Stop::OutOfRation) } else { Ok(()) }
    }

    /// Counts memory that is about to be allocated. It is held until the scope ends.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        #[cfg(test)]
        if self.limits.max_memory != u64::MAX && super::Cut::Memory.falls() {
            return Err(Stop::MEMORY);
        }
        let used = self.used.saturating_add(bytes as u64);
        if used > self.drawn {
            self.draw(used - self.drawn)?;
        }
        self.used = used;
        Ok(())
    }

    /// Uncounts memory that was freed before its scope ends.
    pub fn give_back(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes as u64);
    }

    fn draw(&mut self, needed: u64) -> Result<(), Stop> {
        let max = self.limits.max_memory;
        let piece = needed.max(SMALLEST_DRAW.min(max / 64));
        let add = |in_use: u64| in_use.checked_add(piece).filter(|&total| total <= max);
        let pool = &self.limits.shared.memory_in_use;
        pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| Stop::MEMORY)?;
        self.drawn += piece;
        Ok(())
    }

    /// Runs a phase, then takes back the memory that it counted.
    pub fn scope<T>(&mut self, phase: impl FnOnce(&mut Self) -> T) -> T {
        let (before, outer) = (self.used, std::mem::take(&mut self.outlasting));
        let result = phase(self);
        self.used = (before + std::mem::replace(&mut self.outlasting, outer)).min(self.used);
        if self.drawn - self.used > 16 * SMALLEST_DRAW {
            self.return_spare_memory();
        }
        result
    }

    fn return_spare_memory(&mut self) {
        self.limits.shared.memory_in_use.fetch_sub(self.drawn - self.used, Ordering::Relaxed);
        self.drawn = self.used;
    }

    /// Runs a phase that grows something older than the present scope, so its memory stays counted.
    #[inline]
    pub fn outlasting<T>(&mut self, phase: impl FnOnce(&mut Self) -> T) -> T {
        let (used, outlasting) = (self.used, self.outlasting);
        let result = phase(self);
        self.outlasting = outlasting + self.used.saturating_sub(used);
        result
    }

    /// An empty vector with room for `capacity` items.
    #[inline]
    pub fn with_capacity<T>(&mut self, capacity: usize) -> Result<Vec<T>, Stop> {
        self.take(capacity.saturating_mul(size_of::<T>()))?;
        let mut items = Vec::new();
        items.try_reserve_exact(capacity).map_err(|_| Stop::MEMORY)?;
        Ok(items)
    }

    /// `vec![value; len]`, within the limits.
    #[inline]
    pub fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Stop> {
        const PIECE: usize = 1 << 20;
        let mut items = self.with_capacity(len)?;
        while items.len() < len {
            let piece = PIECE.min(len - items.len());
            self.work(piece / 16)?;
            items.resize(items.len() + piece, value.clone());
        }
        Ok(items)
    }

    /// Makes room in a vector for `more` items.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.grow(items, more) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let capacity = items.len().saturating_add(more).max(items.capacity() * 2).max(16);
        self.take((capacity - items.capacity()).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| Stop::MEMORY)
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    #[inline]
    pub fn push_heap<T: Ord>(&mut self, heap: &mut BinaryHeap<T>, item: T) -> Result<(), Stop> {
        if heap.len() == heap.capacity() {
            let more = heap.len().max(16);
            self.take(more * size_of::<T>())?;
            heap.try_reserve_exact(more).map_err(|_| Stop::MEMORY)?;
        }
        heap.push(item);
        Ok(())
    }

    /// Makes room in a map for one more entry.
    #[inline]
    pub fn reserve_entry<K: Eq + Hash, V, S: BuildHasher>(
        &mut self,
        map: &mut HashMap<K, V, S>,
    ) -> Result<(), Stop> {
        if map.len() < map.capacity() {
            return Ok(());
        }
        // A table has 8 slots for 7 entries, and the old one lives until the new one is filled.
        let table = |entries: usize| entries * 8 / 7 * (size_of::<(K, V)>() + 1);
        let (old, more) = (map.capacity(), map.capacity().max(28));
        self.take(table(old + more))?;
        self.work(old)?;
        map.try_reserve(more).map_err(|_| Stop::MEMORY)?;
        self.give_back(table(old));
        Ok(())
    }
}

/// For work that is in proportion to the level.
pub(crate) fn without_limits<T>(job: impl FnOnce(&mut Budget) -> Result<T, Stop>) -> T {
    let limits = Limits::new().max_memory(u64::MAX);
    job(&mut Budget::new(&limits)).expect("the machine has memory for a level")
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        if self.drawn > 0 {
            self.limits.shared.memory_in_use.fetch_sub(self.drawn, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_share_one_pool_and_give_it_back() {
        let limits = Limits::new().max_memory(1 << 20);
        let clone = limits.clone();
        let (mut first, mut second) = (Budget::new(&limits), Budget::new(&clone));
        assert_eq!(first.take(700_000), Ok(()));
        assert_eq!(second.take(700_000), Err(Stop::MEMORY));
        drop(first);
        assert_eq!(second.take(700_000), Ok(()));
    }

    #[test]
    fn a_scope_returns_its_memory() {
        let limits = Limits::new().max_memory(1000);
        let mut budget = Budget::new(&limits);
        assert_eq!(budget.scope(|budget| budget.take(900)), Ok(()));
        assert_eq!(budget.take(900), Ok(()));
        assert_eq!(budget.take(900), Err(Stop::MEMORY));
    }

    #[test]
    fn a_ration_binds_only_its_phase() {
        let limits = Limits::new();
        let mut budget = Budget::new(&limits);
        assert_eq!(budget.rationed(1 << 20, |budget| budget.work(1 << 19)), Ok(()));
        let nested = |budget: &mut Budget| budget.rationed(u64::MAX, |inner| inner.work(1 << 21));
        assert_eq!(budget.rationed(1 << 20, nested), Err(Stop::OutOfRation));
        assert_eq!(budget.work(1 << 30), Ok(()));
    }

    #[test]
    fn work_notices_the_deadline_and_a_cancel() {
        let limits = Limits::new().timeout(Duration::ZERO);
        assert_eq!(Budget::new(&limits).work(1 << 20), Err(Stop::TIME));
        limits.cancel();
        assert_eq!(Budget::new(&limits).work(1 << 20), Err(Limit::Cancelled.into()));
    }
}
