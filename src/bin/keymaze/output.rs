//! Standard output, standard error and the exit status.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use keymaze::Limit;

use crate::diagnostic::Diagnostic;

/// How a command ends. Of several, the greatest applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Answered,
    /// A limit was reached.
    Unknown,
    /// `check`, `verify` or `judge` found a fault.
    Fault,
    BadInput,
    /// keymaze found a fault in its own result.
    InternalError,
}

impl Status {
    /// For a verb that a limit kept from its answer.
    pub fn at(limit: Limit) -> Self {
        if limit == Limit::InternalError { Self::InternalError } else { Self::Unknown }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Fault => 1,
            Self::BadInput => 2,
            Self::Unknown => 3,
            Self::InternalError => 4,
        }
    }

    /// Ends the process without waiting for its other threads.
    pub fn exit(self) -> ! {
        std::process::exit(self.code().into())
    }
}

/// Bad input or usage that ends a verb early, as a rendered diagnostic.
#[derive(Debug)]
pub struct Stop(pub String);

impl Stop {
    pub fn report(self) -> Status {
        eprint(&self.0);
        Status::BadInput
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(diagnostic.render())
    }
}

impl From<keymaze::Error> for Stop {
    fn from(error: keymaze::Error) -> Self {
        Diagnostic::from(error).into()
    }
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether nobody reads standard output any more.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Writes to standard output. Colours are dropped where they are not wanted. A closed pipe is no
/// failure, so that it never changes a verb's status.
pub fn print(text: &str) -> Result<(), Stop> {
    if !text.contains('\x1b') {
        return print_bytes(text.as_bytes());
    }
    finish(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// The same for bytes, which go out as they are.
pub fn print_bytes(bytes: &[u8]) -> Result<(), Stop> {
    finish(io::stdout().write_all(bytes))
}

fn finish(written: io::Result<()>) -> Result<(), Stop> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => IS_CLOSED.store(true, Relaxed),
        Err(error) => Err(Diagnostic::error(format!("cannot write the output: {error}")))?,
        Ok(()) => {}
    }
    Ok(())
}

/// Writes to standard error. Colours are dropped where they are not wanted.
pub fn eprint(text: &str) {
    if !text.is_empty() {
        // If standard error fails, there is nowhere left to say so.
        let _ = anstream::stderr().lock().write_all(text.as_bytes());
    }
}

/// Prints a level's file as UTF-8, unless that would lose a title in another encoding.
pub fn print_level(bytes: &[u8]) -> Result<(), Stop> {
    match keymaze::decode(bytes) {
        text if text.contains(char::REPLACEMENT_CHARACTER) => print_bytes(bytes),
        text => print(&text),
    }
}
