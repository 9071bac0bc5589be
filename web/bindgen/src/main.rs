//! Writes the JavaScript around the engine, so that nobody need install the right wasm-bindgen.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut engine = std::fs::read(engine)?;
    blank_the_outlines(&mut engine)?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen
        .input_bytes("engine", engine)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}

/// The engine only measures text, since the browser draws its SVG. So the font's outlines and the
/// names of its glyphs become zeros, which cost next to nothing to download.
fn blank_the_outlines(engine: &mut [u8]) -> Result<(), Box<dyn Error>> {
    let font = ttf_parser::RawFace::parse(dejavu::sans::regular(), 0)?;
    for tag in [b"glyf", b"post"] {
        let table = font.table(ttf_parser::Tag::from_bytes(tag)).ok_or("the font lacks a table")?;
        let start = memchr::memmem::find(engine, table).ok_or("the engine lacks the font")?;
        engine[start..][..table.len()].fill(0);
    }
    Ok(())
}
