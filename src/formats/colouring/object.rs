//! Colours in a JSON object, from label to colour or colours.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::entries::Entries;
use crate::formats::{Input, excerpt, json};
use crate::{Error, Result};

/// The members of an object. A map would lose one whose key comes again.
struct Members(Vec<(String, Member)>);

#[derive(Deserialize)]
#[serde(untagged)]
enum Member {
    Object(Members),
    Other(Value),
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

pub(super) fn opens(input: &mut Input) -> Result<bool> {
    input.peek(|input| {
        let opens = input.skip_space()? == Some(b'{');
        input.consume(usize::from(opens));
        Ok(opens && matches!(input.skip_space()?, Some(b'"' | b'}')))
    })
}

pub(super) fn read(input: &mut Input, entries: &mut Entries) -> Result<()> {
    input.skip_space()?;
    let line = input.number() + 1;
    let Members(outer) = json::value(input)?;
    if input.skip_space()?.is_some() {
        let message = "expected one colouring, but found more";
        return Err(Error::input(message).at_line(input.number() + 1));
    }
    let inner = outer.iter().find_map(|(key, member)| match (key.as_str(), member) {
        ("colouring" | "coloring", Member::Object(Members(inner))) => Some(inner),
        _ => None,
    });
    let is_result = outer.iter().any(|(key, _)| key == "index");
    if inner.is_none() && is_result && entries.vertex("index").is_none() {
        return Err(Error::input("this result holds no colouring").at_line(line));
    }
    for (label, member) in inner.unwrap_or(&outer) {
        add(entries, label, member).map_err(|error| error.at_line(line))?;
    }
    Ok(())
}

fn add(entries: &mut Entries, label: &str, member: &Member) -> Result<()> {
    let refusal = || Error::input(format!("expected a number or a name for {}", excerpt(label)));
    let Member::Other(value) = member else { return Err(refusal()) };
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let word = |v: &Value| (v.is_number() || v.is_string()).then(|| json::text(v));
    let words: Option<Vec<String>> = values.iter().filter(|v| !v.is_null()).map(word).collect();
    entries.add(label, words.ok_or_else(refusal)?.iter().map(String::as_str))
}
