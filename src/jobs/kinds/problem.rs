//! A graph with the kind of colouring that is asked of it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{Number, Value};

use crate::colouring::{Assignment, Colour, Kind, KindOptions, Numbering};
use crate::formats::{self, Coloured, Input};
use crate::graph::Pattern;
use crate::jobs::item::{GraphItem, read};
use crate::jobs::loops::{Aim, Loops};
#[cfg(feature = "plot")]
use crate::plot::{self, Picture};
use crate::polynomial::Fraction;
use crate::{Error, Graph, Result, Warning};

/// What [`colour_of_kind`](super::colour_of_kind) and [`verify_of_kind`](super::verify_of_kind) work on.
#[derive(Clone, Debug)]
pub struct Problem<'a> {
    pub(super) item: Cow<'a, GraphItem>,
    pub(super) options: KindOptions,
}

fn has_parallels(item: &GraphItem, options: &KindOptions) -> bool {
    options.multigraph && item.graph.repeated_edges_warning().is_some()
}

impl<'a> Problem<'a> {
    /// The problem, unless it is plain colouring, which [`colour`](crate::jobs::colour()) does.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn unless_plain(item: &'a GraphItem, options: &KindOptions) -> Result<Option<Self>> {
        let is_plain = options.clone().edges(false).is_plain()
            && !(options.edges && has_parallels(item, options));
        (!is_plain).then(|| Self::new(item, options)).transpose()
    }

    /// Puts a graph to the kind that the options name.
    ///
    /// # Errors
    /// A total colouring is asked of a multigraph.
    pub fn new(item: &'a GraphItem, options: &KindOptions) -> Result<Self> {
        let (graph, kind, has_parallels) =
            (&item.graph, options.kind, has_parallels(item, options));
        if kind == Kind::Total && has_parallels {
            return Err(Error::input("the kind total is for a simple graph, not a multigraph"));
        }
        let mut item = Cow::Borrowed(item);
        if kind.groups_lines() && item.pattern.is_none() {
            let names = Graph::from_edges(graph.vertex_count(), [])?;
            let names = if graph.first_number().is_some() {
                names.numbered_from_one()
            } else {
                names.labelled_as(graph)
            };
            let pattern = Some(Box::new(Pattern::of(graph)));
            item = Cow::Owned(GraphItem {
                pattern,
                ..GraphItem::new(names, item.precolouring.clone())
            });
        } else if options.edges && !has_parallels && graph.multiplicities().is_some() {
            item.to_mut().graph =
                graph.clone().with_multiplicities(graph.edges_and_loops().map(|_| 1))?;
        }
        Ok(Self { item, options: options.clone() })
    }

    /// How to [treat the loops](GraphItem::treat_loops) of a graph that is read for a kind. They are
    /// the diagonal of a matrix, which counts for its columns and rows, and is no news in a Hessian.
    pub fn loops(options: &KindOptions, asked: Option<Loops>) -> (Option<Loops>, Option<Aim>) {
        match options.kind {
            Kind::Columns | Kind::Rows => (asked, None),
            Kind::Star | Kind::Acyclic => (asked.or(Some(Loops::Drop)), None),
            _ => (asked, Some(Aim::Find)),
        }
    }

    /// What a kind gives colours to.
    pub fn coloured(options: &KindOptions) -> Coloured {
        match options.kind {
            _ if options.edges => Coloured::ParallelEdges,
            Kind::Total => Coloured::Elements,
            _ => Coloured::Vertices,
        }
    }

    /// The item whose colours are to be read, and what they are for.
    pub fn subject(&self) -> (&GraphItem, Coloured) {
        (&self.item, Self::coloured(&self.options))
    }

    pub(super) fn names(&self) -> Result<Cow<'_, Graph>> {
        Self::coloured(&self.options).names(&self.item.graph)
    }

    /// Reads a colouring of this kind, numbered together with any `lists`.
    ///
    /// # Errors
    /// As for [`GraphItem::read_colours`], or a colour of a fractional colouring has no weight.
    pub fn read(
        &self,
        lists: Option<Input>,
        mut colouring: Input,
        mut warn: impl FnMut(Warning),
    ) -> Result<(Numbering, Assignment)> {
        let (item, coloured) = self.subject();
        if !self.options.kind.gives_sets() {
            let numbering = item.read_colours(coloured, lists, Some(colouring), warn)?;
            let assignment = numbering.colouring.clone().into();
            return Ok((numbering, assignment));
        }
        let file = colouring.name().unwrap_or("the colours").to_owned();
        let shares =
            (self.options.kind == Kind::Fractional).then(|| formats::read_shares(&mut colouring));
        let shares = shares.transpose().map_err(|error| error.in_file(&file))?.unwrap_or_default();
        let reader = |input| formats::read_named_lists(input, &item.graph, coloured);
        let (lists, sets) =
            (read(lists, reader, &mut warn)?, read(Some(colouring), reader, &mut warn)?);
        self.number(&lists, &sets, &shares, warn).map_err(|error| error.in_file(file))
    }

    /// Numbers the `sets` of colours of some vertices, with any `lists`, and any colours' `shares`.
    ///
    /// # Errors
    /// As for [`GraphItem::number_colours`], or a colour has no share or two, or a vertex too many colours.
    pub fn number(
        &self,
        lists: &[(usize, Vec<Colour>)],
        sets: &[(usize, Vec<Colour>)],
        shares: &[(Colour, Fraction)],
        warn: impl FnMut(Warning),
    ) -> Result<(Numbering, Assignment)> {
        let ((item, coloured), names) = (self.subject(), self.names()?);
        let all = sets.iter().flat_map(|(_, set)| set).chain(shares.iter().map(|share| &share.0));
        let numbering =
            item.number_colours(coloured, lists, &Vec::from_iter(all.cloned().map(Some)), warn)?;
        let (mut numbers, mut numbered) =
            (numbering.colouring.iter().copied(), vec![Vec::new(); names.vertex_count()]);
        for (vertex, set) in sets {
            let own = numbered
                .get_mut(*vertex)
                .ok_or_else(|| Error::input(format!("there is no vertex {vertex}")))?;
            own.extend(numbers.by_ref().take(set.len()));
        }
        let assignment = if !shares.is_empty() {
            let mut weights = BTreeMap::new();
            for (number, (colour, share)) in numbers.zip(shares) {
                if weights.insert(number, share).is_some_and(|old| old != share) {
                    return Err(Error::input(format!("colour {colour} has two weights")));
                }
            }
            if let Some(&number) =
                numbered.iter().flatten().find(|number| !weights.contains_key(number))
            {
                return Err(Error::input(format!(
                    "colour {} has no weight",
                    numbering.colour(number)
                )));
            }
            let weight = |number| {
                weights.get(&number).map_or_else(|| Fraction::ratio(0, 1), |&share| share.clone())
            };
            Assignment::Shares(
                numbered,
                (1..=weights.keys().last().copied().unwrap_or(0)).map(weight).collect(),
            )
        } else if self.options.kind.gives_sets() {
            Assignment::Sets(numbered)
        } else if let Some(vertex) = numbered.iter().position(|set| set.len() > 1) {
            return Err(Error::input(format!("{} has several colours", names.label(vertex))));
        } else {
            Assignment::Single(
                numbered.iter().map(|set| set.first().copied().unwrap_or(0)).collect(),
            )
        };
        Ok((numbering, assignment))
    }

    /// What each colour's vertices weigh, for the kinds that make a timetable.
    pub(super) fn loads(&self, assignment: &Assignment) -> Option<BTreeMap<u32, f64>> {
        let (mut loads, weights) = (BTreeMap::new(), self.item.graph.vertex_weights());
        let colouring = assignment
            .single()
            .filter(|_| self.options.kind.takes_capacity() && !self.options.edges)?;
        for (vertex, &colour) in colouring.iter().enumerate().filter(|(_, colour)| **colour != 0) {
            *loads.entry(colour).or_insert(0.0) += weights.map_or(1.0, |weights| weights[vertex]);
        }
        // 0.1 + 0.2 should show as 0.3.
        loads
            .values_mut()
            .for_each(|load: &mut f64| *load = format!("{load:.13e}").parse().unwrap_or(*load));
        Some(loads)
    }

    /// Draws a colouring of this kind.
    ///
    /// # Errors
    /// It does not fit, or is too large to draw.
    #[cfg(feature = "plot")]
    pub fn picture(&self, assignment: &Assignment) -> Result<Picture> {
        let (item, coloured) = self.subject();
        match (assignment.single(), &item.pattern) {
            (Some(groups), Some(pattern)) => plot::groups(pattern, self.options.kind, groups),
            (Some(colouring), None) => item.picture(coloured, colouring),
            (None, _) => plot::colour_sets(&item.graph, assignment),
        }
    }
}

/// A whole number stays one in JSON.
pub(super) fn number(value: f64) -> Value {
    let whole = (value.fract() == 0.0).then(|| Number::from_i128(value as i128)).flatten();
    whole.map_or_else(|| value.into(), Value::Number)
}

/// A fraction for the kind that gives one, and else a decimal.
pub(super) fn text(kind: Kind, value: &Fraction) -> String {
    if kind == Kind::Fractional { value.to_string() } else { value.to_f64().to_string() }
}
