//! `chromadoku polynomial`

use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use crate::jobs::{self, Aim, KindReport, PolynomialOptions, PolynomialReport};
use crate::polynomial::{
    self, Basis, Formula, Fraction, Kind, Method, Root, StepStyle, Steps, SymmetricBasis,
};
use crate::{BigInt, Error, Result, plot};
use serde_json::json;

use super::frame::{Context, GraphArgs, ListArgs, Report, Spread, choices};

#[derive(clap::Args)]
#[command(after_help = "\
In a pipe, each graph gets one line that holds only what was asked for.

Examples:
  chromadoku polynomial petersen --factored --summary
  chromadoku polynomial sudoku:4 --at 4,5
  chromadoku polynomial grid:4x2..12 --roots --plot roots.svg
  chromadoku polynomial c60 --kind tutte --at 1:1
  chromadoku polynomial wheel:5 --steps --to latex > handout.tex")]
pub struct Args {
    /// Which polynomial
    #[arg(long, default_value_t, value_parser = choices(Kind::ALL))]
    kind: Kind,
    /// The engine
    #[arg(long, default_value_t, value_parser = choices(Method::ALL))]
    method: Method,
    /// Give the exact value at K, such as 3, 5/2 or 2.5, or for tutte at X:Y; repeat it, or separate them by commas
    #[arg(long, value_name = "K", value_delimiter = ',', allow_hyphen_values = true)]
    at: Vec<Point>,
    /// Write it in powers, falling factorials, or the polynomials of trees. The last three are for
    /// the symmetric function, which is otherwise in power sums
    #[arg(long, value_parser = choices(AnyBasis::all()))]
    basis: Option<AnyBasis>,
    /// Write it as a product
    #[arg(long, conflicts_with = "basis")]
    factored: bool,
    /// Give its complex roots. --plot draws those of all the graphs together
    #[arg(long)]
    roots: bool,
    /// Mark the Beraha numbers in that picture
    #[arg(long, requires = "roots")]
    beraha: bool,
    /// Show the deletion-contraction tree of a small graph
    #[arg(long)]
    steps: bool,
    /// How that tree branches: down to forests and complete graphs, the same with additions, or
    /// down to graphs with no edge [default: deletion]
    #[arg(long, requires = "steps", value_parser = choices(StepStyle::ALL))]
    style: Option<StepStyle>,
    /// Leave that tree's polynomials blank, for a reader to fill in
    #[arg(long, requires = "steps")]
    blanks: bool,
    /// Add the chromatic number and the acyclic orientations, as on a terminal
    #[arg(long)]
    summary: bool,
    /// The notation. With --steps, latex gives a whole document
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Notation,
    #[command(flatten)]
    graphs: GraphArgs<ListArgs>,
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

/// A basis of polynomials, or of symmetric functions. Both sorts have one called `power`.
#[derive(Clone, Copy)]
enum AnyBasis {
    Plain(Basis),
    Symmetric(SymmetricBasis),
}

impl AnyBasis {
    fn all() -> &'static [Self] {
        let symmetric = SymmetricBasis::ALL.iter().filter(|&&basis| basis != SymmetricBasis::Power);
        Vec::from_iter(
            Basis::ALL
                .iter()
                .copied()
                .map(Self::Plain)
                .chain(symmetric.copied().map(Self::Symmetric)),
        )
        .leak()
    }
}

impl std::fmt::Display for AnyBasis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain(basis) => basis.fmt(f),
            Self::Symmetric(basis) => basis.fmt(f),
        }
    }
}

impl FromStr for AnyBasis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = || Vec::from_iter(Self::all().iter().map(Self::to_string)).join(", ");
        let either = text.parse().map(Self::Plain).or_else(|_| text.parse().map(Self::Symmetric));
        either.map_err(|_| Error::input(format!("unknown basis {text:?}; choose from {}", names())))
    }
}

/// A place to evaluate at.
#[derive(Clone)]
struct Point {
    /// An integer in its usual form, or else as it was typed.
    name: String,
    x: Fraction,
    y: Option<Fraction>,
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.parse::<BigInt>().map_or_else(|_| text.into(), |whole| whole.to_string());
        let (x, y) = text.split_once(':').map_or((text, None), |(x, y)| (x, Some(y)));
        Ok(Self { name, x: x.parse()?, y: y.map(str::parse).transpose()? })
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let is_document = args.steps && args.to == Notation::Latex && !context.args.json;
    if is_document && (args.is_shaped() || args.roots || !args.at.is_empty()) {
        context.warn("the document holds only the steps");
    }
    let spread = if is_document { Spread::Document } else { Spread::Engine };
    let options = args.options().multigraph(!context.args.simple);
    options.check()?;
    // The roots of all the graphs share one picture.
    let family =
        (args.roots && !args.steps && context.args.plot.is_some()).then(Mutex::<Vec<_>>::default);
    let collect = |roots: &[Root], report: &Report| {
        let series =
            family.as_ref().map(|all| (all, (report.index(), report.name(), roots.to_vec())));
        series.map(|(all, series)| all.lock().unwrap_or_else(PoisonError::into_inner).push(series))
    };
    let aim = (args.kind == Kind::Chromatic).then_some(Aim::Count);
    context.each_loaded(args.graphs.loads(context, aim)?, spread, |mut item, report| {
        if is_document && !report.is_first() {
            return Err(Error::input("a document holds one graph, so this one is left out"));
        } else if is_document {
            item.graph = context.arrange(item.graph)?;
        }
        if args.kind == Kind::Chromatic {
            report.warn_of(&item.puzzle.as_ref().and_then(jobs::clash));
            let mut found = jobs::polynomial(&item, &options, context.budget())?;
            found.steps.iter_mut().for_each(|steps| steps.blanks = args.blanks);
            args.print_chromatic(&found, context, report)?;
            if found.roots.as_ref().and_then(|roots| collect(roots, report)).is_none() {
                report.plot(|| {
                    found.steps.as_ref().map_or_else(|| plot::curve(&found.chromatic), plot::steps)
                });
            }
        } else {
            let mut found = jobs::polynomial_of_kind(&item, &options, context.budget())?;
            found.steps.iter_mut().for_each(|steps| steps.blanks = args.blanks);
            args.print_relative(&found, context, report)?;
            if found.roots().and_then(|roots| collect(roots, report)).is_none() {
                report.plot(|| {
                    found
                        .steps
                        .as_ref()
                        .map_or_else(|| plot::polynomial(&found.polynomial), plot::steps)
                });
            }
        }
        Ok(())
    });
    let mut all = family
        .map(|all| all.into_inner().unwrap_or_else(PoisonError::into_inner))
        .unwrap_or_default();
    all.sort_by_key(|series| series.0);
    let series = Vec::from_iter(all.into_iter().map(|(_, name, roots)| (name, roots)));
    if series.is_empty() {
        Ok(())
    } else {
        context.plot(|| {
            plot::roots_of_family(&series, &plot::RootsOptions::default().beraha(args.beraha))
        })
    }
}

impl Args {
    fn options(&self) -> PolynomialOptions {
        let options = PolynomialOptions::default().kind(self.kind).method(self.method);
        let options = options.factored(self.factored).roots(self.roots);
        let options = match self.basis {
            Some(AnyBasis::Plain(basis)) => options.basis(basis),
            Some(AnyBasis::Symmetric(basis)) => options.symmetric_basis(basis),
            None => options,
        };
        let style = self.steps.then(|| self.style.unwrap_or_default());
        let options = style.into_iter().fold(options, PolynomialOptions::steps);
        self.at.iter().cloned().fold(options, |options, Point { name, x, y }| match y {
            Some(y) => options.at_pair(name, x, y),
            None => options.at(name, x),
        })
    }

    fn is_shaped(&self) -> bool {
        self.factored || self.basis.is_some()
    }

    fn print_chromatic(
        &self,
        found: &PolynomialReport,
        context: &Context,
        report: &mut Report,
    ) -> Result<()> {
        report.warn_of(&found.warnings);
        if context.args.json {
            report.json(json!(found.fields(self.to.into())?));
            return Ok(());
        }
        let range = match (found.chromatic.valid_from, self.to) {
            (0, _) => String::new(),
            (k, Notation::Text) => format!("  for λ ≥ {k}"),
            (k, Notation::Latex) => format!(r" \qquad (\lambda \ge {k})"),
        };
        let summary = || {
            let summary = found.summary()?;
            let fewest = (
                "chromatic number",
                summary.chromatic_number.map_or("none".into(), |k| k.to_string()),
            );
            let acyclic = summary
                .acyclic_orientations
                .map(|count| ("acyclic orientations", count.to_string()));
            Ok([fewest].into_iter().chain(acyclic).collect())
        };
        let formula = || Ok(found.formula(self.to.into())? + &range);
        let (values, roots, steps) = (&found.values, found.roots.as_deref(), found.steps.as_ref());
        self.print(
            Shown { formula: &formula, summary: &summary, values, roots, steps },
            context,
            report,
        )
    }

    fn print_relative(
        &self,
        found: &KindReport,
        context: &Context,
        report: &mut Report,
    ) -> Result<()> {
        report.warn_of(&found.warnings);
        if context.args.json {
            report.json(found.fields(self.to.into())?.into());
            return Ok(());
        }
        let summary = || match &found.polynomial.formula {
            Formula::Symmetric(function) => {
                Ok(vec![("positive", if function.is_positive() { "yes" } else { "no" }.into())])
            }
            _ => Ok(Vec::new()),
        };
        let formula = || found.formula(self.to.into());
        let (values, roots, steps) = (found.values(), found.roots(), found.steps.as_ref());
        self.print(
            Shown { formula: &formula, summary: &summary, values, roots, steps },
            context,
            report,
        )
    }

    fn print(&self, shown: Shown, context: &Context, report: &mut Report) -> Result<()> {
        match (shown.steps, self.to) {
            (Some(steps), Notation::Latex) => report.line(steps.latex()),
            (Some(steps), _) if self.blanks => {
                report.heading();
                report.line(steps);
            }
            (None, _) if !self.summary && !context.on_terminal => {
                report.line(shown.line(self.is_shaped() || self.to == Notation::Latex)?)
            }
            _ => shown.summarise(self.kind, report)?,
        }
        Ok(())
    }
}

/// What there is to print of a polynomial of any kind. The longer parts are made only if they are needed.
struct Shown<'a> {
    formula: &'a dyn Fn() -> Result<String>,
    summary: &'a dyn Fn() -> Result<Vec<(&'static str, String)>>,
    values: &'a [(String, String)],
    roots: Option<&'a [Root]>,
    steps: Option<&'a Steps>,
}

impl Shown<'_> {
    /// The formula, the values and the roots, as far as they were asked for, parted by tabs.
    fn line(&self, is_shaped: bool) -> Result<String> {
        let wanted = is_shaped || (self.values.is_empty() && self.roots.is_none());
        let formula = wanted.then(self.formula).transpose()?;
        let values = self.values.iter().map(|(_, value)| value.clone());
        let roots = self.roots.map(|roots| Vec::from_iter(roots.iter().map(root_text)).join(", "));
        Ok(Vec::from_iter(formula.into_iter().chain(values).chain(roots)).join("\t"))
    }

    fn summarise(&self, kind: Kind, report: &mut Report) -> Result<()> {
        let (summary, formula) = ((self.summary)()?, (self.formula)()?);
        report.heading();
        self.steps.iter().for_each(|steps| report.line(steps));
        let (letter, name) = match kind {
            Kind::Tutte => ('T', "T(x, y)".into()),
            Kind::Symmetric => ('X', "X".into()),
            _ => ('P', format!("P({})", kind.variable())),
        };
        let mut row = |key: &str, value: String| report.line(format_args!("{key:21} {value}"));
        row(&name, formula);
        for (point, value) in self.values {
            row(&format!("{letter}({})", point.replace(':', ", ")), value.clone());
        }
        summary.into_iter().for_each(|(key, value)| row(key, value));
        for (at, root) in self.roots.into_iter().flatten().enumerate() {
            row(if at == 0 { "roots" } else { "" }, root_text(root));
        }
        Ok(())
    }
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
