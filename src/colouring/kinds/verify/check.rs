//! What every kind asks of a colouring, and the way to each kind's own check.

use super::assignment::{Assignment, KindVerification};
use super::{sets, shapes};
use crate::algebra::Fraction;
use crate::colouring::kinds::weights::Weights;
use crate::colouring::kinds::{Kind, KindOptions};
use crate::colouring::{Class, Verification, verify};
use crate::graph::Pattern;
use crate::{Error, Graph, Result};

/// Checks a colouring against the definition of a kind, and gives its value.
///
/// ```
/// use chromadoku::colouring::{self, Kind, KindOptions};
///
/// let (path, star) = (chromadoku::graph::named("path:4", 0)?, KindOptions::default().kind(Kind::Star));
/// let check = colouring::verify_kind(&path, &vec![1, 2, 1, 2].into(), &star)?;
/// assert_eq!(check.faults, ["the path 0 1 2 3 has only two colours"]);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The options have no meaning together, a weight is negative, or the colouring does not fit the graph.
pub fn verify_kind(
    graph: &Graph,
    assignment: &Assignment,
    options: &KindOptions,
) -> Result<KindVerification> {
    options.check_problem()?;
    let (kind, lists) = (options.kind, options.lists());
    if kind.groups_lines() {
        return verify_groups(&Pattern::of(graph), assignment, options);
    }
    let (weights, mut faults) = (Weights::new(graph, options)?, Vec::new());
    let mut verification = match kind {
        Kind::Multi | Kind::Fractional => sets::classes(graph, assignment, lists)?,
        _ if options.is_derived() => {
            let names =
                if options.edges { graph.parallel_edge_names() } else { graph.element_names() }?;
            let colouring = single(assignment, names.vertex_count())?;
            verify(&shapes::meetings(graph, colouring, options.edges)?, colouring, lists)?
        }
        _ => verify(graph, single(assignment, graph.vertex_count())?, lists)?,
    };
    let Verification { classes, conflicts, uncoloured, off_list, .. } = &mut verification;
    let weight = |vertex: &usize| weights.vertices.each.get(*vertex).copied().unwrap_or(1);
    let load = |class: &Class| class.vertices.iter().map(weight).sum::<u64>();
    for class in classes.iter().filter(|class| load(class) > weights.capacity) {
        faults.push(format!(
            "the class of {} weighs {}, which is past the capacity",
            graph.label(class.vertices[0]),
            weights.vertices.fraction(load(class)).to_f64()
        ));
    }

    let (colouring, highest) = (assignment.single().unwrap_or_default(), assignment.highest());
    let mut value = Fraction::ratio(highest, 1);
    let is_proper = conflicts.is_empty() && uncoloured.is_empty();
    match kind {
        Kind::Equitable => {
            let count = options.colours().unwrap_or(highest).max(highest);
            value = Fraction::ratio(count, 1);
            faults.extend(shapes::imbalance(classes, count));
        }
        Kind::Clashes => {
            let edges = graph.edges_and_loops().zip(&weights.edges.each);
            let within =
                edges.filter(|&((u, v), _)| colouring[u] == colouring[v] && colouring[u] != 0);
            value = weights.edges.fraction(within.map(|(_, weight)| weight).sum());
        }
        Kind::Weighted => {
            let heaviest =
                classes.iter().filter_map(|class| class.vertices.iter().map(weight).max());
            value = weights.vertices.fraction(heaviest.sum());
        }
        Kind::Sum => {
            value = Fraction::ratio(colouring.iter().copied().map(u64::from).sum::<u64>(), 1)
        }
        Kind::Multi => {
            let demands = weights.demands(graph)?;
            uncoloured.retain(|&vertex| demands[vertex] > 0);
            faults.extend(sets::unmet_demand(graph, assignment, demands));
        }
        Kind::Fractional => value = sets::total_share(graph, assignment, &mut faults)?,
        Kind::Acyclic if is_proper => faults.extend(shapes::two_coloured_cycle(graph, colouring)),
        Kind::Star if is_proper => faults.extend(shapes::two_coloured_path(graph, colouring)),
        Kind::Grundy => faults.extend(shapes::skipped_colour(graph, colouring)),
        Kind::B => faults.extend(shapes::undominated_class(graph, colouring, highest)),
        _ => {}
    }
    faults.extend(too_many(options, classes, highest));
    let is_whole = uncoloured.is_empty() && off_list.is_empty() && faults.is_empty();
    verification.valid = is_whole && (verification.conflicts.is_empty() || kind == Kind::Clashes);
    Ok(KindVerification { verification, faults, value })
}

/// The same for the columns or the rows of a matrix. A conflict is two of a group that share a row or a column.
///
/// # Errors
/// The kind is another, or there is not one group for each.
pub fn verify_groups(
    pattern: &Pattern,
    assignment: &Assignment,
    options: &KindOptions,
) -> Result<KindVerification> {
    options.check_problem()?;
    let [lines, crossings] = options.lines_of(pattern)?;
    let colouring = single(assignment, lines.len())?;
    let (mut conflicts, mut members) = (Vec::new(), Vec::new());
    for crossing in crossings.iter() {
        members.clear();
        members.extend(crossing.iter().map(|&line| (colouring[line as usize], line as usize)));
        members.sort_unstable();
        let alike = members.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        conflicts.extend(alike.map(|pair| (pair[0].1, pair[1].1)));
    }
    let mut verification =
        verify(&Graph::from_edges(lines.len(), conflicts)?, colouring, options.lists())?;
    let faults = Vec::from_iter(too_many(options, &verification.classes, assignment.highest()));
    verification.valid &= faults.is_empty();
    Ok(KindVerification { verification, faults, value: Fraction::ratio(assignment.highest(), 1) })
}

fn single(assignment: &Assignment, count: usize) -> Result<&[u32]> {
    let fitting = assignment.single().filter(|colouring| colouring.len() == count);
    fitting.ok_or_else(|| Error::input(format!("this kind takes one colour for each of {count}")))
}

/// With lists, or where a colour is a cost or a rank, K colours are the first K.
fn too_many(options: &KindOptions, classes: &[Class], highest: u32) -> Option<String> {
    let is_ordered =
        !options.lists().is_empty() || matches!(options.kind, Kind::Sum | Kind::Equitable);
    let used = if is_ordered { highest as usize } else { classes.len() };
    let most = options.colours().filter(|&most| used > most as usize)?;
    Some(format!("it takes {used} colours, not {most}"))
}
