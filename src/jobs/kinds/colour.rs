//! Finding a colouring of any kind.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::problem::{Problem, number, text};
use crate::colouring::{self, Colour, Kind, Numbering, Outcome, Solution, Witness};
use crate::jobs::colour::ColourOptions;
use crate::jobs::labels::{List, Pair};
use crate::jobs::usual_time;
use crate::{Budget, Graph, Result, Warning, WarningKind, formats};

/// What [`colour_of_kind`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindColourReport<'a> {
    /// The colouring, or the reason that there is none.
    pub outcome: Outcome,
    /// What was asked.
    pub problem: &'a Problem<'a>,
    /// A graph whose labels name what is coloured.
    pub names: Cow<'a, Graph>,
    /// What each colour's vertices weigh, for the kinds that make a timetable.
    pub loads: Option<BTreeMap<u32, f64>>,
    /// What to know about the answer.
    pub warnings: Vec<Warning>,
    numbering: &'a Numbering,
    options: &'a ColourOptions,
}

/// Like [`colour`](crate::jobs::colour()), for any kind. The `numbering` is for [`Problem::subject`].
///
/// # Errors
/// As for [`colouring::optimise()`].
pub fn colour_of_kind<'a>(
    problem: &'a Problem,
    numbering: &'a Numbering,
    options: &'a ColourOptions,
    budget: &Budget,
) -> Result<KindColourReport<'a>> {
    options.check_plain()?;
    let (search, usual) = options.settings(numbering, budget)?;
    let (settings, budget) =
        (problem.options.clone().search(search), usual.as_ref().unwrap_or(budget));
    let (graph, kind) = (&problem.item.graph, settings.kind);
    let outcome = match &problem.item.pattern {
        Some(pattern) => colouring::group(pattern, &settings, budget),
        None => colouring::optimise(graph, &settings, budget),
    }?;
    let loads = outcome.solution().and_then(|best| problem.loads(&best.assignment));
    let mut report = KindColourReport {
        outcome,
        problem,
        names: problem.names()?,
        loads,
        warnings: Vec::new(),
        numbering,
        options,
    };
    let unsettled = |message| Warning::new(WarningKind::Unsettled, message);
    let mut warnings = Vec::from_iter(
        report.unproved().map(|part| unsettled(format!("the certificate leaves unproved {part}"))),
    );
    if kind == Kind::Clashes && !settings.multigraph && graph.edge_weights().is_none() {
        warnings.extend(graph.repeated_edges_warning());
    }
    let is_decided = options.colours.is_some() && kind.counts_colours();
    if let Some(best) =
        report.outcome.solution().filter(|best| !(best.optimal || is_decided || options.python))
    {
        let [value, bound] = [&best.value, &best.bound].map(|number| text(kind, number));
        warnings.extend(
            options.bare.then(|| {
                unsettled(format!("this has the value {value}, and the bound is {bound}"))
            }),
        );
        warnings.extend(match &best.stopped_early {
            Some(cause) => Some(unsettled(format!("the search stopped early: {cause}"))),
            None => usual.as_ref().and_then(usual_time::advice),
        });
    }
    report.warnings = warnings;
    Ok(report)
}

impl KindColourReport<'_> {
    /// What a certificate that was asked for says nothing of.
    pub(crate) fn unproved(&self) -> Option<String> {
        let settings = &self.problem.options;
        let is_whole = self.outcome.certificate().is_some_and(|proof| {
            proof.kind() != "chromatic" || proof.is_of_parallel_edges() || proof.rule() == "loop"
        });
        let claim = match (self.outcome.solution(), settings.kind) {
            (None, _) => "that there is no such colouring".into(),
            (_, Kind::Chromatic) => {
                "that the classes keep to the capacity, and the bound that rests on it".into()
            }
            (_, kind) => {
                format!("that the colouring is of the kind {kind}, its value and its bound")
            }
        };
        (self.options.certificate && !is_whole)
            .then(|| format!("{claim}: it covers only plain colouring"))
    }

    /// Why there is no colouring, if there is none.
    pub fn refusal(&self) -> Option<String> {
        let Outcome::Unsolvable(refusal) = &self.outcome else { return None };
        let (label, witness) = (|vertex| self.names.label(vertex), refusal.witness);
        Some(match (&refusal.vertices[..], witness, self.options.colours) {
            (&[vertex], Witness::Loop, _) => {
                format!("vertex {} has a loop", self.problem.item.graph.label(vertex))
            }
            (&[vertex], Witness::Capacity, _) => {
                let weight =
                    self.problem.item.graph.vertex_weights().map_or(1.0, |weights| weights[vertex]);
                format!("vertex {} weighs {weight}, which is past the capacity", label(vertex))
            }
            (&[vertex], ..) => {
                format!("the list of {} has too few colours that it may take", label(vertex))
            }
            (&[u, v], ..) => format!(
                "{} and {} are neighbours, and are given the same colour",
                label(u),
                label(v)
            ),
            (_, _, Some(colours)) => {
                format!("there is no such colouring with {colours} colours ({witness})")
            }
            _ => format!("the precolouring cannot be extended to such a colouring ({witness})"),
        })
    }

    /// A value or a bound as it is printed.
    pub fn written(&self, number: &crate::polynomial::Fraction) -> String {
        text(self.problem.options.kind, number)
    }

    /// What the user calls the colour `number`.
    pub fn colour(&self, number: u32) -> Colour {
        self.numbering.colour(number)
    }

    /// The edges within classes, which only [`Kind::Clashes`] allows.
    pub fn clashes(&self) -> Vec<(usize, usize)> {
        let best = self.outcome.solution().filter(|best| best.kind == Kind::Clashes);
        let Some(colouring) = best.and_then(|best| best.assignment.single()) else {
            return Vec::new();
        };
        self.names.edges_and_loops().filter(|&(u, v)| colouring[u] == colouring[v]).collect()
    }

    /// Writes the colouring as a table, if there is one.
    ///
    /// # Errors
    /// Writing fails.
    pub fn write_table(&self, output: impl Write) -> Result<()> {
        let Some(best) = self.outcome.solution() else { return Ok(()) };
        formats::write_assignment(
            output,
            &self.names,
            &best.assignment,
            self.numbering,
            self.loads.as_ref(),
        )
    }

    fn labels(&self) -> Option<&Graph> {
        (!self.options.python).then_some(&*self.names)
    }
}

impl Serialize for KindColourReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, best) = (self.problem.options.kind, self.outcome.solution());
        let (witness, blamed) = match &self.outcome {
            Outcome::Solved(best) => (best.witness, &[][..]),
            Outcome::Unsolvable(refusal) => (refusal.witness, &refusal.vertices[..]),
        };
        let is_fewest = kind.counts_colours() && !kind.maximises();
        let bound = best.map(|best| number(best.bound.to_f64()));
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("status", &self.outcome.status())?;
        fields.serialize_entry("kind", &kind)?;
        fields.serialize_entry("value", &best.map(|best| number(best.value.to_f64())))?;
        fields.serialize_entry("bound", &bound)?;
        fields.serialize_entry("optimal", &best.is_some_and(|best| best.optimal))?;
        fields.serialize_entry("witness", &witness)?;
        fields.serialize_entry("colours", &best.map(|best| best.colours))?;
        fields.serialize_entry("lower_bound", &bound.filter(|_| is_fewest))?;
        fields.serialize_entry("colouring", &best.map(|best| Written(self, best)))?;
        if let Some((best, weights)) =
            best.and_then(|best| Some((best, best.assignment.weights()?)))
        {
            fields.serialize_entry("fraction", &best.value)?;
            fields.serialize_entry("bound_fraction", &best.bound)?;
            fields.serialize_entry("weights", weights)?;
        }
        if let Some(loads) = &self.loads {
            let load =
                |(&colour, &load)| json!({ "colour": self.colour(colour), "load": number(load) });
            fields.serialize_entry("loads", &Vec::from_iter(loads.iter().map(load)))?;
        }
        if kind == Kind::Clashes {
            let pairs = self.clashes().into_iter().map(|pair| Pair::of(self.labels(), pair.into()));
            fields.serialize_entry("conflicts", &Vec::from_iter(pairs))?;
        }
        if let Some(reason) = self.refusal() {
            let names = self.labels().map(|names| {
                if witness == Witness::Loop { &self.problem.item.graph } else { names }
            });
            fields.serialize_entry("reason", &reason)?;
            fields.serialize_entry("vertices", &List::of(names, blamed))?;
        }
        self.unproved()
            .into_iter()
            .try_for_each(|part| fields.serialize_entry("unproved", &part))?;
        fields.serialize_entry("nodes", &self.outcome.nodes())?;
        fields.end()
    }
}

/// Colours as the user writes them, each under its label.
struct Written<'a>(&'a KindColourReport<'a>, &'a Solution);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report, best) = self;
        let colours = best.assignment.sets().map(|set| match set {
            &[number] if !best.kind.gives_sets() => json!(report.colour(number)),
            _ => set.iter().map(|&number| json!(report.colour(number))).collect(),
        });
        match report.labels() {
            Some(names) => {
                serializer.collect_map(colours.enumerate().map(|(v, c)| (names.label(v), c)))
            }
            None => serializer.collect_seq(colours),
        }
    }
}
