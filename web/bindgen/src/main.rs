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

/// The engine only measures text, since the browser draws its SVG. So the rest of its font becomes
/// zeros, which cost next to nothing to download. The name table stays for its licence.
fn blank_the_outlines(engine: &mut [u8]) -> Result<(), Box<dyn Error>> {
    const KEPT: [&[u8; 4]; 7] = [b"OS/2", b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"name"];
    let font = dejavu::sans::regular();
    let start = memchr::memmem::find(engine, font).ok_or("the engine lacks the font")?;
    for table in ttf_parser::RawFace::parse(font, 0)?.table_records {
        if !KEPT.contains(&&table.tag.to_bytes()) {
            engine[start + table.offset as usize..][..table.length as usize].fill(0);
        }
    }
    Ok(())
}
