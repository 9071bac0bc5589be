//! The words and numbers of a line.

use crate::formats::{excerpt, whole_number};
use crate::{Error, Result, limits};

/// Commas and semicolons come from spreadsheets, and 0x1a ends a DOS file.
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | 0x1a))
        .filter(|word| !word.is_empty())
}

/// Every word of a line as a whole number, if each is one.
pub fn whole_numbers(line: &[u8]) -> Option<Vec<u64>> {
    words(line).map(whole_number).collect()
}

pub fn in_range(word: &[u8], highest: usize, what: &str) -> Result<u32> {
    match whole_number(word) {
        Some(number) if (1..=highest as u64).contains(&number) => Ok(number as u32),
        Some(number) => Err(Error::input(format!("{what} {number} lies outside 1 to {highest}"))),
        None => Err(Error::input(format!("{} is not the number of a {what}", excerpt(word)))),
    }
}

/// The vertex, from 0, that a word numbers from 1.
pub fn vertex(word: Option<&[u8]>, vertices: usize) -> Result<u32> {
    let word = word.ok_or_else(|| Error::input("the line ends where a vertex should be"))?;
    Ok(in_range(word, vertices, "vertex")? - 1)
}

pub fn real(word: &[u8]) -> Result<f64> {
    // Fortran writes its exponents with a D.
    let value = String::from_utf8_lossy(word).replace(['D', 'd'], "e").parse();
    value.map_err(|_| Error::input(format!("{} is not a number", excerpt(word))))
}

/// Refuses a declared number of edges that is too large even if each is counted both ways.
pub fn check_edges(declared: u128) -> Result<u64> {
    if declared > 2 * limits::EDGES as u128 {
        limits::check(declared, limits::EDGES, "edges")?;
    }
    Ok(declared as u64)
}
