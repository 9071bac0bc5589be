//! The invariants of any graph, from the general engines.

use super::invariant::{Invariant, Sort};
use super::value::{Measure, Value};
use crate::budget::Meter;
use crate::colouring::{self, Answer, ColourOptions, Solution};
use crate::graph::{self, IndependentSetOptions, SymmetryOptions, invariants};
use crate::polynomial::{self, ChromaticOptions, Formula, Kind, KindOptions, SymmetricBasis};
use crate::{Error, Graph, Precolouring, Result};

/// A graph whose loops, if it has any, count.
pub(super) struct Subject<'a> {
    pub graph: &'a Graph,
    pub lists: &'a Precolouring,
    pub seed: u64,
    pub multigraph: bool,
    pub clash_colours: u32,
    pub meter: &'a Meter,
}

impl Subject<'_> {
    /// `colours` is the chromatic number, if the invariant needs it.
    pub fn measure(&self, invariant: Invariant, colours: usize) -> Result<Measure> {
        let Self { graph, lists, meter, .. } = *self;
        let (adjacency, budget) = (graph.adjacency(), &meter.remaining());
        let has_loop = !graph.loops().is_empty();
        let degrees = || (0..graph.vertex_count()).map(|vertex| graph.degree(vertex));
        Ok(match invariant {
            Invariant::Vertices => graph.vertex_count().into(),
            Invariant::Edges => graph.edge_count().into(),
            Invariant::MinDegree => degrees().min().unwrap_or(0).into(),
            Invariant::MaxDegree => degrees().max().unwrap_or(0).into(),
            Invariant::Components => graph::info(graph).components.into(),
            Invariant::Triangles => Measure::Number(invariants::triangles(adjacency, meter)?),
            Invariant::Girth if has_loop => Measure::Number(1),
            Invariant::Girth => invariants::girth(adjacency, meter)?.into(),
            Invariant::Diameter => invariants::diameter(adjacency, meter)?.into(),
            Invariant::Degeneracy => invariants::degeneracy(adjacency, meter)?.into(),
            Invariant::CliqueNumber => {
                let found = graph::clique(graph, &Default::default(), budget)?;
                self.proved(found.optimal, || format!("at least {}", found.size))?;
                found.size.into()
            }
            Invariant::IndependenceNumber => {
                let options = IndependentSetOptions::default().unweighted(true).seed(self.seed);
                let found = graph::independent_set(graph, &options, budget)?;
                self.proved(found.optimal, || {
                    format!("from {} to {}", found.size, found.upper_bound)
                })?;
                found.size.into()
            }
            Invariant::ChromaticNumber => {
                let options = self.colouring().precolouring(lists.clone());
                self.fewest(colouring::colour(graph, &options, budget)?)?
            }
            Invariant::ChromaticIndex => {
                self.fewest(colouring::colour_edges(graph, &self.colouring(), budget)?)?
            }
            Invariant::Automorphisms => {
                let options = SymmetryOptions::default().precolouring(lists.clone());
                Value::Count(graph::automorphisms(graph, &options, budget)?.order).into()
            }
            Invariant::ChromaticPolynomial => {
                let options = ChromaticOptions::default().precolouring(lists.clone());
                let found = polynomial::chromatic(graph, &options, budget)?.polynomial;
                Value::Polynomial(Kind::Chromatic, Formula::OneVariable(found)).into()
            }
            Invariant::Connected => (graph::info(graph).components < 2).into(),
            Invariant::Bipartite => (!has_loop && invariants::is_bipartite(adjacency)).into(),
            Invariant::Regular => (degrees().min() == degrees().max()).into(),
            Invariant::Planar => invariants::Planarity::default().holds(adjacency).into(),
            Invariant::Chordal => invariants::is_chordal(adjacency, meter)?.into(),
            Invariant::Perfect => (!has_loop && invariants::is_perfect(adjacency, meter)?).into(),
            Invariant::VertexCritical => self.is_critical(colours, false)?.into(),
            Invariant::EdgeCritical => self.is_critical(colours, true)?.into(),
            Invariant::Treewidth => {
                let found = graph::tree_decomposition(graph, &Default::default(), budget)?;
                self.proved(found.optimal, || {
                    format!("from {} to {}", found.lower_bound, found.width)
                })?;
                found.width.into()
            }
            Invariant::EPositive => self.is_positive(SymmetricBasis::Elementary)?.into(),
            Invariant::SchurPositive => self.is_positive(SymmetricBasis::Schur)?.into(),
            other => match other.sort() {
                Sort::Polynomial(kind) => {
                    let options = KindOptions::default().kind(kind).multigraph(self.multigraph);
                    Value::Polynomial(kind, polynomial::compute(graph, &options, budget)?.formula)
                        .into()
                }
                Sort::Best(kind) => self.best(kind)?,
                _ => unreachable!("{other} has its own arm"),
            },
        })
    }

    fn best(&self, kind: colouring::Kind) -> Result<Measure> {
        let search = self.colouring().precolouring(self.lists.clone());
        let search = if kind == colouring::Kind::Clashes {
            search.colours(self.clash_colours)
        } else {
            search
        };
        let options =
            colouring::KindOptions::default().kind(kind).multigraph(self.multigraph).search(search);
        let outcome = colouring::optimise(self.graph, &options, &self.meter.remaining())?;
        let Some(Solution { value, bound, optimal, .. }) = outcome.solution() else {
            return Ok(Measure::Infinite);
        };
        self.proved(*optimal, || format!("from {} to {}", value.min(bound), value.max(bound)))?;
        let is_whole = kind != colouring::Kind::Fractional && *value.denominator() == 1.into();
        let whole = u64::try_from(value.numerator()).ok().filter(|_| is_whole);
        Ok(whole.map_or_else(|| Value::Fraction(value.clone()).into(), Measure::Number))
    }

    fn is_positive(&self, basis: SymmetricBasis) -> Result<bool> {
        let options = KindOptions::default().kind(Kind::Symmetric).basis(basis);
        let found = polynomial::compute(self.graph, &options, &self.meter.remaining())?.formula;
        Ok(matches!(found, Formula::Symmetric(function) if function.is_positive()))
    }

    fn colouring(&self) -> ColourOptions {
        ColourOptions::default().seed(self.seed)
    }

    fn fewest(&self, answer: Answer) -> Result<Measure> {
        let Some(best) = answer.colouring() else { return Ok(Measure::Infinite) };
        self.proved(best.optimal, || format!("from {} to {}", best.lower_bound, best.colours))?;
        Ok(Measure::Number(best.colours.into()))
    }

    /// Fails, with the `bounds`, unless a search is `optimal`.
    fn proved(&self, optimal: bool, bounds: impl Fn() -> String) -> Result<()> {
        if optimal {
            return Ok(());
        }
        let cause = self.meter.check().err().unwrap_or_else(|| Error::limit("the search gave up"));
        Err(Error::new(cause.kind(), format!("{cause}, and it is {}", bounds())))
    }

    /// A vertex that has no list and too few neighbours can always be coloured last.
    fn is_critical(&self, colours: usize, by_edges: bool) -> Result<bool> {
        let (graph, n) = (self.graph, self.graph.vertex_count());
        if (0..n).any(|v| graph.degree(v) + 1 < colours && self.lists.allowed(v).is_none()) {
            return Ok(false);
        }
        let vertices = (0..n).filter(|&v| !by_edges || graph.degree(v) == 0).map(|v| (v, None));
        let edges = graph.edges().filter(|_| by_edges).map(|(u, v)| (u, Some(v)));
        for (gone, end) in vertices.chain(edges) {
            let stays = |&(u, v): &(usize, usize)| match end {
                Some(end) => (u, v) != (gone, end),
                None => u != gone && v != gone,
            };
            let less = Graph::from_edges_within(n, graph.edges().filter(stays), self.meter)?;
            let mut lists = self.lists.clone();
            if end.is_none() && lists.allowed(gone).is_some() {
                lists.fix(gone, 1);
            }
            let options = self.colouring().precolouring(lists).colours(colours as u32 - 1);
            let is_enough = n == 1 && end.is_none()
                || colouring::colour(&less, &options, &self.meter.remaining())?.proof().is_none();
            if !is_enough {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
