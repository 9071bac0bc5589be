//! Reads a field in quotes, which may run over several lines.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};
use smallvec::SmallVec;

use super::lines::SPACES;

/// A reader and its separator. It is built at the first quote, as that takes longer than a row does.
#[derive(Default)]
pub(super) struct Quotes(Option<(u8, Box<Reader>)>);

/// What follows the part of a quoted field that lies on one line.
pub(super) enum After<'a> {
    /// The quote is still open.
    MoreOfIt,
    EndOfRow,
    Fields(&'a str),
}

impl Quotes {
    /// Adds the field that opens `line`, or the rest of an open one, to `text`.
    pub fn read<'a>(&mut self, line: &'a str, separator: u8, text: &mut String) -> After<'a> {
        self.0.take_if(|(own, _)| *own != separator);
        let (_, reader) = self.0.get_or_insert_with(|| {
            let end = Terminator::Any(if separator == SPACES { b'\t' } else { b'\n' });
            (separator, Box::new(ReaderBuilder::new().delimiter(separator).terminator(end).build()))
        });
        let mut field = SmallVec::new();
        let ended = feed(reader, line.as_bytes(), &mut field);
        // Only a closed field ends at a separator. An open one takes it in.
        let is_open = ended.is_none() && feed(reader, &[separator], &mut SmallVec::new()).is_none();
        let field = String::from_utf8_lossy(&field);
        if is_open {
            text.push_str(&field);
            return After::MoreOfIt;
        }
        let written = &line[..ended.map_or(line.len(), |length| length - 1)];
        let padding = &written[written.trim_end().len()..];
        text.push_str(field.strip_suffix(padding).unwrap_or(&field));
        ended.map_or(After::EndOfRow, |length| After::Fields(&line[length..]))
    }
}

/// Says how much of the `input` it took to end the field, if that ended.
fn feed(reader: &mut Reader, input: &[u8], field: &mut SmallVec<[u8; 64]>) -> Option<usize> {
    let (mut taken, mut buffer) = (0, [0; 64]);
    while taken < input.len() {
        let (result, read, written) = reader.read_field(&input[taken..], &mut buffer);
        field.extend_from_slice(&buffer[..written]);
        taken += read;
        if let ReadFieldResult::Field { .. } = result {
            return Some(taken);
        }
    }
    None
}
