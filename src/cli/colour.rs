//! `chromadoku colour`

use std::borrow::Cow;
use std::path::PathBuf;

use crate::colouring::{self, Answer, Colouring, Method, Numbering, Order};
use crate::formats::{self, Coloured};
use crate::jobs::{self, ColourOptions, Problem};
use crate::{Error, Graph, Precolouring, Result};
use serde_json::json;

use super::colour_kinds;
use super::frame::words::listed;
use super::frame::{
    self, CertificateFiles, Context, Exit, GraphArgs, KindArgs, OutputPath, Report, Spread, choices,
};

#[derive(clap::Args)]
#[command(after_help = "\
Without --time-limit or --iterations, a search stops after 10 seconds with its best colouring.

Examples:
  chromadoku colour queen:6x6
  chromadoku colour data/enrolments.csv --capacity 30 --to csv
  chromadoku colour crown:3 --sequence 0,1,2,3,4,5 --steps
  chromadoku colour grotzsch --kind fractional
  chromadoku colour petersen --edges --plot petersen.svg")]
pub struct Args {
    /// Only decide whether K colours are enough, or for a kind with another aim, keep to them
    #[arg(long, value_name = "K")]
    colours: Option<u32>,
    /// Hold vertices to the colours, or lists of colours, in this file
    #[arg(long, value_name = "FILE")]
    precolour: Option<PathBuf>,
    /// Colour the edges, which are named like 1-2
    #[arg(long)]
    edges: bool,
    /// Print a summary with the colour classes, a table of each vertex and its colour, or a document of the --steps
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Layout,
    /// Write the colouring and the proof of the lower bound, for `check`. A batch needs a folder
    #[arg(long, value_name = "FILE")]
    certificate: Option<OutputPath>,
    #[command(flatten)]
    problem: KindArgs,
    /// How to colour [default: auto, or greedy if --order is given]
    #[arg(long, help_heading = "Methods and their steps", value_parser = choices(Method::ALL))]
    method: Option<Method>,
    /// The order in which the greedy method takes the vertices [default: natural]
    #[arg(long, help_heading = "Methods and their steps", value_parser = choices(Order::ALL))]
    order: Option<Order>,
    /// Your own order for the greedy method, such as A,C,B
    #[arg(
        long,
        help_heading = "Methods and their steps",
        value_name = "VERTICES",
        conflicts_with = "order"
    )]
    sequence: Option<String>,
    /// Show each step of greedy, dsatur, rlf or backtracking. --plot draws them
    #[arg(long, help_heading = "Methods and their steps", conflicts_with = "start")]
    steps: bool,
    /// Print only the table of steps, left to fill in. --plot then draws the bare graph
    #[arg(long, help_heading = "Methods and their steps", requires = "steps")]
    blanks: bool,
    /// Stop a search after this many moves or nodes, so that it repeats exactly
    #[arg(long, help_heading = "Methods and their steps", value_name = "N")]
    iterations: Option<u64>,
    /// Go on from this colouring or certificate, or the best of several. A batch takes a folder
    #[arg(long, help_heading = "Methods and their steps", value_name = "FILE")]
    start: Vec<PathBuf>,
    #[command(flatten)]
    graphs: GraphArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
    Latex,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let coloured = if args.edges { Coloured::Edges } else { Coloured::Vertices };
    let options = ColourOptions::default().coloured(coloured).bare(args.to == Layout::Csv);
    let options = args.method.into_iter().fold(options, ColourOptions::method);
    let options = args.order.into_iter().fold(options, ColourOptions::order);
    let options = args.colours.into_iter().fold(options, ColourOptions::colours);
    let options = args.iterations.into_iter().fold(options, ColourOptions::iterations);
    let options = options.seed(context.args.seed).certificate(args.certificate.is_some());
    let options = options.steps(args.steps);
    // The vertices of a sequence are known only once the graph is.
    let options = args.sequence.iter().fold(options, |options, _| options.sequence(Vec::new()));
    match (args.to, args.steps) {
        (Layout::Latex, false) => return Err(Error::input("--to latex is for --steps")),
        _ if args.blanks && (context.args.json || args.to == Layout::Csv) => {
            return Err(Error::input("--blanks is for text or --to latex"));
        }
        (Layout::Csv, true) => context.warn("--to csv holds the colouring, and not its steps"),
        _ => {}
    }
    let spread = match (args.to, options.chosen_method()?) {
        (Layout::Csv | Layout::Latex, _) => Spread::Document,
        (Layout::Text, Method::Auto | Method::LocalSearch | Method::Reweighting) => Spread::Engine,
        (Layout::Text, _) => Spread::Items,
    };
    if context.args.weights.is_some()
        && args.problem.kind.is_none()
        && args.problem.capacity.is_none()
    {
        context.warn("--weights makes a difference only with --kind or --capacity");
    }
    let certificates = args.certificate.as_deref().map(CertificateFiles::new).transpose()?;

    let problem = args.problem.options(context);
    context.each_loaded(args.graphs.loads_for(context, &problem)?, spread, |item, report| {
        if args.to != Layout::Text && !(report.is_first() || context.args.json) {
            return Err(Error::input(match args.to {
                Layout::Latex => "a document holds one graph, so this one is left out",
                _ => "a table holds one colouring, so this one is left out; use --json",
            }));
        }
        certificates.iter().try_for_each(|files| files.check_room(report))?;
        let problem = Problem::unless_plain(&item, &problem.clone().edges(args.edges))?;
        let (item, coloured) = problem.as_ref().map_or((&item, coloured), Problem::subject);
        let lists = args.precolour.as_deref().map(frame::open_file).transpose()?;
        let numbering = item.read_colours(coloured, lists, None, |doubt| report.warn(doubt))?;
        let mut options = Cow::Borrowed(&options);
        if let Some(text) = &args.sequence {
            let vertices = item.vertices(text).map_err(|error| error.in_file("--sequence"))?;
            options = Cow::Owned(options.into_owned().sequence(vertices));
        }
        for path in &args.start {
            let input = match path.is_dir() {
                true => frame::open(&frame::certificate_in(path, report.index())),
                false => frame::open(path),
            }?;
            let warn = |doubt| report.warn(doubt);
            let start = item.read_start(coloured, input, &numbering, context.budget(), warn)?;
            options = Cow::Owned(options.into_owned().start(start));
        }
        if let Some(problem) = &problem {
            let found = jobs::colour_of_kind(problem, &numbering, &options, context.budget())?;
            let made = certificates.as_ref().zip(found.outcome.certificate());
            let saved =
                made.map(|(files, certificate)| files.save(Ok(certificate), context, report));
            return colour_kinds::print(&found, saved, args.to == Layout::Csv, context, report);
        }
        let found = jobs::colour(item, &numbering, &options, context.budget())?;
        let made = certificates.as_ref().zip(found.answer.certificate());
        let saved = made.map(|(files, certificate)| files.save(Ok(certificate), context, report));
        match (&found.answer, args.to) {
            _ if context.args.json => {
                let mut fields = json!(found);
                if let Some(kind) = args.problem.kind {
                    (fields["kind"], fields["value"], fields["bound"]) =
                        (json!(kind), fields["colours"].clone(), fields["lower_bound"].clone());
                }
                saved.into_iter().for_each(|path| fields["certificate"] = path);
                report.json(fields);
            }
            (_, Layout::Latex) => {
                found.working().iter().for_each(|steps| report.line(steps.latex(args.blanks)))
            }
            (answer, Layout::Text) => {
                report.heading();
                found
                    .working()
                    .iter()
                    .for_each(|steps| report.line(steps.text(args.blanks) + "\n"));
                match answer {
                    _ if args.blanks => {}
                    Answer::Solved(best) => show(best, &found.names, &numbering, report)?,
                    _ => report.line("no colouring"),
                }
            }
            (Answer::Solved(best), Layout::Csv) => {
                formats::write_named_colouring(
                    &mut *report,
                    &found.names,
                    &best.colouring,
                    &numbering,
                )?;
            }
            (_, Layout::Csv) => {}
        }
        found.refusal().into_iter().for_each(|reason| report.explain(Exit::No, reason));
        report.warn_of(&found.warnings);
        if args.blanks {
            let givens = &numbering.precolouring;
            report.plot(|| {
                Ok(item.picture(coloured, &givens.partial_colouring(&item.graph))?.marking(givens))
            });
        } else if let Some(trace) = &found.trace {
            report.plot(|| item.trace_picture(trace));
        } else if let Answer::Solved(best) = &found.answer {
            report.plot(|| {
                Ok(item.picture(coloured, &best.colouring)?.marking(&numbering.precolouring))
            });
        }
        Ok(())
    });
    Ok(())
}

fn show(best: &Colouring, names: &Graph, numbering: &Numbering, report: &mut Report) -> Result<()> {
    let standing = if best.optimal { "optimal" } else { "not proved optimal" };
    report.line(format_args!("colours      {} ({standing})", best.colours));
    report.line(format_args!("lower bound  {} ({})", best.lower_bound, best.witness));
    report.line(format_args!("clique       {}", listed(names, &best.clique)));
    for class in colouring::verify(names, &best.colouring, &Precolouring::default())?.classes {
        let members = listed(names, &class.vertices);
        report.line(format_args!("colour {:<5} {members}", numbering.colour(class.colour)));
    }
    Ok(())
}
