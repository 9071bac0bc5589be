//! The chromatic polynomial, and all that is asked about it.

use serde::Serialize;
use serde_json::{Map, Value};

use super::item::GraphItem;
use super::steps::{StepFields, step_fields};
use crate::polynomial::{
    self, Basis, Chromatic, ChromaticOptions, Expansion, Factorisation, Fraction, Kind, Method,
    Notation, Root, StepStyle, Steps, StepsOptions, Summary, SymmetricBasis,
};
use crate::{BigInt, Budget, Error, Polynomial, Result, Warning, WarningKind};

/// What to find out about a [`polynomial()`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PolynomialOptions {
    pub(super) kind: Kind,
    pub(super) method: Method,
    pub(super) multigraph: bool,
    pub(super) points: Vec<(String, Fraction)>,
    pub(super) pairs: Vec<(String, [Fraction; 2])>,
    pub(super) basis: Option<Basis>,
    pub(super) symmetric_basis: Option<SymmetricBasis>,
    pub(super) factored: bool,
    pub(super) roots: bool,
    pub(super) steps: Option<StepStyle>,
}

impl PolynomialOptions {
    /// Which polynomial [`polynomial_of_kind`](super::polynomial_of_kind) computes.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = kind;
        self
    }

    /// Whether parallel edges count as many.
    pub fn multigraph(mut self, multigraph: bool) -> Self {
        self.multigraph = multigraph;
        self
    }

    /// Adds the Tutte polynomial's value at a point, under the `name` that the user gave that.
    pub fn at_pair(mut self, name: impl Into<String>, x: Fraction, y: Fraction) -> Self {
        self.pairs.push((name.into(), [x, y]));
        self
    }

    /// Writes the symmetric function in this basis.
    pub fn symmetric_basis(mut self, basis: SymmetricBasis) -> Self {
        self.symmetric_basis = Some(basis);
        self
    }

    /// The engine to use.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Adds its value at a `point`, under the `name` that the user gave that.
    pub fn at(mut self, name: impl Into<String>, point: Fraction) -> Self {
        self.points.push((name.into(), point));
        self
    }

    /// Writes it in this basis.
    pub fn basis(mut self, basis: Basis) -> Self {
        self.basis = Some(basis);
        self
    }

    /// Writes it as a product.
    pub fn factored(mut self, factored: bool) -> Self {
        self.factored = factored;
        self
    }

    /// Finds its complex roots.
    pub fn roots(mut self, roots: bool) -> Self {
        self.roots = roots;
        self
    }

    /// Builds the deletion-contraction tree, in this style.
    pub fn steps(mut self, style: StepStyle) -> Self {
        self.steps = Some(style);
        self
    }
}

/// What [`polynomial()`] found. Writing it out can take longer than finding it, so its methods
/// spend what is left of the budget, and fail if that runs out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PolynomialReport {
    /// The polynomial.
    pub chromatic: Chromatic,
    /// Each point's name, and the exact value there.
    pub values: Vec<(String, String)>,
    /// It in the basis that was asked for.
    pub expansion: Option<Expansion>,
    /// Its factors, if they were asked for.
    pub factorisation: Option<Factorisation>,
    /// Its roots, if they were asked for.
    pub roots: Option<Vec<Root>>,
    /// The tree, if it was asked for.
    pub steps: Option<Steps>,
    /// What to know about the values.
    pub warnings: Vec<Warning>,
    budget: Budget,
}

/// Computes the polynomial that counts a graph's colourings, and then what else is asked, all
/// within one time limit.
///
/// # Errors
/// The budget runs out, or as for [`polynomial_steps`].
pub fn polynomial(
    item: &GraphItem,
    options: &PolynomialOptions,
    budget: &Budget,
) -> Result<PolynomialReport> {
    let budget = if budget.is_timed() { budget.start().remaining() } else { budget.clone() };
    let steps = options.steps.map(|style| polynomial_steps(item, style, &budget)).transpose()?;
    let settings = ChromaticOptions::default().method(options.method);
    let settings = settings.precolouring(item.precolouring.clone());
    let chromatic = polynomial::chromatic(&item.graph, &settings, &budget)?;
    let valid_from = chromatic.valid_from;
    let is_below = |(_, k): &(String, Fraction)| *k.numerator() < k.denominator() * valid_from;
    let too_low = (valid_from > 0 && options.points.iter().any(is_below)).then(|| {
        let message = format!(
            "the givens use colour {valid_from}, so a value below that counts no colourings"
        );
        Warning::new(WarningKind::Assumed, message)
    });
    let Study { values, expansion, factorisation, roots } =
        Study::of(&chromatic.polynomial, options, &budget)?;
    let warnings = Vec::from_iter(too_low);
    Ok(PolynomialReport {
        chromatic,
        values,
        expansion,
        factorisation,
        roots,
        steps,
        warnings,
        budget,
    })
}

/// What can be asked about any polynomial in one variable.
#[derive(Clone, Debug, Default)]
pub(super) struct Study {
    pub values: Vec<(String, String)>,
    pub expansion: Option<Expansion>,
    pub factorisation: Option<Factorisation>,
    pub roots: Option<Vec<Root>>,
}

impl Study {
    pub fn of(found: &Polynomial, options: &PolynomialOptions, budget: &Budget) -> Result<Self> {
        let evaluate = |(name, point): &(String, Fraction)| {
            Ok((name.clone(), polynomial::value(found, point, budget)?.to_string()))
        };
        Ok(Self {
            values: options.points.iter().map(evaluate).collect::<Result<_>>()?,
            expansion: options
                .basis
                .map(|basis| polynomial::expand(found, basis, budget))
                .transpose()?,
            factorisation: options
                .factored
                .then(|| polynomial::factor(found, budget))
                .transpose()?,
            roots: options.roots.then(|| polynomial::roots(found, budget)).transpose()?,
        })
    }

    /// The formula as a product or in a basis, if it was asked for so.
    pub fn shaped(
        product: &Option<Factorisation>,
        sum: &Option<Expansion>,
        notation: Notation,
        budget: &Budget,
    ) -> Option<Result<String>> {
        let product = product.as_ref().map(|product| product.written(notation, budget));
        product.or_else(|| sum.as_ref().map(|sum| sum.written(notation, budget)))
    }

    pub fn fields<'a>(
        values: &[(String, String)],
        expansion: &Option<Expansion>,
        factorisation: &Option<Factorisation>,
        roots: &'a Option<Vec<Root>>,
        budget: &Budget,
    ) -> Result<StudyFields<'a>> {
        let decimals = |numbers: &[BigInt]| polynomial::decimals(numbers, budget);
        let sum = |sum: &Expansion| -> Result<_> {
            Ok(Sum { basis: sum.basis, coefficients: decimals(&sum.coefficients)? })
        };
        let product = |product: &Factorisation| -> Result<_> {
            let factors = product.factors.iter().map(|factor| {
                Ok(Factor {
                    coefficients: decimals(factor.polynomial.coefficients())?,
                    multiplicity: factor.multiplicity,
                    irreducible: factor.irreducible,
                })
            });
            let constant = product.constant.to_string();
            Ok(Product { constant, factors: factors.collect::<Result<_>>()? })
        };
        Ok(StudyFields {
            values: values.iter().map(|(k, value)| (k.clone(), (&**value).into())).collect(),
            expansion: expansion.as_ref().map(sum).transpose()?,
            factorisation: factorisation.as_ref().map(product).transpose()?,
            roots: roots.as_deref(),
        })
    }
}

/// The deletion-contraction tree alone.
///
/// # Errors
/// The graph is precoloured, or as for [`polynomial::steps()`].
pub fn polynomial_steps(item: &GraphItem, style: StepStyle, budget: &Budget) -> Result<Steps> {
    if !item.precolouring.is_empty() {
        return Err(Error::input("steps are shown only for a graph with no precolouring"));
    }
    polynomial::steps(&item.graph, &StepsOptions::default().style(style), budget)
}

impl PolynomialReport {
    /// The formula, as a product or in a basis if that was asked for.
    pub fn formula(&self, notation: Notation) -> Result<String> {
        let shaped = Study::shaped(&self.factorisation, &self.expansion, notation, &self.budget);
        shaped.unwrap_or_else(|| self.chromatic.polynomial.written(notation, &self.budget))
    }

    /// The chromatic number and the acyclic orientations.
    pub fn summary(&self) -> Result<Summary> {
        self.chromatic.summary(&self.budget)
    }

    /// What to serialise. The formula comes as text, and in the `notation` if that is another.
    pub fn fields(&self, notation: Notation) -> Result<impl Serialize> {
        let summary = self.summary()?;
        let Self { values, expansion, factorisation, roots, budget, .. } = self;
        Ok(Fields {
            kind: Kind::Chromatic,
            coefficients: polynomial::decimals(self.chromatic.polynomial.coefficients(), budget)?,
            valid_from: self.chromatic.valid_from,
            engines: &self.chromatic.engines,
            chromatic_number: summary.chromatic_number,
            acyclic_orientations: summary.acyclic_orientations.map(|count| count.to_string()),
            text: self.formula(Notation::Text)?,
            latex: (notation == Notation::Latex).then(|| self.formula(notation)).transpose()?,
            study: Study::fields(values, expansion, factorisation, roots, budget)?,
            steps: self.steps.as_ref().map(step_fields).unwrap_or_default(),
        })
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    kind: Kind,
    coefficients: Vec<String>,
    valid_from: u32,
    engines: &'a [Method],
    chromatic_number: Option<u32>,
    acyclic_orientations: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    latex: Option<String>,
    #[serde(flatten)]
    study: StudyFields<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<StepFields<'a>>,
}

#[derive(Serialize)]
pub(super) struct StudyFields<'a> {
    #[serde(skip_serializing_if = "Map::is_empty")]
    values: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expansion: Option<Sum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    factorisation: Option<Product>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roots: Option<&'a [Root]>,
}

#[derive(Serialize)]
struct Sum {
    basis: Basis,
    coefficients: Vec<String>,
}

#[derive(Serialize)]
struct Product {
    constant: String,
    factors: Vec<Factor>,
}

#[derive(Serialize)]
struct Factor {
    coefficients: Vec<String>,
    multiplicity: usize,
    irreducible: bool,
}
