//! The shortcut for the commonest line: 81 digits and dots, and perhaps a note.
//!
//! It only ever agrees with the general reader, which takes every line that it declines.

use super::note;

const CELLS: usize = 81;
/// A longer note is left to the general reader, which knows the limit on a line.
const LONGEST_NOTE: usize = 1 << 10;

/// The cells of the first line of `bytes`, and the bytes that it takes up with its ending.
#[inline]
pub(super) fn line(bytes: &[u8]) -> Option<([u8; CELLS], usize)> {
    let (text, rest) = bytes.split_first_chunk::<CELLS>()?;
    // No early exit, so that both loops become a few vector instructions.
    let sound =
        text.iter().fold(true, |sound, &byte| sound & (byte.is_ascii_digit() | (byte == b'.')));
    if !sound {
        return None;
    }
    let mut cells = [0; CELLS];
    for (cell, byte) in cells.iter_mut().zip(text) {
        *cell = byte.saturating_sub(b'0');
    }
    let note = match rest.first()? {
        b'\n' => return Some((cells, CELLS + 1)),
        b'\r' => 0,
        b' ' | b'\t' | b',' | b';' | b':' | b'#' | b'|' => {
            let rest = &rest[..rest.len().min(LONGEST_NOTE)];
            let at = memchr::memchr3(b'\n', b'\r', b'#', rest)?;
            if rest[at] == b'#' { end_of_comment(rest)? } else { at }
        }
        _ => return None,
    };
    let ending = if rest[note] == b'\r' && *rest.get(note + 1)? == b'\n' { 2 } else { 1 };
    Some((cells, CELLS + note + ending))
}

/// Where the line ends, unless its comment gives a board.
fn end_of_comment(rest: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', rest).filter(|&end| note::find(&rest[..end]).is_none())
}
