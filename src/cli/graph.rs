//! `chromadoku graph`

use chromadoku::formats::{self, GraphFormat};
use chromadoku::jobs::{Aim, GraphItem};
use chromadoku::{Error, Meter, Result, plot};

use super::frame::{Context, GraphArgs, Spread, choices, graph_output};

#[derive(clap::Args)]
#[command(after_help = "\
Transformations apply in this order: line graph, power, complement.
--json describes a graph for a script. --to json writes a node-link file that can be read back.

Example:
  chromadoku graph sudoku:4 --to graph6")]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "dimacs", value_parser = choices(Target::all()))]
    to: Target,
    /// For --to cnf: the formula asks whether K colours are enough
    #[arg(long, value_name = "K")]
    colours: Option<u32>,
    /// Take the graph whose vertices are the edges, joined where they meet
    #[arg(long)]
    line_graph: bool,
    /// Join the vertices within distance K
    #[arg(long, value_name = "K")]
    power: Option<usize>,
    /// Swap edges and non-edges
    #[arg(long)]
    complement: bool,
    #[command(flatten)]
    graphs: GraphArgs,
}

/// A graph format, or a formula about the graph.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Graph(GraphFormat),
    Cnf,
}

impl Target {
    fn all() -> &'static [Self] {
        let formats = graph_output::writable_formats().map(Self::Graph);
        formats.chain([Self::Cnf]).collect::<Vec<_>>().leak()
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(if let Self::Graph(format) = self { format.name() } else { "cnf" })
    }
}

impl std::str::FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("cnf") { Ok(Self::Cnf) } else { text.parse().map(Self::Graph) }
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if (args.to == Target::Cnf) != args.colours.is_some() {
        return Err(Error::input("--to cnf and --colours K go together"));
    }
    context.warn_if_json_replaces(args.to != Target::Graph(GraphFormat::Dimacs));
    context.each(
        args.graphs.items(context, args.colours.map(|_| Aim::Count))?,
        Spread::Document,
        |item, report| {
            let holds_many = matches!(args.to, Target::Graph(format) if format.holds_many());
            if !(report.is_first() || holds_many || context.args.json) {
                return Err(graph_output::left_out(args.to));
            }
            let meter = context.budget().start();
            if args.line_graph {
                report.warn_of(&item.graph.repeated_edges_warning());
            }
            let item = args.transform(item, &meter)?;
            let GraphItem { graph, precolouring, .. } = &item;
            if context.args.json {
                let fields = graph_output::describe(&item, &meter, report)?;
                report.json(fields);
            } else if let Some(colours) = args.colours {
                report
                    .within(&meter, |out| formats::write_cnf(out, graph, precolouring, colours))?;
            } else if let Target::Graph(format) = args.to {
                graph_output::write(&item, format, &meter, report)?;
            }
            report.plot(|| {
                let colours = precolouring.partial_colouring(graph);
                plot::graph(graph, (!precolouring.is_empty()).then_some(&colours))
            });
            Ok(())
        },
    );
    Ok(())
}

impl Args {
    fn transform(&self, mut item: GraphItem, meter: &Meter) -> Result<GraphItem> {
        if self.line_graph {
            if !item.precolouring.is_empty() {
                return Err(Error::input("a line graph has no place for the vertices' colours"));
            }
            item.graph = item.graph.line_graph(&meter.remaining())?;
        }
        if let Some(distance) = self.power {
            item.graph = item.graph.power(distance, &meter.remaining())?;
        }
        if self.complement {
            item.graph = item.graph.complement(&meter.remaining())?;
        }
        Ok(item)
    }
}
