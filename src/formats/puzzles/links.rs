//! Links that hold a whole puzzle. Nothing is ever fetched.

use serde_json::{Map, Value};

use super::cell::Cell;
use super::stated::Stated;
use super::{fpuzzles, sudokuwiki};
use crate::{Error, Result, limits};

const SITES: [&str; 4] = ["sudokuwiki.org", "f-puzzles.com", "sudokupad", "crackingthecryptic.com"];
/// What comes before the packed JSON of f-puzzles, there and at SudokuPad.
const PACKED: [&str; 5] = ["/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz", "load="];
const RESPELT: [(&str, &str); 5] =
    [("%2B", "+"), ("%20", "+"), ("%2F", "/"), ("-", "/"), ("%3D", "=")];

/// The puzzle of a line's link, if it has one. A link that holds none may only credit a source.
pub(super) fn read(line: &str) -> Option<Result<(Vec<Cell>, Stated)>> {
    let text = line.split('#').next().filter(|text| text.contains('/'))?;
    let mut words = text.split([' ', '\t', '"', ',', ';', '<', '>', '(', ')']);
    let link = words.find(|word| SITES.iter().any(|site| word.to_lowercase().contains(site)))?;
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
    if let Some(cells) = parameter("bd=") {
        let page = path.rsplit('/').next().unwrap_or_default();
        return Some(sudokuwiki::read(page, cells, parameter("jigmap=")));
    } else if let Some((_, packed)) = PACKED.iter().find_map(|mark| link.split_once(mark)) {
        let packed = packed.split(['&', '?']).next().unwrap_or_default();
        return Some(unpack(packed).and_then(|object| fpuzzles::read(&object)));
    }
    let message =
        "this link holds no puzzle that can be read; open it, and export a full f-puzzles link";
    let is_alone = !text.trim().contains([' ', '\t', ',', ';']) && !path.contains(SITES[0]);
    is_alone.then(|| Err(Error::input(message)))
}

fn unpack(packed: &str) -> Result<Map<String, Value>> {
    // lz-str cannot be stopped part way, so only this limit bounds its work.
    limits::check(packed.len() as u128, limits::PACKED_LINK, "characters in a link")?;
    let damaged = || Error::input("the link is damaged, or was cut short");
    // Sites drop the padding, and respell the signs of base 64 for an address.
    let mut padded = format!("{packed}=");
    for (spelt, sign) in RESPELT {
        padded = padded.replace(spelt, sign).replace(&spelt.to_lowercase(), sign);
    }
    let text = lz_str::decompress_from_base64(&padded).ok_or_else(damaged)?;
    limits::check(text.len() as u128, limits::PUZZLE_LINE, "characters unpacked from a link")?;
    let object = serde_json::from_str(&String::from_utf16_lossy(&text));
    object.ok().filter(fpuzzles::is_its).ok_or_else(damaged)
}
