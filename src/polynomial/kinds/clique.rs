//! The polynomial that counts cliques, which are the independent sets of the complement.

use super::independence::{complement, independent_sets, is_dense};
use super::pivoting::cliques;
use super::problem::{Formula, Found, Problem};
use crate::Result;
use crate::polynomial::engines::Method;

pub(super) fn compute(&Problem { graph, method, meter, .. }: &Problem) -> Result<Found> {
    let graph = graph.adjacency();
    let is_sparse = is_dense(graph.missing_edges(), graph.edge_count());
    if method == Method::Subsets || method == Method::Auto && is_sparse {
        return Ok((Formula::OneVariable(cliques(graph, meter)?), vec![Method::Subsets]));
    }
    independent_sets(&complement(graph, meter)?, method, meter)
}
