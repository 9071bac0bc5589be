//! Adjacency lists: a vertex and then its neighbours, as `a b c` (networkx) or as `a: b, c`.

use std::io::Write;

use super::builder::{Builder, Order, exact_number};
use super::{GraphFormat, GraphRecord, layout, titles};
use crate::formats::table::{Row, SAMPLE_BYTES, SAMPLE_ROWS, SPACES, Table, is_comment, quoted};
use crate::formats::{Input, excerpt, utf8};
use crate::{Error, Graph, Result};

pub(super) fn read(input: &mut Input) -> Result<Option<GraphRecord>> {
    let comments = Table::with_separator(input, SPACES).preamble()?;
    let ours = comments.contains(&layout::mark(GraphFormat::AdjacencyList));
    let mut builder = Builder::default();
    let any = if ours {
        read_rows(Table::with_separator(input, SPACES), false, &mut builder).map(|_| true)?
    } else if let Some(separator) = colon_separator(input)? {
        read_with_colons(input, separator, &mut builder).map(|()| true)?
    } else {
        let mut table = Table::new(input)?;
        if !layout::is_stamped(&comments) {
            skip_titles(&mut table, &mut builder)?;
        }
        read_rows(table, true, &mut builder)?
    };
    any.then(|| builder.finish(Order::Numeric, 1)).transpose()
}

fn skip_titles(table: &mut Table, builder: &mut Builder) -> Result<()> {
    let rows = table.sample()?.rows;
    let (titles, body) = rows.split_at(titles::above_numbers(&rows));
    builder.warnings.extend(titles.iter().map(titles::skipped));
    let Some((first, below)) = body.split_first() else { return Ok(()) };
    if first.get(0).and_then(exact_number).is_none()
        && !below.is_empty()
        && titles::is_foreign(first, below)
    {
        builder.warnings.push(titles::kept(first, "part of the graph"));
    }
    table.skip_to(first.line)
}

/// Says whether there were any. With `arrows`, one may follow the first name of a row.
fn read_rows(mut table: Table, arrows: bool, builder: &mut Builder) -> Result<bool> {
    let mut any = false;
    while let Some(row) = table.next()? {
        let mut names = row.values().peekable();
        let head = names.next().unwrap_or_default();
        names.next_if(|name| arrows && layout::arrow(name).is_some());
        add(builder, head, names).map_err(|e| e.at_line(row.line))?;
        any = true;
    }
    builder.warnings.extend(table.warnings());
    Ok(any)
}

fn add<'a>(
    builder: &mut Builder,
    head: &str,
    mut neighbours: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let u = builder.vertex(head)?;
    neighbours.try_for_each(|name| builder.id(name).and_then(|v| builder.join(u, v)))
}

/// What parts the neighbours, if nearly every line is a name, a colon and a list.
pub(super) fn colon_separator(input: &mut Input) -> Result<Option<u8>> {
    input.peek(|input| {
        let (mut lines, mut lists, mut bytes, mut separator) = (0, 0, 0, SPACES);
        let mut spaced_heads = false;
        while lines < SAMPLE_ROWS && bytes < SAMPLE_BYTES && input.advance()? {
            bytes += input.line().len() + 1;
            let line = String::from_utf8_lossy(input.line());
            if is_blank(input.line()) {
                continue;
            }
            lines += 1;
            if let Some((head, list)) = at_colon(&line) {
                lists += 1;
                spaced_heads |= lines > 1 && head.contains(' ') && !head.starts_with(['"', '(']);
                let parts = |&mark: &u8| {
                    Row::of_line(list, SPACES).values().any(|name| name.ends_with(mark as char))
                        || !list.contains(['"', '(']) && list.contains(mark as char)
                };
                separator = [b';', b','].into_iter().find(parts).unwrap_or(separator);
            }
        }
        // Where a name holds a space, a space cannot part two names.
        let separator = if separator == SPACES && spaced_heads { b',' } else { separator };
        Ok((lists > 0 && 3 * lists >= 2 * lines).then_some(separator))
    })
}

fn is_blank(line: &[u8]) -> bool {
    is_comment(line) || line.iter().all(|byte| b" \t,;".contains(byte))
}

/// Splits at a colon that ends a name. Those within `chr1:100` and `9:00` do not.
fn at_colon(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let name_end = line.strip_prefix('"').map_or(Some(0), |rest| Some(rest.find('"')? + 1))?;
    let colon = name_end + line[name_end..].find(':')?;
    let (head, list) = (line[..colon].trim_end(), &line[colon + 1..]);
    let numeric =
        |text: &str| text.split([' ', ',']).all(|w| w.is_empty() || exact_number(w).is_some());
    let parted = list.is_empty() || list.starts_with([' ', '\t', ',', ';', '[', '{']);
    let one_name =
        head.starts_with('(') || !head[name_end.min(head.len())..].contains([',', ';', '\t', '{']);
    let list = list.trim_matches([' ', '\t', ',', ';']);
    let bare = ["[]", "{}"]
        .iter()
        .find_map(|ends| list.strip_prefix(&ends[..1])?.strip_suffix(&ends[1..]));
    (!head.is_empty() && one_name && (parted || numeric(head) && numeric(list)))
        .then_some((head, bare.unwrap_or(list)))
}

fn read_with_colons(input: &mut Input, separator: u8, builder: &mut Builder) -> Result<()> {
    let mut begun = false;
    while input.advance()? {
        let line = input.number();
        if is_blank(input.line()) {
            continue;
        }
        let text = utf8(input.line()).map_err(|error| error.at_line(line))?;
        match at_colon(text) {
            Some((head, list)) => {
                let (head, list) = (Row::of_line(head, b'\t'), Row::of_line(list, separator));
                let head = without_apostrophes(head.get(0).unwrap_or_default());
                add(builder, head, list.values().map(without_apostrophes))
                    .map_err(|e| e.at_line(line))?;
                begun = true;
            }
            None if begun => {
                let message = format!("{} has no colon after its vertex", excerpt(text));
                return Err(Error::input(message).at_line(line));
            }
            None => builder
                .warnings
                .push(format!("line {line}, {}, is skipped as a title", excerpt(text))),
        }
    }
    Ok(())
}

/// Python prints the names in a list between apostrophes, and a name on its own without.
fn without_apostrophes(name: &str) -> &str {
    name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')).unwrap_or(name)
}

/// Lists each edge once, as networkx does.
pub(super) fn write(output: &mut impl Write, graph: &Graph) -> Result<()> {
    writeln!(output, "{}", layout::mark(GraphFormat::AdjacencyList))?;
    for u in 0..graph.vertex_count() {
        write!(output, "{}", quoted(&graph.label(u)))?;
        let itself = graph.has_edge(u, u).then_some(u);
        for v in itself.into_iter().chain(graph.neighbours(u).filter(|&v| v > u)) {
            write!(output, " {}", quoted(&graph.label(v)))?;
        }
        writeln!(output)?;
    }
    Ok(())
}
