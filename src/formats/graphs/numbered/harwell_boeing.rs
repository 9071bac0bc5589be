//! Harwell-Boeing and Rutherford-Boeing matrices, by Duff, Grimes and Lewis. Four or five lines of
//! header are followed by where each column starts, the row of each entry, and perhaps its value.
//! Vertices count from 1, and any entry but 0 is an edge. In a matrix that is wanted as such, a stored
//! 0 is an entry too.

use super::fields::{check_edges, in_range, real, whole_numbers, words};
use super::sparse::{pattern, sides};
use crate::formats::graphs::reading::{Reading, Remarks};
use crate::formats::graphs::spec::{Reader, Request, Spec};
use crate::formats::{Input, excerpt, whole_number};
use crate::graph::{Listed, Reverse};
use crate::{Error, Result, WarningKind};

pub const SPEC: Spec =
    Spec { hints: &["hb", "rb"], opens, ..Spec::new("Harwell-Boeing", Reader::UntilError(read)) };

/// The title may have been passed over as empty, or as a comment.
fn opens(input: &mut Input) -> Result<bool> {
    let mut counted = false;
    for _ in 0..3 {
        if !input.advance()? {
            break;
        } else if counted && Shape::parse(input.line()).is_some() {
            return Ok(true);
        }
        counted = line_counts(input.line()).is_some();
    }
    Ok(false)
}

/// The lines in all, and then those of the starts, rows, values and any right-hand sides.
fn line_counts(line: &[u8]) -> Option<Vec<u64>> {
    whole_numbers(line).filter(|counts| (4..=5).contains(&counts.len()))
}

/// What the third line says.
struct Shape {
    /// The letters for the kind of values, the symmetry, and assembled or elemental.
    kind: [u8; 3],
    rows: u64,
    columns: u64,
    entries: u64,
}

impl Shape {
    fn parse(line: &[u8]) -> Option<Self> {
        let (kind, sizes) = line.trim_ascii_start().split_first_chunk::<3>()?;
        let kind = kind.map(|letter| letter.to_ascii_uppercase());
        let known = [&b"RCIPQ"[..], b"SUHZR", b"AE"];
        let (&[rows, columns, entries] | &[rows, columns, entries, _]) = &whole_numbers(sizes)?[..]
        else {
            return None;
        };
        let is_known = known.iter().zip(kind).all(|(letters, letter)| letters.contains(&letter));
        is_known.then_some(Self { kind, rows, columns, entries })
    }
}

/// The width of a field in each of the Fortran formats on a line, such as 5 for `(16I5)`.
fn widths(line: &[u8]) -> Vec<usize> {
    let width = |format: &[u8]| {
        let letter =
            format.iter().position(|byte| b"IEDFG".contains(&byte.to_ascii_uppercase()))?;
        let digits = format[letter + 1..].split(|byte| !byte.is_ascii_digit());
        digits.filter_map(whole_number).next().map(|width| width.max(1) as usize)
    };
    line.split(|&byte| byte == b')').filter_map(width).collect()
}

fn header_line<T>(input: &mut Input, what: &str, parse: fn(&[u8]) -> Option<T>) -> Result<T> {
    let parsed = input.advance()?.then(|| parse(input.line())).flatten();
    parsed.ok_or_else(|| Error::input(format!("Harwell-Boeing needs {what} on this line")))
}

/// Hands over `count` fields. Those that fill their `width` have no space between them.
fn each_field(
    input: &mut Input,
    (count, width): (u64, usize),
    what: &str,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut taken = 0;
    while taken < count {
        if !input.advance()? {
            return Err(Error::input(format!("the file ends after {taken} of its {count} {what}")));
        }
        let line = input.line().trim_ascii_end();
        // A Fortran exponent may hold a space in place of its plus sign.
        let is_spaced = words(line).all(|word| word.len() <= width && !word.ends_with(b"E"));
        let fields: Vec<&[u8]> =
            if is_spaced { words(line).collect() } else { line.chunks(width).collect() };
        taken += fields.len() as u64;
        if taken > count {
            return Err(Error::input(format!("only {count} {what} are declared")));
        }
        for field in fields {
            take(field.trim_ascii())?;
        }
    }
    Ok(())
}

/// The row and the column of each entry.
fn places(
    input: &mut Input,
    [rows, columns]: [usize; 2],
    entries: u64,
    widths: &[usize],
) -> Result<Vec<[u32; 2]>> {
    let mut starts = Vec::new();
    each_field(input, (columns as u64 + 1, widths[0]), "column starts", |field| {
        let start = in_range(field, entries as usize + 1, "column start")? as usize - 1;
        let rises = starts.last().map_or(start == 0, |&last| last <= start);
        starts.push(start);
        if rises { Ok(()) } else { Err(Error::input("the column starts must rise from 1")) }
    })?;
    if starts[columns] as u64 != entries {
        let held = starts[columns];
        return Err(Error::input(format!("the columns hold {held} entries, not {entries}")));
    }
    let (mut places, mut column) = (Vec::new(), 0);
    each_field(input, (entries, widths[1]), "rows", |field| {
        while starts[column + 1] <= places.len() {
            column += 1;
        }
        places.push([in_range(field, rows, "row")? - 1, column as u32]);
        Ok(())
    })?;
    Ok(places)
}

fn matrix(input: &mut Input, request: &Request) -> Result<Reading> {
    let counts = header_line(input, "its counts of lines", line_counts)?;
    let shape = header_line(input, "the type and size of the matrix", Shape::parse)?;
    let [kind, symmetry, storage] = shape.kind;
    if storage == b'E' {
        return Err(Error::input("a Harwell-Boeing matrix of elements is not read; assemble it"));
    }
    let is_mirrored = !b"UR".contains(&symmetry);
    let sides = sides(shape.rows, shape.columns, request.matrix.is_some() && !is_mirrored)?;
    let entries = check_edges(shape.entries.into())?;
    let widths = header_line(input, "its formats", |l| Some(widths(l)).filter(|w| w.len() > 1))?;
    let right_hand_lines = counts.get(4).copied().unwrap_or(0);
    if right_hand_lines > 0 {
        header_line(input, "the type of its right-hand sides", |_| Some(()))?;
    }
    let places = places(input, sides, entries, &widths)?;
    let parts = if counts[3] == 0 { 0 } else { 1 + usize::from(kind == b'C') };
    let (width, mut values) = (widths.get(2).copied().unwrap_or(usize::MAX), Vec::new());
    each_field(input, (parts as u64 * entries, width), "values", |field| {
        let joined: Vec<u8> = field.iter().copied().filter(|&byte| byte != b' ').collect();
        values.push(real(&joined)?);
        Ok(())
    })?;
    let last = input.number().saturating_add(right_hand_lines);
    while input.advance()? {
        if input.number() > last && words(input.line()).next().is_some() {
            let text = excerpt(input.line());
            return Err(Error::input(format!("{text} follows the end of the matrix")));
        }
    }

    if let Some(kind) = request.matrix {
        let pattern =
            pattern(sides, places.iter().map(|&[row, column]| (row, column)), is_mirrored)?;
        return Reading::of_matrix(pattern, kind, 1, Remarks::default());
    }
    let (mut arcs, mut remarks) = (request.listing(), Remarks::default());
    for (at, &[row, column]) in places.iter().enumerate() {
        let value = &values[at * parts..][..parts];
        if parts == 0 || value.iter().any(|&part| part != 0.0) {
            arcs.push(row, column, (parts == 1).then(|| value[0]))?;
        }
    }
    if let zeros @ 1.. = places.len() - arcs.len() {
        let message = format!("entries that are 0 make no edge, and the file lists {zeros}");
        remarks.warn(WarningKind::Ignored, message);
    }
    let Listed { graph, one_way, .. } = arcs.into_graph(sides[0], Reverse::Same)?;
    remarks.warn_if_directed(one_way.is_some() && !is_mirrored);
    Ok(Reading::new(graph.numbered_from_one(), 1, remarks))
}

fn read(input: &mut Input, request: &Request) -> Result<Option<Reading>> {
    let titled = input.advance()?;
    titled
        .then(|| matrix(input, request).map_err(|error| error.at_line(input.number())))
        .transpose()
}
