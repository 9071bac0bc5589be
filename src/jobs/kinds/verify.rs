//! Checking a colouring of any kind.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::problem::{Problem, number, text};
use crate::Result;
use crate::colouring::{self, Assignment, ColourOptions, Kind, KindVerification, Numbering};
use crate::jobs::verify::VerifyReport;
use crate::polynomial::Fraction;

/// What [`verify_of_kind`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindVerifyReport<'a> {
    /// The classes and the faults of any colouring, with the verdict for the kind.
    pub plain: VerifyReport<'a>,
    /// What else is wrong, in sentences.
    pub faults: Vec<String>,
    /// What the kind makes least or greatest.
    pub value: Fraction,
    kind: Kind,
}

/// Checks what [`Problem::read`] or [`Problem::number`] gave, and that it keeps to so many `colours`.
///
/// # Errors
/// As for [`colouring::verify_kind`].
pub fn verify_of_kind<'a>(
    problem: &'a Problem,
    numbering: &'a Numbering,
    assignment: &Assignment,
    colours: Option<u32>,
) -> Result<KindVerifyReport<'a>> {
    let search = ColourOptions::default().precolouring(numbering.precolouring.clone());
    let options =
        problem.options.clone().search(colours.into_iter().fold(search, ColourOptions::colours));
    let KindVerification { verification, faults, value, .. } = match &problem.item.pattern {
        Some(pattern) => colouring::verify_groups(pattern, assignment, &options),
        None => colouring::verify_kind(&problem.item.graph, assignment, &options),
    }?;
    let plain = VerifyReport { verification, names: problem.names()?, numbering: Some(numbering) };
    Ok(KindVerifyReport { plain, faults, value, kind: options.kind })
}

impl KindVerifyReport<'_> {
    /// The value as it is printed.
    pub fn value_text(&self) -> String {
        text(self.kind, &self.value)
    }

    /// The fields of any `plain` report, with those of the kind.
    pub fn beside(&self, mut plain: Value) -> Value {
        (plain["kind"], plain["value"], plain["faults"]) =
            (json!(self.kind), number(self.value.to_f64()), json!(self.faults));
        if self.kind == Kind::Fractional {
            plain["fraction"] = json!(self.value);
        }
        plain
    }
}

impl Serialize for KindVerifyReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.beside(json!(self.plain)).serialize(serializer)
    }
}
