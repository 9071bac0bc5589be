//! Going on from what earlier runs found.

use super::evidence::Evidence;
use super::numbering::without_gaps;
use super::{Witness, verify, verify_edges};
use crate::budget::Meter;
use crate::certificate::{Argument, Certificate};
use crate::{Error, Graph, Precolouring, Result};

/// A colouring or a certificate to [start](super::ColourOptions::start) from. It is checked, never
/// trusted. A colouring has a colour from 1 for each vertex.
#[derive(Clone, Debug)]
pub struct Start {
    found: Found,
    file: Option<String>,
}

#[derive(Clone, Debug)]
enum Found {
    Colouring(Vec<u32>),
    Certificate(Box<Certificate>),
}

impl From<Vec<u32>> for Start {
    fn from(colouring: Vec<u32>) -> Self {
        Self { found: Found::Colouring(colouring), file: None }
    }
}

impl From<Certificate> for Start {
    fn from(certificate: Certificate) -> Self {
        Self { found: Found::Certificate(Box::new(certificate)), file: None }
    }
}

impl Start {
    /// Names the file that it came from, for errors.
    #[must_use]
    pub fn in_file(self, file: impl ToString) -> Self {
        Self { file: Some(file.to_string()), ..self }
    }

    /// Its colouring, unless that has a `fault`.
    pub(super) fn of_kind(
        &self,
        fault: impl Fn(&[u32]) -> Result<Option<String>>,
    ) -> Result<Vec<u32>> {
        let fault = match &self.found {
            Found::Colouring(colouring) => match fault(colouring)? {
                None => return Ok(colouring.clone()),
                Some(fault) => fault,
            },
            Found::Certificate(_) => "this kind takes a colouring, and no certificate".into(),
        };
        Err(self
            .file
            .iter()
            .fold(Error::input(format!("cannot start from this: {fault}")), Error::in_file))
    }
}

/// The best colouring and the best lower bound of some starts.
#[derive(Default)]
pub(crate) struct Pooled {
    pub colouring: Option<Vec<u32>>,
    /// `u32::MAX` stands for the proof that there is no colouring.
    pub bound: Option<(u32, Evidence)>,
}

/// What is coloured: the vertices of a graph or its edges, within some lists.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub graph: &'a Graph,
    pub of_edges: bool,
    pub lists: &'a Precolouring,
}

impl Pooled {
    /// A bound that there is no time to check is left out.
    pub(crate) fn new(starts: &[Start], subject: Subject, meter: &Meter) -> Result<Self> {
        let mut pooled = Self::default();
        for Start { found, file } in starts {
            pooled.add(found, subject, meter).map_err(|fault| {
                let message = format!("cannot start from this: {}", fault.message());
                file.iter().fold(Error::new(fault.kind(), message), Error::in_file)
            })?;
        }
        Ok(pooled)
    }

    fn add(&mut self, found: &Found, subject: Subject, meter: &Meter) -> Result<()> {
        let Subject { graph, of_edges, lists } = subject;
        // However little time is left, the colouring must not be lost.
        let ample = crate::Budget::default().start();
        let colouring = match found {
            Found::Colouring(colouring) => Some(checked(colouring, subject)?),
            Found::Certificate(certificate) if certificate.kind() != "chromatic" => {
                return Err(Error::input(format!("it is about the kind {}", certificate.kind())));
            }
            Found::Certificate(certificate) if certificate.is_of_edges() != of_edges => {
                let [its, ours] =
                    if of_edges { ["vertices", "edges"] } else { ["edges", "vertices"] };
                return Err(Error::input(format!("it is about the {its}, not the {ours}")));
            }
            Found::Certificate(certificate) => {
                certificate.checked_colouring(graph, lists, &ample)?
            }
        };
        let colouring = colouring
            .map(|colouring| if lists.is_empty() { without_gaps(colouring) } else { colouring });
        let rivals = self.colouring.take().into_iter().chain(colouring);
        self.colouring = rivals.min_by_key(|colouring| colouring.iter().copied().max());

        let Found::Certificate(certificate) = found else { return Ok(()) };
        match certificate.checked_bound(graph, lists, meter) {
            Ok((bound, argument)) => {
                let ours = (bound.unwrap_or(u32::MAX), Evidence::new(witness(&argument), argument));
                self.bound =
                    self.bound.take().into_iter().chain([ours]).max_by_key(|bound| bound.0);
                Ok(())
            }
            Err(fault) if fault.gave_up() => Ok(()),
            Err(fault) => Err(fault),
        }
    }
}

fn checked(colouring: &[u32], Subject { graph, of_edges, lists }: Subject) -> Result<Vec<u32>> {
    let check = match of_edges {
        true => verify_edges(graph, colouring, lists, &Default::default()),
        false => verify(graph, colouring, lists),
    }?;
    let name = |at: usize| match of_edges {
        true => graph.edge_labels().nth(at).unwrap_or_default(),
        false => graph.label(at).into_owned(),
    };
    let fault = match (&check.conflicts[..], &check.uncoloured[..], &check.off_list[..]) {
        ([(u, v), ..], ..) => format!("neighbours {} and {} share a colour", name(*u), name(*v)),
        (_, [vertex, ..], _) => format!("{} has no colour", name(*vertex)),
        (.., [vertex, ..]) => format!("{} has a colour that is not on its list", name(*vertex)),
        _ => return Ok(colouring.to_vec()),
    };
    Err(Error::input(fault))
}

fn witness(argument: &Argument) -> Witness {
    match argument {
        Argument::Clique { .. } => Witness::Clique,
        Argument::Loop { .. } => Witness::Loop,
        Argument::List { .. } | Argument::Clash { .. } => Witness::Precolouring,
        Argument::Overfull { .. } => Witness::Overfull,
        Argument::Cones { .. } => Witness::Mycielski,
        Argument::Weights { weights, .. } if weights.iter().any(|&weight| weight > 1) => {
            Witness::Fractional
        }
        Argument::Prices { .. } => Witness::Fractional,
        Argument::Weights { .. } | Argument::Partition { .. } => Witness::IndependentSets,
        Argument::Branch { .. } => Witness::BranchAndPrice,
        Argument::Search { .. } => Witness::Backtracking,
        Argument::Refutation { .. } => Witness::Sat,
    }
}
