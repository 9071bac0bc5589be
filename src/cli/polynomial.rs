//! `chromadoku polynomial`

use std::time::Instant;

use chromadoku::polynomial::{
    self, Basis, Chromatic, ChromaticOptions, Expansion, Factorisation, Method, Root, Step,
    StepStyle, Steps, StepsOptions,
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
    /// Give the value at K colours; repeat it, or separate them by commas
    #[arg(long, value_name = "K", value_delimiter = ',', allow_negative_numbers = true)]
    at: Vec<BigInt>,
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

/// All that was asked about one graph.
struct Findings {
    chromatic: Chromatic,
    values: Vec<(BigInt, BigInt)>,
    expansion: Option<Expansion>,
    factorisation: Option<Factorisation>,
    roots: Option<Vec<Root>>,
    steps: Option<Steps>,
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
        if valid_from > 0 && args.at.iter().any(|k| *k < valid_from.into()) {
            report.warn(format_args!(
                "the givens use colour {valid_from}, so a value below that counts no colourings"
            ));
        }
        match (&found.steps, args.to) {
            _ if context.args.json => report.json(found.json(args.to)),
            (Some(steps), Notation::Latex) => report.line(steps.latex()),
            (None, _) if !args.summary && !context.on_terminal => report.line(found.line(args.to)),
            _ => found.summarise(args.to, report),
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
        Ok(Findings {
            values: self.at.iter().map(|k| (k.clone(), found.evaluate(k.clone()))).collect(),
            expansion: self
                .basis
                .map(|basis| polynomial::expand(found, basis, &budget))
                .transpose()?,
            factorisation: self.factored.then(|| polynomial::factor(found, &budget)).transpose()?,
            roots: self.roots.then(|| polynomial::roots(found, &budget)).transpose()?,
            steps,
            chromatic,
        })
    }
}

impl Findings {
    fn formula(&self, to: Notation) -> String {
        match (&self.factorisation, &self.expansion, to) {
            (Some(product), _, Notation::Text) => product.to_string(),
            (Some(product), _, Notation::Latex) => product.latex(),
            (_, Some(sum), Notation::Text) => sum.to_string(),
            (_, Some(sum), Notation::Latex) => sum.latex(),
            (_, _, Notation::Text) => self.chromatic.polynomial.to_string(),
            (_, _, Notation::Latex) => self.chromatic.polynomial.latex(),
        }
    }

    fn formula_and_range(&self, to: Notation) -> String {
        match (self.formula(to), self.chromatic.valid_from, to) {
            (formula, 0, _) => formula,
            (formula, k, Notation::Text) => format!("{formula}  for λ ≥ {k}"),
            (formula, k, Notation::Latex) => format!(r"{formula} \qquad (\lambda \ge {k})"),
        }
    }

    fn json(&self, to: Notation) -> Value {
        let mut fields = json!(self.chromatic);
        fields["chromatic_number"] = json!(self.chromatic.chromatic_number());
        fields["acyclic_orientations"] =
            json!(self.chromatic.acyclic_orientations().map(|n| n.to_string()));
        fields["text"] = self.formula(Notation::Text).into();
        let values: Map<_, _> = self
            .values
            .iter()
            .map(|(k, value)| (k.to_string(), value.to_string().into()))
            .collect();
        let optional = [
            ("latex", json!((to == Notation::Latex).then(|| self.formula(to)))),
            ("values", json!((!values.is_empty()).then_some(&values))),
            ("expansion", json!(self.expansion)),
            ("factorisation", json!(self.factorisation)),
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
        fields
    }

    /// The formula, the values and the roots, as far as they were asked for, parted by tabs.
    fn line(&self, to: Notation) -> String {
        let shaped =
            self.expansion.is_some() || self.factorisation.is_some() || to == Notation::Latex;
        let wanted = shaped || (self.values.is_empty() && self.roots.is_none());
        let formula = wanted.then(|| self.formula_and_range(to));
        let values = self.values.iter().map(|(_, value)| value.to_string());
        let roots =
            self.roots.iter().map(|roots| Vec::from_iter(roots.iter().map(root_text)).join(", "));
        Vec::from_iter(formula.into_iter().chain(values).chain(roots)).join("\t")
    }

    fn summarise(&self, to: Notation, report: &mut Report) {
        report.heading();
        if let Some(steps) = &self.steps {
            report.line(steps);
        }
        let mut row = |key: &str, value: String| report.line(format_args!("{key:21} {value}"));
        row("P(λ)", self.formula_and_range(to));
        for (k, value) in &self.values {
            row(&format!("P({k})"), value.to_string());
        }
        let fewest = self.chromatic.chromatic_number();
        row("chromatic number", fewest.map_or("none".into(), |k| k.to_string()));
        if let Some(count) = self.chromatic.acyclic_orientations() {
            row("acyclic orientations", count.to_string());
        }
        for (at, root) in self.roots.iter().flatten().enumerate() {
            row(if at == 0 { "roots" } else { "" }, root_text(root));
        }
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
