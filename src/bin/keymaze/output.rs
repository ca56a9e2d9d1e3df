//! Standard output, standard error and the exit status.

use std::io::{self, Write};

use serde_json::{Map, Value};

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
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Fault => 1,
            Self::BadInput => 2,
            Self::Unknown => 3,
        }
    }
}

/// Why a verb ends early.
#[derive(Debug)]
pub enum Stop {
    /// Bad input or usage, as a rendered diagnostic.
    Error(String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Stop {
    /// Says why, if anyone should hear it.
    pub fn report(self) -> Status {
        match self {
            Self::Error(text) => {
                eprint(&text);
                Status::BadInput
            }
            Self::ClosedPipe => Status::Answered,
        }
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Error(diagnostic.render())
    }
}

impl From<keymaze::Error> for Stop {
    fn from(error: keymaze::Error) -> Self {
        Diagnostic::from(error).into()
    }
}

/// Writes to standard output. Colours are dropped where they are not wanted.
pub fn print(text: &str) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    let written = match text.contains('\x1b') {
        true => anstream::AutoStream::auto(&mut stdout).write_all(text.as_bytes()),
        false => stdout.write_all(text.as_bytes()),
    };
    written.and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        _ => Diagnostic::error(format!("cannot write the output: {error}")).into(),
    })
}

/// Writes to standard error. Colours are dropped where they are not wanted.
pub fn eprint(text: &str) {
    if !text.is_empty() {
        // If standard error fails, there is nowhere left to say so.
        let _ = anstream::stderr().lock().write_all(text.as_bytes());
    }
}

/// One line of JSON, with its fields in the order they were added.
#[derive(Default)]
pub struct Object(Map<String, Value>);

impl Object {
    /// Adds a field; `None` is `null`.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    /// The text, with its line end.
    pub fn line(self) -> String {
        let mut line = Value::from(self).to_string();
        // JSON lets these control characters stand, but a terminal may obey them.
        let is_raw = |c| matches!(c, '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}');
        while let Some((at, raw)) = line.rmatch_indices(is_raw).next() {
            let escaped = format!("\\u{:04x}", raw.chars().next().map_or(0, u32::from));
            line.replace_range(at..at + raw.len(), &escaped);
        }
        line + "\n"
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}
