//! Cells that list several names. A title may hold a comma too, so the whole column decides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cells, Column, EMPTY};
use super::headings::Meaning;
use crate::formats::excerpt;
use crate::graph::folded;
use crate::{Error, Result};

/// What parts a list, the least likely to be part of a name first.
const MARKS: [char; 4] = ['\n', ';', '|', ','];
/// These part only codes, since names hold them too.
const WEAK_MARKS: [char; 5] = [' ', '\t', '/', '+', '&'];
/// These part names too, where most cells have one.
const SIGNS: [char; 3] = ['/', '+', '&'];
const AND: &str = " and ";

/// How the cells of a column list their names.
pub struct Lists {
    marks: Vec<char>,
    /// Whether the lists are such as `Art, Law and Latin`.
    end_with_and: bool,
    /// The names that some cell has between those marks, folded.
    names: FxHashSet<String>,
}

impl Lists {
    /// The way of a column that holds lists. In rows that `are_whole`, each lists all that its
    /// student or exam has, so lists are likely.
    pub fn of(cells: &Cells, column: usize, are_whole: bool) -> Option<Self> {
        let heading = &cells[column].heading;
        let rows = (0..cells.rows()).filter(|&row| cells.name(column, row) != EMPTY);
        let texts = FxHashSet::from_iter(rows.map(|row| cells.text(column, row)));
        let parted_by =
            |mark: char| texts.iter().filter(|text| split(text, &[mark]).len() > 1).count();
        let counts = MARKS.map(parted_by);
        let most = counts.into_iter().max().unwrap_or(0);
        let is_bracketed = !texts.is_empty() && texts.iter().all(|text| bracketed(text).is_some());
        let sign =
            SIGNS.into_iter().find(|&sign| are_whole && most == 0 && parts_names(&texts, sign));
        let marks = match (0..MARKS.len()).find(|&at| counts[at] > 0 && 3 * counts[at] >= most) {
            Some(at) => MARKS[..=at].to_vec(),
            None if are_whole && lists_codes(&texts) => WEAK_MARKS.to_vec(),
            None if sign.is_some() => Vec::from_iter(sign),
            None if is_bracketed || heading.is_plural => MARKS.to_vec(),
            None => return None,
        };
        let mut lists = Vec::from_iter(texts.iter().map(|text| split(text, &marks)));
        let end_with_and = are_whole && marks.contains(&',') && end_with_and(&lists);
        if end_with_and {
            lists = lists.into_iter().map(part_last).collect();
        }
        let mut mentions: FxHashMap<String, usize> = FxHashMap::default();
        for name in lists.iter().flatten() {
            *mentions.entry(folded(name).into()).or_default() += 1;
        }
        let alone = lists.iter().filter(|list| list.len() == 1).map(|list| folded(list[0]));
        let alone = FxHashSet::from_iter(alone);
        let is_made_of_names = |list: &Vec<&str>| {
            list.len() > 1 && list.iter().all(|name| alone.contains(&folded(name)))
        };
        let by_commas = marks.contains(&',');
        let recur = mentions.values().any(|&count| count > 1);
        let is_headed_so = heading.is_plural && (are_whole || !by_commas || most == 0);
        let mostly_list_known_names =
            most > 0 && 2 * lists.iter().filter(|list| is_made_of_names(list)).count() >= most;
        let list_codes = most > 0 && by_commas && lists.iter().flatten().all(|name| is_code(name));
        let has_clear_marks = recur && !by_commas && 4 * most >= texts.len();
        let has_own_marks = texts.iter().any(|text| text.contains(&MARKS[..3]));
        let are_surnames = by_commas && !has_own_marks && may_be_surnames(&cells[column], &lists);
        let are_exam_codes = heading.meaning == Meaning::Exam && cells[column].is_coded;
        let is_likely = are_whole && !are_surnames && (recur || are_exam_codes);
        let is_list = is_bracketed
            || is_headed_so
            || mostly_list_known_names
            || list_codes
            || has_clear_marks
            || is_likely;
        is_list.then(|| Self { marks, end_with_and, names: mentions.into_keys().collect() })
    }

    /// Refuses a cell in which one `and` may part two names, and another be part of one.
    pub fn expect_clear(&self, cell: &str) -> Result<()> {
        if self.end_with_and && cell.matches(AND).count() > 1 {
            return Err(Error::input(format!(
                "it is unclear which \"and\" parts {}; put semicolons in all the lists",
                excerpt(cell)
            )));
        }
        Ok(())
    }

    /// The names in a cell. Another mark parts them too, where it stands beside a known name.
    pub fn names<'a>(&self, cell: &'a str) -> Vec<&'a str> {
        if bracketed(cell).is_some() {
            return split(cell, &self.marks);
        }
        let parts = |name: &'a str| {
            let parts = split(name, &MARKS);
            let is_known = |part: &&str| self.names.contains(&*folded(part));
            if parts.iter().all(is_known) || parts.iter().all(|part| is_code(part)) {
                parts
            } else {
                vec![name]
            }
        };
        let list = split(cell, &self.marks);
        let list = if self.end_with_and { part_last(list) } else { list };
        list.into_iter().flat_map(parts).collect()
    }
}

/// The names in a cell of a column that may hold lists.
pub fn names<'a>(lists: Option<&Lists>, cell: &'a str) -> Vec<&'a str> {
    lists.map_or_else(|| vec![cell], |lists| lists.names(cell))
}

/// Whether the cells may be such as `Lee, Ann`, which is one name.
fn may_be_surnames(column: &Column, lists: &[Vec<&str>]) -> bool {
    let [first, second] =
        [0, 1].map(|at| FxHashSet::from_iter(lists.iter().filter_map(|list| list.get(at))));
    let keep_their_places = 2 * first.intersection(&second).count() < first.len().min(second.len());
    let may_be_people = match column.meaning() {
        Meaning::Student | Meaning::Name => true,
        Meaning::Exam => false,
        _ => keep_their_places,
    };
    may_be_people
        && !column.is_coded
        && lists.iter().all(|list| list.len() <= 2)
        && 4 * lists.iter().filter(|list| list.len() == 1).count() < lists.len()
}

fn is_code(name: &str) -> bool {
    name.contains(char::is_numeric) && !name.contains(' ')
}

/// Whether the cells are such as `MA101 PH102`, and not `MA 101`.
fn lists_codes(texts: &FxHashSet<&str>) -> bool {
    let lists = Vec::from_iter(texts.iter().map(|text| split(text, &WEAK_MARKS)));
    names_move(&lists) && lists.iter().flatten().all(|name| is_code(name))
}

/// Whether the cells are such as `Art/Law`.
fn parts_names(texts: &FxHashSet<&str>, sign: char) -> bool {
    let lists = Vec::from_iter(texts.iter().map(|text| split(text, &[sign])));
    let parted = lists.iter().filter(|list| list.len() > 1).count();
    2 * parted > lists.len()
        && names_move(&lists)
        && lists.iter().flatten().all(|name| name.contains(char::is_alphabetic))
}

/// Whether most lists have `and` in their last name and few have it elsewhere, and what it joins
/// varies, unlike the halves of `Art and Design`.
fn end_with_and(lists: &[Vec<&str>]) -> bool {
    let ends = lists.iter().filter_map(|list| list.last()?.split_once(AND));
    let ends = Vec::from_iter(ends.map(|(one, other)| vec![one, other]));
    let all = lists.iter().flatten().filter(|name| name.contains(AND)).count();
    ends.len() > 3 && 2 * ends.len() > lists.len() && 4 * ends.len() > 3 * all && names_move(&ends)
}

fn part_last(mut list: Vec<&str>) -> Vec<&str> {
    if let Some((one, other)) = list.last().copied().and_then(|last| last.split_once(AND)) {
        list.pop();
        list.extend([one.trim(), other.trim()]);
    }
    list
}

/// A date and a time, or `2031/0042`, have their parts in fixed places. Lists do not.
fn names_move(lists: &[Vec<&str>]) -> bool {
    let mut places = lists.iter().flat_map(|list| list.iter().enumerate());
    let mut first_place = FxHashMap::default();
    places.any(|(at, name)| *first_place.entry(name).or_insert(at) != at)
}

/// What lies within the brackets of a list as Python or JSON writes it.
fn bracketed(cell: &str) -> Option<&str> {
    let ends = [('[', ']'), ('{', '}')];
    let tuple =
        || cell.strip_prefix('(')?.strip_suffix(')').filter(|rest| rest.starts_with(['\'', '"']));
    ends.iter()
        .find_map(|&(open, close)| cell.strip_prefix(open)?.strip_suffix(close))
        .or_else(tuple)
}

fn split<'a>(cell: &'a str, marks: &[char]) -> Vec<&'a str> {
    let names: Vec<&str> = match bracketed(cell) {
        Some(list) if list.trim_start().starts_with(['\'', '"']) => quoted_names(list),
        // NumPy prints no commas.
        Some(list) if list.split_whitespace().all(is_code) => list.split([',', ' ']).collect(),
        Some(list) => list.split(MARKS).collect(),
        // A tuple such as `(0, 1)` names one vertex.
        None if cell.starts_with('(') && cell.find(')') == Some(cell.len() - 1) => vec![cell],
        None => cell.split(marks).collect(),
    };
    let bare = |name: &'a str| name.trim_matches(|c: char| c.is_whitespace() || MARKS.contains(&c));
    names.into_iter().map(bare).filter(|name| !name.is_empty()).collect()
}

fn quoted_names(mut list: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some(start) = list.find(['\'', '"']) {
        let (quote, rest) = (&list[start..=start], &list[start + 1..]);
        let name;
        (name, list) = rest.split_once(quote).unwrap_or((rest, ""));
        names.push(name);
    }
    names
}
