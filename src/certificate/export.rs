//! The refutations of a certificate, as files for another checker of SAT proofs.

use std::fmt::Write;

use super::argument::Argument;
use super::format::Certificate;
use super::rules::{Clauses, Posed};
use super::subject::Subject;
use crate::budget::step::Pace;
use crate::{Budget, Graph, Precolouring, Result};

/// A formula that the checker wrote from a graph, and the proof that it has no model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula {
    /// Where it stands in the certificate: `argument` or `unique`.
    pub key: &'static str,
    /// The formula, in DIMACS CNF.
    pub cnf: String,
    /// The proof, in LRAT.
    pub lrat: String,
}

/// The formula and proof of each `refutation` in a certificate, for a checker such as `cake_lpr`.
/// Other rules have none.
///
/// # Errors
/// The budget ran out, or the certificate does not fit the graph.
pub fn formulas(certificate: &Certificate, graph: &Graph, budget: &Budget) -> Result<Vec<Formula>> {
    let (meter, no_lists) = (budget.start(), Precolouring::default());
    let subject = Subject::new(graph, certificate.of(), &no_lists, None, &meter)?;
    let colouring = certificate.colouring.as_ref().filter(|_| certificate.unique.is_some());
    let colouring = colouring.map(|colours| subject.colouring(colours)).transpose()?;
    let (mut formulas, mut pace) = (Vec::new(), Pace::new(&meter));
    for (key, argument, barred) in [
        ("argument", Some(&certificate.argument), None),
        ("unique", certificate.unique.as_ref(), colouring.as_deref()),
    ] {
        let Some(Argument::Refutation { vertices, question, order, lrat, .. }) = argument else {
            continue;
        };
        let clauses =
            Clauses::new(&Posed::new(&subject, vertices, question, barred)?, order, &meter)?;
        let mut cnf = format!("p cnf {} {}\n", clauses.variables(), clauses.len());
        for number in 1..=clauses.len() {
            pace.spend(50)?;
            for literal in clauses.get(number) {
                _ = write!(cnf, "{literal} ");
            }
            cnf += "0\n";
        }
        formulas.push(Formula { key, cnf, lrat: lrat.join("\n") + "\n" });
    }
    Ok(formulas)
}
