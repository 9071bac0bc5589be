//! Rows of fields, as CSV and its relatives have them.
//!
//! One splitter serves every separator. Unlike a plain CSV reader it also takes runs of spaces,
//! comments and bracketed names, and it refuses a quote that is never closed.

use std::borrow::Cow;

use super::{Input, excerpt, utf8};
use crate::{Error, Result, limits};

/// How much of a table is looked at to tell its separator and its layout.
pub(super) const SAMPLE_ROWS: usize = 1000;
pub(super) const SAMPLE_BYTES: usize = 1 << 22;

/// Stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// Guards text for a CSV cell, so that a spreadsheet does not run it as a formula.
///
/// Text that starts with `=`, `+`, `-` or `@` gains a leading apostrophe, which this crate's readers
/// take off again. Quoting is left to the CSV writer.
pub(super) fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Text that already looks guarded is guarded again, so that the guard can always be undone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// A name as a field that reads back unchanged, whatever the separator.
pub(super) fn quoted(name: &str) -> Cow<'_, str> {
    let special = |c: char| c.is_whitespace() || c.is_control() || "\",;|:\u{feff}".contains(c);
    if name.is_empty()
        || name.contains(special)
        || name.starts_with("sep=")
        || name.starts_with(['#', '%', '/', '`', '(', '[', '{'])
    {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name.into()
    }
}

/// A name as a CSV cell.
pub(super) fn csv_cell(name: &str) -> Result<String> {
    if name.is_empty() || name.contains('\0') {
        return Err(Error::input(format!("CSV cannot hold the label {name:?}")));
    }
    Ok(quoted(&spreadsheet_text(name)).into_owned())
}

/// The fields of one row.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    /// Whether it is the comment that [`Table::directive`] asks for.
    pub is_directive: bool,
    text: String,
    fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug)]
struct Field {
    start: usize,
    end: usize,
    /// Between spaces, a pair of quotes is a name. Between commas it is an empty cell.
    named: bool,
}

impl Row {
    /// The number of fields, empty ones included.
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// The number of fields up to the last that is not empty.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| self.get(column).is_some()).map_or(0, |last| last + 1)
    }

    /// A field, unless it is missing or empty.
    pub fn get(&self, column: usize) -> Option<&str> {
        let field = self.fields.get(column).filter(|f| f.named)?;
        Some(&self.text[field.start..field.end])
    }

    /// The fields that are not empty.
    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).filter_map(|column| self.get(column))
    }

    /// The first column headed by one of the `names`, in any case and with any punctuation.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        (0..self.len()).find(|&at| self.get(at).is_some_and(|text| names.contains(&&*plain(text))))
    }

    /// Splits a line that stands alone, taking an open quote to end with it.
    pub fn of_line(line: &str, separator: u8) -> Self {
        let mut row = Self::default();
        if row.split(line, separator, false) {
            row.close(row.fields.last().map_or(0, |field| field.end), true, separator);
        }
        row
    }

    /// Adds the fields of a line, and says whether it ends inside quotes.
    fn split(&mut self, mut rest: &str, separator: u8, mut in_quotes: bool) -> bool {
        let is_padding = |c: char| c == ' ' || c == '\t' && separator != b'\t';
        let ends_field = |b: u8| b == separator || b == b'\t' && separator == SPACES;
        loop {
            let start = self.fields.last().map_or(0, |field| field.end);
            if !in_quotes {
                rest = rest.trim_start_matches(is_padding);
                if separator == SPACES && (rest.is_empty() || self.starts_comment(rest)) {
                    return false;
                }
                in_quotes = rest.starts_with('"');
                rest = &rest[usize::from(in_quotes)..];
            }
            let quoted = std::mem::take(&mut in_quotes);
            if quoted {
                let Some(after) = self.unquote(rest) else { return true };
                rest = after;
            }
            let grouped = if separator == SPACES { bracketed(rest) } else { 0 };
            let length = rest.bytes().skip(grouped).position(ends_field).map(|at| grouped + at);
            let field = &rest[..length.unwrap_or(rest.len())];
            let last = length.is_none() && !quoted && self.len() > 0 && separator != SPACES;
            let field = if last { field.split(" # ").next().unwrap_or(field) } else { field };
            self.text.push_str(field.trim_end_matches(is_padding));
            self.close(start, quoted, separator);
            match length {
                Some(length) => rest = &rest[length + 1..],
                None => return false,
            }
        }
    }

    /// A `#` inside a name is part of it, and so is one that starts the second name of an edge.
    fn starts_comment(&self, rest: &str) -> bool {
        let alone = |after: &str| after.is_empty() || after.starts_with([' ', '\t']);
        rest.strip_prefix('#').is_some_and(|after| self.len() != 1 || alone(after))
    }

    /// Copies text up to the closing quote, and returns what follows it.
    fn unquote<'a>(&mut self, mut rest: &'a str) -> Option<&'a str> {
        while let Some((text, after)) = rest.split_once('"') {
            self.text.push_str(text);
            let Some(more) = after.strip_prefix('"') else { return Some(after) };
            self.text.push('"');
            rest = more;
        }
        self.text.push_str(rest);
        None
    }

    fn close(&mut self, start: usize, quoted: bool, separator: u8) {
        let guarded =
            separator != SPACES && self.text[start..].strip_prefix('\'').is_some_and(needs_guard);
        let (start, end) = (start + usize::from(guarded), self.text.len());
        self.fields.push(Field { start, end, named: start < end || quoted && separator == SPACES });
    }
}

/// A heading in lower case, with only its letters and digits.
pub(super) fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A number, with a decimal point or a decimal comma.
pub(super) fn number(field: &str) -> Option<f64> {
    let parsed = field.parse().or_else(|_| field.replacen(',', ".", 1).parse());
    parsed.ok().filter(|_| field.bytes().any(|byte| byte.is_ascii_digit()))
}

/// The length of a leading group such as `(0, 1)` or `{'weight': 3}`, or 0.
fn bracketed(text: &str) -> usize {
    const LONGEST: usize = 1 << 10;
    if text.starts_with("{'") || text.starts_with("{\"") {
        return text.rfind('}').map_or(text.len(), |end| end + 1);
    } else if !text.starts_with(['(', '{']) {
        return 0;
    }
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(matches!(byte, b'(' | b'{')) - i32::from(matches!(byte, b')' | b'}'));
        depth == 0
    };
    text.bytes().take(LONGEST).position(closes).map_or(0, |end| end + 1)
}

/// The first rows of a table.
pub(super) struct Sample {
    pub rows: Vec<Row>,
    /// Whether they are all of it.
    pub whole: bool,
}

/// Reads the rows that are neither empty nor comments.
pub(super) struct Table<'a> {
    input: &'a mut Input,
    pub separator: u8,
    /// Whether a row may start with `#` or `%`, as it may below the header of a CSV file.
    pub hash_names: bool,
    /// A comment that starts with this is a row all the same.
    pub directive: Option<&'static str>,
    /// The first comment that would also do as a row.
    pub doubtful_comment: Option<u64>,
    row: Row,
}

impl<'a> Table<'a> {
    /// Tells the separator from the first rows.
    pub fn new(input: &'a mut Input) -> Result<Self> {
        let separator = input.peek(separator)?;
        Ok(Self::with_separator(input, separator))
    }

    pub fn with_separator(input: &'a mut Input, separator: u8) -> Self {
        Self {
            input,
            separator,
            hash_names: false,
            directive: None,
            doubtful_comment: None,
            row: Row::default(),
        }
    }

    /// The first rows, which stay unread.
    pub fn sample(&mut self) -> Result<Sample> {
        let separator = self.separator;
        self.input.peek(|input| {
            let mut table = Table::with_separator(input, separator);
            let (mut rows, mut bytes) = (Vec::new(), 0);
            while rows.len() < 4 || rows.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
                let Some(row) = table.next()? else { return Ok(Sample { rows, whole: true }) };
                bytes += row.text.len() + row.len();
                rows.push(row.clone());
            }
            Ok(Sample { rows, whole: false })
        })
    }

    /// The comments above the first row, which stay unread.
    pub fn preamble(&mut self) -> Result<Vec<String>> {
        self.input.peek(|input| {
            let mut comments = Vec::new();
            while comments.len() < SAMPLE_ROWS && input.advance()? && is_comment(input.line()) {
                comments.push(String::from_utf8_lossy(input.line()).into_owned());
            }
            Ok(comments)
        })
    }

    /// Passes over the rows above this line.
    pub fn skip_to(&mut self, line: u64) -> Result<()> {
        while self.input.number() + 1 < line && self.input.advance()? {}
        Ok(())
    }

    pub fn next(&mut self) -> Result<Option<&Row>> {
        while self.input.advance()? {
            let line = self.input.line();
            if declared(line).is_some() {
                continue;
            }
            self.row.line = self.input.number();
            self.row.is_directive = false;
            if is_comment(line) {
                self.row.is_directive =
                    self.directive.is_some_and(|d| line.starts_with(d.as_bytes()));
                let like_a_row = self.separator != SPACES
                    && line.get(1).is_some_and(|second| !b" \t#%".contains(second))
                    && line.contains(&self.separator);
                if like_a_row && !self.hash_names && self.separator != b'\t' {
                    self.doubtful_comment.get_or_insert(self.row.line);
                }
                if !(self.row.is_directive || like_a_row && self.hash_names) {
                    continue;
                }
            }
            self.read_row().map_err(|error| error.at_line(self.row.line))?;
            if self.row.width() > 0 {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    fn read_row(&mut self) -> Result<()> {
        self.row.text.clear();
        self.row.fields.clear();
        let (skipped, separator) =
            if self.row.is_directive { (1, SPACES) } else { (0, self.separator) };
        let mut open = self.row.split(utf8(&self.input.line()[skipped..])?, separator, false);
        while open {
            limits::check(self.row.text.len() as u128, limits::LINE, "bytes in quotes")?;
            if !self.input.advance()? {
                let start = self.row.fields.last().map_or(0, |field| field.end);
                let text = excerpt(&self.row.text[start..]);
                return Err(Error::input(format!("the quote before {text} is never closed")));
            }
            self.row.text.push_str(utf8(self.input.line_break())?);
            open = self.row.split(utf8(self.input.line())?, separator, true);
        }
        Ok(())
    }
}

/// Text copied from a page may come between Markdown's fences, which are shorter than any graph6
/// that starts like them.
pub(super) fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"```") && line.len() < 16
        || matches!(line.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', b' ', ..])
}

/// The separator that a line such as Excel's `sep=;` declares.
pub(super) fn declared(line: &[u8]) -> Option<u8> {
    match line {
        [b's', b'e', b'p', b'=', separator] => Some(*separator).filter(u8::is_ascii),
        _ => None,
    }
}

/// The separator that most rows hold outside quotes, if at least half do, and otherwise spaces.
fn separator(input: &mut Input) -> Result<u8> {
    // A later one wins a tie: names and decimals hold commas more often than tabs.
    const CANDIDATES: [u8; 4] = *b"|,;\t";
    let (mut votes, mut rows, mut bytes) = ([0; CANDIDATES.len()], 0, 0);
    let mut in_quotes = false;
    let mut found = [false; CANDIDATES.len()];
    while rows < SAMPLE_ROWS && bytes < SAMPLE_BYTES && input.advance()? {
        let line = input.line();
        bytes += line.len() + 1;
        if let Some(separator) = declared(line) {
            return Ok(separator);
        } else if !in_quotes && (is_comment(line) || line.trim_ascii().is_empty()) {
            continue;
        }
        let line = String::from_utf8_lossy(line);
        let (text, mut at, mut words) = (line.as_bytes(), 0, 0);
        while let Some(&byte) = text.get(at) {
            let before = at.checked_sub(1).map_or(b' ', |before| text[before]);
            let starts_field = before == b' ' || CANDIDATES.contains(&before);
            if byte == b'"' && (in_quotes || starts_field || before == b'"') {
                in_quotes = !in_quotes;
            } else if !in_quotes && byte == b'#' && before == b' ' && words > 1 {
                break;
            } else if !in_quotes {
                words += usize::from(before == b' ' && byte != b' ');
                let digit_follows = text.get(at + 1).is_some_and(u8::is_ascii_digit);
                let decimal = byte == b',' && words > 2 && before.is_ascii_digit() && digit_follows;
                let trailing = byte == b'\t' && text[at..].trim_ascii().is_empty();
                if let Some(candidate) = CANDIDATES.iter().position(|&c| c == byte) {
                    found[candidate] |= !(decimal || trailing && words > 1);
                } else if before == b' ' && byte.is_ascii() {
                    at += bracketed(&line[at..]).saturating_sub(1);
                }
                if trailing {
                    break;
                }
            }
            at += 1;
        }
        if !in_quotes {
            rows += 1;
            for (votes, found) in votes.iter_mut().zip(std::mem::take(&mut found)) {
                *votes += usize::from(found);
            }
        }
    }
    let best = CANDIDATES.into_iter().zip(votes).max_by_key(|&(_, votes)| votes);
    Ok(best.filter(|&(_, votes)| votes > 0 && 2 * votes >= rows).map_or(SPACES, |best| best.0))
}
