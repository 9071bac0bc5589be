//! One spelling for all the ways in which people type a name.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The zeros of Arabic, Persian, the Indic scripts, Thai, Lao, Tibetan, Burmese and Khmer.
const ZEROS: [u32; 16] = [
    0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
    0xf20, 0x1040, 0x17e0,
];

/// A name without its letter case, Unicode form, invisible marks and spare spaces. Digits become
/// ASCII, and `7.0`, which a data frame makes of 7 in a column with a gap, is `7`.
pub(crate) fn folded(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        return name.into();
    }
    let visible = name.chars().filter(|&c| !is_invisible(c));
    let letters: String = visible.nfkc().map(ascii_digit).collect();
    // By way of capitals, so that ß is ss.
    let lower = letters.to_uppercase().to_lowercase();
    let spaced = Vec::from_iter(lower.split_whitespace()).join(" ");
    match spaced.strip_suffix(".0") {
        Some(whole) if whole.parse::<u64>().is_ok() => whole.to_owned().into(),
        _ => spaced.into(),
    }
}

/// A NUL, a soft hyphen, a space of no width or a mark of direction.
fn is_invisible(c: char) -> bool {
    matches!(c, '\0' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || ('\u{202a}'..='\u{202e}').contains(&c)
}

fn ascii_digit(c: char) -> char {
    let digit = |&zero| char::from_digit(u32::from(c).checked_sub(zero)?, 10);
    ZEROS.iter().find_map(digit).unwrap_or(c)
}
