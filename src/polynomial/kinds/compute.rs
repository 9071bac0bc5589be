//! The front door for every kind.

use serde::{Deserialize, Serialize};

use super::formula::Formula;
use super::kind::Kind;
use super::multigraph::Multigraph;
use super::{counting, stable_partitions, tutte};
use crate::algebra::{self, Bivariate, Polynomial, SymmetricBasis, SymmetricFunction};
use crate::budget::Meter;
use crate::graph::decomposition::blocks;
use crate::polynomial::{Method, extensions};
use crate::{Budget, Error, Graph, Result, limits};

/// Which polynomial to [`compute`], and how.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct KindOptions {
    kind: Kind,
    method: Method,
    multigraph: bool,
    basis: SymmetricBasis,
}

impl KindOptions {
    /// The polynomial. The default is the chromatic one.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// The engine. Most kinds have `Sweep` for sparse graphs and `Subsets` for dense ones.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Whether parallel edges and repeated loops count as many.
    pub fn multigraph(mut self, multigraph: bool) -> Self {
        self.multigraph = multigraph;
        self
    }

    /// The basis of [`Kind::Symmetric`].
    pub fn basis(mut self, basis: SymmetricBasis) -> Self {
        self.basis = basis;
        self
    }

    fn check_method(&self) -> Result<()> {
        let methods: &[Method] = match self.kind {
            Kind::Chromatic => Method::ALL,
            Kind::Characteristic => &[Method::Auto],
            Kind::Matching => &[Method::Auto, Method::Sweep],
            Kind::Symmetric => &[Method::Auto, Method::Subsets],
            _ => &[Method::Auto, Method::Sweep, Method::Subsets],
        };
        let (Self { kind, method, .. }, names) =
            (self, || Vec::from_iter(methods.iter().map(|method| method.name())).join(", "));
        methods.contains(method).then_some(()).ok_or_else(|| {
            Error::input(format!("the kind {kind} has no method {method}; choose from {}", names()))
        })
    }
}

/// What [`compute`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphPolynomial {
    /// Which polynomial it is.
    pub kind: Kind,
    /// The polynomial.
    pub formula: Formula,
    /// The engines that did the work, if a [`Method`] names them.
    pub engines: Vec<Method>,
}

impl GraphPolynomial {
    /// As a pickle holds it.
    #[doc(hidden)]
    pub fn stored(kind: Kind, formula: Formula) -> Self {
        Self { kind, formula, engines: Vec::new() }
    }
}

/// A polynomial of any [`Kind`]. Loops count where its definition says so.
///
/// ```
/// use chromadoku::polynomial::{self, Formula, Kind, KindOptions};
/// use chromadoku::{Budget, graph};
///
/// let options = KindOptions::default().kind(Kind::Tutte);
/// let found = polynomial::compute(&graph::named("cycle:4", 0)?, &options, &Budget::default())?;
/// assert!(matches!(found.formula, Formula::TwoVariables(tutte) if tutte.to_string() == "x^3 + x^2 + x + y"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The kind has no such method, or the graph is out of reach within the budget.
pub fn compute(graph: &Graph, options: &KindOptions, budget: &Budget) -> Result<GraphPolynomial> {
    options.check_method()?;
    let (kind, method, meter) = (options.kind, options.method, &budget.start());
    let multigraph = &Multigraph::new(graph, options.multigraph);
    let by = |(polynomial, engine)| (Formula::OneVariable(polynomial), vec![engine]);
    let (formula, engines) = match kind {
        Kind::Chromatic => {
            let found = extensions(graph, &Default::default(), method, meter)?;
            (Formula::OneVariable(found.polynomial), found.engines)
        }
        Kind::Tutte => {
            let (polynomial, engine) = tutte::tutte(multigraph, method, meter)?;
            (Formula::TwoVariables(polynomial), vec![engine])
        }
        Kind::Flow => by(tutte::flow(multigraph, method, meter)?),
        Kind::Reliability if graph.adjacency().components().len() > 1 => {
            (Formula::OneVariable(Polynomial::constant(0)), vec![])
        }
        Kind::Reliability => by(tutte::reliability(multigraph, method, meter)?),
        Kind::Independence => {
            let free = Vec::from_iter((0..graph.vertex_count()).filter(|&v| !graph.has_edge(v, v)));
            by(counting::independence(&graph.adjacency().induced(&free), method, meter)?)
        }
        Kind::Clique => by(counting::clique(graph.adjacency(), method, meter)?),
        Kind::Matching => by(counting::matching(multigraph, method, meter)?),
        Kind::Characteristic => (Formula::OneVariable(characteristic(multigraph, meter)?), vec![]),
        Kind::Symmetric if !graph.loops().is_empty() => (
            Formula::Symmetric(SymmetricFunction { basis: options.basis, terms: Vec::new() }),
            vec![],
        ),
        Kind::Symmetric => {
            let monomials = stable_partitions::monomials(graph.adjacency(), meter)?;
            (
                Formula::Symmetric(SymmetricFunction::from_monomials(
                    &monomials,
                    options.basis,
                    meter,
                )?),
                vec![Method::Subsets],
            )
        }
    };
    Ok(GraphPolynomial { kind, formula, engines })
}

fn characteristic(graph: &Multigraph, meter: &Meter) -> Result<Polynomial> {
    let side = limits::check(
        graph.graph.len() as u128,
        limits::SPECTRUM_VERTICES,
        "vertices in a characteristic polynomial",
    )?;
    let arcs = graph.edges().flat_map(|(u, v, count)| [(u, v, count), (v, u, count)]);
    algebra::characteristic(
        side,
        &Vec::from_iter(arcs.chain(graph.loops.iter().map(|&(v, count)| (v, v, count)))),
        meter,
    )
}

/// The irreducible factors of the Tutte polynomial, each with its exponent. They are y for a loop, and
/// the polynomials of the blocks (Merino, de Mier and Noy, 2001).
///
/// # Errors
/// As for [`compute`].
pub fn tutte_factors(
    graph: &Graph,
    options: &KindOptions,
    budget: &Budget,
) -> Result<Vec<(Bivariate, usize)>> {
    options.clone().kind(Kind::Tutte).check_method()?;
    let (multigraph, meter) = (Multigraph::new(graph, options.multigraph), budget.start());
    let mut factors = std::collections::BTreeMap::new();
    for block in blocks(graph.adjacency()) {
        let factor = tutte::tutte(&multigraph.induced(&block), options.method, &meter)?.0;
        *factors.entry((factor.terms().len(), factor)).or_default() += 1;
    }
    factors.insert((1, Bivariate::from_terms([(0, 1, 1)])), multigraph.loop_count());
    Ok(factors
        .into_iter()
        .filter(|entry| entry.1 > 0)
        .map(|((_, factor), exponent)| (factor, exponent))
        .collect())
}
