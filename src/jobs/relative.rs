//! A polynomial of any kind but the chromatic, and all that is asked about it.

use serde_json::{Map, Value, json};

use super::item::GraphItem;
use super::polynomial::{PolynomialOptions, Study, polynomial_steps};
use super::steps::step_fields;
use crate::polynomial::{
    self, Bivariate, Formula, GraphPolynomial, Kind, KindOptions, Notation, Root, StepStyle, Steps,
};
use crate::{Budget, Error, Result, Warning, WarningKind};

/// What [`polynomial_of_kind`] found. Its methods spend what is left of the budget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KindReport {
    /// The polynomial.
    pub polynomial: GraphPolynomial,
    /// The Tutte polynomial's tree, if it was asked for.
    pub steps: Option<Steps>,
    /// What to know about the graph.
    pub warnings: Vec<Warning>,
    study: Study,
    /// Those of the Tutte polynomial.
    factors: Option<Vec<(Bivariate, usize)>>,
    budget: Budget,
}

impl PolynomialOptions {
    /// Refuses what has no meaning for its kind.
    ///
    /// # Errors
    /// Some option has none, or a point has the wrong number of coordinates.
    pub fn check(&self) -> Result<()> {
        let (kind, is_symmetric) = (self.kind, self.kind == Kind::Symmetric);
        let has_one_variable = !matches!(kind, Kind::Tutte | Kind::Symmetric);
        let lacks = [
            (
                !self.points.is_empty() && kind == Kind::Tutte,
                "value at one number; give a point like 2:1",
            ),
            (!self.points.is_empty() && is_symmetric, "value at a point"),
            (!self.pairs.is_empty() && kind != Kind::Tutte, "value at a pair of numbers"),
            (self.roots && !has_one_variable, "list of roots"),
            (self.factored && is_symmetric, "factors here"),
            (
                self.basis.is_some_and(|basis| basis != Default::default()) && !has_one_variable,
                "such basis",
            ),
            (
                self.symmetric_basis.is_some() && !is_symmetric,
                "such basis, which is for the kind symmetric",
            ),
            (
                self.steps.is_some() && !matches!(kind, Kind::Chromatic | Kind::Tutte),
                "steps; the kinds chromatic and tutte have",
            ),
            (
                self.steps.is_some_and(|style| style != Default::default()) && kind == Kind::Tutte,
                "such style of steps",
            ),
        ];
        lacks
            .iter()
            .find(|lack| lack.0)
            .map_or(Ok(()), |(_, what)| Err(Error::input(format!("the kind {kind} has no {what}"))))
    }

    /// The deletion-contraction tree of its kind, alone.
    ///
    /// # Errors
    /// The kind has no tree in that style, or as for [`polynomial_steps`].
    pub fn tree(&self, item: &GraphItem, style: StepStyle, budget: &Budget) -> Result<Steps> {
        self.clone().steps(style).check()?;
        if self.kind == Kind::Tutte && item.precolouring.is_empty() {
            return polynomial::steps(
                &item.graph,
                &polynomial::StepsOptions::default().tutte(true).multigraph(self.multigraph),
                budget,
            );
        }
        polynomial_steps(item, style, budget)
    }
}

/// Computes the polynomial of the [kind](PolynomialOptions::kind) that the options name, and then what
/// else is asked, all within one time limit.
///
/// # Errors
/// The graph is precoloured, an option has no meaning for the kind, or the budget runs out.
pub fn polynomial_of_kind(
    item: &GraphItem,
    options: &PolynomialOptions,
    budget: &Budget,
) -> Result<KindReport> {
    options.check()?;
    let (graph, kind, budget) = (&item.graph, options.kind, budget.start().remaining());
    if !item.precolouring.is_empty() {
        return Err(Error::input(format!(
            "the kind {kind} has no place for the vertices' colours"
        )));
    }
    let settings =
        KindOptions::default().kind(kind).method(options.method).multigraph(options.multigraph);
    let settings = settings.basis(options.symmetric_basis.unwrap_or_default());
    let steps = options.steps.map(|style| options.tree(item, style, &budget)).transpose()?;
    let polynomial = polynomial::compute(graph, &settings, &budget)?;
    let (mut study, mut factors) = (Study::default(), None);
    match &polynomial.formula {
        Formula::OneVariable(one) => study = Study::of(one, options, &budget)?,
        Formula::TwoVariables(two) => {
            for (name, [x, y]) in &options.pairs {
                study.values.push((name.clone(), two.value(x, y, &budget)?.to_string()));
            }
            factors = options
                .factored
                .then(|| polynomial::tutte_factors(graph, &settings, &budget))
                .transpose()?;
        }
        Formula::Symmetric(_) => {}
    }
    let repeats = graph
        .repeated_edges_warning()
        .filter(|_| kind.counts_parallel_edges() && !options.multigraph);
    let advised = |w: Warning| {
        Warning::new(WarningKind::RepeatedEdges, format!("{w}, unless it is taken as a multigraph"))
    };
    Ok(KindReport {
        polynomial,
        steps,
        warnings: repeats.map(advised).into_iter().collect(),
        study,
        factors,
        budget,
    })
}

impl KindReport {
    /// Each point's name, and the exact value there.
    pub fn values(&self) -> &[(String, String)] {
        &self.study.values
    }

    /// Its roots, if they were asked for.
    pub fn roots(&self) -> Option<&[Root]> {
        self.study.roots.as_deref()
    }

    /// The formula, as a product or in a basis if that was asked for.
    pub fn formula(&self, notation: Notation) -> Result<String> {
        let GraphPolynomial { kind, formula, .. } = &self.polynomial;
        if let Some(factors) = self.factors.as_ref().filter(|factors| !factors.is_empty()) {
            let power = |(factor, exponent): &(Bivariate, usize)| {
                let sum = factor.written(notation, &self.budget)?;
                Ok(notation.power(
                    &if factor.terms().len() > 1 { format!("({sum})") } else { sum },
                    *exponent,
                ))
            };
            return Ok(factors.iter().map(power).collect::<Result<Vec<_>>>()?.join(" "));
        }
        match Study::shaped(
            &self.study.factorisation,
            &self.study.expansion,
            notation,
            &self.budget,
        ) {
            Some(text) => Ok(notation.renamed(text?, kind.variable())),
            None => formula.written(*kind, notation, &self.budget),
        }
    }

    /// What to serialise. The formula comes as text, and in the `notation` if that is another.
    pub fn fields(&self, notation: Notation) -> Result<Map<String, Value>> {
        let GraphPolynomial { kind, formula, engines } = &self.polynomial;
        let text = self.formula(Notation::Text)?;
        let mut fields = match formula {
            Formula::OneVariable(one) => vec![(
                "coefficients",
                json!(polynomial::decimals(one.coefficients(), &self.budget)?),
            )],
            Formula::TwoVariables(two) => vec![("terms", json!(two))],
            Formula::Symmetric(function) => {
                vec![
                    ("basis", json!(function.basis)),
                    ("terms", json!(function.terms)),
                    ("positive", json!(function.is_positive())),
                ]
            }
        };
        fields.insert(0, ("kind", json!(kind)));
        fields.extend([("engines", json!(engines)), ("text", json!(text))]);
        if notation == Notation::Latex {
            fields.push(("latex", json!(self.formula(notation)?)));
        }
        let factor = |(terms, multiplicity): &(Bivariate, usize)| json!({ "terms": terms, "multiplicity": multiplicity, "irreducible": true });
        fields.extend(self.factors.iter().map(|all| {
            (
                "factorisation",
                json!({ "constant": "1", "factors": Vec::from_iter(all.iter().map(factor)) }),
            )
        }));
        fields.extend(self.steps.iter().map(|tree| ("steps", json!(step_fields(tree)))));
        let Study { values, expansion, factorisation, roots } = &self.study;
        let Value::Object(studied) =
            json!(Study::fields(values, expansion, factorisation, roots, &self.budget)?)
        else {
            unreachable!("a struct is an object")
        };
        Ok(fields.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(studied).collect())
    }
}
