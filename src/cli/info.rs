//! `chromadoku info`

use chromadoku::{Result, graph, plot};
use serde_json::json;

use super::frame::{Context, GraphArgs, Spread};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  chromadoku info sudoku:9 --spectrum")]
pub struct Args {
    /// Also give the eigenvalues of the adjacency matrix, with their multiplicities
    #[arg(long)]
    spectrum: bool,
    #[command(flatten)]
    graphs: GraphArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    context.each(args.graphs.items(context, None)?, Spread::Items, |item, report| {
        let info = graph::info(&item.graph);
        let spectrum = args.spectrum.then(|| graph::spectrum(&item.graph, context.budget()));
        let spectrum = spectrum.transpose()?;
        if context.args.json {
            let mut fields = json!(info);
            if let Some(spectrum) = &spectrum {
                fields["spectrum"] = json!(spectrum);
            }
            report.json(fields);
        } else {
            report.heading();
            report.line(format_args!("vertices    {}", info.vertices));
            report.line(format_args!("edges       {}", info.edges));
            if info.loops > 0 {
                report.line(format_args!("loops       {}", info.loops));
            }
            report.line(format_args!("degrees     {}", degrees(&info)));
            report.line(format_args!("density     {:.4}", info.density));
            report.line(format_args!("components  {}", info.components));
            for (at, eigenvalue) in spectrum.iter().flatten().enumerate() {
                let key = if at == 0 { "spectrum" } else { "" };
                let (value, multiplicity) = (eigenvalue.value, eigenvalue.multiplicity);
                report.line(format_args!("{key:12}{value} (multiplicity {multiplicity})"));
            }
        }
        report.plot(|| spectrum.map_or_else(|| plot::degrees(&item.graph), |s| plot::spectrum(&s)));
        Ok(())
    });
    Ok(())
}

fn degrees(info: &graph::Info) -> String {
    if info.min_degree == info.max_degree {
        return format!("{} (regular)", info.max_degree);
    }
    format!("{} to {} (mean {:.2})", info.min_degree, info.max_degree, info.mean_degree)
}
