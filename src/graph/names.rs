//! When two spellings are one name.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A name without its outer spaces, and in Unicode's composed form (NFC).
pub(crate) fn normal_name(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect() }
}
