//! `chromadoku census`

use std::io::{BufRead, Write};
use std::path::PathBuf;

use crate::census::{CensusOptions, Examiner, Finding, Invariant, Row, Tally, TallyRow, Value};
use crate::{Error, ErrorKind, Result, formats, jobs, plot};
use serde_json::json;

use super::frame::table::{Column, table};
use super::frame::{self, Context, GraphArgs, Report, Spread, choices};

/// The least width of the column that names each graph.
const NAME_WIDTH: usize = 14;

#[derive(clap::Args)]
#[command(after_help = "\
A condition has numbers, invariants, inf, exact + - * /, ceil, floor, < <= == != >= >, and, or, not
and brackets. With neither --show nor --tally, the graphs that pass are printed as graph6.
Without --time-limit, a search stops after 10 seconds, and is unknown.

Examples:
  chromadoku census connected:8 --where 'chromatic_number > clique_number' --tally chromatic_number,girth
  chromadoku census cycle:3..12 --show chromatic_number,automorphisms")]
pub struct Args {
    /// Take only the graphs that meet this; repeat it to ask for all of several
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    conditions: Vec<String>,
    /// Give each graph a row with these invariants
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = choices(Invariant::ALL))]
    show: Vec<Invariant>,
    /// Count the graphs that share the values of these invariants, with an example of each
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = choices(Invariant::ALL), hide_possible_values = true)]
    tally: Vec<Invariant>,
    /// How to print the rows
    #[arg(long, value_name = "FORMAT", default_value = "table")]
    to: Layout,
    /// Add up the tallies that shards printed under --json, in place of reading graphs
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["conditions", "show", "tally", "inputs", "puzzle"])]
    merge: Vec<PathBuf>,
    /// The colours of clashes_number
    #[arg(long, value_name = "K", default_value_t = 2)]
    colours: u32,
    #[command(flatten)]
    graphs: GraphArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    Table,
    Csv,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if !args.merge.is_empty() {
        let tallies = args.merge.iter().map(|path| jobs::read_tally(frame::open(path)?));
        let (tallies, mut seen) =
            (tallies.collect::<Result<Vec<_>>>()?, std::collections::HashSet::new());
        if let Some(row) =
            tallies.iter().flat_map(Tally::rows).find(|row| !seen.insert((row.index, &row.example)))
        {
            context.warn(format_args!(
                "two tallies count graph {}, so a shard may have come twice",
                row.index
            ));
        }
        let tally = Tally::merged(tallies)?;
        args.print_tally(&tally, context)?;
        if tally.rows().iter().any(TallyRow::is_unknown) {
            context.fail(&Error::new(ErrorKind::Limit, "a limit left some graphs unknown"));
        }
        return context.plot(|| plot::tally(&tally));
    }
    let options = args.options(context)?;
    if !args.tally.is_empty() {
        context.report_at_the_end();
        context.withhold();
    }
    let examiners = context.each_graph(
        args.graphs.loads(context, None)?,
        Spread::Selection { shares_threads: options.shares_threads() },
        || Examiner::new(&options, context.budget()),
        |examiner, line, report| {
            let finding = examiner.examine_line(report.index(), &line)?;
            Some(finding.and_then(|finding| args.tell(finding, context, report)))
        },
        |examiner, item, report| {
            if args.graphs.loops.is_none() {
                report.warn_of(&jobs::census_loops_warning(&item.graph));
            }
            report.warn_of(&options.repeated_edges_warning(&item.graph));
            let name = report.given_name();
            let finding =
                examiner.examine(report.index(), name, &item.graph, &item.precolouring)?;
            args.tell(finding, context, report)
        },
    );
    let tally = Tally::merged(examiners.into_iter().map(Examiner::into_tally))?;
    if !args.tally.is_empty() {
        args.print_tally(&tally, context)?;
    }
    if !tally.rows().is_empty() {
        context.plot(|| plot::tally(&tally))?;
    }
    if context.interrupted() {
        return Err(Error::new(ErrorKind::Cancelled, "the census covers only the graphs so far"));
    }
    Ok(())
}

impl Args {
    fn options(&self, context: &Context) -> Result<CensusOptions> {
        if self.to == Layout::Csv
            && !context.args.json
            && !self.show.is_empty()
            && !self.tally.is_empty()
        {
            return Err(Error::input("CSV holds one table, so give either --show or --tally"));
        }
        // A picture of what is shown is that of its tally.
        let is_drawn = self.tally.is_empty() && context.args.plot.is_some();
        let options = jobs::census_options(self.graphs.loops)
            .seed(context.args.seed)
            .colours(self.colours)
            .multigraph(context.args.multigraph);
        let options = options
            .show(self.show.clone())
            .tally(if is_drawn { &self.show } else { &self.tally }.clone());
        self.conditions
            .iter()
            .try_fold(options, |options, text| Ok(options.condition(text.parse()?)))
    }

    #[inline]
    fn tell(&self, finding: Finding, context: &Context, report: &mut Report) -> Result<()> {
        if let Some(row) = finding.row {
            self.print_row(&row, context, report)?;
        }
        if let Some(cause) = finding.gave_up {
            report.complain(cause);
        }
        Ok(())
    }

    fn print_row(&self, row: &Row, context: &Context, report: &mut Report) -> Result<()> {
        let name = row.name.as_ref().unwrap_or(&row.graph6);
        let names = || row.values.iter().map(|(invariant, _)| invariant.name());
        if context.args.json {
            report.json(json!(row));
        } else if self.to == Layout::Csv {
            let mut cells = json!({ "index": row.index, "graph": name });
            add_cells(&mut cells, &row.values, !self.conditions.is_empty(), row.undecided);
            let mut text = Vec::new();
            formats::write_rows(&mut text, &[cells])?;
            let (mut rest, mut header) = (&text[..], String::new());
            rest.read_line(&mut header)?;
            report.enclose(header, "");
            report.write_all(rest)?;
        } else if self.show.is_empty() && !row.undecided {
            report.line(&row.graph6);
        } else if !self.show.is_empty() {
            if !report.is_enclosed() {
                report.enclose(
                    format!("{:NAME_WIDTH$}  {}\n", "graph", Vec::from_iter(names()).join("  ")),
                    "",
                );
            }
            write!(report, "{:NAME_WIDTH$}", name.replace(char::is_control, " "))?;
            for (invariant, value) in &row.values {
                write!(report, "  {value:>width$}", width = invariant.name().len())?;
            }
            report.line(if row.undecided { "  (the condition is unknown)" } else { "" });
        }
        Ok(())
    }

    fn print_tally(&self, tally: &Tally, context: &Context) -> Result<()> {
        let rows = tally.rows();
        let has_where = rows.iter().any(|row| row.undecided);
        if context.args.json {
            rows.iter().for_each(|row| context.print(json!(row)));
        } else if self.to == Layout::Csv {
            let record = |row: &TallyRow| {
                let mut cells = json!({});
                add_cells(&mut cells, &row.values, has_where, row.undecided);
                (cells["graphs"], cells["example"]) = (json!(row.graphs), json!(row.example));
                cells
            };
            context.save(None, |out| {
                formats::write_rows(out, &Vec::from_iter(rows.iter().map(record)))
            })?;
        } else if rows.is_empty() {
            context.print("no graph to tally");
        } else {
            let cells = |row: &TallyRow| {
                let values = row.values.iter().map(|(invariant, value)| {
                    let column = if matches!(value, Value::Polynomial(..)) {
                        Column::Text
                    } else {
                        Column::Number
                    };
                    (invariant.name(), column, Some(value.to_string()))
                });
                let rest = [
                    ("where", Column::Text, has_where.then(|| verdict(row.undecided).into())),
                    ("graphs", Column::Number, Some(row.graphs.to_string())),
                    (
                        "example",
                        Column::Text,
                        Some(row.name.as_ref().unwrap_or(&row.example).clone()),
                    ),
                ];
                values.chain(rest).collect()
            };
            let gap = if self.show.is_empty() { "" } else { "\n" };
            context.print(format_args!("{gap}{}", table(rows.iter().map(cells))));
        }
        Ok(())
    }
}

/// Whether the condition holds, for a row that has not failed it.
fn verdict(undecided: bool) -> &'static str {
    if undecided { "unknown" } else { "true" }
}

/// Adds the cells of a row of CSV, in which a polynomial is its formula.
fn add_cells(
    cells: &mut serde_json::Value,
    values: &[(Invariant, Value)],
    has_where: bool,
    undecided: bool,
) {
    for (invariant, value) in values {
        cells[invariant.name()] = value.to_string().into();
    }
    if has_where {
        cells["where"] = verdict(undecided).into();
    }
}
