//! How many graphs share each combination of values.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Map;

use super::invariant::Invariant;
use super::row::{is_unknown, serialize_values};
use super::value::Value;
use crate::{Error, Result};

type Object = Map<String, serde_json::Value>;

/// The graphs that share some values. It serialises with each invariant under its name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Object")]
#[non_exhaustive]
pub struct TallyRow {
    /// What they share.
    pub values: Vec<(Invariant, Value)>,
    /// Whether a limit ran out before they were known to meet the condition.
    pub undecided: bool,
    /// How many they are.
    pub graphs: u64,
    /// The first of them, as in [`Row::graph6`](super::Row::graph6).
    pub example: String,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Its position in the input, from 0.
    pub index: u64,
}

impl TallyRow {
    /// Whether the condition or any value is unknown.
    pub fn is_unknown(&self) -> bool {
        is_unknown(&self.values, self.undecided)
    }
}

impl Serialize for TallyRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        serialize_values(&mut fields, &self.values, self.undecided)?;
        fields.serialize_entry("graphs", &self.graphs)?;
        fields.serialize_entry("example", &self.example)?;
        self.name.iter().try_for_each(|name| fields.serialize_entry("name", name))?;
        fields.serialize_entry("index", &self.index)?;
        fields.end()
    }
}

impl TryFrom<Object> for TallyRow {
    type Error = Error;

    fn try_from(object: Object) -> Result<Self> {
        let lacks = |key| Error::input(format!("this is no row of a tally, since it has no {key}"));
        let number = |key| object.get(key).and_then(|json| json.as_u64()).ok_or_else(|| lacks(key));
        let text = |key| object.get(key).and_then(|json| json.as_str()).map(String::from);
        let (graphs, index) = (number("graphs")?, number("index")?);
        let is_invariant =
            |key: &str| !["graphs", "example", "name", "index", "status", "where"].contains(&key);
        let values = object.iter().filter(|entry| is_invariant(entry.0)).map(|(key, json)| {
            let invariant = key.parse()?;
            Ok((invariant, Value::from_json(invariant, json)?))
        });
        let (values, undecided) = (values.collect::<Result<_>>()?, object.contains_key("where"));
        let example = text("example").ok_or_else(|| lacks("example"))?;
        Ok(Self { values, undecided, graphs, example, name: text("name"), index })
    }
}

/// Rows in the order of their values, with the undecided last. It serialises as their list.
///
/// The tallies of the shards of a census merge into the tally of the whole, with the same examples.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<TallyRow>")]
pub struct Tally(Vec<TallyRow>);

impl Tally {
    /// The rows.
    pub fn rows(&self) -> &[TallyRow] {
        &self.0
    }

    /// The tally of all the graphs of some `tallies`.
    ///
    /// # Errors
    /// They are not of the same invariants, or a count passes 2⁶⁴.
    pub fn merged(tallies: impl IntoIterator<Item = Self>) -> Result<Self> {
        Vec::from_iter(tallies.into_iter().flat_map(|tally| tally.0)).try_into()
    }
}

/// Rows with the same values are added up.
impl TryFrom<Vec<TallyRow>> for Tally {
    type Error = Error;

    fn try_from(mut rows: Vec<TallyRow>) -> Result<Self> {
        let names = |row: &TallyRow| Vec::from_iter(row.values.iter().map(|entry| entry.0.name()));
        if let Some(pair) = rows.windows(2).find(|pair| names(&pair[0]) != names(&pair[1])) {
            let [first, second] = [&pair[0], &pair[1]].map(|row| names(row).join(","));
            return Err(Error::input(format!(
                "a tally of {first} cannot merge with one of {second}"
            )));
        }
        rows.sort_by(|a, b| {
            (a.undecided, &a.values, a.index).cmp(&(b.undecided, &b.values, b.index))
        });
        let mut merged: Vec<TallyRow> = Vec::new();
        for row in rows {
            match merged
                .last_mut()
                .filter(|last| (last.undecided, &last.values) == (row.undecided, &row.values))
            {
                Some(last) => {
                    let sum = last.graphs.checked_add(row.graphs);
                    last.graphs =
                        sum.ok_or_else(|| Error::input("a tally counts too many graphs"))?;
                }
                None => merged.push(row),
            }
        }
        Ok(Self(merged))
    }
}
