//! Formats that are not read, and would otherwise pass for a table of names.

use rustc_hash::FxHashSet;

use crate::formats::graphs::format::extension;
use crate::formats::table::{Row, SAMPLE_ROWS, Sample, is_comment};
use crate::formats::{Input, whole_number};
use crate::{Error, Result};

const SIGNATURES: [(&str, &str); 5] = [
    ("nodedef>", "GDF"),
    ("LEDA.GRAPH", "LEDA's format"),
    ("SECTION Graph", "SteinLib's format"),
    ("dl n=", "UCINET's DL"),
    ("(tlp ", "Tulip's format"),
];

fn refuse(format: Option<&str>) -> Result<()> {
    let not_read = |name| Error::input(format!("{name} is not read; export the graph as GraphML"));
    format.map(not_read).map_or(Ok(()), Err)
}

pub fn refuse_line(line: &[u8]) -> Result<()> {
    let starts = |start: &str| {
        line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
    };
    refuse(SIGNATURES.iter().find(|(start, _)| starts(start)).map(|&(_, name)| name))
}

pub fn refuse_extension(input: &Input) -> Result<()> {
    let own = input.name().and_then(|name| extension(name.as_ref())).unwrap_or_default();
    refuse(["TGF", "SIF", "LGL", "GAL"].into_iter().find(|name| name.eq_ignore_ascii_case(&own)))
}

/// TGF gives each vertex a line, then has a lone `#`, and then lists edges between those vertices.
pub fn refuse_tgf(input: &mut Input) -> Result<()> {
    let (mut ids, mut parting, mut edges) = (FxHashSet::<Vec<u8>>::default(), None, 0);
    while edges < SAMPLE_ROWS && input.advance()? {
        let line = input.line().trim_ascii();
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (Some(first), second) = (words.next(), words.next()) else { continue };
        let is_numbers = |word: Option<&[u8]>| word.and_then(whole_number).is_some();
        // A long path would otherwise be read twice.
        let is_long_list =
            ids.len() > SAMPLE_ROWS && (is_numbers(second) || !is_numbers(Some(first)));
        if parting.is_some() {
            if !(ids.contains(first) && second.is_some_and(|second| ids.contains(second))) {
                return Ok(());
            }
            edges += 1;
        } else if line == b"#" && !ids.is_empty() {
            parting = Some(input.number());
        } else if !is_comment(line) && (is_long_list || !ids.insert(first.to_vec())) {
            return Ok(());
        }
    }
    parting.map_or(Ok(()), |line| refuse(Some("TGF")).map_err(|error| error.at_line(line)))
}

/// GAL counts its regions, and gives each a line with the number of its neighbours and a line of those.
pub fn refuse_gal(sample: &Sample) -> Result<()> {
    let count = |row: &Row, column| whole_number(row.get(column)?.as_bytes());
    let (first, mut rows) = (&sample.rows[0], sample.rows[1..].iter());
    let regions = match first.width() {
        1 => count(first, 0),
        4 if first.get(0) == Some("0") => count(first, 1),
        _ => return Ok(()),
    };
    let (mut found, mut lists) = (0, 0);
    while let Some(row) = rows.next() {
        let Some(neighbours) = count(row, 1).filter(|_| row.width() == 2) else { return Ok(()) };
        if neighbours > 0 && rows.next().is_some_and(|list| list.width() as u64 != neighbours) {
            return Ok(());
        }
        (found, lists) = (found + 1, lists + usize::from(neighbours > 0));
    }
    let is_gal = lists > 1 && regions.is_some_and(|regions| regions == found || !sample.whole);
    refuse(is_gal.then_some("GAL")).map_err(|error| error.at_line(first.line))
}

/// Its hard constraints on periods and rooms would change the answer.
pub fn refuse_itc(input: &mut Input) -> Result<()> {
    if input.skip_space()? == Some(b'[') && input.buffered().starts_with(b"[Exams:") {
        let cause = "ITC 2007's format is not read; save a table of each exam and its students";
        return Err(Error::input(cause).at_line(input.number() + 1));
    }
    Ok(())
}
