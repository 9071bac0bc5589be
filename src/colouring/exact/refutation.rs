//! From the solver's refutation of a formula to an argument about just the edges that it uses.

use rustc_hash::FxHashMap;

use super::partial_order::Formula;
use crate::Result;
use crate::budget::Meter;
use crate::certificate::{Argument, Question};
use crate::colouring::instance::{earlier_neighbours, positions};
use crate::graph::Adjacency;
use crate::sat::{Refutation, Visitor};

pub(super) fn argument(
    refutation: &Refutation,
    mut formula: Formula,
    vertices: Vec<usize>,
    asked: Question,
    meter: &Meter,
) -> Result<Argument> {
    // Writing the formula again costs less than keeping it while the solver works.
    let (mut core, mut wanted, mut place) = (Vec::new(), refutation.core().peekable(), 0);
    let mut picker = Visitor::new(|clause: &[i32]| {
        core.extend(wanted.next_if_eq(&place).map(|_| clause.to_vec()));
        place += 1;
    });
    let variables = formula.encode(&mut picker, meter)?;
    let mut numbers: FxHashMap<&[i32], u64> = core.iter().map(|clause| (&clause[..], 0)).collect();

    let mut owners = FxHashMap::default();
    for (vertex, row) in variables.rows().enumerate() {
        owners.extend(row.iter().map(|&variable| (-variable, vertex)));
    }
    let instance = &mut formula.instance;
    let pairs = core.iter().filter_map(|clause| match clause[..] {
        [a, b] => Some((*owners.get(&b)?, *owners.get(&a)?)),
        _ => None,
    });
    let edges = pairs.filter(|&(u, v)| instance.adjacency.joins(u, v));
    instance.adjacency = Adjacency::from_edges(instance.vertices(), edges);
    formula.full_cliques.retain(|clique| {
        (0..instance.colours()).any(|c| numbers.contains_key(&variables.places(clique, c)[..]))
    });

    let mut clauses = 0;
    let mut numberer = Visitor::new(|clause: &[i32]| {
        clauses += 1;
        if let Some(number) = numbers.get_mut(clause) {
            *number = clauses;
        }
    });
    formula.encode(&mut numberer, meter)?;
    let numbers = Vec::from_iter(core.iter().map(|clause| numbers[&clause[..]]));
    let earlier = earlier_neighbours(&formula.instance.adjacency);
    let full_cliques = formula.full_cliques.iter().map(|clique| positions(clique)).collect();
    Ok(Argument::Refutation {
        vertices,
        question: Box::new(Question { earlier, full_cliques, ..asked }),
        encoding: Argument::<usize>::PARTIAL_ORDER.to_owned(),
        order: positions(&formula.order),
        lrat: refutation.lrat(&numbers, clauses, meter)?,
    })
}
