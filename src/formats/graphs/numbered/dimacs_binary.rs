//! Binary DIMACS: the length of a text preamble, the preamble, and the lower triangle of the
//! adjacency matrix with its diagonal. Each row starts a new byte, highest bit first.

use std::io::Read;

use super::dimacs::Lines;
use super::problem::{self, Problem};
use crate::formats::graphs::reading::Reading;
use crate::formats::graphs::spec::{Reader, Request, Spec};
use crate::formats::input::Bytes;
use crate::formats::{Input, whole_number};
use crate::{Error, Result, limits};

pub const SPEC: Spec =
    Spec { extensions: &["b"], opens, ..Spec::new("binary DIMACS", Reader::UntilError(read)) };

fn opens(input: &mut Input) -> Result<bool> {
    let has_length = input.advance()? && whole_number(input.line().trim_ascii()).is_some();
    Ok(has_length && problem::body(input)?.is_some())
}

fn read(input: &mut Input, request: &Request) -> Result<Option<Reading>> {
    if !input.advance()? {
        return Ok(None);
    }
    let length = whole_number(input.line().trim_ascii()).ok_or_else(|| {
        Error::input("binary DIMACS starts with the length of its preamble").at_line(1)
    })?;
    let length = limits::check(length.into(), limits::LINE, "bytes of preamble")
        .map_err(|e| e.at_line(1))?;
    let mut bytes = Vec::new();
    let mut reader = Lines::new(request);
    take(input, length, &mut bytes, "its preamble")?;
    for (text, line) in bytes.split(|&byte| byte == b'\n').zip(2..) {
        reader.add(text.trim_ascii(), line).map_err(|error| error.at_line(line))?;
    }
    let vertices = reader.problem.as_ref().ok_or_else(Problem::missing)?.vertices;
    for u in 0..vertices {
        take(input, u / 8 + 1, &mut bytes, "its matrix")?;
        for v in (0..=u).filter(|v| bytes[v / 8] & 0x80 >> (v % 8) != 0) {
            reader.edges.push(u as u32, v as u32, None)?;
        }
    }
    if input.skip_space()?.is_some() {
        return Err(Error::input(format!(
            "binary DIMACS goes on past the matrix of its {vertices} vertices"
        )));
    }
    reader.finish()
}

/// Reads into `bytes`, which grows only as they arrive.
fn take(input: &mut Input, count: usize, bytes: &mut Vec<u8>, part: &str) -> Result<()> {
    bytes.clear();
    if Bytes(input).take(count as u64).read_to_end(bytes)? < count {
        return Err(Error::input(format!("binary DIMACS ends in the middle of {part}")));
    }
    Ok(())
}
