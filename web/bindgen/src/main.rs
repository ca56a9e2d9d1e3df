//! Writes the module with its JavaScript glue, and the fonts that it leaves out, into a folder.
//!
//! This is the part of `wasm-bindgen-cli` that is needed. It builds in a fraction of the time, and
//! the lock file keeps it at the module's own version.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &paths[..] else {
        return Err("usage: keymaze-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("keymaze").web(true)?.typescript(true);
    bindgen.remove_name_section(true).generate(folder)?;
    fs::write(folder.join("regular.ttf"), dejavu::sans::regular())?;
    fs::write(folder.join("bold.ttf"), dejavu::sans::bold())?;
    fs::write(folder.join("hangul.ttf"), rwml_fonts::noto_sans_kr_subset())?;
    Ok(())
}
