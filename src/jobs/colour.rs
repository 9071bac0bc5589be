//! Colouring the vertices or the edges of a graph.

use std::borrow::Cow;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::item::GraphItem;
use super::labels::{List, Pair};
use super::usual_time;
use super::working::Working;
use crate::colouring::{self, Answer, Colouring, Method, Numbering, Order, Start, Trace, Witness};
use crate::formats::Coloured;
use crate::{Budget, Error, Graph, Result, Warning, WarningKind};

/// How to [`colour`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ColourOptions {
    method: Option<Method>,
    order: Option<Order>,
    pub(super) sequence: Option<Vec<usize>>,
    pub(super) steps: bool,
    pub(super) colours: Option<u32>,
    iterations: Option<u64>,
    seed: u64,
    coloured: Coloured,
    pub(super) bare: bool,
    pub(super) certificate: bool,
    starts: Vec<Start>,
    pub(super) python: bool,
}

impl ColourOptions {
    /// The method. Without one it is [`Method::Greedy`] if there is an order or a sequence, or else `Auto`.
    /// With [`steps`](Self::steps) that becomes DSATUR, or backtracking for a puzzle or a number of colours.
    pub fn method(mut self, method: Method) -> Self {
        self.method = Some(method);
        self
    }

    /// The order for [`Method::Greedy`], and for no other.
    pub fn order(mut self, order: Order) -> Self {
        self.order = Some(order);
        self
    }

    /// The user's own order for [`Method::Greedy`].
    pub fn sequence(mut self, vertices: impl IntoIterator<Item = usize>) -> Self {
        self.sequence = Some(vertices.into_iter().collect());
        self
    }

    /// Adds the [trace](colouring::trace) of the method to the report.
    pub fn steps(mut self, steps: bool) -> Self {
        self.steps = steps;
        self
    }

    /// Asks only whether so many colours are enough.
    pub fn colours(mut self, colours: u32) -> Self {
        self.colours = Some(colours);
        self
    }

    /// Stops a search after so many moves or nodes, in place of the usual time limit.
    pub fn iterations(mut self, iterations: u64) -> Self {
        self.iterations = Some(iterations);
        self
    }

    /// Seeds the random order and the local searches. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Whether to colour the vertices or the edges.
    pub fn coloured(mut self, coloured: Coloured) -> Self {
        self.coloured = coloured;
        self
    }

    /// Adds a [certificate](crate::certificate) to the answer.
    pub fn certificate(mut self, certificate: bool) -> Self {
        self.certificate = certificate;
        self
    }

    /// Adds a colouring or a certificate to go on from.
    pub fn start(mut self, start: Start) -> Self {
        self.starts.push(start);
        self
    }

    /// The user will see only the colouring, so a warning gives bounds that do not meet.
    pub fn bare(mut self, bare: bool) -> Self {
        self.bare = bare;
        self
    }

    /// Python names its arguments without dashes, and vertices by objects of its own, so that they
    /// serialise as numbers. It gets no warning of what the fields of its result show.
    pub fn for_python(mut self) -> Self {
        self.python = true;
        self
    }

    /// The method that these options choose.
    ///
    /// # Errors
    /// There is an order or a sequence, and a method that takes none.
    pub fn chosen_method(&self) -> Result<Method> {
        let order = match (self.order, &self.sequence, self.python) {
            (Some(_), Some(_), _) => {
                return Err(Error::input("give an order or a sequence, not both"));
            }
            (Some(_), None, false) => Some("--order is for --method greedy"),
            (Some(_), None, true) => Some("an order is for the greedy method"),
            (None, Some(_), _) => Some("a sequence is for the greedy method"),
            (None, None, _) => None,
        };
        match (self.method, order) {
            (None, None) if self.steps && self.colours.is_some() => Ok(Method::Backtracking),
            (None, None) if self.steps => Ok(Method::Dsatur),
            (None, None) => Ok(Method::Auto),
            (None | Some(Method::Greedy), Some(_)) => Ok(Method::Greedy),
            (Some(method), None) => Ok(method),
            (Some(method), Some(rule)) => Err(Error::input(format!("{rule}, not {method}"))),
        }
    }

    /// Refuses steps and a sequence, which a job of another sort has no place for.
    pub(super) fn check_plain(&self) -> Result<()> {
        match self.steps || self.sequence.is_some() {
            true => Err(Error::input(
                "steps and a sequence are for the plain colouring of vertices, with no kind or capacity",
            )),
            false => Ok(()),
        }
    }

    /// The engine's options, and the budget with the usual time limit if that is needed.
    pub(super) fn settings(
        &self,
        numbering: &Numbering,
        budget: &Budget,
    ) -> Result<(colouring::ColourOptions, Option<Budget>)> {
        use colouring::ColourOptions as Settings;

        let method = self.chosen_method()?;
        let settings = Settings::default().method(method).order(self.order.unwrap_or_default());
        let settings = settings.seed(self.seed).precolouring(numbering.precolouring.clone());
        let settings = settings.certificate(self.certificate);
        let settings = self.sequence.iter().cloned().fold(settings, Settings::sequence);
        let settings = self.colours.into_iter().fold(settings, Settings::colours);
        let settings = self.iterations.into_iter().fold(settings, Settings::iterations);
        let settings = self.starts.iter().cloned().fold(settings, Settings::start);
        let searches = !matches!(method, Method::Greedy | Method::Dsatur | Method::Rlf);
        let is_endless = searches && self.iterations.is_none();
        Ok((settings, is_endless.then(|| usual_time::imposed_on(budget)).flatten()))
    }
}

/// What [`colour`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ColourReport<'a> {
    /// The colouring, or the proof that there is none.
    pub answer: Answer,
    /// What the answer's vertices stand for. The proof by a loop names a vertex in any case.
    pub coloured: Coloured,
    /// A graph whose labels name them.
    pub names: Cow<'a, Graph>,
    /// The steps, if they were asked for. They end in the answer's colouring.
    pub trace: Option<Trace>,
    /// What to know about the answer.
    pub warnings: Vec<Warning>,
    numbering: &'a Numbering,
    options: &'a ColourOptions,
}

/// Colours a graph, keeping to the lists of a `numbering` from [`GraphItem::number_colours`].
///
/// With neither iterations nor a time limit, a search stops after ten seconds. A limit of
/// [`Duration::MAX`](std::time::Duration::MAX) lets it go on until there is a proof.
///
/// # Errors
/// The options exclude each other, or as for [`colouring::colour()`].
pub fn colour<'a>(
    item: &'a GraphItem,
    numbering: &'a Numbering,
    options: &'a ColourOptions,
    budget: &Budget,
) -> Result<ColourReport<'a>> {
    let (mut settings, usual) = options.settings(numbering, budget)?;
    let mut trace = None;
    if options.coloured != Coloured::Vertices {
        options.check_plain()?;
    } else if options.steps {
        if !options.starts.is_empty() {
            return Err(Error::input("steps begin from nothing, so they take no start"));
        } else if item.puzzle.is_some()
            && options.method.is_none()
            && options.chosen_method()? == Method::Dsatur
        {
            settings = settings.method(Method::Backtracking);
        }
        trace = Some(colouring::trace(&item.graph, &settings, budget)?);
    }
    let traced = trace.as_ref().and_then(|trace| trace.colouring.as_ref());
    if let Some((used, most)) = traced
        .and_then(|colouring| colouring.iter().max())
        .zip(options.colours)
        .filter(|(used, most)| *used > most)
    {
        return Err(Error::limit(format!(
            "this method takes {used} colours, not {most}; to see its steps, ask for no number of colours"
        )));
    }
    let settings = traced.into_iter().cloned().fold(settings, colouring::ColourOptions::start);
    let has_loop = !item.graph.loops().is_empty();
    let coloured = if has_loop { Coloured::Vertices } else { options.coloured };
    let names =
        if options.python { Cow::Borrowed(&item.graph) } else { coloured.names(&item.graph)? };
    let engine = match options.coloured {
        Coloured::Vertices => colouring::colour,
        Coloured::Edges => colouring::colour_edges,
        _ => return Err(Error::input("those are coloured as a kind of colouring")),
    };
    let mut answer = engine(&item.graph, &settings, usual.as_ref().unwrap_or(budget))?;
    // The engine adds the bound and its evidence, but may prefer a colouring of its own.
    if let (Answer::Solved(best), Some(traced)) = (&mut answer, traced) {
        best.colours = traced.iter().copied().max().unwrap_or(0);
        best.optimal = best.colours == best.lower_bound;
        best.colouring.clone_from(traced);
    }

    let (bound, clique) = match &answer {
        Answer::Solved(best) => (best.lower_bound, &best.clique),
        Answer::Unsolvable(proof) => (proof.lower_bound.unwrap_or(0), &proof.clique),
    };
    let mut warnings = Vec::from_iter(numbering.order_matters(bound, clique.len()));
    if let (Answer::Solved(best), false) = (&answer, options.python) {
        if !best.optimal && options.colours.is_none() {
            warnings.extend(unproved(best, options.bare, usual.as_ref()));
        }
        if let (Some(puzzle), Coloured::Vertices) = (&item.puzzle, coloured) {
            warnings.extend(no_solution(best, puzzle.board().side() as u32));
        }
    }
    Ok(ColourReport { answer, coloured, names, trace, warnings, numbering, options })
}

fn unproved(best: &Colouring, bare: bool, usual: Option<&Budget>) -> impl Iterator<Item = Warning> {
    let Colouring { colours, lower_bound, stopped_early, .. } = best;
    let warning = |message| Warning::new(WarningKind::Unsettled, message);
    let bounds =
        bare.then(|| warning(format!("this has {colours} colours, and {lower_bound} may do")));
    bounds.into_iter().chain(match stopped_early {
        Some(cause) => Some(warning(format!("the search stopped early: {cause}"))),
        None => usual.and_then(usual_time::advice),
    })
}

/// A colouring solves a puzzle only if it keeps to the board's digits.
fn no_solution(best: &Colouring, side: u32) -> Option<Warning> {
    if best.lower_bound > side {
        let message = format!("{side} colours are too few, so the puzzle has no solution");
        return Some(Warning::new(WarningKind::Improper, message));
    }
    (best.colours > side).then(|| {
        let message = format!("with more than {side} colours, this is no solution");
        Warning::new(WarningKind::Unsettled, message)
    })
}

impl ColourReport<'_> {
    /// Why there is no colouring, if there is none.
    pub fn refusal(&self) -> Option<String> {
        let (proof, label) = (self.answer.proof()?, |vertex| self.names.label(vertex));
        Some(match (proof.clash, proof.lower_bound, self.options.colours) {
            (Some((vertex, _)), ..) if proof.witness == Witness::Loop => {
                format!("vertex {} has a loop", label(vertex))
            }
            (Some((u, v)), ..) => {
                let (u, v) = (label(u), label(v));
                format!("{u} and {v} are neighbours, and are given the same colour")
            }
            (None, Some(needed), Some(colours)) => {
                format!("it takes at least {needed} colours, not {colours} ({})", proof.witness)
            }
            _ => format!("the precolouring cannot be extended ({})", proof.witness),
        })
    }

    /// The [`trace`](Self::trace) as the user reads it.
    pub fn working(&self) -> Option<Working<'_>> {
        let (graph, numbering, is_labelled) = (&*self.names, self.numbering, !self.options.python);
        Some(Working { trace: self.trace.as_ref()?, graph, numbering, is_labelled })
    }

    fn labels(&self) -> Option<&Graph> {
        (!self.options.python).then_some(&*self.names)
    }
}

/// A colouring and a proof have the same fields.
impl Serialize for ColourReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (best, lower_bound, witness, clique, nodes) = match &self.answer {
            Answer::Solved(b) => (Some(b), Some(b.lower_bound), b.witness, &b.clique, b.nodes),
            Answer::Unsolvable(p) => (None, p.lower_bound, p.witness, &p.clique, p.nodes),
        };
        let clash = self.answer.proof().and_then(|proof| proof.clash);
        let mut fields = serializer.serialize_struct("ColourReport", 10)?;
        fields.serialize_field("status", &self.answer.status())?;
        fields.serialize_field("colours", &best.map(|best| best.colours))?;
        fields.serialize_field("lower_bound", &lower_bound)?;
        fields.serialize_field("optimal", &best.is_some_and(|best| best.optimal))?;
        fields.serialize_field("witness", &witness)?;
        fields.serialize_field("colouring", &best.map(|best| Written(self, &best.colouring)))?;
        fields.serialize_field("clique", &List::of(self.labels(), clique))?;
        fields.serialize_field("clash", &clash.map(|pair| Pair::of(self.labels(), pair.into())))?;
        fields.serialize_field("nodes", &nodes)?;
        fields.serialize_field("history", best.map_or(&[][..], |best| &best.history))?;
        self.working().iter().try_for_each(|steps| fields.serialize_field("steps", steps))?;
        fields.end()
    }
}

/// Colours as the user writes them, each under its vertex's label.
struct Written<'a>(&'a ColourReport<'a>, &'a [u32]);

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report, colouring) = self;
        let colours = colouring.iter().map(|&number| report.numbering.colour(number));
        match report.labels() {
            Some(names) => {
                serializer.collect_map(colours.enumerate().map(|(v, c)| (names.label(v), c)))
            }
            None => serializer.collect_seq(colours),
        }
    }
}
