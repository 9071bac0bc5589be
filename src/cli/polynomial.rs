//! `chromadoku polynomial`

use std::str::FromStr;

use chromadoku::jobs::{self, Aim, PolynomialOptions, PolynomialReport};
use chromadoku::polynomial::{self, Basis, Fraction, Method, Root, StepStyle};
use chromadoku::{BigInt, Error, Result, plot};
use serde_json::json;

use super::frame::{Context, GraphArgs, Report, Spread, choices};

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

impl From<Notation> for polynomial::Notation {
    fn from(notation: Notation) -> Self {
        match notation {
            Notation::Text => Self::Text,
            Notation::Latex => Self::Latex,
        }
    }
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

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let is_document = args.steps && args.to == Notation::Latex && !context.args.json;
    if is_document && (args.factored || args.roots || args.basis.is_some() || !args.at.is_empty()) {
        context.warn("the document holds only the steps");
    }
    let spread = if is_document { Spread::Document } else { Spread::Engine };
    let options = args.options();
    context.each_loaded(args.graphs.loads(context, Some(Aim::Count))?, spread, |item, report| {
        if is_document && !report.is_first() {
            return Err(Error::input("a document holds one graph, so this one is left out"));
        }
        report.warn_of(&item.puzzle.as_ref().and_then(jobs::clash));
        let found = jobs::polynomial(&item, &options, context.budget())?;
        report.warn_of(&found.warnings);
        match (&found.steps, args.to) {
            _ if context.args.json => report.json(json!(found.fields(args.to.into())?)),
            (Some(steps), Notation::Latex) => report.line(steps.latex()),
            (None, _) if !args.summary && !context.on_terminal => {
                report.line(line(&found, args.to)?)
            }
            _ => summarise(&found, args.to, report)?,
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
    fn options(&self) -> PolynomialOptions {
        let options = PolynomialOptions::default().method(self.method);
        let options = options.factored(self.factored).roots(self.roots);
        let options = self.basis.into_iter().fold(options, PolynomialOptions::basis);
        let style = self.steps.then(|| self.style.unwrap_or_default());
        let options = style.into_iter().fold(options, PolynomialOptions::steps);
        self.at.iter().fold(options, |options, point| options.at(&point.name, point.value.clone()))
    }
}

fn formula_and_range(found: &PolynomialReport, to: Notation) -> Result<String> {
    let range = match (found.chromatic.valid_from, to) {
        (0, _) => String::new(),
        (k, Notation::Text) => format!("  for λ ≥ {k}"),
        (k, Notation::Latex) => format!(r" \qquad (\lambda \ge {k})"),
    };
    Ok(found.formula(to.into())? + &range)
}

/// The formula, the values and the roots, as far as they were asked for, parted by tabs.
fn line(found: &PolynomialReport, to: Notation) -> Result<String> {
    let shaped =
        found.expansion.is_some() || found.factorisation.is_some() || to == Notation::Latex;
    let wanted = shaped || (found.values.is_empty() && found.roots.is_none());
    let formula = wanted.then(|| formula_and_range(found, to)).transpose()?;
    let values = found.values.iter().map(|(_, value)| value.clone());
    let roots =
        found.roots.iter().map(|roots| Vec::from_iter(roots.iter().map(root_text)).join(", "));
    Ok(Vec::from_iter(formula.into_iter().chain(values).chain(roots)).join("\t"))
}

fn summarise(found: &PolynomialReport, to: Notation, report: &mut Report) -> Result<()> {
    let summary = found.summary()?;
    let formula = formula_and_range(found, to)?;
    report.heading();
    if let Some(steps) = &found.steps {
        report.line(steps);
    }
    let mut row = |key: &str, value: String| report.line(format_args!("{key:21} {value}"));
    row("P(λ)", formula);
    for (k, value) in &found.values {
        row(&format!("P({k})"), value.clone());
    }
    let fewest = summary.chromatic_number;
    row("chromatic number", fewest.map_or("none".into(), |k| k.to_string()));
    if let Some(count) = summary.acyclic_orientations {
        row("acyclic orientations", count.to_string());
    }
    for (at, root) in found.roots.iter().flatten().enumerate() {
        row(if at == 0 { "roots" } else { "" }, root_text(root));
    }
    Ok(())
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
