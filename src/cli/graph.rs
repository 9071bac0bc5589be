//! `chromadoku graph`

use chromadoku::formats::{self, GraphFormat};
use chromadoku::{Error, Result, plot};
use serde_json::Value;

use super::frame::{Context, GraphArgs, GraphItem, Loops, Spread, choices, words};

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
        let formats = GraphFormat::ALL.iter().copied().filter(|f| f.is_writable()).map(Self::Graph);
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
        args.graphs.items(context, args.colours.map(|_| Loops::Keep))?,
        Spread::Document,
        |item, report| {
            let holds_many = matches!(args.to, Target::Graph(format) if format.holds_many());
            if !(report.is_first() || holds_many || context.args.json) {
                return Err(Error::input(format!(
                    "{} holds only one graph, so this one is left out",
                    args.to
                )));
            }
            let item = args.transform(item, context)?;
            if context.args.json {
                report.json(fields(&item));
            } else if let Some(colours) = args.colours {
                formats::write_cnf(&mut *report, &item.graph, &item.precolouring, colours)?;
            } else if let Target::Graph(format) = args.to {
                for loss in formats::losses(&item.graph, &item.precolouring, format) {
                    report.warn(format_args!("{format} cannot hold the {loss}"));
                }
                formats::write_graph(&mut *report, &item.graph, &item.precolouring, format)?;
            }
            report.plot(|| {
                let colours = item.precolouring.partial_colouring(&item.graph);
                plot::graph(&item.graph, (!item.precolouring.is_empty()).then_some(&colours))
            });
            Ok(())
        },
    );
    Ok(())
}

impl Args {
    fn transform(&self, mut item: GraphItem, context: &Context) -> Result<GraphItem> {
        if self.line_graph {
            if !item.precolouring.is_empty() {
                return Err(Error::input("a line graph has no place for the vertices' colours"));
            }
            item.graph = item.graph.line_graph(context.budget())?;
        }
        if let Some(distance) = self.power {
            item.graph = item.graph.power(distance, context.budget())?;
        }
        if self.complement {
            item.graph = item.graph.complement(context.budget())?;
        }
        Ok(item)
    }
}

fn fields(GraphItem { graph, precolouring, .. }: &GraphItem) -> Value {
    let lists = precolouring.lists().map(|(vertex, colours)| (graph.label(vertex), colours));
    let mut fields = words::graph_fields(graph);
    fields["vertices"] = graph.vertex_count().into();
    fields["edges"] = graph.edge_count().into();
    fields["precolouring"] = lists.collect();
    fields
}
