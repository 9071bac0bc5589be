//! The jobs that colour the graph in hand.

use chromadoku::colouring::{self, ColourOptions, CriticalOptions, Method};
use chromadoku::jobs::{self, Aim, GraphItem, Problem};
use chromadoku::{Budget, Result, Warning};
use serde_json::{Value, json};

/// The graph with its loops treated as by the command, and the warning of that.
pub fn treated(item: GraphItem, aim: Aim) -> (GraphItem, Vec<Warning>) {
    let mut warnings = Vec::new();
    (item.treat_loops(None, Some(aim), |warning| warnings.push(warning)), warnings)
}

pub fn messages(warnings: &[Warning]) -> Value {
    warnings.iter().map(|warning| &*warning.message).collect()
}

pub fn verify(item: GraphItem, colours: &[u32]) -> Result<Value> {
    let (item, _) = treated(item, Aim::Find);
    let options = ColourOptions::default().precolouring(item.precolouring);
    Ok(json!(colouring::verify(
        &item.graph,
        &colours.to_vec().into(),
        &options,
        &Budget::default()
    )?))
}

pub fn trace(item: GraphItem, method: &str, budget: &Budget) -> Result<Value> {
    let (item, mut warnings) = treated(item, Aim::Find);
    let options = ColourOptions::default().method(method.parse::<Method>()?);
    let problem = Problem::new(&item, &options, budget)?;
    let numbering = problem.numbering(&[], drop)?;
    let found = jobs::colour(&problem, &numbering, true, budget)?;
    warnings.extend(found.warnings.iter().cloned());
    let tree = found.trace.as_ref().filter(|trace| trace.method == Method::Backtracking);
    Ok(json!({
        "steps": found.trace.as_ref().map(|trace| &trace.steps),
        "tree": tree.map(|trace| item.trace_picture(trace, &Default::default())).transpose()?.map(|picture| picture.svg()),
        "latex": found.working().map(|steps| steps.latex(false)),
        "refusal": found.refusal(),
        "colours": found.answer.as_colouring().map(|best| best.colours),
        "warnings": messages(&warnings),
    }))
}

/// The best colouring, what its certificate proves, and a critical subgraph.
pub fn number(item: GraphItem, budget: &Budget) -> Result<Value> {
    let (item, mut warnings) = treated(item, Aim::Find);
    let problem = Problem::new(&item, &ColourOptions::default().certificate(true), budget)?;
    let numbering = problem.numbering(&[], drop)?;
    let found = jobs::colour(&problem, &numbering, false, budget)?;
    warnings.extend(found.warnings.iter().cloned());
    let (best, certificate) = (found.answer.as_colouring(), found.answer.certificate());
    // A puzzle that has a solution has nothing in its way, so the rest is about its graph.
    let mut item = item.clone();
    item.puzzle.take_if(|_| best.is_some());
    let checked =
        certificate.map(|proof| jobs::check(&item, &numbering, proof, budget)).transpose()?;
    let mut critical = None;
    if best.is_none_or(|best| best.optimal && best.colours > 0) {
        let report = jobs::critical(
            &item,
            &numbering,
            &CriticalOptions::default().edge_critical(true),
            budget,
        )?;
        warnings.extend(report.warnings);
        critical = report.found.ok().map(|part| {
            let edges = part.graph.edges().map(|(u, v)| (part.vertices[u], part.vertices[v]));
            json!({ "vertices": part.vertices, "edges": Vec::from_iter(edges), "minimal": part.minimal })
        });
    }
    Ok(json!({
        "best": best.map(|best| json!({ "colours": best.colours, "bound": best.lower_bound, "colouring": best.colouring })),
        "refusal": found.refusal(),
        "proved": checked.map(|check| check.proved).unwrap_or_default(),
        "certificate": certificate.map(|proof| json!(proof).to_string()),
        "critical": critical,
        "warnings": messages(&warnings),
    }))
}
