//! Checking a colouring or a full grid.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::labels::{List, Pair};
use super::problem::{Problem, number};
use crate::colouring::{self, Assignment, Colour, Kind, Numbering, Shape, Verification};
use crate::{Budget, Graph, Puzzle, Result, sudoku};

/// What [`verify`] or [`verify_grid`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyReport<'a> {
    /// All that is right and wrong.
    pub verification: Verification,
    /// A graph whose labels name its vertices.
    pub names: &'a Graph,
    /// A grid has neither.
    asked: Option<(&'a Problem<'a>, &'a Numbering)>,
}

/// Checks what [`Problem::read_colouring`] or [`Problem::number`] gave.
///
/// # Errors
/// As for [`colouring::verify`].
pub fn verify<'a>(
    problem: &'a Problem,
    numbering: &'a Numbering,
    assignment: &Assignment,
    budget: &Budget,
) -> Result<VerifyReport<'a>> {
    let options = problem.options.clone().numbered(numbering);
    let verification = colouring::verify(problem.subject(), assignment, &options, budget)?;
    Ok(VerifyReport { verification, names: problem.names(), asked: Some((problem, numbering)) })
}

/// Checks a grid, and that it keeps the `givens`.
///
/// # Errors
/// As for [`sudoku::verify()`].
pub fn verify_grid<'a>(grid: &'a Puzzle, givens: Option<&Puzzle>) -> Result<VerifyReport<'a>> {
    let verification = sudoku::verify(grid, givens)?;
    Ok(VerifyReport { verification, names: grid.board().graph(), asked: None })
}

impl VerifyReport<'_> {
    /// What the user calls the colour `number`.
    pub fn colour(&self, number: u32) -> Colour {
        self.asked.map_or(Colour::Number(number), |(_, numbering)| numbering.colour(number))
    }

    /// The value as it is printed, if the kind has another aim or further rules.
    pub fn value(&self) -> Option<String> {
        let (problem, _) =
            self.asked.filter(|(problem, _)| problem.options.kind != Kind::Chromatic)?;
        Some(problem.written(self.verification.value.as_ref()?))
    }

    /// Its fields with vertices as numbers, for a caller that names them by objects of its own.
    pub fn numbered(&self) -> impl Serialize {
        Fields(self, None)
    }
}

impl Serialize for VerifyReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields(self, Some(self.names)).serialize(serializer)
    }
}

struct Fields<'a>(&'a VerifyReport<'a>, Option<&'a Graph>);

#[derive(Serialize)]
struct Class<'a> {
    colour: Colour,
    vertices: List<'a>,
    independent: bool,
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report, names) = *self;
        let Verification { valid, classes, conflicts, uncoloured, off_list, faults, value, .. } =
            &report.verification;
        let classes = classes.iter().map(|class| Class {
            colour: report.colour(class.colour),
            vertices: List::of(names, &class.vertices),
            independent: class.independent,
        });
        let conflicts = conflicts.iter().map(|&pair| Pair::of(names, pair.into()));
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("valid", valid)?;
        fields.serialize_entry("colours", &classes.len())?;
        fields.serialize_entry("classes", &Vec::from_iter(classes))?;
        fields.serialize_entry("conflicts", &Vec::from_iter(conflicts))?;
        fields.serialize_entry("uncoloured", &List::of(names, uncoloured))?;
        fields.serialize_entry("off_list", &List::of(names, off_list))?;
        if let (Some((problem, _)), Some(value)) = (report.asked, value) {
            fields.serialize_entry("kind", &problem.options.kind)?;
            fields.serialize_entry("value", &number(value))?;
            fields.serialize_entry("faults", faults)?;
            if problem.options.shape() == Shape::Shares {
                fields.serialize_entry("fraction", &value.to_string())?;
            }
        }
        fields.end()
    }
}
