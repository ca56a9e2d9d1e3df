//! The library for JavaScript. A request, its answer and a fault are each JSON.
//!
//! Nothing is kept between calls, so a worker can be ended at any time.

mod editing;
mod fault;
mod graph;
mod grid;
mod input;
mod legend;
mod options;
mod verbs;

use std::sync::OnceLock;

use keymaze::front::FileKind;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use fault::Fault;
use legend::LegendText;

static FONT: OnceLock<[Vec<u8>; 3]> = OnceLock::new();

#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, Fault> {
    Ok(verbs::answer(&serde_json::from_str(request)?)?.to_string())
}

/// The bytes of a picture's file.
#[wasm_bindgen]
pub fn picture(request: &str) -> Result<Vec<u8>, Fault> {
    verbs::picture(&serde_json::from_str(request)?)
}

/// On this fault the caller fetches the font, calls [`set_font`] and asks again.
fn font() -> Result<[&'static [u8]; 3], Fault> {
    let files = FONT.get().ok_or_else(|| Fault::new("the font is not loaded"))?;
    Ok(files.each_ref().map(Vec::as_slice))
}

/// One of the library's messages in Korean.
#[wasm_bindgen]
pub fn korean(english: &str) -> String {
    keymaze::front::korean(english)
}

#[wasm_bindgen]
pub fn set_font(regular: Vec<u8>, bold: Vec<u8>, hangul: Vec<u8>) {
    FONT.get_or_init(|| [regular, bold, hangul]);
}

/// A file's text, and what it holds.
#[wasm_bindgen]
pub fn open(name: &str, bytes: &[u8]) -> String {
    let text = keymaze::decode(bytes);
    let kind = match FileKind::of(name, bytes) {
        _ if LegendText::is_graph(&text) => "text",
        _ if FileKind::has_extension(name.as_ref(), &["toml"]) => "legend",
        FileKind::Text => "text",
        FileKind::Map => "map",
        FileKind::Part => "part",
    };
    json!({ "name": name, "kind": kind, "text": text }).to_string()
}
