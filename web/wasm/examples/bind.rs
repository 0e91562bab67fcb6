//! Writes the JavaScript side of the compiled module: `bind MODULE.wasm FOLDER`.
//!
//! This is the `wasm-bindgen` command without its test server, at the version in the lock file. It
//! is an example because `cargo install --git` must find only one binary in the repository.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { return Err("usage: bind MODULE.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("gridspin").web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
