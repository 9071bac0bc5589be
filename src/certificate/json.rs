//! The values of a certificate whose JSON is stricter than serde's own.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use num_bigint::BigInt;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most digits of a price, and of the weights' common denominator. It keeps the arithmetic quick.
pub(super) const MOST_DIGITS: usize = 2_000;

fn is_natural(text: &str) -> bool {
    (1..=MOST_DIGITS).contains(&text.len())
        && !text.starts_with('0')
        && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn digits(text: &str) -> BigInt {
    text.parse().expect("it was checked when it was read")
}

/// A whole number from 1. It stays text until the checker, which has a budget, needs its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Price(pub(super) String);

impl Price {
    pub(super) fn value(&self) -> BigInt {
        digits(&self.0)
    }
}

impl TryFrom<String> for Price {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if !is_natural(&text) {
            return Err(format!(
                "a price is a whole number from 1, in at most {MOST_DIGITS} digits"
            ));
        }
        Ok(Self(text))
    }
}

/// The weight of a class: `0`, a price, or one price over another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Weight(pub String);

impl Weight {
    /// The numerator and the denominator.
    pub(super) fn parts(&self) -> (BigInt, BigInt) {
        let (above, below) = self.0.split_once('/').unwrap_or((&self.0, "1"));
        (digits(above), digits(below))
    }
}

impl TryFrom<String> for Weight {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text != "0" && !text.splitn(2, '/').all(is_natural) {
            return Err(format!(
                "a weight is like 0, 1 or 2/5, in at most {MOST_DIGITS} digits a part"
            ));
        }
        Ok(Self(text))
    }
}

/// The entries of an object, in order. No key comes twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entries<K, T>(pub Vec<(K, T)>);

impl<K: Serialize, T: Serialize> Serialize for Entries<K, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Ord + Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Entries<K, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, K: Ord + Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for Entries<K, T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object whose keys are labels")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        let mut keys = Vec::from_iter(self.0.iter().map(|entry| &entry.0));
        keys.sort_unstable();
        if keys.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(M::Error::custom("a label comes twice in one object"));
        }
        Ok(self)
    }
}

/// A struct that must be an object. Serde alone would also take an array of its values.
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        object(deserializer).map(Self)
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

pub(super) fn object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<T, D::Error> {
    from.deserialize_map(ObjectVisitor(PhantomData))
}

pub(super) fn optional_object<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(from)?.map(|Object(one)| one))
}

pub(super) fn objects<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|Object(one)| one).collect())
}

pub(super) fn optional_objects<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<Vec<T>>, D::Error> {
    let all = Option::<Vec<_>>::deserialize(from)?;
    Ok(all.map(|all| all.into_iter().map(|Object(one)| one).collect()))
}

pub(super) fn maps<'de, D: Deserializer<'de>, V: Ord + Deserialize<'de>>(
    from: D,
) -> Result<Vec<BTreeMap<V, V>>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(|Entries(all)| BTreeMap::from_iter(all)).collect())
}
