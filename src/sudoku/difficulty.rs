//! A number on the scale of Sudoku Explainer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A place on the scale of Sudoku Explainer 1.2.1, which goes in tenths from 1.0 to about 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Difficulty(pub(super) u8);

impl From<Difficulty> for f64 {
    fn from(difficulty: Difficulty) -> Self {
        f64::from(difficulty.0) / 10.0
    }
}

impl TryFrom<f64> for Difficulty {
    type Error = Error;

    fn try_from(rating: f64) -> Result<Self> {
        let tenths = (10.0 * rating).round();
        if !(0.0..=200.0).contains(&tenths) || (tenths - 10.0 * rating).abs() > 1e-6 {
            return Err(Error::input(format!("a rating is in tenths, from 0 to 20, not {rating}")));
        }
        Ok(Self(tenths as u8))
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let no_number = |_| Error::input(format!("a rating is a number like 7.2, not {text:?}"));
        text.trim().parse::<f64>().map_err(no_number)?.try_into()
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl Difficulty {
    /// Above every puzzle.
    pub(crate) const HIGHEST: Self = Self(200);
}
