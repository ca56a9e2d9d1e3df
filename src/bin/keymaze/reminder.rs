//! What a search says on standard error: its engines under `--verbose`, and that it runs on, where
//! no terminal shows its progress.
//!
//! The search itself writes that line, when it looks at its limits, so a quick one pays for no thread.

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Instant;

use keymaze::Limits;
use keymaze::front::options::{LimitOptions, cancel_when};

use crate::diagnostic::Diagnostic;
use crate::output::eprint;

const FIRST_SECOND: u64 = 10;
/// Some CI services end a job after ten silent minutes.
const MOST_SECONDS_APART: u64 = 300;

/// What the verb's searches do, and what bounds them.
static WORDS: OnceLock<(&str, String)> = OnceLock::new();

struct Search {
    title: String,
    began: Instant,
    next_second: u64,
}

thread_local! {
    static SEARCH: RefCell<Option<Search>> = const { RefCell::new(None) };
}

/// The limits for a verb's searches. `doing` follows the word "still".
pub fn limits(options: &LimitOptions, doing: &'static str) -> Limits {
    if options.verbose && log::set_logger(&Verbose).is_ok() {
        log::set_max_level(log::LevelFilter::Debug);
    }
    if io::stderr().is_terminal() {
        return options.limits();
    }
    let bound = match options.timeout {
        Some(timeout) => format!("--timeout ends it at {} s", timeout.as_secs_f64()),
        None => "--timeout SECONDS would bound it".to_owned(),
    };
    WORDS.get_or_init(|| (doing, bound));
    cancel_when(options.limits(), || {
        SEARCH.with_borrow_mut(|search| search.as_mut().map(remind));
        false
    })
}

/// Names the maze that this thread searches from now on.
pub fn begin(title: &str) {
    let title = title.to_owned();
    SEARCH.set(Some(Search { title, began: Instant::now(), next_second: FIRST_SECOND }));
}

fn remind(Search { title, began, next_second }: &mut Search) {
    let seconds = began.elapsed().as_secs();
    if seconds >= *next_second
        && let Some((doing, bound)) = WORDS.get()
    {
        *next_second = (6 * seconds).min(seconds + MOST_SECONDS_APART);
        let line = format!("{title}: still {doing} after {seconds} s; {bound}");
        eprint(&Diagnostic::remark(line).render());
    }
}

struct Verbose;

impl log::Log for Verbose {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("keymaze")
    }

    fn log(&self, record: &log::Record) {
        SEARCH.with_borrow(|search| {
            if let Some(Search { title, .. }) =
                search.as_ref().filter(|_| self.enabled(record.metadata()))
            {
                eprint(&format!("{title}: {}\n", record.args()));
            }
        });
    }

    fn flush(&self) {}
}
