//! What `chromadoku colour --kind` prints.

use std::collections::BTreeMap;

use crate::Result;
use crate::colouring::Solution;
use crate::jobs::KindColourReport;
use serde_json::{Value, json};

use super::frame::words::listed;
use super::frame::{Context, Exit, Report};

pub fn print(
    found: &KindColourReport,
    certificate: Option<Value>,
    as_table: bool,
    context: &Context,
    report: &mut Report,
) -> Result<()> {
    let best = found.outcome.solution();
    if context.args.json {
        let mut fields = json!(found);
        certificate.into_iter().for_each(|path| fields["certificate"] = path);
        report.json(fields);
    } else if as_table {
        found.write_table(&mut *report)?;
    } else {
        report.heading();
        match best {
            Some(best) => show(found, best, report),
            None => report.line("no colouring"),
        }
    }
    found.refusal().into_iter().for_each(|reason| report.explain(Exit::No, reason));
    report.warn_of(&found.warnings);
    best.into_iter().for_each(|best| report.plot(|| found.problem.picture(&best.assignment)));
    Ok(())
}

fn show(found: &KindColourReport, best: &Solution, report: &mut Report) {
    let (value, bound) = (found.written(&best.value), found.written(&best.bound));
    let standing = if best.optimal { "optimal" } else { "not proved optimal" };
    let aim = if best.kind.counts_colours() { "colours" } else { best.kind.name() };
    let side = if best.kind.maximises() { "upper" } else { "lower" };
    report.line(format_args!("{aim:12} {value} ({standing})"));
    report.line(format_args!("{side} bound  {bound} ({})", best.witness));
    let mut classes = BTreeMap::<u32, Vec<usize>>::new();
    for (vertex, colours) in best.assignment.sets().enumerate() {
        colours.iter().for_each(|&colour| classes.entry(colour).or_default().push(vertex));
    }
    let loads = found.loads.as_ref().filter(|_| found.names.vertex_weights().is_some());
    for (colour, vertices) in classes {
        let share = best
            .assignment
            .weights()
            .map(|shares| format!(" (weight {})", shares[colour as usize - 1]));
        let note =
            share.or(loads.map(|loads| format!(" (load {})", loads[&colour]))).unwrap_or_default();
        report.line(format_args!(
            "colour {:<5} {}{note}",
            found.colour(colour),
            listed(&found.names, &vertices)
        ));
    }
    for (u, v) in found.clashes() {
        report.line(format_args!("clash        {}", listed(&found.names, &[u, v])));
    }
}
