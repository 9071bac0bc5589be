//! `chromadoku independent-set`

use crate::graph::{self, IndependentSetOptions};
use crate::jobs::{self, Aim, GraphItem};
use crate::{Error, Graph, Result, Status, plot};
use serde_json::json;

use super::frame::words::{labels, listed};
use super::frame::{Context, Exit, GraphArgs, Report, Spread};

#[derive(clap::Args)]
#[command(after_help = "\
If the vertices have weights, from their file or from --weights, it finds the heaviest set.
Without --time-limit, the search stops after 10 seconds with its best set.

Examples:
  chromadoku independent-set queen:8x8
  chromadoku independent-set cycle:6 --check 0,2,4")]
pub struct Args {
    /// Check these vertices, separated by commas or spaces, and name an edge among them
    #[arg(long, value_name = "VERTICES")]
    check: Option<String>,
    /// Only decide whether there is a set of N vertices
    #[arg(long, value_name = "N", conflicts_with = "check")]
    target: Option<usize>,
    /// Find the set with the most vertices, whatever they weigh
    #[arg(long, conflicts_with = "check")]
    unweighted: bool,
    #[command(flatten)]
    graphs: GraphArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if context.args.weights.is_some() && (args.target.is_some() || args.unweighted) {
        return Err(Error::input(
            "--target and --unweighted count vertices, so they take no --weights",
        ));
    }
    context.each_loaded(
        args.graphs.loads(context, Some(Aim::Find))?,
        Spread::Items,
        |item, report| {
            let vertices = match &args.check {
                Some(written) => check(&item, written, context, report)?,
                None => find(&item.graph, args, context, report)?,
            };
            report.plot(|| plot::independent_set(&item.graph, &vertices));
            Ok(())
        },
    );
    Ok(())
}

fn find(graph: &Graph, args: &Args, context: &Context, report: &mut Report) -> Result<Vec<usize>> {
    let options = IndependentSetOptions::default().seed(context.args.seed());
    let options = options.target(args.target).unweighted(args.unweighted);
    let found = jobs::independent_set(graph, &options, context.budget())?;
    let set = &found.set;
    if context.args.json {
        report.json(json!(found));
    } else {
        let standing = if set.optimal { "optimal" } else { "not proved optimal" };
        report.heading();
        if let Some(weight) = set.weight {
            report.line(format_args!("size         {}", set.size));
            report.line(format_args!("weight       {weight} ({standing})"));
        } else {
            report.line(format_args!("size         {} ({standing})", set.size));
        }
        report.line(format_args!("upper bound  {}", set.upper_bound));
        report.line(format_args!("vertices     {}", listed(graph, &set.vertices)));
    }
    if let Some(reason) = found.refusal() {
        let exit = if found.status == Status::Unsolvable { Exit::No } else { Exit::GaveUp };
        report.explain(exit, reason);
    }
    report.warn_of(&found.warnings);
    Ok(found.set.vertices)
}

fn check(
    item: &GraphItem,
    written: &str,
    context: &Context,
    report: &mut Report,
) -> Result<Vec<usize>> {
    let graph = &item.graph;
    let mut vertices = item.vertices(written).map_err(|error| error.in_file("--check"))?;
    vertices.sort_unstable();
    vertices.dedup();
    let checked = graph::verify_independent_set(graph, &vertices)?;
    let edge = checked.edge.map(|(u, v)| labels(graph, [u, v]));
    if context.args.json {
        report.json(json!({
            "independent": checked.independent,
            "size": checked.size,
            "vertices": labels(graph, vertices.iter().copied()),
            "edge": edge,
        }));
    } else if let Some(ends) = edge {
        report.line(format_args!("not independent: an edge joins {}", ends.join(" and ")));
    } else {
        report.line("independent");
    }
    if !checked.independent {
        report.earn(Exit::No);
    }
    Ok(vertices)
}
