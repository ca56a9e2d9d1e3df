//! Bad input, as it is thrown to JavaScript.

use keymaze::{Error, Position, Puzzle};
use serde::Serialize;
use wasm_bindgen::JsValue;

#[derive(Default, Serialize)]
pub struct Fault {
    message: String,
    help: Option<String>,
    /// The option at fault, or else the editor's file. The line and the column are in that.
    option: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    position: Option<Position>,
    /// The puzzles as which the text could be read instead.
    puzzles: Vec<String>,
    /// It could be read with no legend and no puzzle.
    is_plain: bool,
}

impl Fault {
    /// Any help is on the second line.
    pub fn new(text: impl ToString) -> Self {
        let text = text.to_string();
        let (message, help) = text.split_once('\n').unzip();
        let (message, help) = (message.unwrap_or(&text).to_owned(), help.map(str::to_owned));
        Self { message, help, ..Self::default() }
    }

    pub fn in_option(self, name: &str) -> Self {
        Self { option: Some(name.to_owned()), ..self }
    }

    pub fn with_readings(self, puzzles: &[Puzzle], is_plain: bool) -> Self {
        Self { puzzles: puzzles.iter().map(Puzzle::to_string).collect(), is_plain, ..self }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let origin = error.origin();
        let place = origin.map_or(error.place(), |origin| origin.place);
        let object = origin.map(ToString::to_string).filter(|object| !object.is_empty());
        let object = object.map(|object| format!(" ({object})")).unwrap_or_default();
        Self {
            message: error.message().to_owned() + &object,
            help: error.help().map(str::to_owned),
            file: origin.map(|origin| origin.file.clone()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            position: error.position(),
            ..Self::default()
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::new(error)
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        serde_json::json!(fault).to_string().into()
    }
}
