//! A JSON value that is held whole: which key has the cells, and what the others say of the board.

use std::cell::LazyCell;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::block::Row;
use super::cell::{Cell, LONG_WORD, is_square};
use super::headings::{NAME_HEADINGS, PUZZLE_HEADINGS};
use super::spec::Findings;
use super::stated::Stated;
use super::{fpuzzles, regions, rules};
use crate::formats::json;
use crate::formats::table::plain;
use crate::{Error, Result};

type Object = Map<String, Value>;

/// Where the cells may be if no key names a puzzle.
const OTHER_KEYS: [&str; 6] = ["cells", "value", "solution", "solutions", "data", "items"];

/// Adds the puzzles of an object, for which whatever is `inherited` from around it holds too.
pub(super) fn add_object(object: &Object, inherited: &Stated, line: u64, found: &mut dyn Findings) {
    found.end_block();
    let before = found.waiting();
    if let Some((_, name)) = under(object, &NAME_HEADINGS, |it| it.is_string() || it.is_number()) {
        found.name(json::text(name));
    }
    if fpuzzles::is_its(object) {
        return found.add_stated(fpuzzles::read(object), line);
    } else if let Some((key, cells)) = cells_entry(object) {
        match stated(object, key, inherited) {
            Ok(stated) => {
                let outer = found.state(Some(Arc::new(Ok(stated.clone()))));
                add_value(cells, &stated, line, found);
                found.state(outer);
            }
            Err(error) => found.fail(error.at_line(line)),
        }
    } else if object.values().all(Value::is_object) {
        // Puzzles under their names.
        for (name, value) in object {
            found.name(name.clone());
            add_value(value, inherited, line, found);
        }
    }
    if found.waiting() == before {
        found.fail(Error::input("the object has no `puzzle` or `solution`").at_line(line));
    }
}

/// The JSON parser has bounded the depth.
fn add_value(value: &Value, stated: &Stated, line: u64, found: &mut dyn Findings) {
    match value {
        Value::Object(object) => add_object(object, stated, line, found),
        Value::Array(values) if values.iter().any(is_cell) => {
            let mut row = Row { line, ..Row::default() };
            for value in values {
                row.add_word(json::text(value).trim());
            }
            found.add_row(row);
        }
        Value::Array(values) => {
            for value in values {
                add_value(value, stated, line, found);
            }
            found.end_block();
        }
        Value::String(text) => found.add_string(text, line),
        _ => {}
    }
}

fn is_cell(value: &Value) -> bool {
    match value {
        Value::String(text) => Cell::of_word(text.trim()).is_some(),
        other => !other.is_array() && !other.is_object(),
    }
}

/// The first entry under one of the `names` whose value `is_wanted`.
fn under<'a>(
    object: &'a Object,
    names: &[&str],
    is_wanted: impl Fn(&Value) -> bool,
) -> Option<(&'a String, &'a Value)> {
    let entries = Vec::from_iter(object.iter().map(|entry| (plain(entry.0), entry)));
    let named = |name: &&str| entries.iter().find(|(key, entry)| key == name && is_wanted(entry.1));
    names.iter().find_map(named).map(|&(_, entry)| entry)
}

/// The entry that holds the cells, or the puzzles.
fn cells_entry(object: &Object) -> Option<(&String, &Value)> {
    let may_hold = |value: &Value| value.is_array() || value.is_object() || value.is_string();
    // `puzzle` may be a mere number or name, and `board` may be only the rules.
    let holds = |value: &Value| match value {
        Value::String(text) => text.len() >= LONG_WORD && !is_board(value),
        _ => may_hold(value) && !is_board(value),
    };
    let has_blanks = |&(key, value): &(&String, &Value)| {
        !rules::is_key(key)
            && !rules::is_harmless(key)
            && digits(value).is_some_and(|digits| digits.contains(&0))
            && !rules::is_map(value)
    };
    under(object, &PUZZLE_HEADINGS, holds)
        .or_else(|| object.iter().find(has_blanks))
        .or_else(|| under(object, &PUZZLE_HEADINGS, |value| may_hold(value) && !is_board(value)))
        .or_else(|| under(object, &OTHER_KEYS, may_hold))
        .or_else(|| object.iter().next().filter(|(_, only)| object.len() == 1 && may_hold(only)))
}

/// Whether it is a board's description, as our own results have one.
fn is_board(value: &Value) -> bool {
    match value {
        Value::Object(fields) => {
            fields.keys().all(|key| ["box", "variants", "regions", "side"].contains(&&**key))
        }
        Value::String(words) => {
            words.starts_with(char::is_alphabetic)
                && rules::read_words(words, &mut Stated::default()).is_ok()
        }
        _ => false,
    }
}

/// What the keys say beside the one that has the cells.
fn stated(object: &Object, cells_key: &str, inherited: &Stated) -> Result<Stated> {
    let mut stated = inherited.clone();
    let own = LazyCell::new(|| digits(&object[cells_key]));
    for (key, value) in object.iter().filter(|(key, _)| *key != cells_key) {
        let is_copy = || digits(value).is_some_and(|it| is_solved(&it) || Some(it) == *own);
        if ["candidates", "pencilmarks"].contains(&&*plain(key)) {
            read_candidates(key, value, own.as_deref().unwrap_or_default(), &mut stated)?;
        } else if rules::is_key(key) && key != "board" || rules::is_harmless(key) || !is_copy() {
            rules::read(key, value, &mut stated)?;
        }
    }
    let size = |names| under(object, names, Value::is_u64).and_then(|(_, size)| size.as_u64());
    let rows = size(&["boxheight", "boxrows", "boxh", "blockheight", "blockrows"]);
    let columns = size(&["boxwidth", "boxcols", "boxcolumns", "boxw", "blockwidth", "blockcols"]);
    // Some programs give the size of a box as if it were the grid's.
    let is_box = |&(rows, columns): &(u64, u64)| {
        own.as_ref().is_some_and(|own| rows.checked_mul(columns) == Some(own.len().isqrt() as u64))
    };
    let shape =
        rows.zip(columns).or_else(|| size(&["height"]).zip(size(&["width"])).filter(is_box));
    if let Some((rows, columns)) = shape.filter(|_| stated.board.regions().is_none()) {
        stated.board.box_shape = Some((rows as usize, columns as usize));
    }
    Ok(stated)
}

/// A list of digits for each cell. A player's marks, which leave some blanks out, are refused.
fn read_candidates(key: &str, value: &Value, own: &[usize], stated: &mut Stated) -> Result<()> {
    if rules::is_nothing(value) {
        return Ok(());
    }
    let lists: Vec<Vec<u32>> = serde_json::from_value(value.clone()).unwrap_or_default();
    if lists.len() != own.len() || lists.is_empty() {
        return Err(rules::unknown(key));
    }
    for (cell, list) in lists.into_iter().enumerate().filter(|&(cell, _)| own[cell] == 0) {
        if list.is_empty() {
            return Err(rules::unknown(key));
        }
        stated.candidates.allow(cell, list);
    }
    Ok(())
}

/// A number for each cell with 0 for a blank, if the value is one grid. It only serves to compare.
fn digits(value: &Value) -> Option<Vec<usize>> {
    fn gather(value: &Value, digits: &mut Vec<usize>) -> Option<()> {
        match value {
            Value::Array(values) => {
                for value in values {
                    gather(value, digits)?;
                }
            }
            Value::String(text) if !is_cell(value) => {
                for name in regions::names(text) {
                    digits.push(Cell::of_word(name)?.least_side());
                }
            }
            Value::Object(_) => return None,
            Value::Number(number) if number.is_u64() => digits.push(number.as_u64()? as usize),
            _ => digits.push(Cell::of_word(json::text(value).trim())?.least_side()),
        }
        Some(())
    }
    let mut digits = Vec::new();
    gather(value, &mut digits)?;
    (digits.len() >= LONG_WORD && is_square(digits.len())).then_some(digits)
}

fn is_solved(digits: &[usize]) -> bool {
    let side = digits.len().isqrt();
    digits.chunks(side).all(|row| (1..=side).all(|digit| row.contains(&digit)))
}
