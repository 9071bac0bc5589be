//! Checking a colouring or a full grid.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::item::GraphItem;
use super::labels::{List, Pair};
use crate::colouring::{self, Colour, Numbering, Verification};
use crate::formats::Coloured;
use crate::{Budget, Graph, Puzzle, Result, sudoku};

/// What [`verify_colouring`] or [`verify_grid`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyReport<'a> {
    /// All that is right and wrong.
    pub verification: Verification,
    /// A graph whose labels name its vertices.
    pub names: Cow<'a, Graph>,
    pub(super) numbering: Option<&'a Numbering>,
}

/// Checks the colouring of a `numbering` from [`GraphItem::number_colours`], and its lists.
///
/// # Errors
/// As for [`colouring::verify()`] or [`colouring::verify_edges()`].
pub fn verify_colouring<'a>(
    item: &'a GraphItem,
    numbering: &'a Numbering,
    coloured: Coloured,
    budget: &Budget,
) -> Result<VerifyReport<'a>> {
    let Numbering { colouring, precolouring, .. } = numbering;
    let names = coloured.names(&item.graph)?;
    let verification = match coloured {
        Coloured::Vertices => colouring::verify(&item.graph, colouring, precolouring),
        Coloured::Edges => colouring::verify_edges(&item.graph, colouring, precolouring, budget),
        _ => Err(crate::Error::input("those are checked as a kind of colouring")),
    }?;
    Ok(VerifyReport { verification, names, numbering: Some(numbering) })
}

/// Checks a grid, and that it keeps the `givens`.
///
/// # Errors
/// As for [`sudoku::verify()`].
pub fn verify_grid<'a>(grid: &'a Puzzle, givens: Option<&Puzzle>) -> Result<VerifyReport<'a>> {
    let verification = sudoku::verify(grid, givens)?;
    Ok(VerifyReport { verification, names: Cow::Borrowed(grid.board().graph()), numbering: None })
}

impl VerifyReport<'_> {
    /// What the user calls the colour `number`.
    pub fn colour(&self, number: u32) -> Colour {
        self.numbering.map_or(Colour::Number(number), |numbering| numbering.colour(number))
    }

    /// The first thing that is wrong, in words.
    pub fn first_fault(&self) -> Option<String> {
        let (Verification { conflicts, uncoloured, off_list, .. }, label) =
            (&self.verification, |&vertex| self.names.label(vertex));
        let conflict = conflicts
            .first()
            .map(|(u, v)| format!("{} and {} have the same colour", label(u), label(v)));
        let changed =
            || off_list.first().map(|vertex| format!("{} is not as precoloured", label(vertex)));
        conflict
            .or_else(changed)
            .or_else(|| uncoloured.first().map(|vertex| format!("{} has no colour", label(vertex))))
    }

    /// Its fields with vertices as numbers, for a caller that names them by objects of its own.
    pub fn numbered(&self) -> impl Serialize {
        Fields(self, None)
    }
}

impl Serialize for VerifyReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields(self, Some(&self.names)).serialize(serializer)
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
        let Verification { valid, classes, conflicts, uncoloured, off_list, .. } =
            &report.verification;
        let classes = classes.iter().map(|class| Class {
            colour: report.colour(class.colour),
            vertices: List::of(names, &class.vertices),
            independent: class.independent,
        });
        let conflicts = conflicts.iter().map(|&pair| Pair::of(names, pair.into()));
        let mut fields = serializer.serialize_struct("VerifyReport", 6)?;
        fields.serialize_field("valid", valid)?;
        fields.serialize_field("colours", &classes.len())?;
        fields.serialize_field("classes", &Vec::from_iter(classes))?;
        fields.serialize_field("conflicts", &Vec::from_iter(conflicts))?;
        fields.serialize_field("uncoloured", &List::of(names, uncoloured))?;
        fields.serialize_field("off_list", &List::of(names, off_list))?;
        fields.end()
    }
}
