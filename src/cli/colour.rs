//! `chromadoku colour`

use std::path::PathBuf;

use chromadoku::colouring::{
    self, ColourOptions, Colouring, Method, Numbering, Order, Proof, Witness,
};
use chromadoku::{Error, Graph, Precolouring, Result, Status, formats};
use serde_json::{Map, json};

use super::frame::words::{labels, listed};
use super::frame::{Context, Exit, GraphArgs, Loops, Report, Spread, choices};

#[derive(clap::Args)]
#[command(after_help = "\
Without --time-limit or --iterations, a search stops after 10 seconds with its best colouring.

Examples:
  chromadoku colour queen:6x6
  chromadoku colour petersen --edges --plot petersen.svg")]
pub struct Args {
    /// How to colour [default: auto, or greedy if --order is given]
    #[arg(long, value_parser = choices(Method::ALL))]
    method: Option<Method>,
    /// The order in which the greedy method takes the vertices [default: natural]
    #[arg(long, value_parser = choices(Order::ALL))]
    order: Option<Order>,
    /// Stop a search after this many moves or nodes, so that it repeats exactly
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// Only decide whether K colours are enough
    #[arg(long, value_name = "K")]
    colours: Option<u32>,
    /// Hold vertices to the colours, or lists of colours, in this file
    #[arg(long, value_name = "FILE")]
    precolour: Option<PathBuf>,
    /// Colour the edges, which are named like 1-2
    #[arg(long)]
    edges: bool,
    /// Print a summary with the colour classes, or a table of each vertex and its colour
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    to: Layout,
    #[command(flatten)]
    graphs: GraphArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    Text,
    Csv,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let method = args.method.unwrap_or(args.order.map_or(Method::Auto, |_| Method::Greedy));
    if args.order.is_some() && method != Method::Greedy {
        return Err(Error::input(format!("--order is for --method greedy, not {method}")));
    }
    context.warn_if_json_replaces(args.to == Layout::Csv);
    let searches = !matches!(method, Method::Greedy | Method::Dsatur | Method::Rlf);
    let options = ColourOptions::default().method(method).seed(context.args.seed);
    let options = args.order.into_iter().fold(options, ColourOptions::order);
    let options = args.iterations.into_iter().fold(options, ColourOptions::iterations);
    let timed = searches && args.iterations.is_none();
    let budget = if timed { context.usual_budget() } else { context.budget().clone() };
    let spread = match args.to {
        Layout::Csv => Spread::Document,
        Layout::Text if matches!(method, Method::Auto | Method::LocalSearch) => Spread::Engine,
        Layout::Text => Spread::Items,
    };

    context.each(args.graphs.items(context, Some(Loops::Drop))?, spread, |item, report| {
        if args.to == Layout::Csv && !(report.is_first() || context.args.json) {
            return Err(Error::input(
                "a table holds one colouring, so this one is left out; use --json",
            ));
        }
        let edges = args.edges.then(|| item.graph.edge_names()).transpose()?;
        let coloured = edges.as_ref().unwrap_or(&item.graph);
        let names =
            item.colours(args.edges, args.precolour.as_deref(), None, |doubt| report.warn(doubt))?;
        let options = options.clone().precolouring(names.precolouring.clone());
        let options = args.colours.into_iter().fold(options, ColourOptions::colours);
        let colour = if args.edges { colouring::colour_edges } else { colouring::colour };
        let answer = colour(&item.graph, &options, &budget)?;
        if let Some(proof) = answer.proof() {
            let named = if proof.witness == Witness::Loop { &item.graph } else { coloured };
            args.refuse(proof, named, context, report);
            let doubt = names.order_matters(proof.lower_bound.unwrap_or(0), proof.clique.len());
            doubt.into_iter().for_each(|doubt| report.warn(doubt));
        }
        let Some(best) = answer.colouring() else { return Ok(()) };
        args.show(&best, coloured, &names, context, report)?;
        let doubt = names.order_matters(best.lower_bound, best.clique.len());
        doubt.into_iter().for_each(|doubt| report.warn(doubt));
        if !best.optimal && args.colours.is_none() {
            if args.to == Layout::Csv {
                let Colouring { colours, lower_bound, .. } = best;
                report.warn(format_args!("this has {colours} colours, and {lower_bound} may do"));
            }
            if let Some(cause) = &best.stopped_early {
                report.warn(format_args!("the search stopped early: {cause}"));
            } else if timed {
                report.advise_longer();
            }
        }
        if let Some(side) =
            item.puzzle.as_ref().filter(|_| !args.edges).map(|puzzle| puzzle.board().side() as u32)
        {
            if best.lower_bound > side {
                report.warn(format_args!(
                    "{side} colours are too few, so the puzzle has no solution"
                ));
            } else if best.colours > side {
                report.warn(format_args!("with more than {side} colours, this is no solution"));
            }
        }
        report.plot(|| item.picture(&best.colouring, args.edges));
        Ok(())
    });
    Ok(())
}

impl Args {
    fn show(
        &self,
        best: &Colouring,
        graph: &Graph,
        names: &Numbering,
        context: &Context,
        report: &mut Report,
    ) -> Result<()> {
        if context.args.json {
            let labelled = best.colouring.iter().enumerate();
            let colouring: Map<_, _> = labelled
                .map(|(v, &colour)| (graph.label(v).into_owned(), json!(names.colour(colour))))
                .collect();
            report.json(json!({
                "status": Status::Solved,
                "colours": best.colours,
                "lower_bound": best.lower_bound,
                "optimal": best.optimal,
                "witness": best.witness,
                "colouring": colouring,
                "clique": labels(graph, best.clique.iter().copied()),
                "clash": null,
                "nodes": best.nodes,
                "history": best.history,
            }));
            return Ok(());
        } else if self.to == Layout::Csv {
            return formats::write_named_colouring(report, graph, &best.colouring, names);
        }
        let standing = if best.optimal { "optimal" } else { "not proved optimal" };
        report.heading();
        report.line(format_args!("colours      {} ({standing})", best.colours));
        report.line(format_args!("lower bound  {} ({})", best.lower_bound, best.witness));
        report.line(format_args!("clique       {}", listed(graph, &best.clique)));
        for class in colouring::verify(graph, &best.colouring, &Precolouring::default())?.classes {
            let members = listed(graph, &class.vertices);
            report.line(format_args!("colour {:<5} {members}", names.colour(class.colour)));
        }
        Ok(())
    }

    fn refuse(&self, proof: &Proof, graph: &Graph, context: &Context, report: &mut Report) {
        let reason = match (proof.clash, proof.lower_bound, self.colours) {
            (Some((u, v)), ..) if u == v => format!("vertex {} has a loop", graph.label(u)),
            (Some((u, v)), ..) => {
                let (u, v) = (graph.label(u), graph.label(v));
                format!("{u} and {v} are neighbours, and are given the same colour")
            }
            (None, Some(needed), Some(colours)) => {
                format!("it takes at least {needed} colours, not {colours} ({})", proof.witness)
            }
            _ => format!("the precolouring cannot be extended ({})", proof.witness),
        };
        if context.args.json {
            report.json(json!({
                "status": Status::Unsolvable,
                "colours": null,
                "lower_bound": proof.lower_bound,
                "optimal": false,
                "witness": proof.witness,
                "colouring": null,
                "clique": labels(graph, proof.clique.iter().copied()),
                "clash": proof.clash.map(|(u, v)| labels(graph, [u, v])),
                "nodes": proof.nodes,
                "history": [],
            }));
        } else if self.to == Layout::Text {
            report.heading();
            report.line("no colouring");
        }
        report.explain(Exit::No, reason);
    }
}
