//! The marks that lay a table out, and the lines that are no rows.

/// The separator that stands for any run of spaces and tabs.
pub const SPACES: u8 = b' ';

/// Text copied from a page may come between Markdown's fences, which are shorter than any graph6
/// that starts like them.
pub fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"```") && line.len() < 16
        || matches!(line.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', b' ', ..])
}

pub(super) const RULE_MARKS: &[u8] = b"-=+|: \t";

/// Whether the line is drawn across the table, as below a header in Markdown.
pub(super) fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| RULE_MARKS.contains(byte))
        && line.iter().filter(|byte| matches!(byte, b'-' | b'=')).count() > 2
}
