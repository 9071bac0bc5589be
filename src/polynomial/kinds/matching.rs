//! The polynomial that counts matchings.

use super::multigraph::Multigraph;
use super::problem::{Formula, Found, Problem};
use crate::Result;
use crate::polynomial::engines::{Method, Sweep, Task, out_of_reach};

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    let graph = Multigraph::new(graph);
    let sweep = Sweep::of(Task::Matchings, &graph.graph, meter)?;
    let mut sweep = sweep.ok_or_else(|| out_of_reach(&graph.graph, method))?;
    sweep.planner.improve(f64::INFINITY, meter)?;
    let found = sweep.run(&|u, v| graph.parallel(u, v), f64::INFINITY, meter)?;
    Ok((Formula::OneVariable(found.with_x(true)), vec![Method::Sweep]))
}
