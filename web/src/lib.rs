//! The library for JavaScript. A request, its answer and a fault are each JSON.
//!
//! Nothing is kept between calls, so a worker can be ended at any time.

mod fault;
mod input;
mod options;
mod verbs;

use std::sync::OnceLock;

use keymaze::front::FileKind;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use fault::Fault;

static FONT: OnceLock<[Vec<u8>; 2]> = OnceLock::new();

#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, Fault> {
    Ok(verbs::answer(&serde_json::from_str(request)?)?.to_string())
}

/// The bytes of a picture's file. An SVG or a PNG comes after [`set_font`].
#[wasm_bindgen]
pub fn picture(request: &str) -> Result<Vec<u8>, Fault> {
    let font = FONT.get().map(|files| files.each_ref().map(Vec::as_slice));
    verbs::picture(&serde_json::from_str(request)?, font.unwrap_or_default())
}

#[wasm_bindgen]
pub fn set_font(regular: Vec<u8>, bold: Vec<u8>) {
    FONT.get_or_init(|| [regular, bold]);
}

/// A file's text, and what it holds.
#[wasm_bindgen]
pub fn open(name: &str, bytes: &[u8]) -> String {
    let kind = match FileKind::of(name, bytes) {
        _ if FileKind::has_extension(name.as_ref(), &["toml"]) => "legend",
        FileKind::Text => "text",
        FileKind::Map => "map",
        FileKind::Part => "part",
    };
    json!({ "name": name, "kind": kind, "text": keymaze::decode(bytes) }).to_string()
}
