//! Names, links such as `A-B` and groups in brackets, parsed a line at a time.

use crate::formats::excerpt;
use crate::formats::graphs::names::arrow;
use crate::{Error, Result, limits};

/// What Python and Sage put before a bracket.
const WRAPPERS: [&str; 10] = [
    "Graph",
    "dict",
    "frozenset",
    "set",
    "array",
    "EdgeView",
    "OutEdgeView",
    "EdgeDataView",
    "OutEdgeDataView",
    "MultiEdgeDataView",
];
/// The longest first.
const LINKS: [&str; 10] = ["<->", "-->", "--", "->", "<-", "=>", "-", "–", "→", "↔"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Item {
    Name(String),
    Link {
        ends: [String; 2],
        directed: bool,
    },
    /// With its opening bracket.
    Group(char, Vec<Item>),
    /// The keys and values of a Python dict. An empty one is a group.
    Dict(Vec<(Item, Item)>),
}

impl Item {
    /// The names that it holds.
    pub fn names(&self) -> Vec<&String> {
        match self {
            Self::Name(name) => vec![name],
            Self::Link { ends, .. } => ends.iter().collect(),
            Self::Group(_, items) => items.iter().flat_map(Self::names).collect(),
            Self::Dict(_) => Vec::new(),
        }
    }

    /// Whether it is a dict, perhaps an empty one.
    pub fn is_dict(&self) -> bool {
        matches!(self, Self::Dict(_)) || *self == Self::Group('{', Vec::new())
    }

    /// The text of the weight in a dict of attributes.
    pub fn weight(&self) -> Option<&str> {
        let Self::Dict(entries) = self else { return None };
        entries.iter().find_map(|entry| match entry {
            (Self::Name(key), Self::Name(value)) if key == "weight" => Some(value.as_str()),
            _ => None,
        })
    }

    /// The vertex that it names. A tuple names one as Python prints it.
    pub fn label(&self) -> Result<String> {
        match self {
            Self::Name(name) => Ok(name.clone()),
            Self::Group('(', parts) => {
                let parts = parts.iter().map(Self::label).collect::<Result<Vec<_>>>()?;
                Ok(format!("({})", parts.join(", ")))
            }
            _ => Err(Error::input("the end of an edge is a name or a tuple")),
        }
    }
}

/// A group whose closing bracket is still to come.
#[derive(Default)]
struct Open {
    bracket: char,
    items: Vec<Item>,
    commas: usize,
    is_dict: bool,
    /// Whether it follows a name such as `frozenset`, and so only wraps another.
    is_wrapper: bool,
}

#[derive(Default)]
pub struct Parser {
    top: Vec<Item>,
    open: Vec<Open>,
    begun: bool,
    /// Whether a comma or a semicolon has parted two items outside all brackets.
    pub has_commas: bool,
}

impl Parser {
    /// Whether a bracket is still open.
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether all so far lies within one dict that is still open.
    pub fn is_in_dict(&self) -> bool {
        let outermost = self.open.iter().find(|open| !open.is_wrapper);
        self.top.is_empty() && outermost.is_some_and(|open| open.is_dict)
    }

    /// The items outside all brackets that this line finishes.
    pub fn line(&mut self, mut rest: &str) -> Result<Vec<Item>> {
        if !std::mem::replace(&mut self.begun, true) {
            rest = without_assignment(rest);
        }
        loop {
            rest = rest.trim_start();
            let Some(first) = rest.chars().next().filter(|&first| first != '#') else {
                return Ok(std::mem::take(&mut self.top));
            };
            let after = &rest[first.len_utf8()..];
            rest = match (first, self.open.last_mut()) {
                (',' | ';' | '|', None) => {
                    self.has_commas = true;
                    after
                }
                (',' | ';', Some(open)) => {
                    open.commas += 1;
                    after
                }
                (':', Some(open)) if open.bracket == '{' => {
                    open.is_dict = true;
                    after
                }
                ('(' | '[' | '{', _) => self.start(first, false).map(|()| after)?,
                (')' | ']' | '}', _) => self.close(first).map(|()| after)?,
                // A spreadsheet quotes a cell that holds commas.
                ('"', None) if holds_only_links(after) => after,
                _ => self.word(rest)?,
            };
        }
    }

    fn push(&mut self, item: Item) {
        self.open.last_mut().map_or(&mut self.top, |open| &mut open.items).push(item);
    }

    fn start(&mut self, bracket: char, is_wrapper: bool) -> Result<()> {
        self.open.push(Open { bracket, is_wrapper, ..Open::default() });
        limits::check(self.open.len() as u128, limits::NESTING, "levels of brackets").map(drop)
    }

    fn close(&mut self, bracket: char) -> Result<()> {
        let fits =
            |open: &Open| ["()", "[]", "{}"].contains(&&*format!("{}{bracket}", open.bracket));
        let unopened = || Error::input(format!("this {bracket} closes no bracket of its kind"));
        let Open { bracket, mut items, commas, is_dict, is_wrapper } =
            self.open.pop().filter(fits).ok_or_else(unopened)?;
        let item = if is_dict {
            let (mut items, mut entries) = (items.into_iter(), Vec::new());
            while let Some(key) = items.next() {
                let unpaired =
                    || Error::input("a key has no value, or a name with a space no quotes");
                entries.push((key, items.next().ok_or_else(unpaired)?));
            }
            Item::Dict(entries)
        } else if is_wrapper && items.len() == 1 {
            items.remove(0)
        } else if (1..items.len().saturating_sub(1)).contains(&commas)
            && items.iter().any(|item| matches!(item, Item::Name(_)))
        {
            return Err(Error::input("a name seems to hold a space; put it in quotes"));
        } else {
            Item::Group(if is_wrapper { '[' } else { bracket }, items)
        };
        self.push(item);
        Ok(())
    }

    /// Takes a name, and the link or the bracket that follows it.
    fn word<'a>(&mut self, text: &'a str) -> Result<&'a str> {
        let (first, rest) = name(text, self.is_open())?;
        if let Some(inside) = rest.strip_prefix('(').filter(|_| WRAPPERS.contains(&&*first)) {
            return self.start('(', true).map(|()| inside);
        }
        let spaced = rest.trim_start();
        let link = LINKS.iter().find_map(|link| Some((arrow(link)?, spaced.strip_prefix(link)?)));
        // In `1 2 -3`, the last is a number.
        let is_sign = |after: &str| {
            spaced != rest
                && spaced.starts_with('-')
                && after == &spaced[1..]
                && after == after.trim_start()
        };
        let (item, rest) = match link.filter(|(_, after)| !is_sign(after)) {
            None => (Item::Name(first), rest),
            Some((directed, after)) => {
                let (second, after_link) = name(after.trim_start(), false)?;
                // In `a -> b c`, the last is a neighbour or a weight.
                let goes_on = after_link.trim_start().starts_with(is_in_name);
                if spaced != rest && goes_on {
                    return Err(unexpected(after_link));
                }
                (Item::Link { ends: [first, second], directed }, after_link)
            }
        };
        let rest = rest.strip_prefix('"').filter(|_| !self.is_open()).unwrap_or(rest);
        if rest.starts_with(|next: char| !next.is_whitespace() && !",;|:)]}".contains(next)) {
            return Err(unexpected(text));
        }
        self.push(item);
        Ok(rest)
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_'.".contains(c)
}

/// A name, bare or in quotes, and what follows it. Within brackets a number may have a sign.
fn name(text: &str, signed: bool) -> Result<(String, &str)> {
    let mut characters = text.char_indices();
    if let Some((_, quote @ ('"' | '\''))) = characters.next() {
        let mut name = String::new();
        while let Some((at, c)) = characters.next() {
            match c {
                _ if c == quote => return Ok((name, &text[at + 1..])),
                '\\' => name.extend(characters.next().map(|(_, escaped)| escaped)),
                _ => name.push(c),
            }
        }
        return Err(Error::input(format!("the quote before {} is never closed", excerpt(name))));
    }
    let length = |allowed: fn(char) -> bool| text.find(|c| !allowed(c)).unwrap_or(text.len());
    let number = &text[..length(|c| is_in_name(c) || "+-".contains(c))];
    let is_number = number.parse::<f64>().is_ok() && (signed || !number.starts_with(['+', '-']));
    match if is_number { number.len() } else { length(is_in_name) } {
        0 => Err(unexpected(text)),
        length => Ok((text[..length].to_owned(), &text[length..])),
    }
}

/// Whether the text up to a closing quote is nothing but links.
fn holds_only_links(text: &str) -> bool {
    let cell = text.split_once('"').map_or("", |(cell, _)| cell);
    let mut words = cell.split([' ', ',', ';']).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| word.contains('-'))
}

/// Drops the `edges =` before a list.
fn without_assignment(line: &str) -> &str {
    let is_list = |(variable, list): &(&str, &str)| {
        let list = list.trim_start();
        let list = WRAPPERS.iter().find_map(|wrapper| list.strip_prefix(wrapper)).unwrap_or(list);
        variable.trim().chars().all(is_in_name) && list.starts_with(['(', '[', '{'])
    };
    line.split_once('=').filter(is_list).map_or(line, |(_, list)| list)
}

fn unexpected(text: &str) -> Error {
    Error::input(format!("{} is not an edge like A-B or (1, 2)", excerpt(text)))
}
