//! The note that gives a puzzle's board, such as `# board: box=3x2 diagonal`.

use super::rules;
use super::stated::Stated;
use crate::Result;

const OPENING: &[u8] = b"board:";

/// What follows the opening of a note that starts the `comment`.
fn opened(comment: &[u8]) -> Option<&[u8]> {
    let (opening, rest) = comment.trim_ascii_start().split_at_checked(OPENING.len())?;
    // `# Board: 12` only numbers a puzzle.
    let has_words = rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    (opening.eq_ignore_ascii_case(OPENING) && has_words).then_some(rest)
}

/// Where the note starts in a line, and its words, which end with its field.
pub(super) fn find(line: &[u8]) -> Option<(usize, &[u8])> {
    memchr::memchr_iter(b'#', line).find_map(|at| {
        let words = opened(&line[at + 1..])?.split(|byte| b"#\";\t|".contains(byte)).next()?;
        Some((at, words))
    })
}

/// The line without its note, and what that says.
pub(super) fn split(line: &str) -> (&str, Option<Result<Stated>>) {
    match find(line.as_bytes()) {
        Some((at, words)) => (&line[..at], Some(read(&String::from_utf8_lossy(words)))),
        None => (line, None),
    }
}

fn read(words: &str) -> Result<Stated> {
    let mut stated = Stated { is_whole: true, ..Stated::default() };
    rules::read_words(words, &mut stated)?;
    Ok(stated)
}
