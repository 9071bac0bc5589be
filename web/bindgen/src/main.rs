//! Writes the JavaScript around the engine, so that nobody need install the right wasm-bindgen.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen
        .input_path(engine)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}
