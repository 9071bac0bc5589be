//! `chromadoku polynomial`

use std::str::FromStr;
use std::time::Instant;

use chromadoku::polynomial::{
    self, Basis, Chromatic, ChromaticOptions, Expansion, Factorisation, Fraction, Method, Root,
    Step, StepStyle, Steps, StepsOptions,
};
use chromadoku::{BigInt, Budget, Error, Result, plot};
use serde_json::{Map, Value, json};

use super::frame::{Context, GraphArgs, GraphItem, Loops, Report, Spread, choices, words};

#[derive(clap::Args)]
#[command(after_help = "\
In a pipe, each graph gets one line that holds only what was asked for.

Examples:
  chromadoku polynomial petersen --factored --summary
  chromadoku polynomial sudoku:4 --at 4,5
  chromadoku polynomial grid:8x8 --roots --plot roots.svg
  chromadoku polynomial wheel:5 --steps --to latex > handout.tex")]
pub struct Args {
    /// The engine
    #[arg(long, default_value_t, value_parser = choices(Method::ALL))]
    method: Method,
    /// Give the exact value at K, such as 3, 5/2 or 2.5; repeat it, or separate them by commas
    #[arg(long, value_name = "K", value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<Point>,
    /// Write it in powers, falling factorials, or the polynomials of trees
    #[arg(long, value_parser = choices(Basis::ALL))]
    basis: Option<Basis>,
    /// Write it as a product
    #[arg(long, conflicts_with = "basis")]
    factored: bool,
    /// Give its complex roots
    #[arg(long)]
    roots: bool,
    /// Show the deletion-contraction tree of a small graph
    #[arg(long)]
    steps: bool,
    /// How that tree branches: down to forests and complete graphs, the same with additions, or
    /// down to graphs with no edge [default: deletion]
    #[arg(long, requires = "steps", value_parser = choices(StepStyle::ALL))]
    style: Option<StepStyle>,
    /// Add the chromatic number and the acyclic orientations, as on a terminal
    #[arg(long)]
    summary: bool,
    /// The notation. With --steps, latex gives a whole document
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Notation,
    #[command(flatten)]
    graphs: GraphArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Notation {
    Text,
    Latex,
}

/// A place to evaluate at.
#[derive(Clone)]
struct Point {
    /// An integer in its usual form, or else as it was typed.
    name: String,
    value: Fraction,
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.parse::<BigInt>().map_or_else(|_| text.into(), |whole| whole.to_string());
        Ok(Self { name, value: text.parse()? })
    }
}

/// All that was asked about one graph.
struct Findings {
    chromatic: Chromatic,
    /// Each point's name, and the value there.
    values: Vec<(String, String)>,
    expansion: Option<Expansion>,
    factorisation: Option<Factorisation>,
    roots: Option<Vec<Root>>,
    steps: Option<Steps>,
    /// What is left for writing it out.
    budget: Budget,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let is_document = args.steps && args.to == Notation::Latex && !context.args.json;
    if is_document && (args.factored || args.roots || args.basis.is_some() || !args.at.is_empty()) {
        context.warn("the document holds only the steps");
    }
    let spread = if is_document { Spread::Document } else { Spread::Engine };
    context.each(args.graphs.items(context, Some(Loops::Keep))?, spread, |item, report| {
        if is_document && !report.is_first() {
            return Err(Error::input("a document holds one graph, so this one is left out"));
        }
        if let Some(clash) = item.puzzle.as_ref().and_then(words::clash) {
            report.warn(clash);
        }
        let found = args.compute(item, context)?;
        let valid_from = found.chromatic.valid_from;
        let is_below = |k: &Fraction| *k.numerator() < k.denominator() * valid_from;
        if valid_from > 0 && args.at.iter().any(|point| is_below(&point.value)) {
            report.warn(format_args!(
                "the givens use colour {valid_from}, so a value below that counts no colourings"
            ));
        }
        match (&found.steps, args.to) {
            _ if context.args.json => report.json(found.json(args.to)?),
            (Some(steps), Notation::Latex) => report.line(steps.latex()),
            (None, _) if !args.summary && !context.on_terminal => report.line(found.line(args.to)?),
            _ => found.summarise(args.to, report)?,
        }
        report.plot(|| match (&found.steps, &found.roots) {
            (Some(steps), _) => plot::steps(steps),
            (None, Some(roots)) => plot::roots(roots),
            (None, None) => plot::curve(&found.chromatic),
        });
        Ok(())
    });
    Ok(())
}

impl Args {
    fn compute(&self, item: GraphItem, context: &Context) -> Result<Findings> {
        // The calls share the item's time limit.
        let deadline = context.args.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let budget = deadline.into_iter().fold(context.budget().clone(), Budget::deadline);
        if self.steps && !item.precolouring.is_empty() {
            return Err(Error::input("steps are shown only for a graph with no precolouring"));
        }
        let style = StepsOptions::default().style(self.style.unwrap_or_default());
        let steps = self.steps.then(|| polynomial::steps(&item.graph, &style, &budget));
        let steps = steps.transpose()?;
        let options =
            ChromaticOptions::default().method(self.method).precolouring(item.precolouring);
        let chromatic = polynomial::chromatic(&item.graph, &options, &budget)?;
        let found = &chromatic.polynomial;
        let evaluate = |point: &Point| {
            Ok((point.name.clone(), polynomial::value(found, &point.value, &budget)?.to_string()))
        };
        Ok(Findings {
            values: self.at.iter().map(evaluate).collect::<Result<_>>()?,
            expansion: self
                .basis
                .map(|basis| polynomial::expand(found, basis, &budget))
                .transpose()?,
            factorisation: self.factored.then(|| polynomial::factor(found, &budget)).transpose()?,
            roots: self.roots.then(|| polynomial::roots(found, &budget)).transpose()?,
            steps,
            chromatic,
            budget,
        })
    }
}

impl Findings {
    fn formula(&self, to: Notation) -> Result<String> {
        let notation = match to {
            Notation::Text => polynomial::Notation::Text,
            Notation::Latex => polynomial::Notation::Latex,
        };
        match (&self.factorisation, &self.expansion) {
            (Some(product), _) => product.written(notation, &self.budget),
            (_, Some(sum)) => sum.written(notation, &self.budget),
            _ => self.chromatic.polynomial.written(notation, &self.budget),
        }
    }

    fn formula_and_range(&self, to: Notation) -> Result<String> {
        let range = match (self.chromatic.valid_from, to) {
            (0, _) => String::new(),
            (k, Notation::Text) => format!("  for λ ≥ {k}"),
            (k, Notation::Latex) => format!(r" \qquad (\lambda \ge {k})"),
        };
        Ok(self.formula(to)? + &range)
    }

    /// An object with its `coefficients` filled in. Serialising them would heed no limit.
    fn with_coefficients(&self, mut fields: Value, coefficients: &[BigInt]) -> Result<Value> {
        fields["coefficients"] = polynomial::decimals(coefficients, &self.budget)?.into();
        Ok(fields)
    }

    fn product_fields(&self, product: &Factorisation) -> Result<Value> {
        let mut fields = json!({ "constant": product.constant.to_string() });
        let factors = product.factors.iter().map(|factor| {
            let (times, irreducible) = (factor.multiplicity, factor.irreducible);
            let fields =
                json!({ "coefficients": [], "multiplicity": times, "irreducible": irreducible });
            self.with_coefficients(fields, factor.polynomial.coefficients())
        });
        fields["factors"] = factors.collect::<Result<_>>()?;
        Ok(fields)
    }

    fn json(&self, to: Notation) -> Result<Value> {
        let summary = self.chromatic.summary(&self.budget)?;
        let fields = json!({
            "coefficients": [],
            "valid_from": self.chromatic.valid_from,
            "engines": self.chromatic.engines,
            "chromatic_number": summary.chromatic_number,
            "acyclic_orientations": summary.acyclic_orientations.map(|n| n.to_string()),
        });
        let mut fields =
            self.with_coefficients(fields, self.chromatic.polynomial.coefficients())?;
        fields["text"] = self.formula(Notation::Text)?.into();
        let values: Map<_, _> =
            self.values.iter().map(|(k, value)| (k.clone(), value.as_str().into())).collect();
        let sum_fields = |sum: &Expansion| {
            self.with_coefficients(json!({ "basis": sum.basis }), &sum.coefficients)
        };
        let product = self.factorisation.as_ref().map(|product| self.product_fields(product));
        let optional = [
            ("latex", (to == Notation::Latex).then(|| self.formula(to)).transpose()?.into()),
            ("values", (!values.is_empty()).then_some(values).into()),
            ("expansion", self.expansion.as_ref().map(sum_fields).transpose()?.into()),
            ("factorisation", product.transpose()?.into()),
            ("roots", json!(self.roots)),
            (
                "steps",
                json!(
                    self.steps
                        .as_ref()
                        .map(|tree| Value::from_iter(tree.steps.iter().map(step_fields)))
                ),
            ),
        ];
        for (key, value) in optional.into_iter().filter(|(_, value)| !value.is_null()) {
            fields[key] = value;
        }
        Ok(fields)
    }

    /// The formula, the values and the roots, as far as they were asked for, parted by tabs.
    fn line(&self, to: Notation) -> Result<String> {
        let shaped =
            self.expansion.is_some() || self.factorisation.is_some() || to == Notation::Latex;
        let wanted = shaped || (self.values.is_empty() && self.roots.is_none());
        let formula = wanted.then(|| self.formula_and_range(to)).transpose()?;
        let values = self.values.iter().map(|(_, value)| value.clone());
        let roots =
            self.roots.iter().map(|roots| Vec::from_iter(roots.iter().map(root_text)).join(", "));
        Ok(Vec::from_iter(formula.into_iter().chain(values).chain(roots)).join("\t"))
    }

    fn summarise(&self, to: Notation, report: &mut Report) -> Result<()> {
        let summary = self.chromatic.summary(&self.budget)?;
        let formula = self.formula_and_range(to)?;
        report.heading();
        if let Some(steps) = &self.steps {
            report.line(steps);
        }
        let mut row = |key: &str, value: String| report.line(format_args!("{key:21} {value}"));
        row("P(λ)", formula);
        for (k, value) in &self.values {
            row(&format!("P({k})"), value.clone());
        }
        let fewest = summary.chromatic_number;
        row("chromatic number", fewest.map_or("none".into(), |k| k.to_string()));
        if let Some(count) = summary.acyclic_orientations {
            row("acyclic orientations", count.to_string());
        }
        for (at, root) in self.roots.iter().flatten().enumerate() {
            row(if at == 0 { "roots" } else { "" }, root_text(root));
        }
        Ok(())
    }
}

fn step_fields(step: &Step) -> Value {
    json!({
        "graph": words::graph_fields(&step.graph),
        "rule": step.rule,
        "edge": step.edge.map(|(u, v)| words::labels(&step.graph, [u, v])),
        "children": step.children,
        "depth": step.depth,
        "coefficients": step.polynomial,
    })
}

/// Fifteen significant digits, all of which an `f64` gets right.
fn root_text(root: &Root) -> String {
    let digits = |x: f64| format!("{x:.14e}").parse::<f64>().unwrap_or(x);
    let mut text = digits(root.re).to_string();
    if root.im != 0.0 {
        text += &format!("{:+}i", digits(root.im));
    }
    if root.multiplicity > 1 {
        text += &format!(" (multiplicity {})", root.multiplicity);
    }
    text
}
