//! The name of a colouring method together with its vertex order.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::colouring::{Method, Order};
use crate::{Error, Result};

/// A colouring [`Method`], or the greedy method in one [`Order`]. It is written like `dsatur` or
/// `greedy:smallest-last`, and an order alone also means the greedy method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ColouringMethod(pub(super) Method, pub(super) Order);

impl From<Method> for ColouringMethod {
    fn from(method: Method) -> Self {
        Self(method, Order::Natural)
    }
}

impl From<Order> for ColouringMethod {
    fn from(order: Order) -> Self {
        Self(Method::Greedy, order)
    }
}

impl FromStr for ColouringMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(order) = text.trim().strip_prefix("greedy:") {
            return order.parse::<Order>().map(Self::from);
        }
        text.parse::<Method>().map(Self::from).or_else(|unknown| {
            let hint = format!("{}, or an order like greedy:smallest-last", unknown.message());
            text.parse::<Order>().map(Self::from).map_err(|_| Error::input(hint))
        })
    }
}

impl fmt::Display for ColouringMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(method, Order::Natural) => method.fmt(f),
            Self(method, order) => f.pad(&format!("{method}:{order}")),
        }
    }
}

impl From<ColouringMethod> for String {
    fn from(method: ColouringMethod) -> Self {
        method.to_string()
    }
}

impl TryFrom<String> for ColouringMethod {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
