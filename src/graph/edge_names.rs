//! An edge is named `A-B`. An end that holds `-` or `"` stands in quotes, which keeps the names distinct.

use std::borrow::Cow;

fn needs_quotes(label: &str) -> bool {
    label.contains(['-', '"'])
}

/// The name of the edge between two labels.
pub(crate) fn edge_name(first: &str, second: &str) -> String {
    format!("{}-{}", written_end(first), written_end(second))
}

fn written_end(label: &str) -> Cow<'_, str> {
    if needs_quotes(label) {
        format!("\"{}\"", label.replace('\\', r"\\").replace('"', "\\\"")).into()
    } else {
        label.into()
    }
}

/// The labels of the two ends, if this is the name of an edge.
pub(crate) fn ends_of_edge_name(name: &str) -> Option<[Cow<'_, str>; 2]> {
    let (first, rest) = read_end(name)?;
    let (second, rest) = read_end(rest.strip_prefix('-')?)?;
    rest.is_empty().then_some([first, second])
}

/// The name as [`edge_name`] spells it, with any `#2` that follows.
pub(crate) fn respelt_edge_name(name: &str) -> Option<String> {
    let (first, rest) = read_end(name)?;
    let (second, rest) = read_end(rest.strip_prefix('-')?)?;
    Some(edge_name(&first, &second) + rest)
}

/// The label at the start of `text`, and what follows it.
fn read_end(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (label, rest) = text.split_at(text.find(['-', '"']).unwrap_or(text.len()));
        return Some((label.into(), rest));
    };
    let (mut label, mut letters) = (String::new(), quoted.chars());
    loop {
        match letters.next()? {
            '"' => return needs_quotes(&label).then(|| (label.into(), letters.as_str())),
            '\\' => label.push(read_escape(&mut letters)?),
            letter => label.push(letter),
        }
    }
}

/// Only `\"` and `\\` are written. The others are in files from version 0.2.
fn read_escape(letters: &mut std::str::Chars) -> Option<char> {
    Some(match letters.next()? {
        '0' => '\0',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let (code, rest) = letters.as_str().strip_prefix('{')?.split_once('}')?;
            *letters = rest.chars();
            char::from_u32(u32::from_str_radix(code, 16).ok()?)?
        }
        letter => letter,
    })
}
