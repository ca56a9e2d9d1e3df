//! The library's error as a `keymaze.Error`.

use pyo3::prelude::*;

pyo3::import_exception!(keymaze._error, Error);

/// What the lines and columns of an error refer to.
#[derive(Clone, Default)]
pub enum Origin {
    /// Text that the caller gave.
    #[default]
    Text,
    File(Box<str>),
    /// Text that was made from the caller's rows, so that only cells mean anything to them.
    Rows,
}

/// The library's hints name the command's flags.
const KEYWORDS: [(&str, &str); 10] = [
    ("--start, as", "start=, as"),
    ("`keymaze check` tries each", "keymaze.starts lists them"),
    ("--join", "keymaze.join"),
    ("--level", "keymaze.levels"),
    ("--legend arrows", "legend=\"arrows\""),
    ("--legend", "legend"),
    ("--puzzle boj-2206", "puzzle=\"boj-2206\""),
    ("--puzzle boj-14442", "puzzle=\"boj-14442\""),
    ("--puzzle hdu-1429", "puzzle=\"hdu-1429\""),
    ("--breaks", "breaks="),
];

pub fn raise(error: keymaze::Error) -> PyErr {
    raise_from(&error, &Origin::Text)
}

pub fn raise_from(error: &keymaze::Error, origin: &Origin) -> PyErr {
    let reword = |help: &str| {
        KEYWORDS.iter().fold(help.to_owned(), |help, (flag, keyword)| help.replace(flag, keyword))
    };
    let (mut place, mut file) = match origin {
        Origin::Text => (error.place(), None),
        Origin::File(file) => (error.place(), Some(file.to_string())),
        Origin::Rows => (None, None),
    };
    let mut message = error.message().to_owned();
    if let Some(origin) = error.origin() {
        (place, file) = (origin.place, Some(origin.file.clone()).filter(|file| !file.is_empty()));
        message.extend(
            Some(origin.to_string()).filter(|it| !it.is_empty()).map(|it| format!(" ({it})")),
        );
    }
    Error::new_err((
        message,
        error.help().map(reword),
        error.position().map(<(usize, usize)>::from),
        place.map(|place| place.line),
        place.map(|place| place.column),
        file,
    ))
}

/// An option that serde refused. Any help is on the message's second line.
pub fn bad_option(error: impl ToString) -> PyErr {
    let text = error.to_string();
    let (message, help) = text.split_once('\n').unzip();
    Error::new_err((message.unwrap_or(&text).to_owned(), help.map(str::to_owned)))
}
